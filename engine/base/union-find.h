/* Disjoint sets of the numbers below some n, as a forest with path halving. The forest is an array
 * of parents, in which a root is its own. */
#pragma once

#include <glib.h>

/* Each number starts in a set of its own. The caller frees the result with g_free(). */
static inline guint32 *
sw_union_find_new (guint32 n)
{
  guint32 *parents = g_new (guint32, n + 1);

  for (guint32 i = 0; i < n; i++)
    parents[i] = i;
  return parents;
}

/* The member that stands for the set. */
static inline guint32
sw_union_find_get_root (guint32 *parents, guint32 member)
{
  while (parents[member] != member)
    {
      parents[member] = parents[parents[member]];
      member = parents[member];
    }
  return member;
}

/* Merges two sets, under the root of the second. Returns whether they were apart. */
static inline gboolean
sw_union_find_merge (guint32 *parents, guint32 first, guint32 second)
{
  first = sw_union_find_get_root (parents, first);
  second = sw_union_find_get_root (parents, second);
  parents[first] = second;
  return first != second;
}
