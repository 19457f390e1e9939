/* Two versions of a project each have their own included files. A folder that both search can hand
 * one version's file to both, and so hide the very change that is being looked for. */
#include "engine/diff/diff-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The path within a folder that a file was found in, or NULL. */
static const char *
find_name_in (const SwSource *source, const char *folder)
{
  gsize length = strlen (folder);

  return g_str_has_prefix (source->path, folder) && source->path[length] == '/'
             ? source->path + length + 1
             : NULL;
}

static GFile *
get_folder (const SwCompilation *compilation)
{
  g_autoptr (GFile) file = g_file_new_for_path (compilation->source->path);

  return g_file_get_parent (file);
}

/* The path that stands to one folder as the file does to another. */
static char *
dup_counterpart (GFile *file, GFile *from_folder, GFile *to_folder)
{
  g_autoptr (GFile) from = g_object_ref (from_folder);
  g_autoptr (GFile) to = g_object_ref (to_folder);
  g_autofree char *relative = NULL;

  while (!(relative = g_file_get_relative_path (from, file)))
    {
      g_autoptr (GFile) above_from = g_file_get_parent (from);
      g_autoptr (GFile) above_to = g_file_get_parent (to);

      if (!above_from || !above_to)
        return NULL;
      g_set_object (&from, above_from);
      g_set_object (&to, above_to);
    }
  return g_build_filename (g_file_peek_path (to), relative, NULL);
}

/* The grammar's files, and after them those that its host code can see. NULL past the last. */
static const SwSource *
get_source (const SwCompilation *compilation, guint index)
{
  const GPtrArray *own = compilation->file->sources;
  const GPtrArray *others = sw_compilation_get_effects (compilation)->sources;

  if (index < own->len)
    return own->pdata[index];
  return index - own->len < others->len ? others->pdata[index - own->len] : NULL;
}

static gboolean
is_read (const SwCompilation *compilation, const char *path)
{
  g_autofree char *wanted = g_canonicalize_filename (path, NULL);
  const SwSource *source;

  for (guint i = 0; (source = get_source (compilation, i)) != NULL; i++)
    {
      g_autofree char *own = g_canonicalize_filename (source->path, NULL);

      if (g_str_equal (own, wanted))
        return TRUE;
    }
  return FALSE;
}

/* Fails if there is another version of the source at a path, which neither side has read. */
static gboolean
check_path (const SwDiffPair *pair, const SwSource *source, const char *path, GError **error)
{
  g_autoptr (SwSource) other = path ? sw_source_load (path, NULL, NULL) : NULL;

  if (!other || is_read (pair->compilations[0], path) || is_read (pair->compilations[1], path)
      || (other->length == source->length
          && memcmp (other->text, source->text, other->length) == 0))
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
               _ ("both files would include %s, and neither %s, which differs from it; give each "
                  "its own folders with --first-include and --second-include"),
               source->path, path);
  return FALSE;
}

static gboolean
check_source (const SwDiffPair *pair, GFile *const folders[2], const SwSource *source,
              const char *name, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (source->path);

  for (const char *const *folder = pair->options.shared_folders; *folder; folder++)
    {
      g_autofree char *path = g_build_filename (*folder, name, NULL);

      if (!check_path (pair, source, path, error))
        return FALSE;
    }
  for (guint side = 0; side < 2; side++)
    {
      g_autofree char *path = dup_counterpart (file, folders[side], folders[1 - side]);

      if (!check_path (pair, source, path, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
sw_diff_check_includes (const SwDiffPair *pair, const SwSource **shared, GError **error)
{
  g_autoptr (GFile) first = get_folder (pair->compilations[0]);
  g_autoptr (GFile) second = get_folder (pair->compilations[1]);

  *shared = NULL;
  if (!pair->options.shared_folders || !pair->machines[0]->has.grammar
      || !pair->machines[1]->has.grammar || !first || !second || g_file_equal (first, second))
    return TRUE;
  for (guint side = 0; side < 2; side++)
    for (guint i = 1; get_source (pair->compilations[side], i) != NULL; i++)
      for (const char *const *folder = pair->options.shared_folders; *folder; folder++)
        {
          const SwSource *source = get_source (pair->compilations[side], i);
          const char *name = find_name_in (source, *folder);

          if (!name || !is_read (pair->compilations[1 - side], source->path))
            continue;
          *shared = source;
          if (!check_source (pair, (GFile *const[]){ first, second }, source, name, error))
            return FALSE;
        }
  return TRUE;
}

static guint
count_steering (const SwActionEffects *action)
{
  guint n = 0;

  for (guint32 i = 0; i < action->n_effects; i++)
    n += sw_effect_steers (&action->effects[i]);
  return n;
}

gboolean
sw_diff_check_unseen (const SwDiffPair *pair, GError **error)
{
  for (guint side = 0; side < 2; side++)
    for (guint32 i = 0; i < pair->machines[side]->n_actions; i++)
      {
        const SwDiffCode *code = pair->codes[side]->pdata[i];

        for (guint32 j = 0; code && code->unseen && j < pair->machines[1 - side]->n_actions; j++)
          if (pair->by_code.numbers[side][i] == pair->by_code.numbers[1 - side][j]
              && count_steering (&pair->effects[side]->actions[i])
                     != count_steering (&pair->effects[1 - side]->actions[j]))
            {
              g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND,
                           _ ("%s cannot find its own version of %s, on which its runs depend; "
                              "give its folder with %s"),
                           pair->compilations[1 - side]->source->path,
                           code->unseen->span.source->path,
                           side == 0 ? "--second-include" : "--first-include");
              return FALSE;
            }
      }
  return TRUE;
}
