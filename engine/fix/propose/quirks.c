/* Edits after which Ragel builds what a grammar says. */
#include "engine/fix/propose/proposer.h"

#include <glib/gi18n-lib.h>

#define MAX_ROUNDS 8

/* `x{1,3}` becomes `(x (x x?)?)`. */
static void
write_rounds_out (SwProposer *self, const SwExpr *repeat)
{
  const char *round = sw_proposer_spell_factor (self, repeat->repeat.operand);
  const char *text = sw_proposer_format (self, "%s?", round);

  for (guint i = repeat->repeat.max - 1; i > 0; i--)
    text = sw_proposer_format (self,
                               i > repeat->repeat.min ? "(%s %s)?"
                               : i > 1                ? "%s %s"
                                                      : "(%s %s)",
                               round, text);
  sw_edit_replace (sw_propose (self, 0, "%s", _ ("Write the rounds out")), repeat->span, text);
}

void
sw_propose_for_quirk (SwProposer *self)
{
  const SwExpr *expr = sw_proposer_find_expr (self, self->finding->span);
  const SwExpr *inner = expr != NULL && expr->kind == SW_EXPR_REPEAT ? expr->repeat.operand : NULL;

  if (inner == NULL)
    return;
  if (expr->repeat.repeat >= SW_REPEAT_AT_MOST && expr->repeat.min < expr->repeat.max
      && expr->repeat.max <= MAX_ROUNDS)
    write_rounds_out (self, expr);
  if (expr->repeat.repeat == SW_REPEAT_STAR && inner->kind == SW_EXPR_REPEAT
      && inner->repeat.repeat == SW_REPEAT_STAR)
    sw_edit_replace (sw_propose (self, 0, "%s", _ ("Write `+` for the inner `*`")),
                     sw_repeat_get_sign (inner), "+");
}
