#include "engine/read/flex/keys.h"

typedef struct
{
  guint8 has[256];
} Keys;

static const struct
{
  const char *name;
  guint16 kinds;    /* of GAsciiType */
  const char *more; /* what GLib leaves out */
} named_classes[] = {
  { "alnum", G_ASCII_ALNUM, "" },
  { "alpha", G_ASCII_ALPHA, "" },
  { "blank", 0, " \t" },
  { "cntrl", G_ASCII_CNTRL, "" },
  { "digit", G_ASCII_DIGIT, "" },
  { "graph", G_ASCII_GRAPH, "" },
  { "lower", G_ASCII_LOWER, "" },
  { "print", G_ASCII_PRINT, "" },
  { "punct", G_ASCII_PUNCT, "" },
  { "upper", G_ASCII_UPPER, "" },
  { "space", G_ASCII_SPACE, "\v" },
  { "xdigit", G_ASCII_XDIGIT, "" },
};

static int
peek (const SwSpan *text, guint32 ahead)
{
  guint32 at = text->start + ahead;

  return at < text->end && !sw_flex_ends_line (text->source, at) ? (guchar) text->source->text[at]
                                                                 : -1;
}

static int
swap_case (int key)
{
  return g_ascii_isalpha (key) ? key ^ 0x20 : key;
}

static int
read_number (SwSpan *text, int base, guint max_digits)
{
  int value = 0;

  for (int digit; max_digits > 0 && peek (text, 0) > 0
                  && (digit = g_ascii_xdigit_value ((char) peek (text, 0))) >= 0 && digit < base;
       max_digits--, text->start++)
    value = value * base + digit;
  return value % 256;
}

/* After the backslash. */
static int
read_escape (SwSpan *text)
{
  static const char letters[] = "abfnrtv";
  int c = peek (text, 0);
  const char *letter = c > 0 ? strchr (letters, c) : NULL;
  int value;

  if (c >= '0' && c <= '7')
    return read_number (text, 8, 3);
  text->start++;
  if (c != 'x' && c != 'X')
    return letter != NULL ? "\a\b\f\n\r\t\v"[letter - letters] : c;
  /* Flex takes the digits after \X too, and drops them. */
  value = read_number (text, 16, 2);
  return c == 'x' ? value : c;
}

/* Returns -1 after an error. */
static int
read_key (SwFlexParser *parser, SwSpan *text)
{
  guint32 start = text->start;
  int key = peek (text, 0);

  text->start++;
  if (key == '\\' && peek (text, 0) < 0)
    {
      sw_flex_error (
          parser, sw_flex_span (parser, start, text->start),
          _ ("nothing follows this backslash; for a space at the end of a line, write \" \""));
      return -1;
    }
  if (key == '\\')
    key = read_escape (text);
  if (key < (int) sw_flex_count_keys (&parser->options))
    return key;
  sw_flex_error (parser, sw_flex_span (parser, start, text->start),
                 _ ("this is a 7-bit scanner; for a byte above 127 it needs %%option 8bit"));
  return -1;
}

gboolean
sw_flex_parse_character (SwFlexParser *parser, SwSpan *text, SwFlexFlags flags, SwKeySet *set)
{
  guint32 start = text->start;
  int key = read_key (parser, text);
  SwRange cases[] = { { key, key }, { swap_case (key), swap_case (key) } };

  *set = sw_grammar_builder_make_set (parser->builder, cases, flags & SW_FLEX_CASELESS ? 2 : 1,
                                      sw_flex_span (parser, start, text->start));
  return key >= 0;
}

static SwKeySet
make_set (SwFlexParser *parser, const Keys *keys, SwSpan span)
{
  guint n_keys = sw_flex_count_keys (&parser->options);
  SwRange ranges[G_N_ELEMENTS (keys->has) / 2];
  guint n = 0;

  for (guint key = 0; key < n_keys; key++)
    if (keys->has[key] && key > 0 && keys->has[key - 1])
      ranges[n - 1].high = key;
    else if (keys->has[key])
      ranges[n++] = (SwRange){ key, key };
  return sw_grammar_builder_make_set (parser->builder, ranges, n, span);
}

SwKeySet
sw_flex_make_dot (SwFlexParser *parser, SwFlexFlags flags, SwSpan span)
{
  Keys keys;

  memset (keys.has, TRUE, sizeof keys.has);
  keys.has['\n'] = (flags & SW_FLEX_DOT_ALL) != 0;
  return make_set (parser, &keys, span);
}

/* The length of a [:name:] here, or 0. */
static guint32
measure_named_class (const SwSpan *text)
{
  guint32 first = peek (text, 2) == '^' ? 3 : 2;
  guint32 length = first;

  if (peek (text, 0) != '[' || peek (text, 1) != ':')
    return 0;
  while (peek (text, length) > 0 && g_ascii_isalpha (peek (text, length)))
    length++;
  return length > first && peek (text, length) == ':' && peek (text, length + 1) == ']' ? length + 2
                                                                                        : 0;
}

static gboolean
add_named_class (SwFlexParser *parser, SwSpan span, SwFlexFlags flags, Keys *keys)
{
  gboolean is_negated = parser->text[span.start + 2] == '^';
  guint32 start = span.start + 2 + is_negated;

  for (guint i = 0; i < G_N_ELEMENTS (named_classes); i++)
    {
      guint16 kinds = named_classes[i].kinds;

      if (strlen (named_classes[i].name) != span.end - 2 - start
          || !sw_flex_has_text (parser->source, start, named_classes[i].name))
        continue;
      if (flags & SW_FLEX_CASELESS && (kinds == G_ASCII_LOWER || kinds == G_ASCII_UPPER))
        {
          kinds = G_ASCII_ALPHA;
          if (is_negated)
            {
              sw_flex_warn (parser, span, _ ("where case is ignored, flex leaves this class out"));
              return TRUE;
            }
        }
      for (guint key = 0; key < G_N_ELEMENTS (keys->has); key++)
        keys->has[key] |= ((g_ascii_table[key] & kinds) != 0
                           || (key > 0 && strchr (named_classes[i].more, (int) key) != NULL))
                          != is_negated;
      return TRUE;
    }
  sw_flex_error (parser, span,
                 _ ("there is no such class; there are alnum, alpha, blank, cntrl, digit, graph, "
                    "lower, print, punct, space, upper and xdigit"));
  return FALSE;
}

static gboolean
is_range_sign (const SwSpan *text)
{
  return peek (text, 0) == '-' && peek (text, 1) >= 0 && peek (text, 1) != ']';
}

static gboolean
refuse_range_sign (SwFlexParser *parser, guint32 at)
{
  sw_flex_error (parser, sw_flex_span (parser, at, at + 1),
                 _ ("this “-” needs a character on each side; to match it, write “\\-”"));
  return FALSE;
}

/* member: key ('-' key)? Flex gives a range its other case only if both of its ends have one. */
static gboolean
add_range (SwFlexParser *parser, SwSpan *text, SwFlexFlags flags, Keys *keys)
{
  guint32 start = text->start;
  int low = read_key (parser, text);
  int high = low;

  if (low >= 0 && is_range_sign (text))
    {
      text->start++;
      if (measure_named_class (text) > 0 || is_range_sign (text))
        return refuse_range_sign (parser, text->start - 1);
      high = read_key (parser, text);
    }
  if (low < 0 || high < 0)
    return FALSE;
  if (low > high)
    {
      sw_flex_error (parser, sw_flex_span (parser, start, text->start),
                     _ ("this range runs backwards"));
      return FALSE;
    }
  memset (keys->has + low, TRUE, (gsize) high - (gsize) low + 1);
  if (flags & SW_FLEX_CASELESS && g_ascii_isalpha (low) && g_ascii_isalpha (high))
    for (int key = swap_case (low); key <= swap_case (high); key++)
      keys->has[key] = TRUE;
  return TRUE;
}

/* class: '[' '^'? member+ ']' Gives the members, and whether there is a '^'. */
static gboolean
parse_class (SwFlexParser *parser, SwSpan *text, SwFlexFlags flags, Keys *keys,
             gboolean *is_negated)
{
  guint32 start = text->start;
  guint32 first;

  *keys = (Keys){ 0 };
  *is_negated = peek (text, 1) == '^';
  first = text->start += 1 + *is_negated;
  while (peek (text, 0) >= 0 && (peek (text, 0) != ']' || text->start == first))
    {
      SwSpan named = sw_flex_span (parser, text->start, text->start + measure_named_class (text));

      if (text->start > first && is_range_sign (text))
        return refuse_range_sign (parser, text->start);
      text->start = named.end;
      if (!(named.end > named.start ? add_named_class (parser, named, flags, keys)
                                    : add_range (parser, text, flags, keys)))
        return FALSE;
    }
  if (peek (text, 0) < 0)
    {
      sw_flex_error (parser, sw_flex_span (parser, start, start + 1), _ ("this “[” has no “]”"));
      return FALSE;
    }
  text->start++;
  return TRUE;
}

gboolean
sw_flex_parse_classes (SwFlexParser *parser, SwSpan *text, SwFlexFlags flags, SwKeySet *set)
{
  guint32 start = text->start;
  gboolean is_negated;
  Keys keys;

  if (!parse_class (parser, text, flags, &keys, &is_negated))
    return FALSE;
  while (peek (text, 0) == '{' && (peek (text, 1) == '-' || peek (text, 1) == '+')
         && peek (text, 2) == '}')
    {
      SwSpan sign = sw_flex_span (parser, text->start, text->start + 3);
      gboolean is_union = peek (text, 1) == '+';
      gboolean is_other_negated;
      Keys other;

      text->start = sign.end;
      if (peek (text, 0) != '[')
        {
          sw_flex_error (parser, sign, _ ("a class in brackets must follow this"));
          return FALSE;
        }
      if (!parse_class (parser, text, flags, &other, &is_other_negated))
        return FALSE;
      if (is_union && (is_negated || is_other_negated))
        sw_flex_warn (parser, sign, _ ("beside {+}, flex ignores the “^” of a class"));
      for (guint key = 0; key < G_N_ELEMENTS (keys.has); key++)
        keys.has[key] = is_union
                            ? keys.has[key] || other.has[key]
                            : keys.has[key] != is_negated && other.has[key] == is_other_negated;
      is_negated = FALSE;
    }
  for (guint key = 0; key < G_N_ELEMENTS (keys.has); key++)
    keys.has[key] ^= is_negated;
  *set = make_set (parser, &keys, sw_flex_span (parser, start, text->start));
  return TRUE;
}
