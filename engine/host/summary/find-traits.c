/* Finds each action's traits, and the variables that it reads and writes. */
#include "engine/host/summary/accesses.h"
#include "engine/host/summary/summariser.h"

/* How the actions write a variable. */
typedef enum
{
  SET_TO_CONSTANT = 1 << 0,
  SET_OTHERWISE = 1 << 1,
  COUNTED = 1 << 2, /* its new value builds on the old one */
} WriteKind;

typedef struct
{
  SwProgram *program;
  GHashTable *write_kinds; /* from a name to its WriteKind flags, over all actions */
  const char *name;        /* that a search is for */
  SwSummariser *summariser;
} Analysis;

gboolean
sw_code_is_empty (const SwCode *code)
{
  SwSpan rest = code->span;

  while (rest.start < rest.end && g_ascii_isspace (rest.source->text[rest.start]))
    rest.start++;
  return rest.start == rest.end;
}

static gboolean
is_named (const SwHostNode *node, gpointer user_data)
{
  const Analysis *analysis = user_data;

  return sw_spell_path (analysis->program, node) == analysis->name;
}

static gboolean
mentions (Analysis *analysis, const SwHostNode *node, const char *name)
{
  analysis->name = name;
  return sw_host_node_find (node, is_named, analysis) != NULL;
}

static WriteKind
get_write_kinds (const Analysis *analysis, const char *name)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (analysis->write_kinds, name));
}

/* Whether it can give another value at another key of a token. */
static gboolean
can_vary (const SwHostNode *node, gpointer user_data)
{
  const Analysis *analysis = user_data;
  SwVariable variable = sw_find_machine_variable (analysis->program, node);

  return (variable < SW_N_VARIABLES && variable != SW_VARIABLE_TS) || node->kind == SW_CODE_RAGEL
         || sw_is_call (node, analysis->program)
         || get_write_kinds (analysis, sw_spell_path (analysis->program, node)) != 0;
}

static gboolean
counts (Analysis *analysis, const SwAccess *write)
{
  return (write->op != SW_OPERATOR_NONE && write->op != SW_OPERATOR_OTHER
          && write->op != SW_OPERATOR_OR && write->op != SW_OPERATOR_BIT_OR)
         || mentions (analysis, write->value, write->name);
}

static gboolean
is_constant (Analysis *analysis, const SwAccess *write)
{
  return write->op == SW_OPERATOR_NONE
         && sw_host_node_find (write->value, can_vary, analysis) == NULL;
}

static void
add_write_kind (Analysis *analysis, const SwAccess *write, WriteKind kind)
{
  g_hash_table_insert (analysis->write_kinds, (gpointer) write->name,
                       GUINT_TO_POINTER (get_write_kinds (analysis, write->name) | kind));
}

/* A value is constant only if no action writes what it names, so all writes are noted first. */
static void
classify_writes (Analysis *analysis, GArray **writes)
{
  const SwMachine *machine = analysis->program->machine;
  Analysis all = { analysis->program, .write_kinds = g_hash_table_new (NULL, NULL) };

  for (guint pass = 0; pass < 2; pass++)
    for (guint32 a = 0; a < machine->n_actions; a++)
      for (guint i = 0; machine->actions[a].is_used && i < writes[a]->len; i++)
        {
          const SwAccess *write = &g_array_index (writes[a], SwAccess, i);

          if (pass == 0)
            add_write_kind (&all, write, SET_OTHERWISE);
          else
            add_write_kind (analysis, write,
                            counts (analysis, write)    ? COUNTED
                            : is_constant (&all, write) ? SET_TO_CONSTANT
                                                        : SET_OTHERWISE);
        }
  g_hash_table_unref (all.write_kinds);
}

static gboolean
has_call (const Analysis *analysis, const SwHostNode *node)
{
  return sw_host_node_find (node, sw_is_call, analysis->program) != NULL;
}

/* Whether the code begins with a test, with no call, of a variable that it sets to a constant. */
static gboolean
tests_own_reset (Analysis *analysis, const SwHostNode *first, const GArray *writes)
{
  while (first != NULL && first->kind == SW_CODE_BLOCK)
    first = first->a;
  if (first == NULL || first->kind < SW_CODE_IF || first->kind > SW_CODE_SWITCH
      || has_call (analysis, first->a))
    return FALSE;
  for (guint i = 0; i < writes->len; i++)
    {
      const SwAccess *write = &g_array_index (writes, SwAccess, i);

      if (is_constant (analysis, write) && !(get_write_kinds (analysis, write->name) & COUNTED)
          && mentions (analysis, first->a, write->name))
        return TRUE;
    }
  return FALSE;
}

static gboolean
scales (const SwHostNode *node, G_GNUC_UNUSED gpointer unused)
{
  return node->kind == SW_CODE_BINARY
         && (node->op == SW_OPERATOR_MULTIPLY || node->op == SW_OPERATOR_SHIFT_LEFT);
}

static gboolean
aborts (const SwHostNode *node, gpointer summariser)
{
  return (node->kind == SW_CODE_THROW || node->kind == SW_CODE_CALL)
         && sw_summarise (summariser, node)->evaluation.exit == SW_EXIT_ABORT;
}

static gboolean
is_top (const SwHostNode *node, gpointer program)
{
  return sw_find_machine_variable (program, node) == SW_VARIABLE_TOP;
}

/* An action that raises an error if it has run already does not bear a second run. */
static gboolean
guards_itself (Analysis *analysis, const SwHostNode *body, const GArray *writes)
{
  return tests_own_reset (analysis, body, writes)
         && sw_host_node_find (body->a, aborts, analysis->summariser) == NULL;
}

/* Whether a statement is the first of its action to store to a variable, and builds on that. */
static gboolean
accumulates (const SwFlowAction *action, const SwFlowStatement *statement)
{
  const SwFlowStatement *first = action->statements;

  while (first->target != statement->target)
    first++;
  return sw_flow_statement_reads (statement, statement->target)
         && sw_flow_statement_reads (first, first->target);
}

static void
find_traits (Analysis *analysis, SwActionEffects *action, guint32 index, const GArray *writes)
{
  const SwDataFlow *flow = &analysis->summariser->effects->flow;
  const SwFlowAction *own = &flow->actions[index];
  const SwHostNode *body = analysis->program->actions[index].body;
  gboolean steers = action->steering != SW_STEERS_NEVER;
  SwTraits traits = { .only_assigns = !steers && own->n_statements > 0,
                      .guards_itself = guards_itself (analysis, body, writes) };
  gboolean is_accumulator = FALSE;
  gboolean only_marks = TRUE;

  traits.is_idempotent = TRUE;
  traits.reads_top = sw_host_node_find (body, is_top, analysis->program) != NULL;
  for (const SwFlowStatement *at = own->statements; at < own->statements + own->n_statements; at++)
    {
      const SwFlowVariable *target = at->target != SW_NONE ? &flow->variables[at->target] : NULL;

      traits.only_assigns &= target != NULL;
      traits.is_idempotent &= !at->uses_position;
      is_accumulator |= target != NULL && accumulates (own, at);
      only_marks &= target != NULL && (target->name == NULL || target->is_mark);
    }
  for (guint i = 0; i < writes->len; i++)
    {
      const SwAccess *write = &g_array_index (writes, SwAccess, i);

      traits.builds_number |=
          write->op == SW_OPERATOR_MULTIPLY || write->op == SW_OPERATOR_SHIFT_LEFT
          || (counts (analysis, write) && sw_host_node_find (write->value, scales, NULL) != NULL);
      traits.is_idempotent &= is_constant (analysis, write);
    }
  if (sw_code_is_empty (analysis->program->machine->actions[index].code))
    traits.weight = SW_WEIGHT_NONE;
  else if (is_accumulator)
    traits.weight = SW_WEIGHT_ACCUMULATING;
  else if (steers)
    traits.weight = SW_WEIGHT_STEERING;
  else if (!traits.only_assigns)
    traits.weight = SW_WEIGHT_FULL;
  else
    traits.weight = only_marks ? SW_WEIGHT_POSITION : SW_WEIGHT_VALUE;
  traits.is_idempotent &= traits.weight == SW_WEIGHT_VALUE;
  action->traits = traits;
}

static gboolean
is_reset (Analysis *analysis, const SwAccess *write)
{
  for (const SwHostNode *outer = write->node->parent; outer != NULL; outer = outer->parent)
    if (outer->kind != SW_CODE_BLOCK && outer->kind != SW_CODE_ASSIGN)
      return FALSE;
  return is_constant (analysis, write);
}

static const char *const *
keep_names (SwArena *arena, GPtrArray *names)
{
  const char *const *kept;

  g_ptr_array_add (names, NULL);
  kept = sw_arena_copy (arena, names->pdata, names->len * sizeof (char *));
  g_ptr_array_set_size (names, 0);
  return kept;
}

static void
list_variables (Analysis *analysis, SwActionEffects *action, const SwHostNode *body,
                const GArray *writes)
{
  const SwSummariser *self = analysis->summariser;
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  sw_list_reads (self->program, body, names);
  action->reads = keep_names (self->effects->arena, names);
  for (guint only_resets = 0; only_resets < 2; only_resets++)
    {
      for (guint i = 0; i < writes->len; i++)
        {
          const SwAccess *write = &g_array_index (writes, SwAccess, i);

          if (!write->is_machine && (!only_resets || is_reset (analysis, write))
              && !g_ptr_array_find (names, write->name, NULL))
            g_ptr_array_add (names, (gpointer) write->name);
        }
      *(only_resets ? &action->resets : &action->writes) = keep_names (self->effects->arena, names);
    }
}

void
sw_find_traits (SwSummariser *self, SwActionEffects *actions)
{
  const SwMachine *machine = self->effects->machine;
  g_autoptr (GHashTable) write_kinds = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) writes = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  Analysis analysis = { self->program, .write_kinds = write_kinds, .summariser = self };

  for (guint32 i = 0; i < machine->n_actions; i++)
    g_ptr_array_add (writes, sw_list_writes (self->program, self->program->actions[i].body));
  classify_writes (&analysis, (GArray **) writes->pdata);
  for (guint32 i = 0; i < machine->n_actions; i++)
    if (self->program->actions[i].body != NULL)
      {
        list_variables (&analysis, &actions[i], self->program->actions[i].body, writes->pdata[i]);
        if (machine->actions[i].is_used)
          find_traits (&analysis, &actions[i], i, writes->pdata[i]);
      }
}
