/* RFC 5234 and 7405, by recursive descent. A function that gives NULL has added an error. */
#include "engine/base/escape.h"
#include "engine/read/abnf/literal.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#define MAX_ERRORS 20

typedef struct
{
  SwAbnf *abnf;
  const SwLimits *limits;
  GPtrArray *diagnostics;
  SwAbnfToken token;
  SwAbnfToken next;
  SwSpan previous;
  guint depth;
} Parser;

static SwAbnfNode *parse_union (Parser *parser);

static void
advance (Parser *parser)
{
  parser->previous = parser->token.span;
  parser->token = parser->next;
  for (;;)
    {
      parser->next = sw_abnf_lex (parser->abnf->source, parser->next.span.end);
      if (parser->next.kind != SW_ABNF_TOKEN_COMMENT)
        break;
      sw_vector_push (&parser->abnf->comments, parser->next.span);
    }
}

static SwSpan
span_since (const Parser *parser, SwSpan start)
{
  return (SwSpan){ start.source, start.start, MAX (parser->previous.end, start.start) };
}

static gboolean
is_at_name_of_rule (const Parser *parser)
{
  return parser->token.kind == SW_ABNF_TOKEN_NAME
         && (parser->next.kind == '=' || parser->next.kind == SW_ABNF_TOKEN_EXTEND);
}

static gboolean
is_at_end_of_rule (const Parser *parser)
{
  return is_at_name_of_rule (parser) || parser->token.kind == SW_ABNF_TOKEN_END
         || parser->token.kind == SW_ABNF_TOKEN_EXTEND;
}

static gpointer
fail (Parser *parser, SwSpan span, const char *message)
{
  sw_diagnostics_add (parser->diagnostics, SW_SEVERITY_ERROR, span, "%s", message);
  return NULL;
}

/* Other dialects of BNF are the usual cause. */
static const char *
explain_stray (SwAbnfToken token)
{
  if (token.kind == SW_ABNF_TOKEN_UNCLOSED)
    return _ ("this is not closed on its line");
  switch (token.span.source->text[token.span.start])
    {
    case '|':
      return _ ("ABNF writes alternatives with “/”, not “|”");
    case '#':
      return _ ("HTTP’s lists with “#” are not ABNF; write one as: item *( OWS \",\" OWS item )");
    case '\'':
      return _ ("ABNF has no single quotes; a string whose letter case counts is %s\"Text\"");
    case ':':
      return _ ("ABNF defines a rule with “=” alone");
    case '+':
    case '?':
    case '{':
      return _ ("ABNF writes a repeat before its element, as in 1*DIGIT, and an option in [ ]");
    default:
      return NULL;
    }
}

static gpointer
fail_at_token (Parser *parser, const char *expected)
{
  SwSpan span = parser->token.span;
  const char *cause = explain_stray (parser->token);
  g_autofree char *found = sw_printable (span.source->text + span.start, span.end - span.start);

  if (cause != NULL)
    return fail (parser, span, cause);
  if (is_at_end_of_rule (parser))
    sw_diagnostics_add (parser->diagnostics, SW_SEVERITY_ERROR, parser->previous,
                        _ ("the rule ends after this, where it needs %s"), expected);
  else
    sw_diagnostics_add (parser->diagnostics, SW_SEVERITY_ERROR, span, _ ("expected %s, found “%s”"),
                        expected, found);
  return NULL;
}

static SwAbnfRule *
parse_name (Parser *parser)
{
  g_autofree char *name = sw_span_dup_text (parser->token.span);

  advance (parser);
  return sw_abnf_ensure_rule (parser->abnf, name, parser->previous);
}

static void
note_mention (Parser *parser, SwSpan span, const SwAbnfRule *rule)
{
  sw_vector_push (&parser->abnf->mentions, (SwAbnfMention){ span, rule });
}

static SwAbnfNode *
parse_group (Parser *parser)
{
  SwAbnfToken opener = parser->token;
  SwAbnfNode *inner;

  if (parser->depth >= sw_limits_get (parser->limits, SW_LIMIT_NESTING))
    {
      sw_diagnostics_add_limit (parser->diagnostics, opener.span, parser->limits, SW_LIMIT_NESTING);
      return NULL;
    }
  advance (parser);
  parser->depth++;
  inner = parse_union (parser);
  parser->depth--;
  if (inner == NULL)
    return NULL;
  if (is_at_end_of_rule (parser))
    return fail (parser, opener.span, _ ("this bracket is not closed in its rule"));
  if (parser->token.kind != (opener.kind == '(' ? ')' : ']'))
    return fail_at_token (parser, opener.kind == '(' ? "“)”" : "“]”");
  advance (parser);
  if (opener.kind == '[')
    inner = sw_abnf_add_node (parser->abnf,
                              (SwAbnfNode){ SW_ABNF_REPEAT, .max = 1, .first_child = inner });
  if (inner->kind != SW_ABNF_REFERENCE)
    inner->span = span_since (parser, opener.span);
  return inner;
}

static SwAbnfNode *
parse_element (Parser *parser)
{
  SwAbnfToken token = parser->token;

  if (token.kind == '(' || token.kind == '[')
    return parse_group (parser);
  if (token.kind == SW_ABNF_TOKEN_NAME && !is_at_name_of_rule (parser))
    {
      SwAbnfNode node = { SW_ABNF_REFERENCE, token.span, .rule = parse_name (parser) };

      note_mention (parser, token.span, node.rule);
      return sw_abnf_add_node (parser->abnf, node);
    }
  if (token.kind != SW_ABNF_TOKEN_STRING && token.kind != SW_ABNF_TOKEN_NUMBER
      && token.kind != SW_ABNF_TOKEN_PROSE)
    return fail_at_token (parser, _ ("a name, a string, a number or a bracket"));
  advance (parser);
  return token.kind == SW_ABNF_TOKEN_PROSE
             ? sw_abnf_add_node (parser->abnf, (SwAbnfNode){ SW_ABNF_PROSE, .span = token.span })
             : sw_abnf_read_literal (parser->abnf, token, parser->diagnostics);
}

static guint
read_count (const char *text, guint fallback)
{
  guint64 count = g_ascii_isdigit (*text) ? g_ascii_strtoull (text, NULL, 10) : 0;

  return g_ascii_isdigit (*text) ? (guint) MIN (count, G_MAXINT) : fallback;
}

static SwAbnfNode *
parse_repeat (Parser *parser)
{
  SwSpan span = parser->token.span;
  const char *text = span.source->text + span.start;

  if (parser->token.kind != SW_ABNF_TOKEN_REPEAT)
    return parse_element (parser);

  const char *star = memchr (text, '*', span.end - span.start);
  SwAbnfNode node = { SW_ABNF_REPEAT, .min = read_count (text, 0) };

  node.max = star != NULL ? read_count (star + 1, SW_NONE) : node.min;
  if (node.min > node.max)
    return fail (parser, span, _ ("this repeat’s least count is above its greatest"));
  advance (parser);
  node.first_child = parse_element (parser);
  node.span = span_since (parser, span);
  return node.first_child != NULL ? sw_abnf_add_node (parser->abnf, node) : NULL;
}

static gboolean
continues (Parser *parser, SwAbnfKind kind)
{
  int next = parser->token.kind;

  if (kind == SW_ABNF_SEQUENCE)
    return next != '/' && next != ')' && next != ']' && !is_at_end_of_rule (parser);
  if (next == '/')
    advance (parser);
  return next == '/';
}

static SwAbnfNode *
parse_list (Parser *parser, SwAbnfKind kind)
{
  SwAbnfNode list = { kind, .span = parser->token.span };
  SwAbnfNode **end = &list.first_child;

  do
    {
      *end = kind == SW_ABNF_UNION ? parse_list (parser, SW_ABNF_SEQUENCE) : parse_repeat (parser);
      if (*end == NULL)
        return NULL;
      end = &(*end)->next;
    }
  while (continues (parser, kind));
  list.span = span_since (parser, list.span);
  return list.first_child->next != NULL ? sw_abnf_add_node (parser->abnf, list) : list.first_child;
}

static SwAbnfNode *
parse_union (Parser *parser)
{
  return parse_list (parser, SW_ABNF_UNION);
}

static void
skip_to_rule (Parser *parser)
{
  while (!is_at_name_of_rule (parser) && parser->token.kind != SW_ABNF_TOKEN_END)
    advance (parser);
}

/* Never NULL. */
static SwAbnfNode *
parse_body (Parser *parser)
{
  SwSpan start = parser->token.span;
  SwAbnfNode *body = parse_union (parser);

  if (body != NULL && is_at_end_of_rule (parser))
    return body;
  if (body != NULL)
    fail (parser, parser->token.span, _ ("this bracket closes nothing"));
  skip_to_rule (parser);
  return sw_abnf_add_node (parser->abnf,
                           (SwAbnfNode){ SW_ABNF_PROSE, .span = span_since (parser, start) });
}

static gboolean
have_same_tokens (SwSpan a, SwSpan b)
{
  SwSpan *spans[] = { &a, &b };
  g_autoptr (GString) first = g_string_new (NULL);
  g_autoptr (GString) second = g_string_new (NULL);

  for (guint i = 0; i < 2; i++)
    for (SwAbnfToken token = sw_abnf_lex (a.source, spans[i]->start);
         token.span.start < spans[i]->end; token = sw_abnf_lex (a.source, token.span.end))
      if (token.kind != SW_ABNF_TOKEN_COMMENT)
        g_string_append_printf (i == 0 ? first : second, "%.*s ",
                                (int) (token.span.end - token.span.start),
                                a.source->text + token.span.start);
  return g_string_equal (first, second);
}

/* Files that join several RFCs repeat rules, or define what one of them left to prose. */
static void
define (Parser *parser, SwAbnfRule *rule, SwSpan name, SwAbnfNode *body)
{
  if (rule->body != NULL && (rule->body->kind != SW_ABNF_PROSE || body->kind == SW_ABNF_PROSE))
    {
      note_mention (parser, name, rule);
      if (body->kind != SW_ABNF_PROSE && !have_same_tokens (rule->body->span, body->span))
        rule->redefinition = name;
      return;
    }
  if (rule->body == NULL)
    sw_vector_push (&parser->abnf->defined, rule);
  else
    note_mention (parser, rule->name_span, rule);
  rule->name =
      sw_arena_strndup (parser->abnf->arena, name.source->text + name.start, name.end - name.start);
  rule->name_span = name;
  rule->span = span_since (parser, name);
  rule->body = body;
}

static void
parse_rule (Parser *parser)
{
  SwSpan name = parser->token.span;
  SwAbnfRule *rule = parse_name (parser);

  if (parser->token.kind == '=')
    {
      advance (parser);
      define (parser, rule, name, parse_body (parser));
    }
  else
    note_mention (parser, name, rule);
  /* Some leave out the name before "=/". */
  while (parser->token.kind == SW_ABNF_TOKEN_EXTEND)
    {
      advance (parser);

      SwAbnfNode *extension = parse_body (parser);
      extension->next = rule->last_extension;
      rule->last_extension = extension;
    }
}

static void
join_extensions (SwAbnf *abnf, SwAbnfRule *rule)
{
  SwAbnfNode *list = NULL;

  if (rule->body == NULL || rule->last_extension == NULL)
    return;
  while (rule->last_extension != NULL)
    {
      SwAbnfNode *extension = rule->last_extension;

      rule->last_extension = extension->next;
      extension->next = list;
      list = extension;
    }

  SwAbnfNode whole = { SW_ABNF_UNION, rule->body->span, .first_child = rule->body };
  rule->body->next = list;
  for (; list != NULL; list = list->next)
    {
      whole.span.start = MIN (whole.span.start, list->span.start);
      whole.span.end = MAX (whole.span.end, list->span.end);
    }
  rule->body = sw_abnf_add_node (abnf, whole);
}

void
sw_abnf_parse (SwAbnf *abnf, const SwLimits *limits, GPtrArray *diagnostics)
{
  Parser parser = { abnf, limits, diagnostics,
                    .next.span.end = sw_source_get_start (abnf->source) };

  advance (&parser);
  advance (&parser);
  if (!is_at_name_of_rule (&parser))
    {
      const char *cause = explain_stray (parser.next);

      fail (&parser, parser.token.span,
            cause != NULL ? cause : _ ("expected a rule, as in: name = \"text\""));
      skip_to_rule (&parser);
    }
  while (parser.token.kind != SW_ABNF_TOKEN_END && diagnostics->len < MAX_ERRORS)
    parse_rule (&parser);
  sw_abnf_add_core_rules (abnf);
  for (guint32 i = 0; i < abnf->rules.length; i++)
    join_extensions (abnf, abnf->rules.items[i]);
}
