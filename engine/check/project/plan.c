#include "engine/check/project/plan.h"

#include "engine/base/paths.h"
#include "engine/check/project/include-graph.h"
#include "engine/check/project/used-names.h"
#include "engine/check/project/walk.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct
{
  SwCheckPlan *plan;
  const SwCompileOptions *options;
  GPtrArray *excludes; /* of GPatternSpec */
  char *working_folder;
  SwIncludeGraph *graph;
  GPtrArray *asked;      /* of SwGraphFile: those that the paths stand for, in order */
  GHashTable *is_asked;  /* the same, as a set */
  GHashTable *fragments; /* from sw_include_graph_list_fragments() */
  GHashTable *noted;     /* the found folders that have had their note */
  SwUsedNames *used;
} Planner;

static void
task_free (gpointer data)
{
  SwCheckTask *task = data;

  sw_source_unref (task->source);
  g_hash_table_unref (task->used_names);
  g_free (task->spec);
  g_strfreev (task->include_folders);
  g_free (task);
}

void
sw_check_plan_free (SwCheckPlan *plan)
{
  g_ptr_array_unref (plan->tasks);
  g_ptr_array_unref (plan->diagnostics);
  g_hash_table_unref (plan->whole_files);
  g_hash_table_unref (plan->read_files);
  sw_folder_cache_free (plan->neighbours);
  g_free (plan);
}

static gboolean
is_excluded (const char *path, gconstpointer data)
{
  const Planner *planner = data;

  if (planner->excludes->len == 0)
    return FALSE;

  g_autofree char *absolute = g_canonicalize_filename (path, planner->working_folder);
  g_autofree char *relative = sw_path_dup_relative (planner->working_folder, absolute);
  g_autofree char *framed = g_strconcat ("/", relative, "/", NULL);
  g_autofree char *valid = g_utf8_make_valid (framed, -1);

  for (guint i = 0; i < planner->excludes->len; i++)
    if (g_pattern_spec_match_string (planner->excludes->pdata[i], valid))
      return TRUE;
  return FALSE;
}

static void
add_exclude (Planner *planner, const char *pattern)
{
  g_autofree char *absolute = g_canonicalize_filename (pattern, planner->working_folder);
  g_autofree char *relative = sw_path_dup_relative (planner->working_folder, absolute);
  g_autofree char *framed = g_strconcat ("*/", relative, "/*", NULL);
  g_autofree char *valid = g_utf8_make_valid (framed, -1);

  g_ptr_array_add (planner->excludes, g_pattern_spec_new (valid));
}

static void
add_error (Planner *planner, const GError *error)
{
  sw_diagnostics_add (planner->plan->diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 }, "%s",
                      error->message);
}

static void
ask_for (Planner *planner, SwGraphFile *file)
{
  if (g_hash_table_add (planner->is_asked, file))
    g_ptr_array_add (planner->asked, file);
}

static void
ask_for_file (Planner *planner, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SwSource) source = sw_source_find_overlay (planner->options->overlays, NULL, path);

  if (source == NULL)
    source = sw_source_load_argument (path, planner->options->limits, &error);
  if (source == NULL)
    add_error (planner, error);
  else
    ask_for (planner, sw_include_graph_add (planner->graph, source));
}

/* Most files with a table's extension are other data, which the graph need not hold. One that
 * cannot be read is taken for that too. */
static gboolean
is_other_data (const Planner *planner, const char *path, SwSource *source)
{
  g_autoptr (GPtrArray) outline = NULL;

  if (sw_path_may_include (path))
    return FALSE;
  outline = source != NULL ? sw_outline (source, planner->options) : NULL;
  return outline == NULL;
}

/* Returns whether the file holds a machine. */
static gboolean
ask_if_machine (Planner *planner, const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SwSource) source = sw_source_load (path, planner->options->limits, &error);
  SwGraphFile *file;

  if (is_other_data (planner, path, source))
    return FALSE;
  if (source == NULL)
    {
      add_error (planner, error);
      return FALSE;
    }
  file = sw_include_graph_add (planner->graph, source);
  if (file->outline != NULL)
    ask_for (planner, file);
  return file->outline != NULL;
}

static void
ask_for_folder (Planner *planner, const char *folder)
{
  GPtrArray *diagnostics = planner->plan->diagnostics;
  SwWalk walk = { .is_excluded = is_excluded, .data = planner, .diagnostics = diagnostics };
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);
  guint n_diagnostics = diagnostics->len;
  gboolean has_machine = FALSE;

  sw_walk_folder (&walk, folder, paths);
  for (guint i = 0; i < paths->len; i++)
    if (sw_path_may_be_machine (paths->pdata[i]))
      has_machine |= ask_if_machine (planner, paths->pdata[i]);
  if (!has_machine && diagnostics->len == n_diagnostics)
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 },
                        _ ("there is no grammar or table to check in the folder %s"), folder);
}

static void
note_found_folders (Planner *planner, const SwCheckTask *task)
{
  GStrv given = (GStrv) planner->options->include_folders;

  for (GStrv folder = task->include_folders + (given != NULL ? g_strv_length (given) : 0);
       *folder != NULL; folder++)
    if (g_hash_table_add (planner->noted, *folder))
      sw_diagnostics_add (planner->plan->diagnostics, SW_SEVERITY_NOTE, (SwSpan){ 0 },
                          _ ("%s is read as if with “-I %s”, the only folder of the project that "
                             "has what it includes"),
                          task->source->path, *folder);
}

static SwCheckTask *
add_task (Planner *planner, SwGraphFile *file, const char *spec)
{
  SwCheckTask *task = g_new (SwCheckTask, 1);

  *task = (SwCheckTask){
    .source = sw_source_ref (file->source),
    .compile = *planner->options,
    .used_names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                         (GDestroyNotify) g_hash_table_unref),
    .is_asked = g_hash_table_contains (planner->is_asked, file),
    .spec = g_strdup (spec),
    .include_folders = sw_graph_file_dup_include_folders (file, planner->options->include_folders),
  };
  task->compile.spec = task->spec;
  task->compile.include_folders = (const char *const *) task->include_folders;
  g_ptr_array_add (planner->plan->tasks, task);
  note_found_folders (planner, task);
  return task;
}

static guint
count_fragments (const Planner *planner, const SwGraphFile *file)
{
  guint count = 0;

  for (guint i = 0; file->outline != NULL && i < file->outline->len; i++)
    count += g_hash_table_contains (planner->fragments, file->outline->pdata[i]);
  return count;
}

static gboolean
is_all_fragments (const Planner *planner, const SwGraphFile *file)
{
  guint count = count_fragments (planner, file);

  return count > 0 && count == file->outline->len;
}

static gboolean
needs_task (const Planner *planner, const SwGraphFile *file, const SwSpec *spec)
{
  const SwSpecOutline *outline = sw_outline_find_spec (file->outline, spec->name);

  if (outline == NULL)
    return spec->n_instances > 0;
  /* Code that is written from no machine is an error, which the task will give. */
  return outline->has_write
         || (spec->n_instances > 0 && !g_hash_table_contains (planner->fragments, outline));
}

/* Returns whether the file has nothing to check by itself. */
static gboolean
add_spec_tasks (Planner *planner, SwGraphFile *file, const SwFile *tree)
{
  guint n_tasks = planner->plan->tasks->len;

  for (guint i = 0; i < tree->n_specs; i++)
    if (needs_task (planner, file, tree->specs[i]))
      sw_used_names_add_task (planner->used, file, tree->specs[i],
                              add_task (planner, file, tree->specs[i]->name)->used_names);
  return planner->plan->tasks->len == n_tasks;
}

/* NULL if it has no specification. */
static SwCompilation *
read_file (Planner *planner, SwGraphFile *file)
{
  g_auto (GStrv) folders =
      sw_graph_file_dup_include_folders (file, planner->options->include_folders);
  SwCompileOptions options = *planner->options;

  options.include_folders = (const char *const *) folders;
  return file->outline != NULL && file->outline->len > 0 ? sw_read (file->source, &options) : NULL;
}

/* An included file that cannot stand alone is a fragment, even with a write statement in it. */
static void
add_if_fragment (Planner *planner, SwGraphFile *file)
{
  g_autoptr (SwCompilation) read = NULL;

  if (file->includers->len == 0 || file->outline->len != 1 || is_all_fragments (planner, file)
      || !((SwSpecOutline *) file->outline->pdata[0])->has_write)
    return;
  read = read_file (planner, file);
  if (read->file != NULL && (read->file->undefined != NULL || !sw_file_has_instance (read->file)))
    g_hash_table_add (planner->fragments, file->outline->pdata[0]);
}

/* A fragment that nothing includes is never built, and its includer would say where its own
 * includes are. So one that is missing is only a warning. Returns whether that is the case. */
static gboolean
warn_of_orphan (Planner *planner, const SwGraphFile *file, const SwCompilation *read)
{
  const SwSpecOutline *spec = file->outline->pdata[0];
  /* Reading stops at a missing include. The errors before it may be of names that are not its own.
   */
  const SwDiagnostic *error =
      read->file == NULL ? read->diagnostics->pdata[read->diagnostics->len - 1] : NULL;

  if (error == NULL || error->cause != SW_CAUSE_MISSING_INCLUDE || file->outline->len > 1
      || spec->has_write || spec->has_main)
    return FALSE;
  sw_diagnostics_add (planner->plan->diagnostics, SW_SEVERITY_WARNING, error->span,
                      _ ("no file includes this fragment, and it is not checked: %s"),
                      error->message);
  return TRUE;
}

/* Reads a file for the names that it uses, and adds its tasks if it is to be checked. */
static void
plan_file (Planner *planner, SwGraphFile *file, gboolean is_checked)
{
  g_autoptr (SwCompilation) read = read_file (planner, file);

  sw_used_names_add_file (planner->used, file, read != NULL ? read->file : NULL);
  if (!is_checked || (read != NULL && warn_of_orphan (planner, file, read)))
    return;
  if (read != NULL && !read->has.grammar)
    for (guint i = 0; i < file->outline->len; i++)
      add_task (planner, file, ((SwSpecOutline *) file->outline->pdata[i])->name);
  else if (read == NULL || read->file == NULL || read->file->n_specs == 0)
    add_task (planner, file, NULL);
  else if (add_spec_tasks (planner, file, read->file) && file->includers->len == 0)
    sw_diagnostics_add (planner->plan->diagnostics, SW_SEVERITY_NOTE, (SwSpan){ 0 },
                        _ ("%s has no “:=”, and no file includes it, so only its syntax is "
                           "checked; --entry checks one of its definitions"),
                        file->source->path);
}

/* The files to read, in order. Those to check are also added to the set. */
static GPtrArray *
list_files (const Planner *planner, GHashTable *checked)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (NULL, NULL);
  GPtrArray *files = g_ptr_array_new ();

  for (guint a = 0; a < planner->asked->len; a++)
    {
      g_autoptr (GPtrArray) above = sw_graph_file_list_above (planner->asked->pdata[a]);
      gboolean needs_includers = count_fragments (planner, planner->asked->pdata[a]) > 0;

      for (guint i = 0; i < above->len; i++)
        {
          SwGraphFile *file = above->pdata[i];

          if (is_all_fragments (planner, file))
            continue;
          if (i == 0 || (needs_includers && !is_excluded (file->source->path, planner)))
            g_hash_table_add (checked, file);
          if ((i == 0 || !g_hash_table_contains (planner->is_asked, file))
              && g_hash_table_add (listed, file))
            g_ptr_array_add (files, file);
        }
    }
  return files;
}

static void
plan_whole_files (Planner *planner, gboolean will_edit)
{
  g_autoptr (GHashTable) checked = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) files = NULL;
  gboolean has_all_includers = TRUE;

  for (guint i = 0; i < planner->asked->len; i++)
    has_all_includers &=
        sw_include_graph_find_includers (planner->graph, planner->asked->pdata[i], will_edit);
  planner->fragments = sw_include_graph_list_fragments (planner->graph);
  for (guint i = 0; i < planner->asked->len; i++)
    {
      SwGraphFile *file = planner->asked->pdata[i];

      g_hash_table_add (planner->plan->whole_files, g_strdup (file->real_path));
      add_if_fragment (planner, file);
      if (has_all_includers && is_all_fragments (planner, file))
        sw_used_names_want_fragment (planner->used, file);
    }
  files = list_files (planner, checked);
  for (guint i = 0; i < files->len; i++)
    plan_file (planner, files->pdata[i], g_hash_table_contains (checked, files->pdata[i]));
  sw_used_names_finish (planner->used);
  g_hash_table_unref (planner->fragments);
}

SwCheckPlan *
sw_check_plan_new (const char *const *paths, const char *const *excludes,
                   const SwCompileOptions *given, gboolean will_edit)
{
  SwCheckPlan *plan = g_new0 (SwCheckPlan, 1);
  SwCompileOptions options = *given;
  g_autoptr (GPtrArray) patterns =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_pattern_spec_free);
  g_autofree char *working_folder = g_get_current_dir ();
  g_autoptr (SwIncludeGraph) graph = sw_include_graph_new (&options);
  g_autoptr (GPtrArray) asked = g_ptr_array_new ();
  g_autoptr (GHashTable) is_asked = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) noted = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (SwUsedNames) used = sw_used_names_new (graph);
  Planner planner = { plan,  &options, patterns,       working_folder, graph,
                      asked, is_asked, .noted = noted, .used = used };

  plan->neighbours = options.neighbours = sw_folder_cache_new ();
  plan->tasks = g_ptr_array_new_with_free_func (task_free);
  plan->diagnostics = sw_diagnostics_new ();
  plan->whole_files = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  for (; excludes != NULL && *excludes != NULL; excludes++)
    add_exclude (&planner, *excludes);
  for (; *paths != NULL; paths++)
    if (is_excluded (*paths, &planner))
      continue;
    else if (g_file_test (*paths, G_FILE_TEST_IS_DIR))
      ask_for_folder (&planner, *paths);
    else
      ask_for_file (&planner, *paths);

  if (options.spec == NULL && options.entry == NULL)
    plan_whole_files (&planner, will_edit);
  else
    for (guint i = 0; i < asked->len; i++)
      add_task (&planner, asked->pdata[i], options.spec);
  plan->read_files = sw_include_graph_list_paths (graph);
  return plan;
}
