#include "engine/read/regex/explain.h"

#include "engine/base/ranges.h"
#include "engine/read/regex/pattern.h"

#include <glib/gi18n-lib.h>

#define MAX_RANGES 12

static void
append_character (GString *out, SwKey key)
{
  if (g_unichar_isgraph ((gunichar) key) && !g_unichar_ismark ((gunichar) key))
    g_string_append_unichar (out, (gunichar) key);
  else if (key == ' ' || key == '\n' || key == '\r' || key == '\t')
    g_string_append (out, key == ' ' ? "SP" : key == '\n' ? "LF" : key == '\r' ? "CR" : "HT");
  else
    g_string_append_printf (out, "U+%04X", (guint) key);
}

static char *
explain_set (const SwRegexNode *node)
{
  g_autoptr (GArray) ranges = sw_range_array_new (node->ranges, node->n_ranges);
  g_autoptr (GString) list = g_string_new (NULL);
  gboolean is_negated =
      node->n_ranges > 0 && node->ranges[node->n_ranges - 1].high == SW_LAST_CODE_POINT;

  if (is_negated)
    sw_regex_negate (ranges);
  if (ranges->len == 0)
    return g_strdup (is_negated ? _ ("Any one character.") : _ ("No character is in this class."));
  for (guint i = 0; i < MIN (ranges->len, MAX_RANGES); i++)
    {
      SwRange range = g_array_index (ranges, SwRange, i);

      append_character (g_string_append (list, i > 0 ? " " : ""), range.low);
      if (range.high > range.low)
        append_character (g_string_append (list, range.high > range.low + 1 ? "–" : " "),
                          range.high);
    }
  g_string_append (list, ranges->len > MAX_RANGES ? " …" : "");
  if (is_negated)
    return g_strdup_printf (_ ("Any one character but: %s"), list->str);
  return g_strdup_printf (ranges->len == 1 && node->ranges->low == node->ranges->high
                              ? _ ("The character %s")
                              : _ ("One character of: %s"),
                          list->str);
}

static const char *
explain_assertion (SwAssertion assertion)
{
  static const char *const sentences[] = {
    [SW_ASSERT_START] = N_ ("The start of the input."),
    [SW_ASSERT_LINE_START] = N_ ("The start of a line."),
    [SW_ASSERT_END] = N_ ("The very end of the input."),
    [SW_ASSERT_LAST_LINE_END] =
        N_ ("The end of the input, or the place before a newline that ends it."),
    [SW_ASSERT_LINE_END] = N_ ("The end of a line."),
    [SW_ASSERT_WORD_BOUNDARY] = N_ ("A place with an ASCII letter, digit or “_” on just one side."),
    [SW_ASSERT_NO_WORD_BOUNDARY] =
        N_ ("A place with an ASCII letter, digit or “_” on both sides, or on neither."),
  };

  return _ (sentences[assertion]);
}

static char *
explain_repeat (const SwRegexNode *node)
{
  g_autofree char *count =
      node->max == SW_NONE
          ? g_strdup_printf (_ ("The part before it, %u or more times."), node->min)
      : node->min == node->max
          ? g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "The part before it, %u time.",
                                          "The part before it, %u times.", node->max),
                             node->max)
      : node->max == 1
          ? g_strdup (_ ("The part before it, or nothing."))
          : g_strdup_printf (_ ("The part before it, %u to %u times."), node->min, node->max);

  return g_strjoin (
      " ", count,
      node->is_lazy ? _ ("It is lazy, which changes what is captured but not what matches.") : NULL,
      NULL);
}

static char *
explain_flags (SwSpan sign)
{
  static const char letters[] = "imsxU";
  static const char *const meanings[] = {
    N_ ("letter case is ignored"),         N_ ("“^” and “$” match at each line"),
    N_ ("“.” also matches a newline"),     N_ ("white space and “#” comments are left out"),
    N_ ("repeats are lazy unless marked"),
  };
  const char *text = sign.source->text;
  GString *out = g_string_new (text[sign.end - 1] == ':' ? _ ("A group that captures nothing.")
                                                         : _ ("Sets flags for what follows."));
  gboolean is_off = FALSE;

  for (guint32 i = sign.start; i < sign.end; i++)
    {
      const char *letter = strchr (letters, text[i]);

      is_off |= text[i] == '-';
      if (letter != NULL)
        g_string_append_printf (g_string_append_c (out, ' '),
                                is_off ? _ ("Off: %s.") : _ ("On: %s."),
                                _ (meanings[letter - letters]));
    }
  return g_string_free (out, FALSE);
}

static gboolean
holds (SwSpan span, guint32 offset)
{
  return offset >= span.start && offset < span.end;
}

/* A group's name is left to its symbol. */
static char *
explain_node (const SwRegexNode *node, guint32 offset, SwSpan *token)
{
  for (const SwRegexNode *child = node->child; child != NULL; child = child->next)
    if (holds (child->span, offset))
      return explain_node (child, offset, token);
  *token = node->sign.source != NULL ? node->sign : node->span;
  if (!holds (*token, offset) || holds (node->name, offset))
    return NULL;
  switch (node->kind)
    {
    case SW_REGEX_CHARACTER:
    case SW_REGEX_CLASS:
      return explain_set (node);
    case SW_REGEX_ASSERTION:
      return g_strdup (explain_assertion (node->assertion));
    case SW_REGEX_REPEAT:
      return explain_repeat (node);
    case SW_REGEX_FLAGS:
    case SW_REGEX_GROUP:
      return node->number > 0 ? g_strdup_printf (_ ("Group %u, which captures."), node->number)
                              : explain_flags (node->sign);
    default:
      *token = (SwSpan){ token->source, offset, offset + 1 };
      return node->kind == SW_REGEX_UNION && token->source->text[offset] == '|'
                 ? g_strdup (_ ("Either the part before it or the part after it."))
                 : NULL;
    }
}

static char *
explain (G_GNUC_UNUSED const SwFile *file, SwSpan place, SwSpan *token)
{
  g_autoptr (SwArena) arena = sw_arena_new ();
  g_autoptr (SwRegexClasses) classes = sw_regex_classes_new ();
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
  const SwRegexNode *root = sw_regex_parse (
      sw_regex_find_text (place.source),
      &(SwRegexOptions){ .arena = arena, .classes = classes, .diagnostics = diagnostics });

  return root != NULL ? explain_node (root, place.start, token) : NULL;
}

static gboolean
find_allowed_words (G_GNUC_UNUSED const SwFile *file, G_GNUC_UNUSED SwSpan place,
                    G_GNUC_UNUSED SwAllowedWords *allowed)
{
  return FALSE;
}

static const char *
check_name (G_GNUC_UNUSED const SwSymbol *symbol, const char *name)
{
  return g_regex_match_simple ("^[^\\W\\d]\\w*\\z", name, 0, 0)
             ? NULL
             : _ ("a name has letters, digits and “_”, and does not start with a digit");
}

const SwEditorSupport sw_regex_editor_support = { find_allowed_words, check_name, explain };
