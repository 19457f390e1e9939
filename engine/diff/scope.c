#include "engine/diff/scope.h"

#include "engine/host/syntax/project-files.h"

#include <string.h>

static const char *
get_base_name (const char *path)
{
  const char *slash = strrchr (path, '/');

  return slash != NULL ? slash + 1 : path;
}

static gboolean
has_read (const SwProgram *program, const char *path)
{
  for (guint i = 0; i < program->sources->len; i++)
    if (g_str_equal (get_base_name (((const SwSource *) program->sources->pdata[i])->location),
                     get_base_name (path)))
      return TRUE;
  return FALSE;
}

/* In one folder, each side can see the code that was generated from the other. */
static GPtrArray *
list_files (const SwProgram *own, const SwProgram *other)
{
  GPtrArray *files = g_ptr_array_new ();

  for (guint i = 0; i < own->sources->len; i++)
    {
      SwSource *source = own->sources->pdata[i];

      if (has_read (other, source->location) || !sw_source_is_output_of (source, other->machine))
        g_ptr_array_add (files, source);
    }
  return files;
}

/* As for a version that was copied out of its project. */
static gboolean
cannot_find (const SwProgram *program, const SwDiffScope *other)
{
  for (guint i = 0; i < program->unfound->len; i++)
    if (has_read (other->definitions->program, program->unfound->pdata[i])
        && !has_read (program, program->unfound->pdata[i]))
      return TRUE;
  return (program->host == SW_HOST_GO || program->host == SW_HOST_JAVA)
         && program->sources->len == 0 && other->files->len > 0;
}

/* Definitions of the two sides with one key stand for each other. */
static char *
dup_match_key (const SwHostDefinition *definition)
{
  return g_strconcat (definition->has_value ? "=" : ":", definition->owner ? definition->owner : "",
                      " ", definition->name, NULL);
}

/* All count but those in the files that list_files() leaves out. */
static gboolean
counts (const SwDiffScope *scope, const SwHostDefinition *definition)
{
  return g_ptr_array_find (scope->files, definition->span.source, NULL)
         || !g_ptr_array_find (scope->definitions->program->sources, definition->span.source, NULL);
}

static GHashTable *
count_by_key (const SwDiffScope *scope)
{
  GHashTable *table = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < scope->definitions->items->len; i++)
    {
      SwHostDefinition *definition =
          &g_array_index (scope->definitions->items, SwHostDefinition, i);
      char *key = dup_match_key (definition);
      guint n = GPOINTER_TO_UINT (g_hash_table_lookup (table, key)) + counts (scope, definition);

      g_hash_table_insert (table, key, GUINT_TO_POINTER (n));
    }
  return table;
}

void
sw_diff_text_free (SwDiffText *text)
{
  sw_vector_clear (&text->lexemes);
  g_ptr_array_unref (text->mentions);
  g_checksum_free (text->digest);
  g_free (text);
}

static void
name_free (gpointer data)
{
  SwDiffName *name = data;

  g_ptr_array_unref (name->definitions);
  g_clear_pointer (&name->text, sw_diff_text_free);
  g_free (name);
}

/* Ruby's `name=` is called as `name`. */
static SwDiffName *
ensure_name (SwDiffScope *scope, const char *text)
{
  gsize length = strlen (text);
  gboolean is_setter = length > 1 && text[length - 1] == '=' && !strchr ("=!<>", text[0]);
  g_autofree char *key = g_strndup (text, length - is_setter);
  SwDiffName *name = g_hash_table_lookup (scope->names, key);

  if (name != NULL)
    return name;
  name = g_new (SwDiffName, 1);
  *name = (SwDiffName){ .name = key, .definitions = g_ptr_array_new () };
  g_hash_table_insert (scope->names, g_steal_pointer (&key), name);
  return name;
}

/* A prototype or a field that was added changes nothing, but one whose type was changed does. */
static void
add_names (SwDiffScope *scope, GHashTable *own, GHashTable *other, gboolean is_other_partial)
{
  for (guint i = 0; i < scope->definitions->items->len; i++)
    {
      SwHostDefinition *definition =
          &g_array_index (scope->definitions->items, SwHostDefinition, i);
      g_autofree char *key = dup_match_key (definition);
      gpointer n_matches = g_hash_table_lookup (other, key);

      if (is_other_partial && n_matches == NULL
          && g_ptr_array_find (scope->files, definition->span.source, NULL))
        ensure_name (scope, definition->name)->unseen = definition;
      else if (counts (scope, definition)
               && (definition->has_value || n_matches == g_hash_table_lookup (own, key)))
        g_ptr_array_add (ensure_name (scope, definition->name)->definitions, definition);
    }
}

void
sw_diff_scopes_new (SwEffects *const effects[2], SwDiffScope *scopes[2])
{
  SwDefinitions *definitions[] = { sw_definitions_new (effects[0]),
                                   sw_definitions_new (effects[1]) };
  GHashTable *keys[2];

  for (guint side = 0; side < 2; side++)
    {
      scopes[side] = g_new0 (SwDiffScope, 1);
      scopes[side]->definitions = definitions[side];
      scopes[side]->names = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, name_free);
      scopes[side]->files = list_files (definitions[side]->program, definitions[1 - side]->program);
      keys[side] = count_by_key (scopes[side]);
    }
  for (guint side = 0; side < 2; side++)
    {
      gboolean is_partial = cannot_find (definitions[1 - side]->program, scopes[side]);

      scopes[0]->is_partial = scopes[1]->is_partial |= is_partial;
      add_names (scopes[side], keys[side], keys[1 - side], is_partial);
    }
  g_hash_table_unref (keys[0]);
  g_hash_table_unref (keys[1]);
}

void
sw_diff_scope_free (SwDiffScope *scope)
{
  g_hash_table_unref (scope->names);
  g_ptr_array_unref (scope->files);
  sw_definitions_free (scope->definitions);
  g_free (scope);
}
