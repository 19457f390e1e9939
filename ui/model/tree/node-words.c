#include "ui/model/tree/node-words.h"

#include <glib/gi18n-lib.h>

#define LINE_KEYS 80
#define MAX_PATH 8
#define MAX_INDENT 64

char *
sw_node_dup_text (const SwParseTree *tree, guint32 node, SwInput *input, guint max_keys)
{
  g_autofree char *text = sw_input_dup_excerpt (
      input, tree->compilation->machine, tree->nodes[node].start, tree->nodes[node].end, max_keys);

  return g_strconcat ("“", text, "”", NULL);
}

static void
add_mark (GString *marks, const char *mark)
{
  g_string_append (g_string_append (marks, marks->len > 0 ? ", " : ""), mark);
}

/* A repeated node of one key is an ordinary one, and what is inside one need not say it again. */
static guint32
count_repeats (const SwParseTree *tree, const SwParseNode *node)
{
  if (!node->is_repeated || (node->parent != SW_NONE && tree->nodes[node->parent].is_repeated))
    return 1;
  return node->end - node->start;
}

char *
sw_node_dup_marks (const SwParseTree *tree, guint32 index)
{
  const SwParseNode *node = &tree->nodes[index];
  guint32 n_repeats = count_repeats (tree, node);
  GString *marks = g_string_new (NULL);

  if (node->kind == SW_PARSE_TOKEN)
    add_mark (marks, C_ ("node", "token"));
  if (node->kind == SW_PARSE_CAPTURE)
    add_mark (marks, C_ ("node", "capture"));
  if (n_repeats > 1)
    {
      g_autofree char *times = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "%u time", "%u times", n_repeats), n_repeats);
      add_mark (marks, times);
    }
  if (node->is_ambiguous)
    add_mark (marks, C_ ("node", "ambiguous"));
  if (node->is_open)
    add_mark (marks, C_ ("node", "unfinished"));
  return g_string_free (marks, FALSE);
}

char *
sw_node_dup_line (const SwParseTree *tree, guint32 node, SwInput *input)
{
  g_autofree char *name = sw_parse_node_dup_name (tree, &tree->nodes[node]);
  g_autofree char *text = sw_node_dup_text (tree, node, input, LINE_KEYS);
  g_autofree char *marks = sw_node_dup_marks (tree, node);

  return *marks != '\0' ? g_strdup_printf ("%s %s (%s)", name, text, marks)
                        : g_strdup_printf ("%s %s", name, text);
}

static void
append_path (GString *out, const SwParseTree *tree, guint32 node, guint most)
{
  g_autofree char *name = sw_parse_node_dup_name (tree, &tree->nodes[node]);
  guint32 parent = tree->nodes[node].parent;

  if (parent != SW_NONE && most > 1)
    append_path (out, tree, parent, most - 1);
  else if (parent != SW_NONE)
    g_string_append (out, "…");
  g_string_append (g_string_append (out, parent != SW_NONE ? " › " : ""), name);
}

char *
sw_node_dup_details (const SwParseTree *tree, guint32 index, SwInput *input)
{
  const SwParseNode *node = &tree->nodes[index];
  g_autofree char *text = sw_node_dup_text (tree, index, input, LINE_KEYS);
  GString *out = g_string_new (NULL);
  const struct
  {
    gboolean holds;
    const char *sentence;
  } notes[] = {
    { node->kind == SW_PARSE_TOKEN, _ ("A token of the scanner.") },
    { node->kind == SW_PARSE_CAPTURE, _ ("The action read this text.") },
    { node->is_repeated && node->end - node->start > 1, _ ("It matched once for each key.") },
    { node->is_ambiguous, _ ("Only some readings of the input have it.") },
    { node->is_open, _ ("The run stopped inside it, or an error action left it.") },
  };

  append_path (out, tree, index, MAX_PATH);
  g_string_append_printf (out, "\n%s\n", text);
  g_string_append_printf (out, _ ("From offset %u to %u."), node->start, node->end);
  for (guint i = 0; i < G_N_ELEMENTS (notes); i++)
    if (notes[i].holds)
      g_string_append_printf (out, " %s", notes[i].sentence);
  return g_string_free (out, FALSE);
}

char *
sw_nodes_dup_lines (const SwParseTree *tree, guint32 first, guint32 end, SwInput *input)
{
  GString *out = g_string_new (NULL);
  guint least = G_MAXUINT;

  for (guint32 node = first; node < end; node++)
    least = MIN (least, (guint) tree->nodes[node].depth);
  for (guint32 node = first; node < end; node++)
    {
      g_autofree char *line = sw_node_dup_line (tree, node, input);

      g_string_append_printf (
          out, "%*s%s\n", 2 * (int) MIN (tree->nodes[node].depth - least, MAX_INDENT), "", line);
    }
  return g_string_free (out, FALSE);
}
