#include "engine/diff/edits/touches.h"

#include "engine/parse/parse.h"

typedef struct
{
  SwMachine *machine;
  /* By the index of an expression. */
  const SwExpr **exprs;
  guint64 *around; /* the edits at it, or around it in its definition */
  guint64 *within; /* those at it or inside it, through rules too */
  guint64 *rules;  /* those around each use of a rule */
  guint64 *edges;
  SwParser *parser;
} Side;

struct SwTouches
{
  const SwCompilation *const *compilations;
  const SwEdits *edits;
  GCancellable *cancellable;
  Side sides[2];
};

SwTouches *
sw_touches_new (const SwCompilation *const compilations[2], const SwEdits *edits,
                GCancellable *cancellable)
{
  SwTouches *touches = g_new (SwTouches, 1);

  *touches = (SwTouches){ compilations, edits, .cancellable = cancellable };
  return touches;
}

void
sw_touches_free (SwTouches *touches)
{
  if (!touches)
    return;
  for (Side *side = touches->sides; side < touches->sides + 2; side++)
    {
      g_clear_pointer (&side->machine, sw_machine_unref);
      g_free (side->exprs);
      g_free (side->around);
      g_free (side->within);
      g_free (side->rules);
      g_free (side->edges);
      g_clear_pointer (&side->parser, sw_parser_unref);
    }
  g_free (touches);
}

/* No key is read by what is subtracted or negated, so an edit in there counts for the whole. */
static gboolean
is_filter (const SwExpr *expr, guint child)
{
  return expr->kind == SW_EXPR_NEGATE || expr->kind == SW_EXPR_NEGATE_KEY
         || (expr->kind == SW_EXPR_ALTERNATION && expr->list.operands[child].op > SW_OP_UNION);
}

static guint64
gather (Side *side, const SwExpr *expr)
{
  guint64 *within = &side->within[expr->index];

  side->exprs[expr->index] = expr;
  if (expr->kind == SW_EXPR_REFERENCE)
    *within |= side->within[expr->definition->expr->index];
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    {
      guint64 inner = gather (side, sw_expr_get_child (expr, i));

      *within |= inner;
      side->around[expr->index] |= is_filter (expr, i) ? inner : 0;
    }
  return *within;
}

static void
spread (Side *side, const SwExpr *expr, guint64 outer)
{
  side->around[expr->index] |= outer;
  for (guint i = 0; i < sw_expr_count_children (expr); i++)
    spread (side, sw_expr_get_child (expr, i), side->around[expr->index]);
}

static void
mark_exprs (Side *side, const SwSpec *spec, const SwEdits *edits, guint index)
{
  side->exprs = g_new0 (const SwExpr *, spec->n_exprs + 1);
  side->around = g_new0 (guint64, spec->n_exprs + 1);
  side->within = g_new0 (guint64, spec->n_exprs + 1);
  for (guint32 i = 0; i < edits->tree.length && edits->tree.length <= SW_MAX_TOUCHED_EDITS; i++)
    {
      const SwTreeEdit *edit = &edits->tree.items[i];

      side->within[edit->holders[index]->index] |= (guint64) 1 << i;
      if (edit->shown.exprs[index])
        side->around[edit->shown.exprs[index]->index] |= (guint64) 1 << i;
    }
  for (guint i = 0; i < spec->n_definitions; i++)
    {
      const SwExpr *expr = spec->definitions[i]->expr;

      gather (side, expr);
      spread (side, expr, 0);
    }
}

static guint64
get_origin_edits (const Side *side, const SwOrigin *origin)
{
  return side->around[origin->expr] | (origin->rule != SW_NONE ? side->rules[origin->rule] : 0);
}

static void
mark_edges (Side *side)
{
  const SwMachine *machine = side->machine;

  side->rules = g_new0 (guint64, machine->n_rules + 1);
  for (guint32 i = 0; i < machine->n_rules; i++)
    if (machine->rules[i].parent != SW_NONE)
      side->rules[i] = side->rules[machine->rules[i].parent] | side->around[machine->rules[i].expr];
  for (guint32 i = 0; i < machine->n_edges; i++)
    {
      SwList origins = machine->lists[machine->edges[i].origins];

      for (guint32 j = 0; j < origins.length; j++)
        side->edges[i] |= get_origin_edits (side, &machine->origins[origins.items[j]]);
    }
}

static const Side *
get_side (SwTouches *touches, guint index)
{
  const SwCompilation *compilation = touches->compilations[index];
  Side *side = &touches->sides[index];

  if (side->machine)
    return side;
  if (compilation->machine->n_origins == 0)
    side->machine =
        sw_compilation_rebuild (compilation, SW_ORIGINS_MERGED, NULL, touches->cancellable);
  if (!side->machine)
    side->machine = sw_machine_ref (compilation->machine);
  side->edges = g_new0 (guint64, side->machine->n_edges + 1);
  side->parser = sw_parser_new ((SwCompilation *) compilation, NULL);
  if (compilation->spec)
    {
      mark_exprs (side, compilation->spec, touches->edits, index);
      mark_edges (side);
    }
  return side;
}

const SwMachine *
sw_touches_get_machine (SwTouches *touches, guint side)
{
  return get_side (touches, side)->machine;
}

const SwExpr *
sw_touches_get_expr (SwTouches *touches, guint side, const SwOrigin *origin)
{
  const Side *own = get_side (touches, side);

  return own->exprs ? own->exprs[origin->expr] : NULL;
}

/* The literal that an expression is or names, or NULL. */
static const SwExpr *
get_literal (const SwExpr *expr)
{
  while (expr && expr->kind == SW_EXPR_REFERENCE)
    expr = expr->definition->expr;
  return expr && expr->kind == SW_EXPR_LITERAL ? expr : NULL;
}

static gboolean
has_key (const SwExpr *literal, SwKey key)
{
  for (const SwKeySet *set = literal->literal.sets;
       set < literal->literal.sets + literal->literal.n_sets; set++)
    for (guint i = 0; i < set->n_ranges; i++)
      if (key >= set->ranges[i].low && key <= set->ranges[i].high)
        return TRUE;
  return FALSE;
}

static gboolean
can_read (const Side *side, const SwOrigin *origin, const SwKey *key)
{
  const SwExpr *literal = key && side->exprs ? get_literal (side->exprs[origin->expr]) : NULL;

  return !literal || has_key (literal, *key);
}

/* An edit of one set of keys means nothing to a key that both versions have. */
static gboolean
is_indifferent (const SwTreeEdit *edit, SwKey key)
{
  for (guint side = 0; side < 2; side++)
    {
      const SwExpr *literal = get_literal (edit->shown.exprs[side]);

      if (!literal || literal->literal.n_sets != 1 || !has_key (literal, key))
        return FALSE;
    }
  return edit->roles.length == 0;
}

/* Only the ends of the ranges are tried. */
gboolean
sw_tree_edit_find_key (const SwTreeEdit *edit, SwKey *key)
{
  const SwExpr *literals[] = { get_literal (edit->shown.exprs[0]),
                               get_literal (edit->shown.exprs[1]) };

  for (guint side = 0; side < 2; side++)
    {
      const SwExpr *own = literals[side], *other = literals[1 - side];

      for (guint i = 0; own && own->literal.n_sets == 1 && i < 2 * own->literal.sets->n_ranges; i++)
        {
          *key =
              i % 2 ? own->literal.sets->ranges[i / 2].high : own->literal.sets->ranges[i / 2].low;
          if (!other || !has_key (other, *key))
            return TRUE;
        }
    }
  return FALSE;
}

guint64
sw_touches_of_edge (SwTouches *touches, guint side, guint32 edge, const SwKey *key)
{
  const Side *own = get_side (touches, side);
  guint64 edits = 0;
  SwList origins;

  if (edge == SW_NONE || own->edges[edge] == 0 || !key)
    return edge != SW_NONE ? own->edges[edge] : 0;
  origins = own->machine->lists[own->machine->edges[edge].origins];
  for (guint32 i = 0; i < origins.length; i++)
    if (can_read (own, &own->machine->origins[origins.items[i]], key))
      edits |= get_origin_edits (own, &own->machine->origins[origins.items[i]]);
  for (guint32 i = 0; i < touches->edits->tree.length; i++)
    if (edits >> i & 1 && is_indifferent (&touches->edits->tree.items[i], *key))
      edits &= ~((guint64) 1 << i);
  return edits;
}

guint64
sw_touches_of_state (SwTouches *touches, guint side, guint32 state)
{
  const Side *own = get_side (touches, side);
  guint64 edits = 0;

  for (guint32 i = 0; state != SW_NONE && i < own->machine->states[state].n_edges; i++)
    edits |= own->edges[own->machine->states[state].first_edge + i];
  return edits;
}

guint64
sw_touches_around_state (SwTouches *touches, guint side, guint32 state)
{
  const Side *own = get_side (touches, side);
  const SwMachine *machine = own->machine;
  guint64 edits = sw_machine_is_final (machine, state) ? 0 : G_MAXUINT64;

  for (guint32 i = 0; i < machine->states[state].n_edges; i++)
    if (machine->edges[machine->states[state].first_edge + i].origins != 0)
      edits &= own->edges[machine->states[state].first_edge + i];
  return edits;
}

/* The edits in an expression, but not in the rules that it uses, nor in a scanner's patterns. */
static guint64
get_own_edits (const Side *side, const SwExpr *expr)
{
  guint64 edits = side->around[expr->index];

  for (guint i = 0; expr->kind != SW_EXPR_SCANNER && i < sw_expr_count_children (expr); i++)
    edits |= get_own_edits (side, sw_expr_get_child (expr, i));
  return edits;
}

guint64
sw_touches_of_parse (SwTouches *touches, guint side, SwRun *run, guint32 start, guint32 end)
{
  const Side *own = get_side (touches, side);
  g_autoptr (SwParse) parse =
      own->parser ? sw_parse_new_from_run (own->parser, run, touches->cancellable, NULL) : NULL;
  g_auto (SwIndices) found = { 0 };
  guint64 edits = 0;

  if (!parse)
    return G_MAXUINT64;
  sw_parse_tree_find (sw_parse_get_tree (parse), start, end, &found);
  for (guint32 i = 0; i < found.length; i++)
    {
      const SwParseNode *node = &sw_parse_get_tree (parse)->nodes[found.items[i]];
      const SwExpr *expr;

      if (node->kind == SW_PARSE_UNKNOWN)
        return G_MAXUINT64;
      if (node->kind == SW_PARSE_CAPTURE)
        continue;
      expr = sw_uses_get (touches->compilations[side]->uses, node->index).expr;
      edits |= node->kind == SW_PARSE_TOKEN ? get_own_edits (own, expr) : 0;
      edits |= sw_expr_is_rule (expr) ? get_own_edits (own, expr->definition->expr) : 0;
    }
  return edits;
}

const SwOrigin *
sw_touches_find_origin (SwTouches *touches, guint side, guint32 edge, const SwKey *key)
{
  const Side *own = get_side (touches, side);
  SwList origins = own->machine->lists[edge != SW_NONE ? own->machine->edges[edge].origins : 0];

  for (guint32 i = 0; i < origins.length; i++)
    if (can_read (own, &own->machine->origins[origins.items[i]], key))
      return &own->machine->origins[origins.items[i]];
  return NULL;
}
