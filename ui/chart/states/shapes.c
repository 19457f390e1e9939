/* Turns a placed chart into the shapes of a scene. */

#include "ui/chart/states/placement.h"

#define LABEL_RADIUS 6.0
#define TAG_HEIGHT 17.0

static const SwPaint label_paint = { SW_INK_CARD, SW_INK_RULE, 1, SW_DASH_NONE };

static SwPart
get_part (const SwChartRow *row)
{
  if (row->n_edges > 0)
    return sw_part_of_edge (row->edges[0]);
  return (SwPart){ row->kind == SW_ROW_CONTINUATION ? SW_PART_TAG : SW_PART_NOTE, row->source };
}

static const char *
get_role (const SwChartRow *row)
{
  if (row->n_edges > 0)
    return "edge";
  return row->kind == SW_ROW_JUMP ? "jump" : row->kind == SW_ROW_ENTRY ? "entry" : "note";
}

static SwShape
make_shape (SwShapeKind kind, const SwChartRow *row, SwRect rect)
{
  return (SwShape){ .kind = kind,
                    .part = get_part (row),
                    .data = row,
                    .rect = rect,
                    .is_attached = TRUE,
                    .is_jump = row->kind == SW_ROW_JUMP };
}

static void
set_centered_name (SwShape *shape, const SwLine *name, SwTextStyle style)
{
  shape->radius = shape->rect.height / 2;
  shape->text = name;
  shape->n_lines = 1;
  shape->text_style = style;
  shape->anchor = sw_rect_get_center (shape->rect);
  shape->alignment = 0.5;
}

static void
add_label (SwScene *scene, const SwConnector *connector, const SwChartLabel *label, SwRect rect)
{
  const SwChartRow *row = label->row;
  SwShape shape = make_shape (SW_SHAPE_LABEL, row, rect);

  /* The first label belongs with the line, if there is one. */
  if (label != connector->labels || connector->kind == SW_CONNECTOR_NOTE)
    shape.role = get_role (row);
  shape.is_attached = label != connector->labels || connector->kind != SW_CONNECTOR_NOTE;
  shape.is_in_list = connector->n_labels > 1;
  shape.radius = LABEL_RADIUS;
  if (connector->is_dashed && connector->kind == SW_CONNECTOR_ARROW)
    shape.paint.fill = SW_INK_PAPER;
  else if (!shape.is_in_list && !sw_connector_is_bare (connector))
    shape.paint = label_paint;

  shape.text = label->lines;
  shape.n_lines = label->n_lines;
  shape.text_style =
      (SwTextStyle){ SW_INK_NONE, connector->pitch, row->kind == SW_ROW_ENTRY && !row->entry };
  shape.alignment = connector->last_label->tag.text != NULL ? 0
                    : connector->kind == SW_CONNECTOR_ENTRY ? 1
                                                            : 0.5;
  shape.anchor.x =
      rect.x + SW_LABEL_PADDING + shape.alignment * (rect.width - 2 * SW_LABEL_PADDING);
  shape.anchor.y = rect.y + (rect.height - (row->kind == SW_ROW_CHAIN ? SW_BAR_HEIGHT : 0)) / 2;
  sw_scene_add (scene, &shape);
}

static void
add_tag (SwScene *scene, const SwMachine *machine, const SwChartLabel *label, SwRect rect)
{
  guint32 target = label->row->target;
  SwShape shape = make_shape (SW_SHAPE_TAG, label->row, rect);

  shape.is_error = target == machine->error && target != SW_NONE;
  if (target != SW_NONE && !shape.is_error)
    shape.part = (SwPart){ SW_PART_TAG, target };
  else
    shape.part.kind = SW_PART_NONE;
  set_centered_name (&shape, &label->tag,
                     (SwTextStyle){ SW_INK_TEXT, SW_SMALL_PITCH, target != machine->error });
  sw_scene_add (scene, &shape);
}

/* The edges of a side exit share its label, side by side. */
static void
add_shares (SwScene *scene, const SwChartRow *row, SwRect rect)
{
  double width = rect.width / row->n_edges;

  for (guint i = 0; i < row->n_edges; i++)
    {
      SwShape shape = make_shape (SW_SHAPE_BOX, row,
                                  (SwRect){ rect.x + i * width, rect.y, width, rect.height });

      shape.part.index = row->edges[i];
      shape.role = i > 0 ? "edge" : NULL;
      sw_scene_add (scene, &shape);
    }
}

/* Under a chain's word: a bar under each character, and a dot for each state between two. */
static void
add_progress_bar (SwScene *scene, const SwMachine *machine, const SwChartLabel *label, SwRect rect)
{
  const SwChartRow *row = label->row;
  SwPoint start = { rect.x + SW_LABEL_PADDING + SW_PITCH,
                    rect.y + rect.height - SW_BAR_HEIGHT + 0.5 };

  for (guint i = 0; i < row->n_edges; i++)
    {
      SwPoint at = { start.x + i * SW_PITCH, start.y };
      SwShape bar = make_shape (SW_SHAPE_BAR, row, (SwRect){ at.x, rect.y, SW_PITCH, rect.height });

      bar.part.index = row->edges[i];
      bar.role = i > 0 ? "edge" : NULL;
      bar.anchor = at;
      sw_scene_add (scene, &bar);
    }
  for (guint i = 1; i < row->n_edges; i++)
    {
      SwPoint at = { start.x + i * SW_PITCH, start.y };
      SwShape dot = make_shape (SW_SHAPE_DOT, row, sw_rect_around (at, SW_PITCH, 10));

      dot.part = sw_part_of_state (machine->edges[row->edges[i]].source);
      dot.role = "state";
      set_centered_name (&dot, &label->folded_names[i - 1],
                         (SwTextStyle){ SW_INK_ON_CURRENT, SW_SMALL_PITCH, TRUE });
      dot.anchor.y = rect.y + 4;
      sw_scene_add (scene, &dot);
    }
}

/* The box behind several labels, with a hairline between each two. */
static void
add_background (SwScene *scene, const SwConnector *connector, SwRect box)
{
  SwShape shape = { .kind = SW_SHAPE_BOX,
                    .rect = box,
                    .radius = LABEL_RADIUS,
                    .paint = label_paint,
                    .is_attached = TRUE };

  sw_scene_add (scene, &shape);
  shape.rect = (SwRect){ box.x, box.y - 0.5, box.width, 1 };
  shape.radius = 0;
  shape.paint = (SwPaint){ .fill = SW_INK_RULE };
  for (const SwChartLabel *label = connector->labels; label->next != NULL; label = label->next)
    {
      shape.rect.y += label->height;
      sw_scene_add (scene, &shape);
    }
}

static void
add_connector (SwScene *scene, const SwMachine *machine, const SwConnector *connector, SwShape line,
               SwRect box)
{
  SwRect rect = box;
  double tags_width = 0;

  line.kind = SW_SHAPE_LINE;
  line.part = get_part (connector->labels->row);
  line.role = get_role (connector->labels->row);
  line.data = connector;
  line.is_jump = connector->is_dashed;
  if (connector->labels->row->kind == SW_ROW_ENTRY)
    line.paint.stroke = SW_INK_OUTLINE;
  if (line.n_points > 0)
    sw_scene_add (scene, &line);
  if (connector->n_labels > 1 && !sw_connector_is_bare (connector))
    add_background (scene, connector, box);

  for (const SwChartLabel *label = connector->labels; label != NULL; label = label->next)
    tags_width = MAX (tags_width, label->tag_width);
  for (const SwChartLabel *label = connector->labels; label != NULL; label = label->next)
    {
      SwRect tag = { box.x + box.width - 4 - tags_width, rect.y + (label->height - TAG_HEIGHT) / 2,
                     label->tag_width, TAG_HEIGHT };

      rect.height = label->height;
      add_label (scene, connector, label, rect);
      if (label->row->kind == SW_ROW_CHAIN)
        add_progress_bar (scene, machine, label, rect);
      else if (label->row->n_edges > 1)
        add_shares (scene, label->row, rect);
      if (label->tag.text != NULL)
        add_tag (scene, machine, label, tag);
      rect.y += rect.height;
    }
}

void
sw_chart_add_shapes (const SwLayeredChart *chart, const SwChartPlacement *placement,
                     const SwShape *lines, SwScene *scene)
{
  const SwMachine *machine = chart->contents->machine;

  for (guint32 i = 0; i < chart->connectors.length; i++)
    add_connector (scene, machine, chart->connectors.items[i], lines[i], placement->label_boxes[i]);
  for (guint32 i = 0; i < chart->n_nodes; i++)
    {
      SwShape node = { .kind = SW_SHAPE_NODE,
                       .part = sw_part_of_state (chart->nodes[i].state),
                       .role = "state",
                       .rect = placement->nodes[i],
                       .is_double = sw_machine_is_final (machine, chart->nodes[i].state) };

      set_centered_name (&node, &chart->nodes[i].name,
                         (SwTextStyle){ SW_INK_TEXT, SW_PITCH, TRUE });
      sw_scene_add (scene, &node);
    }
}
