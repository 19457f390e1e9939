/* Finds what is responsible for a change: edited code that steers the runs apart, or else an edit,
 * or else the place where they part. Edits are scored by how near to that the runs touch them, and
 * then tested in that order on a hybrid. */
#include "engine/diff/replay.h"
#include "engine/machine/flattening.h"

/* An edit that is touched in the parting step counts 1, one step before it 1/2, and so on. */
#define EXPECTED_SCORE 0.4
#define UNTOUCHED_SCORE 0.001
/* For an edit that embeds an action which only one of the parting steps runs. */
#define ACTION_FACTOR 8
/* For one that is not in the parse tree where the runs part. */
#define OUTSIDE_FACTOR 0.2
/* For an edited count, where the runs part in the middle of a round. */
#define MIDDLE_FACTOR 0.25
/* For what was added or removed, which can be touched on one side only. */
#define ONE_SIDE_FACTOR 1.5
#define MAX_WITNESSES 3
#define MAX_DISTANCE 500

static gboolean
runs_role (const SwDiffPair *pair, guint side, const SwReplay *run, guint32 step, guint32 role)
{
  for (guint32 i = 0; i < run->outputs.length; i++)
    if (run->outputs.items[i].step == step
        && pair->by_role.numbers[side][run->outputs.items[i].action] == role)
      return TRUE;
  return FALSE;
}

static const SwReplayOutput *
find_edited_output (const SwDiffPair *pair, guint side, const SwReplay *run, guint32 step,
                    guint32 edit)
{
  for (guint32 i = 0; i < run->outputs.length; i++)
    if (run->outputs.items[i].step == step
        && pair->edits->code_edits[side][run->outputs.items[i].action] == edit)
      return &run->outputs.items[i];
  return NULL;
}

/* Both run an action whose code was edited, and it steers them apart. */
static gboolean
blame_code (const SwDiffPair *pair, const SwReplay runs[2], const SwParting *parting,
            SwChange *change)
{
  SwParting turn = sw_find_other_control (pair, runs);

  for (guint32 i = 0; i < runs[0].outputs.length && turn.p <= parting->p; i++)
    {
      const SwReplayOutput *first = &runs[0].outputs.items[i];
      guint32 edit = pair->edits->code_edits[0][first->action];
      const SwReplayOutput *second =
          first->step == turn.steps[0] && edit != SW_NONE
              ? find_edited_output (pair, 1, &runs[1], turn.steps[1], edit)
              : NULL;

      if (second && second->p == first->p
          && (pair->effects[0]->actions[first->action].steering != SW_STEERS_NEVER
              || pair->effects[1]->actions[second->action].steering != SW_STEERS_NEVER))
        {
          sw_diff_blame_code (pair, (const guint32[]){ first->action, second->action }, change);
          return TRUE;
        }
    }
  return FALSE;
}

static void
raise_scores (double *scores, guint64 edits, double score)
{
  for (guint i = 0; edits != 0; i++, edits >>= 1)
    if (edits & 1)
      scores[i] = MAX (scores[i], score);
}

/* in_tree holds the edits that count in full. */
static void
score_touches (const SwDiffPair *pair, guint side, const SwReplay *run, guint32 last,
               guint64 in_tree, double *scores)
{
  const SwReplayStep *parting = &run->steps.items[last];

  if (parting->fails || parting->is_end
      || (parting->pattern != 0 && parting->token[1] <= parting->p))
    raise_scores (scores, sw_touches_of_state (pair->touches, side, parting->cs), EXPECTED_SCORE);
  for (guint32 distance = 0; distance <= MIN (last, MAX_DISTANCE); distance++)
    {
      const SwReplayStep *step = parting - distance;
      guint64 edits = sw_touches_of_edge (pair->touches, side, step->edge, &step->key);

      raise_scores (scores, edits & in_tree, 1.0 / (1 + distance));
      raise_scores (scores, edits, OUTSIDE_FACTOR / (1 + distance));
    }
}

/* The edits that a run is in the middle of, before a step. */
static guint64
get_unfinished (const SwDiffPair *pair, guint side, const SwReplay *run, guint32 index)
{
  const SwReplayStep *step = &run->steps.items[index];

  return index > 0 ? sw_touches_around_state (pair->touches, side, step->cs)
                         & sw_touches_of_edge (pair->touches, side, step[-1].edge, NULL)
                   : 0;
}

static guint64
find_in_tree (const SwDiffPair *pair, guint side, const SwReplay *replay, const SwParting *parting)
{
  g_autoptr (SwRun) run = sw_witness_start_run (replay->witness, &replay->setup);
  guint32 p = (guint32) CLAMP (parting->p, 0, replay->witness->length);

  return sw_touches_of_parse (pair->touches, side, run, MAX (p, 1) - 1, p + 1);
}

/* Whether either run has by then run an action that an edit embeds. */
static gboolean
has_run_any (const SwDiffPair *pair, const SwTreeEdit *edit, const SwReplay runs[2],
             const SwParting *parting)
{
  for (guint side = 0; side < 2; side++)
    for (guint32 i = 0; i < runs[side].outputs.length; i++)
      for (guint32 j = 0; j < edit->roles.length; j++)
        if (runs[side].outputs.items[i].step <= parting->steps[side]
            && pair->by_role.numbers[side][runs[side].outputs.items[i].action]
                   == edit->roles.items[j])
          return TRUE;
  return FALSE;
}

/* Lists the roles of the actions that make the parting steps differ: those that only one runs, or
 * else the first that are out of order. For a verdict, only an action that steers counts. */
static void
list_parting_roles (const SwDiffPair *pair, const SwReplay runs[2], const SwParting *parting,
                    SwIndices *roles)
{
  gboolean is_of_actions = parting->outputs[0] || parting->outputs[1];

  for (guint side = 0; side < 2; side++)
    for (guint32 i = 0; i < runs[side].outputs.length; i++)
      {
        const SwReplayOutput *output = &runs[side].outputs.items[i];
        guint32 role = pair->by_role.numbers[side][output->action];

        if (output->step == parting->steps[side]
            && (is_of_actions || output->action == runs[side].steps.items[output->step].steerer)
            && !runs_role (pair, 1 - side, &runs[1 - side], parting->steps[1 - side], role))
          sw_vector_push (roles, role);
      }
  for (guint side = 0, n_own = roles->length; side < 2 && n_own == 0; side++)
    if (parting->outputs[side])
      sw_vector_push (roles, pair->by_role.numbers[side][parting->outputs[side]->action]);
}

static gboolean
embeds_any (const SwTreeEdit *edit, const SwIndices *roles)
{
  for (guint32 i = 0; i < edit->roles.length; i++)
    for (guint32 j = 0; j < roles->length; j++)
      if (edit->roles.items[i] == roles->items[j])
        return TRUE;
  return FALSE;
}

static guint32
get_size (const SwTreeEdit *edit)
{
  const SwExpr *expr = edit->shown.exprs[edit->shown.exprs[1] != NULL];

  return expr->span.end - expr->span.start;
}

static void
score_edits (const SwDiffPair *pair, const SwReplay runs[2], const SwParting *parting,
             const SwIndices *roles, const guint64 in_trees[2], double *totals)
{
  double scores[2][SW_MAX_TOUCHED_EDITS] = { { 0 } };
  guint64 unfinished = 0;

  for (guint side = 0; side < 2; side++)
    {
      score_touches (pair, side, &runs[side], parting->steps[side], in_trees[side], scores[side]);
      unfinished |= get_unfinished (pair, side, &runs[side], parting->steps[side]);
    }
  for (guint32 i = 0; i < pair->edits->tree.length; i++)
    {
      const SwTreeEdit *edit = &pair->edits->tree.items[i];

      totals[i] = edit->shown.exprs[0] && edit->shown.exprs[1]
                      ? scores[0][i] + scores[1][i]
                      : ONE_SIDE_FACTOR * MAX (scores[0][i], scores[1][i]);
      totals[i] *= edit->is_of_count && unfinished >> i & 1 ? MIDDLE_FACTOR : 1;
      if (embeds_any (edit, roles))
        totals[i] = ACTION_FACTOR * (totals[i] + UNTOUCHED_SCORE);
      else if (edit->only_actions && !(edit->steers && has_run_any (pair, edit, runs, parting)))
        totals[i] = 0;
    }
}

/* Of the edits that are not ruled out, by a score below 0; SW_NONE if there are none. Of two that
 * score alike, the inner is taken. */
static guint32
find_best (const SwEdits *edits, const double *scores)
{
  guint32 best = SW_NONE;

  for (guint32 i = 0; i < edits->tree.length; i++)
    if (scores[i] >= 0
        && (best == SW_NONE || scores[i] > scores[best]
            || (scores[i] == scores[best]
                && get_size (&edits->tree.items[i]) < get_size (&edits->tree.items[best]))))
      best = i;
  return best;
}

static gboolean
has_rival (const SwEdits *edits, const double *scores, guint32 best, double least)
{
  for (guint32 i = 0; i < edits->tree.length; i++)
    if (scores[i] > least
        && edits->tree.items[i].shown.cause != edits->tree.items[best].shown.cause)
      return TRUE;
  return FALSE;
}

/* The best that a hybrid shows to have a part; or else the best that was touched, and that none
 * clears; or else the best that was touched. */
static const SwTreeEdit *
test_edits (const SwDiffPair *pair, const SwHybridTest *test, double *scores)
{
  const SwEdits *edits = pair->edits;
  const SwTreeEdit *touched = NULL, *possible = NULL;

  for (guint32 best; (best = find_best (edits, scores)) != SW_NONE;)
    {
      const SwTreeEdit *edit = &edits->tree.items[best];
      SwPartTaken part;

      if (possible && scores[best] == 0)
        break;
      part = sw_hybrids_test (pair->hybrids, edit, test);
      if (part == SW_HAS_PART)
        return edit;
      if (scores[best] > 0 && !touched)
        touched = edit;
      if (scores[best] > 0 && !possible && part == SW_MAY_HAVE_PART)
        possible = edit;
      for (guint32 i = 0; i < edits->tree.length; i++)
        if (edits->tree.items[i].shown.cause == edit->shown.cause)
          scores[i] = -1;
    }
  return possible ? possible : touched;
}

/* The parse trees and the hybrids cost more than the origins, so they only decide between rivals.
 */
static const SwTreeEdit *
choose_edit (const SwDiffPair *pair, const SwReplay runs[2], const SwParting *parting,
             const SwIndices *roles)
{
  const SwEdits *edits = pair->edits;
  SwHybridTest test = { { runs[0].witness, runs[1].witness },
                        { &runs[0].setup, &runs[1].setup },
                        parting->outputs[0] || parting->outputs[1],
                        .p = parting->p };
  guint64 in_trees[] = { G_MAXUINT64, G_MAXUINT64 };
  double scores[SW_MAX_TOUCHED_EDITS];
  guint32 best;

  score_edits (pair, runs, parting, roles, in_trees, scores);
  best = find_best (edits, scores);
  if (scores[best] > 0 && !has_rival (edits, scores, best, -1))
    return &edits->tree.items[best];
  if (has_rival (edits, scores, best, 0))
    {
      for (guint side = 0; side < 2; side++)
        in_trees[side] = find_in_tree (pair, side, &runs[side], parting);
      score_edits (pair, runs, parting, roles, in_trees, scores);
    }
  return test_edits (pair, &test, scores);
}

/* Whether nothing but one edit can make the runs differ, so that no origins are needed. */
static gboolean
has_one_suspect (const SwDiffPair *pair)
{
  const SwMachine *const *machines = pair->machines;

  return pair->edits->tree.length == 1 && pair->edits->code.length == 0
         && machines[0]->alphabet.min == machines[1]->alphabet.min
         && machines[0]->alphabet.max == machines[1]->alphabet.max
         && g_strcmp0 (sw_machine_find_entry_name (machines[0], pair->compilations[0]->start),
                       sw_machine_find_entry_name (machines[1], pair->compilations[1]->start))
                == 0;
}

static void
blame_edit (const SwEdits *edits, const SwTreeEdit *edit, SwChange *change)
{
  guint n_edits = 0;

  change->rule = g_strdup (edit->shown.rule);
  change->cause = edit->shown.cause;
  for (guint side = 0; side < 2; side++)
    {
      change->places[side] = edit->shown.places[side];
      change->exprs[side] = edit->shown.exprs[side];
    }
  for (guint32 i = 0; i < edits->tree.length; i++)
    n_edits +=
        edits->tree.items[i].shown.cause == change->cause && !edits->tree.items[i].only_actions;
  if (change->kind <= SW_CHANGE_NOW_REJECTED)
    change->n_more_alike = CLAMP (n_edits, 1, MAX_WITNESSES) - 1;
}

/* Where states have names, the runs are as they were up to the last step that both take from a
 * state of one name. */
static guint32
find_last_shared_step (const SwDiffPair *pair, const SwReplay runs[2], const SwParting *parting)
{
  for (guint32 i = MIN (parting->steps[0], parting->steps[1]) + 1; i-- > 0;)
    if (g_strcmp0 (pair->machines[0]->states[runs[0].steps.items[i].cs].name,
                   pair->machines[1]->states[runs[1].steps.items[i].cs].name)
        == 0)
      return i;
  return SW_NONE;
}

/* What a step reads its key with. Failing that, what it expects, or what led to it. */
static const SwOrigin *
find_origin (const SwDiffPair *pair, guint side, const SwReplay *run, guint32 last)
{
  const SwReplayStep *step = &run->steps.items[last];
  const SwState *state = &pair->machines[side]->states[step->cs];
  const SwOrigin *origin = sw_touches_find_origin (pair->touches, side, step->edge, &step->key);

  /* A guard may have kept it from the key. */
  for (guint32 i = 0; !origin && i < state->n_transitions; i++)
    if (state->transitions[i].low <= step->key && step->key <= state->transitions[i].high)
      origin = sw_touches_find_origin (pair->touches, side,
                                       sw_state_get_edge (state, &state->transitions[i]), NULL);
  if (!origin && sw_machine_has_moves (pair->machines[side]) && !step->is_end)
    return NULL;
  for (guint32 i = 0; !origin && i < state->n_edges; i++)
    origin = sw_touches_find_origin (pair->touches, side, state->first_edge + i, NULL);
  while (!origin && step-- > run->steps.items)
    origin = sw_touches_find_origin (pair->touches, side, step->edge, &step->key);
  return origin;
}

/* Where a statechart declares the last of the active states; or else the start of the file. */
static SwSpan
locate_state (const SwCompilation *compilation, guint32 state)
{
  const SwFlattening *flattening = compilation->machine->flattening;
  SwList active = flattening ? flattening->active[state] : (SwList){ 0 };

  return active.length > 0
             ? compilation->statechart->vertices[active.items[active.length - 1]]->name_span
             : (SwSpan){ compilation->source, 0, 0 };
}

static void
blame_place (const SwDiffPair *pair, const SwReplay runs[2], const SwParting *parting,
             SwChange *change)
{
  gboolean has_names = pair->machines[0]->has.state_names && pair->machines[1]->has.state_names;
  guint32 shared = has_names ? find_last_shared_step (pair, runs, parting) : SW_NONE;

  for (guint side = 0; side < 2; side++)
    {
      guint32 step = shared != SW_NONE ? shared : parting->steps[side];
      const SwMachine *machine = sw_touches_get_machine (pair->touches, side);
      const SwState *state = &machine->states[runs[side].steps.items[step].cs];
      const SwOrigin *origin = find_origin (pair, side, &runs[side], step);

      if (origin || side == 1)
        change->places[side] =
            origin ? origin->literal
                   : locate_state (pair->compilations[side], runs[side].steps.items[step].cs);
      change->exprs[side] = origin ? sw_touches_get_expr (pair->touches, side, origin) : NULL;
      if (side == 1 && machine->has.state_names)
        {
          change->rule = g_strdup (state->name);
          change->cause = state;
        }
      else if (side == 1 && origin && origin->rule != SW_NONE)
        {
          const SwRule *rule = &machine->rules[origin->rule];

          change->rule = g_strdup (rule->name);
          change->cause = sw_spec_find_definition (pair->compilations[1]->spec, rule->name);
        }
    }
}

void
sw_diff_blame (const SwDiffPair *pair, const SwReplay runs[2], const SwParting *parting,
               SwChange *change)
{
  const SwEdits *edits = pair->edits;
  const SwTreeEdit *edit = NULL;
  g_auto (SwIndices) roles = { 0 };

  list_parting_roles (pair, runs, parting, &roles);
  if (has_one_suspect (pair))
    edit = edits->tree.items;
  else if (edits->tree.length > 0 && edits->tree.length <= SW_MAX_TOUCHED_EDITS)
    edit = choose_edit (pair, runs, parting, &roles);
  if (!(edit && embeds_any (edit, &roles)) && blame_code (pair, runs, parting, change))
    return;
  if (edit)
    blame_edit (edits, edit, change);
  else
    blame_place (pair, runs, parting, change);
}
