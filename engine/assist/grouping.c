#include "engine/assist/grouping.h"

#include "engine/base/escape.h"

#define MAX_BYTES 400

typedef struct
{
  GString *out;
  gboolean has_added;
} Writer;

/* Text between literals, so a '#' starts a comment. */
static void
write_gap (Writer *writer, SwSpan within, guint32 start, guint32 end)
{
  GString *out = writer->out;
  gboolean is_comment = FALSE;

  for (const char *c = within.source->text + start; c < within.source->text + end; c++)
    {
      is_comment = *c == '#' || (is_comment && *c != '\n');
      if (!is_comment && g_ascii_isgraph (*c))
        g_string_append_c (out, *c);
      else if (out->len > 0 && out->str[out->len - 1] != ' ')
        g_string_append_c (out, ' ');
    }
}

/* A span that has brackets of its own starts before its first part does. */
static gboolean
has_brackets (const SwExpr *expr)
{
  return expr->span.source->text[expr->span.start] == '('
         && sw_expr_get_child (expr, 0)->span.start > expr->span.start;
}

static gboolean
is_implied (const SwExpr *parent, const SwExpr *child)
{
  if (sw_expr_count_children (child) == 0 || has_brackets (child))
    return FALSE;
  if (child->kind == SW_EXPR_NEGATE || child->kind == SW_EXPR_NEGATE_KEY)
    return parent->kind == SW_EXPR_REPEAT;
  return child->kind != SW_EXPR_REPEAT && parent->kind != SW_EXPR_JOIN;
}

/* Operators of one level group from the left, which shows only if they differ or are not
 * associative. */
static gboolean
closes_before (const SwExpr *expr, guint i)
{
  const SwExprOperand *operands = expr->list.operands;

  if ((expr->kind != SW_EXPR_SEQUENCE && expr->kind != SW_EXPR_ALTERNATION) || i < 2)
    return FALSE;
  return operands[i].op != operands[i - 1].op
         || (operands[i].op != SW_OP_UNION && operands[i].op != SW_OP_CONCAT
             && operands[i].op != SW_OP_INTERSECT);
}

static void
add_bracket (Writer *writer, char bracket)
{
  g_string_append_c (writer->out, bracket);
  writer->has_added = TRUE;
}

/* Returns where the text that is left begins. */
static guint32
write_embeddings (Writer *writer, const SwExpr *expr, guint32 at)
{
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_embeddings; i++)
    {
      const SwActionDef *action = expr->augmented.embeddings[i].action;

      if (action == NULL || action->name != NULL)
        continue;
      write_gap (writer, expr->span, at, action->span.start);
      g_string_append (writer->out, "{…}");
      at = action->span.end;
    }
  return at;
}

static void
write_expr (Writer *writer, const SwExpr *expr)
{
  guint n = sw_expr_count_children (expr);
  guint32 at = expr->span.start;

  if (n == 0)
    {
      sw_append_printable (writer->out, expr->span.source->text + at,
                           MIN (expr->span.end - at, MAX_BYTES));
      return;
    }
  for (guint i = 0; i < n && writer->out->len < MAX_BYTES; i++)
    {
      const SwExpr *child = sw_expr_get_child (expr, i);

      if (closes_before (expr, i))
        add_bracket (writer, ')');
      write_gap (writer, expr->span, at, child->span.start);
      for (guint j = 0; i == 0 && j < n; j++)
        if (closes_before (expr, j))
          add_bracket (writer, '(');
      if (is_implied (expr, child))
        add_bracket (writer, '(');
      write_expr (writer, child);
      if (is_implied (expr, child))
        add_bracket (writer, ')');
      at = child->span.end;
    }
  if (writer->out->len < MAX_BYTES)
    write_gap (writer, expr->span, write_embeddings (writer, expr, at), expr->span.end);
}

char *
sw_dup_grouping (const SwExpr *expr)
{
  g_autoptr (GString) out = g_string_new (NULL);
  Writer writer = { out, FALSE };

  if (expr->kind == SW_EXPR_SCANNER || sw_expr_count_children (expr) == 0)
    return NULL;
  write_expr (&writer, expr);
  if (out->len >= MAX_BYTES)
    {
      g_string_truncate (out, g_utf8_find_prev_char (out->str, out->str + MAX_BYTES) - out->str);
      g_string_append (out, "…");
    }
  return writer.has_added ? g_string_free (g_steal_pointer (&out), FALSE) : NULL;
}
