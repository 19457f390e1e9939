/* A scanner's pattern that ends in any*, and so makes one token of all the rest of the input. */
#include "engine/check/ambiguity/readings.h"

#include <glib/gi18n-lib.h>

/* Whether a hop goes round a loop that takes every key, and after which the token may end. */
static gboolean
is_endless (const SwThreads *threads, guint32 number)
{
  const SwHop *hop = &threads->hops.items[number];
  const SwThread *all = threads->threads.items;
  const SwAlphabet *alphabet = &threads->checker->machine->alphabet;
  const SwKeys *keys;

  if (sw_hop_get_turn (threads, number)->kind != SW_TURN_KEY || all[hop->to].cost != 0
      || all[hop->to].node != all[hop->from].node
      || sw_hop_get_move (threads, number)->traits & (SW_MOVE_HAS_CONDITION | SW_MOVE_HAS_PRIORITY))
    return FALSE;
  keys = &threads->network->facts->keys.sets.items[sw_hop_get_node (threads, number)->keys];
  return keys->n_ranges == 1 && keys->ranges[0].low <= alphabet->min
         && keys->ranges[0].high >= alphabet->max
         && !(sw_checker_get_edge_flow (threads->checker, sw_hop_get_turn (threads, number)->edge)
              & SW_FLOW_MAY_STEER);
}

/* As __END__ and a NUL do, some openings say that the rest is not to be read. */
static gboolean
is_end_marker (const char *opening)
{
  return g_regex_match_simple ("END|EOF|DATA|HALT|[\\x01-\\x08\\x1a]", opening, G_REGEX_RAW, 0);
}

static void
report (const SwThreads *threads, guint32 hop, guint32 loop)
{
  const SwNetwork *network = threads->network;
  SwSpan span = sw_network_get_span (network, loop);
  g_auto (SwOverlap) overlap = { 0 };
  g_autoptr (GString) opening = g_string_new (NULL);
  guint32 n_opening = 0;
  SwFinding *finding;

  sw_reading_trace (threads, hop, &overlap.hops[0]);
  /* The round before this one shows as much. */
  if (overlap.hops[0].length > 1
      && sw_hop_get_node (threads, overlap.hops[0].items[overlap.hops[0].length - 2])->site
             == sw_hop_get_node (threads, hop)->site)
    overlap.hops[0].length--;
  overlap.fork = overlap.focus = overlap.hops[0].length - 1;
  for (const guint32 *hops = overlap.hops[0].items;
       !sw_network_site_holds (network, loop, sw_hop_get_node (threads, hops[n_opening])->site);
       n_opening++)
    {
      SwKey key = sw_turn_get_key (threads, sw_hop_get_turn (threads, hops[n_opening]));

      g_string_append_c (opening, (char) CLAMP (key, 1, 127));
    }
  /* With nothing before it, the loop is a catch-all, and shadows the other patterns. */
  if (n_opening == 0)
    return;
  finding = sw_checker_add (
      threads->checker, SW_FINDING_SWALLOWED_TERMINATOR,
      is_end_marker (opening->str) ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING, span,
      g_strdup_printf (_ ("nothing ends %s: the longest match wins, so a token that begins with %s "
                          "takes all the rest of the input"),
                       sw_quote_span (threads->checker, span),
                       sw_overlap_quote (&overlap, threads, 0, n_opening)),
      _ ("Take the key that should end the token out of the loop, as in `[^\\n]*`."));
  sw_overlap_show (&overlap, threads, finding);
  sw_checker_link (threads->checker, finding, sw_network_get_expr (network, loop));
}

void
sw_check_endless_tokens (const SwThreads *threads)
{
  const SwNetwork *network = threads->network;
  g_autoptr (GHashTable) loops = g_hash_table_new (NULL, NULL);

  for (guint32 h = 0; h < threads->hops.length; h++)
    {
      guint32 loop = is_endless (threads, h)
                         ? sw_network_find_loop (network, 0, sw_hop_get_node (threads, h)->site)
                         : SW_NONE;

      if (loop != SW_NONE
          && g_hash_table_add (loops, (gpointer) sw_network_get_expr (network, loop)))
        report (threads, h, loop);
    }
}
