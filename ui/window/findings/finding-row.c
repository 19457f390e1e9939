#include "ui/window/findings/finding-row.h"

#include "engine/check/report/silence.h"
#include "ui/window/findings/edit-box.h"
#include "ui/window/findings/place-button.h"
#include "ui/window/findings/readings.h"
#include "ui/window/findings/sentence.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_PLACES 4

struct _SwFindingRow
{
  GtkListBoxRow parent_instance;

  GtkImage *icon;
  GtkLabel *title;
  GtkLabel *place;
  GtkLabel *far_place; /* in its stead, on a line of its own, if it names a file */
  GtkLabel *message;
  GtkBox *proof;
  GtkLabel *fix;
  GtkBox *edits;

  SwProject *project;
};

G_DEFINE_FINAL_TYPE (SwFindingRow, sw_finding_row, GTK_TYPE_LIST_BOX_ROW)

static const struct
{
  const char *icon;
  const char *style;
  const char *name;
} severities[] = {
  [SW_SEVERITY_NOTE] = { "dialog-information-symbolic", "dim-label", N_ ("Note") },
  [SW_SEVERITY_WARNING] = { "dialog-warning-symbolic", "warning", N_ ("Warning") },
  [SW_SEVERITY_ERROR] = { "dialog-error-symbolic", "error", N_ ("Error") },
};

static GtkWidget *
new_related_place (SwProject *project, const SwRelatedPlace *related)
{
  g_autofree char *place = sw_project_dup_place (project, related->span);
  g_autofree char *prefix = g_markup_printf_escaped ("<b>%s</b>  ", place);
  g_autofree char *words = sw_sentence_dup_markup (related->label);
  g_autofree char *markup = g_strconcat (prefix, words, NULL);
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0F, "use-markup", TRUE, "label", markup, NULL);
  GtkWidget *button = sw_place_button_new (project, related->span, label);

  sw_label_wrap_anywhere (GTK_LABEL (label));
  gtk_widget_add_css_class (button, "related-place");
  sw_widget_set_name (button, gtk_label_get_text (GTK_LABEL (label)));
  return button;
}

/* The best is open, and the others fold away. */
static void
show_edits (SwFindingRow *self, const SwFindingItem *item)
{
  const GPtrArray *edits = sw_finding_item_get_edits (item);
  GtkWidget *others;

  sw_label_show_sentence (self->fix,
                          edits->len == 0 && item->finding != NULL ? item->finding->fix : NULL);
  if (edits->len == 0)
    return;
  gtk_widget_set_visible (GTK_WIDGET (self->edits), TRUE);
  gtk_box_append (self->edits, sw_edit_box_new (self->project, edits->pdata[0]));
  if (edits->len == 1)
    return;
  others = gtk_box_new (GTK_ORIENTATION_VERTICAL, 6);
  for (guint i = 1; i < edits->len; i++)
    gtk_box_append (GTK_BOX (others), sw_edit_box_new (self->project, edits->pdata[i]));

  const char *title = ngettext ("Another fix", "Other fixes", edits->len - 1);
  GtkWidget *expander = g_object_new (GTK_TYPE_EXPANDER, "label", title, "child", others, NULL);

  gtk_accessible_update_property (GTK_ACCESSIBLE (expander), GTK_ACCESSIBLE_PROPERTY_LABEL, title,
                                  -1);
  gtk_box_append (self->edits, expander);
}

static void
show_finding (SwFindingRow *self, SwProject *project, const SwFinding *finding,
              const SwMachine *machine)
{
  if (machine->has.grammar)
    {
      g_autofree char *comment =
          sw_dup_silencer (sw_project_get_compilation (project), finding->kind);
      g_autofree char *hint = g_strdup_printf (
          machine->lexer != NULL ? _ ("To silence this, put “%s” on an indented line above it.")
                                 : _ ("To silence this, end its line with “%s”."),
          comment);
      gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), hint);
    }
  if (finding->witness != NULL)
    gtk_box_append (self->proof, sw_readings_new (project, finding, machine));
  for (guint i = 0; i < MIN (finding->places->len, MAX_PLACES); i++)
    gtk_box_append (self->proof, new_related_place (
                                     project, &g_array_index (finding->places, SwRelatedPlace, i)));
  gtk_widget_set_visible (GTK_WIDGET (self->proof),
                          gtk_widget_get_first_child (GTK_WIDGET (self->proof)) != NULL);
}

GtkWidget *
sw_finding_row_new (const SwFindingItem *item, SwProject *project)
{
  SwFindingRow *self = g_object_new (SW_TYPE_FINDING_ROW, NULL);
  g_autofree char *place = sw_project_dup_place (project, item->span);
  g_autofree char *spoken = g_strdup_printf ("%s, %s: %s", item->title, place, item->message);

  gtk_image_set_from_icon_name (self->icon, severities[item->severity].icon);
  gtk_widget_add_css_class (GTK_WIDGET (self->icon), severities[item->severity].style);
  sw_widget_set_name (self->icon, _ (severities[item->severity].name));
  gtk_label_set_text (self->title, item->title);
  sw_label_show_text (
      strspn (place, "0123456789:") == strlen (place) ? self->place : self->far_place, place);
  sw_label_show_sentence (self->message, item->message);
  sw_widget_set_name (self, spoken);
  self->project = project;
  if (item->finding != NULL)
    show_finding (self, project, item->finding, item->machine);
  show_edits (self, item);
  sw_listen ((gpointer) item, "edits-found", show_edits, self);
  return GTK_WIDGET (self);
}

static void
sw_finding_row_class_init (SwFindingRowClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SW_RESOURCE ("findings/finding-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwFindingRow, icon);
  gtk_widget_class_bind_template_child (widget_class, SwFindingRow, title);
  gtk_widget_class_bind_template_child (widget_class, SwFindingRow, place);
  gtk_widget_class_bind_template_child (widget_class, SwFindingRow, far_place);
  gtk_widget_class_bind_template_child (widget_class, SwFindingRow, message);
  gtk_widget_class_bind_template_child (widget_class, SwFindingRow, proof);
  gtk_widget_class_bind_template_child (widget_class, SwFindingRow, fix);
  gtk_widget_class_bind_template_child (widget_class, SwFindingRow, edits);
}

static void
sw_finding_row_init (SwFindingRow *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  sw_label_wrap_anywhere (self->far_place);
  sw_label_wrap_anywhere (self->message);
  sw_label_wrap_anywhere (self->fix);
}
