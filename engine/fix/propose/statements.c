/* Edits to Ragel's own statements in an action. */
#include "engine/fix/propose/proposer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const SwPiece *
find_piece (const SwSpec *spec, SwSpan span, const SwActionDef **action)
{
  for (guint a = 0; a < spec->n_actions; a++)
    {
      const SwCode *code = (*action = spec->actions[a])->code;

      for (guint i = 0; sw_span_contains (code->span, span) && i < code->n_pieces; i++)
        if (code->pieces[i].span.start == span.start && code->pieces[i].kind != SW_PIECE_TEXT)
          return &code->pieces[i];
    }
  return NULL;
}

/* Whether the code around a statement keeps its shape without it, as `if (x) fhold;` would not. */
static gboolean
stands_alone (SwSpan span)
{
  const char *text = span.source->text;
  guint32 at = span.start;
  const char *rest = text + span.end + strspn (text + span.end, " \t");

  while (g_ascii_isspace (text[at - 1]))
    at--;
  /* In Ruby, a condition may follow. */
  return strchr ("{;}", text[at - 1]) != NULL && !g_str_has_prefix (rest, "if")
         && !g_str_has_prefix (rest, "unless");
}

static void
propose_for (SwProposer *self, SwSpan span)
{
  const SwActionDef *action;
  const SwPiece *piece =
      span.source != NULL ? find_piece (self->compilation->spec, span, &action) : NULL;
  gboolean is_loop = self->finding->kind == SW_FINDING_ENDLESS_LOOP;

  if (piece == NULL)
    return;
  if (piece->kind == (is_loop ? SW_PIECE_FHOLD : SW_PIECE_FBREAK) && stands_alone (piece->span))
    sw_edit_delete (sw_propose (self, 0, _ ("Delete %s from %s"),
                                sw_quote_span (self->quoter, piece->span),
                                sw_quote_action (self->quoter, action->index)),
                    piece->span);
  if (piece->kind == SW_PIECE_FNEXT && !is_loop)
    sw_edit_replace (sw_propose (self, 0, "%s", _ ("Write `fgoto` for `fnext`")),
                     (SwSpan){ span.source, span.start, span.start + strlen ("fnext") }, "fgoto");
}

void
sw_propose_for_statements (SwProposer *self)
{
  propose_for (self, self->finding->span);
  for (guint i = 0;
       self->finding->kind == SW_FINDING_ENDLESS_LOOP && i < self->finding->places->len; i++)
    propose_for (self, sw_proposer_get_place (self, i));
}
