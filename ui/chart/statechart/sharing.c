#include "ui/chart/statechart/sharing.h"

#include "ui/chart/statechart/wording.h"

/* Fewer states than this are as clear with an arrow each, if that is how they were written. */
#define MIN_STATES 6

static const SwVertex *
get_target (const SwChartTransition *transition)
{
  return transition->n_targets > 0 ? transition->targets[0] : NULL;
}

static guint32
find_alike (const SwStatechart *chart, const SwVertex *state, const char *label,
            const SwVertex *target, const guint32 *shared)
{
  g_autoptr (GString) other = g_string_new (NULL);

  for (guint32 i = 0; i < state->transitions.length; i++)
    {
      guint32 index = state->transitions.items[i];
      const SwChartTransition *transition = &chart->transitions[index];

      if (shared[index] != index || transition->n_targets > 1 || get_target (transition) != target)
        continue;
      sw_wording_append_label (g_string_truncate (other, 0), chart, transition);
      if (g_str_equal (other->str, label))
        return index;
    }
  return SW_NONE;
}

/* The transition is of the first of the states. */
static gboolean
share (const SwStatechart *chart, const GPtrArray *states, guint32 first, gboolean stays,
       guint32 *shared)
{
  const SwChartTransition *transition = &chart->transitions[first];
  g_autoptr (GString) label = g_string_new (NULL);
  g_auto (SwIndices) others = { 0 };

  sw_wording_append_label (label, chart, transition);
  for (guint i = 1; i < states->len; i++)
    {
      const SwVertex *state = states->pdata[i];

      sw_vector_push (&others, find_alike (chart, state, label->str,
                                           stays ? state : get_target (transition), shared));
      if (sw_vector_last (&others) == SW_NONE
          || (states->len < MIN_STATES
              && !sw_span_equal (chart->transitions[sw_vector_last (&others)].span,
                                 transition->span)))
        return FALSE;
    }
  for (guint32 i = 0; i < others.length; i++)
    shared[others.items[i]] = first;
  return TRUE;
}

guint32 *
sw_find_shared_transitions (const SwStatechart *chart)
{
  const SwVertex *root = chart->vertices[0];
  g_autoptr (GPtrArray) states = g_ptr_array_new ();
  guint32 *shared = g_new (guint32, chart->n_transitions + 1);
  const SwVertex *first;

  for (guint32 i = 0; i < chart->n_transitions; i++)
    shared[i] = i;
  for (guint32 i = 0; i < root->n_children; i++)
    if (!sw_vertex_is_pseudostate (root->children[i]))
      g_ptr_array_add (states, (gpointer) root->children[i]);
  if (states->len < 2 || root->kind == SW_VERTEX_PARALLEL)
    return shared;

  first = states->pdata[0];
  for (guint32 i = 0; i < first->transitions.length; i++)
    {
      guint32 index = first->transitions.items[i];
      const SwChartTransition *transition = &chart->transitions[index];

      if (transition->n_targets <= 1 && !share (chart, states, index, FALSE, shared)
          && get_target (transition) == first)
        share (chart, states, index, TRUE, shared);
    }
  return shared;
}

gboolean
sw_shared_transition_stays (const SwStatechart *chart, const guint32 *shared, guint32 first)
{
  for (guint32 i = 0; i < chart->n_transitions; i++)
    if (shared[i] == first && get_target (&chart->transitions[i]) != chart->transitions[i].source)
      return FALSE;
  return TRUE;
}
