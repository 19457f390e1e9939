#include "engine/check/checker.h"

/* One step of a run takes about as long as this many of the steps that the limit counts. */
#define RUN_STEP_COST 400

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
    .effects = sw_compilation_get_effects (compilation),
    .words = g_string_chunk_new (1024),
    .explosions = g_hash_table_new (NULL, NULL),
    .instances = g_hash_table_new (g_str_hash, g_str_equal),
    .links = g_hash_table_new (NULL, NULL),
  };
  if (spec == NULL)
    return;
  sw_checker_find_flows (checker);
  for (guint32 i = 0; i < checker->machine->n_entries; i++)
    if (checker->machine->entries[i].is_instance)
      g_hash_table_insert (checker->instances, (gpointer) checker->machine->entries[i].name,
                           (gpointer) &checker->machine->entries[i]);
  for (guint32 i = 0; i < spec->n_actions; i++)
    checker->has_actions |=
        checker->machine->actions[i].is_used && checker->effects->actions[i].condition == SW_NONE;
  checker->tells_rounds_apart = !checker->has_actions || options->with_notes;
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
  g_free (checker->flows);
  g_free (checker->list_flows);
  g_free (checker->is_built);
  sw_vector_clear (&checker->built);
  g_hash_table_unref (checker->explosions);
  g_string_chunk_free (checker->words);
  g_hash_table_unref (checker->instances);
  g_hash_table_unref (checker->links);
}

gboolean
sw_checker_is_cancelled (const SwChecker *checker)
{
  return g_cancellable_is_cancelled (checker->options->cancellable);
}

gboolean
sw_checker_has_goto_style (const SwChecker *checker)
{
  SwHost host = checker->machine->host;

  return host == SW_HOST_C || host == SW_HOST_D || host == SW_HOST_GO;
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

const SwEntry *
sw_checker_find_root_entry (const SwChecker *checker, const SwDefinition *definition)
{
  return g_hash_table_lookup (checker->instances, definition->name);
}

guint32
sw_checker_find_root_state (const SwChecker *checker, const SwDefinition *definition)
{
  const SwEntry *entry = sw_checker_find_root_entry (checker, definition);

  if (checker->compilation->only != NULL)
    return checker->machine->start;
  return entry != NULL ? entry->state : SW_NONE;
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

  return sw_explore (checker->effects, start, &options);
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

  return reach != NULL ? sw_reach_dup_draft (reach, goal, index) : NULL;
}

static SwRunSetup
get_setup (const SwChecker *checker, guint32 start)
{
  return (SwRunSetup){ .effects = checker->effects,
                       .start = start,
                       .limits = checker->options->limits };
}

SwRun *
sw_checker_start_run (const SwChecker *checker, const SwWitness *witness, guint32 start)
{
  SwRunSetup setup = get_setup (checker, start);

  return sw_witness_start_run (witness, &setup);
}

static gboolean
is_same_move (const SwStep *step, gconstpointer data)
{
  const SwStep *other = data;

  return step->p == other->p && step->edge == other->edge;
}

void
sw_checker_complete_witness (const SwChecker *checker, SwFinding *finding)
{
  SwRunSetup setup = get_setup (checker, checker->compilation->start);
  g_autoptr (SwRun) run = NULL;
  SwStep last = { .edge = SW_NONE };
  const SwStep *step;

  if (finding->witness == NULL || finding->witness->is_complete)
    return;
  if (finding->entry != NULL)
    setup.start = sw_compilation_find_start (checker->compilation, finding->entry);
  run = sw_witness_start_run (finding->witness, &setup);
  while ((step = sw_run_step (run)) != NULL)
    for (guint i = 0; i < finding->edges->len; i++)
      last = step->edge == g_array_index (finding->edges, guint32, i) ? *step : last;
  if ((last.edge != SW_NONE || finding->edges->len == 0)
      && sw_witness_complete (finding->witness, &setup,
                              last.edge != SW_NONE ? &(SwClaim){ is_same_move, &last } : NULL))
    return;
  g_clear_pointer (&finding->witness, sw_witness_free);
  for (guint r = 0; r < 2; r++)
    g_array_set_size (finding->readings[r], 0);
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

SwKey
sw_checker_pick_key (const SwChecker *checker, guint32 edge)
{
  const SwMachine *machine = checker->machine;
  const SwState *state = &machine->states[machine->edges[edge].source];
  guint best = G_MAXUINT;
  SwKey key = 0;

  for (guint32 i = machine->edges[edge].first_transition; i < machine->edges[edge].end_transition;
       i++)
    if (sw_state_get_edge (state, &state->transitions[i]) == edge)
      {
        SwRange range = { state->transitions[i].low, state->transitions[i].high };
        guint rank;
        SwKey candidate = sw_pick_readable_key (machine, &range, 1, &rank);

        if (rank < best)
          key = candidate;
        best = MIN (best, rank);
      }
  return key;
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

const SwTraits *
sw_checker_get_traits (SwChecker *checker, guint32 action)
{
  return &checker->effects->actions[action].traits;
}

SwWeight
sw_checker_weigh (SwChecker *checker, const SwEmbedding *embedding)
{
  SwWeight weight = sw_checker_get_traits (checker, embedding->action->index)->weight;

  /* An empty action in the file that embeds it stands for code that is yet to be written. */
  return weight == SW_WEIGHT_NONE && embedding->span.source == embedding->action->span.source
             ? SW_WEIGHT_FULL
             : weight;
}
