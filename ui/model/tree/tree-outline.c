#include "ui/model/tree/tree-outline.h"

#include "engine/base/bisect.h"

#define FIRST_ROWS 40
/* Whether a node is worth expanding is judged by this many of its children. */
#define SAMPLE_CHILDREN 64

enum
{
  EXPANDED = 1,
  CHOSEN = 2, /* by the user */
};

typedef struct
{
  SwParseNode like;
  gboolean is_expanded;
} Choice;

struct SwTreeOutline
{
  SwParse *parse;
  const SwParseTree *tree;
  guint8 *flags;  /* for each node */
  SwIndices rows; /* their nodes, which ascend */
  SW_VECTOR (Choice) choices;
};

SwParse *
sw_tree_outline_get_parse (const SwTreeOutline *outline)
{
  return outline->parse;
}

guint32
sw_tree_outline_count_rows (const SwTreeOutline *outline)
{
  return outline->rows.length;
}

guint32
sw_tree_outline_get_node (const SwTreeOutline *outline, guint32 row)
{
  return row < outline->rows.length ? outline->rows.items[row] : SW_NONE;
}

static guint32
count_rows_before (const SwTreeOutline *outline, guint32 node)
{
  return SW_BISECT (i, outline->rows.length, outline->rows.items[i] < node);
}

guint32
sw_tree_outline_find_row (const SwTreeOutline *outline, guint32 node)
{
  return node < outline->tree->n_nodes ? count_rows_before (outline, node + 1) - 1 : SW_NONE;
}

gboolean
sw_tree_outline_has_children (const SwTreeOutline *outline, guint32 node)
{
  return outline->tree->nodes[node].after > node + 1;
}

gboolean
sw_tree_outline_is_expanded (const SwTreeOutline *outline, guint32 node)
{
  return (outline->flags[node] & EXPANDED) != 0;
}

/* Makes the rows of the nodes [first, end) anew. Those are whole subtrees, of a parent on show. */
static void
list_rows (SwTreeOutline *outline, guint32 first, guint32 end)
{
  SwIndices *rows = &outline->rows;
  guint32 from = count_rows_before (outline, first);
  guint32 to = count_rows_before (outline, end);
  g_auto (SwIndices) rest = { 0 };

  if (to < rows->length)
    sw_indices_append (&rest, rows->items + to, rows->length - to);
  rows->length = from;
  for (guint32 node = first; node < end; node = sw_tree_outline_is_expanded (outline, node)
                                                    ? node + 1
                                                    : outline->tree->nodes[node].after)
    sw_vector_push (rows, node);
  if (rest.length > 0)
    sw_indices_append (rows, rest.items, rest.length);
}

static gboolean
is_like (const SwParseNode *a, const SwParseNode *b)
{
  return a->start == b->start && a->index == b->index && a->kind == b->kind;
}

static void
choose (SwTreeOutline *outline, guint32 node, gboolean is_expanded)
{
  outline->flags[node] = CHOSEN | (is_expanded ? EXPANDED : 0);
  sw_vector_push (&outline->choices, (Choice){ outline->tree->nodes[node], is_expanded });
}

void
sw_tree_outline_set_expanded (SwTreeOutline *outline, guint32 node, gboolean is_expanded)
{
  choose (outline, node, is_expanded);
  list_rows (outline, node, outline->tree->nodes[node].after);
}

/* Not if its children only spell out its text, as the classes of its keys. */
static gboolean
is_worth_expanding (const SwTreeOutline *outline, guint32 node)
{
  const SwParseNode *nodes = outline->tree->nodes;
  guint32 child = node + 1;
  guint32 spelled = nodes[node].start;

  if (outline->flags[node] != 0 || child == nodes[node].after)
    return FALSE;
  for (guint i = 0; i < SAMPLE_CHILDREN && child < nodes[node].after;
       i++, child = nodes[child].after)
    {
      if (nodes[node].kind == SW_PARSE_INSTANCE || nodes[child].kind != SW_PARSE_RULE
          || (!nodes[child].is_repeated && nodes[child].end - nodes[child].start > 1)
          || nodes[child].is_ambiguous != nodes[node].is_ambiguous || nodes[child].start > spelled)
        return TRUE;
      spelled = MAX (spelled, nodes[child].end);
    }
  return child == nodes[node].after && spelled < nodes[node].end;
}

/* Stops counting at a limit. */
static guint32
count_children (const SwParseTree *tree, guint32 node, guint32 limit)
{
  guint32 n = 0;

  for (guint32 child = node + 1; child < tree->nodes[node].after && n < limit;
       child = tree->nodes[child].after)
    n++;
  return n;
}

/* A lone row is expanded however many children it has. */
static gboolean
expand_level (SwTreeOutline *outline, guint depth)
{
  g_auto (SwIndices) level = { 0 };
  guint32 n_rows = outline->rows.length;

  for (guint32 i = 0; i < outline->rows.length && n_rows <= FIRST_ROWS; i++)
    {
      guint32 node = outline->rows.items[i];

      if (outline->tree->nodes[node].depth != depth || !is_worth_expanding (outline, node))
        continue;
      sw_vector_push (&level, node);
      n_rows += count_children (outline->tree, node, FIRST_ROWS);
    }
  if (n_rows > FIRST_ROWS && (level.length == 0 || outline->rows.length > depth + 1))
    return FALSE;
  for (guint32 i = 0; i < level.length; i++)
    outline->flags[level.items[i]] = EXPANDED;
  list_rows (outline, 0, outline->tree->n_nodes);
  return depth + 1 < outline->rows.length;
}

static void
choose_again (SwTreeOutline *outline, const Choice *choice)
{
  g_auto (SwIndices) found = { 0 };

  sw_parse_tree_find (outline->tree, choice->like.start, choice->like.start + 1, &found);
  for (guint32 i = 0; i < found.length; i++)
    if (is_like (&outline->tree->nodes[found.items[i]], &choice->like))
      choose (outline, found.items[i], choice->is_expanded);
}

SwTreeOutline *
sw_tree_outline_new (SwParse *parse, const SwTreeOutline *before)
{
  SwTreeOutline *outline = g_new0 (SwTreeOutline, 1);

  outline->parse = sw_parse_ref (parse);
  outline->tree = sw_parse_get_tree (parse);
  outline->flags = g_new0 (guint8, (gsize) outline->tree->n_nodes + 1);
  for (guint32 i = 0; before != NULL && i < before->choices.length; i++)
    choose_again (outline, &before->choices.items[i]);
  list_rows (outline, 0, outline->tree->n_nodes);
  for (guint depth = 0; expand_level (outline, depth); depth++)
    continue;
  return outline;
}

void
sw_tree_outline_free (SwTreeOutline *outline)
{
  if (outline == NULL)
    return;
  sw_vector_clear (&outline->choices);
  sw_vector_clear (&outline->rows);
  g_free (outline->flags);
  sw_parse_unref (outline->parse);
  g_free (outline);
}

/* The last to read it, and of ambiguous nodes the first. */
static guint32
find_innermost (const SwParseTree *tree, guint32 offset)
{
  g_auto (SwIndices) found = { 0 };
  guint32 best = SW_NONE;

  sw_parse_tree_find (tree, offset, offset + 1, &found);
  for (guint32 i = 0; i < found.length; i++)
    {
      const SwParseNode *node = &tree->nodes[found.items[i]];

      if (node->kind != SW_PARSE_CAPTURE && node->start < node->end
          && (best == SW_NONE || !node->is_ambiguous || found.items[i] < tree->nodes[best].after))
        best = found.items[i];
    }
  return best;
}

guint32
sw_tree_outline_follow (SwTreeOutline *outline, gint64 offset)
{
  const SwParseNode *nodes = outline->tree->nodes;
  guint32 target = offset >= 0 && offset < G_MAXUINT32
                       ? find_innermost (outline->tree, (guint32) offset)
                       : SW_NONE;
  g_auto (SwIndices) around = { 0 };
  guint32 n_plain = 0; /* the innermost of those, which are not worth expanding */
  guint32 outermost = SW_NONE;

  if (target == SW_NONE)
    return SW_NONE;
  for (guint32 node = nodes[target].parent; node != SW_NONE; node = nodes[node].parent)
    sw_vector_push (&around, node);
  while (n_plain < around.length && outline->flags[around.items[n_plain]] == 0
         && !is_worth_expanding (outline, around.items[n_plain]))
    n_plain++;
  for (guint32 i = around.length; i-- > n_plain && outline->flags[around.items[i]] != CHOSEN;)
    if (outline->flags[around.items[i]] == 0)
      {
        outline->flags[around.items[i]] = EXPANDED;
        outermost = MIN (outermost, around.items[i]);
      }
  if (outermost != SW_NONE)
    list_rows (outline, outermost, nodes[outermost].after);
  return sw_tree_outline_get_node (outline, sw_tree_outline_find_row (outline, target));
}
