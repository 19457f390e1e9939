/* Recordings store the fingerprint, so what goes into it must never change. */
#include "engine/machine/machine.h"

typedef struct
{
  const SwMachine *machine;
  GChecksum *checksum;
  guint32 *ranks; /* by action: its order of first appearance from 1, which no move changes */
  guint32 n_ranked;
} Digest;

static void
add_number (Digest *digest, gint64 number)
{
  gint64 bytes = GINT64_TO_LE (number);

  g_checksum_update (digest->checksum, (const guchar *) &bytes, sizeof bytes);
}

static void
add_actions (Digest *digest, guint32 list)
{
  const SwList *actions = &digest->machine->lists[list];

  add_number (digest, actions->length);
  for (guint32 i = 0; i < actions->length; i++)
    {
      const SwAction *action = &digest->machine->actions[actions->items[i]];
      guint32 *rank = &digest->ranks[actions->items[i]];

      if (*rank == 0)
        *rank = ++digest->n_ranked;
      add_number (digest, *rank);
      add_number (digest, action->kind);
      add_number (digest, action->pattern);
    }
}

static void
add_state (Digest *digest, const SwState *state)
{
  const SwMachine *machine = digest->machine;

  add_actions (digest, state->to_actions);
  add_actions (digest, state->from_actions);
  add_actions (digest, state->eof_actions);
  add_number (digest, state->eof_target);
  add_number (digest, state->n_transitions);
  for (guint32 i = 0; i < state->n_transitions; i++)
    {
      const SwTransition *transition = &state->transitions[i];
      const SwEdge *edge = &machine->edges[sw_state_get_edge (state, transition)];

      add_number (digest, transition->low);
      add_number (digest, transition->high);
      add_actions (digest, transition->conditions == SW_NONE
                               ? 0
                               : machine->condition_sets[transition->conditions].actions);
      add_number (digest, transition->outcome);
      add_number (digest, edge->target);
      add_actions (digest, edge->actions);
    }
}

char *
sw_machine_dup_fingerprint (const SwMachine *machine)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autofree guint32 *ranks = g_new0 (guint32, machine->n_actions + 1);
  Digest digest = { machine, checksum, ranks, 0 };

  add_number (&digest, machine->alphabet.min);
  add_number (&digest, machine->alphabet.max);
  add_number (&digest, machine->start);
  add_number (&digest, machine->error);
  add_number (&digest, machine->first_final);
  add_number (&digest, machine->n_entries);
  for (guint32 i = 0; i < machine->n_entries; i++)
    add_number (&digest, machine->entries[i].state);
  add_number (&digest, machine->n_states);
  for (guint32 i = 0; i < machine->n_states; i++)
    add_state (&digest, &machine->states[i]);
  return g_strdup (g_checksum_get_string (checksum));
}
