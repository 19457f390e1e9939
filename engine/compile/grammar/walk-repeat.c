/* Repetitions, each made of simpler ones in Ragel's way. */
#include "engine/compile/grammar/walk.h"
#include "engine/compile/operators/embed.h"
#include "engine/compile/operators/minimize.h"
#include "engine/compile/operators/quirk.h"
#include "engine/compile/operators/regular.h"
#include "engine/compile/ragel-order/aliasing.h"
#include "engine/compile/ragel-order/orphans.h"

#include <glib/gi18n-lib.h>

static void
repeat_optionally (SwFsm *fsm, guint32 max)
{
  if (max == SW_NONE)
    sw_fsm_star (fsm);
  else
    sw_fsm_repeat_up_to (fsm, max);
  sw_fsm_after_operator (fsm, TRUE);
}

static void
repeat_counted (SwFsm *fsm, guint32 min, guint32 max, gboolean is_plus)
{
  SwFsm *rest = max > min ? sw_fsm_copy_for_repeat (fsm) : NULL;

  if (!is_plus)
    {
      sw_fsm_repeat (fsm, min);
      sw_fsm_after_operator (fsm, TRUE);
    }
  if (rest == NULL)
    return;
  repeat_optionally (rest, max == SW_NONE ? SW_NONE : max - min);
  sw_fsm_concatenate (fsm, rest);
  sw_fsm_after_operator (fsm, TRUE);
}

/* Ragel changes the finality of the start state in place for * and {,n}. That is right only if
 * nothing leads back to the start. */
static void
repeat (SwFsm *fsm, G_GNUC_UNUSED SwFsm *operand, gconstpointer data)
{
  const SwExpr *expr = data;
  SwRepeat kind = expr->repeat.repeat;

  if (kind == SW_REPEAT_STAR && sw_fsm_is_final (fsm, fsm->start))
    sw_fsm_unset_final (fsm, fsm->start);
  sw_fsm_reorder_start_actions (fsm);
  if (expr->repeat.min == 0)
    repeat_optionally (fsm, expr->repeat.max);
  else
    repeat_counted (fsm, expr->repeat.min, expr->repeat.max, kind == SW_REPEAT_PLUS);
}

/* Where that may go wrong, also repeats a copy whose start is isolated, and warns if they
 * differ. */
static void
repeat_and_compare (SwFsm *fsm, const SwExpr *expr)
{
  SwBuildContext *context = fsm->context;
  gboolean is_at_risk = sw_fsm_is_final (fsm, fsm->start)
                            ? expr->repeat.repeat == SW_REPEAT_STAR
                            : expr->repeat.max != SW_NONE && expr->repeat.max > expr->repeat.min;
  g_autoptr (SwFsm) meant = is_at_risk && sw_fsm_is_start_entered (fsm) ? sw_fsm_copy (fsm) : NULL;

  sw_operate_and_check_order (fsm, NULL, repeat, expr);
  if (meant == NULL || context->log.has_failed)
    return;

  guint32 n_sets = context->condition_sets.length;

  sw_fsm_isolate_start (meant);
  repeat (meant, NULL, expr);
  sw_warn_if_different (fsm, meant, expr->span,
                        expr->repeat.repeat == SW_REPEAT_STAR
                            ? _ ("repeat a part that cannot be empty")
                            : _ ("write the optional copies with “?”"));
  context->condition_sets.length = n_sets;
}

/* Of what Ragel warns of. */
static void
warn (SwTreeWalk *walk, const char *message)
{
  SwBuildLog *log = &walk->context.log;

  if (walk->spec->is_ragel)
    sw_build_log_add (log, SW_SEVERITY_WARNING, SW_CAUSE_OTHER, log->span, "%s", message);
}

SwFsm *
sw_walk_repeat (SwTreeWalk *walk, const SwExpr *expr)
{
  SwBuildContext *context = &walk->context;
  SwOperandSizes sizes = { 0 };
  SwFsm *fsm;

  if (expr->repeat.max < expr->repeat.min)
    sw_build_log_add (&context->log, SW_SEVERITY_ERROR, SW_CAUSE_OTHER, expr->span, "%s",
                      _ ("the first count of this repetition is above the second"));
  else if (sw_expr_is_zero_count (expr))
    warn (walk, _ ("a count of zero leaves only the empty string"));
  if (expr->repeat.max < expr->repeat.min || sw_expr_is_zero_count (expr))
    return sw_fsm_new (context, SW_STATE_FINAL);

  fsm = sw_walk_expr (walk, expr->repeat.operand);
  if (context->log.has_failed)
    return fsm;
  sw_walk_count_operand (walk, fsm, &sizes);
  if (expr->repeat.repeat == SW_REPEAT_OPTIONAL)
    {
      sw_fsm_unite (fsm, (SwFsm *[]){ sw_fsm_new (context, SW_STATE_FINAL) }, 1);
      sw_fsm_after_operator (fsm, TRUE);
      return fsm;
    }
  if (sw_fsm_is_final (fsm, fsm->start))
    warn (walk, _ ("this repeats a machine that accepts the empty string"));
  if (expr->repeat.repeat == SW_REPEAT_LONGEST_STAR)
    {
      guint32 name = sw_walk_take_implicit_priority (walk, expr, 0);

      sw_fsm_embed_priority (fsm, SW_AT_ALL, name, 1);
      sw_fsm_embed_priority (fsm, SW_AT_LEAVING, name, 0);
    }
  if (!fsm->is_minimal)
    sw_fsm_drop_orphans (fsm);
  if (!walk->spec->is_ragel && sw_fsm_is_start_entered (fsm))
    sw_fsm_isolate_start (fsm);
  repeat_and_compare (fsm, expr);
  sizes.all *= expr->repeat.max != SW_NONE ? expr->repeat.max : MAX (expr->repeat.min, 1);
  sw_walk_observe (walk, expr, fsm, sizes);
  return fsm;
}
