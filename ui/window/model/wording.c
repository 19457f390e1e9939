#include "ui/window/model/wording.h"

#include "engine/base/escape.h"
#include "engine/machine/describe.h"
#include "ui/chart/words.h"
#include "ui/window/model/subject.h"

#include <glib/gi18n-lib.h>

#define ACTION_CHARS 24

void
sw_append_edge_actions (GString *out, const SwMachine *machine, guint32 edge)
{
  SwList actions = machine->lists[machine->edges[edge].actions];
  const char *separator = "";

  if (machine->edges[edge].is_skip)
    g_string_append (out, _ ("skipped"));
  for (guint32 i = 0; i < actions.length; i++)
    {
      guint32 action = sw_find_users_action (machine, actions.items[i]);
      if (action == SW_NONE)
        continue;
      sw_words_append_action (g_string_append (out, separator), machine, action, ACTION_CHARS);
      separator = ", ";
    }
}

void
sw_append_step_key (GString *out, const SwMachine *machine, const SwStep *step)
{
  if (step->is_eof)
    g_string_append (out, "EOF");
  else
    sw_describe_key (out, machine, step->key);
}

void
sw_append_step_move (GString *out, const SwMachine *machine, const SwStep *step)
{
  sw_words_append_state_name (out, machine, step->cs);
  sw_words_append_state_name (g_string_append (out, " → "), machine, step->target);
  if (step->next != step->target)
    sw_words_append_state_name (g_string_append (out, " ⇢ "), machine, step->next);
}

char *
sw_dup_choice_name (const SwEffects *effects, const char *id)
{
  for (guint32 i = 0; i < effects->n_choices && strchr (id, ':') != NULL; i++)
    if (g_str_equal (effects->choices[i].id, id))
      {
        g_autofree char *code = sw_span_dup_text (effects->choices[i].span);
        return sw_printable (code, (gssize) strcspn (g_strchug (code), "\r\n"));
      }
  return sw_printable (id, -1);
}

void
sw_append_step_events (GString *out, const SwRunSetup *setup, const SwStep *step)
{
  const SwMachine *machine = setup->effects->machine;
  gsize start = out->len;

  if (step->edge != SW_NONE && machine->edges[step->edge].is_skip)
    g_string_append (out, _ ("skipped"));
  for (guint32 i = 0; i < step->n_events; i++)
    if (step->events[i].kind != SW_EVENT_MARK)
      sw_describe_event (g_string_append (out, out->len > start ? ", " : ""), &step->events[i],
                         setup->effects, setup->input);
}

char *
sw_dup_position (SwCursor *cursor)
{
  const SwRunSetup *setup = sw_timeline_get_setup (sw_cursor_get_timeline (cursor));
  const SwConfig *config = sw_cursor_get_config (cursor);
  g_autofree char *cs = sw_dup_description (sw_describe_state, setup->effects->machine, config->cs);

  return g_strdup_printf ("p = %-2" G_GINT64_FORMAT "  cs = %s", config->p, cs);
}

char *
sw_dup_file_name (const char *path)
{
  g_autofree char *base = g_path_get_basename (path);

  return sw_printable (base, -1);
}
