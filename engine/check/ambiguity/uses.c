#include "engine/check/ambiguity/uses.h"

SwUse
sw_action_find_use (SwChecker *checker, guint32 action, guint32 writer)
{
  const SwActionEffects *effects = checker->effects->actions;
  SwUse use = SW_USE_NONE;

  for (const char *const *name = effects[writer].writes; *name != NULL; name++)
    if (action != writer && g_strv_contains (effects[action].reads, *name))
      return sw_checker_get_traits (checker, action)->is_latched ? SW_USE_ASKS : SW_USE_READS;
    else if (g_strv_contains (effects[action].writes, *name))
      use = SW_USE_WRITES;
  return use;
}

SwUse
sw_reading_find_use (const SwThreads *threads, const SwIndices *reading, guint32 from, guint32 to,
                     guint32 writer)
{
  SwUse use = SW_USE_NONE;

  for (guint32 i = from; i < to && use == SW_USE_NONE; i++)
    {
      const SwMove *move = sw_hop_get_move (threads, reading->items[i]);
      const SwTag *tag;

      for (guint32 t = 0; use == SW_USE_NONE && (tag = sw_move_get_tag (&threads->moves, move, t));
           t++)
        if (tag->embedding != NULL && tag->embedding->action != NULL)
          use = sw_action_find_use (threads->checker, tag->embedding->action->index, writer);
    }
  return use;
}

guint32
sw_reading_find_last_use (const SwThreads *threads, const SwIndices *reading, guint32 before,
                          guint32 writer)
{
  while (before-- > 0)
    if (sw_reading_find_use (threads, reading, before, before + 1, writer) != SW_USE_NONE)
      return before;
  return SW_NONE;
}

gboolean
sw_action_is_read (SwChecker *checker, guint32 writer)
{
  for (guint32 i = 0; i < checker->spec->n_actions; i++)
    {
      SwUse use = sw_action_find_use (checker, i, writer);

      if (checker->machine->actions[i].is_used && (use == SW_USE_READS || use == SW_USE_ASKS))
        return TRUE;
    }
  return FALSE;
}

gboolean
sw_reading_resets (const SwThreads *threads, const SwIndices *reading, guint32 writer)
{
  for (guint32 i = 0; i < reading->length; i++)
    {
      const SwMove *move = sw_hop_get_move (threads, reading->items[i]);
      const SwTag *tag;

      for (guint32 t = 0; (tag = sw_move_get_tag (&threads->moves, move, t)) != NULL; t++)
        if (tag->kind == SW_TAG_ACTION && tag->embedding->action->index != writer
            && sw_action_find_use (threads->checker, tag->embedding->action->index, writer)
                   == SW_USE_WRITES)
          return TRUE;
    }
  return FALSE;
}
