/* Sets the words of each row in a few short lines, and measures nodes and label boxes. */
#include "engine/machine/describe.h"
#include "ui/chart/states/fold.h"
#include "ui/chart/states/layered-private.h"
#include "ui/chart/words.h"

#include <string.h>

#define MAX_LINES 8
#define MAX_NAME_COLUMNS 24
#define MIN_LIST_COLUMNS 18

#define MAX_NODES_FOR_LONG_LABELS 16
#define NODE_RADIUS 18.0
#define VERTICAL_PADDING 2.5

typedef struct
{
  guint columns;
  guint key_lines;
  guint action_lines;
} LabelLimits;

typedef struct
{
  const SwMachine *machine;
  SwArena *arena;
  LabelLimits limits;
  GString *words;
  GString *item;
  GString *text; /* the open line */
  GString *inks;
  guint columns;
  SwLine lines[MAX_LINES];
  guint n_lines;
} Typesetter;

static void
put (Typesetter *setter, const char *text, gsize length, SwInk ink)
{
  g_string_append_len (setter->text, text, (gssize) length);
  for (gsize i = 0; i < length; i++)
    g_string_append_c (setter->inks, (char) ink);
  setter->columns += sw_text_count_columns (text, (gssize) length);
}

static void
put_faint (Typesetter *setter, const char *text)
{
  put (setter, text, strlen (text), SW_INK_FAINT);
}

static void
end_line (Typesetter *setter)
{
  SwArena *arena = setter->arena;

  setter->lines[setter->n_lines++] =
      (SwLine){ sw_arena_strndup (arena, setter->text->str, setter->text->len),
                sw_arena_copy (arena, setter->inks->str, setter->inks->len + 1), setter->columns };
  g_string_truncate (setter->text, 0);
  g_string_truncate (setter->inks, 0);
  setter->columns = 0;
}

/* The length of the quoted character that text starts with, or 0. */
static gsize
measure_quoted (const char *text)
{
  const char *at = text + 1;

  if (text[0] != '\'' || text[1] == '\0')
    return 0;
  if (at[0] == '\\' && at[1] != '\0')
    at++;
  at = g_utf8_next_char (at);
  return *at == '\'' ? (gsize) (at + 1 - text) : 0;
}

/* Up to the next separator that is neither quoted nor among conditions. */
static gsize
measure_until (const char *text, const char *separator)
{
  gsize length = 0;
  int depth = 0;

  while (text[length] != '\0' && (depth > 0 || !g_str_has_prefix (text + length, separator)))
    {
      depth += (text[length] == '(') - (text[length] == ')');
      length += MAX (measure_quoted (text + length), 1);
    }
  return length;
}

/* Quotes and dots are faint, so that the characters themselves stand out. */
static void
put_key (Typesetter *setter, const char *text, SwInk ink)
{
  for (gsize length; *text != '\0'; text += length)
    if ((length = measure_quoted (text)) > 0)
      {
        put_faint (setter, "'");
        put (setter, text + 1, length - 2, ink);
        put_faint (setter, "'");
      }
    else
      {
        length = (gsize) g_utf8_skip[(guchar) *text];
        put (setter, text, length, *text == '.' ? SW_INK_FAINT : ink);
      }
}

/* Puts a comma, or breaks the line, before the next item of a list. Returns FALSE if the list must
 * end instead. */
static gboolean
separate (Typesetter *setter, guint columns, guint last_line)
{
  if (setter->columns + 2 + sw_text_count_columns (setter->item->str, -1) <= columns)
    put_faint (setter, ", ");
  else if (setter->n_lines < last_line)
    {
      put_faint (setter, ",");
      end_line (setter);
    }
  else
    {
      put_faint (setter, ", …");
      return FALSE;
    }
  return TRUE;
}

static guint
count_lines (const char *text, guint columns)
{
  guint n_lines = 1;
  guint used = 0;

  for (gsize length; *text != '\0' && n_lines <= MAX_LINES;
       text += text[length] == '\0' ? length : length + 2)
    {
      guint own = sw_text_count_columns (text, (gssize) (length = measure_until (text, ", ")));
      gboolean breaks = used > 0 && used + 2 + own > columns;

      n_lines += breaks;
      used = used > 0 && !breaks ? used + 2 + own : own;
    }
  return n_lines;
}

/* The narrowest width at which a list of several lines still fits in those it may have. */
static guint
balance (const char *text, LabelLimits limits)
{
  guint n_lines = count_lines (text, limits.columns);
  guint columns = limits.columns;

  while (n_lines > 1 && columns > MIN_LIST_COLUMNS
         && count_lines (text, columns - 1) <= limits.key_lines)
    columns--;
  return columns;
}

static void
put_keys (Typesetter *setter, const char *text, SwInk ink)
{
  guint columns = balance (text, setter->limits);

  for (const char *at = text; *at != '\0';)
    {
      gsize length = measure_until (at, ", ");

      g_string_append_len (g_string_truncate (setter->item, 0), at, (gssize) length);
      sw_text_shorten (setter->item, setter->limits.columns + 6);
      if (at > text && !separate (setter, columns, setter->limits.key_lines - 1))
        return;
      put_key (setter, setter->item->str, ink);
      at += at[length] == '\0' ? length : length + 2;
    }
}

/* However the list is cut, the conditions that it shares stay in view. */
static void
put_guarded_keys (Typesetter *setter, const char *text)
{
  g_autofree char *keys = g_strndup (text, measure_until (text, " ("));
  const char *conditions = text + strlen (keys);

  put_keys (setter, keys, SW_INK_TEXT);
  if (*conditions == '\0')
    return;
  if (setter->columns + sw_text_count_columns (conditions, -1) > setter->limits.columns)
    {
      end_line (setter);
      conditions++;
    }
  sw_text_shorten (g_string_assign (setter->item, conditions), setter->limits.columns + 6);
  put (setter, setter->item->str, setter->item->len, SW_INK_TEXT);
}

static void
put_actions (Typesetter *setter, guint32 list, guint one_line)
{
  const SwMachine *machine = setter->machine;
  guint max_chars = setter->limits.columns - 4;
  guint last_line;
  guint width;

  sw_words_append_actions (g_string_truncate (setter->words, 0), machine, list, max_chars);
  width = sw_text_count_columns (setter->words->str, -1);
  /* A list that takes several lines anyway starts beside short keys. */
  if (width > setter->limits.columns + 1)
    {
      sw_words_append_action (g_string_truncate (setter->item, 0), machine,
                              machine->lists[list].items[0], max_chars);
      width = sw_text_count_columns (setter->item->str, -1) + 4;
    }
  if (setter->n_lines > 0 || setter->columns + width > one_line)
    end_line (setter);
  put_faint (setter, setter->columns > 0 ? " / " : "/ ");
  last_line = setter->n_lines + setter->limits.action_lines - 1;

  for (guint32 i = 0; i < machine->lists[list].length; i++)
    {
      sw_words_append_action (g_string_truncate (setter->item, 0), machine,
                              machine->lists[list].items[i], max_chars);
      sw_text_shorten (setter->item, setter->limits.columns + 4);
      if (i > 0 && !separate (setter, setter->limits.columns, last_line))
        return;
      put (setter, setter->item->str, setter->item->len, SW_INK_ACTION);
    }
}

static void
put_chain (Typesetter *setter, const SwChartRow *row)
{
  gboolean ignores_case = FALSE;

  put_faint (setter, "\"");
  for (guint i = 0; i < row->n_edges; i++)
    {
      gboolean is_caseless;
      char character = sw_edge_get_character (setter->machine, row->edges[i], &is_caseless);

      put (setter, &character, 1, SW_INK_TEXT);
      ignores_case |= is_caseless;
    }
  put_faint (setter, ignores_case ? "\"i" : "\"");
}

static SwLine
finish_name (Typesetter *setter)
{
  sw_text_shorten (setter->words, MAX_NAME_COLUMNS);
  return sw_line_from_text (sw_arena_strdup (setter->arena, setter->words->str));
}

static void
set_label (Typesetter *setter, const SwConnector *connector, SwChartLabel *label)
{
  const SwChartRow *row = label->row;
  const SwMachine *machine = setter->machine;
  guint32 actions = sw_chart_row_get_actions (machine, row);
  SwConnectorKind kind = connector->kind;

  if (row->kind == SW_ROW_CHAIN)
    put_chain (setter, row);
  else if (row->kind == SW_ROW_EDGE
           && sw_words_append_condition (g_string_truncate (setter->words, 0), machine,
                                         row->edges[0]))
    {
      sw_text_shorten (setter->words, setter->limits.columns);
      put (setter, setter->words->str, setter->words->len, SW_INK_TEXT);
    }
  else
    {
      sw_chart_row_append_trigger (g_string_truncate (setter->words, 0), machine, row);
      if (row->kind == SW_ROW_EDGE && machine->states[row->source].n_guards > 0)
        put_guarded_keys (setter, setter->words->str);
      else
        put_keys (setter, setter->words->str,
                  row->kind == SW_ROW_JUMP                                        ? SW_INK_JUMP
                  : kind == SW_CONNECTOR_NOTE || row->kind == SW_ROW_CONTINUATION ? SW_INK_FAINT
                                                                                  : SW_INK_TEXT);
    }
  /* A chart grows sideways, so a label on an arrow breaks sooner than one in a list. */
  if (actions != 0)
    put_actions (setter, actions,
                 kind == SW_CONNECTOR_STUBS || connector->n_labels > 1 ? setter->limits.columns + 6
                                                                       : 18);
  end_line (setter);

  label->n_lines = setter->n_lines;
  label->lines = sw_arena_copy (setter->arena, setter->lines, label->n_lines * sizeof (SwLine));
  setter->n_lines = 0;
  if (kind == SW_CONNECTOR_STUBS || row->is_side_exit)
    {
      sw_chart_row_append_target (g_string_truncate (setter->words, 0), machine, row);
      label->tag = finish_name (setter);
      label->tag_width = MAX (label->tag.columns * SW_SMALL_PITCH + 12, 22);
    }
}

static SwLine
name_state (Typesetter *setter, guint32 state)
{
  sw_describe_state (g_string_truncate (setter->words, 0), setter->machine, state);
  return finish_name (setter);
}

static SwLine *
name_folded_states (Typesetter *setter, const SwChartRow *chain)
{
  SwLine *names = sw_arena_new0 (setter->arena, SwLine, chain->n_edges - 1);

  for (guint i = 0; i + 1 < chain->n_edges; i++)
    names[i] = name_state (setter, setter->machine->edges[chain->edges[i]].target);
  return names;
}

static void
set_connector (Typesetter *setter, SwConnector *connector)
{
  gboolean is_small = connector->kind == SW_CONNECTOR_NOTE
                      || (connector->kind == SW_CONNECTOR_ARROW && connector->is_dashed);
  guint columns = 0;
  double tags_width = 0;

  connector->pitch = is_small ? SW_SMALL_PITCH : SW_PITCH;
  connector->height = 0;
  for (SwChartLabel *label = connector->labels; label != NULL; label = label->next)
    {
      set_label (setter, connector, label);
      for (guint i = 0; i < label->n_lines; i++)
        columns = MAX (columns, label->lines[i].columns);
      label->height = label->n_lines * SW_LINE_HEIGHT
                      + (sw_connector_is_bare (connector) ? 0 : 2 * VERTICAL_PADDING);
      if (label->row->kind == SW_ROW_CHAIN)
        {
          label->folded_names = name_folded_states (setter, label->row);
          label->height += SW_BAR_HEIGHT;
        }
      if (label->tag.text != NULL)
        {
          label->height += 2;
          tags_width = MAX (tags_width, SW_TAG_ARROW_WIDTH + label->tag_width - 3);
        }
      connector->height += label->height;
    }
  connector->width = columns * connector->pitch + tags_width + 2 * SW_LABEL_PADDING;
}

void
sw_layered_chart_set_text (SwLayeredChart *chart)
{
  g_autoptr (GString) words = g_string_new (NULL);
  g_autoptr (GString) item = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) inks = g_string_new (NULL);
  Typesetter setter = { .machine = chart->contents->machine,
                        .arena = chart->arena,
                        .words = words,
                        .item = item,
                        .text = text,
                        .inks = inks };

  setter.limits = chart->n_nodes <= MAX_NODES_FOR_LONG_LABELS ? (LabelLimits){ 28, 3, 4 }
                                                              : (LabelLimits){ 24, 2, 2 };
  for (SwChartNode *node = chart->nodes; node < chart->nodes + chart->n_nodes; node++)
    {
      node->name = name_state (&setter, node->state);
      node->height = 2 * (NODE_RADIUS + (node->name.columns == 3 ? 2 : 0));
      node->width = node->name.columns <= 3 ? node->height : node->name.columns * SW_PITCH + 24;
    }
  for (guint32 i = 0; i < chart->connectors.length; i++)
    set_connector (&setter, chart->connectors.items[i]);
}
