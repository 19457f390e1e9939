/* Lists the changes of code. For an input that runs an edited action, the first machine is searched
 * alone, which is quick, and the second is then given its input and answers. */
#include "engine/diff/replay.h"
#include "engine/machine/describe.h"

#define MAX_NAME_CHARACTERS 40
/* So many edits get a witness. */
#define MAX_PROBED 16
#define PROBE_STEPS 1000000

void
sw_diff_explain_edit (const SwDiffPair *pair, const guint32 actions[2], SwCodeChange *change)
{
  GString *name = g_string_new (NULL);

  sw_describe_action (name, pair->machines[0], actions[0], MAX_NAME_CHARACTERS);
  change->name = g_string_free (name, FALSE);
  change->subject = pair->effects[0]->actions[actions[0]].condition != SW_NONE
                        ? SW_SUBJECT_CONDITION
                        : SW_SUBJECT_ACTION;
  change->definition = g_strdup (sw_diff_code_find_change (
      pair->codes[0]->pdata[actions[0]], pair->codes[1]->pdata[actions[1]], change->places));
}

/* Code is known by where it first differs, so all that use an edited macro have one cause. */
static void
place_code (SwChange *change)
{
  const SwSpan *places = change->code.places;
  SwSpan place = places[places[1].source != NULL];

  change->places[0] = places[0];
  change->places[1] = places[1];
  change->cause = place.source ? (gconstpointer) (place.source->text + place.start) : change;
}

void
sw_diff_blame_code (const SwDiffPair *pair, const guint32 actions[2], SwChange *change)
{
  guint32 index = pair->edits->code_edits[0][actions[0]];

  sw_diff_explain_edit (pair, actions, &change->code);
  place_code (change);
  for (guint side = 0; side < 2 && index != SW_NONE; side++)
    change->exprs[side] = pair->edits->code.items[index].exprs[side];
}

static SwChange *
change_new (SwCodeChange code)
{
  SwChange *change = g_new (SwChange, 1);

  *change = (SwChange){ SW_CHANGE_CODE, .code = code, .evidence = SW_EVIDENCE_CODE };
  place_code (change);
  return change;
}

static SwChange *
change_new_for_actions (const SwDiffPair *pair, const guint32 actions[2])
{
  SwChange *change = change_new ((SwCodeChange){ 0 });

  sw_diff_blame_code (pair, actions, change);
  return change;
}

static gboolean
has_code (const SwDiffPair *pair, const SwCodeEdit *edit)
{
  return pair->codes[0]->pdata[edit->actions[0]] && pair->codes[1]->pdata[edit->actions[1]];
}

static SwChange *
find_listed (const SwDiffFound *found, gconstpointer cause)
{
  for (guint i = 0; i < found->changes->len; i++)
    {
      SwChange *change = found->changes->pdata[i];

      if (change->kind == SW_CHANGE_CODE && change->cause == cause)
        return change;
    }
  return NULL;
}

/* An edit, and a point just after the first machine has run its action. */
typedef struct
{
  const SwCodeEdit *edit;
  SwSearchNode node;
  gboolean is_reached;
} Target;

typedef struct
{
  const SwDiffQuery *query;
  Target targets[MAX_PROBED];
  guint n_targets;
  guint n_reached;
  guint64 n_steps;
} Probe;

static guint32
on_stepped (SwSearchNode *after, guint side, const SwStep *step, gpointer data)
{
  Probe *probe = data;

  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    for (Target *target = probe->targets; target < probe->targets + probe->n_targets; target++)
      if (!target->is_reached
          && target->edit->actions[0] == sw_diff_get_action (probe->query, side, event))
        {
          sw_search_node_copy (&target->node, after);
          target->is_reached = TRUE;
          probe->n_reached++;
        }
  if (probe->n_reached == probe->n_targets || ++probe->n_steps > PROBE_STEPS)
    sw_search_stop (probe->query->search);
  return SW_NONE;
}

static void
on_arrived (const SwSearchNode *node, gboolean is_last, gpointer data)
{
  const SwDiffQuery *query = data;

  if (!is_last)
    return;
  sw_diff_try_witness (query, node);
  sw_search_stop (query->search);
}

/* The input ends there, and the second machine runs from its first key. */
static void
finish_target (SwDiffQuery query, Target *target)
{
  SwSearchNode *node = &target->node;
  SwSearchEffort effort = { G_MAXUINT, G_MAXUINT16,
                            .cancellable = query.pair->options.cancellable };

  query.edit = target->edit;
  query.starts += node->origin;
  sw_config_init (&node->configs[1], query.starts->states[1]);
  node->floor = 0;
  node->has_ended = TRUE;
  sw_search_run (query.search, node, 1, effort, &(SwSearchVisitor){ .arrived = on_arrived },
                 &query);
}

static void
choose_targets (Probe *probe)
{
  const SwDiffPair *pair = probe->query->pair;
  const SwEdits *edits = pair->edits;
  g_autoptr (GHashTable) causes = g_hash_table_new (NULL, NULL);

  for (guint32 i = 0; i < edits->code.length && g_hash_table_size (causes) < MAX_PROBED; i++)
    if (has_code (pair, &edits->code.items[i]))
      {
        SwChange *change = change_new_for_actions (pair, edits->code.items[i].actions);

        if (g_hash_table_add (causes, (gpointer) change->cause)
            && !find_listed (probe->query->found, change->cause))
          probe->targets[probe->n_targets++].edit = &edits->code.items[i];
        sw_change_free (change);
      }
}

void
sw_diff_probe_edits (const SwDiffQuery *query)
{
  g_autofree SwSearchNode *starts = sw_diff_dup_start_nodes (query);
  SwSearchEffort effort = { .width = 1, .cancellable = query->pair->options.cancellable };
  Probe probe = { .query = query };

  choose_targets (&probe);
  if (probe.n_targets == 0)
    return;
  /* A side that has stopped takes no steps, so only the first machine runs. */
  for (guint i = 0; i < query->n_starts; i++)
    starts[i].configs[1].stop = SW_STOP_END;
  sw_search_run (query->search, starts, query->n_starts, effort,
                 &(SwSearchVisitor){ .stepped = on_stepped }, &probe);
  for (Target *target = probe.targets; target < probe.targets + probe.n_targets; target++)
    {
      if (target->is_reached)
        finish_target (*query, target);
      sw_search_node_clear (&target->node);
    }
}

/* An action whose code the other side lacks, and one there that has its role. */
static void
add_any_edit (const SwDiffPair *pair, SwDiffFound *found)
{
  for (guint32 i = 0; i < pair->machines[0]->n_actions && found->seen == 0; i++)
    {
      gboolean is_kept;
      guint32 match = sw_diff_find_edited (pair, i, &is_kept);

      if (!is_kept && match != SW_NONE && pair->codes[0]->pdata[i])
        sw_diff_add_change (found, change_new_for_actions (pair, (const guint32[]){ i, match }));
    }
}

void
sw_diff_add_edited_code (const SwDiffPair *pair, SwDiffFound *found)
{
  g_autoptr (GHashTable) causes = g_hash_table_new (NULL, NULL);

  for (guint32 i = 0; i < pair->edits->code.length; i++)
    if (has_code (pair, &pair->edits->code.items[i]))
      {
        SwChange *change = change_new_for_actions (pair, pair->edits->code.items[i].actions);

        if (!g_hash_table_add (causes, (gpointer) change->cause)
            && find_listed (found, change->cause))
          find_listed (found, change->cause)->code.n_others++;
        sw_diff_add_change (found, change);
      }
  add_any_edit (pair, found);
}

void
sw_diff_add_statements (const SwDiffPair *pair, gboolean all_entries, SwDiffFound *found)
{
  SwCodeChange code = { 0 };

  if (sw_diff_compare_statements (pair, &code))
    sw_diff_add_change (found, change_new (code));
  for (guint side = 0; side < 2 && all_entries; side++)
    for (guint32 i = 0; i < pair->machines[side]->n_entries; i++)
      if (sw_diff_is_lone_entry (pair, side, i, &code))
        sw_diff_add_change (found, change_new (code));
  code = (SwCodeChange){ 0 };
  if (all_entries && pair->scopes[0] && sw_diff_compare_callers (pair, &code))
    sw_diff_add_change (found, change_new (code));
}
