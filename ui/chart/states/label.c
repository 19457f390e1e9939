/* Sets the words of each row in a few short lines, and measures nodes and label boxes. */
#include "engine/machine/describe.h"
#include "ui/chart/states/fold.h"
#include "ui/chart/states/layered-private.h"
#include "ui/chart/words.h"

#include <glib/gi18n-lib.h>

#define MAX_LINES 10
#define MAX_CONTINUATION_COLUMNS 12
#define FOOTNOTE_COLUMNS 64
#define NOTE_COLUMNS 20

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
  const SwChartSummary *summary;
  const SwMachine *machine;
  SwArena *arena;
  LabelLimits limits;
  gboolean is_tight;
  GString *words;
  GString *item;
  GPtrArray *actions; /* the words for each of a label's */
  GString *text;      /* the open line */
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
add_action (Typesetter *setter, const char *sign, guint32 action)
{
  GString *item;

  if (!sw_action_is_listed (setter->machine, action, setter->summary->shows_bookkeeping))
    return;
  item = g_string_new (sign);
  sw_words_append_action (item, setter->machine, action, setter->limits.columns - 4);
  sw_text_shorten (item, setter->limits.columns + 4);
  g_ptr_array_add (setter->actions, g_string_free (item, FALSE));
}

/* Adds the actions of a list that come before one, which may be SW_NONE, and passes that one. */
static void
add_actions_until (Typesetter *setter, const char *sign, SwList *list, guint32 end)
{
  while (list->length > 0)
    {
      guint32 action = *list->items++;

      list->length--;
      if (action == end)
        return;
      add_action (setter, sign, action);
    }
}

/* Those of a chain have Ragel's signs: > for its first key, $ for each, and @ for its last. They
 * are merged so that those of any one key are in order. A round of several keys has all of its
 * actions in turn. */
static void
list_chain_actions (Typesetter *setter, const SwChartRow *row)
{
  const SwMachine *machine = setter->machine;
  const SwEdge *edges = machine->edges;
  SwList first = machine->lists[edges[row->edges[0]].actions];
  SwList usual =
      machine->lists[row->stops != NULL ? 0 : edges[row->edges[MAX (row->period, 1)]].actions];
  SwList last = machine->lists[row->period > 0 ? 0 : edges[row->edges[row->n_edges - 1]].actions];

  for (guint32 i = 0; i <= usual.length; i++)
    {
      guint32 action = i < usual.length ? usual.items[i] : SW_NONE;

      if (action != SW_NONE
          && !sw_action_is_listed (machine, action, setter->summary->shows_bookkeeping))
        continue;
      add_actions_until (setter, ">", &first, action);
      add_actions_until (setter, "@", &last, action);
      if (action != SW_NONE)
        add_action (setter, row->period > 1 ? "" : "$", action);
    }
  for (guint i = 1; i < row->period; i++)
    {
      SwList own = machine->lists[edges[row->edges[i]].actions];

      add_actions_until (setter, "", &own, SW_NONE);
    }
}

static void
list_actions (Typesetter *setter, const SwChartRow *row)
{
  SwList list = setter->machine->lists[sw_chart_row_get_actions (setter->machine, row)];

  g_ptr_array_set_size (setter->actions, 0);
  if (row->kind == SW_ROW_CHAIN)
    list_chain_actions (setter, row);
  for (guint32 i = 0; row->kind != SW_ROW_CHAIN && i < list.length; i++)
    add_action (setter, "", list.items[i]);
}

static void
put_actions (Typesetter *setter, guint one_line, LabelLimits limits)
{
  char **actions = (char **) setter->actions->pdata;
  guint width = 1;
  guint last_line;

  if (setter->actions->len == 0)
    return;
  for (guint i = 0; i < setter->actions->len; i++)
    width += 2 + sw_text_count_columns (actions[i], -1);
  /* A list that takes several lines anyway starts beside short keys. */
  if (width > limits.columns + 1)
    width = sw_text_count_columns (actions[0], -1) + 4;
  if (setter->n_lines > 0 || setter->columns + width > one_line)
    end_line (setter);
  put_faint (setter, setter->columns > 0 ? " / " : "/ ");
  last_line = setter->n_lines + limits.action_lines - 1;

  for (guint i = 0; i < setter->actions->len; i++)
    {
      g_string_assign (setter->item, actions[i]);
      if (i > 0 && !separate (setter, limits.columns, last_line))
        return;
      put (setter, setter->item->str, setter->item->len, SW_INK_ACTION);
    }
}

static void
put_token (Typesetter *setter, const SwChartRow *row, guint one_line)
{
  guint32 end =
      sw_actions_find_token_end (setter->machine, sw_chart_row_get_actions (setter->machine, row));

  if (end == SW_NONE || setter->summary->shows_bookkeeping)
    return;
  sw_append_token (g_string_truncate (setter->item, 0), setter->summary->compilation, end,
                   setter->limits.columns);
  if (setter->columns + 4 + sw_text_count_columns (setter->item->str, -1) > one_line)
    end_line (setter);
  put_faint (setter, setter->columns > 0 ? " => " : "=> ");
  put (setter, setter->item->str, setter->item->len, SW_INK_GOOD);
}

/* A note is too narrow for a tag. */
static void
put_jump (Typesetter *setter, const SwChartRow *row, guint one_line)
{
  sw_text_shorten (g_string_assign (setter->item, row->tag), MAX_NAME_COLUMNS);
  g_string_prepend (setter->item, " → ");
  if (setter->columns + sw_text_count_columns (setter->item->str, -1) > one_line)
    {
      end_line (setter);
      g_string_erase (setter->item, 0, 1);
    }
  put (setter, setter->item->str, setter->item->len, SW_INK_JUMP);
}

static void
put_word (Typesetter *setter, const SwChartRow *row)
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

static void
put_repeat (Typesetter *setter, const SwChartRow *row)
{
  guint n_rounds = sw_chart_row_count_rounds (row);
  gboolean is_list =
      row->period > 1 || strchr (row->keys, ' ') != NULL || strstr (row->keys, "..") != NULL;

  put_faint (setter, is_list ? "(" : "");
  if (row->period == 1)
    put_keys (setter, row->keys, SW_INK_TEXT);
  else
    {
      sw_text_shorten (g_string_assign (setter->item, row->keys), 2 * setter->limits.columns);
      put_key (setter, setter->item->str, SW_INK_TEXT);
    }
  put_faint (setter, is_list ? ")" : "");
  if (row->min_rounds < n_rounds)
    g_string_printf (setter->item, "{%u,%u}", row->min_rounds, n_rounds);
  else
    g_string_printf (setter->item, "{%u}", n_rounds);
  put (setter, setter->item->str, setter->item->len, SW_INK_TEXT);
  if (row->has_finals)
    {
      end_line (setter);
      /* Translators: in a chart, of the states inside a repeat. Keep it short. */
      put_faint (setter, _ ("each final"));
    }
}

/* All that stands before the actions. */
static void
put_trigger (Typesetter *setter, const SwConnector *connector, const SwChartRow *row)
{
  const SwMachine *machine = setter->machine;
  GString *words = g_string_truncate (setter->words, 0);
  gboolean is_faint =
      sw_chart_row_is_note (row) || row->is_fallback
          ? connector->kind != SW_CONNECTOR_STUBS || row->ends_token
          : connector->kind == SW_CONNECTOR_NOTE || row->kind == SW_ROW_CONTINUATION;

  if (row->kind == SW_ROW_EDGE && sw_words_append_condition (words, machine, row->edges[0]))
    {
      sw_text_shorten (words, setter->limits.columns);
      put (setter, words->str, words->len, SW_INK_TEXT);
      return;
    }
  if (row->kind == SW_ROW_EDGE && row->keys != NULL)
    g_string_append (words, row->keys);
  else
    sw_chart_row_append_trigger (words, machine, row);
  if (row->kind == SW_ROW_JUMP && row->tag != NULL && connector->kind == SW_CONNECTOR_ARROW)
    g_string_append_printf (words, " %s", row->tag);

  if (connector->kind == SW_CONNECTOR_FOOTNOTE && row->is_fallback)
    put_faint (setter, words->str);
  else if (row->kind == SW_ROW_EDGE && machine->states[row->source].n_guards > 0
           && !row->is_fallback)
    put_guarded_keys (setter, words->str);
  else
    put_keys (setter, words->str,
              row->kind == SW_ROW_JUMP ? SW_INK_JUMP
              : is_faint               ? SW_INK_FAINT
                                       : SW_INK_TEXT);
  if (row->kind == SW_ROW_CONTINUATION && row->keys != NULL
      && sw_text_count_columns (row->keys, -1) <= MAX_CONTINUATION_COLUMNS)
    {
      end_line (setter);
      put_key (setter, row->keys, SW_INK_TEXT);
    }
}

static SwLine
finish_name (Typesetter *setter)
{
  sw_text_shorten (setter->words, MAX_NAME_COLUMNS);
  return sw_line_from_text (sw_arena_strdup (setter->arena, setter->words->str));
}

/* Whether a label must name its target, since no arrow shows that. */
static gboolean
needs_tag (const SwConnector *connector, const SwChartRow *row)
{
  if (connector->kind == SW_CONNECTOR_NOTE)
    return FALSE;
  if (row->ends_token || sw_chart_row_is_note (row))
    return row->tag != NULL;
  return connector->kind == SW_CONNECTOR_STUBS || connector->kind == SW_CONNECTOR_FOOTNOTE
         || row->is_side_exit;
}

static void
set_label (Typesetter *setter, const SwConnector *connector, SwChartLabel *label)
{
  const SwChartRow *row = label->row;
  LabelLimits limits = setter->limits;
  /* A chart grows sideways, so a label on an arrow breaks sooner than one in a list or a fork. */
  guint one_line =
      connector->kind == SW_CONNECTOR_NOTE ? NOTE_COLUMNS
      : connector->kind == SW_CONNECTOR_STUBS || connector->n_labels > 1
              || (setter->is_tight && connector->from != NULL && connector->from->n_arrows > 2)
          ? limits.columns + 6
      : setter->is_tight ? 14
                         : 18;

  if (row->kind != SW_ROW_CHAIN)
    put_trigger (setter, connector, row);
  else if (row->period > 0)
    put_repeat (setter, row);
  else if (row->stops != NULL)
    put_key (setter, row->keys, SW_INK_TEXT);
  else
    put_word (setter, row);
  /* A footnote has room, and a word has its states right under it. */
  if (connector->kind == SW_CONNECTOR_FOOTNOTE)
    limits = (LabelLimits){ one_line = FOOTNOTE_COLUMNS, 0, 3 };
  else if (connector->kind == SW_CONNECTOR_NOTE)
    limits = (LabelLimits){ NOTE_COLUMNS, 0, 4 };
  else if (row->kind == SW_ROW_CHAIN && row->period == 0)
    {
      limits = (LabelLimits){ setter->columns + limits.columns + 6, 0, 1 };
      one_line = G_MAXUINT;
    }
  list_actions (setter, row);
  put_actions (setter, one_line, limits);
  put_token (setter, row, one_line);
  if (connector->kind == SW_CONNECTOR_NOTE && row->tag != NULL)
    put_jump (setter, row, one_line);
  end_line (setter);

  label->n_lines = setter->n_lines;
  label->lines = sw_arena_copy (setter->arena, setter->lines, label->n_lines * sizeof (SwLine));
  setter->n_lines = 0;
  if (needs_tag (connector, row))
    {
      g_string_assign (setter->words, row->tag != NULL ? row->tag : "");
      if (row->tag == NULL)
        sw_chart_row_append_target (setter->words, setter->machine, row);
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
    {
      sw_describe_state (g_string_truncate (setter->words, 0), setter->machine,
                         setter->machine->edges[chain->edges[i]].target);
      if (chain->period > 0)
        /* Translators: after a state's number, which round of a repeat it is in. Keep it short. */
        g_string_append_printf (g_string_append (setter->words, " · "), _ ("%u of %u"),
                                i / chain->period + 1, sw_chart_row_count_rounds (chain));
      names[i] = finish_name (setter);
    }
  return names;
}

static void
set_connector (Typesetter *setter, SwConnector *connector)
{
  gboolean is_small = connector->kind == SW_CONNECTOR_NOTE
                      || (connector->kind == SW_CONNECTOR_ARROW && connector->is_dashed);
  double text_width = 0;
  double tags_width = 0;

  connector->pitch = is_small ? SW_SMALL_PITCH : SW_PITCH;
  connector->height = 0;
  for (SwChartLabel *label = connector->labels; label != NULL; label = label->next)
    {
      set_label (setter, connector, label);
      for (guint i = 0; i < label->n_lines; i++)
        text_width = MAX (text_width, label->lines[i].columns * connector->pitch
                                          + sw_chart_label_get_mark_room (label));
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
  connector->width = text_width + tags_width + 2 * SW_LABEL_PADDING;
  if (connector->kind == SW_CONNECTOR_FOOTNOTE)
    connector->width +=
        sw_footnote_get_indent (&setter->summary->footnotes.items[connector->index]);
}

void
sw_layered_chart_set_text (SwLayeredChart *chart)
{
  g_autoptr (GString) words = g_string_new (NULL);
  g_autoptr (GString) item = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) inks = g_string_new (NULL);
  g_autoptr (GPtrArray) actions = g_ptr_array_new_with_free_func (g_free);
  const SwChartSummary *summary = chart->summary;
  Typesetter setter = { .summary = summary,
                        .actions = actions,
                        .machine = chart->contents->machine,
                        .arena = chart->arena,
                        .words = words,
                        .item = item,
                        .text = text,
                        .inks = inks };

  setter.limits = chart->n_nodes <= MAX_NODES_FOR_LONG_LABELS ? (LabelLimits){ 28, 3, 4 }
                                                              : (LabelLimits){ 24, 2, 2 };
  setter.is_tight = chart->is_tight;
  for (SwChartNode *node = chart->nodes; node < chart->nodes + chart->n_nodes; node++)
    {
      node->name = name_state (&setter, node->state);
      node->height =
          2 * (NODE_RADIUS - (chart->is_tight ? 2 : 0) + (node->name.columns == 3 ? 2 : 0));
      node->width = node->name.columns <= 3 ? node->height : node->name.columns * SW_PITCH + 24;
    }
  for (guint32 i = 0; i < chart->connectors.length; i++)
    set_connector (&setter, chart->connectors.items[i]);
  chart->letters = sw_arena_new0 (chart->arena, SwLine, summary->footnotes.length + 1);
  for (guint32 i = 0; i < summary->footnotes.length; i++)
    {
      set_connector (&setter, &chart->footnotes[i]);
      if (summary->footnotes.items[i].letter != NULL)
        chart->letters[i] = sw_line_from_text (summary->footnotes.items[i].letter);
    }
  chart->titles = sw_arena_new0 (chart->arena, SwLine, summary->titles.length);
  for (guint32 i = 0; i < summary->titles.length; i++)
    if (summary->titles.items[i] != NULL)
      {
        sw_text_shorten (g_string_assign (words, summary->titles.items[i]), FOOTNOTE_COLUMNS);
        chart->titles[i] = sw_line_from_text (sw_arena_strdup (chart->arena, words->str));
      }
}
