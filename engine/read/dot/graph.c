#include "engine/read/dot/graph.h"

#include "engine/base/compare.h"
#include "engine/read/diagram/line.h"

#include <glib/gi18n-lib.h>
#include <graphviz/cgraph.h>
#include <stdlib.h>

#define MAX_QUOTED 40

/* libcgraph's parser, its errors and its strings are global. */
G_LOCK_DEFINE_STATIC (cgraph);

typedef struct
{
  SwDotGraph *graph;
  SwArena *arena;
  const SwDotStatements *statements;
  SwSpan start;        /* for a part whose place is not known */
  GHashTable *numbers; /* of the nodes */
} Reader;

static SwEscape
find_string_escape (SwSpan rest)
{
  const char *text = rest.source->text + rest.start;

  if (*text == '&')
    return sw_find_html_escape (rest);
  if (*text != '\\' || !g_ascii_isprint (text[1]))
    return (SwEscape){ 0 };
  if (strchr ("nlr", text[1]) != NULL)
    return (SwEscape){ 2, '\n', FALSE };
  /* Graphviz drops any other backslash, but the author of “\d” meant it. */
  return (SwEscape){ strchr ("\\{}|<>", text[1]) != NULL ? 2 : 0, (gunichar) text[1], TRUE };
}

static SwEscape
find_markup_escape (SwSpan rest)
{
  SwSpan after = rest;
  SwSpan tag;

  if (sw_line_peek (rest) == '\n')
    return (SwEscape){ 1, ' ', FALSE };
  if (!sw_line_take_between (&after, "<", ">", &tag))
    return sw_find_html_escape (rest);
  return (SwEscape){ sw_line_find (rest, ">") + 1 - rest.start,
                     sw_line_take_word (&tag, "br") || sw_line_is (tag, "/tr") ? '\n'
                     : sw_line_is (tag, "/td")                                 ? ' '
                                                                               : 0,
                     FALSE };
}

/* libcgraph has dropped the quotes, and some backslashes, of what is written at the place. If the
 * value is not written there, all of it gets that place. */
static SwPhrase
decode (const Reader *reader, char *value, gboolean is_markup, SwSpan place)
{
  guint32 length = (guint32) strlen (value);
  g_autoptr (SwSource) copy = sw_source_new ("", value, length);
  g_autofree guint32 *offsets = g_new (guint32, length + 1);
  SwPhrase phrase = sw_phrase_decode (reader->arena, (SwSpan){ copy, 0, length },
                                      is_markup ? find_markup_escape : find_string_escape);
  guint32 at = place.start + (sw_line_peek (place) == '"' || sw_line_peek (place) == '<');
  guint32 n_found = 0;

  for (; at < place.end && n_found < length; at++)
    if (place.source->text[at] == value[n_found])
      offsets[n_found++] = at;
  for (guint32 i = 0; i < phrase.length; i++)
    {
      SwPhraseByte *byte = (SwPhraseByte *) &phrase.bytes[i];

      byte->start = n_found == length ? offsets[byte->start] : place.start;
      byte->end = n_found == length ? offsets[byte->end - 1] + 1 : place.end;
    }
  phrase.source = place.source;
  return phrase;
}

static char *
get (void *object, const char *attribute)
{
  char *value = agget (object, (char *) attribute);

  return value != NULL ? value : (char *) "";
}

static gboolean
is_markup (char *value)
{
  return *value != '\0' && aghtmlstr (value);
}

static void
add_node (Reader *reader, Agnode_t *node, gboolean has_labels)
{
  const SwDotNode *place = g_hash_table_lookup (reader->statements->nodes, agnameof (node));
  char *label = get (node, "label");
  SwGraphNode own = {
    .name = sw_arena_strdup (reader->arena, agnameof (node)),
    .place = place != NULL ? *place : (SwDotNode){ .name = reader->start, .span = reader->start },
    .shape = sw_arena_strdup (reader->arena, get (node, "shape")),
    .is_invisible = strstr (get (node, "style"), "invis") != NULL,
    .has_two_borders = g_str_equal (get (node, "peripheries"), "2"),
  };

  /* A node with no label of its own has the empty one, once any other node has a label. */
  own.has_label = has_labels && !g_str_equal (label, "\\N")
                  && (*label != '\0' || own.place.label.source != NULL);
  own.label = own.has_label ? decode (reader, label, is_markup (label),
                                      own.place.label.source ? own.place.label : own.place.span)
                            : decode (reader, (char *) own.name, FALSE, own.place.name);
  g_hash_table_insert (reader->numbers, node, GUINT_TO_POINTER (reader->graph->nodes.length));
  sw_vector_push (&reader->graph->nodes, own);
}

static void
add_edge (Reader *reader, Agedge_t *edge)
{
  static const char *const labels[] = { "label", "xlabel", "taillabel", "headlabel" };
  const char *statement = get (edge, SW_DOT_STATEMENT);
  guint64 number = g_ascii_strtoull (statement, NULL, 10);
  char *label = (char *) "";
  SwGraphEdge own = {
    .tail = GPOINTER_TO_UINT (g_hash_table_lookup (reader->numbers, agtail (edge))),
    .head = GPOINTER_TO_UINT (g_hash_table_lookup (reader->numbers, aghead (edge))),
    .place = *statement != '\0' && number < reader->statements->edges.length
                 ? reader->statements->edges.items[number]
                 : (SwDotEdges){ .span = reader->start, .target = reader->start },
    .direction = sw_arena_strdup (reader->arena, get (edge, "dir")),
    .is_invisible = strstr (get (edge, "style"), "invis") != NULL,
    .ends_at_cluster = g_ascii_strcasecmp (get (agraphof (edge), "compound"), "true") == 0
                       && (*get (edge, "ltail") != '\0' || *get (edge, "lhead") != '\0'),
  };

  for (guint i = 0; i < G_N_ELEMENTS (labels) && label[strspn (label, " ")] == '\0'; i++)
    label = get (edge, labels[i]);
  own.label = decode (reader, label, is_markup (label),
                      own.place.label.source != NULL ? own.place.label : own.place.span);
  sw_vector_push (&reader->graph->edges, own);
}

static int
compare_edges (gconstpointer a, gconstpointer b)
{
  guint first = AGSEQ (*(Agedge_t *const *) a);
  guint second = AGSEQ (*(Agedge_t *const *) b);

  return SW_COMPARE (first, second);
}

static void
copy_graph (Reader *reader, Agraph_t *graph)
{
  g_autoptr (GPtrArray) edges = g_ptr_array_new ();
  const char *direction = get (graph, "rankdir");

  reader->graph->is_directed = agisdirected (graph) != 0;
  reader->graph->is_left_to_right = g_str_equal (direction, "LR") || g_str_equal (direction, "RL");
  for (Agnode_t *node = agfstnode (graph); node != NULL; node = agnxtnode (graph, node))
    {
      add_node (reader, node, agget (node, (char *) "label") != NULL);
      for (Agedge_t *edge = agfstout (graph, node); edge != NULL; edge = agnxtout (graph, edge))
        g_ptr_array_add (edges, edge);
    }
  g_ptr_array_sort (edges, compare_edges);
  for (guint i = 0; i < edges->len; i++)
    add_edge (reader, edges->pdata[i]);
}

/* NULL if the text has an error. */
static Agraph_t *
parse (const char *text)
{
  Agraph_t *graph;

  agreseterrors ();
  graph = agmemread (text);
  if (agreseterrors () != 0)
    g_clear_pointer (&graph, agclose);
  return graph;
}

/* libcgraph says “syntax error in line 3 near '->'”, counting from the start of the graph. */
static void
report_error (SwSpan text, GPtrArray *diagnostics)
{
  g_autofree char *original = sw_span_dup_text (text);
  Agraph_t *graph = parse (original);
  char *message = graph == NULL ? aglasterr () : NULL;
  const char *line = message != NULL ? strstr (message, "line ") : NULL;
  const char *near = line != NULL ? strstr (line, "near '") : NULL;
  guint64 number = sw_span_get_position (text).line - 1
                   + (line != NULL ? g_ascii_strtoull (line + 5, NULL, 10) : 1);
  guint last = sw_source_get_position (text.source, text.end).line;
  SwSpan place = sw_line_trim (sw_source_get_line (text.source, (guint) CLAMP (number, 1, last)));
  g_autofree char *token =
      near != NULL ? g_strndup (near + 6, MIN (strcspn (near + 7, "'\n") + 1, MAX_QUOTED)) : NULL;

  if (token != NULL)
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, place,
                        _ ("Graphviz finds a syntax error in this line, near “%s”"), token);
  else
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, place,
                        _ ("Graphviz finds that the graph ends too soon; a brace, a quote or a "
                           "comment may be open"));
  g_clear_pointer (&graph, agclose);
  free (message);
}

gboolean
sw_dot_graph_read (SwDotGraph *graph, SwSpan text, SwArena *arena, const SwLimits *limits,
                   GPtrArray *diagnostics)
{
  g_auto (SwDotStatements) statements = { 0 };
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  Reader reader = { graph, arena, &statements, { text.source, text.start, text.start }, numbers };

  if (!sw_dot_statements_init (&statements, text, limits, diagnostics))
    return FALSE;
  G_LOCK (cgraph);

  /* At this level it keeps its messages for aglasterr(). */
  agerrlevel_t level = agseterr (AGMAX);
  Agraph_t *parsed = parse (statements.text->str);
  gboolean is_read = parsed != NULL;

  if (is_read)
    copy_graph (&reader, parsed);
  else
    report_error (text, diagnostics);
  g_clear_pointer (&parsed, agclose);
  agseterr (level);
  G_UNLOCK (cgraph);
  return is_read;
}
