#include "engine/nfa/closure.h"

#include "engine/base/bisect.h"

/* Of the paths from one node to another, this many are followed. */
#define MAX_VISITS 12

/* A path that has got to a node. */
typedef struct
{
  guint32 node;
  guint32 nodes;     /* a cell: those before this one */
  guint32 tags;      /* a set */
  guint32 n_tagged;  /* how many nodes gave it those, if rules are kept */
  guint32 loop;      /* the last loop node that it went back from, or SW_NONE */
  guint32 extent;    /* the deepest site that holds all of it */
  gboolean in_round; /* it has begun a round, which may not end before a key is read */
  guint32 earlier;   /* the visit of the same node before this one, plus one */
} Visit;

typedef SW_VECTOR (Visit) Visits;

void
sw_nfa_closures_init (SwNfaClosures *closures, const SwNfa *nfa)
{
  *closures = (SwNfaClosures){ .nfa = nfa };
  closures->firsts = g_new0 (guint32, nfa->nodes.length);
  closures->counts = g_new0 (guint32, nfa->nodes.length);
  closures->visits = g_new0 (guint32, nfa->nodes.length);
  sw_vector_reserve (&closures->scratch, 1);
  sw_interner_add (&closures->tag_sets, closures->scratch.items, 0);
}

void
sw_nfa_closures_clear (SwNfaClosures *closures)
{
  sw_vector_clear (&closures->paths);
  sw_vector_clear (&closures->cells);
  sw_interner_clear (&closures->tag_sets);
  sw_indices_clear (&closures->scratch);
  g_free (closures->firsts);
  g_free (closures->counts);
  g_free (closures->visits);
}

guint32
sw_nfa_skip_exits (const SwNfa *nfa, guint32 node)
{
  const SwNfaNode *nodes = nfa->nodes.items;

  while (node != SW_NONE && nodes[node].kind == SW_NFA_EPSILON && nodes[node].tags == SW_NONE
         && (nodes[node].next == SW_NONE
             || sw_nfa_site_holds (nfa, nodes[nodes[node].next].site, nodes[node].site)))
    node = nodes[node].next;
  return node != SW_NONE ? node : nfa->sink;
}

static guint32
add_tags (SwNfaClosures *closures, guint32 set, guint32 cell)
{
  const SwNfa *nfa = closures->nfa;
  guint32 length;
  const guint32 *tags = sw_interner_get (&closures->tag_sets, set, &length);

  closures->scratch.length = 0;
  sw_indices_append (&closures->scratch, tags, length);
  for (; cell != SW_NONE; cell = nfa->cells.items[cell].next)
    sw_vector_push (&closures->scratch, nfa->cells.items[cell].value);
  sw_indices_make_set (&closures->scratch);
  nfa->context->budget -= closures->scratch.length;
  return sw_interner_add (&closures->tag_sets, closures->scratch.items, closures->scratch.length);
}

static guint64
count_keys (const SwNfa *nfa, const SwNfaNode *node)
{
  guint32 class = sw_nfa_context_get_class (nfa->context, sw_nfa_get_expr (nfa, node->site));
  const SwKeys *keys = &nfa->context->keys.sets.items[class != SW_NONE ? class : node->keys];

  return sw_keys_count (keys, G_MININT32, G_MAXINT32);
}

static void
add_path (SwNfaClosures *closures, guint32 extent, guint32 node, guint32 nodes, guint32 set)
{
  const SwNfa *nfa = closures->nfa;
  const SwNfaNode *last = &nfa->nodes.items[node];
  SwNfaPath path = { node,  sw_nfa_skip_exits (nfa, last->next),
                     nodes, extent,
                     set,   .width = last->kind == SW_NFA_KEY ? count_keys (nfa, last) : 0 };
  guint32 length;
  const guint32 *tags = sw_interner_get (&closures->tag_sets, set, &length);

  closures->scratch.length = 0;
  for (guint32 i = 0; i < length; i++)
    {
      const SwNfaTag *tag = &nfa->tags.items[tags[i]];

      if (tag->kind == SW_TAG_RULE
          || (tag->is_for_skip && sw_nfa_site_holds (nfa, tag->site, last->site)))
        continue;
      if (tag->kind == SW_TAG_PRIORITY)
        sw_vector_push (&closures->scratch, tags[i]);
      else if (tag->kind == SW_TAG_CONDITION)
        path.flags |= SW_PATH_HAS_CONDITION;
      else if (tag->kind == SW_TAG_TERMINATOR)
        path.flags |= SW_PATH_HAS_TERMINATOR;
      else if (nfa->context->control->actions[tag->embedding->action->index] & SW_CONTROL_JUMPS)
        path.flags |= SW_PATH_HAS_ACTION | SW_PATH_JUMPS;
      else
        path.flags |= SW_PATH_HAS_ACTION;
    }
  if (closures->scratch.length > 0)
    {
      path.flags |= SW_PATH_HAS_PRIORITY;
      path.priorities =
          sw_interner_add (&closures->tag_sets, closures->scratch.items, closures->scratch.length);
    }
  sw_vector_push (&closures->paths, path);
}

static gboolean
has_tag (const SwNfaClosures *closures, guint32 set, guint32 tag)
{
  guint32 length;
  const guint32 *tags = sw_interner_get (&closures->tag_sets, set, &length);
  guint32 place = SW_BISECT (i, length, tags[i] < tag);

  return place < length && tags[place] == tag;
}

/* Whether, for some tag of a set, a visit differs from all earlier ones in having it or not. */
static gboolean
stands_alone (const SwNfaClosures *closures, const Visits *done, const Visit *visit, guint32 set)
{
  guint32 length;
  const guint32 *tags = sw_interner_get (&closures->tag_sets, set, &length);

  for (const guint32 *tag = tags; tag < tags + length; tag++)
    {
      gboolean has_it = has_tag (closures, visit->tags, *tag);
      guint32 i = visit->earlier;

      while (i != 0 && has_tag (closures, done->items[i - 1].tags, *tag) != has_it)
        i = done->items[i - 1].earlier;
      if (i == 0)
        return TRUE;
    }
  return FALSE;
}

/* Whether a path should go on from a node that earlier ones have visited. A parse tree must know
 * which rules some paths have and which all have, so a path that changes either always does. */
static gboolean
is_new (const SwNfaClosures *closures, const Visits *done, const Visit *visit)
{
  const SwNfaOptions *options = &closures->nfa->context->options;
  guint n_equal = 0;
  guint n = 0;

  for (guint32 i = visit->earlier; i != 0; i = done->items[i - 1].earlier, n++)
    {
      const Visit *other = &done->items[i - 1];

      n_equal += other->tags == visit->tags && other->n_tagged == visit->n_tagged
                 && other->loop == visit->loop && other->in_round == visit->in_round;
    }
  if (n < MAX_VISITS)
    return n_equal < (options->keeps_equal_paths ? 2U : 1U);
  return options->keeps_rules
         && (stands_alone (closures, done, visit, visit->tags)
             || stands_alone (closures, done, visit, done->items[visit->earlier - 1].tags));
}

static void
push_visit (Visits *pending, Visit visit, guint32 node)
{
  visit.node = node;
  if (node != SW_NONE)
    sw_vector_push (pending, visit);
}

/* A depth-first search. */
static void
find_paths (SwNfaClosures *closures, guint32 start)
{
  const SwNfa *nfa = closures->nfa;
  Visits pending = { 0 };
  Visits done = { 0 };

  push_visit (&pending,
              (Visit){ .nodes = SW_NONE, .loop = SW_NONE, .extent = nfa->nodes.items[start].site },
              start);
  while (pending.length > 0)
    {
      Visit visit = pending.items[--pending.length];
      const SwNfaNode *node = &nfa->nodes.items[visit.node];

      visit.earlier = closures->visits[visit.node];
      if ((node->kind == SW_NFA_LOOP && visit.in_round) || !is_new (closures, &done, &visit))
        continue;
      sw_vector_push (&done, visit);
      closures->visits[visit.node] = done.length;
      sw_vector_push (&closures->cells, (SwNfaCell){ visit.node, visit.nodes });
      visit.nodes = closures->cells.length - 1;
      visit.extent = sw_nfa_find_common_site (nfa, visit.extent, node->site);
      visit.in_round |= node->kind == SW_NFA_ROUND;
      if (node->tags != SW_NONE)
        visit.tags = add_tags (closures, visit.tags, node->tags);
      visit.n_tagged += node->tags != SW_NONE && nfa->context->options.keeps_rules;

      if (node->kind == SW_NFA_KEY || node->kind == SW_NFA_ACCEPT)
        {
          add_path (closures, visit.extent, visit.node, visit.nodes, visit.tags);
          continue;
        }
      push_visit (&pending, visit, node->other);
      if (node->kind == SW_NFA_LOOP && nfa->context->options.tells_rounds_apart)
        visit.loop = visit.node;
      push_visit (&pending, visit, node->next);
    }
  for (guint32 i = 0; i < done.length; i++)
    closures->visits[done.items[i].node] = 0;
  nfa->context->budget -= 2 * done.length;
  sw_vector_clear (&pending);
  sw_vector_clear (&done);
}

guint32
sw_nfa_closures_get (SwNfaClosures *closures, guint32 node, guint32 *count)
{
  if (closures->firsts[node] == 0)
    {
      closures->firsts[node] = closures->paths.length + 1;
      find_paths (closures, node);
      closures->counts[node] = closures->paths.length + 1 - closures->firsts[node];
    }
  *count = closures->counts[node];
  return closures->firsts[node] - 1;
}

const SwNfaTag *
sw_nfa_path_get_tag (const SwNfaClosures *closures, const SwNfaPath *path, guint32 index)
{
  guint32 length;
  const guint32 *tags = sw_interner_get (&closures->tag_sets, path->tags, &length);

  return index < length ? &closures->nfa->tags.items[tags[index]] : NULL;
}

gboolean
sw_nfa_path_is_allowed (const SwNfaClosures *closures, const SwNfaPath *path, guint32 conditions,
                        guint32 outcome, guint32 ignored)
{
  const SwNfa *nfa = closures->nfa;
  const SwMachine *machine = nfa->context->compilation->machine;
  const SwList *tested = &machine->lists[machine->condition_sets[conditions].actions];
  const SwNfaTag *tag;

  for (guint32 i = 0; (tag = sw_nfa_path_get_tag (closures, path, i)) != NULL; i++)
    {
      /* Unlike an entering action, inwhen does not reach past a part that is skipped. */
      if (tag->kind != SW_TAG_CONDITION
          || (tag->embedding->place == SW_AT_START
              && !sw_nfa_site_holds (nfa, tag->site, nfa->nodes.items[path->node].site)))
        continue;
      for (guint32 bit = 0; bit < tested->length; bit++)
        if (tested->items[bit] == tag->embedding->action->index && (ignored >> bit & 1) == 0
            && (outcome >> bit & 1) == (tag->embedding->is_negated != FALSE))
          return FALSE;
    }
  return TRUE;
}
