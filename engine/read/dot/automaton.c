#include "engine/read/dot/automaton.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  guint n_in;
  guint n_out;
  gboolean has_labelled_exit;
  SwSketchState *state; /* NULL if it only decorates the picture */
} Role;

const SwDialect sw_dot_dialect = { .commas_list_events = TRUE };

/* The list has a space before and after each word. */
static gboolean
is_among (const char *word, const char *list)
{
  g_autofree char *lower = g_ascii_strdown (word, -1);
  g_autofree char *spaced = g_strdup_printf (" %s ", lower);

  return strchr (word, ' ') == NULL && strstr (list, spaced) != NULL;
}

static gboolean
is_dot (const SwGraphNode *node)
{
  return is_among (node->shape, " point ") || node->is_invisible;
}

static gboolean
is_only_text (const SwGraphNode *node)
{
  return is_among (node->shape, " none plain plaintext note ");
}

static gboolean
marks_start (SwSketch *sketch, const SwGraphNode *node, const Role *role)
{
  if (role->n_in > 0 || role->n_out == 0)
    return FALSE;
  if (is_dot (node) || g_str_has_prefix (node->name, "__start"))
    return TRUE;
  if (node->label.length == 0)
    return is_only_text (node) || !role->has_labelled_exit;
  return is_only_text (node) && role->n_out == 1 && !role->has_labelled_exit
         && is_among (sw_phrase_to_name (node->label, sketch->arena),
                      " start init initial begin entry ");
}

/* The label's first line is the title. “name|output” and “name/output” are a Moore machine's. */
static void
read_node_label (SwSketch *sketch, const SwGraphNode *node, SwSketchState *state)
{
  gboolean is_record = is_among (node->shape, " record mrecord ");
  SwPhrase rest = node->label;
  guint32 end;

  if (is_record && sw_phrase_get_syntax (rest, 0) == '{')
    rest = sw_phrase_slice (rest, 1, rest.length - 1);
  end = sw_phrase_find (rest, is_record ? "|" : "/");

  SwPhrase output = sw_phrase_slice (rest, end + 1, rest.length);

  if (output.length > 0 && sw_phrase_find (output, "|/\n") == output.length
      && g_str_equal (sw_phrase_to_name (sw_phrase_slice (rest, 0, end), sketch->arena),
                      node->name))
    {
      sw_arrow_label_append_actions ((SwArrowLabel){ .effect = output }, sketch->builder,
                                     &state->vertex->on_entry);
      return;
    }
  for (gboolean is_first = TRUE; rest.length > 0; is_first = FALSE)
    {
      end = sw_phrase_find (rest, is_record ? "|\n" : "\n");

      SwPhrase line = sw_phrase_slice (rest, 0, end);

      if (line.length > 0 && is_first)
        state->vertex->title = sw_phrase_to_name (line, sketch->builder->chart->arena);
      else if (line.length > 0)
        sw_vector_push (&sketch->arrows,
                        (SwArrow){ state, NULL, line, .span = sw_phrase_get_span (line) });
      rest = sw_phrase_slice (rest, end + 1, rest.length);
    }
}

static SwSketchState *
add_state (SwSketch *sketch, const SwGraphNode *node, const Role *role)
{
  SwSketchPlace top = sw_sketch_get_place (sketch);

  if (marks_start (sketch, node, role))
    return sw_sketch_get_sign (sketch, top, SW_VERTEX_INITIAL, node->place.name);
  if (role->n_in + role->n_out == 0
      && (is_dot (node) || is_only_text (node) || g_str_has_prefix (node->name, "__start")))
    return NULL;

  /* A name that is drawn may have line breaks in it. */
  const char *name = node->has_label ? node->name : sw_phrase_to_name (node->label, sketch->arena);
  SwSketchState *state = sw_sketch_add_state (
      sketch, sw_sketch_find_state (sketch, name) == NULL ? name : node->name, node->place.name);

  state->vertex->span = node->place.span;
  state->vertex->is_accepting =
      is_among (node->shape, " doublecircle doubleoctagon ") || node->has_two_borders;
  sketch->builder->chart->has_accepting |= state->vertex->is_accepting;
  if (is_among (node->shape, " point "))
    state->vertex->kind = role->n_out == 0 ? SW_VERTEX_FINAL : SW_VERTEX_CHOICE;
  else if (node->has_label)
    read_node_label (sketch, node, state);
  return state;
}

/* Whether the label is several of the form “in/out”, with this between them. */
static gboolean
lists_pairs (SwPhrase label, const char *separator)
{
  guint n_pairs = 0;

  for (; label.length > 0; n_pairs++)
    {
      guint32 end = sw_phrase_find (label, separator);
      SwArrowLabel pair = sw_arrow_label_parse (sw_phrase_slice (label, 0, end));

      if (pair.event.length == 0 || pair.effect.length == 0)
        return FALSE;
      label = sw_phrase_slice (label, end + 1, label.length);
    }
  return n_pairs > 1;
}

/* “[a-z]” is what the machine reads, and no guard. */
static void
protect_classes (SwPhrase label)
{
  for (guint32 start = 0; start < label.length; start++)
    {
      guint32 end = start + 1;
      gboolean is_class = sw_phrase_get_syntax (label, end) == '^';

      if (sw_phrase_get_syntax (label, start) != '[')
        continue;
      for (; end < label.length && strchr ("[] ", label.bytes[end].value) == NULL; end++)
        is_class |= end > start + 1 && label.bytes[end].value == '-'
                    && strchr ("aA01", label.bytes[end - 1].value) != NULL
                    && g_ascii_isalnum (sw_phrase_get_syntax (label, end + 1));
      for (guint32 i = start; is_class && sw_phrase_get_syntax (label, end) == ']' && i <= end; i++)
        ((SwPhraseByte *) label.bytes)[i].is_literal = TRUE;
    }
}

static void
add_arrows (SwSketch *sketch, const SwGraphEdge *edge, SwSketchState *source, SwSketchState *target)
{
  SwPhrase rest = edge->label;
  const char *separator = lists_pairs (rest, "\n") ? "\n" : lists_pairs (rest, ",") ? "," : "";

  protect_classes (rest);
  do
    {
      guint32 end = sw_phrase_find (rest, separator);

      sw_vector_push (&sketch->arrows, (SwArrow){ source, target, sw_phrase_slice (rest, 0, end),
                                                  edge->place.span, edge->place.target });
      rest = sw_phrase_slice (rest, end + 1, rest.length);
    }
  while (rest.length > 0);
}

static void
check_edge (SwSketch *sketch, const SwGraphEdge *edge, gboolean is_start)
{
  const char *label = sw_phrase_to_name (edge->label, sketch->arena);
  SwPhrase events = sw_arrow_label_parse (edge->label).event;

  if (is_start && g_str_equal (label, "IN"))
    sw_sketch_fail (sketch, edge->place.span,
                    _ ("this is a picture from “ragel -V” or “statewalk export”, which leaves "
                       "out what a run needs; open the file that it was made from"));
  if (edge->ends_at_cluster)
    sw_sketch_fail (sketch, edge->place.span,
                    _ ("an edge with “ltail” or “lhead” is not supported; for states inside "
                       "states, use Mermaid or PlantUML"));
  while (events.length > 0 && !is_start)
    {
      guint32 end = sw_phrase_find (events, ",");
      const char *event = sw_phrase_to_name (sw_phrase_slice (events, 0, end), sketch->arena);

      if (is_among (event, " ε ϵ ɛ λ eps epsilon \\epsilon "))
        sw_sketch_fail (sketch, edge->place.span,
                        _ ("an edge labelled “%s” is not supported, since a run is in one state "
                           "at a time; make the automaton deterministic first"),
                        event);
      events = sw_phrase_slice (events, end + 1, events.length);
    }
}

static gboolean
goes_forward (const SwGraphEdge *edge)
{
  return !edge->is_invisible && !is_among (edge->direction, " back none ");
}

static gboolean
goes_back (const SwGraphEdge *edge)
{
  return !edge->is_invisible && is_among (edge->direction, " back both ");
}

static void
count_edge (Role *source, Role *target, const SwGraphEdge *edge)
{
  source->n_out++;
  source->has_labelled_exit |= edge->label.length > 0;
  target->n_in++;
}

/* Accepting nodes are often listed ahead of the rest, to give them their shape. */
static void
warn_of_odd_start (SwSketch *sketch, const SwDotGraph *graph, const Role *roles,
                   const SwSketchState *first_source)
{
  const Role *start = roles, *end = roles + graph->nodes.length;

  while (start < end && start->state == NULL)
    start++;
  if (start < end && start->state != first_source
      && (start->n_out == 0 || start->state->vertex->is_accepting))
    sw_diagnostics_add (sketch->diagnostics, SW_SEVERITY_WARNING, start->state->vertex->name_span,
                        _ ("nothing marks the start, so it is “%s”, the first node; if it is “%s”, "
                           "draw an edge to that from a point, or give --entry"),
                        start->state->vertex->name, first_source->vertex->name);
}

gboolean
sw_dot_draw_automaton (SwSketch *sketch, const SwDotGraph *graph)
{
  g_autofree Role *roles = g_new0 (Role, graph->nodes.length + 1);
  const SwSketchState *first_source = NULL;
  gboolean has_start = FALSE;

  for (guint32 i = 0; i < graph->edges.length; i++)
    {
      const SwGraphEdge *edge = &graph->edges.items[i];

      if (goes_forward (edge))
        count_edge (&roles[edge->tail], &roles[edge->head], edge);
      if (goes_back (edge))
        count_edge (&roles[edge->head], &roles[edge->tail], edge);
    }
  for (guint32 i = 0; i < graph->nodes.length; i++)
    roles[i].state = add_state (sketch, &graph->nodes.items[i], &roles[i]);
  for (guint32 i = 0;
       i < graph->edges.length && sw_sketch_goes_on (sketch, graph->edges.items[i].place.span); i++)
    {
      const SwGraphEdge *edge = &graph->edges.items[i];
      SwSketchState *tail = roles[edge->tail].state;
      SwSketchState *head = roles[edge->head].state;
      const SwSketchState *source = goes_forward (edge) ? tail : goes_back (edge) ? head : NULL;

      if (source == NULL && !edge->is_invisible)
        sw_diagnostics_add (sketch->diagnostics, SW_SEVERITY_WARNING, edge->place.span,
                            _ ("this line has no direction, so it is no transition"));
      if (source == NULL)
        continue;
      if (first_source == NULL)
        first_source = source;
      has_start |= source->vertex->kind == SW_VERTEX_INITIAL;
      check_edge (sketch, edge, source->vertex->kind == SW_VERTEX_INITIAL);
      if (goes_forward (edge))
        add_arrows (sketch, edge, tail, head);
      if (goes_back (edge))
        add_arrows (sketch, edge, head, tail);
    }
  if (!has_start && first_source != NULL && !sketch->has_failed && sketch->options->entry == NULL)
    warn_of_odd_start (sketch, graph, roles, first_source);
  return has_start;
}
