#include "engine/host/effects.h"

#include "engine/host/eval/runtime.h"

SwEffects *
sw_effects_ref (SwEffects *effects)
{
  return g_atomic_rc_box_acquire (effects);
}

static void
effects_clear (gpointer data)
{
  SwEffects *effects = data;

  g_clear_pointer (&effects->runtime, sw_runtime_free);
  g_ptr_array_unref (effects->sources);
  sw_machine_unref (effects->machine);
  sw_arena_free (effects->arena);
}

void
sw_effects_unref (SwEffects *effects)
{
  g_atomic_rc_box_release_full (effects, effects_clear);
}

gboolean
sw_effects_include (const SwEffects *effects, SwEffectKind kind)
{
  for (guint32 i = 0; i < effects->machine->n_actions; i++)
    for (guint32 j = 0; effects->machine->actions[i].is_used && j < effects->actions[i].n_effects;
         j++)
      if (effects->actions[i].effects[j].kind == kind)
        return TRUE;
  return FALSE;
}
