#include "ui/chart/words.h"

#include <math.h>

#define FOLDED_STATE_SIZE 8.0

static void
scene_clear (gpointer data)
{
  SwScene *scene = data;

  g_ptr_array_unref (scene->nodes);
  g_ptr_array_unref (scene->links);
  g_array_unref (scene->piece_ends);
  sw_arena_free (scene->arena);
  sw_machine_unref (scene->machine);
}

SwScene *
sw_scene_ref (SwScene *scene)
{
  return g_atomic_rc_box_acquire (scene);
}

void
sw_scene_unref (SwScene *scene)
{
  g_atomic_rc_box_release_full (scene, scene_clear);
}

SwMachine *
sw_scene_get_machine (const SwScene *scene)
{
  return scene->machine;
}

SwRect
sw_scene_get_bounds (const SwScene *scene)
{
  return scene->bounds;
}

gboolean
sw_scene_is_whole (const SwScene *scene)
{
  return scene->is_whole;
}

gboolean
sw_scene_locate_state (const SwScene *scene, guint32 state, SwRect *rect)
{
  const SwSpot *spot = state < scene->machine->n_states ? &scene->state_spots[state] : NULL;

  if (spot == NULL || (spot->node == NULL && spot->row == NULL))
    return FALSE;
  if (rect != NULL)
    *rect = spot->node != NULL ? spot->node->rect
                               : sw_rect_around (sw_row_get_dot (spot->row, spot->index),
                                                 FOLDED_STATE_SIZE, FOLDED_STATE_SIZE);
  return TRUE;
}

gboolean
sw_scene_locate_edge (const SwScene *scene, guint32 edge, SwRect *rect)
{
  if (edge >= scene->machine->n_edges || scene->edge_spots[edge].row == NULL)
    return FALSE;
  if (rect != NULL)
    *rect = sw_row_get_edge_rect (scene->edge_spots[edge].row, scene->edge_spots[edge].index);
  return TRUE;
}

static double
measure_to_segment (SwPoint point, SwPoint a, SwPoint b)
{
  SwPoint along = { b.x - a.x, b.y - a.y };
  double square = MAX (along.x * along.x + along.y * along.y, 1e-9);
  double t = CLAMP (((point.x - a.x) * along.x + (point.y - a.y) * along.y) / square, 0, 1);

  return hypot (a.x + t * along.x - point.x, a.y + t * along.y - point.y);
}

static double
measure_to_line (const SwLink *link, SwPoint point)
{
  const guint samples = 16;
  double distance = INFINITY;

  for (guint i = 0; i + 3 < link->n_points; i += 3)
    for (guint j = 0; j < samples; j++)
      {
        SwPoint a = sw_curve_get_point (link->points + i, (double) j / samples);
        SwPoint b = sw_curve_get_point (link->points + i, (j + 1.0) / samples);

        distance = fmin (distance, measure_to_segment (point, a, b));
      }
  return distance;
}

/* The row under a point, or else the first row of the nearest line. */
static const SwRow *
find_row (const SwScene *scene, SwPoint point, double tolerance)
{
  const SwRow *nearest = NULL;

  for (guint i = 0; i < scene->links->len; i++)
    {
      const SwLink *link = scene->links->pdata[i];
      double distance;

      if (!sw_rect_contains (sw_rect_grow (link->bounds, tolerance), point))
        continue;
      for (const SwRow *row = link->rows; row != NULL; row = row->next)
        if (sw_rect_contains (row->rect, point))
          return row;
      distance = measure_to_line (link, point);
      if (distance <= tolerance)
        {
          tolerance = distance;
          nearest = link->rows;
        }
    }
  return nearest;
}

static SwPart
pick_in_chain (const SwScene *scene, const SwRow *row, SwPoint point)
{
  double along = (point.x - sw_row_get_edge_rect (row, 0).x) / SW_PITCH;
  guint dot = (guint) CLAMP (along + 0.5, 1, row->n_edges - 1);

  if (sw_rect_contains (sw_rect_around (sw_row_get_dot (row, dot), SW_PITCH, 10), point))
    return (SwPart){ SW_PART_STATE, scene->machine->edges[row->edges[dot]].source };
  return (SwPart){ SW_PART_EDGE, row->edges[(guint) CLAMP (along, 0, row->n_edges - 1)] };
}

static SwPart
pick (const SwScene *scene, SwPoint point, double tolerance, const SwRow **row)
{
  for (guint i = 0; i < scene->nodes->len; i++)
    {
      const SwNode *node = scene->nodes->pdata[i];

      if (sw_rect_contains (node->rect, point))
        return (SwPart){ SW_PART_STATE, node->state };
    }
  *row = find_row (scene, point, tolerance);
  if (*row == NULL)
    return (SwPart){ SW_PART_NONE, SW_NONE };
  if ((*row)->tag.text != NULL && sw_rect_contains ((*row)->tag_rect, point)
      && (*row)->target != SW_NONE && (*row)->target != scene->machine->error)
    return (SwPart){ SW_PART_TAG, (*row)->target };
  if ((*row)->kind == SW_ROW_CHAIN)
    return pick_in_chain (scene, *row, point);
  if ((*row)->kind == SW_ROW_SEQUEL)
    return (SwPart){ SW_PART_TAG, (*row)->source };
  if ((*row)->kind == SW_ROW_EDGE)
    {
      double along = (point.x - (*row)->rect.x) / (*row)->rect.width * (*row)->n_edges;

      return (SwPart){ SW_PART_EDGE, (*row)->edges[(guint) CLAMP (along, 0, (*row)->n_edges - 1)] };
    }
  return (SwPart){ SW_PART_NOTE, (*row)->source };
}

SwPart
sw_scene_pick (const SwScene *scene, SwPoint point, double tolerance)
{
  const SwRow *row = NULL;

  return pick (scene, point, tolerance, &row);
}

char *
sw_scene_dup_tooltip (const SwScene *scene, SwPoint point, double tolerance)
{
  const SwRow *row = NULL;
  SwPart part = pick (scene, point, tolerance, &row);
  GString *words;

  if (part.kind == SW_PART_NONE)
    return NULL;
  words = g_string_new (NULL);
  if (part.kind == SW_PART_EDGE)
    sw_words_append_edge (words, scene->machine, part.index);
  else if (part.kind == SW_PART_NOTE)
    sw_words_append_row (words, scene->machine, row);
  else
    sw_words_append_state (words, scene->machine, part.index);
  return g_string_free (words, FALSE);
}

guint32
sw_scene_find_neighbour (const SwScene *scene, guint32 state, SwPoint direction)
{
  guint32 nearest = SW_NONE;
  double least = INFINITY;
  SwRect rect;
  SwPoint from;

  if (!sw_scene_locate_state (scene, state, &rect))
    return SW_NONE;
  from = sw_rect_get_center (rect);
  for (guint32 other = 0; other < scene->machine->n_states; other++)
    if (sw_scene_locate_state (scene, other, &rect))
      {
        SwPoint to = sw_rect_get_center (rect);
        double ahead = (to.x - from.x) * direction.x + (to.y - from.y) * direction.y;
        double aside = fabs ((to.x - from.x) * direction.y - (to.y - from.y) * direction.x);

        if (ahead > 1 && ahead + 2 * aside < least)
          {
            least = ahead + 2 * aside;
            nearest = other;
          }
      }
  return nearest;
}
