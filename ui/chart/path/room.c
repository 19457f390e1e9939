#include "ui/chart/path/room.h"

#include <math.h>

/* Around a shape. A node has more, for its halo and badges. */
#define CLEARANCE 3.0
#define NODE_CLEARANCE 7.0
/* Over a folded state, for the tab with its number. */
#define TAB_HEIGHT 44.0
#define LINE_STEP 10.0
#define STEP 4.0
#define CORNER_STRIDE 3
/* From this distance on, it is better to cover a line. */
#define NEAR 90.0

typedef struct
{
  SwRect rect;
  gboolean is_line;
} Obstacle;

typedef SW_VECTOR (Obstacle) Obstacles;

struct SwRoom
{
  Obstacles obstacles;
  double width;
};

static void
add_line (SwRoom *room, const SwShape *line)
{
  for (guint i = 0; i + 3 < line->n_points; i += 3)
    {
      SwRect hull = sw_rect_enclose (line->points + i, 4);
      guint n_parts = 1 + (guint) (MIN (hull.width, hull.height) / LINE_STEP);

      for (guint j = 0; j < n_parts; j++)
        {
          SwPoint ends[] = { sw_curve_get_point (line->points + i, (double) j / n_parts),
                             sw_curve_get_point (line->points + i, (j + 1.0) / n_parts) };

          sw_vector_push (&room->obstacles,
                          (Obstacle){ sw_rect_grow (sw_rect_enclose (ends, 2), CLEARANCE), TRUE });
        }
    }
}

SwRoom *
sw_room_new (const SwScene *scene, double width)
{
  SwRoom *room = g_new0 (SwRoom, 1);
  guint n_shapes;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n_shapes);

  room->width = width;
  for (const SwShape *shape = shapes; shape < shapes + n_shapes; shape++)
    if (shape->kind == SW_SHAPE_LINE)
      add_line (room, shape);
    else if (shape->kind == SW_SHAPE_DOT)
      sw_room_take (room, sw_rect_around (shape->anchor, TAB_HEIGHT, TAB_HEIGHT));
    else
      sw_room_take (room,
                    sw_rect_grow (shape->rect,
                                  shape->kind == SW_SHAPE_NODE ? NODE_CLEARANCE - CLEARANCE : 0));
  return room;
}

void
sw_room_free (SwRoom *room)
{
  sw_vector_clear (&room->obstacles);
  g_free (room);
}

void
sw_room_take (SwRoom *room, SwRect place)
{
  sw_vector_push (&room->obstacles, (Obstacle){ sw_rect_grow (place, CLEARANCE), FALSE });
}

static gboolean
is_free (const SwRoom *room, const Obstacles *obstacles, SwRect place, gboolean avoids_lines)
{
  if (place.x < SW_SCENE_MARGIN / 2 || place.y < SW_SCENE_MARGIN / 4
      || place.x + place.width > MAX (room->width - SW_SCENE_MARGIN, SW_SCENE_MARGIN + place.width))
    return FALSE;
  for (guint32 i = 0; i < obstacles->length; i++)
    if ((avoids_lines || !obstacles->items[i].is_line)
        && sw_rect_touches (obstacles->items[i].rect, place))
      return FALSE;
  return TRUE;
}

/* Tries the places off each corner that lie so many steps away, across and up or down. */
static gboolean
search_corners (const SwRoom *room, const Obstacles *obstacles, SwRect beside, guint n_steps,
                gboolean avoids_lines, SwRect *place)
{
  for (guint i = 0; i < n_steps; i += CORNER_STRIDE)
    for (guint corner = 0; corner < 4; corner++)
      {
        double across = i * STEP;
        double down = (n_steps - i) * STEP - beside.height / 2;

        place->x = floor (corner < 2 ? beside.x + beside.width + across
                                     : beside.x - across - place->width);
        place->y = round (corner % 2 == 0 ? beside.y + beside.height + down
                                          : beside.y - down - place->height);
        if (is_free (room, obstacles, *place, avoids_lines))
          return TRUE;
      }
  return FALSE;
}

/* Tries the places at ever greater distances: to the right, below, above, and off the corners. */
static gboolean
search (const SwRoom *room, const Obstacles *obstacles, SwRect beside, double max_distance,
        gboolean avoids_lines, SwRect *place)
{
  SwPoint center = sw_rect_get_center (beside);
  double last_left = MAX (room->width - SW_SCENE_MARGIN - place->width, SW_SCENE_MARGIN);
  double lefts[] = { center.x - place->width / 2, beside.x,
                     beside.x + beside.width - place->width };

  for (guint i = 2; i * STEP <= max_distance; i++)
    {
      double distance = i * STEP;

      place->x = beside.x + beside.width + distance + STEP;
      place->y = round (center.y - place->height / 2);
      if (i == 2 && is_free (room, obstacles, *place, avoids_lines))
        return TRUE;
      for (guint j = 0; j < 2 * G_N_ELEMENTS (lefts); j++)
        {
          place->x = floor (CLAMP (lefts[j / 2], SW_SCENE_MARGIN, last_left));
          place->y = round (j % 2 == 0 ? beside.y + beside.height + distance
                                       : beside.y - distance - place->height);
          if (is_free (room, obstacles, *place, avoids_lines))
            return TRUE;
        }
      if (distance <= NEAR && search_corners (room, obstacles, beside, i, avoids_lines, place))
        return TRUE;
    }
  return FALSE;
}

SwRect
sw_room_find (const SwRoom *room, SwRect beside, double width, double height)
{
  SwRect place = { 0, 0, width, height };
  SwRect near = sw_rect_around (sw_rect_get_center (beside), beside.width + 2 * (width + NEAR),
                                beside.height + 2 * (height + NEAR + STEP));
  Obstacles nearby = { 0 };

  for (guint32 i = 0; i < room->obstacles.length; i++)
    if (sw_rect_touches (room->obstacles.items[i].rect, near))
      sw_vector_push (&nearby, room->obstacles.items[i]);
  if (!search (room, &nearby, beside, NEAR, TRUE, &place)
      && !search (room, &nearby, beside, NEAR, FALSE, &place))
    search (room, &room->obstacles, beside, INFINITY, FALSE, &place);
  sw_vector_clear (&nearby);
  return place;
}
