#include "engine/read/regex/classes.h"

#include "engine/base/bisect.h"
#include "engine/base/ranges.h"
#include "engine/base/vector.h"
#include "engine/syntax/statechart.h"

#include <stdlib.h>

/* No character from here on has case. */
#define END_OF_CASES 0x20000
#define DOTTED_CAPITAL_I 0x130
#define DOTLESS_SMALL_I 0x131

/* Characters of one general category, up to the start of the next run. */
typedef struct
{
  gunichar start;
  GUnicodeType type;
} Run;

typedef struct
{
  SwKey from;
  SwKey to;
} Pair;

typedef SW_VECTOR (Pair) Pairs;

/* Each part is made when it is first needed. */
struct SwRegexClasses
{
  SW_VECTOR (Run) runs;
  Pairs foldings;   /* from a character to what it folds to, sorted */
  Pairs unfoldings; /* the same the other way round */
};

/* In the order of GUnicodeType. */
static const char categories[] = "CcCfCnCoCsLlLmLoLtLuMcMeMnNdNlNoPcPdPePfPiPoPsScSkSmSoZlZpZs";

/* Each two characters are the ends of a range. */
static const struct
{
  const char *name;
  const char *ends;
} posix_classes[] = {
  { "alnum", "09AZaz" },
  { "alpha", "AZaz" },
  { "ascii", "\1\177" },
  { "blank", "\t\t  " },
  { "cntrl", "\1\37\177\177" },
  { "digit", "09" },
  { "graph", "!~" },
  { "lower", "az" },
  { "print", " ~" },
  { "punct", "!/:@[`{~" },
  { "space", "\t\r  " },
  { "upper", "AZ" },
  { "word", "09AZ__az" },
  { "xdigit", "09AFaf" },
};

SwRegexClasses *
sw_regex_classes_new (void)
{
  return g_new0 (SwRegexClasses, 1);
}

void
sw_regex_classes_free (SwRegexClasses *classes)
{
  sw_vector_clear (&classes->runs);
  sw_vector_clear (&classes->foldings);
  sw_vector_clear (&classes->unfoldings);
  g_free (classes);
}

static void
add_range (GArray *ranges, SwKey low, SwKey high)
{
  g_array_append_vals (ranges, &(SwRange){ low, high }, 1);
}

gboolean
sw_regex_add_posix_class (const char *name, GArray *ranges)
{
  for (gsize i = 0; i < G_N_ELEMENTS (posix_classes); i++)
    if (g_str_equal (name, posix_classes[i].name))
      {
        /* A string cannot hold the NUL with which two of them begin. */
        for (const char *ends = posix_classes[i].ends; *ends != '\0'; ends += 2)
          add_range (ranges, ends[0] == '\1' ? 0 : ends[0], ends[1]);
        return TRUE;
      }
  return FALSE;
}

static void
find_runs (SwRegexClasses *classes)
{
  for (gunichar c = 0; c <= SW_LAST_CODE_POINT; c++)
    {
      GUnicodeType type = g_unichar_type (c);

      if (c == 0 || type != sw_vector_last (&classes->runs).type)
        sw_vector_push (&classes->runs, (Run){ c, type });
    }
  sw_vector_push (&classes->runs, (Run){ .start = SW_LAST_CODE_POINT + 1 });
}

gboolean
sw_regex_add_category (SwRegexClasses *classes, const char *name, GArray *ranges)
{
  gsize length = strlen (name);
  guint n_before = ranges->len;

  if (length != 1 && length != 2)
    return FALSE;
  if (classes->runs.length == 0)
    find_runs (classes);
  for (const Run *run = classes->runs.items; run < &sw_vector_last (&classes->runs); run++)
    if (strncmp (categories + 2 * (gsize) run->type, name, length) == 0)
      add_range (ranges, run->start, run[1].start - 1);
  return ranges->len > n_before;
}

void
sw_regex_add_shorthand (SwRegexClasses *classes, char letter, gboolean is_unicode, GArray *ranges)
{
  sw_regex_add_posix_class (letter == 'd' ? "digit" : letter == 's' ? "space" : "word", ranges);
  if (!is_unicode)
    return;
  sw_regex_add_category (classes, letter == 'd' ? "Nd" : letter == 's' ? "Z" : "L", ranges);
  if (letter == 'w')
    sw_regex_add_category (classes, "N", ranges);
  if (letter == 's')
    {
      add_range (ranges, 0x1C, 0x1F);
      add_range (ranges, 0x85, 0x85);
    }
}

static void
find_foldings (SwRegexClasses *classes)
{
  for (gunichar c = 1; c < END_OF_CASES; c++)
    {
      gunichar folded = g_unichar_tolower (g_unichar_toupper (c));

      if (folded == c || folded == 0 || c == DOTTED_CAPITAL_I || c == DOTLESS_SMALL_I)
        continue;
      sw_vector_push (&classes->foldings, (Pair){ c, folded });
      sw_vector_push (&classes->unfoldings, (Pair){ folded, c });
    }
  qsort (classes->unfoldings.items, classes->unfoldings.length, sizeof (Pair), sw_compare_keys);
}

static void
follow_pairs (const Pairs *pairs, SwKey last, GArray *ranges)
{
  for (guint r = 0, n = sw_range_array_fuse (ranges)->len; r < n; r++)
    {
      SwRange range = g_array_index (ranges, SwRange, r);

      for (guint32 i = SW_BISECT (j, pairs->length, pairs->items[j].from < range.low);
           i < pairs->length && pairs->items[i].from <= MIN (range.high, last); i++)
        if (pairs->items[i].to <= last)
          add_range (ranges, pairs->items[i].to, pairs->items[i].to);
    }
}

void
sw_regex_add_other_cases (SwRegexClasses *classes, gboolean is_ascii, GArray *ranges)
{
  SwKey last = is_ascii ? G_MAXINT8 : SW_LAST_CODE_POINT;

  if (classes->foldings.length == 0)
    find_foldings (classes);
  follow_pairs (&classes->foldings, last, ranges);
  follow_pairs (&classes->unfoldings, last, ranges);
}

void
sw_regex_negate (GArray *ranges)
{
  g_autoptr (GArray) own = sw_range_array_fuse (sw_range_array_copy (ranges));

  add_range (g_array_set_size (ranges, 0), 0, SW_LAST_CODE_POINT);
  sw_range_array_subtract (ranges, (SwRange *) own->data, own->len);
}
