#include "ui/chart/modes/placement-private.h"

#define PART_SPACE 16.0

static void
transpose_point (SwPoint *point)
{
  *point = (SwPoint){ point->y, point->x };
}

static void
transpose_rect (SwRect *rect)
{
  *rect = (SwRect){ rect->y, rect->x, rect->height, rect->width };
}

/* Makes columns of rows, and rows of columns. */
static void
transpose (SwMapPlacement *placement)
{
  for (guint32 i = 0; i < placement->n_boxes; i++)
    transpose_rect (&placement->boxes[i]);
  for (guint32 i = 0; i < placement->n_arrows; i++)
    {
      SwPlacedArrow *arrow = &placement->arrows[i];

      transpose_rect (&arrow->label);
      transpose_point (&arrow->tip);
      transpose_point (&arrow->direction);
      for (guint j = 0; j < arrow->n_points; j++)
        transpose_point (&arrow->points[j]);
    }
}

/* By part. */
static SwRect *
measure_parts (const SwMapPlacement *placement, const guint32 *parts)
{
  SwRect *bounds = g_memdup2 (placement->boxes, placement->n_boxes * sizeof (SwRect));

  for (guint32 i = 0; i < placement->n_boxes; i++)
    bounds[parts[i]] = sw_rect_union (bounds[parts[i]], placement->boxes[i]);
  for (guint32 i = 0; i < placement->n_arrows; i++)
    {
      const SwPlacedArrow *arrow = &placement->arrows[i];
      SwRect *part = &bounds[parts[arrow->from]];

      *part = sw_rect_union (*part, sw_rect_enclose (arrow->points, arrow->n_points));
      if (arrow->label.width > 0)
        *part = sw_rect_union (*part, arrow->label);
    }
  return bounds;
}

static void
move_parts (SwMapPlacement *placement, const guint32 *parts, const SwPoint *moves)
{
  for (guint32 i = 0; i < placement->n_boxes; i++)
    {
      placement->boxes[i].x += moves[parts[i]].x;
      placement->boxes[i].y += moves[parts[i]].y;
    }
  for (guint32 i = 0; i < placement->n_arrows; i++)
    {
      SwPlacedArrow *arrow = &placement->arrows[i];
      SwPoint move = moves[parts[arrow->from]];

      arrow->label.x += move.x;
      arrow->label.y += move.y;
      arrow->tip = sw_point_move (arrow->tip, move, 1);
      for (guint j = 0; j < arrow->n_points; j++)
        arrow->points[j] = sw_point_move (arrow->points[j], move, 1);
    }
}

/* The root's part comes first, and the others follow in rows. */
static void
pack (SwMapPlacement *placement, const guint32 *parts)
{
  g_autofree SwRect *bounds = measure_parts (placement, parts);
  g_autofree SwPoint *moves = g_new0 (SwPoint, placement->n_boxes);
  guint32 first = parts[placement->root != SW_NONE ? placement->root : 0];
  double room = MAX (placement->room, bounds[first].width);
  SwPoint at = { 0, 0 };

  for (guint32 i = 0; i <= placement->n_boxes; i++)
    {
      guint32 part = i == 0 ? first : i - 1;

      if (i > 0 && (parts[part] != part || part == first))
        continue;
      if (at.x + bounds[part].width > room)
        at = (SwPoint){ 0, placement->height + PART_SPACE };
      moves[part] = (SwPoint){ placement->origin.x + at.x - bounds[part].x,
                               placement->origin.y + at.y - bounds[part].y };
      placement->width = MAX (placement->width, at.x + bounds[part].width);
      placement->height = MAX (placement->height, at.y + bounds[part].height);
      at.x += bounds[part].width + PART_SPACE;
    }
  move_parts (placement, parts, moves);
}

/* Returns the heights that are left for the next. */
static const double *
finish (SwMapLayers *layers, const double *y, SwArena *arena)
{
  for (guint32 i = 0; i < layers->slots.length; i++)
    layers->slots.items[i].y = *y++;
  sw_map_layers_route (layers, arena);
  if (layers->placement->is_downward)
    transpose (layers->placement);
  pack (layers->placement, layers->parts);
  return y;
}

gboolean
sw_map_placements_solve (SwMapPlacement *placements, guint n, SwArena *arena, SwLayoutSolver solve,
                         gpointer data, GError **error)
{
  g_autofree SwMapLayers *layers = g_new (SwMapLayers, n);
  g_autofree double *y = NULL;
  SwLayout layout = { 0 };
  const double *next;
  gboolean is_solved;

  for (guint i = 0; i < n; i++)
    {
      if (placements[i].is_downward)
        transpose (&placements[i]);
      layers[i] = sw_map_layers_plan (&placements[i], &layout);
    }
  next = y = g_new (double, layout.boxes.length);
  is_solved = solve (&layout, y, data, error);
  for (guint i = 0; i < n; i++)
    {
      if (is_solved)
        next = finish (&layers[i], next, arena);
      sw_map_layers_clear (&layers[i]);
    }
  sw_vector_clear (&layout.boxes);
  sw_vector_clear (&layout.edges);
  return is_solved;
}
