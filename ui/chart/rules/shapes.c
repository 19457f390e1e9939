#include "ui/chart/rules/shapes.h"

#include "ui/chart/rules/measure.h"

#include <glib/gi18n-lib.h>

#define MARK_SIZE 7.0
#define MARK_PITCH 10.0
#define NOTE_STYLE(ink) ((SwTextStyle){ (ink), SW_RAIL_NOTE_PITCH, FALSE })

static SwPart
get_part (const SwRailItem *item)
{
  return item->part.expr != NULL ? (SwPart){ SW_PART_USE, item->part.number }
                                 : (SwPart){ SW_PART_NONE, SW_NONE };
}

static SwRect
get_outline (const SwRailItem *item, SwPoint at)
{
  SwRect rect = sw_rail_item_get_outline (item);

  return (SwRect){ at.x + rect.x, at.y + rect.y, rect.width, rect.height };
}

static SwShape
make_text (const SwLine *line, SwTextStyle style, SwPoint anchor, double alignment)
{
  double width = line->columns * style.pitch;

  return (SwShape){ .kind = SW_SHAPE_TEXT,
                    .rect = { anchor.x - alignment * width, anchor.y - 6, width, 12 },
                    .text = line,
                    .n_lines = line->text != NULL,
                    .text_style = style,
                    .anchor = anchor,
                    .alignment = alignment };
}

static void
add_text (const SwRailCanvas *canvas, const SwRailItem *item, const SwLine *line, SwTextStyle style,
          SwPoint anchor, double alignment)
{
  sw_rail_add_shape (canvas, item, SW_RAIL_ROLE_PLAIN, make_text (line, style, anchor, alignment));
}

/* own is what it says when the overlay has nothing to say, or NULL. */
static void
add_status (const SwRailCanvas *canvas, const SwRailItem *item, SwRailRole role, const SwLine *own,
            SwPoint anchor, double alignment, double width)
{
  gboolean is_tab = role <= SW_RAIL_ROLE_OUTCOME;
  double height = is_tab ? SW_RAIL_TAB_HEIGHT : SW_RAIL_NOTE_HEIGHT;
  SwShape status = { .kind = SW_SHAPE_STATUS,
                     .rect = { anchor.x - alignment * width, anchor.y - height / 2, width, height },
                     .text = own,
                     .n_lines = own != NULL,
                     .text_style = NOTE_STYLE (SW_INK_FAINT),
                     .anchor = anchor,
                     .alignment = alignment,
                     .is_tab = is_tab };

  if (width >= 2 * SW_RAIL_NOTE_PITCH)
    sw_rail_add_shape (canvas, item, role, status);
}

static void
add_mark (const SwRailCanvas *canvas, const SwRailItem *item, SwRect rect, double radius,
          SwPaint paint)
{
  sw_rail_add_shape (canvas, item, SW_RAIL_ROLE_PLAIN,
                     (SwShape){ .kind = SW_SHAPE_BOX,
                                .rect = rect,
                                .radius = radius,
                                .paint = paint,
                                .is_attached = TRUE });
}

/* A square for error actions and then a dot for others, from a point leftwards. */
static void
add_action_marks (const SwRailCanvas *canvas, const SwRailItem *item, SwPoint at)
{
  if (item->has_error_action)
    add_mark (canvas, item, sw_rect_around (at, MARK_SIZE, MARK_SIZE), 0,
              (SwPaint){ SW_INK_BAD, SW_INK_PAPER, 0.8, SW_DASH_NONE });
  at.x -= item->has_error_action ? MARK_PITCH : 0;
  if (item->has_action)
    add_mark (canvas, item, sw_rect_around (at, MARK_SIZE, MARK_SIZE), MARK_SIZE / 2,
              (SwPaint){ SW_INK_ACTION, SW_INK_PAPER, 0.8, SW_DASH_NONE });
}

static void
add_notes (const SwRailCanvas *canvas, const SwRailItem *item, SwPoint top, double alignment)
{
  top.y += SW_RAIL_NOTE_HEIGHT / 2;
  for (const SwRailNote *note = item->notes; note != NULL; note = note->next)
    {
      add_text (canvas, item, &note->line, NOTE_STYLE (note->ink), top, alignment);
      top.y += SW_RAIL_NOTE_HEIGHT;
    }
}

static void
add_closed (const SwRailCanvas *canvas, const SwRailItem *item, SwPoint at)
{
  static const SwPaint paints[] = {
    [SW_RAIL_BOX] = { SW_INK_BOX, SW_INK_BOX_OUTLINE, 1.1, SW_DASH_NONE },
    [SW_RAIL_PILL] = { SW_INK_SURFACE, SW_INK_LINE, 1, SW_DASH_NONE },
    [SW_RAIL_MORE] = { SW_INK_CARD, SW_INK_LINE, 1, SW_DASH_DASHED },
  };
  gboolean is_box = item->kind == SW_RAIL_BOX;
  gboolean is_stacked = item->subtitle.text != NULL && !item->is_one_line;
  SwRect rect = get_outline (item, at);
  SwPoint center = sw_rect_get_center (rect);
  double title = sw_rail_item_measure_title (item);
  double left = is_box && item->is_one_line ? rect.x + 8 : center.x - title / 2;
  SwShape subtitle = is_stacked ? make_text (&item->subtitle, NOTE_STYLE (SW_INK_FAINT),
                                             (SwPoint){ center.x, at.y + 8 }, 0.5)
                                : make_text (&item->subtitle, NOTE_STYLE (SW_INK_FAINT),
                                             (SwPoint){ left + title + 8, at.y }, 0);

  sw_rail_add_shape (canvas, item, SW_RAIL_ROLE_OUTLINE,
                     (SwShape){ .kind = SW_SHAPE_USE,
                                .part = get_part (item),
                                .role = is_box ? "rule" : "pill",
                                .rect = rect,
                                .radius = is_box ? 5 : rect.height / 2,
                                .paint = paints[item->kind],
                                .text = &item->title,
                                .n_lines = 1,
                                .text_style = { SW_INK_TEXT, SW_RAIL_PITCH, is_box },
                                .anchor = { left + (item->is_open ? SW_TRIANGLE_WIDTH : 0),
                                            at.y - (is_stacked ? 7 : 0) },
                                .is_closed = item->has_more,
                                .is_open = item->is_open });
  subtitle.is_attached = TRUE;
  if (subtitle.n_lines > 0)
    sw_rail_add_shape (canvas, item, SW_RAIL_ROLE_TEXT, subtitle);
  add_action_marks (canvas, item,
                    (SwPoint){ rect.x + rect.width - MIN (12, rect.width / 2 - 3), rect.y });
  add_notes (canvas, item,
             (SwPoint){ at.x + 2, at.y + item->below
                                      - sw_rail_item_count_notes (item) * SW_RAIL_NOTE_HEIGHT },
             0);
  if (item->has_count && !item->is_one_line)
    add_status (canvas, item, SW_RAIL_ROLE_ROUNDS, NULL,
                (SwPoint){ center.x, rect.y + rect.height + SW_RAIL_TAB_HEIGHT / 2 - 4 }, 0.5,
                rect.width - 10);
}

static void
add_sign (const SwRailCanvas *canvas, const SwRailItem *item, SwPoint at)
{
  SwPoint center = { at.x + item->entry, at.y };
  SwInk ink = item->kind == SW_RAIL_GUARD ? SW_INK_FAINT : SW_INK_JUMP;

  if (item->kind == SW_RAIL_EPSILON)
    {
      add_text (canvas, item, &item->title, (SwTextStyle){ ink, SW_RAIL_NOTE_PITCH, TRUE },
                (SwPoint){ at.x + 3, at.y }, 0);
      return;
    }
  /* It has no outline, and is there to be pointed at and to raise the marks over the wire. */
  sw_rail_add_shape (
      canvas, item, SW_RAIL_ROLE_PLAIN,
      (SwShape){ .kind = SW_SHAPE_USE,
                 .part = get_part (item),
                 .role = item->kind == SW_RAIL_ACTIONS ? "actions" : "sign",
                 .rect = sw_rect_around (center, item->title.text != NULL ? 4 : item->width, 12) });
  if (item->kind == SW_RAIL_ACTIONS)
    {
      add_action_marks (canvas, item, (SwPoint){ at.x + item->width - MARK_SIZE / 2, at.y });
      return;
    }
  add_mark (canvas, item,
            item->kind == SW_RAIL_GUARD ? sw_rect_around (center, 2.5, 12)
                                        : sw_rect_around (center, 7, 7),
            item->kind == SW_RAIL_GUARD ? 0 : 3.5,
            item->kind == SW_RAIL_GUARD ? (SwPaint){ .fill = SW_INK_OUTLINE }
                                        : (SwPaint){ SW_INK_PAPER, ink, 1.5, SW_DASH_NONE });
  add_text (canvas, item, &item->title, NOTE_STYLE (ink), (SwPoint){ center.x, at.y - 14 }, 0.5);
}

static SwPaint
get_frame_paint (const SwRailItem *item)
{
  switch (item->kind)
    {
    case SW_RAIL_INSTANCE:
      return item->is_framed ? (SwPaint){ SW_INK_PAPER, SW_INK_LINE, 1.2, SW_DASH_NONE }
                             : (SwPaint){ 0 };
    case SW_RAIL_FRAME:
      return (SwPaint){ item->level % 2 == 1 ? SW_INK_FRAME : SW_INK_PAPER, SW_INK_FRAME_OUTLINE, 1,
                        SW_DASH_NONE };
    case SW_RAIL_GROUP:
      return (SwPaint){ SW_INK_NONE, SW_INK_LINE, 1, SW_DASH_DASHED };
    default:
      return (SwPaint){ SW_INK_PAPER, SW_INK_LINE, 1, SW_DASH_NONE };
    }
}

/* Returns where its title ends. */
static SwPoint
add_frame (const SwRailCanvas *canvas, const SwRailItem *item, SwPoint at)
{
  gboolean is_named = item->kind == SW_RAIL_INSTANCE || item->kind == SW_RAIL_FRAME;
  gboolean is_bare = item->kind == SW_RAIL_INSTANCE && !item->is_framed;
  double title = sw_rail_item_measure_title (item);
  SwRect rect = get_outline (item, at);
  SwPoint corner = { rect.x + (is_bare ? 0 : SW_RAIL_PADDING), rect.y + (is_named ? 13 : 11) };
  SwShape frame = { .kind = SW_SHAPE_USE_FRAME,
                    .part = get_part (item),
                    .role = is_named ? "frame" : "group",
                    .rect = is_bare ? (SwRect){ rect.x, rect.y + 3, title + 24, 20 } : rect,
                    .radius = is_named ? 7 : 3,
                    .paint = get_frame_paint (item),
                    .text = &item->title,
                    .n_lines = item->title.text != NULL,
                    .text_style = NOTE_STYLE (SW_INK_FAINT),
                    .anchor = { corner.x + (item->is_open ? SW_TRIANGLE_WIDTH : 0), corner.y },
                    .is_open = item->is_open };

  if (is_named)
    frame.text_style =
        (SwTextStyle){ SW_INK_TEXT, item->kind == SW_RAIL_INSTANCE ? SW_PITCH : SW_RAIL_PITCH,
                       TRUE };
  sw_rail_add_shape (canvas, item, SW_RAIL_ROLE_OUTLINE, frame);
  add_action_marks (
      canvas, item,
      is_bare ? (SwPoint){ rect.x + title + (item->has_action && item->has_error_action ? 19 : 9),
                           corner.y }
              : (SwPoint){ rect.x + rect.width - 14, rect.y });
  add_notes (canvas, item, (SwPoint){ corner.x, at.y + item->first->below + 3 }, 0);
  return (SwPoint){ corner.x + title, corner.y };
}

static void
add_instance (const SwRailCanvas *canvas, const SwRailItem *item, SwPoint at)
{
  SwPoint title = add_frame (canvas, item, at);
  double padding = item->is_framed ? SW_RAIL_PADDING : 0;
  double right = at.x + item->width - padding;
  SwPoint end = { right - 6, at.y + item->exit.y };

  if (sw_rail_item_is_scanner (item->first))
    {
      SwLine rule = sw_line_from_text (_ ("longest match wins, then first"));
      SwPoint line = { at.x + padding, title.y + SW_RAIL_NOTE_HEIGHT + 3 };

      add_text (canvas, item, &item->subtitle, NOTE_STYLE (SW_INK_FAINT),
                (SwPoint){ right, title.y }, 1);
      add_status (canvas, item, SW_RAIL_ROLE_SUMMARY,
                  sw_arena_copy (canvas->arena, &rule, sizeof rule), line, 0, right - line.x);
      line.y += SW_RAIL_NOTE_HEIGHT;
      add_status (canvas, item, SW_RAIL_ROLE_REASON, NULL, line, 0, right - line.x);
      return;
    }
  add_mark (canvas, item, sw_rect_around ((SwPoint){ at.x + padding + 5, at.y }, 10, 10), 5,
            (SwPaint){ .fill = SW_INK_OUTLINE });
  add_mark (canvas, item, sw_rect_around (end, 12, 12), 6,
            (SwPaint){ SW_INK_PAPER, SW_INK_OUTLINE, 1.2, SW_DASH_NONE });
  add_mark (canvas, item, sw_rect_around (end, 6, 6), 3, (SwPaint){ .fill = SW_INK_OUTLINE });
  title.x += 28;
  add_status (canvas, item, SW_RAIL_ROLE_SUMMARY, NULL, title, 0, right - title.x);
}

static void
add_row (const SwRailCanvas *canvas, const SwRailItem *row, SwPoint at)
{
  const SwRailItem *child = row->first;
  gboolean is_pattern = sw_rail_item_is_scanner (row->parent);
  SwTextStyle style = { is_pattern ? SW_INK_FAINT : SW_INK_JUMP, SW_RAIL_PITCH, !is_pattern };

  if (row->title.columns > 0)
    sw_rail_add_shape (canvas, row, is_pattern ? SW_RAIL_ROLE_TEXT : SW_RAIL_ROLE_PLAIN,
                       make_text (&row->title, style, (SwPoint){ at.x + row->entry - 8, at.y }, 1));
  add_notes (canvas, row, (SwPoint){ at.x + row->parent->width, at.y - SW_RAIL_NOTE_HEIGHT / 2 },
             1);
  if (child->pattern != NULL)
    add_status (canvas, child, SW_RAIL_ROLE_OUTCOME, NULL,
                (SwPoint){ at.x + row->exit.x + 9, at.y }, 0, SW_RAIL_TAB_WIDTH - 14);
}

void
sw_rail_add_shapes (const SwRailCanvas *canvas, const SwRailItem *item, SwPoint at)
{
  if (sw_rail_item_is_closed (item))
    add_closed (canvas, item, at);
  else if (item->kind <= SW_RAIL_ACTIONS)
    add_sign (canvas, item, at);
  else if (item->kind == SW_RAIL_INSTANCE)
    add_instance (canvas, item, at);
  else if (item->kind == SW_RAIL_ROW)
    add_row (canvas, item, at);
  else if (item->kind == SW_RAIL_REPEAT && item->title.text != NULL)
    add_status (canvas, item, SW_RAIL_ROLE_ROUNDS, &item->title,
                (SwPoint){ at.x + item->width / 2, at.y + item->below - SW_RAIL_TAB_HEIGHT / 2 },
                0.5, item->width - 10);
  else if (item->kind == SW_RAIL_GROUP || item->title.text != NULL)
    add_frame (canvas, item, at);

  sw_rail_add_wires (canvas, item, at);
  for (const SwRailItem *child = item->first; child != NULL; child = child->next)
    sw_rail_add_shapes (canvas, child, (SwPoint){ at.x + child->origin.x, at.y + child->origin.y });
}
