#include "engine/check/analysis/origins.h"

#include "engine/check/analysis/witnesses.h"

/* A larger build, even for a small result, would take a check past its time. */
#define MAX_EDGES 5000
#define MAX_STATES 300
#define MAX_USES 3000

typedef struct
{
  SwMachine *machine; /* with origins; or NULL */
  guint32 *edges;     /* by origin: its edge with the shortest input, or SW_NONE */
} Origins;

static guint32
get_distance (SwChecker *checker, guint32 edge)
{
  SwReach *reach = sw_checker_get_reach (checker);

  return reach != NULL && edge != SW_NONE ? sw_reach_get_distance (reach, SW_GOAL_EDGE, edge)
                                          : SW_NONE;
}

static void
keep_nearer (SwChecker *checker, guint32 *best, guint32 edge)
{
  if (get_distance (checker, edge) < get_distance (checker, *best))
    *best = edge;
}

static gpointer
compute (SwChecker *checker)
{
  Origins *self = g_new0 (Origins, 1);
  const SwUses *uses = checker->compilation->uses;
  SwLimits limits = sw_limits_lower (checker->options->limits, SW_LIMIT_STATES, MAX_STATES);

  if (checker->machine->n_edges <= MAX_EDGES && uses != NULL && uses->n_instances > 0
      && uses->instances[uses->n_instances - 1].end <= MAX_USES)
    self->machine = sw_compilation_rebuild (checker->compilation, SW_ORIGINS_MERGED, &limits,
                                            checker->options->cancellable);
  if (self->machine == NULL)
    return self;
  self->edges = g_new (guint32, self->machine->n_origins);
  for (guint32 i = 0; i < self->machine->n_origins; i++)
    self->edges[i] = SW_NONE;
  for (guint32 e = 0; e < self->machine->n_edges; e++)
    {
      SwList origins = self->machine->lists[self->machine->edges[e].origins];

      for (guint32 i = 0; i < origins.length; i++)
        keep_nearer (checker, &self->edges[origins.items[i]], e);
    }
  return self;
}

static void
destroy (gpointer data)
{
  Origins *self = data;

  g_clear_pointer (&self->machine, sw_machine_unref);
  g_free (self->edges);
  g_free (self);
}

static gboolean
is_under (const SwMachine *machine, const SwOrigin *origin, const SwExpr *mention)
{
  guint32 rule = origin->rule;

  while (rule != SW_NONE && machine->rules[rule].expr != mention->index)
    rule = machine->rules[rule].parent;
  return rule != SW_NONE;
}

guint32
sw_checker_find_origin_edge (SwChecker *checker, const SwKeySet *set, const SwExpr *mention)
{
  const Origins *self = sw_checker_get_analysis (checker, SW_NEEDS_ORIGINS, compute, destroy);
  guint32 best = SW_NONE;

  for (guint32 i = 0; self->machine != NULL && i < self->machine->n_origins; i++)
    {
      const SwOrigin *origin = &self->machine->origins[i];

      /* A built-in machine has no source, and its mention is the origin. */
      if ((mention != NULL && origin->expr == mention->index)
          || (set->span.source != NULL && sw_span_equal (origin->span, set->span)
              && (mention == NULL || is_under (self->machine, origin, mention))))
        keep_nearer (checker, &best, self->edges[i]);
    }
  return best;
}
