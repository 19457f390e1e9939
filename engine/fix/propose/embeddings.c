/* Edits that move an action to another key. */
#include "engine/fix/propose/proposer.h"

#include <glib/gi18n-lib.h>

/* How many names out the neighbours of an expression are looked for. */
#define MAX_NAMES 4

/* The action as its embedding spells it: a name, or code in braces. */
static const char *
spell_action (SwProposer *self, const SwEmbedding *embedding)
{
  return embedding->action->name != NULL ? embedding->action->name
                                         : sw_proposer_spell (self, embedding->action->span);
}

/* The expression around one, or else the only mention of the definition that it is the whole of. */
static const SwExpr *
get_outer (const SwProposer *self, const SwExpr *expr)
{
  const SwSpec *spec = self->compilation->spec;
  const SwExpr *parent = sw_proposer_get_parent (self, expr);

  for (guint i = 0; parent == NULL && i < spec->n_definitions; i++)
    if (spec->definitions[i]->expr == expr)
      {
        const GPtrArray *mentions = sw_proposer_get_mentions (self, spec->definitions[i]);

        return mentions != NULL && mentions->len == 1 ? mentions->pdata[0] : NULL;
      }
  return parent;
}

/* The sequence of which an expression makes a whole operand, or NULL. */
static const SwExpr *
find_sequence (const SwProposer *self, const SwExpr *expr, guint *index)
{
  for (guint n_names = 0; n_names <= MAX_NAMES;)
    {
      const SwExpr *outer = get_outer (self, expr);

      if (outer != NULL && outer->kind == SW_EXPR_SEQUENCE)
        {
          *index = sw_expr_find_child (outer, expr);
          return outer;
        }
      if (outer == NULL || (outer->kind != SW_EXPR_REFERENCE && outer->kind != SW_EXPR_AUGMENTED))
        break;
      n_names += outer->kind == SW_EXPR_REFERENCE;
      expr = outer;
    }
  return NULL;
}

/* With `@`, an action runs once only on a part with no loop. */
static SwEdit *
move_to (SwProposer *self, const SwEmbedding *embedding, const SwExpr *target, const char *caveat)
{
  SwEdit *edit;

  if (sw_expr_may_be_empty (target) || sw_expr_has_loop (target)
      || (target->kind == SW_EXPR_AUGMENTED && target->augmented.n_epsilons > 0))
    return NULL;
  edit = sw_propose (self, SW_EDIT_KEEPS_INPUT, _ ("Run %s on %s instead"),
                     sw_quote_action (self->quoter, embedding->action->index),
                     sw_quote_span (self->quoter, target->span));
  edit->caveat = caveat;
  sw_edit_delete (edit, embedding->span);
  sw_edit_insert_after (edit, target->span,
                        sw_proposer_format (self, " @%s", spell_action (self, embedding)));
  return edit;
}

/* Such an action would do something else on another key. */
static gboolean
reads_position (const SwProposer *self, const SwActionDef *action)
{
  const SwActionEffects *own =
      &sw_compilation_get_effects (self->compilation)->actions[action->index];
  const SwCode *p = self->compilation->spec->interface.variables[SW_VARIABLE_P];

  for (guint i = 0; i < action->code->n_pieces; i++)
    if (action->code->pieces[i].kind != SW_PIECE_TEXT)
      return TRUE;
  return own->n_effects > 0 || g_strv_contains (own->reads, "p")
         || (p != NULL && *own->reads != NULL);
}

/* `'a'+ %act;` in a scanner becomes `'a'+ => act;`. */
static void
move_to_token (SwProposer *self, const SwEmbedding *embedding, const SwExpr *host,
               const SwExpr *scanner)
{
  SwEdit *edit;

  if (scanner->scanner.patterns[sw_expr_find_child (scanner, host)].action != NULL)
    return;
  edit = sw_propose (self, SW_EDIT_KEEPS_INPUT, _ ("Make %s the pattern's own action"),
                     sw_quote_action (self->quoter, embedding->action->index));
  edit->caveat = _ ("the action then runs once the token is complete");
  sw_edit_delete (edit, embedding->span);
  sw_edit_insert_after (edit, host->span,
                        sw_proposer_format (self, " => %s", spell_action (self, embedding)));
}

void
sw_propose_later_action (SwProposer *self)
{
  const SwExpr *host;
  const SwEmbedding *embedding = sw_proposer_find_embedding (self, self->finding->span, &host);
  const SwExpr *outer;
  guint index;

  if (embedding == NULL || embedding->kind != SW_EMBED_ACTION
      || (embedding->place != SW_AT_LEAVING && embedding->place != SW_AT_FINISHING)
      || reads_position (self, embedding->action))
    return;
  outer = sw_proposer_get_parent (self, host);
  if (outer != NULL && outer->kind == SW_EXPR_SCANNER)
    move_to_token (self, embedding, host, outer);
  if ((outer = find_sequence (self, host, &index)) == NULL)
    return;
  while (++index < outer->list.n_operands)
    if (!sw_expr_may_be_empty (outer->list.operands[index].expr))
      {
        move_to (self, embedding, outer->list.operands[index].expr,
                 _ ("the action then runs on a later key"));
        return;
      }
}

void
sw_propose_earlier_reset (SwProposer *self)
{
  const SwExpr *host;
  const SwEmbedding *reset =
      sw_proposer_find_embedding (self, sw_proposer_get_place (self, 0), &host);
  const SwExpr *sequence;
  const SwExpr *outer;
  guint index;

  if (reset == NULL || (sequence = find_sequence (self, host, &index)) == NULL
      || reads_position (self, reset->action))
    return;
  outer = sw_proposer_get_parent (self, sequence);
  if (reset->place == SW_AT_LEAVING)
    move_to (self, reset, sequence->list.operands[index].expr, NULL);
  else if (index > 0)
    move_to (self, reset, sequence->list.operands[index - 1].expr, NULL);
  else if (outer != NULL && outer->kind == SW_EXPR_REPEAT)
    move_to (self, reset, sequence->list.operands[sequence->list.n_operands - 1].expr,
             _ ("the program must then set the variable before the first key"));
}
