#include "ui/chart/statechart/grid.h"

#include <math.h>

/* Ends keep this far from the corners of a box. */
#define INSET (SW_NODE_RADIUS + 2)
/* The share of a glyph's width over which they spread. */
#define GLYPH_SHARE 0.7
/* A line passes under its labels at least this far from their sides. */
#define LABEL_INSET 12.0
/* Ends and labels adapt to each other this many times. */
#define N_ROUNDS 2

typedef struct
{
  double wanted; /* the x of the link in the next layer */
  double *x;
} Port;

typedef SW_VECTOR (Port) Ports;

double
sw_track_get_x (const SwSlotGrid *grid, const SwTrack *track, guint32 i)
{
  if (i == 0 || i + 1 == track->slots.length)
    return track->ports[i > 0];
  return track->slots.items[i] == track->label ? track->through
                                               : grid->slots.items[track->slots.items[i]].x;
}

static int
compare_ports (const void *a, const void *b)
{
  const Port *first = a;
  const Port *second = b;

  if (first->wanted != second->wanted)
    return first->wanted < second->wanted ? -1 : 1;
  return (first->x > second->x) - (first->x < second->x);
}

/* As near to what is wanted as the spacing allows, by pooling adjacent violators. */
static void
spread (Ports ports, double low, double high)
{
  double spacing = MIN (SW_PORT_SPACING, (high - low) / MAX (ports.length - 1, 1));
  double last = high - (ports.length - 1) * spacing;
  g_autofree double *means = g_new (double, ports.length);
  g_autofree guint32 *counts = g_new (guint32, ports.length);
  guint32 n_pools = 0;

  for (guint32 i = 0; i < ports.length; i++)
    {
      means[n_pools] = CLAMP (ports.items[i].wanted - i * spacing, low, last);
      counts[n_pools++] = 1;
      for (guint32 j = n_pools - 1; j > 0 && means[j - 1] > means[j]; j--, n_pools--)
        {
          counts[j - 1] += counts[j];
          means[j - 1] += (means[j] - means[j - 1]) * counts[j] / counts[j - 1];
        }
    }
  for (guint32 pool = 0, i = 0; pool < n_pools; pool++)
    for (guint32 j = 0; j < counts[pool]; j++, i++)
      *ports.items[i].x = means[pool] + i * spacing;
}

static gboolean
is_free (Ports taken, double x)
{
  for (guint32 i = 0; i < taken.length; i++)
    if (fabs (*taken.items[i].x - x) < SW_PORT_SPACING - 3)
      return FALSE;
  return TRUE;
}

/* To the nearest place that is not taken, if there is one. */
static void
step_aside (Ports taken, Port port, double low, double high)
{
  for (int step = 0; step < high - low; step++)
    for (int way = -1; way <= 1; way += 2)
      {
        double x = *port.x + way * step;

        if (x >= low && x <= high && is_free (taken, x))
          {
            *port.x = x;
            return;
          }
      }
}

static double
get_reach (const SwNestedNode *node, SwFlow flow, guint32 n_ports)
{
  SwRect rect = node->places[flow].rect;
  double half = sw_flow_turn (flow, (SwPoint){ rect.width, rect.height }).x / 2;

  if (node->kind != SW_NESTED_GLYPH)
    return MAX (half - INSET, 0);
  if (node->glyph == SW_GLYPH_BAR)
    return half - 6;
  return n_ports > 1 ? GLYPH_SHARE * half : 0;
}

/* For the links that have the slot's node at this end. Those that pass into it have no choice. */
static void
choose_side (SwSlotGrid *grid, const SwSlot *slot, guint side)
{
  Ports loose = { 0 };
  Ports taken = { 0 };
  double reach;

  for (guint32 i = 0; i < grid->frame->links.length; i++)
    {
      const SwNestedLink *link = grid->frame->links.items[i];
      SwTrack *track = &grid->tracks[i];
      Port port = { sw_track_get_x (grid, track, side == 0 ? 1 : track->slots.length - 2),
                    &track->ports[side] };

      if (link->ends[side] == slot->node)
        sw_vector_push (link->inner[side] != NULL ? &taken : &loose, port);
    }
  reach = get_reach (slot->node, grid->flow, loose.length);
  if (loose.length == 1 && fabs (loose.items[0].wanted - slot->x) > reach)
    reach /= 2;
  if (loose.length > 0)
    {
      qsort (loose.items, loose.length, sizeof (Port), compare_ports);
      spread (loose, slot->x - reach, slot->x + reach);
    }
  for (guint32 i = 0; taken.length > 0 && i < loose.length; i++)
    {
      step_aside (taken, loose.items[i], slot->x - reach, slot->x + reach);
      sw_vector_push (&taken, loose.items[i]);
    }
  sw_vector_clear (&loose);
  sw_vector_clear (&taken);
}

static double
find_first_port (const SwSlotGrid *grid, const SwNestedLink *link, const SwTrack *track, guint side)
{
  double x = grid->slots.items[track->slots.items[side == 0 ? 0 : track->slots.length - 1]].x;
  SwRect rect;

  if (link->inner[side] == NULL)
    return x;
  rect = link->ends[side]->places[grid->flow].rect;
  return x - sw_flow_turn (grid->flow, (SwPoint){ rect.width, rect.height }).x / 2
         + sw_link_get_crossing (link, side, grid->flow);
}

/* Graphviz's positions are whole points, which would leave a kink in a line that should be
 * straight. */
static void
straighten (SwSlotGrid *grid, const SwTrack *track, const SwNestedLink *link)
{
  for (guint side = 0; side < 2; side++)
    for (guint32 i = 0; link->inner[side] != NULL && i < track->slots.length; i++)
      {
        SwSlot *slot = &grid->slots.items[track->slots.items[i]];

        if (slot->node == NULL && fabs (slot->x - track->ports[side]) < 2)
          slot->x = track->ports[side];
      }
}

/* In line with what comes before the labels or after them, or else as near to both as it can. */
static void
pass_labels (const SwSlotGrid *grid, SwTrack *track)
{
  for (guint32 i = 1; i + 1 < track->slots.length; i++)
    if (track->slots.items[i] == track->label)
      {
        const SwSlot *slot = &grid->slots.items[track->label];
        double reach = MAX (slot->before - LABEL_INSET, 0);
        double before = sw_track_get_x (grid, track, i - 1);
        double after = sw_track_get_x (grid, track, i + 1);
        double nearer = fabs (before - slot->x) < fabs (after - slot->x) ? before : after;

        if (fabs (nearer - slot->x) > reach && (before < slot->x) != (after < slot->x))
          nearer = slot->x;
        track->through = CLAMP (nearer, slot->x - reach, slot->x + reach);
      }
}

void
sw_slot_grid_choose_ports (SwSlotGrid *grid)
{
  for (guint32 i = 0; i < grid->frame->links.length; i++)
    {
      const SwNestedLink *link = grid->frame->links.items[i];
      SwTrack *track = &grid->tracks[i];

      for (guint side = 0; side < 2; side++)
        track->ports[side] = find_first_port (grid, link, track, side);
      straighten (grid, track, link);
      for (guint side = 0; side < 2; side++)
        track->ports[side] = find_first_port (grid, link, track, side);
    }
  for (guint round = 0; round <= N_ROUNDS; round++)
    {
      for (guint32 i = 0; i < grid->frame->links.length; i++)
        pass_labels (grid, &grid->tracks[i]);
      for (guint side = 0; round < N_ROUNDS && side < 2; side++)
        for (guint32 i = 0; i < grid->frame->children.length; i++)
          choose_side (grid, &grid->slots.items[i], side);
    }
}
