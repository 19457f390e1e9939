#include "ui/model/storage/examples.h"

#include <glib/gi18n-lib.h>

#define FOLDER "/org/statewalk/Statewalk/examples/"

static GBytes *
load (const char *file)
{
  g_autofree char *path = g_strconcat (FOLDER, file, NULL);
  return g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

static GKeyFile *
get_index (void)
{
  static GKeyFile *index;

  if (index == NULL)
    {
      g_autoptr (GBytes) bytes = load ("index.ini");
      index = g_key_file_new ();
      g_key_file_load_from_bytes (index, bytes, G_KEY_FILE_NONE, NULL);
    }
  return index;
}

GStrv
sw_examples_list (void)
{
  return g_key_file_get_groups (get_index (), NULL);
}

static const char *
get_translated (const char *file, const char *key)
{
  g_autofree char *text = g_key_file_get_string (get_index (), file, key, NULL);

  return g_intern_string (text != NULL ? _ (text) : "");
}

const char *
sw_example_get_title (const char *file)
{
  return get_translated (file, "Name");
}

const char *
sw_example_get_summary (const char *file)
{
  return get_translated (file, "Comment");
}

static void
set_input (const char *file, SwWorkspace *workspace)
{
  SwRunner *runner = workspace->runner;
  g_autofree char *text = g_key_file_get_value (get_index (), file, "input", NULL);
  g_autofree char *keys = g_key_file_get_value (get_index (), file, "keys", NULL);

  sw_runner_set_answers (runner, NULL);
  sw_runner_set_input (runner, keys != NULL ? SW_INPUT_KEYS : SW_INPUT_TEXT,
                       keys != NULL ? keys : text);
}

gboolean
sw_examples_open (const char *file, SwWorkspace *workspace)
{
  if (!g_key_file_has_group (get_index (), file))
    return FALSE;

  g_autoptr (GBytes) bytes = load (file);
  g_autoptr (SwSource) source =
      sw_source_new (file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_autoptr (SwDocument) document =
      sw_document_new_unsaved (source, sw_project_get_limits (workspace->project));
  set_input (file, workspace);
  sw_workspace_open (workspace, document);
  return TRUE;
}

void
sw_examples_suggest_input (SwDocument *document, SwWorkspace *workspace)
{
  const SwSource *source = sw_document_get_source (document);
  const char *file = sw_document_get_name (document);
  g_autoptr (GBytes) bytes = load (file);
  g_autoptr (GBytes) own = g_bytes_new_static (source->text, source->length);

  if (bytes != NULL && g_bytes_equal (bytes, own))
    set_input (file, workspace);
}
