/* The conditions of #if, in three-valued logic. Arithmetic in them counts as not known. */
#include "engine/host/lex/preprocessor.h"

#define MAX_DEPTH 32
#define NOT_KNOWN (-1)

static gint64 read_level (SwLexemes *rest, guint level, guint depth);

static gboolean
eat (SwLexemes *rest, const char *words)
{
  gboolean is_there = rest->first < rest->end && sw_lexeme_is (rest->first, words);

  rest->first += is_there;
  return is_there;
}

/* operand: '!' operand | '(' condition ')' | NUMBER | NAME ('(' ... ')')? */
static gint64
read_operand (SwLexemes *rest, guint depth)
{
  const SwLexeme *first = rest->first;
  gint64 value = NOT_KNOWN;

  if (first == rest->end || depth > MAX_DEPTH)
    return NOT_KNOWN;
  if (eat (rest, "!"))
    {
      value = read_operand (rest, depth + 1);
      return value == NOT_KNOWN ? value : !value;
    }
  if (sw_lexeme_is (first, "("))
    {
      SwLexemes inside = { first + 1, (rest->first = sw_lexeme_skip_group (first, rest->end)) - 1 };

      if (inside.first < inside.end)
        value = read_level (&inside, 0, depth + 1);
      return inside.first == inside.end ? value : NOT_KNOWN;
    }
  if (++rest->first < rest->end && sw_lexeme_is (rest->first, "("))
    rest->first = sw_lexeme_skip_group (rest->first, rest->end);
  else if (first->kind == SW_LEXEME_NUMBER)
    value = g_ascii_strtoll (first->text, NULL, 0);
  return value;
}

static gint64
combine (const char *mark, gint64 a, gint64 b)
{
  gboolean is_known = a != NOT_KNOWN && b != NOT_KNOWN;

  if (g_str_equal (mark, "||"))
    return a > 0 || b > 0 ? TRUE : is_known ? FALSE : NOT_KNOWN;
  if (g_str_equal (mark, "&&"))
    return a == 0 || b == 0 ? FALSE : is_known ? TRUE : NOT_KNOWN;
  if (!is_known)
    return NOT_KNOWN;
  return sw_word_is (mark, a < b ? "< <= !=" : a > b ? "> >= !=" : "== <= >=");
}

static gint64
read_level (SwLexemes *rest, guint level, guint depth)
{
  static const char *const levels[] = { "||", "&&", "== !=", "< > <= >=" };
  gint64 value;

  if (level == G_N_ELEMENTS (levels))
    return read_operand (rest, depth);
  value = read_level (rest, level + 1, depth);
  while (eat (rest, levels[level]))
    {
      const char *mark = rest->first[-1].text;

      value = combine (mark, value, read_level (rest, level + 1, depth));
    }
  return value;
}

SwTruth
sw_evaluate_condition (SwLexemes lexemes)
{
  gint64 value = read_level (&lexemes, 0, 0);

  return value == NOT_KNOWN || lexemes.first < lexemes.end ? SW_MAYBE : value != 0 ? SW_YES : SW_NO;
}
