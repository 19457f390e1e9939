#include "ui/chart/paint/look.h"

#define BADGE_RADIUS 6.5

SwLook
sw_look_of_state (const SwOverlay *overlay, guint32 state)
{
  if (overlay == NULL)
    return 0;
  return overlay->state_marks[state] | (overlay->state == state ? SW_LOOK_CURRENT : 0)
         | (overlay->failed_in == state ? SW_LOOK_FAILED : 0);
}

SwLook
sw_look_of_edge (const SwOverlay *overlay, guint32 edge)
{
  if (overlay == NULL)
    return 0;
  return overlay->edge_marks[edge] | (overlay->edge == edge ? SW_LOOK_CURRENT : 0);
}

SwLook
sw_look_of_eof (const SwOverlay *overlay, guint32 state)
{
  if (overlay == NULL)
    return 0;
  return overlay->eof_marks[state] | (overlay->eof_in == state ? SW_LOOK_CURRENT : 0);
}

/* Coverage of a group is that of its worst part. */
static SwLook
combine (SwLook a, SwLook b)
{
  return (a | b) & ((a | b) & SW_MARK_UNCOVERED ? ~(SwLook) SW_MARK_COVERED : ~0u);
}

static gboolean
is_jump_taken (const SwOverlay *overlay, const SwRow *row)
{
  if (row->kind != SW_ROW_JUMP || row->source != overlay->jump_from)
    return FALSE;
  if (row->target != SW_NONE)
    return row->target == overlay->state;
  for (const SwRow *other = row->link->rows; other != NULL; other = other->next)
    if (other->kind == SW_ROW_JUMP && other->target == overlay->state)
      return FALSE;
  return TRUE;
}

SwLook
sw_look_of_row (const SwOverlay *overlay, const SwMachine *machine, const SwRow *row)
{
  SwLook look = 0;

  if (overlay == NULL)
    return 0;
  if (row->kind == SW_ROW_EOF)
    return sw_look_of_eof (overlay, row->source);
  for (guint i = 0; i < row->n_edges; i++)
    {
      look = combine (look, sw_look_of_edge (overlay, row->edges[i]));
      if (row->has_eof)
        look = combine (look, sw_look_of_eof (overlay, machine->edges[row->edges[i]].source));
      if (i > 0 && row->kind == SW_ROW_CHAIN)
        look = combine (look, sw_look_of_state (overlay, machine->edges[row->edges[i]].source));
    }
  return is_jump_taken (overlay, row) ? SW_LOOK_CURRENT : look;
}

SwLook
sw_look_of_link (const SwOverlay *overlay, const SwMachine *machine, const SwLink *link)
{
  SwLook look = 0;

  for (const SwRow *row = link->rows; overlay != NULL && row != NULL; row = row->next)
    if (row == link->rows || link->rows->kind != SW_ROW_CHAIN)
      look |= sw_look_of_row (overlay, machine, row);
  /* A line has been travelled if any of its rows has. */
  return look & SW_MARK_COVERED ? look & ~(SwLook) SW_MARK_UNCOVERED : look;
}

SwPaint
sw_look_get_state_paint (SwLook look)
{
  if (look & SW_LOOK_FAILED)
    return (SwPaint){ SW_INK_BAD_FILL, SW_INK_BAD, 2.6, SW_DASH_NONE };
  if (look & SW_LOOK_CURRENT)
    return (SwPaint){ SW_INK_CURRENT, SW_INK_CURRENT, 1.5, SW_DASH_NONE };
  if (look & SW_MARK_DIFFERS)
    return (SwPaint){ SW_INK_WARNING_FILL, SW_INK_WARNING, 2.4, SW_DASH_NONE };
  if (look & SW_MARK_UNCOVERED)
    return (SwPaint){ SW_INK_SURFACE, SW_INK_WARNING, 2, SW_DASH_DOTTED };
  if (look & SW_MARK_COVERED)
    return (SwPaint){ SW_INK_GOOD_FILL, SW_INK_GOOD, 1.7, SW_DASH_NONE };
  if (look & SW_MARK_VISITED)
    return (SwPaint){ SW_INK_PATH_FILL, SW_INK_PATH, 2, SW_DASH_NONE };
  return (SwPaint){ SW_INK_SURFACE, SW_INK_OUTLINE, 1.4, SW_DASH_NONE };
}

SwPaint
sw_look_get_card_paint (SwLook look)
{
  if (look & SW_LOOK_CURRENT)
    return (SwPaint){ SW_INK_PATH_FILL, SW_INK_CURRENT, 2.2, SW_DASH_NONE };
  if (look & SW_MARK_DIFFERS)
    return (SwPaint){ SW_INK_WARNING_FILL, SW_INK_WARNING, 1.8, SW_DASH_NONE };
  if (look & SW_MARK_UNCOVERED)
    return (SwPaint){ SW_INK_WARNING_FILL, SW_INK_WARNING, 1.6, SW_DASH_DOTTED };
  if (look & SW_MARK_COVERED)
    return (SwPaint){ SW_INK_GOOD_FILL, SW_INK_GOOD, 1, SW_DASH_NONE };
  if (look & SW_MARK_VISITED)
    return (SwPaint){ SW_INK_PATH_FILL, SW_INK_PATH, 1, SW_DASH_NONE };
  return (SwPaint){ SW_INK_CARD, SW_INK_RULE, 1, SW_DASH_NONE };
}

SwPaint
sw_look_get_line_paint (SwLook look, gboolean is_jump)
{
  SwDash dash = is_jump ? SW_DASH_DASHED : SW_DASH_NONE;

  if (look & SW_LOOK_CURRENT)
    return (SwPaint){ SW_INK_NONE, SW_INK_CURRENT, is_jump ? 2.6 : 3.2, dash };
  if (look & SW_MARK_DIFFERS)
    return (SwPaint){ SW_INK_NONE, SW_INK_WARNING, 2.6, dash };
  if (look & SW_MARK_SELECTED)
    return (SwPaint){ SW_INK_NONE, SW_INK_SELECTED, 2.2, dash };
  if (look & SW_MARK_UNCOVERED)
    return (SwPaint){ SW_INK_NONE, SW_INK_WARNING, 2, SW_DASH_DOTTED };
  if (look & SW_MARK_COVERED)
    return (SwPaint){ SW_INK_NONE, SW_INK_GOOD, 1.7, dash };
  if (look & SW_MARK_VISITED)
    return (SwPaint){ SW_INK_NONE, SW_INK_PATH, 2, dash };
  return (SwPaint){ SW_INK_NONE, is_jump ? SW_INK_JUMP : SW_INK_LINE, 1.25, dash };
}

void
sw_look_draw_under (SwPen *pen, SwLook look, SwRect rect, double radius)
{
  if (look & SW_MARK_LIT)
    pen->box (pen, sw_rect_grow (rect, 5), radius + 5, (SwPaint){ .fill = SW_INK_LIT });
}

static void
draw_warning (SwPen *pen, SwPoint at)
{
  SwPoint corners[] = { { at.x, at.y - 8 }, { at.x + 8, at.y + 6 }, { at.x - 8, at.y + 6 } };

  pen->polygon (pen, corners, 3, (SwPaint){ SW_INK_WARNING, SW_INK_PAPER, 1.2, SW_DASH_NONE });
  sw_pen_line (pen, (SwPoint){ at.x, at.y - 2.6 }, (SwPoint){ at.x, at.y + 0.6 },
               (SwPaint){ .stroke = SW_INK_ON_CURRENT, .width = 1.6 });
  sw_pen_disc (pen, (SwPoint){ at.x, at.y + 3.3 }, 0.9, (SwPaint){ .fill = SW_INK_ON_CURRENT });
}

static void
draw_diamond (SwPen *pen, SwPoint at)
{
  SwPoint corners[] = {
    { at.x, at.y - 7 }, { at.x + 7, at.y }, { at.x, at.y + 7 }, { at.x - 7, at.y }
  };

  pen->polygon (pen, corners, 4, (SwPaint){ SW_INK_WARNING, SW_INK_PAPER, 1.2, SW_DASH_NONE });
}

void
sw_look_draw_over (SwPen *pen, SwLook look, SwRect rect, double radius)
{
  /* Each badge has a corner of its own, on the outline. */
  SwRect corners = sw_rect_grow (rect, -0.25 * radius);
  double right = corners.x + corners.width;
  double bottom = corners.y + corners.height;
  SwPaint disc = { SW_INK_BAD, SW_INK_PAPER, 1.2, SW_DASH_NONE };

  /* The frame is square, because a ring would make a state look final. */
  if (look & SW_MARK_SELECTED)
    pen->box (pen, sw_rect_grow (rect, 4), 4, (SwPaint){ .stroke = SW_INK_SELECTED, .width = 1.6 });
  if (look & SW_MARK_BREAKPOINT)
    sw_pen_disc (pen, (SwPoint){ corners.x, corners.y }, BADGE_RADIUS - 0.5, disc);
  if (look & SW_MARK_FINDING)
    draw_warning (pen, (SwPoint){ right, corners.y });
  if (look & SW_MARK_DIFFERS)
    draw_diamond (pen, (SwPoint){ corners.x, bottom });
  if (look & SW_LOOK_FAILED)
    {
      sw_pen_disc (pen, (SwPoint){ right, bottom }, BADGE_RADIUS + 1.5, disc);
      sw_pen_cross (pen, (SwPoint){ right, bottom }, 2.8, SW_INK_ON_CURRENT);
    }
}
