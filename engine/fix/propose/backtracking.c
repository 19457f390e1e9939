/* Edits that leave a regular expression's loop one reading: a quantifier less, or an alternative.
 */
#include "engine/fix/propose/proposer.h"
#include "engine/syntax/uses.h"

#include <glib/gi18n-lib.h>

#define MAX_CANDIDATES 32
#define MAX_STATES 20000

typedef SW_VECTOR (const SwExpr *) Exprs;

/* The quantifier, with the '?' that makes it lazy. */
static SwSpan
get_quantifier (const SwExpr *repeat)
{
  SwSpan sign = { repeat->span.source, repeat->span.end - 1, repeat->span.end };
  const char *text = sign.source->text;
  gboolean is_optional = repeat->repeat.repeat == SW_REPEAT_OPTIONAL;

  if (text[sign.start] == '?'
      && (!is_optional
          || (text[sign.start - 1] == '?' && sign.start > repeat->repeat.operand->span.end)))
    sign.start--;
  if (text[sign.start] == '}')
    while (text[sign.start] != '{')
      sign.start--;
  return sign;
}

static void
list_parts (const SwExpr *expr, Exprs *parts)
{
  sw_vector_push (parts, expr);
  if (sw_expr_is_rule (expr))
    list_parts (expr->definition->expr, parts);
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    list_parts (sw_expr_get_child (expr, i), parts);
}

static gboolean
has_many_rounds (const SwExpr *expr)
{
  return expr->kind == SW_EXPR_REPEAT && expr->repeat.max > MAX (expr->repeat.min, 1);
}

static void
propose_quantifier (SwProposer *self, const SwExpr *repeat, const char *quantifier)
{
  SwSpan sign = get_quantifier (repeat);
  const char *old = sw_quote_span (self->quoter, sign);
  const char *whole = sw_quote_span (self->quoter, repeat->span);

  sw_edit_replace (
      *quantifier == '\0'
          ? sw_propose (self, 0, _ ("Take the last %s off %s"), old, whole)
          : sw_propose (self, 0, _ ("Write `%s` for the last %s of %s"), quantifier, old, whole),
      sign, quantifier);
}

static void
propose_fewer_rounds (SwProposer *self, const SwExpr *repeat)
{
  guint min = repeat->repeat.min;

  propose_quantifier (self, repeat, "");
  if (min == 0)
    propose_quantifier (self, repeat, "?");
  else if (min > 1)
    propose_quantifier (self, repeat, sw_proposer_format (self, "{%u}", min));
}

static void
propose_fewer_alternatives (SwProposer *self, const SwExpr *list)
{
  const SwExprOperand *operands = list->list.operands;

  for (guint i = list->list.n_operands; i-- > 0 && self->edits->len < MAX_CANDIDATES;)
    {
      SwSpan own = operands[i].expr->span;
      SwSpan span = i > 0 ? (SwSpan){ own.source, operands[i - 1].expr->span.end, own.end }
                          : (SwSpan){ own.source, own.start, operands[1].expr->span.start };

      sw_edit_replace (
          sw_propose (self, 0, _ ("Delete the alternative %s"), sw_quote_span (self->quoter, own)),
          span, "");
    }
}

static void
propose_no_inner_loops (SwProposer *self, const Exprs *parts)
{
  SwEdit *edit = sw_propose (self, 0, _ ("Leave the repeating to the outer loop of %s"),
                             sw_quote_span (self->quoter, parts->items[0]->span));

  for (guint32 i = 1; i < parts->length; i++)
    if (has_many_rounds (parts->items[i]))
      sw_edit_replace (edit, get_quantifier (parts->items[i]),
                       parts->items[i]->repeat.min == 0 ? "?" : "");
  if (edit->replacements->len < 2)
    g_ptr_array_remove (self->edits, edit);
}

/* Of the minimal machine for a whole match; NULL if there is none. */
static char *
dup_fingerprint (const SwCompilation *compilation, SwSource *source)
{
  SwLimits limits = sw_limits_lower (NULL, SW_LIMIT_REGEX_STATES, MAX_STATES);
  SwCompileOptions options = { .limits = &limits, .notation = compilation->notation };
  g_autoptr (SwCompilation) whole = NULL;

  options.notation.as = compilation->reader->name;
  options.notation.search = FALSE;
  whole = sw_compile (source, &options);
  return whole->machine != NULL ? sw_machine_dup_fingerprint (whole->machine) : NULL;
}

/* A search finds a match in the same inputs after many an edit that changes what it matches. */
static void
keep_same_matches (SwProposer *self)
{
  SwSource *source = self->compilation->source;
  g_autofree char *before = dup_fingerprint (self->compilation, source);

  for (guint i = self->edits->len; i-- > 0;)
    {
      g_autoptr (SwSource) edited = sw_edit_apply (self->edits->pdata[i], source);
      g_autofree char *after = before != NULL ? dup_fingerprint (self->compilation, edited) : NULL;

      if (after == NULL || !g_str_equal (before, after))
        g_ptr_array_remove_index (self->edits, i);
    }
}

void
sw_propose_for_backtracking (SwProposer *self)
{
  const SwSpec *spec = self->compilation->spec;
  const char *caveat = self->compilation->notation.search ? _ ("a search may stop at another place")
                       : spec->n_definitions > 1          ? _ ("groups may capture other text")
                                                          : NULL;
  const SwExpr *loop = NULL;
  Exprs parts = { 0 };

  list_parts (spec->definitions[spec->n_definitions - 1]->expr, &parts);
  for (guint32 i = 0; i < parts.length; i++)
    if (parts.items[i]->kind == SW_EXPR_REPEAT
        && sw_span_equal (parts.items[i]->span, self->finding->span))
      loop = parts.items[i];
  parts.length = 0;
  if (loop != NULL)
    list_parts (loop, &parts);
  for (guint32 i = 0; i < parts.length && self->edits->len < MAX_CANDIDATES; i++)
    if (has_many_rounds (parts.items[i]))
      propose_fewer_rounds (self, parts.items[i]);
    else if (parts.items[i]->kind == SW_EXPR_ALTERNATION)
      propose_fewer_alternatives (self, parts.items[i]);
    else if (parts.items[i]->kind == SW_EXPR_REPEAT && parts.items[i]->repeat.min == 0)
      propose_quantifier (self, parts.items[i], "");
  if (loop != NULL)
    propose_no_inner_loops (self, &parts);
  g_free ((gpointer) parts.items);
  keep_same_matches (self);
  for (guint i = 0; i < self->edits->len; i++)
    {
      SwEdit *edit = self->edits->pdata[i];

      edit->aims = SW_EDIT_TIDIES | SW_EDIT_KEEPS_INPUT;
      edit->caveat = caveat;
    }
}
