#include "app/commands/diff/includers.h"

#include "engine/check/project/plan.h"
#include "engine/git/repository.h"

static void
includer_free (gpointer data)
{
  SwIncluder *includer = data;

  g_free (includer->location);
  g_free (includer->spec);
  g_strfreev (includer->include_folders);
  g_free (includer);
}

static void
add (GPtrArray *includers, const char *location, const char *spec, GStrv folders)
{
  SwIncluder *includer = g_new (SwIncluder, 1);

  *includer = (SwIncluder){ g_strdup (location), g_strdup (spec), g_strdupv (folders) };
  g_ptr_array_add (includers, includer);
}

static gboolean
is_same_place (const char *a, const char *b)
{
  g_autofree char *first = sw_dup_real_path (a);
  g_autofree char *second = sw_dup_real_path (b);

  return g_strcmp0 (first, second) == 0;
}

static gboolean
is_at (gconstpointer includer, gconstpointer location)
{
  return is_same_place (((const SwIncluder *) includer)->location, location);
}

void
sw_includers_add_beside (GPtrArray *includers, const SwSource *source)
{
  g_auto (GStrv) locations = sw_dup_includers_beside (source);

  for (guint i = 0; locations[i] != NULL; i++)
    if (!g_ptr_array_find_with_equal_func (includers, locations[i], is_at, NULL))
      add (includers, locations[i], NULL, NULL);
}

static void
add_planned (GPtrArray *includers, const char *location, const SwCompileOptions *options)
{
  g_autoptr (SwCheckPlan) plan =
      sw_check_plan_new ((const char *[]){ location, NULL }, NULL, options, FALSE);
  guint n_given = options->include_folders ? g_strv_length ((GStrv) options->include_folders) : 0;

  for (guint i = 0; i < plan->tasks->len; i++)
    {
      const SwCheckTask *task = plan->tasks->pdata[i];
      GStrv found = (GStrv) task->compile.include_folders + n_given;
      guint n_in_file = 0;

      for (guint j = 0; j < plan->tasks->len; j++)
        n_in_file += ((SwCheckTask *) plan->tasks->pdata[j])->source == task->source;
      if (!task->is_asked || (*found != NULL && n_in_file == 1))
        add (includers, task->source->location, n_in_file > 1 ? task->compile.spec : NULL, found);
    }
}

GPtrArray *
sw_includers_list (const SwVersions *versions, const SwCompileOptions *options)
{
  GPtrArray *includers = g_ptr_array_new_with_free_func (includer_free);

  add_planned (includers, versions->sources[1]->location, options);
  sw_includers_add_beside (includers, versions->sources[1]);
  sw_includers_add_beside (includers, versions->sources[0]);
  return includers;
}

gboolean
sw_versions_have (const SwVersions *versions, const SwSource *source)
{
  return source != NULL
         && (is_same_place (source->location, versions->sources[0]->location)
             || is_same_place (source->location, versions->sources[1]->location));
}
