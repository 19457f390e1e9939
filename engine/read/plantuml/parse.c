#include "engine/read/plantuml/parse.h"

#include <glib/gi18n-lib.h>

#define MAX_BOLD 200

typedef struct
{
  SwSketch *sketch;
  GHashTable *note_names; /* of floating notes, which lines may tie to states */
  SwSketchState *noted;   /* whose note the next lines of text are; or NULL */
  SwSketchState *last;    /* the state that was last declared or pointed to */
} Parser;

/* Whether the “**” here has a partner nearby on its line, so that what is between them is bold. */
static gboolean
marks_bold (SwSpan rest)
{
  const char *text = rest.source->text;
  SwSpan before = { rest.source, rest.start, rest.start };

  while (before.start > 0 && before.end - before.start < MAX_BOLD && text[before.start - 1] != '\n')
    before.start--;
  return sw_line_has (before, "**")
         || sw_line_has (
             (SwSpan){ rest.source, rest.start + 2, MIN (rest.end, rest.start + MAX_BOLD) }, "**");
}

static SwEscape
find_escape (SwSpan rest)
{
  const char *text = rest.source->text + rest.start;
  guint32 length = rest.end - rest.start;

  if (sw_line_starts_with (rest, "**") && marks_bold (rest))
    return (SwEscape){ 2, 0, FALSE };
  /* A rule across a label parts the event from the action, as a slash does. */
  if (sw_line_starts_with (rest, "\\n--\\n"))
    return (SwEscape){ 6, '/', FALSE };
  if (length >= 2 && text[0] == '\\' && strchr ("nlrt\\", text[1]) != NULL)
    return (SwEscape){ 2, text[1] == '\\' ? '\\' : text[1] == 't' ? ' ' : '\n', FALSE };
  if (length >= 2 && text[0] == '\\' && (text[1] == '\n' || text[1] == '\r'))
    return (SwEscape){ 2 + (length > 2 && text[1] == '\r' && text[2] == '\n'), 0, FALSE };
  if (length >= 2 && text[0] == '~' && strchr ("*\"#/[]_-<", text[1]) != NULL)
    return (SwEscape){ 2, (gunichar) text[1], TRUE };
  if (length >= 8 && g_str_has_prefix (text, "<U+") && text[7] == '>'
      && strspn (text + 3, "0123456789abcdefABCDEF") == 4)
    {
      gunichar value = (gunichar) g_ascii_strtoull (text + 3, NULL, 16);

      return (SwEscape){ 8, g_unichar_validate (value) ? value : 0xfffd, TRUE };
    }
  return sw_find_html_escape (rest);
}

const SwDialect sw_plantuml_dialect = { find_escape, .has_priorities = TRUE };

static SwSpan
take_word (SwSpan *line)
{
  static const char *const stops[] = { "-", "<", ":", "{", "}", "#", "[", "$", "..", ";", NULL };
  SwSpan name;

  return sw_line_take_between (line, "\"", "\"", &name) ? name : sw_line_take_name (line, stops);
}

/* Passes colours, tags and links, and applies stereotypes to the state if there is one. */
static void
parse_decorations (Parser *parser, SwSpan *line, SwSketchState *state)
{
  for (SwSpan inside;;)
    if (sw_line_take_between (line, "<<", ">>", &inside))
      {
        if (state != NULL)
          sw_sketch_set_kind (parser->sketch, state, inside);
      }
    else if (sw_line_peek (*line) == '#' || sw_line_peek (*line) == '$')
      sw_line_take_name (line, (const char *const[]){ "{", "<<", ": ", NULL });
    else if (!sw_line_take_between (line, "[[", "]]", &inside))
      return;
}

static const char *
get_name (Parser *parser, SwSpan name)
{
  return sw_phrase_to_name (sw_sketch_decode (parser->sketch, name), parser->sketch->arena);
}

/* “A.B” is the state B inside A. It keeps the long name if another B is elsewhere. */
static SwSketchState *
mention (Parser *parser, SwSpan name, SwMention how)
{
  SwSketch *sketch = parser->sketch;
  guint32 n_open = sketch->open.length;
  SwSpan part = name;
  SwSketchState *state = NULL;

  if (name.start > 0 && name.source->text[name.start - 1] == '"')
    return sw_sketch_mention (sketch, name, how);
  for (;; part.start = part.end + 1)
    {
      const SwSketchState *outer = state;
      const SwSketchState *namesake;

      part.end = sw_line_find ((SwSpan){ name.source, part.start + 1, name.end }, ".");
      part.end = part.end + 1 < name.end ? part.end : name.end;
      namesake = outer != NULL ? sw_sketch_find_state (sketch, get_name (parser, part)) : NULL;
      state = sw_sketch_mention (sketch,
                                 namesake != NULL && namesake->place.composite != outer
                                     ? (SwSpan){ name.source, name.start, part.end }
                                     : part,
                                 outer != NULL         ? SW_MENTION_DECLARATION
                                 : part.end < name.end ? SW_MENTION_ARROW
                                                       : how);
      if (part.end == name.end || sketch->has_failed)
        break;
      sw_sketch_enter (sketch, state, part);
    }
  sketch->open.length = n_open;
  return state;
}

/* One end of an arrow. */
typedef struct
{
  SwSpan span;
  SwSpan name; /* empty for a sign alone */
  SwVertexKind kind;
  SwSpan decorations;
} End;

/* end: ('[*]' | name? ('[H]' | '[H*]') | '==' name '==' | name) decoration* */
static End
parse_end (Parser *parser, SwSpan *line)
{
  End end = { .span = *line, .kind = SW_VERTEX_STATE };

  if (sw_line_take (line, "=="))
    {
      while (sw_line_take (line, "="))
        continue;
      end.name = sw_line_take_name (line, (const char *const[]){ "=", NULL });
      end.kind = SW_VERTEX_FORK;
      while (sw_line_take (line, "="))
        continue;
    }
  else if (sw_line_take (line, "[*]"))
    end.kind = SW_VERTEX_FINAL;
  else
    {
      end.name = take_word (line);
      if (sw_line_take (line, "[H]"))
        end.kind = SW_VERTEX_HISTORY;
      else if (sw_line_take (line, "[H*]"))
        end.kind = SW_VERTEX_DEEP_HISTORY;
    }
  end.span = sw_line_trim ((SwSpan){ line->source, end.span.start, line->start });
  end.decorations = *line;
  parse_decorations (parser, line, NULL);
  return end;
}

static SwSketchState *
mention_end (Parser *parser, End end, SwMention how)
{
  SwSketchPlace place = sw_sketch_get_place (parser->sketch);
  SwSketchState *state = sw_line_is_empty (end.name) ? NULL : mention (parser, end.name, how);

  if (state != NULL && end.kind == SW_VERTEX_FORK && !state->is_composite)
    state->vertex->kind = SW_VERTEX_FORK;
  else if (end.kind != SW_VERTEX_STATE)
    state = sw_sketch_get_sign (parser->sketch, state != NULL ? (SwSketchPlace){ state, 0 } : place,
                                end.kind, end.span);
  if (end.kind == SW_VERTEX_STATE)
    parse_decorations (parser, &end.decorations, state);
  return state;
}

typedef struct
{
  gboolean points_left;
  gboolean points_right;
  gboolean is_hidden;
} Shaft;

/* shaft: '<'? '-'+ style? direction? style? '-'* '>'?. FALSE if there is none here. */
static gboolean
parse_shaft (SwSpan *line, Shaft *shaft)
{
  static const char *const directions[] = { "left", "right", "up", "down", "le", "ri",
                                            "do",   "l",     "r",  "u",    "d" };
  SwSpan rest = *line;
  SwSpan style;

  if (sw_line_starts_with (rest, "x-") || sw_line_starts_with (rest, "o<"))
    rest.start++;
  shaft->points_left = sw_line_take (&rest, "<");
  for (guint i = 0; shaft->points_left && i < G_N_ELEMENTS (directions); i++)
    sw_line_take (&rest, directions[i]);
  if (sw_line_peek (rest) != '-' && sw_line_peek (rest) != '.')
    return FALSE;
  for (guint32 start = 0; start != rest.start && !sw_line_is_empty (rest);)
    {
      start = rest.start;
      if (strchr ("-.", sw_line_peek (rest)) != NULL)
        rest.start++;
      else if (!sw_line_starts_with (rest, "[*]") && !sw_line_starts_with (rest, "[H]")
               && !sw_line_starts_with (rest, "[H*]")
               && sw_line_take_between (&rest, "[", "]", &style))
        shaft->is_hidden |= sw_line_has (style, "hidden");
      for (guint i = 0; start == rest.start && i < G_N_ELEMENTS (directions); i++)
        {
          SwSpan after = rest;

          if (sw_line_take (&after, directions[i]) && after.start == start + strlen (directions[i])
              && !sw_line_is_empty (after) && strchr ("-.[>", sw_line_peek (after)) != NULL)
            rest = after;
        }
    }
  shaft->points_right = sw_line_take (&rest, ">");
  if (sw_line_starts_with (rest, "o ") && rest.source->text[rest.start - 1] == '>')
    rest.start++;
  *line = sw_line_trim (rest);
  return TRUE;
}

static void
fail_to_understand (Parser *parser, SwSpan span)
{
  sw_sketch_fail (parser->sketch, span,
                  _ ("this is not understood; a state diagram has lines such as “A --> B : event”, "
                     "“state A {” and “A : text”"));
}

static gboolean
is_note (Parser *parser, End end)
{
  return !sw_line_is_empty (end.name)
         && g_hash_table_contains (parser->note_names, get_name (parser, end.name));
}

/* arrow: end shaft end (':' label)? */
static void
parse_arrow (Parser *parser, SwSpan statement, End left, Shaft shaft, SwSpan line)
{
  End right = parse_end (parser, &line);
  End source = shaft.points_left ? right : left;
  End target = shaft.points_left ? left : right;
  SwArrow arrow = { .span = statement, .target_span = target.span };

  /* These lines only arrange the picture. */
  if (shaft.is_hidden || is_note (parser, left) || is_note (parser, right))
    return;
  if ((sw_line_is_empty (right.name) && right.kind == SW_VERTEX_STATE)
      || (!sw_line_is_empty (line) && !sw_line_take (&line, ":")))
    fail_to_understand (parser, statement);
  else if (shaft.points_left == shaft.points_right)
    sw_sketch_fail (parser->sketch, statement,
                    _ ("a transition needs an arrow with one head, such as “-->”"));
  if (parser->sketch->has_failed)
    return;
  if (source.kind == SW_VERTEX_FINAL)
    source.kind = SW_VERTEX_INITIAL;
  arrow.source = mention_end (parser, source, SW_MENTION_ARROW);
  arrow.target = parser->last = mention_end (
      parser, target,
      source.kind == SW_VERTEX_INITIAL && target.kind == SW_VERTEX_STATE ? SW_MENTION_START
                                                                         : SW_MENTION_ARROW);
  arrow.text = sw_sketch_decode (parser->sketch, line);
  sw_vector_push (&parser->sketch->arrows, arrow);
}

/* 'state' (name | '"' title '"' 'as' name | name 'as' '"' title '"') decoration*
 *   (':' description | '{' '}'? | 'begin')? */
static void
parse_state (Parser *parser, SwSpan statement, SwSpan line)
{
  SwSketch *sketch = parser->sketch;
  gboolean is_quoted = sw_line_peek (line) == '"';
  SwSpan name = take_word (&line);
  SwSpan title = { 0 };

  if (sw_line_take_word (&line, "as"))
    {
      gboolean is_title_last = !is_quoted && sw_line_peek (line) == '"';
      SwSpan second = take_word (&line);

      title = is_title_last ? second : name;
      name = is_title_last ? name : second;
    }
  if (sw_line_is_empty (name))
    {
      fail_to_understand (parser, statement);
      return;
    }

  SwSketchState *state = parser->last = mention (parser, name, SW_MENTION_DECLARATION);

  sw_sketch_declare (state, name, statement);
  if (title.source != NULL)
    sw_sketch_set_title (sketch, state, title);
  parse_decorations (parser, &line, state);
  if (sw_line_take (&line, ":"))
    sw_sketch_add_description (sketch, state, line, statement);
  else if (sw_line_is (line, "{") || sw_line_is (line, "begin"))
    sw_sketch_open (sketch, state, line);
  else if (!sw_line_is_empty (line) && !(sw_line_take (&line, "{") && sw_line_is (line, "}")))
    fail_to_understand (parser, statement);
}

/* 'note' (side ('of' name)? | side? 'on link' | '"' text '"'? 'as' name) decoration* (':' text)? */
static void
parse_note (Parser *parser, SwSpan line)
{
  SwSpan text;

  parser->noted = NULL;
  sw_line_take (&line, "note");
  if (sw_line_take_between (&line, "\"", "\"", &text) || sw_line_starts_with (line, "as "))
    {
      sw_line_take_word (&line, "as");
      g_hash_table_add (parser->note_names, (char *) get_name (parser, take_word (&line)));
      return;
    }
  if (sw_line_has (sw_line_take_to (&(SwSpan){ line.source, line.start, line.end },
                                    sw_line_find (line, ":")),
                   "on link"))
    return;
  take_word (&line);
  if (!sw_line_take_word (&line, "of"))
    parser->noted = parser->last;
  else if (!sw_line_is_empty (text = take_word (&line)))
    parser->noted = mention (parser, text, SW_MENTION_NOTE);
  sw_line_take_to (&line, sw_line_find (line, ":"));
  if (parser->noted != NULL && sw_line_take (&line, ":"))
    sw_sketch_add_note (parser->sketch, parser->noted, line);
}

static gboolean
is_separator (SwSpan line)
{
  gsize length = line.end - line.start;
  const char *text = line.source->text + line.start;

  return length >= 2 && (strspn (text, "-") >= length || strspn (text, "|") >= length);
}

static void
parse_statement (Parser *parser, SwSpan statement)
{
  SwSketch *sketch = parser->sketch;
  SwSpan line = statement;
  Shaft shaft = { 0 };

  if (sw_line_is (line, "}") || sw_line_is (line, "end state") || sw_line_is (line, "endstate"))
    sw_sketch_close (sketch, line);
  else if (sw_line_is (line, "{") && parser->last != NULL)
    sw_sketch_open (sketch, parser->last, line);
  else if (is_separator (line))
    sw_sketch_start_region (sketch);
  else
    {
      End first = parse_end (parser, &line);
      gboolean is_name = first.kind == SW_VERTEX_STATE && !sw_line_is_empty (first.name);

      if ((is_name || first.kind != SW_VERTEX_STATE) && parse_shaft (&line, &shaft))
        parse_arrow (parser, statement, first, shaft, line);
      else if (is_name && sw_line_take (&line, ":"))
        sw_sketch_add_description (sketch, mention_end (parser, first, SW_MENTION_DESCRIPTION),
                                   line, statement);
      else if (sw_line_is (first.span, "state"))
        parse_state (parser, statement, line);
      else
        fail_to_understand (parser, statement);
    }
}

static void
refuse_directive (Parser *parser, SwSpan line)
{
  g_autofree char *name = sw_span_dup_text (sw_line_take_name (
      &(SwSpan){ line.source, line.start, line.end }, (const char *const[]){ "(", "=", NULL }));

  sw_sketch_fail (parser->sketch, line,
                  _ ("“%s” is for PlantUML's preprocessor, which is not run; open what “plantuml "
                     "-preproc” writes, with --as plantuml"),
                  name);
}

void
sw_plantuml_parse (SwSketch *sketch, const SwPlantumlBody *body)
{
  g_autoptr (GHashTable) note_names = g_hash_table_new (g_str_hash, g_str_equal);
  Parser parser = { sketch, .note_names = note_names };

  sketch->builder->chart->is_left_to_right = body->is_left_to_right;
  for (guint32 i = 0;
       i < body->lines.length && sw_sketch_goes_on (sketch, body->lines.items[i].span); i++)
    {
      SwSpan line = body->lines.items[i].span;

      switch (body->lines.items[i].kind)
        {
        case SW_PLANTUML_OTHER:
          parse_statement (&parser, line);
          break;
        case SW_PLANTUML_NOTE:
          parse_note (&parser, line);
          break;
        case SW_PLANTUML_NOTE_TEXT:
          if (parser.noted != NULL)
            sw_sketch_add_note (sketch, parser.noted, line);
          break;
        case SW_PLANTUML_PREPROCESSOR:
          refuse_directive (&parser, line);
          break;
        case SW_PLANTUML_UNCLOSED:
          sw_sketch_fail (sketch, line, _ ("what starts here never ends"));
          break;
        }
    }
}
