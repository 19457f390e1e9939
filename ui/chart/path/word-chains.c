/* The words that a run spelled. A state lies inside one if the run only ever entered it by one edge
 * and left it by another, whatever else the machine allows there. */
#include "ui/chart/path/passage.h"
#include "ui/chart/states/fold.h"

/* Two edges and the state between them take hardly more room than their word. */
#define MIN_CHAIN 3
/* A path of up to this many states shows them all, as a beginner expects. */
#define MAX_UNFOLDED_STATES 12

typedef struct
{
  guint n_in; /* a state that must be drawn counts as having several */
  guint n_out;
  guint32 out;
} Degree;

static Degree *
count_degrees (const SwPassage *passage, const SwMachine *machine)
{
  const SwChartPath *path = &passage->path;
  Degree *degrees = g_new0 (Degree, machine->n_states);

  for (guint32 i = 0; i < path->edges.length; i++)
    {
      const SwEdge *edge = &machine->edges[path->edges.items[i]];

      degrees[edge->target].n_in++;
      degrees[edge->source].n_out++;
      degrees[edge->source].out = path->edges.items[i];
    }
  for (guint i = 0; i < path->jumps->len; i++)
    {
      degrees[g_array_index (path->jumps, SwJump, i).from].n_in += 2;
      degrees[g_array_index (path->jumps, SwJump, i).to].n_in += 2;
    }
  for (guint32 i = 0; i < machine->n_entries; i++)
    if (machine->entries[i].state != SW_NONE)
      degrees[machine->entries[i].state].n_in += 2;
  degrees[path->states.items[0]].n_in += 2;
  if (passage->result != NULL && passage->result->last_state < machine->n_states)
    degrees[passage->result->last_state].n_in += 2;
  return degrees;
}

static gboolean
is_inner (const SwChartPath *path, const SwMachine *machine, const Degree *degrees, guint32 index)
{
  const SwState *state = &machine->states[index];

  return degrees[index].n_in == 1 && degrees[index].n_out == 1 && !path->has_eof[index]
         && state->name == NULL && state->to_actions == 0 && state->from_actions == 0;
}

/* Whether an edge can be part of a word. is_caseless is that of its letters so far, or -1. */
static gboolean
can_spell (const SwMachine *machine, guint32 edge, int *is_caseless)
{
  gboolean own;
  char character = sw_edge_get_character (machine, edge, &own);

  if (character == 0 || machine->edges[edge].actions != 0)
    return FALSE;
  if (g_ascii_isalpha (character) && *is_caseless < 0)
    *is_caseless = own;
  return !g_ascii_isalpha (character) || *is_caseless == own;
}

void
sw_passage_fold (SwPassage *passage, const SwMachine *machine)
{
  SwChartPath *path = &passage->path;
  g_autofree Degree *degrees = NULL;

  if (path->states.length <= MAX_UNFOLDED_STATES)
    return;
  degrees = count_degrees (passage, machine);
  path->onward = g_new (guint32, machine->n_states);
  for (guint32 i = 0; i < machine->n_states; i++)
    path->onward[i] = SW_NONE;

  /* The edges are in the order of the run, so a word is met at its start. */
  for (guint32 i = 0; i < path->edges.length; i++)
    {
      const SwEdge *first = &machine->edges[path->edges.items[i]];
      guint32 inner[SW_MAX_CHAIN];
      guint n_inner = 0;
      int is_caseless = -1;

      if (path->onward[first->source] != SW_NONE
          || !can_spell (machine, path->edges.items[i], &is_caseless))
        continue;
      for (guint32 state = first->target;
           n_inner + 1 < SW_MAX_CHAIN && is_inner (path, machine, degrees, state)
           && machine->edges[degrees[state].out].target != first->source
           && can_spell (machine, degrees[state].out, &is_caseless);
           state = machine->edges[degrees[state].out].target)
        inner[n_inner++] = state;
      for (guint j = 0; n_inner + 1 >= MIN_CHAIN && j < n_inner; j++)
        path->onward[inner[j]] = degrees[inner[j]].out;
    }
}
