#include "ui/model/storage/bundle.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

static const char *const folders[] = {
  [SW_BUNDLE_EXAMPLES] = "/org/statewalk/Statewalk/examples/",
  [SW_BUNDLE_TEMPLATES] = "/org/statewalk/Statewalk/templates/",
};

/* The source has the path given. */
static SwSource *
load (SwBundle bundle, const char *file, const char *path)
{
  g_autofree char *resource = g_strconcat (folders[bundle], file, NULL);
  g_autoptr (GBytes) bytes = g_resources_lookup_data (resource, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);

  return sw_source_new (path, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static GKeyFile *
get_index (SwBundle bundle)
{
  static GKeyFile *indices[SW_N_BUNDLES];

  if (indices[bundle] == NULL)
    {
      g_autoptr (SwSource) text = load (bundle, "index.ini", "");
      indices[bundle] = g_key_file_new ();
      g_key_file_load_from_data (indices[bundle], text->text, text->length, G_KEY_FILE_NONE, NULL);
    }
  return indices[bundle];
}

GStrv
sw_bundle_list (SwBundle bundle)
{
  g_auto (GStrv) files = g_key_file_get_groups (get_index (bundle), NULL);
  g_autoptr (GStrvBuilder) offered = g_strv_builder_new ();

  for (guint i = 0; files[i] != NULL; i++)
    if (!g_key_file_get_boolean (get_index (bundle), files[i], "NoDisplay", NULL))
      g_strv_builder_add (offered, files[i]);
  return g_strv_builder_end (offered);
}

static const char *
get_translated (SwBundle bundle, const char *file, const char *key)
{
  g_autofree char *text = g_key_file_get_string (get_index (bundle), file, key, NULL);

  return g_intern_string (text != NULL ? _ (text) : "");
}

const char *
sw_bundle_get_title (SwBundle bundle, const char *file)
{
  return get_translated (bundle, file, "Name");
}

const char *
sw_bundle_get_summary (SwBundle bundle, const char *file)
{
  return get_translated (bundle, file, "Comment");
}

static void
set_input (SwBundle bundle, const char *file, SwWorkspace *workspace)
{
  SwRunner *runner = workspace->runner;
  g_autofree char *text = g_key_file_get_value (get_index (bundle), file, "input", NULL);
  g_autofree char *keys = g_key_file_get_value (get_index (bundle), file, "keys", NULL);

  sw_runner_set_answers (runner, NULL);
  sw_runner_set_input (runner, keys != NULL ? SW_INPUT_KEYS : SW_INPUT_TEXT,
                       keys != NULL ? keys : text);
}

gboolean
sw_bundle_open (SwBundle bundle, const char *file, SwWorkspace *workspace)
{
  if (!g_key_file_has_group (get_index (bundle), file))
    return FALSE;

  g_autoptr (SwSource) source = load (bundle, file, file);
  g_autoptr (SwDocument) document =
      sw_document_new_unsaved (source, sw_project_get_limits (workspace->project));
  set_input (bundle, file, workspace);
  sw_workspace_open (workspace, document);
  return TRUE;
}

void
sw_bundle_suggest_input (SwDocument *document, SwWorkspace *workspace)
{
  for (SwBundle bundle = 0; bundle < SW_N_BUNDLES; bundle++)
    {
      g_auto (GStrv) files = g_key_file_get_groups (get_index (bundle), NULL);

      for (guint i = 0; files[i] != NULL; i++)
        {
          g_autoptr (SwSource) source = load (bundle, files[i], files[i]);
          if (sw_sources_have_same_bytes (source, sw_document_get_source (document)))
            set_input (bundle, files[i], workspace);
        }
    }
}

/* A broken link is not free. */
static gboolean
is_free (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  GStatBuf status;

  return g_lstat (path, &status) != 0 && errno == ENOENT
         && g_file_test (folder, G_FILE_TEST_IS_DIR);
}

/* Higher is better, and 0 is of no use. Of two endings that fit, the longer tells more: ".go.rl".
 */
static guint
rate_template (const char *file, const char *path, SwHost host)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  const char *name = g_str_has_suffix (lower, ".ragel") ? ".rl" : lower;
  const char *ending = strchr (file, '.');
  g_autofree char *own_host =
      g_key_file_get_string (get_index (SW_BUNDLE_TEMPLATES), file, "host", NULL);

  if (own_host != NULL && host != SW_HOST_UNKNOWN && g_str_equal (own_host, sw_host_get_id (host))
      && g_str_has_suffix (name, strrchr (file, '.')))
    return G_MAXUINT;
  return g_str_has_suffix (name, ending) ? strlen (ending) : 0;
}

SwSource *
sw_bundle_start_file (const char *path, SwHost host)
{
  g_auto (GStrv) files = g_key_file_get_groups (get_index (SW_BUNDLE_TEMPLATES), NULL);
  const char *best = NULL;
  guint best_rating = 0;

  for (guint i = 0; files[i] != NULL; i++)
    {
      guint rating = rate_template (files[i], path, host);
      if (rating > best_rating)
        {
          best = files[i];
          best_rating = rating;
        }
    }
  return best != NULL && is_free (path) ? load (SW_BUNDLE_TEMPLATES, best, path) : NULL;
}
