/* Sets the words of each row in a few short lines. */
#include "engine/machine/describe.h"
#include "ui/chart/fold.h"
#include "ui/chart/words.h"

#include <string.h>

#define MAX_LINES 8
#define MAX_NAME_COLUMNS 24
#define MIN_LIST_COLUMNS 18
/* A chart of up to this many states has room for long labels. */
#define MAX_ROOMY_STATES 16

typedef struct
{
  guint columns;
  guint key_lines;
  guint action_lines;
} Room;

typedef struct
{
  SwScene *scene;
  Room room;
  GString *words;
  GString *item;
  GString *text; /* the open line */
  GString *inks;
  guint columns;
  SwLine lines[MAX_LINES];
  guint n_lines;
} Setter;

static void
put (Setter *setter, const char *text, gsize length, SwInk ink)
{
  g_string_append_len (setter->text, text, (gssize) length);
  for (gsize i = 0; i < length; i++)
    g_string_append_c (setter->inks, (char) ink);
  setter->columns += sw_text_count_columns (text, (gssize) length);
}

static void
put_faint (Setter *setter, const char *text)
{
  put (setter, text, strlen (text), SW_INK_FAINT);
}

static void
end_line (Setter *setter)
{
  SwArena *arena = setter->scene->arena;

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

static gsize
measure_item (const char *text)
{
  return measure_until (text, ", ");
}

/* Quotes and dots step back, so that the characters themselves stand out. */
static void
put_key (Setter *setter, const char *text, SwInk ink)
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

/* Makes way for the item that comes next in a list. Returns FALSE if the list must end instead. */
static gboolean
separate (Setter *setter, guint columns, guint last_line)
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
      guint own = sw_text_count_columns (text, (gssize) (length = measure_item (text)));
      gboolean breaks = used > 0 && used + 2 + own > columns;

      n_lines += breaks;
      used = used > 0 && !breaks ? used + 2 + own : own;
    }
  return n_lines;
}

/* The narrowest width at which a list of several lines still fits in those it may have. */
static guint
balance (const char *text, Room room)
{
  guint n_lines = count_lines (text, room.columns);
  guint columns = room.columns;

  while (n_lines > 1 && columns > MIN_LIST_COLUMNS
         && count_lines (text, columns - 1) <= room.key_lines)
    columns--;
  return columns;
}

static void
put_keys (Setter *setter, const char *text, SwInk ink)
{
  guint columns = balance (text, setter->room);

  for (const char *at = text; *at != '\0';)
    {
      gsize length = measure_item (at);

      g_string_append_len (g_string_truncate (setter->item, 0), at, (gssize) length);
      sw_text_shorten (setter->item, setter->room.columns + 6);
      if (at > text && !separate (setter, columns, setter->room.key_lines - 1))
        return;
      put_key (setter, setter->item->str, ink);
      at += at[length] == '\0' ? length : length + 2;
    }
}

/* However the list is cut, the conditions that it shares stay in view. */
static void
put_guarded_keys (Setter *setter, const char *text)
{
  g_autofree char *keys = g_strndup (text, measure_until (text, " ("));
  const char *conditions = text + strlen (keys);

  put_keys (setter, keys, SW_INK_TEXT);
  if (*conditions == '\0')
    return;
  if (setter->columns + sw_text_count_columns (conditions, -1) > setter->room.columns)
    {
      end_line (setter);
      conditions++;
    }
  sw_text_shorten (g_string_assign (setter->item, conditions), setter->room.columns + 6);
  put (setter, setter->item->str, setter->item->len, SW_INK_TEXT);
}

static void
put_actions (Setter *setter, guint32 list, guint one_line)
{
  const SwMachine *machine = setter->scene->machine;
  guint max_chars = setter->room.columns - 4;
  guint last_line;
  guint width;

  sw_words_append_actions (g_string_truncate (setter->words, 0), machine, list, max_chars);
  width = sw_text_count_columns (setter->words->str, -1);
  /* A list that takes several lines anyway starts beside short keys. */
  if (width > setter->room.columns + 1)
    {
      sw_words_append_action (g_string_truncate (setter->item, 0), machine,
                              machine->lists[list].items[0], max_chars);
      width = sw_text_count_columns (setter->item->str, -1) + 4;
    }
  if (setter->n_lines > 0 || setter->columns + width > one_line)
    end_line (setter);
  put_faint (setter, setter->columns > 0 ? " / " : "/ ");
  last_line = setter->n_lines + setter->room.action_lines - 1;

  for (guint32 i = 0; i < machine->lists[list].length; i++)
    {
      sw_words_append_action (g_string_truncate (setter->item, 0), machine,
                              machine->lists[list].items[i], max_chars);
      sw_text_shorten (setter->item, setter->room.columns + 4);
      if (i > 0 && !separate (setter, setter->room.columns, last_line))
        return;
      put (setter, setter->item->str, setter->item->len, SW_INK_ACTION);
    }
}

static void
put_chain (Setter *setter, const SwRow *row)
{
  gboolean ignores_case = FALSE;

  put_faint (setter, "\"");
  for (guint i = 0; i < row->n_edges; i++)
    {
      gboolean is_caseless;
      char character = sw_edge_get_character (setter->scene->machine, row->edges[i], &is_caseless);

      put (setter, &character, 1, SW_INK_TEXT);
      ignores_case |= is_caseless;
    }
  put_faint (setter, ignores_case ? "\"i" : "\"");
}

static SwLine
finish_name (Setter *setter)
{
  sw_text_shorten (setter->words, MAX_NAME_COLUMNS);
  return sw_line_new (setter->scene->arena, setter->words->str);
}

static void
write_row (Setter *setter, SwRow *row)
{
  const SwMachine *machine = setter->scene->machine;
  guint32 actions = sw_row_get_actions (machine, row);
  SwLinkKind kind = row->link->kind;

  if (row->kind == SW_ROW_CHAIN)
    put_chain (setter, row);
  else if (row->kind == SW_ROW_EDGE
           && sw_words_append_condition (g_string_truncate (setter->words, 0), machine,
                                         row->edges[0]))
    {
      sw_text_shorten (setter->words, setter->room.columns);
      put (setter, setter->words->str, setter->words->len, SW_INK_TEXT);
    }
  else
    {
      sw_words_append_trigger (g_string_truncate (setter->words, 0), machine, row);
      if (row->kind == SW_ROW_EDGE && machine->states[row->source].n_guards > 0)
        put_guarded_keys (setter, setter->words->str);
      else
        put_keys (setter, setter->words->str,
                  row->kind == SW_ROW_JUMP                             ? SW_INK_JUMP
                  : kind == SW_LINK_NOTE || row->kind == SW_ROW_SEQUEL ? SW_INK_FAINT
                                                                       : SW_INK_TEXT);
    }
  /* A chart grows sideways, so a label on an arrow breaks sooner than one in a list. */
  if (actions != 0)
    put_actions (setter, actions,
                 kind == SW_LINK_STUBS || row->link->n_rows > 1 ? setter->room.columns + 6 : 18);
  end_line (setter);

  row->n_lines = setter->n_lines;
  row->lines = sw_arena_copy (setter->scene->arena, setter->lines, row->n_lines * sizeof (SwLine));
  setter->n_lines = 0;
  if (kind == SW_LINK_STUBS || (row->link->rows->kind == SW_ROW_CHAIN && row != row->link->rows))
    {
      sw_words_append_target (g_string_truncate (setter->words, 0), machine, row);
      row->tag = finish_name (setter);
    }
}

void
sw_scene_write_labels (SwScene *scene)
{
  g_autoptr (GString) words = g_string_new (NULL);
  g_autoptr (GString) item = g_string_new (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) inks = g_string_new (NULL);
  Setter setter = { .scene = scene, .words = words, .item = item, .text = text, .inks = inks };

  setter.room = scene->nodes->len <= MAX_ROOMY_STATES ? (Room){ 28, 3, 4 } : (Room){ 24, 2, 2 };
  for (guint i = 0; i < scene->nodes->len; i++)
    {
      SwNode *node = scene->nodes->pdata[i];

      sw_describe_state (g_string_truncate (words, 0), scene->machine, node->state);
      node->name = finish_name (&setter);
    }
  for (guint i = 0; i < scene->links->len; i++)
    for (SwRow *row = ((SwLink *) scene->links->pdata[i])->rows; row != NULL; row = row->next)
      write_row (&setter, row);
}
