#include "engine/syntax/outline.h"

static void
clear_include (gpointer data)
{
  SwIncludeOutline *include = data;

  g_free (include->spec);
  g_free (include->file);
}

static void
free_spec (gpointer data)
{
  SwSpecOutline *spec = data;

  g_free (spec->name);
  g_array_unref (spec->includes);
  g_free (spec);
}

GPtrArray *
sw_outline_new (void)
{
  return g_ptr_array_new_with_free_func (free_spec);
}

SwSpecOutline *
sw_outline_find_spec (const GPtrArray *outline, const char *name)
{
  for (guint i = 0; i < outline->len; i++)
    if (g_str_equal (((SwSpecOutline *) outline->pdata[i])->name, name))
      return outline->pdata[i];
  return NULL;
}

SwSpecOutline *
sw_outline_ensure_spec (GPtrArray *outline, const char *name)
{
  SwSpecOutline *spec = sw_outline_find_spec (outline, name);

  if (spec != NULL)
    return spec;
  spec = g_new0 (SwSpecOutline, 1);
  spec->name = g_strdup (name);
  spec->includes = g_array_new (FALSE, FALSE, sizeof (SwIncludeOutline));
  g_array_set_clear_func (spec->includes, clear_include);
  g_ptr_array_add (outline, spec);
  return spec;
}
