#include "engine/host/lex/lexeme.h"

const char *
sw_string_pool_intern (SwStringPool *strings, const char *text, gssize length)
{
  char short_copy[64];
  gsize size = length < 0 ? strlen (text) : (gsize) length;
  g_autofree char *long_copy = size < sizeof short_copy ? NULL : g_malloc (size + 1);
  char *copy = long_copy != NULL ? long_copy : short_copy;
  char *kept;

  for (gsize i = 0; i < size; i++)
    copy[i] = text[i] != '\0' ? text[i] : '\x7f';
  copy[size] = '\0';
  kept = g_hash_table_lookup (strings->texts, copy);
  if (kept == NULL)
    g_hash_table_add (strings->texts, kept = sw_arena_strndup (strings->arena, copy, size));
  return kept;
}

gboolean
sw_word_is (const char *text, const char *words)
{
  for (const char *at = words; *text != '\0' && (at = strchr (at, *text)) != NULL; at++)
    {
      gsize n = 1;

      if (at > words && at[-1] != ' ')
        continue;
      while (text[n] != '\0' && text[n] == at[n])
        n++;
      if (text[n] == '\0' && (at[n] == ' ' || at[n] == '\0'))
        return TRUE;
    }
  return FALSE;
}

const SwLexeme *
sw_lexeme_skip_group (const SwLexeme *open, const SwLexeme *end)
{
  int depth = 0;

  do
    if (open->kind == SW_LEXEME_PUNCT)
      {
        char mark = open->text[open->text[0] == '#'];

        depth += (mark == '(' || mark == '[' || mark == '{');
        depth -= (mark == ')' || mark == ']' || mark == '}');
      }
  while (++open < end && depth > 0);
  return MIN (open, end);
}

const SwLexeme *
sw_lexemes_find (SwLexemes lexemes, const char *words)
{
  for (const SwLexeme *at = lexemes.first; at < lexemes.end; at++)
    if (sw_lexeme_is (at, words))
      return at;
  return NULL;
}

SwSpan
sw_lexemes_get_span (SwLexemes lexemes)
{
  SwSpan span = lexemes.first->span;
  SwSpan last = lexemes.end[-1].span;

  if (last.source == span.source)
    span.end = MAX (span.end, last.end);
  return span;
}

SwLexemes
sw_lexemes_keep (SwArena *arena, const SwLexemeVector *vector)
{
  SwLexeme *kept = sw_arena_new0 (arena, SwLexeme, vector->length + 2) + 1;

  if (vector->length > 0)
    memcpy (kept, vector->items, vector->length * sizeof *kept);
  kept[-1].text = kept[vector->length].text = "";
  return (SwLexemes){ kept, kept + vector->length };
}
