#include "ui/model/chart/path-scenes.h"

#include "engine/base/install.h"
#include "ui/model/base/job.h"
#include "ui/model/base/signals.h"

/* All that a path is made from. It holds references. */
typedef struct
{
  SwCompilation *compilation;
  SwTimeline *timeline;
  SwPathOptions options;
} Request;

struct _SwPathScenes
{
  GObject parent_instance;

  Request request;
  gboolean is_shown;
  gboolean has_new_options; /* since the last layout began */
  SwJob *making;
  SwScene *scene;
  GError *error;
};

G_DEFINE_FINAL_TYPE (SwPathScenes, sw_path_scenes, G_TYPE_OBJECT)

typedef struct
{
  Request request;
  SwScene *scene;
  GError *error;
} PathJob;

static void update (SwPathScenes *self);

static void
request_clear_run (Request *request)
{
  g_clear_pointer (&request->timeline, sw_timeline_unref);
  g_clear_pointer (&request->options.parser, sw_parser_unref);
}

static void
path_job_free (gpointer data)
{
  PathJob *job = data;

  request_clear_run (&job->request);
  sw_compilation_unref (job->request.compilation);
  g_clear_pointer (&job->scene, sw_scene_unref);
  g_clear_error (&job->error);
  g_free (job);
}

static void
path_job_work (gpointer data, GCancellable *cancellable)
{
  PathJob *job = data;
  Request *request = &job->request;
  g_autofree char *helper = sw_install_locate (SW_LOCATION_HELPERS, "statewalk-draw");
  SwLayoutChild child = { helper, cancellable };

  request->options.cancellable = cancellable;
  job->scene = sw_path_scene_new (request->compilation, request->timeline, &request->options,
                                  sw_layout_solve_in_child, &child, &job->error);
}

static void
path_job_done (gpointer owner, gpointer data)
{
  SwPathScenes *self = owner;
  PathJob *job = data;
  gboolean has_moved = job->request.options.position != self->request.options.position;

  g_clear_pointer (&self->scene, sw_scene_unref);
  self->scene = g_steal_pointer (&job->scene);
  self->error = g_steal_pointer (&job->error);
  path_job_free (job);
  if (has_moved || self->has_new_options)
    update (self);
  g_signal_emit_by_name (self, "changed");
}

/* A running layout is left to finish, or fast stepping would never show one. */
static void
update (SwPathScenes *self)
{
  static const SwJobType type = { path_job_work, path_job_done, path_job_free };
  Request *request = &self->request;

  if (!self->is_shown || request->timeline == NULL || self->making != NULL || self->error != NULL
      || (self->scene != NULL && !self->has_new_options
          && sw_path_scene_has_position (self->scene, request->options.position)))
    return;

  PathJob *job = g_new0 (PathJob, 1);
  job->request = (Request){ sw_compilation_ref (request->compilation),
                            sw_timeline_ref (request->timeline), request->options };
  if (request->options.parser != NULL)
    sw_parser_ref (request->options.parser);
  self->has_new_options = FALSE;
  sw_job_start (&self->making, &type, job, self, 0);
  g_signal_emit_by_name (self, "changed");
}

static void
forget_run (SwPathScenes *self)
{
  sw_job_cancel (&self->making);
  request_clear_run (&self->request);
  g_clear_pointer (&self->scene, sw_scene_unref);
  g_clear_error (&self->error);
}

void
sw_path_scenes_set_machine (SwPathScenes *self, SwCompilation *compilation)
{
  forget_run (self);
  g_clear_pointer (&self->request.compilation, sw_compilation_unref);
  self->request.compilation = sw_compilation_ref (compilation);
}

void
sw_path_scenes_follow (SwPathScenes *self, SwCursor *cursor, SwParser *parser)
{
  if (sw_cursor_get_timeline (cursor) != self->request.timeline)
    {
      forget_run (self);
      self->request.timeline = sw_timeline_ref (sw_cursor_get_timeline (cursor));
      self->request.options.parser = parser != NULL ? sw_parser_ref (parser) : NULL;
    }
  self->request.options.position = sw_cursor_get_position (cursor);
  update (self);
}

void
sw_path_scenes_set_shown (SwPathScenes *self, gboolean is_shown)
{
  self->is_shown = is_shown;
  if (!is_shown && self->making != NULL)
    {
      sw_job_cancel (&self->making);
      self->has_new_options = TRUE;
    }
  update (self);
}

void
sw_path_scenes_set_width (SwPathScenes *self, double width)
{
  self->has_new_options |= width != self->request.options.width;
  self->request.options.width = width;
  update (self);
}

void
sw_path_scenes_set_shows_bookkeeping (SwPathScenes *self, gboolean shows_bookkeeping)
{
  self->has_new_options |= shows_bookkeeping != self->request.options.shows_bookkeeping;
  self->request.options.shows_bookkeeping = shows_bookkeeping;
  update (self);
}

SwScene *
sw_path_scenes_get_scene (SwPathScenes *self)
{
  return self->scene;
}

SwPathOptions
sw_path_scenes_get_options (SwPathScenes *self)
{
  return self->request.options;
}

gboolean
sw_path_scenes_is_busy (SwPathScenes *self)
{
  return self->making != NULL;
}

const GError *
sw_path_scenes_get_error (SwPathScenes *self)
{
  return self->error;
}

SwPathScenes *
sw_path_scenes_new (void)
{
  return g_object_new (SW_TYPE_PATH_SCENES, NULL);
}

static void
sw_path_scenes_dispose (GObject *object)
{
  SwPathScenes *self = SW_PATH_SCENES (object);

  forget_run (self);
  self->is_shown = FALSE;
  g_clear_pointer (&self->request.compilation, sw_compilation_unref);
  G_OBJECT_CLASS (sw_path_scenes_parent_class)->dispose (object);
}

static void
sw_path_scenes_class_init (SwPathScenesClass *class)
{
  G_OBJECT_CLASS (class)->dispose = sw_path_scenes_dispose;
  sw_signal_new (class, "changed");
}

static void
sw_path_scenes_init (G_GNUC_UNUSED SwPathScenes *self)
{
}
