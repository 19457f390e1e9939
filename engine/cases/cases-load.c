/* Loads cases from a file, or makes them of the files in a folder. */
#include "engine/cases/cases-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

/* Sorted, and without hidden files. */
static GPtrArray *
list_names (const char *path, GError **error)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, error);
  GPtrArray *names;
  const char *name;

  if (!folder)
    return NULL;
  names = g_ptr_array_new_with_free_func (g_free);
  while ((name = g_dir_read_name (folder)))
    if (name[0] != '.')
      g_ptr_array_add (names, g_strdup (name));
  g_ptr_array_sort (names, compare_names);
  return names;
}

static void
add_sample (SwCases *cases, const char *relative, SwVerdict verdict)
{
  SwCase *a_case = g_new0 (SwCase, 1);

  a_case->name = g_strdup (relative);
  a_case->input_kind = SW_CASE_FILE;
  a_case->input = g_strdup (relative);
  a_case->verdict = verdict;
  sw_cases_add (cases, a_case);
}

/* A folder that is named for a verdict sets it. A link to a folder is not followed, since it may
 * lead back up. */
static gboolean
add_folder (SwCases *cases, const char *below, SwVerdict verdict, GError **error)
{
  g_autofree char *folder = g_build_filename (cases->folder, below, NULL);
  g_autofree char *own_name = g_path_get_basename (folder);
  g_autoptr (GPtrArray) names = list_names (folder, error);

  sw_verdict_parse (own_name, &verdict);
  for (guint i = 0; names && i < names->len; i++)
    {
      g_autofree char *relative = g_build_filename (below, names->pdata[i], NULL);
      g_autofree char *path = g_build_filename (folder, names->pdata[i], NULL);

      if (g_file_test (path, G_FILE_TEST_IS_REGULAR))
        add_sample (cases, relative, verdict);
      else if (g_file_test (path, G_FILE_TEST_IS_DIR) && !g_file_test (path, G_FILE_TEST_IS_SYMLINK)
               && !add_folder (cases, relative, verdict, error))
        return FALSE;
    }
  return names != NULL;
}

static SwCases *
load_samples (const char *folder, GPtrArray *diagnostics)
{
  g_autoptr (SwCases) cases = sw_cases_new (g_strdup (folder));
  g_autoptr (GError) error = NULL;

  if (!add_folder (cases, "", SW_VERDICT_ACCEPTED, &error))
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 }, "%s", error->message);
  else if (cases->items->len == 0)
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 },
                        _ ("the folder %s holds no sample input"), folder);
  else
    return g_steal_pointer (&cases);
  return NULL;
}

SwCases *
sw_cases_load (const char *path, const SwLimits *limits, GPtrArray *diagnostics)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SwSource) source = NULL;

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return load_samples (path, diagnostics);
  source = sw_source_load (path, limits, &error);
  if (source)
    return sw_cases_parse (source, diagnostics);
  sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 }, "%s", error->message);
  return NULL;
}
