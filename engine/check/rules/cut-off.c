/* A jump or a call that one alternative makes while another is still on its way. */
#include "engine/check/ambiguity/readings.h"

#include <glib/gi18n-lib.h>

/* The first action of a turn's edge that always jumps or calls, or SW_NONE. */
static guint32
find_jump (const SwChecker *checker, const SwTurn *turn)
{
  const SwList *actions = &checker->machine->lists[checker->machine->edges[turn->edge].actions];

  for (guint32 i = 0; i < actions->length; i++)
    if (checker->flows[actions->items[i]] & (SW_FLOW_JUMPS | SW_FLOW_CALLS))
      return actions->items[i];
  return SW_NONE;
}

/* Pairs the first hop that has the jump with each that makes none. */
static void
collect_suspects (const SwThreads *threads, const SwTurn *turn, SwSuspects *suspects)
{
  guint32 action = find_jump (threads->checker, turn);
  guint32 end = turn->first_hop + turn->n_hops;
  guint32 jumper = turn->first_hop;

  while (jumper < end && sw_hop_find_action (threads, jumper, action) == NULL)
    jumper++;
  for (guint32 h = turn->first_hop; jumper < end && h < end; h++)
    if (!(sw_hop_get_move (threads, h)->traits & SW_MOVE_JUMPS)
        && sw_hop_find_action (threads, h, action) == NULL)
      sw_suspects_add (
          suspects, threads,
          (SwSuspect){ threads->fronts.items[turn->source].cost, { jumper, h }, action });
}

/* Whether a reading that has just read a node's key can leave a site without reading another. */
static gboolean
can_leave (const SwNetwork *network, guint32 node, guint32 site)
{
  g_auto (SwInterner) seen = { 0 };

  sw_interner_add (&seen, &network->nodes.items[node].next, 1);
  for (guint32 i = 0, length; i < sw_interner_count (&seen); i++, --*network->budget)
    {
      node = *sw_interner_get (&seen, i, &length);
      if (node == SW_NONE)
        continue;
      if (!sw_network_site_holds (network, site, network->nodes.items[node].site))
        return TRUE;
      if (network->nodes.items[node].kind == SW_NODE_KEY)
        continue;
      sw_interner_add (&seen, &network->nodes.items[node].next, 1);
      sw_interner_add (&seen, &network->nodes.items[node].other, 1);
    }
  return FALSE;
}

/* A catch-all is there for what the other alternatives leave, and is meant to be cut off. */
static SwSeverity
judge (const SwThreads *threads, const SwOverlap *overlap)
{
  const SwNetwork *network = threads->network;
  guint32 node = sw_hop_get_move (threads, overlap->hops[1].items[overlap->focus])->node;

  return threads->checker->has_dead_states || sw_overlap_has_conditions (overlap, threads)
                 || sw_network_get_width (network, node) >= SW_CATCH_ALL_WIDTH
             ? SW_SEVERITY_NOTE
             : SW_SEVERITY_WARNING;
}

static void
examine (const SwThreads *threads, SwClaims *claims, SwOverlap *overlap, const SwSuspect *suspect)
{
  SwChecker *checker = threads->checker;
  const SwNetwork *network = threads->network;
  const SwEmbedding *embedding =
      sw_hop_find_action (threads, suspect->hops[0], suspect->detail)->embedding;
  guint32 node = sw_hop_get_move (threads, suspect->hops[1])->node;
  guint32 victim = overlap->cause.operands[1];
  SwSpan span = sw_network_get_span (network, victim);
  SwSeverity severity = judge (threads, overlap);
  SwFinding *finding;

  if (sw_network_get_expr (network, overlap->cause.site)->kind != SW_EXPR_ALTERNATION
      || victim == overlap->cause.operands[0] || victim == overlap->cause.site
      || !sw_network_site_holds (network, victim, network->nodes.items[node].site)
      || g_hash_table_contains (claims->blamed, embedding)
      || !sw_claims_allow (claims, network, overlap->cause, &severity)
      || !sw_checker_wants (checker, severity) || can_leave (network, node, victim)
      || !sw_overlap_find_input (overlap, threads))
    return;
  finding = sw_checker_add (
      checker, SW_FINDING_STRAY_ACTION, severity, embedding->span,
      g_strdup_printf (_ ("%s leaves this machine at the last key of %s, which cuts off %s in the "
                          "middle of its match"),
                       sw_quote_action (checker, suspect->detail),
                       sw_overlap_quote (overlap, threads, 0, overlap->focus + 1),
                       sw_quote_place (checker, span)),
      _ ("Jump on a later key, which tells the alternatives apart, or subtract one from the "
         "other."));
  sw_finding_add_place (finding, span, g_strdup (_ ("this does not get the rest of its input")));
  sw_overlap_show (overlap, threads, finding);
  sw_claims_add (claims, network, overlap->cause, finding);
  if (severity == SW_SEVERITY_NOTE)
    return;
  sw_claims_blame (claims, threads, embedding, finding);
  claims->has_cut_offs = TRUE;
}

gboolean
sw_check_cut_offs (const SwThreads *threads, SwClaims *claims)
{
  g_auto (SwSuspects) suspects = { 0 };
  g_auto (SwOverlap) overlap = { 0 };
  const SwSuspect *suspect;
  const SwTurn *turn;

  while ((turn = sw_suspects_next_turn (&suspects, threads)) != NULL)
    if (turn->n_hops > 1 && (turn->kind == SW_TURN_JUMP || turn->kind == SW_TURN_DETOUR))
      collect_suspects (threads, turn, &suspects);
  while ((suspect = sw_suspects_next (&suspects, threads)) != NULL)
    {
      sw_overlap_trace (&overlap, threads, suspect->hops);
      examine (threads, claims, &overlap, suspect);
    }
  return !suspects.is_cut_short;
}
