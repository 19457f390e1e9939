#include "ui/model/run/use-words.h"

#include "engine/machine/describe.h"
#include "ui/model/run/use-search.h"

#include <glib/gi18n-lib.h>

#define NAME_CHARS 28
#define MAX_ALTERNATIVES 3
/* Of more leaves, these many stand for all, spread from the first to the last. */
#define MAX_LEAVES 64
#define SEPARATOR " › "

char *
sw_use_dup_name (SwUse use)
{
  GString *name = g_string_new (NULL);

  if (use.expr->kind == SW_EXPR_REFERENCE)
    g_string_append (name, use.expr->definition->name);
  else
    sw_describe_code (name, use.expr->span, " ", NAME_CHARS);
  return g_string_free (name, FALSE);
}

char *
sw_use_dup_surroundings (const SwUses *uses, guint32 use)
{
  g_auto (SwUsePath) path = sw_uses_list_path (uses, use);
  GString *out = g_string_new (NULL);

  for (guint32 i = 0; i + 1 < path.length; i++)
    if (sw_expr_is_rule (path.items[i].expr))
      g_string_append_printf (out, "%s%s", i > 0 ? SEPARATOR : "",
                              path.items[i].expr->definition->name);
  return g_string_free (out, FALSE);
}

char *
sw_use_dup_path (const SwUses *uses, guint32 use)
{
  g_autofree char *name = sw_use_dup_name (sw_uses_get (uses, use));
  g_autofree char *around = sw_use_dup_surroundings (uses, use);

  return g_strconcat (around, *around != '\0' ? SEPARATOR : "", name, NULL);
}

char *
sw_use_dup_title (const SwUses *uses, guint32 use)
{
  g_autofree char *name = sw_use_dup_name (sw_uses_get (uses, use));
  g_autofree char *around = sw_use_dup_surroundings (uses, use);

  /* Translators: a part of a grammar, and the rules around it. */
  return *around != '\0' ? g_strdup_printf (_ ("%s in %s"), name, around) : g_strdup (name);
}

/* The rules around a leaf, and its scanner's pattern. */
static GStrv
list_names (const SwUses *uses, guint32 leaf)
{
  g_auto (SwUsePath) path = sw_uses_list_path (uses, sw_find_box_of_leaf (uses, leaf));
  g_autoptr (GStrvBuilder) names = g_strv_builder_new ();

  for (guint32 i = 0; i < path.length; i++)
    {
      const SwExpr *expr = path.items[i].expr;
      gboolean is_pattern = i > 0 && path.items[i - 1].expr->kind == SW_EXPR_SCANNER;

      if (!sw_expr_is_rule (expr) && !is_pattern)
        continue;
      g_autofree char *name = sw_use_dup_name (path.items[i]);
      g_strv_builder_add (names, name);
    }
  return g_strv_builder_end (names);
}

/* The different names that the lists have at one depth. None if a list ends before it. */
static GPtrArray *
list_alternatives (const GPtrArray *lists, guint depth)
{
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < lists->len; i++)
    {
      char *name = ((GStrv) lists->pdata[i])[depth];

      if (name == NULL)
        {
          g_ptr_array_set_size (names, 0);
          break;
        }
      if (!g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
        g_ptr_array_add (names, name);
    }
  return names;
}

char *
sw_uses_dup_place (const SwUses *uses, const SwIndices *leaves)
{
  g_autoptr (GPtrArray) lists = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  guint n = MIN (leaves->length, MAX_LEAVES);
  gboolean goes_on = TRUE;
  GString *out;

  if (n == 0)
    return NULL;
  for (guint64 i = 0; i < n; i++)
    g_ptr_array_add (lists,
                     list_names (uses, leaves->items[i * (leaves->length - 1) / MAX (n - 1, 1)]));

  out = g_string_new (NULL);
  for (guint depth = 0; goes_on; depth++)
    {
      g_autoptr (GPtrArray) names = list_alternatives (lists, depth);
      gboolean are_many = names->len > MAX_ALTERNATIVES;

      goes_on = names->len == 1;
      for (guint i = 0; i < MIN (names->len, MAX_ALTERNATIVES) && !(are_many && depth > 0); i++)
        {
          /* Translators: between the names of rules that an input may be in. */
          g_string_append (out, i > 0 ? _ (" or ") : depth > 0 ? SEPARATOR : "");
          g_string_append (out, names->pdata[i]);
        }
      if (are_many && depth == 0)
        g_string_append (out, "…");
    }
  return g_string_free (out, FALSE);
}

char *
sw_readings_dup_place (const SwReadings *readings, const SwUses *uses)
{
  char *place = sw_uses_dup_place (uses, sw_readings_get_leaves (readings));

  if (place != NULL || readings->instance == SW_NONE)
    return place;
  return sw_use_dup_name (sw_uses_get (uses, readings->instance));
}
