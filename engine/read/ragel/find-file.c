/* Finds the file that an include or import names. If it is missing, looks for one to suggest. */
#include "engine/base/escape.h"
#include "engine/base/file-system.h"
#include "engine/base/paths.h"
#include "engine/read/ragel/parse.h"
#include "engine/read/ragel/parser.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_LEVELS_UP 3
#define MAX_LEVELS_DOWN 3
#define MAX_ENTRIES 5000

static gboolean
has_entry (SwFileSystem *files, const char *folder, const char *name, GFileTest test)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return sw_file_system_test (files, path, test);
}

static void
add_subfolders (SwFileSystem *files, GPtrArray *folders, const char *folder, const char *searched,
                guint *n_entries)
{
  g_auto (GStrv) names = *n_entries < MAX_ENTRIES ? sw_file_system_list (files, folder) : NULL;

  for (guint i = 0; (*n_entries)++ < MAX_ENTRIES && names != NULL && names[i] != NULL; i++)
    {
      g_autofree char *path = g_build_filename (folder, names[i], NULL);

      if (names[i][0] != '.' && g_strcmp0 (path, searched) != 0
          && sw_file_system_test (files, path, G_FILE_TEST_IS_DIR)
          && !sw_file_system_test (files, path, G_FILE_TEST_IS_SYMLINK))
        g_ptr_array_add (folders, g_steal_pointer (&path));
    }
}

/* Breadth first, less the subfolder that has been searched. Of equals, the first by name wins. */
static char *
search_below (SwFileSystem *files, const char *top, const char *searched, const char *name,
              guint *n_entries)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  const char *found = NULL;

  g_ptr_array_add (folders, g_strdup (top));
  for (guint depth = 0, i = 0; found == NULL && depth <= MAX_LEVELS_DOWN; depth++)
    for (guint end = folders->len; i < end; i++)
      {
        const char *folder = folders->pdata[i];

        if (has_entry (files, folder, name, G_FILE_TEST_IS_REGULAR)
            && (found == NULL || strcmp (folder, found) < 0))
          found = folder;
        if (found == NULL && depth < MAX_LEVELS_DOWN)
          add_subfolders (files, folders, folder, searched, n_entries);
      }
  return g_strdup (found);
}

/* What lies beside a repository, or directly in a home or a system folder, is another project's. */
static gboolean
may_climb (SwFileSystem *files, const char *folder, const char *parent)
{
  return !has_entry (files, folder, ".git", G_FILE_TEST_EXISTS) && !sw_folder_is_shared (parent);
}

/* The nearest folder that has a file of this relative name, or NULL. It looks a few levels up and
 * down from the grammar's folder, within its repository, and gives up in a large tree. */
static char *
find_nearby_folder (const SwSource *grammar, const char *name)
{
  SwFileSystem *files = grammar->files;
  g_autofree char *absolute = g_canonicalize_filename (grammar->location, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  guint n_entries = 0;
  char *found;

  if (!sw_file_system_test (files, absolute, G_FILE_TEST_IS_REGULAR))
    return NULL;
  found = search_below (files, folder, NULL, name, &n_entries);
  for (guint i = 0; found == NULL && i < MAX_LEVELS_UP; i++)
    {
      g_autofree char *searched = folder;

      folder = g_path_get_dirname (searched);
      if (!may_climb (files, searched, folder))
        break;
      found = search_below (files, folder, searched, name, &n_entries);
    }
  return found;
}

/* Returns NULL with no error if there is no such file. */
static SwSource *
load_source (SwRagelParser *parser, SwFileSystem *files, const char *path, GError **error)
{
  SwSource *source = g_hash_table_lookup (parser->sources_by_path, path);

  if (source != NULL)
    return source;
  source = sw_source_find_overlay (parser->options->overlays, files, path);
  if (source == NULL && sw_file_system_test (files, path, G_FILE_TEST_EXISTS))
    source = sw_file_system_load (files, path, parser->options->limits, error);
  if (source != NULL)
    {
      g_ptr_array_add (parser->file->sources, source);
      g_hash_table_insert (parser->sources_by_path, source->location, source);
    }
  return source;
}

/* Each ends with its '/', or is empty, so that paths are spelled as Ragel spells them. */
static GPtrArray *
list_folders (const SwSource *includer, const char *name, const char *const *more)
{
  GPtrArray *folders = g_ptr_array_new_with_free_func (g_free);
  const char *slash = strrchr (includer->location, '/');

  if (g_path_is_absolute (name))
    {
      g_ptr_array_add (folders, g_strdup (""));
      return folders;
    }
  g_ptr_array_add (folders,
                   g_strndup (includer->location, slash ? slash + 1 - includer->location : 0));
  for (; more != NULL && *more != NULL; more++)
    g_ptr_array_add (folders, g_strconcat (*more, "/", NULL));
  return folders;
}

char *
sw_locate_ragel_include (const SwSource *includer, const char *name, const char *const *more)
{
  g_autoptr (GPtrArray) folders = list_folders (includer, name, more);

  for (guint i = 0; i < folders->len; i++)
    {
      g_autofree char *path = g_strconcat (g_ptr_array_index (folders, i), name, NULL);

      if (sw_file_system_test (includer->files, path, G_FILE_TEST_EXISTS))
        return g_steal_pointer (&path);
    }
  return NULL;
}

static void
append_advice (GString *out, const SwSource *includer, const char *name)
{
  g_autofree char *nearby = find_nearby_folder (includer, name);
  g_autofree char *shown = nearby != NULL ? sw_printable (nearby, -1) : NULL;

  g_string_append (out, "; ");
  if (nearby != NULL)
    /* Translators: follows "there is no file ... in the folder searched: ...; ". */
    g_string_append_printf (out, _ ("a folder nearby has one, so add it: -I %s"), shown);
  else
    g_string_append (out, _ ("add its folder with -I"));
}

static gboolean
is_on_disk (const GPtrArray *folders, const char *name)
{
  for (guint i = 0; i < folders->len; i++)
    if (has_entry (NULL, folders->pdata[i], name, G_FILE_TEST_EXISTS))
      return TRUE;
  return FALSE;
}

static void
report_missing (SwRagelParser *parser, SwSpan span, const GString *name, const GPtrArray *folders)
{
  g_autofree char *shown = sw_printable (name->str, (gssize) name->len);
  g_autoptr (GString) searched = g_string_new (NULL);
  SwDiagnostic *diagnostic;

  for (guint i = 0; i < folders->len; i++)
    {
      g_autofree char *folder = g_canonicalize_filename (g_ptr_array_index (folders, i), NULL);

      g_string_append (searched, i > 0 ? ", " : "");
      sw_append_printable (searched, folder, -1);
    }
  if (!g_path_is_absolute (name->str))
    append_advice (searched, span.source, name->str);
  if (span.source->files != NULL && is_on_disk (folders, name->str))
    diagnostic = sw_ragel_parser_error (
        parser, span, _ ("there is no file “%s” in this revision, only in the working tree"),
        shown);
  else if (g_path_is_absolute (name->str))
    diagnostic = sw_ragel_parser_error (parser, span, _ ("there is no file “%s”"), shown);
  else
    diagnostic = sw_ragel_parser_error (
        parser, span,
        g_dngettext (GETTEXT_PACKAGE, "there is no file “%s” in the folder searched: %s",
                     "there is no file “%s” in the folders searched: %s", folders->len),
        shown, searched->str);
  if (diagnostic != NULL)
    diagnostic->cause = SW_CAUSE_MISSING_INCLUDE;
}

SwSource *
sw_ragel_parser_open_file (SwRagelParser *parser, SwSpan span)
{
  g_autoptr (GString) name = sw_decode_string (span);
  g_autoptr (GPtrArray) folders =
      list_folders (span.source, name->str, parser->options->include_folders);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < folders->len && error == NULL; i++)
    {
      g_autofree char *path = g_strconcat (g_ptr_array_index (folders, i), name->str, NULL);
      SwSource *source = load_source (parser, span.source->files, path, &error);

      if (source != NULL)
        return source;
    }
  if (error != NULL)
    sw_ragel_parser_error (parser, span, "%s", error->message);
  else
    report_missing (parser, span, name, folders);
  parser->current->has_lost_names = TRUE;
  return NULL;
}
