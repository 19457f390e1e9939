/* Finds an input on which one reading is the only kind that is left. */
#include "engine/check/ambiguity/overlap.h"

/* How many ways to go on are tried, to find one that only the reading without the action takes. */
#define MAX_TRIES 64

/* A search for an end that one thread gets to, and none of its rivals. */
typedef struct
{
  const SwThreads *threads;
  SwInterner tries;  /* the thread, then the rivals */
  SwIndices hops;    /* by try: the hop that led there */
  SwIndices parents; /* by try */
  SwIndices rivals;
  SwIndices words;
} Race;

/* Takes the race's rivals, and hop's reading, through a turn. Returns whether that has then won. */
static gboolean
advance (Race *race, guint32 parent, guint32 hop, guint32 action)
{
  const SwThreads *threads = race->threads;
  const SwHop *hops = threads->hops.items;
  const SwTurn *turn = sw_hop_get_turn (threads, hop);
  guint32 next = 0;

  race->words.length = 0;
  *threads->network->budget -= 4 + turn->n_hops;
  for (guint32 h = turn->first_hop; h < turn->first_hop + turn->n_hops; h++)
    {
      gboolean is_rival = parent == SW_NONE && sw_hop_find_action (threads, h, action) != NULL;

      /* Both the hops and the rivals are in the order of their threads. */
      while (next < race->rivals.length && race->rivals.items[next] < hops[h].from)
        next++;
      is_rival |= next < race->rivals.length && race->rivals.items[next] == hops[h].from;
      if (is_rival && hops[h].to == hops[hop].to)
        return FALSE;
      if (is_rival && sw_hop_get_cost (threads, h) != SW_NONE
          && (race->words.length == 0 || sw_vector_last (&race->words) != hops[h].to))
        sw_vector_push (&race->words, hops[h].to);
    }
  sw_indices_make_set (&race->words);
  sw_vector_push (&race->words, hops[hop].to);
  if (sw_interner_add (&race->tries, race->words.items, race->words.length) < race->hops.length)
    return FALSE;
  sw_vector_push (&race->hops, hop);
  sw_vector_push (&race->parents, parent);
  return race->words.length == 1;
}

static gboolean
try_ways_on (Race *race, guint32 try)
{
  const SwThreads *threads = race->threads;
  guint32 length;
  const guint32 *words = sw_interner_get (&race->tries, try, &length);
  guint32 thread = words[length - 1];
  const SwFront *front = &threads->fronts.items[threads->threads.items[thread].front];

  race->rivals.length = 0;
  sw_indices_append (&race->rivals, words, length - 1);
  for (guint32 t = front->first_turn; t < front->first_turn + front->n_turns; t++)
    {
      const SwTurn *turn = &threads->turns.items[t];

      *threads->network->budget -= turn->n_hops / 4;
      for (guint32 h = turn->first_hop; h < turn->first_hop + turn->n_hops; h++)
        if (threads->hops.items[h].from == thread && sw_hop_get_cost (threads, h) != SW_NONE
            && advance (race, try, h, SW_NONE))
          return TRUE;
    }
  return FALSE;
}

gboolean
sw_overlap_outlast (SwOverlap *overlap, const SwThreads *threads, guint32 action)
{
  SwIndices *reading = &overlap->hops[1];
  Race race = { .threads = threads };
  gboolean has_won = advance (&race, SW_NONE, sw_vector_last (reading), action);

  for (guint32 try = 0;
       !has_won && try < MIN (race.hops.length, MAX_TRIES) && *threads->network->budget > 0; try++)
    has_won = try_ways_on (&race, try);
  if (has_won)
    {
      race.words.length = 0;
      for (guint32 try = race.hops.length - 1; try != 0; try = race.parents.items[try])
        sw_vector_push (&race.words, race.hops.items[try]);
      while (race.words.length > 0)
        {
          guint32 hop = race.words.items[--race.words.length];

          sw_vector_push (reading, hop);
          overlap->spans_detour |= sw_hop_get_turn (threads, hop)->kind == SW_TURN_DETOUR;
        }
      sw_reading_complete (threads, reading);
    }
  sw_interner_clear (&race.tries);
  sw_indices_clear (&race.hops);
  sw_indices_clear (&race.parents);
  sw_indices_clear (&race.rivals);
  sw_indices_clear (&race.words);
  return has_won;
}
