/* What the shapes of a map mean: their highlights, and their words in full. */
#include "engine/base/escape.h"
#include "engine/machine/describe.h"
#include "ui/chart/modes/mode-map-private.h"

#include <glib/gi18n-lib.h>

#define MAX_PATTERNS_IN_TITLE 12
#define MAX_PATTERN_LENGTH 80

/* Whether an arrow or a note stands for a jump. */
static gboolean
stands_for (const SwModeMap *map, const SwMapItem *item, guint32 index)
{
  const SwModeJump *jump = &map->graph->jumps.items[index];
  gboolean is_own = map->contents.boxes_of_modes[jump->from] == item->index;

  switch (item->kind)
    {
    case SW_MAP_ARROW:
      return sw_map_list_has (&map->contents.arrows.items[item->index].jumps, index);
    case SW_MAP_ON_ERRORS:
      return jump->to == item->mode;
    case SW_MAP_TO_HUB:
      return is_own && jump->to == item->mode && jump->kind == SW_MODE_GOTO;
    case SW_MAP_RETURNS:
      return is_own && jump->kind == SW_MODE_RETURN;
    case SW_MAP_COMPUTES:
      return is_own && jump->kind == SW_MODE_COMPUTED;
    default:
      return FALSE;
    }
}

static gboolean
has_action (const SwMachine *machine, guint32 list, guint32 wanted)
{
  SwActionIter iter = sw_machine_iterate_actions (machine, list);

  for (guint32 action; sw_action_iter_next (&iter, &action);)
    if (action == wanted)
      return TRUE;
  return FALSE;
}

/* Whether the last step left the jump's mode, and may have run its action. */
static gboolean
has_run (const SwModeMap *map, const SwOverlay *overlay, const SwModeJump *jump)
{
  const SwMachine *machine = map->machine;
  const SwState *left;

  if (jump->from != sw_mode_graph_find (map->graph, overlay->jump_from))
    return FALSE;
  left = &machine->states[overlay->jump_from];
  return (overlay->edge != SW_NONE
          && has_action (machine, machine->edges[overlay->edge].actions, jump->action))
         || (overlay->eof_in != SW_NONE
             && has_action (machine, machine->states[overlay->eof_in].eof_actions, jump->action))
         || has_action (machine, left->to_actions, jump->action)
         || has_action (machine, left->from_actions, jump->action);
}

/* A jump that names the mode where the run now is comes before one that does not name any. */
static gboolean
is_just_taken (const SwModeMap *map, const SwOverlay *overlay, const SwMapItem *item)
{
  guint32 now = sw_mode_graph_find (map->graph, overlay->state);
  gboolean is_named = FALSE;
  gboolean may_be = FALSE;

  for (guint32 i = 0; overlay->jump_from != SW_NONE && i < map->graph->jumps.length; i++)
    {
      const SwModeJump *jump = &map->graph->jumps.items[i];

      if ((jump->to != now && jump->to != SW_NONE) || !has_run (map, overlay, jump))
        continue;
      if (jump->to == now && stands_for (map, item, i))
        return TRUE;
      is_named |= jump->to == now;
      may_be |= stands_for (map, item, i);
    }
  return may_be && !is_named;
}

static gboolean
is_waiting (const SwOverlay *overlay, SwUse use)
{
  return overlay->readings != NULL && sw_use_holds_any (use, &overlay->readings->callers);
}

/* A mark inside a use shows on it, but for the selection. */
static SwHighlight
get_marks (const SwOverlay *overlay, SwUse use)
{
  SwHighlight marks = 0;

  for (guint i = 0; i < SW_N_MARKS; i++)
    {
      SwUse within = { use.number, 1 << i == SW_MARK_SELECTED ? use.number + 1 : use.end, NULL };

      marks |= sw_use_holds_any (within, &overlay->marked_uses[i]) << i;
    }
  return marks & ~SW_MARK_VISITED;
}

static SwHighlight
highlight_mode (const SwModeMap *map, const SwOverlay *overlay, guint32 mode)
{
  SwUse use = map->graph->modes.items[mode].use;
  SwHighlight highlight = get_marks (overlay, use);

  if (mode == sw_mode_graph_find (map->graph, overlay->state))
    highlight |= SW_HIGHLIGHT_CURRENT;
  else if (overlay->state == SW_NONE && mode == sw_mode_graph_find (map->graph, overlay->failed_in))
    highlight |= SW_HIGHLIGHT_FAILED;
  return highlight | (is_waiting (overlay, use) ? SW_HIGHLIGHT_WAITING : 0);
}

/* A call that waits for its return stays on the path. */
static SwHighlight
highlight_arrow (const SwModeMap *map, const SwOverlay *overlay, const SwMapArrow *arrow)
{
  guint32 now = sw_mode_graph_find (map->graph, overlay->state);
  SwHighlight highlight = 0;

  for (guint32 i = 0; i < arrow->jumps.length; i++)
    {
      const SwModeJump *jump = &map->graph->jumps.items[arrow->jumps.items[i]];
      const SwMode *modes = map->graph->modes.items;

      if (jump->pattern.expr != NULL)
        highlight |= get_marks (overlay, jump->pattern);
      if (jump->kind == SW_MODE_CALL
          && (jump->pattern.expr != NULL
                  ? is_waiting (overlay, jump->pattern)
                  : is_waiting (overlay, modes[jump->from].use)
                        && (jump->to == now || is_waiting (overlay, modes[jump->to].use))))
        highlight |= SW_MARK_VISITED;
    }
  return highlight & SW_MARK_COVERED ? highlight & ~SW_MARK_UNCOVERED : highlight;
}

/* A note goes with its mode. */
SwHighlight
sw_mode_map_highlight (const SwModeMap *map, const SwOverlay *overlay, const SwShape *shape)
{
  const SwMapItem *item = shape->data;
  const SwIndices *modes;

  if (item->kind == SW_MAP_START || item->kind == SW_MAP_FOLD)
    return 0;
  if (item->kind == SW_MAP_MODE)
    return highlight_mode (map, overlay, item->mode);
  if (item->kind == SW_MAP_ARROW)
    return highlight_arrow (map, overlay, &map->contents.arrows.items[item->index])
           | (is_just_taken (map, overlay, item) ? SW_HIGHLIGHT_CURRENT : 0);
  modes = &map->contents.boxes.items[item->index].modes;
  return modes->length == 1 ? highlight_mode (map, overlay, modes->items[0]) : 0;
}

void
sw_mode_map_get_status (const SwModeMap *map, const SwOverlay *overlay, const SwShape *shape,
                        GString *out)
{
  const SwMapItem *item = shape->data;

  if (is_just_taken (map, overlay, item))
    g_string_append (out, item->text.text);
}

static char *
dup_box_name (const SwModeMap *map, guint32 box)
{
  const SwIndices *modes = &map->contents.boxes.items[box].modes;

  if (modes->length == 1)
    return sw_printable (map->graph->modes.items[modes->items[0]].name, -1);
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%u mode", "%u modes", modes->length),
                          modes->length);
}

/* "main calls string", and a line for each pattern or action that does. */
static void
describe_arrow (const SwModeMap *map, const SwMapArrow *arrow, GString *out)
{
  g_autofree char *from = dup_box_name (map, arrow->from);
  g_autofree char *to = dup_box_name (map, arrow->to);
  const SwModeJump *last = NULL;
  guint n = 0;

  g_string_append_printf (out,
                          arrow->kind == SW_MODE_GOTO   ? _ ("%s goes to %s")
                          : arrow->kind == SW_MODE_CALL ? _ ("%s calls %s")
                                                        : _ ("%s may enter %s"),
                          from, to);
  for (guint32 i = 0; i < arrow->jumps.length && n <= MAX_PATTERNS_IN_TITLE; i++)
    {
      const SwModeJump *jump = &map->graph->jumps.items[arrow->jumps.items[i]];

      if (last != NULL && last->pattern.expr == jump->pattern.expr
          && (jump->pattern.expr != NULL || last->action == jump->action))
        continue;
      last = jump;
      g_string_append_c (out, '\n');
      if (n++ == MAX_PATTERNS_IN_TITLE)
        g_string_append (out, "…");
      else if (jump->pattern.expr != NULL)
        sw_describe_code (out, jump->pattern.expr->span, " ", MAX_PATTERN_LENGTH);
      else
        sw_describe_action (out, map->machine, jump->action, MAX_PATTERN_LENGTH);
    }
}

void
sw_mode_map_describe (const SwModeMap *map, const SwShape *shape, GString *out)
{
  const SwMapItem *item = shape->data;
  const SwMapItem *end = map->faces.items.items + map->faces.items.length;

  if (item->kind == SW_MAP_ARROW)
    describe_arrow (map, &map->contents.arrows.items[item->index], out);
  else if (item->kind == SW_MAP_START || item->kind == SW_MAP_MODE)
    sw_append_printable (out, map->graph->modes.items[item->mode].name, -1);
  else
    g_string_append (out, item->text.text);
  if (sw_map_item_is_box (item, &map->contents))
    for (const SwMapItem *note = item + 1; note < end && note->kind >= SW_MAP_CAPTION; note++)
      g_string_append_printf (out, ", %s", note->text.text);
}
