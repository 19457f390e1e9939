/* Puts the diagrams of a grammar's instances together. */
#include "ui/chart/rules/rules-view.h"

#include "ui/chart/rules/diagram.h"
#include "ui/chart/rules/opening.h"

#define GAP 14.0
/* With more instances than this, only the one where runs begin is open at first. */
#define MAX_OPEN_INSTANCES 6

struct SwRules
{
  SwGrammarFacts *facts;
  guint first; /* the index of the instance where runs begin */
};

typedef struct
{
  SwView view;
  SwRules *rules;
  GPtrArray *diagrams;
} RulesView;

static guint
find_first (const SwCompilation *compilation, guint32 start)
{
  for (guint i = 0; i < compilation->uses->n_instances; i++)
    {
      const SwEntry *entry = sw_machine_find_entry (
          compilation->machine, compilation->uses->instances[i].expr->definition->name);

      if (entry != NULL && entry->state == start)
        return i;
    }
  return 0;
}

SwRules *
sw_rules_new (SwCompilation *compilation, guint32 start, G_GNUC_UNUSED SwLayoutSolver solve,
              G_GNUC_UNUSED gpointer data, G_GNUC_UNUSED GError **error)
{
  SwRules *rules = g_atomic_rc_box_new (SwRules);

  *rules = (SwRules){ sw_grammar_facts_new (compilation), find_first (compilation, start) };
  return rules;
}

SwRules *
sw_rules_ref (SwRules *rules)
{
  return g_atomic_rc_box_acquire (rules);
}

static void
rules_clear (gpointer data)
{
  sw_grammar_facts_free (((SwRules *) data)->facts);
}

void
sw_rules_unref (SwRules *rules)
{
  g_atomic_rc_box_release_full (rules, rules_clear);
}

/* The one where runs begin, and then the others in source order. */
static SwUse
get_instance (const SwRules *rules, guint place)
{
  return rules->facts->uses->instances[place == 0 ? rules->first : place - (place <= rules->first)];
}

static double
measure_height (const SwRules *rules, const SwIndices *open, double width)
{
  g_autoptr (SwScene) scene = sw_rules_scene_new ((SwRules *) rules, open, width);

  return sw_scene_get_bounds (scene).height;
}

SwIndices
sw_rules_choose_open (const SwRules *rules, double width, double height)
{
  guint n = rules->facts->uses->n_instances;
  SwIndices open = { 0 };

  for (guint i = 0; i < (n <= MAX_OPEN_INSTANCES ? n : 1); i++)
    {
      SwUse instance = get_instance (rules, i);
      double room =
          height - (n > 1 ? measure_height (rules, &open, width) + GAP : 2 * SW_SCENE_MARGIN);

      if (sw_opening_add_first (rules->facts, &open, instance, width - 2 * SW_SCENE_MARGIN - 2,
                                room)
              > room
          && i > 0)
        sw_rules_toggle (rules, &open, instance.number);
    }
  return open;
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
  return sw_opening_toggle (rules->facts, open, use);
}

gboolean
sw_rules_reveal (const SwRules *rules, SwIndices *open, guint32 use)
{
  return sw_opening_reveal (rules->facts, open, use);
}

gboolean
sw_rules_follow (const SwRules *rules, SwIndices *open, const SwReadings *readings)
{
  return sw_opening_follow (rules->facts, open, readings);
}

gboolean
sw_rules_open_named (const SwRules *rules, SwIndices *open, const char *name)
{
  return sw_opening_open_named (rules->facts, open, name);
}

static SwHighlight
get_highlight (G_GNUC_UNUSED const SwView *view, const SwOverlay *overlay, const SwShape *shape)
{
  return sw_diagram_highlight_shape (overlay, shape);
}

static void
describe (const SwView *view, const SwShape *shape, GString *out)
{
  sw_diagram_describe_shape (((const RulesView *) view)->rules->facts, shape, out);
}

static void
get_status (const SwView *view, const SwOverlay *overlay, const SwShape *shape, GString *out)
{
  sw_diagram_get_status (((const RulesView *) view)->rules->facts, overlay, shape, out);
}

static void
rules_view_free (SwView *view)
{
  RulesView *self = (RulesView *) view;

  g_ptr_array_unref (self->diagrams);
  sw_rules_unref (self->rules);
  g_free (self);
}

static const SwViewFuncs funcs = { .get_highlight = get_highlight,
                                   .describe = describe,
                                   .free = rules_view_free,
                                   .get_status = get_status };

/* The diagrams follow each other as words do, so closed instances share a line. */
SwScene *
sw_rules_scene_new (SwRules *rules, const SwIndices *open, double width)
{
  RulesView *self = g_new (RulesView, 1);
  SwScene *scene = sw_scene_new (&self->view);
  SwPoint at = { SW_SCENE_MARGIN, SW_SCENE_MARGIN };
  double bottom = at.y;

  *self = (RulesView){ { &funcs, rules->facts->compilation->machine, TRUE },
                       sw_rules_ref (rules),
                       g_ptr_array_new_with_free_func ((GDestroyNotify) sw_diagram_free) };
  for (guint i = 0, was_open = FALSE; i < rules->facts->uses->n_instances; i++)
    {
      SwDiagram *diagram = sw_diagram_new (rules->facts, get_instance (rules, i), open,
                                           width - 2 * SW_SCENE_MARGIN - 2);
      gboolean is_open = !sw_rail_item_is_closed (diagram->root);

      if (i > 0 && (is_open || was_open || at.x + diagram->width > width - SW_SCENE_MARGIN))
        at = (SwPoint){ SW_SCENE_MARGIN, bottom + GAP };
      sw_diagram_add_to_scene (diagram, scene, at);
      g_ptr_array_add (self->diagrams, diagram);
      at.x += diagram->width + GAP;
      bottom = MAX (bottom, at.y + diagram->height);
      was_open = is_open;
    }
  return scene;
}

guint32
sw_rules_scene_find_shown (const SwScene *scene, guint32 use)
{
  const RulesView *self = (const RulesView *) sw_scene_get_view (scene);
  guint32 shown = SW_NONE;

  for (guint i = 0; self->view.funcs == &funcs && shown == SW_NONE && i < self->diagrams->len; i++)
    shown = sw_diagram_find_shown (self->diagrams->pdata[i], use);
  return shown;
}
