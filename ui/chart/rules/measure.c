#include "ui/chart/rules/measure.h"

#include <math.h>

#define PILL_HEIGHT 22.0
#define LINE_HEIGHT 20.0 /* in a list */
#define TWO_LINE_HEIGHT 38.0
#define GAP 15.0       /* along a wire */
#define SIDE 21.0      /* of a choice or a repeat, for its bends and an arrowhead */
#define WRAP_SIDE 14.0 /* of a sequence that wraps */
#define WRAP_GAP 10.0
/* Nothing wraps to less than this, however deep it lies. It is also room for a summary. */
#define MIN_WIDTH 260.0
#define MIN_SOLE_WIDTH 340.0 /* an only instance can spare more for its summary */

guint
sw_rail_item_count_notes (const SwRailItem *item)
{
  guint n = 0;

  for (const SwRailNote *note = item->notes; note != NULL; note = note->next)
    n++;
  return n;
}

double
sw_rail_item_measure_notes (const SwRailItem *item)
{
  guint columns = 0;

  for (const SwRailNote *note = item->notes; note != NULL; note = note->next)
    columns = MAX (columns, note->line.columns);
  return ceil (columns * SW_RAIL_NOTE_PITCH);
}

double
sw_rail_item_measure_title (const SwRailItem *item)
{
  return item->title.columns * (item->kind == SW_RAIL_INSTANCE ? SW_PITCH : SW_RAIL_PITCH)
         + (item->has_more || item->is_open ? SW_TRIANGLE_WIDTH : 0);
}

static SwPoint
get_box_size (const SwRailItem *item)
{
  double title = sw_rail_item_measure_title (item);
  double subtitle = ceil (item->subtitle.columns * SW_RAIL_NOTE_PITCH);

  if (item->kind != SW_RAIL_BOX)
    return (SwPoint){ MAX (title + 14, PILL_HEIGHT),
                      item->is_one_line ? LINE_HEIGHT : PILL_HEIGHT };
  if (item->is_one_line)
    return (SwPoint){ title + 16 + (subtitle > 0 ? subtitle + 8 : 0), LINE_HEIGHT };
  return (SwPoint){ MAX (title, subtitle) + 16,
                    subtitle > 0 ? TWO_LINE_HEIGHT : SW_RAIL_BOX_HEIGHT };
}

SwRect
sw_rail_item_get_outline (const SwRailItem *item)
{
  SwPoint size;

  if (!sw_rail_item_is_closed (item))
    return (SwRect){ 0, SW_RAIL_MARK_ROOM - item->above, item->width,
                     item->above + item->below - SW_RAIL_MARK_ROOM };
  size = get_box_size (item);
  return (SwRect){ 0, -size.y / 2, size.x, size.y };
}

static void
measure_closed (SwRailItem *item)
{
  SwPoint size = get_box_size (item);
  guint n_notes = sw_rail_item_count_notes (item);

  item->width = MAX (size.x, sw_rail_item_measure_notes (item) + 2);
  item->exit.x = size.x;
  item->above =
      size.y / 2
      + ((item->has_action || item->has_error_action) && !item->is_one_line ? SW_RAIL_MARK_ROOM
                                                                            : 0);
  item->below = size.y / 2 + (n_notes > 0 ? 2 + n_notes * SW_RAIL_NOTE_HEIGHT : 0)
                + (item->has_count && !item->is_one_line ? SW_RAIL_TAB_HEIGHT - 4 : 0);
}

/* The wire ends at an epsilon transition's name, and passes through the other signs. */
static void
measure_sign (SwRailItem *item)
{
  item->width = ceil (item->title.columns * SW_RAIL_NOTE_PITCH);
  item->above = item->below = 7;
  if (item->kind == SW_RAIL_EPSILON)
    {
      item->width += 6;
      item->exit.x = item->width;
      return;
    }
  if (item->kind == SW_RAIL_ACTIONS)
    item->width = item->has_action && item->has_error_action ? 17 : 7;
  else
    item->above += SW_RAIL_NOTE_HEIGHT;
  item->entry = item->exit.x = floor (item->width / 2);
}

static void
place (SwRailItem *child, double x, double y)
{
  child->origin = (SwPoint){ x, y };
}

/* The wires that meet the item go on to its children. */
static void
pass_wires (SwRailItem *item)
{
  item->entry = item->first->origin.x + item->first->entry;
  item->exit = (SwPoint){ item->last->origin.x + item->last->exit.x,
                          item->last->origin.y + item->last->exit.y };
}

static void
measure_frame (SwRailItem *item, double room)
{
  SwRailItem *body = item->first;
  gboolean is_scanner = sw_rail_item_is_scanner (body);
  gboolean has_outline = item->kind != SW_RAIL_INSTANCE || item->is_framed;
  double padding = has_outline ? SW_RAIL_PADDING : 0;
  double side = padding + (item->kind == SW_RAIL_INSTANCE && !is_scanner ? SW_RAIL_END_WIDTH : 0);
  double heading = item->kind == SW_RAIL_GROUP ? 6 : SW_RAIL_TITLE_HEIGHT;
  double title = sw_rail_item_measure_title (item) + 24;
  guint n_notes = sw_rail_item_count_notes (item);

  sw_rail_measure (body, room - 2 * side);
  if (item->kind == SW_RAIL_INSTANCE)
    heading += is_scanner ? SW_RAIL_N_STATUS_LINES * SW_RAIL_NOTE_HEIGHT + 4 : 8;
  if (is_scanner)
    title += item->subtitle.columns * SW_RAIL_NOTE_PITCH;
  item->width = ceil (
      MAX (body->width + 2 * side, MAX (title, sw_rail_item_measure_notes (item)) + 2 * padding));
  if (item->kind == SW_RAIL_INSTANCE && !is_scanner)
    item->width = MAX (item->width, has_outline ? MIN_WIDTH : MIN_SOLE_WIDTH);
  item->above = body->above + heading + SW_RAIL_MARK_ROOM;
  item->below = body->below + (n_notes > 0 ? 6 + n_notes * SW_RAIL_NOTE_HEIGHT : padding - 1);
  place (body, item->kind == SW_RAIL_GROUP ? floor ((item->width - body->width) / 2) : side, 0);
  if (is_scanner)
    body->width = item->width - 2 * side;
  pass_wires (item);
}

static void
measure_repeat (SwRailItem *item, double room)
{
  SwRailItem *body = item->first;
  double caption = ceil (item->title.columns * SW_RAIL_NOTE_PITCH);

  sw_rail_measure (body, room - 2 * SIDE);
  item->width = MAX (body->width + 2 * SIDE - 4, caption + 12);
  place (body, floor ((item->width - body->width) / 2) + 2, 0);
  item->above = body->above + (sw_rail_item_has_bypass (item) ? SW_RAIL_CLEARANCE + 3 : 0);
  item->below = body->below + (sw_rail_item_has_return (item) ? SW_RAIL_CLEARANCE + 3 : 0)
                + (item->title.text != NULL ? SW_RAIL_TAB_HEIGHT + 1 : 0);
  item->exit = (SwPoint){ item->width, body->exit.y };
}

static void
measure_choice (SwRailItem *item, double room)
{
  for (SwRailItem *child = item->first; child != NULL; child = child->next)
    {
      sw_rail_measure (child, room - 2 * SIDE);
      place (child, SIDE,
             child == item->first ? 0 : item->below + SW_RAIL_STACK_GAP + child->above);
      item->below = child->origin.y + child->below;
      item->width = MAX (item->width, child->width + SIDE + 2 * SW_RAIL_BEND + 2);
    }
  item->above = item->first->above;
  item->exit = (SwPoint){ item->width, item->first->exit.y };
}

/* Signs stay with the item that they belong to. */
static gboolean
may_start_row (const SwRailItem *item)
{
  return item->previous != NULL && item->kind != SW_RAIL_EPSILON && item->kind != SW_RAIL_ACTIONS
         && item->previous->kind != SW_RAIL_GUARD && item->previous->kind != SW_RAIL_LABEL;
}

static double
get_gap (const SwRailItem *item)
{
  if (item->previous == NULL)
    return 0;
  /* Bends and signs bring wire of their own. */
  if (item->kind == SW_RAIL_REPEAT || item->kind == SW_RAIL_CHOICE || item->kind == SW_RAIL_GUARD
      || item->kind == SW_RAIL_ACTIONS)
    return 5;
  return item->previous->kind == SW_RAIL_REPEAT || item->previous->kind == SW_RAIL_CHOICE ? 9 : GAP;
}

/* Fills each row in turn, and returns how many there are. */
static guint
break_rows (SwRailItem *sequence, double room)
{
  guint n_rows = 1;
  double used = 0;

  for (SwRailItem *child = sequence->first; child != NULL;)
    {
      SwRailItem *first = child;
      double width = child->width;

      for (child = child->next; child != NULL && !may_start_row (child); child = child->next)
        width += get_gap (child) + child->width;
      first->starts_row = used > 0 && used + get_gap (first) + width > room;
      used = first->starts_row ? width : used + get_gap (first) + width;
      n_rows += first->starts_row;
    }
  return n_rows;
}

/* Takes the fewest rows, and then the narrowest that give no more. */
static gboolean
balance_rows (SwRailItem *sequence, double room)
{
  double enough = room - 2 * WRAP_SIDE;
  double too_little = 0;
  guint n_rows;

  if (break_rows (sequence, room) == 1)
    return FALSE;
  n_rows = break_rows (sequence, enough);
  while (enough - too_little > 4)
    {
      double middle = (enough + too_little) / 2;

      *(break_rows (sequence, middle) > n_rows ? &too_little : &enough) = middle;
    }
  break_rows (sequence, enough);
  return TRUE;
}

/* Places the row that an item starts, under what is there, and returns the start of the next. */
static SwRailItem *
place_row (SwRailItem *sequence, SwRailItem *first, double side)
{
  SwRailItem *end = first;
  double above = 0;
  double x = side;
  double y = 0;

  do
    {
      above = MAX (above, end->above - y);
      y += end->exit.y;
      end = end->next;
    }
  while (end != NULL && !end->starts_row);

  first->turn = sequence->below + WRAP_GAP;
  y = first == sequence->first ? 0 : first->turn + WRAP_GAP + above;
  sequence->above = MAX (sequence->above, above - y);
  for (SwRailItem *child = first; child != end; child = child->next)
    {
      place (child, x + (child != first ? get_gap (child) : 0), y);
      x = child->origin.x + child->width;
      sequence->below = MAX (sequence->below, y + child->below);
      y += child->exit.y;
    }
  sequence->width = MAX (sequence->width, x + side);
  return end;
}

static void
measure_sequence (SwRailItem *item, double room)
{
  double side;

  for (SwRailItem *child = item->first; child != NULL; child = child->next)
    sw_rail_measure (child, room - 2 * WRAP_SIDE);
  side = balance_rows (item, room) ? WRAP_SIDE : 0;
  for (SwRailItem *first = item->first; first != NULL;)
    first = place_row (item, first, side);
  pass_wires (item);
}

void
sw_rail_measure (SwRailItem *item, double room)
{
  room = MAX (room, MIN_WIDTH);
  item->width = item->above = item->below = 0;
  if (sw_rail_item_is_closed (item))
    measure_closed (item);
  else if (item->kind <= SW_RAIL_ACTIONS)
    measure_sign (item);
  else if (item->kind <= SW_RAIL_GROUP)
    measure_frame (item, room);
  else if (item->kind == SW_RAIL_REPEAT)
    measure_repeat (item, room);
  else if (item->kind == SW_RAIL_SEQUENCE)
    measure_sequence (item, room);
  else if (item->kind == SW_RAIL_CHOICE)
    measure_choice (item, room);
  else
    sw_rail_measure_list (item, room);
}
