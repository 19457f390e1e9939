/* Gives the columns their places, and draws each arrow: level through its slots, and bending in the
 * gaps between columns. */
#include "engine/base/compare.h"
#include "ui/chart/modes/placement-private.h"
#include "ui/chart/shape.h"

#include <math.h>

/* Arrows meet a box this far apart where there is room, and this far from its corners. */
#define PORT_SPACE 13.0
#define CORNER 10.0
/* On both sides of a column of boxes, for arrowheads. */
#define HEAD_ROOM 7.0
#define MIN_GAP 12.0
/* Half the distance between the two legs of an arrow that turns in its label. */
#define LEG_OFFSET 4.0

typedef struct
{
  double x;
  double width;
  double climb; /* the most that an arrow climbs in the gap after it */
} Column;

/* Where an arrow meets a box. */
typedef struct
{
  guint32 box;
  int side;     /* 1 is the right one, -1 the left */
  double order; /* the height that the arrow makes for */
  double y;
} Port;

/* Where an arrow is level: at a box, or through a slot. */
typedef struct
{
  guint32 column;
  double y;
} Stop;

/* An arrow's way through a gap, from its left to its right. */
typedef struct
{
  guint32 column;
  double y[2];
  gboolean is_turn; /* both ends are on the left */
} Leg;

typedef SW_VECTOR (Stop) Stops;

typedef struct
{
  const SwMapLayers *layers;
  const SwMapSlot *slots;
  Column *columns;
  Port *ports; /* each arrow's start, then its end */
} Router;

/* A column with no box or label is no obstacle. */
static gboolean
is_stop (const Router *router, guint32 slot)
{
  return router->columns[router->slots[slot].column].width > 0;
}

static gboolean
is_turn (const Router *router, const SwPlacedArrow *arrow)
{
  return router->slots[arrow->from].column == router->slots[arrow->to].column;
}

static Port
plan_port (const Router *router, const SwPlacedArrow *arrow, guint32 box, guint32 slot,
           guint32 beyond)
{
  const SwMapSlot *slots = router->slots;
  gboolean is_direct = is_turn (router, arrow) ? slots[slot].rect == NULL : !is_stop (router, slot);

  return (Port){ box, slots[slot].column > slots[box].column ? 1 : -1,
                 slots[is_direct ? beyond : slot].y,
                 slots[is_direct && is_turn (router, arrow) ? beyond : slot].y };
}

static int
compare_ports (gconstpointer first, gconstpointer second)
{
  const Port *a = *(Port *const *) first;
  const Port *b = *(Port *const *) second;

  return a->box != b->box       ? SW_COMPARE (a->box, b->box)
         : a->side != b->side   ? SW_COMPARE (a->side, b->side)
         : a->order != b->order ? SW_COMPARE (a->order, b->order)
                                : SW_COMPARE (a->y, b->y);
}

/* Each port of one side keeps the height that it wants, as far as the box and the others let it. */
static void
spread (const SwMapSlot *box, Port **ports, guint n)
{
  double reach = MAX (box->rect->height / 2 - CORNER, 0);
  double space = MIN (PORT_SPACE, 2 * reach / MAX (n - 1, 1));

  for (guint i = 0; i < n; i++)
    {
      double low = i > 0 ? ports[i - 1]->y + space : box->y - reach;

      /* One that must bend anyway keeps off the corner. */
      if (fabs (ports[i]->y - box->y) > reach + CORNER)
        ports[i]->y = box->y + copysign (MIN (reach, n * space), ports[i]->y - box->y);
      ports[i]->y = fmin (fmax (ports[i]->y, low), box->y + reach - (n - 1 - i) * space);
    }
}

static void
place_ports (const Router *router)
{
  const SwMapPlacement *placement = router->layers->placement;
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();
  Port **ports;

  for (gsize i = 0; i < placement->n_arrows; i++)
    {
      const SwPlacedArrow *arrow = &placement->arrows[i];
      guint32 first = router->layers->first_slots.items[i];
      guint32 last = router->layers->first_slots.items[i + 1] - 1;

      router->ports[2 * i] =
          plan_port (router, arrow, arrow->from, first, first < last ? first + 1 : arrow->to);
      router->ports[2 * i + 1] =
          plan_port (router, arrow, arrow->to, last, first < last ? last - 1 : arrow->from);
      g_ptr_array_add (sorted, &router->ports[2 * i]);
      g_ptr_array_add (sorted, &router->ports[2 * i + 1]);
    }
  g_ptr_array_sort (sorted, compare_ports);
  ports = (Port **) sorted->pdata;
  for (guint first = 0, end = 0; first < sorted->len; first = end)
    {
      while (end < sorted->len && ports[end]->box == ports[first]->box
             && ports[end]->side == ports[first]->side)
        end++;
      spread (&router->slots[ports[first]->box], ports + first, end - first);
    }
}

static Stops
list_stops (const Router *router, gsize index)
{
  const SwPlacedArrow *arrow = &router->layers->placement->arrows[index];
  const guint32 *first = &router->layers->first_slots.items[index];
  const SwMapSlot *slots = router->slots;
  Stop start = { slots[arrow->from].column, router->ports[2 * index].y };
  Stop end = { slots[arrow->to].column, router->ports[2 * index + 1].y };
  double offset = copysign (LEG_OFFSET, end.y - start.y);
  Stops stops = { 0 };

  sw_vector_push (&stops, start);
  for (guint32 i = first[0]; i < first[1]; i++)
    if (is_turn (router, arrow) && slots[i].rect != NULL)
      {
        sw_vector_push (&stops, (Stop){ slots[i].column, slots[i].y - offset });
        sw_vector_push (&stops, (Stop){ slots[i].column, slots[i].y + offset });
      }
    else if (!is_turn (router, arrow) && is_stop (router, i))
      sw_vector_push (&stops, (Stop){ slots[i].column, slots[i].y });
  sw_vector_push (&stops, end);
  return stops;
}

static gboolean
is_between (double y, const Leg *turn)
{
  return (y - turn->y[0]) * (y - turn->y[1]) < 0;
}

static gboolean
do_cross (const Leg *a, const Leg *b)
{
  if (a->column != b->column)
    return FALSE;
  if (a->is_turn)
    return is_between (b->y[0], a) != (b->is_turn && is_between (b->y[1], a));
  return b->is_turn ? is_between (a->y[0], b) : (a->y[0] - b->y[0]) * (a->y[1] - b->y[1]) < 0;
}

/* Finds how far arrows climb in each gap, and returns how often they cross. */
static guint
survey (const Router *router, const Stops *stops)
{
  SW_VECTOR (Leg) legs = { 0 };
  guint n_crossings = 0;

  for (guint32 i = 0; i < router->layers->placement->n_arrows; i++)
    for (const Stop *at = stops[i].items; at + 1 < stops[i].items + stops[i].length; at++)
      {
        gboolean is_back = at[1].column < at->column;
        Leg leg = { at[is_back].column,
                    { at[is_back].y, at[!is_back].y },
                    at[1].column == at->column };
        Column *column = &router->columns[leg.column];

        column->climb = fmax (column->climb, fabs (leg.y[1] - leg.y[0]) + (leg.is_turn ? 150 : 0));
        for (guint32 j = 0; j < legs.length; j++)
          n_crossings += do_cross (&leg, &legs.items[j]);
        sw_vector_push (&legs, leg);
      }
  sw_vector_clear (&legs);
  return n_crossings;
}

static void
place_columns (const Router *router)
{
  /* A screen has less height to spare than width. */
  double slope = router->layers->placement->is_downward ? 1.6 : 2.8;
  double x = 0;

  for (guint32 i = 0; i < router->layers->n_columns; i++)
    {
      Column *column = &router->columns[i];

      column->x = x;
      x += column->width + (column->width > 0 ? MIN_GAP + round (slope * sqrt (column->climb)) : 0);
    }
  for (guint32 i = 0; i < router->layers->slots.length; i++)
    {
      const SwMapSlot *slot = &router->slots[i];
      const Column *column = &router->columns[slot->column];

      if (slot->rect == NULL)
        continue;
      slot->rect->x = column->x + round ((column->width - slot->rect->width) / 2);
      slot->rect->y = slot->y - slot->rect->height / 2;
    }
}

/* Continues the arrow with a segment that is level at both of its ends. */
static void
bend (SwPlacedArrow *arrow, double handle, SwPoint to)
{
  SwPoint from = arrow->points[arrow->n_points - 1];

  arrow->points[arrow->n_points++] = (SwPoint){ handle, from.y };
  arrow->points[arrow->n_points++] = (SwPoint){ handle, to.y };
  arrow->points[arrow->n_points++] = to;
}

static void
go_level (SwPlacedArrow *arrow, double x)
{
  SwPoint from = arrow->points[arrow->n_points - 1];

  if (x != from.x)
    bend (arrow, (from.x + x) / 2, (SwPoint){ x, from.y });
}

static void
draw_leg (const Router *router, SwPlacedArrow *arrow, Stop from, Stop to)
{
  const Column *a = &router->columns[from.column];
  const Column *b = &router->columns[to.column];
  gboolean is_forward = to.column > from.column;
  double start = is_forward ? a->x + a->width : a->x;
  double end = is_forward ? b->x : b->x + b->width;

  if (a != b)
    {
      go_level (arrow, start);
      bend (arrow, (start + end) / 2, (SwPoint){ end, to.y });
    }
  else if (from.column % 2 == 1)
    {
      end = sw_rect_get_center (arrow->label).x;
      go_level (arrow, end);
      bend (arrow, end, (SwPoint){ end, to.y });
    }
  else
    {
      /* A longer turn swings wider, so that it goes round the shorter ones. */
      end = a->x + a->width;
      go_level (arrow, end);
      bend (arrow, end + (a[1].x - end) * sqrt (fabs (to.y - from.y) / a->climb) * 1.2,
            (SwPoint){ end, to.y });
    }
}

static double
get_port_x (const Router *router, const Port *port)
{
  const SwRect *box = router->slots[port->box].rect;

  return port->side > 0 ? box->x + box->width : box->x;
}

static void
draw_arrow (const Router *router, gsize index, const Stops *stops, SwArena *arena)
{
  SwPlacedArrow *arrow = &router->layers->placement->arrows[index];
  const Port *start = &router->ports[2 * index];
  const Port *end = start + 1;

  arrow->points = sw_arena_new0 (arena, SwPoint, 6 * (gsize) stops->length);
  arrow->points[0] = (SwPoint){ get_port_x (router, start), start->y };
  arrow->n_points = 1;
  for (guint32 i = 1; i < stops->length; i++)
    draw_leg (router, arrow, stops->items[i - 1], stops->items[i]);
  go_level (arrow, get_port_x (router, end) + end->side * HEAD_ROOM);
  arrow->tip = (SwPoint){ get_port_x (router, end) + end->side, end->y };
  arrow->direction = (SwPoint){ -end->side, 0 };
}

void
sw_map_layers_route (const SwMapLayers *layers, SwArena *arena)
{
  SwMapPlacement *placement = layers->placement;
  g_autofree Column *columns = g_new0 (Column, layers->n_columns);
  g_autofree Port *ports = g_new (Port, 2 * (gsize) placement->n_arrows);
  g_autofree Stops *stops = g_new (Stops, placement->n_arrows);
  Router router = { layers, layers->slots.items, columns, ports };

  for (const SwMapSlot *it = router.slots; it < router.slots + layers->slots.length; it++)
    if (it->rect != NULL)
      columns[it->column].width =
          fmax (columns[it->column].width, it->rect->width + (it->column % 2 ? 0 : 2 * HEAD_ROOM));
  place_ports (&router);
  for (guint32 i = 0; i < placement->n_arrows; i++)
    stops[i] = list_stops (&router, i);
  placement->n_crossings = survey (&router, stops);
  place_columns (&router);
  for (guint32 i = 0; i < placement->n_arrows; i++)
    {
      draw_arrow (&router, i, &stops[i], arena);
      sw_vector_clear (&stops[i]);
    }
}
