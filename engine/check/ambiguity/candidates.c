#include "engine/check/ambiguity/candidates.h"

#include <stdlib.h>
#include <string.h>

#define N_FORKS 4096
/* Collecting stops when just this share of the budget is left. */
#define RESERVE_SHARE 4

struct SwFork
{
  guint32 items[2];
  guint32 paths[2];
};

static struct SwFork *
get_fork (SwCandidates *self, guint32 a, guint32 b)
{
  if (self->forks == NULL)
    self->forks = g_new0 (struct SwFork, N_FORKS);
  return &self->forks[(sw_hash_mix (a, (guint64) b << 32) >> 32) % N_FORKS];
}

/* The epsilon paths by which the readings of two edges parted. */
static void
find_fork (SwCandidates *self, const guint32 pair[2], guint32 paths[2])
{
  const SwNfaEdge *a = &self->graph->edges[pair[0]];
  const SwNfaEdge *b = &self->graph->edges[pair[1]];
  struct SwFork found = { { a->from, b->from }, { a->path, b->path } };

  while (a->from != b->from)
    {
      const struct SwFork *known = get_fork (self, a->from, b->from);

      if (known->items[0] == a->from && known->items[1] == b->from)
        {
          memcpy (found.paths, known->paths, sizeof found.paths);
          break;
        }
      a = &self->graph->edges[self->graph->items[a->from].in];
      b = &self->graph->edges[self->graph->items[b->from].in];
      found.paths[0] = a->path;
      found.paths[1] = b->path;
      --*self->graph->budget;
    }
  if (found.items[0] != found.items[1])
    *get_fork (self, found.items[0], found.items[1]) = found;
  memcpy (paths, found.paths, sizeof found.paths);
}

void
sw_candidates_add (SwCandidates *self, SwCandidate candidate)
{
  const SwSubsetGraph *graph = self->graph;
  guint32 words[5] = { candidate.detail };
  guint32 kind;

  for (guint i = 0; i < 2; i++)
    words[1 + i] =
        sw_nfa_get_expr (graph->nfa, sw_nfa_edge_get_node (graph, candidate.edges[i])->site)->index;
  find_fork (self, candidate.edges, &words[3]);
  *graph->budget -= 2;
  kind = sw_interner_add (&self->kinds, words, G_N_ELEMENTS (words));
  if (kind == self->list.length)
    sw_vector_push (&self->list, candidate);
  else if (candidate.cost < self->list.items[kind].cost)
    self->list.items[kind] = candidate;
}

static int
compare_candidates (const void *a, const void *b)
{
  const SwCandidate *first = a;
  const SwCandidate *second = b;
  guint32 keys[][2] = { { first->cost, second->cost },
                        { first->edges[0], second->edges[0] },
                        { first->edges[1], second->edges[1] },
                        { first->detail, second->detail } };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (keys[i][0] != keys[i][1])
      return keys[i][0] < keys[i][1] ? -1 : 1;
  return 0;
}

const SwSubsetTransition *
sw_candidates_next_transition (SwCandidates *self)
{
  if (self->n_transitions == 0)
    self->reserve = *self->graph->budget / RESERVE_SHARE;
  if (self->n_transitions == self->graph->n_transitions)
    return NULL;
  self->is_cut_short = *self->graph->budget <= self->reserve;
  return self->is_cut_short ? NULL : &self->graph->transitions[self->n_transitions++];
}

const SwCandidate *
sw_candidates_next (SwCandidates *self)
{
  if (self->n_given == self->list.length)
    return NULL;
  if (*self->graph->budget <= 0)
    {
      self->is_cut_short = TRUE;
      return NULL;
    }
  if (self->n_given == 0)
    qsort (self->list.items, self->list.length, sizeof (SwCandidate), compare_candidates);
  return &self->list.items[self->n_given++];
}

void
sw_candidates_clear (SwCandidates *self)
{
  sw_vector_clear (&self->list);
  sw_interner_clear (&self->kinds);
  g_free (self->forks);
}
