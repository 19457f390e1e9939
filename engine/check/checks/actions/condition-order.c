/* A condition that reads a variable which an action on the same key resets only afterwards. */
#include "engine/base/escape.h"
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>

/* Such a condition and action on one edge. */
typedef struct
{
  const SwNfaTag *condition;
  const SwNfaTag *reset;
  const char *variable;
  guint32 edge;
  SwSeverity severity;
  guint64 cost;
} Conflict;

typedef struct
{
  SwChecker *checker;
  const SwSubsetGraph *graph;
  SW_VECTOR (Conflict) best; /* for each embedding of a reset */
} Conflicts;

static const SwActionEffects *
get_effects (const Conflicts *self, const SwNfaTag *tag)
{
  return &self->checker->effects->actions[tag->embedding->action->index];
}

/* Whether the reading can go on to a key with the same test and no reset: the variable then counts
 * within the part, and the reset was meant to come first. */
static gboolean
is_tested_again (const SwSubsetGraph *graph, const Conflict *conflict)
{
  const SwEmbedding *condition = conflict->condition->embedding;
  guint32 item = graph->edges[conflict->edge].to;
  const SwSubsetState *subset;
  const SwNfaTag *tag;

  if (item >= SW_NFA_DONE)
    return FALSE;
  subset = &graph->subsets[graph->items[item].subset];
  for (guint32 t = subset->first_transition; t < subset->end_transition; t++)
    for (guint32 e = graph->transitions[t].first_edge; e < graph->transitions[t].end_edge; e++)
      for (guint32 i = 0; (tag = sw_nfa_edge_get_tag (graph, e, i)) != NULL; i++)
        if (tag->kind == SW_TAG_CONDITION && tag->embedding->action == condition->action
            && tag->embedding->is_negated == condition->is_negated
            && !sw_nfa_edge_find_action (graph, e, conflict->reset->embedding->action->index))
          return TRUE;
  return FALSE;
}

/* An action for the end of a key, as in `';' when full @reset`, is meant to come after the test. */
static SwSeverity
judge (const SwSubsetGraph *graph, const Conflict *conflict)
{
  const SwExpr *part = sw_nfa_get_expr (graph->nfa, conflict->reset->site)->augmented.operand;
  SwEmbedPlace place = conflict->reset->embedding->place;

  while (part->kind == SW_EXPR_AUGMENTED || part->kind == SW_EXPR_REFERENCE)
    part = part->kind == SW_EXPR_AUGMENTED ? part->augmented.operand : part->definition->expr;
  if (conflict->condition->embedding->place == SW_AT_LEAVING
      || (place != SW_AT_START && place != SW_AT_LEAVING))
    return SW_SEVERITY_NOTE;
  if (place == SW_AT_START && sw_nfa_context_get_class (graph->nfa->context, part) == SW_NONE)
    return SW_SEVERITY_WARNING;
  return is_tested_again (graph, conflict) ? SW_SEVERITY_WARNING : SW_SEVERITY_NOTE;
}

/* The best witness is the shortest on which the variable has been changed before. */
static guint64
get_cost (const Conflicts *self, const Conflict *conflict)
{
  g_auto (SwOverlap) overlap = { .checker = self->checker, .graph = self->graph };
  const SwNfaTag *tag;

  sw_overlap_trace_one (&overlap, conflict->edge);
  for (guint32 at = 0; at < overlap.focus; at++)
    for (guint32 i = 0; (tag = sw_overlap_get_tag (&overlap, 0, at, i)) != NULL; i++)
      if (tag->kind == SW_TAG_ACTION
          && g_strv_contains (get_effects (self, tag)->writes, conflict->variable))
        return overlap.focus;
  return overlap.focus + (guint64) G_MAXUINT32;
}

static void
report (const Conflicts *self, const Conflict *conflict)
{
  SwChecker *checker = self->checker;
  const SwEmbedding *condition = conflict->condition->embedding;
  const SwEmbedding *reset = conflict->reset->embedding;
  g_auto (SwOverlap) overlap = { .checker = checker, .graph = self->graph };
  g_autofree char *variable = sw_printable (conflict->variable, -1);
  SwFinding *finding;

  sw_overlap_trace_one (&overlap, conflict->edge);
  finding = sw_report_add (
      checker->report, SW_FINDING_CONDITION_ORDER, conflict->severity, condition->span,
      g_strdup_printf (
          _ ("at the end of %s, the condition %s tests `%s` before %s has reset it, so "
             "what is left from earlier input decides whether this is accepted"),
          sw_overlap_quote (&overlap, 0, G_MAXUINT32),
          sw_quote_action (checker->quoter, condition->action->index), variable,
          sw_quote_action (checker->quoter, reset->action->index)),
      _ ("Reset the variable on the key before, with `@`: conditions are tested before any action "
         "of the same key."));
  sw_finding_add_place (finding, reset->span, g_strdup (_ ("this runs only after the test")));
  sw_overlap_show (&overlap, finding);
}

static void
add_conflict (Conflicts *self, Conflict conflict)
{
  Conflict *known = self->best.items;

  conflict.cost = get_cost (self, &conflict);
  conflict.severity = judge (self->graph, &conflict);
  while (known < self->best.items + self->best.length
         && known->reset->embedding != conflict.reset->embedding)
    known++;
  if (known == self->best.items + self->best.length)
    sw_vector_push (&self->best, conflict);
  else if (conflict.severity != known->severity ? conflict.severity > known->severity
                                                : conflict.cost < known->cost)
    *known = conflict;
}

/* A variable that an action writes starts afresh unless the new value builds on the old one. */
static gboolean
is_reset (const SwActionEffects *effects, const char *variable)
{
  return g_strv_contains (effects->resets, variable) || !g_strv_contains (effects->reads, variable);
}

static void
find_conflicts (Conflicts *self, guint32 edge)
{
  const SwNfaTag *condition;
  const SwNfaTag *reset;

  for (guint32 c = 0; (condition = sw_nfa_edge_get_tag (self->graph, edge, c)) != NULL; c++)
    for (guint32 r = 0; condition->kind == SW_TAG_CONDITION
                        && (reset = sw_nfa_edge_get_tag (self->graph, edge, r));
         r++)
      for (guint v = 0; reset->kind == SW_TAG_ACTION && get_effects (self, reset)->writes[v]; v++)
        {
          const char *variable = get_effects (self, reset)->writes[v];

          if (g_strv_contains (get_effects (self, condition)->reads, variable)
              && is_reset (get_effects (self, reset), variable))
            add_conflict (self, (Conflict){ condition, reset, variable, .edge = edge });
        }
}

gboolean
sw_check_condition_order (SwChecker *checker, const SwSubsetGraph *graph, SwReported *reported)
{
  const guint both = SW_PATH_HAS_ACTION | SW_PATH_HAS_CONDITION;
  Conflicts self = { .checker = checker, .graph = graph };

  sw_vector_reserve (&self.best, 1);
  for (guint32 e = 0; *graph->budget > 0 && e < graph->n_edges; e++)
    if ((sw_nfa_edge_get_path (graph, e)->flags & both) == both
        && sw_nfa_edge_get_transition (graph, e)->kind != SW_SUBSET_END)
      find_conflicts (&self, e);
  for (guint32 i = 0; i < self.best.length; i++)
    if (g_hash_table_add (reported->resets, (gpointer) self.best.items[i].reset->embedding))
      report (&self, &self.best.items[i]);
  sw_vector_clear (&self.best);
  return *graph->budget > 0;
}
