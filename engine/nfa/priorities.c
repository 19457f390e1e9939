#include "engine/nfa/priorities.h"

#include <stdlib.h>

/* A crossing: at some offset, a reading went from one operand of a site to another, or into
 * another round. */
typedef struct
{
  guint32 site;
  guint32 offset;
  guint32 outer; /* its latest crossing of a site around this one, or SW_NONE */
} Crossing;

/* How the reading that leads to an item got there. */
typedef struct
{
  guint32 site;     /* that read its last key; SW_NONE before the first */
  guint32 crossing; /* its latest, or SW_NONE */
} History;

/* Where a path stands among those that one operator merges, which it takes by rising rank. */
typedef struct
{
  guint32 site;
  gboolean is_fresh; /* the path enters the site with this key */
  guint64 rank;
} Level;

/* Sorted by these, the candidates are in the order of Ragel's merges. */
typedef struct
{
  SwNfaCandidate *candidate;
  const Level *levels; /* one for each operator around its key, the innermost first */
  guint32 n_levels;
} SortKey;

struct SwPriorityResolver
{
  SwNfaClosures *closures;
  const SwNfa *nfa;
  SW_VECTOR (History) histories; /* by item */
  SW_VECTOR (Crossing) crossings;
  SW_VECTOR (Level) levels;
  SW_VECTOR (SortKey) keys;
};

SwPriorityResolver *
sw_priority_resolver_new (SwNfaClosures *closures)
{
  SwPriorityResolver *resolver = g_new (SwPriorityResolver, 1);

  *resolver = (SwPriorityResolver){ .closures = closures, .nfa = closures->nfa };
  return resolver;
}

void
sw_priority_resolver_free (SwPriorityResolver *resolver)
{
  sw_vector_clear (&resolver->histories);
  sw_vector_clear (&resolver->crossings);
  sw_vector_clear (&resolver->levels);
  sw_vector_clear (&resolver->keys);
  g_free (resolver);
}

static History *
get_history (SwPriorityResolver *resolver, guint32 item)
{
  while (resolver->histories.length <= item)
    sw_vector_push (&resolver->histories, (History){ SW_NONE, SW_NONE });
  return &resolver->histories.items[item];
}

/* The deepest site that holds the last key and the path on from it; SW_NONE at the start. */
static guint32
find_crossed_site (const SwPriorityResolver *resolver, History history, const SwNfaPath *path)
{
  return history.site == SW_NONE
             ? SW_NONE
             : sw_nfa_find_common_site (resolver->nfa, path->extent, history.site);
}

/* The first of a chain of crossings whose site holds this one, or SW_NONE. */
static guint32
find_crossing (const SwPriorityResolver *resolver, guint32 crossing, guint32 site)
{
  while (crossing != SW_NONE
         && (site == SW_NONE
             || !sw_nfa_site_holds (resolver->nfa, resolver->crossings.items[crossing].site, site)))
    crossing = resolver->crossings.items[crossing].outer;
  return crossing;
}

void
sw_priority_resolver_follow (SwPriorityResolver *resolver, SwNfaCandidate candidate, guint32 item,
                             guint32 offset)
{
  const SwNfa *nfa = resolver->nfa;
  const SwNfaPath *path = &resolver->closures->paths.items[candidate.path];
  History history;
  guint32 crossed;

  if (get_history (resolver, item)->site != SW_NONE)
    return;
  history = *get_history (resolver, candidate.item);
  crossed = find_crossed_site (resolver, history, path);
  if (crossed != SW_NONE && crossed != history.site)
    {
      guint32 outer = find_crossing (resolver, history.crossing, nfa->sites.items[crossed].parent);

      sw_vector_push (&resolver->crossings, (Crossing){ crossed, offset, outer });
      history.crossing = resolver->crossings.length - 1;
    }
  history.site = nfa->nodes.items[path->node].site;
  *get_history (resolver, item) = history;
}

static void
add_level (SwPriorityResolver *resolver, guint32 site, gboolean is_fresh, guint32 major,
           guint32 minor)
{
  sw_vector_push (&resolver->levels, (Level){ site, is_fresh, (guint64) major << 32 | minor });
}

/* Adds a candidate's levels. An operator takes its operands from left to right, and of the readings
 * inside one, those that entered last come first. A repetition takes its first round first, and
 * joins each round's own edges with those that begin the next. */
static void
list_levels (SwPriorityResolver *resolver, SwNfaCandidate candidate, guint32 offset)
{
  const SwNfaSite *sites = resolver->nfa->sites.items;
  const SwNfaPath *path = &resolver->closures->paths.items[candidate.path];
  History history = *get_history (resolver, candidate.item);
  guint32 crossed = find_crossed_site (resolver, history, path);
  guint32 crossing = history.crossing;
  guint32 child = resolver->nfa->nodes.items[path->node].site;
  gboolean is_fresh = child != crossed;

  for (guint32 site; (site = sites[child].parent) != SW_NONE; child = site)
    {
      const Crossing *last;
      guint32 age;

      is_fresh &= site != crossed;
      /* An operator with one operand and no rounds merges nothing. */
      if (sites[child].end == sites[site].end && child == site + 1
          && !sw_expr_has_rounds (sites[site].expr))
        continue;
      if (is_fresh)
        {
          add_level (resolver, site, TRUE, child, 0);
          continue;
        }
      crossing = find_crossing (resolver, crossing, site);
      last = crossing != SW_NONE ? &resolver->crossings.items[crossing] : NULL;
      age = offset + 1 - (last != NULL ? MIN (last->offset, offset) : 0);
      if (!sw_expr_has_rounds (sites[site].expr))
        {
          add_level (resolver, site, FALSE, child, site == crossed ? 0 : age);
          continue;
        }
      add_level (resolver, site, FALSE, site == crossed, 0);
      add_level (resolver, site, FALSE, 0, last != NULL && last->site == site ? age : 0);
    }
}

/* The outermost operator has depth 0. Below the innermost, all have the last rank. */
static guint64
get_rank (const SortKey *key, guint32 depth)
{
  return depth < key->n_levels ? key->levels[key->n_levels - 1 - depth].rank : G_MAXUINT64;
}

/* The first depth from this one on where two keys differ, or SW_NONE. */
static guint32
find_difference (const SortKey *a, const SortKey *b, guint32 depth)
{
  for (; depth < MAX (a->n_levels, b->n_levels); depth++)
    if (get_rank (a, depth) != get_rank (b, depth))
      return depth;
  return SW_NONE;
}

static int
compare_keys (const void *a, const void *b)
{
  guint32 depth = find_difference (a, b, 0);

  return depth == SW_NONE ? 0 : get_rank (a, depth) < get_rank (b, depth) ? -1 : 1;
}

/* The index, plus one, of a name's last priority inside a site, among the first length of a list.
 * 0 if there is none. */
static guint32
find_name (const SwNfa *nfa, guint32 site, const guint32 *list, guint32 length, guint32 name)
{
  const SwNfaTag *tags = nfa->tags.items;

  while (length > 0
         && (tags[list[length - 1]].name != name
             || !sw_nfa_site_holds (nfa, site, tags[list[length - 1]].site)))
    length--;
  return length;
}

/* Positive if the first set of priorities wins at an operator, and negative if the second does. The
 * lowest name whose values differ decides. Where both paths enter the site, a priority that they
 * share is from leaving it, and was added after they met. */
static int
compare_priorities (const SwPriorityResolver *resolver, const Level *level, guint32 a, guint32 b)
{
  const SwNfaTag *tags = resolver->nfa->tags.items;
  guint32 lengths[2];
  const guint32 *first = sw_interner_get (&resolver->closures->tag_sets, a, &lengths[0]);
  const guint32 *second = sw_interner_get (&resolver->closures->tag_sets, b, &lengths[1]);
  guint32 lowest = SW_NONE;
  int order = 0;

  for (guint32 n = 0; a != b && lengths[1] > 0 && n < lengths[0]; n++)
    {
      guint32 name = tags[first[n]].name;
      guint32 i = lengths[0] + 1;
      guint32 j = lengths[1] + 1;

      do
        {
          i = find_name (resolver->nfa, level->site, first, i - 1, name);
          j = find_name (resolver->nfa, level->site, second, j - 1, name);
        }
      while (level->is_fresh && i > 0 && j > 0 && first[i - 1] == second[j - 1]);
      if (i == 0 || j == 0 || name >= lowest
          || tags[first[i - 1]].value == tags[second[j - 1]].value)
        continue;
      lowest = name;
      order = tags[first[i - 1]].value > tags[second[j - 1]].value ? 1 : -1;
    }
  return order;
}

static void
rule_out (const SortKey *first, const SortKey *end)
{
  for (; first < end; first++)
    first->candidate->path = SW_NONE;
}

/* Merges the candidates [first, end), whose keys agree above a depth. Returns the winners'
 * priorities. */
static guint32
merge (SwPriorityResolver *resolver, const SortKey *first, const SortKey *end, guint32 depth)
{
  guint32 merged = 0;

  if ((depth = find_difference (first, end - 1, depth)) == SW_NONE)
    {
      for (; first < end; first++)
        merged =
            sw_interner_unite (&resolver->closures->tag_sets, merged,
                               resolver->closures->paths.items[first->candidate->path].priorities);
      return merged;
    }
  for (const SortKey *group = first, *next = first; group < end; group = next)
    {
      guint32 own;
      int order;

      while (next < end && get_rank (next, depth) == get_rank (group, depth))
        next++;
      own = merge (resolver, group, next, depth + 1);
      order =
          compare_priorities (resolver, &first->levels[first->n_levels - 1 - depth], merged, own);
      if (order != 0)
        rule_out (order > 0 ? group : first, order > 0 ? next : group);
      merged = order > 0   ? merged
               : order < 0 ? own
                           : sw_interner_unite (&resolver->closures->tag_sets, merged, own);
    }
  return merged;
}

/* Whether some name of a priority has two values among the candidates. */
static gboolean
has_conflict (SwPriorityResolver *resolver, const SwNfaCandidate *candidates, guint32 n_candidates)
{
  const SwNfaTag *tags = resolver->nfa->tags.items;
  guint32 all = 0;
  guint32 last = 0;
  guint32 length;
  const guint32 *list;
  gboolean has_two = FALSE;

  for (const SwNfaCandidate *candidate = candidates; candidate < candidates + n_candidates;
       candidate++)
    {
      guint32 own = candidate->path != SW_NONE
                        ? resolver->closures->paths.items[candidate->path].priorities
                        : 0;

      if (own == 0 || own == last)
        continue;
      has_two |= last != 0;
      all = sw_interner_unite (&resolver->closures->tag_sets, all, last = own);
    }
  list = sw_interner_get (&resolver->closures->tag_sets, all, &length);
  resolver->nfa->context->budget -= length;
  for (guint32 i = 0; has_two && i < length; i++)
    for (guint32 j = 0; j < i; j++)
      if (tags[list[i]].name == tags[list[j]].name && tags[list[i]].value != tags[list[j]].value)
        return TRUE;
  return FALSE;
}

void
sw_priority_resolver_apply (SwPriorityResolver *resolver, SwNfaCandidate *candidates,
                            guint32 n_candidates, guint32 offset)
{
  const Level *levels;

  if (!has_conflict (resolver, candidates, n_candidates))
    return;
  resolver->levels.length = resolver->keys.length = 0;
  for (SwNfaCandidate *candidate = candidates; candidate < candidates + n_candidates; candidate++)
    if (candidate->path != SW_NONE)
      {
        guint32 first = resolver->levels.length;

        list_levels (resolver, *candidate, offset);
        sw_vector_push (&resolver->keys,
                        (SortKey){ candidate, NULL, resolver->levels.length - first });
      }
  levels = resolver->levels.items;
  for (guint32 i = 0; i < resolver->keys.length; levels += resolver->keys.items[i++].n_levels)
    resolver->keys.items[i].levels = levels;
  qsort (resolver->keys.items, resolver->keys.length, sizeof (SortKey), compare_keys);
  merge (resolver, resolver->keys.items, resolver->keys.items + resolver->keys.length, 0);
  resolver->nfa->context->budget -= resolver->levels.length / 2;
}
