/* Reads what stands beside the rows in a JSON object: the start, the states and the final ones. */
#include "engine/read/table/parser.h"

#include <glib/gi18n-lib.h>

#define INITIAL "initial|init|initialstate|start|startstate|startingstate|initstate|q0|s0"
#define FINAL                                                                                      \
  "final|finals|finalstate|finalstates|accept|accepting|acceptstates|acceptingstates|"             \
  "acceptedstates|terminal|terminalstate|terminalstates|endstates|f"
#define ON_ENTRY "onenter|onentry|entry|enter|entryaction|entryactions"
#define ON_EXIT "onexit|exit|onleave|exitaction|exitactions"

static const SwCell *
read_cell (SwTableParser *parser, const SwJson *value)
{
  SwCell cell = sw_cell_from_json (value, parser->arena);

  if (cell.problem != NULL)
    sw_table_error (parser, cell.span, "%s", cell.problem);
  return sw_arena_copy (parser->arena, &cell, sizeof cell);
}

static gboolean
read_truth (const SwJson *value, gboolean *truth)
{
  return value->text != NULL && sw_cell_get_truth (&(SwCell){ .text = value->text }, truth);
}

static void
read_property (SwTableParser *parser, const SwJson *member, SwTableState *state)
{
  const char *word = sw_heading_normalize (parser->arena, member->key);
  const char *type = g_str_equal (word, "type") && member->text != NULL ? member->text : "";
  gboolean truth = FALSE;

  if (sw_find_word ("children|states|substates|parallel|transitions", word) >= 0
      && member->first != NULL)
    sw_table_error (parser, member->key_span,
                    _ ("“%s” inside a state is not supported in a table; nested states can be "
                       "written in SCXML, XState's JSON, Mermaid or PlantUML"),
                    member->key);
  else if (sw_find_word (ON_ENTRY, word) >= 0)
    state->on_entry = read_cell (parser, member);
  else if (sw_find_word (ON_EXIT, word) >= 0)
    state->on_exit = read_cell (parser, member);
  else if (sw_heading_is (word, SW_COLUMN_FINAL) && read_truth (member, &truth))
    {
      state->is_final |= truth;
      parser->builder->chart->has_accepting = TRUE;
    }
  else if (sw_heading_is (word, SW_COLUMN_INITIAL) && read_truth (member, &truth))
    state->is_initial |= truth;
  else if (sw_find_word ("initial|start", type) >= 0)
    state->is_initial = TRUE;
  else if (sw_find_word (FINAL, type) >= 0)
    state->is_final = TRUE;
  else if (g_strcmp0 (member->text, state->name.text) != 0)
    sw_table_leave_column (parser, member->key, 0);
}

/* Where states have ids as well as names, the rows show which they go by. */
static gboolean
rows_use_ids (SwTableParser *parser, const SwJson *states)
{
  for (const SwJson *item = states->first; item != NULL && parser->rows.length > 0;
       item = item->next)
    {
      const SwJson *id = sw_json_get (item, "id");

      if (id != NULL
          && g_strcmp0 (id->text, parser->rows.items[0].cells[SW_COLUMN_SOURCE]->text) == 0)
        return TRUE;
    }
  return FALSE;
}

static void
read_states (SwTableParser *parser, const SwJson *states)
{
  gboolean go_by_id = rows_use_ids (parser, states);

  for (const SwJson *item = states->first; item != NULL; item = item->next)
    {
      const SwJson *id = go_by_id ? sw_json_get (item, "id") : NULL;
      SwTableState state = { 0 };

      if (item->key != NULL)
        state.name = sw_cell_new (parser->arena, item->key, strlen (item->key), item->key_span);
      else
        state.name = *read_cell (parser, id != NULL ? id : item);
      if (item->key != NULL && item->text != NULL)
        sw_table_note (parser, _ ("the values in “%s” are not used"), states->key);
      for (const SwJson *member = item->kind == SW_JSON_OBJECT ? item->first : NULL; member != NULL;
           member = member->next)
        read_property (parser, member, &state);
      if (*state.name.text != '\0')
        sw_vector_push (&parser->states, state);
    }
}

static void
mark_states (SwTableParser *parser, const SwJson *value, SwTableState marks)
{
  g_auto (SwCells) names = { 0 };

  /* javascript-state-machine also has { "state": NAME }. */
  if (sw_json_get (value, "state") != NULL)
    value = sw_json_get (value, "state");
  sw_cell_split (parser->arena, read_cell (parser, value), (const char *const[]){ NULL }, &names);
  for (guint32 i = 0; i < names.length; i++)
    {
      marks.name = names.items[i];
      sw_vector_push (&parser->states, marks);
    }
}

void
sw_table_read_wrapper (SwTableParser *parser)
{
  const SwGrid *grid = &parser->layout.grid;
  SwStatechart *chart = parser->builder->chart;
  const SwJson *states = NULL;

  for (const SwJson *member = grid->wrapper->first; member != NULL; member = member->next)
    if (member != grid->member && sw_find_word ("states|q", member->key) >= 0
        && member->text == NULL)
      read_states (parser, states = member);
  for (const SwJson *member = grid->wrapper->first; member != NULL; member = member->next)
    {
      const char *word = sw_heading_normalize (parser->arena, member->key);

      if (member == grid->member || member == states || g_str_equal (member->key, "name"))
        continue;
      if (sw_find_word (INITIAL, word) >= 0)
        mark_states (parser, member, (SwTableState){ .is_initial = TRUE });
      else if (sw_find_word (FINAL, word) >= 0)
        mark_states (parser, member, (SwTableState){ .is_final = TRUE });
      else if (g_str_equal (word, "ignoreinvalidtriggers") && member->kind == SW_JSON_BOOLEAN)
        read_truth (member, &chart->ignores_unmatched);
      else
        sw_table_leave_column (parser, member->key, 0);
    }
}
