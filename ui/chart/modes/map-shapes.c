/* Turns a placed map into the shapes of a scene. */
#include "ui/chart/modes/mode-map-private.h"

#define BOX_RADIUS 6.0

static SwShape
make_text (const SwMapItem *item, SwRect rect, SwPoint anchor, SwInk ink)
{
  return (SwShape){ .kind = SW_SHAPE_LABEL,
                    .data = item,
                    .rect = rect,
                    .radius = BOX_RADIUS,
                    .text = &item->text,
                    .n_lines = 1,
                    .text_style = { ink, SW_SMALL_PITCH, FALSE },
                    .anchor = anchor,
                    .alignment = 0.5 };
}

static SwPart
get_part (SwUse use)
{
  return (SwPart){ SW_PART_USE, use.number };
}

static SwShape
make_line (const SwMapItem *item, const SwPlacedArrow *arrow)
{
  return (SwShape){ .kind = SW_SHAPE_LINE,
                    .data = item,
                    .role = "jump",
                    .points = arrow->points,
                    .n_points = arrow->n_points,
                    .tip = arrow->tip,
                    .direction = arrow->direction };
}

/* An arrow stands for the first pattern that takes it, or else for the mode that it leaves. */
static void
add_arrow (const SwModeMap *map, const SwMapItem *item, SwScene *scene)
{
  const SwMapArrow *arrow = &map->contents.arrows.items[item->index];
  const SwModeJump *jump = &map->graph->jumps.items[arrow->jumps.items[0]];
  SwRect rect = map->placement.arrows[item->index].label;
  SwShape line = make_line (item, &map->placement.arrows[item->index]);
  SwShape label = make_text (item, rect, sw_rect_get_center (rect), SW_INK_TEXT);

  line.part = label.part = get_part (
      jump->pattern.expr != NULL ? jump->pattern : map->graph->modes.items[jump->from].use);
  line.paint.dash = arrow->kind == SW_MODE_CALL    ? SW_DASH_DASHED
                    : arrow->kind == SW_MODE_NAMED ? SW_DASH_DOTTED
                                                   : SW_DASH_NONE;
  sw_scene_add (scene, &line);
  label.radius = rect.height / 2;
  label.paint = (SwPaint){ SW_INK_SURFACE, SW_INK_LINE, 1, SW_DASH_NONE };
  label.is_attached = TRUE;
  if (item->text.text != NULL)
    sw_scene_add (scene, &label);
}

static void
add_start (const SwModeMap *map, const SwMapItem *item, SwScene *scene)
{
  SwShape line = make_line (item, &map->placement.arrows[map->contents.arrows.length]);
  SwShape dot = { .kind = SW_SHAPE_BOX,
                  .data = item,
                  .rect = map->placement.boxes[item->index],
                  .radius = item->rect.width / 2,
                  .paint = { .fill = SW_INK_OUTLINE },
                  .is_attached = TRUE };

  line.role = "entry";
  line.paint.stroke = SW_INK_OUTLINE;
  sw_scene_add (scene, &line);
  sw_scene_add (scene, &dot);
}

static SwShape
make_part_of_box (const SwModeMap *map, const SwMapItem *item, SwInk ink)
{
  SwRect rect = map->placement.boxes[item->index];
  SwPoint center = sw_rect_get_center (rect);

  if (!sw_map_item_is_box (item, &map->contents))
    rect = (SwRect){ center.x + item->rect.x, center.y + item->rect.y, item->rect.width,
                     item->rect.height };
  return make_text (item, rect, sw_point_move (center, item->anchor, 1), ink);
}

static void
add_mode (const SwModeMap *map, const SwMapItem *item, const SwIndices *open, SwScene *scene)
{
  SwUse use = map->graph->modes.items[item->mode].use;
  SwShape shape = make_part_of_box (map, item, SW_INK_TEXT);

  shape.kind = SW_SHAPE_USE;
  shape.role = "mode";
  shape.part = get_part (use);
  shape.paint = map->contents.boxes.items[item->index].error_sources.length > 0
                    ? (SwPaint){ SW_INK_BAD_FILL, SW_INK_BAD, 1.1, SW_DASH_NONE }
                    : (SwPaint){ SW_INK_BOX, SW_INK_BOX_OUTLINE, 1.1, SW_DASH_NONE };
  shape.text_style.is_bold = sw_map_item_is_box (item, &map->contents);
  shape.is_open = sw_map_list_has (open, use.number);
  shape.is_closed = !shape.is_open;
  shape.anchor.x += (shape.is_open ? 1 : -1) * SW_TRIANGLE_WIDTH / 2;
  /* It looks like the frame that it has opened into. */
  if (shape.is_open)
    shape.paint = (SwPaint){ SW_INK_PAPER, shape.paint.stroke, 2, SW_DASH_NONE };
  sw_scene_add (scene, &shape);
}

static void
add_fold (const SwModeMap *map, const SwMapItem *item, SwScene *scene)
{
  SwShape shape = make_part_of_box (map, item, SW_INK_TEXT);

  shape.kind = SW_SHAPE_USE_FRAME;
  shape.role = "group";
  shape.paint = (SwPaint){ SW_INK_FRAME, SW_INK_LINE, 1, SW_DASH_NONE };
  sw_scene_add (scene, &shape);
}

/* A note is a status, so that it is on a tab when its jump has just been taken. */
static void
add_note (const SwModeMap *map, const SwMapItem *item, SwScene *scene)
{
  SwShape shape = make_part_of_box (map, item,
                                    item->kind == SW_MAP_ON_ERRORS ? SW_INK_BAD
                                    : item->kind == SW_MAP_CAPTION ? SW_INK_FAINT
                                                                   : SW_INK_JUMP);

  shape.kind = SW_SHAPE_STATUS;
  shape.text_style.pitch = SW_MAP_NOTE_PITCH;
  shape.is_attached = TRUE;
  shape.is_tab = TRUE;
  sw_scene_add (scene, &shape);
}

void
sw_mode_map_add_shapes (const SwModeMap *map, const SwIndices *open, const SwIndices *filled,
                        SwScene *scene)
{
  for (guint32 i = 0; i < map->faces.items.length; i++)
    {
      const SwMapItem *item = &map->faces.items.items[i];
      const SwMapBox *boxes = map->contents.boxes.items;

      if (item->kind == SW_MAP_ARROW)
        add_arrow (map, item, scene);
      else if (item->kind == SW_MAP_START)
        add_start (map, item, scene);
      else if (sw_map_list_has (
                   filled, map->graph->modes.items[boxes[item->index].modes.items[0]].use.number))
        continue;
      else if (item->kind == SW_MAP_MODE)
        add_mode (map, item, open, scene);
      else if (item->kind == SW_MAP_FOLD)
        add_fold (map, item, scene);
      else
        add_note (map, item, scene);
    }
}

gboolean
sw_mode_map_owns (const SwModeMap *map, const SwShape *shape)
{
  return (guintptr) shape->data - (guintptr) map->faces.items.items
         < map->faces.items.length * sizeof (SwMapItem);
}
