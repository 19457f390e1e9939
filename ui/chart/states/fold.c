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

typedef struct
{
  const SwMachine *machine;
  gboolean shows_bookkeeping;
  guint32 *candidates; /* by state: its onward edge, if it could lie inside a word */
} Folder;

/* A state's edge with the same target and actions as another state's, or SW_NONE. */
static guint32
find_like_edge (const SwMachine *machine, guint32 state, guint32 like)
{
  guint32 first = machine->states[state].first_edge;

  for (guint32 edge = first; edge < first + machine->states[state].n_edges; edge++)
    if (machine->edges[edge].target == machine->edges[like].target
        && machine->edges[edge].actions == machine->edges[like].actions)
      return edge;
  return SW_NONE;
}

gboolean
sw_edge_has_actions_of (const SwMachine *machine, guint32 edge, guint32 other,
                        gboolean shows_bookkeeping)
{
  SwList own = machine->lists[machine->edges[edge].actions];
  SwList actions = machine->lists[machine->edges[other].actions];
  guint32 at = 0;

  for (guint32 i = 0; i < actions.length; i++)
    if (sw_action_is_listed (machine, actions.items[i], shows_bookkeeping))
      {
        while (at < own.length && own.items[at] != actions.items[i])
          at++;
        if (at++ == own.length)
          return FALSE;
      }
  return TRUE;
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

  if (machine->edges[edge].target == machine->error)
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
         && state->to_actions == 0
         && state->from_actions == 0

         /* In a scanner, a token's action says all that a double circle would. */
         && (!sw_machine_is_final (machine, index) || state->eof_target != SW_NONE);
}

/* The one edge that could continue a word, or failing that, the one that could end it in a state
 * that others lead to as well. */
static guint32
find_onward_edge (const SwMachine *machine, guint32 state, const guint32 *in_degrees)
{
  const SwState *own = &machine->states[state];
  guint32 found[2] = { SW_NONE, SW_NONE };
  guint n_found[2] = { 0, 0 };

  for (guint32 edge = own->first_edge; edge < own->first_edge + own->n_edges; edge++)
    if (can_spell (machine, edge, &(Case){ CASE_ANY }))
      {
        gboolean is_shared = in_degrees[machine->edges[edge].target] != 1;

        found[is_shared] = edge;
        n_found[is_shared]++;
      }
  return n_found[0] == 1 ? found[0] : n_found[0] == 0 && n_found[1] == 1 ? found[1] : SW_NONE;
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
      guint32 like = find_like_edge (machine, second, sw_state_get_edge (first, &own));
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
fold_from (const Folder *self, guint32 first, guint32 *onward)
{
  const SwMachine *machine = self->machine;
  guint32 inner[SW_MAX_CHAIN];
  guint n_inner = 0;
  guint32 state = machine->edges[first].target;
  guint32 second = self->candidates[state];
  Case letters = CASE_ANY;

  if (second == SW_NONE || !can_spell (machine, first, &letters)
      || !sw_edge_has_actions_of (machine, first, second, self->shows_bookkeeping))
    return;
  for (guint32 edge; (edge = self->candidates[state]) != SW_NONE && n_inner + 1 < SW_MAX_CHAIN;)
    {
      if (!has_exits_of (machine, second, edge) || !has_exits_of (machine, edge, second)
          || !sw_edge_has_actions_of (machine, edge, second, self->shows_bookkeeping)
          || !can_spell (machine, edge, &letters))
        break;
      inner[n_inner++] = state;
      state = machine->edges[edge].target;
      if (!sw_edge_has_actions_of (machine, second, edge, self->shows_bookkeeping))
        break;
    }
  for (guint i = 0; n_inner + 1 >= MIN_CHAIN && i < n_inner; i++)
    onward[inner[i]] = self->candidates[inner[i]];
}

void
sw_fold_words (const SwChartContents *contents, const guint32 *in_degrees, const guint8 *is_kept,
               gboolean shows_bookkeeping, guint32 *onward)
{
  const SwMachine *machine = contents->machine;
  g_autofree guint32 *candidates = g_new (guint32, machine->n_states);
  Folder self = { machine, shows_bookkeeping, candidates };

  for (guint32 i = 0; i < machine->n_states; i++)
    {
      candidates[i] = SW_NONE;
      if (contents->is_shown[i] && !is_kept[i] && onward[i] == SW_NONE && in_degrees[i] == 1
          && is_plain (machine, i))
        candidates[i] = find_onward_edge (machine, i, in_degrees);
      if (candidates[i] != SW_NONE && !contents->is_shown[machine->edges[candidates[i]].target])
        candidates[i] = SW_NONE;
    }
  for (guint i = 0; i < contents->states.length; i++)
    {
      guint32 state = contents->states.items[i];

      if (onward[state] != SW_NONE)
        continue;
      /* It stays a node, since words start from it. */
      candidates[state] = SW_NONE;
      for (guint32 j = 0; j < machine->states[state].n_edges; j++)
        fold_from (&self, machine->states[state].first_edge + j, onward);
    }
}
