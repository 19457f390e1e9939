/* Lists are aligned by Needleman and Wunsch's algorithm. A pair of rules is compared once, and from
 * a queue, so that the recursion is no deeper than one definition. */
#include "engine/diff/edits/edits.h"

#include "engine/base/interner.h"
#include "engine/diff/edits/expr-hashes.h"

/* Lists that would need a larger table are paired in order. */
#define MAX_CELLS 4000000

/* Two expressions to compare, and where they are. */
typedef struct
{
  const SwExpr *exprs[2];
  const SwDefinition *rule; /* the second side's */
  gconstpointer cause;
  SwSpan texts[2];
} Task;

/* An operand of a list, or a scanner's pattern. */
typedef struct
{
  const SwExpr *expr;
  SwOperator op;
  const SwPatternDef *pattern;
} Item;

typedef struct
{
  SwEdits *edits;
  const SwCompilation *const *compilations;
  guint32 *const *roles;
  guint32 *const *codes;
  SwExprHash *hashes[2];
  GHashTable *names[2]; /* of the definitions */
  SW_VECTOR (Task) queue;
  SwInterner queued;
} Comparer;

static void compare (Comparer *self, const SwExpr *first, const SwExpr *second, const Task *task);

static void
enqueue (Comparer *self, Task task)
{
  guint32 indices[] = { task.exprs[0]->index, task.exprs[1]->index };

  if (sw_interner_add (&self->queued, indices, 2) == self->queue.length)
    sw_vector_push (&self->queue, task);
}

static void
enqueue_rules (Comparer *self, const SwDefinition *first, const SwDefinition *second)
{
  enqueue (self, (Task){ { first->expr, second->expr },
                         second,
                         second,
                         { first->expr->span, second->expr->span } });
}

static SwTreeEdit *
add_edit (Comparer *self, const SwExpr *first, const SwExpr *second, const Task *task)
{
  sw_vector_push (&self->edits->tree, (SwTreeEdit){ { task->rule->name,
                                                      { first, second },
                                                      { first->span, second->span },
                                                      .cause = task->cause },
                                                    .holders = { first, second },
                                                    .texts = { task->texts[0], task->texts[1] } });
  return &sw_vector_last (&self->edits->tree);
}

static void
add_action (const Comparer *self, SwTreeEdit *edit, guint side, const SwActionDef *action)
{
  const SwEffects *effects = sw_compilation_get_effects (self->compilations[side]);

  if (!action)
    return;
  sw_vector_push (&edit->roles, self->roles[side][action->index]);
  edit->steers |= effects->actions[action->index].steering != SW_STEERS_NEVER;
}

static void
pair_actions (Comparer *self, const guint32 actions[2], const SwExpr *first, const SwExpr *second)
{
  SwEdits *edits = self->edits;
  SwCodeEdit edit = { { actions[0], actions[1] }, { first, second } };

  if (self->codes[0][actions[0]] == self->codes[1][actions[1]]
      || self->roles[0][actions[0]] != self->roles[1][actions[1]]
      || edits->code_edits[0][actions[0]] != SW_NONE)
    return;
  edits->code_edits[0][actions[0]] = edits->code_edits[1][actions[1]] = edits->code.length;
  sw_vector_push (&edits->code, edit);
}

static guint
count_embeddings (const SwExpr *expr)
{
  return expr->kind == SW_EXPR_AUGMENTED ? expr->augmented.n_embeddings : 0;
}

static const SwExpr *
strip_embeddings (const SwExpr *expr)
{
  return expr->kind == SW_EXPR_AUGMENTED ? expr->augmented.operand : expr;
}

/* For each embedding of one side, the index of the same on the other, or SW_NONE. */
static guint32 *
match_embeddings (const Comparer *self, const SwExpr *const exprs[2], guint side)
{
  guint32 *matches = g_new (guint32, count_embeddings (exprs[side]) + 1);
  guint n_others = count_embeddings (exprs[1 - side]);
  g_autofree guint8 *is_taken = g_new0 (guint8, n_others + 1);

  for (guint i = 0; i < count_embeddings (exprs[side]); i++)
    {
      guint64 hash = sw_hash_embedding (&exprs[side]->augmented.embeddings[i], self->roles[side]);
      guint j = 0;

      while (j < n_others
             && (is_taken[j]
                 || sw_hash_embedding (&exprs[1 - side]->augmented.embeddings[j],
                                       self->roles[1 - side])
                        != hash))
        j++;
      is_taken[j] = TRUE;
      matches[i] = j < n_others ? j : SW_NONE;
    }
  return matches;
}

static void
compare_embeddings (Comparer *self, const SwExpr *const exprs[2], const Task *task)
{
  SwTreeEdit *edit = NULL;
  guint64 labels[2];

  for (guint side = 0; side < 2; side++)
    {
      g_autofree guint32 *matches = match_embeddings (self, exprs, side);
      guint32 last_match = 0;

      labels[side] = exprs[side]->kind == SW_EXPR_AUGMENTED ? sw_hash_labels (exprs[side]) : 0;
      for (guint i = 0; i < count_embeddings (exprs[side]); i++)
        {
          const SwEmbedding *own = &exprs[side]->augmented.embeddings[i];

          if (matches[i] != SW_NONE && side == 0 && own->action)
            pair_actions (
                self,
                (const guint32[]){ own->action->index,
                                   exprs[1]->augmented.embeddings[matches[i]].action->index },
                exprs[0], exprs[1]);
          if (matches[i] != SW_NONE && matches[i] >= last_match)
            {
              last_match = matches[i];
              continue;
            }
          if (!edit)
            (edit = add_edit (self, exprs[0], exprs[1], task))->only_actions = TRUE;
          if (sw_span_equal (edit->shown.places[side], exprs[side]->span))
            edit->shown.places[side] = own->span;
          edit->only_actions &= own->kind != SW_EMBED_PRIORITY && own->kind != SW_EMBED_CONDITION;
          add_action (self, edit, side, own->action);
        }
    }
  if (labels[0] != labels[1])
    (edit ? edit : add_edit (self, exprs[0], exprs[1], task))->only_actions = FALSE;
}

static gboolean
is_list (const SwExpr *expr)
{
  return expr->kind == SW_EXPR_JOIN || expr->kind == SW_EXPR_ALTERNATION
         || expr->kind == SW_EXPR_SEQUENCE || expr->kind == SW_EXPR_SCANNER;
}

/* An expression of another kind is a list of one. */
static Item
get_item (const SwExpr *expr, SwExprKind kind, guint index)
{
  SwOperator plain = kind == SW_EXPR_SEQUENCE ? SW_OP_CONCAT : SW_OP_UNION;

  if (expr->kind != kind)
    return (Item){ expr, plain, NULL };
  if (kind == SW_EXPR_SCANNER)
    return (Item){ expr->scanner.patterns[index].expr, plain, &expr->scanner.patterns[index] };
  return (Item){ expr->list.operands[index].expr,
                 expr->list.operands[index].op != SW_OP_NONE ? expr->list.operands[index].op
                                                             : plain,
                 NULL };
}

static gboolean
is_alike (const Comparer *self, const SwExpr *first, const SwExpr *second)
{
  SwExprHash a = self->hashes[0][first->index];
  SwExprHash b = self->hashes[1][second->index];

  return a.deep == b.deep || a.shallow == b.shallow;
}

static const SwExpr *
get_core (const SwExpr *expr)
{
  while (expr->kind == SW_EXPR_AUGMENTED || expr->kind == SW_EXPR_REPEAT)
    expr = sw_expr_get_child (expr, 0);
  return expr;
}

enum
{
  UNLIKE = 1,
  ALIKE = 16,
};

/* How likely it is that the second item was made from the first. */
static guint32
rate (const Comparer *self, Item first, Item second)
{
  const SwExpr *a = get_core (first.expr);
  const SwExpr *b = get_core (second.expr);
  guint32 rating = UNLIKE + (a->kind == b->kind);

  if (is_alike (self, first.expr, second.expr))
    return ALIKE;
  if (is_alike (self, a, b))
    return ALIKE / 2;
  if (first.pattern && first.pattern->action && second.pattern && second.pattern->action)
    rating += 4
              * (self->codes[0][first.pattern->action->index]
                 == self->codes[1][second.pattern->action->index]);
  if (is_list (a) && is_list (b))
    rating += 2 * is_alike (self, sw_expr_get_child (a, 0), sw_expr_get_child (b, 0));
  return rating;
}

static void
compare_items (Comparer *self, Item first, Item second, const Task *task)
{
  const SwActionDef *actions[] = { first.pattern ? first.pattern->action : NULL,
                                   second.pattern ? second.pattern->action : NULL };
  Task inner = *task;
  guint32 roles[2];

  if (first.pattern && second.pattern)
    inner =
        (Task){ .rule = task->rule, second.pattern, { first.pattern->span, second.pattern->span } };
  for (guint side = 0; side < 2; side++)
    roles[side] = actions[side] ? self->roles[side][actions[side]->index] : 0;
  if (first.op != second.op || roles[0] != roles[1])
    {
      SwTreeEdit *edit = add_edit (self, first.expr, second.expr, &inner);

      edit->only_actions = first.op == second.op;
      for (guint side = 0; side < 2; side++)
        add_action (self, edit, side, actions[side]);
    }
  else if (actions[0] && actions[1])
    pair_actions (self, (const guint32[]){ actions[0]->index, actions[1]->index }, first.expr,
                  second.expr);
  compare (self, first.expr, second.expr, &inner);
}

/* Two lists, and how far they have been gone through. */
typedef struct
{
  const SwExpr *exprs[2];
  SwExprKind kind;
  guint lengths[2];
  guint next[2];
} Lists;

static guint32
rate_at (const Comparer *self, const Lists *lists, guint i, guint j)
{
  return rate (self, get_item (lists->exprs[0], lists->kind, i),
               get_item (lists->exprs[1], lists->kind, j));
}

static void
take_both (Comparer *self, Lists *lists, const Task *task)
{
  Item first = get_item (lists->exprs[0], lists->kind, lists->next[0]++);

  compare_items (self, first, get_item (lists->exprs[1], lists->kind, lists->next[1]++), task);
}

static void
take_one (Comparer *self, Lists *lists, guint side, const Task *task)
{
  guint other = 1 - side;
  Item item = get_item (lists->exprs[side], lists->kind, lists->next[side]++);
  Item neighbour = get_item (lists->exprs[other], lists->kind,
                             MIN (lists->next[other], lists->lengths[other] - 1));
  SwTreeEdit *edit = add_edit (self, lists->exprs[0], lists->exprs[1], task);

  edit->shown.exprs[side] = edit->holders[side] = item.expr;
  edit->shown.places[side] = item.expr->span;
  edit->shown.exprs[other] = NULL;
  edit->shown.places[other] = neighbour.expr->span;
  if (item.pattern)
    {
      edit->shown.cause = item.pattern;
      edit->texts[0] = edit->texts[1] = (SwSpan){ 0 };
      add_action (self, edit, side, item.pattern->action);
    }
}

/* Goes through the items up to those ends. */
static void
align (Comparer *self, Lists *lists, const guint ends[2], const Task *task)
{
  guint top = lists->next[0], left = lists->next[1];
  gsize height = ends[0] - top + 1, width = ends[1] - left + 1;
  /* The best rating of what is left from each pair of places on. */
  g_autofree guint32 *best = height * width <= MAX_CELLS ? g_new0 (guint32, height * width) : NULL;

  for (gsize i = height - 1; best && i-- > 0;)
    for (gsize j = width - 1; j-- > 0;)
      {
        guint32 *cell = &best[i * width + j];
        guint32 paired = cell[width + 1] + rate_at (self, lists, top + i, left + j);

        *cell = MAX (paired, MAX (cell[1], cell[width]));
      }
  while (lists->next[0] < ends[0] || lists->next[1] < ends[1])
    {
      const guint32 *cell =
          best ? &best[(lists->next[0] - top) * width + lists->next[1] - left] : NULL;

      if (lists->next[0] == ends[0] || lists->next[1] == ends[1])
        take_one (self, lists, lists->next[0] == ends[0], task);
      else if (!cell
               || *cell == cell[width + 1] + rate_at (self, lists, lists->next[0], lists->next[1]))
        take_both (self, lists, task);
      else
        take_one (self, lists, *cell != cell[width], task);
    }
}

/* FALSE if one is no list of this kind, and is like none of the other's items. */
static gboolean
compare_lists (Comparer *self, const SwExpr *const exprs[2], SwExprKind kind, const Task *task)
{
  Lists lists = { { exprs[0], exprs[1] }, .kind = kind };
  gboolean is_related = exprs[0]->kind == exprs[1]->kind;
  guint ends[2];

  for (guint side = 0; side < 2; side++)
    ends[side] = lists.lengths[side] =
        exprs[side]->kind == kind ? sw_expr_count_children (exprs[side]) : 1;
  for (guint i = 0; !is_related && i < MAX (ends[0], ends[1]); i++)
    is_related = rate_at (self, &lists, MIN (i, ends[0] - 1), MIN (i, ends[1] - 1)) > UNLIKE + 1;
  if (!is_related || ends[0] == 0 || ends[1] == 0)
    return FALSE;

  while (lists.next[0] < MIN (ends[0], ends[1])
         && rate_at (self, &lists, lists.next[0], lists.next[1]) == ALIKE)
    take_both (self, &lists, task);
  for (; lists.next[0] < MIN (ends[0], ends[1])
         && rate_at (self, &lists, ends[0] - 1, ends[1] - 1) == ALIKE;
       ends[1]--)
    ends[0]--;
  align (self, &lists, ends, task);
  while (lists.next[0] < lists.lengths[0])
    take_both (self, &lists, task);
  return TRUE;
}

/* Whether it is a use of a rule whose name the other side lacks. */
static gboolean
is_own_rule (const Comparer *self, const SwExpr *expr, guint side)
{
  return sw_expr_is_rule (expr)
         && !g_hash_table_contains (self->names[1 - side], expr->definition->name);
}

/* Follows a rule that both have, one that was renamed, and one that was put in another's place. */
static gboolean
follow_rules (Comparer *self, const SwExpr *first, const SwExpr *second, const Task *task)
{
  gboolean is_old = is_own_rule (self, first, 0);
  gboolean is_new = is_own_rule (self, second, 1);

  if (sw_expr_is_rule (first) && sw_expr_is_rule (second)
      && ((is_old && is_new) || g_str_equal (first->definition->name, second->definition->name)))
    enqueue_rules (self, first->definition, second->definition);
  else if (is_new && first->kind != SW_EXPR_REFERENCE)
    enqueue (self, (Task){ { first, second->definition->expr },
                           second->definition,
                           .cause = second->definition });
  else if (is_old && second->kind != SW_EXPR_REFERENCE)
    enqueue (self, (Task){ { first->definition->expr, second },
                           task->rule,
                           task->cause,
                           { task->texts[0], task->texts[1] } });
  else
    return FALSE;
  return TRUE;
}

static void
compare_repeats (Comparer *self, const SwExpr *first, const SwExpr *second, const Task *task)
{
  if (first->kind != second->kind || first->repeat.min != second->repeat.min
      || first->repeat.max != second->repeat.max || first->repeat.repeat != second->repeat.repeat)
    add_edit (self, first, second, task)->is_of_count = TRUE;
  compare (self, first->kind == SW_EXPR_REPEAT ? first->repeat.operand : first,
           second->kind == SW_EXPR_REPEAT ? second->repeat.operand : second, task);
}

static void
compare (Comparer *self, const SwExpr *first, const SwExpr *second, const Task *task)
{
  const SwExpr *exprs[] = { first, second };

  if (self->hashes[0][first->index].deep == self->hashes[1][second->index].deep)
    return;
  if ((is_list (first) && compare_lists (self, exprs, first->kind, task))
      || (is_list (second) && compare_lists (self, exprs, second->kind, task)))
    return;
  if (first->kind == SW_EXPR_AUGMENTED || second->kind == SW_EXPR_AUGMENTED)
    {
      compare_embeddings (self, exprs, task);
      compare (self, strip_embeddings (first), strip_embeddings (second), task);
    }
  else if (first->kind == SW_EXPR_REPEAT || second->kind == SW_EXPR_REPEAT)
    compare_repeats (self, first, second, task);
  else if (first->kind == second->kind
           && (first->kind == SW_EXPR_NEGATE || first->kind == SW_EXPR_NEGATE_KEY))
    compare (self, first->operand, second->operand, task);
  else if (!follow_rules (self, first, second, task))
    add_edit (self, first, second, task);
}

static void
compare_trees (Comparer *self)
{
  const SwCompilation *const *sides = self->compilations;

  for (guint side = 0; side < 2; side++)
    {
      const SwSpec *spec = sides[side]->spec;

      self->hashes[side] = sw_hash_exprs (spec, self->roles[side], self->codes[side]);
      self->names[side] = g_hash_table_new (g_str_hash, g_str_equal);
      for (guint i = 0; i < spec->n_definitions; i++)
        g_hash_table_insert (self->names[side], (gpointer) spec->definitions[i]->name,
                             (gpointer) spec->definitions[i]);
    }
  if (sides[0]->only && sides[1]->only)
    enqueue_rules (self, sides[0]->only, sides[1]->only);
  for (guint i = 0; i < sides[1]->spec->n_definitions && !sides[0]->only && !sides[1]->only; i++)
    {
      const SwDefinition *second = sides[1]->spec->definitions[i];
      const SwDefinition *first = g_hash_table_lookup (self->names[0], second->name);

      if (first && first->is_instance && second->is_instance)
        enqueue_rules (self, first, second);
    }
  for (guint32 i = 0; i < self->queue.length; i++)
    {
      Task task = self->queue.items[i];

      compare (self, task.exprs[0], task.exprs[1], &task);
    }
  for (guint side = 0; side < 2; side++)
    {
      g_free (self->hashes[side]);
      g_hash_table_unref (self->names[side]);
    }
  sw_vector_clear (&self->queue);
  sw_interner_clear (&self->queued);
}

static void
pair_by_name (Comparer *self)
{
  const SwMachine *first = self->compilations[0]->machine;
  const SwMachine *second = self->compilations[1]->machine;
  g_autoptr (GHashTable) named = g_hash_table_new (g_str_hash, g_str_equal);
  gpointer match;

  for (guint32 i = 0; i < second->n_actions; i++)
    if (second->actions[i].name && self->codes[1][i] != 0)
      g_hash_table_insert (named, (gpointer) second->actions[i].name, GUINT_TO_POINTER (i));
  for (guint32 i = 0; i < first->n_actions; i++)
    if (first->actions[i].name && self->codes[0][i] != 0
        && g_hash_table_lookup_extended (named, first->actions[i].name, NULL, &match))
      pair_actions (self, (const guint32[]){ i, GPOINTER_TO_UINT (match) }, NULL, NULL);
}

SwEdits *
sw_edits_new (const SwCompilation *const compilations[2], guint32 *const roles[2],
              guint32 *const codes[2])
{
  Comparer self = { g_new0 (SwEdits, 1), compilations, roles, .codes = codes };

  for (guint side = 0; side < 2; side++)
    {
      gsize size = (compilations[side]->machine->n_actions + 1) * sizeof (guint32);

      self.edits->code_edits[side] = memset (g_malloc (size), 0xFF, size);
    }
  if (compilations[0]->spec && compilations[1]->spec)
    compare_trees (&self);
  pair_by_name (&self);
  return self.edits;
}

void
sw_edits_free (SwEdits *edits)
{
  if (!edits)
    return;
  for (guint32 i = 0; i < edits->tree.length; i++)
    sw_vector_clear (&edits->tree.items[i].roles);
  sw_vector_clear (&edits->tree);
  sw_vector_clear (&edits->code);
  g_free (edits->code_edits[0]);
  g_free (edits->code_edits[1]);
  g_free (edits);
}
