#include "engine/check/diff-code.h"

#include <string.h>

/* No longer name is taken to be pasted together. */
#define MAX_PASTED_LENGTH 127

typedef struct
{
  GHashTable *by_name;
  GHashTable *words; /* that the code and its definitions so far mention */
  GPtrArray *uses;
  gboolean pastes;
} Closure;

static void
add_word (Closure *closure, const char *text, gsize length)
{
  char *word = g_strndup (text, length);
  SwHostDefinition *definition = g_hash_table_lookup (closure->by_name, word);

  if (g_hash_table_add (closure->words, word) && definition)
    g_ptr_array_add (closure->uses, definition);
}

/* Ruby's strings can hold code. */
static void
add_interpolated_words (Closure *closure, const char *text, const char *end)
{
  const char *at = memmem (text, (gsize) (end - text), "#{", 2);

  for (const char *word = at; at && at < end; at++)
    if (!g_ascii_isalnum (*at) && *at != '_')
      {
        add_word (closure, word, (gsize) (at - word));
        add_word (closure, word, (gsize) (at + 1 - word));
        word = at + 1;
      }
}

static void
add_words (Closure *closure, const GArray *array)
{
  SwCodeTokens tokens = sw_code_tokens_of (array);

  for (const SwCodeToken *token = tokens.first; token < tokens.end; token++)
    {
      const char *text = sw_code_token_get_text (token);
      gsize length = sw_code_token_get_length (token);

      if (token->is_name || g_ascii_isdigit (*text))
        add_word (closure, text, length);
      else if (length > 2)
        add_interpolated_words (closure, text, text + length);
      else
        closure->pastes |= sw_code_token_is (token, "##");
    }
}

/* Whether ## could make the name out of the words. */
static gboolean
can_paste (const Closure *closure, const char *name)
{
  gboolean is_reached[MAX_PASTED_LENGTH + 1] = { TRUE };
  char word[MAX_PASTED_LENGTH + 1];
  gsize length = strlen (name);

  if (length > MAX_PASTED_LENGTH)
    return FALSE;
  for (gsize start = 0; start < length; start++)
    for (gsize end = start + 1; is_reached[start] && end <= length; end++)
      {
        g_strlcpy (word, name + start, end - start + 1);
        is_reached[end] |= g_hash_table_contains (closure->words, word);
      }
  return is_reached[length];
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp (a, b);
}

static void
add_pasted_names (Closure *closure)
{
  g_autoptr (GList) names = g_list_sort (g_hash_table_get_keys (closure->by_name), compare_names);

  for (const GList *name = names; name; name = name->next)
    if (can_paste (closure, name->data))
      add_word (closure, name->data, strlen (name->data));
}

static void
find_uses (SwDiffCode *code, const SwHostDefinitions *definitions)
{
  g_autoptr (GHashTable) words = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Closure closure = { definitions->by_name, words, code->uses, FALSE };

  add_words (&closure, code->tokens);
  for (guint i = 0; i < code->uses->len; i++)
    {
      for (const SwHostDefinition *use = code->uses->pdata[i]; use; use = use->next)
        {
          add_words (&closure, use->tokens);
          if (use->follows)
            add_word (&closure, use->follows, strlen (use->follows));
        }
      if (closure.pastes && i + 1 == code->uses->len)
        add_pasted_names (&closure);
    }
}

SwDiffCode *
sw_diff_code_new (const SwMachine *machine, const SwHostDefinitions *definitions, SwSpan span)
{
  SwDiffCode *code = g_new (SwDiffCode, 1);
  g_autoptr (GArray) tokens = sw_code_token_array_new ();
  g_autoptr (GString) digests = NULL;
  g_autofree char *own = NULL;

  code->span = span;
  code->tokens = sw_code_token_array_new ();
  code->uses = g_ptr_array_new ();
  sw_code_tokens_split (machine, span, tokens);
  sw_code_tokens_normalise (machine->host, sw_code_tokens_of (tokens), code->tokens);
  if (definitions && g_hash_table_size (definitions->by_name) > 0)
    find_uses (code, definitions);

  code->digest = sw_code_tokens_dup_digest (sw_code_tokens_of (code->tokens));
  if (code->uses->len == 0)
    return code;
  own = code->digest;
  digests = g_string_new (own);
  for (guint i = 0; i < code->uses->len; i++)
    for (const SwHostDefinition *use = code->uses->pdata[i]; use; use = use->next)
      g_string_append (digests, use->digest);
  code->digest = g_compute_checksum_for_string (G_CHECKSUM_SHA256, digests->str, -1);
  return code;
}

void
sw_diff_code_free (SwDiffCode *code)
{
  if (!code)
    return;
  g_array_unref (code->tokens);
  g_ptr_array_unref (code->uses);
  g_free (code->digest);
  g_free (code);
}

/* A side that has run out gets its last token, or else keeps the place that it has. */
static gboolean
find_other_token (const GArray *first, const GArray *second, SwSpan places[2])
{
  const GArray *arrays[] = { first, second };
  guint i = 0;

  while (i < first->len && i < second->len
         && sw_code_token_equal (&g_array_index (first, SwCodeToken, i),
                                 &g_array_index (second, SwCodeToken, i)))
    i++;
  if (i == first->len && i == second->len)
    return FALSE;
  for (guint side = 0; side < 2; side++)
    if (arrays[side]->len > 0)
      places[side] = g_array_index (arrays[side], SwCodeToken, MIN (i, arrays[side]->len - 1)).span;
  return TRUE;
}

static const SwHostDefinition *
find_use (const SwDiffCode *code, const char *name)
{
  for (guint i = 0; i < code->uses->len; i++)
    if (g_str_equal (((const SwHostDefinition *) code->uses->pdata[i])->name, name))
      return code->uses->pdata[i];
  return NULL;
}

static gboolean
find_other_definition (const SwHostDefinition *first, const SwHostDefinition *second,
                       SwSpan places[2])
{
  for (; first || second; first = first->next, second = second->next)
    {
      places[0] = first ? first->span : (SwSpan){ 0 };
      places[1] = second ? second->span : (SwSpan){ 0 };
      if (!first || !second || find_other_token (first->tokens, second->tokens, places)
          || g_strcmp0 (first->follows, second->follows) != 0)
        return TRUE;
    }
  return FALSE;
}

const char *
sw_diff_code_find_change (const SwDiffCode *first, const SwDiffCode *second, SwSpan places[2])
{
  const SwDiffCode *codes[] = { first, second };

  places[0] = first->span;
  places[1] = second->span;
  if (find_other_token (first->tokens, second->tokens, places))
    return NULL;
  for (guint i = 0; i < MAX (first->uses->len, second->uses->len); i++)
    for (guint side = 0; side < 2; side++)
      {
        const SwHostDefinition *use =
            i < codes[side]->uses->len ? codes[side]->uses->pdata[i] : NULL;

        if (use
            && find_other_definition (find_use (first, use->name), find_use (second, use->name),
                                      places))
          return use->name;
      }
  return NULL;
}

static gboolean
has_token (const GArray *array, const char *words)
{
  for (guint i = 0; i < array->len; i++)
    if (sw_code_token_is (&g_array_index (array, SwCodeToken, i), words))
      return TRUE;
  return FALSE;
}

gboolean
sw_diff_code_mentions (const SwDiffCode *code, const char *words)
{
  for (guint i = 0; i < code->uses->len; i++)
    for (const SwHostDefinition *use = code->uses->pdata[i]; use; use = use->next)
      if (has_token (use->tokens, words))
        return TRUE;
  return has_token (code->tokens, words);
}

gboolean
sw_diff_code_may_act (const SwDiffCode *code)
{
  SwCodeTokens tokens = sw_code_tokens_of (code->tokens);

  for (const SwCodeToken *token = tokens.first; token + 1 < tokens.end; token++)
    if (token->is_name && sw_code_token_is (token + 1, "("))
      return TRUE;
  return sw_diff_code_mentions (code, "++ -- += -= *= /= %= &= |= ^= <<= >>= ||= &&= := def")
         || has_token (code->tokens, "=");
}
