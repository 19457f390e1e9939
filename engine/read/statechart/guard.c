/* Finds the tests of states in a guard, which may be in ECMAScript, C++, Lua or Python. */
#include "engine/read/statechart/parser.h"

#include <glib/gi18n-lib.h>

/* Past this many operators inside each other, the rest of a text is one guard. */
#define MAX_DEPTH 200

typedef struct
{
  const char *start;
  const char *end;
} Text;

/* The outermost operator of an expression, or what kind of operand it is. */
typedef struct
{
  SwConditionKind kind;
  Text left; /* for a test, the name of its state; for a guard, all of it */
  Text right;
} Shape;

static Text
trim (const char *start, const char *end)
{
  while (start < end && g_ascii_isspace (*start))
    start++;
  while (start < end && g_ascii_isspace (end[-1]))
    end--;
  return (Text){ start, end };
}

static gboolean
is_quote (char c)
{
  return c == '"' || c == '\'' || c == '`';
}

static gboolean
is_in_word (char c)
{
  return g_ascii_isalnum (c) || c == '_' || c == '$' || c == '.' || (guchar) c >= 0x80;
}

static const char *
skip_string (const char *at, const char *end)
{
  char quote = *at++;

  while (at < end && *at != quote)
    at += *at == '\\' ? 2 : 1;
  return MIN (at + 1, end);
}

/* A token is a word, a string, an operator, or brackets with all that is in them. */
static const char *
skip_token (const char *at, const char *end)
{
  int depth = 0;

  if (is_in_word (*at))
    {
      while (at < end && is_in_word (*at))
        at++;
      return at;
    }
  if ((*at == '&' || *at == '|') && at + 1 < end && at[1] == *at)
    return at + 2;
  do
    {
      depth += (strchr ("([{", *at) != NULL) - (strchr (")]}", *at) != NULL);
      at = is_quote (*at) ? skip_string (at, end) : at + 1;
    }
  while (depth > 0 && at < end);
  return at;
}

static gboolean
is (Text text, const char *word)
{
  return strlen (word) == (gsize) (text.end - text.start)
         && strncmp (text.start, word, strlen (word)) == 0;
}

static Text
get_first_token (Text text)
{
  return (Text){ text.start, text.start < text.end ? skip_token (text.start, text.end) : text.end };
}

/* Whether the text is one token between these delimiters. If so, it loses them. */
static gboolean
unwrap (Text *text, char opener, char closer)
{
  if (text->end - text->start < 2 || *text->start != opener || text->end[-1] != closer
      || get_first_token (*text).end != text->end)
    return FALSE;
  *text = (Text){ text->start + 1, text->end - 1 };
  return TRUE;
}

static gboolean
unquote (Text *text)
{
  return memchr (text->start, '\\', text->end - text->start) == NULL
         && (unwrap (text, '"', '"') || unwrap (text, '\'', '\''));
}

/* With no data model, the name has no quotes. */
static gboolean
find_test (Text text, Text *name)
{
  Text function = get_first_token (text);

  *name = trim (function.end, text.end);
  if ((!is (function, "In") && !is (function, "stateIn")) || !unwrap (name, '(', ')'))
    return FALSE;
  *name = trim (name->start, name->end);
  if (unquote (name))
    return TRUE;
  for (const char *at = name->start; at < name->end; at++)
    if (!is_in_word (*at) && *at != '-')
      return FALSE;
  return name->start < name->end;
}

/* The operator that binds least, if that is "and" or "or". */
static Shape
split (Text text)
{
  Shape shape = { SW_CONDITION_GUARD, .left = text };

  for (Text rest = text; rest.start < rest.end;)
    {
      Text token = get_first_token (rest);
      gboolean is_or = is (token, "||") || is (token, "or");

      rest = trim (token.end, text.end);
      if (strchr ("?,;", *token.start) != NULL || is (token, "if"))
        return (Shape){ SW_CONDITION_GUARD, .left = text };
      if (is_or || ((is (token, "&&") || is (token, "and")) && shape.kind != SW_CONDITION_OR))
        shape = (Shape){ is_or ? SW_CONDITION_OR : SW_CONDITION_AND, trim (text.start, token.start),
                         rest };
    }
  return shape;
}

/* Whether a "not" before this applies to all of it, as it does not in "!a == b". */
static gboolean
is_operand (Text text)
{
  Text token = get_first_token (text);
  Text name;

  while (is (token, "!") || is (token, "not"))
    token = get_first_token (text = trim (token.end, text.end));
  return find_test (text, &name) || unwrap (&text, '(', ')');
}

static Shape
find_shape (Text text)
{
  Text name;

  for (guint i = 0; i < MAX_DEPTH && unwrap (&text, '(', ')'); i++)
    text = trim (text.start, text.end);

  Text first = get_first_token (text);
  if (is (text, "true") || is (text, "false"))
    return (Shape){ .kind = is (text, "true") ? SW_CONDITION_TRUE : SW_CONDITION_FALSE };
  if (find_test (text, &name))
    return (Shape){ SW_CONDITION_IN, .left = name };
  if ((is (first, "!") || is (first, "not")) && is_operand (text))
    return (Shape){ SW_CONDITION_NOT, .left = trim (first.end, text.end) };
  return split (text);
}

static gboolean
has_operand (Text text, SwConditionKind kind, guint depth)
{
  Shape shape = depth < MAX_DEPTH ? find_shape (text) : (Shape){ .kind = SW_CONDITION_GUARD };

  if (shape.kind < SW_CONDITION_NOT)
    return shape.kind == kind;
  return (shape.kind != SW_CONDITION_NOT && has_operand (shape.right, kind, depth + 1))
         || has_operand (shape.left, kind, depth + 1);
}

const SwCondition *
sw_chart_test_state (SwChartParser *parser, const SwVertex *state, const char *name, SwSpan span)
{
  if (state == NULL)
    sw_chart_warning (parser, span, _ ("there is no state “%s”, so it is never active"), name);
  return sw_statechart_builder_add_condition (
      parser->builder,
      (SwCondition){ state != NULL ? SW_CONDITION_IN : SW_CONDITION_FALSE, span, .vertex = state });
}

static const SwCondition *
parse (SwChartParser *parser, Text text, SwSpan span, guint depth)
{
  Shape shape = find_shape (text);
  SwCondition condition = { shape.kind, .span = span };

  if (shape.kind == SW_CONDITION_IN)
    {
      g_autofree char *name = g_strndup (shape.left.start, shape.left.end - shape.left.start);

      return sw_chart_test_state (parser, parser->find_state (parser, name), name, span);
    }
  if (shape.kind >= SW_CONDITION_GUARD && !has_operand (text, SW_CONDITION_IN, depth))
    {
      const char *name =
          sw_chart_printf (parser, "%.*s", (int) (text.end - text.start), text.start);

      condition.kind = SW_CONDITION_GUARD;
      condition.guard = sw_chart_names_add (&parser->builder->guards, name, span);
    }
  if (condition.kind >= SW_CONDITION_NOT)
    condition.left = parse (parser, shape.left, span, depth + 1);
  if (condition.kind > SW_CONDITION_NOT)
    condition.right = parse (parser, shape.right, span, depth + 1);
  return sw_statechart_builder_add_condition (parser->builder, condition);
}

const SwCondition *
sw_chart_parse_guard (SwChartParser *parser, const char *text, SwSpan span)
{
  return parse (parser, trim (text, strchr (text, '\0')), span, 0);
}

gboolean
sw_guard_needs_answer (const char *text)
{
  Text whole = trim (text, strchr (text, '\0'));

  return find_shape (whole).kind >= SW_CONDITION_GUARD
         && (has_operand (whole, SW_CONDITION_GUARD, 0)
             || !has_operand (whole, SW_CONDITION_IN, 0));
}

char *
sw_dup_string_literal (const char *text)
{
  Text literal = trim (text, strchr (text, '\0'));

  return unquote (&literal) ? g_strndup (literal.start, literal.end - literal.start) : NULL;
}
