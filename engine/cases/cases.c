/* A list of cases, and their names. */
#include "engine/base/escape.h"
#include "engine/cases/cases-private.h"

#include <string.h>

#define MAX_NAME_CHARS 80

SwCases *
sw_cases_new (char *folder)
{
  SwCases *cases = g_atomic_rc_box_new0 (SwCases);

  cases->items = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_case_free);
  cases->folder = folder;
  cases->names = g_hash_table_new (g_str_hash, g_str_equal);
  return cases;
}

void
sw_cases_add (SwCases *cases, SwCase *a_case)
{
  g_ptr_array_add (cases->items, a_case);
  g_hash_table_insert (cases->names, a_case->name, a_case);
}

SwCases *
sw_cases_ref (SwCases *cases)
{
  return g_atomic_rc_box_acquire (cases);
}

static void
cases_clear (gpointer data)
{
  SwCases *cases = data;

  g_hash_table_unref (cases->names);
  g_ptr_array_unref (cases->items);
  g_clear_pointer (&cases->source, sw_source_unref);
  g_free (cases->folder);
}

void
sw_cases_unref (SwCases *cases)
{
  g_atomic_rc_box_release_full (cases, cases_clear);
}

char *
sw_cases_dup_default_path (const char *path)
{
  const char *slash = strrchr (path, G_DIR_SEPARATOR);
  const char *name = slash ? slash + 1 : path;
  const char *dot = strrchr (name, '.');
  g_autofree char *stem = dot && dot > name ? g_strndup (path, dot - path) : g_strdup (path);

  return g_strconcat (stem, ".cases", NULL);
}

char *
sw_cases_dup_path (const char *folder, const char *path)
{
  return g_path_is_absolute (path) ? g_strdup (path) : g_build_filename (folder, path, NULL);
}

void
sw_cases_list_paths (const SwCases *cases, GPtrArray *paths)
{
  for (guint i = 0; i < cases->items->len; i++)
    {
      const SwCase *a_case = cases->items->pdata[i];

      if (a_case->input_kind >= SW_CASE_FILE)
        g_ptr_array_add (paths, sw_cases_dup_path (cases->folder, a_case->input));
      if (a_case->log)
        g_ptr_array_add (paths, sw_cases_dup_path (cases->folder, a_case->log));
    }
}

const SwCase *
sw_cases_find (const SwCases *cases, const char *name)
{
  return g_hash_table_lookup (cases->names, name);
}

/* A group's name has no brackets and no control characters. */
static char *
make_valid_name (const char *wanted)
{
  g_autofree char *printable = sw_printable (wanted, -1);
  char *name = g_utf8_substring (printable, 0, MIN (g_utf8_strlen (printable, -1), MAX_NAME_CHARS));

  g_strstrip (g_strdelimit (g_strdelimit (name, "[", '('), "]", ')'));
  if (*name != '\0')
    return name;
  g_free (name);
  return g_strdup ("case");
}

char *
sw_cases_dup_free_name (const SwCases *cases, const char *wanted)
{
  g_autofree char *stem = make_valid_name (wanted);
  char *name = g_strdup (stem);

  for (guint number = 2; cases && sw_cases_find (cases, name); number++)
    {
      g_free (name);
      name = g_strdup_printf ("%s (%u)", stem, number);
    }
  return name;
}

void
sw_cases_avoid_names (const SwCases *cases, GPtrArray *items)
{
  g_autoptr (SwCases) taken = sw_cases_new (NULL);

  for (guint i = 0; cases && i < cases->items->len; i++)
    g_hash_table_add (taken->names, ((SwCase *) cases->items->pdata[i])->name);
  for (guint i = 0; i < items->len; i++)
    {
      SwCase *a_case = items->pdata[i];
      g_autofree char *wanted = a_case->name;

      a_case->name = sw_cases_dup_free_name (taken, wanted);
      g_hash_table_add (taken->names, a_case->name);
    }
}
