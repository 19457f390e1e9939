/* Turns a placed chart into the shapes of a scene. */

#include "ui/chart/states/placement.h"

#include <math.h>

#define LABEL_RADIUS 6.0
#define TAG_HEIGHT 17.0
#define STRIP_HEIGHT 3.0
#define TITLE_HEIGHT 28.0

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

/* Text starts at the left in a list, and beside a tag, a mark or the states of a word. */
static gboolean
is_ragged (const SwConnector *connector)
{
  for (const SwChartLabel *label = connector->labels; label != NULL; label = label->next)
    if (label->tag.text != NULL || label->row->kind == SW_ROW_CHAIN)
      return TRUE;
  return connector->kind == SW_CONNECTOR_STUBS || connector->kind == SW_CONNECTOR_FOOTNOTE;
}

static void
add_label (SwScene *scene, const SwConnector *connector, const SwChartLabel *label, SwRect rect,
           gboolean has_marks)
{
  const SwChartRow *row = label->row;
  SwShape shape = make_shape (SW_SHAPE_LABEL, row, rect);

  /* The first label belongs with the line, if there is one. */
  if (label != connector->labels || connector->kind == SW_CONNECTOR_NOTE)
    shape.role = get_role (row);
  shape.is_attached = label != connector->labels || connector->kind != SW_CONNECTOR_NOTE;
  /* An edge is found at its mark, if it has one. */
  if (connector->kind == SW_CONNECTOR_FOOTNOTE)
    {
      shape.role = has_marks ? "footnote" : "edge";
      shape.part.kind = has_marks ? SW_PART_NOTE : SW_PART_EDGE;
      shape.part.index = has_marks ? row->source : shape.part.index;
    }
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
  shape.alignment = is_ragged (connector) ? 0 : connector->kind == SW_CONNECTOR_ENTRY ? 1 : 0.5;
  shape.anchor.x =
      rect.x + SW_LABEL_PADDING + shape.alignment * (rect.width - 2 * SW_LABEL_PADDING);
  shape.anchor.y = rect.y + (rect.height - (row->kind == SW_ROW_CHAIN ? SW_BAR_HEIGHT : 0)) / 2;
  sw_scene_add (scene, &shape);
}

static void
add_tag (SwScene *scene, const SwMachine *machine, const SwChartLabel *label, SwRect rect)
{
  guint32 target = label->row->tag != NULL ? label->row->tag_state : label->row->target;
  SwShape shape = make_shape (SW_SHAPE_TAG, label->row, rect);

  shape.is_jump |= label->row->tag != NULL;
  shape.is_error = target == machine->error && target != SW_NONE;
  if (target != SW_NONE && !shape.is_error)
    shape.part = (SwPart){ SW_PART_TAG, target };
  else
    shape.part.kind = SW_PART_NONE;
  set_centered_name (&shape, &label->tag,
                     (SwTextStyle){ shape.is_jump ? SW_INK_JUMP : SW_INK_TEXT, SW_SMALL_PITCH,
                                    target != machine->error });
  sw_scene_add (scene, &shape);
}

/* The like edges of a row share its label, side by side. Where one of them is the row's own, the
 * others have only a strip at the bottom. */
static void
add_shares (SwScene *scene, const SwChartRow *row, SwRect rect)
{
  double width = rect.width / row->n_edges;

  gboolean is_strip = row->kind == SW_ROW_EDGE && !row->is_side_exit;

  if (is_strip)
    rect = (SwRect){ rect.x, rect.y + rect.height - STRIP_HEIGHT, rect.width, STRIP_HEIGHT };
  for (guint i = is_strip ? 1 : 0; i < row->n_edges; i++)
    {
      SwShape shape = make_shape (SW_SHAPE_BOX, row,
                                  (SwRect){ rect.x + i * width, rect.y, width, rect.height });

      shape.part.index = row->edges[i];
      shape.role = i > 0 ? "edge" : NULL;
      sw_scene_add (scene, &shape);
    }
}

/* From the start of a chain's text to where its edge of this index starts. */
static double
find_stop (const SwChartRow *row, guint index, double width)
{
  if (row->period > 0)
    return width * index / row->n_edges;
  if (row->stops == NULL)
    return SW_PITCH * (index + 1);
  if (index == row->n_edges)
    return SW_PITCH * sw_text_count_columns (row->keys, -1);
  return index > 0 ? SW_PITCH * (row->stops[index - 1] + 0.5) : 0;
}

/* Under a chain's text: a bar for each edge, under its keys, and a dot for each state between two.
 */
static void
add_progress_bar (SwScene *scene, const SwMachine *machine, const SwChartLabel *label, SwRect rect,
                  double width)
{
  const SwChartRow *row = label->row;
  SwPoint start = { rect.x + SW_LABEL_PADDING, rect.y + rect.height - SW_BAR_HEIGHT + 0.5 };

  for (guint i = 0; i < row->n_edges; i++)
    {
      double left = find_stop (row, i, width);
      SwShape bar = make_shape (
          SW_SHAPE_BAR, row,
          (SwRect){ start.x + left, rect.y, find_stop (row, i + 1, width) - left, rect.height });

      bar.part.index = row->edges[i];
      bar.role = i > 0 ? "edge" : NULL;
      bar.anchor = (SwPoint){ bar.rect.x, start.y };
      sw_scene_add (scene, &bar);
    }
  for (guint i = 1; i < row->n_edges; i++)
    {
      SwPoint at = { start.x + find_stop (row, i, width), start.y };
      double pitch = row->period > 0 ? MIN (width / row->n_edges, 2 * SW_PITCH) : SW_PITCH;
      SwShape dot = make_shape (SW_SHAPE_DOT, row, sw_rect_around (at, pitch, 10));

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

/* A footnote's letter. It stands for the edges of a row, which may be NULL. */
static void
add_mark (SwScene *scene, const SwLayeredChart *chart, guint footnote, const SwChartRow *row,
          SwRect rect)
{
  gboolean is_error = chart->summary->footnotes.items[footnote].is_error;
  SwShape shape = { .kind = SW_SHAPE_LABEL, .rect = rect, .is_attached = TRUE };

  if (row != NULL)
    {
      shape = make_shape (SW_SHAPE_LABEL, row, rect);
      shape.role = "edge";
    }
  shape.paint = is_error ? (SwPaint){ SW_INK_BAD_FILL, SW_INK_BAD_FILL, 1, SW_DASH_NONE }
                         : (SwPaint){ SW_INK_GOOD_FILL, SW_INK_GOOD_FILL, 1, SW_DASH_NONE };
  set_centered_name (&shape, &chart->letters[footnote],
                     (SwTextStyle){ is_error ? SW_INK_BAD : SW_INK_GOOD, SW_SMALL_PITCH, TRUE });
  sw_scene_add (scene, &shape);
  if (row != NULL && row->n_edges > 1)
    add_shares (scene, row, rect);
}

static double
get_text_width (const SwChartLabel *label)
{
  guint columns = 0;

  for (guint i = 0; i < label->n_lines; i++)
    columns = MAX (columns, label->lines[i].columns);
  return columns * SW_PITCH;
}

static void
add_chain_parts (SwScene *scene, const SwLayeredChart *chart, const SwChartLabel *label,
                 SwRect rect)
{
  double width = get_text_width (label);

  add_progress_bar (scene, chart->summary->machine, label, rect, width);
  if (label->mark != NULL)
    add_mark (scene, chart, label->mark->footnote, label->mark,
              (SwRect){ rect.x + SW_LABEL_PADDING + width + 5,
                        rect.y + floor ((rect.height - SW_MARK_SIZE) / 2),
                        sw_mark_get_width (label->mark->keys), SW_MARK_SIZE });
}

static void
add_labels (SwScene *scene, const SwLayeredChart *chart, const SwConnector *connector, SwRect box)
{
  gboolean has_marks = connector->kind == SW_CONNECTOR_FOOTNOTE
                       && chart->summary->footnotes.items[connector->index].letter != NULL;
  SwRect rect = box;
  double tags_width = 0;

  if (connector->n_labels > 1 && !sw_connector_is_bare (connector))
    add_background (scene, connector, box);
  for (const SwChartLabel *label = connector->labels; label != NULL; label = label->next)
    tags_width = MAX (tags_width, label->tag_width);
  for (const SwChartLabel *label = connector->labels; label != NULL; label = label->next)
    {
      SwRect tag = { box.x + box.width - 4 - tags_width, rect.y + (label->height - TAG_HEIGHT) / 2,
                     label->tag_width, TAG_HEIGHT };

      rect.height = label->height;
      add_label (scene, connector, label, rect, has_marks);
      if (label->row->kind == SW_ROW_CHAIN)
        add_chain_parts (scene, chart, label, rect);
      else if (label->row->n_edges > 1 && !has_marks)
        add_shares (scene, label->row, rect);
      if (label->tag.text != NULL)
        add_tag (scene, chart->summary->machine, label, tag);
      rect.y += rect.height;
    }
}

static void
add_line (SwScene *scene, const SwConnector *connector, SwShape line)
{
  line.kind = SW_SHAPE_LINE;
  line.part = get_part (connector->labels->row);
  line.role = get_role (connector->labels->row);
  line.data = connector;
  line.is_jump = connector->is_dashed;
  if (connector->labels->row->kind == SW_ROW_ENTRY)
    line.paint.stroke = SW_INK_OUTLINE;
  if (line.n_points > 0)
    sw_scene_add (scene, &line);
}

static void
add_footnote (SwScene *scene, const SwLayeredChart *chart, guint index, SwRect rect)
{
  const SwFootnote *footnote = &chart->summary->footnotes.items[index];
  double indent = sw_footnote_get_indent (footnote);

  /* The rest rises with this. */
  sw_scene_add (scene, &(SwShape){ .kind = SW_SHAPE_BOX, .rect = rect, .role = "footnote" });
  if (footnote->letter != NULL)
    add_mark (scene, chart, index, NULL,
              (SwRect){ rect.x, rect.y + 3, sw_mark_get_width (footnote->letter), SW_MARK_SIZE });
  add_labels (scene, chart, &chart->footnotes[index],
              (SwRect){ rect.x + indent, rect.y, rect.width - indent, rect.height });
}

/* Over a hairline as wide as its section. */
static void
add_title (SwScene *scene, const SwLine *title, SwRect section)
{
  SwShape shape = { .kind = SW_SHAPE_LABEL,
                    .role = "title",
                    .rect = { section.x, section.y, title->columns * SW_TITLE_PITCH, TITLE_HEIGHT },
                    .text = title,
                    .n_lines = 1,
                    .text_style = { SW_INK_TEXT, SW_TITLE_PITCH, TRUE },
                    .anchor = { section.x, section.y + TITLE_HEIGHT / 2 } };

  sw_scene_add (scene, &shape);
  sw_scene_add (scene,
                &(SwShape){ .kind = SW_SHAPE_BOX,
                            .rect = { section.x, section.y + TITLE_HEIGHT, section.width, 1.5 },
                            .paint.fill = SW_INK_LINE,
                            .is_attached = TRUE });
}

void
sw_chart_add_shapes (const SwLayeredChart *chart, const SwChartPlacement *placement,
                     const SwShape *lines, SwScene *scene)
{
  const SwChartSummary *summary = chart->summary;

  for (guint32 i = 0; i < summary->titles.length; i++)
    if (chart->titles[i].text != NULL)
      add_title (scene, &chart->titles[i], placement->page.sections[i]);
  for (guint32 i = 0; i < summary->footnotes.length; i++)
    add_footnote (scene, chart, i, placement->page.footnotes[i]);
  for (guint32 i = 0; i < chart->connectors.length; i++)
    {
      add_line (scene, chart->connectors.items[i], lines[i]);
      add_labels (scene, chart, chart->connectors.items[i], placement->label_boxes[i]);
    }
  for (const SwChartNode *node = chart->nodes; node < chart->nodes + chart->n_nodes; node++)
    {
      SwShape shape = { .kind = SW_SHAPE_NODE,
                        .part = sw_part_of_state (node->state),
                        .role = "state",
                        .rect = placement->nodes[node->index],
                        .is_double = sw_machine_is_final (summary->machine, node->state) };

      set_centered_name (&shape, &node->name, (SwTextStyle){ SW_INK_TEXT, SW_PITCH, TRUE });
      sw_scene_add (scene, &shape);
      if (node->mark != NULL)
        add_mark (scene, chart, node->mark->footnote, node->mark,
                  sw_chart_node_get_mark_rect (node, shape.rect));
    }
}
