#include "engine/host/summary/accesses.h"

#define MAX_PATH_PARTS 8

static gboolean
is_accessor (const SwProgram *program, const SwHostNode *node)
{
  if (node->kind != SW_CODE_CALL || node->b != NULL || node->c != NULL)
    return FALSE;
  return program->host == SW_HOST_RUBY
             ? !sw_lexeme_is (node->lexemes.end - 1, ")")
             : node->parent != NULL && node->parent->kind == SW_CODE_ASSIGN
                   && node->parent->a == node;
}

gboolean
sw_is_call (const SwHostNode *node, gpointer program)
{
  return (node->kind == SW_CODE_CALL && !is_accessor (program, node)) || node->kind == SW_CODE_NEW
         || node->kind == SW_CODE_UNREAD;
}

static gboolean
append_path (const SwProgram *program, const SwHostNode *node, GString *path, guint depth)
{
  node = is_accessor (program, node) ? node->a : node;
  if (node->kind == SW_CODE_MEMBER && node->a->kind != SW_CODE_SELF)
    {
      if (depth == MAX_PATH_PARTS || !append_path (program, node->a, path, depth + 1))
        return FALSE;
      g_string_append (path, node->flag ? "->" : ".");
    }
  else if (node->kind != SW_CODE_NAME && node->kind != SW_CODE_MEMBER
           && node->kind != SW_CODE_DECLARE)
    return FALSE;
  g_string_append (path, node->kind == SW_CODE_DECLARE ? node->declaration->name : node->name);
  return TRUE;
}

const char *
sw_spell_path (SwProgram *program, const SwHostNode *node)
{
  g_autoptr (GString) path = NULL;

  if (node->kind == SW_CODE_NAME)
    return node->name;
  path = g_string_new (NULL);
  return append_path (program, node, path, 0) ? sw_program_intern (program, path->str) : NULL;
}

SwVariable
sw_find_machine_variable (SwProgram *program, const SwHostNode *node)
{
  const char *name = node->kind == SW_CODE_NAME || node->kind == SW_CODE_MEMBER
                         ? sw_spell_path (program, node)
                         : NULL;
  SwVariable variable = 0;

  if (node->kind == SW_CODE_RAGEL && node->piece->kind == SW_PIECE_FPC)
    return SW_VARIABLE_P;
  while (variable < SW_VARIABLE_DATA
         && (name == NULL || node->name != program->variables[variable]->name
             || name != sw_spell_path (program, program->variables[variable])))
    variable++;
  return variable < SW_VARIABLE_DATA ? variable : SW_N_VARIABLES;
}

typedef struct
{
  SwProgram *program;
  GArray *writes;
  GPtrArray *reads;
} Listing;

static void
add_write (Listing *listing, const SwHostNode *target, const SwHostNode *node,
           const SwHostNode *value, SwHostOperator op)
{
  SwAccess access = { sw_spell_path (listing->program, target), node, value, op,
                      sw_find_machine_variable (listing->program, target) < SW_N_VARIABLES };

  if (access.name != NULL)
    g_array_append_val (listing->writes, access);
}

static gboolean
collect_writes (const SwHostNode *node, gpointer listing)
{
  const SwHostNode *value = node->b;

  if (node->kind == SW_CODE_ASSIGN)
    {
      while (value->kind == SW_CODE_ASSIGN && value->op == SW_OPERATOR_NONE)
        value = value->b;
      add_write (listing, node->a, node, value, node->op);
    }
  else if (node->kind == SW_CODE_DECLARE && node->a != NULL)
    add_write (listing, node, node, node->a, SW_OPERATOR_NONE);
  else if (node->kind == SW_CODE_ADDRESS && node->parent != NULL
           && node->parent->kind == SW_CODE_CALL)
    add_write (listing, node->a, node, NULL, SW_OPERATOR_OTHER);
  for (const SwHostNode *target = node->a; node->kind == SW_CODE_PARALLEL && target != NULL;
       target = target->next)
    {
      add_write (listing, target, node, value != NULL ? value : node->b, SW_OPERATOR_NONE);
      value = value != NULL ? value->next : NULL;
    }
  return FALSE;
}

GArray *
sw_list_writes (SwProgram *program, const SwHostNode *node)
{
  Listing listing = { program, .writes = g_array_new (FALSE, FALSE, sizeof (SwAccess)) };

  sw_host_node_find (node, collect_writes, &listing);
  return listing.writes;
}

/* A method reads its object, and is no variable itself. */
static gboolean
collect_reads (const SwHostNode *node, gpointer user_data)
{
  Listing *listing = user_data;
  const SwHostNode *parent = node->parent;
  gboolean is_first = parent != NULL && parent->a == node;
  gboolean is_callee = is_first && parent->kind == SW_CODE_CALL;
  gboolean is_receiver = is_first && parent->kind == SW_CODE_MEMBER && parent->parent != NULL
                         && parent->parent->a == parent && parent->parent->kind == SW_CODE_CALL;
  const char *name;

  if (node->kind == SW_CODE_DECLARE || is_callee
      || (is_first && parent->kind == SW_CODE_MEMBER && !is_receiver)
      || (is_first && parent->kind == SW_CODE_ASSIGN && parent->op == SW_OPERATOR_NONE)
      || (parent != NULL && parent->kind == SW_CODE_PARALLEL
          && node->lexemes.first < parent->b->lexemes.first))
    return FALSE;
  name = sw_spell_path (listing->program, node);
  if (name != NULL && !g_ptr_array_find (listing->reads, name, NULL))
    g_ptr_array_add (listing->reads, (gpointer) name);
  return FALSE;
}

void
sw_list_reads (SwProgram *program, const SwHostNode *node, GPtrArray *names)
{
  sw_host_node_find (node, collect_reads, &(Listing){ program, .reads = names });
}

const char *
sw_find_filled (SwProgram *program, const SwHostNode *node)
{
  if (program->host != SW_HOST_C || node->kind != SW_CODE_CALL || node->b == NULL
      || node->a->kind != SW_CODE_NAME || !sw_word_is (node->a->name, "memset std::memset bzero"))
    return NULL;
  return sw_spell_path (program, node->b->kind == SW_CODE_ADDRESS ? node->b->a : node->b);
}

/* Whether a function's body is one assignment of its one parameter. */
static gboolean
is_setter (SwProgram *program, SwDeclaration *function)
{
  const SwHostNode *body;

  sw_program_parse (program, function);
  body = function->body;
  while (body != NULL && body->kind == SW_CODE_BLOCK && body->next == NULL)
    body = body->a;
  return body != NULL && body->next == NULL && body->kind == SW_CODE_ASSIGN
         && body->op == SW_OPERATOR_NONE && function->parameters != NULL
         && function->parameters->next == NULL && !function->is_virtual
         && body->b->kind == SW_CODE_NAME && body->b->name == function->parameters->name
         && sw_spell_path (program, body->a) != NULL;
}

const char *
sw_find_replaced (SwProgram *program, const SwHostNode *node)
{
  const SwHostNode *callee = node->a;
  gboolean has_setter = FALSE;

  if (node->kind != SW_CODE_CALL || callee->kind != SW_CODE_MEMBER)
    return NULL;
  if (program->host == SW_HOST_C && g_str_equal (callee->name, "assign"))
    return sw_spell_path (program, callee->a);
  for (SwDeclaration *one = sw_program_find (program, callee->name); one != NULL;
       one = one->same_name)
    {
      if (one->kind != SW_DECLARATION_FUNCTION || !is_setter (program, one))
        return NULL;
      has_setter = TRUE;
    }
  return has_setter ? sw_spell_path (program, callee) : NULL;
}
