#include "app/commands/diff/includers.h"

#include "app/cli/program.h"
#include "app/cli/report.h"
#include "engine/base/paths.h"
#include "engine/check/project/plan.h"
#include "engine/git/repository.h"

#include <glib/gi18n-lib.h>
#include <string.h>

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

static void
add_beside (GPtrArray *includers, const SwSource *source)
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

/* Of parser.rl and parser.java.rl, the first is likelier the main one. */
static int
compare_lengths (gconstpointer a, gconstpointer b)
{
  return (int) strlen ((*(SwIncluder *const *) a)->location)
         - (int) strlen ((*(SwIncluder *const *) b)->location);
}

static GPtrArray *
list_includers (const SwVersions *versions, const SwCompileOptions *options)
{
  GPtrArray *includers = g_ptr_array_new_with_free_func (includer_free);

  add_planned (includers, versions->sources[1]->location, options);
  g_ptr_array_sort (includers, compare_lengths);
  add_beside (includers, versions->sources[1]);
  add_beside (includers, versions->sources[0]);
  return includers;
}

static gboolean
is_version (const SwVersions *versions, const SwSource *source)
{
  return source != NULL
         && (is_same_place (source->location, versions->sources[0]->location)
             || is_same_place (source->location, versions->sources[1]->location));
}

/* How much a comparison through an includer tells of the fragment, the least first. */
typedef enum
{
  UNRELATED,
  EQUAL,
  UNDECIDED,
  BROKEN,
  INCLUDER_CHANGED,
  FRAGMENT_CHANGED,
} Outcome;

static gboolean
reads_fragment (const SwDiffTask *pair, const SwVersions *fragment)
{
  for (guint side = 0; side < 2; side++)
    for (guint i = 0; i < pair->compilations[side]->machine->sources->len; i++)
      if (is_version (fragment, pair->compilations[side]->machine->sources->pdata[i]))
        return TRUE;
  return FALSE;
}

/* An includer that is a fragment itself adds its own includers to the list. */
static Outcome
compare_includer (const SwDiffCommand *options, const SwVersions *fragment, SwDiffTask *pair,
                  GPtrArray *list)
{
  g_autoptr (GError) error = NULL;
  const SwCompilation *failed;

  if (!sw_diff_task_load (options, (char *[]){ pair->includer->location, NULL }, &pair->versions,
                          &error))
    {
      if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
        return UNRELATED;
      sw_fail_with_error (error);
      return BROKEN;
    }
  if ((failed = sw_diff_task_compile (options, pair)))
    {
      if (sw_diagnostics_find_error (failed->diagnostics)->cause != SW_CAUSE_FRAGMENT)
        return BROKEN;
      add_beside (list, failed->source);
      return UNRELATED;
    }
  if (!reads_fragment (pair, fragment))
    return UNRELATED;
  if (!sw_diff_task_run (options, pair))
    return BROKEN;
  for (guint i = 0; i < pair->diff->changes->len; i++)
    for (guint side = 0; side < 2; side++)
      if (is_version (fragment, ((SwChange *) pair->diff->changes->pdata[i])->places[side].source))
        return FRAGMENT_CHANGED;
  if (pair->diff->kind == SW_DIFF_UNKNOWN)
    return UNDECIDED;
  return pair->diff->kind == SW_DIFF_EQUAL ? EQUAL : INCLUDER_CHANGED;
}

/* One that was found under another name has an absolute location. */
static char *
dup_includer_path (const SwDiffTask *pair)
{
  const char *location = pair->versions.sources[1]->location;
  g_autofree char *here = sw_path_dup_real (".");

  return g_path_is_absolute (location) && !g_path_is_absolute (pair->includer->location)
             ? sw_path_dup_relative (here, location)
             : g_strdup (location);
}

static void
note_includer (const SwDiffTask *pair, const SwVersions *fragment, const char *others)
{
  g_autofree char *location = dup_includer_path (pair);
  g_autoptr (GString) note = g_string_new (NULL);

  if (!is_version (fragment, pair->versions.sources[1]))
    g_string_printf (note, _ ("%s is a fragment, so it is compared through %s, which includes it"),
                     fragment->sources[1]->location, location);
  else
    g_string_printf (note,
                     _ ("%s is read as if with “-I %s”, the only folder of the project that "
                        "has what it includes"),
                     location, pair->includer->include_folders[0]);
  if (*others != '\0')
    g_string_append_printf (note, _ ("; it is also included by %s"), others);
  sw_report (stderr, SW_SEVERITY_NOTE, (SwSpan){ 0 }, note->str);
}

int
sw_diff_through_includers (const SwDiffCommand *options, const SwDiffTask *alone)
{
  g_auto (GStrv) folders = sw_diff_command_dup_folders (options, NULL, 1);
  const SwCompileOptions search = { .host = options->compile[1].host,
                                    .include_folders = (const char *const *) folders,
                                    .limits = options->compile[1].limits };
  g_autoptr (GPtrArray) includers = list_includers (&alone->versions, &search);
  g_autoptr (GString) others = g_string_new (NULL);
  g_auto (SwDiffTask) best = { 0 };
  g_autofree char *through = NULL;
  Outcome most = UNRELATED;

  for (guint i = 0; i < includers->len && most != FRAGMENT_CHANGED; i++)
    {
      SwDiffTask pair = { .includer = includers->pdata[i] };
      Outcome outcome = compare_includer (options, &alone->versions, &pair, includers);

      sw_diff_task_clear (outcome > most ? &best : &pair);
      if (outcome > most)
        best = pair;
      most = MAX (most, outcome);
    }
  if (most == UNRELATED)
    sw_diff_task_report (options, alone);
  if (!best.compilations[0])
    return SW_EXIT_ERROR;
  for (guint i = 0; i < includers->len; i++)
    {
      const char *location = ((SwIncluder *) includers->pdata[i])->location;

      if (!g_str_equal (location, best.includer->location))
        g_string_append_printf (others, "%s%s", others->len > 0 ? ", " : "", location);
    }
  note_includer (&best, &alone->versions, others->str);
  if (!sw_diff_task_report (options, &best) || !best.diff)
    return SW_EXIT_ERROR;
  if (!is_version (&alone->versions, best.versions.sources[1]))
    through = dup_includer_path (&best);
  return sw_diff_task_print (options, &best, through);
}
