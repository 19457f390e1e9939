/* Edits to the statements of an action that steer the machine. */
#include "engine/fix/propose/proposer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

static const SwActionDef *
find_action (const SwSpec *spec, SwSpan span)
{
  for (guint i = 0; span.source != NULL && i < spec->n_actions; i++)
    if (sw_span_contains (spec->actions[i]->code->span, span))
      return spec->actions[i];
  return NULL;
}

/* SW_PIECE_TEXT for the host's own statements. */
static SwPieceKind
get_kind (const SwCode *code, SwSpan span)
{
  for (guint i = 0; i < code->n_pieces; i++)
    if (code->pieces[i].span.start == span.start)
      return code->pieces[i].kind;
  return SW_PIECE_TEXT;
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
delete_statement (SwProposer *self, const SwActionDef *action, SwSpan span)
{
  const char *text = span.source->text;

  span.end += text[span.end - 1] != ';' && text[span.end] == ';';
  if (text[span.end - 1] == ';' && stands_alone (span))
    sw_edit_delete (sw_propose (self, 0, _ ("Delete %s from %s"),
                                sw_quote_span (self->quoter, span),
                                sw_quote_action (self->quoter, action->index)),
                    span);
}

/* The finding's places are the other statements of the cycle. Those that jump must stay. */
void
sw_propose_for_cycle (SwProposer *self)
{
  for (guint i = 0; i <= self->finding->places->len; i++)
    {
      SwSpan span = i == 0 ? self->finding->span : sw_proposer_get_place (self, i - 1);
      const SwActionDef *action = find_action (self->compilation->spec, span);

      if (action != NULL && get_kind (action->code, span) <= SW_PIECE_FEXEC)
        delete_statement (self, action, span);
    }
}

void
sw_propose_for_code_style (SwProposer *self)
{
  SwSpan span = self->finding->span;
  const SwActionDef *action = find_action (self->compilation->spec, span);
  SwPieceKind kind = action != NULL ? get_kind (action->code, span) : SW_PIECE_TEXT;

  if (kind == SW_PIECE_FBREAK)
    delete_statement (self, action, span);
  if (kind == SW_PIECE_FNEXT)
    sw_edit_replace (sw_propose (self, 0, "%s", _ ("Write `fgoto` for `fnext`")),
                     (SwSpan){ span.source, span.start, span.start + strlen ("fnext") }, "fgoto");
}
