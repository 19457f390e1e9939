#include "engine/check/project/used-names.h"

#include <string.h>

typedef struct
{
  GHashTable *names; /* those that are used */
  gboolean is_wanted;
  gboolean is_unknown; /* an includer could not be read */

  /* The task that reports on a fragment: that of the first includer by path, so that it is the same
   * however the files were named. */
  const SwGraphFile *includer;
  GHashTable *table;
  char *path; /* the fragment's, as that includer reaches it */
} Uses;

struct SwUsedNames
{
  const SwIncludeGraph *graph;
  GHashTable *uses; /* from an SwGraphFile to its Uses */
};

static void
uses_free (gpointer data)
{
  Uses *uses = data;

  g_hash_table_unref (uses->names);
  g_free (uses->path);
  g_free (uses);
}

SwUsedNames *
sw_used_names_new (const SwIncludeGraph *graph)
{
  SwUsedNames *used = g_new (SwUsedNames, 1);

  *used = (SwUsedNames){ graph, g_hash_table_new_full (NULL, NULL, NULL, uses_free) };
  return used;
}

void
sw_used_names_free (SwUsedNames *used)
{
  g_hash_table_unref (used->uses);
  g_free (used);
}

/* The file is NULL for all that the graph lacks, such as imported headers. */
static Uses *
get_uses (SwUsedNames *used, SwGraphFile *file)
{
  Uses *uses = g_hash_table_lookup (used->uses, file);

  if (uses == NULL)
    {
      uses = g_new0 (Uses, 1);
      uses->names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
      g_hash_table_insert (used->uses, file, uses);
    }
  return uses;
}

/* A path is slow to look up, so the cache maps each SwSource to its Uses. */
static Uses *
get_source_uses (SwUsedNames *used, GHashTable *cache, SwSource *source)
{
  Uses *uses = g_hash_table_lookup (cache, source);

  if (uses == NULL)
    {
      uses = get_uses (used, sw_include_graph_lookup (used->graph, source->path));
      g_hash_table_insert (cache, source, uses);
    }
  return uses;
}

typedef struct
{
  SwSource *source;
  const char *name;
} Name;

/* Of Name: the definitions and named actions of a specification that are in a set, or else all. */
static GArray *
list_names (const SwSpec *spec, GHashTable *set)
{
  GArray *names = g_array_new (FALSE, FALSE, sizeof (Name));

  for (guint i = 0; i < spec->n_definitions; i++)
    {
      const SwDefinition *definition = spec->definitions[i];
      Name name = { definition->span.source, definition->name };

      if (!definition->is_builtin && (set == NULL || g_hash_table_contains (set, definition)))
        g_array_append_val (names, name);
    }
  for (guint i = 0; i < spec->n_actions; i++)
    {
      const SwActionDef *action = spec->actions[i];
      Name name = { action->span.source, action->name };

      if (action->name != NULL && (set == NULL || g_hash_table_contains (set, action)))
        g_array_append_val (names, name);
    }
  return names;
}

void
sw_used_names_want_fragment (SwUsedNames *used, SwGraphFile *fragment)
{
  get_uses (used, fragment)->is_wanted = TRUE;
}

void
sw_used_names_add_file (SwUsedNames *used, SwGraphFile *file, const SwFile *tree)
{
  g_autoptr (GPtrArray) below = sw_graph_file_list_below (file);
  g_autoptr (GHashTable) cache = g_hash_table_new (NULL, NULL);

  for (guint i = 0; tree == NULL && i < below->len; i++)
    get_uses (used, below->pdata[i])->is_unknown = TRUE;
  for (guint s = 0; tree != NULL && below->len > 1 && s < tree->n_specs; s++)
    {
      g_autoptr (GHashTable) mentions = sw_spec_list_mentions (tree->specs[s]);
      g_autoptr (GArray) names = list_names (tree->specs[s], mentions);

      for (guint i = 0; i < names->len; i++)
        {
          Name name = g_array_index (names, Name, i);
          Uses *uses = get_source_uses (used, cache, name.source);

          /* What a file takes from itself is shared with no other. */
          if (uses != get_uses (used, file))
            g_hash_table_add (uses->names, g_strdup (name.name));
        }
    }
}

void
sw_used_names_add_task (SwUsedNames *used, SwGraphFile *file, const SwSpec *spec, GHashTable *table)
{
  g_autoptr (GHashTable) cache = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) names = list_names (spec, NULL);

  g_hash_table_insert (table, g_strdup (file->source->path),
                       g_hash_table_ref (get_uses (used, file)->names));
  for (guint i = 0; i < names->len; i++)
    {
      SwSource *source = g_array_index (names, Name, i).source;
      Uses *uses = get_source_uses (used, cache, source);

      if (!uses->is_wanted
          || (uses->includer != NULL && strcmp (uses->includer->real_path, file->real_path) <= 0))
        continue;
      g_free (uses->path);
      uses->path = g_strdup (source->path);
      uses->includer = file;
      uses->table = table;
    }
}

void
sw_used_names_finish (SwUsedNames *used)
{
  GHashTableIter iter;
  Uses *uses;

  g_hash_table_iter_init (&iter, used->uses);
  while (g_hash_table_iter_next (&iter, NULL, (gpointer *) &uses))
    if (uses->table != NULL && !uses->is_unknown)
      g_hash_table_insert (uses->table, g_strdup (uses->path), g_hash_table_ref (uses->names));
}
