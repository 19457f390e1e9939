#include "ui/chart/tape/tape-rules.h"

#include "ui/chart/words.h"

#include <math.h>

#define MAX_CHAIN 6
#define MAX_PATTERN_COLUMNS 32
/* What a band tells grows with the root of its length, so several short ones tell more than the one
 * around them. These multiply that. */
#define TOKEN_FACTOR 16.0
#define MODE_FACTOR 3.0   /* an instance */
#define WHOLE_FACTOR 0.3  /* a node around all that the run read */
#define CLASS_FACTOR 0.15 /* a rule of one key, or a run of such */
#define NARROW_FACTOR 0.6
#define AMBIGUOUS_FACTOR 0.5

/* A node in view. */
typedef struct
{
  guint32 node;
  guint32 parent; /* among those in view, as is the next */
  guint32 chain;
  gint64 limit; /* where its text ends if the rest was read again, by it or by a later node */
} Visible;

/* Nodes inside each other that cover the same cells in view, and so share a band. */
typedef struct
{
  gint64 from;
  gint64 to;
  guint32 parent;           /* a chain */
  guint32 nodes[MAX_CHAIN]; /* the innermost few, outermost first */
  guint n_nodes;
  guint principal; /* the one of those that names the band if only one can */
  gboolean has_token;
  double weight;
  double inner_weight[SW_TAPE_MAX_RULE_ROWS + 1]; /* the most that so many rows under it can tell */
  guint next_row;                                 /* the first row under it */
} Chain;

typedef SW_VECTOR (Visible) VisibleNodes;
typedef SW_VECTOR (Chain) Chains;

/* By the line of its definition. So every use has the same tint, and rules that are written
 * together, as those that meet on the tape often are, have different ones. */
static SwInk
get_tint (SwSpan definition)
{
  return definition.source != NULL
             ? SW_INK_TINT + sw_span_get_position (definition).line % SW_N_TINTS
             : SW_INK_CARD;
}

/* The only instance of a grammar says nothing, and captures have their own lane. */
static gboolean
is_shown (const SwParseTree *tree, const SwParseNode *node)
{
  return node->start < node->end && node->kind != SW_PARSE_CAPTURE
         && (node->kind != SW_PARSE_INSTANCE || node->depth > 0
             || tree->compilation->uses->n_instances > 1);
}

static VisibleNodes
list_visible (const SwParseTree *tree, guint32 first, guint32 end)
{
  g_auto (SwIndices) found = { 0 };
  VisibleNodes list = { 0 };
  guint32 parent = SW_NONE;

  sw_parse_tree_find (tree, first, end, &found);
  for (guint32 i = 0; i < found.length; i++)
    {
      if (!is_shown (tree, &tree->nodes[found.items[i]]))
        continue;
      while (parent != SW_NONE && tree->nodes[list.items[parent].node].after <= found.items[i])
        parent = list.items[parent].parent;
      sw_vector_push (&list, (Visible){ found.items[i], parent, SW_NONE, G_MAXINT64 });
      parent = list.length - 1;
    }
  return list;
}

/* After an action has moved p back, a key belongs to the last node that read it. */
static void
limit_by_later_siblings (VisibleNodes *list, const SwParseTree *tree)
{
  g_autofree gint64 *starts = g_new (gint64, list->length + 1); /* by parent, the roots' last */

  for (guint32 i = 0; i <= list->length; i++)
    starts[i] = G_MAXINT64;
  for (guint32 i = list->length; i-- > 0;)
    {
      Visible *visible = &list->items[i];
      gint64 *start = &starts[MIN (visible->parent, list->length)];

      if (tree->nodes[visible->node].is_ambiguous)
        continue;
      visible->limit = *start;
      *start = MIN (*start, tree->nodes[visible->node].start);
    }
}

static void
extend (Chain *chain, const SwParseTree *tree, guint32 node)
{
  if (chain->n_nodes == MAX_CHAIN)
    memmove (chain->nodes, chain->nodes + 1, --chain->n_nodes * sizeof *chain->nodes);
  chain->nodes[chain->n_nodes++] = node;
  chain->has_token |= tree->nodes[node].kind == SW_PARSE_TOKEN;
}

static gboolean
continues (const Chain *chain, const SwParseTree *tree, const SwParseNode *node)
{
  guint32 last = chain->nodes[chain->n_nodes - 1];

  return node->parent == last && node->is_ambiguous == tree->nodes[last].is_ambiguous;
}

static Chains
list_chains (const SwParseTree *tree, guint32 first, guint32 end)
{
  VisibleNodes list = list_visible (tree, first, end);
  Chains chains = { 0 };

  limit_by_later_siblings (&list, tree);
  for (Visible *visible = list.items; visible < list.items + list.length; visible++)
    {
      const SwParseNode *node = &tree->nodes[visible->node];
      Chain chain = { .from = MAX (node->start, first), .parent = SW_NONE };

      if (visible->parent != SW_NONE)
        {
          visible->limit = MIN (visible->limit, list.items[visible->parent].limit);
          chain.parent = list.items[visible->parent].chain;
        }
      chain.to = MIN (MIN (node->end, end), visible->limit);
      visible->chain = chain.parent;
      if (chain.from >= chain.to)
        continue;

      const Chain *outer = chain.parent != SW_NONE ? &chains.items[chain.parent] : NULL;
      if (outer == NULL || outer->from != chain.from || outer->to != chain.to
          || !continues (outer, tree, node))
        {
          visible->chain = chains.length;
          sw_vector_push (&chains, chain);
        }
      extend (&chains.items[visible->chain], tree, visible->node);
    }
  sw_vector_clear (&list);
  return chains;
}

static gboolean
is_class (const SwParseNode *node)
{
  return node->kind == SW_PARSE_RULE && (node->is_repeated || node->end - node->start == 1);
}

/* Whether the rule or token is one of several alternatives, and nothing else. */
static gboolean
is_choice (const SwParseTree *tree, const SwParseNode *node)
{
  const SwExpr *expr = sw_uses_get (tree->compilation->uses, node->index).expr;

  if (node->kind == SW_PARSE_RULE && expr->kind == SW_EXPR_REFERENCE)
    expr = expr->definition->expr;
  while (expr->kind == SW_EXPR_AUGMENTED)
    expr = expr->augmented.operand;
  return expr->kind == SW_EXPR_ALTERNATION && expr->list.operands[1].op == SW_OP_UNION;
}

/* Of `field_name = token` the first name tells more, but of `header = via | to` the second. */
static gboolean
tells_more (const SwParseTree *tree, const SwParseNode *inner, const SwParseNode *outer)
{
  if (outer->kind == SW_PARSE_INSTANCE || outer->kind == SW_PARSE_UNKNOWN)
    return !is_class (inner);
  return !is_class (inner)
         && (inner->start != outer->start || inner->end != outer->end || is_choice (tree, outer));
}

static char *
dup_name (const SwParseTree *tree, guint32 node)
{
  g_autofree char *name = sw_parse_node_dup_name (tree, &tree->nodes[node]);
  GString *text = g_string_new (name);

  if (tree->nodes[node].kind == SW_PARSE_TOKEN)
    sw_text_shorten (text, MAX_PATTERN_COLUMNS);
  return g_string_free (text, FALSE);
}

static double
get_factor (const Chain *chain, const SwParseTree *tree, const SwParseNode *node)
{
  if (chain->has_token)
    return TOKEN_FACTOR;
  if (is_class (node))
    return CLASS_FACTOR;
  if (tree->nodes[0].after == tree->n_nodes && node->start == tree->nodes[0].start
      && node->end == tree->nodes[0].end)
    return WHOLE_FACTOR;
  return node->kind == SW_PARSE_INSTANCE ? MODE_FACTOR : 1;
}

static void
choose_principal (Chain *chain, const SwParseTree *tree)
{
  for (guint i = 1; i < chain->n_nodes; i++)
    if (tells_more (tree, &tree->nodes[chain->nodes[i]],
                    &tree->nodes[chain->nodes[chain->principal]]))
      chain->principal = i;
}

static void
weigh (Chain *chain, const SwBands *bands, const SwParseTree *tree)
{
  choose_principal (chain, tree);

  const SwParseNode *node = &tree->nodes[chain->nodes[chain->principal]];
  g_autofree char *name = dup_name (tree, chain->nodes[chain->principal]);

  chain->weight = sqrt ((double) (chain->to - chain->from));
  chain->weight *= get_factor (chain, tree, node);
  chain->weight *= sw_bands_has_room (bands, chain->from, chain->to, name) ? 1 : NARROW_FACTOR;
  chain->weight *= node->is_ambiguous ? AMBIGUOUS_FACTOR : 1;
}

static double
weigh_with (const Chain *chain, guint n_rows)
{
  return n_rows > 0 ? chain->weight + chain->inner_weight[n_rows - 1] : -1;
}

/* "outer › principal › inner", and then ever fewer of them, down to the principal alone. */
static GStrv
list_names (const Chain *chain, const SwParseTree *tree)
{
  g_autoptr (GPtrArray) own = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *names = g_ptr_array_new ();
  guint principal = 0;

  for (guint i = 0; i < chain->n_nodes; i++)
    {
      g_autofree char *name = dup_name (tree, chain->nodes[i]);

      if (own->len == 0 || !g_str_equal (name, own->pdata[own->len - 1]))
        g_ptr_array_add (own, g_steal_pointer (&name));
      if (i == chain->principal)
        principal = own->len - 1;
    }
  for (guint first = 0, end = own->len; first <= principal;)
    {
      GString *text = g_string_new (own->pdata[first]);

      for (guint i = first + 1; i < end; i++)
        g_string_append_printf (text, " › %s", (char *) own->pdata[i]);
      g_string_append (text, tree->nodes[chain->nodes[0]].is_ambiguous ? " (?)" : "");
      g_ptr_array_add (names, g_string_free (text, FALSE));
      if (end > principal + 1)
        end--;
      else
        first++;
    }
  g_ptr_array_add (names, NULL);
  return (GStrv) g_ptr_array_free (names, FALSE);
}

static guint
add_band (SwBands *bands, const Chain *chain, const SwParseTree *tree, guint first_row)
{
  const SwParseNode *node = &tree->nodes[chain->nodes[chain->principal]];
  g_auto (GStrv) names = list_names (chain, tree);
  SwBand band = { .from = chain->from,
                  .to = chain->to,
                  .node = chain->nodes[chain->principal],
                  .weight = chain->weight,
                  .paint = { .fill = get_tint (sw_parse_node_get_definition (tree, node)),
                             .width = 1 },
                  .ink = SW_INK_TEXT,
                  .needs_name = is_class (node) && !chain->has_token };

  if (chain->has_token || node->is_ambiguous)
    band.paint.stroke = SW_INK_OUTLINE;
  if (node->is_ambiguous)
    band.paint.dash = SW_DASH_DASHED;
  return sw_bands_add (bands, band, (const char *const *) names, first_row);
}

/* Where the last band had room only for its principal's name and no other chain lies inside, the
 * rest of its chain gets the next row. */
static void
add_rest_of_chain (SwBands *bands, const Chain *chain, const SwParseTree *tree, guint row)
{
  g_auto (GStrv) names = list_names (chain, tree);
  guint n_names = g_strv_length (names);
  guint first = chain->principal + 1;
  Chain rest = { .from = chain->from, .to = chain->to };

  if (first == chain->n_nodes || n_names == 1 || is_class (&tree->nodes[chain->nodes[first]])
      || !g_str_equal (bands->all.items[bands->all.length - 1].name, names[n_names - 1]))
    return;
  for (guint i = first; i < chain->n_nodes; i++)
    extend (&rest, tree, chain->nodes[i]);
  weigh (&rest, bands, tree);
  add_band (bands, &rest, tree, row);
}

/* The heaviest set of chains with no more of them inside each other than there are rows, by dynamic
 * programming from the leaves up. */
void
sw_bands_add_tree (SwBands *bands, const SwParseTree *tree)
{
  const SwTapePainter *painter = bands->painter;
  double end = ceil (painter->first + painter->width / painter->cell_width - 0.01);
  Chains chains = list_chains (tree, (guint32) MAX (painter->first, 0), (guint32) end);

  for (guint32 i = chains.length; i-- > 0;)
    {
      Chain *chain = &chains.items[i];

      weigh (chain, bands, tree);
      for (guint n = 0; chain->parent != SW_NONE && n <= bands->n_rows; n++)
        chains.items[chain->parent].inner_weight[n] +=
            MAX (weigh_with (chain, n), chain->inner_weight[n]);
    }
  for (Chain *chain = chains.items; chain < chains.items + chains.length; chain++)
    {
      guint first_row = chain->parent != SW_NONE ? chains.items[chain->parent].next_row : 0;
      guint n_left = bands->n_rows - first_row;
      guint row = weigh_with (chain, n_left) >= chain->inner_weight[n_left]
                      ? add_band (bands, chain, tree, first_row)
                      : SW_NONE;

      chain->next_row = row != SW_NONE ? row + 1 : first_row;
      if (row != SW_NONE && chain->inner_weight[bands->n_rows] == 0 && !chain->has_token)
        add_rest_of_chain (bands, chain, tree, chain->next_row);
    }
  sw_vector_clear (&chains);
}

void
sw_bands_add_tokens (SwBands *bands)
{
  const SwMachine *machine = bands->painter->machine;
  const GArray *tokens = bands->painter->tape->tokens;
  g_autoptr (GString) name = g_string_new (NULL);
  gint64 limit = G_MAXINT64;

  for (guint i = tokens->len; i-- > 0;)
    {
      SwTapeRange token = g_array_index (tokens, SwTapeRange, i);
      SwBand band = { .from = token.from,
                      .to = MIN (token.to, limit),
                      .node = SW_NONE,
                      .paint = { get_tint (machine->patterns[token.index - 1].expression),
                                 SW_INK_OUTLINE, 1, SW_DASH_NONE },
                      .ink = SW_INK_TEXT };

      if (band.from >= band.to)
        continue;
      limit = band.from;
      sw_words_append_pattern (g_string_truncate (name, 0), machine, token.index,
                               MAX_PATTERN_COLUMNS);
      sw_bands_add (bands, band, (const char *[]){ name->str, NULL }, 0);
    }
}

SwKeyTint *
sw_tape_tint_keys (const SwParseTree *tree, guint32 n_keys)
{
  SwKeyTint *tints = g_new (SwKeyTint, n_keys);
  Chains chains = list_chains (tree, 0, n_keys);

  for (guint32 i = 0; i < n_keys; i++)
    tints[i] = (SwKeyTint){ SW_INK_NONE, SW_NONE };
  for (Chain *chain = chains.items; chain < chains.items + chains.length; chain++)
    {
      choose_principal (chain, tree);

      guint32 node = chain->nodes[chain->principal];
      gboolean yields = is_class (&tree->nodes[node]) && !chain->has_token;
      SwKeyTint tint = { get_tint (sw_parse_node_get_definition (tree, &tree->nodes[node])), node };

      for (gint64 i = chain->from; i < chain->to; i++)
        if (!yields || tints[i].node == SW_NONE)
          tints[i] = tint;
    }
  sw_vector_clear (&chains);
  return tints;
}
