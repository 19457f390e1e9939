/* Edits that give a byte above 127 the same key on every platform. */
#include "engine/fix/propose/proposer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* A line end with the indentation of the statement after a span; a space if that is on its line. */
static const char *
spell_gap (SwProposer *self, SwSpan span)
{
  const char *next = span.source->text + span.end;
  const char *indent;

  next += strspn (next, " \t\r\n");
  for (indent = next; indent[-1] == ' ' || indent[-1] == '\t';)
    indent--;
  return indent[-1] == '\n' ? sw_proposer_format (self, "\n%.*s", (int) (next - indent), indent)
                            : " ";
}

static gboolean
reads_key (const SwSpec *spec)
{
  for (guint a = 0; a < spec->n_actions; a++)
    for (guint i = 0; i < spec->actions[a]->code->n_pieces; i++)
      if (spec->actions[a]->code->pieces[i].kind == SW_PIECE_FC)
        return TRUE;
  return FALSE;
}

/* The cast lets the program keep its pointer to char. */
void
sw_propose_for_alphabet (SwProposer *self)
{
  const SwSpec *spec = self->compilation->spec;
  const SwExpr *literal = sw_proposer_find_expr (self, self->finding->span);
  gboolean is_ruby = spec->host == SW_HOST_RUBY;
  const char *statement = is_ruby ? "alphtype int;" : "alphtype unsigned char;";
  const char *gap;
  SwEdit *edit;

  if (literal == NULL || literal->kind != SW_EXPR_LITERAL || spec->alphabet->min != -128
      || (!is_ruby && spec->host != SW_HOST_C))
    return;
  gap = spell_gap (self, spec->span);
  edit = sw_propose (self, SW_EDIT_TIDIES, _ ("Add `%s`"), statement);
  sw_edit_insert_after (edit, spec->span, sw_proposer_format (self, "%s%s", gap, statement));
  if (is_ruby)
    edit->caveat = _ ("in Ruby, bytes above 127 then match as they do here");
  else if (spec->interface.getkey != NULL)
    edit->caveat = _ ("`getkey` must then give an unsigned char");
  else
    {
      sw_edit_insert_after (edit, spec->span,
                            sw_proposer_format (self, "%sgetkey ((unsigned char) *fpc);", gap));
      edit->caveat = reads_key (spec) ? _ ("`fc` is then never negative") : NULL;
    }
}
