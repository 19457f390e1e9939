/* Finds the states that a user names. machine.h declares these functions. */
#include "engine/machine/flattening.h"

/* A state that waits for an event is preferred, and then one of that very name. */
static guint32
find_named_state (const SwMachine *machine, const char *text)
{
  g_auto (SwIndices) vertices = { 0 };
  gboolean has_vertices = machine->flattening != NULL
                          && sw_flattening_find_vertices (machine->flattening, text, &vertices);
  guint32 best = SW_NONE, best_rank = 0;

  for (guint32 i = 0; i < machine->n_states; i++)
    {
      gboolean is_named = g_strcmp0 (machine->states[i].name, text) == 0;
      guint32 rank = 1 + is_named + 2 * !machine->states[i].is_transient;

      if (rank > best_rank
          && (is_named
              || (has_vertices && sw_flattening_are_active (machine->flattening, i, &vertices))))
        {
          best = i;
          best_rank = rank;
        }
    }
  return best;
}

gboolean
sw_machine_state_has_name (const SwMachine *machine, guint32 state, const char *text)
{
  g_auto (SwIndices) vertices = { 0 };

  return g_strcmp0 (machine->states[state].name, text) == 0
         || (machine->flattening != NULL
             && sw_flattening_find_vertices (machine->flattening, text, &vertices)
             && sw_flattening_are_active (machine->flattening, state, &vertices));
}

guint32
sw_machine_find_state (const SwMachine *machine, const char *text)
{
  guint64 number = 0;

  if (!machine->has.state_names)
    return g_ascii_string_to_unsigned (text, 10, 0, machine->n_states - 1, &number, NULL)
               ? (guint32) number
               : SW_NONE;
  return find_named_state (machine, text);
}
