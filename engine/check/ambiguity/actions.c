#include "engine/check/ambiguity/actions.h"

SwWeight
sw_embedding_weigh (const SwChecker *checker, const SwEmbedding *embedding)
{
  SwWeight weight = sw_action_get_traits (checker, embedding->action->index)->weight;

  /* An empty action in the file that embeds it stands for code that is yet to be written. */
  return weight == SW_WEIGHT_NONE && embedding->span.source == embedding->action->span.source
             ? SW_WEIGHT_FULL
             : weight;
}

SwVariableUse
sw_action_find_use (const SwChecker *checker, guint32 action, guint32 writer)
{
  const SwActionEffects *effects = checker->effects->actions;
  SwVariableUse use = SW_USE_NONE;

  for (const char *const *name = effects[writer].writes; *name != NULL; name++)
    if (action != writer && g_strv_contains (effects[action].reads, *name))
      return effects[action].traits.guards_itself ? SW_USE_MAY_READ : SW_USE_READS;
    else if (g_strv_contains (effects[action].writes, *name))
      use = SW_USE_WRITES;
  return use;
}

SwVariableUse
sw_overlap_find_use (const SwOverlap *overlap, guint side, guint32 from, guint32 to, guint32 writer)
{
  SwVariableUse use = SW_USE_NONE;
  const SwNfaTag *tag;

  for (guint32 at = from; at < to && use == SW_USE_NONE; at++)
    for (guint32 i = 0; use == SW_USE_NONE && (tag = sw_overlap_get_tag (overlap, side, at, i));
         i++)
      if (tag->embedding != NULL && tag->embedding->action != NULL)
        use = sw_action_find_use (overlap->checker, tag->embedding->action->index, writer);
  return use;
}
