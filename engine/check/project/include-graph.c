#include "engine/check/project/include-graph.h"

#include "engine/base/paths.h"
#include "engine/check/project/listings.h"

#include <string.h>

struct SwIncludeGraph
{
  const SwCompileOptions *options;
  SwListings *listings;
  GPtrArray *files;
  GHashTable *files_by_path; /* the real one */
  GHashTable *targets;       /* from an SwIncludeOutline to the SwSpecOutline that it names */
  GHashTable *grammars;      /* from an SwListing to its SwGraphFiles that can include others */
};

static void
file_free (gpointer data)
{
  SwGraphFile *file = data;

  sw_source_unref (file->source);
  g_free (file->real_path);
  g_clear_pointer (&file->outline, g_ptr_array_unref);
  g_ptr_array_unref (file->includes);
  g_ptr_array_unref (file->includers);
  g_ptr_array_unref (file->found_folders);
  g_free (file);
}

SwIncludeGraph *
sw_include_graph_new (const SwCompileOptions *options)
{
  SwIncludeGraph *graph = g_new (SwIncludeGraph, 1);

  *graph = (SwIncludeGraph){
    .options = options,
    .listings = sw_listings_new (),
    .files = g_ptr_array_new_with_free_func (file_free),
    .files_by_path = g_hash_table_new (g_str_hash, g_str_equal),
    .targets = g_hash_table_new (NULL, NULL),
    .grammars = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref),
  };
  return graph;
}

void
sw_include_graph_free (SwIncludeGraph *graph)
{
  g_hash_table_unref (graph->grammars);
  g_hash_table_unref (graph->targets);
  g_hash_table_unref (graph->files_by_path);
  g_ptr_array_unref (graph->files);
  sw_listings_free (graph->listings);
  g_free (graph);
}

SwGraphFile *
sw_include_graph_lookup (const SwIncludeGraph *graph, const char *path)
{
  g_autofree char *real_path = sw_path_dup_real (path);

  return g_hash_table_lookup (graph->files_by_path, real_path);
}

static SwGraphFile *
add_file (SwIncludeGraph *graph, SwSource *source)
{
  SwGraphFile *file = g_new (SwGraphFile, 1);

  *file = (SwGraphFile){
    .source = sw_source_ref (source),
    .real_path = sw_path_dup_real (source->path),
    .includes = g_ptr_array_new (),
    .includers = g_ptr_array_new (),
    .found_folders = g_ptr_array_new_with_free_func (g_free),
  };
  g_ptr_array_add (graph->files, file);
  g_hash_table_insert (graph->files_by_path, file->real_path, file);
  return file;
}

/* NULL if it cannot be read. */
static SwGraphFile *
load_file (SwIncludeGraph *graph, const char *path)
{
  SwGraphFile *file = sw_include_graph_lookup (graph, path);
  g_autoptr (SwSource) source = NULL;

  if (file != NULL)
    return file;
  source = sw_source_find_overlay (graph->options->overlays, NULL, path);
  if (source == NULL)
    source = sw_source_load (path, graph->options->limits, NULL);
  return source != NULL ? add_file (graph, source) : NULL;
}

static void resolve (SwIncludeGraph *graph, SwGraphFile *file);

static SwSpecOutline *
find_spec (SwIncludeGraph *graph, SwGraphFile *file, const char *name)
{
  if (file == NULL)
    return NULL;
  resolve (graph, file);
  return file->outline != NULL ? sw_outline_find_spec (file->outline, name) : NULL;
}

/* The project's only file that has this name and this specification. A build gives its folder with
 * -I, and a check of the whole project should not need that said again. */
static SwGraphFile *
search_project (SwIncludeGraph *graph, SwGraphFile *includer, const SwIncludeOutline *include)
{
  const SwListing *project = sw_listings_get_project (graph->listings, includer->real_path);
  g_autofree char *ending = g_strconcat ("/", include->file, NULL);
  g_autofree char *folder = NULL;
  SwGraphFile *found = NULL;

  for (guint i = 0; project->is_whole && i < project->paths->len; i++)
    {
      const char *path = project->paths->pdata[i];
      g_autofree char *shown = g_str_has_suffix (path, ending)
                                   ? sw_listings_dup_short_path (graph->listings, path)
                                   : NULL;
      SwGraphFile *file = shown != NULL ? load_file (graph, shown) : NULL;

      if (file == found || file == includer || find_spec (graph, file, include->spec) == NULL)
        continue;
      if (found != NULL)
        return NULL;
      found = file;
      folder = g_strndup (path, MAX (strlen (path) - strlen (ending), 1));
    }
  if (found != NULL)
    g_ptr_array_add (includer->found_folders, sw_listings_dup_short_path (graph->listings, folder));
  return found;
}

static SwGraphFile *
find_included_file (SwIncludeGraph *graph, SwGraphFile *includer, const SwIncludeOutline *include)
{
  g_autofree char *path = NULL;

  if (include->file == NULL)
    return includer;
  path = sw_locate_include (includer->source, include->file, graph->options);
  return path != NULL ? load_file (graph, path) : search_project (graph, includer, include);
}

static void
resolve (SwIncludeGraph *graph, SwGraphFile *file)
{
  if (file->is_resolved)
    return;
  file->is_resolved = TRUE;
  file->outline = sw_outline (file->source, graph->options);
  for (guint s = 0; file->outline != NULL && s < file->outline->len; s++)
    {
      const SwSpecOutline *spec = file->outline->pdata[s];

      for (guint i = 0; i < spec->includes->len; i++)
        {
          SwIncludeOutline *include = &g_array_index (spec->includes, SwIncludeOutline, i);
          SwGraphFile *other = find_included_file (graph, file, include);
          SwSpecOutline *target = find_spec (graph, other, include->spec);

          if (target == NULL || target == spec)
            continue;
          g_hash_table_insert (graph->targets, include, target);
          if (other != file && !g_ptr_array_find (file->includes, other, NULL))
            {
              g_ptr_array_add (file->includes, other);
              g_ptr_array_add (other->includers, file);
            }
        }
    }
}

SwGraphFile *
sw_include_graph_add (SwIncludeGraph *graph, SwSource *source)
{
  SwGraphFile *file = sw_include_graph_lookup (graph, source->path);

  if (file == NULL)
    file = add_file (graph, source);
  sw_source_ref (source);
  sw_source_unref (file->source);
  file->source = source;
  resolve (graph, file);
  return file;
}

/* Also a grammar under a name such as lexer.rl.in or tokens.rh. */
static gboolean
may_be_includer (const char *path)
{
  return sw_path_may_include (path) || g_str_has_suffix (path, ".rh")
         || strstr (strrchr (path, '/'), ".rl.") != NULL;
}

static const GPtrArray *
load_grammars (SwIncludeGraph *graph, const SwListing *listing)
{
  GPtrArray *grammars = g_hash_table_lookup (graph->grammars, listing);

  if (grammars != NULL)
    return grammars;
  grammars = g_ptr_array_new ();
  for (guint i = 0; i < listing->paths->len; i++)
    if (may_be_includer (listing->paths->pdata[i]))
      {
        g_autofree char *shown =
            sw_listings_dup_short_path (graph->listings, listing->paths->pdata[i]);
        SwGraphFile *file = load_file (graph, shown);

        if (file != NULL)
          g_ptr_array_add (grammars, file);
      }
  g_hash_table_insert (graph->grammars, (gpointer) listing, grammars);
  return grammars;
}

/* Only a file whose text has the name is worth an outline. */
static void
search_listing (SwIncludeGraph *graph, const SwListing *listing, const SwGraphFile *included)
{
  const GPtrArray *grammars = load_grammars (graph, listing);
  g_autofree char *name = g_path_get_basename (included->source->path);

  for (guint i = 0; i < grammars->len; i++)
    {
      SwGraphFile *file = grammars->pdata[i];

      if (!file->is_resolved && strstr (file->source->text, name) != NULL)
        resolve (graph, file);
    }
}

static gboolean
may_be_fragment (const SwGraphFile *file)
{
  for (guint i = 0; i < file->outline->len; i++)
    if (!((SwSpecOutline *) file->outline->pdata[i])->has_write)
      return TRUE;
  return FALSE;
}

gboolean
sw_include_graph_find_includers (SwIncludeGraph *graph, SwGraphFile *file, gboolean is_thorough)
{
  gboolean is_whole = TRUE;

  if (file->outline == NULL || file->outline->len == 0
      || !g_file_test (file->real_path, G_FILE_TEST_IS_REGULAR))
    return TRUE;
  if (may_be_fragment (file))
    is_whole = sw_listings_get_project (graph->listings, file->real_path)->is_whole;
  if (file->is_searched)
    return is_whole;
  file->is_searched = TRUE;
  search_listing (graph, sw_listings_get_folder (graph->listings, file->real_path), file);
  if (is_thorough || may_be_fragment (file))
    search_listing (graph, sw_listings_get_project (graph->listings, file->real_path), file);
  for (guint i = 0; i < file->includers->len; i++)
    is_whole &= sw_include_graph_find_includers (graph, file->includers->pdata[i], is_thorough);
  return is_whole;
}

GHashTable *
sw_include_graph_list_paths (const SwIncludeGraph *graph)
{
  GHashTable *paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < graph->files->len; i++)
    if (((SwGraphFile *) graph->files->pdata[i])->is_resolved)
      g_hash_table_add (paths, g_strdup (((SwGraphFile *) graph->files->pdata[i])->real_path));
  return paths;
}

/* Adds the specifications that one includes, directly or not, to a set. */
static void
add_included (const SwIncludeGraph *graph, const SwSpecOutline *spec, GHashTable *included)
{
  for (guint i = 0; i < spec->includes->len; i++)
    {
      SwSpecOutline *target = g_hash_table_lookup (
          graph->targets, &g_array_index (spec->includes, SwIncludeOutline, i));

      if (target != NULL && g_hash_table_add (included, target))
        add_included (graph, target, included);
    }
}

static gboolean
has_write (gpointer spec, G_GNUC_UNUSED gpointer value, G_GNUC_UNUSED gpointer data)
{
  return ((SwSpecOutline *) spec)->has_write;
}

/* Specifications that only include each other are no fragments, or nothing would check them. */
GHashTable *
sw_include_graph_list_fragments (const SwIncludeGraph *graph)
{
  g_autoptr (GHashTable) included = g_hash_table_new (NULL, NULL);
  GHashTable *fragments = g_hash_table_new (NULL, NULL);
  GHashTableIter iter;
  gpointer target;

  g_hash_table_iter_init (&iter, graph->targets);
  while (g_hash_table_iter_next (&iter, NULL, &target))
    g_hash_table_add (included, target);
  for (guint f = 0; f < graph->files->len; f++)
    {
      const GPtrArray *outline = ((SwGraphFile *) graph->files->pdata[f])->outline;

      for (guint i = 0; outline != NULL && i < outline->len; i++)
        if (has_write (outline->pdata[i], NULL, NULL)
            || !g_hash_table_contains (included, outline->pdata[i]))
          add_included (graph, outline->pdata[i], fragments);
    }
  g_hash_table_foreach_remove (fragments, has_write, NULL);
  return fragments;
}

static GPtrArray *
list_reachable (SwGraphFile *start, gboolean goes_up)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  GPtrArray *files = g_ptr_array_new ();

  g_hash_table_add (seen, start);
  g_ptr_array_add (files, start);
  for (guint f = 0; f < files->len; f++)
    {
      const SwGraphFile *file = files->pdata[f];
      const GPtrArray *next = goes_up ? file->includers : file->includes;

      for (guint i = 0; i < next->len; i++)
        if (g_hash_table_add (seen, next->pdata[i]))
          g_ptr_array_add (files, next->pdata[i]);
    }
  return files;
}

GPtrArray *
sw_graph_file_list_below (SwGraphFile *file)
{
  return list_reachable (file, FALSE);
}

GPtrArray *
sw_graph_file_list_above (SwGraphFile *file)
{
  return list_reachable (file, TRUE);
}

GStrv
sw_graph_file_dup_include_folders (SwGraphFile *file, const char *const *given)
{
  g_autoptr (GPtrArray) below = sw_graph_file_list_below (file);
  g_autoptr (GStrvBuilder) folders = g_strv_builder_new ();

  if (given != NULL)
    g_strv_builder_addv (folders, (const char **) given);
  for (guint f = 0; f < below->len; f++)
    {
      const SwGraphFile *includer = below->pdata[f];

      for (guint i = 0; i < includer->found_folders->len; i++)
        g_strv_builder_add (folders, includer->found_folders->pdata[i]);
    }
  return g_strv_builder_end (folders);
}
