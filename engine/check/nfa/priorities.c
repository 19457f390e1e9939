#include "engine/check/nfa/priorities.h"

#include <stdlib.h>

/* A reading went from one operand of a site to another, or into another round. */
typedef struct
{
  guint32 site;
  guint32 offset;
  guint32 outer; /* its latest crossing of a site around this one, or SW_NONE */
} Crossing;

typedef struct
{
  guint32 site; /* that read its last key; SW_NONE before the first */
  guint32 crossing;
} Lineage;

/* Where a move stands among those that an operator merges, which it takes by rising rank. */
typedef struct
{
  guint32 site;
  gboolean is_fresh; /* the move enters the site with this key */
  guint64 rank;
} Seat;

typedef struct
{
  SwRival *rival;
  const Seat *seats; /* from the outermost operator in */
  guint32 n_seats;
} Entrant;

struct SwReferee
{
  SwMoves *moves;
  const SwNetwork *network;
  SW_VECTOR (Lineage) lineages; /* by thread */
  SW_VECTOR (Crossing) crossings;
  SW_VECTOR (Seat) seats;
  SW_VECTOR (Entrant) entrants;
  SwIndices words;
};

SwReferee *
sw_referee_new (SwMoves *moves)
{
  SwReferee *referee = g_new (SwReferee, 1);

  *referee = (SwReferee){ .moves = moves, .network = moves->network };
  return referee;
}

void
sw_referee_free (SwReferee *referee)
{
  sw_vector_clear (&referee->lineages);
  sw_vector_clear (&referee->crossings);
  sw_vector_clear (&referee->seats);
  sw_vector_clear (&referee->entrants);
  sw_indices_clear (&referee->words);
  g_free (referee);
}

static Lineage *
get_lineage (SwReferee *referee, guint32 thread)
{
  while (referee->lineages.length <= thread)
    sw_vector_push (&referee->lineages, (Lineage){ SW_NONE, SW_NONE });
  return &referee->lineages.items[thread];
}

/* The site that a move crosses on its way from the last key; SW_NONE before the first. */
static guint32
find_pivot (const SwReferee *referee, Lineage lineage, const SwMove *move)
{
  return lineage.site == SW_NONE
             ? SW_NONE
             : sw_network_find_common_site (referee->network, move->extent, lineage.site);
}

/* The first of a chain of crossings whose site holds this one, or SW_NONE. */
static guint32
find_crossing (const SwReferee *referee, guint32 crossing, guint32 site)
{
  while (crossing != SW_NONE
         && (site == SW_NONE
             || !sw_network_site_holds (referee->network, referee->crossings.items[crossing].site,
                                        site)))
    crossing = referee->crossings.items[crossing].outer;
  return crossing;
}

void
sw_referee_follow (SwReferee *referee, SwRival rival, guint32 thread, guint32 offset)
{
  const SwNetwork *network = referee->network;
  const SwMove *move = &referee->moves->moves.items[rival.move];
  Lineage lineage;
  guint32 pivot;

  if (get_lineage (referee, thread)->site != SW_NONE)
    return;
  lineage = *get_lineage (referee, rival.thread);
  pivot = find_pivot (referee, lineage, move);
  if (pivot != SW_NONE && pivot != lineage.site)
    {
      guint32 outer = find_crossing (referee, lineage.crossing, network->sites.items[pivot].parent);

      sw_vector_push (&referee->crossings, (Crossing){ pivot, offset, outer });
      lineage.crossing = referee->crossings.length - 1;
    }
  lineage.site = network->nodes.items[move->node].site;
  *get_lineage (referee, thread) = lineage;
}

static void
add_seat (SwReferee *referee, guint32 site, gboolean is_fresh, guint32 major, guint32 minor)
{
  sw_vector_push (&referee->seats, (Seat){ site, is_fresh, (guint64) major << 32 | minor });
}

static gboolean
has_rounds (const SwExpr *expr)
{
  return expr->kind == SW_EXPR_REPEAT && expr->repeat.repeat != SW_REPEAT_OPTIONAL;
}

/* Adds a move's seats, the innermost first. An operator takes its operands from left to right, and
 * of the readings inside one, those that entered last come first. A repetition takes its first
 * round first, and joins each round's own moves with those that begin the next. */
static void
list_seats (SwReferee *referee, SwRival rival, guint32 offset)
{
  const SwSite *sites = referee->network->sites.items;
  const SwMove *move = &referee->moves->moves.items[rival.move];
  Lineage lineage = *get_lineage (referee, rival.thread);
  guint32 pivot = find_pivot (referee, lineage, move);
  guint32 crossing = lineage.crossing;
  guint32 child = referee->network->nodes.items[move->node].site;
  gboolean is_fresh = child != pivot;

  for (guint32 site; (site = sites[child].parent) != SW_NONE; child = site)
    {
      const Crossing *last;
      guint32 age;

      is_fresh &= site != pivot;
      if (sites[child].end == sites[site].end && child == site + 1
          && !has_rounds (sites[site].expr))
        continue;
      if (is_fresh)
        {
          add_seat (referee, site, TRUE, child, 0);
          continue;
        }
      crossing = find_crossing (referee, crossing, site);
      last = crossing != SW_NONE ? &referee->crossings.items[crossing] : NULL;
      age = offset + 1 - (last != NULL ? MIN (last->offset, offset) : 0);
      if (!has_rounds (sites[site].expr))
        {
          add_seat (referee, site, FALSE, child, site == pivot ? 0 : age);
          continue;
        }
      add_seat (referee, site, FALSE, site == pivot, 0);
      add_seat (referee, site, FALSE, 0, last != NULL && last->site == site ? age : 0);
    }
}

/* Seats are stored the innermost first. After the last comes a rank of its own. */
static guint64
get_rank (const Entrant *entrant, guint32 level)
{
  return level < entrant->n_seats ? entrant->seats[entrant->n_seats - 1 - level].rank : G_MAXUINT64;
}

/* The first level from this one on where two entrants differ, or SW_NONE. */
static guint32
find_parting (const Entrant *a, const Entrant *b, guint32 level)
{
  for (; level < MAX (a->n_seats, b->n_seats); level++)
    if (get_rank (a, level) != get_rank (b, level))
      return level;
  return SW_NONE;
}

static int
compare_entrants (const void *a, const void *b)
{
  guint32 level = find_parting (a, b, 0);

  return level == SW_NONE ? 0 : get_rank (a, level) < get_rank (b, level) ? -1 : 1;
}

static guint32
unite (SwReferee *referee, guint32 a, guint32 b)
{
  if (a == 0 || b == 0 || a == b)
    return a | b;
  referee->words.length = 0;
  for (guint i = 0; i < 2; i++)
    {
      guint32 length;
      const guint32 *tags = sw_interner_get (&referee->moves->lists, i == 0 ? a : b, &length);

      sw_indices_append (&referee->words, tags, length);
    }
  sw_indices_make_set (&referee->words);
  return sw_interner_add (&referee->moves->lists, referee->words.items, referee->words.length);
}

/* The place, plus one, of a name's last priority inside a site, among the first length of a list.
 */
static guint32
find_name (const SwNetwork *network, guint32 site, const guint32 *list, guint32 length,
           guint32 name)
{
  const SwTag *tags = network->tags.items;

  while (length > 0
         && (tags[list[length - 1]].name != name
             || !sw_network_site_holds (network, site, tags[list[length - 1]].site)))
    length--;
  return length;
}

/* Positive if the first list of priorities wins at a seat, and negative if the second does. The
 * lowest name whose values differ decides. Where both moves enter the site, a priority that they
 * share is from leaving it, and was added after they met. */
static int
hold_contest (const SwReferee *referee, const Seat *seat, guint32 a, guint32 b)
{
  const SwTag *tags = referee->network->tags.items;
  guint32 lengths[2];
  const guint32 *first = sw_interner_get (&referee->moves->lists, a, &lengths[0]);
  const guint32 *second = sw_interner_get (&referee->moves->lists, b, &lengths[1]);
  guint32 lowest = SW_NONE;
  int order = 0;

  for (guint32 n = 0; a != b && lengths[1] > 0 && n < lengths[0]; n++)
    {
      guint32 name = tags[first[n]].name;
      guint32 i = lengths[0] + 1;
      guint32 j = lengths[1] + 1;

      do
        {
          i = find_name (referee->network, seat->site, first, i - 1, name);
          j = find_name (referee->network, seat->site, second, j - 1, name);
        }
      while (seat->is_fresh && i > 0 && j > 0 && first[i - 1] == second[j - 1]);
      if (i == 0 || j == 0 || name >= lowest
          || tags[first[i - 1]].value == tags[second[j - 1]].value)
        continue;
      lowest = name;
      order = tags[first[i - 1]].value > tags[second[j - 1]].value ? 1 : -1;
    }
  return order;
}

static void
knock_out (const Entrant *first, const Entrant *end)
{
  for (; first < end; first++)
    first->rival->move = SW_NONE;
}

/* Merges the entrants [first, end), which agree before a level. Returns the winners' priorities. */
static guint32
merge (SwReferee *referee, const Entrant *first, const Entrant *end, guint32 level)
{
  guint32 merged = 0;

  if ((level = find_parting (first, end - 1, level)) == SW_NONE)
    {
      for (; first < end; first++)
        merged =
            unite (referee, merged, referee->moves->moves.items[first->rival->move].priorities);
      return merged;
    }
  for (const Entrant *group = first, *next = first; group < end; group = next)
    {
      guint32 own;
      int order;

      while (next < end && get_rank (next, level) == get_rank (group, level))
        next++;
      own = merge (referee, group, next, level + 1);
      order = hold_contest (referee, &first->seats[first->n_seats - 1 - level], merged, own);
      if (order != 0)
        knock_out (order > 0 ? group : first, order > 0 ? next : group);
      merged = order > 0 ? merged : order < 0 ? own : unite (referee, merged, own);
    }
  return merged;
}

/* Whether some name has two values among the rivals. */
static gboolean
is_contested (SwReferee *referee, const SwRival *rivals, guint32 n_rivals)
{
  const SwTag *tags = referee->network->tags.items;
  guint32 all = 0;
  guint32 last = 0;
  guint32 length;
  const guint32 *list;
  gboolean has_two = FALSE;

  for (const SwRival *rival = rivals; rival < rivals + n_rivals; rival++)
    {
      guint32 own =
          rival->move != SW_NONE ? referee->moves->moves.items[rival->move].priorities : 0;

      if (own == 0 || own == last)
        continue;
      has_two |= last != 0;
      all = unite (referee, all, last = own);
    }
  list = sw_interner_get (&referee->moves->lists, all, &length);
  *referee->network->budget -= length;
  for (guint32 i = 0; has_two && i < length; i++)
    for (guint32 j = 0; j < i; j++)
      if (tags[list[i]].name == tags[list[j]].name && tags[list[i]].value != tags[list[j]].value)
        return TRUE;
  return FALSE;
}

void
sw_referee_settle (SwReferee *referee, SwRival *rivals, guint32 n_rivals, guint32 offset)
{
  const Seat *seats;

  if (!is_contested (referee, rivals, n_rivals))
    return;
  referee->seats.length = referee->entrants.length = 0;
  for (SwRival *rival = rivals; rival < rivals + n_rivals; rival++)
    if (rival->move != SW_NONE)
      {
        guint32 first = referee->seats.length;

        list_seats (referee, *rival, offset);
        sw_vector_push (&referee->entrants,
                        (Entrant){ rival, NULL, referee->seats.length - first });
      }
  seats = referee->seats.items;
  for (guint32 i = 0; i < referee->entrants.length; seats += referee->entrants.items[i++].n_seats)
    referee->entrants.items[i].seats = seats;
  qsort (referee->entrants.items, referee->entrants.length, sizeof (Entrant), compare_entrants);
  merge (referee, referee->entrants.items, referee->entrants.items + referee->entrants.length, 0);
  *referee->network->budget -= referee->seats.length / 2;
}
