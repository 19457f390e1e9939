#include "engine/check/ambiguity/suspects.h"

#include <stdlib.h>
#include <string.h>

#define N_FORKS 4096
/* Collecting stops when just this share of the budget is left. */
#define RESERVE_SHARE 4

struct SwFork
{
  guint32 threads[2];
  guint32 moves[2];
};

static struct SwFork *
get_fork (SwSuspects *suspects, guint32 a, guint32 b)
{
  if (suspects->forks == NULL)
    suspects->forks = g_new0 (struct SwFork, N_FORKS);
  return &suspects->forks[(sw_hash_mix (a, (guint64) b << 32) >> 32) % N_FORKS];
}

/* The moves by which the readings of two hops parted. */
static void
find_fork (SwSuspects *suspects, const SwThreads *threads, const guint32 pair[2], guint32 moves[2])
{
  const SwHop *a = &threads->hops.items[pair[0]];
  const SwHop *b = &threads->hops.items[pair[1]];
  struct SwFork found = { { a->from, b->from }, { a->move, b->move } };

  while (a->from != b->from)
    {
      const struct SwFork *known = get_fork (suspects, a->from, b->from);

      if (known->threads[0] == a->from && known->threads[1] == b->from)
        {
          memcpy (found.moves, known->moves, sizeof found.moves);
          break;
        }
      a = &threads->hops.items[threads->threads.items[a->from].way_in];
      b = &threads->hops.items[threads->threads.items[b->from].way_in];
      found.moves[0] = a->move;
      found.moves[1] = b->move;
      --*threads->network->budget;
    }
  if (found.threads[0] != found.threads[1])
    *get_fork (suspects, found.threads[0], found.threads[1]) = found;
  memcpy (moves, found.moves, sizeof found.moves);
}

void
sw_suspects_add (SwSuspects *suspects, const SwThreads *threads, SwSuspect suspect)
{
  const SwNetwork *network = threads->network;
  guint32 words[5] = { suspect.detail };
  guint32 kind;

  for (guint i = 0; i < 2; i++)
    words[1 + i] =
        sw_network_get_expr (network, sw_hop_get_node (threads, suspect.hops[i])->site)->index;
  find_fork (suspects, threads, suspect.hops, &words[3]);
  *network->budget -= 2;
  kind = sw_interner_add (&suspects->kinds, words, G_N_ELEMENTS (words));
  if (kind == suspects->list.length)
    sw_vector_push (&suspects->list, suspect);
  else if (suspect.cost < suspects->list.items[kind].cost)
    suspects->list.items[kind] = suspect;
}

static int
compare_suspects (const void *a, const void *b)
{
  const SwSuspect *first = a;
  const SwSuspect *second = b;
  guint32 keys[][2] = { { first->cost, second->cost },
                        { first->hops[0], second->hops[0] },
                        { first->hops[1], second->hops[1] },
                        { first->detail, second->detail } };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    if (keys[i][0] != keys[i][1])
      return keys[i][0] < keys[i][1] ? -1 : 1;
  return 0;
}

const SwTurn *
sw_suspects_next_turn (SwSuspects *suspects, const SwThreads *threads)
{
  if (suspects->n_turns == 0)
    suspects->reserve = *threads->network->budget / RESERVE_SHARE;
  if (suspects->n_turns == threads->turns.length)
    return NULL;
  suspects->is_cut_short = *threads->network->budget <= suspects->reserve;
  return suspects->is_cut_short ? NULL : &threads->turns.items[suspects->n_turns++];
}

const SwSuspect *
sw_suspects_next (SwSuspects *suspects, const SwThreads *threads)
{
  if (suspects->n_given == suspects->list.length)
    return NULL;
  if (*threads->network->budget <= 0)
    {
      suspects->is_cut_short = TRUE;
      return NULL;
    }
  if (suspects->n_given == 0)
    qsort (suspects->list.items, suspects->list.length, sizeof (SwSuspect), compare_suspects);
  return &suspects->list.items[suspects->n_given++];
}

void
sw_suspects_clear (SwSuspects *suspects)
{
  sw_vector_clear (&suspects->list);
  sw_interner_clear (&suspects->kinds);
  g_free (suspects->forks);
}
