/* The part of a machine that only a lexer has: its start conditions, and its rules' matchers. */
#include "engine/compile/fsm/trim.h"
#include "engine/compile/grammar/assemble.h"
#include "engine/machine/lexer.h"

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
