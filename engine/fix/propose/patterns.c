/* Edits that let a scanner's pattern or a table's row win. */
#include "engine/fix/propose/proposer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static SwSpan
get_line (SwSpan span, guint32 offset)
{
  return sw_source_get_line (span.source, sw_source_get_position (span.source, offset).line);
}

/* Whether only blanks stand before a span on its line. */
static gboolean
starts_line (SwSpan span)
{
  SwSpan line = get_line (span, span.start);

  return line.start + strspn (span.source->text + line.start, " \t") >= span.start;
}

/* The whole lines of a span, if all else on them is a comment behind it; or else no span. */
static SwSpan
find_own_lines (SwSpan span)
{
  const char *rest = span.source->text + span.end;
  SwSpan lines = { span.source, get_line (span, span.start).start, get_line (span, span.end).end };

  rest += strspn (rest, " \t");
  return starts_line (span) && strchr ("#\r\n", *rest) != NULL ? lines : (SwSpan){ 0 };
}

static void
move_above (SwProposer *self, SwEdit *edit, SwSpan moved, SwSpan winner)
{
  SwSpan lines = find_own_lines (moved);

  if (lines.source != NULL && starts_line (winner))
    {
      sw_edit_insert_before (edit, get_line (winner, winner.start),
                             sw_proposer_format (self, "%s\n", sw_proposer_spell (self, lines)));
      sw_edit_delete (edit, lines);
      return;
    }
  sw_edit_insert_before (edit, winner,
                         sw_proposer_format (self, "%s ", sw_proposer_spell (self, moved)));
  sw_edit_delete (edit, moved);
}

static void
delete_loser (SwProposer *self, const char *title, SwSpan span)
{
  SwEdit *edit = sw_propose (self, SW_EDIT_TIDIES | SW_EDIT_KEEPS_INPUT, "%s", title);
  SwSpan lines = find_own_lines (span);

  edit->caveat = _ ("it may rather be meant to win");
  sw_edit_delete (edit, lines.source != NULL ? lines : span);
}

/* With its ';'. */
static SwSpan
get_statement (const SwPatternDef *pattern)
{
  SwSpan span = pattern->span;
  guint32 end = span.end + strspn (span.source->text + span.end, " \t\r\n");

  if (span.source->text[span.end - 1] != ';' && span.source->text[end] == ';')
    span.end = end + 1;
  return span;
}

/* Whether the finding's first place is a pattern that takes all of the witness from this one. A
 * catch-all's is that which it outruns. */
static gboolean
is_catch_all (const SwFinding *finding)
{
  const GArray *loser = finding->readings[0];

  return loser->len > 0
         && g_array_index (loser, SwReadingPart, loser->len - 1).end < finding->witness->length;
}

void
sw_propose_for_pattern (SwProposer *self)
{
  const SwExpr *expr = sw_proposer_find_expr (self, self->finding->span);
  const SwExpr *scanner = expr != NULL ? sw_proposer_get_parent (self, expr) : NULL;
  SwSpan winner = sw_proposer_get_place (self, 0);
  const char *name = sw_quote_span (self->quoter, self->finding->span);
  SwSpan statement;

  if (scanner == NULL || scanner->kind != SW_EXPR_SCANNER || winner.source != expr->span.source)
    return;
  if (is_catch_all (self->finding))
    {
      if (expr->kind == SW_EXPR_REPEAT && sw_expr_is_one_key (expr->repeat.operand))
        sw_edit_replace (sw_propose (self, 0, _ ("Let %s take one key at a time"), name),
                         sw_repeat_get_sign (expr), "");
      return;
    }
  statement = get_statement (&scanner->scanner.patterns[sw_expr_find_child (scanner, expr)]);
  move_above (self, sw_propose (self, 0, _ ("Move %s above the pattern that wins"), name),
              statement, winner);
  delete_loser (self, sw_proposer_format (self, _ ("Delete %s"), name), statement);
}

static const SwChartTransition *
find_row (const SwStatechart *table, SwSpan span)
{
  for (guint32 i = 0; i < table->n_transitions; i++)
    if (sw_span_contains (table->transitions[i].span, span))
      return &table->transitions[i];
  return NULL;
}

void
sw_propose_for_row (SwProposer *self)
{
  const SwChartTransition *row = find_row (self->compilation->statechart, self->finding->span);
  const SwChartTransition *winner =
      find_row (self->compilation->statechart, sw_proposer_get_place (self, 0));

  if (row == NULL || winner == NULL || find_own_lines (row->span).source == NULL)
    return;
  move_above (self,
              sw_propose (self, 0, _ ("Move this row above line %u"),
                          sw_span_get_position (winner->span).line),
              row->span, winner->span);
  delete_loser (self, _ ("Delete this row"), row->span);
}
