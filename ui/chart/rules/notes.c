/* What a diagram says of an expression's augmentations. Of actions it spells out only the jumps,
 * since all their names would make it half as large again. */
#include "ui/chart/rules/build-private.h"

#include "engine/base/escape.h"
#include "ui/chart/rules/expr-text.h"

#include <glib/gi18n-lib.h>

#define MAX_JUMP_LINES 3
#define MAX_SIGN_COLUMNS 40

static void
list_jumps (const SwRailBuilder *builder, SwRailItem *item, guint32 set, SwIndices *jumps)
{
  SwList list = sw_rule_jumps_list (builder->facts->jumps, set);

  for (guint i = 0; i < list.length; i++)
    if (sw_rule_jumps_get (builder->facts->jumps, list.items[i])->is_on_error)
      item->has_error_action = TRUE;
    else
      sw_vector_push (jumps, list.items[i]);
}

static void
add_condition (SwRailBuilder *builder, SwRailItem *item, const SwEmbedding *condition)
{
  g_autoptr (GString) name = g_string_new (NULL);

  sw_append_condition (name, condition);
  /* Translators: under a box with a condition, whose name this is. Keep these short. */
  g_string_printf (builder->text,
                   condition->place == SW_AT_START     ? _ ("enter if %s")
                   : condition->place == SW_AT_LEAVING ? _ ("leave if %s")
                                                       : _ ("if %s"),
                   name->str);
  sw_rail_take_note (builder, item, SW_INK_ACTION);
}

static void
add_embeddings (SwRailBuilder *builder, SwRailItem *item, const SwExpr *expr, GString *priorities,
                SwIndices *jumps)
{
  for (guint i = 0; i < expr->augmented.n_embeddings; i++)
    {
      const SwEmbedding *embedding = &expr->augmented.embeddings[i];

      if (embedding->kind == SW_EMBED_CONDITION)
        add_condition (builder, item, embedding);
      else if (embedding->kind == SW_EMBED_PRIORITY)
        g_string_append_printf (priorities, "%s%c%d", priorities->len > 0 ? " " : "",
                                ">$%@<<"[embedding->place], embedding -> priority);
      else
        {
          item->has_error_action |= sw_embedding_is_on_error (embedding);
          item->has_action |= !sw_embedding_is_on_error (embedding);
          list_jumps (builder, item,
                      sw_rule_jumps_get_of_action (builder->facts->jumps, embedding->action),
                      jumps);
        }
    }
}

/* "may enter a" adds nothing to "call a". */
static void
drop_mentions (const SwRuleJumps *all, SwIndices *jumps)
{
  g_auto (SwIndices) kept = { 0 };

  for (guint i = 0; i < jumps->length; i++)
    {
      const SwRuleJump *jump = sw_rule_jumps_get (all, jumps->items[i]);
      gboolean is_said = FALSE;

      for (guint j = 0; jump->is_mention && j < jumps->length; j++)
        is_said |=
            j != i
            && g_strcmp0 (sw_rule_jumps_get (all, jumps->items[j])->target, jump->target) == 0;
      if (!is_said)
        sw_vector_push (&kept, jumps->items[i]);
    }
  jumps->length = 0;
  sw_indices_append (jumps, kept.items, kept.length);
}

static void
add_jumps (SwRailBuilder *builder, SwRailItem *item, const SwIndices *jumps)
{
  guint n_shown = jumps->length > MAX_JUMP_LINES ? MAX_JUMP_LINES - 1 : jumps->length;
  guint n_left = jumps->length - n_shown;

  for (guint i = 0; i < n_shown; i++)
    {
      g_string_append (builder->text,
                       sw_rule_jumps_get (builder->facts->jumps, jumps->items[i])->words);
      sw_rail_take_note (builder, item, SW_INK_JUMP);
    }
  if (n_left == 0)
    return;
  g_string_printf (builder->text,
                   g_dngettext (GETTEXT_PACKAGE, "+ %u more jump", "+ %u more jumps", n_left),
                   n_left);
  sw_rail_take_note (builder, item, SW_INK_JUMP);
}

/* A call for comments, say, would otherwise be under every box. */
static void
list_hidden_jumps (const SwRailBuilder *builder, SwRailItem *item, SwIndices *jumps)
{
  const SwGrammarFacts *facts = builder->facts;
  const SwExpr *expr = item->part.expr;
  g_auto (SwIndices) all = { 0 };

  list_jumps (builder, item, sw_grammar_facts_get (facts, item->use.expr)->jumps, &all);
  for (guint i = 0; i < all.length; i++)
    if (!sw_grammar_facts_is_common_jump (facts, all.items[i]))
      sw_vector_push (jumps, all.items[i]);
  if (sw_expr_is_rule (expr))
    expr = expr->definition->expr;
  list_jumps (builder, item, sw_grammar_facts_get (facts, expr)->own_jumps, jumps);
}

void
sw_rail_add_notes (SwRailBuilder *builder, SwRailItem *item)
{
  const SwExprFacts *facts = sw_grammar_facts_get (builder->facts, item->use.expr);
  g_autoptr (GString) priorities = g_string_new (NULL);
  g_auto (SwIndices) jumps = { 0 };

  for (SwUse use = item->use; use.number < item->body;
       use = sw_uses_get_inner (builder->facts->uses, use))
    if (use.expr->kind == SW_EXPR_AUGMENTED)
      add_embeddings (builder, item, use.expr, priorities, &jumps);
  if (priorities->len > 0)
    {
      /* Translators: under a box, with its priorities as Ragel writes them. Keep it short. */
      g_string_printf (builder->text, _ ("priority %s"), priorities->str);
      sw_rail_take_note (builder, item, SW_INK_FAINT);
    }
  if (sw_rail_item_is_closed (item))
    {
      item->has_action |= facts->has_action;
      item->has_error_action |= facts->has_error_action;
      list_hidden_jumps (builder, item, &jumps);
    }
  sw_indices_make_set (&jumps);
  drop_mentions (builder->facts->jumps, &jumps);
  add_jumps (builder, item, &jumps);
}

/* "→ a" and "→ b" are "→ a, b". */
static void
write_note (GString *out, const char *words, const char **before)
{
  const char *name = strrchr (words, ' ');
  gboolean is_alike =
      *before != NULL && name != NULL && strncmp (words, *before, name - words + 1) == 0;

  g_string_append (out, out->len > 0 ? ", " : "");
  g_string_append (out, is_alike ? name + 1 : words);
  *before = words;
}

void
sw_rail_add_row_notes (SwRailBuilder *builder, SwRailItem *row, const SwPatternDef *pattern)
{
  const SwRuleJumps *jumps = builder->facts->jumps;
  SwList own = sw_rule_jumps_list (
      jumps, pattern->action != NULL ? sw_rule_jumps_get_of_action (jumps, pattern->action) : 0);
  const char *before = NULL;

  for (guint i = 0; i < own.length; i++)
    write_note (builder->text, sw_rule_jumps_get (jumps, own.items[i])->words, &before);
  if (sw_rail_item_is_closed (row->first))
    for (SwRailNote *note = g_steal_pointer (&row->first->notes); note != NULL; note = note->next)
      write_note (builder->text, note->line.text, &before);
  if (builder->text->len > 0)
    sw_rail_take_note (builder, row, SW_INK_JUMP);
}

static void
append_sign (SwRailBuilder *builder, SwRailItem *sequence, SwRailKind kind)
{
  SwRailItem *sign = sw_rail_item_new (builder, kind, (SwUse){ 0 });

  sign->title = sw_rail_take_line (builder, MAX_SIGN_COLUMNS);
  sw_rail_item_append (sequence, sign);
}

SwRailItem *
sw_rail_add_signs (SwRailBuilder *builder, SwRailItem *item, SwUse use, guint32 body,
                   gboolean with_labels)
{
  const SwExpr *expr = use.expr;
  SwRailItem *sequence;

  while (use.number < body
         && (expr->kind != SW_EXPR_AUGMENTED
             || expr->augmented.n_labels + expr->augmented.n_epsilons == 0))
    expr = (use = sw_uses_get_inner (builder->facts->uses, use)).expr;
  if (use.number >= body)
    return item;

  item =
      sw_rail_add_signs (builder, item, sw_uses_get_inner (builder->facts->uses, use), body, TRUE);
  if (!with_labels && expr->augmented.n_epsilons == 0)
    return item;
  sequence =
      sw_rail_item_new (builder, SW_RAIL_SEQUENCE, use.number < item->use.number ? use : item->use);
  for (guint i = 0; with_labels && i < expr->augmented.n_labels; i++)
    {
      sw_append_printable (builder->text, expr->augmented.labels[i].name, -1);
      g_string_append_c (builder->text, ':');
      append_sign (builder, sequence, SW_RAIL_LABEL);
    }
  sw_rail_item_append (sequence, item);
  for (guint i = 0; i < expr->augmented.n_epsilons; i++)
    {
      sw_append_name_path (builder->text, &expr->augmented.epsilons[i]);
      append_sign (builder, sequence, SW_RAIL_EPSILON);
    }
  return sequence;
}
