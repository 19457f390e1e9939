#include "engine/fix/effect.h"

#include "engine/check/report/quote.h"
#include "engine/diff/diff.h"
#include "engine/fix/caveats.h"
#include "engine/fix/costs.h"

#include <glib/gi18n-lib.h>

/* What a node of the comparison's search counts for, and how many it may have of a quarter of the
 * budget. */
#define COST_PER_NODE 100
#define MIN_NODES 2000
#define MAX_NODES 200000

/* “1x”, or “1x” in `name` */
static char *
dup_witness (const SwDiff *diff, const SwChange *change)
{
  g_autoptr (GStringChunk) strings = g_string_chunk_new (64);
  const SwChangeRun *run = &change->runs[0];
  const char *keys = sw_quote_keys ((SwQuoter){ diff->compilations[0]->machine, strings },
                                    run->witness->keys, run->witness->length);

  if (run->witness->length == 0)
    keys = _ ("the empty input");
  if (sw_change_overrides_code (change))
    {
      /* Translators: %s is an input. */
      g_autofree char *hedged = g_strdup_printf (_ ("%s (if the host code lets it)"), keys);

      keys = g_string_chunk_insert (strings, hedged);
    }
  /* Translators: an input, and the machine that reads it. */
  return run->entry != NULL ? g_strdup_printf (_ ("%s in `%s`"), keys, run->entry)
                            : g_strdup (keys);
}

/* A comparison gives both machines the same answers, but other actions can lead to other ones. */
static gboolean
may_change_answers (const SwDiff *diff, SwEditEffect effect)
{
  const SwEffects *effects = sw_compilation_get_effects (diff->compilations[0]);

  return effect == SW_EDIT_CHANGES_ACTIONS && (effects->has_choices || effects->needs_values);
}

static char *
describe_verdicts (const SwDiff *diff, SwEditEffect effect)
{
  const SwChange *lost = sw_diff_find_change (diff, SW_CHANGE_NOW_REJECTED);
  const SwChange *won = sw_diff_find_change (diff, SW_CHANGE_NOW_ACCEPTED);
  g_autofree char *lost_input = lost != NULL ? dup_witness (diff, lost) : NULL;
  g_autofree char *won_input = won != NULL ? dup_witness (diff, won) : NULL;

  if (lost != NULL && won != NULL)
    return g_strdup_printf (_ ("no longer accepts %s, and now accepts %s"), lost_input, won_input);
  if (lost != NULL)
    return g_strdup_printf (_ ("no longer accepts %s"), lost_input);
  if (won != NULL)
    return g_strdup_printf (_ ("now accepts %s"), won_input);
  if (effect == SW_EDIT_UNDECIDED)
    return g_strdup (_ ("may accept other input, though none was found"));
  return g_strdup (may_change_answers (diff, effect)
                       ? _ ("accepts other input only where the host code then decides otherwise")
                       : _ ("accepts the same input"));
}

/* NULL if there is nothing to say. */
static char *
describe_actions (const SwDiff *diff, SwEditEffect effect)
{
  const SwChange *change = sw_diff_find_change (diff, SW_CHANGE_ACTIONS);
  g_autofree char *input = change != NULL ? dup_witness (diff, change) : NULL;

  if (change != NULL)
    return g_strdup_printf (_ ("runs other actions on %s"), input);
  if (effect != SW_EDIT_CHANGES_INPUT && diff->compilations[0]->machine->n_actions > 0
      && sw_diff_has_change (diff, SW_CHANGE_ACTIONS) == SW_DIFF_MAYBE)
    return g_strdup (_ ("may run other actions"));
  return NULL;
}

static SwEditEffect
classify (const SwDiff *diff)
{
  SwDiffAnswer lost = sw_diff_has_change (diff, SW_CHANGE_NOW_REJECTED);
  SwDiffAnswer won = sw_diff_has_change (diff, SW_CHANGE_NOW_ACCEPTED);

  if (lost == SW_DIFF_YES || won == SW_DIFF_YES)
    return SW_EDIT_CHANGES_INPUT;
  if (lost == SW_DIFF_MAYBE || won == SW_DIFF_MAYBE)
    return SW_EDIT_UNDECIDED;
  return sw_diff_has_change (diff, SW_CHANGE_ACTIONS) == SW_DIFF_NO
                 && sw_diff_has_change (diff, SW_CHANGE_CODE) == SW_DIFF_NO
             ? SW_EDIT_CHANGES_NOTHING
             : SW_EDIT_CHANGES_ACTIONS;
}

/* To fail at another key is no change that an edit could be meant to make. */
static guint
count_changes (const SwDiff *diff)
{
  guint n = 0;

  for (SwChangeKind kind = 0; kind < SW_N_CHANGE_KINDS; kind++)
    n += kind != SW_CHANGE_FAILURE && sw_diff_has_change (diff, kind) == SW_DIFF_YES;
  return n;
}

gboolean
sw_find_effect (const SwReport *before, const SwReport *after, SwEdit *edit,
                GCancellable *cancellable, gint64 *budget)
{
  SwDiffSide sides[] = { { .compilation = before->compilation },
                         { .compilation = after->compilation } };
  SwDiffOptions options = { .is_quick = TRUE,
                            .budget = CLAMP (*budget / COST_PER_NODE / 4, MIN_NODES, MAX_NODES),
                            .cancellable = cancellable };
  g_autoptr (SwDiff) diff = sw_diff (&sides[0], &sides[1], &options, NULL);
  g_autoptr (GStrvBuilder) clauses = g_strv_builder_new ();
  g_autofree char *verdicts = NULL;
  g_autofree char *actions = NULL;
  g_auto (GStrv) words = NULL;

  for (guint side = 0; side < 2; side++)
    *budget -= sw_cost_of_comparing (sides[side].compilation);
  if (diff == NULL)
    return FALSE;
  if (diff->depth != G_MAXUINT)
    *budget -= COST_PER_NODE * (gint64) options.budget;
  edit->effect = classify (diff);
  edit->n_changes = count_changes (diff);
  if (edit->aims & SW_EDIT_KEEPS_INPUT && edit->effect == SW_EDIT_CHANGES_INPUT)
    return FALSE;
  if (!(edit->aims & SW_EDIT_TIDIES) && edit->n_changes == 0
      && !sw_edit_changes_host_code (edit, before->compilation))
    return FALSE;

  g_strv_builder_add (clauses, verdicts = describe_verdicts (diff, edit->effect));
  if ((actions = describe_actions (diff, edit->effect)) != NULL)
    g_strv_builder_add (clauses, actions);
  edit->is_safe = !sw_list_caveats (edit, before, after, clauses)
                  && edit->effect != SW_EDIT_CHANGES_INPUT && edit->effect != SW_EDIT_UNDECIDED
                  && !may_change_answers (diff, edit->effect);
  words = g_strv_builder_end (clauses);
  edit->effect_text = g_strjoinv ("; ", words);
  return TRUE;
}
