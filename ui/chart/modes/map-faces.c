#include "ui/chart/modes/map-faces.h"

#include "engine/base/escape.h"
#include "engine/machine/describe.h"
#include "ui/chart/bidi.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define MAX_LABELLED_ARROWS 26
#define MAX_LABEL_COLUMNS 16
#define CUT_LABEL_COLUMNS 12
#define MAX_NAME_COLUMNS 36
#define PADDING_X 8.0
#define PADDING_Y 5.0
#define NOTE_HEIGHT 14.0
#define PILL_HEIGHT 20.0
#define PILL_PADDING 7.0
#define CHIP_SPACE 4.0
/* A fold is about this many times as wide as it is high. */
#define FOLD_ASPECT 2.0
/* Notes share a line up to this width, or that of the name over them. */
#define NOTES_WIDTH 110.0
#define DOT_SIZE 10.0

typedef struct
{
  const SwModeGraph *graph;
  SwArena *arena;
  SwMapFaces faces;
} Writer;

G_GNUC_PRINTF (2, 3)
static SwLine
print_line (const Writer *writer, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return sw_line_from_text (sw_arena_strdup (writer->arena, text));
}

static const char *
shorten_name (const Writer *writer, guint32 mode)
{
  g_autoptr (GString) name = g_string_new (NULL);

  sw_append_printable (name, writer->graph->modes.items[mode].name, -1);
  sw_text_shorten (name, MAX_NAME_COLUMNS);
  return sw_arena_strdup (writer->arena, name->str);
}

/* The first pattern that takes an arrow, and how many more do. */
static SwLine
write_label (const Writer *writer, const SwMapArrow *arrow)
{
  const SwModeJump *jumps = writer->graph->jumps.items;
  const SwExpr *first = jumps[arrow->jumps.items[0]].pattern.expr;
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (SwIndices) patterns = { 0 };

  if (first == NULL)
    return (SwLine){ 0 };
  for (guint32 i = 0; i < arrow->jumps.length; i++)
    sw_vector_push (&patterns, jumps[arrow->jumps.items[i]].pattern.number);
  sw_indices_make_set (&patterns);
  while (first->kind == SW_EXPR_AUGMENTED)
    first = first->augmented.operand;
  sw_describe_code (text, first->span, " ", 4 * MAX_LABEL_COLUMNS);
  if (sw_text_count_columns (text->str, -1) > MAX_LABEL_COLUMNS)
    sw_text_shorten (text, CUT_LABEL_COLUMNS);
  sw_bidi_mark_characters (text, 0, FALSE);
  if (patterns.length > 1)
    g_string_append_printf (text, " +%u", patterns.length - 1);
  return print_line (writer, "%s", text->str);
}

static SwRect
measure_pill (SwLine text)
{
  return (SwRect){ 0, 0, text.columns * SW_SMALL_PITCH + 2 * PILL_PADDING, PILL_HEIGHT };
}

static void
add_arrow (Writer *writer, const SwMapContents *contents, guint32 index)
{
  SwMapItem item = { .kind = SW_MAP_ARROW, .index = index, .mode = SW_NONE };

  if (contents->arrows.length <= MAX_LABELLED_ARROWS)
    item.text = write_label (writer, &contents->arrows.items[index]);
  if (item.text.text != NULL)
    item.rect = measure_pill (item.text);
  sw_vector_push (&writer->faces.items, item);
}

static SwMapItem
make_mode (const Writer *writer, guint32 box, guint32 mode)
{
  return (SwMapItem){ .kind = SW_MAP_MODE,
                      .index = box,
                      .mode = mode,
                      .text = sw_line_from_text (shorten_name (writer, mode)) };
}

static void
add_note (Writer *writer, SwMapItemKind kind, guint32 mode, SwLine text)
{
  SwMapItem note = { .kind = kind,
                     .index = sw_vector_last (&writer->faces.items).index,
                     .mode = mode,
                     .text = text,
                     .rect = { 0, 0, text.columns * SW_MAP_NOTE_PITCH + 6, NOTE_HEIGHT } };

  sw_vector_push (&writer->faces.items, note);
}

/* Of a kind of jump that all of a box's modes make, or else with the number of those that do. */
static SwLine
qualify (const Writer *writer, const SwMapBox *box, SwModeJumpKind kind, guint32 to, SwLine text)
{
  g_auto (SwIndices) sources = { 0 };

  for (guint32 i = 0; box->modes.length > 1 && i < writer->graph->jumps.length; i++)
    {
      const SwModeJump *jump = &writer->graph->jumps.items[i];

      if (jump->kind == kind && jump->to == to && sw_map_list_has (&box->modes, jump->from))
        sw_vector_push (&sources, jump->from);
    }
  sw_indices_make_set (&sources);
  if (box->modes.length == 1 || sources.length == box->modes.length)
    return text;
  /* Translators: a jump such as “→ main”, and how many of the modes in a box make it. */
  return print_line (writer, _ ("%s (%u of %u)"), text.text, sources.length, box->modes.length);
}

static void
add_notes (Writer *writer, const SwMapBox *box)
{
  guint32 mode = box->modes.items[0];
  guint n_patterns = box->modes.length == 1 ? writer->graph->modes.items[mode].n_patterns : 0;

  if (n_patterns > 0)
    add_note (writer, SW_MAP_CAPTION, SW_NONE,
              print_line (writer,
                          g_dngettext (GETTEXT_PACKAGE, "%u pattern", "%u patterns", n_patterns),
                          n_patterns));
  if (!box->is_entered)
    add_note (writer, SW_MAP_CAPTION, SW_NONE, sw_line_from_text (_ ("entered by host code")));
  if (box->error_sources.length == 1)
    add_note (writer, SW_MAP_ON_ERRORS, mode,
              print_line (writer, _ ("on errors, from %s"),
                          shorten_name (writer, box->error_sources.items[0])));
  else if (box->error_sources.length > 1)
    add_note (writer, SW_MAP_ON_ERRORS, mode,
              print_line (writer, _ ("on errors, from %u of %u modes"), box->error_sources.length,
                          writer->graph->modes.length - 1));
  for (const guint32 *hub = box->hubs.items; hub < box->hubs.items + box->hubs.length; hub++)
    add_note (writer, SW_MAP_TO_HUB, *hub,
              qualify (writer, box, SW_MODE_GOTO, *hub,
                       print_line (writer, "→ %s", shorten_name (writer, *hub))));
  if (box->returns)
    add_note (
        writer, SW_MAP_RETURNS, SW_NONE,
        qualify (writer, box, SW_MODE_RETURN, SW_NONE,
                 /* Translators: in the box of a lexer's mode that has an fret. Keep it short. */
                 sw_line_from_text (_ ("↩ returns"))));
  if (box->computes)
    add_note (writer, SW_MAP_COMPUTES, SW_NONE,
              qualify (writer, box, SW_MODE_COMPUTED, SW_NONE,
                       /* Translators: in a mode that jumps where host code says. Keep it short. */
                       sw_line_from_text (_ ("→ computed"))));
}

/* Sets the items from first on in rows under what the box has, and makes the box hold them. Each
 * row's middle is at x = 0. */
static void
flow (Writer *writer, guint32 first, double room, double space, SwRect *box)
{
  SwMapItem *end = writer->faces.items.items + writer->faces.items.length;

  for (SwMapItem *row = writer->faces.items.items + first, *next = row; row < end; row = next)
    {
      double width = -CHIP_SPACE;

      do
        {
          next->rect.x = width + CHIP_SPACE;
          next->rect.y = box->height + space;
          width = next->rect.x + next->rect.width;
          next++;
        }
      while (next < end && width + CHIP_SPACE + next->rect.width <= room);
      for (SwMapItem *item = row; item < next; item++)
        item->rect.x -= width / 2;
      box->width = MAX (box->width, width);
      box->height += space + row->rect.height;
    }
}

static void
add_chips (Writer *writer, const SwMapBox *box, guint32 index, SwRect *size)
{
  guint32 first = writer->faces.items.length;
  double area = 0;

  for (guint32 i = 0; i < box->modes.length; i++)
    {
      SwMapItem chip = make_mode (writer, index, box->modes.items[i]);

      chip.rect = measure_pill (chip.text);
      chip.rect.width += SW_TRIANGLE_WIDTH - 2;
      area += (chip.rect.width + CHIP_SPACE) * (chip.rect.height + CHIP_SPACE);
      sw_vector_push (&writer->faces.items, chip);
    }
  flow (writer, first, MAX (size->width, sqrt (area * FOLD_ASPECT)), CHIP_SPACE, size);
  size->height += CHIP_SPACE;
}

static void
add_box (Writer *writer, const SwMapBox *box, guint32 index)
{
  guint32 first = writer->faces.items.length;
  guint32 n = box->modes.length;
  SwMapItem head = make_mode (writer, index, box->modes.items[0]);
  SwRect size;

  if (n > 1)
    head = (SwMapItem){
      .kind = SW_MAP_FOLD,
      .index = index,
      .mode = SW_NONE,
      .text = print_line (writer, g_dngettext (GETTEXT_PACKAGE, "%u mode", "%u modes", n), n),
    };
  size = (SwRect){ 0, 0, head.text.columns * SW_SMALL_PITCH + SW_TRIANGLE_WIDTH,
                   PADDING_Y + SW_LINE_HEIGHT };
  sw_vector_push (&writer->faces.items, head);
  add_notes (writer, box);
  flow (writer, first + 1, MAX (size.width, n > 1 ? 3 * NOTES_WIDTH : NOTES_WIDTH), 0, &size);
  if (n > 1)
    add_chips (writer, box, index, &size);

  size.width = 2 * ceil (size.width / 2 + PADDING_X);
  size.height = 2 * ceil ((size.height + PADDING_Y) / 2);
  writer->faces.items.items[first].rect = size;
  writer->faces.items.items[first].anchor =
      (SwPoint){ 0, PADDING_Y + (SW_LINE_HEIGHT - size.height) / 2 };
  for (guint32 i = first + 1; i < writer->faces.items.length; i++)
    {
      SwMapItem *item = &writer->faces.items.items[i];

      item->rect.x = round (item->rect.x);
      item->rect.y -= size.height / 2;
      item->anchor = sw_rect_get_center (item->rect);
    }
}

SwMapFaces
sw_map_faces_write (const SwModeGraph *graph, const SwMapContents *contents, SwArena *arena)
{
  Writer writer = { .graph = graph, .arena = arena };

  for (guint32 i = 0; i < contents->arrows.length; i++)
    add_arrow (&writer, contents, i);
  for (guint32 i = 0; i < contents->boxes.length; i++)
    add_box (&writer, &contents->boxes.items[i], i);
  if (graph->start != SW_NONE)
    sw_vector_push (&writer.faces.items, (SwMapItem){ .kind = SW_MAP_START,
                                                      .index = contents->boxes.length,
                                                      .mode = graph->start,
                                                      .rect = { 0, 0, DOT_SIZE, DOT_SIZE } });
  return writer.faces;
}
