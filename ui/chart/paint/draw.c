#include "ui/chart/paint/draw.h"

#include "ui/chart/paint/look.h"
#include "ui/chart/words.h"

#include <math.h>

#define CARD_RADIUS 6.0

typedef struct
{
  const SwScene *scene;
  const SwMachine *machine;
  const SwOverlay *overlay;
  SwPen *pen;
  SwRect area;
  gboolean has_text;
  GString *title;
} Painter;

/* Returns the emptied buffer for a title, or NULL if the pen takes none. */
static GString *
start_title (Painter *painter)
{
  return painter->pen->begin_group != NULL ? g_string_truncate (painter->title, 0) : NULL;
}

static void
begin_state (Painter *painter, guint32 state)
{
  if (start_title (painter) == NULL)
    return;
  sw_words_append_state (painter->title, painter->machine, state);
  painter->pen->begin_group (painter->pen, "state", painter->title->str);
}

static void
begin_row (Painter *painter, const SwRow *row, guint index)
{
  if (start_title (painter) == NULL)
    return;
  if (row->n_edges > 0)
    sw_words_append_edge (painter->title, painter->machine, row->edges[index]);
  else
    sw_words_append_row (painter->title, painter->machine, row);
  painter->pen->begin_group (painter->pen,
                             row->n_edges > 0            ? "edge"
                             : row->kind == SW_ROW_JUMP  ? "jump"
                             : row->kind == SW_ROW_ENTRY ? "entry"
                                                         : "note",
                             painter->title->str);
}

static void
end_group (Painter *painter)
{
  if (painter->pen->end_group != NULL)
    painter->pen->end_group (painter->pen);
}

static void
draw_node (Painter *painter, const SwNode *node)
{
  SwPen *pen = painter->pen;
  SwLook look = sw_look_of_state (painter->overlay, node->state);
  SwPaint paint = sw_look_get_state_paint (look);
  gboolean is_filled = paint.fill == SW_INK_CURRENT;
  double radius = node->rect.height / 2;

  begin_state (painter, node->state);
  sw_look_draw_under (pen, look, node->rect, radius);
  pen->box (pen, node->rect, radius, paint);
  if (sw_machine_is_final (painter->machine, node->state))
    pen->box (pen, sw_rect_grow (node->rect, -3.6), radius - 3.6,
              (SwPaint){ .stroke = is_filled ? SW_INK_ON_CURRENT : paint.stroke, .width = 1.2 });
  if (painter->has_text)
    sw_pen_centered_text (
        pen, sw_rect_get_center (node->rect), node->name,
        (SwTextStyle){ is_filled ? SW_INK_ON_CURRENT : SW_INK_TEXT, SW_PITCH, TRUE });
  sw_look_draw_over (pen, look, node->rect, radius);
  end_group (painter);
}

static double
get_arrow_length (SwPaint paint)
{
  return SW_ARROW_LENGTH + (paint.width - 1.25) * 1.7;
}

static void
draw_line (Painter *painter, const SwLink *link, SwLook look)
{
  SwPen *pen = painter->pen;
  SwPaint paint = sw_look_get_line_paint (look, link->is_dashed);

  if (link->rows->kind == SW_ROW_ENTRY)
    paint.stroke = SW_INK_OUTLINE;
  if (look & SW_MARK_LIT)
    pen->curve (pen, link->points, link->n_points, (SwPaint){ .stroke = SW_INK_LIT, .width = 7 });
  pen->curve (pen, link->points, link->n_points, paint);
  if (link->to != NULL)
    sw_pen_arrowhead (pen, link->tip, link->direction, get_arrow_length (paint), paint.stroke);
}

static void
draw_tag (Painter *painter, const SwRow *row, SwLook look)
{
  SwPen *pen = painter->pen;
  SwPoint tip = { row->tag_rect.x - 1.5, sw_rect_get_center (row->tag_rect).y };
  SwPaint line = sw_look_get_line_paint (look, FALSE);
  SwPaint tag = { SW_INK_SURFACE, SW_INK_LINE, 1, SW_DASH_NONE };
  SwInk ink = SW_INK_TEXT;

  if (row->target == painter->machine->error && row->target != SW_NONE)
    tag = (SwPaint){ SW_INK_BAD_FILL, SW_INK_NONE, 0, SW_DASH_NONE }, ink = SW_INK_BAD;
  else if (look & SW_LOOK_CURRENT)
    tag = (SwPaint){ SW_INK_CURRENT, SW_INK_NONE, 0, SW_DASH_NONE }, ink = SW_INK_ON_CURRENT;
  if (row->kind == SW_ROW_JUMP && look == 0)
    line.stroke = SW_INK_JUMP;
  line.width = MIN (line.width, 2);
  line.dash = SW_DASH_NONE;

  sw_pen_line (pen, (SwPoint){ tip.x - SW_STUB_ARROW + 8, tip.y }, (SwPoint){ tip.x - 5, tip.y },
               line);
  sw_pen_arrowhead (pen, tip, (SwPoint){ 1, 0 }, 7.5, line.stroke);
  pen->box (pen, row->tag_rect, row->tag_rect.height / 2, tag);
  sw_pen_centered_text (
      pen, sw_rect_get_center (row->tag_rect), row->tag,
      (SwTextStyle){ ink, SW_SMALL_PITCH, row->target != painter->machine->error });
}

static void
draw_lines_of_text (Painter *painter, const SwRow *row, SwLook look)
{
  const SwLink *link = row->link;
  SwTextStyle style = { SW_INK_NONE, sw_link_get_pitch (link),
                        (look & SW_LOOK_CURRENT) || (row->kind == SW_ROW_ENTRY && !row->entry) };
  double y = sw_rect_get_center (row->rect).y - (row->n_lines - 1) * SW_LINE_HEIGHT / 2
             - (row->kind == SW_ROW_CHAIN ? SW_TRACK_HEIGHT / 2 : 0);
  /* The share of a line's spare room that goes to its left. */
  double alignment = link->last_row->tag.text != NULL ? 0 : link->kind == SW_LINK_ENTRY ? 1 : 0.5;

  if (row->kind == SW_ROW_JUMP && (look & SW_LOOK_CURRENT))
    style.ink = SW_INK_CURRENT;
  for (guint i = 0; i < row->n_lines; i++)
    {
      double spare = row->rect.width - 2 * SW_CARD_PADDING - row->lines[i].columns * style.pitch;

      painter->pen->text (
          painter->pen,
          (SwPoint){ row->rect.x + SW_CARD_PADDING + alignment * spare, y + i * SW_LINE_HEIGHT },
          row->lines[i], style);
    }
}

/* The number of a folded state, on a tab that points between two characters. */
static void
draw_folded_name (Painter *painter, guint32 state, SwPoint tip, SwInk ink)
{
  SwPen *pen = painter->pen;
  g_autofree char *number = g_strdup_printf ("%u", state);
  SwLine name = sw_line_from_text (number);
  SwPoint center = { tip.x, tip.y - 15 };

  sw_pen_arrowhead (pen, tip, (SwPoint){ 0, 1 }, 11, ink);
  pen->box (pen, sw_rect_around (center, name.columns * SW_SMALL_PITCH + 12, 17), 8.5,
            (SwPaint){ .fill = ink });
  sw_pen_centered_text (pen, center, name,
                        (SwTextStyle){ SW_INK_ON_CURRENT, SW_SMALL_PITCH, TRUE });
}

/* Under a chain's word: a dot for each folded state, and a bar as far as the run has come. */
static void
draw_track (Painter *painter, const SwRow *row)
{
  SwPen *pen = painter->pen;
  const SwOverlay *overlay = painter->overlay;
  guint n_taken = 0;

  for (guint i = 0; i < row->n_edges; i++)
    if (sw_look_of_edge (overlay, row->edges[i]) & SW_LOOK_CURRENT)
      n_taken = i + 1;
  for (guint i = 0; i < row->n_edges; i++)
    {
      SwLook look = i < n_taken ? SW_LOOK_CURRENT : sw_look_of_edge (overlay, row->edges[i]);
      SwPaint paint = sw_look_get_line_paint (look, FALSE);

      if (paint.stroke != SW_INK_LINE && paint.dash == SW_DASH_NONE)
        sw_pen_line (pen, sw_row_get_dot (row, i), sw_row_get_dot (row, i + 1), paint);
    }
  for (guint i = 1; i < row->n_edges; i++)
    {
      guint32 state = painter->machine->edges[row->edges[i]].source;
      SwLook look = sw_look_of_state (overlay, state);
      SwInk ink = look & (SW_LOOK_FAILED | SW_MARK_BREAKPOINT) ? SW_INK_BAD
                  : look & SW_LOOK_CURRENT || i < n_taken      ? SW_INK_CURRENT
                  : look & SW_MARK_SELECTED                    ? SW_INK_SELECTED
                                                               : SW_INK_LINE;

      begin_state (painter, state);
      sw_pen_disc (pen, sw_row_get_dot (row, i), look & SW_MARK_BREAKPOINT ? 2.8 : 1.3,
                   (SwPaint){ .fill = ink });
      if (look & (SW_LOOK_CURRENT | SW_LOOK_FAILED | SW_MARK_SELECTED))
        draw_folded_name (painter, state, (SwPoint){ sw_row_get_dot (row, i).x, row->rect.y + 4 },
                          ink);
      end_group (painter);
    }
}

static void
draw_row (Painter *painter, const SwRow *row)
{
  SwPen *pen = painter->pen;
  const SwLink *link = row->link;
  SwLook look = sw_look_of_row (painter->overlay, painter->machine, row);
  SwPaint paint = sw_look_get_card_paint (look);
  gboolean is_alone = link->n_rows == 1;
  gboolean is_bare = link->kind == SW_LINK_ENTRY || link->kind == SW_LINK_NOTE;
  SwRect rect = is_alone || is_bare ? row->rect : sw_rect_grow (row->rect, -1);

  if (link->is_dashed && link->kind == SW_LINK_ARROW && look == 0)
    paint = (SwPaint){ .fill = SW_INK_PAPER };
  if (is_alone)
    sw_look_draw_under (pen, look, rect, CARD_RADIUS);
  if (look & SW_MARK_LIT)
    paint.fill = SW_INK_LIT;
  if (paint.fill != SW_INK_CARD || (is_alone && !is_bare))
    pen->box (pen, rect, is_alone ? CARD_RADIUS : CARD_RADIUS - 1, paint);
  if (painter->has_text)
    {
      draw_lines_of_text (painter, row, look);
      if (row->tag.text != NULL)
        draw_tag (painter, row, look);
    }
  sw_look_draw_over (pen, look, rect, CARD_RADIUS);
  if (row->kind == SW_ROW_CHAIN && painter->has_text)
    draw_track (painter, row);
}

/* The card under several rows, with a hairline between them. */
static void
draw_shared_card (Painter *painter, const SwLink *link)
{
  SwPen *pen = painter->pen;

  pen->box (pen, link->card, CARD_RADIUS, sw_look_get_card_paint (0));
  for (const SwRow *row = link->rows->next; painter->has_text && row != NULL; row = row->next)
    if (sw_rect_touches (row->rect, painter->area))
      pen->box (pen, (SwRect){ row->rect.x, row->rect.y - 0.5, row->rect.width, 1 }, 0,
                (SwPaint){ .fill = SW_INK_RULE });
}

/* Each further edge of a row gets an invisible part of it, to carry its title. */
static void
add_other_titles (Painter *painter, const SwRow *row)
{
  for (guint i = 1; painter->pen->begin_group != NULL && i < row->n_edges; i++)
    {
      SwRect rect = sw_row_get_edge_rect (row, i);

      rect.height -= row->kind == SW_ROW_CHAIN ? SW_TRACK_HEIGHT + 2 : 0;
      begin_row (painter, row, i);
      painter->pen->box (painter->pen, rect, 0, (SwPaint){ 0 });
      end_group (painter);
    }
}

static void
draw_link (Painter *painter, const SwLink *link, SwLook look)
{
  begin_row (painter, link->rows, 0);
  if (link->n_points > 0)
    draw_line (painter, link, look);
  if (link->n_rows > 1 && link->kind != SW_LINK_ENTRY && link->kind != SW_LINK_NOTE
      && sw_rect_touches (link->card, painter->area))
    draw_shared_card (painter, link);
  for (const SwRow *row = link->rows; row != NULL; row = row->next)
    {
      if (row != link->rows)
        begin_row (painter, row, 0);
      if (sw_rect_touches (row->rect, painter->area))
        draw_row (painter, row);
      end_group (painter);
      add_other_titles (painter, row);
    }
}

gboolean
sw_scene_find_jump_arc (const SwScene *scene, const SwOverlay *overlay, SwPoint arc[4])
{
  SwRect from;
  SwRect to;
  double lift;

  if (overlay == NULL || overlay->jump_from == overlay->state
      || !sw_scene_locate_state (scene, overlay->jump_from, &from)
      || !sw_scene_locate_state (scene, overlay->state, &to))
    return FALSE;
  for (guint i = 0; i < scene->links->len; i++)
    {
      const SwLink *link = scene->links->pdata[i];

      if (link->from != NULL && link->from->state == overlay->jump_from)
        for (const SwRow *row = link->rows; row != NULL; row = row->next)
          if (row->kind == SW_ROW_JUMP && row->target == overlay->state)
            return FALSE;
    }

  arc[0] = (SwPoint){ sw_rect_get_center (from).x, from.y + from.height };
  arc[3] = (SwPoint){ sw_rect_get_center (to).x, to.y + to.height + SW_ARROW_LENGTH };
  lift = MIN (40 + fabs (arc[3].x - arc[0].x) * 0.1, 120);
  for (guint i = 1; i <= 2; i++)
    arc[i] = (SwPoint){ arc[i == 1 ? 0 : 3].x,
                        MIN (arc[i == 1 ? 0 : 3].y + lift, scene->bounds.height) };
  return TRUE;
}

static void
draw_jump_arc (Painter *painter)
{
  SwPaint paint = sw_look_get_line_paint (SW_LOOK_CURRENT, TRUE);
  SwPoint arc[4];

  if (!sw_scene_find_jump_arc (painter->scene, painter->overlay, arc))
    return;
  painter->pen->curve (painter->pen, arc, 4, paint);
  sw_pen_arrowhead (painter->pen, (SwPoint){ arc[3].x, arc[3].y - SW_ARROW_LENGTH + 1 },
                    (SwPoint){ 0, -1 }, get_arrow_length (paint), paint.stroke);
}

/* A ring around the current state, under the lines that meet it. */
static void
draw_halo (Painter *painter)
{
  guint32 state = painter->overlay != NULL ? painter->overlay->state : SW_NONE;
  const SwNode *node = state != SW_NONE ? painter->scene->state_spots[state].node : NULL;

  if (node != NULL)
    painter->pen->box (painter->pen, sw_rect_grow (node->rect, 6), node->rect.height / 2 + 6,
                       (SwPaint){ .fill = SW_INK_PATH_FILL });
}

/* Where lines cross, the one that matters most is on top. */
static guint
get_layer (SwLook look)
{
  return look & SW_LOOK_CURRENT ? 2 : look != 0 ? 1 : 0;
}

void
sw_scene_draw (const SwScene *scene, const SwOverlay *overlay, SwPen *pen, SwRect area, double zoom)
{
  g_autoptr (GString) title = g_string_new (NULL);
  Painter painter = { scene,
                      scene->machine,
                      overlay,
                      pen,
                      sw_rect_grow (area, SW_DRAW_BLEED),
                      zoom >= SW_MIN_TEXT_ZOOM,
                      title };

  draw_halo (&painter);
  for (guint layer = 0; layer < (overlay != NULL ? 3 : 1); layer++)
    for (guint i = 0; i < scene->links->len; i++)
      {
        const SwLink *link = scene->links->pdata[i];
        SwLook look;

        if (!sw_rect_touches (link->bounds, painter.area))
          continue;
        look = sw_look_of_link (overlay, scene->machine, link);
        if (get_layer (look) == layer)
          draw_link (&painter, link, look);
      }
  draw_jump_arc (&painter);
  for (guint i = 0; i < scene->nodes->len; i++)
    if (sw_rect_touches (((SwNode *) scene->nodes->pdata[i])->rect, painter.area))
      draw_node (&painter, scene->nodes->pdata[i]);
}
