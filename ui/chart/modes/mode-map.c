/* Lays a map out in several ways, and keeps the one that reads best. */
#include "ui/chart/modes/mode-map-private.h"

#include <math.h>

/* Diagrams that cover more of the screen than this leave no room for arrows. */
#define MAX_DIAGRAMS_SHARE 0.6
/* With more arrows than this, deep layers would take Graphviz long, and not fit. */
#define MAX_ARROWS_FOR_DEEP 60
/* What it costs to be twice the screen or the room, to fill the room, and to have one crossing. */
#define SCREEN_COST 2000.0
#define ROOM_COST 100.0
#define AREA_COST 6.0
#define CROSSING_COST 1.0
#define SHALLOW_COST 4.0

static gboolean
can_hold_diagram (const SwMapBox *box)
{
  return box->modes.length == 1 && box->error_sources.length == 0;
}

/* With sizes and no positions. diagrams may be NULL. */
static SwMapPlacement
plan (const SwModeMap *map, const SwRect *diagrams, double room)
{
  const SwMapContents *contents = &map->contents;
  guint32 n_starts = map->graph->start != SW_NONE;
  SwMapPlacement placement = { .n_boxes = contents->boxes.length + n_starts,
                               .n_arrows = contents->arrows.length + n_starts,
                               .root = SW_NONE,
                               .may_grow = diagrams == NULL,
                               .room = room,
                               .origin = { SW_SCENE_MARGIN, SW_SCENE_MARGIN } };

  placement.boxes = sw_arena_new0 (map->arena, SwRect, placement.n_boxes);
  placement.arrows = sw_arena_new0 (map->arena, SwPlacedArrow, placement.n_arrows);
  for (guint32 i = 0; i < map->faces.items.length; i++)
    {
      const SwMapItem *item = &map->faces.items.items[i];

      if (item->kind == SW_MAP_ARROW)
        placement.arrows[i] = (SwPlacedArrow){ .from = contents->arrows.items[i].from,
                                               .to = contents->arrows.items[i].to,
                                               .label = item->rect };
      else if (item->kind == SW_MAP_START)
        {
          placement.root = item->index;
          placement.boxes[item->index] = item->rect;
          placement.arrows[contents->arrows.length] =
              (SwPlacedArrow){ .from = item->index, .to = contents->boxes_of_modes[item->mode] };
        }
      else if (sw_map_item_is_box (item, contents))
        placement.boxes[item->index] =
            diagrams != NULL && can_hold_diagram (&contents->boxes.items[item->index])
                ? diagrams[item->mode]
                : item->rect;
    }
  return placement;
}

static gboolean
may_diagrams_fit (const SwModeMap *map, const SwModeMapOptions *options)
{
  double area = 0;

  if (options->diagrams == NULL || map->contents.arrows.length > MAX_ARROWS_FOR_DEEP)
    return FALSE;
  for (guint32 i = 0; i < map->graph->modes.length; i++)
    area += options->diagrams[i].width * options->diagrams[i].height;
  return area <= MAX_DIAGRAMS_SHARE * options->screen.width * options->screen.height;
}

/* By what share it is larger than a room. The first pixel counts for a tenth. */
static double
get_excess (const SwMapPlacement *placement, SwRect room)
{
  double ratio = fmax (placement->width / room.width, placement->height / room.height);

  return ratio > 1 ? ratio - 0.9 : 0;
}

static const SwMapPlacement *
choose (const SwMapPlacement *first, const SwMapPlacement *end, SwRect room, SwRect screen)
{
  const SwMapPlacement *best = first;
  double least = INFINITY;

  for (const SwMapPlacement *it = first; it < end; it++)
    {
      double cost = SCREEN_COST * get_excess (it, screen) + ROOM_COST * get_excess (it, room)
                    + AREA_COST * it->width * it->height / (room.width * room.height)
                    + CROSSING_COST * it->n_crossings + SHALLOW_COST * it->is_shallow;

      if (cost < least)
        {
          least = cost;
          best = it;
        }
    }
  return best;
}

/* Appends one for each direction and depth that is worth trying. Returns the new end. */
static SwMapPlacement *
add_candidates (const SwModeMap *map, const SwRect *diagrams, double room, SwMapPlacement *end)
{
  for (guint i = map->contents.arrows.length > MAX_ARROWS_FOR_DEEP ? 2 : 0; i < 4; i++, end++)
    {
      *end = plan (map, diagrams, room);
      end->is_downward = i % 2 == 1;
      end->is_shallow = i >= 2;
    }
  return end;
}

static gboolean
place (SwModeMap *map, const SwModeMapOptions *options, SwLayoutSolver solve, gpointer data,
       GError **error)
{
  SwMapPlacement closed[8];
  SwMapPlacement *open = add_candidates (map, NULL, options->room.width, closed);
  SwMapPlacement *end = may_diagrams_fit (map, options)
                            ? add_candidates (map, options->diagrams, options->screen.width, open)
                            : open;
  const SwMapPlacement *best;

  if (!sw_map_placements_solve (closed, (guint) (end - closed), map->arena, solve, data, error))
    return FALSE;
  best = choose (open, end, options->screen, options->screen);
  map->placement = *choose (closed, open, options->room, options->screen);
  if (open < end && get_excess (best, options->screen) == 0)
    {
      map->small = sw_arena_copy (map->arena, map, sizeof *map);
      map->placement = *best;
    }
  return TRUE;
}

SwModeMap *
sw_mode_map_new (const SwCompilation *compilation, const SwModeMapOptions *options,
                 SwLayoutSolver solve, gpointer data, GError **error)
{
  g_autoptr (SwModeMap) map = g_new0 (SwModeMap, 1);

  map->machine = compilation->machine;
  map->arena = sw_arena_new ();
  map->graph = sw_mode_graph_new (compilation, options->start);
  map->contents = sw_map_contents_choose (map->graph);
  map->faces = sw_map_faces_write (map->graph, &map->contents, map->arena);
  return place (map, options, solve, data, error) ? g_steal_pointer (&map) : NULL;
}

void
sw_mode_map_free (SwModeMap *map)
{
  sw_vector_clear (&map->faces.items);
  sw_map_contents_clear (&map->contents);
  sw_mode_graph_free (map->graph);
  sw_arena_free (map->arena);
  g_free (map);
}

SwRect
sw_mode_map_get_bounds (const SwModeMap *map)
{
  return (SwRect){ SW_SCENE_MARGIN, SW_SCENE_MARGIN, ceil (map->placement.width),
                   ceil (map->placement.height) };
}

guint32
sw_mode_map_get_depth (const SwModeMap *map, guint32 instance)
{
  return map->contents.boxes.items[map->contents.boxes_of_modes[instance]].depth;
}

gboolean
sw_mode_map_holds_diagram (const SwModeMap *map, guint32 instance, SwRect *rect)
{
  guint32 box = map->contents.boxes_of_modes[instance];

  if (rect != NULL)
    *rect = map->placement.boxes[box];
  return map->small != NULL && can_hold_diagram (&map->contents.boxes.items[box]);
}

const SwModeMap *
sw_mode_map_get_small (const SwModeMap *map)
{
  return map->small != NULL ? map->small : map;
}
