/* The reader of PlantUML's state diagrams. */
#include "engine/read/diagram/diagram-list.h"
#include "engine/read/diagram/finish.h"
#include "engine/read/encoding.h"
#include "engine/read/plantuml/parse.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  SwArena *arena;
  SwLines lines;
  SwDiagramList diagrams;
  const char *other_kind; /* of the first diagram that is no state diagram */
  SwSpan other_span;
} Contents;

static void
contents_clear (Contents *contents)
{
  sw_arena_free (contents->arena);
  sw_lines_clear (&contents->lines);
  sw_diagram_list_clear (&contents->diagrams);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Contents, contents_clear)

static SwPlantumlBody
read_body (const Contents *contents, const SwListedDiagram *diagram)
{
  return sw_plantuml_read_body (contents->lines.items + diagram->first,
                                diagram->end - diagram->first);
}

static void
note_other (Contents *contents, const char *kind, SwSpan span)
{
  if (contents->other_kind != NULL)
    return;
  contents->other_kind = kind;
  contents->other_span = span;
}

/* The name is what follows @startuml: “Name”, “"Name"” or “(id=Name)”. */
static void
add_diagram (Contents *contents, SwListedDiagram diagram, SwSpan name)
{
  g_auto (SwPlantumlBody) body = read_body (contents, &diagram);
  SwSpan evidence;
  const char *kind = sw_plantuml_find_other_kind (&body, &evidence);

  if (kind != NULL)
    {
      note_other (contents, kind, evidence);
      return;
    }
  if (!sw_line_take_between (&name, "(id=", ")", &evidence)
      && !sw_line_take_between (&name, "\"", "\"", &evidence))
    evidence = name;
  name = sw_line_is_empty (evidence) ? body.title : evidence;
  if (!sw_line_is_empty (name))
    diagram.name = sw_phrase_to_name (
        sw_phrase_decode (contents->arena, name, sw_plantuml_dialect.find_escape), contents->arena);
  sw_vector_push (&contents->diagrams, diagram);
}

/* What is outside @startuml and @enduml is ignored, unless the file has no such line. */
static Contents
list_diagrams (SwSource *source)
{
  Contents contents = { .arena = sw_arena_new () };
  gboolean has_start = FALSE;

  sw_lines_split (&contents.lines, source);
  for (guint32 i = 0; i < contents.lines.length; i++)
    {
      SwSpan start = sw_line_trim (contents.lines.items[i]);
      SwSpan name = start;
      guint32 first = i + 1;

      if (!sw_line_take (&name, "@start"))
        continue;
      has_start = TRUE;
      while (i + 1 < contents.lines.length
             && !sw_line_starts_with (sw_line_trim (contents.lines.items[i + 1]), "@end")
             && !sw_line_starts_with (sw_line_trim (contents.lines.items[i + 1]), "@start"))
        i++;
      if (sw_line_take (&name, "uml"))
        add_diagram (&contents, (SwListedDiagram){ NULL, start, first, i + 1 }, name);
      else
        note_other (&contents, _ ("a picture of another kind"), start);
    }
  if (!has_start)
    add_diagram (&contents, (SwListedDiagram){ NULL, { source, 0, 0 }, 0, contents.lines.length },
                 (SwSpan){ 0 });
  return contents;
}

static SwReadResult
read_plantuml (SwSource *source, const SwReadOptions *options)
{
  SwReadResult result = { .diagnostics = sw_diagnostics_new () };

  if (!sw_check_encoding ((SwSpan){ source, 0, source->length }, result.diagnostics))
    return result;

  g_auto (Contents) contents = list_diagrams (source);
  const SwListedDiagram *chosen = NULL;

  if (contents.diagrams.length == 0)
    sw_diagnostics_add (result.diagnostics, SW_SEVERITY_ERROR, contents.other_span,
                        _ ("to PlantUML this is %s, not a state diagram, which has “[*]” or "
                           "“state”"),
                        contents.other_kind);
  else
    chosen = sw_diagram_list_choose (&contents.diagrams, options->spec, result.diagnostics);
  if (chosen == NULL)
    return result;

  g_auto (SwPlantumlBody) body = read_body (&contents, chosen);
  g_autoptr (SwSketch) sketch =
      sw_sketch_new (source, &sw_plantuml_dialect, options, result.diagnostics);

  sketch->builder->root->span = sketch->builder->root->name_span = chosen->span;
  sw_diagram_list_describe (&contents.diagrams, chosen, _ ("PlantUML state diagram"),
                            sketch->builder->chart);
  sw_plantuml_parse (sketch, &body);
  result.statechart = sw_sketch_finish (sketch);
  return result;
}

/* A file of styles or macros, which others include, has no machine. */
static GPtrArray *
outline_plantuml (SwSource *source, G_GNUC_UNUSED const SwReadOptions *options)
{
  g_auto (Contents) contents = list_diagrams (source);
  SwSpan all = { source, 0, source->length };

  return sw_line_has (all, "[*]") || (sw_line_has (all, "state ") && sw_line_has (all, "->"))
             ? sw_diagram_list_to_outline (&contents.diagrams)
             : NULL;
}

const SwReader sw_plantuml_reader = {
  .name = "plantuml",
  .title = "PlantUML",
  .tree = SW_TREE_STATECHART,
  .extensions = (const char *const[]){ "puml", "plantuml", "pu", "iuml", "wsd", NULL },
  .outline = outline_plantuml,
  .read = read_plantuml,
};
