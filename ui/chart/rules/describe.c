/* The unshortened words for the parts of a diagram, for tooltips and SVG titles. */
#include "engine/base/escape.h"
#include "ui/chart/rules/diagram.h"
#include "ui/chart/rules/expr-text.h"
#include "ui/chart/rules/shapes.h"

#include <glib/gi18n-lib.h>

#define MAX_COLUMNS 400
#define MAX_CODE_CHARS 120

/* main › header › name, for the rules down to a use. */
static void
append_path (const SwGrammarFacts *facts, guint32 number, GString *out)
{
  g_auto (SwUsePath) path = sw_uses_list_path (facts->uses, number);

  for (guint i = 0; i < path.length; i++)
    if (i == 0 || sw_expr_is_rule (path.items[i].expr))
      sw_append_printable (g_string_append (out, i > 0 ? " › " : ""),
                           path.items[i].expr->definition->name, -1);
}

static const char *
get_occasion (const SwEmbedding *embedding)
{
  /* Translators: when the action of this name runs. */
  static const char *const places[] = { [SW_AT_START] = N_ ("On entering: %s"),
                                        [SW_AT_ALL] = N_ ("On each key: %s"),
                                        [SW_AT_LEAVING] = N_ ("On leaving: %s"),
                                        [SW_AT_FINISHING] = N_ ("On finishing: %s") };
  static const char *const kinds[] = { [SW_EMBED_CONDITION] = N_ ("Only if: %s"),
                                       [SW_EMBED_TO_STATE] = N_ ("On reaching a state: %s"),
                                       [SW_EMBED_FROM_STATE] = N_ ("On leaving a state: %s"),
                                       [SW_EMBED_EOF] = N_ ("At the end of the input: %s"),
                                       [SW_EMBED_GLOBAL_ERROR] = N_ ("On an error: %s"),
                                       [SW_EMBED_LOCAL_ERROR] = N_ ("On an error: %s") };

  return _ (embedding->kind == SW_EMBED_ACTION ? places[embedding->place] : kinds[embedding->kind]);
}

static void
append_action (const char *format, const SwActionDef *action, gboolean is_negated, GString *out)
{
  g_autoptr (GString) name = g_string_new (is_negated ? "!" : "");
  g_autoptr (GString) line = g_string_new (format);

  sw_append_action_def (name, action, MAX_CODE_CHARS);
  g_string_replace (line, "%s", name->str, 1);
  g_string_append_printf (out, "\n%s", line->str);
}

/* Those around the use, and around what its rule comes to. */
static void
append_embeddings (const SwExpr *expr, gboolean enters_rules, GString *out)
{
  while (expr->kind == SW_EXPR_AUGMENTED || (enters_rules && sw_expr_is_rule (expr)))
    {
      for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_embeddings; i++)
        {
          const SwEmbedding *embedding = &expr->augmented.embeddings[i];

          if (embedding->action != NULL)
            append_action (get_occasion (embedding), embedding->action, embedding->is_negated, out);
        }
      expr = expr->kind == SW_EXPR_AUGMENTED ? expr->augmented.operand : expr->definition->expr;
    }
}

static void
append_jumps (const SwGrammarFacts *facts, const SwExpr *expr, GString *out)
{
  SwList jumps = sw_rule_jumps_list (facts->jumps, sw_grammar_facts_get (facts, expr)->jumps);

  for (guint i = 0; i < jumps.length; i++)
    {
      g_string_append (out, i == 0 ? "\n" : ", ");
      g_string_append (out, sw_rule_jumps_get (facts->jumps, jumps.items[i])->words);
    }
}

static void
append_members (const SwGrammarFacts *facts, const SwRailItem *more, GString *out)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < more->n_members && text->len <= MAX_COLUMNS; i++)
    sw_append_expr (g_string_append (text, i > 0 ? " | " : ""), facts->compilation->file,
                    more->members[i].expr, MAX_COLUMNS);
  sw_text_shorten (text, MAX_COLUMNS);
  g_string_append (out, more->is_open ? more->title.text : text->str);
}

/* Of a pattern in its scanner, from 1. */
static guint
get_place (const SwRailItem *item)
{
  const SwRailItem *list = item;

  while (!sw_rail_item_is_scanner (list))
    list = list->parent;
  return (guint) (item->pattern - list->use.expr->scanner.patterns) + 1;
}

void
sw_diagram_describe_shape (const SwGrammarFacts *facts, const SwShape *shape, GString *out)
{
  const SwRailItem *item = ((const SwRailShape *) shape->data)->item;
  const SwExpr *expr = item->kind == SW_RAIL_GROUP ? item->use.expr : item->part.expr;

  if (item->part.expr == NULL)
    {
      g_string_append (out, item->title.text != NULL ? item->title.text : item->notes->line.text);
      return;
    }
  append_path (facts, item->kind == SW_RAIL_GROUP ? item->use.number : item->part.number, out);
  g_string_append (out, sw_expr_is_rule (expr) ? " = " : " › ");
  if (item->kind == SW_RAIL_MORE)
    {
      append_members (facts, item, out);
      return;
    }
  sw_append_expr (out, facts->compilation->file,
                  sw_expr_is_rule (expr) ? expr->definition->expr : expr, MAX_COLUMNS);
  append_embeddings (item->use.expr, item->kind != SW_RAIL_GROUP, out);
  if (item->pattern != NULL)
    g_string_append_printf (g_string_append_c (out, '\n'), _ ("Pattern %u"), get_place (item));
  if (item->pattern != NULL && item->pattern->action != NULL)
    append_action (_ ("On a match: %s"), item->pattern->action, FALSE, out);
  if (sw_rail_item_is_closed (item))
    append_jumps (facts, item->use.expr, out);
}
