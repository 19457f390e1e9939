#include "engine/read/abnf/literal.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  SwAbnf *abnf;
  SW_VECTOR (SwKeySet) sets;
} Literal;

static void
add_set (Literal *literal, const SwRange *ranges, guint n, SwSpan span)
{
  const SwRange *copy = sw_arena_copy (literal->abnf->arena, ranges, n * sizeof *ranges);

  sw_vector_push (&literal->sets, (SwKeySet){ copy, n, .span = span });
}

/* Each returns why the token is wrong, or NULL. */
static const char *
read_string (Literal *literal, SwSpan span)
{
  const char *text = span.source->text;
  gboolean has_prefix = text[span.start] == '%';
  gboolean keeps_case = has_prefix && g_ascii_tolower (text[span.start + 1]) == 's';

  for (guint32 i = span.start + (has_prefix ? 3 : 1); i + 1 < span.end; i++)
    {
      SwKey upper = (guchar) (keeps_case ? text[i] : g_ascii_toupper (text[i]));
      SwKey lower = (guchar) (keeps_case ? text[i] : g_ascii_tolower (text[i]));

      if (upper > '~')
        return _ ("a string of ABNF holds only ASCII; write other characters as numbers, such as "
                  "%xE9");
      add_set (literal, (SwRange[]){ { upper, upper }, { lower, lower } }, upper != lower ? 2 : 1,
               (SwSpan){ span.source, i, i + 1 });
    }
  return NULL;
}

/* Moves past the digits. Returns -1 if there are none, and at most one more than the last code
 * point. */
static SwKey
read_value (const char *text, guint32 *offset, int base)
{
  SwKey value = -1;

  for (int digit; (digit = g_ascii_xdigit_value (text[*offset])) >= 0 && digit < base; ++*offset)
    value = MIN (MAX (value, 0) * base + digit, SW_LAST_CODE_POINT + 1);
  return value;
}

static const char *
read_number (Literal *literal, SwSpan span)
{
  const char *text = span.source->text;
  const char *malformed =
      _ ("a number of ABNF looks like %x41, %d65, %b1000001, %x41-5A or %x0D.0A");
  char letter = g_ascii_tolower (text[span.start + 1]);
  int base = letter == 'x' ? 16 : letter == 'd' ? 10 : letter == 'b' ? 2 : 0;
  guint32 offset = span.start + 1;

  if (base == 0)
    return malformed;
  do
    {
      guint32 start = literal->sets.length > 0 ? offset + 1 : span.start;
      SwRange range;

      offset++;
      range.low = range.high = read_value (text, &offset, base);
      if (text[offset] == '-' && literal->sets.length == 0)
        {
          offset++;
          range.high = read_value (text, &offset, base);
          if (offset < span.end)
            return malformed;
        }
      if (range.low < 0 || range.high < 0)
        return malformed;
      if (range.low > range.high)
        return _ ("this range ends before it starts");
      if (range.low > SW_LAST_CODE_POINT)
        return _ ("this number is above the last character, U+10FFFF");
      range.high = MIN (range.high, SW_LAST_CODE_POINT);
      add_set (literal, &range, 1, (SwSpan){ span.source, start, offset });
    }
  while (text[offset] == '.');
  return offset < span.end ? malformed : NULL;
}

SwAbnfNode *
sw_abnf_read_literal (SwAbnf *abnf, SwAbnfToken token, GPtrArray *diagnostics)
{
  Literal literal = { .abnf = abnf };
  const char *problem = token.kind == SW_ABNF_TOKEN_STRING ? read_string (&literal, token.span)
                                                           : read_number (&literal, token.span);
  SwAbnfNode node = { SW_ABNF_LITERAL, token.span, .n_sets = literal.sets.length };

  node.sets = sw_arena_copy (abnf->arena, literal.sets.items, node.n_sets * sizeof (SwKeySet));
  sw_vector_clear (&literal.sets);
  if (problem == NULL)
    return sw_abnf_add_node (abnf, node);
  sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, token.span, "%s", problem);
  return NULL;
}
