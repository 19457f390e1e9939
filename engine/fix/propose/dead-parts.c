/* Edits that give a part its effect, or delete it. */
#include "engine/fix/propose/proposer.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define DELETES (SW_EDIT_TIDIES | SW_EDIT_KEEPS_INPUT)

/* Statements that go, with all that only they mention. */
typedef struct
{
  SwProposer *proposer;
  GArray *spans;      /* of SwSpan */
  GHashTable *counts; /* by a definition or an action: how many of its mentions go */
  GPtrArray *queue;   /* of SwExpr: those whose mentions are yet to be counted */
} Deletion;

/* From `action` to the closing brace; no span if a comment stands in between. */
static SwSpan
find_action_statement (const SwActionDef *action)
{
  const char *words[] = { action->name, "action" };
  SwSpan span = action->span;

  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    {
      while (span.start > 0 && g_ascii_isspace (span.source->text[span.start - 1]))
        span.start--;
      if (span.start < strlen (words[i])
          || !g_str_has_prefix (span.source->text + span.start - strlen (words[i]), words[i]))
        return (SwSpan){ 0 };
      span.start -= strlen (words[i]);
    }
  return span;
}

/* A comment behind a statement on its line goes with it. */
static void
add_statement (Deletion *self, SwSpan span)
{
  guint32 end;

  if (span.source == NULL)
    return;
  end = span.end + strspn (span.source->text + span.end, " \t");
  if (span.source->text[end] == '#')
    span.end = end + strcspn (span.source->text + end, "\r\n");
  g_array_append_val (self->spans, span);
}

static gboolean
is_last_mention (Deletion *self, gconstpointer named, SwSpan span)
{
  guint count = GPOINTER_TO_UINT (g_hash_table_lookup (self->counts, named)) + 1;

  g_hash_table_insert (self->counts, (gpointer) named, GUINT_TO_POINTER (count));
  return span.source == self->proposer->compilation->source
         && count == sw_proposer_get_mentions (self->proposer, named)->len;
}

static void
drop_mentions (Deletion *self, const SwExpr *expr)
{
  const SwDefinition *definition = expr->kind == SW_EXPR_REFERENCE ? expr->definition : NULL;

  if (definition != NULL && !definition->is_instance && !definition->is_exported
      && !definition->is_imported && is_last_mention (self, definition, definition->span))
    {
      add_statement (self, definition->span);
      g_ptr_array_add (self->queue, (gpointer) definition->expr);
    }
  for (guint i = 0; expr->kind == SW_EXPR_AUGMENTED && i < expr->augmented.n_embeddings; i++)
    {
      const SwActionDef *action = expr->augmented.embeddings[i].action;

      if (action != NULL && action->name != NULL && is_last_mention (self, action, action->span))
        add_statement (self, find_action_statement (action));
    }
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    g_ptr_array_add (self->queue, (gpointer) sw_expr_get_child (expr, i));
}

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  return (int) ((const SwSpan *) a)->start - (int) ((const SwSpan *) b)->start;
}

/* The expression is that of the statement, or NULL. */
static void
delete_statement (SwProposer *proposer, const char *name, SwSpan statement, const SwExpr *expr)
{
  g_autoptr (GArray) spans = g_array_new (FALSE, FALSE, sizeof (SwSpan));
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();
  Deletion self = { proposer, spans, counts, queue };
  SwEdit *edit;

  add_statement (&self, statement);
  if (expr != NULL)
    drop_mentions (&self, expr);
  for (guint i = 0; i < queue->len; i++)
    drop_mentions (&self, queue->pdata[i]);
  edit = sw_propose (proposer, DELETES,
                     spans->len > 1 ? _ ("Delete `%s`, and what only it uses") : _ ("Delete `%s`"),
                     name);
  /* All that work is unlikely to have been meant for nothing. */
  edit->caveat = spans->len > 1 ? _ ("it may rather be meant to be used") : NULL;
  g_array_sort (spans, compare_starts);
  for (guint i = 0; i < spans->len; i++)
    {
      SwSpan span = g_array_index (spans, SwSpan, i);

      /* Neighbours on one line share the blanks between them. */
      while (i + 1 < spans->len
             && span.end + strspn (span.source->text + span.end, " \t")
                    == g_array_index (spans, SwSpan, i + 1).start)
        span.end = g_array_index (spans, SwSpan, ++i).end;
      sw_edit_delete (edit, span);
    }
}

static gboolean
is_single_key (const SwExpr *expr)
{
  const SwKeySet *set = expr->kind == SW_EXPR_LITERAL ? expr->literal.sets : NULL;

  return set != NULL && expr->literal.n_sets == 1 && set->n_ranges == 1
         && set->ranges[0].low == set->ranges[0].high;
}

/* Brackets that would be left around one name or literal go too. */
static void
delete_operand (SwProposer *self, SwEdit *edit, const SwExpr *list, guint index)
{
  const SwExpr *left = list->list.operands[index - 1].expr;
  SwSpan span = { left->span.source, left->span.end, list->list.operands[index].expr->span.end };

  if (list->list.n_operands == 2 && left->kind <= SW_EXPR_REFERENCE)
    sw_edit_replace (edit, list->span, sw_proposer_spell (self, left->span));
  else
    sw_edit_replace (edit, span, "");
}

static void
propose_for_subtraction (SwProposer *self, const SwExpr *list, guint index)
{
  const SwExpr *left = list->list.operands[index - 1].expr;
  const SwExpr *right = list->list.operands[index].expr;
  const SwExpr *loop = sw_proposer_get_parent (self, list);
  const char *name = sw_quote_span (self->quoter, right->span);
  SwEdit *edit;

  if (is_single_key (left) && is_single_key (right)
      && list->list.operands[index - 1].op <= SW_OP_UNION)
    sw_edit_replace (sw_propose (self, 0, "%s", _ ("Write `..` for `-`, to make a range")),
                     sw_list_get_sign (list, index), "..");
  else if (loop != NULL && loop->kind == SW_EXPR_REPEAT && loop->repeat.max > 1)
    {
      edit = sw_propose (self, 0, _ ("Forbid %s anywhere in the loop, with `--`"), name);
      sw_edit_insert_before (edit, loop->span, "(");
      delete_operand (self, edit, list, index);
      sw_edit_insert_after (
          edit, loop->span,
          sw_proposer_format (self, " -- %s)", sw_proposer_spell (self, right->span)));
    }
  else if (list->list.operands[index].op == SW_OP_SUBTRACT)
    sw_edit_replace (sw_propose (self, 0, _ ("Forbid %s anywhere inside, with `--`"), name),
                     sw_list_get_sign (list, index), "--");
  edit = sw_propose (self, DELETES, _ ("Delete the subtraction of %s"), name);
  edit->caveat = _ ("it may rather be meant to take something away");
  delete_operand (self, edit, list, index);
}

void
sw_propose_for_dead_part (SwProposer *self)
{
  const SwSpec *spec = self->compilation->spec;
  SwSpan span = self->finding->span;
  const SwDefinition *definition = sw_proposer_find_name (self, span);
  const SwExpr *expr = sw_proposer_find_expr (self, span);
  const SwExpr *parent = expr != NULL ? sw_proposer_get_parent (self, expr) : NULL;
  guint index = sw_expr_find_child (parent, expr);
  const SwEmbedding *embedding = sw_proposer_find_embedding (self, span, &expr);

  if (definition != NULL && !definition->is_instance
      && sw_proposer_get_mentions (self, definition) == NULL)
    delete_statement (self, definition->name, definition->span, definition->expr);
  for (guint i = 0; span.source->text[span.start] == '{' && i < spec->n_actions; i++)
    if (sw_span_equal (spec->actions[i]->span, span) && spec->actions[i]->name != NULL
        && sw_proposer_get_mentions (self, spec->actions[i]) == NULL)
      delete_statement (self, spec->actions[i]->name, find_action_statement (spec->actions[i]),
                        NULL);
  if (parent != NULL && parent->kind == SW_EXPR_ALTERNATION
      && parent->list.operands[index].op >= SW_OP_SUBTRACT)
    propose_for_subtraction (self, parent, index);
  /* An empty part has no key of its own, but it can be left. */
  if (embedding != NULL && embedding->kind == SW_EMBED_ACTION && embedding->place != SW_AT_LEAVING
      && sw_expr_may_be_empty (expr))
    {
      SwEdit *edit = sw_propose (self, SW_EDIT_KEEPS_INPUT, _ ("Embed %s with `%%`"),
                                 sw_quote_action (self->quoter, embedding->action->index));

      edit->caveat = _ ("the action then runs, which never did");
      sw_edit_replace (edit, (SwSpan){ span.source, span.start, span.start + 1 }, "%");
    }
}
