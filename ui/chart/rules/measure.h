/* Lays out a tree of items: gives each its size, and its place in its parent. */
#pragma once

#include "ui/chart/rules/item.h"
#include "ui/chart/shape.h"

#define SW_RAIL_PITCH SW_SMALL_PITCH
#define SW_RAIL_NOTE_PITCH 6.5
#define SW_RAIL_NOTE_HEIGHT 14.0
#define SW_RAIL_TITLE_HEIGHT 24.0
#define SW_RAIL_PADDING 9.0
#define SW_RAIL_BOX_HEIGHT 26.0
/* Marks stand on the top side of an outline. */
#define SW_RAIL_MARK_ROOM 2.0
#define SW_RAIL_STACK_GAP 5.0 /* between alternatives and rows */
/* The radius of a wire's bends. */
#define SW_RAIL_BEND 7.0
/* The room of the sign where an instance starts or ends, with its wire. */
#define SW_RAIL_END_WIDTH 28.0
/* How far a bypass or a return keeps from what it passes. */
#define SW_RAIL_CLEARANCE 9.0
/* Of the tab that says which round a repeat is in, or how a pattern fared. */
#define SW_RAIL_TAB_HEIGHT 15.0
#define SW_RAIL_TAB_WIDTH 60.0
/* A scanner has two lines to say why a pattern won. */
#define SW_RAIL_N_STATUS_LINES 2

/* Rows wrap to fit the room where they can. */
void sw_rail_measure (SwRailItem *item, double room);
/* measure-lists.c: what that does for a panel or a list. */
void sw_rail_measure_list (SwRailItem *item, double room);

/* From its origin: the outline of a closed item, a frame, a group, a panel or a list. */
SwRect sw_rail_item_get_outline (const SwRailItem *item);
/* The width of the title of a closed item or a frame, with its triangle. */
double sw_rail_item_measure_title (const SwRailItem *item);
double sw_rail_item_measure_notes (const SwRailItem *item);
guint sw_rail_item_count_notes (const SwRailItem *item);

static inline gboolean
sw_rail_item_has_bypass (const SwRailItem *repeat)
{
  return repeat->use.expr->repeat.min == 0;
}

static inline gboolean
sw_rail_item_has_return (const SwRailItem *repeat)
{
  return repeat->use.expr->repeat.max != 1;
}
