/* Makes one scene of the diagrams of a grammar's instances, and of the map of its modes. */
#include "ui/chart/rules/rules-view.h"

#include "ui/chart/rules/arrangement.h"
#include "ui/chart/rules/measure.h"
#include "ui/chart/rules/opening.h"
#include "ui/chart/rules/shapes.h"

struct SwRules
{
  SwGrammarFacts *facts;
  SwRulesArrangement arrangement;
};

typedef struct
{
  SwView view;
  SwRules *rules;
  GArray *diagrams; /* of SwPlacedDiagram */
  SwIndices open;
  double width;
} RulesView;

SwRules *
sw_rules_new (SwCompilation *compilation, guint32 start, SwLayoutSolver solve, gpointer data,
              GError **error)
{
  g_autoptr (SwRules) rules = g_atomic_rc_box_new (SwRules);

  rules->facts = sw_grammar_facts_new (compilation);
  if (!sw_rules_arrangement_init (&rules->arrangement, rules->facts, start, solve, data, error))
    return NULL;
  return g_steal_pointer (&rules);
}

SwRules *
sw_rules_ref (SwRules *rules)
{
  return g_atomic_rc_box_acquire (rules);
}

static void
rules_clear (gpointer data)
{
  SwRules *rules = data;

  sw_rules_arrangement_clear (&rules->arrangement);
  sw_grammar_facts_free (rules->facts);
}

void
sw_rules_unref (SwRules *rules)
{
  g_atomic_rc_box_release_full (rules, rules_clear);
}

SwIndices
sw_rules_choose_open (const SwRules *rules, double width, double height)
{
  return sw_rules_arrangement_choose_open (&rules->arrangement, width, height);
}

gboolean
sw_rules_can_open (const SwRules *rules, guint32 use)
{
  return sw_opening_can_open (rules->facts, use);
}

gboolean
sw_rules_is_open (const SwIndices *open, guint32 use)
{
  return sw_opening_has (open, use);
}

gboolean
sw_rules_toggle (const SwRules *rules, SwIndices *open, guint32 use)
{
  if (!sw_opening_toggle (rules->facts, open, use))
    return FALSE;
  /* An arrow of the map stands for a pattern of a mode that may be closed. */
  if (sw_opening_has (open, use))
    sw_opening_reveal (rules->facts, open, use);
  return TRUE;
}

gboolean
sw_rules_reveal (const SwRules *rules, SwIndices *open, guint32 use)
{
  return sw_opening_reveal (rules->facts, open, use);
}

gboolean
sw_rules_follow (const SwRules *rules, SwIndices *open, const SwReadings *readings)
{
  return sw_rules_arrangement_follow (&rules->arrangement, open, readings);
}

gboolean
sw_rules_open_named (const SwRules *rules, SwIndices *open, const char *name)
{
  return sw_opening_open_named (rules->facts, open, name);
}

/* The map, if the shape is one of its own; else NULL. */
static const SwModeMap *
get_map (const SwView *view, const SwShape *shape)
{
  const SwModeMap *map = ((const RulesView *) view)->rules->arrangement.map;

  return map != NULL && sw_mode_map_owns (map, shape) ? map : NULL;
}

static SwHighlight
get_highlight (const SwView *view, const SwOverlay *overlay, const SwShape *shape)
{
  const SwModeMap *map = get_map (view, shape);

  return map != NULL ? sw_mode_map_highlight (map, overlay, shape)
                     : sw_diagram_highlight_shape (overlay, shape);
}

static void
describe (const SwView *view, const SwShape *shape, GString *out)
{
  const SwModeMap *map = get_map (view, shape);

  if (map != NULL)
    sw_mode_map_describe (map, shape, out);
  else
    sw_diagram_describe_shape (((const RulesView *) view)->rules->facts, shape, out);
}

static void
get_status (const SwView *view, const SwOverlay *overlay, const SwShape *shape, GString *out)
{
  const SwModeMap *map = get_map (view, shape);

  if (map != NULL)
    sw_mode_map_get_status (map, overlay, shape, out);
  else
    sw_diagram_get_status (((const RulesView *) view)->rules->facts, overlay, shape, out);
}

static void
rules_view_free (SwView *view)
{
  RulesView *self = (RulesView *) view;

  g_array_unref (self->diagrams);
  sw_indices_clear (&self->open);
  sw_rules_unref (self->rules);
  g_free (self);
}

static const SwViewFuncs funcs = { .get_highlight = get_highlight,
                                   .describe = describe,
                                   .free = rules_view_free,
                                   .get_status = get_status };

static void
add_map (const SwModeMap *map, const GArray *diagrams, const SwIndices *open, SwScene *scene)
{
  g_auto (SwIndices) filled = { 0 };

  for (guint i = 0; i < diagrams->len; i++)
    {
      const SwPlacedDiagram *it = &g_array_index (diagrams, SwPlacedDiagram, i);

      if (it->is_in_map)
        sw_vector_push (&filled, it->diagram->root->use.number);
    }
  sw_indices_make_set (&filled);
  sw_mode_map_add_shapes (map, open, &filled, scene);
}

SwScene *
sw_rules_scene_new (SwRules *rules, const SwIndices *open, double width)
{
  RulesView *self = g_new (RulesView, 1);
  SwScene *scene = sw_scene_new (&self->view);
  const SwModeMap *map;

  *self = (RulesView){ { &funcs, rules->facts->compilation->machine, TRUE },
                       sw_rules_ref (rules),
                       sw_rules_arrangement_place (&rules->arrangement, open, width, &map),
                       .width = width };
  sw_indices_append (&self->open, open->items, open->length);
  if (map != NULL)
    add_map (map, self->diagrams, open, scene);
  for (guint i = 0; i < self->diagrams->len; i++)
    {
      const SwPlacedDiagram *it = &g_array_index (self->diagrams, SwPlacedDiagram, i);

      sw_diagram_add_to_scene (it->diagram, scene, (SwPoint){ it->rect.x, it->rect.y });
    }
  return scene;
}

SwScene *
sw_rules_scene_follow (const SwScene *scene, SwParse *parse, guint64 first, guint64 last,
                       gboolean keeps_open)
{
  const RulesView *self = (const RulesView *) sw_scene_get_view (scene);
  g_auto (SwIndices) open = { 0 };
  g_auto (SwIndices) all = { 0 };

  g_assert (self->view.funcs == &funcs);
  sw_indices_append (&open, self->open.items, self->open.length);
  sw_indices_append (&all, open.items, keeps_open ? open.length : 0);
  for (guint64 at = first; at <= last; at++)
    {
      g_autoptr (SwReadings) readings = sw_parse_dup_readings (parse, at);

      if (sw_rules_follow (self->rules, &open, readings) || at == first)
        {
          sw_indices_append (&all, open.items, open.length);
          sw_indices_make_set (&all);
        }
    }
  return sw_rules_scene_new (self->rules, &all, self->width);
}

char *
sw_rules_scene_dup_summary (const SwScene *scene, const SwOverlay *overlay, SwRect seen)
{
  const SwView *view = sw_scene_get_view (scene);
  g_autoptr (GString) all = g_string_new (NULL);
  g_autoptr (GString) line = g_string_new (NULL);
  gboolean is_seen = TRUE;
  guint n_shapes;
  const SwShape *shapes = sw_scene_get_shapes (scene, &n_shapes);

  for (const SwShape *shape = shapes; view->funcs == &funcs && shape < shapes + n_shapes; shape++)
    {
      if (shape->kind != SW_SHAPE_STATUS || get_map (view, shape) != NULL)
        continue;
      const SwRailShape *data = shape->data;
      SwRect text = shape->rect;

      g_string_truncate (line, 0);
      if ((data->role == SW_RAIL_ROLE_SUMMARY || data->role == SW_RAIL_ROLE_REASON)
          && !sw_diagram_only_waits (overlay, data->item))
        get_status (view, overlay, shape, line);
      if (line->len == 0)
        continue;
      g_string_append_printf (all, "%s%s", all->len > 0 ? "; " : "", line->str);
      text.width = sw_text_count_columns (line->str, -1) * SW_RAIL_NOTE_PITCH;
      is_seen &= text.width <= shape->rect.width && sw_rect_covers (seen, text);
    }
  return is_seen ? NULL : g_strdup (all->str);
}

gboolean
sw_rules_scene_has_map (const SwScene *scene)
{
  const RulesView *self = (const RulesView *) sw_scene_get_view (scene);

  return self->view.funcs == &funcs && self->rules->arrangement.map != NULL;
}

guint32
sw_rules_scene_find_shown (const SwScene *scene, guint32 use)
{
  const RulesView *self = (const RulesView *) sw_scene_get_view (scene);
  const SwUses *uses;
  guint32 shown = SW_NONE;

  if (self->view.funcs != &funcs)
    return SW_NONE;
  for (guint i = 0; shown == SW_NONE && i < self->diagrams->len; i++)
    shown = sw_diagram_find_shown (g_array_index (self->diagrams, SwPlacedDiagram, i).diagram, use);
  /* A closed mode is on the map. */
  uses = self->rules->facts->uses;
  for (guint32 i = 0; shown == SW_NONE && i < uses->n_instances; i++)
    if (sw_use_holds (uses->instances[i], use))
      shown = uses->instances[i].number;
  return shown;
}
