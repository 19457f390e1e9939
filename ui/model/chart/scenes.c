#include "ui/model/chart/scenes.h"

#include "ui/model/base/signals.h"

/* A state chart of up to this size can be taken in at a glance. */
#define SMALL_STATES 24
#define SMALL_EDGES 60

struct _SwScenes
{
  GObject parent_instance;

  SwRuleScenes *rules;
  SwStateScenes *states;
  SwPathScenes *path;

  gboolean has_machine;
  char *machine_name;
  gboolean has_rules;
  SwChartKind pick;
  SwChartKind wanted;

  SwScene *scene;
  SwChartKind scene_view;
};

G_DEFINE_FINAL_TYPE (SwScenes, sw_scenes, G_TYPE_OBJECT)

static const char *const ids[] = {
  [SW_CHART_RULES] = "rules",
  [SW_CHART_STATES] = "states",
  [SW_CHART_PATH] = "path",
};

const char *
sw_chart_kind_get_id (SwChartKind kind)
{
  return ids[kind];
}

SwChartKind
sw_chart_kind_from_id (const char *id)
{
  SwChartKind kind = 0;

  while (kind < SW_N_CHART_KINDS && g_strcmp0 (id, ids[kind]) != 0)
    kind++;
  return kind;
}

gboolean
sw_scenes_has_view (SwScenes *self, SwChartKind kind)
{
  return kind == SW_CHART_RULES ? self->has_rules : kind < SW_N_CHART_KINDS;
}

SwChartKind
sw_scenes_get_view (SwScenes *self)
{
  return sw_scenes_has_view (self, self->wanted) ? self->wanted : SW_CHART_STATES;
}

/* NULL while the view has none that is up to date. */
static SwScene *
get_newest (SwScenes *self)
{
  switch (sw_scenes_get_view (self))
    {
    case SW_CHART_RULES:
      return sw_rule_scenes_get_scene (self->rules);
    case SW_CHART_PATH:
      return sw_path_scenes_get_scene (self->path);
    default:
      return sw_state_scenes_is_current (self->states) ? sw_state_scenes_get_scene (self->states)
                                                       : NULL;
    }
}

static void
on_changed (SwScenes *self)
{
  SwScene *newest = get_newest (self);

  if (newest != NULL)
    {
      g_autoptr (SwScene) old = self->scene;

      self->scene = sw_scene_ref (newest);
      self->scene_view = sw_scenes_get_view (self);
    }
  g_signal_emit_by_name (self, "changed");
}

static void
apply_view (SwScenes *self)
{
  SwChartKind view = self->has_machine ? sw_scenes_get_view (self) : SW_N_CHART_KINDS;

  sw_rule_scenes_set_shown (self->rules, view == SW_CHART_RULES);
  sw_state_scenes_set_shown (self->states, view == SW_CHART_STATES);
  sw_path_scenes_set_shown (self->path, view == SW_CHART_PATH);
  on_changed (self);
}

void
sw_scenes_set_machine (SwScenes *self, SwCompilation *compilation, guint32 around)
{
  const SwMachine *machine = compilation->machine;
  SwChartKind before = sw_scenes_get_view (self);
  gboolean had_rules = self->has_rules;

  if (self->pick == SW_N_CHART_KINDS
      && (self->has_machine ? g_strcmp0 (self->machine_name, machine->name) != 0
                            : self->wanted == SW_N_CHART_KINDS))
    self->wanted = (machine->has.ragel_syntax || !machine->has.grammar)
                           && machine->n_states <= SMALL_STATES && machine->n_edges <= SMALL_EDGES
                       ? SW_CHART_STATES
                       : SW_CHART_RULES;
  g_free (self->machine_name);
  self->machine_name = g_strdup (machine->name);
  self->has_machine = TRUE;

  sw_rule_scenes_set_shown (self->rules, FALSE);
  sw_state_scenes_set_shown (self->states, FALSE);
  sw_rule_scenes_set_machine (self->rules, compilation);
  sw_state_scenes_set_machine (self->states, compilation, around);
  sw_path_scenes_set_machine (self->path, compilation);
  self->has_rules = compilation->uses != NULL;
  apply_view (self);
  if (before != sw_scenes_get_view (self) || had_rules != self->has_rules)
    g_signal_emit_by_name (self, "view-changed");
}

void
sw_scenes_show_view (SwScenes *self, SwChartKind kind)
{
  if (kind == self->wanted)
    return;
  self->wanted = kind;
  /* Its handlers say what to reveal, so they come before the view's scene. */
  g_signal_emit_by_name (self, "view-changed");
  apply_view (self);
}

void
sw_scenes_pick_view (SwScenes *self, SwChartKind kind)
{
  self->pick = kind;
  sw_scenes_show_view (self, kind);
}

SwChartKind
sw_scenes_get_pick (SwScenes *self)
{
  return self->pick;
}

void
sw_scenes_set_room (SwScenes *self, double width, double height)
{
  sw_rule_scenes_set_room (self->rules, width, height);
  sw_state_scenes_set_room (self->states, (SwPoint){ width, height });
  sw_path_scenes_set_width (self->path, width);
}

void
sw_scenes_set_shows_bookkeeping (SwScenes *self, gboolean shows_bookkeeping)
{
  sw_state_scenes_set_shows_bookkeeping (self->states, shows_bookkeeping);
  sw_path_scenes_set_shows_bookkeeping (self->path, shows_bookkeeping);
}

SwRuleScenes *
sw_scenes_get_rules (SwScenes *self)
{
  return self->rules;
}

SwStateScenes *
sw_scenes_get_states (SwScenes *self)
{
  return self->states;
}

SwPathScenes *
sw_scenes_get_path (SwScenes *self)
{
  return self->path;
}

SwScene *
sw_scenes_get_scene (SwScenes *self)
{
  return self->scene;
}

SwChartKind
sw_scenes_get_scene_view (SwScenes *self)
{
  return self->scene_view;
}

gboolean
sw_scenes_is_current (SwScenes *self)
{
  return self->scene != NULL && self->scene == get_newest (self);
}

gboolean
sw_scenes_is_busy (SwScenes *self)
{
  return sw_rule_scenes_is_busy (self->rules) || sw_state_scenes_is_busy (self->states)
         || sw_path_scenes_is_busy (self->path);
}

const GError *
sw_scenes_get_error (SwScenes *self)
{
  switch (sw_scenes_get_view (self))
    {
    case SW_CHART_RULES:
      return sw_rule_scenes_get_error (self->rules);
    case SW_CHART_PATH:
      return sw_path_scenes_get_error (self->path);
    default:
      return sw_state_scenes_get_error (self->states);
    }
}

SwScenes *
sw_scenes_new (const SwLimits *limits)
{
  SwScenes *self = g_object_new (SW_TYPE_SCENES, NULL);

  self->rules = sw_rule_scenes_new ();
  self->states = sw_state_scenes_new (limits);
  self->path = sw_path_scenes_new ();
  sw_listen (self->rules, "changed", on_changed, self);
  sw_listen (self->states, "changed", on_changed, self);
  sw_listen (self->path, "changed", on_changed, self);
  return self;
}

static void
sw_scenes_dispose (GObject *object)
{
  SwScenes *self = SW_SCENES (object);

  self->has_machine = FALSE;
  g_object_run_dispose (G_OBJECT (self->rules));
  g_object_run_dispose (G_OBJECT (self->states));
  g_object_run_dispose (G_OBJECT (self->path));
  g_clear_pointer (&self->scene, sw_scene_unref);
  G_OBJECT_CLASS (sw_scenes_parent_class)->dispose (object);
}

static void
sw_scenes_finalize (GObject *object)
{
  SwScenes *self = SW_SCENES (object);

  g_object_unref (self->rules);
  g_object_unref (self->states);
  g_object_unref (self->path);
  g_free (self->machine_name);
  G_OBJECT_CLASS (sw_scenes_parent_class)->finalize (object);
}

static void
sw_scenes_class_init (SwScenesClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_scenes_dispose;
  G_OBJECT_CLASS (class)->finalize = sw_scenes_finalize;
  sw_signal_new (class, "changed");
  sw_signal_new (class, "view-changed");
}

static void
sw_scenes_init (SwScenes *self)
{
  self->pick = self->wanted = SW_N_CHART_KINDS;
  self->scene_view = SW_CHART_STATES;
}
