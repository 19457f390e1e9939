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

guint
sw_change_get_recoveries (const SwChange *change)
{
  return (change->runs[0].recovery ? 1 : 0) | (change->runs[1].recovery ? 2 : 0);
}

gboolean
sw_diff_has_cause (const GPtrArray *changes, gconstpointer cause)
{
  for (guint i = 0; i < changes->len; i++)
    if (((const SwChange *) changes->pdata[i])->cause == cause)
      return TRUE;
  return FALSE;
}

static guint
get_length (const SwChange *change)
{
  return change->runs[0].witness ? change->runs[0].witness->length : G_MAXUINT;
}

static gboolean
is_on_accepted_input (const SwChange *change)
{
  return 1U << change->evidence & SW_ACCEPTED_EVIDENCE;
}

/* Whether a side accepts the witness with no error on the way. */
static gboolean
is_plain (const SwChange *change)
{
  for (const SwChangeRun *run = change->runs; run < change->runs + 2; run++)
    if (run->verdict == SW_VERDICT_ACCEPTED && !run->recovery)
      return TRUE;
  return FALSE;
}

static gboolean
is_alike (const SwChange *a, const SwChange *b)
{
  return a->evidence == b->evidence && a->cause == b->cause;
}

static SwKey
get_parting_key (const SwChange *change)
{
  const SwWitness *witness = change->runs[0].witness;

  return change->parts_at < witness->length ? witness->keys[change->parts_at] : G_MININT64;
}

/* For actions it matters who meets an error; for a verdict, only whether the side that accepts
 * does.
 */
static guint
get_manner (const SwChange *change)
{
  return change->kind == SW_CHANGE_ACTIONS ? sw_change_get_recoveries (change) : !is_plain (change);
}

/* Whether two changes differ only in their witnesses. */
static gboolean
is_same_change (const SwChange *a, const SwChange *b)
{
  return is_alike (a, b)
         && (a->kind == SW_CHANGE_CODE || b->kind == SW_CHANGE_CODE
                 ? a->kind == b->kind
                 : get_manner (a) == get_manner (b)
                       && (a->n_more_alike == 0 || !is_plain (a)
                           || get_parting_key (a) == get_parting_key (b)));
}

void
sw_diff_add_change (SwDiffFound *found, SwChange *change)
{
  guint bit = 1U << change->evidence;
  gboolean overrides_code = sw_change_overrides_code (change);

  if (!overrides_code)
    found->overridden &= ~bit;
  else if (!(found->seen & bit))
    found->overridden |= bit;
  found->seen |= bit;
  for (guint i = 0; i < found->changes->len; i++)
    {
      SwChange *old = found->changes->pdata[i];

      if (!is_same_change (old, change))
        continue;
      if (sw_change_overrides_code (old) && !overrides_code)
        found->changes->pdata[i] = g_steal_pointer (&change);
      sw_change_free (change ? change : old);
      return;
    }
  g_ptr_array_add (found->changes, change);
}

static int
compare_changes (gconstpointer first, gconstpointer second)
{
  const SwChange *a = *(const SwChange *const *) first;
  const SwChange *b = *(const SwChange *const *) second;
  int order = (int) MAX (a->kind, SW_CHANGE_FAILURE) - (int) MAX (b->kind, SW_CHANGE_FAILURE);

  return order != 0 ? order : (get_length (a) > get_length (b)) - (get_length (a) < get_length (b));
}

/* Whether a change adds nothing to another. The shortest of each kind on accepted input stays,
 * unless it overrides the host code and the other does not. */
static gboolean
is_outdone (const SwChange *change, const SwChange *other, gboolean is_shortest)
{
  gboolean has_same_cause = change->cause == other->cause;

  if (other->kind == SW_CHANGE_CODE)
    return FALSE;
  if (change->kind == SW_CHANGE_FAILURE)
    return is_on_accepted_input (other);
  if (!is_on_accepted_input (change))
    return (has_same_cause && other->evidence > change->evidence)
           || (is_on_accepted_input (other) && change->runs[0].end != change->runs[1].end);
  if (sw_change_overrides_code (change) != sw_change_overrides_code (other))
    return sw_change_overrides_code (change) && change->evidence == other->evidence
           && (has_same_cause || is_shortest);
  if (is_shortest || !has_same_cause || !is_on_accepted_input (other) || !is_plain (other))
    return FALSE;
  /* To meet an error where there was none is much the same as to be rejected. */
  return !is_plain (change)
         || (change->kind == SW_CHANGE_ACTIONS && sw_change_get_recoveries (change) != 0
             && other->kind
                    == (change->runs[0].recovery ? SW_CHANGE_NOW_ACCEPTED
                                                 : SW_CHANGE_NOW_REJECTED));
}

void
sw_diff_settle_changes (GPtrArray *changes)
{
  guint seen = 0;

  g_ptr_array_sort (changes, compare_changes);
  for (guint i = 0; i < changes->len;)
    {
      const SwChange *change = changes->pdata[i];
      guint n_alike = 0;
      gboolean is_kept;

      for (guint j = 0; j < i && change->n_more_alike > 0; j++)
        n_alike += is_alike (change, changes->pdata[j]) && is_plain (changes->pdata[j]);
      is_kept = n_alike <= change->n_more_alike;
      for (guint j = 0; j < changes->len && is_kept && change->kind != SW_CHANGE_CODE; j++)
        is_kept = !is_outdone (change, changes->pdata[j], !(seen >> change->evidence & 1));
      if (is_kept)
        seen |= 1U << ((const SwChange *) changes->pdata[i++])->evidence;
      else
        g_ptr_array_remove_index (changes, i);
    }
}
