#include "ui/chart/rules/expr-text.h"

#include "engine/base/columns.h"
#include "engine/base/escape.h"
#include "engine/machine/describe.h"
#include "ui/chart/bidi.h"

#include <glib/gi18n-lib.h>

#define MAX_CONDITION_CHARS 24

/* How tightly an operator binds. */
typedef enum
{
  BINDS_JOIN,
  BINDS_ALTERNATION,
  BINDS_SEQUENCE,
  BINDS_AUGMENTED,
  BINDS_REPEAT,
  BINDS_NEGATION,
} Binding;

typedef struct
{
  GString *out;
  const SwFile *file;
  gsize max_bytes; /* past this it is sure to be cut */
} Printer;

static void print (Printer *printer, const SwExpr *expr, Binding around);

void
sw_append_name_path (GString *out, const SwNamePath *path)
{
  for (guint i = 0; i < path->n_parts; i++)
    {
      g_string_append (out, i > 0 ? "::" : "");
      sw_append_printable (out, path->parts[i], -1);
    }
}

void
sw_append_action_def (GString *out, const SwActionDef *action, guint max_chars)
{
  if (action->name != NULL)
    {
      sw_append_printable (out, action->name, -1);
      return;
    }
  g_string_append_c (out, '{');
  sw_describe_code (out, action->code->span, " ", max_chars);
  g_string_append_c (out, '}');
}

void
sw_append_condition (GString *out, const SwEmbedding *condition)
{
  g_string_append (out, condition->is_negated ? "!" : "");
  sw_append_action_def (out, condition->action, MAX_CONDITION_CHARS);
}

/* Takes white space and comments off both ends. */
static SwSpan
trim (const SwFile *file, SwSpan span)
{
  for (guint32 length = 0; length != span.end - span.start;)
    {
      length = span.end - span.start;
      while (span.start < span.end && g_ascii_isspace (span.source->text[span.start]))
        span.start++;
      for (guint i = 0; i < file->n_comments; i++)
        if (sw_span_contains (span, file->comments[i]) && file->comments[i].start == span.start)
          span.start = file->comments[i].end;
        else if (sw_span_contains (span, file->comments[i]) && file->comments[i].end == span.end)
          span.end = file->comments[i].start;
      if (span.start < span.end && g_ascii_isspace (span.source->text[span.end - 1]))
        span.end--;
    }
  return span;
}

static void
print_literal (Printer *printer, SwSpan span)
{
  gsize start = printer->out->len;

  while (span.end - span.start > 2 && span.source->text[span.start] == '('
         && span.source->text[span.end - 1] == ')')
    span = trim (printer->file, (SwSpan){ span.source, span.start + 1, span.end - 1 });
  sw_append_printable (printer->out, span.source->text + span.start,
                       (gssize) MIN (span.end - span.start, printer->max_bytes));
  sw_bidi_mark_characters (printer->out, start, FALSE);
}

static void
print_list (Printer *printer, const SwExpr *expr, Binding binding)
{
  static const char *const signs[] = { [SW_OP_NONE] = ", ",
                                       [SW_OP_UNION] = " | ",
                                       [SW_OP_INTERSECT] = " & ",
                                       [SW_OP_SUBTRACT] = " - ",
                                       [SW_OP_STRONG_SUBTRACT] = " -- ",
                                       [SW_OP_CONCAT] = " ",
                                       [SW_OP_LEFT_GUARD] = " <: ",
                                       [SW_OP_ENTRY_GUARD] = " :> ",
                                       [SW_OP_FINISH_GUARD] = " :>> " };

  for (guint i = 0; i < expr->list.n_operands && printer->out->len < printer->max_bytes; i++)
    {
      g_string_append (printer->out, i > 0 ? signs[expr->list.operands[i].op] : "");
      print (printer, expr->list.operands[i].expr, binding + 1);
    }
}

static void
print_augmented (Printer *printer, const SwExpr *expr)
{
  for (guint i = 0; i < expr->augmented.n_labels; i++)
    {
      sw_append_printable (printer->out, expr->augmented.labels[i].name, -1);
      g_string_append (printer->out, ": ");
    }
  print (printer, expr->augmented.operand, BINDS_AUGMENTED);
  for (guint i = 0; i < expr->augmented.n_embeddings; i++)
    if (expr->augmented.embeddings[i].kind == SW_EMBED_CONDITION)
      {
        SwEmbedPlace place = expr->augmented.embeddings[i].place;

        g_string_append (printer->out, place == SW_AT_START     ? " inwhen "
                                       : place == SW_AT_LEAVING ? " outwhen "
                                                                : " when ");
        sw_append_condition (printer->out, &expr->augmented.embeddings[i]);
      }
  for (guint i = 0; i < expr->augmented.n_epsilons; i++)
    sw_append_name_path (g_string_append (printer->out, " -> "), &expr->augmented.epsilons[i]);
}

static void
print_repeat (Printer *printer, const SwExpr *expr)
{
  static const char *const signs[] = { [SW_REPEAT_STAR] = "*",
                                       [SW_REPEAT_LONGEST_STAR] = "**",
                                       [SW_REPEAT_OPTIONAL] = "?",
                                       [SW_REPEAT_PLUS] = "+" };
  SwRepeat repeat = expr->repeat.repeat;

  print (printer, expr->repeat.operand, BINDS_NEGATION);
  if (repeat < G_N_ELEMENTS (signs))
    {
      g_string_append (printer->out, signs[repeat]);
      return;
    }
  g_string_append_c (printer->out, '{');
  if (repeat != SW_REPEAT_AT_MOST)
    g_string_append_printf (printer->out, "%u", expr->repeat.min);
  g_string_append (printer->out, repeat != SW_REPEAT_EXACTLY ? "," : "");
  if (repeat == SW_REPEAT_AT_MOST || repeat == SW_REPEAT_BETWEEN)
    g_string_append_printf (printer->out, "%u", expr->repeat.max);
  g_string_append_c (printer->out, '}');
}

/* Whether it has nothing to print but its operand. */
static gboolean
is_silent (const SwExpr *expr)
{
  if (expr->kind != SW_EXPR_AUGMENTED || expr->augmented.n_labels + expr->augmented.n_epsilons > 0)
    return FALSE;
  for (guint i = 0; i < expr->augmented.n_embeddings; i++)
    if (expr->augmented.embeddings[i].kind == SW_EMBED_CONDITION)
      return FALSE;
  return TRUE;
}

static void
print (Printer *printer, const SwExpr *expr, Binding around)
{
  static const Binding bindings[] = {
    [SW_EXPR_LITERAL] = BINDS_NEGATION,    [SW_EXPR_REFERENCE] = BINDS_NEGATION,
    [SW_EXPR_JOIN] = BINDS_JOIN,           [SW_EXPR_ALTERNATION] = BINDS_ALTERNATION,
    [SW_EXPR_SEQUENCE] = BINDS_SEQUENCE,   [SW_EXPR_AUGMENTED] = BINDS_AUGMENTED,
    [SW_EXPR_REPEAT] = BINDS_REPEAT,       [SW_EXPR_NEGATE] = BINDS_NEGATION,
    [SW_EXPR_NEGATE_KEY] = BINDS_NEGATION, [SW_EXPR_SCANNER] = BINDS_NEGATION,
  };

  while (is_silent (expr))
    expr = expr->augmented.operand;
  if (printer->out->len >= printer->max_bytes)
    return;
  g_string_append (printer->out, bindings[expr->kind] < around ? "(" : "");
  switch (expr->kind)
    {
    case SW_EXPR_LITERAL:
      print_literal (printer, expr->span);
      break;
    case SW_EXPR_REFERENCE:
      sw_append_printable (printer->out, expr->definition->name, -1);
      break;
    case SW_EXPR_AUGMENTED:
      print_augmented (printer, expr);
      break;
    case SW_EXPR_REPEAT:
      print_repeat (printer, expr);
      break;
    case SW_EXPR_NEGATE:
    case SW_EXPR_NEGATE_KEY:
      g_string_append_c (printer->out, expr->kind == SW_EXPR_NEGATE ? '!' : '^');
      print (printer, expr->operand, BINDS_NEGATION);
      break;
    case SW_EXPR_SCANNER:
      g_string_append (printer->out, "|* … *|");
      break;
    default:
      print_list (printer, expr, bindings[expr->kind]);
    }
  g_string_append (printer->out, bindings[expr->kind] < around ? ")" : "");
}

/* In a regular expression a space is a character, which could not be seen at either end. */
static void
show_outer_spaces (GString *text)
{
  gsize n_first = strspn (text->str, " ");
  gsize n_last = 0;

  while (n_first + n_last < text->len && text->str[text->len - 1 - n_last] == ' ')
    n_last++;
  g_string_erase (g_string_truncate (text, text->len - n_last), 0, (gssize) n_first);
  for (gsize i = 0; i < n_first + n_last; i++)
    g_string_insert (text, i < n_first ? 0 : -1, "␣");
}

/* In the source's own words. White space that breaks a line becomes one space. */
static void
quote (Printer *printer, const SwExpr *expr)
{
  SwSpan span = expr->span;

  if (expr->kind == SW_EXPR_REFERENCE && (span.start == span.end || expr->index == SW_NONE))
    {
      sw_append_printable (printer->out, expr->definition->name, -1);
      return;
    }
  if (sw_expr_is_default_rule (expr))
    sw_describe_pattern (printer->out, span, 0);
  while (span.start < span.end && printer->out->len < printer->max_bytes)
    {
      const char *text = span.source->text + span.start;
      const char *newline = memchr (text, '\n', MIN (span.end - span.start, printer->max_bytes));
      SwSpan line = span;

      if (newline != NULL)
        line.end =
            span.start + (guint32) (newline - text) - (newline > text && newline[-1] == '\r');
      span.start = line.end;
      if (newline != NULL)
        line = trim (printer->file, line);
      sw_append_printable (printer->out, line.source->text + line.start,
                           (gssize) MIN (line.end - line.start, printer->max_bytes));
      if (newline == NULL)
        break;
      span = trim (printer->file, span);
      g_string_append (printer->out, span.start < span.end ? " " : "");
    }
  if (printer->file->specs[0]->is_regex)
    show_outer_spaces (printer->out);
  if (printer->file->specs[0]->is_regex && printer->out->len == 0)
    g_string_append (printer->out, _ ("‹empty›"));
  sw_bidi_mark_characters (printer->out, 0, FALSE);
}

gboolean
sw_append_expr (GString *out, const SwFile *file, const SwExpr *expr, guint max_columns)
{
  g_autoptr (GString) text = g_string_new (NULL);
  /* A character takes up to four bytes. */
  Printer printer = { text, file, 4 * ((gsize) max_columns + 1) };
  gboolean is_whole;

  if (file->specs[0]->is_ragel)
    print (&printer, expr, BINDS_JOIN);
  else
    quote (&printer, expr);
  is_whole = text->len < printer.max_bytes && sw_text_count_columns (text->str, -1) <= max_columns;
  sw_text_shorten (text, max_columns);
  g_string_append (out, text->str);
  return is_whole;
}
