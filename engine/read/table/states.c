/* Finds the states that a cell names. Whether “A, B” is a list or “Any” is a sign hangs on the
 * rest of the table: a text that is declared, or is both a source and a target, is a name. */
#include "engine/read/table/parser.h"

#include <glib/gi18n-lib.h>

#define ANY                                                                                        \
  "*|any|all|(any)|<any>|(all)|any state|all states|(any state)|anystate|any_state|any status|"    \
  "every state|* (any)|any (*)|任意|任意状态|任何状态"
#define SAME                                                                                       \
  "=|*|same|(same)|<same>|same state|(same state)|self|(self)|unchanged|(unchanged)|no change|"    \
  "(no change)|stay|stays|(stay)|(stays)|ignore|ignored|(ignore)|(ignored)|no-op|(no-op)|不变"
#define END "(terminal)|(final)|(terminal state)|none (terminal)|— (terminal)|- (terminal)"
#define UNENDED                                                                                    \
  "non-terminal|nonterminal|non terminal|non-final|active|non-terminal state|non-final state|"     \
  "active state|non-terminal states|active states|non-terminal status"

typedef enum
{
  AS_SOURCE = 1,
  AS_TARGET = 2,
  AS_NAME = AS_SOURCE | AS_TARGET,
} Mention;

static const char *const separators[] = { ",", ";", "\n", " or ", " OR ", "|", " / ", "、", NULL };

typedef struct
{
  Mention how;
  const SwVertex *state; /* once the text is known to be just its name */
} Text;

static Mention
get_mention (SwTableParser *parser, const char *text)
{
  const Text *known = g_hash_table_lookup (parser->mentions, text);

  return known != NULL ? known->how : 0;
}

static void
mention (SwTableParser *parser, const char *text, Mention how)
{
  Text *known = g_hash_table_lookup (parser->mentions, text);

  if (known == NULL)
    {
      if (how != AS_NAME && (*text == '\0' || sw_find_word ("*|[*]|" SW_NOTHING, text) >= 0))
        return;
      known = sw_arena_new0 (parser->arena, Text, 1);
      g_hash_table_insert (parser->mentions, (gpointer) text, known);
    }
  known->how |= how;
}

static SwVertex *
add_state (SwTableParser *parser, const char *name, SwSpan span)
{
  SwStatechartBuilder *builder = parser->builder;
  SwVertex *state = sw_statechart_builder_find_vertex (builder, name);

  return state != NULL ? state
                       : sw_statechart_builder_add_vertex (builder, SW_VERTEX_STATE, builder->root,
                                                           name, span);
}

void
sw_table_set_start (SwTableParser *parser, const SwVertex *state, SwSpan span)
{
  if (parser->start == NULL)
    parser->start = state;
  else if (parser->start != state && parser->options->entry == NULL)
    sw_table_error (parser, span,
                    _ ("both “%s” and “%s” are marked as the start; --entry picks one"),
                    parser->start->name, state->name);
}

void
sw_table_set_final (SwTableParser *parser, const SwVertex *state)
{
  ((SwVertex *) state)->is_accepting = parser->builder->chart->has_accepting = TRUE;
}

void
sw_table_declare_states (SwTableParser *parser)
{
  for (guint32 i = 0; i < parser->rows.length; i++)
    for (SwColumn column = SW_COLUMN_SOURCE; column <= SW_COLUMN_TARGET; column++)
      {
        const SwCell *cell = parser->rows.items[i].cells[column];

        if (cell != NULL)
          mention (parser, cell->text, column == SW_COLUMN_SOURCE ? AS_SOURCE : AS_TARGET);
      }
  for (guint32 i = 0; i < parser->states.length && !parser->has_stopped; i++)
    {
      const SwTableState *declared = &parser->states.items[i];
      SwVertex *state = add_state (parser, declared->name.text, declared->name.span);

      mention (parser, declared->name.text, AS_NAME);
      if (declared->is_initial)
        sw_table_set_start (parser, state, declared->name.span);
      if (declared->is_final)
        sw_table_set_final (parser, state);
      sw_table_append_actions (parser, declared->on_entry, &state->on_entry);
      sw_table_append_actions (parser, declared->on_exit, &state->on_exit);
      sw_table_check_budget (parser, declared->name.span);
    }
}

static gboolean
is_plain (const SwTableParser *parser)
{
  return parser->layout.columns.is_native || parser->layout.grid.format == SW_FORMAT_JSON;
}

/* Without its marks, and without a remark in brackets after a name that stands alone elsewhere. */
static SwCell
strip (SwTableParser *parser, const SwCell *cell, SwTableState *marks, gboolean *has_remark)
{
  SwCell name, bare, remark;

  if (is_plain (parser))
    return *cell;
  name = bare = sw_cell_take_marks (parser->arena, cell, &marks->is_initial, &marks->is_final);
  if (*name.text == '\0' || g_str_equal (cell->text, "[*]"))
    {
      *marks = (SwTableState){ 0 };
      return *cell;
    }
  if (get_mention (parser, name.text) == AS_NAME
      || !sw_cell_split_tail (parser->arena, &bare, '(', &remark)
      || !(get_mention (parser, bare.text) || sw_cell_is (&bare, ANY "|" SAME "|" SW_DASHES)
           || sw_cell_is (&remark, "terminal")))
    return name;
  *has_remark = TRUE;
  return bare;
}

static gboolean
is_known (SwTableParser *parser, const SwCell *cell)
{
  SwTableState marks = { 0 };
  gboolean has_remark;

  return get_mention (parser, strip (parser, cell, &marks, &has_remark).text) != 0;
}

static void
add_named (SwTableParser *parser, const SwCell *cell, Mention side, SwVertices *states)
{
  SwTableState marks = { 0 };
  gboolean has_remark = FALSE;
  SwCell name = strip (parser, cell, &marks, &has_remark);
  const SwVertex *state = add_state (parser, name.text, name.span);

  if (has_remark)
    sw_table_note (parser, "%s", _ ("remarks in brackets after states are not used"));
  if (marks.is_initial && side == AS_SOURCE)
    sw_table_set_start (parser, state, cell->span);
  if (marks.is_final)
    sw_table_set_final (parser, state);
  sw_vector_push (states, state);
}

static guint
count_known (SwTableParser *parser, const SwCells *parts)
{
  guint n_known = 0;

  for (guint32 i = 0; i < parts->length; i++)
    n_known += is_known (parser, &parts->items[i]);
  return n_known;
}

/* Whether the cell is a list, whose parts it then sets. */
static gboolean
split_list (SwTableParser *parser, const SwCell *cell, Mention side, SwCells *parts)
{
  SwCell inside = sw_cell_unwrap (parser->arena, cell, "{}[]");
  gboolean is_wrapped = inside.text != cell->text;
  gboolean is_native = parser->layout.columns.is_native;
  guint n_known;

  sw_cell_split (parser->arena, &inside, separators, parts);
  n_known = parts->length > 1 || is_wrapped ? count_known (parser, parts) : 0;
  if (cell->n_items > 0 || (n_known > 0 && n_known == parts->length))
    return TRUE;
  if (parts->length > 1 && !(is_native && side == AS_TARGET)
      && (n_known > 0 || (is_wrapped && !is_native)
          || (!is_plain (parser) && strchr (parts->items[0].text, ' ') == NULL
              && strchr (parts->items[1].text, ' ') == NULL)))
    return TRUE;
  if (is_wrapped && parts->length == 1 && parser->layout.kind != SW_LAYOUT_LIST)
    return TRUE;
  sw_cell_split (parser->arena, &inside, (const char *const[]){ "/", " ", NULL }, parts);
  /* A space lists states only in a matrix, or between braces. */
  return parts->length > 1 && count_known (parser, parts) == parts->length
         && (is_wrapped || parser->layout.kind != SW_LAYOUT_LIST || !strchr (inside.text, ' '));
}

static void
add_listed (SwTableParser *parser, const SwCell *cell, Mention side, SwVertices *states)
{
  g_auto (SwCells) parts = { 0 };

  if (!split_list (parser, cell, side, &parts))
    add_named (parser, cell, side, states);
  else
    for (guint32 i = 0; i < parts.length; i++)
      {
        SwCell *part = &parts.items[i];

        /* “A, B, or C” */
        if (g_str_has_prefix (part->text, "or "))
          *part = sw_cell_slice (parser->arena, part, part->text + 3, strchr (part->text, '\0'));
        add_named (parser, part, side, states);
      }
}

/* Most cells are just a name. */
static gboolean
add_if_name (SwTableParser *parser, const SwCell *cell, SwVertices *states)
{
  Text *known = g_hash_table_lookup (parser->mentions, cell->text);

  states->length = 0;
  if (known == NULL || known->how != AS_NAME
      || (parser->layout.kind == SW_LAYOUT_LIST && !is_plain (parser)
          && strpbrk (cell->text, "*>(\xe2") != NULL))
    return FALSE;
  if (known->state == NULL)
    known->state = add_state (parser, cell->text, cell->span);
  sw_vector_push (states, known->state);
  return TRUE;
}

/* What follows “any” in “any except A, B” or “any non-terminal state”. NULL if there is no “any”.
 */
static const char *
skip_any (const char *text)
{
  static const char *const starts[] = { "any state ", "all states ", "any ", "all ", "* ", NULL };

  for (guint i = 0; starts[i] != NULL; i++)
    if (g_ascii_strncasecmp (text, starts[i], strlen (starts[i])) == 0)
      return text + strlen (starts[i]);
  return NULL;
}

static SwStatesKind
read_exceptions (SwTableParser *parser, const SwCell *cell, const char *start, SwVertices *states)
{
  static const char *const words[] = { "except ", "but ", "other than ", "not ", "non-", NULL };
  SwCell rest = sw_cell_slice (parser->arena, cell, start, strchr (start, '\0'));
  g_auto (SwCells) parts = { 0 };

  rest = sw_cell_unwrap (parser->arena, &rest, "()");
  if (sw_cell_is (&rest, UNENDED))
    return SW_STATES_UNENDED;
  for (guint i = 0; words[i] != NULL && parts.length == 0; i++)
    if (g_ascii_strncasecmp (rest.text, words[i], strlen (words[i])) == 0)
      {
        SwCell list = sw_cell_slice (parser->arena, &rest, rest.text + strlen (words[i]),
                                     strchr (rest.text, '\0'));

        sw_cell_split (parser->arena, &list,
                       (const char *const[]){ ",", " and ", " or ", "/", NULL }, &parts);
      }
  if (parts.length == 0 || count_known (parser, &parts) < parts.length)
    sw_table_error (parser, cell->span,
                    _ ("it is not clear which states “%s” stands for; list them, or write “any” or "
                       "“any except A, B”"),
                    cell->text);
  for (guint32 i = 0; i < parts.length; i++)
    add_named (parser, &parts.items[i], AS_TARGET, states);
  return SW_STATES_ANY;
}

SwStatesKind
sw_table_read_sources (SwTableParser *parser, const SwCell *cell, SwVertices *states)
{
  SwCell inside;

  if (add_if_name (parser, cell, states))
    return SW_STATES_LISTED;
  inside = sw_cell_unwrap (parser->arena, cell, "()");
  if (sw_cell_is (cell, ANY))
    return SW_STATES_ANY;
  if (skip_any (inside.text) != NULL && (!is_plain (parser) || strstr (cell->text, " except ")))
    return read_exceptions (parser, &inside, skip_any (inside.text), states);
  /* What is yet to be made has a state too, and starts there. */
  if (!parser->layout.columns.is_native
      && sw_cell_is (cell, "[*]|(start)|(initial)|(new)|(init)|" SW_NOTHING))
    {
      sw_vector_push (states,
                      add_state (parser, *cell->text == '(' ? cell->text : "(start)", cell->span));
      if (parser->start == NULL)
        parser->start = states->items[0];
    }
  else
    add_listed (parser, cell, AS_SOURCE, states);
  return SW_STATES_LISTED;
}

SwStatesKind
sw_table_read_targets (SwTableParser *parser, const SwCell *cell, SwVertices *states)
{
  SwTableState marks = { 0 };
  gboolean has_remark = FALSE;
  SwCell name;

  if (add_if_name (parser, cell, states))
    return SW_STATES_LISTED;
  if (cell->padded == NULL)
    return SW_STATES_INTERNAL;
  if (!is_plain (parser) && sw_cell_is (cell, END))
    return SW_STATES_END;
  name = strip (parser, cell, &marks, &has_remark);
  /* Where names are taken as they stand, a word such as “Ignored” is one. */
  if (sw_cell_is (&name, SAME)
      && (!g_ascii_isalpha (*name.text) || sw_cell_is (&name, "same|unchanged")
          || (!is_plain (parser) && !g_ascii_isupper (name.text[1]))))
    return SW_STATES_SAME;
  if (sw_cell_is (&name, SW_NOTHING))
    return SW_STATES_INTERNAL;
  if (g_str_equal (cell->text, "[*]"))
    sw_vector_push (states, add_state (parser, "(end)", cell->span));
  else
    add_listed (parser, cell, AS_TARGET, states);
  return SW_STATES_LISTED;
}
