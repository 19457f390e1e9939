/* Reads expressions, and spells them for an edit. */
#include "engine/fix/propose/proposer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Names can make a small tree stand for a vast one, so a question sees this many nodes at most. */
#define MAX_NODES 2000

guint
sw_expr_find_child (const SwExpr *parent, const SwExpr *child)
{
  for (guint i = 0; parent != NULL && i < sw_expr_count_children (parent); i++)
    if (sw_expr_get_child (parent, i) == child)
      return i;
  return SW_NONE;
}

const SwExpr *
sw_expr_get_core (const SwExpr *expr)
{
  while (expr->kind == SW_EXPR_AUGMENTED || expr->kind == SW_EXPR_REFERENCE)
    expr = expr->kind == SW_EXPR_AUGMENTED ? expr->augmented.operand : expr->definition->expr;
  return expr;
}

static gboolean
may_be_empty (const SwExpr *expr, int *fuel)
{
  gboolean result = FALSE;

  expr = sw_expr_get_core (expr);
  if (--*fuel < 0)
    return FALSE;
  if (expr->kind == SW_EXPR_LITERAL)
    return expr->literal.n_sets == 0
           || (expr->literal.n_sets == 1 && expr->literal.sets[0].is_starred);
  if (expr->kind == SW_EXPR_REPEAT)
    return expr->repeat.min == 0 || may_be_empty (expr->repeat.operand, fuel);
  if (expr->kind != SW_EXPR_SEQUENCE && expr->kind != SW_EXPR_ALTERNATION)
    return FALSE;
  for (guint i = 0; i < expr->list.n_operands; i++)
    {
      SwOperator op = expr->list.operands[i].op;
      gboolean own = may_be_empty (expr->list.operands[i].expr, fuel);

      result = op <= SW_OP_UNION                                     ? result || own
               : op == SW_OP_SUBTRACT || op == SW_OP_STRONG_SUBTRACT ? result && !own
                                                                     : result && own;
    }
  return result;
}

gboolean
sw_expr_may_be_empty (const SwExpr *expr)
{
  return may_be_empty (expr, &(int){ MAX_NODES });
}

static gboolean
is_one_key (const SwExpr *expr, int *fuel)
{
  expr = sw_expr_get_core (expr);
  if (expr->kind == SW_EXPR_LITERAL)
    return expr->literal.n_sets == 1 && !expr->literal.sets[0].is_starred;
  if (expr->kind != SW_EXPR_ALTERNATION)
    return expr->kind == SW_EXPR_NEGATE_KEY;
  for (guint i = 0; i < expr->list.n_operands; i++)
    if (--*fuel < 0
        || (expr->list.operands[i].op <= SW_OP_UNION
            && !is_one_key (expr->list.operands[i].expr, fuel)))
      return FALSE;
  return TRUE;
}

gboolean
sw_expr_is_one_key (const SwExpr *expr)
{
  return is_one_key (expr, &(int){ MAX_NODES });
}

/* Also TRUE if the fuel runs out. */
static gboolean
holds (const SwExpr *expr, gboolean (*test) (const SwExpr *), int *fuel)
{
  if (--*fuel < 0 || test (expr))
    return TRUE;
  if (expr->kind == SW_EXPR_REFERENCE)
    return holds (expr->definition->expr, test, fuel);
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    if (holds (sw_expr_get_child (expr, i), test, fuel))
      return TRUE;
  return FALSE;
}

static gboolean
is_loop (const SwExpr *expr)
{
  return expr->kind == SW_EXPR_REPEAT && expr->repeat.max == SW_NONE;
}

static gboolean
is_augmented (const SwExpr *expr)
{
  return expr->kind == SW_EXPR_AUGMENTED;
}

gboolean
sw_expr_has_loop (const SwExpr *expr)
{
  return holds (expr, is_loop, &(int){ MAX_NODES });
}

gboolean
sw_expr_embeds_nothing (const SwExpr *expr)
{
  return !holds (expr, is_augmented, &(int){ MAX_NODES });
}

const char *
sw_proposer_format (SwProposer *self, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list values;

  va_start (values, format);
  text = g_strdup_vprintf (format, values);
  va_end (values);
  return g_string_chunk_insert (self->quoter.strings, text);
}

const char *
sw_proposer_spell (SwProposer *self, SwSpan span)
{
  return g_string_chunk_insert_len (self->quoter.strings, span.source->text + span.start,
                                    span.end - span.start);
}

/* Whether its own brackets enclose a list or the like: they then begin before all that is in it. */
static gboolean
has_brackets (const SwExpr *expr)
{
  return expr->span.source->text[expr->span.start] == '('
         && sw_expr_get_child (expr, 0)->span.start > expr->span.start;
}

const char *
sw_proposer_spell_factor (SwProposer *self, const SwExpr *expr)
{
  const char *text = sw_proposer_spell (self, expr->span);

  return expr->kind == SW_EXPR_LITERAL || expr->kind == SW_EXPR_REFERENCE
                 || expr->kind >= SW_EXPR_REPEAT || has_brackets (expr)
             ? text
             : sw_proposer_format (self, "(%s)", text);
}

const char *
sw_proposer_quote (SwProposer *self, const char *text)
{
  g_autoptr (SwSource) source = sw_source_new ("", text, strlen (text));

  return sw_quote_span (self->quoter, (SwSpan){ source, 0, source->length });
}

/* The first run of some characters in a span, passing over white space and comments. It is empty,
 * at the span's end, if there is none. */
static SwSpan
find_sign (SwSpan gap, const char *characters)
{
  const char *text = gap.source->text;
  SwSpan sign = gap;

  while (sign.start < gap.end && (text[sign.start] == '#' || g_ascii_isspace (text[sign.start])))
    sign.start += text[sign.start] == '#' ? strcspn (text + sign.start, "\n") : 1;
  sign.start = MIN (sign.start, gap.end);
  sign.end = MIN (sign.start + (guint32) strspn (text + sign.start, characters), gap.end);
  return sign;
}

SwSpan
sw_repeat_get_sign (const SwExpr *repeat)
{
  return find_sign (
      (SwSpan){ repeat->span.source, repeat->repeat.operand->span.end, repeat->span.end },
      "*+?{},0123456789");
}

SwSpan
sw_list_get_sign (const SwExpr *list, guint index)
{
  const SwExprOperand *operands = list->list.operands;

  return find_sign ((SwSpan){ list->span.source, operands[index - 1].expr->span.end,
                              operands[index].expr->span.start },
                    ".|&-<:>");
}

void
sw_propose_guard (SwProposer *self, guint aims, const SwExpr *sequence, guint index,
                  const char *guard)
{
  SwSpan sign = sw_list_get_sign (sequence, index);
  const char *text = sign.source->text;

  if (sequence->list.operands[index].op != SW_OP_CONCAT)
    return;
  sw_edit_replace (
      sw_propose (self, aims, _ ("Put `%s` before %s"), guard,
                  sw_quote_span (self->quoter, sequence->list.operands[index].expr->span)),
      sign,
      sw_proposer_format (self, "%s%s%s", g_ascii_isspace (text[sign.start - 1]) ? "" : " ", guard,
                          g_ascii_isspace (text[sign.end]) ? "" : " "));
}
