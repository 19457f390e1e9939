#include "ui/window/compare/change-list.h"

#include "ui/model/checks/change-item.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_UNBROKEN_CHARACTERS 16

struct _SwChangeList
{
  GtkBox parent_instance;

  GtkLabel *count;
  GtkListBox *list;

  SwComparison *comparison;
};

G_DEFINE_FINAL_TYPE (SwChangeList, sw_change_list, GTK_TYPE_BOX)

static const struct
{
  const char *sign;
  const char *style;
} kinds[SW_N_CHANGE_KINDS] = {
  [SW_CHANGE_NOW_ACCEPTED] = { "+", "success" }, [SW_CHANGE_NOW_REJECTED] = { "−", "error" },
  [SW_CHANGE_FAILURE] = { "≠", "warning" },      [SW_CHANGE_ACTIONS] = { "@", "warning" },
  [SW_CHANGE_CODE] = { "{}", "accent" },
};

static GtkLabel *
get_label (GtkBuilder *builder, const char *id)
{
  return GTK_LABEL (gtk_builder_get_object (builder, id));
}

/* A short witness stays on one line with its quotes, and a long one starts a line. */
static char *
dup_heading_markup (const SwChangeItem *item)
{
  const char *at =
      item->witness && *item->witness ? g_strrstr (item->heading, item->witness) : NULL;

  if (at == NULL || at == item->heading)
    return g_markup_escape_text (item->heading, -1);

  const char *quote = g_utf8_prev_char (at);
  g_autofree char *before = g_strndup (item->heading, quote - item->heading);
  gboolean is_long = g_utf8_strlen (quote, -1) > MAX_UNBROKEN_CHARACTERS;
  return g_markup_printf_escaped (
      "%s%s<span font_family='monospace' weight='normal' allow_breaks='%s'>%s</span>", before,
      is_long ? "\n" : "", is_long ? "true" : "false", quote);
}

static GtkWidget *
new_row (gpointer data, G_GNUC_UNUSED gpointer unused)
{
  const SwChangeItem *item = data;
  g_autoptr (GtkBuilder) builder =
      gtk_builder_new_from_resource (SW_RESOURCE ("compare/change-row.ui"));
  GtkWidget *row = GTK_WIDGET (gtk_builder_get_object (builder, "row"));
  g_autofree char *heading = dup_heading_markup (item);
  g_autofree char *spoken =
      g_strjoin (", ", item->heading, item->culprit ? item->culprit : "", item->place, NULL);

  gtk_label_set_text (get_label (builder, "sign"), kinds[item->kind].sign);
  sw_widget_set_style (get_label (builder, "sign"), kinds[item->kind].style);
  gtk_label_set_markup (get_label (builder, "heading"), heading);
  sw_label_wrap_anywhere (get_label (builder, "heading"));
  sw_label_show_text (get_label (builder, "culprit"), item->culprit);
  sw_label_wrap_anywhere (get_label (builder, "culprit"));
  sw_label_show_text (get_label (builder, "place"), item->place);
  sw_widget_set_name (row, spoken);
  return g_object_ref (row);
}

static GtkListBoxRow *
get_chosen_row (SwChangeList *self)
{
  return gtk_list_box_get_row_at_index (self->list,
                                        (int) sw_comparison_get_choice (self->comparison));
}

static void
update (SwChangeList *self)
{
  guint n = g_list_model_get_n_items (sw_comparison_get_items (self->comparison));
  g_autofree char *count =
      g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u Change", "%u Changes", n), n);

  /* It keeps its place while an edit is being compared. */
  if (!sw_comparison_is_busy (self->comparison))
    gtk_widget_set_visible (GTK_WIDGET (self), n > 0);
  gtk_label_set_text (self->count, n > 0 ? count : "");
  gtk_list_box_select_row (self->list, get_chosen_row (self));
}

static void
on_row_activated (SwChangeList *self, GtkListBoxRow *row)
{
  sw_comparison_choose (self->comparison, (guint) gtk_list_box_row_get_index (row));
}

static void
on_row_selected (SwChangeList *self, GtkListBoxRow *row)
{
  if (row != NULL && row != get_chosen_row (self))
    on_row_activated (self, row);
}

void
sw_change_list_move (SwChangeList *self, gboolean backwards)
{
  guint n = g_list_model_get_n_items (sw_comparison_get_items (self->comparison));

  if (n == 0)
    return;
  sw_comparison_choose (self->comparison,
                        (sw_comparison_get_choice (self->comparison) + (backwards ? n - 1 : 1))
                            % n);
  gtk_widget_grab_focus (GTK_WIDGET (get_chosen_row (self)));
}

GtkWidget *
sw_change_list_new (SwComparison *comparison)
{
  SwChangeList *self = g_object_new (SW_TYPE_CHANGE_LIST, NULL);

  self->comparison = comparison;
  gtk_list_box_bind_model (self->list, sw_comparison_get_items (comparison), new_row, NULL, NULL);
  sw_listen (self->list, "row-activated", on_row_activated, self);
  sw_listen (self->list, "row-selected", on_row_selected, self);
  sw_listen (comparison, "changed", update, self);
  update (self);
  return GTK_WIDGET (self);
}

static void
sw_change_list_class_init (SwChangeListClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               SW_RESOURCE ("compare/change-list.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwChangeList, count);
  gtk_widget_class_bind_template_child (widget_class, SwChangeList, list);
}

static void
sw_change_list_init (SwChangeList *self)
{
  sw_widget_init_template (self);
}
