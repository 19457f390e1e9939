/* Draws the line of each connector: level through its boxes, and bending between columns. */
#include "engine/base/compare.h"
#include "ui/chart/states/placement.h"

#include <math.h>

#define DEGREE (G_PI / 180)
#define MAX_ANGLE (52 * DEGREE)
#define MAX_ANGLE_BESIDE_LOOP (36 * DEGREE)
#define ANGLE_BETWEEN_ENDS (26 * DEGREE)
#define MIN_ANGLE_BETWEEN_ENDS (15 * DEGREE)
/* How far a line that leaves at an angle may swing beyond the height that it is bound for. */
#define MAX_OVERSHOOT 4.0
#define CLEARANCE 4.0
#define SAMPLES 16

/* Where a line meets a node. */
typedef struct
{
  const SwChartNode *node;
  SwRect rect;    /* the node's */
  int side;       /* 1 is the right one, -1 the left */
  SwPoint target; /* where the line enters the next column */
  gboolean has_arrowhead;
  double angle;
  SwPoint tip;
  SwPoint outward;
  SwPoint points[10]; /* from the node to the target */
  guint n_points;
} End;

typedef struct
{
  const SwChartPlacement *placement;
  SwArena *arena;
  GPtrArray *obstacles; /* for each rank, an array of SwRect */
} Router;

/* Continues from points[0] with a segment that is level at both of its ends. */
static void
bend (SwPoint *points, SwPoint to)
{
  double middle = (points[0].x + to.x) / 2;

  points[1] = (SwPoint){ middle, points[0].y };
  points[2] = (SwPoint){ middle, to.y };
  points[3] = to;
}

/* Continues from points[0] with a segment that starts in a direction and ends level. */
static void
swing (SwPoint *points, SwPoint direction, SwPoint to)
{
  double run = to.x - points[0].x;
  double climb = MAX ((to.y - points[0].y) * copysign (1, direction.y), 0);

  points[1] = sw_point_move (
      points[0], direction,
      fmin (0.36 * fabs (run / direction.x), (climb + MAX_OVERSHOOT) / fabs (direction.y)));
  points[2] = (SwPoint){ to.x - 0.52 * run, to.y };
  points[3] = to;
}

static gboolean
is_clear (const Router *router, const End *end)
{
  const GArray *obstacles = router->obstacles->pdata[end->node->rank];
  SwRect reach = sw_rect_enclose (end->points, end->n_points);

  for (guint i = 0; i < obstacles->len; i++)
    {
      SwRect obstacle = g_array_index (obstacles, SwRect, i);

      if (!sw_rect_touches (obstacle, reach)
          || sw_rect_contains (obstacle, sw_rect_get_center (end->rect)))
        continue;
      for (guint j = 0; j + 3 < end->n_points; j += 3)
        {
          SwPoint last = end->points[j];

          for (guint k = 1; k <= SAMPLES; k++)
            {
              SwPoint next = sw_curve_get_point (end->points + j, (double) k / SAMPLES);

              if (sw_rect_touches (obstacle, sw_rect_enclose ((SwPoint[]){ last, next }, 2)))
                return FALSE;
              last = next;
            }
        }
    }
  return TRUE;
}

static void
leave_at (End *end, double angle)
{
  SwRect rect = end->rect;
  double radius = rect.height / 2;
  SwPoint cap = sw_rect_get_center (rect);

  cap.x += end->side * (rect.width / 2 - radius);
  end->outward = (SwPoint){ end->side * cos (angle), sin (angle) };
  end->tip = sw_point_move (cap, end->outward, radius + (end->has_arrowhead ? 1 : 0));
  end->points[0] =
      sw_point_move (end->tip, end->outward, end->has_arrowhead ? 0.7 * SW_ARROW_LENGTH : 0);
}

/* Stays level with the node as far as x, and only then climbs. */
static void
leave_level (End *end, double x)
{
  SwPoint turn;

  leave_at (end, end->angle * 0.85);
  turn = sw_point_move (end->points[0], (SwPoint){ end->side, end->outward.y * 0.5 }, 12);
  if ((x - turn.x) * end->side < 0)
    x = turn.x;
  swing (end->points, end->outward, turn);
  bend (end->points + 3, (SwPoint){ x, turn.y });
  bend (end->points + 6, end->target);
  end->n_points = 10;
}

/* Takes the most direct way that passes the labels in the node's column. It stays level for at
 * least this many quarters of the way to the column's edge, and returns how many it did. */
static guint
route_end (const Router *router, End *end, guint quarters)
{
  SwRect column = router->placement->boxes[end->node->index];
  double center = sw_rect_get_center (end->rect).x;
  double edge = end->side > 0 ? column.x + column.width : column.x;

  for (;; quarters++)
    {
      if (quarters > 0)
        leave_level (end, center + (edge - center) * quarters / 4);
      else
        {
          leave_at (end, end->angle);
          swing (end->points, end->outward, end->target);
          end->n_points = 4;
        }
      if (quarters == 4 || is_clear (router, end))
        return quarters;
    }
}

/* A line that turned sooner than the one outside it would cross that. */
static void
route_side (const Router *router, End **ends, guint n)
{
  SwRect rect = ends[0]->rect;
  guint first = 0;

  for (guint quarters = 0; first < n && ends[first]->target.y < rect.y; first++)
    quarters = route_end (router, ends[first], quarters);
  for (guint quarters = 0; n > first && ends[n - 1]->target.y > rect.y + rect.height; n--)
    quarters = route_end (router, ends[n - 1], quarters);
  for (; first < n; first++)
    route_end (router, ends[first], 0);
}

/* Gives the ends on one side of a node, which come from top to bottom, each an angle of its own.
 */
static void
spread (End **ends, guint n)
{
  const SwChartNode *node = ends[0]->node;
  SwPoint center = sw_rect_get_center (ends[0]->rect);
  double low = node->above != NULL ? -MAX_ANGLE_BESIDE_LOOP : -MAX_ANGLE;
  double high = node->below != NULL || node->mark != NULL ? MAX_ANGLE_BESIDE_LOOP : MAX_ANGLE;
  double least = MIN (MIN_ANGLE_BETWEEN_ENDS, (high - low) / MAX (n - 1, 1));
  guint level = 0;
  double step;

  for (guint i = 0; i < n; i++)
    {
      ends[i]->angle =
          1.3 * atan2 (ends[i]->target.y - center.y, fabs (ends[i]->target.x - center.x));
      if (fabs (ends[i]->angle) < fabs (ends[level]->angle))
        level = i;
    }
  /* The most level line keeps its angle if it can, and the others give way. */
  ends[level]->angle =
      fmin (fmax (ends[level]->angle, low + level * least), high - (n - 1 - level) * least);
  step = MIN (ANGLE_BETWEEN_ENDS, (high - ends[level]->angle) / MAX (n - 1 - level, 1));
  for (guint i = level + 1; i < n; i++)
    ends[i]->angle =
        fmax (fmin (ends[i]->angle, high - (n - 1 - i) * step), ends[i - 1]->angle + step);
  step = MIN (ANGLE_BETWEEN_ENDS, (ends[level]->angle - low) / MAX (level, 1));
  for (guint i = level; i-- > 0;)
    ends[i]->angle = fmin (fmax (ends[i]->angle, low + i * step), ends[i + 1]->angle - step);
}

static int
compare_ends (gconstpointer first, gconstpointer second)
{
  const End *a = *(End *const *) first;
  const End *b = *(End *const *) second;

  if (a->node != b->node)
    return a->node->index < b->node->index ? -1 : 1;
  if (a->side != b->side)
    return a->side - b->side;
  return SW_COMPARE (a->target.y, b->target.y);
}

static void
route_ends (const Router *router, GPtrArray *sorted)
{
  End **ends = (End **) sorted->pdata;

  g_ptr_array_sort (sorted, compare_ends);
  for (guint first = 0, last = 0; first < sorted->len; first = last)
    {
      while (last < sorted->len && ends[last]->node == ends[first]->node
             && ends[last]->side == ends[first]->side)
        last++;
      spread (ends + first, last - first);
      route_side (router, ends + first, last - first);
    }
}

static void
plan_ends (const Router *router, const SwConnector *connector, SwConnectorBoxes boxes, End ends[2])
{
  SwRect first = router->placement->boxes[boxes.first];
  SwRect last = router->placement->boxes[boxes.last];
  gboolean is_backward = connector->is_backward;

  ends[0] = (End){ .node = is_backward ? connector->to : connector->from,
                   .side = 1,
                   .target = { first.x, first.y },
                   .has_arrowhead = is_backward };
  ends[1] = (End){ .node = is_backward ? connector->from : connector->to,
                   .side = -1,
                   .target = { last.x + last.width, last.y },
                   .has_arrowhead = !is_backward };
}

/* Joins the two ends through the boxes between. Entries and stubs have only one end. */
static void
join (const Router *router, SwConnectorBoxes boxes, const End ends[2], SwShape *line)
{
  const SwRect *rects = router->placement->boxes;
  SwPoint *points = sw_arena_new0 (router->arena, SwPoint, 6 * (boxes.last - boxes.first) + 26);
  gboolean is_arrow = ends[0].node != NULL && ends[1].node != NULL;
  guint n = 0;

  for (guint i = 0; i < ends[0].n_points; i++)
    points[n++] = ends[0].points[i];
  if (n == 0)
    points[n++] = ends[1].target;
  for (guint32 box = boxes.first; is_arrow && box <= boxes.last; box++)
    {
      if (box < boxes.last && rects[box + 1].y == points[n - 1].y)
        continue;
      bend (points + n - 1, (SwPoint){ rects[box].x + rects[box].width, points[n - 1].y });
      n += 3;
      if (box == boxes.last)
        break;
      bend (points + n - 1, (SwPoint){ rects[box + 1].x, rects[box + 1].y });
      n += 3;
    }
  for (guint i = ends[1].n_points; i-- > 1;)
    points[n++] = ends[1].points[i - 1];

  line->points = points;
  line->n_points = n;
  for (guint i = 0; i < 2; i++)
    if (ends[i].has_arrowhead && ends[i].node != NULL)
      {
        line->tip = ends[i].tip;
        line->direction = (SwPoint){ -ends[i].outward.x, -ends[i].outward.y };
      }
}

/* Clockwise above the node, and its mirror image below. The label box rests on its far end. */
static void
route_loop (const Router *router, const SwConnector *loop, SwShape *line)
{
  SwRect rect = router->placement->nodes[loop->from->index];
  SwPoint center = sw_rect_get_center (rect);
  double up = loop == loop->from->above ? -1 : 1;
  double radius = rect.height / 2;
  double foot = rect.width > rect.height ? radius : sqrt (radius * radius - 8 * 8);
  double far = radius + SW_LOOP_HEIGHT;
  SwPoint points[] = {
    { -8, foot }, { -19, foot + 14 }, { -12, far },         { 0, far },
    { 10, far },  { 15.5, far - 9 },  { 11.2, foot + 7.6 },
  };

  for (guint i = 0; i < G_N_ELEMENTS (points); i++)
    points[i] = (SwPoint){ center.x + points[i].x, center.y + up * points[i].y };
  line->points = sw_arena_copy (router->arena, points, sizeof points);
  line->n_points = G_N_ELEMENTS (points);
  line->tip = (SwPoint){ center.x + 8.2, center.y + up * (foot + 0.8) };
  line->direction = (SwPoint){ -0.4, -up * 0.9165 };
}

static GPtrArray *
find_obstacles (const SwLayeredChart *chart, const SwChartPlacement *placement)
{
  GPtrArray *ranks = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  while (ranks->len < sw_vector_last (&chart->first_ranks))
    g_ptr_array_add (ranks, g_array_new (FALSE, FALSE, sizeof (SwRect)));
  for (guint32 i = 0; i < chart->n_nodes; i++)
    {
      SwRect rect = sw_rect_grow (placement->nodes[i], 1);

      if (chart->nodes[i].mark != NULL)
        rect = sw_rect_union (rect, sw_chart_node_get_mark_rect (&chart->nodes[i], rect));
      g_array_append_val (ranks->pdata[chart->nodes[i].rank], rect);
    }
  for (guint32 i = 0; i < chart->connectors.length; i++)
    if (sw_connector_is_at_node (chart->connectors.items[i]))
      {
        SwRect rect = sw_rect_grow (placement->label_boxes[i], CLEARANCE);

        g_array_append_val (ranks->pdata[chart->connectors.items[i]->from->rank], rect);
      }
  return ranks;
}

SwShape *
sw_chart_route (const SwLayeredChart *chart, const SwChartBoxes *boxes,
                const SwChartPlacement *placement, SwArena *arena)
{
  SwConnector *const *connectors = chart->connectors.items;
  gsize n = chart->connectors.length;
  g_autoptr (GPtrArray) obstacles = find_obstacles (chart, placement);
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  g_autofree End *ends = g_new0 (End, 2 * n);
  SwShape *lines = sw_arena_new0 (arena, SwShape, n);
  Router router = { placement, arena, obstacles };

  for (gsize i = 0; i < n; i++)
    if (!sw_connector_is_at_node (connectors[i]))
      plan_ends (&router, connectors[i], boxes->connectors[i], ends + 2 * i);
  for (gsize i = 0; i < 2 * n; i++)
    if (ends[i].node != NULL)
      {
        ends[i].rect = placement->nodes[ends[i].node->index];
        g_ptr_array_add (sorted, ends + i);
      }
  route_ends (&router, sorted);

  for (gsize i = 0; i < n; i++)
    if (connectors[i]->kind == SW_CONNECTOR_LOOP)
      route_loop (&router, connectors[i], &lines[i]);
    else if (connectors[i]->kind != SW_CONNECTOR_NOTE)
      join (&router, boxes->connectors[i], ends + 2 * i, &lines[i]);
  return lines;
}
