#include "ui/chart/rules/measure.h"
#include "ui/chart/rules/shapes.h"

#include <math.h>

#define MAX_CORNERS 6
/* How far the control points of a quarter circle lie from its corner, as a share of its radius. */
#define ARC_CONTROL 0.448
#define BEND SW_RAIL_BEND

typedef struct
{
  const SwRailCanvas *canvas;
  SwPoint at; /* the origin of the item */
} Wiring;

typedef struct
{
  const SwRailItem *item;
  SwRailRole role;
  SwDash dash;
  SwPoint tip; /* with a direction, where an arrowhead is other than at the end */
  double direction;
  guint n_corners;
  SwPoint corners[MAX_CORNERS]; /* with both ends; each stretch between two is level or upright */
} Wire;

static SwPoint
get_entry (const SwRailItem *child)
{
  return (SwPoint){ child->origin.x + child->entry, child->origin.y };
}

static SwPoint
get_exit (const SwRailItem *child)
{
  return (SwPoint){ child->origin.x + child->exit.x, child->origin.y + child->exit.y };
}

static double
measure_stretch (SwPoint a, SwPoint b)
{
  return fabs (b.x - a.x) + fabs (b.y - a.y);
}

static SwPoint
go_towards (SwPoint from, SwPoint to, double distance)
{
  double share = distance / MAX (measure_stretch (from, to), 1e-9);

  return (SwPoint){ from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share };
}

static guint
append_straight (SwPoint *points, guint n, SwPoint to)
{
  points[n] = points[n - 1];
  points[n + 1] = points[n + 2] = to;
  return n + 3;
}

static void
add_wire (const Wiring *wiring, Wire wire)
{
  SwPoint points[6 * MAX_CORNERS];
  SwPoint *corners = wire.corners;
  SwShape line = { .kind = SW_SHAPE_LINE,
                   .paint = { SW_INK_NONE, SW_INK_LINE, wire.dash == SW_DASH_NONE ? 1.25 : 1.6,
                              wire.dash },
                   .points = points,
                   .tip = { wiring->at.x + wire.tip.x, wiring->at.y + wire.tip.y },
                   .direction = { wire.direction, 0 },
                   .is_wire = TRUE };
  guint n = 1;

  for (guint i = 0; i < wire.n_corners; i++)
    corners[i] = (SwPoint){ wiring->at.x + corners[i].x, wiring->at.y + corners[i].y };
  points[0] = corners[0];
  for (guint i = 1; i + 1 < wire.n_corners; i++)
    {
      double before = measure_stretch (corners[i - 1], corners[i]) / (i > 1 ? 2 : 1);
      double after =
          measure_stretch (corners[i], corners[i + 1]) / (i + 2 < wire.n_corners ? 2 : 1);
      double radius = fmin (BEND, fmin (before, after));

      n = append_straight (points, n, go_towards (corners[i], corners[i - 1], radius));
      points[n++] = go_towards (corners[i], corners[i - 1], radius * ARC_CONTROL);
      points[n++] = go_towards (corners[i], corners[i + 1], radius * ARC_CONTROL);
      points[n++] = go_towards (corners[i], corners[i + 1], radius);
    }
  line.n_points = append_straight (points, n, corners[wire.n_corners - 1]);
  if (wire.role == SW_RAIL_ROLE_ENTRY && wire.direction == 0
      && !sw_rail_item_starts_with_wire (wire.item))
    {
      line.tip = corners[wire.n_corners - 1];
      line.direction.x = 1;
    }
  sw_rail_add_shape (wiring->canvas, wire.item, wire.role, line);
}

/* If the heights differ, it changes between them at x. */
static void
connect_points (const Wiring *wiring, const SwRailItem *item, SwRailRole role, SwPoint from,
                double x, SwPoint to)
{
  if (from.y == to.y)
    add_wire (wiring, (Wire){ item, role, .n_corners = 2, .corners = { from, to } });
  else
    add_wire (wiring, (Wire){ item, role, .n_corners = 4,
                              .corners = { from, { x, from.y }, { x, to.y }, to } });
}

/* It goes out to a first x, along a height, and in from a second x. */
static void
add_detour (const Wiring *wiring, Wire wire, SwPoint from, SwPoint turns, double y, SwPoint to)
{
  SwPoint corners[] = { from,           { turns.x, from.y }, { turns.x, y },
                        { turns.y, y }, { turns.y, to.y },   to };

  memcpy (wire.corners, corners, sizeof corners);
  wire.n_corners = G_N_ELEMENTS (corners);
  wire.direction = turns.y > turns.x ? 1 : -1;
  wire.tip = (SwPoint){ (turns.x + turns.y) / 2 + 3 * wire.direction, y };
  add_wire (wiring, wire);
}

/* A solid wire back to the next row would read as a loop. */
static void
wire_sequence (const Wiring *wiring, const SwRailItem *item)
{

  for (const SwRailItem *child = item->first; child->next != NULL; child = child->next)
    {
      const SwRailItem *next = child->next;

      if (next->starts_row)
        add_detour (wiring, (Wire){ next, SW_RAIL_ROLE_ENTRY, .dash = SW_DASH_DOTTED },
                    get_exit (child), (SwPoint){ child->origin.x + child->width + 11, 2 },
                    next->turn, get_entry (next));
      else
        connect_points (wiring, next, SW_RAIL_ROLE_ENTRY, get_exit (child), 0, get_entry (next));
    }
}

/* In a state chart, only an epsilon transition or a jump leads on from the end of a row. */
static gboolean
ends_state (const SwRailItem *item)
{
  while (item->parent->kind == SW_RAIL_CHOICE || item->parent->kind == SW_RAIL_GROUP
         || item->parent->kind == SW_RAIL_FRAME
         || (item->parent->kind == SW_RAIL_SEQUENCE && item->next == NULL))
    item = item->parent;
  return item->parent->kind == SW_RAIL_ROW && !sw_rail_item_is_scanner (item->parent->parent);
}

static void
wire_branch (const Wiring *wiring, const SwRailItem *item, const SwRailItem *child)
{
  connect_points (wiring, child, SW_RAIL_ROLE_ENTRY, (SwPoint){ 0, 0 }, BEND, get_entry (child));
  if (!ends_state (child))
    connect_points (wiring, child, SW_RAIL_ROLE_EXIT, get_exit (child), item->width - BEND,
                    item->exit);
}

static void
wire_repeat (const Wiring *wiring, const SwRailItem *item)
{
  const SwRailItem *body = item->first;

  wire_branch (wiring, item, body);
  if (sw_rail_item_has_bypass (item))
    add_detour (wiring, (Wire){ item, .role = SW_RAIL_ROLE_BYPASS }, (SwPoint){ 0, 0 },
                (SwPoint){ BEND, item->width - BEND }, -body->above - SW_RAIL_CLEARANCE,
                item->exit);
  if (sw_rail_item_has_return (item))
    add_detour (wiring, (Wire){ item, .role = SW_RAIL_ROLE_RETURN }, get_exit (body),
                (SwPoint){ item->width - BEND, BEND }, body->below + SW_RAIL_CLEARANCE,
                get_entry (body));
}

/* A row or a member of a panel has no wires of its own, but a fork needs one to branch from. */
static void
wire_stems (const Wiring *wiring, const SwRailItem *child, double left, double right)
{
  if (sw_rail_item_starts_with_wire (child))
    connect_points (wiring, child, SW_RAIL_ROLE_ENTRY, (SwPoint){ left, child->origin.y }, 0,
                    get_entry (child));
  if (sw_rail_item_ends_with_wire (child) && !ends_state (child))
    connect_points (wiring, child, SW_RAIL_ROLE_EXIT, get_exit (child), 0,
                    (SwPoint){ right, get_exit (child).y });
}

void
sw_rail_add_wires (const SwRailCanvas *canvas, const SwRailItem *item, SwPoint at)
{
  Wiring wiring = { canvas, at };
  const SwRailItem *first = item->first;

  if (item->kind == SW_RAIL_SEQUENCE)
    wire_sequence (&wiring, item);
  else if (item->kind == SW_RAIL_REPEAT)
    wire_repeat (&wiring, item);
  else if (item->kind == SW_RAIL_ROW)
    wire_stems (&wiring, first, item->entry, item->exit.x);
  else if (item->kind == SW_RAIL_PANEL)
    for (const SwRailItem *child = first; child != NULL; child = child->next)
      wire_stems (&wiring, child, child->origin.x, child->origin.x + child->width);
  else if (item->kind == SW_RAIL_CHOICE)
    for (const SwRailItem *child = first; child != NULL; child = child->next)
      wire_branch (&wiring, item, child);
  else if (item->kind == SW_RAIL_INSTANCE && !sw_rail_item_is_scanner (first))
    {
      double side = first->origin.x - SW_RAIL_END_WIDTH + 10;

      connect_points (&wiring, first, SW_RAIL_ROLE_ENTRY, (SwPoint){ side, 0 }, 0,
                      get_entry (first));
      connect_points (&wiring, first, SW_RAIL_ROLE_EXIT, get_exit (first), 0,
                      (SwPoint){ item->width - side - 2, item->exit.y });
    }
}
