/* Which of the moves on one key Ragel's priorities take away. */
#include "engine/check/moves.h"

#include <stdlib.h>
#include <string.h>

/* Two lists of priorities, of which one wins. */
typedef struct
{
  guint32 tag; /* the later of the two that decide */
  guint32 winner;
  guint32 loser;
  guint32 node; /* where some move with the winning list starts */
} Contest;

typedef SW_VECTOR (Contest) Contests;

/* The place, plus one, of a name's last priority among the first length of a list; else 0. */
static guint32
find_name (const SwTag *tags, const guint32 *list, guint32 length, guint32 name)
{
  while (length > 0 && tags[list[length - 1]].name != name)
    length--;
  return length;
}

/* The lowest name whose values differ decides. A priority that both have from one embedding was
 * added after they met, and hides nothing. */
static gboolean
hold_contest (const SwMoves *moves, guint32 a, guint32 b, Contest *contest)
{
  const SwTag *tags = moves->network->tags.items;
  guint32 lengths[2];
  const guint32 *first = sw_interner_get (&moves->lists, a, &lengths[0]);
  const guint32 *second = sw_interner_get (&moves->lists, b, &lengths[1]);
  guint32 lowest = SW_NONE;

  for (guint32 n = 0; n < lengths[0]; n++)
    {
      guint32 name = tags[first[n]].name;
      guint32 i = lengths[0] + 1;
      guint32 j = lengths[1] + 1;

      do
        {
          i = find_name (tags, first, i - 1, name);
          j = find_name (tags, second, j - 1, name);
        }
      while (i > 0 && j > 0 && first[i - 1] == second[j - 1]);
      if (i == 0 || j == 0 || name >= lowest
          || tags[first[i - 1]].value == tags[second[j - 1]].value)
        continue;
      lowest = name;
      contest->tag = MAX (first[i - 1], second[j - 1]);
      contest->winner = tags[first[i - 1]].value > tags[second[j - 1]].value ? a : b;
      contest->loser = a + b - contest->winner;
    }
  *moves->network->budget -= lengths[0];
  return lowest != SW_NONE;
}

static int
compare_contests (const void *a, const void *b)
{
  const Contest *first = a;
  const Contest *second = b;

  return first->tag != second->tag ? (first->tag > second->tag) - (first->tag < second->tag)
                                   : memcmp (first, second, sizeof *first);
}

static const Contest *
find_loss (const Contests *contests, guint32 list)
{
  for (guint32 i = 0; i < contests->length; i++)
    if (contests->items[i].loser == list)
      return &contests->items[i];
  return NULL;
}

/* Cells are numbered after their parents. */
static gboolean
passes (const SwMoves *moves, const SwMove *move, guint32 cell)
{
  guint32 c = move->route;

  while (c != SW_NONE && c > cell)
    c = moves->routes.items[c].parent;
  return c == cell;
}

/* The first cell of the outermost site that a move enters, stays in and shares with no winner. Its
 * transitions were merged before they met the winner, and so vanish together. Else SW_NONE. */
static guint32
find_entry (const SwMoves *moves, const SwMove *loser, const SwIndices *winners, guint32 *site)
{
  const SwNetwork *network = moves->network;
  const SwRouteCell *cells = moves->routes.items;
  guint32 inner = network->nodes.items[loser->node].site;
  guint32 entry = SW_NONE;

  for (guint32 c = loser->route; cells[c].parent != SW_NONE; c = cells[c].parent)
    {
      guint32 before = network->nodes.items[cells[cells[c].parent].node].site;
      guint32 outer = sw_network_find_common_site (network, inner, before);

      if (outer == inner)
        continue;
      for (guint32 w = 0; w < winners->length; w++)
        if (passes (moves, &moves->moves.items[winners->items[w]], c))
          return entry;
      entry = c;
      *site = sw_network_find_child_site (network, outer, inner);
      inner = outer;
    }
  return entry;
}

/* Whether a move was one transition with a loser that entered a site, by the time that they met the
 * winner. If the winner's reading was in that site already, they met only in the operator around
 * it, which had by then merged in all that comes before the site too. */
static gboolean
is_merged (const SwMoves *moves, const SwMove *move, guint32 entry, guint32 site,
           const Contest *contest)
{
  const SwNetwork *network = moves->network;
  guint32 own = network->nodes.items[move->node].site;

  if (move->from != contest->node && move->priorities != contest->winner
      && sw_network_site_holds (network, site, network->nodes.items[contest->node].site))
    return own > network->sites.items[site].parent && own < network->sites.items[site].end;
  return passes (moves, move, entry) && sw_network_site_holds (network, site, own);
}

/* rivals[first, end) start at one node. */
static void
remove_losers (SwMoves *moves, guint32 *rivals, guint32 first, guint32 end, const Contests *won)
{
  const SwMove *all = moves->moves.items;
  g_auto (SwIndices) winners = { 0 };

  for (guint32 i = first; i < end; i++)
    {
      const Contest *contest =
          rivals[i] != SW_NONE ? find_loss (won, all[rivals[i]].priorities) : NULL;
      guint32 site = 0;
      guint32 entry;

      if (contest == NULL)
        continue;
      winners.length = 0;
      for (guint32 j = first; j < end; j++)
        if (rivals[j] != SW_NONE && all[rivals[j]].priorities == contest->winner)
          sw_vector_push (&winners, rivals[j]);
      entry = *moves->network->budget > 0 ? find_entry (moves, &all[rivals[i]], &winners, &site)
                                          : SW_NONE;
      rivals[i] = SW_NONE;
      for (guint32 j = first; j < end && entry != SW_NONE; j++)
        if (rivals[j] != SW_NONE && is_merged (moves, &all[rivals[j]], entry, site, contest))
          rivals[j] = SW_NONE;
      *moves->network->budget -= end - first;
    }
}

/* The end of the rivals from first on that start at one node. */
static guint32
find_group_end (const SwMoves *moves, const guint32 *rivals, guint32 first, guint32 n_rivals)
{
  const SwMove *all = moves->moves.items;
  guint32 end = first + 1;

  while (end < n_rivals && rivals[first] != SW_NONE
         && (rivals[end] == SW_NONE || all[rivals[end]].from == all[rivals[first]].from))
    end++;
  return end;
}

static void
settle (SwMoves *moves, guint32 *rivals, guint32 n_rivals)
{
  SwIndices *lists = &moves->words;
  Contests contests = { 0 };
  Contests won = { 0 };
  Contest contest = { 0 };

  lists->length = 0;
  for (guint32 i = 0; i < n_rivals; i++)
    {
      guint32 list = rivals[i] != SW_NONE ? moves->moves.items[rivals[i]].priorities : 0;

      if (list != 0 && (lists->length == 0 || sw_vector_last (lists) != list))
        sw_vector_push (lists, list);
    }
  if (lists->length < 2)
    return;
  sw_indices_make_set (lists);
  for (guint32 i = 0; *moves->network->budget > 0 && i < lists->length; i++)
    for (guint32 j = 0; j < i; j++)
      if (hold_contest (moves, lists->items[i], lists->items[j], &contest))
        sw_vector_push (&contests, contest);
  if (contests.length == 0)
    return;

  /* Inner operators are applied first, and what loses there wins nothing later. */
  qsort (contests.items, contests.length, sizeof (Contest), compare_contests);
  for (guint32 i = 0; i < contests.length; i++)
    if (find_loss (&won, contests.items[i].winner) == NULL
        && find_loss (&won, contests.items[i].loser) == NULL)
      {
        guint32 r = 0;

        while (rivals[r] == SW_NONE
               || moves->moves.items[rivals[r]].priorities != contests.items[i].winner)
          r++;
        contests.items[i].node = moves->moves.items[rivals[r]].from;
        sw_vector_push (&won, contests.items[i]);
      }
  for (guint32 first = 0, end = 0; first < n_rivals; first = end)
    {
      end = find_group_end (moves, rivals, first, n_rivals);
      remove_losers (moves, rivals, first, end, &won);
    }
  sw_vector_clear (&contests);
  sw_vector_clear (&won);
}

/* The moves of one reading met as the grammar was put together, before they met another's. */
void
sw_moves_settle (SwMoves *moves, guint32 *rivals, guint32 n_rivals)
{
  for (guint32 first = 0, end = 0; first < n_rivals; first = end)
    if ((end = find_group_end (moves, rivals, first, n_rivals)) > first + 1
        && end - first < n_rivals)
      settle (moves, rivals + first, end - first);
  settle (moves, rivals, n_rivals);
}
