#include "engine/host/eval/caller/null-eof.h"

gboolean
sw_host_node_is_null (const SwHostNode *value)
{
  while (value != NULL && value->kind == SW_CODE_CAST)
    value = value->a;
  return value != NULL
         && (value->kind == SW_CODE_NIL || (value->kind == SW_CODE_NUMBER && value->number <= 0)
             || (value->kind == SW_CODE_UNARY && value->op == SW_OPERATOR_SUBTRACT
                 && value->a->kind == SW_CODE_NUMBER));
}

static gboolean
may_set (const SwHostNode *node, gpointer user_data)
{
  const SwDeclaration *eof = user_data;
  const SwHostNode *parent = node->parent;

  if (node->kind == SW_CODE_DECLARE && node->declaration == eof)
    return node->b != NULL || (node->a != NULL && !sw_host_node_is_null (node->a))
           || (parent != NULL && parent->kind != SW_CODE_BLOCK);
  if (node->kind == SW_CODE_CLOSURE || node->kind == SW_CODE_UNREAD)
    return sw_lexemes_find (node->lexemes, eof->name) != NULL;
  /* `(void) eof` and `_ = eof` only keep a compiler quiet. */
  return node->kind == SW_CODE_NAME && node->name == eof->name && parent != NULL
         && parent->kind != SW_CODE_CAST
         && !(parent->kind == SW_CODE_ASSIGN && parent->op == SW_OPERATOR_NONE
              && (parent->b == node || sw_host_node_is_null (parent->b)));
}

static gboolean
declares (const SwHostNode *node, gpointer declaration)
{
  return node->kind == SW_CODE_DECLARE && node->declaration == declaration;
}

gboolean
sw_is_eof_never_set (const SwProgram *program)
{
  const SwHostNode *eof = program->variables[SW_VARIABLE_EOF];
  const SwHostNode *body = program->exec.function->body;

  if (program->n_execs != 1 || eof->kind != SW_CODE_NAME
      || sw_host_node_find (body, declares, eof->declaration) == NULL)
    return program->n_execs == 1 && sw_host_node_is_null (eof);
  for (guint32 i = 0; i < program->machine->n_actions; i++)
    if (sw_host_node_find (program->actions[i].body, may_set, eof->declaration) != NULL)
      return FALSE;
  return sw_host_node_find (body, may_set, eof->declaration) == NULL;
}
