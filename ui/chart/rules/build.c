#include "ui/chart/rules/build-private.h"

#include "engine/base/escape.h"

#include <glib/gi18n-lib.h>

#define MAX_NAME_COLUMNS 44
#define MAX_DEFINITION_COLUMNS 20
#define MAX_PILL_COLUMNS 32
#define MAX_OPERAND_COLUMNS 26
/* More alternatives than this make a panel. */
#define MAX_STACK 7

static SwRailItem *build_operator (SwRailBuilder *builder, SwUse use);

static const SwExprFacts *
get_facts (const SwRailBuilder *builder, const SwExpr *expr)
{
  return sw_grammar_facts_get (builder->facts, expr);
}

static gboolean
is_leaf (const SwExpr *expr)
{
  return expr->kind == SW_EXPR_LITERAL || expr->kind == SW_EXPR_REFERENCE
         || expr->kind == SW_EXPR_NEGATE || expr->kind == SW_EXPR_NEGATE_KEY;
}

/* Whether an expression with no augmentations around it is better read than drawn. */
static gboolean
is_pill (SwRailBuilder *builder, const SwExpr *expr)
{
  const SwExprFacts *facts = get_facts (builder, expr);
  gboolean fits;

  if (is_leaf (expr))
    return TRUE;
  if (!facts->is_run || facts->has_box || facts->has_label
      || (expr->kind == SW_EXPR_REPEAT && expr->repeat.repeat == SW_REPEAT_OPTIONAL)
      || get_facts (builder,
                    expr->kind == SW_EXPR_REPEAT ? sw_expr_strip (expr->repeat.operand) : expr)
             ->has_embedding)
    return FALSE;
  fits = sw_rail_write_expr (builder, expr, MAX_PILL_COLUMNS);
  g_string_truncate (builder->text, 0);
  return fits;
}

/* What a rule comes to, past its augmentations and any aliases. */
static SwUse
find_body (const SwRailBuilder *builder, SwUse rule)
{
  while (sw_expr_is_rule (rule.expr))
    rule = sw_rail_strip (builder, sw_uses_get_inner (builder->facts->uses, rule));
  return rule;
}

static void
describe_rule (SwRailBuilder *builder, SwRailItem *box)
{
  const SwDefinition *definition = box->part.expr->definition;
  const SwExpr *body = find_body (builder, box->part).expr;
  const SwExpr *printed =
      sw_expr_is_rule (sw_expr_strip (definition->expr)) ? body : definition->expr;

  sw_append_printable (builder->text, definition->name, -1);
  box->title = sw_rail_take_line (builder, MAX_NAME_COLUMNS);
  box->can_open = TRUE;
  if (box->kind == SW_RAIL_PILL)
    return;
  if (body->kind == SW_EXPR_SCANNER)
    {
      guint n = body->scanner.n_patterns;

      g_string_printf (builder->text, g_dngettext (GETTEXT_PACKAGE, "%u pattern", "%u patterns", n),
                       n);
      box->subtitle = sw_rail_take_line (builder, MAX_NAME_COLUMNS);
    }
  else if (sw_rail_write_expr (builder, printed, MAX_DEFINITION_COLUMNS))
    {
      box->subtitle = sw_rail_take_line (builder, MAX_DEFINITION_COLUMNS);
      box->has_count = get_facts (builder, body)->has_count;
    }
  g_string_truncate (builder->text, 0);
  box->has_more = box->subtitle.text == NULL || body->kind == SW_EXPR_SCANNER
                  || get_facts (builder, body)->has_structure;
}

static SwRailItem *
build_closed (SwRailBuilder *builder, SwUse use, guint max_columns)
{
  SwUse core = sw_rail_strip (builder, use);
  const SwExprFacts *facts = get_facts (builder, core.expr);
  gboolean is_rule = sw_expr_is_rule (core.expr);
  gboolean is_box = is_rule && (core.expr->index == SW_NONE || facts->has_box);
  SwRailItem *item = sw_rail_item_new (builder, is_box ? SW_RAIL_BOX : SW_RAIL_PILL, use);
  gboolean is_whole;

  item->part = core;
  item->body = core.number;
  if (is_rule)
    {
      describe_rule (builder, item);
      return item;
    }
  is_whole = sw_rail_write_expr (builder, core.expr, max_columns);
  item->title = sw_rail_take_line (builder, max_columns);
  item->can_open = core.end > core.number + 1 && (facts->has_rule || !is_whole || !facts->is_run);
  item->has_more = item->can_open && (facts->has_structure || !is_whole);
  item->has_count = facts->has_count;
  return item;
}

/* Turns a closed item into a frame, with the diagram of its body. */
static void
open_item (SwRailBuilder *builder, SwRailItem *item, SwRailKind kind, SwUse body)
{
  guint32 outer = builder->opened;
  SwUse inside = item->part;
  SwRailItem *child;

  builder->level++;
  builder->opened = item->part.number;
  if (sw_expr_is_rule (body.expr) || (is_leaf (body.expr) && body.number != item->part.number))
    child = sw_rail_build_use (builder, body, TRUE);
  else
    child = build_operator (builder, body);
  sw_rail_item_append (item, sw_rail_add_signs (builder, child, inside, body.number, TRUE));
  builder->level--;
  builder->opened = outer;

  item->kind = kind;
  item->body = body.number;
  item->has_more = item->has_count = FALSE;
}

/* An open alias is "name = target". */
static void
name_target (SwRailBuilder *builder, SwRailItem *frame)
{
  const SwDefinition *own = frame->part.expr->definition;
  const SwDefinition *target = own;

  while (sw_expr_is_rule (sw_expr_strip (target->expr)))
    target = sw_expr_strip (target->expr)->definition;
  if (target == own)
    return;
  g_string_printf (builder->text, "%s = ", frame->title.text);
  sw_append_printable (builder->text, target->name, -1);
  frame->title = sw_rail_take_line (builder, 2 * MAX_NAME_COLUMNS);
}

static SwRailItem *
build_box (SwRailBuilder *builder, SwUse use, guint max_columns)
{
  SwRailItem *item = build_closed (builder, use, max_columns);

  if (sw_rail_should_open (builder, item))
    {
      item->is_open = TRUE;
      open_item (builder, item, SW_RAIL_FRAME, find_body (builder, item->part));
      if (sw_expr_is_rule (item->part.expr))
        name_target (builder, item);
    }
  sw_rail_add_notes (builder, item);
  return item;
}

SwRailItem *
sw_rail_build_line (SwRailBuilder *builder, SwUse use, guint max_columns)
{
  SwRailItem *item = build_box (builder, use, max_columns);

  return sw_rail_add_signs (builder, item, use, item->part.number, TRUE);
}

static SwRailItem *
build_sequence (SwRailBuilder *builder, SwUse use)
{
  SwRailItem *sequence = sw_rail_item_new (builder, SW_RAIL_SEQUENCE, use);

  for (SwUseIter iter = sw_uses_iterate (builder->facts->uses, use); sw_use_iter_next (&iter);)
    {
      SwOperator op = use.expr->list.operands[iter.index].op;

      if (op >= SW_OP_LEFT_GUARD)
        {
          /* Translators: on the wire between two boxes, for Ragel's <: :> and :>>. Keep these
           * short. */
          const char *words = op == SW_OP_LEFT_GUARD    ? _ ("longest, then")
                              : op == SW_OP_ENTRY_GUARD ? _ ("until")
                                                        : _ ("until all of");

          sw_rail_append_sign (builder, sequence, SW_RAIL_GUARD, words);
        }
      if (iter.index > 0 && builder->pattern != NULL && builder->pattern->expr == use.expr
          && builder->pattern->trail.kind != SW_TRAIL_NONE)
        /* Translators: on the wire before flex's trailing context. Keep it short. */
        sw_rail_append_sign (builder, sequence, SW_RAIL_GUARD, _ ("if before"));
      sw_rail_item_append (sequence, sw_rail_build_use (builder, iter.child, TRUE));
    }
  return sequence;
}

/* Of the alternatives so far, which are these members after what has been built, if anything. */
static SwRailItem *
build_union (SwRailBuilder *builder, SwUse whole, SwRailItem *built, const SwUse *members, guint n)
{
  SwUse so_far = { built != NULL ? built->use.number : members[0].number,
                   n > 0 ? members[n - 1].end : built->use.end, whole.expr };
  SwRailItem *choice;

  if (n == 0 || (n == 1 && built == NULL))
    return built != NULL ? built : sw_rail_build_use (builder, members[0], TRUE);
  if (n > MAX_STACK && built == NULL)
    return sw_rail_build_panel (builder, whole, members, n);
  choice = sw_rail_item_new (builder, SW_RAIL_CHOICE, so_far);
  if (built != NULL)
    sw_rail_item_append (choice, built);
  for (guint i = 0; i < n; i++)
    sw_rail_item_append (choice, sw_rail_build_use (builder, members[i], TRUE));
  return choice;
}

/* The operand is only quoted, since no reading passes through it. */
static SwRailItem *
add_restriction (SwRailBuilder *builder, SwRailItem *left, SwOperator op, SwUse operand)
{
  SwRailItem *group = left;
  g_autofree char *text = NULL;

  if (left->kind != SW_RAIL_GROUP || left->use.end != operand.number || left->body != SW_NONE)
    {
      group = sw_rail_item_append (sw_rail_item_new (builder, SW_RAIL_GROUP, left->use), left);
      group->part = operand;
      group->body = SW_NONE;
    }
  group->use.end = operand.end;
  sw_rail_write_expr (builder, operand.expr, MAX_OPERAND_COLUMNS);
  text = g_strdup (builder->text->str);
  /* Translators: under a part of a grammar, for Ragel's -, -- and &. Keep these short. */
  g_string_printf (builder->text,
                   op == SW_OP_SUBTRACT          ? _ ("except %s")
                   : op == SW_OP_STRONG_SUBTRACT ? _ ("not containing %s")
                                                 : _ ("and also %s"),
                   text);
  sw_rail_take_note (builder, group, SW_INK_FAINT);
  return group;
}

static SwRailItem *
build_alternation (SwRailBuilder *builder, SwUse use)
{
  g_auto (SwUsePath) members = { 0 };
  SwRailItem *built = NULL;

  for (SwUseIter iter = sw_uses_iterate (builder->facts->uses, use); sw_use_iter_next (&iter);)
    {
      SwOperator op = use.expr->list.operands[iter.index].op;

      if (op == SW_OP_NONE || op == SW_OP_UNION)
        {
          sw_vector_push (&members, iter.child);
          continue;
        }
      built = build_union (builder, use, built, members.items, members.length);
      built = add_restriction (builder, built, op, iter.child);
      members.length = 0;
    }
  built = build_union (builder, use, built, members.items, members.length);
  built->use = use;
  built->is_nullable = get_facts (builder, use.expr)->is_nullable;
  return built;
}

static SwRailItem *
build_repeat (SwRailBuilder *builder, SwUse use)
{
  SwRailItem *repeat = sw_rail_item_new (builder, SW_RAIL_REPEAT, use);
  guint min = use.expr->repeat.min;
  guint max = use.expr->repeat.max;

  /* Translators: these are on the wire that leads back round a repeat. Keep them short. */
  if (use.expr->repeat.repeat == SW_REPEAT_LONGEST_STAR)
    g_string_append (builder->text, _ ("longest each time"));
  else if (!sw_expr_is_counted (use.expr) || max == 1)
    ;
  else if (max == SW_NONE)
    g_string_printf (builder->text, _ ("%u or more"), min);
  else if (min == max)
    g_string_printf (builder->text, g_dngettext (GETTEXT_PACKAGE, "%u time", "%u times", max), max);
  else
    g_string_printf (builder->text,
                     g_dngettext (GETTEXT_PACKAGE, "%u to %u time", "%u to %u times", max), min,
                     max);
  if (builder->text->len > 0)
    repeat->title = sw_rail_take_line (builder, MAX_NAME_COLUMNS);
  repeat->has_count = sw_expr_is_counted (use.expr) && max > 1;
  return sw_rail_item_append (
      repeat, sw_rail_build_use (builder, sw_uses_get_inner (builder->facts->uses, use), TRUE));
}

static SwRailItem *
build_negation (SwRailBuilder *builder, SwUse use)
{
  SwRailItem *group = sw_rail_item_new (builder, SW_RAIL_GROUP, use);

  /* Translators: under a part of a grammar, for Ragel's ! and ^. Keep these short. */
  g_string_append (builder->text, use.expr->kind == SW_EXPR_NEGATE ? _ ("anything but this")
                                                                   : _ ("any key but these"));
  sw_rail_take_note (builder, group, SW_INK_FAINT);
  return sw_rail_item_append (
      group, sw_rail_build_use (builder, sw_uses_get_inner (builder->facts->uses, use), TRUE));
}

static SwRailItem *
build_operator (SwRailBuilder *builder, SwUse use)
{
  switch (use.expr->kind)
    {
    case SW_EXPR_SEQUENCE:
      return build_sequence (builder, use);
    case SW_EXPR_ALTERNATION:
      return build_alternation (builder, use);
    case SW_EXPR_REPEAT:
      return build_repeat (builder, use);
    case SW_EXPR_JOIN:
      return sw_rail_build_join (builder, use);
    case SW_EXPR_SCANNER:
      return sw_rail_build_scanner (builder, use);
    default:
      return build_negation (builder, use);
    }
}

/* With no box to carry them, notes get a group around the item, and actions a sign after it. */
static SwRailItem *
augment (SwRailBuilder *builder, SwRailItem *item, SwUse use)
{
  SwRailItem *carrier = sw_rail_item_new (builder, SW_RAIL_GROUP, use);
  SwRailItem *sequence;

  carrier->part = use;
  carrier->body = item->use.number;
  sw_rail_add_notes (builder, carrier);
  if (carrier->notes != NULL)
    return sw_rail_item_append (carrier, item);
  if (!carrier->has_action && !carrier->has_error_action)
    return item;
  carrier->kind = SW_RAIL_ACTIONS;
  carrier->use.end = item->use.number;
  carrier->is_nullable = TRUE;
  sequence = sw_rail_item_append (sw_rail_item_new (builder, SW_RAIL_SEQUENCE, use), item);
  return sw_rail_item_append (sequence, carrier);
}

SwRailItem *
sw_rail_build_use (SwRailBuilder *builder, SwUse use, gboolean with_labels)
{
  SwUse core = sw_rail_strip (builder, use);
  SwRailItem *item;

  if (is_pill (builder, core.expr))
    item = build_box (builder, use, MAX_PILL_COLUMNS);
  else if (core.number == use.number)
    item = build_operator (builder, core);
  else
    item = augment (builder, build_operator (builder, core), use);
  return sw_rail_add_signs (builder, item, use, core.number, with_labels);
}

SwRailItem *
sw_rail_build (const SwRailBuild *build, SwUse instance)
{
  g_autoptr (GString) text = g_string_new (NULL);
  SwRailBuilder builder = { build, build->facts, text, 0, SW_NONE, NULL };
  SwRailItem *root = build_closed (&builder, instance, MAX_PILL_COLUMNS);
  gboolean is_alone = build->facts->uses->n_instances == 1;

  root->has_more = root->can_open = root->can_open && !is_alone;
  if (sw_expr_is_rule (instance.expr) && (is_alone || sw_rail_should_open (&builder, root)))
    {
      SwUse body = sw_rail_strip (&builder, sw_uses_get_inner (build->facts->uses, instance));

      open_item (&builder, root, SW_RAIL_INSTANCE, body);
      root->is_open = !is_alone;
      root->is_framed = !is_alone || body.expr->kind == SW_EXPR_SCANNER;
    }
  sw_rail_add_notes (&builder, root);
  return root;
}
