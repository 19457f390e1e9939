#include "ui/chart/states/contents.h"

/* More dashed lines than this out of one state say less than the word "caller". */
#define MAX_RETURNS 3
/* About what a state takes, with its share of edges and labels, until it is written. */
#define BYTES_PER_STATE 3000

static SwChartRow *
add_row (SwChartContents *contents, SwChartRowKind kind, guint32 source, guint32 target)
{
  sw_vector_push (&contents->rows,
                  (SwChartRow){ .kind = kind, .source = source, .target = target });
  return &sw_vector_last (&contents->rows);
}

static void
add_edge (SwChartContents *contents, guint32 edge, gboolean has_eof)
{
  const SwEdge *own = &contents->machine->edges[edge];
  SwChartRow *row = add_row (contents, SW_ROW_EDGE, own->source, own->target);

  row->edges = sw_arena_copy (contents->arena, &edge, sizeof edge);
  row->n_edges = 1;
  row->has_eof = has_eof;
}

/* The edge that does just what the end of the file does in this state, or SW_NONE. */
static guint32
find_eof_edge (const SwMachine *machine, const SwState *state)
{
  guint32 target = state->eof_target != SW_NONE ? state->eof_target : machine->error;

  for (guint32 edge = state->first_edge; edge < state->first_edge + state->n_edges; edge++)
    if (state->eof_actions != 0 && machine->edges[edge].target == target
        && machine->edges[edge].actions == state->eof_actions)
      return edge;
  return SW_NONE;
}

static void
add_jumps_from (SwChartContents *contents, guint32 index, const GArray *jumps)
{
  guint end = sw_jumps_search (jumps, index + 1);

  for (guint i = sw_jumps_search (jumps, index); i < end; i++)
    {
      SwJump jump = g_array_index (jumps, SwJump, i);

      if (jump.to != jump.from)
        add_row (contents, SW_ROW_JUMP, jump.from, jump.to)->jump = jump.kind;
    }
}

static void
add_rows_from (SwChartContents *contents, guint32 index, const GArray *jumps)
{
  const SwState *state = &contents->machine->states[index];
  guint32 eof_edge = find_eof_edge (contents->machine, state);

  if (state->to_actions != 0)
    add_row (contents, SW_ROW_TO_STATE, index, SW_NONE);
  if (state->from_actions != 0)
    add_row (contents, SW_ROW_FROM_STATE, index, SW_NONE);
  if (state->eof_actions != 0 && eof_edge == SW_NONE)
    add_row (contents, SW_ROW_EOF, index, state->eof_target);
  for (guint32 i = 0; i < state->n_edges; i++)
    add_edge (contents, state->first_edge + i, state->first_edge + i == eof_edge);
  add_jumps_from (contents, index, jumps);
}

/* Only what the run took, in its order. */
static void
add_path_rows_from (SwChartContents *contents, guint32 index, const SwChartPath *path)
{
  const SwMachine *machine = contents->machine;
  const SwState *state = &machine->states[index];

  if (state->to_actions != 0)
    add_row (contents, SW_ROW_TO_STATE, index, SW_NONE);
  if (state->from_actions != 0)
    add_row (contents, SW_ROW_FROM_STATE, index, SW_NONE);
  if (path->has_eof[index] && state->eof_actions != 0)
    add_row (contents, SW_ROW_EOF, index, state->eof_target);
  for (guint32 i = 0; i < path->edges.length; i++)
    if (machine->edges[path->edges.items[i]].source == index)
      add_edge (contents, path->edges.items[i], FALSE);
  add_jumps_from (contents, index, path->jumps);
}

static void
add_entry (SwChartContents *contents, guint32 state, const char *name)
{
  if (state != SW_NONE && contents->is_shown[state])
    add_row (contents, SW_ROW_ENTRY, state, state)->entry = name;
}

static gboolean
check_limit (const SwLimits *limits, SwLimit limit, guint64 need, int code, GError **error)
{
  g_autofree char *message = NULL;

  if (need <= sw_limits_get (limits, limit))
    return TRUE;
  message = sw_limits_describe_need (limits, limit, need);
  g_set_error_literal (error, G_IO_ERROR, code, message);
  return FALSE;
}

SwChartContents *
sw_chart_contents_new (SwCompilation *compilation, const SwChartOptions *options, GError **error)
{
  SwMachine *machine = compilation->machine;
  const SwChartPath *path = options->path;
  guint32 n_states = machine->n_states - (machine->error != SW_NONE ? 1 : 0);
  g_autoptr (SwChartContents) contents = NULL;
  g_autoptr (GArray) jumps = NULL;

  if (options->around == SW_NONE && path == NULL
      && !check_limit (options->limits, SW_LIMIT_CHART_STATES, n_states,
                       G_IO_ERROR_MESSAGE_TOO_LARGE, error))
    return NULL;
  jumps = path != NULL ? g_array_ref (path->jumps)
                       : sw_jumps_find (sw_compilation_get_effects (compilation), MAX_RETURNS);

  contents = g_new0 (SwChartContents, 1);
  contents->machine = sw_machine_ref (machine);
  contents->states = sw_choose_states (machine, jumps, options);
  contents->is_whole = path == NULL && contents->states.length == n_states;
  contents->max_width = path != NULL ? path->width : 0;
  contents->arena = sw_arena_new ();
  contents->is_shown = sw_arena_new0 (contents->arena, guint8, machine->n_states + 1);
  for (guint i = 0; i < contents->states.length; i++)
    contents->is_shown[contents->states.items[i]] = TRUE;
  if (!check_limit (options->limits, SW_LIMIT_MEMORY,
                    (guint64) contents->states.length * BYTES_PER_STATE, G_IO_ERROR_NO_SPACE,
                    error))
    return NULL;

  add_entry (contents, options->start, NULL);
  for (guint32 i = 0; i < machine->n_entries; i++)
    add_entry (contents, machine->entries[i].state, machine->entries[i].name);
  for (guint32 i = 0; i < contents->states.length; i++)
    if (path != NULL)
      add_path_rows_from (contents, contents->states.items[i], path);
    else
      add_rows_from (contents, contents->states.items[i], jumps);
  return g_steal_pointer (&contents);
}

void
sw_chart_contents_free (SwChartContents *contents)
{
  sw_machine_unref (contents->machine);
  sw_vector_clear (&contents->states);
  sw_vector_clear (&contents->rows);
  sw_arena_free (contents->arena);
  g_free (contents);
}

gboolean
sw_chart_contents_has_jump (const SwChartContents *contents, guint32 from, guint32 to)
{
  for (guint32 i = 0; i < contents->rows.length; i++)
    {
      const SwChartRow *row = &contents->rows.items[i];

      if (row->kind == SW_ROW_JUMP && row->source == from && row->target == to)
        return TRUE;
    }
  return FALSE;
}

/* A jump with no known target stands for each that has no row of its own. */
static gboolean
is_jump_taken (const SwChartContents *contents, const SwOverlay *overlay, const SwChartRow *row)
{
  return row->source == overlay->jump_from
         && (row->target == overlay->state
             || (row->target == SW_NONE
                 && !sw_chart_contents_has_jump (contents, row->source, overlay->state)));
}

SwHighlight
sw_chart_contents_highlight_row (const SwChartContents *contents, const SwOverlay *overlay,
                                 const SwChartRow *row)
{
  SwHighlight all = 0;

  if (row->kind == SW_ROW_EOF)
    all = sw_overlay_highlight_eof (overlay, row->source);
  for (guint i = 0; row->kind == SW_ROW_EOF && i < row->n_others; i++)
    all |= sw_overlay_highlight_eof (overlay, row->others[i]);
  if (row->kind == SW_ROW_JUMP)
    return overlay != NULL && is_jump_taken (contents, overlay, row) ? SW_HIGHLIGHT_CURRENT : 0;
  for (guint i = 0; i < row->n_edges; i++)
    {
      guint32 source = contents->machine->edges[row->edges[i]].source;

      all |= sw_overlay_highlight_edge (overlay, row->edges[i]);
      if (row->has_eof
          && find_eof_edge (contents->machine, &contents->machine->states[source]) == row->edges[i])
        all |= sw_overlay_highlight_eof (overlay, source);
      if (i > 0 && row->kind == SW_ROW_CHAIN)
        all |= sw_overlay_highlight_state (overlay, source);
    }
  /* A row is covered only if all of it is. */
  return all & SW_MARK_UNCOVERED ? all & ~SW_MARK_COVERED : all;
}
