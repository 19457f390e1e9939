#include "engine/check/checks/regex/pumps.h"

#include "engine/base/compare.h"
#include "engine/base/digraph.h"

/* What an edge of the product costs from the budget. */
#define EDGE_COST 4
/* Each needs searches of its own. */
#define MAX_FORKS_PER_SITE 8

/* An edge of the product. */
typedef struct
{
  guint32 paths[2];
  guint32 class;
} Step;

typedef struct
{
  const SwNfa *nfa;
  SwNfaClosures closures;
  SwDigraph graph;     /* over the nodes and one more for the end; its edges are the paths */
  guint32 *components; /* of that */
  SwInterner pairs;
  SwDigraph product;
  SW_VECTOR (Step) steps;
} Finder;

static const SwNfaPath *
get_path (const Finder *self, guint32 path)
{
  return &self->closures.paths.items[path];
}

/* NULL if the path accepts. */
static const SwKeys *
get_keys (const Finder *self, guint32 path)
{
  const SwNfaNode *node = &self->nfa->nodes.items[get_path (self, path)->node];

  return node->kind == SW_NFA_KEY ? &self->nfa->context->keys.sets.items[node->keys] : NULL;
}

static void
build_graph (Finder *self)
{
  const SwNfa *nfa = self->nfa;
  g_autofree guint8 *is_seen = g_new0 (guint8, nfa->nodes.length);
  g_auto (SwIndices) queue = { 0 };

  self->graph.n_nodes = nfa->nodes.length + 1;
  sw_vector_push (&queue, nfa->start);
  is_seen[nfa->start] = TRUE;
  for (guint32 i = 0; i < queue.length && nfa->context->budget > 0; i++)
    {
      guint32 count;
      guint32 first = sw_nfa_closures_get (&self->closures, queue.items[i], &count);

      for (guint32 path = first; path < first + count; path++)
        {
          const SwKeys *keys = get_keys (self, path);
          guint32 next = keys == NULL          ? nfa->nodes.length
                         : keys->n_classes > 0 ? get_path (self, path)->next
                                               : SW_NONE;

          sw_digraph_add_edge (&self->graph, queue.items[i], next);
          if (next < nfa->nodes.length && !is_seen[next])
            {
              is_seen[next] = TRUE;
              sw_vector_push (&queue, next);
            }
        }
    }
  self->components = sw_digraph_find_components (&self->graph);
}

static gboolean
is_on_cycle (const Finder *self, guint32 path)
{
  SwDigraphEdge edge = self->graph.edges.items[path];

  return edge.to != SW_NONE && self->components[edge.from] == self->components[edge.to];
}

/* The most readable one, or SW_NONE. */
static guint32
find_common_class (const SwKeys *a, const SwKeys *b)
{
  for (guint32 i = 0, j = 0; i < a->n_classes && j < b->n_classes;)
    if (a->classes[i] == b->classes[j])
      return a->classes[i];
    else if (a->classes[i] < b->classes[j])
      i++;
    else
      j++;
  return SW_NONE;
}

static guint32
get_pair (Finder *self, guint32 a, guint32 b)
{
  return sw_interner_add (&self->pairs, (const guint32[]){ MIN (a, b), MAX (a, b) }, 2);
}

static void
add_steps (Finder *self, guint32 pair)
{
  const guint32 *nodes = sw_interner_get (&self->pairs, pair, &(guint32){ 0 });
  gboolean is_diagonal = nodes[0] == nodes[1];
  SwList first = sw_digraph_get_out_edges (&self->graph, nodes[0]);
  SwList second = sw_digraph_get_out_edges (&self->graph, nodes[1]);
  gint64 *budget = &self->nfa->context->budget;

  for (guint32 i = 0; i<first.length && * budget> 0; i++)
    for (guint32 j = is_diagonal ? i : 0; j < second.length && is_on_cycle (self, first.items[i]);
         j++)
      {
        guint32 a = first.items[i];
        guint32 b = second.items[j];
        guint32 class = is_on_cycle (self, b)
                            ? find_common_class (get_keys (self, a), get_keys (self, b))
                            : SW_NONE;

        *budget -= class != SW_NONE ? EDGE_COST : 1;
        if (class == SW_NONE)
          continue;
        sw_digraph_add_edge (&self->product, pair,
                             get_pair (self, get_path (self, a)->next, get_path (self, b)->next));
        sw_vector_push (&self->steps, (Step){ { a, b }, class });
      }
}

/* Returns how many pairs are on the diagonal. They are the first. */
static guint32
build_product (Finder *self)
{
  guint32 n_diagonal;

  for (guint32 path = 0; path < self->graph.edges.length; path++)
    if (is_on_cycle (self, path))
      get_pair (self, self->graph.edges.items[path].from, self->graph.edges.items[path].from);
  n_diagonal = sw_interner_count (&self->pairs);
  for (guint32 pair = 0; pair < sw_interner_count (&self->pairs); pair++)
    add_steps (self, pair);
  self->product.n_nodes = sw_interner_count (&self->pairs);
  return n_diagonal;
}

/* Appends the edges of a shortest way. Returns FALSE if there is none. */
static gboolean
find_way (const Finder *self, SwDigraph *graph, guint32 from, guint32 to, SwIndices *edges)
{
  g_autofree guint32 *tree = sw_digraph_search (graph, &from, 1);
  guint32 first = edges->length;

  self->nfa->context->budget -= graph->edges.length / 8;
  for (; tree[to] < SW_DIGRAPH_ROOT; to = graph->edges.items[tree[to]].from)
    sw_vector_insert (edges, first, &tree[to], 1);
  return tree[to] == SW_DIGRAPH_ROOT;
}

static SwWord
find_word (Finder *self, guint32 from, guint32 to)
{
  g_auto (SwIndices) paths = { 0 };
  SwWord word = { 0 };

  find_way (self, &self->graph, from, to, &paths);
  for (guint32 i = 0; i < paths.length && get_keys (self, paths.items[i]) != NULL; i++)
    sw_vector_push (
        &word, self->nfa->context->keys.samples.items[get_keys (self, paths.items[i])->classes[0]]);
  return word;
}

/* The fork is a step from the diagonal by two different paths. */
static SwPump
trace_pump (Finder *self, guint32 fork)
{
  const SwNfa *nfa = self->nfa;
  SwDigraphEdge edge = self->product.edges.items[fork];
  guint32 node = *sw_interner_get (&self->pairs, edge.from, &(guint32){ 0 });
  SwPump pump = { nfa->nodes.items[node].site, find_word (self, nfa->start, node),
                  .ending = find_word (self, node, nfa->nodes.length) };
  g_auto (SwIndices) cycle = { 0 };

  sw_vector_push (&cycle, fork);
  find_way (self, &self->product, edge.to, edge.from, &cycle);
  for (guint32 i = 0; i < cycle.length; i++)
    {
      const Step *step = &self->steps.items[cycle.items[i]];

      sw_vector_push (&pump.word, nfa->context->keys.samples.items[step->class]);
      for (guint side = 0; side < 2; side++)
        pump.loop =
            sw_nfa_find_common_site (nfa, pump.loop, get_path (self, step->paths[side])->extent);
    }
  while (pump.prefix.length >= pump.word.length
         && memcmp (pump.prefix.items + pump.prefix.length - pump.word.length, pump.word.items,
                    pump.word.length * sizeof (SwKey))
                == 0)
    pump.prefix.length -= pump.word.length;
  return pump;
}

static void
clear_pump (gpointer data)
{
  SwPump *pump = data;

  sw_vector_clear (&pump->prefix);
  sw_vector_clear (&pump->word);
  sw_vector_clear (&pump->ending);
}

static int
compare_pumps (gconstpointer a, gconstpointer b)
{
  const SwPump *first = a;
  const SwPump *second = b;
  int order = SW_COMPARE (first->word.length, second->word.length);

  return order != 0 ? order : SW_COMPARE (first->prefix.length, second->prefix.length);
}

GArray *
sw_find_pumps (const SwNfa *nfa)
{
  GArray *pumps = g_array_new (FALSE, FALSE, sizeof (SwPump));
  g_autofree guint8 *n_forks = g_new0 (guint8, nfa->sites.length);
  g_autofree guint32 *components = NULL;
  Finder self = { .nfa = nfa };
  guint32 n_diagonal;

  g_array_set_clear_func (pumps, clear_pump);
  sw_nfa_closures_init (&self.closures, nfa);
  build_graph (&self);
  n_diagonal = build_product (&self);
  components = sw_digraph_find_components (&self.product);
  for (guint32 i = 0; i < self.steps.length && (pumps->len == 0 || nfa->context->budget > 0); i++)
    {
      SwDigraphEdge edge = self.product.edges.items[i];
      const guint32 *paths = self.steps.items[i].paths;
      guint8 *count = &n_forks[sw_nfa_find_common_site (nfa, get_path (&self, paths[0])->extent,
                                                        get_path (&self, paths[1])->extent)];

      if (edge.from < n_diagonal && paths[0] != paths[1]
          && components[edge.from] == components[edge.to] && *count < MAX_FORKS_PER_SITE)
        {
          SwPump pump = trace_pump (&self, i);

          g_array_append_val (pumps, pump);
          (*count)++;
        }
    }
  g_array_sort (pumps, compare_pumps);
  sw_nfa_closures_clear (&self.closures);
  sw_digraph_clear (&self.graph);
  g_free (self.components);
  sw_interner_clear (&self.pairs);
  sw_digraph_clear (&self.product);
  sw_vector_clear (&self.steps);
  return pumps;
}
