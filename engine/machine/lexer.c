#include "engine/machine/lexer.h"

#include "engine/base/bisect.h"

guint32
sw_matcher_step (const SwMatcher *matcher, guint32 state, SwKey key)
{
  const SwMatcherEdge *edges = matcher->edges + matcher->first_edges[state];
  guint32 n_edges = matcher->first_edges[state + 1] - matcher->first_edges[state];
  guint32 at = SW_BISECT (i, n_edges, edges[i].high < key);

  return at < n_edges && edges[at].low <= key ? edges[at].target : SW_NONE;
}

gint64
sw_matcher_find_longest (const SwMatcher *matcher, const SwKey *keys, gsize n_keys, gsize *n_read)
{
  gint64 longest = -1;
  gsize length = 0;

  for (guint32 state = matcher->n_states > 0 ? 0 : SW_NONE; state != SW_NONE; length++)
    {
      longest = matcher->is_final[state] ? (gint64) length : longest;
      if (length == n_keys || (state = sw_matcher_step (matcher, state, keys[length])) == SW_NONE)
        break;
    }
  if (n_read != NULL)
    *n_read = length;
  return longest;
}
