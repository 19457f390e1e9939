#include "engine/check/checks/statechart/guard-overlap.h"

#include "engine/check/checks/statechart/name-words.h"

/* A condition with more tests or a guard with more bytes than this is not taken apart. */
#define MAX_TERMS 64
#define MAX_TEXT 400

enum
{
  LESS = 1,
  EQUAL = 2,
  GREATER = 4,
  ANY_ORDER = 7
};

/* A condition in negation normal form. A test holds if its subject and its value are in one of its
 * orders; `x` is `x == true`. */
typedef struct Term
{
  SwConditionKind kind; /* AND, OR, GUARD for a test, IN, TRUE, FALSE, or ELSE if it is unknown */
  const struct Term *left;
  const struct Term *right;
  const char *subject;
  const char *value;
  const SwVertex *vertex;
  guint orders;
} Term;

typedef struct
{
  const SwStatechart *chart;
  GPtrArray *memory;
  guint n_terms;
} Parser;

static gpointer
keep (Parser *self, gpointer block)
{
  g_ptr_array_add (self->memory, block);
  return block;
}

static const Term *
add_term (Parser *self, Term term)
{
  self->n_terms++;
  return keep (self, g_memdup2 (&term, sizeof term));
}

static const char *
cut (Parser *self, const char *start, const char *end)
{
  return g_strstrip (keep (self, g_strndup (start, end - start)));
}

/* The first place of a sign outside brackets and quotes, or NULL. */
static const char *
find_sign (const char *text, const char *sign)
{
  int depth = 0;
  char quote = '\0';

  for (const char *at = text; *at != '\0'; at++)
    if (quote != '\0')
      quote = *at == quote ? '\0' : quote;
    else if (g_str_has_prefix (at, "->"))
      at++;
    else if (depth == 0 && g_ascii_strncasecmp (at, sign, strlen (sign)) == 0)
      return at;
    else if (*at == '"' || *at == '\'')
      quote = *at;
    else
      depth += (strchr ("([{", *at) != NULL) - (strchr (")]}", *at) != NULL);
  return NULL;
}

static const Term *
add_test (Parser *self, const char *subject, guint orders, const char *value, gboolean is_negated)
{
  if (g_ascii_strcasecmp (value, "false") == 0 || g_ascii_strcasecmp (value, "true") == 0)
    {
      is_negated ^= g_ascii_tolower (*value) == 'f';
      value = "true";
    }
  return add_term (self, (Term){ SW_CONDITION_GUARD, .subject = subject, .value = value,
                                 .orders = is_negated ? ANY_ORDER ^ orders : orders });
}

static const Term *
parse_text (Parser *self, const char *text, gboolean is_negated)
{
  static const char *const joins[] = { "||", " or ", "&&", " and " };
  static const struct
  {
    const char *sign;
    guint orders;
  } comparisons[] = {
    { "!==", LESS | GREATER },
    { "===", EQUAL },
    { "!=", LESS | GREATER },
    { "<>", LESS | GREATER },
    { "≠", LESS | GREATER },
    { "==", EQUAL },
    { "<=", LESS | EQUAL },
    { "≤", LESS | EQUAL },
    { ">=", GREATER | EQUAL },
    { "≥", GREATER | EQUAL },
    { "<", LESS },
    { ">", GREATER },
    { "=", EQUAL },
  };
  const char *end = strchr (text, '\0'), *at;

  if (end - text > MAX_TEXT || self->n_terms > MAX_TERMS)
    return add_term (self, (Term){ .kind = SW_CONDITION_ELSE });
  for (guint i = 0; i < G_N_ELEMENTS (joins); i++)
    if ((at = find_sign (text, joins[i])) != NULL)
      return add_term (
          self, (Term){ (i < 2) != is_negated ? SW_CONDITION_OR : SW_CONDITION_AND,
                        .left = parse_text (self, cut (self, text, at), is_negated),
                        parse_text (self, cut (self, at + strlen (joins[i]), end), is_negated) });
  if (g_ascii_strncasecmp (text, "not ", 4) == 0 || g_str_has_prefix (text, "not("))
    return parse_text (self, cut (self, text + 3, end), !is_negated);
  for (guint i = 0; i < G_N_ELEMENTS (comparisons); i++)
    if ((at = find_sign (text, comparisons[i].sign)) != NULL)
      return add_test (self, cut (self, text, at), comparisons[i].orders,
                       cut (self, at + strlen (comparisons[i].sign), end), is_negated);
  if (*text == '!')
    return parse_text (self, cut (self, text + 1, end), !is_negated);
  if (*text == '(' && find_sign (text + 1, ")") == end - 1)
    return parse_text (self, cut (self, text + 1, end - 1), is_negated);
  return add_test (self, text, EQUAL, "true", is_negated);
}

static const Term *
parse (Parser *self, const SwCondition *condition, gboolean is_negated, guint depth)
{
  SwConditionKind kind = condition != NULL ? condition->kind : SW_CONDITION_TRUE;

  if (self->n_terms + depth > MAX_TERMS || kind == SW_CONDITION_ELSE)
    return add_term (self, (Term){ .kind = SW_CONDITION_ELSE });
  if (condition == NULL || kind == SW_CONDITION_TRUE || kind == SW_CONDITION_FALSE)
    return add_term (self, (Term){ .kind = (kind == SW_CONDITION_TRUE) != is_negated
                                               ? SW_CONDITION_TRUE
                                               : SW_CONDITION_FALSE });
  if (kind == SW_CONDITION_GUARD)
    return parse_text (self, self->chart->guards[condition->guard].name, is_negated);
  if (kind == SW_CONDITION_IN)
    return add_term (self, (Term){ kind, .vertex = condition->vertex,
                                   .orders = is_negated ? LESS | GREATER : EQUAL });
  if (kind == SW_CONDITION_NOT)
    return parse (self, condition->left, !is_negated, depth + 1);
  return add_term (
      self, (Term){ (kind == SW_CONDITION_OR) != is_negated ? SW_CONDITION_OR : SW_CONDITION_AND,
                    .left = parse (self, condition->left, is_negated, depth + 1),
                    parse (self, condition->right, is_negated, depth + 1) });
}

static gboolean
parse_number (const char *text, double *number)
{
  char *end;

  *number = g_ascii_strtod (text, &end);
  return end > text && *end == '\0' && !g_ascii_isalpha (*text);
}

static guint
get_order (double a, double b)
{
  return a < b ? LESS : a > b ? GREATER : EQUAL;
}

static SwGuardOverlap
compare_ranges (const Term *a, double x, const Term *b, double y, gboolean is_strict)
{
  double middle = ABS (x - y) == 1 && !is_strict ? x : (x + y) / 2;
  double samples[] = { MIN (x, y) - 1, x, middle, y, MAX (x, y) + 1 };

  for (guint i = 0; i < G_N_ELEMENTS (samples); i++)
    if (a->orders & get_order (samples[i], x) && b->orders & get_order (samples[i], y))
      return SW_GUARDS_OVERLAP;
  return SW_GUARDS_EXCLUSIVE;
}

/* A plain word or a phrase, such as “declined” or “n”, more often names one outcome of several. */
static gboolean
is_code (const Term *test, GStrv words)
{
  const char *subject = test->subject;

  if (strlen (subject) == 1 && strchr ("abcpqx", *subject) != NULL)
    return TRUE;
  return strchr (subject, ' ') == NULL
         && (!g_str_equal (test->value, "true") || g_strv_length (words) > 1);
}

/* A word that both have may be what they test, unless it is only numbered, as in guard1. */
static gboolean
are_unrelated (const Term *a, const Term *b)
{
  g_auto (GStrv) first = sw_split_name (a->subject);
  g_auto (GStrv) second = sw_split_name (b->subject);

  for (guint i = 0; first[i] != NULL; i++)
    if (g_strv_contains ((const char *const *) second, first[i])
        && (first[i + 1] == NULL || !g_ascii_isdigit (*first[i + 1])))
      return FALSE;
  return is_code (a, first) && is_code (b, second);
}

static SwGuardOverlap
compare_tests (const Term *a, const Term *b, gboolean is_strict)
{
  guint mirrored = (b->orders & EQUAL) | (b->orders & LESS) << 2 | (b->orders & GREATER) >> 2;
  double x, y;

  if (g_str_equal (a->subject, b->value) && g_str_equal (a->value, b->subject))
    return a->orders & mirrored ? SW_GUARDS_OVERLAP : SW_GUARDS_EXCLUSIVE;
  if (!g_str_equal (a->subject, b->subject))
    return are_unrelated (a, b) ? SW_GUARDS_UNRELATED : SW_GUARDS_UNKNOWN;
  if (g_str_equal (a->value, b->value))
    return a->orders & b->orders ? SW_GUARDS_OVERLAP : SW_GUARDS_EXCLUSIVE;
  if (parse_number (a->value, &x) && parse_number (b->value, &y))
    return compare_ranges (a, x, b, y, is_strict);
  if (g_str_equal (a->value, "true") || g_str_equal (b->value, "true") || is_strict)
    return SW_GUARDS_UNKNOWN;
  return a->orders == EQUAL && b->orders == EQUAL ? SW_GUARDS_EXCLUSIVE : SW_GUARDS_UNKNOWN;
}

static SwGuardOverlap
compare_states (const Term *a, const Term *b)
{
  const SwVertex *common = a->vertex;

  if (a->vertex == b->vertex)
    return a->orders & b->orders ? SW_GUARDS_OVERLAP : SW_GUARDS_EXCLUSIVE;
  while (!sw_vertex_contains (common, b->vertex))
    common = common->parent;
  return a->orders == EQUAL && b->orders == EQUAL && common != a->vertex && common != b->vertex
                 && common->kind != SW_VERTEX_PARALLEL
             ? SW_GUARDS_EXCLUSIVE
             : SW_GUARDS_UNKNOWN;
}

/* An “or” is taken apart before an “and”, which proves more. Unless it is strict, it takes two
 * names for two values, and a subject for a whole number. */
static SwGuardOverlap
compare (const Term *a, const Term *b, gboolean is_strict)
{
  if (a->kind != SW_CONDITION_OR && (b->kind == SW_CONDITION_OR || (!a->left && b->left)))
    return compare (b, a, is_strict);
  if (a->left != NULL)
    {
      SwGuardOverlap left = compare (a->left, b, is_strict);
      SwGuardOverlap right = compare (a->right, b, is_strict);

      return a->kind == SW_CONDITION_OR ? MAX (left, right) : MIN (left, right);
    }
  if (a->kind == SW_CONDITION_FALSE || b->kind == SW_CONDITION_FALSE)
    return SW_GUARDS_EXCLUSIVE;
  if (a->kind == SW_CONDITION_TRUE || b->kind == SW_CONDITION_TRUE)
    return SW_GUARDS_OVERLAP;
  if (a->kind != b->kind || a->kind == SW_CONDITION_ELSE)
    return SW_GUARDS_UNKNOWN;
  return a->kind == SW_CONDITION_IN ? compare_states (a, b) : compare_tests (a, b, is_strict);
}

static SwGuardOverlap
compare_conditions (const SwStatechart *chart, const SwCondition *a, const SwCondition *b,
                    gboolean negates_b)
{
  g_autoptr (GPtrArray) memory = g_ptr_array_new_with_free_func (g_free);

  return compare (parse (&(Parser){ chart, memory, 0 }, a, FALSE, 0),
                  parse (&(Parser){ chart, memory, 0 }, b, negates_b, 0), negates_b);
}

SwGuardOverlap
sw_guards_compare (const SwStatechart *chart, const SwCondition *a, const SwCondition *b)
{
  return compare_conditions (chart, a, b, FALSE);
}

gboolean
sw_guard_implies (const SwStatechart *chart, const SwCondition *a, const SwCondition *b)
{
  return compare_conditions (chart, a, b, TRUE) == SW_GUARDS_EXCLUSIVE;
}
