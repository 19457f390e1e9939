/* What a machine has if it is a lexer in the manner of flex. Each start condition is a scanner with
 * an entry point of its name, and each rule is a pattern in every scanner where it is active.
 *
 * An edge that ends a token leads to its scanner's first start. The stepper then goes on to the
 * start for the start condition that the action left, and for the place in the line. */
#pragma once

#include "engine/base/lexer-code.h"
#include "engine/machine/machine.h"

/* On these keys a matcher goes to that state. */
typedef struct
{
  SwKey low;
  SwKey high;
  guint32 target;
} SwMatcherEdge;

/* The DFA of one pattern alone, with no actions. It starts in state 0. */
typedef struct
{
  const SwMatcherEdge *edges; /* by state, then by key */
  const guint32 *first_edges; /* by state, and one more for the end of the last */
  const guint8 *is_final;     /* by state */
  guint32 n_states;
} SwMatcher;

/* The scanners know only which rule wins. The matchers tell every rule that matches at each length,
 * which REJECT needs, and so does the question why a rule lost. */
typedef struct
{
  guint32 pattern; /* the first that stands for it, which has its spans and action */
  gboolean is_anchored;
  gboolean is_default;
  SwTrail trail;
  SwMatcher whole; /* with the trailing context */
  SwMatcher head;  /* only for SW_TRAIL_VARIABLE */
} SwLexerRule;

typedef struct
{
  guint32 entry;      /* which has its name */
  guint32 start;      /* the state in which a token starts, but for the next case */
  guint32 line_start; /* at the start of a line; the same state if no rule here has a '^' */
  /* Its patterns are numbered from first_pattern, in the order of their rules. */
  guint32 first_pattern;
  guint32 n_patterns;
  guint32 eof_action; /* of its <<EOF>> rule, or SW_NONE; it is an EOF action of both starts */
  SwSpan eof_span;    /* that rule */
  gboolean is_exclusive;
} SwStartCondition;

struct SwLexer
{
  SwLexerCode code;
  const SwStartCondition *conditions; /* indexed by the value of YY_START */
  const SwLexerRule *rules;           /* rule N is at N - 1 */
  guint32 n_conditions;
  guint32 n_rules;
  gboolean has_anchors; /* some rule has a '^' */
  /* Two actions that are on no edge and have no code of their own: what runs at each call of
   * yylex(), and YY_USER_ACTION. engine/host knows their code. */
  guint32 prologue_action;
  guint32 user_action;
};

/* The state after a key, or SW_NONE. */
guint32 sw_matcher_step (const SwMatcher *matcher, guint32 state, SwKey key);
/* The length of the longest prefix of some keys that it matches, or -1. Unless n_read is NULL, sets
 * it to the number of keys that it takes before it fails. */
gint64 sw_matcher_find_longest (const SwMatcher *matcher, const SwKey *keys, gsize n_keys,
                                gsize *n_read);

static inline const SwLexerRule *
sw_machine_get_lexer_rule (const SwMachine *machine, guint32 pattern)
{
  return &machine->lexer->rules[machine->patterns[pattern - 1].rule - 1];
}
