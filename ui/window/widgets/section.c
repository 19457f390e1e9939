#include "ui/window/widgets/section.h"

#include "ui/window/widgets/appearance.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

/* The widgets of one row, which are reused. */
typedef struct
{
  GtkWidget *widget;
  GtkLabel *text;
  GtkLabel *detail;
  GtkWidget *button;    /* made when first needed */
  gssize actions_start; /* or -1 */
  char *tooltip;        /* setting a widget's own takes a round trip to the display */
  SwRowCommand command;
  SwRowCommand button_command;
} Slot;

struct _SwSection
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkListBox *list;
  GPtrArray *slots;
  guint n_used;
  gboolean shows_all;
};

G_DEFINE_FINAL_TYPE (SwSection, sw_section, GTK_TYPE_BOX)

static void
set_command (SwRowCommand *command, SwRowCommand value)
{
  g_clear_pointer (&command->target, g_variant_unref);
  command->name = g_intern_string (value.name);
  command->target = value.target != NULL ? g_variant_ref_sink (value.target) : NULL;
}

static void
slot_free (gpointer data)
{
  Slot *slot = data;
  set_command (&slot->command, (SwRowCommand){ 0 });
  set_command (&slot->button_command, (SwRowCommand){ 0 });
  g_free (slot->tooltip);
  g_free (slot);
}

/* The action may fill the section anew. */
static void
run_command (GtkWidget *widget, const SwRowCommand *command)
{
  g_autoptr (GVariant) target = command->target != NULL ? g_variant_ref (command->target) : NULL;
  if (command->name != NULL)
    gtk_widget_activate_action_variant (widget, command->name, target);
}

static void
activate_slot (SwSection *self, guint index)
{
  const Slot *slot = self->slots->pdata[index];
  run_command (GTK_WIDGET (self), &slot->command);
  g_signal_emit_by_name (self, "activated");
}

static void
on_row_activated (SwSection *self, GtkListBoxRow *row)
{
  activate_slot (self, gtk_list_box_row_get_index (row));
}

void
sw_section_activate_first (SwSection *self)
{
  if (self->n_used > 0)
    activate_slot (self, 0);
}

static GtkLabel *
add_label (GtkWidget *box, const char *style, float xalign)
{
  GtkLabel *label =
      g_object_new (GTK_TYPE_LABEL, "xalign", xalign, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (label), style);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (label));
  return label;
}

static gboolean
on_query_tooltip (const Slot *slot, G_GNUC_UNUSED int x, G_GNUC_UNUSED int y,
                  G_GNUC_UNUSED gboolean by_keyboard, GtkTooltip *tooltip)
{
  gtk_tooltip_set_text (tooltip, slot->tooltip);
  return slot->tooltip != NULL;
}

static void
add_slot (SwSection *self)
{
  Slot *slot = g_new0 (Slot, 1);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 8);

  slot->actions_start = -1;
  slot->widget = g_object_new (GTK_TYPE_LIST_BOX_ROW, "child", box, "has-tooltip", TRUE, "visible",
                               FALSE, NULL);
  g_signal_connect_swapped (slot->widget, "query-tooltip", G_CALLBACK (on_query_tooltip), slot);
  slot->text = add_label (box, "text", 0);
  slot->detail = add_label (box, "detail", 1);
  gtk_label_set_wrap_mode (slot->text, PANGO_WRAP_WORD_CHAR);
  gtk_widget_set_hexpand (GTK_WIDGET (slot->text), TRUE);
  gtk_list_box_append (self->list, slot->widget);
  g_ptr_array_add (self->slots, slot);
}

static Slot *
take_slot (SwSection *self)
{
  if (self->n_used == self->slots->len)
    add_slot (self);
  return self->slots->pdata[self->n_used++];
}

static void
add_button (Slot *slot)
{
  slot->button = g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, "valign", GTK_ALIGN_CENTER,
                               "icon-name", "media-record-symbolic", NULL);
  g_signal_connect (slot->button, "clicked", G_CALLBACK (run_command), &slot->button_command);
  gtk_box_append (GTK_BOX (gtk_widget_get_first_child (slot->widget)), slot->button);
}

static void
show_button (Slot *slot, const SwSectionRow *row)
{
  if (slot->button == NULL && row->button_icon != NULL)
    add_button (slot);
  set_command (&slot->button_command, row->button_command);
  if (slot->button != NULL)
    gtk_widget_set_visible (slot->button, row->button_icon != NULL);
  if (row->button_icon == NULL)
    return;
  gtk_button_set_icon_name (GTK_BUTTON (slot->button), row->button_icon);
  sw_widget_set_style (slot->button, row->button_style);
  if (g_strcmp0 (gtk_widget_get_tooltip_text (slot->button), row->button_title) == 0)
    return;
  gtk_widget_set_tooltip_text (slot->button, row->button_title);
  sw_widget_set_name (slot->button, row->button_title);
}

static void
colour_actions (Slot *slot)
{
  g_autoptr (PangoAttrList) attributes = NULL;

  if (slot->actions_start >= 0)
    {
      GdkRGBA ink = sw_appearance_get_color (SW_INK_ACTION, 1);
      PangoAttribute *colour = pango_attr_foreground_new ((guint16) (ink.red * G_MAXUINT16),
                                                          (guint16) (ink.green * G_MAXUINT16),
                                                          (guint16) (ink.blue * G_MAXUINT16));

      colour->start_index = slot->actions_start;
      attributes = pango_attr_list_new ();
      pango_attr_list_insert (attributes, colour);
    }
  gtk_label_set_attributes (slot->text, attributes);
}

static void
restyle (SwSection *self)
{
  for (guint i = 0; i < self->slots->len; i++)
    colour_actions (self->slots->pdata[i]);
}

void
sw_section_add (SwSection *self, const SwSectionRow *row)
{
  Slot *slot = take_slot (self);
  g_autofree char *name = g_strjoin (" ", row->text, row->detail, NULL);
  gssize actions_start = row->actions != NULL ? row->actions - row->text : -1;

  sw_label_show_text (slot->text, row->text);
  gtk_label_set_wrap (slot->text, row->wraps);
  gtk_label_set_ellipsize (slot->text, row->wraps ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
  if (actions_start != slot->actions_start)
    {
      slot->actions_start = actions_start;
      colour_actions (slot);
    }
  sw_label_show_text (slot->detail, row->detail);
  sw_widget_set_name (slot->widget, name);
  sw_widget_set_style (slot->widget, row->style);
  g_free (slot->tooltip);
  slot->tooltip = g_strdup (row->tooltip);
  gtk_list_box_row_set_activatable (GTK_LIST_BOX_ROW (slot->widget), row->command.name != NULL);
  set_command (&slot->command, row->command);
  show_button (slot, row);
  gtk_widget_set_visible (slot->widget, TRUE);
}

void
sw_section_add_rest (SwSection *self, guint n_left_out)
{
  if (n_left_out == 0)
    return;

  g_autofree char *text =
      g_strdup_printf (ngettext ("and %u more", "and %u more", n_left_out), n_left_out);
  sw_section_add (self, &(SwSectionRow){ .text = text, .style = "remark" });
}

/* To leave out a single row would save no room. */
static gboolean
has_many (guint n_all, guint n_few)
{
  return n_all > n_few + 1;
}

guint
sw_section_count_shown (SwSection *self, guint n_all, guint n_few)
{
  return has_many (n_all, n_few) && !self->shows_all ? n_few : n_all;
}

void
sw_section_add_toggle (SwSection *self, guint n_all, guint n_few)
{
  if (!has_many (n_all, n_few))
    return;

  guint n_more = n_all - n_few;
  g_autofree char *more =
      g_strdup_printf (ngettext ("Show %u More", "Show %u More", n_more), n_more);
  sw_section_add (self, &(SwSectionRow){ .text = self->shows_all ? _ ("Show Fewer") : more,
                                         .style = "link",
                                         .command = { "section.toggle", NULL } });
}

static void
toggle (GtkWidget *widget, G_GNUC_UNUSED const char *action, G_GNUC_UNUSED GVariant *parameter)
{
  SW_SECTION (widget)->shows_all = !SW_SECTION (widget)->shows_all;
  g_signal_emit_by_name (widget, "toggled");
}

void
sw_section_begin (SwSection *self, const char *title)
{
  self->n_used = 0;
  sw_label_show_text (self->title, title);
  if (title != NULL)
    sw_widget_set_name (self->list, title);
}

void
sw_section_end (SwSection *self)
{
  for (guint i = self->n_used; i < self->slots->len; i++)
    gtk_widget_set_visible (((Slot *) self->slots->pdata[i])->widget, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self), self->n_used > 0);
}

static void
sw_section_finalize (GObject *object)
{
  g_ptr_array_unref (SW_SECTION (object)->slots);
  G_OBJECT_CLASS (sw_section_parent_class)->finalize (object);
}

static void
sw_section_class_init (SwSectionClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_section_finalize;
  sw_signal_new (class, "activated");
  sw_signal_new (class, "toggled");
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (class), "section.toggle", NULL, toggle);
}

static void
sw_section_init (SwSection *self)
{
  self->slots = g_ptr_array_new_with_free_func (slot_free);
  self->title = add_label (GTK_WIDGET (self), "section-title", 0);
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->list));
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (on_row_activated), self);

  sw_appearance_watch (self, G_CALLBACK (restyle));
  gtk_orientable_set_orientation (GTK_ORIENTABLE (self), GTK_ORIENTATION_VERTICAL);
  gtk_widget_add_css_class (GTK_WIDGET (self), "section");
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
