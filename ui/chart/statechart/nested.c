#include "ui/chart/statechart/nested.h"

#include "ui/chart/statechart/sharing.h"

typedef struct
{
  SwNestedChart *chart;
  SwNestedNode *any;  /* NULL until it is needed */
  GHashTable *arrows; /* a set, by their ends */
} Builder;

static SwNestedNode *
add_node (SwNestedChart *chart, SwNestedKind kind, const SwVertex *vertex, SwNestedNode *parent)
{
  SwNestedNode *node = sw_arena_new0 (chart->arena, SwNestedNode, 1);

  *node = (SwNestedNode){
    .kind = kind, .vertex = vertex, .index = chart->nodes.length, .parent = parent
  };
  sw_vector_push (&chart->nodes, node);
  if (parent == NULL)
    return node;
  if (vertex == NULL || vertex->kind == SW_VERTEX_INITIAL)
    sw_vector_insert (&parent->children, 0, &node, 1);
  else
    sw_vector_push (&parent->children, node);
  return node;
}

/* Diagrams write such a state as “[*]”, and its name is made from that. */
static gboolean
is_bare_final (const SwVertex *vertex)
{
  return vertex->kind == SW_VERTEX_FINAL && vertex->title == NULL && vertex->description == NULL
         && vertex->on_entry == NULL
         && (vertex->name == NULL || strstr (vertex->name, "[*]") != NULL);
}

static SwNestedKind
choose_kind (const SwVertex *vertex, gboolean is_folded)
{
  if (sw_vertex_is_pseudostate (vertex) || is_bare_final (vertex))
    return SW_NESTED_GLYPH;
  return vertex->n_children > 0 && !is_folded ? SW_NESTED_FRAME : SW_NESTED_BOX;
}

static void
add_vertices (SwNestedChart *chart, const guint8 *folded)
{
  static const SwGlyph glyphs[] = {
    [SW_VERTEX_FINAL] = SW_GLYPH_RING,     [SW_VERTEX_INITIAL] = SW_GLYPH_DOT,
    [SW_VERTEX_HISTORY] = SW_GLYPH_CIRCLE, [SW_VERTEX_DEEP_HISTORY] = SW_GLYPH_CIRCLE,
    [SW_VERTEX_CHOICE] = SW_GLYPH_DIAMOND, [SW_VERTEX_FORK] = SW_GLYPH_BAR,
    [SW_VERTEX_JOIN] = SW_GLYPH_BAR,
  };
  const SwStatechart *statechart = chart->statechart;

  chart->by_vertex[0] = add_node (chart, SW_NESTED_FRAME, statechart->vertices[0], NULL);
  for (guint32 i = 1; i < statechart->n_vertices; i++)
    {
      const SwVertex *vertex = statechart->vertices[i];
      SwNestedNode *node = chart->by_vertex[vertex->parent->index];

      if (!node->is_folded)
        {
          node = add_node (chart, choose_kind (vertex, folded[i]), vertex, node);
          node->glyph = glyphs[vertex->kind];
          node->is_folded = folded[i] && vertex->n_children > 0;
        }
      chart->by_vertex[i] = node;
    }
}

static guint
hash_arrow (gconstpointer data)
{
  const SwNestedArrow *arrow = data;

  return arrow->from->index * 7919 + arrow->to->index;
}

static gboolean
have_same_ends (gconstpointer a, gconstpointer b)
{
  return ((const SwNestedArrow *) a)->from == ((const SwNestedArrow *) b)->from
         && ((const SwNestedArrow *) a)->to == ((const SwNestedArrow *) b)->to;
}

static SwNestedArrow *
get_arrow (Builder *self, SwNestedNode *from, SwNestedNode *to)
{
  SwNestedArrow key = { .from = from, .to = to };
  SwNestedArrow *arrow = g_hash_table_lookup (self->arrows, &key);
  SwNestedNode *ends[] = { from, to };

  if (arrow != NULL)
    return arrow;
  arrow = sw_arena_copy (self->chart->arena, &key, sizeof key);
  while (ends[0] != ends[1])
    {
      guint later = ends[1]->index > ends[0]->index;

      arrow->outer[later] = ends[later];
      ends[later] = ends[later]->parent;
    }
  arrow->frame = ends[0];
  sw_vector_push (&arrow->frame->arrows, arrow);
  g_hash_table_add (self->arrows, arrow);
  return arrow;
}

/* With no initial pseudostate, a state starts at the first one inside it. */
static void
add_start (Builder *self, SwNestedNode *frame)
{
  if (frame->kind != SW_NESTED_FRAME || frame->vertex->kind == SW_VERTEX_PARALLEL)
    return;
  for (guint32 i = 0; i < frame->children.length; i++)
    {
      SwNestedNode *child = frame->children.items[i];

      if (child->vertex->kind == SW_VERTEX_INITIAL)
        return;
      if (!sw_vertex_is_pseudostate (child->vertex))
        {
          get_arrow (self, add_node (self->chart, SW_NESTED_GLYPH, NULL, frame), child);
          return;
        }
    }
}

static SwNestedNode *
get_any (Builder *self)
{
  SwNestedNode *root = self->chart->nodes.items[0];

  if (self->chart->shows_root)
    return root;
  if (self->any == NULL)
    self->any = add_node (self->chart, SW_NESTED_ANY, root->vertex, root);
  return self->any;
}

static void
add_transition (Builder *self, guint32 index, gboolean is_shared)
{
  SwNestedChart *chart = self->chart;
  const SwChartTransition *transition = &chart->statechart->transitions[index];
  const SwVertex *source = transition->source;
  SwNestedNode *from =
      is_shared || source->parent == NULL ? get_any (self) : chart->by_vertex[source->index];
  gboolean is_seen = from->vertex == source || is_shared;

  if (transition->n_targets == 0 && is_seen)
    sw_nested_chart_add_label (
        chart, from->kind == SW_NESTED_GLYPH ? &from->loops : &from->internal, index);
  for (guint32 i = 0; i < transition->n_targets; i++)
    {
      const SwVertex *target = transition->targets[i];
      SwNestedNode *to =
          is_shared && sw_shared_transition_stays (chart->statechart, chart->by_transition, index)
              ? from
              : chart->by_vertex[target->index];

      if (from != to)
        sw_nested_chart_add_label (chart, &get_arrow (self, from, to)->labels, index);
      else if (is_seen && source == target)
        sw_nested_chart_add_label (chart, from->parent != NULL ? &from->loops : &from->internal,
                                   index);
    }
}

static gboolean
needs_root (const SwStatechart *statechart)
{
  const SwVertex *root = statechart->vertices[0];

  for (guint32 i = 0; i < statechart->n_transitions; i++)
    for (guint32 j = 0; j < statechart->transitions[i].n_targets; j++)
      if (statechart->transitions[i].targets[j] == root)
        return TRUE;
  return root->kind == SW_VERTEX_PARALLEL || root->on_entry != NULL || root->on_exit != NULL;
}

SwNestedChart *
sw_nested_chart_new (const SwStatechart *statechart, const guint8 *folded)
{
  g_autoptr (GHashTable) arrows = g_hash_table_new (hash_arrow, have_same_ends);
  g_autofree guint8 *shared = g_new0 (guint8, statechart->n_transitions + 1);
  SwNestedChart *chart = g_new0 (SwNestedChart, 1);
  Builder self = { chart, NULL, arrows };

  chart->statechart = statechart;
  chart->arena = sw_arena_new ();
  chart->by_vertex = g_new (SwNestedNode *, statechart->n_vertices);
  chart->by_transition = sw_find_shared_transitions (statechart);
  chart->shows_root = needs_root (statechart);
  add_vertices (chart, folded);
  for (guint32 i = 0, n_nodes = chart->nodes.length; i < n_nodes; i++)
    add_start (&self, chart->nodes.items[i]);
  for (guint32 i = 0; i < statechart->n_transitions; i++)
    shared[chart->by_transition[i]] |= chart->by_transition[i] != i;
  for (guint32 i = 0; i < statechart->n_transitions; i++)
    if (chart->by_transition[i] == i)
      add_transition (&self, i, shared[i]);
  return chart;
}

void
sw_nested_chart_free (SwNestedChart *chart)
{
  for (guint32 i = 0; i < chart->nodes.length; i++)
    {
      sw_vector_clear (&chart->nodes.items[i]->children);
      sw_vector_clear (&chart->nodes.items[i]->arrows);
      sw_vector_clear (&chart->nodes.items[i]->links);
    }
  sw_vector_clear (&chart->nodes);
  sw_arena_free (chart->arena);
  g_free (chart->by_vertex);
  g_free (chart->by_transition);
  g_free (chart);
}
