#include "engine/assist/roots.h"

#include "engine/check/project/include-graph.h"

static void
root_clear (gpointer data)
{
  SwRoot *root = data;

  g_free (root->path);
  g_strfreev (root->include_folders);
}

static SwRoot
make_root (SwGraphFile *file, const SwGraphFile *source, const SwCompileOptions *options)
{
  g_autoptr (GPtrArray) below = sw_graph_file_list_below (file);

  return (SwRoot){ g_strdup (file->source->path),
                   sw_graph_file_dup_include_folders (file, options->include_folders),
                   g_ptr_array_find (below, source, NULL) };
}

/* An open file may include this one from outside its project, or be on no disk yet. */
static SwGraphFile *
add_with_open_files (SwIncludeGraph *graph, SwSource *source, const GPtrArray *overlays)
{
  SwGraphFile *own = sw_include_graph_add (graph, source);

  for (guint i = 0; overlays != NULL && i < overlays->len; i++)
    {
      SwSource *open = overlays->pdata[i];

      if (sw_path_may_include (open->path) && sw_include_graph_lookup (graph, open->path) == NULL)
        sw_include_graph_add (graph, open);
    }
  return own;
}

/* A file that others include may also write code of its own, so each above is a root. */
SwRoots *
sw_roots_new (SwSource *source, const SwCompileOptions *options)
{
  g_autoptr (SwIncludeGraph) graph = sw_include_graph_new (options);
  SwGraphFile *own = add_with_open_files (graph, source, options->overlays);
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  SwRoots *roots = g_atomic_rc_box_new0 (SwRoots);

  roots->own = make_root (own, own, options);
  roots->others = g_array_new (FALSE, FALSE, sizeof (SwRoot));
  roots->is_whole = TRUE;
  g_array_set_clear_func (roots->others, root_clear);
  g_hash_table_add (seen, own);
  g_ptr_array_add (files, own);
  for (guint i = 0; i < files->len; i++)
    {
      SwGraphFile *file = files->pdata[i];
      const GPtrArray *lists[] = { file->includers, file->includes };

      roots->is_whole &= sw_include_graph_find_includers (graph, file, TRUE);
      for (guint list = 0; list < G_N_ELEMENTS (lists); list++)
        for (guint j = 0; j < lists[list]->len; j++)
          if (g_hash_table_add (seen, lists[list]->pdata[j]))
            g_ptr_array_add (files, lists[list]->pdata[j]);
    }
  for (guint i = 1; i < files->len; i++)
    if (((SwGraphFile *) files->pdata[i])->includes->len > 0)
      {
        SwRoot root = make_root (files->pdata[i], own, options);

        /* Those that nothing includes come first, since they define the most. */
        if (((SwGraphFile *) files->pdata[i])->includers->len == 0)
          g_array_prepend_val (roots->others, root);
        else
          g_array_append_val (roots->others, root);
      }
  return roots;
}

SwRoots *
sw_roots_ref (SwRoots *roots)
{
  return g_atomic_rc_box_acquire (roots);
}

static void
roots_clear (gpointer data)
{
  SwRoots *roots = data;

  root_clear (&roots->own);
  g_array_unref (roots->others);
}

void
sw_roots_unref (SwRoots *roots)
{
  g_atomic_rc_box_release_full (roots, roots_clear);
}
