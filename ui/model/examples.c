#include "ui/model/examples.h"

#include <glib/gi18n-lib.h>

#define FOLDER "/org/statewalk/Statewalk/examples/"

static GBytes *
load (const char *file)
{
  g_autofree char *path = g_strconcat (FOLDER, file, NULL);
  return g_resources_lookup_data (path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
}

static GKeyFile *
load_index (void)
{
  g_autoptr (GBytes) bytes = load ("index.ini");
  GKeyFile *index = g_key_file_new ();

  g_key_file_load_from_bytes (index, bytes, G_KEY_FILE_NONE, NULL);
  return index;
}

static const char *
get_translated (GKeyFile *index, const char *file, const char *key)
{
  g_autofree char *text = g_key_file_get_string (index, file, key, NULL);
  return g_intern_string (text != NULL ? _ (text) : "");
}

static void
clear_example (gpointer example)
{
  g_free (((SwExample *) example)->file);
}

GArray *
sw_examples_list (void)
{
  g_autoptr (GKeyFile) index = load_index ();
  g_auto (GStrv) files = g_key_file_get_groups (index, NULL);
  GArray *examples = g_array_new (FALSE, FALSE, sizeof (SwExample));

  g_array_set_clear_func (examples, clear_example);
  for (guint i = 0; files[i] != NULL; i++)
    {
      SwExample example = { g_strdup (files[i]), get_translated (index, files[i], "Name"),
                            get_translated (index, files[i], "Comment") };
      g_array_append_val (examples, example);
    }
  return examples;
}

static void
set_input (GKeyFile *index, const char *file, SwWorkspace *workspace)
{
  SwReplay *replay = sw_workspace_get_replay (workspace);
  g_autofree char *text = g_key_file_get_value (index, file, "input", NULL);
  g_autofree char *keys = g_key_file_get_value (index, file, "keys", NULL);
  g_autoptr (SwAnswers) answers = sw_answers_new ();

  sw_replay_set_answers (replay, answers);
  sw_replay_set_input (replay, keys != NULL ? SW_INPUT_KEYS : SW_INPUT_TEXT,
                       keys != NULL ? keys : text);
}

gboolean
sw_examples_open (const char *file, SwWorkspace *workspace)
{
  g_autoptr (GKeyFile) index = load_index ();
  if (!g_key_file_has_group (index, file))
    return FALSE;

  g_autoptr (GBytes) bytes = load (file);
  g_autoptr (SwSource) source =
      sw_source_new (file, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
  g_autoptr (SwDocument) document = sw_document_new_unsaved (
      source, sw_project_get_limits (sw_workspace_get_project (workspace)));
  set_input (index, file, workspace);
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
    {
      g_autoptr (GKeyFile) index = load_index ();
      set_input (index, file, workspace);
    }
}
