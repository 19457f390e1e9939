#include "engine/search/lookback.h"

#define MAX_LOOKBACK 8

/* How far before the variable that it starts from an action can leave the next key to be read.
 * Moves from p add up, unless a jump or another arm of a branch comes between them. */
static gint64
find_action_lookback (const SwActionEffects *action, gboolean ends_token)
{
  gint64 at_first = ends_token ? 0 : -1;
  gint64 back = at_first;
  gint64 most = 0;

  for (guint32 i = 0; i < action->n_effects; i++)
    {
      const SwEffect *effect = &action->effects[i];
      gint64 distance = -CLAMP (effect->place.offset, -MAX_LOOKBACK, MAX_LOOKBACK)
                        + (effect->kind == SW_EFFECT_EXEC);

      if (effect->kind == SW_EFFECT_MOVE || effect->kind == SW_EFFECT_EXEC)
        back = distance + (effect->place.base == SW_BASE_P ? back : -1);
      else if (effect->kind >= SW_EFFECT_GOTO && effect->kind != SW_EFFECT_BRANCH)
        back = at_first;
      most = MAX (most, back);
    }
  return most;
}

guint
sw_find_lookback (const SwEffects *effects)
{
  const SwMachine *machine = effects->machine;
  gint64 most = 0;

  for (guint32 i = 0; i < machine->n_actions; i++)
    if (machine->actions[i].is_used)
      most = MAX (most, find_action_lookback (&effects->actions[i], FALSE));
  for (guint32 i = 0; i < machine->n_actions; i++)
    {
      const SwAction *action = &machine->actions[i];
      guint32 user = action->kind == SW_ACTION_NEXT
                         ? sw_machine_get_pattern_action (machine, action->pattern)
                         : SW_NONE;

      if (user != SW_NONE && action->is_used)
        most = MAX (most, find_action_lookback (&effects->actions[user], TRUE));
    }
  return (guint) MIN (most, MAX_LOOKBACK);
}
