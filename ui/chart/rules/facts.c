#include "ui/chart/rules/facts.h"

/* An atom that fewer rules use is likely to mean something of its own, and so gets a box. */
#define MIN_USERS_OF_A_PILL 3
#define MIN_USERS_OF_VOCABULARY 5
#define MIN_MENTIONS_OF_VOCABULARY 6
#define MIN_RULES_OF_A_COMMON_JUMP 12

static void
list_mentions (const SwExpr *expr, SwIndices *mentions)
{
  if (sw_expr_is_rule (expr))
    sw_vector_push (mentions, expr->definition->index);
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    list_mentions (sw_expr_get_child (expr, i), mentions);
}

static SwExprFacts
study_literal (const SwExpr *expr)
{
  SwExprFacts own = { .is_nullable = TRUE, .is_atom = TRUE, .is_word = TRUE };

  for (guint i = 0; i < expr->literal.n_sets; i++)
    own.is_nullable &= expr->literal.sets[i].is_starred;
  own.is_class = expr->literal.n_sets == 1 && !own.is_nullable;
  return own;
}

static SwExprFacts
study_reference (const SwGrammarFacts *facts, const SwExpr *expr)
{
  SwExprFacts own = *sw_grammar_facts_get (facts, expr->definition->expr);

  own.has_rule = sw_expr_is_rule (expr);
  own.has_box = own.has_rule && !sw_grammar_facts_is_pill (facts, expr->definition);
  own.has_structure = own.has_rule && !own.is_run;
  own.has_embedding = own.has_label = own.has_count = FALSE;
  own.own_jumps = 0;
  return own;
}

static void
add_action (SwGrammarFacts *facts, SwExprFacts *own, const SwActionDef *action,
            gboolean is_on_error)
{
  guint32 jumps = sw_rule_jumps_get_of_action (facts->jumps, action);

  own->has_action |= !is_on_error;
  own->has_error_action |= is_on_error;
  own->jumps = sw_rule_jumps_unite (facts->jumps, own->jumps, jumps);
  own->own_jumps = sw_rule_jumps_unite (facts->jumps, own->own_jumps, jumps);
}

static void
add_augmentations (SwGrammarFacts *facts, SwExprFacts *own, const SwExpr *expr)
{
  own->has_embedding |= expr->augmented.n_embeddings > 0;
  own->has_label |= expr->augmented.n_labels + expr->augmented.n_epsilons > 0;
  for (guint i = 0; i < expr->augmented.n_embeddings; i++)
    {
      const SwEmbedding *embedding = &expr->augmented.embeddings[i];

      if (embedding->action != NULL && embedding->kind != SW_EMBED_CONDITION)
        add_action (facts, own, embedding->action, sw_embedding_is_on_error (embedding));
    }
}

static void
add_operands (const SwGrammarFacts *facts, SwExprFacts *own, const SwExpr *expr)
{
  for (guint i = 1; i < expr->list.n_operands; i++)
    {
      const SwExprFacts *next = sw_grammar_facts_get (facts, expr->list.operands[i].expr);
      SwOperator op = expr->list.operands[i].op;

      own->is_word &= op == SW_OP_UNION && next->is_word;

      if (op == SW_OP_UNION)
        {
          own->is_nullable |= next->is_nullable;
          own->is_class &= next->is_class;
        }
      else if (op == SW_OP_SUBTRACT || op == SW_OP_STRONG_SUBTRACT)
        own->is_nullable &= !next->is_nullable;
      else
        {
          own->is_nullable &= next->is_nullable;
          own->is_class = op == SW_OP_INTERSECT && (own->is_class || next->is_class);
        }
    }
  own->is_atom = own->is_run = FALSE;
}

/* It starts from the facts of the first child, and has those of the others added. */
static void
study_operator (SwGrammarFacts *facts, SwExprFacts *own, const SwExpr *expr)
{
  switch (expr->kind)
    {
    case SW_EXPR_AUGMENTED:
      add_augmentations (facts, own, expr);
      break;
    case SW_EXPR_REPEAT:
      own->is_nullable |= expr->repeat.min == 0;
      own->is_class = own->is_atom = own->is_word = FALSE;
      own->has_count |= sw_expr_is_counted (expr);
      break;
    case SW_EXPR_NEGATE:
    case SW_EXPR_NEGATE_KEY:
      own->is_class = expr->kind == SW_EXPR_NEGATE_KEY;
      own->is_nullable = !own->is_class && !own->is_nullable;
      own->is_atom = TRUE;
      own->is_word = own->has_structure = FALSE;
      break;
    case SW_EXPR_SCANNER:
      own->is_nullable = own->is_class = own->is_atom = own->is_run = own->is_word = FALSE;
      for (guint i = 0; i < expr->scanner.n_patterns; i++)
        if (expr->scanner.patterns[i].action != NULL)
          add_action (facts, own, expr->scanner.patterns[i].action, FALSE);
      break;
    default:
      add_operands (facts, own, expr);
    }
}

static SwExprFacts
study (SwGrammarFacts *facts, const SwExpr *expr)
{
  guint n_children = sw_expr_count_children (expr);
  SwExprFacts own = { 0 };

  if (expr->kind == SW_EXPR_LITERAL)
    own = study_literal (expr);
  else if (expr->kind == SW_EXPR_REFERENCE)
    own = study_reference (facts, expr);
  else if (n_children > 0)
    own = study (facts, sw_expr_get_child (expr, 0));
  for (guint i = 1; i < n_children; i++)
    {
      SwExprFacts child = study (facts, sw_expr_get_child (expr, i));

      own.has_action |= child.has_action;
      own.has_error_action |= child.has_error_action;
      own.has_rule |= child.has_rule;
      own.has_box |= child.has_box;
      own.has_structure |= child.has_structure;
      own.has_embedding |= child.has_embedding;
      own.has_label |= child.has_label;
      own.has_count |= child.has_count;
      own.jumps = sw_rule_jumps_unite (facts->jumps, own.jumps, child.jumps);
      own.own_jumps = sw_rule_jumps_unite (facts->jumps, own.own_jumps, child.own_jumps);
    }
  if (n_children > 0)
    study_operator (facts, &own, expr);
  own.is_atom |= own.is_class;
  own.is_run |= own.is_atom;
  return facts->exprs[expr->index] = own;
}

static void
list_common_jumps (SwGrammarFacts *facts)
{
  const SwSpec *spec = facts->compilation->spec;
  g_autofree guint *counts = g_new0 (guint, sw_rule_jumps_count (facts->jumps));

  for (guint i = 0; i < spec->n_definitions; i++)
    {
      const SwExprFacts *own = sw_grammar_facts_get (facts, spec->definitions[i]->expr);
      SwList jumps = sw_rule_jumps_list (facts->jumps, own->jumps);

      for (guint j = 0; j < jumps.length; j++)
        if (++counts[jumps.items[j]] == MIN_RULES_OF_A_COMMON_JUMP)
          sw_vector_push (&facts->common_jumps, jumps.items[j]);
    }
}

SwGrammarFacts *
sw_grammar_facts_new (SwCompilation *compilation)
{
  const SwSpec *spec = compilation->spec;
  SwGrammarFacts *facts = g_new (SwGrammarFacts, 1);

  *facts =
      (SwGrammarFacts){ sw_compilation_ref (compilation), compilation->uses,
                        sw_rule_jumps_new (compilation), g_new0 (SwRuleFacts, spec->n_definitions),
                        .exprs = g_new0 (SwExprFacts, spec->n_exprs) };
  for (guint i = 0; i < spec->n_definitions; i++)
    {
      SwIndices *mentions = &facts->rules[i].mentions;

      list_mentions (spec->definitions[i]->expr, mentions);

      for (guint j = 0; j < mentions->length; j++)
        facts->rules[mentions->items[j]].n_mentions++;
      sw_indices_make_set (mentions);
      for (guint j = 0; j < mentions->length; j++)
        facts->rules[mentions->items[j]].n_users++;
    }
  for (guint i = 0; i < spec->n_definitions; i++)
    study (facts, spec->definitions[i]->expr);
  list_common_jumps (facts);
  return facts;
}

void
sw_grammar_facts_free (SwGrammarFacts *facts)
{
  for (guint i = 0; i < facts->compilation->spec->n_definitions; i++)
    sw_indices_clear (&facts->rules[i].mentions);
  g_free (facts->rules);
  g_free (facts->exprs);
  sw_indices_clear (&facts->common_jumps);
  sw_rule_jumps_free (facts->jumps);
  sw_compilation_unref (facts->compilation);
  g_free (facts);
}

gboolean
sw_grammar_facts_is_pill (const SwGrammarFacts *facts, const SwDefinition *definition)
{
  const SwExprFacts *own = sw_grammar_facts_get (facts, definition->expr);
  gboolean is_word = own->is_atom || (own->is_word && !own->has_rule);

  /* An exported key is a token's name, whose number says nothing. */
  if (own->is_atom && definition->is_exported)
    return TRUE;
  if (is_word && facts->rules[definition->index].n_users >= MIN_USERS_OF_A_PILL)
    return TRUE;
  return (is_word || own->is_run) && sw_grammar_facts_is_vocabulary (facts, definition);
}

gboolean
sw_grammar_facts_is_vocabulary (const SwGrammarFacts *facts, const SwDefinition *definition)
{
  const SwRuleFacts *rule = &facts->rules[definition->index];

  return rule->n_users >= MIN_USERS_OF_VOCABULARY || rule->n_mentions >= MIN_MENTIONS_OF_VOCABULARY;
}

gboolean
sw_grammar_facts_is_common_jump (const SwGrammarFacts *facts, guint32 jump)
{
  for (guint i = 0; i < facts->common_jumps.length; i++)
    if (facts->common_jumps.items[i] == jump)
      return TRUE;
  return FALSE;
}

guint
sw_grammar_facts_count_reach (const SwGrammarFacts *facts, const SwDefinition *definition)
{
  g_autofree guint8 *is_met = g_new0 (guint8, definition->index + 1);
  g_auto (SwIndices) met = { 0 };

  sw_vector_push (&met, definition->index);
  for (guint i = 0; i < met.length; i++)
    {
      const SwIndices *mentions = &facts->rules[met.items[i]].mentions;

      for (guint j = 0; j < mentions->length; j++)
        if (!is_met[mentions->items[j]])
          {
            is_met[mentions->items[j]] = TRUE;
            sw_vector_push (&met, mentions->items[j]);
          }
    }
  return met.length - 1;
}
