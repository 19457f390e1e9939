#include "ui/chart/modes/map-contents.h"

#include "engine/base/digraph.h"

#define MIN_HUB_SOURCES 5
#define MIN_FOLDED 8

/* How one mode is entered. */
typedef struct
{
  SwIndices sources; /* modes */
  SwIndices error_sources;
  guint32 n_jumps;
  guint32 n_error_jumps;
  guint32 depth; /* the fewest jumps from the start, or SW_NONE */
  gboolean is_error;
  gboolean is_hub;
} Entrance;

static void
find_depths (const SwModeGraph *graph, Entrance *entrances)
{
  g_auto (SwDigraph) jumps = { .n_nodes = graph->modes.length };
  g_autofree guint32 *tree = NULL;
  g_auto (SwIndices) queue = { 0 };

  for (guint32 i = 0; i < graph->jumps.length; i++)
    {
      const SwModeJump *jump = &graph->jumps.items[i];

      sw_digraph_add_edge (&jumps, entrances[jump->from].is_error ? SW_NONE : jump->from, jump->to);
    }
  tree = sw_digraph_search (&jumps, NULL, 0);
  tree[graph->start] = SW_DIGRAPH_ROOT;
  sw_vector_push (&queue, graph->start);
  sw_digraph_continue_search (&jumps, tree, &queue);
  entrances[graph->start].depth = 0;
  for (const guint32 *mode = queue.items + 1; mode < queue.items + queue.length; mode++)
    entrances[*mode].depth = entrances[graph->jumps.items[tree[*mode]].from].depth + 1;
}

static Entrance *
list_entrances (const SwModeGraph *graph)
{
  guint32 n = graph->modes.length;
  Entrance *entrances = g_new0 (Entrance, n);

  for (guint32 i = 0; i < graph->jumps.length; i++)
    {
      const SwModeJump *jump = &graph->jumps.items[i];

      if (jump->to == SW_NONE)
        continue;
      entrances[jump->to].n_jumps++;
      entrances[jump->to].n_error_jumps += jump->is_on_error;
      sw_vector_push (&entrances[jump->to].sources, jump->from);
      if (jump->is_on_error)
        sw_vector_push (&entrances[jump->to].error_sources, jump->from);
    }
  for (guint32 i = 0; i < n; i++)
    {
      Entrance *it = &entrances[i];

      sw_indices_make_set (&it->sources);
      sw_indices_make_set (&it->error_sources);
      it->depth = SW_NONE;
      it->is_error = i != graph->start
                     && (2 * it->n_error_jumps > it->n_jumps || 2 * it->error_sources.length >= n);
      it->is_hub = it->sources.length >= MIN_HUB_SOURCES && 3 * it->sources.length >= n;
    }
  if (graph->start != SW_NONE)
    find_depths (graph, entrances);
  return entrances;
}

/* For each mode, the first of those that share its box. */
static guint32 *
fold (const SwModeGraph *graph, const Entrance *entrances)
{
  guint32 n = graph->modes.length;
  g_autoptr (GHashTable) firsts =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  g_autofree guint32 *sizes = g_new0 (guint32, n);
  guint32 *leaders = g_new (guint32, n);

  for (guint32 i = 0; i < n; i++)
    {
      const SwIndices *sources = &entrances[i].sources;
      g_autoptr (GBytes) key = g_bytes_new (sources->items, sources->length * sizeof (guint32));
      const guint32 *first = g_hash_table_lookup (firsts, key);

      leaders[i] = i;
      if (i == graph->start || entrances[i].is_error || entrances[i].is_hub)
        continue;
      if (first != NULL)
        leaders[i] = *first;
      else
        g_hash_table_insert (firsts, g_steal_pointer (&key), &leaders[i]);
      sizes[leaders[i]]++;
    }
  for (guint32 i = 0; i < n; i++)
    if (sizes[leaders[i]] < MIN_FOLDED)
      leaders[i] = i;
  return leaders;
}

static void
add_boxes (SwMapContents *contents, const SwModeGraph *graph, const Entrance *entrances)
{
  g_autofree guint32 *leaders = fold (graph, entrances);

  for (guint32 i = 0; i < graph->modes.length; i++)
    {
      const SwIndices *sources = &entrances[i].sources;
      SwMapBox *box;

      contents->boxes_of_modes[i] =
          leaders[i] == i ? contents->boxes.length : contents->boxes_of_modes[leaders[i]];
      if (leaders[i] == i)
        sw_vector_push (
            &contents->boxes,
            (SwMapBox){ .is_entered = sources->length > 0 || i == graph->start,
                        .depth = entrances[i].is_error ? SW_NONE : entrances[i].depth });
      box = &contents->boxes.items[contents->boxes_of_modes[i]];
      sw_vector_push (&box->modes, i);
      if (entrances[i].is_error)
        sw_indices_append (&box->error_sources, sources->items, sources->length);
    }
}

/* A box that only names another, and also jumps to it, needs no arrow for the first. */
static void
add_to_arrow (SwMapContents *contents, const SwModeGraph *graph, guint32 index)
{
  const SwModeJump *jump = &graph->jumps.items[index];
  SwMapArrow added = {
    contents->boxes_of_modes[jump->from], contents->boxes_of_modes[jump->to], jump->kind, { 0 }
  };

  if (added.from == added.to)
    return;
  for (guint32 i = 0; i < contents->arrows.length; i++)
    {
      SwMapArrow *arrow = &contents->arrows.items[i];

      if (arrow->from != added.from || arrow->to != added.to
          || (arrow->kind != added.kind && MAX (arrow->kind, added.kind) != SW_MODE_NAMED))
        continue;
      arrow->kind = MIN (arrow->kind, added.kind);
      sw_vector_push (&arrow->jumps, index);
      return;
    }
  sw_vector_push (&added.jumps, index);
  sw_vector_push (&contents->arrows, added);
}

SwMapContents
sw_map_contents_choose (const SwModeGraph *graph)
{
  SwMapContents contents = { .boxes_of_modes = g_new (guint32, graph->modes.length) };
  g_autofree Entrance *entrances = list_entrances (graph);

  add_boxes (&contents, graph, entrances);
  for (guint32 i = 0; i < graph->jumps.length; i++)
    {
      const SwModeJump *jump = &graph->jumps.items[i];
      SwMapBox *box = &contents.boxes.items[contents.boxes_of_modes[jump->from]];

      box->returns |= jump->kind == SW_MODE_RETURN;
      box->computes |= jump->kind == SW_MODE_COMPUTED;
      if (jump->to == SW_NONE || entrances[jump->to].is_error)
        continue;
      if (entrances[jump->to].is_hub && jump->kind == SW_MODE_GOTO
          && entrances[jump->from].depth >= entrances[jump->to].depth)
        sw_vector_push (&box->hubs, jump->to);
      else
        add_to_arrow (&contents, graph, i);
    }

  for (guint32 i = 0; i < contents.boxes.length; i++)
    sw_indices_make_set (&contents.boxes.items[i].hubs);
  for (guint32 i = 0; i < graph->modes.length; i++)
    {
      sw_indices_clear (&entrances[i].sources);
      sw_indices_clear (&entrances[i].error_sources);
    }
  return contents;
}

void
sw_map_contents_clear (SwMapContents *contents)
{
  for (guint32 i = 0; i < contents->boxes.length; i++)
    {
      sw_indices_clear (&contents->boxes.items[i].modes);
      sw_indices_clear (&contents->boxes.items[i].error_sources);
      sw_indices_clear (&contents->boxes.items[i].hubs);
    }
  for (guint32 i = 0; i < contents->arrows.length; i++)
    sw_indices_clear (&contents->arrows.items[i].jumps);
  sw_vector_clear (&contents->boxes);
  sw_vector_clear (&contents->arrows);
  g_free (contents->boxes_of_modes);
}
