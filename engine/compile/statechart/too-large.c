/* What is done about a statechart whose states multiply. */
#include "engine/compile/statechart/exploration.h"

#include <glib/gi18n-lib.h>

#define MAX_NAMES 24
/* The input can have every event if the states could reach no more than this part of their limit.
 */
#define SHARE_FOR_ALL_EVENTS 10

/* Whether a vertex holds any choice of children. */
static gboolean
can_vary (const SwStatechart *chart, const SwVertex *vertex)
{
  for (guint32 i = vertex->index; i < vertex->end; i++)
    {
      const SwVertex *inner = chart->vertices[i];
      guint32 n_states = 0;

      for (guint32 j = 0; inner->kind == SW_VERTEX_STATE && j < inner->n_children; j++)
        n_states += !sw_vertex_is_pseudostate (inner->children[j]);
      if (n_states > 1)
        return TRUE;
    }
  return FALSE;
}

static guint64
multiply (guint64 a, guint64 b)
{
  guint64 product;

  return g_uint64_checked_mul (&product, a, b) ? MIN (product, G_MAXINT64) : G_MAXINT64;
}

/* How many sets of active states a vertex can have at most. Notes the parallel one with most. */
static guint64
count_combinations (const SwVertex *vertex, const SwVertex **worst, guint64 *most)
{
  gboolean is_parallel = vertex->kind == SW_VERTEX_PARALLEL;
  guint64 n = is_parallel;

  for (guint32 i = 0; i < vertex->n_children; i++)
    if (!sw_vertex_is_pseudostate (vertex->children[i]))
      {
        guint64 inner = count_combinations (vertex->children[i], worst, most);

        n = is_parallel ? multiply (n, inner) : MIN (n + inner, G_MAXINT64);
      }
  if (is_parallel && n > *most)
    {
      *worst = vertex;
      *most = n;
    }
  return MAX (n, 1);
}

/* Regions that steer each other by raised events stay in step. An input with those events could put
 * them in any combination. */
void
sw_exploration_find_internal_events (SwExploration *self)
{
  const SwStatechart *chart = self->chart;
  const SwVertex *parallel = NULL;
  guint64 most = 1;
  guint n_internal = 0;

  count_combinations (chart->vertices[0], &parallel, &most);
  self->limit_for_all_events = multiply (most, SHARE_FOR_ALL_EVENTS);
  if (parallel == NULL
      || self->limit_for_all_events <= sw_limits_get (self->limits, SW_LIMIT_COMBINATIONS))
    return;
  self->is_internal = g_new0 (guint8, chart->n_events);
  for (guint32 i = 0; i < chart->n_events; i++)
    {
      self->is_internal[i] = self->interpreter.events[i].is_raised && !chart->events[i].is_timer;
      n_internal += self->is_internal[i];
    }
  if (n_internal == 0)
    g_clear_pointer (&self->is_internal, g_free);
  else
    sw_diagnostics_add (
        self->diagnostics, SW_SEVERITY_NOTE, parallel->name_span,
        _ ("these regions have so many combinations that the events which the chart "
           "raises itself cannot also be given as input"));
}

/* A region with no name goes by its first state. */
static void
append_region (GString *out, const SwInterpreter *interpreter, const SwVertex *region, guint *n)
{
  const SwVertex *first = interpreter->facts[region->index].first_state, *unused;

  if (++*n > MAX_NAMES)
    {
      g_string_append (out, *n == MAX_NAMES + 1 ? ", …" : "");
      return;
    }
  g_string_append (out, *n > 1 ? ", " : "");
  if (region->name == NULL && first != NULL)
    g_string_append_printf (out, "%s…", sw_vertex_get_label (first));
  else
    g_string_append (out, sw_vertex_get_label (region));
  g_string_append_printf (out, " (%" G_GUINT64_FORMAT ")",
                          count_combinations (region, &unused, &(guint64){ 0 }));
}

void
sw_exploration_refuse (SwExploration *self, SwLimit limit)
{
  const SwStatechart *chart = self->chart;
  g_autofree char *sentence = sw_limits_describe (self->limits, limit);
  g_autoptr (GString) regions = g_string_new (NULL);
  g_autoptr (GString) histories = g_string_new (NULL);
  const SwVertex *worst = chart->vertices[0], *parallel = NULL;
  guint n_regions = 0, n_histories = 0;
  SwDiagnostic *error;

  count_combinations (chart->vertices[0], &parallel, &(guint64){ 1 });
  for (guint32 i = 0; parallel != NULL && i < parallel->n_children; i++)
    if (can_vary (chart, parallel->children[i]))
      append_region (regions, &self->interpreter, parallel->children[i], &n_regions);
  for (guint32 i = 0; i < chart->n_vertices; i++)
    if (self->interpreter.facts[i].histories.length > 0)
      append_region (histories, &self->interpreter, worst = chart->vertices[i], &n_histories);

  if (n_regions > 1 && n_regions >= n_histories)
    /* Translators: as in "the states of these parallel regions multiply: door (3), lamp (2); that
     * is past the limit of ...". */
    error = sw_diagnostics_add (self->diagnostics, SW_SEVERITY_ERROR, parallel->name_span,
                                _ ("the states of these parallel regions multiply: %s; that is %s"),
                                regions->str, sentence);
  else if (n_histories > 1)
    error = sw_diagnostics_add (self->diagnostics, SW_SEVERITY_ERROR, worst->name_span,
                                _ ("the histories of these states multiply: %s; that is %s"),
                                histories->str, sentence);
  else
    {
      sw_diagnostics_add_limit (self->diagnostics, worst->name_span, self->limits, limit);
      return;
    }
  error->cause = SW_CAUSE_LIMIT;
}
