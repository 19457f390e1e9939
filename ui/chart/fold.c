#include "ui/chart/fold.h"

/* Two edges and the state between them take hardly more room than their word. */
#define MIN_CHAIN 3

typedef enum
{
  CASE_ANY, /* no letter so far */
  CASE_EXACT,
  CASE_IGNORED,
} Case;

static gboolean
has_name (const SwMachine *machine, SwKey key)
{
  for (guint32 i = 0; i < machine->n_key_names; i++)
    if (machine->key_names[i].key == key)
      return TRUE;
  return FALSE;
}

char
sw_edge_get_character (const SwMachine *machine, guint32 edge, gboolean *is_caseless)
{
  const SwState *state = &machine->states[machine->edges[edge].source];
  SwKey keys[2];
  guint n_keys = 0;

  for (guint32 i = 0; i < state->n_transitions; i++)
    {
      const SwTransition *transition = &state->transitions[i];

      if (transition->edge != edge)
        continue;
      if (n_keys == 2 || transition->conditions != SW_NONE || transition->low != transition->high
          || transition->low < ' ' || transition->low > '~' || has_name (machine, transition->low))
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

/* Flags the states that do nothing but pass from one edge to another. */
static guint8 *
find_passages (const SwMachine *machine, const guint8 *is_shown, const GArray *jumps)
{
  g_autofree guint32 *ways_in = g_new0 (guint32, machine->n_states);
  guint8 *is_passage = g_malloc0 (machine->n_states);

  for (guint32 i = 0; i < machine->n_edges; i++)
    ways_in[machine->edges[i].target]++;
  for (guint32 i = 0; i < machine->n_entries; i++)
    if (machine->entries[i].state != SW_NONE)
      ways_in[machine->entries[i].state] += 2;
  for (guint i = 0; i < jumps->len; i++)
    {
      SwJump jump = g_array_index (jumps, SwJump, i);

      ways_in[jump.from] += 2;
      if (jump.to != SW_NONE)
        ways_in[jump.to] += 2;
    }
  for (guint32 i = 0; i < machine->n_states; i++)
    {
      const SwState *state = &machine->states[i];

      is_passage[i] = is_shown[i] && ways_in[i] == 1 && state->n_edges == 1 && state->name == NULL
                      && !sw_machine_is_final (machine, i) && state->to_actions == 0
                      && state->from_actions == 0 && state->eof_actions == 0
                      && is_shown[machine->edges[state->first_edge].target];
    }
  return is_passage;
}

/* Folds the longest word that starts with this edge. */
static void
fold_from (const SwMachine *machine, guint32 edge, const guint8 *is_passage, guint8 *is_folded)
{
  guint32 inner[SW_MAX_CHAIN];
  guint n_inner = 0;
  guint32 source = machine->edges[edge].source;
  guint32 state = machine->edges[edge].target;
  Case letters = CASE_ANY;

  if (!is_passage[state] || !can_spell (machine, edge, &letters))
    return;
  while (is_passage[state] && state != source && n_inner + 1 < SW_MAX_CHAIN)
    {
      edge = machine->states[state].first_edge;
      if (machine->edges[edge].target == source || !can_spell (machine, edge, &letters))
        break;
      inner[n_inner++] = state;
      state = machine->edges[edge].target;
    }
  for (guint i = 0; n_inner + 1 >= MIN_CHAIN && i < n_inner; i++)
    is_folded[inner[i]] = TRUE;
}

guint8 *
sw_fold_chains (const SwMachine *machine, const GArray *states, const GArray *jumps,
                const guint32 *kept, guint n_kept)
{
  g_autofree guint8 *is_shown = g_malloc0 (machine->n_states);
  g_autofree guint8 *is_passage = NULL;
  guint8 *is_folded = g_malloc0 (machine->n_states);

  for (guint i = 0; i < states->len; i++)
    is_shown[g_array_index (states, guint32, i)] = TRUE;
  is_passage = find_passages (machine, is_shown, jumps);
  for (guint i = 0; i < n_kept; i++)
    if (kept[i] != SW_NONE)
      is_passage[kept[i]] = FALSE;

  for (guint i = 0; i < states->len; i++)
    {
      guint32 state = g_array_index (states, guint32, i);

      if (is_folded[state])
        continue;
      /* It stays in view, since words start from it. */
      is_passage[state] = FALSE;
      for (guint32 j = 0; j < machine->states[state].n_edges; j++)
        fold_from (machine, machine->states[state].first_edge + j, is_passage, is_folded);
    }
  return is_folded;
}
