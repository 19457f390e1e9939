#include "ui/model/run/crumbs.h"

static void
clear_crumb (gpointer crumb)
{
  g_free (((SwCrumb *) crumb)->name);
}

GArray *
sw_crumbs_new (void)
{
  GArray *crumbs = g_array_new (FALSE, FALSE, sizeof (SwCrumb));

  g_array_set_clear_func (crumbs, clear_crumb);
  return crumbs;
}

void
sw_crumbs_add (GArray *crumbs, const char *separator, const char *name, SwBreakpoint subject)
{
  SwCrumb crumb = { crumbs->len > 0 ? separator : "", g_strdup (name), subject };

  g_array_append_val (crumbs, crumb);
}

char *
sw_crumbs_join (const GArray *crumbs)
{
  GString *out = g_string_new (NULL);

  for (guint i = 0; i < crumbs->len; i++)
    {
      const SwCrumb *crumb = &g_array_index (crumbs, SwCrumb, i);
      g_string_append_printf (out, "%s%s", crumb->separator, crumb->name);
    }
  return g_string_free (out, crumbs->len == 0);
}
