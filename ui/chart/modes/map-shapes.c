/* Turns a placed map into the shapes of a scene. */
#include "ui/chart/modes/mode-map-private.h"

#define BOX_RADIUS 7.0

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

static void
add_to_box (const SwModeMap *map, const SwMapItem *item, const SwIndices *open, SwScene *scene)
{
  const SwMapBox *box = &map->contents.boxes.items[item->index];
  SwRect outline = map->placement.boxes[item->index];
  gboolean is_box = sw_map_item_is_box (item, &map->contents);
  SwPoint center = sw_rect_get_center (outline);
  SwShape shape = make_text (item,
                             is_box ? outline
                                    : (SwRect){ center.x + item->rect.x, center.y + item->rect.y,
                                                item->rect.width, item->rect.height },
                             sw_point_move (center, item->anchor, 1),
                             item->kind == SW_MAP_ON_ERRORS ? SW_INK_BAD
                             : item->kind == SW_MAP_CAPTION ? SW_INK_FAINT
                                                            : SW_INK_JUMP);

  shape.is_attached = !is_box;
  if (is_box || item->kind == SW_MAP_MODE)
    {
      shape.role = "mode";
      shape.text_style = (SwTextStyle){ SW_INK_TEXT, is_box ? SW_PITCH : SW_SMALL_PITCH, is_box };
      shape.paint = (SwPaint){ SW_INK_CARD, SW_INK_OUTLINE, 1, SW_DASH_NONE };
    }
  if (item->kind == SW_MAP_MODE)
    {
      SwUse use = map->graph->modes.items[item->mode].use;

      shape.part = get_part (use);
      if (sw_use_holds_any ((SwUse){ use.number, use.number + 1, NULL }, open))
        shape.text = &item->open_text;
      if (box->error_sources.length > 0)
        shape.paint = (SwPaint){ SW_INK_BAD_FILL, SW_INK_BAD, 1, SW_DASH_NONE };
    }
  sw_scene_add (scene, &shape);
}

void
sw_mode_map_add_shapes (const SwModeMap *map, const SwIndices *open, SwScene *scene)
{
  for (guint32 i = 0; i < map->faces.items.length; i++)
    {
      const SwMapItem *item = &map->faces.items.items[i];

      if (item->kind == SW_MAP_ARROW)
        add_arrow (map, item, scene);
      else if (item->kind == SW_MAP_START)
        add_start (map, item, scene);
      else if (!sw_mode_map_holds_diagram (
                   map, map->contents.boxes.items[item->index].modes.items[0], NULL))
        add_to_box (map, item, open, scene);
    }
}

gboolean
sw_mode_map_owns (const SwModeMap *map, const SwShape *shape)
{
  return (guintptr) shape->data - (guintptr) map->faces.items.items
         < map->faces.items.length * sizeof (SwMapItem);
}
