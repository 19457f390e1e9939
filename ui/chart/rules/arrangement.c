#include "ui/chart/rules/arrangement.h"

#include "ui/chart/rules/opening.h"

#include <math.h>

#define GAP 14.0
#define MAP_GAP 24.0
#define MIN_MODES_FOR_A_MAP 3
/* What a lexer's lists wrap to. */
#define LIST_WIDTH 480.0
/* More modes than this never fit a screen with their lists. */
#define MAX_MODES_WITH_LISTS 16
/* What an index should keep to, since the rules under it matter more. */
#define INDEX_HEIGHT 160.0
/* A lexer's first list may overrun the room's width by this much, which a little zoom makes up. */
#define FIRST_LIST_SLACK 1.2

static const SwRect screen = { 0, 0, SW_SCREEN_WIDTH - 2 * SW_SCENE_MARGIN - 2,
                               SW_SCREEN_HEIGHT - 2 * SW_SCENE_MARGIN - 2 };

static guint
count_patterns (SwUse instance)
{
  const SwExpr *expr = instance.expr->definition->expr;

  return sw_expr_is_rule (instance.expr) && expr->kind == SW_EXPR_SCANNER ? expr->scanner.n_patterns
                                                                          : 0;
}

static guint32
find_start (const SwCompilation *compilation, guint32 start)
{
  for (guint32 i = 0; i < compilation->uses->n_instances; i++)
    {
      const SwEntry *entry = sw_machine_find_entry (
          compilation->machine, compilation->uses->instances[i].expr->definition->name);

      if (entry != NULL && entry->state == start)
        return i;
    }
  return 0;
}

/* The instance where runs begin comes first, unless another is much the largest of a lexer. The
 * rest keep their order, until there is a map. */
static void
put_in_order (SwRulesArrangement *self, guint32 start)
{
  const SwUse *instances = self->facts->uses->instances;
  guint32 n = self->facts->uses->n_instances;
  guint32 first = find_start (self->facts->compilation, start);
  guint32 largest = first;
  guint32 length = 0;

  for (guint32 i = 0; i < n; i++)
    if (count_patterns (instances[i]) > count_patterns (instances[largest]))
      largest = i;
  self->is_lexer =
      count_patterns (instances[first]) > 0
      || (largest != first
          && sw_machine_find_entry (self->facts->compilation->machine, "main") == NULL);
  if (!self->is_lexer || n < MIN_MODES_FOR_A_MAP
      || 2 * count_patterns (instances[first]) >= count_patterns (instances[largest]))
    largest = first;

  self->order = g_new (guint32, n);
  self->order[length++] = largest;
  if (first != largest)
    self->order[length++] = first;
  for (guint32 i = 0; i < n; i++)
    if (i != first && i != largest)
      self->order[length++] = i;
}

/* The size of an instance with nothing open inside it. */
static SwRect
measure_list (const SwRulesArrangement *self, guint32 index)
{
  SwUse instance = self->facts->uses->instances[index];
  g_autoptr (SwDiagram) diagram =
      sw_diagram_new (self->facts, instance, &(SwIndices){ &instance.number, 1, 1 }, LIST_WIDTH);

  return (SwRect){ 0, 0, diagram->width, diagram->height };
}

static gboolean
fits_better_below (SwRect map, SwRect list)
{
  double beside = fmax ((map.width + MAP_GAP + list.width) / screen.width,
                        fmax (map.height, list.height) / screen.height);
  double below = fmax (fmax (map.width, list.width) / screen.width,
                       (map.height + MAP_GAP + list.height) / screen.height);

  return beside > 1 && below < beside;
}

static int
compare_depths (gconstpointer a, gconstpointer b, gpointer map)
{
  guint32 first = sw_mode_map_get_depth (map, *(const guint32 *) a);
  guint32 second = sw_mode_map_get_depth (map, *(const guint32 *) b);

  return (first > second) - (first < second);
}

gboolean
sw_rules_arrangement_init (SwRulesArrangement *self, const SwGrammarFacts *facts, guint32 start,
                           SwLayoutSolver solve, gpointer data, GError **error)
{
  guint32 n = facts->uses->n_instances;
  SwRect lists[MAX_MODES_WITH_LISTS];
  SwModeMapOptions options = { start, { 0, 0, screen.width, INDEX_HEIGHT }, NULL, screen };

  *self = (SwRulesArrangement){ .facts = facts };
  put_in_order (self, start);
  if (n < MIN_MODES_FOR_A_MAP)
    return TRUE;
  if (self->is_lexer)
    {
      self->chief = measure_list (self, self->order[0]);
      options.room.width -= MIN (self->chief.width, screen.width / 2) + MAP_GAP;
      options.room.height = screen.height;
      options.diagrams = n <= MAX_MODES_WITH_LISTS ? lists : NULL;
    }
  for (guint32 i = 0; options.diagrams != NULL && i < n; i++)
    lists[i] = measure_list (self, i);
  self->map = sw_mode_map_new (facts->compilation, &options, solve, data, error);
  if (self->map == NULL)
    return FALSE;
  g_qsort_with_data (self->order + 1, (int) n - 1, sizeof (guint32), compare_depths, self->map);
  return TRUE;
}

void
sw_rules_arrangement_clear (SwRulesArrangement *self)
{
  g_clear_pointer (&self->map, sw_mode_map_free);
  g_clear_pointer (&self->order, g_free);
}

/* All that is drawn, from the origin on. */
static SwRect
get_extent (const SwModeMap *map, const GArray *placed)
{
  SwRect extent = { 0 };

  if (map != NULL)
    extent = sw_rect_union (extent, sw_mode_map_get_bounds (map));
  for (guint i = 0; i < placed->len; i++)
    extent = sw_rect_union (extent, g_array_index (placed, SwPlacedDiagram, i).rect);
  return extent;
}

static gboolean
is_free (const GArray *obstacles, SwRect rect)
{
  for (guint i = 0; i < obstacles->len; i++)
    if (sw_rect_touches (sw_rect_grow (rect, GAP - 1), g_array_index (obstacles, SwRect, i)))
      return FALSE;
  return TRUE;
}

/* The highest free corner, beside or under something. The first list keeps its side of the map,
 * however it grows. */
static SwRect
find_corner (const GArray *obstacles, SwRect size, double right, gboolean is_first_below)
{
  SwRect best = { SW_SCENE_MARGIN, INFINITY, size.width, size.height };

  for (guint i = 0; i < obstacles->len; i++)
    {
      SwRect other = g_array_index (obstacles, SwRect, i);
      double under = other.y + other.height + GAP;
      SwPoint corners[] = { { other.x + other.width + GAP, other.y },
                            { other.x, under },
                            { SW_SCENE_MARGIN, under } };

      if (obstacles->len == 1)
        return (SwRect){ corners[is_first_below].x, corners[is_first_below].y, size.width,
                         size.height };
      right = fmax (right, other.x + other.width);
      for (guint j = 0; j < G_N_ELEMENTS (corners); j++)
        {
          SwRect rect = { corners[j].x, corners[j].y, size.width, size.height };

          if (rect.y < best.y && (rect.x == SW_SCENE_MARGIN || rect.x + rect.width <= right)
              && is_free (obstacles, rect))
            best = rect;
        }
    }
  return best;
}

static void
clear_placed (gpointer data)
{
  sw_diagram_free (((SwPlacedDiagram *) data)->diagram);
}

static double
get_wrap_width (const SwRulesArrangement *self, double width)
{
  return self->map != NULL && self->is_lexer ? LIST_WIDTH : width - 2 * SW_SCENE_MARGIN - 2;
}

/* The diagrams of the open instances, in order. Those that fill a box of the map are placed. */
static GArray *
list_diagrams (const SwRulesArrangement *self, const SwIndices *open, double width,
               gboolean *has_empty_box)
{
  GArray *placed = g_array_new (FALSE, FALSE, sizeof (SwPlacedDiagram));

  g_array_set_clear_func (placed, clear_placed);
  for (guint32 i = 0; i < self->facts->uses->n_instances; i++)
    {
      SwUse instance = self->facts->uses->instances[self->order[i]];
      SwPlacedDiagram it = { 0 };
      gboolean has_box =
          self->map != NULL && sw_mode_map_holds_diagram (self->map, self->order[i], &it.rect);

      if (self->map == NULL || sw_opening_has (open, instance.number))
        {
          it.diagram = sw_diagram_new (self->facts, instance, open, get_wrap_width (self, width));
          it.is_in_map =
              has_box && it.diagram->width == it.rect.width && it.diagram->height == it.rect.height;
          g_array_append_val (placed, it);
        }
      *has_empty_box |= has_box && !it.is_in_map;
    }
  return placed;
}

GArray *
sw_rules_arrangement_place (const SwRulesArrangement *self, const SwIndices *open, double width,
                            const SwModeMap **map)
{
  gboolean has_empty_box = FALSE;
  GArray *placed = list_diagrams (self, open, width, &has_empty_box);
  g_autoptr (GArray) obstacles = g_array_new (FALSE, FALSE, sizeof (SwRect));
  double top = SW_SCENE_MARGIN;
  gboolean is_below = FALSE;

  *map = has_empty_box ? sw_mode_map_get_small (self->map) : self->map;
  if (*map != NULL)
    {
      SwRect bounds = sw_mode_map_get_bounds (*map);

      is_below = fits_better_below (bounds, self->chief);
      bounds.width += MAP_GAP - GAP;
      bounds.height += MAP_GAP - GAP;
      top += bounds.height + GAP;
      g_array_append_val (obstacles, bounds);
    }
  for (guint i = 0; i < placed->len; i++)
    {
      SwPlacedDiagram *it = &g_array_index (placed, SwPlacedDiagram, i);

      it->is_in_map &= !has_empty_box;
      if (it->is_in_map)
        continue;
      it->rect = (SwRect){ SW_SCENE_MARGIN, top, it->diagram->width, it->diagram->height };
      if (*map == NULL || !self->is_lexer)
        top += it->rect.height + GAP;
      else
        {
          it->rect = find_corner (obstacles, it->rect, width - SW_SCENE_MARGIN, is_below);
          g_array_append_val (obstacles, it->rect);
        }
    }
  return placed;
}

static SwRect
measure (const SwRulesArrangement *self, const SwIndices *open, double width)
{
  const SwModeMap *map;
  g_autoptr (GArray) placed = sw_rules_arrangement_place (self, open, width, &map);
  SwRect extent = get_extent (map, placed);

  return (SwRect){ 0, 0, extent.width + SW_SCENE_MARGIN, extent.height + SW_SCENE_MARGIN };
}

/* They open in order until one does not fit, so that opening another later moves none of them. */
static void
open_lists (const SwRulesArrangement *self, SwIndices *open, double width, double height)
{
  const SwUses *uses = self->facts->uses;

  for (guint32 i = 0; i < uses->n_instances; i++)
    if (sw_mode_map_holds_diagram (self->map, i, NULL))
      sw_opening_toggle (self->facts, open, uses->instances[i].number);
  for (guint32 i = 0, has_all = open->length > 0; !has_all && i < uses->n_instances; i++)
    {
      guint32 use = uses->instances[self->order[i]].number;
      SwRect size;

      sw_opening_toggle (self->facts, open, use);
      size = measure (self, open, width);
      if (i > 0 ? size.width > width || size.height > height
                : size.width > FIRST_LIST_SLACK * width)
        {
          sw_opening_toggle (self->facts, open, use);
          return;
        }
    }
}

SwIndices
sw_rules_arrangement_choose_open (const SwRulesArrangement *self, double width, double height)
{
  guint32 n = self->facts->uses->n_instances;
  SwIndices open = { 0 };

  if (self->map != NULL && self->is_lexer)
    {
      open_lists (self, &open, width, height);
      return open;
    }
  for (guint32 i = 0; i < n; i++)
    {
      SwUse instance = self->facts->uses->instances[self->order[i]];
      double room = height - (n > 1 ? measure (self, &open, width).height : 2 * SW_SCENE_MARGIN)
                    - (self->map != NULL ? MAP_GAP : 0);

      if (sw_opening_add_first (self->facts, &open, instance, get_wrap_width (self, width), room)
              > room
          && i > 0)
        {
          sw_opening_toggle (self->facts, &open, instance.number);
          break;
        }
    }
  return open;
}

/* The map shows where a jump has led, so the mode that it left stays until the next step. Where a
 * mode that the run enters would not fit the screen, it takes the place of the others. */
gboolean
sw_rules_arrangement_follow (const SwRulesArrangement *self, SwIndices *open,
                             const SwReadings *readings)
{
  const SwUses *uses = self->facts->uses;
  const SwIndices *leaves = readings->has_failed ? &readings->next : &readings->current;
  guint32 place = leaves->length > 0 ? leaves->items[0] : readings->instance;
  SwReadings within = *readings;
  guint32 index = 0;
  SwRect size;

  if (self->map == NULL || place == SW_NONE)
    return sw_opening_follow (self->facts, open, readings);
  while (!sw_use_holds (uses->instances[index], place))
    index++;
  within.instance = uses->instances[index].number;
  if (sw_mode_map_holds_diagram (self->map, index, NULL))
    return !sw_opening_has (open, within.instance)
           && sw_opening_toggle (self->facts, open, within.instance);
  if (sw_opening_has (open, within.instance))
    return sw_opening_follow (self->facts, open, &within);

  sw_opening_toggle (self->facts, open, within.instance);
  sw_opening_follow (self->facts, open, &within);
  size = measure (self, open, SW_SCREEN_WIDTH);
  for (guint32 i = 0; i < uses->n_instances; i++)
    if ((size.width > SW_SCREEN_WIDTH || size.height > SW_SCREEN_HEIGHT) && i != index
        && sw_opening_has (open, uses->instances[i].number)
        && !sw_mode_map_holds_diagram (self->map, i, NULL))
      sw_opening_toggle (self->facts, open, uses->instances[i].number);
  return TRUE;
}
