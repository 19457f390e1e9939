#include "ui/model/run/narration.h"

#include "engine/machine/describe.h"
#include "ui/model/run/outcome.h"

#include <glib/gi18n-lib.h>

#define MAX_ACTIONS 4
#define ACTION_CHARS 24

/* A screen reader says a letter better without its quotes. */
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
sw_dup_narration (SwRunner *runner, SwCursor *cursor)
{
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
