/* A scanner pattern that never wins, or that a catch-all outruns. */
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>

#define MAX_PLACES 4

/* What is learnt about one pattern. */
typedef struct Pattern
{
  const SwExpr *expr;
  guint32 match;    /* the edge that accepts its shortest token, a lost one first; or SW_NONE */
  gboolean wins;    /* some token */
  gboolean can_end; /* some token, before the end of the input */
  guint32 outrun;   /* an edge of a catch-all that goes on from one of its tokens, or SW_NONE */
  struct Pattern *catch_all; /* that one */
  gboolean spans_words;      /* that one comes later, and does not stop at a space */
  gboolean loses_work;       /* some token of it goes to a pattern with another action */
  SwFinding
      *as_winner[2]; /* the note and the warning about the patterns that it shadows, or NULL */
  SwFinding *as_catch_all;
} Pattern;

typedef struct
{
  SwChecker *checker;
  const SwSubsetGraph *graph;
  Pattern *patterns;
  guint32 n_patterns;
  guint32 first; /* the number of the first */
} Scanner;

static Pattern *
get_pattern (const Scanner *self, guint32 number)
{
  return &self->patterns[number - self->first];
}

/* With its action. */
static SwSpan
get_whole_span (const Scanner *self, const Pattern *pattern)
{
  return self->graph->machine->patterns[self->first - 1 + (pattern - self->patterns)].span;
}

/* The edge by which a loop over nearly all keys wins the token after a transition, or SW_NONE.
 * Under a condition, a loop takes only what the host program lets it. */
static guint32
find_catch_all (const SwSubsetGraph *graph, const SwSubsetTransition *transition)
{
  for (guint32 e = transition->first_edge; e < transition->end_edge; e++)
    {
      const SwNfaPath *path = sw_nfa_edge_get_path (graph, e);
      guint32 before = graph->items[graph->edges[e].from].in;

      if (sw_nfa_edge_get_rest (graph, e) == 0 && before != SW_NONE
          && !(path->flags & SW_PATH_HAS_CONDITION)
          && sw_nfa_edge_get_node (graph, before)->site == sw_nfa_edge_get_node (graph, e)->site
          && path->width >= SW_CATCH_ALL_WIDTH)
        return e;
    }
  return SW_NONE;
}

static gboolean
have_same_action (const Scanner *self, const Pattern *a, const Pattern *b)
{
  const SwExpr *scanner = self->graph->nfa->root.definition->expr;
  const SwActionDef *first = scanner->scanner.patterns[a - self->patterns].action;
  const SwActionDef *second = scanner->scanner.patterns[b - self->patterns].action;

  return first == second
         || (first != NULL && second != NULL
             && sw_flow_actions_equal (&self->checker->effects->flow, first->index, second->index));
}

static void
note_winner (const Scanner *self, const SwSubsetState *subset)
{
  const SwSubsetGraph *graph = self->graph;
  Pattern *pattern = get_pattern (self, subset->winner);
  guint32 n_longer = 0; /* the classes of keys that make a longer token */

  pattern->wins = TRUE;
  for (guint32 t = subset->first_transition + 1; t < subset->end_transition; t++)
    {
      const SwSubsetTransition *transition = &graph->transitions[t];
      guint32 winner =
          transition->kind == SW_SUBSET_KEY ? graph->subsets[transition->target].winner : 0;

      n_longer += winner != 0 && transition->outcome == 0 ? transition->n_classes : 0;
      if (winner == 0 || winner == subset->winner || pattern->outrun != SW_NONE
          || (pattern->outrun = find_catch_all (graph, transition)) == SW_NONE)
        continue;
      pattern->catch_all = get_pattern (self, winner);
      pattern->spans_words =
          pattern < pattern->catch_all && sw_nfa_edge_reads (graph, pattern->outrun, ' ');
    }
  pattern->can_end |= n_longer < graph->nfa->context->keys.samples.length;
}

static void
note_edge (const Scanner *self, guint32 edge)
{
  const SwSubsetGraph *graph = self->graph;
  SwSubsetTransitionKind kind = sw_nfa_edge_get_transition (graph, edge)->kind;
  const SwNfaNode *node = sw_nfa_edge_get_node (graph, edge);

  if (kind == SW_SUBSET_END)
    {
      Pattern *pattern = get_pattern (self, node->other);
      guint32 winner = graph->subsets[sw_nfa_edge_get_transition (graph, edge)->source].winner;
      gboolean loses_work =
          winner != 0 && !have_same_action (self, pattern, get_pattern (self, winner));

      if (pattern->match == SW_NONE || (loses_work && !pattern->loses_work))
        pattern->match = edge;
      pattern->loses_work |= loses_work;
    }
  /* A pattern that jumps away from its inside is not meant to make a token. */
  if (kind == SW_SUBSET_JUMP && graph->edges[edge].to == SW_NFA_DONE)
    {
      const SwExpr *expr =
          sw_nfa_get_expr (graph->nfa, sw_nfa_find_child_site (graph->nfa, 0, node->site));

      for (guint32 i = 0; i < self->n_patterns; i++)
        if (self->patterns[i].expr == expr)
          self->patterns[i].wins = self->patterns[i].can_end = TRUE;
    }
}

/* The edge by which the winner accepts the token that ends where another edge starts. */
static guint32
find_winning_edge (const SwSubsetGraph *graph, guint32 edge)
{
  const SwSubsetState *subset = &graph->subsets[sw_nfa_edge_get_transition (graph, edge)->source];

  g_assert (graph->transitions[subset->first_transition].kind == SW_SUBSET_END);
  for (edge = graph->transitions[subset->first_transition].first_edge;
       graph->edges[edge].to != SW_NFA_DONE;)
    edge++;
  return edge;
}

static gboolean
takes_any_key (const Scanner *self, const SwExpr *expr)
{
  SwNfaContext *context = self->graph->nfa->context;
  const SwAlphabet *alphabet = &self->graph->machine->alphabet;
  guint32 class = sw_nfa_context_get_class (context, expr);
  const SwKeys *keys = class != SW_NONE ? &context->keys.sets.items[class] : NULL;

  return keys != NULL && keys->n_ranges == 1 && keys->ranges[0].low <= alphabet->min
         && keys->ranges[0].high >= alphabet->max;
}

/* One wide pattern that comes too early is one finding. */
static void
report_shadowed (const Scanner *self, const Pattern *pattern)
{
  SwChecker *checker = self->checker;
  const SwExpr *expr = pattern->expr;
  guint32 winning = find_winning_edge (self->graph, pattern->match);
  Pattern *winner = get_pattern (self, sw_nfa_edge_get_node (self->graph, winning)->other);
  g_auto (SwOverlap) overlap = { .checker = checker, .graph = self->graph };
  /* A last pattern for any one key is there in case those before it leave something out. */
  gboolean is_fallback =
      pattern == &self->patterns[self->n_patterns - 1] && takes_any_key (self, expr);
  gboolean matters = pattern->loses_work && !is_fallback;
  SwFinding *finding = winner->as_winner[matters];

  if (finding != NULL && finding->places->len <= MAX_PLACES)
    sw_finding_add_place (
        finding, expr->span,
        g_strdup (finding->places->len < MAX_PLACES
                      ? _ ("this pattern never wins either")
                      : _ ("this pattern never wins either, and there may be more")));
  if (finding != NULL)
    return;
  sw_overlap_trace_side (&overlap, 0, pattern->match);
  sw_overlap_trace_side (&overlap, 1, winning);
  finding = winner->as_winner[matters] = sw_report_add (
      checker->report, SW_FINDING_SHADOWED_PATTERN,
      matters ? SW_SEVERITY_WARNING : SW_SEVERITY_NOTE, expr->span,
      g_strdup_printf (
          pattern->loses_work ? _ (
              "the pattern %s never wins, so the program never gets this token: earlier patterns "
              "match all that it does, as %s takes %s")
                              : _ ("the pattern %s never wins, but the earlier patterns that match "
                                   "all that it does "
                                   "have the same action, as %s has for %s"),
          sw_quote_span (checker->quoter, expr->span),
          sw_quote_span (checker->quoter, winner->expr->span),
          sw_overlap_quote (&overlap, 0, G_MAXUINT32)),
      _ ("Move it above the wider pattern, since the first of equally long matches wins; or delete "
         "it."));
  sw_finding_add_place (finding, get_whole_span (self, winner), g_strdup (_ ("this pattern wins")));
  sw_overlap_show (&overlap, finding);
}

static SwFinding *
report_catch_all (const Scanner *self, const Pattern *pattern)
{
  SwChecker *checker = self->checker;
  SwSpan span = pattern->catch_all->expr->span;
  g_auto (SwOverlap) overlap = { .checker = checker, .graph = self->graph };
  SwFinding *finding;

  sw_overlap_trace_side (&overlap, 0, find_winning_edge (self->graph, pattern->outrun));
  overlap.readings[0].length--;
  sw_overlap_trace_side (&overlap, 1, pattern->outrun);
  finding = sw_report_add (
      checker->report, SW_FINDING_SHADOWED_PATTERN, SW_SEVERITY_WARNING, span,
      g_strdup_printf (
          pattern->can_end
              ? _ ("%s runs on over what %s matches, and the longest match wins, so the program "
                   "misses that token and gets all of %s as one")
              : _ ("%s runs on over what %s matches, and the longest match wins, so the program "
                   "gets all of %s as one token, and the shorter one only at the very end of the "
                   "input"),
          sw_quote_span (checker->quoter, span),
          sw_quote_span (checker->quoter, pattern->expr->span),
          sw_overlap_quote (&overlap, 0, G_MAXUINT32)),
      _ ("Let the catch-all take one key at a time, or take the other patterns' first keys out of "
         "it."));
  sw_overlap_show (&overlap, finding);
  return finding;
}

static void
check_pattern (const Scanner *self, const Pattern *pattern)
{
  if (!pattern->wins && pattern->match == SW_NONE)
    sw_report_add (self->checker->report, SW_FINDING_SHADOWED_PATTERN, SW_SEVERITY_WARNING,
                   pattern->expr->span,
                   g_strdup_printf (_ ("the pattern %s matches no input, so its action never runs"),
                                    sw_quote_span (self->checker->quoter, pattern->expr->span)),
                   _ ("Make it match at least one key, or look for a priority or a jump that "
                      "takes its way."));
  else if (!pattern->wins)
    report_shadowed (self, pattern);
  else if (pattern->outrun != SW_NONE && (!pattern->can_end || pattern->spans_words)
           && !have_same_action (self, pattern, pattern->catch_all))
    {
      SwFinding **finding = &pattern->catch_all->as_catch_all;

      if (*finding == NULL)
        *finding = report_catch_all (self, pattern);
      if ((*finding)->places->len < MAX_PLACES)
        sw_finding_add_place (*finding, get_whole_span (self, pattern),
                              g_strdup (_ ("this pattern loses to the longer match")));
    }
}

/* That a pattern never wins is known only if all inputs were followed. */
void
sw_check_shadowed_patterns (SwChecker *checker, const SwSubsetGraph *graph)
{
  const SwExpr *expr = graph->nfa->root.definition->expr;
  Scanner self = { checker, graph, .n_patterns = graph->is_scanner ? expr->scanner.n_patterns : 0 };

  if (self.n_patterns == 0 || graph->first_unchecked != SW_NONE)
    return;
  self.first = expr->scanner.patterns[0].number;
  self.patterns = g_new (Pattern, self.n_patterns);
  for (guint32 i = 0; i < self.n_patterns; i++)
    self.patterns[i] =
        (Pattern){ expr->scanner.patterns[i].expr, .match = SW_NONE, .outrun = SW_NONE };
  for (guint32 e = 0; e < graph->n_edges; e++)
    note_edge (&self, e);
  for (guint32 s = 0; s < graph->n_subsets; s++)
    if (graph->subsets[s].winner != 0)
      note_winner (&self, &graph->subsets[s]);
  for (guint32 i = 0; i < self.n_patterns; i++)
    check_pattern (&self, &self.patterns[i]);
  g_free (self.patterns);
}
