#include "ui/window/model/memory.h"

#include "engine/base/write-file.h"

static char *
dup_memory_path (void)
{
  return g_build_filename (g_get_user_state_dir (), "statewalk", "files.ini", NULL);
}

static GKeyFile *
load_memory (void)
{
  g_autofree char *path = dup_memory_path ();
  GKeyFile *memory = g_key_file_new ();

  g_key_file_load_from_file (memory, path, G_KEY_FILE_KEEP_COMMENTS, NULL);
  return memory;
}

/* Paths are stored as URIs, which are valid in a key file whatever bytes they hold. */
static char *
dup_uri (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  return g_file_get_uri (file);
}

static void
restore_project (SwProject *project, GKeyFile *memory, const char *group)
{
  g_auto (GStrv) uris = g_key_file_get_string_list (memory, group, "include-folders", NULL, NULL);
  g_autofree char *host = g_key_file_get_string (memory, group, "host", NULL);

  for (guint i = 0; uris != NULL && uris[i] != NULL; i++)
    {
      g_autofree char *folder = g_filename_from_uri (uris[i], NULL, NULL);
      if (folder != NULL)
        sw_project_add_include_folder (project, folder);
    }
  if (host != NULL && sw_project_get_options (project)->host == SW_HOST_UNKNOWN)
    sw_project_set_host (project, sw_host_from_id (host));
}

void
sw_memory_restore (SwWorkspace *workspace, const char *path)
{
  g_autoptr (GKeyFile) memory = load_memory ();
  g_autofree char *group = dup_uri (path);

  restore_project (sw_workspace_get_project (workspace), memory, group);
}

static void
store_project (SwProject *project, GKeyFile *memory, const char *group)
{
  const SwCompileOptions *options = sw_project_get_options (project);
  g_autoptr (GPtrArray) uris = g_ptr_array_new_null_terminated (1, g_free, TRUE);

  for (guint i = 0; options->include_folders[i] != NULL; i++)
    g_ptr_array_add (uris, dup_uri (options->include_folders[i]));
  g_key_file_set_string_list (memory, group, "include-folders", (const char *const *) uris->pdata,
                              uris->len);
  g_key_file_set_string (memory, group, "host",
                         options->host != SW_HOST_UNKNOWN ? sw_host_get_id (options->host) : "");
}

void
sw_memory_store (SwWorkspace *workspace)
{
  SwProject *project = sw_workspace_get_project (workspace);
  SwDocument *document = sw_project_get_document (project);

  if (document == NULL || sw_document_get_path (document) == NULL)
    return;

  g_autoptr (GKeyFile) memory = load_memory ();
  g_autofree char *group = dup_uri (sw_document_get_path (document));
  store_project (project, memory, group);

  gsize length;
  g_autofree char *text = g_key_file_to_data (memory, &length, NULL);
  g_autofree char *path = dup_memory_path ();
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GError) error = NULL;
  g_mkdir_with_parents (folder, 0700);
  if (!sw_write_file (path, text, length, NULL, &error))
    sw_workspace_say (workspace, "%s", error->message);
}
