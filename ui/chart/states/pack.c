/* Sets a chart's pieces in order, like words on a page, and its sections likewise. A section has
 * its title at the top, and its footnotes in columns at the bottom. */
#include "ui/chart/states/placement.h"

#include <math.h>

#define SCREEN_ASPECT (16.0 / 9)
#define WIDTH_STEP 1.04
/* The widths that are tried, around that of a page which the pieces would fill. */
#define MIN_WIDTH_SHARE 0.8
#define MAX_WIDTH_SHARE 2.5
#define AREA_WEIGHT 2.0
#define TITLE_HEIGHT 34.0

static const SwPoint piece_gap = { 50, 16 };
static const SwPoint section_gap = { 60, 26 };
static const SwPoint footnote_gap = { 14, 3 };

typedef SW_VECTOR (SwRect) Rects;

/* The first place on a line, from x on, where a rectangle is clear of those that reach down to it.
 * These are sorted by x. */
static double
find_gap (const Rects *standing, double x, SwRect rect)
{
  for (guint32 i = 0; i < standing->length; i++)
    if (standing->items[i].x < x + rect.width)
      x = MAX (x, standing->items[i].x + standing->items[i].width);
  return x;
}

/* Goes down to the next line. Text flows past a rectangle that is tall enough. */
static void
start_line (Rects *standing, SwRect *rect, double width)
{
  for (gboolean fits = FALSE; !fits;)
    {
      guint32 kept = 0;

      rect->y = INFINITY;
      for (guint32 i = 0; i < standing->length; i++)
        rect->y = MIN (rect->y, standing->items[i].y + standing->items[i].height);
      fits = TRUE;
      for (guint32 i = 0; i < standing->length; i++)
        if (standing->items[i].y + standing->items[i].height > rect->y)
          {
            fits &= standing->items[i].y + standing->items[i].height >= rect->y + rect->height;
            standing->items[kept++] = standing->items[i];
          }
      standing->length = kept;
      rect->x = find_gap (standing, 0, *rect);
      fits &= kept == 0 || rect->x + rect->width <= width;
    }
}

/* Places rectangles from (0, 0) on, and returns their bounds. None starts above one before it. */
static SwRect
flow (SwRect *rects, guint n, double width, SwPoint gap)
{
  Rects standing = { 0 };
  SwRect last = { 0 };
  SwRect bounds = { 0 };

  for (guint i = 0; i < n; i++)
    {
      SwRect rect = { 0, last.y, rects[i].width + gap.x, rects[i].height + gap.y };
      guint32 place = 0;

      rect.x = find_gap (&standing, last.x + last.width, rect);
      if (i > 0 && rect.x + rect.width > width + gap.x)
        start_line (&standing, &rect, width + gap.x);
      while (place < standing.length && standing.items[place].x < rect.x)
        place++;
      sw_vector_insert (&standing, place, &rect, 1);
      last = rect;
      rects[i].x = rect.x;
      rects[i].y = rect.y;
      bounds = sw_rect_union (bounds, rects[i]);
    }
  sw_vector_clear (&standing);
  return bounds;
}

/* Column by column, beside the last of a section's pieces if there is room, and else under them
 * all. Returns the bounds of both. */
static SwRect
add_footnotes (SwRect *rects, guint n, SwRect pieces, SwRect hole)
{
  SwRect bounds = pieces;
  SwRect area = { 0, pieces.height + piece_gap.y, pieces.width, 0 };
  double pitch = 1;
  double total = 0;
  SwPoint at = { 0, 0 };

  for (guint i = 0; i < n; i++)
    {
      pitch = MAX (pitch, rects[i].width + footnote_gap.x);
      total += rects[i].height + footnote_gap.y;
    }
  area.height = total / MAX (floor ((area.width + footnote_gap.x) / pitch), 1);
  hole.width = floor ((hole.width + footnote_gap.x) / pitch);
  if (hole.width >= 1 && total / hole.width < hole.height + area.height)
    area = (SwRect){ hole.x, hole.y + MAX (hole.height - total, 0), 0,
                     MAX (total / hole.width, hole.height) };
  for (guint i = 0; i < n; i++)
    {
      if (at.y >= area.height - 0.5)
        at = (SwPoint){ at.x + pitch, 0 };
      rects[i] = (SwRect){ area.x + at.x, area.y + at.y, pitch - footnote_gap.x, rects[i].height };
      at.y += rects[i].height + footnote_gap.y;
      bounds = sw_rect_union (bounds, rects[i]);
    }
  return bounds;
}

/* Some rectangles, and how to place them at a width. */
typedef struct
{
  SwRect *rects;
  guint n;
  SwPoint gap;
  SwRect *footnotes;
  guint n_footnotes;
} Block;

static SwRect
set_at (const Block *block, double width)
{
  SwRect bounds = flow (block->rects, block->n, width, block->gap);
  SwRect hole = { 0, block->n > 0 ? block->rects[block->n - 1].y : 0, 0, 0 };

  for (guint i = 0; i < block->n; i++)
    if (block->rects[i].y + block->rects[i].height >= hole.y)
      hole.x = MAX (hole.x, block->rects[i].x + block->rects[i].width + block->gap.x);
  hole.width = bounds.width - hole.x;
  hole.height = bounds.height - hole.y;
  return add_footnotes (block->footnotes, block->n_footnotes, bounds, hole);
}

/* Sets a block at the width at which it must shrink least to fit a screen, and is smallest. */
static SwRect
set_best (const Block *block)
{
  double widest = 1;
  double area = 0;
  double least = INFINITY;
  double best = 0;
  double full;
  double width;

  for (guint i = 0; i < block->n; i++)
    {
      widest = MAX (widest, block->rects[i].width);
      area += (block->rects[i].width + block->gap.x) * (block->rects[i].height + block->gap.y);
    }
  full = sqrt (area * SCREEN_ASPECT);
  width = MAX (widest, MIN_WIDTH_SHARE * full);
  while (width <= MAX_WIDTH_SHARE * MAX (widest, full))
    {
      SwRect bounds = set_at (block, width);
      double size = MAX (bounds.width, SCREEN_ASPECT * bounds.height)
                    + AREA_WEIGHT * sqrt (SCREEN_ASPECT * bounds.width * bounds.height);

      if (size < least)
        {
          least = size;
          best = width;
        }
      width *= WIDTH_STEP;
    }
  return set_at (block, best);
}

/* Places each piece and footnote within its section, and gives the sections their sizes. */
static void
set_sections (const SwLayeredChart *chart, const SwChartPage *page)
{
  const SwChartSummary *summary = chart->summary;
  double max_width = chart->contents->max_width;
  guint piece = 0;
  guint footnote = 0;

  for (guint32 i = 0; i < summary->titles.length; i++)
    {
      Block block = { page->pieces + piece, 0, piece_gap, page->footnotes + footnote, 0 };
      SwRect *section = &page->sections[i];

      for (; piece < chart->piece_sections.length && chart->piece_sections.items[piece] == i;
           piece++)
        block.n++;
      for (;
           footnote < summary->footnotes.length && summary->footnotes.items[footnote].section == i;
           footnote++)
        block.footnotes[block.n_footnotes++] =
            (SwRect){ 0, 0, chart->footnotes[footnote].width, chart->footnotes[footnote].height };
      *section =
          max_width > 0 ? set_at (&block, max_width - 2 * SW_SCENE_MARGIN) : set_best (&block);
      if (summary->titles.items[i] != NULL)
        {
          section->width = MAX (section->width, chart->titles[i].columns * SW_TITLE_PITCH);
          section->height += TITLE_HEIGHT;
        }
    }
}

static void
move_into_section (const SwLayeredChart *chart, const SwChartPage *page, guint32 section,
                   SwRect *rect)
{
  rect->x += page->sections[section].x;
  rect->y += page->sections[section].y
             + (chart->summary->titles.items[section] != NULL ? TITLE_HEIGHT : 0);
}

void
sw_chart_pack (const SwLayeredChart *chart, SwPoint corner, const SwChartPage *page)
{
  const SwChartSummary *summary = chart->summary;

  set_sections (chart, page);
  set_best (&(Block){ page->sections, summary->titles.length, section_gap, NULL, 0 });
  for (guint32 i = 0; i < summary->titles.length; i++)
    {
      page->sections[i].x += corner.x;
      page->sections[i].y += corner.y;
    }
  for (guint32 i = 0; i < chart->piece_sections.length; i++)
    move_into_section (chart, page, chart->piece_sections.items[i], &page->pieces[i]);
  for (guint32 i = 0; i < summary->footnotes.length; i++)
    move_into_section (chart, page, summary->footnotes.items[i].section, &page->footnotes[i]);
}
