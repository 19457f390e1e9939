#include "engine/git/versions.h"

#include "engine/base/escape.h"
#include "engine/git/history.h"
#include "engine/git/revision.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  char *top;
  char *path; /* from the top, as the working tree's links lead */
  SwGitRange range;
  SwFileSystem *files[2];
  char *locations[2]; /* NULL where the file has not been found */
} Search;

static void
search_clear (Search *search)
{
  g_free (search->top);
  g_free (search->path);
  sw_git_range_clear (&search->range);
  for (guint side = 0; side < 2; side++)
    {
      g_clear_object (&search->files[side]);
      g_free (search->locations[side]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

static void
try_location (Search *search, guint side, const char *location)
{
  if (search->locations[side] == NULL
      && sw_file_system_test (search->files[side], location, G_FILE_TEST_EXISTS))
    search->locations[side] = g_strdup (location);
}

static void
try_path (Search *search, guint side, const char *path)
{
  g_autofree char *location = path != NULL ? g_build_filename (search->top, path, NULL) : NULL;

  if (location != NULL)
    try_location (search, side, location);
}

static void
follow_rename (Search *search, guint side)
{
  const SwGitRangeEnd *ends = search->range.ends;
  g_autofree char *path = (side == 0 ? sw_history_find_old_path : sw_history_find_new_path) (
      search->top, ends[0].id, ends[1].id, search->path);

  try_path (search, side, path);
}

/* The file may have had another name than its present one on both sides. */
static void
follow_later_rename (Search *search)
{
  const char *commit = search->range.ends[1].id;
  char *path = commit ? sw_history_find_old_path (search->top, commit, NULL, search->path) : NULL;

  if (path == NULL)
    return;
  g_free (search->path);
  search->path = path;
  try_path (search, 0, path);
  try_path (search, 1, path);
}

static void
find_one_file (Search *search)
{
  /* The location may be a link that is not in git. */
  for (guint side = 0; side < 2; side++)
    try_path (search, side, search->path);
  if (search->locations[0] == NULL && search->locations[1] == NULL)
    follow_later_rename (search);
  for (guint side = 0; side < 2; side++)
    if (search->locations[side] == NULL && search->locations[1 - side] != NULL)
      follow_rename (search, side);
}

static char *
dup_end_name (const SwGitRangeEnd *end)
{
  return end->id != NULL ? sw_printable (end->name, -1) : g_strdup (_ ("the working tree"));
}

static void
report_missing (const Search *search, const char *location, GError **error)
{
  g_autofree char *file = sw_printable (location, -1);
  g_autofree char *first = dup_end_name (&search->range.ends[0]);
  g_autofree char *second = dup_end_name (&search->range.ends[1]);

  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
               /* Translators: a file and two revisions, of which the second may be "the working
                * tree". */
               search->locations[1]   ? _ ("%s is new: it is not in %s, only in %s")
               : search->locations[0] ? _ ("%s was deleted: it is in %s, but not in %s")
                                      : _ ("%s is neither in %s nor in %s"),
               file, first, second);
}

gboolean
sw_versions_load (SwVersions *versions, const char *const locations[2], const char *range,
                  const SwLimits *limits, GError **error)
{
  g_auto (Search) search = { 0 };
  gboolean is_one_file = g_str_equal (locations[0], locations[1]);

  search.top = sw_repository_find (locations[0], &search.path, error);
  if (search.top == NULL || !sw_git_range_parse (&search.range, search.top, range, error))
    return FALSE;
  for (guint side = 0; side < 2; side++)
    {
      if (search.range.ends[side].id != NULL)
        search.files[side] = sw_revision_new (search.top, &search.range.ends[side]);
      if (is_one_file)
        try_location (&search, side, locations[side]);
      else
        search.locations[side] = g_strdup (locations[side]);
    }
  if (is_one_file)
    find_one_file (&search);
  if (search.locations[0] == NULL || search.locations[1] == NULL)
    {
      report_missing (&search, locations[0], error);
      return FALSE;
    }
  for (guint side = 0; side < 2; side++)
    {
      versions->sources[side] =
          sw_file_system_load (search.files[side], search.locations[side], limits, error);
      versions->revisions[side] = g_strdup (search.range.ends[side].name);
      if (versions->sources[side] == NULL)
        return FALSE;
    }
  return TRUE;
}

void
sw_versions_clear (SwVersions *versions)
{
  for (guint side = 0; side < 2; side++)
    {
      g_clear_pointer (&versions->sources[side], sw_source_unref);
      g_clear_pointer (&versions->revisions[side], g_free);
    }
}
