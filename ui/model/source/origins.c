#include "ui/model/source/origins.h"

#include "ui/model/base/job.h"

struct SwOrigins
{
  const SwLimits *limits;
  SwMachine *machines[SW_ORIGINS_APART + 1];
  SwJob *building;
  void (*ready) (gpointer data);
  gpointer data;
};

typedef struct
{
  SwCompilation *compilation;
  SwOriginMode mode;
  const SwLimits *limits;
  SwMachine *machine;
} Build;

static void start (SwOrigins *self, SwCompilation *compilation, SwOriginMode mode);

static void
build_free (gpointer data)
{
  Build *build = data;

  g_clear_pointer (&build->machine, sw_machine_unref);
  sw_compilation_unref (build->compilation);
  g_free (build);
}

static void
build_work (gpointer data, GCancellable *cancellable)
{
  Build *build = data;

  build->machine =
      sw_compilation_rebuild (build->compilation, build->mode, build->limits, cancellable);
}

static void
build_done (gpointer owner, gpointer data)
{
  SwOrigins *self = owner;
  Build *build = data;

  if (build->machine != NULL)
    {
      self->machines[build->mode] = g_steal_pointer (&build->machine);
      if (build->mode == SW_ORIGINS_MERGED && build->compilation->has.grammar)
        start (self, build->compilation, SW_ORIGINS_APART);
      self->ready (self->data);
    }
  build_free (build);
}

static void
start (SwOrigins *self, SwCompilation *compilation, SwOriginMode mode)
{
  static const SwJobType type = { build_work, build_done, build_free };
  Build *build = g_new (Build, 1);

  *build = (Build){ sw_compilation_ref (compilation), mode, self->limits, NULL };
  sw_job_start (&self->building, &type, build, self, 0);
}

SwOrigins *
sw_origins_new (SwCompilation *compilation, const SwLimits *limits, void (*ready) (gpointer data),
                gpointer data)
{
  SwOrigins *self = g_new (SwOrigins, 1);

  *self = (SwOrigins){ .limits = limits, .ready = ready, .data = data };
  start (self, compilation, SW_ORIGINS_MERGED);
  return self;
}

void
sw_origins_free (SwOrigins *self)
{
  sw_job_cancel (&self->building);
  for (guint i = 0; i < G_N_ELEMENTS (self->machines); i++)
    g_clear_pointer (&self->machines[i], sw_machine_unref);
  g_free (self);
}

SwMachine *
sw_origins_get (const SwOrigins *self, SwOriginMode mode)
{
  return self->machines[mode];
}

gboolean
sw_origins_is_busy (const SwOrigins *self)
{
  return self->building != NULL;
}
