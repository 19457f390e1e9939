/* The second section: rules, and the scopes of start conditions around them. */
#include "engine/base/spelling.h"
#include "engine/read/flex/parser.h"

#define EOF_PATTERN "<<EOF>>"

typedef struct
{
  guint32 brace;
  guint32 n_outer; /* the conditions of the scopes around it */
  /* If it looks like the action of the rule above it, how many diagnostics came before it. */
  guint32 n_diagnostics;
} Scope;

typedef struct
{
  SwFlexParser *parser;
  SW_VECTOR (Scope) scopes;
  SwIndices conditions; /* those of the open scopes, then those of the next rule's own list */
  guint32 n_scoped;
  SwSpan list;           /* a list that waits for its rule or scope; else no source */
  gboolean is_list_bad;  /* so its rule is left out */
  guint32 n_with_action; /* the rules from here on end with '|' */
} Section;

static void
report_unknown_condition (SwFlexParser *parser, SwSpan name)
{
  g_autofree char *text = sw_span_dup_text (name);
  SwNearestName nearest = sw_nearest_name_new (text);

  for (guint32 i = 0; i < parser->conditions.length; i++)
    sw_nearest_name_offer (&nearest, parser->conditions.items[i].name);
  sw_flex_report_unknown (
      parser, name, g_strdup_printf (_ ("no %%s or %%x declares a start condition “%s”"), text),
      nearest.name);
}

/* In a list, white space is allowed only around the end of a line. */
static void
skip_line_breaks (SwFlexParser *parser)
{
  guint32 end;

  while ((end = sw_flex_skip_blanks (parser->source, parser->at)) < parser->source->length
         && sw_flex_ends_line (parser->source, end))
    parser->at = sw_flex_skip_blanks (parser->source, sw_flex_find_next_line (parser->source, end));
}

/* A name that is not declared is reported where it first stands. */
static gboolean
parse_condition_name (Section *self)
{
  SwFlexParser *parser = self->parser;
  SwSpan name = sw_flex_span (parser, parser->at, sw_flex_skip_name (parser->source, parser->at));
  guint32 index = sw_flex_find_condition (parser, name);

  if (name.start == name.end)
    return FALSE;
  parser->at = name.end;
  if (index == SW_NONE)
    {
      report_unknown_condition (parser, name);
      index = parser->conditions.length;
      sw_flex_add_condition (parser, (SwFlexCondition){ sw_arena_strndup (parser->builder->arena,
                                                                          parser->text + name.start,
                                                                          name.end - name.start),
                                                        name, SW_NONE, .is_exclusive = TRUE });
    }
  if (parser->conditions.items[index].symbol != SW_NONE)
    sw_flex_note_use (parser, name, parser->conditions.items[index].symbol);
  sw_vector_push (&self->conditions, index);
  return TRUE;
}

static gboolean
parse_condition_names (Section *self)
{
  SwFlexParser *parser = self->parser;

  do
    {
      parser->at++;
      skip_line_breaks (parser);
      if (!parse_condition_name (self))
        return FALSE;
      skip_line_breaks (parser);
    }
  while (parser->text[parser->at] == ',');
  return parser->text[parser->at] == '>';
}

/* list: '<' ('*' | name (',' name)*) '>' */
static void
parse_list (Section *self)
{
  SwFlexParser *parser = self->parser;
  guint32 start = parser->at;

  if (sw_flex_has_text (parser->source, start, "<*>"))
    {
      parser->at += 2;
      for (guint32 i = 0; i < parser->conditions.length; i++)
        sw_vector_push (&self->conditions, i);
    }
  else if (!parse_condition_names (self))
    {
      guint32 end = sw_flex_find_line_end (parser->source, parser->at);
      const char *closer = memchr (parser->text + parser->at, '>', end - parser->at);

      sw_flex_error (parser, sw_flex_span (parser, start, MIN (parser->at + 1, end)),
                     _ ("“<” starts a list of start conditions, such as <A,B>, with no spaces; to "
                        "match “<”, put it in quotes"));
      self->is_list_bad = TRUE;
      parser->at = closer != NULL ? (guint32) (closer - parser->text) : start;
    }
  self->list = sw_flex_span (parser, start, ++parser->at);
}

static void
end_list (Section *self)
{
  self->conditions.length = self->n_scoped;
  self->list.source = NULL;
  self->is_list_bad = FALSE;
}

static void
open_scope (Section *self)
{
  SwFlexParser *parser = self->parser;
  const SwPatternDef *above =
      parser->rules.length > 0 ? &sw_vector_last (&parser->rules).pattern : NULL;
  gboolean is_like_action =
      self->list.source == NULL && above != NULL
      && (above->action == NULL || above->action->span.start == above->action->span.end)
      && sw_flex_trim (sw_flex_span (parser, 0, parser->at)).end == above->span.end;

  sw_vector_push (&self->scopes, (Scope){ parser->at++, self->n_scoped,
                                          is_like_action ? parser->diagnostics->len : SW_NONE });
  self->n_scoped = self->conditions.length;
  end_list (self);
}

/* Flex reads the code of such an action as rules, which may even be right as such. */
static void
report_late_action (SwFlexParser *parser, Scope scope)
{
  gboolean has_errors = parser->diagnostics->len > scope.n_diagnostics;

  if (parser->builder->has_failed)
    return;
  g_ptr_array_set_size (parser->diagnostics, (int) scope.n_diagnostics);
  sw_flex_report (parser, has_errors ? SW_SEVERITY_ERROR : SW_SEVERITY_WARNING,
                  sw_flex_span (parser, scope.brace, scope.brace + 1),
                  _ ("an action must start on its pattern’s line; flex takes this “{” for a scope, "
                     "and its code for rules"));
}

static void
close_scope (Section *self)
{
  SwFlexParser *parser = self->parser;

  parser->at++;
  if (self->scopes.length == 0)
    sw_flex_error (parser, sw_flex_span (parser, parser->at - 1, parser->at),
                   _ ("this “}” closes no scope or action"));
  else
    {
      Scope scope = self->scopes.items[--self->scopes.length];

      self->n_scoped = scope.n_outer;
      if (scope.n_diagnostics != SW_NONE)
        report_late_action (parser, scope);
    }
  end_list (self);
}

/* With no list, it is for each start condition that has none so far. */
static void
place_eof_rule (Section *self, guint32 rule, SwSpan span)
{
  SwFlexParser *parser = self->parser;
  gboolean is_placed = self->conditions.length > 0;

  for (guint32 i = 0; i < parser->conditions.length && self->conditions.length == 0; i++)
    if (parser->conditions.items[i].eof_rule == SW_NONE)
      {
        parser->conditions.items[i].eof_rule = rule;
        is_placed = TRUE;
      }
  for (guint32 i = 0; i < self->conditions.length; i++)
    {
      SwFlexCondition *condition = &parser->conditions.items[self->conditions.items[i]];

      if (condition->eof_rule == SW_NONE)
        condition->eof_rule = rule;
      else if (condition->eof_rule != rule)
        sw_flex_warn (
            parser, span, _ ("“%s” already has an <<EOF>> rule, on line %u, and keeps that one"),
            condition->name,
            sw_span_get_position (parser->rules.items[condition->eof_rule].pattern.span).line);
    }
  if (!is_placed)
    sw_flex_warn (parser, span, _ ("every start condition already has an <<EOF>> rule"));
}

static void
place_rule (Section *self, guint32 rule)
{
  SwFlexParser *parser = self->parser;
  gboolean has_list = self->conditions.length > 0;

  for (guint32 i = 0; i < (has_list ? self->conditions.length : parser->conditions.length); i++)
    {
      SwFlexCondition *condition =
          &parser->conditions.items[has_list ? self->conditions.items[i] : i];

      if ((has_list || !condition->is_exclusive)
          && (condition->rules.length == 0 || sw_vector_last (&condition->rules) != rule))
        sw_vector_push (&condition->rules, rule);
    }
}

static const SwActionDef *
add_action (SwFlexParser *parser, SwSpan span)
{
  SwArena *arena = parser->builder->arena;
  SwPiece text = { SW_PIECE_TEXT, span, .state = SW_NONE };
  SwCode code = { span, sw_arena_copy (arena, &text, sizeof text), 1 };

  return sw_grammar_builder_add_action (parser->builder, NULL, span,
                                        sw_arena_copy (arena, &code, sizeof code));
}

static SwSpan
skip_code (SwFlexParser *parser)
{
  SwSpan code = sw_flex_skip_action (parser);

  sw_vector_push (&parser->rule_code, code);
  return code;
}

/* action: '|' | code. It is that of the last rule, and of those before it that end with '|'. */
static void
parse_action (Section *self)
{
  SwFlexParser *parser = self->parser;
  SwSpan *span = &sw_vector_last (&parser->rules).pattern.span;
  const SwActionDef *action = NULL;
  SwSpan code;

  parser->at = sw_flex_skip_blanks (parser->source, parser->at);
  if (parser->text[parser->at] == '|')
    {
      span->end = parser->at + 1;
      parser->at = sw_flex_find_next_line (parser->source, parser->at);
      return;
    }
  code = skip_code (parser);
  /* An <<EOF>> rule keeps the scanner from ending, even if its action is empty. */
  if (code.start < code.end || sw_vector_last (&parser->rules).pattern.expr == NULL)
    {
      action = add_action (parser, code);
      span->end = code.start == code.end
                      ? span->end
                      : code.end + (sw_flex_has_text (parser->source, code.end, "%}") ? 2 : 0);
    }
  for (; self->n_with_action < parser->rules.length; self->n_with_action++)
    parser->rules.items[self->n_with_action].pattern.action = action;
}

/* After an error in a pattern, its action is taken to start at the next brace after a blank. */
static void
skip_bad_rule (SwFlexParser *parser, guint32 start)
{
  guint32 end = sw_flex_find_line_end (parser->source, start);

  parser->at = start;
  while (parser->at < end
         && !(parser->text[parser->at] == '{' && sw_flex_is_blank (parser->text[parser->at - 1])))
    parser->at++;
  parser->is_quiet = TRUE;
  skip_code (parser);
  parser->is_quiet = FALSE;
}

static gboolean
parse_eof_pattern (SwFlexParser *parser)
{
  parser->at += strlen (EOF_PATTERN);
  if (sw_flex_is_blank (parser->text[parser->at]) || sw_flex_ends_line (parser->source, parser->at))
    return TRUE;
  sw_flex_error (parser, sw_flex_span (parser, parser->at, parser->at + 1),
                 _ ("<<EOF>> must be a whole pattern"));
  return FALSE;
}

/* rule: list? (pattern | '<<EOF>>') action */
static void
parse_rule (Section *self, gboolean may_be_anchored)
{
  SwFlexParser *parser = self->parser;
  guint32 start = parser->at;
  gboolean is_eof = sw_flex_has_text (parser->source, start, EOF_PATTERN);
  gboolean follows_bar = self->n_with_action < parser->rules.length;
  SwFlexRule rule = { 0 };

  if (self->is_list_bad
      || !(is_eof ? parse_eof_pattern (parser)
                  : sw_flex_parse_pattern (parser, may_be_anchored, follows_bar, &rule.pattern)))
    skip_bad_rule (parser, start);
  else
    {
      rule.pattern.span = sw_flex_span (parser, start, parser->at);
      rule.pattern.rule = is_eof ? 0 : ++parser->n_numbered;
      sw_vector_push (&parser->rules, rule);
      if (is_eof)
        place_eof_rule (self, parser->rules.length - 1, rule.pattern.span);
      else
        place_rule (self, parser->rules.length - 1);
      parse_action (self);
    }
  end_list (self);
}

/* What follows a blank after a list or a brace is code, which belongs to no rule. */
static void
parse_rest_of_line (Section *self)
{
  SwFlexParser *parser = self->parser;
  const SwSource *source = parser->source;
  guint32 start = parser->at = sw_flex_skip_blanks (source, parser->at);

  if (self->list.source != NULL && !sw_flex_ends_line (source, start)
      && !sw_flex_has_text (source, start, "/*") && !sw_flex_has_text (source, start, "//"))
    {
      if (!self->is_list_bad)
        sw_flex_error (parser, sw_flex_span (parser, self->list.end, start),
                       _ ("no space may follow the start conditions"));
      self->is_list_bad = TRUE;
    }
  else
    skip_code (parser);
}

static gboolean
opens_scope (const SwSource *source, guint32 at)
{
  guint32 end = sw_flex_skip_name (source, at + 1);

  return source->text[at] == '{' && !g_ascii_isdigit (source->text[at + 1])
         && (end == at + 1 || (source->text[end] != '}' && at > 0 && source->text[at - 1] == '>'));
}

static void
parse_line (Section *self)
{
  SwFlexParser *parser = self->parser;
  const SwSource *source = parser->source;
  guint32 line = parser->at;
  guint32 first = sw_flex_skip_blanks (source, line);

  sw_flex_note_statement (parser, TRUE);
  parser->at = first;
  if (sw_flex_has_text (source, first, "%{")
      || (first > line && sw_flex_has_text (source, first, "/*")))
    {
      skip_code (parser);
      return;
    }
  if (parser->text[first] == '<' && !sw_flex_has_text (source, first, EOF_PATTERN))
    parse_list (self);
  do
    {
      guint32 at = parser->at;

      if (sw_flex_is_blank (parser->text[at]) || sw_flex_ends_line (source, at))
        parse_rest_of_line (self);
      else if (opens_scope (source, at))
        open_scope (self);
      else if (parser->text[at] == '}')
        close_scope (self);
      else
        parse_rule (self, at == first || (self->list.source != NULL && at == self->list.end));
    }
  while (parser->at < source->length && parser->text[parser->at - 1] != '\n');
}

/* Until the first line that is not indented, all is code. */
static void
parse_prologue (SwFlexParser *parser)
{
  const SwSource *source = parser->source;
  guint32 start = parser->at;
  guint32 opener = 0;
  int depth = 0;

  for (;; parser->at = sw_flex_find_next_line (source, parser->at))
    {
      gboolean opens = sw_flex_has_text (source, parser->at, "%{");
      gboolean closes = sw_flex_has_text (source, parser->at, "%}");
      gboolean is_last =
          parser->at == source->length
          || (depth <= 0 && !opens && !closes && !g_ascii_isspace (parser->text[parser->at]));

      if (!opens && !closes && !is_last)
        continue;
      if (sw_flex_trim (sw_flex_span (parser, start, parser->at)).end > start)
        sw_vector_push (&parser->prologue, sw_flex_span (parser, start, parser->at));
      if (is_last)
        break;
      opener = opens ? parser->at : opener;
      depth += opens - closes;
      start = sw_flex_find_next_line (source, parser->at);
    }
  if (depth > 0)
    sw_flex_error (parser, sw_flex_span (parser, opener, opener + 2),
                   _ ("this “%%{” has no “%%}” at the start of a line"));
}

void
sw_flex_parse_rules (SwFlexParser *parser)
{
  const SwSource *source = parser->source;
  Section self = { .parser = parser };

  parser->at = sw_flex_find_next_line (source, parser->at);
  parse_prologue (parser);
  while (parser->at < source->length && !sw_flex_has_text (source, parser->at, "%%")
         && !parser->builder->has_failed)
    parse_line (&self);
  parser->rules_span.end = parser->at;
  if (self.list.source != NULL)
    sw_flex_error (parser, self.list, _ ("no rule follows these start conditions"));
  else if (self.scopes.length > 0)
    sw_flex_error (parser,
                   sw_flex_span (parser, sw_vector_last (&self.scopes).brace,
                                 sw_vector_last (&self.scopes).brace + 1),
                   _ ("this “{” opens a scope that has no “}”"));
  parser->at = sw_flex_find_next_line (source, parser->at);
  sw_vector_clear (&self.scopes);
  sw_indices_clear (&self.conditions);
}
