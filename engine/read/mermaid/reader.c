/* The reader of Mermaid's state diagrams, alone or in Markdown. */
#include "engine/read/diagram/diagram-list.h"
#include "engine/read/diagram/finish.h"
#include "engine/read/diagram/line.h"
#include "engine/read/encoding.h"
#include "engine/read/markdown.h"
#include "engine/read/mermaid/parse.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  SwArena *arena;
  SwLines lines; /* of all the state diagrams */
  SwDiagramList diagrams;
  gboolean has_table;
  SwSpan other; /* the keyword of the first diagram of another kind */
} Contents;

static void
contents_clear (Contents *contents)
{
  sw_arena_free (contents->arena);
  sw_lines_clear (&contents->lines);
  sw_diagram_list_clear (&contents->diagrams);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Contents, contents_clear)

static void
add_diagram (Contents *contents, const SwSpan *lines, guint32 n_lines, const char *heading)
{
  SwMermaidHeader header = sw_mermaid_read_header (lines, n_lines);
  SwListedDiagram diagram = { sw_arena_strdup (contents->arena, heading), header.keyword,
                              contents->lines.length, contents->lines.length + n_lines };

  if (!sw_mermaid_is_state_diagram (header))
    {
      if (contents->other.source == NULL)
        contents->other = header.keyword;
      return;
    }
  if (!sw_line_is_empty (header.title))
    diagram.name = sw_phrase_to_name (
        sw_phrase_decode (contents->arena, header.title, sw_mermaid_dialect.find_escape),
        contents->arena);
  sw_vector_insert (&contents->lines, diagram.first, lines, n_lines);
  sw_vector_push (&contents->diagrams, diagram);
}

/* Besides “mermaid”, Quarto and MyST write “{mermaid}”, and Pandoc “{.mermaid}”. */
static gboolean
is_mermaid_block (const SwMarkdownBlock *block)
{
  const char *language = block->info + strspn (block->info, "{. ");

  return g_ascii_strncasecmp (language, "mermaid", 7) == 0 && !g_ascii_isalnum (language[7]);
}

static gboolean
is_markdown_path (const char *path)
{
  const char *dot = strrchr (path, '.');

  return dot != NULL
         && (g_ascii_strcasecmp (dot, ".md") == 0 || g_ascii_strcasecmp (dot, ".markdown") == 0);
}

/* A file is one diagram if it starts as one. Otherwise it may be Markdown, whatever its name. */
static Contents
list_diagrams (SwSource *source)
{
  Contents contents = { .arena = sw_arena_new () };
  SwSpan all = { source, 0, source->length };
  gboolean has_fence = sw_line_has (all, "```") || sw_line_has (all, "~~~");
  g_auto (SwLines) lines = { 0 };

  sw_lines_split (&lines, source);
  if (!has_fence || !is_markdown_path (source->path))
    add_diagram (&contents, lines.items, lines.length, NULL);
  if (has_fence ? contents.diagrams.length == 0 : is_markdown_path (source->path))
    contents.other = (SwSpan){ 0 };
  if (!has_fence || contents.diagrams.length > 0 || !sw_line_has (all, "mermaid"))
    return contents;

  g_autoptr (SwMarkdown) markdown = sw_markdown_new (source);

  contents.has_table = markdown->tables.length > 0;
  for (guint32 i = 0; i < markdown->blocks.length; i++)
    {
      const SwMarkdownBlock *block = &markdown->blocks.items[i];

      if (is_mermaid_block (block))
        add_diagram (&contents, block->lines, block->n_lines, block->heading);
    }
  return contents;
}

static void
explain_absence (SwSource *source, SwSpan other, GPtrArray *diagnostics)
{
  static const char *const kinds[] = { "graph",   "flowchart", "gantt",        "pie",
                                       "journey", "gitGraph",  "mindmap",      "timeline",
                                       "kanban",  "zenuml",    "quadrantChart" };
  gboolean is_kind = sw_line_has (other, "Diagram") || sw_line_has (other, "-beta")
                     || sw_line_starts_with (other, "C4");

  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    is_kind |= sw_line_starts_with (other, kinds[i]);
  if (!sw_check_encoding ((SwSpan){ source, 0, source->length }, diagnostics))
    return;
  if (is_kind && !sw_line_starts_with (other, "state"))
    {
      g_autofree char *kind =
          sw_line_is (other, "graph") ? g_strdup ("flowchart") : sw_span_dup_text (other);

      sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, other,
                          _ ("this is a Mermaid “%s”, not a state diagram; those start with “%s”"),
                          kind, "stateDiagram-v2");
    }
  else
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR,
                        other.source != NULL ? other : (SwSpan){ source, 0, 0 },
                        _ ("this file has no Mermaid state diagram, which would start with “%s”"),
                        "stateDiagram-v2");
}

static SwReadResult
read_mermaid (SwSource *source, const SwReadOptions *options)
{
  SwReadResult result = { .diagnostics = sw_diagnostics_new () };
  g_auto (Contents) contents = list_diagrams (source);
  const SwListedDiagram *chosen = NULL;

  if (contents.diagrams.length == 0)
    explain_absence (source, contents.other, result.diagnostics);
  else
    chosen = sw_diagram_list_choose (&contents.diagrams, options->spec, result.diagnostics);
  if (chosen == NULL)
    return result;

  const SwSpan *lines = contents.lines.items + chosen->first;
  guint32 n_lines = chosen->end - chosen->first;

  if (!sw_check_encoding ((SwSpan){ source, lines[0].start, lines[n_lines - 1].end },
                          result.diagnostics))
    return result;

  g_autoptr (SwSketch) sketch =
      sw_sketch_new (source, &sw_mermaid_dialect, options, result.diagnostics);

  sketch->builder->root->span = sketch->builder->root->name_span = chosen->span;
  sw_diagram_list_describe (&contents.diagrams, chosen, _ ("Mermaid state diagram"),
                            sketch->builder->chart);
  sw_mermaid_parse (sketch, lines, n_lines);
  result.statechart = sw_sketch_finish (sketch);
  return result;
}

static GPtrArray *
outline_mermaid (SwSource *source, G_GNUC_UNUSED const SwReadOptions *options)
{
  g_auto (Contents) contents = list_diagrams (source);

  return sw_diagram_list_to_outline (&contents.diagrams);
}

/* A Markdown file's tables are read if it has no state diagram, or if the spec names none. */
static gboolean
claims_mermaid (const SwSource *source, const char *spec)
{
  if (!is_markdown_path (source->path))
    return TRUE;

  g_auto (Contents) contents = list_diagrams ((SwSource *) source);

  if (contents.diagrams.length == 0)
    return contents.other.source != NULL && !contents.has_table;
  return (spec == NULL || g_ascii_isdigit (*spec)
          || sw_diagram_list_find (&contents.diagrams, spec) != NULL);
}

const SwReader sw_mermaid_reader = {
  .name = "mermaid",
  .title = "Mermaid",
  .tree = SW_TREE_STATECHART,
  .extensions = (const char *const[]){ "mmd", "mermaid", "md", "markdown", NULL },
  .claims = claims_mermaid,
  .outline = outline_mermaid,
  .read = read_mermaid,
};
