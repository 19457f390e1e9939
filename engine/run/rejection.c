#include "engine/run/rejection.h"

#include <glib/gi18n-lib.h>

#define MAX_EXPECTED 16
#define MAX_BRANCHES 6

void
sw_rejection_free (SwRejection *rejection)
{
  for (guint i = 0; i < rejection->n_readings; i++)
    {
      g_strfreev (rejection->readings[i].within);
      g_strfreev (rejection->readings[i].expected);
    }
  g_free (rejection->readings);
  g_free (rejection);
}

const char **
sw_rejection_list_expected (const SwRejection *rejection)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < rejection->n_readings; i++)
    for (char **name = rejection->readings[i].expected; *name != NULL; name++)
      if (g_hash_table_add (seen, *name))
        g_ptr_array_add (names, *name);
  g_ptr_array_add (names, NULL);
  return (const char **) g_ptr_array_free (names, FALSE);
}

/* "a, b or c", with an ellipsis in place of those past a limit. */
static void
append_choice (GString *out, const char *const *names, guint n_names, guint max_names)
{
  g_autoptr (GString) first = g_string_new (names[0]);

  for (guint i = 1; i < MIN (n_names - 1, max_names); i++)
    g_string_append_printf (first, ", %s", names[i]);
  if (n_names == 1 || n_names > max_names + 1)
    g_string_append_printf (out, "%s%s", first->str, n_names > 1 ? ", …" : "");
  else
    /* Translators: the end of a list of alternatives, as in "token, SP or ':'". */
    g_string_append_printf (out, _ ("%s or %s"), first->str, names[n_names - 1]);
}

/* How many of the outermost rules all readings are within. */
static guint
count_shared (const SwRejection *rejection)
{
  char **first = rejection->readings[0].within;
  guint n_shared = g_strv_length (first);

  for (guint i = 1; i < rejection->n_readings; i++)
    for (guint j = 0; j < n_shared; j++)
      if (g_strcmp0 (first[j], rejection->readings[i].within[j]) != 0)
        n_shared = j;
  return n_shared;
}

void
sw_rejection_describe_place (GString *out, const SwRejection *rejection)
{
  char **within = rejection->readings[0].within;
  guint length = count_shared (rejection);
  guint first = length > 1 && g_str_equal (within[0], "main");

  for (guint i = first; i < length; i++)
    g_string_append_printf (out, "%s%s", i > first ? " › " : "", within[i]);
}

void
sw_rejection_describe_expected (GString *out, const SwRejection *rejection, gboolean may_end)
{
  g_autofree const char **names = sw_rejection_list_expected (rejection);
  guint n_names = g_strv_length ((char **) names);

  if (may_end)
    names[n_names++] = _ ("the end of the input");
  if (n_names > 0)
    append_choice (out, names, n_names, MAX_EXPECTED);
}

void
sw_rejection_describe_branches (GString *out, const SwRejection *rejection)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  guint n_shared = count_shared (rejection);

  for (guint i = 0; i < rejection->n_readings; i++)
    {
      char *name = rejection->readings[i].within[n_shared];

      if (name != NULL && !g_ptr_array_find_with_equal_func (names, name, g_str_equal, NULL))
        g_ptr_array_add (names, name);
    }
  if (names->len > 0)
    append_choice (out, (const char *const *) names->pdata, names->len, MAX_BRANCHES);
}
