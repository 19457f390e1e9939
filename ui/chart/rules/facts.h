/* What decides how each expression and rule of a grammar is drawn, wherever it is used. It is
 * worked out once, in the order of the definitions, and is immutable. */
#pragma once

#include "ui/chart/rules/jumps.h"

typedef struct
{
  guint is_nullable : 1; /* it may match no key */
  guint is_class : 1;    /* it matches exactly one */
  guint is_atom : 1;     /* it is a class or one literal */
  guint is_run : 1;      /* it is an atom, or repeats one */
  guint is_word : 1;     /* it is a literal or a union of them */
  guint has_action : 1;  /* these two look into the rules that it mentions */
  guint has_error_action : 1;
  guint has_rule : 1;      /* the rest do not */
  guint has_box : 1;       /* it mentions a rule that is not drawn as a pill */
  guint has_structure : 1; /* it mentions a rule that is not a run */
  guint has_embedding : 1;
  guint has_label : 1; /* or an epsilon transition */
  guint has_count : 1; /* a counted repeat */
  guint32 jumps;       /* the set of all that it can make */
  guint32 own_jumps;   /* of those, the ones that are not in the rules that it mentions */
} SwExprFacts;

typedef struct
{
  SwIndices mentions; /* the distinct rules in its expression, by the index of their definitions */
  guint n_users;      /* how many rules mention it */
  guint n_mentions;   /* and how often */

} SwRuleFacts;

typedef struct
{
  SwCompilation *compilation; /* a reference */
  const SwUses *uses;
  SwRuleJumps *jumps;
  SwRuleFacts *rules; /* by the index of a definition */

  /*< private >*/
  SwExprFacts *exprs;
  SwIndices common_jumps;
} SwGrammarFacts;

/* The compilation must have uses. */
SwGrammarFacts *sw_grammar_facts_new (SwCompilation *compilation);
void sw_grammar_facts_free (SwGrammarFacts *facts);

/* For the reference of an instance, those of its expression. */
static inline const SwExprFacts *
sw_grammar_facts_get (const SwGrammarFacts *facts, const SwExpr *expr)
{
  return &facts->exprs[expr->index != SW_NONE ? expr->index : expr->definition->expr->index];
}

/* Whether a rule is so simple and so common that its name is enough, as CRLF is. */
gboolean sw_grammar_facts_is_pill (const SwGrammarFacts *facts, const SwDefinition *definition);
/* Whether a rule is used so widely that it is no part of the structure, as white space is not. */
gboolean sw_grammar_facts_is_vocabulary (const SwGrammarFacts *facts,
                                         const SwDefinition *definition);
/* Whether so many rules lead to a jump that only those that make it themselves should say so. */
gboolean sw_grammar_facts_is_common_jump (const SwGrammarFacts *facts, guint32 jump);
/* How many distinct rules a rule leads to. */
guint sw_grammar_facts_count_reach (const SwGrammarFacts *facts, const SwDefinition *definition);

/* Without the labels, embeddings and epsilon transitions around it. */
static inline const SwExpr *
sw_expr_strip (const SwExpr *expr)
{
  while (expr->kind == SW_EXPR_AUGMENTED)
    expr = expr->augmented.operand;
  return expr;
}

static inline gboolean
sw_expr_is_counted (const SwExpr *expr)
{
  return expr->kind == SW_EXPR_REPEAT && expr->repeat.repeat >= SW_REPEAT_EXACTLY;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwGrammarFacts, sw_grammar_facts_free)
