#include "ui/model/storage/drafts.h"

#include "engine/base/write-file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

/* A draft is a GVariant of the file's path, or the name of a text that is no file; its bytes when
 * it was last loaded or saved; and its bytes now. The extension is the format's version. */
#define DRAFT_TYPE "(ayayay)"
#define EXTENSION ".draft1"
#define DRAFT_PATH_KEY "draft-path"

static char *
dup_root (void)
{
  return g_build_filename (g_get_user_state_dir (), "statewalk", "drafts", NULL);
}

/* A descriptor that holds the folder's lock, or -1. */
static int
lock_folder (const char *path)
{
  int fd = open (path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  if (fd < 0 || flock (fd, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK)
    return fd;
  close (fd);
  return -1;
}

static char *own_folder;

static char *
dup_new_draft_path (void)
{
  g_autofree char *id = g_uuid_string_random ();

  if (own_folder == NULL)
    {
      g_autofree char *root = dup_root ();
      own_folder = g_build_filename (root, id, NULL);
    }
  return g_strconcat (own_folder, "/", id, EXTENSION, NULL);
}

static void
make_own_folder (void)
{
  if (g_file_test (own_folder, G_FILE_TEST_IS_DIR))
    return;
  g_mkdir_with_parents (own_folder, 0700);
  lock_folder (own_folder); /* until the process ends */
}

static const char *
get_identity (SwDocument *document)
{
  const char *path = sw_document_get_path (document);

  return path != NULL ? path : sw_document_get_saved (document)->path;
}

/* Writing */

static GVariant *
new_bytes (const SwSource *source)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, source->text, source->length, 1);
}

void
sw_drafts_delete (SwDocument *document)
{
  g_autofree char *path = g_object_steal_data (G_OBJECT (document), DRAFT_PATH_KEY);

  if (path != NULL)
    g_unlink (path);
}

gboolean
sw_drafts_write (SwDocument *document, GError **error)
{
  if (!sw_document_is_modified (document))
    {
      sw_drafts_delete (document);
      return TRUE;
    }
  if (g_object_get_data (G_OBJECT (document), DRAFT_PATH_KEY) == NULL)
    g_object_set_data_full (G_OBJECT (document), DRAFT_PATH_KEY, dup_new_draft_path (), g_free);

  g_autoptr (GVariant) draft = g_variant_ref_sink (g_variant_new (
      "(^ay@ay@ay)", get_identity (document), new_bytes (sw_document_get_saved (document)),
      new_bytes (sw_document_get_source (document))));
  make_own_folder ();
  return sw_write_file (g_object_get_data (G_OBJECT (document), DRAFT_PATH_KEY),
                        g_variant_get_data (draft), g_variant_get_size (draft), NULL, error);
}

/* Reading */

typedef struct
{
  const char *file; /* the draft's own */
  SwSource *saved;  /* both have the document's identity as their path */
  SwSource *edited;
} Orphan;

/* Returns TRUE to end the search. */
typedef gboolean (*Visitor) (const Orphan *orphan, gpointer data);

static SwSource *
new_source (const char *identity, GVariant *draft, gsize field)
{
  g_autoptr (GVariant) bytes = g_variant_get_child_value (draft, field);
  gsize length;
  const char *text = g_variant_get_fixed_array (bytes, &length, 1);

  return sw_source_new (identity, length > 0 ? text : "", length);
}

static gboolean
visit_file (const char *path, Visitor visit, gpointer data)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  if (file == NULL)
    return FALSE;

  g_autoptr (GBytes) bytes = g_mapped_file_get_bytes (file);
  g_autoptr (GVariant) draft =
      g_variant_ref_sink (g_variant_new_from_bytes (G_VARIANT_TYPE (DRAFT_TYPE), bytes, FALSE));
  const char *identity;
  g_variant_get_child (draft, 0, "^&ay", &identity);
  if (*identity == '\0')
    return FALSE;

  g_autoptr (SwSource) saved = new_source (identity, draft, 1);
  g_autoptr (SwSource) edited = new_source (identity, draft, 2);
  return visit (&(Orphan){ path, saved, edited }, data);
}

static gboolean
visit_folder (const char *folder, Visitor visit, gpointer data)
{
  int lock = g_strcmp0 (folder, own_folder) != 0 ? lock_folder (folder) : -1;
  if (lock < 0)
    return FALSE;

  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  gboolean is_done = FALSE;
  const char *name;
  while (!is_done && files != NULL && (name = g_dir_read_name (files)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);
      is_done = g_str_has_suffix (name, EXTENSION) && visit_file (path, visit, data);
    }
  g_rmdir (folder); /* only if it is empty */
  close (lock);
  return is_done;
}

static gboolean
visit_orphans (Visitor visit, gpointer data)
{
  g_autofree char *root = dup_root ();
  g_autoptr (GDir) folders = g_dir_open (root, 0, NULL);
  const char *name;

  while (folders != NULL && (name = g_dir_read_name (folders)) != NULL)
    {
      g_autofree char *folder = g_build_filename (root, name, NULL);
      if (visit_folder (folder, visit, data))
        return TRUE;
    }
  return FALSE;
}

static gboolean
restore_if_own (const Orphan *orphan, gpointer document)
{
  if (!g_str_equal (orphan->saved->path, get_identity (document)))
    return FALSE;

  /* Taken over by renaming, which needs no room on the disk. */
  char *path = dup_new_draft_path ();
  make_own_folder ();
  if (g_rename (orphan->file, path) != 0)
    {
      g_free (path);
      path = g_strdup (orphan->file);
    }
  g_object_set_data_full (document, DRAFT_PATH_KEY, path, g_free);
  sw_document_restore (document, orphan->saved, orphan->edited);
  return TRUE;
}

gboolean
sw_drafts_restore (SwDocument *document)
{
  return visit_orphans (restore_if_own, document);
}

static gboolean
collect_saved (const Orphan *orphan, gpointer sources)
{
  g_ptr_array_add (sources, sw_source_ref (orphan->saved));
  return FALSE;
}

GPtrArray *
sw_drafts_open_orphans (const SwLimits *limits)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_source_unref);
  GPtrArray *documents = g_ptr_array_new_with_free_func (g_object_unref);

  visit_orphans (collect_saved, sources);
  for (guint i = 0; i < sources->len; i++)
    {
      SwSource *saved = sources->pdata[i];
      g_ptr_array_add (documents, g_path_is_absolute (saved->path)
                                      ? sw_document_new (saved, limits)
                                      : sw_document_new_unsaved (saved, limits));
    }
  return documents;
}
