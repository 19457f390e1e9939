/* JSON's values as JavaScript, and so XState, sees them. */
#include "engine/base/compare.h"
#include "engine/base/spelling.h"
#include "engine/read/xstate/parser.h"

#include <glib/gi18n-lib.h>

const SwJson *
sw_xstate_get (SwXstateParser *parser, const SwJson *object, const char *key, SwJsonKind kind)
{
  const SwJson *member = sw_json_get (object, key);

  if (member == NULL || member->kind == kind)
    return member;
  sw_chart_error (&parser->chart, member->span,
                  kind == SW_JSON_OBJECT   ? _ ("“%s” must be an object")
                  : kind == SW_JSON_STRING ? _ ("“%s” must be a string")
                                           : _ ("“%s” must be true or false"),
                  key);
  return NULL;
}

gboolean
sw_xstate_is_true (const SwJson *object, const char *key)
{
  const SwJson *member = sw_json_get (object, key);

  return sw_json_is (member, SW_JSON_BOOLEAN) && g_str_equal (member->text, "true");
}

const SwJson *
sw_xstate_get_any (const SwJson *object, const char *const *keys)
{
  const SwJson *member = NULL;

  while (member == NULL && *keys != NULL)
    member = sw_json_get (object, *keys++);
  return member;
}

/* Keys that are whole numbers come first, ascending. */
static guint64
get_rank (const SwJson *member)
{
  guint64 number = G_MAXUINT32;

  if (member->key[0] != '0' || member->key[1] == '\0')
    g_ascii_string_to_unsigned (member->key, 10, 0, G_MAXUINT32, &number, NULL);
  return number;
}

static int
compare_members (gconstpointer a, gconstpointer b)
{
  return SW_COMPARE (get_rank (*(const SwJson *const *) a), get_rank (*(const SwJson *const *) b));
}

GPtrArray *
sw_xstate_list_members (SwXstateParser *parser, const SwJson *object)
{
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *members = g_ptr_array_new ();

  for (const SwJson *member = object != NULL ? object->first : NULL; member; member = member->next)
    {
      guint place = GPOINTER_TO_UINT (g_hash_table_lookup (places, member->key));

      if (place == 0)
        {
          g_ptr_array_add (members, (gpointer) member);
          g_hash_table_insert (places, (gpointer) member->key, GUINT_TO_POINTER (members->len));
          continue;
        }
      sw_chart_warning (&parser->chart, ((const SwJson *) members->pdata[place - 1])->key_span,
                        _ ("this “%s” is not used, since the one at line %u takes its place"),
                        member->key, sw_span_get_position (member->key_span).line);
      members->pdata[place - 1] = (gpointer) member;
    }
  g_ptr_array_sort (members, compare_members);
  return members;
}

void
sw_xstate_check_keys (SwXstateParser *parser, const SwJson *object, const char *const *known)
{
  g_autoptr (GPtrArray) members = sw_xstate_list_members (parser, object);

  for (guint i = 0; i < members->len; i++)
    {
      const SwJson *member = members->pdata[i];
      SwNearestName nearest = sw_nearest_name_new (member->key);

      if (g_strv_contains (known, member->key) || strchr ("$_", *member->key) != NULL
          || !g_hash_table_add (parser->odd_keys, (gpointer) member->key))
        continue;
      for (guint j = 0; known[j] != NULL; j++)
        sw_nearest_name_offer (&nearest, known[j]);
      if (nearest.name != NULL)
        sw_chart_warning (&parser->chart, member->key_span,
                          _ ("XState does not use “%s” here; did you mean “%s”?"), member->key,
                          nearest.name);
      else
        sw_chart_warning (&parser->chart, member->key_span, _ ("XState does not use “%s” here"),
                          member->key);
    }
}
