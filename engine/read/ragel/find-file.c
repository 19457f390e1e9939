/* Finds the file that an include or import names. If it is missing, looks for one to suggest. */
#include "engine/base/escape.h"
#include "engine/read/ragel/parser.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_LEVELS_UP 3
#define MAX_LEVELS_DOWN 3
#define MAX_ENTRIES 5000

static gboolean
has_entry (const char *folder, const char *name, GFileTest test)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  return g_file_test (path, test);
}

static void
add_subfolders (GPtrArray *folders, const char *folder, const char *searched, guint *n_entries)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  const char *name;

  while (listing != NULL && (*n_entries)++ < MAX_ENTRIES
         && (name = g_dir_read_name (listing)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      if (name[0] != '.' && g_strcmp0 (path, searched) != 0
          && g_file_test (path, G_FILE_TEST_IS_DIR) && !g_file_test (path, G_FILE_TEST_IS_SYMLINK))
        g_ptr_array_add (folders, g_steal_pointer (&path));
    }
}

/* Breadth first, less the subfolder that has been searched. Of equals, the first by name wins. */
static char *
search_below (const char *top, const char *searched, const char *name, guint *n_entries)
{
  g_autoptr (GPtrArray) folders = g_ptr_array_new_with_free_func (g_free);
  const char *found = NULL;

  g_ptr_array_add (folders, g_strdup (top));
  for (guint depth = 0, i = 0; found == NULL && depth <= MAX_LEVELS_DOWN; depth++)
    for (guint end = folders->len; i < end; i++)
      {
        const char *folder = folders->pdata[i];

        if (has_entry (folder, name, G_FILE_TEST_IS_REGULAR)
            && (found == NULL || strcmp (folder, found) < 0))
          found = folder;
        if (found == NULL && depth < MAX_LEVELS_DOWN)
          add_subfolders (folders, folder, searched, n_entries);
      }
  return g_strdup (found);
}

/* What lies beside a repository, or directly in a home or a system folder, is another project's. */
static gboolean
may_climb (const char *folder, const char *parent)
{
  return !has_entry (folder, ".git", G_FILE_TEST_EXISTS) && strrchr (parent, '/') != parent
         && !g_str_equal (parent, g_get_home_dir ());
}

/* The nearest folder that has a file of this relative name, or NULL. It looks a few levels up and
 * down from the grammar's folder, within its repository, and gives up in a large tree. */
static char *
find_nearby_folder (const char *grammar_path, const char *name)
{
  g_autofree char *absolute = g_canonicalize_filename (grammar_path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  guint n_entries = 0;
  char *found;

  if (!g_file_test (absolute, G_FILE_TEST_IS_REGULAR))
    return NULL;
  found = search_below (folder, NULL, name, &n_entries);
  for (guint i = 0; found == NULL && i < MAX_LEVELS_UP; i++)
    {
      g_autofree char *searched = folder;

      folder = g_path_get_dirname (searched);
      if (!may_climb (searched, folder))
        break;
      found = search_below (folder, searched, name, &n_entries);
    }
  return found;
}

static SwSource *
find_overlay (const GPtrArray *overlays, const char *path)
{
  g_autofree char *wanted = NULL;

  if (overlays == NULL)
    return NULL;
  wanted = g_canonicalize_filename (path, NULL);
  for (guint i = 0; i < overlays->len; i++)
    {
      const SwSource *overlay = g_ptr_array_index (overlays, i);
      g_autofree char *canonical = g_canonicalize_filename (overlay->path, NULL);

      if (strcmp (canonical, wanted) == 0)
        return sw_source_new (path, overlay->text, overlay->length);
    }
  return NULL;
}

/* Returns NULL with no error if there is no such file. */
static SwSource *
load_source (SwRagelParser *parser, const char *path, GError **error)
{
  SwSource *source = g_hash_table_lookup (parser->sources_by_path, path);

  if (source != NULL)
    return source;
  source = find_overlay (parser->options->overlays, path);
  if (source == NULL && g_file_test (path, G_FILE_TEST_EXISTS))
    source = sw_source_load (path, parser->options->limits, error);
  if (source != NULL)
    {
      g_ptr_array_add (parser->file->sources, source);
      g_hash_table_insert (parser->sources_by_path, source->path, source);
    }
  return source;
}

/* Each ends with its '/', or is empty, so that paths are spelled as Ragel spells them. */
static GPtrArray *
list_folders (const SwRagelParser *parser, const SwSource *includer, const char *name)
{
  GPtrArray *folders = g_ptr_array_new_with_free_func (g_free);
  const char *const *more = parser->options->include_folders;
  const char *slash = strrchr (includer->path, '/');

  if (g_path_is_absolute (name))
    {
      g_ptr_array_add (folders, g_strdup (""));
      return folders;
    }
  g_ptr_array_add (folders, g_strndup (includer->path, slash ? slash + 1 - includer->path : 0));
  for (; more != NULL && *more != NULL; more++)
    g_ptr_array_add (folders, g_strconcat (*more, "/", NULL));
  return folders;
}

static void
append_advice (GString *out, const SwSource *includer, const char *name)
{
  g_autofree char *nearby = find_nearby_folder (includer->path, name);
  g_autofree char *shown = nearby != NULL ? sw_printable (nearby, -1) : NULL;

  g_string_append (out, "; ");
  if (nearby != NULL)
    /* Translators: follows "there is no file ... in the folder searched: ...; ". */
    g_string_append_printf (out, _ ("a folder nearby has one, so add it: -I %s"), shown);
  else
    g_string_append (out, _ ("add its folder with -I"));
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
  if (g_path_is_absolute (name->str))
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
  g_autoptr (GPtrArray) folders = list_folders (parser, span.source, name->str);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < folders->len && error == NULL; i++)
    {
      g_autofree char *path = g_strconcat (g_ptr_array_index (folders, i), name->str, NULL);
      SwSource *source = load_source (parser, path, &error);

      if (source != NULL)
        return source;
    }
  /* Going on would only report each name that the file was to define. */
  if (error != NULL)
    sw_ragel_parser_error (parser, span, "%s", error->message);
  else
    report_missing (parser, span, name, folders);
  sw_ragel_parser_stop (parser);
  return NULL;
}
