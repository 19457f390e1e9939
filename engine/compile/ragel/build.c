#include "engine/compile/ragel/build.h"

#include "engine/compile/fsm/epsilon.h"
#include "engine/compile/fsm/trim.h"
#include "engine/compile/ragel-order/stepwise.h"
#include "engine/compile/ragel/assemble.h"
#include "engine/compile/ragel/finish.h"
#include "engine/compile/ragel/memo.h"

#include <glib/gi18n-lib.h>
#include <pthread.h>
#include <string.h>

/* The walk recurses through definitions. Deeper than this, it gets a stack of its own. */
#define SHALLOW_DEPTH 1000
#define STACK_PER_LEVEL 2048

typedef struct
{
  SwWalk walk;
  const SwFile *file;
  GPtrArray *roots; /* the definitions that make the machine, then the exports */
  guint n_built;
  gboolean is_whole;
  guint first_diagnostic;
  SwMachine *machine;
} Build;

static gboolean
has_error (const Build *build)
{
  const GPtrArray *diagnostics = build->walk.store.diagnostics;

  for (guint i = build->first_diagnostic; i < diagnostics->len; i++)
    if (((const SwDiagnostic *) diagnostics->pdata[i])->severity == SW_SEVERITY_ERROR)
      return TRUE;
  return build->walk.store.must_restart;
}

static void
list_roots (Build *build, const SwBuildOptions *options, const SwDefinition *unnamed)
{
  const SwDefinition *alone = options->only_expr != NULL ? unnamed : options->only;
  const SwSpec *spec = build->walk.spec;

  build->is_whole = alone == NULL;
  if (alone != NULL)
    g_ptr_array_add (build->roots, (gpointer) alone);
  for (guint i = 0; i < spec->n_definitions && alone == NULL; i++)
    if (spec->definitions[i]->is_instance)
      g_ptr_array_add (build->roots, (gpointer) spec->definitions[i]);
  build->n_built = build->roots->len;
  for (guint i = 0; i < spec->n_definitions && options->only_expr == NULL; i++)
    if (spec->definitions[i]->is_exported)
      g_ptr_array_add (build->roots, (gpointer) spec->definitions[i]);
}

/* Ragel crashes on a jump to a label whose state is gone. Here the jump leads to a dead end. */
static void
replace_lost_entries (SwGraph *graph, const SwNames *names)
{
  g_autofree guint8 *has_state = g_malloc0 (names->all.length);

  for (guint32 i = 0; i < graph->entries.length; i++)
    has_state[graph->entries.items[i].name] = TRUE;
  for (guint32 i = 0; i < names->all.length; i++)
    if (names->all.items[i].is_entry && !has_state[i])
      sw_graph_add_entry (graph, i, sw_graph_add_node (graph, (SwNode){ 0 }));
}

static void
merge_entries (SwWalk *walk, SwGraph *graph)
{
  g_auto (SwIndices) merged = { 0 };
  guint32 first_new = graph->nodes.length;

  sw_graph_merge_entries (graph, &merged);
  for (guint32 i = first_new; i < graph->nodes.length; i++)
    {
      SwList at_end = sw_cargo_get_list (&walk->store, graph->nodes.items[i].cargo, SW_FIELD_EOF);

      if (at_end.length > 0 && at_end.items[at_end.length - 1] >= walk->spec->n_actions)
        graph->nodes.items[i].flags |= SW_NODE_NO_RESTART;
    }
  for (guint32 i = 0; i < merged.length && !walk->store.has_failed; i++)
    sw_store_report (&walk->store, SW_SEVERITY_WARNING, SW_CAUSE_QUIRK,
                     walk->names.all.items[merged.items[i]].span, "%s",
                     _ ("a repetition gives this more than one state, and Ragel’s entry point for "
                        "them can lead to a dead end; jump to a label outside the repetition"));
}

/* The machine starts at main, or else at the last instance. */
static SwGraph *
build_instances (Build *build)
{
  SwWalk *walk = &build->walk;
  SwGraph *whole = NULL;
  gboolean has_main = FALSE;

  for (guint i = 0; i < build->n_built; i++)
    {
      const SwDefinition *root = build->roots->pdata[i];
      SwGraph *graph = sw_walk_root (walk, root);

      walk->store.span = root->expr->span;
      merge_entries (walk, graph);
      sw_graph_finish (graph);

      guint32 start = whole != NULL ? sw_graph_absorb (whole, graph) : (whole = graph)->start;

      whole->start = has_main ? whole->start : start;
      has_main |= g_strcmp0 (root->name, "main") == 0;
    }
  replace_lost_entries (whole, &walk->names);
  sw_graph_sort_entries (whole);
  return whole;
}

static gboolean
is_one_key (SwGraph *graph)
{
  sw_graph_trim (graph);

  SwNode start = graph->nodes.items[graph->start];
  const SwArc *arc = sw_graph_get_arcs (graph, start);

  return graph->nodes.length == 2 && !sw_graph_is_final (graph, graph->start) && start.n_arcs == 1
         && arc->low == arc->high && sw_graph_is_final (graph, arc->target)
         && graph->nodes.items[arc->target].n_arcs == 0;
}

/* All exports, and the imports that the machine uses. */
static GArray *
name_keys (Build *build)
{
  SwWalk *walk = &build->walk;
  GArray *names = g_array_new (FALSE, FALSE, sizeof (SwKeyName));
  guint32 n_rules = walk->rules.length;
  guint32 n_origins = walk->origins.length;

  for (guint i = build->n_built; i < build->roots->len && !walk->store.has_failed; i++)
    {
      const SwDefinition *root = build->roots->pdata[i];
      g_autoptr (SwGraph) graph = sw_walk_root (walk, root);

      if (is_one_key (graph))
        g_array_append_vals (names, &(SwKeyName){ root->name, graph->arcs.items[0].low, TRUE }, 1);
      else if (!walk->store.has_failed)
        sw_store_report (&walk->store, SW_SEVERITY_ERROR, SW_CAUSE_OTHER, root->name_span,
                         _ ("“%s” is exported, so it must match exactly one key"), root->name);
    }
  walk->rules.length = n_rules;
  walk->origins.length = n_origins;
  for (guint i = 0; i < walk->spec->n_definitions; i++)
    {
      const SwDefinition *definition = walk->spec->definitions[i];
      const SwExpr *expr = definition->expr;

      if (definition->is_imported && walk->survey.definitions[i].n_uses > 0
          && expr->literal.n_sets == 1 && expr->literal.sets->n_ranges == 1)
        g_array_append_vals (
            names, &(SwKeyName){ definition->name, expr->literal.sets->ranges->low, FALSE }, 1);
    }
  return names;
}

static void
note_call (const SwPiece *piece, gpointer has_call)
{
  *(guint8 *) has_call |= piece->kind == SW_PIECE_FCALL;
}

/* A flag for each action, the scanners' own included. The caller frees them. */
static guint8 *
find_calls (const SwWalk *walk)
{
  const SwSpec *spec = walk->spec;
  guint8 *has_call = g_malloc0 (sw_scanner_get_switch (spec, walk->scanners.length));

  for (guint i = 0; i < spec->n_actions; i++)
    sw_code_foreach_piece (spec->actions[i]->code, note_call, &has_call[i]);
  for (guint32 i = 0; i < walk->scanners.length; i++)
    for (guint j = 0; j < walk->scanners.items[i].expr->scanner.n_patterns; j++)
      {
        const SwPatternDef *pattern = &walk->scanners.items[i].expr->scanner.patterns[j];

        if (pattern->action == NULL || !has_call[pattern->action->index])
          continue;
        has_call[sw_scanner_get_switch (spec, i)] = TRUE;
        for (SwActionKind kind = SW_ACTION_LAST; kind <= SW_ACTION_LAG; kind++)
          has_call[sw_scanner_get_pattern_action (spec, kind, pattern->number)] = TRUE;
      }
  return has_call;
}

static void
refuse_calls_in_patterns (Build *build, const guint8 *has_call)
{
  SwWalk *walk = &build->walk;

  for (guint i = 0; i < walk->spec->n_actions; i++)
    if (has_call[i] && walk->survey.action_places[i] & SW_IN_PATTERN
        && build->machine->actions[i].is_used)
      sw_store_report (&walk->store, SW_SEVERITY_ERROR, SW_CAUSE_OTHER,
                       walk->spec->actions[i]->span, "%s",
                       _ ("in a scanner, only a pattern’s own action can use fcall"));
}

static void *
run (void *data)
{
  Build *build = data;
  SwWalk *walk = &build->walk;
  const SwSpec *spec = walk->spec;
  g_autofree guint8 *has_call = NULL;
  g_autoptr (SwGraph) graph = NULL;
  g_autoptr (GArray) key_names = NULL;

  sw_names_init (&walk->names, &walk->store, spec, &walk->survey,
                 (const SwDefinition **) build->roots->pdata, build->roots->len,
                 build->is_whole ? build->n_built : 0);
  if (has_error (build))
    return NULL;
  graph = build_instances (build);
  key_names = name_keys (build);
  if (has_error (build))
    return NULL;
  has_call = find_calls (walk);
  if (spec->n_patterns > 0)
    sw_graph_clear_ts_on_entry (graph, spec, has_call);
  if (walk->store.is_stepwise)
    sw_graph_fuse_arcs (graph);
  build->machine = sw_assemble (walk, build->file, graph, key_names);
  refuse_calls_in_patterns (build, has_call);
  return NULL;
}

static void
run_on_large_stack (Build *build)
{
  gsize size = (gsize) build->walk.survey.depth * STACK_PER_LEVEL;
  pthread_attr_t attributes;
  pthread_t thread;

  if (!sw_store_check (&build->walk.store, size))
    return;
  pthread_attr_init (&attributes);
  pthread_attr_setstacksize (&attributes, size);
  if (pthread_create (&thread, &attributes, run, build) == 0)
    pthread_join (thread, NULL);
  else
    sw_store_pass_limit (&build->walk.store, SW_LIMIT_MEMORY);
  pthread_attr_destroy (&attributes);
}

static void
clear_walk (SwWalk *walk)
{
  for (guint i = 0; i < walk->spec->n_definitions; i++)
    sw_memo_free (walk->memos[i]);
  for (guint32 i = 0; i < walk->scanners.length; i++)
    sw_indices_clear (&walk->scanners.items[i].switched);
  g_free ((gpointer) walk->memos);
  g_free (walk->guard_names);
  g_free (walk->refs.items);
  g_free (walk->rules.items);
  g_free (walk->origins.items);
  g_free (walk->scanners.items);
  sw_names_clear (&walk->names);
  sw_survey_clear (&walk->survey);
  sw_store_clear (&walk->store);
}

/* What the survey can tell of stepwise.h's cases. */
static gboolean
starts_stepwise (const SwWalk *walk, SwMinimize minimize)
{
  return walk->survey.has_conditions || walk->survey.has_epsilons
         || (walk->spec->n_patterns > 0
             && (minimize == SW_MINIMIZE_END || minimize == SW_MINIMIZE_NONE));
}

typedef struct
{
  gboolean must_restart;
  guint n_observed; /* operators */
} Attempt;

static SwMachine *
attempt_build (const SwFile *file, const SwSpec *spec, const SwBuildOptions *options,
               GPtrArray *diagnostics, Attempt *attempt)
{
  g_autoptr (GPtrArray) roots = g_ptr_array_new ();
  SwDefinition unnamed = { .expr = options->only_expr, .local_error_name = SW_NONE - 1 };
  Build build = { .walk = { .spec = spec, .rule = SW_NONE },
                  .file = file,
                  .roots = roots,
                  .first_diagnostic = diagnostics->len };
  SwWalk *walk = &build.walk;

  list_roots (&build, options, &unnamed);
  sw_survey_init (&walk->survey, spec, (const SwDefinition **) roots->pdata, roots->len,
                  build.n_built);
  sw_store_init (&walk->store, spec, options,
                 attempt->must_restart || starts_stepwise (walk, options->minimize), diagnostics);
  walk->store.dates_arcs = walk->survey.has_epsilons;
  walk->n_told = attempt->n_observed;
  walk->memos = g_new0 (SwMemo *, spec->n_definitions);
  if (build.n_built == 0)
    sw_store_report (&walk->store, SW_SEVERITY_ERROR, SW_CAUSE_FRAGMENT, spec->span,
                     _ ("“%s” has no “:=”, so there is no machine to build"), spec->name);
  else if (walk->survey.depth > SHALLOW_DEPTH)
    run_on_large_stack (&build);
  else
    run (&build);
  if (has_error (&build))
    g_clear_pointer (&build.machine, sw_machine_unref);
  *attempt = (Attempt){ walk->store.must_restart, walk->n_observed };
  if (attempt->must_restart)
    g_ptr_array_set_size (diagnostics, (int) build.first_diagnostic);
  clear_walk (walk);
  return build.machine;
}

SwMachine *
sw_build (const SwFile *file, const SwSpec *spec, const SwBuildOptions *options,
          GPtrArray *diagnostics)
{
  Attempt attempt = { 0 };
  SwMachine *machine = attempt_build (file, spec, options, diagnostics, &attempt);

  return attempt.must_restart ? attempt_build (file, spec, options, diagnostics, &attempt)
                              : machine;
}
