#include "engine/fix/propose/propose.h"

static const struct
{
  SwFindingKind kind;
  void (*propose) (SwProposer *proposer);
} grammar_rewrites[] = {
  { SW_FINDING_AMBIGUOUS_PARSE, sw_propose_for_overlap },
  { SW_FINDING_STRAY_ACTION, sw_propose_for_overlap },
  { SW_FINDING_STRAY_ACTION, sw_propose_later_action },
  { SW_FINDING_SWALLOWED_TERMINATOR, sw_propose_for_terminator },
  { SW_FINDING_SHADOWED_PATTERN, sw_propose_for_pattern },
  { SW_FINDING_ENDLESS_LOOP, sw_propose_for_cycle },
  { SW_FINDING_CONDITION_ORDER, sw_propose_earlier_reset },
  { SW_FINDING_PORTABILITY, sw_propose_for_code_style },
  { SW_FINDING_PORTABILITY, sw_propose_for_alphabet },
  { SW_FINDING_RAGEL_QUIRK, sw_propose_for_quirk },
  { SW_FINDING_STATE_EXPLOSION, sw_propose_for_explosion },
  { SW_FINDING_DEAD_PART, sw_propose_for_dead_part },
};

GPtrArray *
sw_proposer_list_edits (SwProposer *self, const SwFinding *finding)
{
  self->finding = finding;
  self->edits = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_edit_free);
  for (guint i = 0; i < finding->proposals->len; i++)
    g_ptr_array_add (self->edits, sw_edit_copy (finding->proposals->pdata[i]));
  /* A check that proposes edits knows its finding better than the rewrites for its kind do. */
  if (finding->proposals->len > 0 || finding->span.source == NULL)
    return g_steal_pointer (&self->edits);
  for (guint i = 0; self->compilation->has.ragel_syntax && i < G_N_ELEMENTS (grammar_rewrites); i++)
    if (grammar_rewrites[i].kind == finding->kind)
      grammar_rewrites[i].propose (self);
  if (finding->kind == SW_FINDING_BACKTRACKING)
    sw_propose_for_backtracking (self);
  if (self->compilation->statechart != NULL && finding->kind == SW_FINDING_SHADOWED_PATTERN)
    sw_propose_for_row (self);
  return g_steal_pointer (&self->edits);
}
