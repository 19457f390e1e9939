/* Patterns, by recursive descent. Each function that gives an expression gives NULL after an error.
 */
#include "engine/base/spelling.h"
#include "engine/read/flex/cursor.h"
#include "engine/read/flex/keys.h"

typedef SW_VECTOR (SwExpr *) Exprs;

typedef struct
{
  SwFlexParser *parser;
  SwFlexCursor cursor;
  SwFlexFlags flags;
  gboolean is_definition; /* so a ')' follows its text */
  gboolean is_in_trail;
  guint n_open; /* parentheses */
  SwFlexBinding binding;
} Pattern;

static SwExpr *parse_union (Pattern *self);

static int
peek (const Pattern *self, guint32 ahead)
{
  return sw_flex_cursor_peek (&self->cursor, ahead);
}

/* Reports the next characters. */
static SwExpr *
refuse (Pattern *self, guint32 length, const char *message)
{
  SwSpan text = *sw_flex_cursor_get_text (&self->cursor);

  text.end = MIN (text.start + length, sw_flex_find_line_end (text.source, text.start));
  sw_flex_error (self->parser, text, "%s", message);
  return NULL;
}

static gboolean
counts_series (const Pattern *self)
{
  return self->parser->options.is_lex || self->parser->options.is_posix;
}

static void
note_binding (Pattern *self, SwFlexBinding binding)
{
  if (self->n_open == 0)
    self->binding = MAX (self->binding, binding);
}

/* Whether white space or the end of the line is that far ahead, and so an action. */
static gboolean
is_at_action (const Pattern *self, guint32 ahead)
{
  return sw_flex_is_blank (peek (self, ahead)) || (peek (self, ahead) < 0 && !self->is_definition);
}

static gboolean
is_at_dollar (const Pattern *self)
{
  return peek (self, 0) == '$' && is_at_action (self, 1);
}

static gboolean
is_at_series_end (const Pattern *self)
{
  int c = peek (self, 0);

  return c < 0 || sw_flex_is_blank (c) || c == '|' || c == ')' || c == '/' || is_at_dollar (self);
}

static gboolean
is_at_count (const Pattern *self)
{
  return peek (self, 0) == '{' && peek (self, 1) > 0 && g_ascii_isdigit (peek (self, 1));
}

static gboolean
is_at_repeat (const Pattern *self)
{
  int c = peek (self, 0);

  return c == '*' || c == '+' || c == '?' || (is_at_count (self) && !counts_series (self));
}

static gboolean
is_at_text (Pattern *self, const char *text)
{
  const SwSpan *rest = sw_flex_cursor_get_text (&self->cursor);

  return rest->end - rest->start >= strlen (text)
         && sw_flex_has_text (rest->source, rest->start, text);
}

/* Comments, and under the flag x white space. One that is not closed is left for its error. */
static void
skip_comments (Pattern *self)
{
  gboolean is_extended = (self->flags & SW_FLEX_EXTENDED) != 0;

  while (is_extended || peek (self, 0) == '(')
    {
      const char *closer = is_extended && is_at_text (self, "/*")              ? "*/"
                           : !counts_series (self) && is_at_text (self, "(?#") ? ")"
                                                                               : NULL;
      SwSpan *rest = sw_flex_cursor_get_text (&self->cursor);
      const char *text = self->parser->text + rest->start;
      const char *end =
          closer != NULL ? memmem (text + 2, rest->end - rest->start - 2, closer, strlen (closer))
                         : NULL;

      if (end != NULL)
        rest->start += (guint32) (end - text) + strlen (closer);
      else if (is_extended && rest->start < rest->end && g_ascii_isspace (*text) && *text != '\f')
        rest->start++;
      else
        break;
    }
}

static gboolean
go_deeper (SwFlexParser *parser, SwSpan span)
{
  return sw_grammar_builder_check_limit (parser->builder, span, SW_LIMIT_NESTING,
                                         parser->depth + 1);
}

/* Reports what stands where a pattern should end, if anything does. */
static gboolean
check_end (Pattern *self)
{
  int c = peek (self, 0);

  if (c < 0 || (sw_flex_is_blank (c) && !self->is_definition && self->cursor.splices.length == 1))
    return TRUE;
  if (c == ')')
    refuse (self, 1, _ ("this “)” has no “(”"));
  else if (c == '/' || c == '$')
    refuse (self, 1,
            self->is_definition || self->n_open > 0
                ? _ ("trailing context cannot be inside parentheses or a definition; to match "
                     "this character, put it in quotes")
                : _ ("a rule can have only one trailing context; to match this character, put it "
                     "in quotes"));
  else
    refuse (self, 1,
            _ ("a definition cannot hold white space or a comment; to match a space, put it in "
               "quotes"));
  return FALSE;
}

static SwFlexReading
read_definition (SwFlexParser *parser, SwFlexName *name, SwFlexFlags flags)
{
  SwFlexReading *reading = &name->readings[flags];
  Pattern self = { parser, .flags = flags, .is_definition = TRUE };
  SwExpr *expr;

  if (reading->is_read || !go_deeper (parser, name->name_span))
    return *reading;
  self.cursor = sw_flex_cursor_new (parser, name->text);
  name->is_open = TRUE;
  parser->depth++;
  expr = parse_union (&self);
  if (expr != NULL && check_end (&self))
    reading->definition = sw_grammar_builder_define (
        parser->builder, name->name, name->name_span,
        sw_flex_span (parser, name->name_span.start, name->text.end), expr);
  parser->depth--;
  sw_flex_cursor_clear (&self.cursor);
  name->is_open = FALSE;
  reading->binding = self.binding;
  /* A failure that was not reported must be met again. */
  reading->is_read = reading->definition != NULL || !parser->is_quiet;
  return *reading;
}

/* Takes a {name}. NULL after an error, here or in its definition. */
static SwFlexName *
take_name (Pattern *self, SwSpan *mention)
{
  SwFlexParser *parser = self->parser;
  guint32 start = sw_flex_cursor_get_text (&self->cursor)->start;
  SwSpan word = sw_flex_span (parser, start + 1, sw_flex_skip_name (parser->source, start + 1));
  g_autofree char *text = sw_span_dup_text (word);
  SwFlexName *name = g_hash_table_lookup (parser->names_by_text, text);
  SwNearestName nearest = sw_nearest_name_new (text);

  *mention = sw_flex_span (parser, start, word.end + 1);
  if (word.start == word.end || parser->text[word.end] != '}')
    {
      refuse (
          self, 1,
          _ ("this “{” starts no {name} or count such as {2,4}; to match it, put it in quotes"));
      return NULL;
    }
  sw_flex_cursor_take (&self->cursor, mention->end - start);
  if (name != NULL && name->is_open)
    sw_flex_error (parser, word, _ ("“%s” is part of its own definition"), text);
  if (name != NULL)
    {
      name->is_used = TRUE;
      return name->is_open || name->text.start == name->text.end ? NULL : name;
    }
  for (guint i = 0; i < parser->names->len && !parser->is_quiet; i++)
    sw_nearest_name_offer (&nearest, ((SwFlexName *) parser->names->pdata[i])->name);
  sw_flex_report_unknown (parser, word, g_strdup_printf (_ ("there is no definition “%s”"), text),
                          nearest.name);
  return NULL;
}

/* Whether flex leaves off the parentheses, and that makes a difference. */
static gboolean
must_splice (Pattern *self, SwFlexName *name, gboolean is_first)
{
  SwFlexParser *parser = self->parser;
  char last = parser->text[name->text.end - 1];
  gboolean ends_trail =
      self->is_in_trail && is_at_action (self, 0) && !(self->flags & SW_FLEX_EXTENDED);
  gboolean was_quiet = parser->is_quiet;
  SwFlexReading reading;

  if (parser->text[name->text.start] == '^' || (last == '$' && is_at_action (self, 0))
      || (ends_trail && last == '}' && !is_first))
    return TRUE;
  if (!parser->options.is_lex && last != '$' && !ends_trail)
    return FALSE;
  parser->is_quiet = TRUE;
  reading = read_definition (parser, name, self->flags);
  parser->is_quiet = was_quiet;
  if (reading.definition == NULL || (reading.binding > SW_FLEX_BINDS_ATOM && is_at_repeat (self))
      || (reading.binding > SW_FLEX_BINDS_SERIES && !(is_first && is_at_series_end (self))))
    return TRUE;
  note_binding (self, reading.binding);
  return FALSE;
}

static gboolean
splice (Pattern *self, SwFlexName *name, SwSpan mention)
{
  sw_flex_cursor_splice (&self->cursor, name, mention);
  return sw_grammar_builder_check_limit (self->parser->builder, mention, SW_LIMIT_STATES,
                                         self->cursor.n_spliced);
}

/* flags: '?' [isx]* ('-' [isx]*)? ':' */
static gboolean
parse_flags (Pattern *self)
{
  static const char letters[] = "isx";
  gboolean is_on = TRUE;

  for (sw_flex_cursor_take (&self->cursor, 1); peek (self, 0) != ':';
       sw_flex_cursor_take (&self->cursor, 1))
    {
      int c = peek (self, 0);
      const char *letter = c > 0 ? strchr (letters, g_ascii_tolower ((char) c)) : NULL;
      guint flag = letter != NULL ? 1U << (letter - letters) : 0;

      if (letter == NULL && (c != '-' || !is_on))
        {
          refuse (self, 1,
                  c == '#' ? _ ("this comment has no “)”")
                           : _ ("after “(?” flex has only the flags i, s and x and a “:”, as in "
                                "(?i:abc)"));
          return FALSE;
        }
      is_on &= c != '-';
      self->flags = is_on ? self->flags | flag : self->flags & ~flag;
    }
  sw_flex_cursor_take (&self->cursor, 1);
  return TRUE;
}

/* group: '(' flags? union ')' */
static SwExpr *
parse_group (Pattern *self)
{
  SwFlexParser *parser = self->parser;
  SwFlexPlace start = sw_flex_cursor_get_place (&self->cursor);
  SwSpan opener = sw_flex_span (parser, start.offset, start.offset + 1);
  SwFlexFlags outer = self->flags;
  SwExpr *expr;

  sw_flex_cursor_take (&self->cursor, 1);
  if (!go_deeper (parser, opener)
      || (peek (self, 0) == '?' && !counts_series (self) && !parse_flags (self)))
    return NULL;
  parser->depth++;
  self->n_open++;
  expr = parse_union (self);
  parser->depth--;
  if (expr != NULL && (peek (self, 0) == '/' || is_at_dollar (self)))
    check_end (self);
  else if (expr != NULL && peek (self, 0) != ')')
    sw_flex_error (parser, opener, "%s",
                   peek (self, 0) < 0 ? _ ("this “(” has no “)”")
                                      : _ ("this “(” has no “)” before the space that ends the "
                                           "pattern"));
  if (expr == NULL || peek (self, 0) != ')')
    return NULL;
  sw_flex_cursor_take (&self->cursor, 1);
  self->n_open--;
  self->flags = outer;
  expr->span = sw_flex_cursor_get_span (&self->cursor, start);
  return expr;
}

static gboolean
is_at_plain_character (Pattern *self)
{
  int c = peek (self, 0);

  return !is_at_series_end (self) && (c == 0 || strchr ("\"([{}.*+?", c) == NULL)
         && !(c == '<' && is_at_text (self, "<<EOF>>"));
}

/* Characters side by side are one literal, but for a last one that is repeated. */
static SwExpr *
parse_characters (Pattern *self, gboolean is_quoted)
{
  SwFlexPlace start = sw_flex_cursor_get_place (&self->cursor);
  SwSpan *text = sw_flex_cursor_get_text (&self->cursor);
  SW_VECTOR (SwKeySet) sets = { 0 };
  gboolean is_right = TRUE;
  SwExpr *expr = NULL;

  text->start += is_quoted;
  while (
      is_right && text->start < text->end
      && (is_quoted ? peek (self, 0) >= 0 && peek (self, 0) != '"' : is_at_plain_character (self)))
    {

      SwKeySet set;

      is_right = sw_flex_parse_character (self->parser, text, self->flags, &set);
      if (!is_quoted && sets.length > 0
          && (is_at_repeat (self) || self->flags & SW_FLEX_EXTENDED || is_at_text (self, "(?#")))
        {
          text->start = set.span.start;
          break;
        }
      sw_vector_push (&sets, set);
    }
  if (is_right && is_quoted && (text->start == text->end || peek (self, 0) != '"'))
    sw_flex_error (self->parser, sw_flex_span (self->parser, start.offset, start.offset + 1),
                   _ ("this string has no closing quote on its line"));
  else if (is_right)
    {
      sw_flex_cursor_take (&self->cursor, is_quoted);
      note_binding (self,
                    !is_quoted && sets.length > 1 ? SW_FLEX_BINDS_SERIES : SW_FLEX_BINDS_ATOM);
      expr = sw_grammar_builder_add_literal (self->parser->builder, sets.items, sets.length,
                                             sw_flex_cursor_get_span (&self->cursor, start));
    }
  sw_vector_clear (&sets);
  return expr;
}

/* class | '.' */
static SwExpr *
parse_set (Pattern *self)
{
  SwSpan *text = sw_flex_cursor_get_text (&self->cursor);
  SwKeySet set;

  if (peek (self, 0) == '.')
    {
      set = sw_flex_make_dot (self->parser, self->flags,
                              (SwSpan){ text->source, text->start, text->start + 1 });
      text->start++;
    }
  else if (!sw_flex_parse_classes (self->parser, text, self->flags, &set))
    return NULL;
  sw_flex_cursor_take (&self->cursor, 0);
  return sw_grammar_builder_add_literal (self->parser->builder, &set, 1, set.span);
}

/* atom: '{' name '}' | group | string | class | '.' | character+ */
static SwExpr *
parse_atom (Pattern *self, gboolean is_first)
{
  while (peek (self, 0) == '{' && !is_at_count (self))
    {
      SwSpan mention;
      SwFlexName *name = take_name (self, &mention);
      const SwDefinition *definition;

      if (name == NULL)
        return NULL;
      if (!must_splice (self, name, is_first))
        return (definition = read_definition (self->parser, name, self->flags).definition) != NULL
                   ? sw_grammar_builder_add_reference (self->parser->builder, definition, mention)
                   : NULL;
      if (!splice (self, name, mention))
        return NULL;
      if (peek (self, 0) == '^')
        {
          sw_flex_error (self->parser, mention,
                         _ ("“%s” starts with “^”, so it must come first in a rule"), name->name);
          return NULL;
        }
    }
  if (peek (self, 0) == '(')
    return parse_group (self);
  if (peek (self, 0) == '[' || peek (self, 0) == '.')
    return parse_set (self);
  if (peek (self, 0) == '"' || is_at_plain_character (self))
    return parse_characters (self, peek (self, 0) == '"');
  if (is_at_repeat (self) || is_at_count (self))
    return refuse (self, 1,
                   _ ("nothing comes before this to repeat; to match it, put it in quotes"));
  if (peek (self, 0) == '}')
    return refuse (self, 1, _ ("this “}” has no “{”; to match it, put it in quotes"));
  if (peek (self, 0) == '<')
    return refuse (self, strlen ("<<EOF>>"), _ ("<<EOF>> must be a whole pattern"));
  return refuse (self, 1, _ ("a pattern must come before this; for an empty one, write \"\""));
}

static guint
parse_number (Pattern *self)
{
  guint64 value = 0;

  for (; peek (self, 0) > 0 && g_ascii_isdigit (peek (self, 0));
       sw_flex_cursor_take (&self->cursor, 1))
    value = MIN (value * 10 + (guint) (peek (self, 0) - '0'), G_MAXINT32);
  return (guint) value;
}

/* count: '{' number (',' number?)? '}' */
static gboolean
parse_count (Pattern *self, guint *min, guint *max)
{
  SwFlexPlace start = sw_flex_cursor_get_place (&self->cursor);
  const char *problem = NULL;

  sw_flex_cursor_take (&self->cursor, 1);
  *max = *min = parse_number (self);
  if (peek (self, 0) == ',')
    {
      sw_flex_cursor_take (&self->cursor, 1);
      *max = peek (self, 0) == '}' ? SW_NONE : parse_number (self);
    }
  if (peek (self, 0) != '}')
    problem = _ ("a count is {2}, {2,} or {2,4}, with no spaces");
  else if (*min > *max)
    problem = _ ("the first count of this repetition is above the second");
  else if (*min == 0 && (*max == 0 || *max == SW_NONE))
    problem = _ ("flex allows 0 only before a higher count; for any number of times, write “*”");
  sw_flex_cursor_take (&self->cursor, peek (self, 0) == '}');
  if (problem != NULL)
    sw_flex_error (self->parser, sw_flex_cursor_get_span (&self->cursor, start), "%s", problem);
  return problem == NULL;
}

/* repeat: '*' | '+' | '?' | count */
static SwExpr *
parse_repeat (Pattern *self, const SwExpr *operand, SwFlexPlace start)
{
  int sign = peek (self, 0);
  guint min = sign == '+';
  guint max = sign == '?' ? 1 : SW_NONE;
  SwExpr *expr;

  if (sign != '{')
    sw_flex_cursor_take (&self->cursor, 1);
  else if (!parse_count (self, &min, &max))
    return NULL;
  expr = sw_grammar_builder_add_repeat (self->parser->builder, operand, min, max,
                                        sw_flex_cursor_get_span (&self->cursor, start));
  skip_comments (self);
  return self->parser->builder->has_failed ? NULL : expr;
}

static SwExpr *
add_series (Pattern *self, Exprs *items, SwFlexPlace start)
{
  note_binding (self, items->length > 1 ? SW_FLEX_BINDS_SERIES : SW_FLEX_BINDS_ATOM);
  return sw_grammar_builder_add_sequence (self->parser->builder, items->items, items->length,
                                          sw_flex_cursor_get_span (&self->cursor, start));
}

/* series: (atom repeat*)+ In lex and POSIX, a count repeats all of the series before it. */
static SwExpr *
parse_series (Pattern *self)
{
  SwFlexPlace first = sw_flex_cursor_get_place (&self->cursor);
  Exprs items = { 0 };
  SwExpr *expr;

  do
    {
      SwFlexPlace start = sw_flex_cursor_get_place (&self->cursor);

      if (items.length > 0 && is_at_count (self))
        {
          expr = parse_repeat (self, add_series (self, &items, first), first);
          note_binding (self, SW_FLEX_BINDS_COUNT);
          items.length = 0;
        }
      else
        {
          expr = parse_atom (self, items.length == 0);
          skip_comments (self);
          while (expr != NULL && is_at_repeat (self))
            expr = parse_repeat (self, expr, start);
        }
      sw_vector_push (&items, expr);
    }
  while (expr != NULL && !is_at_series_end (self) && !self->parser->builder->has_failed);
  expr =
      expr != NULL && !self->parser->builder->has_failed ? add_series (self, &items, first) : NULL;
  g_free ((gpointer) items.items);
  return expr;
}

/* union: series ('|' series)* */
static SwExpr *
parse_union (Pattern *self)
{
  SwFlexPlace start;
  Exprs items = { 0 };
  SwExpr *expr;

  skip_comments (self);
  start = sw_flex_cursor_get_place (&self->cursor);
  while ((expr = parse_series (self)) != NULL)
    {
      sw_vector_push (&items, expr);
      if (peek (self, 0) != '|')
        break;
      note_binding (self, SW_FLEX_BINDS_UNION);
      sw_flex_cursor_take (&self->cursor, 1);
      skip_comments (self);
    }
  if (expr != NULL)
    expr = sw_grammar_builder_add_union (self->parser->builder, items.items, items.length,
                                         sw_flex_cursor_get_span (&self->cursor, start));
  g_free ((gpointer) items.items);
  return expr;
}

/* Its length, or SW_NONE. Flex takes that of any union or repetition for variable. The length of a
 * pattern that can be built is below the limit of states, so the search stops there. */
static guint32
measure (const SwExpr *expr, guint32 *budget)
{
  guint64 length = 0;

  while (expr->kind == SW_EXPR_REFERENCE)
    expr = expr->definition->expr;
  if (expr->kind == SW_EXPR_LITERAL)
    return expr->literal.n_sets;
  if (expr->kind != SW_EXPR_SEQUENCE || *budget == 0)
    return SW_NONE;
  (*budget)--;
  for (guint i = 0; i < expr->list.n_operands && length < SW_NONE; i++)
    length += measure (expr->list.operands[i].expr, budget);
  return (guint32) MIN (length, SW_NONE);
}

static SwTrail
find_trail (const SwExpr *head, const SwExpr *tail, gboolean is_dollar)
{
  guint32 budget = 1 << 20;
  guint32 length = is_dollar ? 0 : measure (head, &budget);

  if (length != SW_NONE && length > 0)
    return (SwTrail){ SW_TRAIL_FIXED_HEAD, length };
  length = measure (tail, &budget);
  return length != SW_NONE ? (SwTrail){ SW_TRAIL_FIXED, length }
                           : (SwTrail){ SW_TRAIL_VARIABLE, 0 };
}

/* trail: '$' | '/' union */
static SwExpr *
parse_trail (Pattern *self)
{
  SwFlexPlace start = sw_flex_cursor_get_place (&self->cursor);
  gboolean is_dollar = peek (self, 0) == '$';

  sw_flex_cursor_take (&self->cursor, 1);
  self->is_in_trail = TRUE;
  return is_dollar ? sw_grammar_builder_add_keys (self->parser->builder, &(SwRange){ '\n', '\n' },
                                                  1, sw_flex_cursor_get_span (&self->cursor, start))
                   : parse_union (self);
}

/* A definition that starts with '^' anchors the rule that starts with it. */
static gboolean
parse_anchor (Pattern *self, gboolean may_be_anchored)
{
  SwFlexParser *parser = self->parser;
  SwSpan word = { parser->source, parser->at + 1,
                  sw_flex_skip_name (parser->source, parser->at + 1) };

  if (peek (self, 0) == '{' && parser->text[word.end] == '}')
    {
      g_autofree char *text = sw_span_dup_text (word);
      SwFlexName *name = g_hash_table_lookup (parser->names_by_text, text);

      if (name == NULL || name->text.start == name->text.end
          || parser->text[name->text.start] != '^')
        return FALSE;
      take_name (self, &word);
      splice (self, name, word);
    }
  else if (!may_be_anchored || peek (self, 0) != '^')
    return FALSE;
  sw_flex_cursor_take (&self->cursor, 1);
  return TRUE;
}

/* pattern: '^'? union trail? */
static SwExpr *
parse_whole (Pattern *self, gboolean may_be_anchored, gboolean follows_bar, SwPatternDef *pattern)
{
  SwExpr *parts[2];
  gboolean is_dollar;

  if (is_at_text (self, "/*") || is_at_text (self, "//"))
    return refuse (self, 2, _ ("a comment between rules must be indented, and stand in /* */"));
  pattern->is_anchored = parse_anchor (self, may_be_anchored);
  parts[0] = parse_union (self);
  is_dollar = is_at_dollar (self);
  if (parts[0] == NULL || (peek (self, 0) != '/' && !is_dollar))
    return parts[0];
  if ((parts[1] = parse_trail (self)) == NULL)
    return NULL;
  pattern->trail = follows_bar || self->parser->options.is_lex
                       ? (SwTrail){ SW_TRAIL_VARIABLE, 0 }
                       : find_trail (parts[0], parts[1], is_dollar);
  return sw_grammar_builder_add_sequence (self->parser->builder, parts, 2, parts[0]->span);
}

static SwFlexFlags
get_flags (const SwFlexParser *parser)
{
  return parser->options.is_caseless ? SW_FLEX_CASELESS : 0;
}

gboolean
sw_flex_parse_pattern (SwFlexParser *parser, gboolean may_be_anchored, gboolean follows_bar,
                       SwPatternDef *pattern)
{
  SwSpan text = sw_flex_span (parser, parser->at, parser->source->length);
  Pattern self = { parser, sw_flex_cursor_new (parser, text), .flags = get_flags (parser) };
  SwExpr *expr = parse_whole (&self, may_be_anchored, follows_bar, pattern);

  parser->at = text.end = sw_flex_cursor_get_text (&self.cursor)->start;
  if (expr != NULL && check_end (&self))
    {
      expr->span = text;
      pattern->expr = expr;
    }
  sw_flex_cursor_clear (&self.cursor);
  return pattern->expr != NULL;
}

void
sw_flex_read_unused_names (SwFlexParser *parser)
{
  parser->is_quiet = TRUE;
  for (guint i = 0; i < parser->names->len; i++)
    if (!((SwFlexName *) parser->names->pdata[i])->is_used)
      read_definition (parser, parser->names->pdata[i], get_flags (parser));
  parser->is_quiet = FALSE;
}
