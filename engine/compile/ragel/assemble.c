#include "engine/compile/ragel/assemble.h"

#include "engine/compile/fsm/conditions.h"
#include "engine/compile/fsm/trim.h"

#include <string.h>

typedef struct
{
  SwAssembly assembly;
  const SwGraph *graph;
  SwStore *store;
  guint32 *numbers; /* by state of the graph */
  guint32 *lists;   /* by list of the store: the machine's list of its actions, or 0 */
  guint32 *origin_lists;
  SwIndices words;
  SW_VECTOR (SwDraftTransition) transitions;
  SW_VECTOR (SwGuard) guards;
} Assembler;

static gboolean
can_fail (const SwGraph *graph, guint32 state)
{
  const SwAlphabet *alphabet = graph->store->alphabet;
  SwNode node = graph->nodes.items[state];
  const SwArc *arcs = sw_graph_get_arcs (graph, node);

  for (guint32 i = 0; i < node.n_arcs; i++)
    if (arcs[i].target == SW_NONE
        || (i == 0 ? arcs[i].low > alphabet->min : arcs[i].low - 1 > arcs[i - 1].high))
      return TRUE;
  return node.n_arcs == 0 || arcs[node.n_arcs - 1].high < alphabet->max;
}

static gboolean
needs_error_state (const SwWalk *walk, const SwGraph *graph, const SwIndices *states)
{
  for (guint32 i = 0; i < walk->scanners.length; i++)
    if (walk->scanners.items[i].switched.length > 0
        && walk->scanners.items[i].switched.items[0] == 0)
      return TRUE;
  for (guint32 i = 0; i < states->length; i++)
    if (can_fail (graph, states->items[i]))
      return TRUE;
  return FALSE;
}

/* Depth first, the final states last. Lists the states in that order. */
static void
number_states (Assembler *assembler, SwIndices *order)
{
  SwMachine *machine = assembler->assembly.machine;
  const SwGraph *graph = assembler->graph;
  g_auto (SwIndices) found = { 0 };

  sw_graph_search (graph, &found, NULL);
  machine->error = needs_error_state (assembler->assembly.walk, graph, &found) ? 0 : SW_NONE;
  for (gboolean is_final = FALSE; is_final <= TRUE; is_final++)
    {
      machine->first_final = order->length + (machine->error == 0);
      for (guint32 i = 0; i < found.length; i++)
        if (sw_graph_is_final (graph, found.items[i]) == is_final)
          {
            assembler->numbers[found.items[i]] = order->length + (machine->error == 0);
            sw_vector_push (order, found.items[i]);
          }
    }
  machine->start = assembler->numbers[graph->start];
}

static void
use_action (SwAssembly *assembly, guint32 index)
{
  SwAction *action = &assembly->actions[index];
  const SwPattern *patterns = assembly->machine->patterns;

  action->is_used = TRUE;
  if (action->pattern > 0 && patterns[action->pattern - 1].action != SW_NONE)
    assembly->actions[patterns[action->pattern - 1].action].is_used = TRUE;
}

static guint32
convert_actions (Assembler *assembler, guint32 cargo, SwField field)
{
  guint32 number = sw_cargo_get (assembler->store, cargo, field);
  SwIndices *words = &assembler->words;

  if (number != 0 && assembler->lists[number] == 0)
    {
      SwList list = sw_list_get (assembler->store, number);

      words->length = 0;
      for (guint32 i = 1; i < list.length; i += 2)
        {
          sw_vector_push (words, list.items[i]);
          use_action (&assembler->assembly, list.items[i]);
        }
      assembler->lists[number] =
          sw_draft_add_list (assembler->assembly.draft, words->items, words->length);
    }
  return assembler->lists[number];
}

static guint32
convert_origins (Assembler *assembler, guint32 cargo)
{
  guint32 number = sw_cargo_get (assembler->store, cargo, SW_FIELD_ORIGINS);

  if (number != 0 && assembler->origin_lists[number] == 0)
    {
      SwList list = sw_list_get (assembler->store, number);

      assembler->origin_lists[number] =
          sw_draft_add_list (assembler->assembly.draft, list.items, list.length);
    }
  return assembler->origin_lists[number];
}

/* An arc can span several outcomes of conditions, and a transition cannot. */
static void
convert_arc (Assembler *assembler, SwArc arc)
{
  SwDraftTransition transition = {
    .target = arc.target != SW_NONE ? assembler->numbers[arc.target] : 0,
    .actions = convert_actions (assembler, arc.cargo, SW_FIELD_ACTIONS),
    .origins = convert_origins (assembler, arc.cargo),
  };

  for (;;)
    {
      SwTransition narrow = sw_narrow_key (assembler->store, arc.low);
      guint64 room = (guint64) narrow.high - (guint64) narrow.low;
      gboolean fits = (guint64) arc.high - (guint64) arc.low <= room;

      transition.low = narrow.low;
      transition.high = fits ? arc.high - (arc.low - narrow.low) : narrow.high;
      transition.conditions = narrow.conditions;
      transition.outcome = narrow.outcome;
      sw_vector_push (&assembler->transitions, transition);
      if (fits)
        return;
      arc.low += (SwKey) room + 1;
    }
}

static void
convert_guards (Assembler *assembler, guint32 cargo)
{
  const SwStore *store = assembler->store;
  SwList list = sw_cargo_get_list (store, sw_cargo_get_core (store, cargo), SW_FIELD_GUARDS);
  SwKey min = store->alphabet->min;

  assembler->guards.length = 0;
  for (const guint32 *at = list.items; at < list.items + list.length; at += SW_GUARD_WIDTH)
    {
      SwList conditions = sw_list_get (store, store->condition_sets.items[at[2]].actions);

      sw_vector_push (&assembler->guards, (SwGuard){ min + at[0], min + at[1], at[2] });
      for (guint32 i = 0; i < conditions.length; i++)
        use_action (&assembler->assembly, conditions.items[i]);
    }
}

static void
convert_state (Assembler *assembler, SwNode node)
{
  SwList at_end = sw_cargo_get_list (assembler->store, node.cargo, SW_FIELD_EOF);
  SwState state = {
    .to_actions = convert_actions (assembler, node.cargo, SW_FIELD_TO),
    .from_actions = convert_actions (assembler, node.cargo, SW_FIELD_FROM),
    .eof_actions = convert_actions (assembler, node.cargo, SW_FIELD_EOF),
    .eof_target = at_end.length > 0 && !(node.flags & SW_NODE_NO_RESTART)
                      ? assembler->assembly.action_starts[at_end.items[at_end.length - 1]]
                      : SW_NONE,
  };

  convert_guards (assembler, node.cargo);
  state.guards = assembler->guards.items;
  state.n_guards = assembler->guards.length;
  assembler->transitions.length = 0;
  for (guint32 i = 0; i < node.n_arcs; i++)
    convert_arc (assembler, sw_graph_get_arcs (assembler->graph, node)[i]);
  sw_draft_add_state (assembler->assembly.draft, &state, assembler->transitions.items,
                      assembler->transitions.length);
}

static void
convert_condition_sets (Assembler *assembler)
{
  SwMachine *machine = assembler->assembly.machine;
  const SwStore *store = assembler->store;
  SwConditionSet *sets =
      sw_arena_new0 (machine->arena, SwConditionSet, store->condition_sets.length);

  machine->condition_sets = sets;
  machine->n_condition_sets = store->condition_sets.length;
  for (guint32 i = 0; i < machine->n_condition_sets; i++)
    {
      SwList list = sw_list_get (store, store->condition_sets.items[i].actions);

      sets[i].actions = sw_draft_add_list (assembler->assembly.draft, list.items, list.length);
      sets[i].base = store->condition_sets.items[i].base;
    }
}

static void
copy_segments (SwMachine *machine, const SwFile *file, const SwSpec *spec)
{
  SwSegment *segments = sw_arena_new0 (machine->arena, SwSegment, file->n_segments);

  for (guint i = 0; i < file->n_segments; i++)
    {
      const SwSegment *from = &file->segments[i];

      segments[i] = *from;
      segments[i].command = sw_arena_strdup (machine->arena, from->command);
      segments[i].options = sw_arena_new0 (machine->arena, const char *, from->n_options);
      for (guint j = 0; j < from->n_options; j++)
        segments[i].options[j] = sw_arena_strdup (machine->arena, from->options[j]);
    }
  machine->segments = segments;
  machine->n_segments = file->n_segments;
  while (machine->spec < file->n_specs && file->specs[machine->spec] != spec)
    machine->spec++;
  machine->include_folders = sw_arena_strdupv (machine->arena, file->include_folders);
}

SwMachine *
sw_assemble (SwWalk *walk, const SwFile *file, const SwGraph *graph, const GArray *key_names)
{
  SwStore *store = &walk->store;
  SwDraft *draft = sw_draft_new (file->sources, store->options->origins == SW_ORIGINS_APART);
  guint32 n_lists = sw_interner_count (&store->lists);
  g_autofree guint32 *numbers = g_new (guint32, graph->nodes.length);
  g_autofree guint32 *lists = g_new0 (guint32, 2 * (gsize) n_lists);
  g_autofree guint32 *name_states = g_new (guint32, walk->names.all.length);
  g_auto (SwIndices) order = { 0 };
  Assembler assembler = { .assembly = { walk, draft, sw_draft_get_machine (draft), name_states },
                          .graph = graph,
                          .store = store,
                          .numbers = numbers,
                          .lists = lists,
                          .origin_lists = lists + n_lists };
  SwMachine *machine = assembler.assembly.machine;

  number_states (&assembler, &order);
  memset (name_states, 0xFF, walk->names.all.length * sizeof *name_states);
  for (guint32 i = 0; i < graph->entries.length; i++)
    name_states[graph->entries.items[i].name] = numbers[graph->entries.items[i].state];
  sw_assemble_declarations (&assembler.assembly, graph, key_names);
  copy_segments (machine, file, walk->spec);
  convert_condition_sets (&assembler);
  if (machine->error == 0)
    convert_state (&assembler, (SwNode){ 0 });
  for (guint32 i = 0; i < order.length; i++)
    convert_state (&assembler, graph->nodes.items[order.items[i]]);
  g_free (assembler.assembly.action_starts);
  g_free (assembler.words.items);
  g_free (assembler.transitions.items);
  g_free (assembler.guards.items);
  return sw_draft_finish (draft);
}
