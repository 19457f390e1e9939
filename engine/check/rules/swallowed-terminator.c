/* A loop such as any* that also matches what should end it. */
#include "engine/check/ambiguity/readings.h"

#include <glib/gi18n-lib.h>

/* A terminator starts with one of a few keys. A loop that takes it by accident is a wide class such
 * as punct; if the key is a letter or a digit, one such as print. */
#define MAX_TERMINATOR_WIDTH 6
#define MIN_LOOP_WIDTH 30

/* Lists the hops of a turn that read a wide class and can be done. widths caches, by move, whether
 * it reads one, plus one. */
static void
list_wide_hops (const SwThreads *threads, const SwTurn *turn, guint8 *widths, SwIndices *wide)
{
  wide->length = 0;
  for (guint32 h = turn->first_hop; h < turn->first_hop + turn->n_hops; h++)
    {
      guint8 *known = &widths[threads->hops.items[h].move];

      if (*known == 0)
        *known = 1
                 + (sw_network_get_width (threads->network, sw_hop_get_move (threads, h)->node)
                    >= MIN_LOOP_WIDTH);
      if (*known > 1 && sw_hop_get_cost (threads, h) != SW_NONE)
        sw_vector_push (wide, h);
    }
}

static void
collect_suspects (const SwThreads *threads, guint32 hop, const SwIndices *wide,
                  SwSuspects *suspects)
{
  const SwNetwork *network = threads->network;
  const SwTag *tag;

  for (guint32 i = 0; (tag = sw_move_get_tag (&threads->moves, sw_hop_get_move (threads, hop), i));
       i++)
    for (guint32 w = 0; tag->kind == SW_TAG_TERMINATOR && w < wide->length; w++)
      {
        guint32 other = wide->items[w];
        guint32 site = sw_hop_get_node (threads, other)->site;

        if (other != hop && site >= tag->site && site <= sw_hop_get_node (threads, hop)->site)
          sw_suspects_add (suspects, threads,
                           (SwSuspect){ sw_hop_get_cost (threads, other),
                                        { hop, other },
                                        tag - network->tags.items });
      }
  *network->budget -= wide->length;
}

/* Whether a class lists a key as an alternative of its own, and so is meant to take it. */
static gboolean
spells_out (const SwExpr *class, SwKey key)
{
  for (guint i = 0; class->kind == SW_EXPR_ALTERNATION && i < class->list.n_operands; i++)
    {
      const SwOperand *operand = &class->list.operands[i];
      const SwKeySet *set =
          operand->expr->kind == SW_EXPR_LITERAL ? operand->expr->literal.sets : NULL;

      if (operand->op <= SW_OP_UNION && set != NULL && set->n_ranges == 1
          && set->ranges[0].low == key && set->ranges[0].high == key)
        return TRUE;
    }
  return FALSE;
}

/* Whether a hop reads in a loop over more than padding: the part is then no mere terminator. */
static gboolean
reads_content (const SwThreads *threads, guint32 outer, guint32 hop)
{
  const SwNetwork *network = threads->network;
  guint32 loop = sw_network_find_loop (network, outer, sw_hop_get_node (threads, hop)->site);

  return loop != SW_NONE && loop != outer && sw_hop_get_node (threads, hop)->kind == SW_NODE_KEY
         && sw_network_get_width (network, sw_hop_get_move (threads, hop)->node)
                > MAX_TERMINATOR_WIDTH;
}

/* The loop in which the second reading stays while the first reads the terminator, or SW_NONE. */
static guint32
find_swallower (const SwThreads *threads, const SwOverlap *overlap, const SwTag *tag)
{
  const SwNetwork *network = threads->network;
  guint32 leaves = overlap->hops[0].items[overlap->fork];
  guint32 stays = overlap->hops[1].items[overlap->fork];
  guint32 loop = sw_network_find_loop (network, overlap->cause.operands[1],
                                       sw_hop_get_node (threads, stays)->site);
  SwKey key = sw_turn_get_key (threads, sw_hop_get_turn (threads, stays));
  gboolean is_word = key > 0 && key < 128 && g_ascii_isalnum (key);

  if (overlap->cause.site != tag->site || loop == SW_NONE
      || sw_hop_get_node (threads, leaves)->kind != SW_NODE_KEY
      || (overlap->cause.operands[1] >= overlap->cause.operands[0] && loop != tag->site)
      || sw_network_get_width (network, sw_hop_get_move (threads, leaves)->node)
             > MAX_TERMINATOR_WIDTH
      || sw_network_get_width (network, sw_hop_get_move (threads, stays)->node)
             < (is_word ? SW_CATCH_ALL_WIDTH : MIN_LOOP_WIDTH)
      || spells_out (sw_network_get_expr (network, sw_hop_get_node (threads, stays)->site), key))
    return SW_NONE;
  for (guint32 i = overlap->fork; i <= overlap->focus; i++)
    if (!sw_network_site_holds (network, loop,
                                sw_hop_get_node (threads, overlap->hops[1].items[i])->site)
        || reads_content (threads, tag->site, overlap->hops[0].items[i]))
      return SW_NONE;
  return loop;
}

/* Whether the whole machine is "anything, then this word": a search, which is meant to go on. */
static gboolean
is_search (const SwThreads *threads, const SwOverlap *overlap)
{
  const SwNetwork *network = threads->network;
  SwKey key = sw_turn_get_key (threads, sw_hop_get_turn (threads, overlap->hops[0].items[0]));

  if (threads->is_scanner || overlap->fork > 0 || key <= 0 || key >= 128 || !g_ascii_isalnum (key))
    return FALSE;
  return sw_network_find_loop (network, 0, overlap->cause.site) == SW_NONE;
}

/* Whether the loop skips ahead to a word that introduces a value, as in any* 'name=' token+. */
static gboolean
is_skip_to_field (const SwThreads *threads, SwOverlap *overlap)
{
  SwIndices *reading = &overlap->hops[0];
  SwKey key = sw_turn_get_key (threads, sw_hop_get_turn (threads, reading->items[overlap->fork]));
  SwKey last = sw_turn_get_key (threads, sw_hop_get_turn (threads, sw_vector_last (reading)));
  gboolean has_value;

  sw_reading_complete (threads, reading);
  has_value = reading->length > overlap->focus + 1
              && reads_content (threads, overlap->cause.site, reading->items[overlap->focus + 1]);
  reading->length = overlap->focus + 1;
  return has_value && overlap->focus > overlap->fork && key > 0 && key < 128
         && g_ascii_isalpha (key) && last > 0 && last < 128 && !g_ascii_isalnum (last);
}

/* Whether the part with the loop has an action of its own where the readings part. What it reads is
 * then content, and is not just passed over. */
static gboolean
keeps_content (const SwThreads *threads, const SwOverlap *overlap)
{
  const SwTag *tag;

  for (guint r = 0; r < 2; r++)
    {
      const SwMove *move = sw_hop_get_move (threads, overlap->hops[r].items[overlap->fork]);

      for (guint32 i = 0; (tag = sw_move_get_tag (&threads->moves, move, i)) != NULL; i++)
        if (tag->kind == SW_TAG_ACTION
            && sw_network_site_holds (threads->network, overlap->cause.operands[1], tag->site))
          return TRUE;
    }
  return FALSE;
}

static void
report (const SwThreads *threads, SwClaims *claims, SwOverlap *overlap, const SwTag *tag,
        guint32 loop)
{
  SwChecker *checker = threads->checker;
  SwSpan span = sw_network_get_span (threads->network, loop);
  const SwExpr *expr = sw_network_get_expr (threads->network, loop);
  gboolean only_skips = !keeps_content (threads, overlap)
                        && (is_search (threads, overlap) || is_skip_to_field (threads, overlap));
  SwSeverity severity = only_skips || sw_overlap_has_conditions (overlap, threads)
                            ? SW_SEVERITY_NOTE
                            : SW_SEVERITY_WARNING;
  SwFinding *finding;

  if (!sw_claims_allow (claims, threads->network, overlap->cause, &severity))
    return;
  sw_reading_complete (threads, &overlap->hops[1]);
  if (!sw_overlap_find_input (overlap, threads))
    return;
  finding = sw_checker_add (
      checker, SW_FINDING_SWALLOWED_TERMINATOR, severity, span,
      g_strdup_printf (
          _ ("%s also matches the %s that should end it, so the machine reads on past %s"),
          sw_quote_span (checker, span), sw_quote_span (checker, tag->span),
          sw_overlap_quote (overlap, threads, 0, overlap->focus + 1)),
      overlap->focus > overlap->fork
          ? _ ("Put `:>>` between the loop and its terminator, or take the terminator out with "
               "`--`.")
          : _ ("Put `:>` between the loop and its terminator, or take that key out of the loop."));
  sw_finding_add_place (finding, tag->span, g_strdup (_ ("this should end the loop")));
  sw_overlap_show (overlap, threads, finding);
  sw_claims_add (claims, threads->network, overlap->cause, finding);
  if (severity == SW_SEVERITY_NOTE)
    return;
  finding->harm = SW_WEIGHT_TALLY + 1;
  sw_checker_link (checker, finding, expr);
  /* Its body may be a subtraction that was meant to keep the terminator out. */
  if (expr->kind == SW_EXPR_REPEAT)
    sw_checker_link (checker, finding, expr->repeat.operand);
}

gboolean
sw_check_swallowed_terminators (const SwThreads *threads, SwClaims *claims)
{
  g_autofree guint8 *widths = g_new0 (guint8, threads->moves.moves.length + 1);
  g_auto (SwIndices) wide = { 0 };
  g_auto (SwSuspects) suspects = { 0 };
  g_auto (SwOverlap) overlap = { 0 };
  const SwSuspect *suspect;
  const SwTurn *turn;

  while ((turn = sw_suspects_next_turn (&suspects, threads)) != NULL)
    {
      if (turn->n_hops < 2 || turn->kind != SW_TURN_KEY)
        continue;
      list_wide_hops (threads, turn, widths, &wide);
      for (guint32 h = turn->first_hop; wide.length > 0 && h < turn->first_hop + turn->n_hops; h++)
        if (sw_hop_get_move (threads, h)->traits & SW_MOVE_TERMINATES
            && widths[threads->hops.items[h].move] == 1 && sw_hop_get_cost (threads, h) != SW_NONE)
          collect_suspects (threads, h, &wide, &suspects);
    }
  while ((suspect = sw_suspects_next (&suspects, threads)) != NULL)
    {
      const SwTag *tag = &threads->network->tags.items[suspect->detail];
      guint32 loop;

      sw_overlap_trace (&overlap, threads, suspect->hops);
      if ((loop = find_swallower (threads, &overlap, tag)) != SW_NONE)
        report (threads, claims, &overlap, tag, loop);
    }
  return !suspects.is_cut_short;
}
