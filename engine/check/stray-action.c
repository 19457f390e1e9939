/* An action that runs for a reading that the input does not end up on. */
#include "engine/check/overlap.h"

#include <glib/gi18n-lib.h>

/* How many ways to go on are tried, to find one that only the reading without the action takes. */
#define MAX_TRIES 64

static const SwTag *
find_action (const SwThreads *threads, guint32 hop, guint32 action)
{
  return sw_move_find_action (&threads->moves, sw_hop_get_move (threads, hop), action);
}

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

  race->words.length = 0;
  *threads->network->budget -= turn->n_hops;
  for (guint32 h = turn->first_hop; h < turn->first_hop + turn->n_hops; h++)
    {
      gboolean is_rival = parent == SW_NONE && find_action (threads, h, action) != NULL;

      for (guint32 i = 0; i < race->rivals.length && !is_rival; i++)
        is_rival = race->rivals.items[i] == hops[h].from;
      if (is_rival && hops[h].to == hops[hop].to)
        return FALSE;
      if (is_rival && sw_hop_get_cost (threads, h) != SW_NONE)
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
            && turn->kind != SW_TURN_DETOUR && advance (race, try, h, SW_NONE))
          return TRUE;
    }
  return FALSE;
}

/* Continues a reading so that it is done, and no reading that ran the action with its last hop is.
 */
static gboolean
outlast (const SwThreads *threads, SwIndices *reading, guint32 action)
{
  Race race = { .threads = threads };
  gboolean has_won = advance (&race, SW_NONE, sw_vector_last (reading), action);

  for (guint32 try = 0; !has_won && try < MIN (race.hops.length, MAX_TRIES); try++)
    has_won = try_ways_on (&race, try);
  if (has_won)
    {
      race.words.length = 0;
      for (guint32 try = race.hops.length - 1; try != 0; try = race.parents.items[try])
        sw_vector_push (&race.words, race.hops.items[try]);
      while (race.words.length > 0)
        sw_vector_push (reading, race.words.items[--race.words.length]);
      sw_reading_complete (threads, reading);
    }
  sw_interner_clear (&race.tries);
  sw_indices_clear (&race.hops);
  sw_indices_clear (&race.parents);
  sw_indices_clear (&race.rivals);
  sw_indices_clear (&race.words);
  return has_won;
}

/* Whether a guard stands between the operands, which says how their overlap is to end. */
static gboolean
is_guarded (const SwNetwork *network, SwOverlapCause cause)
{
  const SwExpr *expr = sw_network_get_expr (network, cause.site);
  const SwExpr *first = sw_network_get_expr (network, MIN (cause.operands[0], cause.operands[1]));
  const SwExpr *second = sw_network_get_expr (network, MAX (cause.operands[0], cause.operands[1]));
  gboolean is_between = FALSE;

  for (guint i = 0; expr->kind == SW_EXPR_SEQUENCE && i < expr->list.n_operands; i++)
    {
      if (is_between && expr->list.operands[i].op != SW_OP_CONCAT)
        return TRUE;
      is_between = (is_between || expr->list.operands[i].expr == first)
                   && expr->list.operands[i].expr != second;
    }
  return FALSE;
}

static const char *
get_fix (const SwThreads *threads, const SwTag *tag)
{
  if (threads->is_scanner)
    return _ ("Do the work in the pattern's own action, after `=>`, which runs only for the token "
              "that wins.");
  if (tag->embedding->place == SW_AT_PERCENT)
    return _ ("Let this action only store a position, and do the work on a key that leaves no "
              "doubt; or settle the overlap with a guard.");
  return _ ("Embed the action after the keys that the two parts share, or settle the overlap with "
            "a guard or priorities.");
}

static SwSeverity
judge_action (const SwThreads *threads, guint32 action)
{
  return threads->checker->effects->actions[action].only_stores_position ? SW_SEVERITY_NOTE
                                                                         : SW_SEVERITY_WARNING;
}

static gboolean
is_due (const SwThreads *threads, GHashTable *reported, const SwTag *tag, SwSeverity severity)
{
  const SwFinding *earlier = g_hash_table_lookup (reported, tag->embedding);

  return sw_checker_wants (threads->checker, severity)
         && (earlier == NULL || earlier->severity < severity);
}

static SwFinding *
add_finding (const SwThreads *threads, GHashTable *reported, const SwTag *tag, SwSeverity severity,
             char *message)
{
  SwFinding *finding = sw_checker_add (threads->checker, SW_FINDING_STRAY_ACTION, severity,
                                       tag->embedding->span, message, get_fix (threads, tag));

  g_hash_table_insert (reported, (gpointer) tag->embedding, finding);
  return finding;
}

static void
examine (const SwThreads *threads, SwClaims *claims, GHashTable *reported, const SwSuspect *suspect,
         SwOverlap *overlap)
{
  SwChecker *checker = threads->checker;
  const SwNetwork *network = threads->network;
  guint32 action = suspect->detail;
  const SwTag *tag = find_action (threads, suspect->hops[0], action);
  SwSeverity severity = judge_action (threads, action);
  const SwFinding *earlier;
  SwFinding *finding;
  SwSpan span;

  if (!is_due (threads, reported, tag, severity)
      || !sw_overlap_trace (overlap, threads, suspect->hops))
    return;
  earlier = sw_claims_find (claims, network, overlap->cause);
  if (is_guarded (network, overlap->cause)
      || (sw_hop_get_move (threads, overlap->hops[0].items[overlap->fork])->traits
          & sw_hop_get_move (threads, overlap->hops[1].items[overlap->fork])->traits
          & SW_MOVE_HAS_CONDITION))
    severity = SW_SEVERITY_NOTE;
  if ((earlier != NULL && earlier->kind == SW_FINDING_SWALLOWED_TERMINATOR)
      || !sw_claims_allow (claims, network, overlap->cause, &severity)
      || !is_due (threads, reported, tag, severity)
      || !outlast (threads, &overlap->hops[1], action))
    return;

  span = sw_network_get_span (network, overlap->cause.operands[1]);
  finding = add_finding (
      threads, reported, tag, severity,
      g_strdup_printf (
          _ ("%s runs on %s for a reading that %s does not end up on: that goes on in %s"),
          sw_quote_action (checker, action),
          sw_overlap_quote (overlap, threads, 0, overlap->focus + 1),
          sw_overlap_quote (overlap, threads, 0, G_MAXUINT32), sw_quote_place (checker, span)));
  sw_finding_add_place (finding, span, g_strdup (_ ("the input ends up here")));
  sw_overlap_show (overlap, threads, finding);
  sw_claims_add (claims, network, overlap->cause, finding);
}

/* Whether a token that gets this far and no further is cut back to before the turn's key. */
static gboolean
may_rewind (const SwThreads *threads, const SwTurn *turn)
{
  const SwFront *target = turn->kind == SW_TURN_KEY ? &threads->fronts.items[turn->target] : NULL;

  return target != NULL && target->has_match && target->winner == 0 && target->n_turns > 0;
}

static void
report_rewind (const SwThreads *threads, GHashTable *reported, const SwSuspect *suspect)
{
  const SwTag *tag = find_action (threads, suspect->hops[0], suspect->detail);
  SwSeverity severity = judge_action (threads, suspect->detail);
  g_auto (SwOverlap) overlap = { 0 };
  guint32 length = 0;

  if (!is_due (threads, reported, tag, severity))
    return;
  sw_reading_trace (threads, suspect->hops[0], &overlap.hops[0]);
  overlap.focus = overlap.hops[0].length - 1;
  for (guint32 i = 0; i <= overlap.focus; i++)
    if (threads->fronts.items[sw_hop_get_turn (threads, overlap.hops[0].items[i])->source].winner
        != 0)
      length = i;
  sw_overlap_show (
      &overlap, threads,
      add_finding (threads, reported, tag, severity,
                   g_strdup_printf (_ ("%s runs on %s, inside a pattern that can still fail: the "
                                       "scanner then goes back to the token %s and reads the rest "
                                       "again, but the action is not undone"),
                                    sw_quote_action (threads->checker, suspect->detail),
                                    sw_overlap_quote (&overlap, threads, 0, G_MAXUINT32),
                                    sw_overlap_quote (&overlap, threads, 0, length))));
}

/* Pairs the first hop that has the action with each that has not, and can be done. */
static void
collect_suspects (const SwThreads *threads, const SwTurn *turn, guint32 action,
                  SwSuspects *suspects, SwSuspects *rewinds)
{
  guint32 end = turn->first_hop + turn->n_hops;
  guint32 carrier = turn->first_hop;

  while (carrier < end && find_action (threads, carrier, action) == NULL)
    carrier++;
  *threads->network->budget -= turn->n_hops;
  if (carrier == end)
    return;
  if (may_rewind (threads, turn))
    sw_suspects_add (
        rewinds, threads,
        (SwSuspect){ threads->fronts.items[turn->source].cost, { carrier, carrier }, action });
  for (guint32 h = turn->first_hop; h < end; h++)
    if (threads->hops.items[h].to != threads->hops.items[carrier].to
        && sw_hop_get_cost (threads, h) != SW_NONE && find_action (threads, h, action) == NULL)
      sw_suspects_add (suspects, threads,
                       (SwSuspect){ sw_hop_get_cost (threads, h), { carrier, h }, action });
}

/* In a scanner, a pattern's leaving action also runs where a longer pattern goes on. */
static void
check_leaving (const SwThreads *threads, GHashTable *reported, const SwTurn *turn, guint32 action)
{
  const SwFront *front = &threads->fronts.items[turn->source];
  const SwTurn *end = &threads->turns.items[front->first_turn];
  g_auto (SwOverlap) overlap = { 0 };
  const SwTag *tag = NULL;
  guint32 survivor = SW_NONE;

  for (guint32 h = end->first_hop; h < end->first_hop + end->n_hops && tag == NULL; h++)
    tag = find_action (threads, h, action);
  for (guint32 h = turn->first_hop; tag != NULL && h < turn->first_hop + turn->n_hops; h++)
    if (find_action (threads, h, action) != NULL)
      return;
    else if (sw_hop_get_cost (threads, h) != SW_NONE)
      survivor = MIN (survivor, h);
  if (survivor == SW_NONE || !is_due (threads, reported, tag, judge_action (threads, action)))
    return;
  sw_reading_trace (threads, survivor, &overlap.hops[0]);
  overlap.fork = overlap.focus = overlap.hops[0].length - 1;
  sw_reading_complete (threads, &overlap.hops[0]);
  sw_overlap_show (
      &overlap, threads,
      add_finding (threads, reported, tag, judge_action (threads, action),
                   g_strdup_printf (_ ("%s runs after %s, where its pattern ends, even though the "
                                       "token goes on to be %s"),
                                    sw_quote_action (threads->checker, action),
                                    sw_overlap_quote (&overlap, threads, 0, overlap.focus),
                                    sw_overlap_quote (&overlap, threads, 0, G_MAXUINT32))));
}

void
sw_check_stray_actions (const SwThreads *threads, SwClaims *claims, GHashTable *reported)
{
  const SwMachine *machine = threads->checker->machine;
  const gint64 *budget = threads->network->budget;
  g_auto (SwSuspects) suspects = { 0 };
  g_auto (SwSuspects) rewinds = { 0 };
  g_auto (SwOverlap) overlap = { 0 };
  gint64 reserve = *budget / 2;

  for (guint32 t = 0; t<threads->turns.length && * budget> reserve; t++)
    {
      const SwTurn *turn = &threads->turns.items[t];
      const SwFront *front = &threads->fronts.items[turn->source];
      guint32 list = turn->edge != SW_NONE     ? machine->edges[turn->edge].actions
                     : front->state != SW_NONE ? machine->states[front->state].eof_actions
                                               : 0;

      for (guint32 i = 0;
           i < machine->lists[list].length && (turn->n_hops > 1 || threads->is_scanner); i++)
        {
          guint32 action = machine->lists[list].items[i];

          if (machine->actions[action].kind != SW_ACTION_USER
              || !sw_checker_wants (threads->checker, judge_action (threads, action)))
            continue;
          collect_suspects (threads, turn, action, &suspects, &rewinds);
          if (front->winner != 0 && turn->kind == SW_TURN_KEY)
            check_leaving (threads, reported, turn, action);
        }
    }
  sw_suspects_sort (&rewinds);
  for (guint32 i = 0; i < rewinds.list.length; i++)
    report_rewind (threads, reported, &rewinds.list.items[i]);
  sw_suspects_sort (&suspects);
  for (guint32 i = 0; i<suspects.list.length && * budget> 0; i++)
    examine (threads, claims, reported, &suspects.list.items[i], &overlap);
}
