/* Edits that make a loop stop at what follows it. */
#include "engine/fix/propose/proposer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Of a sequence with more loops than this, only the first are tried. */
#define MAX_LOOPS 3

/* What goes between [^ and ] for a key that is written as one quoted character, or NULL. */
static const char *
spell_member (SwProposer *self, const char *key)
{
  gsize length = strlen (key);

  if (length != (key[1] == '\\' ? 4 : 3) || strchr ("'\"", key[0]) == NULL
      || key[length - 1] != key[0])
    return NULL;
  return sw_proposer_format (self, "%s%.*s", strchr ("]-^", key[1]) != NULL ? "\\" : "",
                             (int) length - 2, key + 1);
}

/* The key is spelled as a factor. */
static void
exclude_key (SwProposer *self, guint aims, const SwExpr *loop, const char *key)
{
  const SwExpr *body = loop->repeat.operand;
  const char *member = spell_member (self, key);
  SwEdit *edit;

  if (!sw_expr_is_one_key (body))
    return;
  edit = sw_propose (self, aims, _ ("Take %s out of %s"), sw_proposer_quote (self, key),
                     sw_quote_span (self->quoter, loop->span));
  if (member != NULL && g_str_equal (sw_proposer_spell (self, body->span), "any"))
    sw_edit_replace (edit, body->span, sw_proposer_format (self, "[^%s]", member));
  else
    {
      sw_edit_insert_before (edit, body->span, "(");
      sw_edit_insert_after (edit, body->span, sw_proposer_format (self, " - %s)", key));
    }
}

static const SwExpr *
strip_embeddings (const SwExpr *expr)
{
  while (expr->kind == SW_EXPR_AUGMENTED)
    expr = expr->augmented.operand;
  return expr;
}

/* The loop is somewhere before that operand of the sequence. The sequence may be NULL. */
static void
stop_loop (SwProposer *self, guint aims, const SwExpr *loop, const SwExpr *terminator,
           const SwExpr *sequence, guint index)
{
  gboolean is_one_key;

  terminator = strip_embeddings (terminator);
  /* The first key of space+ is enough to end the loop. */
  if (terminator->kind == SW_EXPR_REPEAT && terminator->repeat.repeat == SW_REPEAT_PLUS)
    terminator = strip_embeddings (terminator->repeat.operand);
  is_one_key = sw_expr_is_one_key (terminator);
  if (is_one_key && sw_expr_embeds_nothing (terminator))
    exclude_key (self, aims, loop, sw_proposer_spell_factor (self, terminator));
  if (sequence != NULL)
    sw_propose_guard (self, aims, sequence, index, is_one_key ? ":>" : ":>>");
}

void
sw_propose_for_terminator (SwProposer *self)
{
  const SwFinding *finding = self->finding;
  const SwExpr *loop = sw_proposer_find_expr (self, finding->span);
  const SwExpr *terminator = sw_proposer_find_expr (self, sw_proposer_get_place (self, 0));
  const SwExpr *sequence = finding->fork;
  guint index = sw_expr_find_child (sequence, finding->branches[0]);

  if (loop == NULL || loop->kind != SW_EXPR_REPEAT)
    return;
  /* With one reading, the loop ends a scanner's pattern. */
  if (sequence == NULL)
    {
      exclude_key (self, 0, loop, "'\\n'");
      return;
    }
  if (sequence->kind != SW_EXPR_SEQUENCE || index == SW_NONE || index == 0)
    sequence = NULL;
  if (terminator != NULL || sequence != NULL)
    stop_loop (self, 0, loop, terminator != NULL ? terminator : finding->branches[0], sequence,
               index);
}

void
sw_propose_for_explosion (SwProposer *self)
{
  const SwExpr *expr = sw_proposer_find_expr (self, self->finding->span);

  if (expr == NULL || expr->kind != SW_EXPR_SEQUENCE)
    return;
  for (guint i = 1, n_loops = 0; i < expr->list.n_operands && n_loops < MAX_LOOPS; i++)
    {
      const SwExpr *loop = sw_expr_get_core (expr->list.operands[i - 1].expr);
      const SwExpr *next = expr->list.operands[i].expr;

      if (loop->kind != SW_EXPR_REPEAT || loop->repeat.max != SW_NONE
          || sw_expr_may_be_empty (next))
        continue;
      n_loops++;
      stop_loop (self, SW_EDIT_TIDIES, loop, next, expr, i);
    }
}
