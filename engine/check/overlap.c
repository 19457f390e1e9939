#include "engine/check/overlap.h"

#include <stdlib.h>
#include <string.h>

static void
reverse (SwIndices *list)
{
  for (guint32 i = 0, j = list->length; i + 1 < j--; i++)
    {
      guint32 item = list->items[i];

      list->items[i] = list->items[j];
      list->items[j] = item;
    }
}

static guint32
get_hop_before (const SwThreads *threads, guint32 hop)
{
  return threads->threads.items[threads->hops.items[hop].from].way_in;
}

void
sw_reading_trace (const SwThreads *threads, guint32 hop, SwIndices *reading)
{
  for (reading->length = 0; hop != SW_NONE; hop = get_hop_before (threads, hop))
    sw_vector_push (reading, hop);
  reverse (reading);
  *threads->network->budget -= reading->length;
}

void
sw_reading_complete (const SwThreads *threads, SwIndices *reading)
{
  guint32 to;

  while ((to = threads->hops.items[sw_vector_last (reading)].to) < SW_HOP_DONE
         && threads->threads.items[to].way_out != SW_NONE)
    sw_vector_push (reading, threads->threads.items[to].way_out);
}

/* Appends the nodes that a reading goes through for the key at a place, in order. */
static void
list_nodes (const SwThreads *threads, guint32 hop, SwIndices *nodes)
{
  const SwRouteCell *cells = threads->moves.routes.items;
  guint32 first = nodes->length;
  SwIndices added;

  for (guint32 c = sw_hop_get_move (threads, hop)->route; c != SW_NONE; c = cells[c].parent)
    sw_vector_push (nodes, cells[c].node);
  added = (SwIndices){ nodes->items + first, nodes->length - first, 0 };
  reverse (&added);
  *threads->network->budget -= added.length;
}

static guint32
find_operand (const SwNetwork *network, guint32 site, guint32 node)
{
  guint32 inner = network->nodes.items[node].site;

  return sw_network_site_holds (network, site, inner)
             ? sw_network_find_child_site (network, site, inner)
             : site;
}

/* The operands are those that read the first key that the readings give to different ones. */
static void
find_operands (const SwOverlap *overlap, const SwThreads *threads, guint32 last,
               SwOverlapCause *cause)
{
  for (guint32 i = overlap->fork; i <= last; i++)
    {
      guint32 found[2];

      for (guint r = 0; r < 2; r++)
        found[r] = find_operand (threads->network, cause->site,
                                 sw_hop_get_move (threads, overlap->hops[r].items[i])->node);
      if (i > overlap->fork && found[0] == found[1])
        continue;
      cause->operands[0] = found[0];
      cause->operands[1] = found[1];
      if (found[0] != found[1])
        return;
    }
}

SwOverlapCause
sw_overlap_find_cause (const SwOverlap *overlap, const SwThreads *threads, guint32 last)
{
  const SwNetwork *network = threads->network;
  SwIndices nodes[2] = { { 0 }, { 0 } };
  SwOverlapCause cause;
  guint32 first = 1;

  for (guint r = 0; r < 2; r++)
    for (guint32 i = overlap->fork; i <= last; i++)
      list_nodes (threads, overlap->hops[r].items[i], &nodes[r]);
  while (first < MIN (nodes[0].length, nodes[1].length)
         && nodes[0].items[first] == nodes[1].items[first])
    first++;
  while (MIN (nodes[0].length, nodes[1].length) > first
         && sw_vector_last (&nodes[0]) == sw_vector_last (&nodes[1]))
    {
      nodes[0].length--;
      nodes[1].length--;
    }

  cause.site = network->nodes.items[nodes[0].items[first - 1]].site;
  for (guint r = 0; r < 2; r++)
    {
      for (guint32 i = first; i < nodes[r].length; i++)
        cause.site = sw_network_find_common_site (network, cause.site,
                                                  network->nodes.items[nodes[r].items[i]].site);
      sw_indices_clear (&nodes[r]);
    }
  cause.operands[0] = cause.operands[1] = cause.site;
  find_operands (overlap, threads, last, &cause);
  return cause;
}

gboolean
sw_overlap_trace (SwOverlap *overlap, const SwThreads *threads, const guint32 hops[2])
{
  sw_reading_trace (threads, hops[0], &overlap->hops[0]);
  sw_reading_trace (threads, hops[1], &overlap->hops[1]);
  overlap->focus = overlap->hops[0].length - 1;
  overlap->fork = 0;
  while (overlap->hops[0].items[overlap->fork] == overlap->hops[1].items[overlap->fork])
    overlap->fork++;
  for (guint32 i = overlap->fork; i < overlap->focus; i++)
    if (sw_hop_get_turn (threads, overlap->hops[0].items[i])->kind == SW_TURN_DETOUR)
      return FALSE;
  overlap->cause = sw_overlap_find_cause (overlap, threads, overlap->fork);
  return TRUE;
}

gboolean
sw_hop_is_blank (const SwThreads *threads, guint32 hop)
{
  SwKey key = sw_turn_get_key (threads, sw_hop_get_turn (threads, hop));

  return threads->checker->machine->n_key_names == 0 && key > 0 && key <= ' '
         && g_ascii_isspace (key);
}

gboolean
sw_overlap_has_conditions (const SwOverlap *overlap, const SwThreads *threads)
{
  return (sw_hop_get_move (threads, overlap->hops[0].items[overlap->fork])->traits
          & sw_hop_get_move (threads, overlap->hops[1].items[overlap->fork])->traits
          & SW_MOVE_HAS_CONDITION)
         != 0;
}

/* Two things are behind many overlaps: a loop that swallows its terminator, and a definition of
 * padding that ends one part and also begins the next. */
void
sw_overlap_link (const SwOverlap *overlap, const SwThreads *threads, const SwFinding *finding)
{
  const SwNetwork *network = threads->network;
  const SwExpr *keys[2];

  if (finding->severity != SW_SEVERITY_WARNING)
    return;
  for (guint r = 0; r < 2; r++)
    {
      guint32 site = sw_hop_get_node (threads, overlap->hops[r].items[overlap->fork])->site;
      guint32 loop = sw_network_find_loop (network, overlap->cause.site, site);

      keys[r] = sw_network_get_expr (network, site);
      if (loop != SW_NONE
          && sw_checker_is_linked (threads->checker, sw_network_get_expr (network, loop)))
        sw_checker_link (threads->checker, finding, sw_network_get_expr (network, loop));
    }
  if (keys[0] == keys[1] && keys[0]->span.source != NULL
      && sw_hop_is_blank (threads, overlap->hops[0].items[overlap->fork]))
    sw_checker_link (threads->checker, finding, keys[0]);
}

void
sw_overlap_clear (SwOverlap *overlap)
{
  sw_indices_clear (&overlap->hops[0]);
  sw_indices_clear (&overlap->hops[1]);
}

#define N_FORKS 4096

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

void
sw_suspects_sort (SwSuspects *suspects)
{
  if (suspects->list.length > 1)
    qsort (suspects->list.items, suspects->list.length, sizeof (SwSuspect), compare_suspects);
}

void
sw_suspects_clear (SwSuspects *suspects)
{
  sw_vector_clear (&suspects->list);
  sw_interner_clear (&suspects->kinds);
  g_free (suspects->forks);
}

/* A cause is known by its expressions, which all uses of a definition share. Each operand stands
 * for it alone, so that three operands that overlap give one finding. */
static SwFinding **
get_slot (SwClaims *claims, const SwNetwork *network, SwOverlapCause cause, guint operand)
{
  guint32 words[] = { sw_network_get_expr (network, cause.site)->index,
                      sw_network_get_expr (network, cause.operands[operand])->index };
  guint32 number = sw_interner_add (&claims->causes, words, G_N_ELEMENTS (words));

  if (number == claims->findings.length)
    sw_vector_push (&claims->findings, NULL);
  return &claims->findings.items[number];
}

SwFinding *
sw_claims_find (SwClaims *claims, const SwNetwork *network, SwOverlapCause cause)
{
  SwFinding *first = *get_slot (claims, network, cause, 0);
  SwFinding *second = *get_slot (claims, network, cause, 1);

  return first == NULL || (second != NULL && second->severity > first->severity) ? second : first;
}

gboolean
sw_claims_allow (SwClaims *claims, const SwNetwork *network, SwOverlapCause cause,
                 SwSeverity *severity)
{
  const SwChecker *checker = network->checker;
  const SwFinding *earlier = sw_claims_find (claims, network, cause);

  for (guint32 i = 0; i < checker->explosions.length; i++)
    if (checker->explosions.items[i] == sw_network_get_expr (network, cause.site)->index)
      *severity = SW_SEVERITY_NOTE;
  return earlier == NULL || earlier->severity < *severity;
}

void
sw_claims_add (SwClaims *claims, const SwNetwork *network, SwOverlapCause cause, SwFinding *finding)
{
  for (guint i = 0; i < 2; i++)
    {
      SwFinding **slot = get_slot (claims, network, cause, i);

      if (*slot == NULL || (*slot)->severity <= finding->severity)
        *slot = finding;
    }
}

void
sw_claims_blame (SwClaims *claims, const SwThreads *threads, const SwEmbedding *embedding,
                 SwFinding *finding)
{
  g_hash_table_add (claims->blamed, (gpointer) embedding);
  finding->harm = MAX (finding->harm, sw_checker_weigh (threads->checker, embedding));
  sw_checker_link (threads->checker, finding, embedding);
  if (threads->is_scanner)
    sw_checker_link (threads->checker, finding, embedding->action);
}

void
sw_claims_clear (SwClaims *claims)
{
  sw_interner_clear (&claims->causes);
  sw_vector_clear (&claims->findings);
  g_hash_table_unref (claims->blamed);
}
