/* An action that runs for a reading that the input does not end up on: one edge of a transition has
 * it, and on some suffix only an edge without it survives. */
#include "engine/base/escape.h"
#include "engine/check/ambiguity/actions.h"
#include "engine/check/ambiguity/candidates.h"
#include "engine/check/ambiguity/stray-harm.h"
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>

/* Where the readings always end alike, the overlap is an ambiguous parse and has no such suffix. */
#define MAX_FAILURES 16

/* An action, and an operator that makes it stray. */
typedef struct
{
  guint n_failures; /* the searches that found no suffix */
  SwFinding *finding;
} Cause;

typedef struct
{
  SwChecker *checker;
  const SwSubsetGraph *graph;
  SwReported *reported;
  SwCandidates candidates; /* the detail of each is the action, which its first edge runs */
  SwCandidates rewinds;    /* those in a token that the scanner may cut back */
  SwInterner numbers;      /* of the causes */
  SW_VECTOR (Cause) causes;
} Strays;

static const char *
get_fix (const Strays *self, const SwNfaTag *tag)
{
  if (self->graph->is_scanner)
    return _ ("Do the work in the pattern's own action, after `=>`, which runs only for the token "
              "that wins.");
  if (tag->embedding->place == SW_AT_LEAVING)
    return _ ("Let this action only store a position, and do the work on a key that leaves no "
              "doubt.");
  return _ ("Embed the action after the keys that the two parts share.");
}

/* In a scanner, an action has one fault wherever it is embedded: tokens can be given up. */
static gconstpointer
get_identity (const Strays *self, const SwNfaTag *tag)
{
  return self->graph->is_scanner ? (gconstpointer) tag->embedding->action : tag->embedding;
}

static SwSeverity
judge (gboolean harms)
{
  return harms ? SW_SEVERITY_WARNING : SW_SEVERITY_NOTE;
}

static gboolean
is_due (const Strays *self, const SwNfaTag *tag, SwSeverity severity)
{
  const SwFinding *earlier = g_hash_table_lookup (self->reported->strays, get_identity (self, tag));

  return sw_checker_wants (self->checker, severity)
         && !g_hash_table_contains (self->reported->blamed, tag->embedding)
         && (earlier == NULL || earlier->severity < severity);
}

/* A scanner that does its work inside patterns has one fault, and one fix, however many actions
 * show it. */
static void
link_to_scanner (const Strays *self, const SwNfaTag *tag)
{
  sw_causes_link (&self->checker->causes, tag->embedding->action,
                  self->graph->nfa->root.definition);
}

/* What a stray action means for the program. */
static char *
describe_harm (const SwChecker *checker, const SwNfaTag *tag, SwHarm harm)
{
  g_autofree char *variable = harm.variable != NULL ? sw_printable (harm.variable, -1) : NULL;

  if (variable != NULL)
    return g_strdup_printf (_ ("the program is left with the wrong `%s`"), variable);
  if (harm.reader == SW_NONE)
    return g_strdup (_ ("this looks harmless"));
  if (!sw_embedding_only_stores (checker, tag->embedding))
    return g_strdup (_ ("the program does that work once too often"));
  return g_strdup_printf (_ ("%s then works with the wrong value"),
                          sw_quote_action (checker->quoter, harm.reader));
}

/* Takes the text, which says what happens. */
static SwFinding *
report (Strays *self, const SwOverlap *overlap, const SwNfaTag *tag, SwSeverity severity,
        SwHarm harm, char *text)
{
  g_autofree char *event = text;
  g_autofree char *meaning = describe_harm (self->checker, tag, harm);
  /* Translators: what happens, and what that means for the program. */
  char *message = g_strdup_printf (_ ("%s; %s"), event, meaning);
  SwFinding *finding = sw_report_add (self->checker->report, SW_FINDING_STRAY_ACTION, severity,
                                      tag->embedding->span, message, get_fix (self, tag));

  sw_overlap_show (overlap, finding);
  severity = finding->severity;
  g_hash_table_insert (self->reported->strays, (gpointer) get_identity (self, tag), finding);
  if (severity == SW_SEVERITY_WARNING)
    sw_reported_blame (self->reported, overlap, tag->embedding, finding);
  if (severity == SW_SEVERITY_WARNING && self->graph->is_scanner)
    {
      link_to_scanner (self, tag);
      finding->group = SW_GROUP_SCANNER_STRAYS;
    }
  return finding;
}

static Cause *
get_cause (Strays *self, const SwOverlap *overlap, guint32 action)
{
  guint32 words[] = { action, sw_nfa_get_expr (self->graph->nfa, overlap->cause.site)->index };
  guint32 number = sw_interner_add (&self->numbers, words, G_N_ELEMENTS (words));

  if (number == self->causes.length)
    sw_vector_push (&self->causes, (Cause){ 0 });
  return &self->causes.items[number];
}

static gboolean
prove (SwOverlap *overlap, guint32 action, Cause *cause)
{
  if (cause->n_failures < MAX_FAILURES && sw_overlap_add_distinguishing_suffix (overlap, action)
      && sw_overlap_find_input (overlap))
    return TRUE;
  cause->n_failures++;
  return FALSE;
}

static char *
describe_stray (const SwOverlap *overlap, const SwNfaTag *tag, SwSpan survivor)
{
  SwQuoter quoter = overlap->checker->quoter;
  gboolean is_leaving = tag->embedding->place == SW_AT_LEAVING && overlap->focus > 0;

  return g_strdup_printf (
      is_leaving
          ? _ ("on %s, %s runs after %s as if its part had ended, but the input goes on in %s")
          : _ ("on %s, %s runs as soon as %s is read, but the input turns out to match %s "
               "instead"),
      sw_overlap_quote (overlap, 0, G_MAXUINT32),
      sw_quote_action (quoter, tag->embedding->action->index),
      sw_overlap_quote (overlap, 0, overlap->focus + !is_leaving),
      sw_quote_place (quoter, survivor));
}

static void
examine (Strays *self, const SwCandidate *candidate, SwOverlap *overlap)
{
  SwChecker *checker = self->checker;
  const SwNfa *nfa = self->graph->nfa;
  guint32 action = candidate->detail;
  const SwNfaTag *tag = sw_nfa_edge_find_action (self->graph, candidate->edges[0], action);
  const SwFinding *earlier;
  SwSeverity severity;
  SwFinding *finding;
  Cause *cause;
  SwHarm harm;
  SwSpan span;

  if (!is_due (self, tag, SW_SEVERITY_WARNING))
    return;
  sw_overlap_trace (overlap, candidate->edges);
  cause = get_cause (self, overlap, action);
  earlier = sw_reported_find (self->reported, nfa, overlap->cause);
  severity = judge (!sw_stray_is_excused (overlap, tag));
  /* Whatever else makes this action stray, an overlap that has its warning does too. */
  if (earlier != NULL && earlier->severity == SW_SEVERITY_WARNING && severity == SW_SEVERITY_WARNING
      && sw_embedding_weigh (checker, tag->embedding) >= SW_WEIGHT_VALUE)
    sw_causes_link (&checker->causes, tag->embedding, earlier);
  if ((earlier != NULL && earlier->kind == SW_FINDING_SWALLOWED_TERMINATOR)
      || !sw_reported_allows (self->reported, overlap, overlap->cause, &severity)
      || !is_due (self, tag, severity) || !prove (overlap, action, cause))
    return;
  harm = sw_stray_find_harm (overlap, tag, 1);
  severity = judge (severity == SW_SEVERITY_WARNING && sw_harm_is_seen (harm)
                    && !sw_stray_is_relied_on (overlap, tag));
  if (!sw_reported_allows (self->reported, overlap, overlap->cause, &severity)
      || !is_due (self, tag, severity))
    return;

  span = sw_nfa_get_span (nfa, overlap->cause.operands[1]);
  finding = report (self, overlap, tag, severity, harm, describe_stray (overlap, tag, span));
  sw_finding_add_place (finding, span, g_strdup (_ ("the input ends up here")));
  sw_reported_add (self->reported, nfa, overlap->cause, finding);
  sw_overlap_link_causes (overlap, finding);
  /* Several operands of one operator may embed the action, each for itself. */
  if (finding->severity == SW_SEVERITY_WARNING && cause->finding != NULL)
    sw_causes_link (&checker->causes, finding, cause->finding);
  if (finding->severity == SW_SEVERITY_WARNING)
    cause->finding = finding;
}

/* Whether a token that gets this far and no further is cut back to before the transition's key. */
static gboolean
may_rewind (const SwSubsetGraph *graph, const SwSubsetTransition *transition)
{
  const SwSubsetState *target =
      transition->kind == SW_SUBSET_KEY ? &graph->subsets[transition->target] : NULL;

  return target != NULL && target->has_match && target->winner == 0
         && target->end_transition > target->first_transition;
}

static void
examine_rewind (Strays *self, const SwCandidate *candidate, SwOverlap *overlap)
{
  const SwNfaTag *tag =
      sw_nfa_edge_find_action (self->graph, candidate->edges[0], candidate->detail);
  SwWeight weight = sw_embedding_weigh (self->checker, tag->embedding);
  SwSeverity severity;
  guint32 winner = 0;
  guint32 length;
  SwHarm harm;

  if (weight >= SW_WEIGHT_FULL)
    link_to_scanner (self, tag);
  if (!is_due (self, tag, judge (weight >= SW_WEIGHT_VALUE)))
    return;
  sw_overlap_trace_side (overlap, 0, candidate->edges[0]);
  for (length = overlap->focus + 1; length > 0 && winner == 0;)
    winner = self->graph->subsets[sw_overlap_get_transition (overlap, --length)->source].winner;
  harm = sw_stray_find_token_harm (overlap, tag, length, winner);
  severity = judge (sw_harm_is_seen (harm));
  if (is_due (self, tag, severity))
    report (self, overlap, tag, severity, harm,
            g_strdup_printf (_ ("%s runs on %s, inside a pattern that can still fail. The scanner "
                                "then takes only %s and reads the rest again, but does not undo "
                                "the action"),
                             sw_quote_action (self->checker->quoter, candidate->detail),
                             sw_overlap_quote (overlap, 0, G_MAXUINT32),
                             sw_overlap_quote (overlap, 0, length)));
}

/* In a scanner, a pattern's leaving action also runs where a longer pattern goes on. */
static void
examine_leaving (Strays *self, const SwSubsetTransition *transition, guint32 action)
{
  const SwSubsetGraph *graph = self->graph;
  const SwSubsetTransition *end =
      &graph->transitions[graph->subsets[transition->source].first_transition];
  g_auto (SwOverlap) overlap = { .checker = self->checker, .graph = graph };
  guint32 survivor = transition->first_edge;
  const SwNfaTag *tag = NULL;
  SwSeverity severity;
  SwHarm harm;

  for (guint32 e = end->first_edge; e < end->end_edge && tag == NULL; e++)
    tag = sw_nfa_edge_find_action (graph, e, action);
  while (survivor < transition->end_edge && sw_nfa_edge_get_rest (graph, survivor) == SW_NONE)
    survivor++;
  if (tag == NULL || survivor == transition->end_edge || !is_due (self, tag, SW_SEVERITY_WARNING))
    return;
  sw_overlap_trace_one (&overlap, survivor);
  sw_overlap_complete (&overlap, 0);
  harm = sw_stray_find_harm (&overlap, tag, 0);
  severity = judge (sw_harm_is_seen (harm));
  if (is_due (self, tag, severity))
    report (
        self, &overlap, tag, severity, harm,
        g_strdup_printf (_ ("%s runs after %s as if the token had ended, but the scanner goes on "
                            "and takes %s"),
                         sw_quote_action (self->checker->quoter, action),
                         sw_overlap_quote (&overlap, 0, overlap.focus),
                         sw_overlap_quote (&overlap, 0, G_MAXUINT32)));
}

/* Pairs the first edge that has the action with each that has not, and can still be accepted. */
static void
collect_action (Strays *self, const SwSubsetTransition *transition, guint32 action)
{
  const SwSubsetGraph *graph = self->graph;
  const SwSubsetState *source = &graph->subsets[transition->source];
  guint32 acting = transition->first_edge;
  const SwNfaTag *tag = NULL;

  while (acting < transition->end_edge
         && (tag = sw_nfa_edge_find_action (graph, acting, action)) == NULL)
    acting++;
  *graph->budget -= 1 + (acting - transition->first_edge) / 2;
  if (tag == NULL && source->winner != 0 && transition->kind == SW_SUBSET_KEY)
    examine_leaving (self, transition, action);
  if (tag == NULL)
    return;
  if (!self->checker->options->with_notes
      && sw_embedding_weigh (self->checker, tag->embedding) == SW_WEIGHT_NONE)
    return;
  if (may_rewind (graph, transition))
    sw_candidates_add (&self->rewinds, (SwCandidate){ source->cost, { acting, acting }, action });
  for (guint32 e = transition->first_edge; e < transition->end_edge; e++)
    if (graph->edges[e].to != graph->edges[acting].to && sw_nfa_edge_get_rest (graph, e) != SW_NONE
        && sw_nfa_edge_find_action (graph, e, action) == NULL)
      sw_candidates_add (&self->candidates,
                         (SwCandidate){ sw_nfa_edge_get_cost (graph, e), { acting, e }, action });
}

static void
collect (Strays *self, const SwSubsetTransition *transition)
{
  const SwMachine *machine = self->graph->machine;
  guint32 list = sw_transition_get_actions (self->graph, transition);

  for (guint32 i = 0; i < machine->lists[list].length; i++)
    {
      guint32 action = machine->lists[list].items[i];

      /* An action that stops the machine or leaves it decides which reading the input ends on, and
       * is for cut-off.c. */
      if (self->checker->control->actions[action]
          & (SW_CONTROL_JUMPS | SW_CONTROL_CALLS | SW_CONTROL_BREAKS))
        break;
      if (machine->actions[action].kind == SW_ACTION_USER)
        collect_action (self, transition, action);
    }
}

gboolean
sw_check_stray_actions (SwChecker *checker, const SwSubsetGraph *graph, SwReported *reported)
{
  Strays self = { checker, graph, reported, .candidates.graph = graph, .rewinds.graph = graph };
  g_auto (SwOverlap) overlap = { .checker = checker, .graph = graph };
  const SwSubsetTransition *transition;
  const SwCandidate *candidate;

  while ((transition = sw_candidates_next_transition (&self.candidates)) != NULL)
    if (transition->end_edge > transition->first_edge + 1 || graph->is_scanner)
      collect (&self, transition);
  while ((candidate = sw_candidates_next (&self.rewinds)) != NULL)
    examine_rewind (&self, candidate, &overlap);
  while ((candidate = sw_candidates_next (&self.candidates)) != NULL)
    examine (&self, candidate, &overlap);
  sw_candidates_clear (&self.candidates);
  sw_candidates_clear (&self.rewinds);
  sw_interner_clear (&self.numbers);
  sw_vector_clear (&self.causes);
  return !self.candidates.is_cut_short && !self.rewinds.is_cut_short;
}
