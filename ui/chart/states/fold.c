#include "ui/chart/states/fold.h"

#include "engine/machine/describe.h"

/* Two edges and the state between them take hardly more room than their word. */
#define MIN_CHAIN 3
#define MAX_SIDE_EXITS 7

typedef enum
{
  CASE_ANY, /* no letter so far */
  CASE_EXACT,
  CASE_IGNORED,
} Case;

static guint32
find_edge (const SwMachine *machine, guint32 state, guint32 target, guint32 actions)
{
  guint32 first = machine->states[state].first_edge;

  for (guint32 edge = first; edge < first + machine->states[state].n_edges; edge++)
    if (machine->edges[edge].target == target && machine->edges[edge].actions == actions)
      return edge;
  return SW_NONE;
}

guint32
sw_state_find_like_edge (const SwMachine *machine, guint32 state, guint32 edge)
{
  return find_edge (machine, state, machine->edges[edge].target, machine->edges[edge].actions);
}

guint32
sw_state_find_eof_edge (const SwMachine *machine, guint32 state)
{
  const SwState *own = &machine->states[state];

  if (own->eof_actions == 0)
    return SW_NONE;
  return find_edge (machine, state, own->eof_target != SW_NONE ? own->eof_target : machine->error,
                    own->eof_actions);
}

char
sw_edge_get_character (const SwMachine *machine, guint32 edge, gboolean *is_caseless)
{
  const SwState *state = &machine->states[machine->edges[edge].source];
  SwKey keys[2];
  guint n_keys = 0;

  for (guint32 i = machine->edges[edge].first_transition; i < machine->edges[edge].end_transition;
       i++)
    {
      const SwTransition *transition = &state->transitions[i];

      if (sw_state_get_edge (state, transition) != edge)
        continue;
      if (n_keys == 2 || transition->conditions != SW_NONE || transition->low != transition->high
          || transition->low < ' ' || transition->low > '~'
          || sw_describe_find_key_name (machine, transition->low) != NULL)
        return 0;
      keys[n_keys++] = transition->low;
    }
  *is_caseless = n_keys == 2;
  if (n_keys == 0 || (n_keys == 2 && g_ascii_tolower ((char) keys[0]) != keys[1]))
    return 0;
  return (char) keys[n_keys - 1];
}

/* Whether an edge can be part of a word whose letters so far are as given. */
static gboolean
can_spell (const SwMachine *machine, guint32 edge, Case *letters)
{
  gboolean is_caseless;
  char character;
  Case own;

  if (machine->edges[edge].actions != 0)
    return FALSE;
  character = sw_edge_get_character (machine, edge, &is_caseless);
  if (!g_ascii_isalpha (character))
    return character != 0;
  own = is_caseless ? CASE_IGNORED : CASE_EXACT;
  if (*letters != CASE_ANY && *letters != own)
    return FALSE;
  *letters = own;
  return TRUE;
}

static gboolean
is_plain (const SwMachine *machine, guint32 index)
{
  const SwState *state = &machine->states[index];

  return state->name == NULL && state->n_guards == 0 && state->n_edges <= 1 + MAX_SIDE_EXITS
         && state->to_actions == 0 && state->from_actions == 0
         && (state->eof_actions == 0 || sw_state_find_eof_edge (machine, index) != SW_NONE)
         /* In a scanner, a token's action says all that a double circle would. */
         && (!sw_machine_is_final (machine, index) || state->eof_target != SW_NONE);
}

/* The one edge that could continue a word. Among side exits, it must be the only edge into its
 * target. */
static guint32
find_onward_edge (const SwMachine *machine, guint32 state, const guint32 *in_degrees)
{
  const SwState *own = &machine->states[state];
  guint32 usual = machine->states[state].default_edge;
  gboolean is_alone = own->n_edges == (usual != SW_NONE ? 2 : 1);
  guint32 onward = SW_NONE;

  for (guint32 edge = own->first_edge; edge < own->first_edge + own->n_edges; edge++)
    if ((is_alone || in_degrees[machine->edges[edge].target] == 1)
        && can_spell (machine, edge, &(Case){ CASE_ANY }))
      {
        if (onward != SW_NONE)
          return SW_NONE;
        onward = edge;
      }
  return onward;
}

/* The onward edge of each state that could lie inside a chain. */
static guint32 *
find_candidates (const SwMachine *machine, const guint8 *is_shown, const GArray *jumps)
{
  g_autofree guint32 *in_degrees = g_new0 (guint32, machine->n_states);
  guint32 *candidates = g_new (guint32, machine->n_states);

  for (guint32 i = 0; i < machine->n_edges; i++)
    in_degrees[machine->edges[i].target]++;
  for (guint32 i = 0; i < machine->n_entries; i++)
    if (machine->entries[i].state != SW_NONE)
      in_degrees[machine->entries[i].state] += 2;
  for (guint i = 0; i < jumps->len; i++)
    if (g_array_index (jumps, SwJump, i).to != SW_NONE)
      in_degrees[g_array_index (jumps, SwJump, i).to] += 2;

  for (guint32 i = 0; i < machine->n_states; i++)
    {
      candidates[i] = SW_NONE;
      if (is_shown[i] && in_degrees[i] == 1 && is_plain (machine, i))
        candidates[i] = find_onward_edge (machine, i, in_degrees);
      if (candidates[i] != SW_NONE && !is_shown[machine->edges[candidates[i]].target])
        candidates[i] = SW_NONE;
    }
  return candidates;
}

/* Given the onward edges of two states: whether each key that takes a side exit of the first takes
 * the like exit of the second, or else its onward edge. */
static gboolean
has_exits_of (const SwMachine *machine, guint32 reference, guint32 onward)
{
  const SwState *first = &machine->states[machine->edges[reference].source];
  guint32 second = machine->edges[onward].source;
  const SwState *other = &machine->states[second];

  for (guint32 i = 0; i < first->n_transitions; i++)
    {
      SwTransition own = first->transitions[i];
      guint32 like = sw_state_find_like_edge (machine, second, sw_state_get_edge (first, &own));
      guint64 missing = (guint64) own.high - (guint64) own.low + 1;

      for (guint32 j = 0; j < other->n_transitions; j++)
        {
          SwTransition next = other->transitions[j];
          guint32 next_edge = sw_state_get_edge (other, &next);

          if ((next_edge == like || next_edge == onward) && next.low <= own.high
              && own.low <= next.high)
            missing -= (guint64) MIN (own.high, next.high) - (guint64) MAX (own.low, next.low) + 1;
        }
      if (sw_state_get_edge (first, &own) != reference
          && (missing != 0 || like == SW_NONE || like == onward))
        return FALSE;
    }
  return first->eof_actions == other->eof_actions && first->eof_target == other->eof_target;
}

/* Folds the longest word that starts with this edge. */
static void
fold_from (const SwMachine *machine, guint32 edge, const guint32 *candidates, guint32 *folded)
{
  guint32 inner[SW_MAX_CHAIN];
  guint n_inner = 0;
  guint32 source = machine->edges[edge].source;
  guint32 state = machine->edges[edge].target;
  guint32 reference = candidates[state];
  Case letters = CASE_ANY;

  if (reference == SW_NONE || !can_spell (machine, edge, &letters))
    return;
  while ((edge = candidates[state]) != SW_NONE && n_inner + 1 < SW_MAX_CHAIN
         && machine->edges[edge].target != source && has_exits_of (machine, reference, edge)
         && has_exits_of (machine, edge, reference) && can_spell (machine, edge, &letters))
    {
      inner[n_inner++] = state;
      state = machine->edges[edge].target;
    }
  for (guint i = 0; n_inner + 1 >= MIN_CHAIN && i < n_inner; i++)
    folded[inner[i]] = candidates[inner[i]];
}

guint32 *
sw_fold_chains (const SwMachine *machine, const SwIndices *states, const GArray *jumps,
                const guint32 *kept, guint n_kept)
{
  g_autofree guint8 *is_shown = g_malloc0 (machine->n_states);
  g_autofree guint32 *candidates = NULL;
  guint32 *folded = g_new (guint32, machine->n_states);

  for (guint32 i = 0; i < machine->n_states; i++)
    folded[i] = SW_NONE;
  for (guint i = 0; i < states->length; i++)
    is_shown[states->items[i]] = TRUE;
  candidates = find_candidates (machine, is_shown, jumps);
  for (guint i = 0; i < n_kept; i++)
    if (kept[i] != SW_NONE)
      candidates[kept[i]] = SW_NONE;

  for (guint i = 0; i < states->length; i++)
    {
      guint32 state = states->items[i];

      if (folded[state] != SW_NONE)
        continue;
      /* It stays a node, since words start from it. */
      candidates[state] = SW_NONE;
      for (guint32 j = 0; j < machine->states[state].n_edges; j++)
        fold_from (machine, machine->states[state].first_edge + j, candidates, folded);
    }
  return folded;
}
