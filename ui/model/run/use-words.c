#include "ui/model/run/use-words.h"

#include "engine/machine/describe.h"
#include "ui/model/run/use-search.h"

#include <glib/gi18n-lib.h>

#define NAME_CHARS 28
#define MAX_ALTERNATIVES 3
/* Of more leaves, these many stand for all, spread from the first to the last. */
#define MAX_LEAVES 64

char *
sw_use_dup_name (SwUse use)
{
  GString *name = g_string_new (NULL);

  if (use.expr->kind == SW_EXPR_REFERENCE)
    g_string_append (name, use.expr->definition->name);
  else
    sw_describe_pattern (name, use.expr->span, NAME_CHARS);
  return g_string_free (name, FALSE);
}

char *
sw_use_dup_surroundings (const SwUses *uses, guint32 use)
{
  g_auto (SwUsePath) path = sw_uses_list_path (uses, use);
  GString *out = g_string_new (NULL);

  for (guint32 i = 0; i + 1 < path.length; i++)
    if (sw_expr_is_rule (path.items[i].expr))
      g_string_append_printf (out, "%s%s", i > 0 ? SW_CRUMB_SEPARATOR : "",
                              path.items[i].expr->definition->name);
  return g_string_free (out, FALSE);
}

char *
sw_use_dup_path (const SwUses *uses, guint32 use)
{
  g_autofree char *name = sw_use_dup_name (sw_uses_get (uses, use));
  g_autofree char *around = sw_use_dup_surroundings (uses, use);

  return g_strconcat (around, *around != '\0' ? SW_CRUMB_SEPARATOR : "", name, NULL);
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
static GArray *
list_path (const SwUses *uses, guint32 leaf)
{
  g_auto (SwUsePath) path = sw_uses_list_path (uses, sw_find_box_of_leaf (uses, leaf));
  GArray *crumbs = sw_crumbs_new ();

  for (guint32 i = 0; i < path.length; i++)
    {
      const SwExpr *expr = path.items[i].expr;
      gboolean is_pattern = i > 0 && path.items[i - 1].expr->kind == SW_EXPR_SCANNER;

      if (!sw_expr_is_rule (expr) && !is_pattern)
        continue;
      g_autofree char *name = sw_use_dup_name (path.items[i]);
      sw_crumbs_add (crumbs, SW_CRUMB_SEPARATOR, name,
                     (SwBreakpoint){ SW_BREAK_USE, path.items[i].number });
    }
  return crumbs;
}

static gboolean
have_same_name (gconstpointer a, gconstpointer b)
{
  return g_str_equal (((const SwCrumb *) a)->name, ((const SwCrumb *) b)->name);
}

/* The first crumb of each name that the paths have at one depth. None if a path ends before it. */
static GPtrArray *
list_alternatives (const GPtrArray *paths, guint depth)
{
  GPtrArray *alternatives = g_ptr_array_new ();

  for (guint i = 0; i < paths->len; i++)
    {
      GArray *path = paths->pdata[i];

      if (depth >= path->len)
        {
          g_ptr_array_set_size (alternatives, 0);
          break;
        }

      SwCrumb *crumb = &g_array_index (path, SwCrumb, depth);
      if (!g_ptr_array_find_with_equal_func (alternatives, crumb, have_same_name, NULL))
        g_ptr_array_add (alternatives, crumb);
    }
  return alternatives;
}

static GArray *
list_crumbs (const SwUses *uses, const SwIndices *leaves)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  guint n = MIN (leaves->length, MAX_LEAVES);
  gboolean goes_on = TRUE;
  GArray *crumbs = sw_crumbs_new ();

  for (guint64 i = 0; i < n; i++)
    g_ptr_array_add (paths,
                     list_path (uses, leaves->items[i * (leaves->length - 1) / MAX (n - 1, 1)]));

  for (guint depth = 0; goes_on; depth++)
    {
      g_autoptr (GPtrArray) alternatives = list_alternatives (paths, depth);
      gboolean are_many = alternatives->len > MAX_ALTERNATIVES;

      goes_on = alternatives->len == 1;
      for (guint i = 0; i < MIN (alternatives->len, MAX_ALTERNATIVES) && !(are_many && depth > 0);
           i++)
        {
          const SwCrumb *crumb = alternatives->pdata[i];
          g_autofree char *name =
              g_strconcat (crumb->name, are_many && i + 1 == MAX_ALTERNATIVES ? "…" : "", NULL);

          /* Translators: between the names of rules that an input may be in. */
          sw_crumbs_add (crumbs, i > 0 ? _ (" or ") : SW_CRUMB_SEPARATOR, name, crumb->subject);
        }
    }
  return crumbs;
}

char *
sw_uses_dup_place (const SwUses *uses, const SwIndices *leaves)
{
  g_autoptr (GArray) crumbs = list_crumbs (uses, leaves);

  return sw_crumbs_join (crumbs);
}

GArray *
sw_readings_list_crumbs (const SwReadings *readings, const SwUses *uses)
{
  GArray *crumbs = list_crumbs (uses, sw_readings_get_leaves (readings));

  if (crumbs->len == 0 && readings->instance != SW_NONE)
    {
      g_autofree char *name = sw_use_dup_name (sw_uses_get (uses, readings->instance));
      sw_crumbs_add (crumbs, "", name, (SwBreakpoint){ SW_BREAK_USE, readings->instance });
    }
  return crumbs;
}
