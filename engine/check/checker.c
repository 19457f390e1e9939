#include "engine/check/checker.h"

/* One step of a run takes about as long as this many of the steps that the limit counts. */
#define RUN_STEP_COST 400
#define ALL_FLOWS (SW_FLOW_JUMPS | SW_FLOW_CALLS | SW_FLOW_MOVES | SW_FLOW_BREAKS)

/* Works backwards, since a branch only ever skips forwards. */
static guint8
find_flow (const SwActionEffects *action)
{
  guint32 n = action->n_effects;
  g_autofree guint8 *always = g_new0 (guint8, n + 1);

  for (guint32 i = n; i-- > 0;)
    {
      const SwEffect *effect = &action->effects[i];

      switch (effect->kind)
        {
        case SW_EFFECT_BRANCH:
          always[i] = always[i + 1] & always[MIN (n, i + 1 + effect->skip)];
          break;
        case SW_EFFECT_SKIP:
          always[i] = always[MIN (n, i + 1 + effect->skip)];
          break;
        case SW_EFFECT_MOVE:
        case SW_EFFECT_EXEC:
          always[i] = always[i + 1] | SW_FLOW_MOVES;
          break;
        case SW_EFFECT_NEXT:
          always[i] = always[i + 1] | SW_FLOW_JUMPS;
          break;
        case SW_EFFECT_GOTO:
        case SW_EFFECT_RETURN:
          always[i] = SW_FLOW_JUMPS;
          break;
        case SW_EFFECT_CALL:
          always[i] = SW_FLOW_CALLS;
          break;
        case SW_EFFECT_BREAK:
          always[i] = SW_FLOW_BREAKS;
          break;
        case SW_EFFECT_LEAVE:
          always[i] = ALL_FLOWS;
          break;
        default:
          always[i] = always[i + 1];
        }
    }
  return always[0] | (action->steering != SW_STEERS_NEVER ? SW_FLOW_MAY_STEER : 0);
}

static void
find_flows (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;

  checker->flows = g_new0 (guint8, machine->n_actions + 1);
  checker->list_flows = g_new0 (guint8, machine->n_lists);
  for (guint32 i = 0; i < machine->n_actions; i++)
    checker->flows[i] = find_flow (&checker->effects->actions[i]);
  /* Lists of other things than actions get a value too, which nothing reads. */
  for (guint32 i = 0; i < machine->n_lists; i++)
    for (guint32 j = 0; j < machine->lists[i].length; j++)
      checker->list_flows[i] |=
          checker->flows[MIN (machine->lists[i].items[j], machine->n_actions)];
}

static guint
count_inner (const SwExpr *expr)
{
  return expr->kind == SW_EXPR_REFERENCE ? 1 : sw_expr_count_children (expr);
}

/* Definitions can nest more deeply than the C stack bears. */
static void
list_built (SwChecker *checker, const SwExpr *root)
{
  SwExprs path = { 0 };
  g_auto (SwIndices) done = { 0 };

  checker->is_built[root->index] = TRUE;
  sw_vector_push (&path, root);
  sw_vector_push (&done, 0);
  while (path.length > 0)
    {
      const SwExpr *expr = sw_vector_last (&path);
      guint next = sw_vector_last (&done)++;
      const SwExpr *inner;

      if (next == count_inner (expr))
        {
          sw_vector_push (&checker->built, expr);
          path.length--;
          done.length--;
          continue;
        }
      inner =
          expr->kind == SW_EXPR_REFERENCE ? expr->definition->expr : sw_expr_get_child (expr, next);
      if (!checker->is_built[inner->index])
        {
          checker->is_built[inner->index] = TRUE;
          sw_vector_push (&path, inner);
          sw_vector_push (&done, 0);
        }
    }
  sw_vector_clear (&path);
}

void
sw_checker_init (SwChecker *checker, SwReport *report, const SwCheckOptions *options)
{
  SwCompilation *compilation = report->compilation;
  const SwSpec *spec = compilation->spec;

  *checker = (SwChecker){
    .compilation = compilation,
    .machine = compilation->machine,
    .spec = spec,
    .options = options,
    .report = report,
    .effects = sw_effects_new (compilation->machine),
    .words = g_string_chunk_new (1024),
    .links = g_hash_table_new (NULL, NULL),
  };
  if (spec == NULL)
    return;
  find_flows (checker);
  for (guint32 i = 0; i < spec->n_actions; i++)
    checker->has_actions |=
        checker->machine->actions[i].is_used && checker->effects->actions[i].condition == SW_NONE;
  checker->tells_rounds_apart = !checker->has_actions || options->with_notes;
  checker->weights = g_new0 (guint8, spec->n_actions + 1);
  checker->is_timeless = g_new0 (guint8, spec->n_actions + 1);
  checker->is_built = g_new0 (guint8, spec->n_exprs);
  for (guint i = 0; i < spec->n_definitions; i++)
    if (sw_checker_is_root (checker, spec->definitions[i])
        && !checker->is_built[spec->definitions[i]->expr->index])
      list_built (checker, spec->definitions[i]->expr);
}

void
sw_checker_clear (SwChecker *checker)
{
  g_clear_pointer (&checker->reach, sw_reach_free);
  g_clear_pointer (&checker->with_origins, sw_machine_unref);
  sw_effects_unref (checker->effects);
  g_free (checker->flows);
  g_free (checker->weights);
  g_free (checker->is_timeless);
  g_free (checker->list_flows);
  g_free (checker->is_built);
  sw_vector_clear (&checker->built);
  sw_indices_clear (&checker->explosions);
  g_string_chunk_free (checker->words);
  g_hash_table_unref (checker->links);
}

gboolean
sw_checker_is_cancelled (const SwChecker *checker)
{
  return g_cancellable_is_cancelled (checker->options->cancellable);
}

gboolean
sw_checker_wants (const SwChecker *checker, SwSeverity severity)
{
  if (checker->options->errors_only)
    return severity == SW_SEVERITY_ERROR;
  return severity != SW_SEVERITY_NOTE || checker->options->with_notes;
}

gboolean
sw_checker_is_root (const SwChecker *checker, const SwDefinition *definition)
{
  const SwDefinition *only = checker->compilation->only;

  return only != NULL ? definition == only : definition->is_instance;
}

guint32
sw_checker_find_root_state (const SwChecker *checker, const SwDefinition *definition)
{
  const SwMachine *machine = checker->machine;

  if (checker->compilation->only != NULL)
    return machine->start;
  for (guint32 i = 0; i < machine->n_entries; i++)
    if (machine->entries[i].is_instance && g_str_equal (machine->entries[i].name, definition->name))
      return machine->entries[i].state;
  return SW_NONE;
}

SwFinding *
sw_checker_add (SwChecker *checker, SwFindingKind kind, SwSeverity severity, SwSpan span,
                char *message, const char *fix)
{
  SwFinding *finding = sw_finding_new (kind, severity, span, message, fix);

  g_ptr_array_add (checker->report->findings, finding);
  return finding;
}

void
sw_checker_add_unchecked (SwChecker *checker, SwSpan span, char *message)
{
  SwUnchecked unchecked = { span, message };

  g_array_append_val (checker->report->unchecked, unchecked);
}

SwReach *
sw_checker_explore (const SwChecker *checker, guint32 start)
{
  SwExploreOptions options = {
    .budget = sw_limits_get (checker->options->limits, SW_LIMIT_CHECK_STEPS) / RUN_STEP_COST + 1,
    .cancellable = checker->options->cancellable,
  };

  return sw_explore (checker->machine, start, &options);
}

SwReach *
sw_checker_get_reach (SwChecker *checker)
{
  if (checker->reach == NULL)
    checker->reach = sw_checker_explore (checker, checker->compilation->start);
  return checker->reach;
}

SwWitness *
sw_checker_dup_witness (SwChecker *checker, SwGoal goal, guint32 index)
{
  SwReach *reach = sw_checker_get_reach (checker);

  return reach != NULL ? sw_reach_dup_witness (reach, goal, index) : NULL;
}

SwRun *
sw_checker_start_run (const SwChecker *checker, const SwWitness *witness, guint32 start)
{
  SwRunSetup setup = { .effects = checker->effects,
                       .start = start,
                       .limits = checker->options->limits };

  return sw_witness_start_run (witness, &setup);
}

void
sw_checker_show_edge (SwChecker *checker, SwFinding *finding, guint32 edge)
{
  g_array_append_val (finding->edges, edge);
  if (finding->witness == NULL && sw_checker_wants (checker, finding->severity))
    finding->witness = sw_checker_dup_witness (checker, SW_GOAL_EDGE, edge);
}

void
sw_checker_show_key (SwChecker *checker, SwFinding *finding, guint32 state, SwKey key)
{
  guint32 edge = sw_machine_find_edge (checker->machine, state, key, SW_NONE, 0);
  SwWitness *witness = sw_checker_dup_witness (checker, SW_GOAL_STATE, state);

  if (witness == NULL
      || (finding->witness != NULL && finding->witness->length <= witness->length + 1))
    {
      sw_witness_free (witness);
      return;
    }
  witness->keys = g_renew (SwKey, witness->keys, witness->length + 1);
  witness->keys[witness->length++] = key;
  sw_witness_free (finding->witness);
  finding->witness = witness;
  g_array_set_size (finding->edges, 0);
  if (edge != SW_NONE)
    g_array_append_val (finding->edges, edge);
}

SwSpan
sw_checker_find_edge_span (SwChecker *checker, guint32 edge)
{
  const SwMachine *machine = checker->machine;
  SwList origins;

  if (machine->n_origins == 0)
    {
      if (checker->with_origins == NULL)
        checker->with_origins =
            sw_compilation_rebuild (checker->compilation, SW_ORIGINS_MERGED,
                                    checker->options->limits, checker->options->cancellable);
      machine = checker->with_origins;
    }
  if (machine == NULL || (origins = machine->lists[machine->edges[edge].origins]).length == 0)
    return checker->spec->span;
  return machine->origins[origins.items[0]].literal;
}

guint
sw_checker_get_edge_flow (const SwChecker *checker, guint32 edge)
{
  const SwMachine *machine = checker->machine;
  const SwEdge *taken = &machine->edges[edge];
  guint flow = checker->list_flows[machine->states[taken->source].from_actions]
               | checker->list_flows[taken->actions];

  return flow & SW_FLOW_JUMPS
             ? flow
             : flow | checker->list_flows[machine->states[taken->target].to_actions];
}

static void
add_pattern_action (const SwMachine *machine, guint32 pattern, SwIndices *actions)
{
  guint32 action = sw_machine_get_pattern_action (machine, pattern);

  if (action != SW_NONE)
    sw_vector_push (actions, action);
}

void
sw_checker_list_actions (const SwChecker *checker, guint32 list, SwIndices *actions)
{
  const SwMachine *machine = checker->machine;

  for (guint32 i = 0; i < machine->lists[list].length; i++)
    {
      guint32 index = machine->lists[list].items[i];
      const SwAction *action = &machine->actions[index];

      if (action->kind == SW_ACTION_USER)
        sw_vector_push (actions, index);
      else if (action->kind == SW_ACTION_SWITCH)
        for (guint32 j = 0; j < machine->lists[action->patterns].length; j++)
          add_pattern_action (machine, machine->lists[action->patterns].items[j], actions);
      else if (action->kind >= SW_ACTION_LAST)
        add_pattern_action (machine, action->pattern, actions);
    }
}

gboolean
sw_checker_list_has (const SwChecker *checker, guint32 list, guint32 action)
{
  const SwList *actions = &checker->machine->lists[list];

  for (guint32 i = 0; i < actions->length; i++)
    if (actions->items[i] == action)
      return TRUE;
  return FALSE;
}

const SwEffect *
sw_checker_find_effect (const SwChecker *checker, guint32 action, SwEffectKind kind)
{
  const SwActionEffects *effects = &checker->effects->actions[action];

  for (guint32 i = 0; i < effects->n_effects; i++)
    if (effects->effects[i].kind == kind)
      return &effects->effects[i];
  return NULL;
}
