/* GRegex decides what a condition matches, but trying all 1.1 million characters would take a third
 * of a second for each. A pattern can tell two characters apart only by a character that it names
 * between them, or by the classes \d, \w and \s. So the named characters cut Unicode into
 * intervals, and in each interval one character of each class answers for the rest. */
#include "engine/read/table/condition.h"

#include "engine/base/vector.h"
#include "engine/read/table/python-regex.h"
#include "engine/syntax/statechart.h"

/* Past these there are no letters or digits, and no letters with case. */
#define END_OF_CLASSES 0x40000
#define END_OF_CASES 0x20000

#define FIRST_SURROGATE 0xD800
#define LAST_SURROGATE 0xDFFF

typedef enum
{
  CLASS_OTHER,
  CLASS_DIGIT,
  CLASS_WORD,
  CLASS_SPACE,
  N_CLASSES
} Class;

/* Characters of one class, up to the start of the next run. */
typedef struct
{
  gunichar start;
  Class class;
} Run;

struct SwTableConditions
{
  SwArena *arena;
  GHashTable *by_pattern;
  SwPythonRegex regex;
  SwIndices cuts;
  SW_VECTOR (SwRange) ranges;
  /* Each is made when a condition first needs it. */
  SW_VECTOR (Run) runs;
  GHashTable *case_partners; /* from a character to the next that folds alike, in a ring */
};

SwTableConditions *
sw_conditions_new (SwArena *arena)
{
  SwTableConditions *conditions = g_new0 (SwTableConditions, 1);

  conditions->arena = arena;
  conditions->by_pattern = g_hash_table_new (g_str_hash, g_str_equal);
  conditions->regex.pattern = g_string_new (NULL);
  conditions->regex.mentioned = g_array_new (FALSE, FALSE, sizeof (SwRange));
  return conditions;
}

void
sw_conditions_free (SwTableConditions *conditions)
{
  g_hash_table_unref (conditions->by_pattern);
  g_string_free (conditions->regex.pattern, TRUE);
  g_array_unref (conditions->regex.mentioned);
  sw_vector_clear (&conditions->cuts);
  sw_vector_clear (&conditions->ranges);
  sw_vector_clear (&conditions->runs);
  g_clear_pointer (&conditions->case_partners, g_hash_table_unref);
  g_free (conditions);
}

static Class
classify (gunichar c)
{
  if (g_unichar_isdigit (c))
    return CLASS_DIGIT;
  if (g_unichar_isalnum (c) || c == '_')
    return CLASS_WORD;
  if (g_unichar_isspace (c) || c == '\v' || (c >= 0x1c && c <= 0x1f) || c == 0x85)
    return CLASS_SPACE;
  return CLASS_OTHER;
}

static const Run *
get_runs (SwTableConditions *conditions)
{
  static const Run one_run[] = { { 0, CLASS_OTHER }, { SW_LAST_CODE_POINT + 1, CLASS_OTHER } };

  if (!conditions->regex.uses_classes)
    return one_run;
  if (conditions->runs.length > 0)
    return conditions->runs.items;
  for (gunichar c = 0; c <= END_OF_CLASSES; c++)
    {
      Class class = classify (c);

      if (c == 0 || class != sw_vector_last (&conditions->runs).class)
        sw_vector_push (&conditions->runs, (Run){ c, class });
    }
  sw_vector_push (&conditions->runs, one_run[1]);
  return conditions->runs.items;
}

static gunichar
get_partner (GHashTable *partners, gunichar c)
{
  gunichar next = GPOINTER_TO_UINT (g_hash_table_lookup (partners, GUINT_TO_POINTER (c)));

  return next != 0 ? next : c;
}

static GHashTable *
link_case_partners (void)
{
  GHashTable *partners = g_hash_table_new (NULL, NULL);

  for (gunichar c = 1; c < END_OF_CASES; c++)
    {
      gunichar folded = g_unichar_tolower (g_unichar_toupper (c));

      if (folded != c && folded != 0)
        {
          g_hash_table_insert (partners, GUINT_TO_POINTER (c),
                               GUINT_TO_POINTER (get_partner (partners, folded)));
          g_hash_table_insert (partners, GUINT_TO_POINTER (folded), GUINT_TO_POINTER (c));
        }
    }
  return partners;
}

static void
cut_around (SwTableConditions *conditions, gunichar low, gunichar high)
{
  sw_vector_push (&conditions->cuts, low);
  sw_vector_push (&conditions->cuts, high + 1);
}

static void
cut_around_other_cases (SwTableConditions *conditions, SwRange range)
{
  if (conditions->case_partners == NULL)
    conditions->case_partners = link_case_partners ();
  for (gunichar c = (gunichar) range.low; c <= MIN (range.high, END_OF_CASES); c++)
    for (gunichar other = get_partner (conditions->case_partners, c); other != c;
         other = get_partner (conditions->case_partners, other))
      cut_around (conditions, other, other);
}

static void
find_cuts (SwTableConditions *conditions)
{
  const GArray *mentioned = conditions->regex.mentioned;

  conditions->cuts.length = 0;
  cut_around (conditions, 0, SW_LAST_CODE_POINT);
  cut_around (conditions, '\n', '\n'); /* for '.' */
  for (guint i = 0; i < mentioned->len; i++)
    {
      SwRange range = g_array_index (mentioned, SwRange, i);

      cut_around (conditions, (gunichar) range.low, (gunichar) range.high);
      if (conditions->regex.may_ignore_case)
        cut_around_other_cases (conditions, range);
    }
  sw_indices_make_set (&conditions->cuts);
}

static gboolean
matches (const GRegex *regex, gunichar c, GError **error)
{
  char text[8] = { 0 };

  if (c >= FIRST_SURROGATE && c <= LAST_SURROGATE)
    c = LAST_SURROGATE + 1;
  return *error == NULL
         && g_regex_match_full (regex, text, g_unichar_to_utf8 (c, text), 0, 0, NULL, error);
}

static void
add_range (SwTableConditions *conditions, gunichar low, gunichar high)
{
  if (conditions->ranges.length > 0 && sw_vector_last (&conditions->ranges).high + 1 == low)
    sw_vector_last (&conditions->ranges).high = high;
  else
    sw_vector_push (&conditions->ranges, (SwRange){ low, high });
}

static void
find_ranges (SwTableConditions *conditions, const GRegex *regex, GError **error)
{
  const Run *run = get_runs (conditions);

  conditions->ranges.length = 0;
  for (guint32 i = 0; i + 1 < conditions->cuts.length; i++)
    {
      gunichar end = conditions->cuts.items[i + 1];
      gboolean is_known[N_CLASSES] = { FALSE };
      gboolean does_match[N_CLASSES] = { FALSE };

      for (gunichar c = conditions->cuts.items[i]; c < end; c = MIN (run[1].start, end))
        {
          while (run[1].start <= c)
            run++;
          if (!is_known[run->class])
            does_match[run->class] = matches (regex, c, error);
          is_known[run->class] = TRUE;
          if (does_match[run->class])
            add_range (conditions, c, MIN (run[1].start, end) - 1);
        }
    }
}

static GRegex *
compile (SwPythonRegex *regex, const char *pattern, GError **error)
{
  g_string_assign (regex->pattern, "(?:");
  g_array_set_size (regex->mentioned, 0);
  regex->uses_classes = regex->may_ignore_case = FALSE;
  if (!sw_python_regex_translate (regex, pattern, error))
    return NULL;
  g_string_append (regex->pattern, ")\\z");
  return g_regex_new (regex->pattern->str, G_REGEX_ANCHORED | G_REGEX_NEWLINE_LF, 0, error);
}

const SwTableCondition *
sw_conditions_read (SwTableConditions *conditions, const char *pattern, GError **error)
{
  SwTableCondition *condition = g_hash_table_lookup (conditions->by_pattern, pattern);
  g_autoptr (GRegex) regex = NULL;
  g_autoptr (GError) failure = NULL;

  if (condition != NULL)
    return condition;
  regex = compile (&conditions->regex, pattern, &failure);
  if (regex != NULL)
    {
      find_cuts (conditions);
      find_ranges (conditions, regex, &failure);
    }
  if (failure != NULL)
    {
      /* GRegex starts by quoting the translated pattern, which the user never wrote. */
      const char *reason = g_strrstr (failure->message, ": ");

      g_set_error_literal (error, failure->domain, failure->code,
                           reason != NULL ? reason + 2 : failure->message);
      return NULL;
    }
  condition = sw_arena_new0 (conditions->arena, SwTableCondition, 1);
  condition->pattern = sw_arena_strdup (conditions->arena, pattern);
  condition->n_ranges = conditions->ranges.length;
  condition->ranges = sw_arena_copy (conditions->arena, conditions->ranges.items,
                                     condition->n_ranges * sizeof (SwRange));
  g_hash_table_insert (conditions->by_pattern, (gpointer) condition->pattern, condition);
  return condition;
}
