/* Measures states and cards, asks for a box for each, and puts them where the answer says. */
#include "ui/chart/model.h"

#include <math.h>

#define STATE_RADIUS 18.0
#define ROW_PADDING 2.5
#define TAG_HEIGHT 17.0

/* The empty height that a passing line keeps, half above and half below. */
#define LINE_SPACE 14.0
/* Over a chain, for the number of a folded state. */
#define FOLDED_NAME_SPACE 16.0

static guint
get_column (const SwNode *node)
{
  return 2 * node->rank + 1;
}

static double
get_tag_width (const SwRow *row)
{
  return MAX (row->tag.columns * SW_SMALL_PITCH + 12, 22);
}

/* Sets the sizes of the card and its rows. */
static void
measure_card (SwLink *link)
{
  double pitch = sw_link_get_pitch (link);
  double text_width = 0;
  double tag_width = 0;

  link->card.height = 0;
  for (SwRow *row = link->rows; row != NULL; row = row->next)
    {
      for (guint i = 0; i < row->n_lines; i++)
        text_width = MAX (text_width, row->lines[i].columns * pitch);
      row->rect.height = row->n_lines * SW_LINE_HEIGHT;
      if (link->kind != SW_LINK_NOTE && link->kind != SW_LINK_ENTRY)
        row->rect.height += 2 * ROW_PADDING + (row->kind == SW_ROW_CHAIN ? SW_TRACK_HEIGHT : 0);
      if (row->tag.text != NULL)
        {
          row->rect.height += 2;
          tag_width = MAX (tag_width, SW_STUB_ARROW + get_tag_width (row) - 3);
        }
      link->card.height += row->rect.height;
    }
  link->card.width = text_width + tag_width + 2 * SW_CARD_PADDING;
}

static void
place_card (SwLink *link, SwPoint center)
{
  double tag_width = 0;
  double y;

  link->card = sw_rect_around (center, link->card.width, link->card.height);
  y = link->card.y;
  for (SwRow *row = link->rows; row != NULL; row = row->next)
    tag_width = MAX (tag_width, get_tag_width (row));
  for (SwRow *row = link->rows; row != NULL; row = row->next)
    {
      row->rect = (SwRect){ link->card.x, y, link->card.width, row->rect.height };
      if (row->tag.text != NULL)
        row->tag_rect =
            (SwRect){ link->card.x + link->card.width - 4 - tag_width,
                      y + (row->rect.height - TAG_HEIGHT) / 2, get_tag_width (row), TAG_HEIGHT };
      y += row->rect.height;
    }
}

double
sw_link_get_pitch (const SwLink *link)
{
  return link->kind == SW_LINK_NOTE || (link->is_dashed && link->kind == SW_LINK_ARROW)
             ? SW_SMALL_PITCH
             : SW_PITCH;
}

SwRect
sw_row_get_edge_rect (const SwRow *row, guint index)
{
  double share = row->rect.width / row->n_edges;

  if (row->kind != SW_ROW_CHAIN)
    return (SwRect){ row->rect.x + index * share, row->rect.y, share, row->rect.height };
  return (SwRect){ row->rect.x + SW_CARD_PADDING + (index + 1) * SW_PITCH, row->rect.y, SW_PITCH,
                   row->rect.height };
}

SwPoint
sw_row_get_dot (const SwRow *row, guint index)
{
  return (SwPoint){ sw_row_get_edge_rect (row, index).x,
                    row->rect.y + row->rect.height - SW_TRACK_HEIGHT + 0.5 };
}

/* From the middle of a state to the middle of a card above or below it. */
static double
get_distance (const SwNode *node, const SwLink *link)
{
  return node->rect.height / 2 + (link->kind == SW_LINK_NOTE ? SW_NOTE_DISTANCE : SW_LOOP_HEIGHT)
         + link->card.height / 2;
}

static double
get_reach (const SwNode *node, const SwLink *link)
{
  return link == NULL ? node->rect.height / 2 : get_distance (node, link) + link->card.height / 2;
}

double
sw_node_get_width (const SwNode *node)
{
  return MAX (node->rect.width, MAX (node->above != NULL ? node->above->card.width : 0,
                                     node->below != NULL ? node->below->card.width : 0));
}

static void
measure (SwScene *scene)
{
  sw_scene_write_labels (scene);
  for (guint i = 0; i < scene->links->len; i++)
    measure_card (scene->links->pdata[i]);
  for (guint i = 0; i < scene->nodes->len; i++)
    {
      SwNode *node = scene->nodes->pdata[i];
      double radius = STATE_RADIUS + (node->name.columns == 3 ? 2 : 0);

      node->rect.height = 2 * radius;
      node->rect.width = node->name.columns <= 3 ? 2 * radius : node->name.columns * SW_PITCH + 24;
    }
  sw_scene_find_pieces (scene);
}

/* Takes the groups, which may be NULL. */
static void
break_apart (SwScene *scene, guint *groups)
{
  if (groups == NULL)
    return;
  sw_scene_break (scene, groups);
  measure (scene);
  g_free (groups);
}

/* How much it matters that a line is level. What a reader follows from the start runs straight. */
static guint
get_weight (const SwLink *link)
{
  if (link->kind != SW_LINK_ARROW)
    return 10;
  if (!link->is_backbone || link->is_backward)
    return 8;
  return link->is_trunk ? 80 : 24;
}

static void
plan_node (SwLayout *layout, SwNode *node)
{
  node->box = sw_layout_add_box (layout, get_column (node),
                                 get_reach (node, node->above) + SW_STATE_SPACE / 2,
                                 get_reach (node, node->below) + SW_STATE_SPACE / 2);
}

guint32
sw_link_get_card_box (const SwLink *link)
{
  return link->first_box + (link->is_backward ? link->n_boxes - 1 : 0);
}

static void
plan_link (SwLayout *layout, SwLink *link)
{
  const SwNode *left = link->is_backward ? link->to : link->from;
  const SwNode *right = link->is_backward ? link->from : link->to;
  guint column = left != NULL ? get_column (left) + 1 : get_column (right) - 1;
  double reach = link->card.height / 2 + SW_CARD_SPACE / 2;
  guint weight = get_weight (link);
  gboolean bends_right = !link->is_backbone && !link->is_backward;

  link->first_box = layout->boxes->len;
  link->n_boxes = left != NULL && right != NULL ? get_column (right) - column : 1;
  for (guint i = 0; i < link->n_boxes; i++)
    {
      guint32 box = link->first_box + i;

      if (box == sw_link_get_card_box (link))
        sw_layout_add_box (layout, column + i,
                           reach + (link->rows->kind == SW_ROW_CHAIN ? FOLDED_NAME_SPACE : 0),
                           reach);
      else
        sw_layout_add_box (layout, column + i, LINE_SPACE / 2, LINE_SPACE / 2);
      if (i > 0)
        sw_layout_add_tie (layout, box - 1, box, 160);
    }
  /* A line that must climb does so in one bend: where it forks from the backbone, or where it
   * joins other lines. */
  if (left != NULL)
    sw_layout_add_tie (layout, left->box, link->first_box, weight + (bends_right ? 1 : 0));
  if (right != NULL)
    sw_layout_add_tie (layout, link->first_box + link->n_boxes - 1, right->box,
                       weight + (bends_right ? 0 : 1));
}

SwLayout *
sw_scene_plan_layout (SwScene *scene)
{
  SwLayout *layout = sw_layout_new ();

  sw_scene_rank (scene);
  measure (scene);
  if (sw_scene_is_tower (scene))
    break_apart (scene, sw_scene_find_branches (scene));
  break_apart (scene, sw_scene_find_lines (scene));

  for (guint i = 0; i < scene->nodes->len; i++)
    plan_node (layout, scene->nodes->pdata[i]);
  for (guint i = 0; i < scene->links->len; i++)
    {
      SwLink *link = scene->links->pdata[i];

      if (link->kind != SW_LINK_LOOP && link->kind != SW_LINK_NOTE)
        plan_link (layout, link);
    }
  return layout;
}

static guint
get_box_column (const SwLayout *layout, guint32 box)
{
  return g_array_index (layout->boxes, SwBox, box).column;
}

static void
place_node (SwNode *node, SwPoint center)
{
  node->rect = sw_rect_around (center, node->rect.width, node->rect.height);
  if (node->above != NULL)
    place_card (node->above, (SwPoint){ center.x, center.y - get_distance (node, node->above) });
  if (node->below != NULL)
    place_card (node->below, (SwPoint){ center.x, center.y + get_distance (node, node->below) });
}

static void
find_bounds (SwScene *scene)
{
  SwRect bounds = { 0, 0, SW_MARGIN, SW_MARGIN };

  for (guint i = 0; i < scene->nodes->len; i++)
    bounds = sw_rect_union (bounds, ((SwNode *) scene->nodes->pdata[i])->rect);
  for (guint i = 0; i < scene->links->len; i++)
    bounds = sw_rect_union (bounds, ((SwLink *) scene->links->pdata[i])->bounds);
  scene->bounds =
      (SwRect){ 0, 0, ceil (bounds.width + SW_MARGIN), ceil (bounds.height + SW_MARGIN) };
}

void
sw_scene_place (SwScene *scene, SwLayout *layout)
{
  g_autofree SwColumn *columns = NULL;

  sw_layout_find_heights (layout);
  columns = sw_scene_arrange (scene, layout);
  for (guint i = 0; i < scene->nodes->len; i++)
    {
      SwNode *node = scene->nodes->pdata[i];
      SwColumn column = columns[get_column (node)];

      place_node (node, (SwPoint){ (column.left + column.right) / 2, layout->y[node->box] });
    }
  for (guint i = 0; i < scene->links->len; i++)
    {
      SwLink *link = scene->links->pdata[i];
      SwColumn column;
      double x;

      if (link->n_boxes == 0)
        continue;
      column = columns[get_box_column (layout, sw_link_get_card_box (link))];
      x = link->kind == SW_LINK_ENTRY   ? column.right - link->card.width / 2
          : link->kind == SW_LINK_STUBS ? column.left + link->card.width / 2
                                        : (column.left + column.right) / 2;
      place_card (link, (SwPoint){ x, layout->y[sw_link_get_card_box (link)] });
    }
  sw_scene_route (scene, layout, columns);
  find_bounds (scene);
}
