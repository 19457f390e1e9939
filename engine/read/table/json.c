/* Finds what may be a table in JSON: an array of objects or of arrays, or the transitions of a
 * machine by their source. */
#include "engine/base/code.h"
#include "engine/read/table/grid.h"
#include "engine/read/table/headings.h"
#include "engine/read/table/json-states.h"

#include <glib/gi18n-lib.h>

/* How far below the root a table may lie. */
#define MAX_DEPTH 4
/* Past so many keys, only those that may be headings get a column. */
#define MAX_COLUMNS 32

typedef struct
{
  SwArena *arena;
  SwCells header;
  GHashTable *columns; /* by key, plus one; keys that differ in letter case share a column */
  SwCells cells;       /* the row so far */
  SW_VECTOR (SwGridRow) rows;
} Builder;

static SwCell
new_cell (SwArena *arena, const char *text, SwSpan span)
{
  return sw_cell_new (arena, text, strlen (text), span);
}

static SwCell
read_scalar (const SwJson *value, SwArena *arena)
{
  const SwJson *name = sw_json_get (value, sw_json_get (value, "name") != NULL ? "name" : "id");
  SwCell cell = { "", .span = value->span };

  if (name != NULL)
    value = name;
  if (value->text == NULL)
    {
      cell.problem = value->kind != SW_JSON_NULL ? _ ("this value must be a string") : NULL;
      return cell;
    }
  cell = new_cell (arena, value->text, value->span);
  if (strstr (value->text, "\uFFFD") != NULL)
    {
      g_autofree char *spelling = sw_span_dup_text (value->span);

      if (g_regex_match_simple ("\\\\u(0000|d[89a-f])", spelling, G_REGEX_CASELESS, 0))
        cell.problem = _ ("a string here cannot hold a NUL or half of a surrogate pair; a "
                          "condition matches a NUL with \"\\\\0\"");
    }
  return cell;
}

SwCell
sw_cell_from_json (const SwJson *value, SwArena *arena)
{
  g_auto (SwCells) items = { 0 };
  SwCell cell = { "", "", .span = value->span };

  if (value->kind != SW_JSON_ARRAY)
    return read_scalar (value, arena);
  for (const SwJson *item = value->first; item != NULL; item = item->next)
    {
      sw_vector_push (&items, read_scalar (item, arena));
      if (cell.problem == NULL)
        cell.problem = sw_vector_last (&items).problem;
    }
  if (items.length == 1)
    return items.items[0];
  cell.items = sw_arena_copy (arena, items.items, items.length * sizeof (SwCell));
  cell.n_items = items.length;
  return cell;
}

static guint32
find_column (Builder *builder, const char *key, SwSpan span)
{
  gpointer column = g_hash_table_lookup (builder->columns, key);
  const char *word;

  if (column != NULL)
    return GPOINTER_TO_UINT (column) - 1;
  word = sw_heading_normalize (builder->arena, key);
  column = g_hash_table_lookup (builder->columns, word);
  if (column == NULL && (builder->header.length < MAX_COLUMNS || sw_heading_is_known (word)))
    {
      sw_vector_push (&builder->header, new_cell (builder->arena, key, span));
      column = GUINT_TO_POINTER (builder->header.length);
      g_hash_table_insert (builder->columns, (gpointer) word, column);
    }
  g_hash_table_insert (builder->columns, (gpointer) key, column);
  return GPOINTER_TO_UINT (column) - 1;
}

static void
set_cell (Builder *builder, const char *key, SwSpan key_span, SwCell cell)
{
  guint32 column = find_column (builder, key, key_span);

  if (column == SW_NONE)
    return;
  while (builder->cells.length <= column)
    sw_vector_push (&builder->cells, (SwCell){ 0 });
  if (builder->cells.items[column].text != NULL)
    cell.problem = _ ("this row has two values for one column");
  builder->cells.items[column] = cell;
}

static void
end_row (Builder *builder, SwSpan span)
{
  const SwCells *cells = &builder->cells;

  sw_vector_push (&builder->rows, (SwGridRow){ span,
                                               sw_arena_copy (builder->arena, cells->items,
                                                              cells->length * sizeof (SwCell)),
                                               cells->length });
  builder->cells.length = 0;
}

static void
add_object (Builder *builder, const SwJson *row)
{
  if (row->kind != SW_JSON_OBJECT)
    {
      builder->cells.length = 0;
      sw_vector_push (&builder->cells,
                      (SwCell){ "?", "?", row->span,
                                .problem = _ ("a row must be an object, as the first one is") });
    }
  else
    for (const SwJson *member = row->first; member != NULL; member = member->next)
      set_cell (builder, member->key, member->key_span, sw_cell_from_json (member, builder->arena));
  end_row (builder, row->span);
}

static void
add_array (Builder *builder, const SwJson *row)
{
  for (const SwJson *item = row->kind == SW_JSON_ARRAY ? row->first : NULL; item != NULL;
       item = item->next)
    sw_vector_push (&builder->cells, sw_cell_from_json (item, builder->arena));
  if (row->kind != SW_JSON_ARRAY)
    sw_vector_push (&builder->cells,
                    (SwCell){ "?", "?", row->span,
                              .problem = _ ("a row must be an array, as the first one is") });
  end_row (builder, row->span);
}

/* The member of an object that has a row's source, if another has its target. */
static const SwJson *
find_own_source (const SwJson *row, SwArena *arena)
{
  const SwJson *target = sw_json_find_target (row, arena);

  for (const SwJson *member = target != NULL ? row->first : NULL; member; member = member->next)
    if (sw_find_word ("from|src|source|sources|fromstate|sourcestate",
                      sw_heading_normalize (arena, member->key))
        >= 0)
      return member;
  return NULL;
}

/* A row, or only its target, under the key of its source and maybe that of its event. If the row
 * has a source of its own, the outer key is that again, or else the row's name. */
static void
add_inner_row (Builder *builder, const SwJson *outer, const SwJson *event, const SwJson *row)
{
  SwArena *arena = builder->arena;
  const SwJson *target = row->kind == SW_JSON_OBJECT ? sw_json_find_target (row, arena) : row;
  const SwJson *source = find_own_source (row, arena);
  SwCell key = new_cell (arena, outer->key, outer->key_span);

  set_cell (builder, "from", key.span, source != NULL ? sw_cell_from_json (source, arena) : key);
  if (event->key != NULL && event != outer)
    set_cell (builder, "input", event->key_span, new_cell (arena, event->key, event->key_span));
  else if (source != NULL && (event == outer || g_strcmp0 (source->text, outer->key) != 0))
    set_cell (builder, sw_json_get (row, "name") == NULL ? "name" : "key", key.span, key);
  if (target != NULL)
    set_cell (builder, "to", target->span, sw_cell_from_json (target, arena));
  for (const SwJson *member = target != row ? row->first : NULL; member; member = member->next)
    if (member != target && member != source)
      set_cell (builder, member->key, member->key_span, sw_cell_from_json (member, arena));
  end_row (builder, target != row ? row->span : sw_json_get_extent (row));
}

/* "source": [ROW, …], "source": { "event": TARGET or ROW, … }, "source,event": TARGET, or "event":
 * ROW. */
static void
add_source (Builder *builder, const SwJson *source)
{
  SwArena *arena = builder->arena;
  const char *comma = strchr (source->key, ',');

  if (comma != NULL && source->kind != SW_JSON_OBJECT
      && (source->first == NULL || source->first->text != NULL))
    {
      SwSpan key = source->key_span;

      set_cell (builder, "from", key, sw_cell_new (arena, source->key, comma - source->key, key));
      set_cell (builder, "input", key, new_cell (arena, comma + 1, key));
      set_cell (builder, "to", source->span, sw_cell_from_json (source, arena));
      end_row (builder, sw_json_get_extent (source));
      return;
    }
  if (find_own_source (source, arena) != NULL)
    {
      add_inner_row (builder, source, source, source);
      return;
    }
  if (source->first == NULL)
    {
      set_cell (builder, "from", source->key_span, new_cell (arena, source->key, source->key_span));
      if (source->text != NULL)
        builder->cells.items[0].problem = _ ("the transitions of a state must be an object or an "
                                             "array");
      end_row (builder, sw_json_get_extent (source));
    }
  for (const SwJson *row = source->first; row != NULL; row = row->next)
    {
      /* An NFA's way to say that there is none. */
      if (row->kind != SW_JSON_OBJECT && row->text == NULL && row->first == NULL)
        continue;
      if (row->kind != SW_JSON_ARRAY || sw_json_find_target (row->first, arena) == NULL)
        add_inner_row (builder, source, row, row);
      else
        for (const SwJson *item = row->first; item != NULL; item = item->next)
          add_inner_row (builder, source, row, item);
    }
}

static void
add_grid (SwGrids *grids, SwGrid grid, void (*add_row) (Builder *, const SwJson *), SwArena *arena)
{
  g_autoptr (GHashTable) columns = g_hash_table_new (g_str_hash, g_str_equal);
  Builder builder = { arena, .columns = columns };
  SwCells *header = &builder.header;

  grid.format = SW_FORMAT_JSON;
  grid.has_header = add_row != add_array;
  if (grid.has_header)
    sw_vector_push (&builder.rows, (SwGridRow){ .span = grid.member->first->span });
  for (const SwJson *row = grid.member->first; row != NULL; row = row->next)
    add_row (&builder, row);
  if (grid.has_header)
    {
      builder.rows.items[0].cells =
          sw_arena_copy (arena, header->items, header->length * sizeof (SwCell));
      builder.rows.items[0].n_cells = header->length;
    }
  grid.n_rows = builder.rows.length;
  grid.rows = sw_arena_copy (arena, builder.rows.items, grid.n_rows * sizeof (SwGridRow));
  sw_vector_push (grids, grid);
  sw_cells_clear (header);
  sw_cells_clear (&builder.cells);
  sw_vector_clear (&builder.rows);
}

/* Whether an object is a whole machine, and no row. */
static gboolean
holds_transitions (const SwJson *object, SwArena *arena)
{
  for (const SwJson *member = object->first; member != NULL; member = member->next)
    if (member->key != NULL && member->first != NULL && member->first->first != NULL
        && sw_key_names_transitions (arena, member->key))
      return TRUE;
  return FALSE;
}

/* Whether an object has rows under the names of their events. */
static gboolean
holds_named_rows (const SwJson *object, SwArena *arena)
{
  for (const SwJson *member = object->first; member != NULL; member = member->next)
    if (find_own_source (member, arena) == NULL)
      return FALSE;
  return TRUE;
}

/* States hold something, and are neither a whole machine, nor rows, nor the members of one. */
static gboolean
may_be_states (const SwJson *value, SwArena *arena)
{
  const SwJson *member = value->first;

  while (member != NULL && member->first == NULL)
    member = member->next;
  return member != NULL && !holds_transitions (value, arena)
         && find_own_source (value->kind == SW_JSON_ARRAY ? member : value, arena) == NULL;
}

static void
search (SwGrids *grids, const SwJson *value, const SwJson *parent, guint depth, gboolean may_lift,
        SwArena *arena)
{
  SwGrid grid = { .member = value, .wrapper = value->key != NULL ? parent : NULL };
  gboolean is_array = value->kind == SW_JSON_ARRAY;
  gboolean is_named = value->key != NULL && sw_key_names_transitions (arena, value->key);
  const SwJson *machine = NULL;

  if (value->first == NULL || depth > MAX_DEPTH)
    return;
  if (parent != NULL)
    {
      grid.name = sw_json_get_string (parent, "name");
      if (grid.name == NULL)
        grid.name = is_named && parent->key != NULL ? parent->key : value->key;
    }
  if (!is_array && (is_named || holds_named_rows (value, arena)))
    {
      add_grid (grids, grid, add_source, arena);
      return;
    }
  if (may_lift && !is_named && may_be_states (value, arena)
      && (machine = sw_json_lift_transitions (value, parent, arena)) != NULL)
    {
      if (value->key != NULL && parent->key != NULL && grid.name == value->key)
        grid.name = parent->key;
      grid.wrapper = machine;
      grid.member = machine->first;
      add_grid (grids, grid, add_source, arena);
      return;
    }
  if (is_array && value->first->kind == SW_JSON_OBJECT && !holds_transitions (value->first, arena))
    add_grid (grids, grid, add_object, arena);
  else if (is_array && value->first->kind == SW_JSON_ARRAY && (is_named || parent == NULL))
    add_grid (grids, grid, add_array, arena);
  /* What a row holds is a cell, and no further table. */
  if (is_array && find_own_source (value->first, arena) != NULL
      && !holds_transitions (value->first, arena))
    return;
  /* Beside a member that has the transitions, states only declare themselves. Those inside another
   * state are only a part of the machine. */
  may_lift &= !holds_transitions (value, arena) && g_strcmp0 (value->key, "states") != 0;
  for (const SwJson *child = value->first; child != NULL && !is_named; child = child->next)
    search (grids, child, value, depth + 1, may_lift, arena);
}

void
sw_grids_add_json (SwGrids *grids, const SwJson *root, SwArena *arena)
{
  search (grids, root, NULL, 0, TRUE, arena);
}
