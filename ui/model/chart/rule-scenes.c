#include "ui/model/chart/rule-scenes.h"

#include "engine/base/install.h"
#include "ui/model/base/job.h"
#include "ui/model/base/signals.h"
#include "ui/model/chart/open-boxes.h"

#define DEFAULT_WIDTH 1200
#define DEFAULT_HEIGHT 700
/* A pointer that only passes over a list opens nothing. */
#define REVEAL_DELAY_MS 350

struct _SwRuleScenes
{
  GObject parent_instance;

  SwCompilation *compilation;
  gboolean is_shown;
  double width;
  double height;
  SwReadings *readings;
  SwIndices wanted; /* the uses to reveal */
  guint32 wanted_later;
  guint reveal_id;

  SwJob *making;
  SwRules *rules; /* of the compilation, once they are ready */
  GError *error;
  SwOpenBoxes *boxes;
  gboolean is_first_picture;
  SwScene *scene;
};

G_DEFINE_FINAL_TYPE (SwRuleScenes, sw_rule_scenes, G_TYPE_OBJECT)

static void
lay_out (SwRuleScenes *self)
{
  g_clear_pointer (&self->scene, sw_scene_unref);
  self->scene = sw_rules_scene_new (self->rules, sw_open_boxes_get (self->boxes), self->width);
  g_signal_emit_by_name (self, "changed");
}

static gboolean
has_begun (const SwReadings *readings)
{
  return readings->current.length > 0 || readings->has_failed;
}

static void
update (SwRuleScenes *self)
{
  gboolean has_changed = self->scene == NULL;

  if (!self->is_shown || self->rules == NULL)
    return;
  if (self->scene == NULL && self->is_first_picture)
    sw_open_boxes_start_over (self->boxes, self->width, self->height);
  if (self->readings != NULL && (!self->is_first_picture || has_begun (self->readings)))
    has_changed |= sw_open_boxes_follow (self->boxes, self->readings);
  for (guint32 i = 0; i < self->wanted.length; i++)
    if (sw_open_boxes_reveal (self->boxes, self->wanted.items[i]))
      {
        has_changed = TRUE;
        self->is_first_picture = FALSE;
      }
  self->wanted.length = 0;
  if (has_changed)
    lay_out (self);
}

typedef struct
{
  SwCompilation *compilation;
  char *helper;
  SwRules *rules;
  GError *error;
} RulesJob;

static void
rules_job_free (gpointer data)
{
  RulesJob *job = data;

  g_clear_pointer (&job->rules, sw_rules_unref);
  g_clear_error (&job->error);
  sw_compilation_unref (job->compilation);
  g_free (job->helper);
  g_free (job);
}

static void
rules_job_work (gpointer data, GCancellable *cancellable)
{
  RulesJob *job = data;
  SwLayoutChild child = { job->helper, cancellable };

  job->rules = sw_rules_new (job->compilation, job->compilation->start, sw_layout_solve_in_child,
                             &child, &job->error);
}

static void
rules_job_done (gpointer owner, gpointer data)
{
  SwRuleScenes *self = owner;
  RulesJob *job = data;

  self->rules = g_steal_pointer (&job->rules);
  self->error = g_steal_pointer (&job->error);
  rules_job_free (job);
  if (self->rules != NULL)
    sw_open_boxes_set_rules (self->boxes, self->compilation, self->rules);
  update (self);
  if (self->scene == NULL)
    g_signal_emit_by_name (self, "changed");
}

static void
make_rules (SwRuleScenes *self)
{
  static const SwJobType type = { rules_job_work, rules_job_done, rules_job_free };

  if (!self->is_shown || self->rules != NULL || self->making != NULL)
    return;

  RulesJob *job = g_new0 (RulesJob, 1);
  job->compilation = sw_compilation_ref (self->compilation);
  job->helper = sw_install_locate (SW_LOCATION_HELPERS, "statewalk-draw");
  g_clear_error (&self->error);
  sw_job_start (&self->making, &type, job, self, 0);
}

static void
forget_machine (SwRuleScenes *self)
{
  sw_job_cancel (&self->making);
  g_clear_handle_id (&self->reveal_id, g_source_remove);
  g_clear_pointer (&self->scene, sw_scene_unref);
  g_clear_pointer (&self->rules, sw_rules_unref);
  g_clear_pointer (&self->readings, sw_readings_unref);
  g_clear_pointer (&self->compilation, sw_compilation_unref);
  g_clear_error (&self->error);
  sw_indices_clear (&self->wanted);
}

/* If not, the picture is of other rules, and few of its open boxes would be found again. */
static gboolean
have_same_root (const SwCompilation *a, const SwCompilation *b)
{
  return g_strcmp0 (a->machine->name, b->machine->name) == 0
         && g_strcmp0 (a->only != NULL ? a->only->name : NULL,
                       b->only != NULL ? b->only->name : NULL)
                == 0;
}

void
sw_rule_scenes_set_machine (SwRuleScenes *self, SwCompilation *compilation)
{
  if (self->compilation == NULL || !have_same_root (self->compilation, compilation))
    self->is_first_picture = TRUE;
  forget_machine (self);
  self->compilation = sw_compilation_ref (compilation);
  make_rules (self);
}

void
sw_rule_scenes_set_shown (SwRuleScenes *self, gboolean is_shown)
{
  self->is_shown = is_shown;
  make_rules (self);
  update (self);
}

void
sw_rule_scenes_set_room (SwRuleScenes *self, double width, double height)
{
  if (width != self->width || (height != self->height && self->is_first_picture))
    g_clear_pointer (&self->scene, sw_scene_unref);
  self->width = width;
  self->height = height;
  update (self);
}

void
sw_rule_scenes_follow (SwRuleScenes *self, SwReadings *readings)
{
  g_autoptr (SwReadings) old = self->readings;

  self->readings = readings != NULL ? sw_readings_ref (readings) : NULL;
  if (self->is_shown && self->scene != NULL && readings != NULL && has_begun (readings))
    self->is_first_picture = FALSE;
  update (self);
}

void
sw_rule_scenes_reveal (SwRuleScenes *self, const guint32 *uses, guint32 n_uses)
{
  self->wanted.length = 0;
  for (guint32 i = 0; i < n_uses; i++)
    sw_vector_push (&self->wanted, uses[i]);
  update (self);
}

static gboolean
on_reveal_delay_over (gpointer data)
{
  SwRuleScenes *self = data;

  self->reveal_id = 0;
  sw_rule_scenes_reveal (self, &self->wanted_later, 1);
  return G_SOURCE_REMOVE;
}

void
sw_rule_scenes_reveal_later (SwRuleScenes *self, guint32 use)
{
  g_clear_handle_id (&self->reveal_id, g_source_remove);
  self->wanted_later = use;
  if (use != SW_NONE && self->is_shown)
    self->reveal_id = g_timeout_add (REVEAL_DELAY_MS, on_reveal_delay_over, self);
}

void
sw_rule_scenes_show_overview (SwRuleScenes *self)
{
  g_clear_pointer (&self->readings, sw_readings_unref);
  g_clear_pointer (&self->scene, sw_scene_unref);
  self->is_first_picture = TRUE;
  update (self);
}

gboolean
sw_rule_scenes_toggle (SwRuleScenes *self, guint32 use)
{
  if (self->scene == NULL || !sw_open_boxes_toggle (self->boxes, use))
    return FALSE;
  self->is_first_picture = FALSE;
  lay_out (self);
  return TRUE;
}

gboolean
sw_rule_scenes_can_toggle (SwRuleScenes *self, guint32 use)
{
  return self->scene != NULL && sw_open_boxes_can_toggle (self->boxes, use);
}

gboolean
sw_rule_scenes_is_open (SwRuleScenes *self, guint32 use)
{
  return self->scene != NULL && sw_open_boxes_is_open (self->boxes, use);
}

SwScene *
sw_rule_scenes_get_scene (SwRuleScenes *self)
{
  return self->scene;
}

gboolean
sw_rule_scenes_is_first_picture (SwRuleScenes *self)
{
  return self->is_first_picture;
}

gboolean
sw_rule_scenes_is_busy (SwRuleScenes *self)
{
  return self->making != NULL;
}

const GError *
sw_rule_scenes_get_error (SwRuleScenes *self)
{
  return self->error;
}

SwRuleScenes *
sw_rule_scenes_new (void)
{
  return g_object_new (SW_TYPE_RULE_SCENES, NULL);
}

static void
sw_rule_scenes_dispose (GObject *object)
{
  SwRuleScenes *self = SW_RULE_SCENES (object);

  forget_machine (self);
  self->is_shown = FALSE;
  g_clear_pointer (&self->boxes, sw_open_boxes_free);
  G_OBJECT_CLASS (sw_rule_scenes_parent_class)->dispose (object);
}

static void
sw_rule_scenes_class_init (SwRuleScenesClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_rule_scenes_dispose;
  sw_signal_new (class, "changed");
}

static void
sw_rule_scenes_init (SwRuleScenes *self)
{
  self->width = DEFAULT_WIDTH;
  self->height = DEFAULT_HEIGHT;
  self->boxes = sw_open_boxes_new ();
}
