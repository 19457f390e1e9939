#include "engine/read/mermaid/parse.h"

#include "engine/read/diagram/line.h"

#include <glib/gi18n-lib.h>

#define MAX_ENTITY_LENGTH 34

typedef struct
{
  SwSketch *sketch;
  const SwSpan *next; /* the lines that are still to read */
  const SwSpan *end;
  SwSpan rest;       /* of this line */
  SwLines accepting; /* the names of the states of that class */
} Parser;

/* Mermaid writes an entity with # for &. Since #59; is its only way to write a semicolon, that one
 * still ends an action. */
static SwEscape
find_escape (SwSpan rest)
{
  const char *text = rest.source->text + rest.start;
  guint32 length = 1;

  if (rest.end - rest.start >= 2 && text[0] == '\\' && text[1] == 'n')
    return (SwEscape){ 2, .value = '\n' };
  if (*text != '#')
    return sw_find_html_escape (rest);
  while (length < MAX_ENTITY_LENGTH && g_ascii_isalnum (text[length]))
    length++;
  if (rest.start + length >= rest.end || text[length] != ';')
    return (SwEscape){ 0 };

  guint skipped = !g_ascii_isdigit (text[1]);
  g_autofree char *name = g_strndup (text + skipped, length - skipped);
  gunichar value = sw_find_entity (name);

  return (SwEscape){ value != 0 ? length + 1 : 0, value, !g_str_equal (name, "#59") };
}

const SwDialect sw_mermaid_dialect = { find_escape, .last_mention_wins = TRUE,
                                       .describes_by_title = TRUE };

/* Passes the lines up to the first that has this text, which may be the one that is being read. */
static gboolean
skip_past (Parser *parser, const char *text)
{
  while (!sw_line_has (parser->rest, text))
    {
      if (parser->next == parser->end)
        return FALSE;
      parser->rest = *parser->next++;
    }
  sw_line_take_to (&parser->rest, sw_line_find (parser->rest, text));
  return sw_line_take (&parser->rest, text);
}

/* Comments are the only place for what Mermaid cannot say. */
static void
read_comment (Parser *parser, SwSpan comment)
{
  SwSketch *sketch = parser->sketch;

  if (sketch == NULL || !sw_line_take (&comment, "%%") || !sw_line_take (&comment, "statewalk:"))
    return;
  if (sw_line_is (comment, "unmatched=skip"))
    sketch->builder->chart->ignores_unmatched = TRUE;
  else if (sw_line_take (&comment, "event=") && !sw_line_is_empty (comment))
    sw_chart_names_add (&sketch->builder->events,
                        sw_phrase_to_name (sw_sketch_decode (sketch, comment), sketch->arena),
                        comment);
}

/* Moves to the next text that is no comment or directive. FALSE at the end. */
static gboolean
find_statement (Parser *parser)
{
  for (;;)
    {
      SwSpan *rest = &parser->rest;

      if (sw_line_starts_with (*rest, "%%{") && skip_past (parser, "}%%"))
        continue;
      if (sw_line_take (rest, ";"))
        continue;
      if (!sw_line_is_empty (*rest) && !sw_line_starts_with (*rest, "%%")
          && sw_line_peek (*rest) != '#')
        return TRUE;
      read_comment (parser, *rest);
      *rest = (SwSpan){ 0 };
      if (parser->next == parser->end)
        return FALSE;
      *rest = sw_line_trim (*parser->next++);
    }
}

/* All that is left of the line, but for a comment. */
static SwSpan
take_rest (Parser *parser)
{
  return sw_line_take_to (&parser->rest, sw_line_find (parser->rest, "%%"));
}

static SwSpan
unquote (SwSpan text)
{
  SwSpan rest = text;
  SwSpan inside;

  return (sw_line_take_between (&rest, "\"", "\"", &inside)
          || sw_line_take_between (&rest, "'", "'", &inside))
                 && sw_line_is_empty (rest)
             ? inside
             : text;
}

static SwMermaidHeader
parse_header (Parser *parser)
{
  const SwSpan *first = parser->next;
  SwMermaidHeader header = { 0 };

  if (find_statement (parser) && sw_line_is (parser->rest, "---"))
    {
      guint32 indent = parser->rest.start - parser->next[-1].start;

      for (parser->rest = (SwSpan){ 0 }; parser->next < parser->end;)
        {
          SwSpan line = sw_line_trim (*parser->next++);

          if (sw_line_is (line, "---"))
            break;
          if (line.start - parser->next[-1].start <= indent && sw_line_take (&line, "title:"))
            header.title = unquote (line);
        }
    }
  if (find_statement (parser))
    {
      header.keyword = sw_line_take_name (&parser->rest, (const char *const[]){ ";", "%%", NULL });
      header.line = (guint32) (parser->next - first) - 1;
    }
  return header;
}

SwMermaidHeader
sw_mermaid_read_header (const SwSpan *lines, guint32 n_lines)
{
  return parse_header (&(Parser){ .next = lines, .end = lines + n_lines });
}

gboolean
sw_mermaid_is_state_diagram (SwMermaidHeader header)
{
  return sw_line_is (header.keyword, "stateDiagram")
         || sw_line_is (header.keyword, "stateDiagram-v2");
}

static void
note_class (Parser *parser, SwSpan name, SwSpan class)
{
  if (sw_line_is (class, "accepting"))
    sw_vector_push (&parser->accepting, name);
}

static SwSpan
take_word (Parser *parser)
{
  static const char *const stops[] = { ":", "-->", "->", "{", "}", ";", "%%", "<<", "[[", NULL };

  return sw_line_take_name (&parser->rest, stops);
}

/* name: (word | '"' text '"') (':::' class)? */
static SwSpan
parse_name (Parser *parser)
{
  SwSpan name;

  if (!sw_line_take_between (&parser->rest, "\"", "\"", &name))
    name = take_word (parser);
  if (sw_line_take (&parser->rest, ":::"))
    note_class (parser, name, take_word (parser));
  if (sw_line_is_empty (name))
    sw_sketch_fail (parser->sketch, (SwSpan){ name.source, name.start, parser->rest.end },
                    _ ("the name of a state is missing here"));
  return name;
}

static SwSketchState *
mention (Parser *parser, SwSpan name, SwMention how, SwVertexKind sign)
{
  SwSketch *sketch = parser->sketch;

  if (sw_line_is (name, "[*]"))
    return sw_sketch_get_sign (sketch, sw_sketch_get_place (sketch), sign, name);
  /* Mermaid has no history, so people borrow PlantUML's. */
  if (sw_line_is (name, "[H]") || sw_line_is (name, "[H*]"))
    return sw_sketch_get_sign (
        sketch, sw_sketch_get_place (sketch),
        sw_line_is (name, "[H]") ? SW_VERTEX_HISTORY : SW_VERTEX_DEEP_HISTORY, name);
  return sw_sketch_mention (sketch, name, how);
}

/* A label ends at a semicolon before another arrow, or at a brace that closes a composite state on
 * the same line. */
static SwSpan
take_label (Parser *parser)
{
  guint32 end = sw_line_find (parser->rest, "-->");

  if (end == parser->rest.end || sw_line_find (parser->rest, "%%") < end)
    end = parser->rest.start;
  while (end > parser->rest.start && parser->rest.source->text[end] != ';')
    end--;

  SwSpan label =
      end > parser->rest.start ? sw_line_take_to (&parser->rest, end) : take_rest (parser);

  if (!sw_line_is_empty (label) && label.source->text[label.end - 1] == '}'
      && !sw_line_has (label, "{") && parser->sketch->open.length > 1
      && sw_sketch_get_place (parser->sketch).composite->vertex->span.end >= parser->next[-1].start)
    {
      parser->rest.start = --label.end;
      label = sw_line_trim (label);
    }
  return label;
}

/* arrow: name '-->' name (':' label)? */
static void
parse_arrow (Parser *parser, SwSpan source, guint32 start)
{
  SwSpan target = parse_name (parser);
  SwArrow arrow = { .span = { source.source, start, target.end }, .target_span = target };

  if (parser->sketch->has_failed)
    return;
  arrow.source = mention (parser, source, SW_MENTION_ARROW, SW_VERTEX_INITIAL);
  arrow.target =
      mention (parser, target, sw_line_is (source, "[*]") ? SW_MENTION_START : SW_MENTION_ARROW,
               SW_VERTEX_FINAL);
  if (sw_line_take (&parser->rest, ":"))
    {
      SwSpan label = take_label (parser);

      arrow.text = sw_sketch_decode (parser->sketch, label);
      arrow.span.end = MAX (label.end, arrow.span.end);
    }
  else if (sw_line_starts_with (parser->rest, "-->"))
    sw_sketch_fail (parser->sketch, parser->rest,
                    _ ("a state diagram has one arrow to a line; start a new line here"));
  else if (sw_line_peek (target) == '|')
    sw_sketch_fail (parser->sketch, target,
                    _ ("this is a flowchart's label; in a state diagram write “A --> B : event”"));
  sw_vector_push (&parser->sketch->arrows, arrow);
}

static void
parse_description (Parser *parser, SwSketchState *state, SwSpan name)
{
  SwSpan text = take_label (parser);

  sw_sketch_add_description (parser->sketch, state, text,
                             (SwSpan){ name.source, name.start, MAX (text.end, name.end) });
}

/* Mermaid makes a state of each word, which its author rarely meant. */
static void
warn_of_more_words (Parser *parser, SwSpan name)
{
  char next = sw_line_peek (parser->rest);

  if (next != '\0' && strchr (";}%#", next) == NULL && !parser->sketch->has_failed)
    sw_diagnostics_add (parser->sketch->diagnostics, SW_SEVERITY_WARNING,
                        (SwSpan){ name.source, name.start, parser->rest.end },
                        _ ("a name ends at a space, so Mermaid draws these words as several "
                           "states; for one, write “state \"Some words\" as name”"));
}

/* arrow | name ':' description | name */
static void
parse_mention (Parser *parser, gboolean warns)
{
  guint32 start = parser->rest.start;
  SwSpan name = parse_name (parser);

  if (parser->sketch->has_failed)
    return;
  if (sw_line_take (&parser->rest, "-->"))
    {
      parse_arrow (parser, name, start);
      name = sw_line_is_empty (parser->rest) || parser->sketch->has_failed
                 ? name
                 : sw_vector_last (&parser->sketch->arrows).target_span;
    }
  else if (sw_line_starts_with (parser->rest, "->") || sw_line_starts_with (parser->rest, "--")
           || sw_line_starts_with (parser->rest, "<-") || sw_line_starts_with (parser->rest, "-.")
           || sw_line_starts_with (parser->rest, "==>"))
    sw_sketch_fail (parser->sketch, parser->rest,
                    _ ("the only arrow of a Mermaid state diagram is “-->”"));
  else if (sw_line_is (name, "[*]"))
    take_rest (parser);
  else if (sw_line_take (&parser->rest, ":"))
    parse_description (parser, sw_sketch_mention (parser->sketch, name, SW_MENTION_DESCRIPTION),
                       name);
  else if (sw_line_peek (parser->rest) == '{')
    sw_sketch_fail (parser->sketch, name, _ ("write “state” before the name of a composite state"));
  else
    sw_sketch_mention (parser->sketch, name, SW_MENTION_DECLARATION);
  if (warns)
    warn_of_more_words (parser, name);
}

static void
parse_stereotype (Parser *parser, SwSketchState *state)
{
  SwSpan kind;

  if (!sw_line_take_between (&parser->rest, "<<", ">>", &kind)
      && !sw_line_take_between (&parser->rest, "[[", "]]", &kind))
    return;
  if (!sw_line_is (kind, "choice") && !sw_line_is (kind, "fork") && !sw_line_is (kind, "join"))
    sw_sketch_fail (parser->sketch, kind,
                    _ ("Mermaid has no such kind of state; it has choice, fork and join"));
  sw_sketch_set_kind (parser->sketch, state, kind);
}

/* 'state' ('"' title '"' 'as')? name stereotype? (':' description | '{')? */
static void
parse_state (Parser *parser, guint32 start)
{
  SwSketch *sketch = parser->sketch;
  SwSpan name = parse_name (parser);
  SwSpan title = { 0 };

  if (sw_line_take_word (&parser->rest, "as"))
    {
      gboolean is_title_last = sw_line_peek (parser->rest) == '"';
      SwSpan second = parse_name (parser);

      title = is_title_last ? second : name;
      name = is_title_last ? name : second;
    }
  /* Of several words, Mermaid takes the last for the name. */
  while (!sketch->has_failed && sw_line_has (parser->rest, "{")
         && strchr (":{<[;%", sw_line_peek (parser->rest)) == NULL)
    {
      SwSpan word = parse_name (parser);

      title = (SwSpan){ name.source, title.source != NULL ? title.start : name.start, word.end };
      name = word;
    }
  if (sketch->has_failed)
    return;

  SwSketchState *state = sw_sketch_mention (sketch, name, SW_MENTION_DECLARATION);

  parse_stereotype (parser, state);
  sw_sketch_declare (state, name,
                     sw_line_trim ((SwSpan){ name.source, start, parser->rest.start }));
  if (title.source != NULL)
    sw_sketch_set_title (sketch, state, title);
  if (sw_line_take (&parser->rest, ":"))
    parse_description (parser, state, name);
  else if (sw_line_peek (parser->rest) != '{')
    warn_of_more_words (parser, name);
  if (find_statement (parser) && sw_line_peek (parser->rest) == '{')
    sw_sketch_open (sketch, state, sw_line_take_to (&parser->rest, parser->rest.start + 1));
}

/* 'note' ('left' | 'right') 'of' name (':' text | lines 'end note') */
static void
parse_note (Parser *parser, SwSpan statement)
{
  SwSpan name = parse_name (parser);
  SwSketchState *state = parser->sketch->has_failed || sw_line_is (name, "[*]")
                             ? parser->sketch->states.items[0]
                             : sw_sketch_mention (parser->sketch, name, SW_MENTION_NOTE);

  if (sw_line_take (&parser->rest, ":"))
    {
      sw_sketch_add_note (parser->sketch, state, take_rest (parser));
      return;
    }
  while (!sw_line_has (parser->rest, "end note") && parser->next < parser->end)
    {
      sw_sketch_add_note (parser->sketch, state, parser->rest);
      parser->rest = sw_line_trim (*parser->next++);
    }
  sw_sketch_add_note (parser->sketch, state,
                      sw_line_take_to (&parser->rest, sw_line_find (parser->rest, "end note")));
  if (!sw_line_take (&parser->rest, "end note"))
    sw_sketch_fail (parser->sketch, statement, _ ("this note has no “end note”"));
}

/* 'class' name (',' name)* class */
static void
parse_class (Parser *parser)
{
  static const char *const stops[] = { ",", ";", NULL };
  g_auto (SwLines) names = { 0 };

  do
    sw_vector_push (&names, sw_line_take_name (&parser->rest, stops));
  while (sw_line_take (&parser->rest, ","));

  SwSpan class = sw_line_take_name (&parser->rest, stops);

  for (guint32 i = 0; i < names.length; i++)
    note_class (parser, names.items[i], class);
  take_rest (parser);
}

/* A keyword is a state's name where an arrow or a colon follows it. */
static gboolean
take_keyword (Parser *parser, const char *keyword)
{
  SwSpan rest = parser->rest;

  if (!sw_line_take_word (&rest, keyword) || sw_line_is_empty (rest)
      || strchr (":-.;", sw_line_peek (rest)) != NULL)
    return FALSE;
  parser->rest = rest;
  return TRUE;
}

/* Returns whether the statement is one that only changes how the diagram looks. */
static gboolean
parse_style (Parser *parser)
{
  static const char *const keywords[] = { "classDef", "style", "linkStyle", "click",
                                          "scale",    "hide",  "title" };
  SwSpan statement = parser->rest;

  if (take_keyword (parser, "direction"))
    {
      SwSpan direction = take_word (parser);

      if (parser->sketch->open.length == 1)
        parser->sketch->builder->chart->is_left_to_right =
            sw_line_is (direction, "LR") || sw_line_is (direction, "RL");
      return TRUE;
    }
  if (sw_line_take_word (&parser->rest, "accDescr")
      || sw_line_take_word (&parser->rest, "accTitle"))
    {
      if (sw_line_peek (parser->rest) != '{')
        take_rest (parser);
      else if (!skip_past (parser, "}"))
        sw_sketch_fail (parser->sketch, statement, _ ("this “{” is never closed"));
      return TRUE;
    }
  for (guint i = 0; i < G_N_ELEMENTS (keywords); i++)
    if (sw_line_starts_with (statement, keywords[i]) && !sw_line_has (statement, "-->")
        && take_keyword (parser, keywords[i]))
      {
        if (i == 0 && sw_line_take_word (&parser->rest, "accepting"))
          parser->sketch->builder->chart->has_accepting = TRUE;
        take_rest (parser);
        return TRUE;
      }
  return FALSE;
}

static void
parse_statement (Parser *parser, gboolean is_first_of_line)
{
  SwSpan statement = parser->rest;

  if (sw_line_peek (statement) == '}')
    sw_sketch_close (parser->sketch, sw_line_take_to (&parser->rest, statement.start + 1));
  else if (sw_line_starts_with (statement, "--") && !sw_line_has (statement, "->"))
    {
      while (sw_line_take (&parser->rest, "-"))
        continue;
      sw_sketch_start_region (parser->sketch);
    }
  else if (take_keyword (parser, "state"))
    parse_state (parser, statement.start);
  else if (take_keyword (parser, "class"))
    parse_class (parser);
  else if (take_keyword (parser, "note"))
    {
      if (sw_line_peek (parser->rest) == '"')
        take_rest (parser);
      else if ((take_keyword (parser, "left") || take_keyword (parser, "right"))
               && take_keyword (parser, "of"))
        parse_note (parser, statement);
      else
        sw_sketch_fail (parser->sketch, statement,
                        _ ("a note starts with “note left of” or “note right of”"));
    }
  else if (!parse_style (parser))
    parse_mention (parser, is_first_of_line);
}

void
sw_mermaid_parse (SwSketch *sketch, const SwSpan *lines, guint32 n_lines)
{
  Parser parser = { sketch, .next = lines, .end = lines + n_lines };

  parse_header (&parser);
  while (find_statement (&parser) && sw_sketch_goes_on (sketch, parser.rest))
    parse_statement (&parser, parser.rest.start == sw_line_trim (parser.next[-1]).start);
  for (guint32 i = 0; i < parser.accepting.length; i++)
    {
      SwPhrase name = sw_sketch_decode (sketch, parser.accepting.items[i]);
      SwSketchState *state = sw_sketch_find_state (sketch, sw_phrase_to_name (name, sketch->arena));

      if (state != NULL)
        state->vertex->is_accepting = sketch->builder->chart->has_accepting = TRUE;
    }
  sw_lines_clear (&parser.accepting);
}
