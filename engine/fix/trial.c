#include "engine/fix/trial.h"

#include "engine/check/check.h"
#include "engine/fix/costs.h"

/* An edit that multiplies the states is no fix, and is given up early. */
#define MAX_GROWTH 8
#define MIN_STATES 20000

SwCompilation *
sw_compile_edited (const SwCompilation *compilation, const SwEdit *edit, const SwLimits *limits,
                   GCancellable *cancellable)
{
  const GPtrArray *sources = compilation->machine->sources;
  g_autoptr (GPtrArray) edited = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_source_unref);

  for (guint i = 0; i < sources->len; i++)
    g_ptr_array_add (edited, sw_edit_apply (edit, sources->pdata[i]));
  return sw_compile_again (compilation, edited, limits, cancellable);
}

static gboolean
is_same_fault (const SwEdit *edit, const SwFault *after, SwFindingKind kind, SwSpan span)
{
  if (after->kind != kind || span.source == NULL || after->span.source == NULL)
    return after->kind == kind && span.source == after->span.source;
  return g_str_equal (span.source->path, after->span.source->path)
         && sw_edit_maps_back (edit, span.source, after->span.start, span.start)
         && sw_edit_maps_back (edit, span.source, after->span.end, span.end);
}

/* Both reports have their faults in much the same order, so the look starts at the last match. */
static gboolean
was_there (const SwReport *before, const SwEdit *edit, const SwFault *after, guint *last)
{
  for (guint i = 0; i < before->faults->len; i++, *last = (*last + 1) % before->faults->len)
    {
      const SwFault *old = &g_array_index (before->faults, SwFault, *last);

      if (old->severity >= after->severity && is_same_fault (edit, after, old->kind, old->span))
        return TRUE;
    }
  return FALSE;
}

static gboolean
is_better (const SwReport *before, const SwReport *after, const SwFinding *finding,
           const SwEdit *edit)
{
  for (guint i = 0, last = 0; i < after->faults->len; i++)
    {
      const SwFault *fault = &g_array_index (after->faults, SwFault, i);

      if (is_same_fault (edit, fault, finding->kind, finding->span)
          || (fault->severity > SW_SEVERITY_NOTE && !was_there (before, edit, fault, &last)))
        return FALSE;
    }
  return after->compilation->diagnostics->len <= before->compilation->diagnostics->len
         && after->n_gaps <= before->n_gaps;
}

SwReport *
sw_try_edit (const SwReport *before, const SwFinding *finding, const SwEdit *edit,
             const SwLimits *limits, GCancellable *cancellable, gint64 *budget)
{
  guint64 most = MIN_STATES + MAX_GROWTH * (guint64) before->compilation->machine->n_states;
  SwLimits lower = sw_limits_lower (limits, SW_LIMIT_STATES, most);
  g_autoptr (SwCompilation) edited =
      sw_compile_edited (before->compilation, edit, &lower, cancellable);
  /* A stray action beside a guard is only a note, but it is not gone. */
  SwCheckOptions check = { .with_notes = finding->severity == SW_SEVERITY_NOTE
                                         || finding->kind == SW_FINDING_STRAY_ACTION,
                           .used_names = before->used_names,
                           .limits = limits,
                           .cancellable = cancellable };
  g_autoptr (SwReport) after = edited->machine != NULL ? sw_check (edited, &check) : NULL;

  *budget -= sw_cost_of_check (after != NULL ? after : before);
  return after != NULL && is_better (before, after, finding, edit) ? g_steal_pointer (&after)
                                                                   : NULL;
}
