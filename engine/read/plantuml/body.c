#include "engine/read/plantuml/body.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  SwPlantumlBody body;
  const SwSpan *next;
  const SwSpan *end;
} Reader;

static void
add_line (Reader *reader, SwPlantumlKind kind, SwSpan span)
{
  sw_vector_push (&reader->body.lines, (SwPlantumlLine){ kind, span });
}

/* The next line, with those that a backslash joins to it, and without comments at its ends. */
static SwSpan
take_line (Reader *reader)
{
  SwSpan line = sw_line_trim (*reader->next++);

  while (sw_line_starts_with (line, "/'"))
    {
      SwSpan start = line;

      for (line.start += 2; !sw_line_has (line, "'/") && reader->next < reader->end;)
        line = *reader->next++;
      sw_line_take_to (&line, sw_line_find (line, "'/"));
      if (!sw_line_take (&line, "'/"))
        add_line (reader, SW_PLANTUML_UNCLOSED, start);
    }
  if (sw_line_is_empty (line) || sw_line_peek (line) == '\'')
    return (SwSpan){ line.source, line.start, line.start };
  while (line.source->text[line.end - 1] == '\\' && reader->next < reader->end
         && (line.end - line.start < 2 || line.source->text[line.end - 2] != '\\'))
    line.end = sw_line_trim (*reader->next++).end;
  if (line.end - line.start > 4
      && sw_line_is ((SwSpan){ line.source, line.end - 2, line.end }, "'/"))
    return sw_line_take_to (&line, sw_line_find (line, "/'"));
  return line;
}

/* A keyword is a state's name where an arrow or a colon follows it. */
static gboolean
take_keyword (SwSpan *line, const char *keyword)
{
  SwSpan rest = *line;

  if (!sw_line_take_word (&rest, keyword) || sw_line_peek (rest) == ':'
      || sw_line_peek (rest) == '-' || sw_line_starts_with (rest, "<-")
      || sw_line_peek (rest) == '[')
    return FALSE;
  *line = rest;
  return TRUE;
}

/* Passes the lines up to “end keyword”. */
static void
read_block (Reader *reader, SwSpan start, const char *keyword, gboolean is_note)
{
  while (reader->next < reader->end)
    {
      SwSpan line = sw_line_trim (*reader->next++);
      SwSpan rest = line;

      if (sw_line_take (&rest, "end") && sw_line_is (rest, keyword))
        return;
      if (is_note)
        add_line (reader, SW_PLANTUML_NOTE_TEXT, line);
    }
  add_line (reader, SW_PLANTUML_UNCLOSED, start);
}

/* Passes lines until all the braces from this one on are closed. */
static void
skip_braces (Reader *reader, SwSpan start)
{
  int depth = 0;

  for (SwSpan line = start;; line = take_line (reader))
    {
      for (guint32 i = line.start; i < line.end; i++)
        depth += (line.source->text[i] == '{') - (line.source->text[i] == '}');
      if (depth <= 0 || reader->next == reader->end)
        break;
    }
  if (depth > 0)
    add_line (reader, SW_PLANTUML_UNCLOSED, start);
}

/* Returns whether the line is a title, a legend or another text around the diagram. */
static gboolean
read_caption (Reader *reader, SwSpan start)
{
  static const char *const places[] = { "left", "right", "center", "top", "bottom" };
  static const char *const keywords[] = { "title", "legend", "header", "footer", "caption" };
  SwSpan line = start;

  for (guint i = 0; i < 3; i++)
    take_keyword (&line, places[i]);
  for (guint i = 0; i < G_N_ELEMENTS (keywords); i++)
    if (take_keyword (&line, keywords[i]) || (i == 0 && sw_line_take (&line, "title:")))
      {
        for (guint j = 0; i == 1 && j < 2 * G_N_ELEMENTS (places); j++)
          take_keyword (&line, places[j % G_N_ELEMENTS (places)]);
        if (i == 0)
          reader->body.title = sw_line_is_empty (line) && reader->next < reader->end
                                   ? sw_line_trim (*reader->next)
                                   : line;
        if (sw_line_is_empty (line))
          read_block (reader, start, keywords[i], FALSE);
        return TRUE;
      }
  return FALSE;
}

/* Returns whether the line only changes how the diagram looks. */
static gboolean
read_style (Reader *reader, SwSpan start)
{
  static const char *const keywords[] = {
    "skin",         "scale",
    "hide",         "show",
    "mainframe",    "allowmixing",
    "allow_mixing", "rotate",
    "page",         "theme",
    "!theme",       "!pragma",
    "!option",      "top to bottom direction",
    "minwidth",     "url of",
    "url for",
  };
  SwSpan line = start;

  if (take_keyword (&line, "skinparam") || take_keyword (&line, "skinparamlocked")
      || take_keyword (&line, "sprite"))
    {
      if (!sw_line_has (line, "{") && reader->next < reader->end
          && sw_line_is (sw_line_trim (*reader->next), "{"))
        line = *reader->next++;
      skip_braces (reader, line);
      return TRUE;
    }
  if (sw_line_starts_with (line, "<style>"))
    {
      while (!sw_line_has (line, "</style>") && reader->next < reader->end)
        line = *reader->next++;
      if (!sw_line_has (line, "</style>"))
        add_line (reader, SW_PLANTUML_UNCLOSED, start);
      return TRUE;
    }
  if (take_keyword (&line, "left to right direction"))
    return reader->body.is_left_to_right = TRUE;
  for (guint i = 0; i < G_N_ELEMENTS (keywords); i++)
    if (take_keyword (&line, keywords[i]))
      return TRUE;
  return read_caption (reader, start);
}

static void
read_note (Reader *reader, SwSpan line, SwSpan rest)
{
  add_line (reader, SW_PLANTUML_NOTE, line);
  if (sw_line_peek (rest) == '"' || sw_line_has (rest, ":"))
    return;
  if (line.source->text[line.end - 1] != '{')
    read_block (reader, line, "note", TRUE);
  else
    while (reader->next < reader->end && !sw_line_is (sw_line_trim (*reader->next++), "}"))
      add_line (reader, SW_PLANTUML_NOTE_TEXT, reader->next[-1]);
}

SwPlantumlBody
sw_plantuml_read_body (const SwSpan *lines, guint32 n_lines)
{
  Reader reader = { .next = lines, .end = lines + n_lines };

  while (reader.next < reader.end)
    {
      SwSpan line = take_line (&reader);
      SwSpan rest = line;

      if (sw_line_is_empty (line) || read_style (&reader, line))
        continue;
      if (take_keyword (&rest, "note") && !sw_line_is_empty (rest))
        read_note (&reader, line, rest);
      else
        add_line (&reader,
                  sw_line_peek (line) == '!' ? SW_PLANTUML_PREPROCESSOR : SW_PLANTUML_OTHER, line);
    }
  return reader.body;
}

static const char *
find_kind_of_line (SwSpan line)
{
  static const struct
  {
    const char *kind;
    const char *words[14];
  } kinds[] = {
    { N_ ("a sequence diagram"),
      { "participant", "activate", "autonumber", "alt", "loop", "box", "==", "boundary",
        "control" } },
    { N_ ("a class diagram"),
      { "class", "abstract", "interface", "enum", "entity", "namespace", "struct", "object" } },
    { N_ ("an activity diagram"),
      { "start", "stop", "if", "while", "repeat", "partition", "(*)" } },
    { N_ ("a Graphviz graph"), { "digraph" } },
    { N_ ("a diagram of sequences or use cases"), { "actor", "database", "queue" } },
    { N_ ("a timing diagram"), { "robust", "concise" } },
    { N_ ("a diagram of components or use cases"),
      {
          "component",
          "usecase",
          "node",
          "package",
          "rectangle",
          "cloud",
          "folder",
          "artifact",
      } },
  };

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    for (const char *const *word = kinds[i].words; *word != NULL; word++)
      if (g_ascii_isalpha (**word) ? take_keyword (&line, *word) : sw_line_take (&line, *word))
        return _ (kinds[i].kind);
  if (sw_line_has (line, "<|-") || sw_line_has (line, "-|>") || sw_line_has (line, "*--"))
    return _ (kinds[1].kind);
  return NULL;
}

const char *
sw_plantuml_find_other_kind (const SwPlantumlBody *body, SwSpan *evidence)
{
  const char *kind = NULL;
  SwSpan arrow = { 0 };
  gboolean has_description = FALSE;

  for (guint32 i = 0; i < body->lines.length; i++)
    {
      SwSpan line = body->lines.items[i].span;
      SwSpan head = sw_line_take_to (&(SwSpan){ line.source, line.start, line.end },
                                     sw_line_find (line, ":"));
      gboolean is_arrow = sw_line_has (head, "->") || sw_line_has (head, "<-");

      if (body->lines.items[i].kind != SW_PLANTUML_OTHER)
        continue;
      if (sw_line_has (head, "[*]") || sw_line_has (head, "[H]") || sw_line_has (head, "[H*]")
          || take_keyword (&(SwSpan){ line.source, line.start, line.end }, "state"))
        return NULL;
      if (kind == NULL && (kind = find_kind_of_line (line)) != NULL)
        *evidence = line;
      if (is_arrow && arrow.source == NULL)
        arrow = line;
      has_description |= !is_arrow && !sw_line_is_empty (head) && head.end < line.end;
    }
  if (kind != NULL || arrow.source == NULL || has_description)
    return kind;
  /* PlantUML takes arrows alone for messages. */
  *evidence = arrow;
  return _ ("a sequence diagram");
}
