#include "ui/window/run/event-bar.h"

#include "engine/base/escape.h"
#include "ui/model/input/sending.h"
#include "ui/window/widgets/widgets.h"

#include <glib/gi18n-lib.h>

#define MAX_BUTTONS 200
#define MAX_CHARS 40

struct _SwEventBar
{
  GtkBox parent_instance;

  SwWorkspace *workspace;
  GtkLabel *title;
  GtkBox *buttons; /* reused, so that the keyboard's focus stays among them */
};

G_DEFINE_FINAL_TYPE (SwEventBar, sw_event_bar, GTK_TYPE_BOX)

static GtkWidget *
add_button (SwEventBar *self)
{
  GtkWidget *button = gtk_button_new_with_label ("");

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", 0);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "run.send");
  gtk_widget_set_focus_on_click (button, FALSE);
  gtk_box_append (self->buttons, button);
  return button;
}

static void
show_event (GtkWidget *button, const SwSendingPlace *place, guint32 event)
{
  g_autofree char *name = sw_printable (place->machine->key_names[event].name, -1);
  g_autofree char *targets = sw_sending_dup_targets (place, event);
  g_autofree char *start = g_utf8_substring (name, 0, MIN (g_utf8_strlen (name, -1), MAX_CHARS));
  gboolean is_cut = !g_str_equal (start, name);
  g_autofree char *label = g_strconcat (start, is_cut ? "…" : "", NULL);
  g_autofree char *tooltip = g_strconcat (is_cut ? name : "", is_cut ? "\n" : "", targets, NULL);

  gtk_button_set_label (GTK_BUTTON (button), label);
  gtk_widget_set_tooltip_text (button, tooltip);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", event);
  gtk_widget_set_visible (button, TRUE);
}

static void
update (SwEventBar *self)
{
  SwWorkspace *workspace = self->workspace;
  const SwMachine *machine = sw_runner_get_machine (workspace->runner);
  GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self->buttons));
  g_auto (SwIndices) events = { 0 };
  SwSendingPlace place;

  gtk_widget_set_visible (GTK_WIDGET (self), machine != NULL && machine->reads == SW_READS_EVENTS);
  if (sw_sending_find_place (workspace->runner, workspace->debugger, &place))
    events = sw_sending_list_events (&place);
  gtk_label_set_text (self->title, events.length > 0 ? _ ("Send") : _ ("No event can be sent now"));
  for (guint32 i = 0; i < MIN (events.length, MAX_BUTTONS); i++)
    {
      button = button != NULL ? button : add_button (self);
      show_event (button, &place, events.items[i]);
      button = gtk_widget_get_next_sibling (button);
    }
  for (; button != NULL; button = gtk_widget_get_next_sibling (button))
    {
      if (gtk_widget_has_focus (button) && events.length > 0)
        gtk_widget_grab_focus (gtk_widget_get_first_child (GTK_WIDGET (self->buttons)));
      gtk_widget_set_visible (button, FALSE);
    }
}

GtkWidget *
sw_event_bar_new (SwWorkspace *workspace)
{
  SwEventBar *self = g_object_new (SW_TYPE_EVENT_BAR, NULL);

  self->workspace = workspace;
  sw_listen (workspace->debugger, "moved", update, self);
  return GTK_WIDGET (self);
}

static void
sw_event_bar_class_init (SwEventBarClass *class)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (class);

  gtk_widget_class_set_template_from_resource (widget_class, SW_RESOURCE ("run/event-bar.ui"));
  gtk_widget_class_bind_template_child (widget_class, SwEventBar, title);
  gtk_widget_class_bind_template_child (widget_class, SwEventBar, buttons);
}

static void
sw_event_bar_init (SwEventBar *self)
{
  sw_widget_init_template (self);
}
