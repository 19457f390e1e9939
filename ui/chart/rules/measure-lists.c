/* Lays out panels, and the rows of scanners and state charts. */
#include "ui/chart/rules/measure.h"

#include <math.h>

#define FLOW_GAP 5.0 /* in a panel */
#define CAPTION_HEIGHT 19.0
#define PANEL_ASPECT 3.8
#define WORDS_WIDTH 440.0
#define MIN_SCANNER_WIDTH 300.0
#define COLUMN_HEIGHT 520.0
#define STEM 8.0 /* of wire, where a row of a list starts or ends with a fork */

/* Open members count as closed, so that opening one moves none of those before it. */
static double
choose_panel_width (const SwRailItem *panel)
{
  double area = 0;
  double widest = 0;

  if (panel->title.text == NULL)
    return WORDS_WIDTH;
  for (const SwRailItem *child = panel->first; child != NULL; child = child->next)
    {
      double width = MAX (child->title.columns, child->subtitle.columns) * SW_RAIL_PITCH + 30;

      area += width * (SW_RAIL_BOX_HEIGHT + FLOW_GAP);
      widest = MAX (widest, width);
    }
  return MAX (sqrt (area * PANEL_ASPECT), 2 * widest);
}

static void
measure_panel (SwRailItem *item, double room)
{
  double padding = item->title.text != NULL ? SW_RAIL_PADDING - 1 : 0;
  double width = MIN (choose_panel_width (item), room - 2 * padding);

  for (SwRailItem *child = item->first; child != NULL; child = child->next)
    sw_rail_measure (child, room - 2 * padding);
  for (SwRailItem *first = item->first, *end; first != NULL; first = end)
    {
      double above = 0;
      double x = 0;
      double y;

      for (end = first; end != NULL && (end == first || x + end->width <= width); end = end->next)
        {
          end->origin = (SwPoint){ padding + x, 0 };
          x += end->width + FLOW_GAP;
          above = MAX (above, end->above);
        }
      y = first == item->first ? 0 : item->below + FLOW_GAP - 1 + above;
      item->above = first == item->first ? above : item->above;
      item->width = MAX (item->width, x - FLOW_GAP + 2 * padding);
      for (SwRailItem *child = first; child != end; child = child->next)
        {
          child->origin.y = y;
          item->below = MAX (item->below, y + child->below);
        }
    }
}

/* A tall state chart goes on in further columns. */
static void
split_columns (SwRailItem *list, double room)
{
  guint n_columns = (guint) MIN (ceil (list->below / COLUMN_HEIGHT), floor (room / list->width));
  double share = list->below / MAX (n_columns, 1);
  double x = SW_RAIL_PADDING;
  double top = 0;

  if (n_columns < 2)
    return;
  list->width = list->below = 0;
  for (SwRailItem *row = list->first; row != NULL; row = row->next)
    {
      if (row != list->first && n_columns > 1
          && row->origin.y + (row->below - row->above) / 2 - top > share)
        {
          x = list->width + SW_RAIL_PADDING;
          top = row->origin.y - row->above + list->above;
          n_columns--;
        }
      row->origin = (SwPoint){ x, row->origin.y - top };
      list->below = MAX (list->below, row->origin.y + row->below);
      list->width = MAX (list->width, x + row->width + SW_RAIL_PADDING);
    }
}

static void
measure_rows (SwRailItem *item, double room)
{
  gboolean is_scanner = sw_rail_item_is_scanner (item);
  double padding = is_scanner ? 0 : SW_RAIL_PADDING;
  double indent = 0;

  for (const SwRailItem *row = item->first; row != NULL; row = row->next)
    indent = MAX (indent, row->title.columns * SW_RAIL_PITCH + 8);
  item->width = is_scanner ? MIN_SCANNER_WIDTH : 0;
  for (SwRailItem *row = item->first; row != NULL; row = row->next)
    {
      SwRailItem *child = row->first;
      gboolean is_bare = child->kind != SW_RAIL_FRAME && child->kind != SW_RAIL_GROUP;
      double right = !is_scanner || child->pattern == NULL
                         ? 0
                         : SW_RAIL_TAB_WIDTH + sw_rail_item_measure_notes (row);

      sw_rail_measure (child, room - 2 * padding - indent - right);
      row->entry = indent;
      child->origin =
          (SwPoint){ indent + (is_bare && sw_rail_item_starts_with_wire (child) ? STEM : 0), 0 };
      row->exit = (SwPoint){ child->origin.x + child->width
                                 + (is_bare && sw_rail_item_ends_with_wire (child) ? STEM : 0),
                             child->exit.y };
      row->width = row->exit.x + right;
      row->above = child->above;
      row->below = child->below;
      row->origin =
          (SwPoint){ padding, row == item->first
                                  ? 0
                                  : item->below
                                        + (child->is_in_long_list ? 3 : SW_RAIL_STACK_GAP + 1)
                                        + row->above };
      item->below = row->origin.y + row->below;
      item->width = MAX (item->width, row->width + 2 * padding);
    }
  item->above = item->first != NULL ? item->first->above : 0;
  if (!is_scanner)
    split_columns (item, room);
}

void
sw_rail_measure_list (SwRailItem *item, double room)
{
  (item->kind == SW_RAIL_PANEL ? measure_panel : measure_rows) (item, room);
  if (item->title.text != NULL)
    {
      item->width = MAX (item->width, item->title.columns * SW_RAIL_PITCH + 2 * SW_RAIL_PADDING);
      item->above += CAPTION_HEIGHT + SW_RAIL_MARK_ROOM;
      item->below += SW_RAIL_PADDING - 1;
    }
  item->exit.x = item->width;
}
