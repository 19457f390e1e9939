/* A union of like alternatives, where what stands before the first or after the last was meant for
 * all of them. It applies to just that one, since `|` binds loosest. */
#include "engine/check/analysis/origins.h"
#include "engine/check/analysis/syntax.h"
#include "engine/check/analysis/witnesses.h"
#include "engine/check/checks/checks.h"
#include "engine/search/readable-key.h"

#include <glib/gi18n-lib.h>

/* How many expressions are looked at to tell what one is like. */
#define MAX_VISITS 64

/* What the keys of an expression are, as flags. */
typedef enum
{
  KEYS_LETTER = 1 << 0,
  KEYS_DIGIT = 1 << 1,
  KEYS_SIGN = 1 << 2,
  KEYS_BLANK = 1 << 3,
  KEYS_NEWLINE = 1 << 4,
  KEYS_OTHER = 1 << 5,
} KeyKinds;

/* Literals are alike if they have the same one of these, other than the first. */
typedef enum
{
  SHAPE_NONE,
  SHAPE_WORD,
  SHAPE_NUMBER,
  SHAPE_SIGN,
  SHAPE_BLANK,
  SHAPE_LINE_END,
  SHAPE_LETTERS, /* a class of letters or of digits */
} Shape;

typedef struct
{
  SwChecker *checker;
  const SwExprOperand *operands;
  guint n_operands;
  /* The first and the last alternative, without what stands around the union. */
  const SwExpr *first;
  const SwExpr *last;
  const SwExpr *before; /* the part of a concatenation that is next to first; or NULL */
  const SwExpr *after;
} Union;

static const SwExpr *
resolve (const SwExpr *expr)
{
  while (expr->kind == SW_EXPR_REFERENCE && !expr->definition->is_imported)
    expr = expr->definition->expr;
  return expr;
}

static KeyKinds
get_set_kinds (const SwKeySet *set)
{
  KeyKinds kinds = 0;

  for (const SwRange *range = set->ranges; range < set->ranges + set->n_ranges; range++)
    {
      kinds |= range->low < '\t' || range->high > '~' ? KEYS_OTHER : 0;
      for (SwKey key = MAX (range->low, '\t'); key <= MIN (range->high, '~'); key++)
        kinds |= g_ascii_isalpha (key)        ? KEYS_LETTER
                 : g_ascii_isdigit (key)      ? KEYS_DIGIT
                 : g_ascii_ispunct (key)      ? KEYS_SIGN
                 : key == '\n' || key == '\r' ? KEYS_NEWLINE
                 : key == ' ' || key < '\r'   ? KEYS_BLANK
                                              : KEYS_OTHER;
    }
  return kinds;
}

static KeyKinds
collect_kinds (const SwExpr *expr, guint *n_visits)
{
  KeyKinds kinds = 0;

  expr = resolve (expr);
  if (++*n_visits > MAX_VISITS || expr->kind == SW_EXPR_REFERENCE || expr->kind >= SW_EXPR_NEGATE)
    return KEYS_OTHER;
  for (guint i = 0; expr->kind == SW_EXPR_LITERAL && i < expr->literal.n_sets; i++)
    kinds |= get_set_kinds (&expr->literal.sets[i]);
  for (guint i = 0; i < sw_expr_count_children (expr) && *n_visits <= MAX_VISITS; i++)
    kinds |= collect_kinds (sw_expr_get_child (expr, i), n_visits);
  return kinds;
}

static KeyKinds
get_kinds (const SwExpr *expr)
{
  return collect_kinds (expr, &(guint){ 0 });
}

static gboolean
is_white_space (const SwExpr *expr)
{
  KeyKinds kinds = get_kinds (expr);

  return kinds != 0 && !(kinds & ~(KEYS_BLANK | KEYS_NEWLINE));
}

/* A letter in either case is one character. */
static gboolean
is_character (const SwKeySet *set)
{
  return !set->is_starred && set->n_ranges > 0 && set->ranges[0].low == set->ranges[0].high
         && (set->n_ranges == 1
             || (set->n_ranges == 2 && set->ranges[1].low == set->ranges[1].high
                 && set->ranges[1].low == set->ranges[0].low + ('a' - 'A')));
}

static Shape
get_shape (const SwExpr *expr)
{
  KeyKinds kinds;

  expr = resolve (expr);
  if (expr->kind != SW_EXPR_LITERAL || expr->literal.n_sets == 0)
    return SHAPE_NONE;
  kinds = get_kinds (expr);
  for (guint i = 0; i < expr->literal.n_sets; i++)
    if (!is_character (&expr->literal.sets[i]))
      return expr->literal.n_sets == 1 && kinds == KEYS_LETTER ? SHAPE_LETTERS : SHAPE_NONE;
  if (kinds & KEYS_LETTER)
    return kinds & (KEYS_NEWLINE | KEYS_OTHER) ? SHAPE_NONE : SHAPE_WORD;
  if (kinds & KEYS_DIGIT)
    return kinds & ~(KEYS_DIGIT | KEYS_SIGN) ? SHAPE_NONE : SHAPE_NUMBER;
  return kinds == KEYS_SIGN      ? SHAPE_SIGN
         : kinds == KEYS_BLANK   ? SHAPE_BLANK
         : kinds == KEYS_NEWLINE ? SHAPE_LINE_END
                                 : SHAPE_NONE;
}

/* The shape that all alternatives have. */
static Shape
get_common_shape (const Union *self)
{
  Shape shape = get_shape (self->first);

  for (guint i = 1; i < self->n_operands && shape != SHAPE_NONE; i++)
    if (get_shape (i + 1 < self->n_operands ? self->operands[i].expr : self->last) != shape)
      return SHAPE_NONE;
  return shape;
}

static gboolean
is_bracketed (const SwExpr *expr)
{
  return expr->span.start < sw_expr_get_child (expr, 0)->span.start;
}

/* The expression at one end of a concatenation that is not in parentheses, or NULL. */
static const SwExpr *
get_part (const SwExpr *expr, int index)
{
  if (expr->kind != SW_EXPR_SEQUENCE || is_bracketed (expr))
    return NULL;
  return expr->list.operands[index < 0 ? (int) expr->list.n_operands + index : index].expr;
}

/* The first or last key set of an expression, and the innermost name that leads to it. */
typedef struct
{
  const SwKeySet *set; /* or NULL */
  const SwExpr *mention;
} End;

/* This passes over the operators, as if nothing were optional. */
static End
find_end (const SwExpr *expr, gboolean is_last)
{
  End end = { 0 };

  while (expr->kind != SW_EXPR_LITERAL && expr->kind < SW_EXPR_NEGATE)
    {
      guint child = is_last && expr->kind == SW_EXPR_SEQUENCE ? expr->list.n_operands - 1 : 0;

      end.mention = expr->kind == SW_EXPR_REFERENCE ? expr : end.mention;
      expr = expr == end.mention ? expr->definition->expr : sw_expr_get_child (expr, child);
    }
  if (expr->kind == SW_EXPR_LITERAL && expr->literal.n_sets > 0)
    end.set = &expr->literal.sets[is_last ? expr->literal.n_sets - 1 : 0];
  return end;
}

/* The edge with the shortest input that reads the last key of an expression, or SW_NONE. */
static guint32
find_last_edge (SwChecker *checker, const SwExpr *expr)
{
  End end = find_end (expr, TRUE);

  return end.set != NULL ? sw_checker_find_origin_edge (checker, end.set, end.mention) : SW_NONE;
}

static gboolean
have_same_text (const SwExpr *a, const SwExpr *b)
{
  g_autofree char *a_text = sw_span_dup_text (a->span);
  g_autofree char *b_text = sw_span_dup_text (b->span);

  return g_str_equal (a_text, b_text);
}

/* Whether they are the two ends of one thing: white space, quotes or brackets. */
static gboolean
is_pair (const SwExpr *before, const SwExpr *after)
{
  const SwKeySet *open = find_end (before, TRUE).set, *close = find_end (after, FALSE).set;
  char ends[3] = { 0 };

  if (is_white_space (before) && is_white_space (after))
    return TRUE;
  if (get_shape (before) != SHAPE_SIGN || get_shape (after) != SHAPE_SIGN)
    return FALSE;
  ends[0] = (char) open->ranges[0].low;
  ends[1] = (char) close->ranges[0].low;
  return g_strv_contains ((const char *const[]){ "()", "[]", "{}", "<>", "\"\"", "''", NULL },
                          ends);
}

/* Whether an alternative of its own has what the first begins with, or what the last ends with. */
static gboolean
repeats_pair (const Union *self)
{
  KeyKinds pair = get_kinds (self->before) | get_kinds (self->after);

  for (guint i = 0; i < 2 * self->n_operands; i++)
    {
      const SwExpr *expr = i < 2                          ? self->first
                           : i / 2 + 1 < self->n_operands ? self->operands[i / 2].expr
                                                          : self->last;
      const SwKeySet *set = find_end (expr, i % 2).set;

      if (set == NULL || get_set_kinds (set) & pair)
        return TRUE;
    }
  return FALSE;
}

/* Whether one part, at most, stands beside an alternative. */
static gboolean
has_one_neighbour (const Union *self, guint index)
{
  return get_part (self->operands[index].expr, 0) == NULL
         || self->operands[index].expr->list.n_operands == 2;
}

static gboolean
is_meant_to_surround (const Union *self)
{
  Shape shape = get_common_shape (self);
  gboolean is_text = shape == SHAPE_WORD || shape == SHAPE_NUMBER;
  gboolean is_short = has_one_neighbour (self, 0) && has_one_neighbour (self, self->n_operands - 1);

  if (have_same_text (self->first, self->last))
    return FALSE;
  /* More than white space on one side is as likely a part of its own alternative. */
  if (self->before == NULL || self->after == NULL)
    return is_text && is_short
           && is_white_space (self->before != NULL ? self->before : self->after);
  if (is_pair (self->before, self->after))
    return (is_short || is_text) && !repeats_pair (self);
  return is_text && resolve (self->first)->literal.n_sets > 1
         && !(get_kinds (self->after) & (KEYS_LETTER | KEYS_DIGIT))
         && !((get_kinds (self->first) | get_kinds (self->last)) & KEYS_SIGN);
}

/* Shows that after one part the machine does not take the first key of another. */
static void
show_missing_step (SwChecker *checker, SwFinding *finding, const SwExpr *from, const SwExpr *to)
{
  const SwMachine *machine = checker->machine;
  const SwKeySet *next = find_end (to, FALSE).set;
  guint32 edge = next != NULL && next->n_ranges > 0 ? find_last_edge (checker, from) : SW_NONE;
  SwKey key;

  if (edge == SW_NONE)
    return;
  key = sw_pick_readable_key (machine, next->ranges, next->n_ranges, NULL);
  if (machine->states[machine->edges[edge].target].n_guards == 0
      && sw_machine_find_edge (machine, machine->edges[edge].target, key, SW_NONE, 0) == SW_NONE)
    sw_checker_show_edge_and_key (checker, finding, edge, key);
}

static SwFinding *
report (const Union *self, SwSpan span, char *message)
{
  SwFinding *finding = sw_report_add (
      self->checker->report, SW_FINDING_UNION_PRECEDENCE, SW_SEVERITY_WARNING, span, message,
      _ ("Put the alternatives in parentheses. If it is meant for just one, put that one and "
         "it in parentheses."));
  SwEdit *edit = sw_finding_propose (finding, g_strdup (_ ("Put the alternatives in parentheses")));

  sw_edit_insert_before (edit, self->first->span, "(");
  sw_edit_insert_after (edit, self->last->span, ")");
  return finding;
}

/* From the end of a part of an expression to the expression's own. */
static SwSpan
get_rest (const SwExpr *expr, const SwExpr *part)
{
  SwSpan rest = { expr->span.source, part->span.end, expr->span.end };

  while (g_ascii_isspace (rest.source->text[rest.start]))
    rest.start++;
  return rest;
}

/* The format takes the suffix, the last alternative and the first. */
static SwFinding *
report_suffix (const Union *self, SwSpan suffix, const char *format)
{
  SwQuoter quoter = self->checker->quoter;

  return report (self, suffix,
                 g_strdup_printf (format, sw_quote_span (quoter, suffix),
                                  sw_quote_span (quoter, self->last->span),
                                  sw_quote_span (quoter, self->first->span)));
}

static void
check_surroundings (Union self)
{
  const SwExpr *first = self.first, *last = self.last;
  SwQuoter quoter = self.checker->quoter;
  SwSpan prefix = first->span, suffix = last->span;
  SwFinding *finding;

  if ((self.before = get_part (first, -2)) != NULL)
    self.first = get_part (first, -1), prefix.end = self.before->span.end;
  if ((self.after = get_part (last, 1)) != NULL)
    self.last = get_part (last, 0), suffix.start = self.after->span.start;
  if ((self.before == NULL && self.after == NULL) || !is_meant_to_surround (&self))
    return;
  if (self.before == NULL)
    finding = report_suffix (&self, suffix,
                             _ ("`|` binds loosest, so %s comes only after %s, and not after %s"));
  else if (self.after == NULL)
    finding = report (
        &self, prefix,
        g_strdup_printf (_ ("`|` binds loosest, so %s comes only before %s, and not before %s"),
                         sw_quote_span (quoter, prefix), sw_quote_span (quoter, self.first->span),
                         sw_quote_span (quoter, self.last->span)));
  else
    finding = report (
        &self, prefix,
        g_strdup_printf (_ ("`|` binds loosest, so %s comes only before %s, and %s only after %s"),
                         sw_quote_span (quoter, prefix), sw_quote_span (quoter, self.first->span),
                         sw_quote_span (quoter, suffix), sw_quote_span (quoter, self.last->span)));
  if (self.after != NULL)
    show_missing_step (self.checker, finding, self.first, self.after);
  if (self.before != NULL && finding->witness == NULL)
    show_missing_step (self.checker, finding, self.before, self.last);
}

/* Whether an action has a use for the text of any alternative. */
static gboolean
reads_input (const SwChecker *checker, guint32 action)
{
  const SwCode *code = checker->machine->actions[action].code;

  for (guint i = 0; i < code->n_pieces; i++)
    if (code->pieces[i].kind == SW_PIECE_FC || code->pieces[i].kind == SW_PIECE_FPC)
      return TRUE;
  return g_strv_contains (checker->effects->actions[action].reads, "p")
         || sw_effects_find (checker->effects, action, SW_EFFECT_CAPTURE) != NULL
         || sw_effects_find (checker->effects, action, SW_EFFECT_SET_MARK) != NULL;
}

/* Whether neither of two words is one letter, or begins the other as http does https. */
static gboolean
are_distinct_words (const Union *self)
{
  const SwExpr *a = resolve (self->first), *b = resolve (self->last);
  guint n = MIN (a->literal.n_sets, b->literal.n_sets);

  for (guint i = 0; n > 1 && i < n; i++)
    if (a->literal.sets[i].ranges[0].low != b->literal.sets[i].ranges[0].low)
      return TRUE;
  return FALSE;
}

/* An action that knows nothing of the text may well be there to tell the last alternative from a
 * default, as in `'+' | '-' @negate`. */
static gboolean
is_meant_for_all (const Union *self, const SwEmbedding *embedding)
{
  Shape shape = get_common_shape (self);
  const SwActionEffects *action;

  if (embedding->kind != SW_EMBED_ACTION || shape == SHAPE_NONE)
    return FALSE;
  action = &self->checker->effects->actions[embedding->action->index];
  if (reads_input (self->checker, embedding->action->index))
    return TRUE;
  if (shape == SHAPE_SIGN && self->n_operands == 2)
    return FALSE;
  return self->n_operands > 2 || shape >= SHAPE_BLANK
         || (shape == SHAPE_WORD && are_distinct_words (self))
         || (!action->traits.is_idempotent && action->steering == SW_STEERS_NEVER);
}

static void
check_action (Union self)
{
  const SwExpr *last = self.last;
  gboolean is_meant = FALSE;
  SwFinding *finding;
  guint32 edge;

  self.last = last->augmented.operand;
  for (guint i = 0; i < last->augmented.n_embeddings; i++)
    is_meant |= is_meant_for_all (&self, &last->augmented.embeddings[i]);
  if (!is_meant || last->augmented.n_epsilons > 0 || have_same_text (self.first, self.last))
    return;
  finding = report_suffix (&self, get_rest (last, self.last),
                           _ ("`|` binds loosest, so %s runs only for %s, and not for %s"));
  edge = find_last_edge (self.checker, self.first);
  if (edge != SW_NONE)
    sw_checker_show_edge (self.checker, finding, edge);
}

static void
check_repeat (Union self, const SwExpr *repeat)
{
  SwFinding *finding;

  self.last = repeat->repeat.operand;
  if (get_common_shape (&self) == SHAPE_NONE || have_same_text (self.first, self.last))
    return;
  finding = report_suffix (&self, get_rest (repeat, self.last),
                           _ ("`|` binds loosest, so %s repeats only %s, and not %s"));
  show_missing_step (self.checker, finding, self.first, self.first);
}

static void
check_union (Union self, gboolean is_repeated)
{
  const SwExpr *last = self.last = self.operands[self.n_operands - 1].expr;
  const SwExpr *inner = last->kind == SW_EXPR_AUGMENTED ? last->augmented.operand : last;

  self.first = self.operands[0].expr;
  if (last->kind != SW_EXPR_AUGMENTED && last->kind != SW_EXPR_REPEAT)
    check_surroundings (self);
  else if (is_bracketed (last))
    return;
  else if (inner->kind != SW_EXPR_REPEAT)
    check_action (self);
  /* `a | b?` is `(a | b)?`, and in a loop `a | b+` takes what `(a | b)+` would. */
  else if (!is_bracketed (inner) && inner->repeat.repeat != SW_REPEAT_OPTIONAL && !is_repeated)
    check_repeat (self, inner);
}

void
sw_check_union_precedence (SwChecker *checker)
{
  const SwBuiltSyntax *syntax = sw_checker_get_syntax (checker);
  g_autofree guint8 *is_repeated = g_new0 (guint8, checker->compilation->spec->n_exprs);

  for (guint32 i = syntax->exprs.length; i-- > 0;)
    {
      const SwExpr *expr = syntax->exprs.items[i];
      guint n = 1;

      if (expr->kind == SW_EXPR_REPEAT && expr->repeat.max == SW_NONE)
        is_repeated[resolve (expr->repeat.operand)->index] = TRUE;
      if (expr->kind != SW_EXPR_ALTERNATION)
        continue;
      while (n < expr->list.n_operands && expr->list.operands[n].op == SW_OP_UNION)
        n++;
      if (n > 1)
        check_union ((Union){ checker, expr->list.operands, .n_operands = n },
                     is_repeated[expr->index]);
    }
}
