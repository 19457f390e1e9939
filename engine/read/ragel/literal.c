/* Turns the spelling of a literal into sets of keys, once the alphabet is known. */
#include "engine/base/ranges.h"
#include "engine/read/ragel/parser.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <string.h>

#define CASE_DISTANCE ('a' - 'A')

typedef struct
{
  SwRagelParser *parser;
  SwSpec *spec;
  const SwAlphabet *alphabet;
  SwExpr *expr;
  GArray *ranges; /* of the set being read */
  /* The ranges of each byte, as it is and in either case, shared by all of its uses. */
  const SwRange *bytes[2][256];
} Reader;

/* The inside of a literal, without its delimiters. */
typedef struct
{
  SwSource *source;
  guint32 position;
  guint32 end;
  gboolean ignores_case;
} Cursor;

static Cursor
cursor_inside (SwSpan span)
{
  gboolean ignores_case = span.source->text[span.end - 1] == 'i';

  return (Cursor){ span.source, span.start + 1, span.end - 1 - ignores_case, ignores_case };
}

/* A backslash and a newline stand for nothing. */
static gboolean
cursor_has_more (Cursor *cursor)
{
  const char *text = cursor->source->text;

  while (cursor->position < cursor->end && text[cursor->position] == '\\'
         && text[cursor->position + 1] == '\n')
    cursor->position += 2;
  return cursor->position < cursor->end;
}

static gboolean
cursor_is_at (Cursor *cursor, char unescaped)
{
  return cursor_has_more (cursor) && cursor->source->text[cursor->position] == unescaped;
}

static gboolean
cursor_accept (Cursor *cursor, char unescaped)
{
  gboolean found = cursor_is_at (cursor, unescaped);

  cursor->position += found;
  return found;
}

static guchar
cursor_read (Cursor *cursor)
{
  static const char letters[] = "0abtnvfr";
  static const char values[] = "\0\a\b\t\n\v\f\r";
  char c = cursor->source->text[cursor->position++];
  const char *letter;

  if (c != '\\')
    return (guchar) c;
  c = cursor->source->text[cursor->position++];
  letter = c != '\0' ? strchr (letters, c) : NULL;
  return (guchar) (letter != NULL ? values[letter - letters] : c);
}

static SwSpan
cursor_span (const Cursor *cursor)
{
  return (SwSpan){ cursor->source, cursor->position, cursor->position + 1 };
}

GString *
sw_decode_string (SwSpan span)
{
  Cursor cursor = cursor_inside (span);
  GString *bytes = g_string_new (NULL);

  while (cursor_has_more (&cursor))
    g_string_append_c (bytes, (char) cursor_read (&cursor));
  return bytes;
}

/* Outside ASCII, what a key means depends on the alphabet's sign and width. */
static SwKey
note_key (Reader *reader, SwKey key)
{
  if (key < 1 || key > 126)
    reader->spec->names_outer_keys = TRUE;
  return key;
}

static SwKey
key_of_byte (Reader *reader, guchar byte)
{
  return note_key (reader, reader->alphabet->is_signed && byte >= 0x80 ? byte - 0x100 : byte);
}

static void
set_problem (Reader *reader, const char *problem)
{
  reader->spec->names_outer_keys = TRUE;
  if (reader->expr->literal.problem == NULL)
    reader->expr->literal.problem = sw_arena_strdup (reader->parser->arena, problem);
}

static void
add_range (Reader *reader, SwKey low, SwKey high)
{
  SwRange range = { low, high };

  if (low > high)
    set_problem (reader, low >= 0 && high < 0
                             ? _ ("this range ends below its start, because keys above 127 are "
                                  "negative in a signed alphabet; an unsigned alphtype may help")
                             : _ ("this range ends below its start"));
  else
    g_array_append_val (reader->ranges, range);
}

/* As in Ragel, a range that holds both cases gains only the other case of its capitals. */
static void
add_other_case (Reader *reader, SwKey low, SwKey high)
{
  if (low <= 'Z' && high >= 'A')
    add_range (reader, MAX (low, 'A') + CASE_DISTANCE, MIN (high, 'Z') + CASE_DISTANCE);
  else if (low <= 'z' && high >= 'a')
    add_range (reader, MAX (low, 'a') - CASE_DISTANCE, MIN (high, 'z') - CASE_DISTANCE);
}

static void
invert_ranges (Reader *reader)
{
  guint n = reader->ranges->len;
  SwKey next = reader->alphabet->min;

  for (guint i = 0; i < n; i++)
    {
      SwRange range = g_array_index (reader->ranges, SwRange, i);

      if (next < range.low)
        add_range (reader, next, range.low - 1);
      next = range.high + 1;
    }
  if (next <= reader->alphabet->max)
    add_range (reader, next, reader->alphabet->max);
  g_array_remove_range (reader->ranges, 0, n);
}

static void
take_ranges (Reader *reader, SwKeySet *set)
{
  set->ranges = sw_ragel_parser_take_items (reader->parser, reader->ranges, 0, &set->n_ranges);
}

/* Makes the set's pieces by cutting its ranges after each of these keys. */
static void
cut_ranges (Reader *reader, SwKeySet *set, GArray *cuts)
{
  guint next = 0;

  g_array_sort (cuts, sw_compare_keys);
  for (guint i = 0; i < set->n_ranges; i++)
    {
      SwRange rest = set->ranges[i];

      for (; next < cuts->len && g_array_index (cuts, SwKey, next) < rest.high; next++)
        if (g_array_index (cuts, SwKey, next) >= rest.low)
          {
            add_range (reader, rest.low, g_array_index (cuts, SwKey, next));
            rest.low = g_array_index (cuts, SwKey, next) + 1;
          }
      add_range (reader, rest.low, rest.high);
    }
  set->pieces = sw_ragel_parser_take_items (reader->parser, reader->ranges, 0, &set->n_pieces);
}

static void
read_byte (Reader *reader, Cursor *cursor, SwKeySet *set)
{
  guchar byte = cursor_read (cursor);
  gboolean has_two_cases = cursor->ignores_case && g_ascii_isalpha (byte);
  const SwRange **shared = &reader->bytes[has_two_cases][byte];

  if (*shared == NULL)
    {
      SwKey key = has_two_cases ? g_ascii_toupper ((char) byte) : key_of_byte (reader, byte);
      SwRange ranges[] = { { key, key }, { key + CASE_DISTANCE, key + CASE_DISTANCE } };

      *shared = sw_arena_copy (reader->parser->arena, ranges, sizeof ranges);
    }
  set->ranges = *shared;
  set->n_ranges = has_two_cases ? 2 : 1;
}

static gboolean
read_set_member (Reader *reader, Cursor *cursor, SwKey *key)
{
  if (cursor_is_at (cursor, '-') || cursor_is_at (cursor, ']'))
    {
      sw_ragel_parser_fail (reader->parser, cursor_span (cursor),
                            _ ("inside [...], “-” needs a character on each side; write “\\-” "
                               "for the dash itself"));
      return FALSE;
    }
  *key = key_of_byte (reader, cursor_read (cursor));
  return TRUE;
}

/* set: '[' '^'? (member ('-' member)?)* ']', from after the '['.
 * Returns FALSE for [], which matches the empty string. */
static gboolean
read_set (Reader *reader, Cursor *cursor, SwKeySet *set)
{
  gboolean is_inverted = cursor->source->text[cursor->position] == '^';
  gboolean is_empty = !is_inverted;
  g_autoptr (GArray) cuts = g_array_new (FALSE, FALSE, sizeof (SwKey));
  SwKey low;

  cursor->position += is_inverted;
  while (!cursor_accept (cursor, ']') && read_set_member (reader, cursor, &low))
    {
      SwKey high = low;

      if (cursor_accept (cursor, '-') && !read_set_member (reader, cursor, &high))
        break;
      add_range (reader, low, high);
      if (cursor->ignores_case && low <= high)
        add_other_case (reader, low, high);
      is_empty = FALSE;
    }
  for (guint i = 0; i < reader->ranges->len && !is_inverted; i++)
    g_array_append_vals (cuts,
                         (SwKey[]){ g_array_index (reader->ranges, SwRange, i).low - 1,
                                    g_array_index (reader->ranges, SwRange, i).high },
                         2);
  sw_range_array_fuse (reader->ranges);
  if (is_inverted)
    invert_ranges (reader);
  take_ranges (reader, set);
  cut_ranges (reader, set, cuts);
  return !is_empty;
}

/* item: ('.' | set | character) '*'? */
static gboolean
read_regex_item (Reader *reader, Cursor *cursor, SwKeySet *set)
{
  gboolean has_keys = TRUE;

  if (cursor_is_at (cursor, '*'))
    sw_ragel_parser_fail (
        reader->parser, cursor_span (cursor),
        _ ("this “*” has nothing to repeat; comments in a section start with “#”"));
  else if (cursor_accept (cursor, '['))
    has_keys = read_set (reader, cursor, set);
  else if (cursor_accept (cursor, '.'))
    {
      add_range (reader, reader->alphabet->min, reader->alphabet->max);
      take_ranges (reader, set);
    }
  else
    read_byte (reader, cursor, set);
  set->is_starred = cursor_accept (cursor, '*');
  return has_keys;
}

static void
read_string_or_regex (Reader *reader, const SwToken *token)
{
  Cursor cursor = cursor_inside (token->span);
  SwExpr *expr = reader->expr;
  gsize most = cursor.end - cursor.position;
  SwKeySet *sets;

  expr->literal.is_regex = token->kind == SW_TOKEN_REGEX;
  if (most == 0 || !sw_ragel_parser_check_budget (reader->parser, token->span, most * sizeof *sets))
    return;
  sets = sw_arena_new0 (reader->parser->arena, SwKeySet, most);
  expr->literal.sets = sets;
  while (cursor_has_more (&cursor) && !reader->parser->has_stopped)
    {
      SwKeySet set = { .span = cursor_span (&cursor) };

      if (!expr->literal.is_regex)
        read_byte (reader, &cursor, &set);
      else if (!read_regex_item (reader, &cursor, &set))
        continue;
      set.span.end = cursor.position;
      sets[expr->literal.n_sets++] = set;
    }
}

/* A hexadecimal number is a bit pattern of the alphabet's width. */
static SwKey
read_number (Reader *reader, const SwToken *token)
{
  const SwAlphabet *alphabet = reader->alphabet;
  const char *text = token->span.source->text;
  const char *digits = text + token->span.start;
  gboolean is_negative = *digits == '-';
  gboolean is_hex = token->kind == SW_TOKEN_HEX;
  guint64 mask = G_MAXUINT64 >> (64 - 8 * alphabet->size);
  guint64 largest = is_hex || !alphabet->is_signed ? mask : (guint64) alphabet->max;
  guint64 value;

  if (is_negative)
    {
      for (digits = text + token->span.end; g_ascii_isdigit (digits[-1]);)
        digits--;
      largest = alphabet->is_signed ? -(guint64) alphabet->min : 0;
    }
  errno = 0;
  value = g_ascii_strtoull (digits, NULL, is_hex ? 16 : 10);
  if (errno == ERANGE || value > largest)
    {
      g_autofree char *number = g_strndup (digits, MIN (text + token->span.end - digits, 40));
      g_autofree char *problem =
          g_strdup_printf (_ ("the number %s%s does not fit the alphabet type “%s”"),
                           is_negative ? "-" : "", number, alphabet->name);

      set_problem (reader, problem);
      return 0;
    }
  if (is_negative)
    return (SwKey) -value;
  if (!alphabet->is_signed && value >= SW_HIGH_KEYS && value < G_MAXUINT64)
    reader->spec->interface.high_key = token->span;
  if (!alphabet->is_signed)
    return (SwKey) MIN (value, (guint64) G_MAXINT64);
  return (SwKey) (value > mask / 2 ? value | ~mask : value);
}

static SwKey
read_bound (Reader *reader, const SwToken *token)
{
  Cursor cursor;
  guchar byte;

  if (token->kind != SW_TOKEN_STRING)
    return note_key (reader, read_number (reader, token));
  cursor = cursor_inside (token->span);
  if (cursor_has_more (&cursor))
    {
      byte = cursor_read (&cursor);
      if (!cursor_has_more (&cursor) && !(cursor.ignores_case && g_ascii_isalpha (byte)))
        return key_of_byte (reader, byte);
    }
  set_problem (reader, _ ("each end of a range must be a single character"));
  return 0;
}

/* Ragel takes the carriage return as part of the literal, so the line ends change the machine. */
static void
warn_of_line_end (Reader *reader, SwSpan span)
{
  if (memmem (span.source->text + span.start, span.end - span.start, "\r\n", 2) != NULL)
    sw_diagnostics_add (
        reader->parser->diagnostics, SW_SEVERITY_WARNING, span,
        _ ("this literal runs over a CRLF line end, so it holds a carriage return"));
}

static void
read_literal (Reader *reader, const SwPendingLiteral *literal)
{
  const SwToken *token = &literal->low;
  SwKeySet set = { .span = token->span };

  reader->expr = literal->expr;
  warn_of_line_end (reader, token->span);
  if (literal->high.kind != 0)
    {
      SwKey low = read_bound (reader, token);

      add_range (reader, low, read_bound (reader, &literal->high));
      take_ranges (reader, &set);
      set.span.end = literal->high.span.end;
    }
  else if (token->kind == SW_TOKEN_STRING || token->kind == SW_TOKEN_REGEX)
    {
      read_string_or_regex (reader, token);
      return;
    }
  else if (token->kind == SW_TOKEN_SET)
    {
      Cursor cursor = { token->span.source, token->span.start + 1, token->span.end, FALSE };

      if (!read_set (reader, &cursor, &set))
        return;
    }
  else
    {
      /* Ragel imports every hexadecimal number as 0. */
      gboolean is_lost = literal->is_imported && token->kind == SW_TOKEN_HEX;
      SwKey key = note_key (reader, is_lost ? 0 : read_number (reader, token));

      add_range (reader, key, key);
      take_ranges (reader, &set);
    }
  reader->expr->literal.sets = sw_arena_copy (reader->parser->arena, &set, sizeof set);
  reader->expr->literal.n_sets = 1;
}

void
sw_ragel_parser_finish_literals (SwRagelParser *parser, SwOpenSpec *open)
{
  g_autoptr (GArray) ranges = g_array_new (FALSE, FALSE, sizeof (SwRange));
  Reader reader = {
    .parser = parser, .spec = open->spec, .alphabet = open->spec->alphabet, .ranges = ranges
  };

  for (guint i = 0; i < open->literals->len; i++)
    {
      read_literal (&reader, &g_array_index (open->literals, SwPendingLiteral, i));
      if (parser->has_stopped)
        set_problem (&reader, _ ("this has an error"));
      parser->has_stopped = parser->has_given_up;
      g_array_set_size (ranges, 0);
    }
}
