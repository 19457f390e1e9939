/* The start conditions of a lexer. Each rule's DFA is built once, kept as its matcher, and copied
 * into every start condition where the rule is active. */
#include "engine/compile/fsm/trim.h"
#include "engine/compile/grammar/walk.h"
#include "engine/compile/operators/minimize.h"
#include "engine/compile/operators/regular.h"

static SwFsm *
walk_pattern (SwTreeWalk *walk, const SwPatternDef *pattern, SwBuiltRule *rule)
{
  SwFsm *fsm;

  if (pattern->trail.kind != SW_TRAIL_VARIABLE)
    return sw_walk_expr (walk, pattern->expr);
  fsm = sw_walk_expr (walk, pattern->expr->list.operands[0].expr);
  if (rule->head == NULL)
    rule->head = sw_fsm_copy (fsm);
  sw_fsm_concatenate (fsm, sw_walk_expr (walk, pattern->expr->list.operands[1].expr));
  sw_fsm_after_operator (fsm, TRUE);
  return fsm;
}

/* Each pattern has origins of its own, so with those a rule is walked every time. */
static SwFsm *
build_pattern (SwTreeWalk *walk, const SwPatternDef *pattern)
{
  SwBuiltRule *rule = &walk->lexer_rules[pattern->rule - 1];
  SwFsm *fsm = rule->whole != NULL && walk->context.options->origins == SW_ORIGINS_NONE
                   ? sw_fsm_copy (rule->whole)
                   : walk_pattern (walk, pattern, rule);

  if (rule->whole == NULL)
    {
      rule->pattern = pattern;
      rule->whole = sw_fsm_copy (fsm);
    }
  sw_fsm_mark_pattern (fsm, pattern->number);
  return fsm;
}

/* Takes the FSMs, of which there is at least one. No token leads back to the start. */
static SwFsm *
unite (SwFsms *fsms)
{
  SwFsm *fsm = fsms->items[0];

  sw_fsm_unite (fsm, fsms->items + 1, fsms->length - 1);
  sw_fsm_isolate_start (fsm);
  sw_fsm_trim (fsm);
  g_free ((gpointer) fsms->items);
  return fsm;
}

SwFsm *
sw_walk_start_condition (SwTreeWalk *walk, SwBuiltScanner *scanner, guint32 line_name)
{
  const SwExpr *expr = scanner->expr;
  SwFsms anywhere = { 0 };
  SwFsms anchored = { 0 };
  SwFsm *fsm;

  if (walk->lexer_rules == NULL)
    walk->lexer_rules = g_new0 (SwBuiltRule, walk->spec->n_patterns + 1);
  sw_vector_push (&anywhere, sw_fsm_new (&walk->context, 0));
  for (guint i = 0; i < expr->scanner.n_patterns && !walk->context.log.has_failed; i++)
    {
      SwFsm *pattern = build_pattern (walk, &expr->scanner.patterns[i]);

      sw_vector_push (expr->scanner.patterns[i].is_anchored ? &anchored : &anywhere, pattern);
    }
  fsm = unite (&anywhere);
  if (anchored.length > 0)
    {
      sw_vector_push (&anchored, sw_fsm_copy (fsm));
      sw_fsm_add_entry (fsm, line_name, sw_fsm_absorb (fsm, unite (&anchored)));
      scanner->line_name = line_name;
    }
  if (!sw_fsm_has_failed (fsm))
    sw_fsm_scan_lexer (fsm, walk->spec, scanner, walk->scanners.length);
  return fsm;
}

void
sw_walk_clear_lexer (SwTreeWalk *walk)
{
  for (guint i = 0; walk->lexer_rules != NULL && i < walk->spec->n_patterns; i++)
    {
      g_clear_pointer (&walk->lexer_rules[i].whole, sw_fsm_free);
      g_clear_pointer (&walk->lexer_rules[i].head, sw_fsm_free);
    }
  g_free (walk->lexer_rules);
}
