#include "engine/syntax/notation-options.h"

static const char *const unmatched_ids[] = { NULL, "skip", "reject" };

const char *
sw_unmatched_get_id (SwUnmatched unmatched)
{
  return unmatched_ids[unmatched];
}

SwUnmatched
sw_unmatched_from_id (const char *id)
{
  SwUnmatched unmatched = SW_UNMATCHED_REJECT;

  while (unmatched != SW_UNMATCHED_DEFAULT && g_strcmp0 (id, unmatched_ids[unmatched]) != 0)
    unmatched--;
  return unmatched;
}

gboolean
sw_notation_options_equal (const SwNotationOptions *a, const SwNotationOptions *b)
{
  return a->as == b->as && a->unmatched == b->unmatched && a->columns == b->columns
         && a->search == b->search && a->ignore_case == b->ignore_case && a->depth == b->depth;
}
