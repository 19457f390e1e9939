#include "ui/chart/modes/mode-graph.h"

/* So many scanners must end in `any => name` for that action to count as their error action. */
#define MIN_CATCH_ALLS 3

/* A set of embedded actions holds twice the index of each, plus one if it is an error action. */
typedef struct
{
  SwModeGraph *graph;
  const SwEffects *effects;
  SwIndices *embedded; /* such a set for each definition */
  guint *n_catch_alls; /* by action */
} Finder;

static void
spread (const SwMachine *machine, guint32 *modes, guint32 first, guint32 mode)
{
  g_auto (SwIndices) pending = { 0 };

  sw_vector_push (&pending, first);
  while (pending.length > 0)
    {
      guint32 index = pending.items[--pending.length];
      const SwState *state;

      if (index == SW_NONE || index == machine->error || modes[index] != SW_NONE)
        continue;
      modes[index] = mode;
      state = &machine->states[index];
      sw_vector_push (&pending, state->eof_target);
      for (guint32 i = 0; i < state->n_edges; i++)
        sw_vector_push (&pending, machine->edges[state->first_edge + i].target);
    }
}

/* The name of a label's entry point is that of its instance, an underscore, and more. */
static guint32
find_mode_of_entry (const SwModeGraph *graph, const SwEntry *entry)
{
  guint32 found = SW_NONE;
  gsize longest = 0;

  for (guint32 i = 0; i < graph->modes.length; i++)
    {
      const char *name = graph->modes.items[i].name;
      gsize length = strlen (name);

      if (length > longest && strncmp (entry->name, name, length) == 0
          && entry->name[length] == (entry->is_instance ? '\0' : '_'))
        {
          found = i;
          longest = length;
        }
    }
  return found;
}

static void
assign_states (SwModeGraph *graph, const SwMachine *machine)
{
  graph->modes_of_states = g_new (guint32, machine->n_states);
  memset (graph->modes_of_states, 0xff, machine->n_states * sizeof (guint32));
  for (int is_instance = TRUE; is_instance >= FALSE; is_instance--)
    for (const SwEntry *entry = machine->entries; entry < machine->entries + machine->n_entries;
         entry++)
      {
        guint32 mode =
            !entry->is_instance == !is_instance ? find_mode_of_entry (graph, entry) : SW_NONE;

        if (mode != SW_NONE)
          spread (machine, graph->modes_of_states, entry->state, mode);
      }
}

static gboolean
can_jump (const SwEffects *effects, guint32 action)
{
  const SwAction *own = &effects->machine->actions[action];

  for (guint i = 0; own->code != NULL && i < own->code->n_pieces; i++)
    if (own->code->pieces[i].kind == SW_PIECE_FENTRY)
      return own->is_used;
  return own->is_used && effects->actions[action].steering != SW_STEERS_NEVER;
}

/* The definitions that the expression mentions must have their sets. */
static void
list_embedded (const Finder *finder, const SwExpr *expr, SwIndices *set)
{
  if (sw_expr_is_rule (expr))
    {
      const SwIndices *inner = &finder->embedded[expr->definition->index];

      sw_indices_append (set, inner->items, inner->length);
    }
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_embeddings; i++)
    {
      const SwEmbedding *it = &expr->augmented.embeddings[i];

      if (it->action != NULL && it->kind != SW_EMBED_CONDITION
          && can_jump (finder->effects, it->action->index))
        sw_vector_push (set, 2 * it->action->index + (it->kind >= SW_EMBED_GLOBAL_ERROR));
    }
  for (guint i = 0; !sw_expr_is_zero_count (expr) && i < sw_expr_count_children (expr); i++)
    list_embedded (finder, sw_expr_get_child (expr, i), set);
}

/* The jumps from first on are those of the same action. */
static void
add_jump (const Finder *finder, guint32 first, SwModeJump jump, guint32 state)
{
  SwModeGraph *graph = finder->graph;

  jump.to = sw_mode_graph_find (graph, state);
  if (jump.kind < SW_MODE_RETURN && (jump.to == SW_NONE || jump.to == jump.from))
    return;
  for (const SwModeJump *it = graph->jumps.items + first;
       it < graph->jumps.items + graph->jumps.length; it++)
    if (it->to == jump.to && (it->kind == jump.kind || jump.kind == SW_MODE_NAMED))
      return;
  /* A scanner has no error transitions, so it gives up on a key by its last pattern. */
  jump.is_on_error |= finder->n_catch_alls[jump.action] >= MIN_CATCH_ALLS && jump.to != SW_NONE
                      && graph->modes.items[jump.to].n_patterns == 0;
  sw_vector_push (&graph->jumps, jump);
}

static void
add_named (const Finder *finder, guint32 first, SwModeJump jump, const SwCode *code)
{
  jump.kind = SW_MODE_NAMED;
  for (guint i = 0; code != NULL && i < code->n_pieces; i++)
    if (code->pieces[i].kind == SW_PIECE_FENTRY)
      add_jump (finder, first, jump, code->pieces[i].state);
    else
      add_named (finder, first, jump, code->pieces[i].argument);
}

static void
add_action (const Finder *finder, SwModeJump jump)
{
  const SwActionEffects *action = &finder->effects->actions[jump.action];
  guint32 first = finder->graph->jumps.length;

  for (const SwEffect *it = action->effects; it < action->effects + action->n_effects; it++)
    {
      if (it->kind < SW_EFFECT_NEXT || it->kind > SW_EFFECT_RETURN || it->is_guess)
        continue;
      jump.kind = it->kind == SW_EFFECT_RETURN || it->pops ? SW_MODE_RETURN
                  : it->state == SW_NONE                   ? SW_MODE_COMPUTED
                  : it->kind == SW_EFFECT_CALL             ? SW_MODE_CALL
                                                           : SW_MODE_GOTO;
      add_jump (finder, first, jump, jump.kind < SW_MODE_RETURN ? it->state : SW_NONE);
    }
  add_named (finder, first, jump, finder->effects->machine->actions[jump.action].code);
}

static void
add_actions (const Finder *finder, guint32 mode, SwUse pattern, const SwIndices *set)
{
  for (guint32 i = 0; i < set->length; i++)
    add_action (finder, (SwModeJump){ .from = mode,
                                      .action = set->items[i] / 2,
                                      .is_on_error = set->items[i] % 2,
                                      .pattern = pattern });
}

static void
add_jumps_of (const Finder *finder, const SwUses *uses, guint32 mode)
{
  SwUse use = finder->graph->modes.items[mode].use;
  const SwDefinition *definition = use.expr->definition;

  if (finder->graph->modes.items[mode].n_patterns == 0)
    {
      add_actions (finder, mode, (SwUse){ 0 }, &finder->embedded[definition->index]);
      return;
    }
  for (SwUseIter iter = sw_uses_iterate (uses, sw_uses_get_inner (uses, use));
       sw_use_iter_next (&iter);)
    {
      const SwActionDef *action = definition->expr->scanner.patterns[iter.index].action;
      g_auto (SwIndices) set = { 0 };

      list_embedded (finder, iter.child.expr, &set);
      if (action != NULL && can_jump (finder->effects, action->index))
        sw_vector_push (&set, 2 * action->index);
      sw_indices_make_set (&set);
      add_actions (finder, mode, iter.child, &set);
    }
}

static void
add_mode (const Finder *finder, SwUse use)
{
  const SwExpr *expr = use.expr->definition->expr;
  guint n =
      sw_expr_is_rule (use.expr) && expr->kind == SW_EXPR_SCANNER ? expr->scanner.n_patterns : 0;
  const SwPatternDef *last = n > 0 ? &expr->scanner.patterns[n - 1] : NULL;

  sw_vector_push (&finder->graph->modes, (SwMode){ use, use.expr->definition->name, n });
  if (last != NULL && last->action != NULL && last->expr->kind == SW_EXPR_REFERENCE
      && g_str_equal (last->expr->definition->name, "any"))
    finder->n_catch_alls[last->action->index]++;
}

SwModeGraph *
sw_mode_graph_new (const SwCompilation *compilation, guint32 start)
{
  const SwSpec *spec = compilation->spec;
  SwModeGraph *graph = g_new0 (SwModeGraph, 1);
  g_autofree SwIndices *embedded = g_new0 (SwIndices, spec->n_definitions);
  g_autofree guint *n_catch_alls = g_new0 (guint, spec->n_actions + 1);
  Finder finder = { graph, sw_compilation_get_effects (compilation), embedded, n_catch_alls };

  for (guint32 i = 0; i < compilation->uses->n_instances; i++)
    add_mode (&finder, compilation->uses->instances[i]);
  assign_states (graph, compilation->machine);
  /* With no main, Ragel starts in whichever instance comes last, and the program sets cs. */
  graph->start = start != compilation->machine->start
                         || sw_machine_find_entry (compilation->machine, "main") != NULL
                     ? sw_mode_graph_find (graph, start)
                     : SW_NONE;

  for (guint i = 0; i < spec->n_definitions; i++)
    if (!spec->definitions[i]->is_builtin)
      {
        list_embedded (&finder, spec->definitions[i]->expr, &embedded[i]);
        sw_indices_make_set (&embedded[i]);
      }
  for (guint32 i = 0; i < graph->modes.length; i++)
    add_jumps_of (&finder, compilation->uses, i);
  for (guint i = 0; i < spec->n_definitions; i++)
    sw_indices_clear (&embedded[i]);
  return graph;
}

void
sw_mode_graph_free (SwModeGraph *graph)
{
  sw_vector_clear (&graph->modes);
  sw_vector_clear (&graph->jumps);
  g_free (graph->modes_of_states);
  g_free (graph);
}
