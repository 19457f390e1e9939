#include "ui/window/run/narration.h"

#include "engine/machine/describe.h"
#include "ui/model/base/signals.h"
#include "ui/model/run/outcome.h"

#include <glib/gi18n-lib.h>

#define MAX_ACTIONS 4
#define ACTION_CHARS 24

/* A letter is read better without its quotes. */
static char *
dup_key (const SwMachine *machine, SwKey key)
{
  g_autoptr (GString) text = g_string_new (NULL);

  sw_describe_key (text, machine, key);
  if (text->len > 2 && text->str[0] == '\'' && text->str[text->len - 1] == '\'')
    return g_strndup (text->str + 1, text->len - 2);
  return g_strdup (text->str);
}

static void
append_step (GString *out, const SwMachine *machine, const SwStep *step, const SwConfig *after)
{
  g_autofree char *p = g_strdup_printf ("%" G_GINT64_FORMAT, step->p);
  g_autofree char *key = step->is_eof ? g_strdup (_ ("end of file")) : dup_key (machine, step->key);
  g_autofree char *from = sw_dup_description (sw_describe_state, machine, step->cs);

  if (after->stop == SW_STOP_ERROR)
    /* Translators: read out for a step: the offset, the key that was read, and the state. */
    g_string_append_printf (out, _ ("p %s, %s, fails in state %s"), p, key, from);
  else
    {
      g_autofree char *to = sw_dup_description (sw_describe_state, machine, after->cs);
      /* Translators: read out for a step: the offset, the key that was read, and two states. */
      g_string_append_printf (out, _ ("p %s, %s, state %s to state %s"), p, key, from, to);
    }

  for (guint32 i = 0, n = 0; i < step->n_events && n < MAX_ACTIONS; i++)
    if (step->events[i].kind == SW_EVENT_ACTION)
      {
        g_string_append (out, n++ == 0 ? ". " : ", ");
        sw_describe_action (out, machine, step->events[i].index, ACTION_CHARS);
      }
}

char *
sw_narration_describe (SwWorkspace *workspace)
{
  SwRunner *runner = sw_workspace_get_runner (workspace);
  SwCursor *cursor = sw_debugger_get_cursor (sw_workspace_get_debugger (workspace));
  const SwMachine *machine = sw_runner_get_machine (runner);
  const SwConfig *config = sw_cursor_get_config (cursor);
  GString *out = g_string_new (NULL);

  if (sw_cursor_get_step (cursor) != NULL)
    append_step (out, machine, sw_cursor_get_step (cursor), config);
  else
    {
      g_autofree char *state = sw_dup_description (sw_describe_state, machine, config->cs);
      g_string_append_printf (out, _ ("The start, state %s"), state);
    }
  if (sw_cursor_is_at_end (cursor) && !sw_runner_lacks_input (runner))
    g_string_append_printf (out, ". %s", sw_outcome_get_title (sw_runner_get_result (runner)));
  return g_string_free (out, FALSE);
}

#if GTK_CHECK_VERSION(4, 14, 0)

void
sw_narration_say (GtkWindow *window, const char *text)
{
  gtk_accessible_announce (GTK_ACCESSIBLE (window), text,
                           GTK_ACCESSIBLE_ANNOUNCEMENT_PRIORITY_MEDIUM);
}

#else

static void
forget_description (GtkWidget *widget, G_GNUC_UNUSED GParamSpec *spec, GtkWindow *window)
{
  g_signal_handlers_disconnect_by_func (window, forget_description, widget);
  gtk_accessible_reset_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION);
}

/* This GTK cannot announce, but a screen reader reads out a new description of what has the focus.
 * An entry's focus is in a part of it that the reader does not see. */
void
sw_narration_say (GtkWindow *window, const char *text)
{
  GtkWidget *focus = gtk_window_get_focus (window);
  GtkWidget *heard = focus == NULL         ? GTK_WIDGET (window)
                     : GTK_IS_TEXT (focus) ? gtk_widget_get_parent (focus)
                                           : focus;

  gtk_accessible_update_property (GTK_ACCESSIBLE (heard), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                  -1);
  g_signal_handlers_disconnect_by_func (window, forget_description, heard);
  g_signal_connect_object (window, "notify::focus-widget", G_CALLBACK (forget_description), heard,
                           G_CONNECT_SWAPPED);
}

#endif

static void
on_stepped (GtkWindow *window)
{
  SwWorkspace *workspace = g_object_get_data (G_OBJECT (window), "narrated");
  g_autofree char *text = sw_narration_describe (workspace);

  sw_narration_say (window, text);
}

static void
on_picked (GtkWindow *window, SwSelection *selection)
{
  SwWorkspace *workspace = g_object_get_data (G_OBJECT (window), "narrated");
  g_autofree char *title = sw_subject_dup_title (
      *sw_selection_get (selection), sw_project_get_machine (sw_workspace_get_project (workspace)));

  sw_narration_say (window, title);
}

static void
on_message (GtkWindow *window, const char *text)
{
  sw_narration_say (window, text);
}

void
sw_narration_follow (GtkWindow *window, SwWorkspace *workspace)
{
  g_object_set_data (G_OBJECT (window), "narrated", workspace);
  sw_listen (sw_workspace_get_debugger (workspace), "stepped", on_stepped, window);
  sw_listen (sw_workspace_get_selection (workspace), "picked", on_picked, window);
  sw_listen (workspace, "message", on_message, window);
}
