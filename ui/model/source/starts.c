#include "ui/model/source/starts.h"

#include "engine/base/escape.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Ragel starts in main, or else in the last instance. */
static const char *
find_default (const SwCompilation *compilation)
{
  const SwSpec *spec = compilation->spec;
  const char *name = NULL;

  if (compilation->has.state_names && compilation->machine != NULL)
    return compilation->machine->states[compilation->machine->start].name;
  if (spec != NULL && spec->entry != NULL)
    return spec->entry->name;
  if (spec != NULL && spec->lexer != NULL)
    return "INITIAL";
  for (guint i = 0; spec != NULL && i < spec->n_definitions; i++)
    if (spec->definitions[i]->is_instance && g_strcmp0 (name, "main") != 0)
      name = spec->definitions[i]->name;
  return name;
}

typedef struct
{
  GArray *starts;
  GHashTable *seen;
  const char *filter;
} Listing;

static void
add (Listing *listing, SwStartKind kind, const char *name)
{
  SwStart start = { kind, name };
  if (name != NULL && g_hash_table_add (listing->seen, (gpointer) name)
      && strcasestr (name, listing->filter) != NULL)
    g_array_append_val (listing->starts, start);
}

GArray *
sw_starts_list (const SwCompilation *compilation, const char *filter)
{
  const SwSpec *spec = compilation->spec;
  const SwMachine *machine = compilation->machine;
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  Listing listing = { g_array_new (FALSE, FALSE, sizeof (SwStart)), seen, filter };

  add (&listing, SW_START_DEFAULT, find_default (compilation));
  for (guint i = 0; spec != NULL && i < spec->n_definitions; i++)
    if (spec->definitions[i]->is_instance)
      add (&listing, SW_START_ENTRY, spec->definitions[i]->name);
  for (guint i = 0; spec != NULL && machine != NULL && i < machine->n_entries; i++)
    if (compilation->only == NULL)
      add (&listing, SW_START_ENTRY, machine->entries[i].name);
  for (guint i = 0; spec != NULL && i < spec->n_definitions; i++)
    if (!spec->definitions[i]->is_builtin && !spec->definitions[i]->is_imported)
      add (&listing, SW_START_DEFINITION, spec->definitions[i]->name);
  for (guint i = 0; spec == NULL && machine != NULL && i < machine->n_states; i++)
    if (i != machine->error)
      add (&listing, SW_START_STATE, machine->states[i].name);
  return listing.starts;
}

const char *
sw_starts_get_name (const SwCompilation *compilation, const char *entry)
{
  return entry != NULL ? entry : find_default (compilation);
}

char *
sw_starts_dup_title (const SwCompilation *compilation, const char *entry)
{
  const char *name = sw_starts_get_name (compilation, entry);

  return sw_printable (name != NULL ? name : _ ("Start"), -1);
}
