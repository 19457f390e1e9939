/* Gives columns their places, and sets the pieces of a chart like words on a page. */
#include "ui/chart/model.h"

#include <math.h>

/* Between columns. It widens where lines climb far, to keep them from turning upright. */
#define MIN_GAP 26.0
#define MAX_GAP 320.0
#define GAP_PER_CLIMB 0.2

#define SCREEN_ASPECT (16.0 / 9)
#define SHELF_STEP 1.04
#define PIECE_GAP_BESIDE 70.0
#define PIECE_GAP_BELOW 22.0
/* Of the space that boxes keep around them, this much is left out at the top of the chart. */
#define TOP_SPACE 7.0

/* What a column holds. */
typedef struct
{
  double width;
  double climb; /* the steepest of the ties to the next */
  double top;
  double bottom;
  guint n_boxes;
  double tuck;  /* how far the entry of its last state may reach in between that state's cards */
  double shift; /* downwards, with its piece */
} Content;

static Content *
measure_columns (const SwScene *scene, const SwLayout *layout, guint n_columns)
{
  Content *contents = g_new (Content, n_columns);
  const SwBox *boxes = (SwBox *) layout->boxes->data;

  for (guint i = 0; i < n_columns; i++)
    contents[i] = (Content){ .top = INFINITY, .bottom = -INFINITY };
  for (guint i = 0; i < layout->boxes->len; i++)
    {
      Content *content = &contents[boxes[i].column];

      content->n_boxes++;
      content->top = MIN (content->top, layout->y[i] - boxes[i].above);
      content->bottom = MAX (content->bottom, layout->y[i] + boxes[i].below);
    }
  for (guint i = 0; i < scene->nodes->len; i++)
    {
      const SwNode *node = scene->nodes->pdata[i];
      Content *content = &contents[boxes[node->box].column];

      content->width = MAX (content->width, sw_node_get_width (node));
      if (node->entry != NULL && node->entry->card.height < node->rect.height)
        content->tuck = floor ((sw_node_get_width (node) - node->rect.width) / 2);
    }
  for (guint i = 0; i < scene->links->len; i++)
    {
      const SwLink *link = scene->links->pdata[i];
      Content *content =
          link->n_boxes > 0 ? &contents[boxes[sw_link_get_card_box (link)].column] : NULL;

      if (content != NULL)
        content->width = MAX (content->width, link->card.width);
    }
  for (guint i = 0; i < layout->ties->len; i++)
    {
      SwTie tie = g_array_index (layout->ties, SwTie, i);
      Content *content = &contents[boxes[tie.left].column];

      content->climb = MAX (content->climb, fabs (layout->y[tie.left] - layout->y[tie.right]));
    }
  return contents;
}

/* Places one piece's columns from 0 on, and returns its bounds. */
static SwRect
line_up (const Content *contents, SwColumn *columns, guint first, guint end)
{
  double top = INFINITY;
  double bottom = -INFINITY;
  double right = 0;
  double x = 0;

  for (guint i = first; i < end; i++)
    {
      if (i == first + 1 && contents[first].n_boxes == 1 && contents[i].n_boxes == 1)
        x = MAX (x - contents[i].tuck, 0);
      columns[i] = (SwColumn){ x, x + 2 * ceil (contents[i].width / 2) };
      top = MIN (top, contents[i].top);
      bottom = MAX (bottom, contents[i].bottom);
      if (contents[i].width == 0)
        continue;
      right = columns[i].right;
      x = right + round (MIN (MIN_GAP + GAP_PER_CLIMB * contents[i].climb, MAX_GAP));
    }
  return (SwRect){ 0, top, right, bottom - top };
}

static guint
get_first_column (const SwScene *scene, guint piece)
{
  return 2 * sw_scene_get_first_rank (scene, piece);
}

/* Sets the pieces in order, on shelves of at most this width. Returns how far the page must shrink
 * to fit a screen, in no particular unit. */
static double
shelve (const SwRect *pieces, guint n_pieces, double width, SwPoint *corners)
{
  SwRect shelf = { 0 };
  double right = 0;

  for (guint i = 0; i < n_pieces; i++)
    {
      if (shelf.width > 0 && shelf.width + pieces[i].width > width)
        shelf = (SwRect){ 0, shelf.y + shelf.height + PIECE_GAP_BELOW, 0, 0 };
      corners[i] = (SwPoint){ shelf.width, shelf.y };
      right = MAX (right, shelf.width + pieces[i].width);
      shelf.width += pieces[i].width + PIECE_GAP_BESIDE;
      shelf.height = MAX (shelf.height, pieces[i].height);
    }
  return MAX (right, SCREEN_ASPECT * (shelf.y + shelf.height));
}

/* Tries shelves from the width of the widest piece to that of all, and keeps the best fit. */
static void
find_corners (const SwRect *pieces, guint n_pieces, SwPoint *corners)
{
  double width = 1;
  double all = 0;
  double least = INFINITY;
  double best = 0;

  for (guint i = 0; i < n_pieces; i++)
    {
      width = MAX (width, pieces[i].width);
      all += pieces[i].width + PIECE_GAP_BESIDE;
    }
  while (width < SHELF_STEP * all)
    {
      double size = shelve (pieces, n_pieces, width, corners);

      if (size < least)
        {
          least = size;
          best = width;
        }
      width *= SHELF_STEP;
    }
  shelve (pieces, n_pieces, best, corners);
}

SwColumn *
sw_scene_arrange (const SwScene *scene, SwLayout *layout)
{
  guint n_pieces = scene->piece_ends->len;
  guint n_columns = get_first_column (scene, n_pieces);
  g_autofree Content *contents = measure_columns (scene, layout, n_columns);
  g_autofree SwRect *pieces = g_new (SwRect, n_pieces);
  g_autofree SwPoint *corners = g_new (SwPoint, n_pieces);
  SwColumn *columns = g_new0 (SwColumn, n_columns);

  for (guint i = 0; i < n_pieces; i++)
    pieces[i] =
        line_up (contents, columns, get_first_column (scene, i), get_first_column (scene, i + 1));
  find_corners (pieces, n_pieces, corners);
  for (guint i = 0; i < n_pieces; i++)
    for (guint j = get_first_column (scene, i); j < get_first_column (scene, i + 1); j++)
      {
        columns[j].left += SW_MARGIN + corners[i].x;
        columns[j].right += SW_MARGIN + corners[i].x;
        contents[j].shift = SW_MARGIN - TOP_SPACE + corners[i].y - pieces[i].y;
      }
  for (guint i = 0; i < layout->boxes->len; i++)
    layout->y[i] += contents[g_array_index (layout->boxes, SwBox, i).column].shift;
  return columns;
}
