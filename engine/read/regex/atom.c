/* Characters, escapes, classes and assertions. */
#include "engine/base/ranges.h"
#include "engine/read/regex/parser.h"
#include "engine/syntax/statechart.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define NO_CHARACTER ((gunichar) -1)

static gboolean
is_python (const SwRegexParser *parser)
{
  return parser->options->is_condition;
}

static gboolean
has_unicode_classes (const SwRegexParser *parser)
{
  return is_python (parser) && !(parser->flags & SW_REGEX_ASCII);
}

static guint
read_digits (SwRegexParser *parser, int base, guint max, guint64 *value)
{
  guint n = 0;

  for (int digit;
       n < max && (digit = g_ascii_xdigit_value (sw_regex_peek (parser, 0))) >= 0 && digit < base;
       n++, parser->p++)
    *value = *value * base + digit;
  return n;
}

/* hex: 'x' h{2} | 'x{' h+ '}' | 'u' h{4} | 'U' h{8} */
static gunichar
read_hex (SwRegexParser *parser, guint32 start, char letter)
{
  guint n = letter == 'x' ? 2 : letter == 'u' ? 4 : 8;
  guint64 value = 0;

  if (letter == 'x' && !is_python (parser) && sw_regex_accept (parser, "{"))
    {
      if (read_digits (parser, 16, 8, &value) == 0 || !sw_regex_accept (parser, "}"))
        sw_regex_fail (parser, start, _ ("expected hexadecimal digits and a “}” after “\\x{”"));
    }
  else if (read_digits (parser, 16, n, &value) < n)
    sw_regex_fail (parser, start, _ ("\\x takes two hexadecimal digits, \\u four and \\U eight"));
  if (value > SW_LAST_CODE_POINT)
    sw_regex_fail (parser, start, _ ("there is no character past \\U0010ffff"));
  return parser->has_failed ? 0 : (gunichar) value;
}

static void
add_members (GArray *ranges, GArray *members, gboolean is_negated)
{
  if (is_negated)
    sw_regex_negate (members);
  g_array_append_vals (ranges, members->data, members->len);
}

/* category: ('p' | 'P') (letter | '{' '^'? letter+ '}') */
static void
read_category (SwRegexParser *parser, guint32 start, gboolean is_negated, GArray *ranges)
{
  g_autoptr (GArray) members = sw_range_array_new (NULL, 0);
  gboolean has_braces = sw_regex_accept (parser, "{");
  g_autofree char *name = NULL;
  SwSpan span;

  is_negated ^= has_braces && sw_regex_accept (parser, "^");
  span = sw_regex_span_from (parser, parser->p);
  if (has_braces ? sw_regex_skip_past (parser, '}')
                 : parser->p < parser->end && sw_regex_read_character (parser))
    span.end = parser->p - has_braces;
  name = sw_span_dup_text (span);
  if (!sw_regex_add_category (parser->options->classes, name, members))
    sw_regex_fail (parser, start,
                   _ ("“%s” is not a general category such as \\p{L} or \\p{Nd}, and no other "
                      "Unicode property is supported"));
  add_members (ranges, members, is_negated);
}

static gboolean
starts_octal (const SwRegexParser *parser, gboolean is_in_class)
{
  guint n = 0;

  while (n < 3 && sw_regex_peek (parser, n) >= '0' && sw_regex_peek (parser, n) <= '7')
    n++;
  return sw_regex_peek (parser, 0) == '0' || n >= (is_in_class ? 1 : 3);
}

static void
refuse_escape (SwRegexParser *parser, guint32 start, char letter, gboolean is_in_class)
{
  const char *closers = "<>{}''";
  const char *opener = strchr (closers, sw_regex_peek (parser, 0));

  if (!is_in_class && (g_ascii_isdigit (letter) || letter == 'k' || letter == 'g'))
    {
      if (!g_ascii_isdigit (letter) && opener != NULL && strchr ("<{'", *opener) && *opener != '\0')
        {
          parser->p++;
          sw_regex_skip_past (parser, opener[1]);
        }
      else
        read_digits (parser, 10, 2, &(guint64){ 0 });
      sw_regex_fail (parser, start,
                     _ ("“%s” is a backreference, which a state machine cannot match"));
    }
  else if (letter == 'N' && sw_regex_peek (parser, 0) == '{')
    sw_regex_fail (parser, start,
                   _ ("\\N{…} is not supported; write the character itself, or \\uXXXX"));
  else
    sw_regex_fail (parser, start,
                   is_python (parser)
                       ? _ ("Python has no escape %s")
                       : _ ("“%s” is not an escape that RE2, PCRE and Python share"));
}

/* After a backslash. Returns the character that it stands for, or else adds its class. */
static gunichar
read_escape (SwRegexParser *parser, gboolean is_in_class, GArray *ranges)
{
  static const char letters[] = "afnrtvbe";
  guint32 start = parser->p - 1;
  char letter = sw_regex_peek (parser, 0);
  const char *control = strchr (letters, letter);
  guint64 value = 0;

  if (parser->p == parser->end)
    {
      sw_regex_fail (parser, start,
                     _ ("it ends with a backslash; write \\\\ for the backslash itself"));
      return NO_CHARACTER;
    }
  if (starts_octal (parser, is_in_class) && read_digits (parser, 8, 3, &value))
    return (gunichar) value;
  if (!g_ascii_isalnum (letter))
    return sw_regex_read_character (parser);
  parser->p++;
  if (strchr ("xuU", letter) != NULL)
    return read_hex (parser, start, letter);
  if (control != NULL && !(letter == 'e' && is_python (parser)))
    return (gunichar) "\a\f\n\r\t\v\b\33"[control - letters];
  if (strchr ("dswDSW", letter) != NULL)
    {
      g_autoptr (GArray) members = sw_range_array_new (NULL, 0);

      sw_regex_add_shorthand (parser->options->classes, g_ascii_tolower (letter),
                              has_unicode_classes (parser), members);
      add_members (ranges, members, g_ascii_isupper (letter));
    }
  else if (g_ascii_tolower (letter) == 'p' && !is_python (parser))
    read_category (parser, start, letter == 'P', ranges);
  else
    refuse_escape (parser, start, letter, is_in_class);
  return NO_CHARACTER;
}

/* posix: '[:' '^'? letter+ ':]' */
static gboolean
accept_posix_class (SwRegexParser *parser, GArray *ranges)
{
  guint32 start = parser->p;
  gboolean is_negated = sw_regex_peek (parser, 2) == '^';
  guint32 first = 2 + is_negated;
  guint32 end = first;

  if (is_python (parser) || sw_regex_peek (parser, 0) != '[' || sw_regex_peek (parser, 1) != ':')
    return FALSE;
  while (g_ascii_isalpha (sw_regex_peek (parser, end)))
    end++;
  if (sw_regex_peek (parser, end) != ':' || sw_regex_peek (parser, end + 1) != ']')
    return FALSE;

  g_autofree char *name = g_strndup (parser->source->text + start + first, end - first);
  g_autoptr (GArray) members = sw_range_array_new (NULL, 0);

  parser->p += end + 2;
  if (!sw_regex_add_posix_class (name, members))
    sw_regex_fail (parser, start, _ ("there is no class “%s”"));
  if (parser->flags & SW_REGEX_IGNORE_CASE)
    sw_regex_add_other_cases (parser->options->classes, TRUE, members);
  add_members (ranges, members, is_negated);
  return TRUE;
}

static gunichar
read_member (SwRegexParser *parser, GArray *classes)
{
  if (accept_posix_class (parser, classes))
    return NO_CHARACTER;
  return sw_regex_accept (parser, "\\") ? read_escape (parser, TRUE, classes)
                                        : sw_regex_read_character (parser);
}

/* range: member ('-' member)?. After a class such as \w, RE2 takes a '-' for itself. */
static void
read_range (SwRegexParser *parser, GArray *characters, GArray *classes)
{
  guint32 start = parser->p;
  gunichar low = read_member (parser, classes);
  gunichar high = low;

  if (sw_regex_peek (parser, 0) == '-' && sw_regex_peek (parser, 1) != ']'
      && parser->p + 1 < parser->end && (low != NO_CHARACTER || is_python (parser)))
    {
      parser->p++;
      high = read_member (parser, classes);
      if (high == NO_CHARACTER || low > high)
        sw_regex_fail (parser, start, _ ("a range must go from one character up to another"));
    }
  if (low != NO_CHARACTER && !parser->has_failed)
    g_array_append_vals (characters, &(SwRange){ low, high }, 1);
}

/* class: '[' '^'? range+ ']'. Returns whether it is negated. */
static gboolean
read_class (SwRegexParser *parser, GArray *characters, GArray *classes)
{
  guint32 start = parser->p - 1;
  gboolean is_negated = sw_regex_accept (parser, "^");

  while (parser->p < parser->end)
    {
      read_range (parser, characters, classes);
      if (sw_regex_accept (parser, "]"))
        return is_negated;
    }
  parser->p = start + 1;
  sw_regex_fail (parser, start, _ ("a “[” is not closed; write \\[ for the bracket itself"));
  return FALSE;
}

static SwAssertion
read_assertion (SwRegexParser *parser)
{
  gboolean is_multiline = (parser->flags & SW_REGEX_MULTILINE) != 0;

  if (sw_regex_accept (parser, "^"))
    return is_multiline ? SW_ASSERT_LINE_START : SW_ASSERT_START;
  if (sw_regex_accept (parser, "$"))
    return is_multiline ? SW_ASSERT_LINE_END : SW_ASSERT_LAST_LINE_END;
  if (sw_regex_accept (parser, "\\Z"))
    return is_python (parser) ? SW_ASSERT_END : SW_ASSERT_LAST_LINE_END;
  return sw_regex_accept (parser, "\\A")   ? SW_ASSERT_START
         : sw_regex_accept (parser, "\\z") ? SW_ASSERT_END
         : sw_regex_accept (parser, "\\b") ? SW_ASSERT_WORD_BOUNDARY
         : sw_regex_accept (parser, "\\B") ? SW_ASSERT_NO_WORD_BOUNDARY
                                           : SW_ASSERT_NOTHING;
}

/* Ignoring case widens the characters that are written out, but no class such as \w. */
static SwRegexNode *
parse_set (SwRegexParser *parser)
{
  g_autoptr (GArray) characters = sw_range_array_new (NULL, 0);
  g_autoptr (GArray) classes = sw_range_array_new (NULL, 0);
  guint32 start = parser->p;
  gunichar character = sw_regex_read_character (parser);
  gboolean is_negated = FALSE;
  SwRegexNode *node;

  if (!parser->is_quoting && character == '\\')
    character = read_escape (parser, FALSE, classes);
  else if (!parser->is_quoting && (character == '[' || character == '.'))
    {
      is_negated = character == '.' || read_class (parser, characters, classes);
      if (character == '.' && !(parser->flags & SW_REGEX_DOT_ALL))
        g_array_append_vals (classes, &(SwRange){ '\n', '\n' }, 1);
      character = NO_CHARACTER;
    }
  if (character != NO_CHARACTER)
    g_array_append_vals (characters, &(SwRange){ character, character }, 1);
  if (parser->flags & SW_REGEX_IGNORE_CASE)
    sw_regex_add_other_cases (parser->options->classes, (parser->flags & SW_REGEX_ASCII) != 0,
                              characters);
  add_members (characters, classes, FALSE);
  if (is_negated)
    sw_regex_negate (characters);
  node = sw_regex_add_node (parser, character != NO_CHARACTER ? SW_REGEX_CHARACTER : SW_REGEX_CLASS,
                            start);
  node->n_ranges = sw_range_array_fuse (characters)->len;
  node->ranges =
      sw_arena_copy (parser->options->arena, characters->data, node->n_ranges * sizeof (SwRange));
  return node;
}

SwRegexNode *
sw_regex_parse_atom (SwRegexParser *parser)
{
  guint32 start = parser->p;
  SwAssertion assertion = parser->is_quoting ? SW_ASSERT_NOTHING : read_assertion (parser);
  SwRegexNode *node;

  if (assertion == SW_ASSERT_NOTHING)
    return parse_set (parser);
  node = sw_regex_add_node (parser, SW_REGEX_ASSERTION, start);
  node->assertion = assertion;
  node->is_unicode = has_unicode_classes (parser);
  return node;
}
