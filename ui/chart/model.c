/* From a machine to nodes, links and rows. */
#include "ui/chart/model.h"

#include "ui/chart/choose.h"
#include "ui/chart/fold.h"

/* A chart of up to this many states shows them all, as a beginner expects. */
#define MAX_UNFOLDED_STATES 16
/* About what a state in view takes, with its share of edges and labels, until it is written. */
#define BYTES_PER_NODE 3000

typedef struct
{
  SwScene *scene;
  const SwMachine *machine;
  const GArray *jumps;
  const guint32 *onward; /* from sw_fold_chains(), or NULL */
  SwLink **latest[2];    /* for each state, the last solid and the last dashed arrow into it */
} Builder;

SwLink *
sw_scene_add_link (SwScene *scene, SwLinkKind kind, SwNode *from, SwNode *to)
{
  SwLink *link = sw_arena_new0 (scene->arena, SwLink, 1);

  link->kind = kind;
  link->from = from;
  link->to = to;
  g_ptr_array_add (scene->links, link);
  return link;
}

void
sw_link_add_row (SwLink *link, SwRow *row)
{
  if (link->rows == NULL)
    link->rows = row;
  else
    link->last_row->next = row;
  link->is_dashed = row->kind == SW_ROW_JUMP && (link->is_dashed || link->n_rows == 0);
  link->last_row = row;
  link->n_rows++;
  row->link = link;
  row->next = NULL;
}

SwLink *
sw_scene_get_stubs (SwScene *scene, SwNode *node)
{
  if (node->stubs == NULL)
    node->stubs = sw_scene_add_link (scene, SW_LINK_STUBS, node, NULL);
  return node->stubs;
}

static SwRow *
row_new (SwScene *scene, SwRowKind kind, guint32 source, guint32 target)
{
  SwRow *row = sw_arena_new0 (scene->arena, SwRow, 1);

  row->kind = kind;
  row->source = source;
  row->target = target;
  return row;
}

static gboolean
is_folded (const Builder *builder, guint32 state)
{
  return builder->onward != NULL && builder->onward[state] != SW_NONE;
}

/* Follows the edge through any folded states. */
static SwRow *
edge_row_new (Builder *builder, guint32 first)
{
  SwScene *scene = builder->scene;
  const SwMachine *machine = builder->machine;
  SwRow *row = row_new (scene, SW_ROW_EDGE, machine->edges[first].source, SW_NONE);
  guint32 edges[SW_MAX_CHAIN];

  for (guint32 edge = first;; edge = builder->onward[row->target])
    {
      scene->edge_spots[edge] = (SwSpot){ NULL, row, row->n_edges };
      edges[row->n_edges++] = edge;
      row->target = machine->edges[edge].target;
      if (!is_folded (builder, row->target))
        break;
      row->kind = SW_ROW_CHAIN;
      scene->state_spots[row->target] = (SwSpot){ NULL, row, row->n_edges };
    }
  row->edges = sw_arena_copy (scene->arena, edges, row->n_edges * sizeof *edges);
  row->has_eof = sw_state_find_eof_edge (machine, row->source) == first;
  return row;
}

/* One row for an edge of a chain's first inner state, and for its like in each of the others. */
static SwRow *
side_exit_row_new (SwScene *scene, const SwRow *chain, guint32 first)
{
  const SwMachine *machine = scene->machine;
  SwRow *row =
      row_new (scene, SW_ROW_EDGE, machine->edges[first].source, machine->edges[first].target);

  row->has_eof = sw_state_find_eof_edge (machine, row->source) == first;
  row->n_edges = chain->n_edges - 1;
  row->edges = sw_arena_new0 (scene->arena, guint32, row->n_edges);
  for (guint i = 0; i < row->n_edges; i++)
    {
      row->edges[i] =
          sw_state_find_like_edge (machine, machine->edges[chain->edges[i]].target, first);
      scene->edge_spots[row->edges[i]] = (SwSpot){ NULL, row, i };
    }
  return row;
}

/* A chain keeps a card to itself, with room for its progress and its side exits. */
static void
add_chain (SwScene *scene, SwNode *from, SwNode *to, SwRow *chain)
{
  const SwMachine *machine = scene->machine;
  const SwState *inner = &machine->states[machine->edges[chain->edges[0]].target];
  SwLink *link = sw_scene_add_link (scene, SW_LINK_ARROW, from, to);

  sw_link_add_row (link, chain);
  for (guint32 edge = inner->first_edge; edge < inner->first_edge + inner->n_edges; edge++)
    if (edge != chain->edges[1])
      sw_link_add_row (link, side_exit_row_new (scene, chain, edge));
}

/* Rows between the same two states share an arrow. */
static void
add_arrow (Builder *builder, SwNode *from, SwRow *row)
{
  SwScene *scene = builder->scene;
  SwNode *to = row->target == SW_NONE ? NULL : scene->state_spots[row->target].node;
  SwLink **latest;

  if (to == NULL)
    {
      sw_link_add_row (sw_scene_get_stubs (scene, from), row);
      return;
    }
  latest = &builder->latest[row->kind == SW_ROW_JUMP][row->target];
  if (row->kind == SW_ROW_CHAIN)
    {
      add_chain (scene, from, to, row);
      return;
    }
  if (*latest == NULL || (*latest)->from != from)
    *latest = sw_scene_add_link (scene, SW_LINK_ARROW, from, to);
  sw_link_add_row (*latest, row);
}

static void
add_note (SwScene *scene, SwNode *node, SwRow *row)
{
  if (node->below == NULL)
    node->below = sw_scene_add_link (scene, SW_LINK_NOTE, node, NULL);
  sw_link_add_row (node->below, row);
}

static void
add_state_actions (SwScene *scene, SwNode *node)
{
  const SwState *state = &scene->machine->states[node->state];

  if (state->to_actions != 0)
    add_note (scene, node, row_new (scene, SW_ROW_TO_STATE, node->state, SW_NONE));
  if (state->from_actions != 0)
    add_note (scene, node, row_new (scene, SW_ROW_FROM_STATE, node->state, SW_NONE));
  if (state->eof_actions != 0 && sw_state_find_eof_edge (scene->machine, node->state) == SW_NONE)
    add_note (scene, node, row_new (scene, SW_ROW_EOF, node->state, state->eof_target));
}

/* Half of them go below the state, unless its note is there. */
static void
add_loops (SwScene *scene, SwNode *node, const GPtrArray *rows)
{
  guint n_above = node->below != NULL ? rows->len : (rows->len + 1) / 2;

  for (guint i = 0; i < rows->len; i++)
    {
      SwLink **link = i < n_above ? &node->above : &node->below;

      if (*link == NULL)
        *link = sw_scene_add_link (scene, SW_LINK_LOOP, node, node);
      sw_link_add_row (*link, rows->pdata[i]);
    }
}

static void
add_links (Builder *builder, SwNode *node)
{
  SwScene *scene = builder->scene;
  const SwState *state = &builder->machine->states[node->state];
  guint end = sw_jumps_search (builder->jumps, node->state + 1);
  g_autoptr (GPtrArray) loops = g_ptr_array_new ();

  add_state_actions (scene, node);
  for (guint32 edge = state->first_edge; edge < state->first_edge + state->n_edges; edge++)
    {
      SwRow *row = edge_row_new (builder, edge);

      if (builder->machine->edges[edge].is_skip)
        add_note (scene, node, row);
      else if (row->target == node->state)
        g_ptr_array_add (loops, row);
      else
        add_arrow (builder, node, row);
    }
  add_loops (scene, node, loops);

  for (guint i = sw_jumps_search (builder->jumps, node->state); i < end; i++)
    {
      SwJump jump = g_array_index (builder->jumps, SwJump, i);
      SwRow *row;

      if (jump.to == jump.from)
        continue;
      row = row_new (scene, SW_ROW_JUMP, jump.from, jump.to);
      row->jump = jump.kind;
      add_arrow (builder, node, row);
    }
}

SwRow *
sw_scene_add_entry (SwScene *scene, SwNode *node, SwRowKind kind, guint32 source)
{
  SwRow *row = row_new (scene, kind, source, node->state);

  if (node->entry == NULL)
    node->entry = sw_scene_add_link (scene, SW_LINK_ENTRY, NULL, node);
  sw_link_add_row (node->entry, row);
  return row;
}

static void
add_entries (SwScene *scene)
{
  const SwMachine *machine = scene->machine;

  for (guint32 i = 0; i <= machine->n_entries; i++)
    {
      guint32 state = i == 0 ? scene->start : machine->entries[i - 1].state;
      SwNode *node = state == SW_NONE ? NULL : scene->state_spots[state].node;

      if (node != NULL)
        sw_scene_add_entry (scene, node, SW_ROW_ENTRY, state)->entry =
            i == 0 ? NULL : machine->entries[i - 1].name;
    }
}

static void
add_nodes (Builder *builder, const GArray *states)
{
  SwScene *scene = builder->scene;

  for (guint i = 0; i < states->len; i++)
    {
      guint32 state = g_array_index (states, guint32, i);
      SwNode *node;

      if (is_folded (builder, state))
        continue;
      node = sw_arena_new0 (scene->arena, SwNode, 1);
      node->state = state;
      scene->state_spots[state].node = node;
      g_ptr_array_add (scene->nodes, node);
    }
}

static SwScene *
scene_new (SwMachine *machine, guint32 start)
{
  SwScene *scene = g_atomic_rc_box_new0 (SwScene);

  scene->machine = sw_machine_ref (machine);
  scene->arena = sw_arena_new ();
  scene->start = start;
  scene->nodes = g_ptr_array_new ();
  scene->links = g_ptr_array_new ();
  scene->piece_ends = g_array_new (FALSE, FALSE, sizeof (guint));
  scene->state_spots = sw_arena_new0 (scene->arena, SwSpot, machine->n_states + 1);
  scene->edge_spots = sw_arena_new0 (scene->arena, SwSpot, machine->n_edges + 1);
  return scene;
}

static gboolean
fits_in_memory (const SwScene *scene, const SwLimits *limits, GError **error)
{
  guint64 need = (guint64) scene->nodes->len * BYTES_PER_NODE;
  g_autofree char *message = NULL;

  if (need <= sw_limits_get (limits, SW_LIMIT_MEMORY))
    return TRUE;
  message = sw_limits_describe_need (limits, SW_LIMIT_MEMORY, need);
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE, message);
  return FALSE;
}

SwScene *
sw_scene_new_model (SwCompilation *compilation, const SwChartOptions *options, GError **error)
{
  SwMachine *machine = compilation->machine;
  guint32 n_states = machine->n_states - (machine->error != SW_NONE ? 1 : 0);
  g_autoptr (GArray) jumps = NULL;
  g_autoptr (GArray) states = NULL;
  g_autofree guint32 *onward = NULL;
  g_autofree SwLink **latest = NULL;
  Builder builder;

  if (options->around == SW_NONE
      && n_states > sw_limits_get (options->limits, SW_LIMIT_CHART_STATES))
    {
      g_autofree char *message =
          sw_limits_describe_need (options->limits, SW_LIMIT_CHART_STATES, n_states);

      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE, message);
      return NULL;
    }

  jumps = sw_jumps_find (sw_compilation_get_effects (compilation));
  states = sw_choose_states (machine, jumps, options);
  if (!options->never_fold && states->len > MAX_UNFOLDED_STATES)
    onward =
        sw_fold_chains (machine, states, jumps, (guint32[]){ options->start, options->around }, 2);
  latest = g_new0 (SwLink *, 2 * (gsize) machine->n_states);
  builder = (Builder){ scene_new (machine, options->start),
                       machine,
                       jumps,
                       onward,
                       { latest, latest + machine->n_states } };
  builder.scene->is_whole = states->len == n_states;

  add_nodes (&builder, states);
  if (!fits_in_memory (builder.scene, options->limits, error))
    {
      sw_scene_unref (builder.scene);
      return NULL;
    }
  add_entries (builder.scene);
  for (guint i = 0; i < builder.scene->nodes->len; i++)
    add_links (&builder, builder.scene->nodes->pdata[i]);
  return builder.scene;
}
