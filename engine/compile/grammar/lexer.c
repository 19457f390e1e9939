#include "engine/compile/grammar/lexer.h"

#include "engine/compile/fsm/trim.h"
#include "engine/compile/grammar/walk.h"
#include "engine/compile/operators/minimize.h"
#include "engine/compile/operators/regular.h"
#include "engine/machine/lexer.h"

struct SwBuiltRule
{
  const SwPatternDef *pattern; /* its first */
  SwFsm *whole;
  SwFsm *head; /* only for SW_TRAIL_VARIABLE */
};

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

static SwMatcher
make_matcher (SwArena *arena, const SwFsm *fsm)
{
  g_auto (SwIndices) order = { 0 };
  g_autofree guint32 *numbers = g_new (guint32, fsm->states.length);
  guint32 n_edges = 0;

  sw_fsm_depth_first_search (fsm, &order, NULL);
  for (guint32 i = 0; i < order.length; i++)
    {
      numbers[order.items[i]] = i;
      n_edges += fsm->states.items[order.items[i]].n_edges;
    }

  SwMatcherEdge *edges = sw_arena_new0 (arena, SwMatcherEdge, n_edges);
  guint32 *first_edges = sw_arena_new0 (arena, guint32, order.length + 1);
  guint8 *is_final = sw_arena_new0 (arena, guint8, order.length);

  n_edges = 0;
  for (guint32 i = 0; i < order.length; i++)
    {
      SW_FOREACH_EDGE (edge, fsm, fsm->states.items[order.items[i]])
        edges[n_edges++] = (SwMatcherEdge){ edge->low, edge->high, numbers[edge->target] };
      first_edges[i + 1] = n_edges;
      is_final[i] = sw_fsm_is_final (fsm, order.items[i]);
    }
  return (SwMatcher){ edges, first_edges, is_final, order.length };
}

static void
assemble_rules (SwLexer *lexer, const SwBuiltRule *built, SwArena *arena)
{
  SwLexerRule *rules;

  while (built[lexer->n_rules].pattern != NULL)
    lexer->n_rules++;
  lexer->rules = rules = sw_arena_new0 (arena, SwLexerRule, lexer->n_rules);
  for (guint32 i = 0; i < lexer->n_rules; i++)
    {
      const SwPatternDef *pattern = built[i].pattern;

      rules[i] = (SwLexerRule){ pattern->number, pattern->is_anchored, pattern->is_default,
                                pattern->trail, .whole = make_matcher (arena, built[i].whole) };
      lexer->has_anchors |= pattern->is_anchored;
      if (built[i].head != NULL)
        rules[i].head = make_matcher (arena, built[i].head);
    }
}

static void
add_actions (SwAssembly *assembly, SwLexer *lexer)
{
  SwMachine *machine = assembly->machine;
  const SwCodeBlocks *prologue = &lexer->code.prologue;
  SwSpan place = prologue->n_spans > 0 ? prologue->spans[0] : assembly->walk->spec->span;

  lexer->prologue_action = machine->n_actions++;
  lexer->user_action = machine->n_actions++;
  assembly->actions[lexer->prologue_action] =
      (SwAction){ SW_ACTION_USER, "yylex", place, .is_used = TRUE };
  assembly->actions[lexer->user_action] =
      (SwAction){ SW_ACTION_USER, "YY_USER_ACTION", place, .is_used = TRUE };
}

void
sw_assemble_lexer (SwAssembly *assembly)
{
  const SwTreeWalk *walk = assembly->walk;
  SwMachine *machine = assembly->machine;
  SwLexer *lexer = sw_arena_new0 (machine->arena, SwLexer, 1);
  SwStartCondition *conditions =
      sw_arena_new0 (machine->arena, SwStartCondition, walk->scanners.length);
  guint32 n_patterns = 0;

  *lexer = (SwLexer){ *walk->spec->lexer, conditions, .n_conditions = walk->scanners.length };
  assemble_rules (lexer, walk->lexer_rules, machine->arena);
  for (guint32 i = 0; i < lexer->n_conditions; i++)
    {
      const SwBuiltScanner *built = &walk->scanners.items[i];
      const SwExpr *expr = built->expr;

      conditions[i] = (SwStartCondition){
        .entry = i,
        .start = assembly->name_states[built->name],
        .line_start =
            assembly->name_states[built->line_name != SW_NONE ? built->line_name : built->name],
        .first_pattern = n_patterns + 1,
        .n_patterns = expr->scanner.n_patterns,
        .eof_action = expr->scanner.eof_action != NULL ? expr->scanner.eof_action->index : SW_NONE,
        .eof_span = expr->scanner.eof_span,
        .is_exclusive = expr->scanner.is_exclusive,
      };
      g_assert (machine->entries[i].state == conditions[i].start);
      n_patterns += expr->scanner.n_patterns;
    }
  add_actions (assembly, lexer);
  machine->lexer = lexer;
}
