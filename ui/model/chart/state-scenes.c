#include "ui/model/chart/state-scenes.h"

#include "engine/base/install.h"
#include "ui/chart/statechart/statechart-view.h"
#include "ui/model/base/job.h"
#include "ui/model/base/signals.h"
#include "ui/model/chart/folds.h"

/* A chart of up to this many edges is mostly ready so soon that a neighbourhood would only flash
 * by, so the neighbourhood waits. It also waits when a whole chart is being replaced. */
#define QUICK_EDGES 300
#define NEARBY_DELAY_MS 250

struct _SwStateScenes
{
  GObject parent_instance;

  const SwLimits *limits;
  char *helper;
  SwCompilation *compilation;
  const SwMachine *machine; /* the compilation's */
  guint32 around;
  gboolean is_shown;
  gboolean nearby_only;
  gboolean shows_bookkeeping;
  gboolean is_nested;
  SwPoint room;
  SwFolds *folds; /* of the compilation, while it is nested */

  SwScene *scene;
  SwScene *whole; /* of the machine, once it is ready */
  GError *error;
  SwJob *making_whole;
  SwJob *making_nearby;
  guint nearby_delay_id;
};

G_DEFINE_FINAL_TYPE (SwStateScenes, sw_state_scenes, G_TYPE_OBJECT)

static void make_nearby (SwStateScenes *self);

static void
stop_nearby (SwStateScenes *self)
{
  sw_job_cancel (&self->making_nearby);
  g_clear_handle_id (&self->nearby_delay_id, g_source_remove);
}

static void
show (SwStateScenes *self, SwScene *scene)
{
  g_autoptr (SwScene) old = self->scene;
  self->scene = sw_scene_ref (scene);
}

static void
take_whole (SwStateScenes *self, SwScene *scene)
{
  if (scene == NULL)
    {
      if (self->nearby_delay_id != 0)
        make_nearby (self);
      return;
    }
  self->whole = sw_scene_ref (scene);
  if (!sw_state_scenes_get_nearby_only (self))
    {
      stop_nearby (self);
      show (self, scene);
    }
}

static void
take_nearby (SwStateScenes *self, SwScene *scene, guint32 around)
{
  if (scene == NULL)
    return;
  show (self, scene);
  if (around != self->around && !sw_scene_locate (scene, sw_part_of_state (self->around), NULL))
    make_nearby (self);
}

typedef struct
{
  SwCompilation *compilation;
  SwChartOptions options;
  guint8 *folded; /* NULL for a flat chart */
  SwPoint room;
  char *helper;
  SwScene *scene;
  GError *error;
} Layout;

static void
layout_free (gpointer data)
{
  Layout *layout = data;

  sw_compilation_unref (layout->compilation);
  g_free (layout->folded);
  g_free (layout->helper);
  g_clear_pointer (&layout->scene, sw_scene_unref);
  g_clear_error (&layout->error);
  g_free (layout);
}

static void
make_scene (gpointer data, GCancellable *cancellable)
{
  Layout *layout = data;

  SwLayoutChild child = { layout->helper, cancellable };

  if (layout->folded != NULL)
    layout->scene = sw_statechart_scene_new (layout->compilation, layout->folded, layout->room,
                                             sw_layout_solve_in_child, &child, &layout->error);
  else
    layout->scene = sw_states_scene_new (layout->compilation, &layout->options,
                                         sw_layout_solve_in_child, &child, &layout->error);
}

static void
on_scene_made (gpointer owner, gpointer data)
{
  SwStateScenes *self = owner;
  Layout *layout = data;

  if (layout->error != NULL)
    {
      g_clear_error (&self->error);
      self->error = g_steal_pointer (&layout->error);
    }
  if (layout->options.around == SW_NONE)
    take_whole (self, layout->scene);
  else
    take_nearby (self, layout->scene, layout->options.around);
  layout_free (layout);
  g_signal_emit_by_name (self, "changed");
}

static void
start_layout (SwStateScenes *self, SwJob **slot, guint32 around)
{
  static const SwJobType type = { make_scene, on_scene_made, layout_free };
  Layout layout = { .compilation = sw_compilation_ref (self->compilation),
                    .options = { .start = self->compilation->start,
                                 .around = around,
                                 .limits = self->limits,
                                 .shows_bookkeeping = self->shows_bookkeeping },
                    .room = self->room,
                    .helper = g_strdup (self->helper) };

  if (self->is_nested)
    layout.folded =
        g_memdup2 (sw_folds_get (self->folds), self->compilation->statechart->n_vertices);
  sw_job_start (slot, &type, g_memdup2 (&layout, sizeof layout), self, 0);
}

static void
make_nearby (SwStateScenes *self)
{
  stop_nearby (self);
  start_layout (self, &self->making_nearby, self->around);
}

static gboolean
on_nearby_delay_over (gpointer self)
{
  make_nearby (self);
  return G_SOURCE_REMOVE;
}

static void
lay_out (SwStateScenes *self)
{
  gboolean shows_whole = self->scene != NULL && sw_scene_get_view (self->scene)->is_whole;

  stop_nearby (self);
  g_clear_error (&self->error);
  sw_job_cancel (&self->making_whole);
  if (!self->is_shown || self->machine == NULL)
    return;
  if (sw_state_scenes_get_nearby_only (self))
    make_nearby (self);
  else if (self->whole != NULL)
    show (self, self->whole);
  else if (self->is_nested)
    start_layout (self, &self->making_whole, SW_NONE);
  else
    {
      if (shows_whole || self->machine->n_edges <= QUICK_EDGES)
        self->nearby_delay_id = g_timeout_add (NEARBY_DELAY_MS, on_nearby_delay_over, self);
      else
        make_nearby (self);
      start_layout (self, &self->making_whole, SW_NONE);
    }
  g_signal_emit_by_name (self, "changed");
}

static void
lay_out_anew (SwStateScenes *self)
{
  g_clear_pointer (&self->whole, sw_scene_unref);
  lay_out (self);
}

static gboolean
is_drawn (const SwMachine *machine, guint32 state)
{
  return state < machine->n_states && state != machine->error;
}

void
sw_state_scenes_set_machine (SwStateScenes *self, SwCompilation *compilation, guint32 around)
{
  g_autoptr (SwCompilation) old = self->compilation;

  self->compilation = sw_compilation_ref (compilation);
  self->machine = compilation->machine;
  self->around = is_drawn (self->machine, around) ? around : compilation->start;
  self->is_nested = sw_statechart_view_suits (compilation);
  if (self->is_nested)
    sw_folds_set_compilation (self->folds, compilation);
  lay_out_anew (self);
}

void
sw_state_scenes_show_state (SwStateScenes *self, guint32 state)
{
  if (self->machine == NULL || !is_drawn (self->machine, state) || state == self->around)
    return;

  /* A running layout is left to finish, or fast stepping would never show one. */
  self->around = state;
  if (self->is_nested && sw_folds_follow (self->folds, state))
    lay_out_anew (self);
  else if (!self->is_nested && self->is_shown && self->making_nearby == NULL
           && sw_state_scenes_is_current (self)
           && !sw_scene_locate (self->scene, sw_part_of_state (state), NULL))
    make_nearby (self);
}

void
sw_state_scenes_set_nearby_only (SwStateScenes *self, gboolean nearby_only)
{
  if (self->nearby_only == nearby_only)
    return;
  self->nearby_only = nearby_only;
  lay_out (self);
}

void
sw_state_scenes_set_room (SwStateScenes *self, SwPoint room)
{
  if (room.x == self->room.x)
    return;
  self->room = room;
  if (self->is_nested
      && (self->whole == NULL || !sw_statechart_scene_suits_room (self->whole, room)))
    lay_out_anew (self);
}

void
sw_state_scenes_set_shown (SwStateScenes *self, gboolean is_shown)
{
  if (self->is_shown == is_shown)
    return;
  self->is_shown = is_shown;
  lay_out (self);
}

void
sw_state_scenes_set_shows_bookkeeping (SwStateScenes *self, gboolean shows_bookkeeping)
{
  if (self->shows_bookkeeping == shows_bookkeeping)
    return;
  self->shows_bookkeeping = shows_bookkeeping;
  lay_out_anew (self);
}

gboolean
sw_state_scenes_get_nearby_only (SwStateScenes *self)
{
  return self->nearby_only && !self->is_nested;
}

gboolean
sw_state_scenes_is_nested (SwStateScenes *self)
{
  return self->is_nested;
}

gboolean
sw_state_scenes_toggle (SwStateScenes *self, guint32 vertex)
{
  if (!self->is_nested || !sw_folds_toggle (self->folds, vertex))
    return FALSE;
  lay_out_anew (self);
  return TRUE;
}

void
sw_state_scenes_reveal (SwStateScenes *self, guint32 vertex)
{
  if (self->is_nested && sw_folds_reveal (self->folds, vertex))
    lay_out_anew (self);
}

SwScene *
sw_state_scenes_get_scene (SwStateScenes *self)
{
  return self->scene;
}

gboolean
sw_state_scenes_is_current (SwStateScenes *self)
{
  return self->scene != NULL && sw_scene_get_view (self->scene)->machine == self->machine;
}

gboolean
sw_state_scenes_is_busy (SwStateScenes *self)
{
  return self->making_whole != NULL || self->making_nearby != NULL;
}

const GError *
sw_state_scenes_get_error (SwStateScenes *self)
{
  return self->error;
}

SwStateScenes *
sw_state_scenes_new (const SwLimits *limits)
{
  SwStateScenes *self = g_object_new (SW_TYPE_STATE_SCENES, NULL);
  self->limits = limits;
  return self;
}

static void
sw_state_scenes_dispose (GObject *object)
{
  SwStateScenes *self = SW_STATE_SCENES (object);

  stop_nearby (self);
  sw_job_cancel (&self->making_whole);
  g_clear_pointer (&self->compilation, sw_compilation_unref);
  self->machine = NULL;
  self->is_nested = FALSE;
  g_clear_pointer (&self->folds, sw_folds_free);
  g_clear_pointer (&self->scene, sw_scene_unref);
  g_clear_pointer (&self->whole, sw_scene_unref);
  g_clear_pointer (&self->helper, g_free);
  g_clear_error (&self->error);
  G_OBJECT_CLASS (sw_state_scenes_parent_class)->dispose (object);
}

static void
sw_state_scenes_class_init (SwStateScenesClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_state_scenes_dispose;
  sw_signal_new (class, "changed");
}

static void
sw_state_scenes_init (SwStateScenes *self)
{
  self->helper = sw_install_locate (SW_LOCATION_HELPERS, "statewalk-draw");
  self->folds = sw_folds_new ();
  self->room = SW_SCREEN_ROOM;
}
