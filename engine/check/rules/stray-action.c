/* An action that runs for a reading that the input does not end up on. */
#include "engine/check/ambiguity/readings.h"
#include "engine/check/ambiguity/stray-harm.h"

#include <glib/gi18n-lib.h>

/* Where the readings always end alike, the overlap is an ambiguous parse and has no other proof. */
#define MAX_FAILURES 16

/* An action, and an operator that makes it stray. */
typedef struct
{
  guint n_failures; /* the searches that found no proof */
  SwFinding *finding;
} Cause;

typedef struct
{
  const SwThreads *threads;
  SwClaims *claims;
  SwSuspects suspects;
  SwSuspects rewinds;
  SwInterner numbers; /* of the causes */
  SW_VECTOR (Cause) causes;
} Hunt;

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

/* In a scanner, an action has one fault wherever it is embedded: tokens can be given up. */
static gconstpointer
get_identity (const Hunt *hunt, const SwTag *tag)
{
  return hunt->threads->is_scanner ? (gconstpointer) tag->embedding->action : tag->embedding;
}

static gboolean
is_due (const Hunt *hunt, const SwTag *tag, SwSeverity severity)
{
  const SwFinding *earlier = g_hash_table_lookup (hunt->claims->strays, get_identity (hunt, tag));

  return sw_checker_wants (hunt->threads->checker, severity)
         && !g_hash_table_contains (hunt->claims->blamed, tag->embedding)
         && (earlier == NULL || earlier->severity < severity);
}

/* A scanner that does its work inside patterns has one fault, and one fix, however many actions
 * show it. */
static void
link_to_scanner (const SwThreads *threads, const SwTag *tag)
{
  sw_checker_link (threads->checker, tag->embedding->action, threads->network->definition);
}

static SwFinding *
add_finding (Hunt *hunt, const SwTag *tag, SwSeverity severity, char *message,
             const SwOverlap *overlap)
{
  SwFinding *finding = sw_checker_add (hunt->threads->checker, SW_FINDING_STRAY_ACTION, severity,
                                       tag->embedding->span, message, get_fix (hunt->threads, tag));

  g_hash_table_insert (hunt->claims->strays, (gpointer) get_identity (hunt, tag), finding);
  if (severity == SW_SEVERITY_WARNING)
    sw_claims_blame (hunt->claims, hunt->threads, tag->embedding, finding);
  if (severity == SW_SEVERITY_WARNING && hunt->threads->is_scanner)
    {
      link_to_scanner (hunt->threads, tag);
      finding->habit = SW_HABIT_SPECULATION;
    }
  sw_overlap_show (overlap, hunt->threads, finding);
  return finding;
}

static Cause *
get_cause (Hunt *hunt, const SwOverlap *overlap, guint32 action)
{
  guint32 words[] = { action,
                      sw_network_get_expr (hunt->threads->network, overlap->cause.site)->index };
  guint32 number = sw_interner_add (&hunt->numbers, words, G_N_ELEMENTS (words));

  if (number == hunt->causes.length)
    sw_vector_push (&hunt->causes, (Cause){ 0 });
  return &hunt->causes.items[number];
}

static gboolean
prove (const SwThreads *threads, SwOverlap *overlap, guint32 action, Cause *cause)
{
  if (cause->n_failures < MAX_FAILURES && sw_overlap_outlast (overlap, threads, action)
      && sw_overlap_find_input (overlap, threads))
    return TRUE;
  cause->n_failures++;
  return FALSE;
}

static void
examine (Hunt *hunt, const SwSuspect *suspect, SwOverlap *overlap)
{
  const SwThreads *threads = hunt->threads;
  SwChecker *checker = threads->checker;
  const SwNetwork *network = threads->network;
  const SwTag *tag = sw_hop_find_action (threads, suspect->hops[0], suspect->detail);
  SwSeverity severity = SW_SEVERITY_WARNING;
  const SwFinding *earlier;
  SwFinding *finding;
  Cause *cause;
  SwSpan span;

  if (!is_due (hunt, tag, severity))
    return;
  sw_overlap_trace (overlap, threads, suspect->hops);
  cause = get_cause (hunt, overlap, suspect->detail);
  earlier = sw_claims_find (hunt->claims, network, overlap->cause);
  if (sw_stray_is_excused (threads, tag, overlap))
    severity = SW_SEVERITY_NOTE;
  /* Whatever else makes this action stray, an overlap that has its warning does too. */
  if (earlier != NULL && earlier->severity == SW_SEVERITY_WARNING && severity == SW_SEVERITY_WARNING
      && sw_checker_weigh (checker, tag->embedding) >= SW_WEIGHT_VALUE)
    sw_checker_link (checker, tag->embedding, earlier);
  if ((earlier != NULL && earlier->kind == SW_FINDING_SWALLOWED_TERMINATOR)
      || !sw_claims_allow (hunt->claims, network, overlap->cause, &severity)
      || !is_due (hunt, tag, severity) || !prove (threads, overlap, suspect->detail, cause))
    return;
  if (severity == SW_SEVERITY_WARNING)
    severity = sw_stray_judge (threads, tag, &overlap->hops[0], &overlap->hops[1], overlap->focus);
  if (!sw_claims_allow (hunt->claims, network, overlap->cause, &severity)
      || !is_due (hunt, tag, severity))
    return;

  span = sw_network_get_span (network, overlap->cause.operands[1]);
  finding =
      add_finding (hunt, tag, severity,
                   g_strdup_printf (_ ("%s runs at the last key of %s for a reading that comes to "
                                       "nothing: %s goes on in %s instead"),
                                    sw_quote_action (checker, suspect->detail),
                                    sw_overlap_quote (overlap, threads, 0, overlap->focus + 1),
                                    sw_overlap_quote (overlap, threads, 0, G_MAXUINT32),
                                    sw_quote_place (checker, span)),
                   overlap);
  sw_finding_add_place (finding, span, g_strdup (_ ("the input ends up here")));
  sw_claims_add (hunt->claims, network, overlap->cause, finding);
  sw_overlap_link (overlap, threads, finding);
  /* Several operands of one operator may embed the action, each for itself. */
  if (severity == SW_SEVERITY_WARNING && cause->finding != NULL)
    sw_checker_link (checker, finding, cause->finding);
  if (severity == SW_SEVERITY_WARNING)
    cause->finding = finding;
}

/* Whether a token that gets this far and no further is cut back to before the turn's key. */
static gboolean
may_rewind (const SwThreads *threads, const SwTurn *turn)
{
  const SwFront *target = turn->kind == SW_TURN_KEY ? &threads->fronts.items[turn->target] : NULL;

  return target != NULL && target->has_match && target->winner == 0 && target->n_turns > 0;
}

static void
report_rewind (Hunt *hunt, const SwSuspect *suspect)
{
  const SwThreads *threads = hunt->threads;
  const SwTag *tag = sw_hop_find_action (threads, suspect->hops[0], suspect->detail);
  SwWeight weight = sw_checker_weigh (threads->checker, tag->embedding);
  g_auto (SwOverlap) overlap = { 0 };
  SwSeverity severity;
  guint32 winner = 0;
  guint32 length = 0;

  if (weight >= SW_WEIGHT_FULL)
    link_to_scanner (threads, tag);
  if (!is_due (hunt, tag, weight >= SW_WEIGHT_VALUE ? SW_SEVERITY_WARNING : SW_SEVERITY_NOTE))
    return;
  sw_reading_trace (threads, suspect->hops[0], &overlap.hops[0]);
  overlap.focus = overlap.hops[0].length - 1;
  for (guint32 i = 0; i <= overlap.focus; i++)
    {
      const SwFront *front =
          &threads->fronts.items[sw_hop_get_turn (threads, overlap.hops[0].items[i])->source];

      winner = front->winner != 0 ? front->winner : winner;
      length = front->winner != 0 ? i : length;
    }
  severity = sw_stray_judge_rewind (threads, tag, &overlap.hops[0], length, winner);
  if (is_due (hunt, tag, severity))
    add_finding (hunt, tag, severity,
                 g_strdup_printf (_ ("%s runs on %s, inside a pattern that can still fail: the "
                                     "scanner then goes back to the token %s and reads the rest "
                                     "again, but the action is not undone"),
                                  sw_quote_action (threads->checker, suspect->detail),
                                  sw_overlap_quote (&overlap, threads, 0, G_MAXUINT32),
                                  sw_overlap_quote (&overlap, threads, 0, length)),
                 &overlap);
}

/* In a scanner, a pattern's leaving action also runs where a longer pattern goes on. */
static void
check_leaving (Hunt *hunt, const SwTurn *turn, guint32 action)
{
  const SwThreads *threads = hunt->threads;
  const SwTurn *end = &threads->turns.items[threads->fronts.items[turn->source].first_turn];
  g_auto (SwOverlap) overlap = { 0 };
  const SwTag *tag = NULL;
  guint32 survivor = SW_NONE;
  SwSeverity severity;

  for (guint32 h = end->first_hop; h < end->first_hop + end->n_hops && tag == NULL; h++)
    tag = sw_hop_find_action (threads, h, action);
  for (guint32 h = turn->first_hop; h < turn->first_hop + turn->n_hops; h++)
    if (sw_hop_get_cost (threads, h) != SW_NONE)
      survivor = MIN (survivor, h);
  if (tag == NULL || survivor == SW_NONE || !is_due (hunt, tag, SW_SEVERITY_WARNING))
    return;
  sw_reading_trace (threads, survivor, &overlap.hops[0]);
  overlap.fork = overlap.focus = overlap.hops[0].length - 1;
  sw_reading_complete (threads, &overlap.hops[0]);
  severity = sw_stray_judge (threads, tag, &overlap.hops[0], &overlap.hops[0], overlap.focus);
  if (is_due (hunt, tag, severity))
    add_finding (hunt, tag, severity,
                 g_strdup_printf (_ ("%s runs after %s, where its pattern ends, even though the "
                                     "token goes on to be %s"),
                                  sw_quote_action (threads->checker, action),
                                  sw_overlap_quote (&overlap, threads, 0, overlap.focus),
                                  sw_overlap_quote (&overlap, threads, 0, G_MAXUINT32)),
                 &overlap);
}

/* Pairs the first hop that has the action with each that has not, and can be done. */
static void
collect_suspects (Hunt *hunt, const SwTurn *turn, guint32 action)
{
  const SwThreads *threads = hunt->threads;
  const SwFront *front = &threads->fronts.items[turn->source];
  guint32 end = turn->first_hop + turn->n_hops;
  guint32 carrier = turn->first_hop;
  const SwTag *tag = NULL;

  while (carrier < end && (tag = sw_hop_find_action (threads, carrier, action)) == NULL)
    carrier++;
  *threads->network->budget -= 1 + (carrier - turn->first_hop) / 2;
  if (tag == NULL && front->winner != 0 && turn->kind == SW_TURN_KEY)
    check_leaving (hunt, turn, action);
  if (tag == NULL)
    return;
  /* A position that no action is seen to read can only make a note. */
  if (!threads->checker->options->with_notes
      && sw_checker_weigh (threads->checker, tag->embedding) < SW_WEIGHT_FULL
      && threads->checker->effects->actions[action].writes[0] == NULL)
    return;
  if (may_rewind (threads, turn))
    sw_suspects_add (&hunt->rewinds, threads,
                     (SwSuspect){ front->cost, { carrier, carrier }, action });
  for (guint32 h = turn->first_hop; h < end; h++)
    if (threads->hops.items[h].to != threads->hops.items[carrier].to
        && sw_hop_get_cost (threads, h) != SW_NONE
        && sw_hop_find_action (threads, h, action) == NULL)
      sw_suspects_add (&hunt->suspects, threads,
                       (SwSuspect){ sw_hop_get_cost (threads, h), { carrier, h }, action });
}

static void
collect_turn (Hunt *hunt, const SwTurn *turn)
{
  const SwChecker *checker = hunt->threads->checker;
  const SwMachine *machine = checker->machine;
  guint32 state = hunt->threads->fronts.items[turn->source].state;
  guint32 list = turn->edge != SW_NONE ? machine->edges[turn->edge].actions
                 : state != SW_NONE    ? machine->states[state].eof_actions
                                       : 0;

  for (guint32 i = 0; i < machine->lists[list].length; i++)
    {
      guint32 action = machine->lists[list].items[i];

      /* An action that stops the machine or leaves it decides which reading the input ends on, and
       * is for cut-off.c. */
      if (checker->flows[action] & (SW_FLOW_JUMPS | SW_FLOW_CALLS | SW_FLOW_BREAKS))
        break;
      if (machine->actions[action].kind == SW_ACTION_USER)
        collect_suspects (hunt, turn, action);
    }
}

gboolean
sw_check_stray_actions (const SwThreads *threads, SwClaims *claims)
{
  Hunt hunt = { .threads = threads, .claims = claims };
  g_auto (SwOverlap) overlap = { 0 };
  const SwSuspect *suspect;
  const SwTurn *turn;
  gboolean is_whole;

  while ((turn = sw_suspects_next_turn (&hunt.suspects, threads)) != NULL)
    if (turn->n_hops > 1 || threads->is_scanner)
      collect_turn (&hunt, turn);
  while ((suspect = sw_suspects_next (&hunt.rewinds, threads)) != NULL)
    report_rewind (&hunt, suspect);
  while ((suspect = sw_suspects_next (&hunt.suspects, threads)) != NULL)
    examine (&hunt, suspect, &overlap);
  is_whole = !hunt.suspects.is_cut_short && !hunt.rewinds.is_cut_short;
  sw_suspects_clear (&hunt.suspects);
  sw_suspects_clear (&hunt.rewinds);
  sw_interner_clear (&hunt.numbers);
  sw_vector_clear (&hunt.causes);
  return is_whole;
}
