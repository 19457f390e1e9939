#include "engine/parse/endings.h"

#include "engine/parse/onward.h"

#include "engine/base/bisect.h"

/* The paths of an item that accept, one at a time. Start with *path at SW_NONE. Returns the last
 * node of the next, or NULL. */
static const SwNfaNode *
next_accepting (SwParseSubsets *self, const SwParseSubset *subset, guint32 item, guint32 *path)
{
  SwNfaClosures *closures = &subset->instance->closures;
  guint32 count;
  guint32 first =
      sw_nfa_closures_get (closures, sw_parse_subsets_get_item (self, subset, item)->node, &count);

  for (*path = *path == SW_NONE ? first : *path + 1; *path < first + count; ++*path)
    {
      const SwNfaNode *node = &closures->nfa->nodes.items[closures->paths.items[*path].node];

      if (node->kind == SW_NFA_ACCEPT)
        return node;
    }
  return NULL;
}

/* is_chosen is by item; NULL chooses all. */
static guint32
accept_some (SwParseSubsets *self, guint32 number, guint32 pattern, const gboolean *is_chosen)
{
  const SwParseSubset *subset = &self->subsets.items[number];
  guint32 first_edge = self->edges.length;
  const SwNfaNode *node;

  for (guint32 item = 0; number != SW_LOST_SUBSET && item < subset->n_items; item++)
    for (guint32 path = SW_NONE; (node = next_accepting (self, subset, item, &path)) != NULL;)
      if (node->other == pattern && (is_chosen == NULL || is_chosen[item]))
        {
          guint32 move = sw_parse_subsets_get_move (self, subset, item, path);

          sw_vector_push (&self->edges, (SwParseEdge){ item, 0, move, path });
        }
  return self->edges.length > first_edge
             ? sw_parse_subsets_add_transition (self, number, SW_NONE, first_edge)
             : SW_NONE;
}

guint32
sw_parse_subsets_accept (SwParseSubsets *self, guint32 subset, guint32 pattern)
{
  SwParseSubset *own = &self->subsets.items[subset];

  if (own->accepted_pattern != pattern)
    own->acceptance = accept_some (self, subset, own->accepted_pattern = pattern, NULL);
  return own->acceptance;
}

void
sw_parse_subsets_list_matches (SwParseSubsets *self, guint32 number, SwIndices *patterns)
{
  const SwParseSubset *subset = &self->subsets.items[number];
  const SwNfaNode *node;

  for (guint32 item = 0; number != SW_LOST_SUBSET && item < subset->n_items; item++)
    for (guint32 path = SW_NONE; (node = next_accepting (self, subset, item, &path)) != NULL;)
      if (node->other != 0)
        sw_vector_push (patterns, node->other);
}

static guint32
count_open (const SwParseSubsets *self, const SwParseSubset *subset, guint32 item)
{
  guint32 site = sw_parse_subsets_get_item (self, subset, item)->site;

  return site != SW_NONE ? subset->instance->sites[site].n_nodes : 0;
}

guint32
sw_parse_subsets_count_unfinished (SwParseSubsets *self, guint32 number, guint32 item)
{
  SwList onward = sw_parse_subsets_get_list (self, sw_parse_subsets_list_onward (self, number));
  const SwParseSubset *subset = &self->subsets.items[number];
  guint32 site = sw_parse_subsets_get_item (self, subset, item)->site;
  guint32 n_unfinished = 0;

  for (gsize i = SW_BISECT (j, onward.length / 2, onward.items[(gsize) 2 * j] < item);
       site != SW_NONE && 2 * i < onward.length && onward.items[2 * i] == item; i++)
    {
      const SwParseInstance *instance = subset->instance;
      guint32 extent = instance->closures.paths.items[onward.items[2 * i + 1]].extent;

      n_unfinished =
          MAX (n_unfinished,
               instance->sites[sw_nfa_find_common_site (instance->nfa, site, extent)].n_nodes);
    }
  return n_unfinished;
}

static guint32
get_stopping_move (SwParseSubsets *self, guint32 number, guint32 item)
{
  guint32 n_unfinished = sw_parse_subsets_count_unfinished (self, number, item);
  g_auto (SwIndices) move = { 0 };

  for (guint32 depth = count_open (self, &self->subsets.items[number], item); depth > 0; depth--)
    sw_vector_push (&move, depth > n_unfinished ? SW_MOVE_CLOSE : SW_MOVE_ABANDON);
  return move.length > 0 ? sw_interner_add (&self->lists, move.items, move.length) : 0;
}

static guint32
stop_some (SwParseSubsets *self, guint32 number, const gboolean *is_chosen)
{
  guint32 first_edge = self->edges.length;

  for (guint32 item = 0; item < self->subsets.items[number].n_items; item++)
    if (is_chosen == NULL || is_chosen[item])
      {
        guint32 move = get_stopping_move (self, number, item);

        sw_vector_push (&self->edges, (SwParseEdge){ item, 0, move, SW_NONE });
      }
  return sw_parse_subsets_add_transition (self, number, SW_NONE, first_edge);
}

guint32
sw_parse_subsets_stop (SwParseSubsets *self, guint32 subset)
{
  return stop_some (self, subset, NULL);
}

static gboolean
runs_action (const SwNfaClosures *closures, guint32 path, guint32 action)
{
  const SwNfaTag *tag;

  for (guint32 i = 0; (tag = sw_nfa_path_get_tag (closures, &closures->paths.items[path], i)); i++)
    if (tag->kind == SW_TAG_ACTION && tag->embedding->action->index == action)
      return TRUE;
  return FALSE;
}

guint32
sw_parse_subsets_jump (SwParseSubsets *self, guint32 transition, guint32 action,
                       gboolean *is_complete)
{
  SwParseTransition last = self->transitions.items[transition];
  const SwParseSubset *subset = &self->subsets.items[last.target];
  g_autofree gboolean *has_run = g_new0 (gboolean, subset->n_items);
  const gboolean *is_chosen = NULL;
  guint32 ending = SW_NONE;

  /* No path has the action if it is a state's own, and then it ends all readings alike. */
  for (guint32 i = last.first_edge; subset->instance != NULL && i < last.end_edge; i++)
    if (runs_action (&subset->instance->closures, self->edges.items[i].path, action))
      {
        has_run[self->edges.items[i].to] = TRUE;
        is_chosen = has_run;
      }
  if (subset->instance != NULL && !subset->instance->is_scanner)
    ending = accept_some (self, last.target, 0, is_chosen);
  *is_complete = ending != SW_NONE;
  return *is_complete ? ending : stop_some (self, last.target, is_chosen);
}
