#include "ui/window/run/input-painter.h"

#include "ui/model/bytes/hex-form.h"
#include "ui/model/input/input-words.h"
#include "ui/window/run/input-buffer.h"
#include "ui/window/widgets/appearance.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define RADIUS 3.0F
#define UNDERLINE 2.0F
#define LABEL_SCALE 0.72
/* In columns. */
#define GUTTER 6
#define LINE_END_WIDTH 2.5F
#define HEX_TEXT_COLUMN (3 * SW_HEX_BYTES_IN_ROW + 2)

/* What one painting reads. */
typedef struct
{
  const SwInputPainter *painter;
  GtkSnapshot *snapshot;
  const SwByteText *text;
  gboolean is_hex;
  graphene_size_t column;
  GtkTextIter first;
  GtkTextIter last;
  SwOffsets bytes;        /* those in view */
  graphene_rect_t *cells; /* of those and the next; NULL outside a painting */
  PangoLayout **labels;   /* by value, as they are needed */
} Frame;

static graphene_size_t
measure_column (GtkTextView *view)
{
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (GTK_WIDGET (view), "0");
  int width;
  int height;

  pango_layout_get_size (layout, &width, &height);
  return GRAPHENE_SIZE_INIT ((float) width / PANGO_SCALE, (float) PANGO_PIXELS_CEIL (height));
}

void
sw_input_painter_make_room (const SwInputPainter *self)
{
  float column = measure_column (self->view).width;
  GtkTextTagTable *tags = gtk_text_buffer_get_tag_table (gtk_text_view_get_buffer (self->view));

  /* Pango takes an alpha of 0 for none. */
  g_object_set (gtk_text_tag_table_lookup (tags, SW_STAND_IN_TAG), "letter-spacing",
                (int) column * PANGO_SCALE, "foreground-rgba", &(GdkRGBA){ 0, 0, 0, 0.001F }, NULL);
  gtk_text_view_set_left_margin (self->view, (int) ceilf ((GUTTER + 0.5F) * column));
  gtk_text_view_set_right_margin (self->view, (int) ceilf ((2 * LINE_END_WIDTH + 1) * column));
}

static Frame
get_frame (const SwInputPainter *painter)
{
  SwInputEditor *editor = painter->workspace->input_editor;

  return (Frame){ .painter = painter,
                  .text = sw_input_editor_get_reading (editor),
                  .is_hex = sw_input_editor_get_form (editor) == SW_FORM_HEX,
                  .column = measure_column (painter->view) };
}

/* Places */

static GtkTextIter
get_iter (const Frame *frame, guint character)
{
  GtkTextIter at;

  gtk_text_buffer_get_iter_at_offset (gtk_text_view_get_buffer (frame->painter->view), &at,
                                      (int) character);
  return at;
}

static graphene_rect_t
locate_character (const Frame *frame, const GtkTextIter *at)
{
  GdkRectangle place;
  graphene_rect_t cell;

  gtk_text_view_get_iter_location (frame->painter->view, at, &place);
  /* This also mends the negative width of a letter that is written from the right. */
  graphene_rect_init (&cell, (float) place.x, (float) place.y, (float) place.width,
                      (float) place.height);
  cell.origin.y -= ceilf ((frame->column.height - cell.size.height) / 2);
  cell.size.height = frame->column.height;
  return cell;
}

/* The text view gives these no room, so they hang after the line's last character. */
static graphene_rect_t
locate_line_end (const Frame *frame, GtkTextIter at)
{
  GtkTextIter before = at;
  gboolean follows_cr =
      gtk_text_iter_backward_char (&before) && gtk_text_iter_get_char (&before) == '\r';
  GtkTextIter end = follows_cr ? before : at;
  graphene_rect_t cell = locate_character (frame, &end);
  float width = roundf (LINE_END_WIDTH * frame->column.width);

  gtk_text_iter_set_line_offset (&at, 0);
  if (cell.origin.x < locate_character (frame, &at).origin.x)
    cell.origin.x -= 1 + (follows_cr ? 2 : 1) * width;
  else
    cell.origin.x += 1 + (follows_cr ? width : 0);
  cell.size.width = width;
  return cell;
}

static graphene_rect_t
locate_characters (const Frame *frame, SwOffsets place)
{
  GtkTextIter at = get_iter (frame, place.start);
  gunichar c = gtk_text_iter_get_char (&at);

  if (c == '\r' || c == '\n')
    return locate_line_end (frame, at);

  graphene_rect_t cell = locate_character (frame, &at);
  cell.size.width =
      c == 0 ? frame->column.width : cell.size.width * (float) (place.end - place.start);
  return cell;
}

static graphene_rect_t
locate_byte (const Frame *frame, guint byte)
{
  if (frame->cells != NULL)
    return frame->cells[byte - frame->bytes.start];
  return locate_characters (frame, byte < frame->text->places.length
                                       ? frame->text->places.items[byte]
                                       : (SwOffsets){ G_MAXINT, G_MAXINT });
}

static gboolean
are_plain (const Frame *frame, guint first, guint last)
{
  for (guint byte = first; byte <= last; byte++)
    if (frame->is_hex || byte >= frame->text->bytes.length
        || !g_ascii_isprint (frame->text->bytes.items[byte]))
      return FALSE;
  return TRUE;
}

/* Fills in the cells between two that are known. To ask for one takes as long as its line is, so a
 * stretch of ASCII in one row is divided evenly. */
static void
locate_between (const Frame *frame, guint first, guint last, graphene_rect_t *cells)
{
  guint n = last - first;

  if (n < 2)
    return;
  if (cells[0].origin.y == cells[n].origin.y && cells[0].origin.x < cells[n].origin.x
      && are_plain (frame, first, last))
    {
      for (guint i = 1; i < n; i++)
        graphene_rect_offset_r (
            cells, roundf ((cells[n].origin.x - cells[0].origin.x) * (float) i / (float) n), 0,
            &cells[i]);
      return;
    }
  cells[n / 2] = locate_byte (frame, first + n / 2);
  locate_between (frame, first, first + n / 2, cells);
  locate_between (frame, first + n / 2, last, cells + n / 2);
}

static graphene_rect_t *
list_cells (const Frame *frame)
{
  guint n = frame->bytes.end - frame->bytes.start;
  graphene_rect_t *cells = g_new (graphene_rect_t, n + 1);

  cells[0] = locate_byte (frame, frame->bytes.start);
  cells[n] = locate_byte (frame, frame->bytes.end);
  locate_between (frame, frame->bytes.start, frame->bytes.end, cells);
  return cells;
}

graphene_rect_t
sw_input_painter_locate (const SwInputPainter *self, guint byte)
{
  Frame frame = get_frame (self);

  return locate_byte (&frame, byte);
}

guint
sw_input_painter_pick (const SwInputPainter *self, int x, int y)
{
  Frame frame = get_frame (self);
  GtkTextIter at;
  int trailing;
  int top;
  int height;

  gtk_text_view_get_line_at_y (self->view, &at, y, NULL);
  gtk_text_view_get_line_yrange (self->view, &at, &top, &height);
  if (y >= top + height)
    return frame.text->bytes.length;
  gtk_text_view_get_iter_at_position (self->view, &at, &trailing, x, y);

  graphene_rect_t nearest = locate_character (&frame, &at);
  if ((float) x >= nearest.origin.x + nearest.size.width)
    gtk_text_iter_forward_chars (&at, trailing);

  guint byte = sw_byte_text_find (frame.text, gtk_text_iter_get_offset (&at));
  for (guint next = byte; next <= MIN (byte + 2, frame.text->bytes.length); next++)
    {
      graphene_rect_t cell = locate_byte (&frame, next);

      if (graphene_rect_contains_point (&cell, &GRAPHENE_POINT_INIT (x + 0.5F, y + 0.5F)))
        return next;
    }
  return byte;
}

/* Shapes */

static void
fill (const Frame *frame, graphene_rect_t rect, SwInk ink, float alpha)
{
  GdkRGBA color = sw_appearance_get_color (ink, alpha);

  gtk_snapshot_append_color (frame->snapshot, &color, &rect);
}

static void
outline (const Frame *frame, graphene_rect_t rect, SwInk ink, float alpha)
{
  GdkRGBA color = sw_appearance_get_color (ink, alpha);
  GskRoundedRect rounded;

  gsk_rounded_rect_init_from_rect (&rounded, &rect, RADIUS);
  gtk_snapshot_append_border (frame->snapshot, &rounded, (float[]){ 1, 1, 1, 1 },
                              (GdkRGBA[]){ color, color, color, color });
}

static PangoLayout *
lay_out (const Frame *frame, const char *text, double scale)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (frame->painter->view), text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_scale_new (scale));
  pango_layout_set_attributes (layout, attributes);
  return layout;
}

/* An alignment of 0 is at the left of the box, and 1 at its right. */
static void
write_layout (const Frame *frame, PangoLayout *layout, graphene_rect_t box, float alignment)
{
  GdkRGBA color = sw_appearance_get_color (SW_INK_FAINT, 1);
  int width;
  int height;

  pango_layout_get_pixel_size (layout, &width, &height);
  gtk_snapshot_save (frame->snapshot);
  gtk_snapshot_translate (
      frame->snapshot,
      &GRAPHENE_POINT_INIT (floorf (box.origin.x + (box.size.width - (float) width) * alignment),
                            roundf (box.origin.y + (box.size.height - (float) height) / 2)));
  gtk_snapshot_append_layout (frame->snapshot, layout, &color);
  gtk_snapshot_restore (frame->snapshot);
}

static void
write_text (const Frame *frame, const char *text, graphene_rect_t box, float alignment,
            double scale)
{
  g_autoptr (PangoLayout) layout = lay_out (frame, text, scale);

  write_layout (frame, layout, box, alignment);
}

static void
write_label (const Frame *frame, guint8 value, graphene_rect_t cell)
{
  if (frame->labels[value] == NULL)
    {
      g_autofree char *label = sw_byte_dup_label (value);

      frame->labels[value] = lay_out (frame, label, LABEL_SCALE);
    }
  write_layout (frame, frame->labels[value], cell, 0.5F);
}

/* Takes the cells from *byte on that follow each other in one row, up to an end. */
static graphene_rect_t
join_cells (const Frame *frame, guint *byte, guint end)
{
  graphene_rect_t joined = locate_byte (frame, (*byte)++);

  for (; *byte < end; (*byte)++)
    {
      graphene_rect_t cell = locate_byte (frame, *byte);
      float gap = cell.origin.x - (joined.origin.x + joined.size.width);

      if (fabsf (cell.origin.y - joined.origin.y) > cell.size.height / 2
          || cell.origin.x < joined.origin.x || gap > (frame->is_hex ? 3 * frame->column.width : 2))
        break;
      graphene_rect_union (&joined, &cell, &joined);
    }
  return joined;
}

static void
mark_bytes (const Frame *frame, SwOffsets bytes, void (*mark) (const Frame *, graphene_rect_t))
{
  guint end = MIN (bytes.end, frame->bytes.end + 1);

  for (guint byte = MAX (bytes.start, frame->bytes.start); byte < end;)
    mark (frame, join_cells (frame, &byte, end));
}

static void
underline (const Frame *frame, graphene_rect_t rect)
{
  fill (frame, rect, SW_INK_BAD_FILL, 1);
  rect.origin.y += rect.size.height;
  rect.size.height = UNDERLINE;
  fill (frame, rect, SW_INK_BAD, 1);
}

static void
frame_current (const Frame *frame, graphene_rect_t rect)
{
  fill (frame, rect, SW_INK_CURRENT, 0.25F);
  graphene_rect_inset (&rect, -1, -1);
  outline (frame, rect, SW_INK_CURRENT, 1);
}

/* Painting */

static SwInk
get_tint (const Frame *frame, guint byte, guint32 *node)
{
  return sw_input_marks_get_tint (frame->painter->marks, byte, node);
}

/* A gap parts two matches of one rule. */
static void
paint_tints (const Frame *frame)
{
  for (guint byte = frame->bytes.start, end; byte < frame->bytes.end; byte = end)
    {
      guint32 node;
      guint32 next;
      SwInk ink = get_tint (frame, byte, &node);

      for (end = byte + 1;
           end < frame->bytes.end && get_tint (frame, end, &next) == ink && next == node;)
        end++;
      while (ink != SW_INK_NONE && byte < end)
        {
          graphene_rect_t rect = join_cells (frame, &byte, end);

          graphene_rect_inset (&rect, frame->is_hex ? -2 : 0, 0);
          rect.size.width -= byte == end && !frame->is_hex;
          fill (frame, rect, ink, 1);
        }
    }
}

/* Beside a row of hex, its bytes as ASCII. */
static void
paint_row_text (const Frame *frame, GtkTextIter end, guint first, graphene_rect_t box)
{
  g_autoptr (GString) text = g_string_new (NULL);

  if (!gtk_text_iter_ends_line (&end))
    gtk_text_iter_forward_to_line_end (&end);
  if (gtk_text_iter_get_line_offset (&end) >= HEX_TEXT_COLUMN)
    return;
  for (guint i = first, last = sw_byte_text_find (frame->text, gtk_text_iter_get_offset (&end));
       i < last; i++)
    g_string_append_c (text, g_ascii_isprint (frame->text->bytes.items[i])
                                 ? (char) frame->text->bytes.items[i]
                                 : '.');
  box.origin.x += HEX_TEXT_COLUMN * frame->column.width;
  write_text (frame, text->str, box, 0, 1);
}

/* Lines have their numbers, and rows of hex the offset of their first byte. */
static void
paint_gutter (const Frame *frame)
{
  for (int line = gtk_text_iter_get_line (&frame->first);
       line <= gtk_text_iter_get_line (&frame->last); line++)
    {
      GtkTextIter at;

      gtk_text_buffer_get_iter_at_line (gtk_text_iter_get_buffer (&frame->first), &at, line);

      guint byte = sw_byte_text_find (frame->text, gtk_text_iter_get_offset (&at));
      graphene_rect_t box = locate_character (frame, &at);
      g_autofree char *number = g_strdup_printf ("%u", frame->is_hex ? byte : (guint) line + 1);

      if (frame->text->error != NULL
          && (guint) gtk_text_iter_get_offset (&at) > frame->text->mistake.start)
        return;
      if (frame->is_hex)
        paint_row_text (frame, at, byte, box);
      box.origin.x = 0;
      box.size.width = (GUTTER - 1) * frame->column.width;
      write_text (frame, number, box, 1, 0.85);
    }
}

static void
paint_unseen_bytes (const Frame *frame)
{
  for (guint byte = frame->bytes.start; byte < frame->bytes.end; byte++)
    {
      guint8 value = frame->text->bytes.items[byte];

      if (g_ascii_isprint (value))
        continue;

      GtkTextIter at = get_iter (frame, frame->text->places.items[byte].start);
      gboolean is_stand_in = sw_char_is_stand_in (gtk_text_iter_get_char (&at));
      if (!is_stand_in && value > '\r')
        continue;

      graphene_rect_t cell = locate_byte (frame, byte);

      if (!is_stand_in && value == '\t')
        write_text (frame, "→", cell, 0, 1);
      else
        {
          graphene_rect_inset (&cell, 0, 1);
          cell.size.width--;
          outline (frame, cell, SW_INK_LINE, is_stand_in ? 1 : 0.35F);
          write_label (frame, value, cell);
        }
    }
}

static void
paint_fault (const Frame *frame)
{
  SwOffsets bytes;

  if (frame->text->error != NULL)
    underline (frame, locate_characters (frame, frame->text->mistake));
  else if (sw_input_marks_find_rejected (frame->painter->marks, &bytes))
    mark_bytes (frame, bytes, underline);
}

/* At the end of the input, where the cursor usually is, the frame would only be in the way. */
static void
paint_position (const Frame *frame)
{
  SwDebugger *debugger = frame->painter->workspace->debugger;
  SwCursor *cursor = sw_debugger_get_cursor (debugger);
  SwOffsets bytes;

  if (cursor != NULL && !sw_debugger_is_at_end (debugger)
      && sw_input_marks_find_bytes (frame->painter->marks, sw_cursor_get_config (cursor)->p,
                                    &bytes))
    mark_bytes (frame, bytes, frame_current);
}

static void
paint_hint (const Frame *frame)
{
  const SwMachine *machine = sw_runner_get_machine (frame->painter->workspace->runner);
  const char *hint = frame->is_hex ? _ ("Type or paste bytes, such as 47 45 54 or 0x47, 0x45")
                     : machine != NULL && machine->reads == SW_READS_EVENTS
                         ? _ ("Type events, one to a line")
                         : _ ("Type or paste text; a backslash is a backslash");

  write_text (frame, hint, locate_character (frame, &frame->first), 0, 1);
}

void
sw_input_painter_paint (const SwInputPainter *self, GtkSnapshot *snapshot)
{
  Frame frame = get_frame (self);
  PangoLayout *labels[G_MAXUINT8 + 1] = { NULL };
  GdkRectangle visible;

  frame.snapshot = snapshot;
  frame.labels = labels;
  gtk_text_view_get_visible_rect (self->view, &visible);
  gtk_text_view_get_iter_at_location (self->view, &frame.first, 0, visible.y);
  gtk_text_view_get_iter_at_location (self->view, &frame.last, 0, visible.y + visible.height);
  gtk_text_view_backward_display_line_start (self->view, &frame.first);
  gtk_text_view_forward_display_line (self->view, &frame.last);
  frame.bytes =
      (SwOffsets){ sw_byte_text_find (frame.text, gtk_text_iter_get_offset (&frame.first)),
                   sw_byte_text_find (frame.text, gtk_text_iter_get_offset (&frame.last)) };
  frame.cells = list_cells (&frame);

  paint_tints (&frame);
  paint_fault (&frame);
  paint_gutter (&frame);
  if (!frame.is_hex)
    paint_unseen_bytes (&frame);
  paint_position (&frame);
  if (gtk_text_buffer_get_char_count (gtk_text_view_get_buffer (self->view)) == 0)
    paint_hint (&frame);

  for (guint i = 0; i < G_N_ELEMENTS (labels); i++)
    g_clear_object (&labels[i]);
  g_free (frame.cells);
}
