/* Turns measured items into a scene's shapes. */
#pragma once

#include "ui/chart/rules/item.h"
#include "ui/chart/scene.h"

/* What a shape is to its item. */
typedef enum
{
  SW_RAIL_ROLE_OUTLINE, /* its box or frame */
  SW_RAIL_ROLE_TEXT,    /* a further line on its box, or the number of a row */
  SW_RAIL_ROLE_PLAIN,   /* never highlighted */
  SW_RAIL_ROLE_ENTRY,   /* the wire into it */
  SW_RAIL_ROLE_EXIT,    /* the wire out of it */
  SW_RAIL_ROLE_BYPASS,
  SW_RAIL_ROLE_RETURN,
  SW_RAIL_ROLE_ROUNDS,  /* these are statuses: which round its repeat is in */
  SW_RAIL_ROLE_OUTCOME, /* how its pattern fared */
  SW_RAIL_ROLE_SUMMARY, /* how the run stands in its instance */
  SW_RAIL_ROLE_REASON,  /* the second line of that */
} SwRailRole;

/* The data of each shape. */
typedef struct
{
  const SwRailItem *item;
  SwRailRole role;
} SwRailShape;

typedef struct
{
  SwScene *scene;
  SwArena *arena; /* it must last as long as the scene */
} SwRailCanvas;

/* shapes.c: all shapes of an item whose origin is at a point. */
void sw_rail_add_shapes (const SwRailCanvas *canvas, const SwRailItem *item, SwPoint at);
/* wires.c: the wires between an item's children. */
void sw_rail_add_wires (const SwRailCanvas *canvas, const SwRailItem *item, SwPoint at);

static inline void
sw_rail_add_shape (const SwRailCanvas *canvas, const SwRailItem *item, SwRailRole role,
                   SwShape shape)
{
  shape.data = sw_arena_copy (canvas->arena, &(SwRailShape){ item, role }, sizeof (SwRailShape));
  sw_scene_add (canvas->scene, &shape);
}
