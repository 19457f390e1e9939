/* Edits that leave an input one reading, at the operator where two readings part. */
#include "engine/fix/propose/proposer.h"

#include <glib/gi18n-lib.h>

static const SwExpr *
get_operand (const SwExpr *list, guint index)
{
  return list->list.operands[index].expr;
}

static gboolean
is_repeat (const SwExpr *expr, SwRepeat repeat)
{
  return expr->kind == SW_EXPR_REPEAT && expr->repeat.repeat == repeat;
}

/* Makes an expression that may be empty match at least one key. */
static void
require (SwEdit *edit, const SwExpr *expr)
{
  if (is_repeat (expr, SW_REPEAT_OPTIONAL))
    sw_edit_replace (edit, sw_repeat_get_sign (expr), "");
  else if (is_repeat (expr, SW_REPEAT_STAR))
    sw_edit_replace (edit, sw_repeat_get_sign (expr), "+");
  else
    {
      sw_edit_insert_before (edit, expr->span, "(");
      sw_edit_insert_after (edit, expr->span, " - zlen)");
    }
}

/* Names an edit by the text that it leaves of the operands [first, last]. The title has one %s. */
static void
retitle (SwProposer *self, SwEdit *edit, const char *title, const SwExpr *first, const SwExpr *last)
{
  g_autoptr (GString) text = sw_edit_apply_to_span (
      edit, (SwSpan){ first->span.source, first->span.start, last->span.end });

  g_free (edit->title);
  edit->title = g_strdup_printf (title, sw_proposer_quote (self, text->str));
}

/* Two parts meet only where what stands between them is left out. So make that depend on one of
 * them: `a? x? b?` becomes `(a? x)? b?` or `a? (x b?)?`. Where neither part may be left out, `a x?
 * b` becomes `a x b`. */
static void
tie_to_separator (SwProposer *self, const SwExpr *sequence, guint at)
{
  const SwExpr *parts[] = { get_operand (sequence, at - 1), get_operand (sequence, at + 1) };
  const SwExpr *separator = get_operand (sequence, at);
  gboolean has_optional_part = FALSE;
  SwEdit *edit;

  if (!sw_expr_may_be_empty (separator) || sequence->list.operands[at].op != SW_OP_CONCAT
      || sequence->list.operands[at + 1].op != SW_OP_CONCAT)
    return;
  for (guint side = 0; side < 2; side++)
    {
      if (!sw_expr_may_be_empty (parts[side]))
        continue;
      has_optional_part = TRUE;
      edit = sw_propose (self, SW_EDIT_TIDIES, "%s", "");
      sw_edit_insert_before (edit, (side == 0 ? parts[0] : separator)->span, "(");
      require (edit, separator);
      sw_edit_insert_after (edit, (side == 0 ? separator : parts[1])->span, ")?");
      retitle (self, edit, _ ("Write %s"), parts[0], parts[1]);
    }
  if (has_optional_part)
    return;
  edit = sw_propose (self, 0, _ ("Require %s between the two parts"),
                     sw_quote_span (self->quoter, separator->span));
  require (edit, separator);
}

/* A guard that loses input does more than choose between two readings. */
static void
settle_sequence (SwProposer *self, const SwExpr *sequence, guint first, guint second)
{
  gboolean is_ambiguous = self->finding->kind == SW_FINDING_AMBIGUOUS_PARSE;

  if (is_ambiguous && second == first + 2)
    tie_to_separator (self, sequence, first + 1);
  sw_propose_guard (self, SW_EDIT_KEEPS_INPUT, sequence, first + 1, "<:");
  sw_propose_guard (self, SW_EDIT_KEEPS_INPUT, sequence, second, ":>");
}

static void
settle_rounds (SwProposer *self, const SwExpr *repeat)
{
  SwEdit *edit;

  if (is_repeat (repeat, SW_REPEAT_STAR))
    sw_edit_replace (sw_propose (self, SW_EDIT_KEEPS_INPUT, "%s",
                                 _ ("Write `**` for `*`, to stay in a round as long as it can")),
                     sw_repeat_get_sign (repeat), "**");
  if (!is_repeat (repeat, SW_REPEAT_PLUS))
    return;
  edit = sw_propose (self, SW_EDIT_KEEPS_INPUT, "%s",
                     _ ("Write `**` for `+`, to stay in a round as long as it can"));
  sw_edit_insert_before (edit, repeat->span, "(");
  sw_edit_replace (edit, sw_repeat_get_sign (repeat), "**");
  sw_edit_insert_after (edit, repeat->span, " - zlen)");
}

/* What an expression matches, without its actions; or NULL if that cannot be spelled. A machine
 * that is subtracted would still run them. */
static const char *
spell_bare (SwProposer *self, const SwExpr *expr)
{
  g_autoptr (GString) text = g_string_new (NULL);

  while (!sw_expr_embeds_nothing (expr)
         && (expr->kind == SW_EXPR_AUGMENTED || expr->kind == SW_EXPR_REFERENCE))
    expr = expr->kind == SW_EXPR_AUGMENTED ? expr->augmented.operand : expr->definition->expr;
  if (sw_expr_embeds_nothing (expr))
    return sw_proposer_spell_factor (self, expr);
  for (guint i = 0; expr->kind == SW_EXPR_SEQUENCE && i < expr->list.n_operands; i++)
    {
      const SwExpr *operand = get_operand (expr, i);

      operand = operand->kind == SW_EXPR_AUGMENTED ? operand->augmented.operand : operand;
      if (expr->list.operands[i].op > SW_OP_CONCAT || !sw_expr_embeds_nothing (operand))
        return NULL;
      g_string_append_printf (text, "%s%s", i > 0 ? " " : "",
                              sw_proposer_spell_factor (self, operand));
    }
  return text->len > 0 ? sw_proposer_format (self, "(%s)", text->str) : NULL;
}

/* The special case wins, which is the one with no loop, or else the one that is written first. */
static void
settle_union (SwProposer *self, const SwExpr *first, const SwExpr *second)
{
  gboolean is_first_wider = sw_expr_has_loop (first) != sw_expr_has_loop (second)
                                ? sw_expr_has_loop (first)
                                : sw_expr_get_core (first)->span.source == NULL
                                      && sw_expr_get_core (second)->span.source != NULL;
  const SwExpr *wide = is_first_wider ? first : second;
  const char *special = spell_bare (self, is_first_wider ? second : first);
  SwEdit *edit;

  if (special == NULL)
    return;
  edit = sw_propose (self, SW_EDIT_KEEPS_INPUT, _ ("Subtract %s from %s"),
                     sw_proposer_quote (self, special), sw_quote_span (self->quoter, wide->span));
  /* Inside the embeddings, so that an entering or finishing action does not run for the other. */
  if (wide->kind == SW_EXPR_AUGMENTED && wide->augmented.n_labels == 0)
    wide = wide->augmented.operand;
  sw_edit_insert_before (edit, wide->span, "(");
  sw_edit_insert_after (edit, wide->span, sw_proposer_format (self, " - %s)", special));
}

void
sw_propose_for_overlap (SwProposer *self)
{
  const SwExpr *fork = self->finding->fork;
  guint indices[2];
  guint first;
  guint second;

  if (fork == NULL || fork->span.source == NULL)
    return;
  if (fork->kind == SW_EXPR_REPEAT)
    settle_rounds (self, fork);
  for (guint side = 0; side < 2; side++)
    indices[side] = sw_expr_find_child (fork, self->finding->branches[side]);
  first = MIN (indices[0], indices[1]);
  second = MAX (indices[0], indices[1]);
  if (second == SW_NONE || first == second)
    return;
  if (fork->kind == SW_EXPR_SEQUENCE)
    settle_sequence (self, fork, first, second);
  if (fork->kind == SW_EXPR_ALTERNATION && fork->list.operands[second].op == SW_OP_UNION)
    settle_union (self, get_operand (fork, first), get_operand (fork, second));
}
