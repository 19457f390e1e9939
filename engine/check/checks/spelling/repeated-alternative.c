/* A union that lists one literal twice, where the second was most likely meant to be another. */
#include "engine/check/analysis/syntax.h"
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>
#include <string.h>

typedef struct
{
  SwChecker *checker;
  guint8 *is_listed; /* by expression: it is a union whose alternatives an outer one has listed */
  GHashTable *seen;  /* from the GBytes of an alternative of the outermost union to its SwExpr */
} Unions;

static void
append_number (GByteArray *bytes, guint64 number)
{
  g_byte_array_append (bytes, (const guint8 *) &number, sizeof number);
}

/* Spells an expression so that two are equal if they differ only in layout and in how their
 * literals are written. FALSE for one that has labels, or operators that are seldom repeated. */
static gboolean
append_expr (GByteArray *bytes, const SwExpr *expr)
{
  append_number (bytes, expr->kind);
  append_number (bytes, sw_expr_count_children (expr));
  if (expr->kind == SW_EXPR_REFERENCE)
    append_number (bytes, expr->definition->index);
  else if (expr->kind == SW_EXPR_LITERAL)
    for (guint i = 0; i < expr->literal.n_sets; i++)
      {
        const SwKeySet *set = &expr->literal.sets[i];

        append_number (bytes, (guint64) set->n_ranges << 8 | (set->is_starred ? 0xFF : 0xFE));
        g_byte_array_append (bytes, (const guint8 *) set->ranges, set->n_ranges * sizeof (SwRange));
      }
  else if (expr->kind == SW_EXPR_REPEAT)
    {
      append_number (bytes, expr->repeat.repeat);
      append_number (bytes, (guint64) expr->repeat.min << 32 | expr->repeat.max);
    }
  else if (expr->kind == SW_EXPR_SEQUENCE)
    for (guint i = 0; i < expr->list.n_operands; i++)
      append_number (bytes, expr->list.operands[i].op);
  else if (expr->kind != SW_EXPR_AUGMENTED
           || expr->augmented.n_labels + expr->augmented.n_epsilons > 0)
    return FALSE;
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_embeddings; i++)
    {
      const SwEmbedding *embedding = &expr->augmented.embeddings[i];

      append_number (bytes, embedding->kind << 8 | embedding->place << 1 | embedding->is_negated);
      append_number (bytes, embedding->action != NULL ? embedding->action->index
                                                      : (guint) embedding->priority);
      append_number (bytes, embedding->name);
    }
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    if (!append_expr (bytes, sw_expr_get_child (expr, i)))
      return FALSE;
  return TRUE;
}

/* With the bar that joins it to its neighbour, unless that would take a comment too. */
static void
propose_deletion (SwFinding *finding, const SwExpr *list, guint index)
{
  SwSpan span = list->list.operands[index].expr->span;
  SwEdit *edit = sw_finding_propose (finding, g_strdup (_ ("Delete the repeated alternative")));
  SwSpan gap = span, bar;
  gboolean is_comment = FALSE;

  edit->aims = SW_EDIT_TIDIES;
  gap.start = index > 0 ? list->list.operands[index - 1].expr->span.end : span.end;
  gap.end = index > 0 ? span.start : list->list.operands[1].expr->span.start;
  for (bar = gap; bar.start < gap.end && (is_comment || bar.source->text[bar.start] != '|');
       bar.start++)
    is_comment =
        bar.source->text[bar.start] == '#' || (is_comment && bar.source->text[bar.start] != '\n');
  bar.end = bar.start + 1;
  if (memchr (gap.source->text + gap.start, '#', gap.end - gap.start) == NULL)
    sw_edit_replace (
        edit, (SwSpan){ span.source, MIN (gap.start, span.start), MAX (gap.end, span.end) }, "");
  else
    {
      sw_edit_replace (edit, bar, "");
      sw_edit_replace (edit, span, "");
    }
}

/* The two readings that the union has for this reason are the same fault, told less plainly. */
static void
link_overlaps (SwChecker *checker, SwFinding *finding, const SwExpr *first)
{
  const GPtrArray *findings = checker->report->findings;

  finding->impact = G_MAXUINT;
  for (guint i = 0; i < findings->len; i++)
    {
      const SwFinding *other = findings->pdata[i];

      if (other->kind == SW_FINDING_AMBIGUOUS_PARSE && sw_span_equal (other->span, first->span))
        sw_causes_link (&checker->causes, finding, other);
    }
}

static void
report (SwChecker *checker, const SwExpr *list, guint index, const SwExpr *first)
{
  const SwExpr *second = list->list.operands[index].expr;
  SwFinding *finding = sw_report_add (
      checker->report, SW_FINDING_REPEATED_ALTERNATIVE, SW_SEVERITY_WARNING, second->span,
      g_strdup_printf (_ ("this union already lists %s, so %s adds nothing; if it was meant to be "
                          "something else, that is not matched"),
                       sw_quote_place (checker->quoter, first->span),
                       sw_quote_span (checker->quoter, second->span)),
      _ ("Correct the second one, or delete it."));

  sw_finding_add_place (finding, first->span, g_strdup (_ ("it is first listed here")));
  sw_causes_link (&checker->causes, finding, list);
  link_overlaps (checker, finding, first);
  propose_deletion (finding, list, index);
}

static gboolean
is_plain_union (const SwExpr *expr)
{
  for (guint i = 1; expr->kind == SW_EXPR_ALTERNATION && i < expr->list.n_operands; i++)
    if (expr->list.operands[i].op != SW_OP_UNION)
      return FALSE;
  return expr->kind == SW_EXPR_ALTERNATION;
}

static void
list_alternatives (Unions *self, const SwExpr *list)
{
  self->is_listed[list->index] = TRUE;
  for (guint i = 0; i < list->list.n_operands; i++)
    {
      const SwExprOperand *operand = &list->list.operands[i];
      g_autoptr (GByteArray) bytes = g_byte_array_new ();
      g_autoptr (GBytes) key = NULL;
      const SwExpr *first;

      /* What has been subtracted since may be added again. */
      if (operand->op > SW_OP_UNION)
        g_hash_table_remove_all (self->seen);
      else if (is_plain_union (operand->expr))
        list_alternatives (self, operand->expr);
      else if (append_expr (bytes, operand->expr))
        {
          key = g_byte_array_free_to_bytes (g_steal_pointer (&bytes));
          if ((first = g_hash_table_lookup (self->seen, key)) != NULL)
            report (self->checker, list, i, first);
          else
            g_hash_table_insert (self->seen, g_steal_pointer (&key), (gpointer) operand->expr);
        }
    }
}

void
sw_check_repeated_alternatives (SwChecker *checker, G_GNUC_UNUSED const SwNfaSummary *summary)
{
  const SwBuiltSyntax *syntax = sw_checker_get_syntax (checker);
  g_autofree guint8 *is_listed = g_new0 (guint8, checker->compilation->spec->n_exprs);
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  Unions self = { checker, is_listed, seen };

  for (guint32 i = syntax->exprs.length; i-- > 0;)
    {
      const SwExpr *expr = syntax->exprs.items[i];

      if (expr->kind != SW_EXPR_ALTERNATION || is_listed[expr->index])
        continue;
      g_hash_table_remove_all (seen);
      list_alternatives (&self, expr);
    }
}
