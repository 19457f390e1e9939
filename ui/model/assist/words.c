#include "ui/model/assist/words.h"

#include <glib/gi18n-lib.h>
#include <string.h>

SwMatch
sw_word_match (const char *word, const char *typed, gsize *offset)
{
  const char *first = strcasestr (word, typed);

  *offset = first != NULL ? (gsize) (first - word) : 0;
  if (first == NULL)
    return SW_MATCH_NONE;
  if (g_str_has_prefix (word, typed))
    return g_str_equal (word, typed) ? SW_MATCH_WHOLE : SW_MATCH_START;
  if (first == word)
    return SW_MATCH_START_IN_ANY_CASE;
  for (const char *at = first; at != NULL; at = strcasestr (at + 1, typed))
    if (at[-1] == '_' || (g_ascii_islower (at[-1]) && g_ascii_isupper (*at)))
      {
        *offset = at - word;
        return SW_MATCH_PART_START;
      }
  return SW_MATCH_INSIDE;
}

void
sw_words_narrow (GListModel *items, glong word_offset, const char *typed, gboolean is_asked_for,
                 GListStore *chosen)
{
  guint n = g_list_model_get_n_items (items);
  g_autoptr (GPtrArray) best = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree SwMatch *matches = g_new (SwMatch, n);
  SwMatch limit = is_asked_for ? SW_MATCH_NONE : SW_MATCH_INSIDE;
  gsize offset;

  for (guint i = 0; i < n; i++)
    {
      g_autoptr (GObject) item = g_list_model_get_item (items, i);

      matches[i] = sw_word_match (G_STRUCT_MEMBER (char *, item, word_offset), typed, &offset);
      if (!is_asked_for && (matches[i] == SW_MATCH_WHOLE || g_ascii_isdigit (*typed)))
        limit = SW_MATCH_WHOLE;
    }
  for (SwMatch match = 0; match < limit; match++)
    for (guint i = 0; i < n; i++)
      if (matches[i] == match)
        g_ptr_array_add (best, g_list_model_get_item (items, i));
  g_list_store_splice (chosen, 0, g_list_model_get_n_items (G_LIST_MODEL (chosen)), best->pdata,
                       best->len);
}

const char *
sw_symbol_kind_get_title (SwSymbolKind kind)
{
  static const char *const titles[] = {
    [SW_SYMBOL_SPEC] = NC_ ("kind of name", "specification"),
    [SW_SYMBOL_FILE] = NC_ ("kind of name", "file"),
    [SW_SYMBOL_RULE] = NC_ ("kind of name", "rule"),
    [SW_SYMBOL_INSTANCE] = NC_ ("kind of name", "entry point"),
    [SW_SYMBOL_LABEL] = NC_ ("kind of name", "label"),
    [SW_SYMBOL_PRIORITY] = NC_ ("kind of name", "priority"),
    [SW_SYMBOL_ACTION] = NC_ ("kind of name", "action"),
  };

  return g_dpgettext2 (GETTEXT_PACKAGE, "kind of name", titles[kind]);
}
