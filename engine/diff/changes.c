/* The list of changes. */
#include "engine/diff/diff-private.h"

const char *
sw_change_kind_get_id (SwChangeKind kind)
{
  static const char *const ids[] = { "now-accepted", "now-rejected", "failure", "actions", "code" };

  G_STATIC_ASSERT (G_N_ELEMENTS (ids) == SW_N_CHANGE_KINDS);
  return ids[kind];
}

void
sw_change_free (SwChange *change)
{
  for (SwChangeRun *run = change->runs; run < change->runs + 2; run++)
    {
      sw_witness_free (run->witness);
      g_free (run->entry);
      g_strfreev (run->actions);
      g_free (run->step);
      g_free (run->recovery);
    }
  g_free (change->spelling.text);
  g_free (change->as_text.text);
  g_free (change->rule);
  g_free (change->code.name);
  g_free (change->code.definition);
  g_free (change);
}

gboolean
sw_change_overrides_code (const SwChange *change)
{
  const SwChangeRun *runs = change->runs;

  return runs[0].witness && (runs[0].witness->overrides_code || runs[1].witness->overrides_code);
}

const SwChange *
sw_diff_find_change (const SwDiff *diff, SwChangeKind kind)
{
  for (guint i = 0; i < diff->changes->len; i++)
    {
      const SwChange *change = diff->changes->pdata[i];

      if (change->kind == kind || kind == SW_N_CHANGE_KINDS)
        return change;
    }
  return NULL;
}

SwDiffAnswer
sw_diff_has_change (const SwDiff *diff, SwChangeKind kind)
{
  if (sw_diff_find_change (diff, kind))
    return SW_DIFF_YES;
  return diff->is_open[kind] ? SW_DIFF_MAYBE : SW_DIFF_NO;
}
