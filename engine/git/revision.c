#include "engine/git/revision.h"

#include "engine/base/escape.h"
#include "engine/git/tree.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdlib.h>

/* As Linux has it. */
#define MAX_LINKS 40

struct _SwRevision
{
  GObject parent_instance;

  char *top;
  char *name;
  char *current_folder;

  GMutex lock; /* for the tree, which is read as it is needed */
  SwGitEntry *tree;
};

static void file_system_init (SwFileSystemInterface *interface);

G_DEFINE_FINAL_TYPE_WITH_CODE (SwRevision, sw_revision, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (SW_TYPE_FILE_SYSTEM, file_system_init))

/* Where a location leads. */
typedef struct
{
  char *real_path;
  const char *path;  /* from the top; NULL outside the repository */
  SwGitEntry *entry; /* NULL if the commit has nothing there */
  gboolean is_link;  /* the location itself is one */
  GError *error;     /* why git could not tell */
} Place;

static void
place_clear (Place *place)
{
  g_free (place->real_path);
  g_clear_error (&place->error);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Place, place_clear)

/* Goes on by one name. Returns the target if that is a symbolic link. */
static char *
step (SwRevision *self, Place *place, const char *name)
{
  g_autofree char *folder = place->real_path;

  place->real_path = g_canonicalize_filename (name, folder);
  place->path = sw_repository_get_path (self->top, place->real_path);
  place->entry = NULL;
  g_clear_error (&place->error);
  if (place->path == NULL)
    return g_file_read_link (place->real_path, NULL);
  place->entry = sw_git_entry_find (self->tree, place->path, &place->error);
  if (place->entry == NULL || place->entry->kind != SW_GIT_LINK)
    return NULL;
  return sw_git_entry_read (place->entry, NULL, NULL, &place->error);
}

static void
walk (SwRevision *self, Place *place, const char *location, guint *n_links)
{
  g_auto (GStrv) names = g_strsplit (location, "/", -1);

  g_free (step (self, place, g_path_is_absolute (location) ? "/" : "."));
  for (guint i = 0; names[i] != NULL; i++)
    {
      g_autofree char *target = step (self, place, names[i]);

      if (target != NULL && ++*n_links <= MAX_LINKS)
        {
          g_free (step (self, place, ".."));
          walk (self, place, target, n_links);
        }
      place->is_link = target != NULL;
    }
}

/* Follows the commit's symbolic links, and outside the repository the disk's. A folder that the
 * commit lacks may be passed through, since the current one may be untracked. */
static Place
find_place (SwRevision *self, const char *location)
{
  Place place = { .real_path = g_strdup (self->current_folder) };
  guint n_links = 0;

  walk (self, &place, location, &n_links);
  return place;
}

static gboolean
test (SwFileSystem *files, const char *location, GFileTest test)
{
  SwRevision *self = SW_REVISION (files);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  g_auto (Place) place = find_place (self, location);

  if (test == G_FILE_TEST_IS_SYMLINK)
    return place.is_link;
  if (place.path == NULL)
    return g_file_test (place.real_path, test);
  /* Where git cannot tell, loading says why. Searches for nearby files stop at a .git. */
  if (test == G_FILE_TEST_EXISTS)
    return place.entry != NULL || place.error != NULL || g_str_equal (place.path, ".git");
  return place.entry != NULL
         && place.entry->kind == (test == G_FILE_TEST_IS_DIR ? SW_GIT_FOLDER : SW_GIT_FILE);
}

static GStrv
list (SwFileSystem *files, const char *folder)
{
  SwRevision *self = SW_REVISION (files);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  g_auto (Place) place = find_place (self, folder);

  if (place.path == NULL)
    return sw_file_system_list (NULL, place.real_path);
  return place.entry != NULL ? sw_git_entry_list (place.entry) : g_new0 (char *, 1);
}

/* Returns NULL after setting the place's error. */
static char *
read_file (Place *place, const SwLimits *limits, gsize *length)
{
  g_autofree char *text = NULL;
  const char *problem = NULL;

  if (place->error != NULL)
    return NULL;
  if (place->entry == NULL || place->entry->kind != SW_GIT_FILE)
    problem = g_strerror (!place->entry                       ? ENOENT
                          : place->entry->kind == SW_GIT_LINK ? ELOOP
                                                              : EISDIR);
  else if ((text = sw_git_entry_read (place->entry, limits, length, &place->error)) != NULL
           && g_str_has_prefix (text, "version https://git-lfs.github.com/spec/"))
    problem = _ ("it is kept in Git LFS");
  if (problem == NULL)
    return g_steal_pointer (&text);
  g_set_error_literal (&place->error, G_IO_ERROR, G_IO_ERROR_FAILED, problem);
  return NULL;
}

static SwSource *
load (SwFileSystem *files, const char *location, const SwLimits *limits, GError **error)
{
  SwRevision *self = SW_REVISION (files);
  g_autoptr (GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new (&self->lock);
  g_auto (Place) place = find_place (self, location);

  if (place.path == NULL)
    {
      g_autoptr (SwSource) outside = sw_source_load (place.real_path, limits, error);

      return outside ? sw_source_new_in (files, location, location, outside->text, outside->length)
                     : NULL;
    }

  gsize length = 0;
  g_autofree char *text = read_file (&place, limits, &length);
  g_autofree char *path = g_strconcat (self->name, ":", place.path, NULL);
  g_autofree char *shown = sw_printable (path, -1);

  if (text != NULL)
    return sw_source_new_in (files, location, path, text, length);
  g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_FAILED, _ ("cannot open %s: %s"), shown,
               place.error->message);
  return NULL;
}

SwFileSystem *
sw_revision_new (const char *top, const SwGitRangeEnd *commit)
{
  SwRevision *self = g_object_new (SW_TYPE_REVISION, NULL);
  char *current_folder = realpath (".", NULL);

  self->top = g_strdup (top);
  self->name = g_strdup (commit->name);
  self->current_folder = current_folder != NULL ? current_folder : g_strdup ("/");
  self->tree = sw_git_entry_new_tree (top, commit->id);
  return SW_FILE_SYSTEM (self);
}

static void
sw_revision_finalize (GObject *object)
{
  SwRevision *self = SW_REVISION (object);

  g_free (self->top);
  g_free (self->name);
  g_free (self->current_folder);
  g_mutex_clear (&self->lock);
  sw_git_entry_free (self->tree);
  G_OBJECT_CLASS (sw_revision_parent_class)->finalize (object);
}

static void
file_system_init (SwFileSystemInterface *interface)
{
  interface->test = test;
  interface->list = list;
  interface->load = load;
}

static void
sw_revision_class_init (SwRevisionClass *class)
{
  G_OBJECT_CLASS (class)->finalize = sw_revision_finalize;
}

static void
sw_revision_init (SwRevision *self)
{
  g_mutex_init (&self->lock);
}
