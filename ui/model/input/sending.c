#include "ui/model/input/sending.h"

#include "engine/base/escape.h"
#include "engine/machine/describe.h"
#include "engine/machine/flattening.h"

#define MAX_TRANSIENT_STEPS 1000
#define MAX_TARGETS 6
/* A longer input would not fit the field. */
#define MAX_EVENTS 100000

gboolean
sw_sending_find_place (SwRunner *runner, SwDebugger *debugger, SwSendingPlace *place)
{
  const SwMachine *machine = sw_runner_get_machine (runner);

  if (machine == NULL || machine->reads != SW_READS_EVENTS
      || sw_debugger_get_cursor (debugger) == NULL)
    return FALSE;

  g_autoptr (SwCursor) cursor = sw_cursor_new (sw_runner_get_timeline (runner));
  guint64 position = sw_debugger_get_position (debugger);

  for (guint i = 0; i < MAX_TRANSIENT_STEPS; i++)
    {
      sw_cursor_seek (cursor, position + i);

      const SwConfig *config = sw_cursor_get_config (cursor);
      const SwStep *step = sw_cursor_get_step (cursor);

      *place = config->cs == machine->error && step != NULL
                   ? (SwSendingPlace){ machine, step->cs, step->p }
                   : (SwSendingPlace){ machine, config->cs, config->p };
      if (!sw_machine_is_transient (machine, place->state))
        return place->offset < MAX_EVENTS;
      if (sw_cursor_is_at_end (cursor))
        break;
    }
  return FALSE;
}

static guint32
get_edge (const SwSendingPlace *place, guint32 transition)
{
  const SwState *state = &place->machine->states[place->state];

  return sw_state_get_edge (state, &state->transitions[transition]);
}

/* The keys of one of the state's transitions; none if it only skips or rejects them. */
static SwRange
get_taken_keys (const SwSendingPlace *place, guint32 transition)
{
  const SwMachine *machine = place->machine;
  const SwEdge *edge = &machine->edges[get_edge (place, transition)];
  const SwTransition *keys = &machine->states[place->state].transitions[transition];

  return edge->is_skip || edge->target == machine->error
             ? (SwRange){ 0, -1 }
             : (SwRange){ keys->low, MIN (keys->high, (SwKey) machine->n_key_names - 1) };
}

static guint32
count_transitions (const SwSendingPlace *place)
{
  return place->machine->states[place->state].n_transitions;
}

SwIndices
sw_sending_list_events (const SwSendingPlace *place)
{
  SwIndices events = { 0 };

  for (guint32 i = 0; i < count_transitions (place); i++)
    for (SwRange keys = get_taken_keys (place, i); keys.low <= keys.high; keys.low++)
      sw_vector_push (&events, (guint32) keys.low);
  sw_indices_make_set (&events);
  return events;
}

guint32
sw_sending_find_event_of_edge (const SwSendingPlace *place, guint32 edge)
{
  for (guint32 i = 0; i < count_transitions (place); i++)
    {
      SwRange keys = get_taken_keys (place, i);

      if (get_edge (place, i) == edge && keys.low <= keys.high)
        return (guint32) keys.low;
    }
  return SW_NONE;
}

static gboolean
is_active (const SwSendingPlace *place, const SwVertex *vertex)
{
  g_auto (SwIndices) vertices = { 0 };

  sw_vector_push (&vertices, vertex->index);
  return vertex->parent == NULL
         || sw_flattening_are_active (place->machine->flattening, place->state, &vertices);
}

guint32
sw_sending_find_event_of_transition (const SwSendingPlace *place,
                                     const SwChartTransition *transition)
{
  g_auto (SwIndices) events = sw_sending_list_events (place);

  for (guint32 i = 0; i < events.length && is_active (place, transition->source); i++)
    for (guint32 j = 0; j < transition->n_keys; j++)
      if (transition->keys[j].low <= events.items[i] && events.items[i] <= transition->keys[j].high)
        return events.items[i];
  return SW_NONE;
}

char *
sw_sending_dup_targets (const SwSendingPlace *place, guint32 event)
{
  g_auto (SwIndices) targets = { 0 };
  GString *text = g_string_new (NULL);

  for (guint32 i = 0; i < count_transitions (place); i++)
    if (get_taken_keys (place, i).low <= event && event <= get_taken_keys (place, i).high)
      sw_vector_push (&targets, place->machine->edges[get_edge (place, i)].target);
  sw_indices_make_set (&targets);
  for (guint32 i = 0; i < MIN (targets.length, MAX_TARGETS); i++)
    sw_describe_state (g_string_append (text, i > 0 ? "\n→ " : "→ "), place->machine,
                       targets.items[i]);
  return g_string_free (g_string_append (text, targets.length > MAX_TARGETS ? "\n…" : ""), FALSE);
}

/* The events before the place, each as the user spelled it, and then one more. */
static char *
spell_input (SwInput *input, const SwSendingPlace *place, SwKey event)
{
  GString *text = g_string_new (NULL);

  for (gint64 i = 0; i <= place->offset; i++)
    {
      const char *own = i < place->offset ? sw_input_get_spelling (input, i) : NULL;
      SwKey key = event;

      if (i < place->offset)
        sw_input_read_keys (input, i, &key, 1);

      g_autofree char *name = own != NULL ? sw_escape ((const guint8 *) own, strlen (own))
                                          : sw_spell_keys (place->machine, &key, 1).text;
      g_string_append (g_string_append (text, i > 0 ? "," : ""), name);
    }
  return g_string_free (text, FALSE);
}

void
sw_sending_send (SwRunner *runner, SwDebugger *debugger, guint32 event)
{
  SwSendingPlace place;
  SwKey next;

  if (!sw_sending_find_place (runner, debugger, &place) || event >= place.machine->n_key_names
      || sw_runner_is_opening (runner))
    return;

  SwInput *input = sw_timeline_get_setup (sw_runner_get_timeline (runner))->input;
  gboolean goes_on = sw_input_read_keys (input, place.offset, &next, 1) == 1;

  if (goes_on && next == event && sw_runner_get_error (runner) == NULL)
    {
      sw_debugger_seek_offset (debugger, place.offset + 1);
      return;
    }

  g_autofree char *text = spell_input (input, &place, event);
  if (goes_on || sw_runner_get_source (runner)->kind != SW_INPUT_TEXT
      || sw_runner_has_temporary_input (runner) || sw_runner_get_error (runner) != NULL)
    sw_runner_set_temporary_input (runner, &(SwInputSource){ .kind = SW_INPUT_TEXT, .text = text },
                                   sw_runner_get_answers (runner));
  else
    sw_runner_set_input (runner, SW_INPUT_TEXT, text);
  sw_debugger_seek (debugger, SW_END_POSITION);
}
