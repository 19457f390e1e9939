#include "ui/chart/tape/tape-bands.h"

#include "engine/base/compare.h"

#include <math.h>

#define TOP_GAP 2.0
#define BAR_HEIGHT 3.0
#define RADIUS 4.0
#define TINY_PITCH (SW_SMALL_PITCH - 1)
#define NAME_PADDING 4.0
#define NAME_GAP 2.0
/* A name may hang off centre, but this much of it stays under its bar. */
#define MIN_SHARED_WIDTH 14.0

static SwBandExtent
get_box (const SwTapePainter *painter, gint64 from, gint64 to)
{
  return (SwBandExtent){ MAX (sw_tape_get_x (painter, from) + SW_TAPE_CELL_GAP / 2, 0),
                         MIN (sw_tape_get_x (painter, to) - SW_TAPE_CELL_GAP / 2, painter->width) };
}

static double
measure_name (const char *name, double pitch)
{
  return sw_text_count_columns (name, -1) * pitch + NAME_PADDING;
}

static gboolean
overlap (SwBandExtent a, SwBandExtent b)
{
  return a.left < b.right && b.left < a.right;
}

gboolean
sw_bands_has_room (const SwBands *bands, gint64 from, gint64 to, const char *name)
{
  SwBandExtent box = get_box (bands->painter, from, to);

  return measure_name (name, TINY_PITCH) <= box.right - box.left;
}

static gboolean
is_taken (const SwBands *bands, guint row, SwBandExtent box)
{
  for (guint i = 0; i < bands->all.length; i++)
    if (bands->all.items[i].row == row && overlap (bands->all.items[i].box, box))
      return TRUE;
  return FALSE;
}

guint
sw_bands_add (SwBands *bands, SwBand band, const char *const *names, guint first_row)
{
  band.box = get_box (bands->painter, band.from, band.to);
  band.row = first_row;
  while (band.row < bands->n_rows && is_taken (bands, band.row, band.box))
    band.row++;
  if (band.row >= bands->n_rows || band.box.right - band.box.left < RADIUS)
    return SW_NONE;

  while (names[1] != NULL
         && measure_name (*names, SW_SMALL_PITCH) + NAME_PADDING > band.box.right - band.box.left)
    names++;
  band.name = g_strdup (*names);
  band.is_name_inside = sw_bands_has_room (bands, band.from, band.to, *names);
  band.name_row = band.is_name_inside ? band.row : SW_NONE;
  band.name_box = band.box;
  sw_vector_push (&bands->all, band);
  return band.row;
}

/* Narrows the room around x to what another band leaves of it. */
static void
give_way (SwBandExtent *room, double x, SwBandExtent other)
{
  if (other.left <= x)
    room->left = MAX (room->left, other.right + NAME_GAP);
  if (other.right >= x)
    room->right = MIN (room->right, other.left - NAME_GAP);
}

/* What is free around x in a row, which is nothing if x is taken. A bar leaves room under it for
 * the names of its own row. */
static SwBandExtent
find_room (const SwBands *bands, const SwBand *band, guint row, double x)
{
  SwBandExtent room = { 0, bands->painter->width };

  for (const SwBand *other = bands->all.items; other < bands->all.items + bands->all.length;
       other++)
    {
      if (other == band || other->row == SW_NONE)
        continue;
      if (other->name_row == row)
        give_way (&room, x, other->name_box);
      else if (other->name_row != SW_NONE && other->row <= row && row < other->name_row)
        give_way (&room, x, (SwBandExtent){ other->line_x, other->line_x });
      if (other->row == row && row != band->row)
        give_way (&room, x, other->box);
    }
  return room;
}

static SwBandExtent
center_in (SwBandExtent room, double x, double width)
{
  double left = round (MAX (MIN (x - width / 2, room.right - width), room.left));

  return (SwBandExtent){ left, left + width };
}

static gboolean
hang_name (const SwBands *bands, SwBand *band, double x, guint last_row)
{
  double width = measure_name (band->name, TINY_PITCH);

  for (guint row = band->row; row <= last_row; row++)
    {
      SwBandExtent room = find_room (bands, band, row, x);

      if (room.left > x || room.right < x)
        return FALSE;
      if (room.right - room.left < width)
        continue;
      band->name_row = row;
      band->name_box = center_in (room, x, width);
      band->line_x = x;
      return TRUE;
    }
  return FALSE;
}

static void
place_name (const SwBands *bands, SwBand *band)
{
  double middle = round ((band->box.left + band->box.right) / 2);
  double reach = MAX ((band->box.right - band->box.left - MIN_SHARED_WIDTH) / 2, 0);
  const double places[] = { middle, round (middle + reach), round (middle - reach) };

  for (guint row = band->row; row < bands->n_rows; row++)
    for (guint i = 0; i < G_N_ELEMENTS (places); i++)
      if (hang_name (bands, band, places[i], row))
        return;
  if (band->needs_name)
    band->row = SW_NONE;
}

static int
compare_weights (gconstpointer first, gconstpointer second)
{
  const SwBand *a = *(const SwBand *const *) first;
  const SwBand *b = *(const SwBand *const *) second;

  return SW_COMPARE (b->weight, a->weight);
}

void
sw_bands_finish (SwBands *bands)
{
  g_autoptr (GPtrArray) narrow = g_ptr_array_new ();
  guint n_kept = 0;

  for (guint i = 0; i < bands->all.length; i++)
    if (!bands->all.items[i].is_name_inside)
      g_ptr_array_add (narrow, &bands->all.items[i]);
  g_ptr_array_sort (narrow, compare_weights);
  for (guint i = 0; i < narrow->len; i++)
    place_name (bands, narrow->pdata[i]);

  for (guint i = 0; i < bands->all.length; i++)
    if (bands->all.items[i].row != SW_NONE)
      bands->all.items[n_kept++] = bands->all.items[i];
    else
      g_free (bands->all.items[i].name);
  bands->all.length = n_kept;
}

void
sw_bands_clear (SwBands *bands)
{
  for (guint i = 0; i < bands->all.length; i++)
    g_free (bands->all.items[i].name);
  sw_vector_clear (&bands->all);
}

const SwBand *
sw_bands_pick (const SwBands *bands, SwPoint point)
{
  guint row = point.y >= 0 ? (guint) (point.y / SW_BAND_ROW_HEIGHT) : bands->n_rows;
  SwBandExtent at = { point.x - 1, point.x + 1 };
  const SwBand *found = NULL;

  for (const SwBand *band = bands->all.items; band < bands->all.items + bands->all.length; band++)
    if (band->name_row == row && overlap (band->name_box, at))
      return band;
    else if (band->row == row && overlap (band->box, at))
      found = band;
  return found;
}

/* Drawing */

/* The part of a row from `skipped` pixels under its top. */
static SwRect
get_rect (SwBandExtent extent, double top, guint row, double skipped)
{
  return (SwRect){ extent.left, top + row * SW_BAND_ROW_HEIGHT + TOP_GAP + skipped,
                   extent.right - extent.left, SW_BAND_ROW_HEIGHT - TOP_GAP - skipped };
}

static void
draw_name (SwPen *pen, SwRect rect, const SwBand *band, gboolean is_reached)
{
  gboolean is_roomy = measure_name (band->name, SW_SMALL_PITCH) <= rect.width;

  sw_pen_centered_text (pen, sw_rect_get_center (rect), sw_line_from_text (band->name),
                        (SwTextStyle){ is_reached ? band->ink : SW_INK_FAINT,
                                       is_roomy ? SW_SMALL_PITCH : TINY_PITCH, FALSE });
}

static void
draw_box (const SwTapePainter *painter, const SwBand *band, double top, gint64 reached)
{
  SwPen *pen = painter->pen;
  SwRect rect = get_rect (band->box, top, band->row, 0);
  SwRect read =
      get_rect (get_box (painter, band->from, MIN (band->to, reached)), top, band->row, 0);
  SwPaint unread = { .stroke = band->paint.dash != SW_DASH_NONE ? SW_INK_LINE : SW_INK_RULE,
                     .width = 1,
                     .dash = band->paint.dash };

  if (band->to <= reached)
    pen->box (pen, rect, RADIUS, band->paint);
  else
    {
      if (read.width >= RADIUS)
        pen->box (pen, read, RADIUS, (SwPaint){ .fill = band->paint.fill });
      pen->box (pen, rect, RADIUS, unread);
    }
  draw_name (pen, rect, band, band->from < reached);
}

static void
draw_bar (const SwTapePainter *painter, const SwBand *band, double top, gint64 reached)
{
  SwPen *pen = painter->pen;
  gboolean is_reached = band->from < reached;
  SwInk ink = !is_reached                         ? SW_INK_RULE
              : band->paint.stroke != SW_INK_NONE ? band->paint.stroke
                                                  : SW_INK_LINE;
  SwRect bar = get_rect (band->box, top, band->row, 0);

  bar.height = BAR_HEIGHT - 1;
  pen->box (pen, bar, 1, (SwPaint){ .fill = ink });
  if (band->name_row == SW_NONE)
    return;

  SwRect name = get_rect (band->name_box, top, band->name_row, BAR_HEIGHT - 1);
  if (is_reached)
    pen->box (pen, name, RADIUS - 1, (SwPaint){ .fill = band->paint.fill });
  if (band->name_row != band->row)
    sw_pen_line (pen, (SwPoint){ band->line_x + 0.5, bar.y + 1 },
                 (SwPoint){ band->line_x + 0.5, name.y }, (SwPaint){ .stroke = ink, .width = 1 });
  draw_name (pen, name, band, is_reached);
}

/* Over whatever is there. */
static void
draw_covering_name (const SwTapePainter *painter, const SwBand *band, double top)
{
  SwBandExtent extent =
      center_in ((SwBandExtent){ 0, painter->width }, (band->box.left + band->box.right) / 2,
                 measure_name (band->name, TINY_PITCH) + NAME_GAP);
  SwRect rect = get_rect (extent, top, band->row, BAR_HEIGHT - 1);

  painter->pen->box (painter->pen, rect, RADIUS - 1,
                     (SwPaint){ band->paint.fill, SW_INK_CURRENT, 1, SW_DASH_NONE });
  draw_name (painter->pen, rect, band, TRUE);
}

void
sw_bands_draw (const SwBands *bands, double top, gint64 reached)
{
  const SwTapePainter *painter = bands->painter;
  const SwBand *end = bands->all.items + bands->all.length;

  for (const SwBand *band = bands->all.items; band < end; band++)
    (band->is_name_inside ? draw_box : draw_bar) (painter, band, top, reached);
  for (const SwBand *band = bands->all.items; band < end; band++)
    if (band->name_row == SW_NONE && band->from < painter->config->p
        && painter->config->p <= band->to)
      draw_covering_name (painter, band, top);
}
