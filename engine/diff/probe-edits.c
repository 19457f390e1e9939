/* Finds an input that runs edited code, where the pairs of runs are too many to go through. The
 * runs are alike but for that code, so the first machine is searched alone, and the second is then
 * given its input and answers. */
#include "engine/diff/diff-private.h"

typedef struct
{
  const SwDiffQuery *query;
  guint8 *is_edited; /* for each action of the first machine */
  SwSearchNode found;
  gboolean has_found;
} Probe;

/* A node's tag says whether edited code has run. */
static guint32
on_stepped (SwSearchNode *after, guint side, const SwStep *step, gpointer data)
{
  Probe *probe = data;

  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    {
      guint32 action = sw_diff_get_action (probe->query, side, event);

      after->tag |= action != SW_NONE && probe->is_edited[action];
    }
  return SW_NONE;
}

static void
on_arrived (const SwSearchNode *node, gboolean is_last, gpointer data)
{
  Probe *probe = data;

  if (!is_last || node->tag == 0)
    return;
  sw_search_node_copy (&probe->found, node);
  probe->has_found = TRUE;
  sw_search_stop (probe->query->search);
}

void
sw_diff_probe_edits (const SwDiffQuery *query)
{
  g_autofree guint8 *is_edited = g_new (guint8, query->pair->machines[0]->n_actions + 1);
  g_autofree SwSearchNode *starts = sw_diff_dup_start_nodes (query);
  SwSearchEffort effort = { .width = 1, .cancellable = query->pair->options.cancellable };
  Probe probe = { .query = query, .is_edited = is_edited };
  g_auto (SwSearchNode) second = { 0 };

  for (guint32 i = 0; i < query->pair->machines[0]->n_actions; i++)
    {
      gboolean is_kept;

      is_edited[i] = sw_diff_find_edited (query->pair, i, &is_kept) != SW_NONE || !is_kept;
    }
  /* A side that has stopped takes no steps, so only the first machine runs. */
  for (guint i = 0; i < query->n_starts; i++)

    starts[i].configs[1].stop = SW_STOP_END;
  sw_search_run (query->search, starts, query->n_starts, effort,
                 &(SwSearchVisitor){ .stepped = on_stepped, .arrived = on_arrived }, &probe);
  if (!probe.has_found)
    return;

  /* Now the second runs, from the first key of an input that is whole. */
  sw_search_node_copy (&second, &probe.found);
  sw_config_init (&second.configs[1], query->starts[second.origin].states[1]);
  second.floor = 0;
  second.has_ended = TRUE;
  probe.has_found = FALSE;
  effort = (SwSearchEffort){ G_MAXUINT, .budget = G_MAXUINT16, .cancellable = effort.cancellable };
  sw_search_run (query->search, &second, 1, effort, &(SwSearchVisitor){ .arrived = on_arrived },
                 &probe);
  probe.found.origin = second.origin;
  if (probe.has_found)
    sw_diff_try_witness (query, &probe.found);
  sw_search_node_clear (&probe.found);
}
