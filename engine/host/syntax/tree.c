#include "engine/host/syntax/tree.h"

const SwHostNode *
sw_host_node_find (const SwHostNode *node, SwHostNodeTest test, gpointer user_data)
{
  const SwHostNode *found = NULL;

  if (node == NULL || test (node, user_data))
    return node;
  if (node->kind == SW_CODE_CLOSURE && node->parent != NULL && node->parent->c == node
      && node->parent->kind == SW_CODE_CALL && !node->declaration->is_lambda)
    return sw_host_node_find (node->declaration->body, test, user_data);

  const SwHostNode *lists[] = { node->a, node->b, node->c };
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    for (const SwHostNode *child = lists[i]; child != NULL && found == NULL; child = child->next)
      found = sw_host_node_find (child, test, user_data);
  return found;
}

static void
adopt (SwHostNode *node, GPtrArray *gotos, GHashTable *labels)
{
  SwHostNode *lists[] = { node->a, node->b, node->c };

  if (node->kind == SW_CODE_GOTO)
    g_ptr_array_add (gotos, node);
  else if (node->kind == SW_CODE_LABEL)
    g_hash_table_insert (labels, (gpointer) node->name, node);
  for (guint i = 0; i < G_N_ELEMENTS (lists); i++)
    for (SwHostNode *child = lists[i]; child != NULL; child = child->next)
      {
        child->parent = node;
        adopt (child, gotos, labels);
      }
}

void
sw_host_node_link (SwHostNode *root)
{
  g_autoptr (GPtrArray) gotos = g_ptr_array_new ();
  g_autoptr (GHashTable) labels = g_hash_table_new (NULL, NULL);

  adopt (root, gotos, labels);
  for (guint i = 0; i < gotos->len; i++)
    {
      SwHostNode *jump = gotos->pdata[i];

      jump->target = g_hash_table_lookup (labels, jump->name);
    }
}

gboolean
sw_host_node_contains (const SwHostNode *node, const SwHostNode *descendant)
{
  while (descendant != NULL && descendant != node)
    descendant = descendant->parent;
  return descendant != NULL;
}

gboolean
sw_host_node_acts (const SwHostNode *node, G_GNUC_UNUSED gpointer unused)
{
  return (node->kind == SW_CODE_INDEX && node->flag) || node->kind == SW_CODE_CALL
         || node->kind == SW_CODE_ASSIGN || node->kind == SW_CODE_PARALLEL
         || node->kind == SW_CODE_NEW || node->kind == SW_CODE_DECLARE
         || (node->kind >= SW_CODE_LOOP
             && (node->kind != SW_CODE_RAGEL || sw_host_node_is_control (node)));
}
