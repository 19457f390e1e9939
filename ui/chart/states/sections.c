/* Puts a summary's nodes in breadth-first order. In a large chart of several instances, such as a
 * lexer's modes, each is a section: the states that its edges reach, with no jump. */
#include "engine/base/digraph.h"
#include "engine/base/escape.h"
#include "ui/chart/states/summary-private.h"

/* A chart of up to this many nodes shows its jumps as arrows. */
#define MAX_UNDIVIDED_NODES 16

typedef struct
{
  SwChartSummary *summary;
  gboolean has_sections;
  SwDigraph graph;
  guint32 *tree;
  SwIndices order;
} Divider;

static const char *
find_instance (const SwMachine *machine, guint32 state)
{
  for (guint32 i = 0; i < machine->n_entries; i++)
    if (machine->entries[i].state == state && machine->entries[i].is_instance)
      return machine->entries[i].name;
  return NULL;
}

static gboolean
needs_sections (const SwChartSummary *summary)
{
  guint n_instances = 0;

  if (!summary->contents->is_whole || summary->nodes.length <= MAX_UNDIVIDED_NODES)
    return FALSE;
  for (guint32 i = 0; i < summary->nodes.length && n_instances < 2; i++)
    n_instances += find_instance (summary->machine, summary->nodes.items[i]) != NULL;
  return n_instances > 1;
}

static void
add_section (SwChartSummary *summary, guint32 root)
{
  const char *name = find_instance (summary->machine, root);
  g_autofree char *title = NULL;

  if (name == NULL)
    name = sw_machine_find_entry_name (summary->machine, root);
  if (name != NULL)
    title = sw_printable (name, -1);
  sw_vector_push (&summary->titles, sw_arena_strdup (summary->arena, title));
}

static void
search_from (Divider *self, guint32 root)
{
  SwChartSummary *summary = self->summary;
  g_auto (SwIndices) queue = { 0 };

  if (root == SW_NONE || !summary->contents->is_shown[root] || self->tree[root] != SW_NONE)
    return;
  if (self->has_sections)
    add_section (summary, root);
  self->tree[root] = SW_DIGRAPH_ROOT;
  sw_vector_push (&queue, root);
  sw_digraph_continue_search (&self->graph, self->tree, &queue);
  for (guint32 i = 0; i < queue.length; i++)
    {
      guint32 state = queue.items[i];

      summary->sections[state] = summary->titles.length - 1;
      summary->parents[state] = i > 0 ? self->graph.edges.items[self->tree[state]].from : SW_NONE;
    }
  sw_indices_append (&self->order, queue.items, queue.length);
}

/* The graph's edges have the numbers of the rows, and a side exit leaves where its chain does. */
static void
add_edges (Divider *self)
{
  const SwChartSummary *summary = self->summary;
  const SwChartRow *rows = summary->rows.items;
  guint32 source = SW_NONE;

  for (const SwChartRow *row = rows; row < rows + summary->rows.length; row++)
    {
      gboolean leads_on = row->n_edges > 0 || (row->kind == SW_ROW_JUMP && !self->has_sections);

      source = row->is_side_exit ? source : row->source;
      sw_digraph_add_edge (&self->graph, source,
                           leads_on && row->target != SW_NONE && !row->ends_token
                                   && summary->contents->is_shown[row->target]
                               ? row->target
                               : SW_NONE);
    }
}

/* The entries stay in front. */
static void
sort_rows (Divider *self)
{
  SwChartSummary *summary = self->summary;
  g_autofree SwChartRow *rows =
      g_memdup2 (summary->rows.items, summary->rows.length * sizeof *rows);
  g_autofree guint32 *firsts = g_new0 (guint32, summary->machine->n_states);
  const SwDigraphEdge *edges = self->graph.edges.items;
  guint32 n_entries = 0;
  guint32 n;

  while (n_entries < summary->rows.length && rows[n_entries].kind == SW_ROW_ENTRY)
    n_entries++;
  for (guint32 i = summary->rows.length; i-- > n_entries;)
    firsts[edges[i].from] = i + 1;
  n = n_entries;
  for (guint32 i = 0; i < self->order.length; i++)
    for (guint32 j = firsts[self->order.items[i]] - 1;
         j < summary->rows.length && edges[j].from == self->order.items[i]; j++)
      summary->rows.items[n++] = rows[j];
}

void
sw_chart_summary_divide (SwChartSummary *summary, guint32 start, gboolean keeps_order)
{
  guint32 n_states = summary->machine->n_states;
  Divider self = { .summary = summary,
                   .has_sections = needs_sections (summary),
                   .graph = { .n_nodes = n_states } };

  summary->sections = sw_arena_new0 (summary->arena, guint32, n_states + 1);
  summary->parents = sw_arena_new0 (summary->arena, guint32, n_states + 1);
  if (!self.has_sections)
    sw_vector_push (&summary->titles, NULL);
  add_edges (&self);
  self.tree = sw_digraph_search (&self.graph, NULL, 0);
  search_from (&self, start);
  for (guint32 i = 0; self.has_sections && i < summary->nodes.length; i++)
    if (find_instance (summary->machine, summary->nodes.items[i]) != NULL)
      search_from (&self, summary->nodes.items[i]);
  for (guint32 i = 0; i < summary->nodes.length; i++)
    search_from (&self, summary->nodes.items[i]);
  if (!keeps_order)
    {
      sort_rows (&self);
      summary->nodes.length = 0;
      sw_indices_append (&summary->nodes, self.order.items, self.order.length);
    }
  sw_digraph_clear (&self.graph);
  sw_vector_clear (&self.order);
  g_free (self.tree);
}
