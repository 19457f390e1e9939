/* Flattens each action into the statements of data-flow.h. An action's own assignments are taken
 * from its text, and what its calls do from the evaluator. */
#include "engine/host/summary/accesses.h"
#include "engine/host/summary/summariser.h"

typedef struct
{
  SwSummariser *summariser;
  SwProgram *program;
  GHashTable *numbers; /* from a variable's name to its number */
  GHashTable *codes;   /* from some code's lexemes to its number */
  SW_VECTOR (SwFlowVariable) variables;
  SW_VECTOR (SwFlowStatement) statements; /* of all actions */
  guint32 guard;
  gboolean is_repeated; /* the code at hand is in a loop */
} Flattener;

/* A value, and what it depends on. */
typedef struct
{
  const SwHostNode *node;
  SwIndices reads;
  gboolean uses_position;
} Value;

static void
value_clear (Value *value)
{
  sw_indices_clear (&value->reads);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Value, value_clear)

/* A NULL name gives a new variable. */
static guint32
get_variable (Flattener *self, const char *name)
{
  gpointer number;

  if (name != NULL && g_hash_table_lookup_extended (self->numbers, name, NULL, &number))
    return GPOINTER_TO_UINT (number);
  if (name != NULL)
    g_hash_table_insert (self->numbers, (gpointer) name, GUINT_TO_POINTER (self->variables.length));
  sw_vector_push (&self->variables, (SwFlowVariable){ .name = name });
  return self->variables.length - 1;
}

static guint32
get_cell_variable (Flattener *self, const SwHostCell *cell)
{
  g_autoptr (GString) name = g_string_new (NULL);

  /* The items of an array are one variable. */
  while (
      (cell->kind == SW_CELL_ITEM || cell->kind == SW_CELL_LENGTH || cell->kind == SW_CELL_TARGET)
      && cell->parent != NULL)
    cell = cell->parent;
  sw_host_cell_describe (name, cell, self->program->host);
  return name->len > 0 ? get_variable (self, sw_program_intern (self->program, name->str))
                       : SW_NONE;
}

static guint32
get_code (Flattener *self, SwLexemes code)
{
  GString *text = g_string_new (NULL);
  gpointer number;

  for (const SwLexeme *at = code.first; at < code.end; at++)
    g_string_append_c (g_string_append (text, at->text != NULL ? at->text : ""), ' ');
  if (!g_hash_table_lookup_extended (self->codes, text->str, NULL, &number))
    number = GUINT_TO_POINTER (g_hash_table_size (self->codes));
  g_hash_table_insert (self->codes, g_string_free (text, FALSE), number);
  return GPOINTER_TO_UINT (number);
}

/* Without a scanner, ts and te are variables like any other. */
static gboolean
is_machine_variable (const SwProgram *program, SwVariable variable)
{
  return variable < SW_N_VARIABLES
         && (program->machine->n_patterns > 0
             || (variable != SW_VARIABLE_TS && variable != SW_VARIABLE_TE));
}

static gboolean
is_position (const SwHostNode *node, gpointer program)
{
  SwVariable variable = sw_find_machine_variable (program, node);

  return (is_machine_variable (program, variable) && variable != SW_VARIABLE_TS)
         || node->kind == SW_CODE_RAGEL;
}

static gboolean
has_call (const Flattener *self, const SwHostNode *node)
{
  return sw_host_node_find (node, sw_is_call, self->program) != NULL;
}

/* Adds what some code names in its own text. */
static void
add_named (Flattener *self, Value *value, const SwHostNode *node)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  sw_list_reads (self->program, node, names);
  for (guint i = 0; i < names->len; i++)
    sw_vector_push (&value->reads, get_variable (self, names->pdata[i]));
  value->uses_position |= sw_host_node_find (node, is_position, self->program) != NULL;
}

/* Adds what the evaluator sees it read, in the functions that it calls too. A pointer that only
 * leads to a variable is left out. */
static void
add_evaluated (Flattener *self, Value *value, const SwSummary *summary)
{
  const SwRuntime *runtime = self->summariser->runtime;
  const GPtrArray *cells = runtime->cells.all;
  g_auto (SwIndices) ids = { 0 };
  GHashTableIter iter;
  gpointer read;

  for (g_hash_table_iter_init (&iter, summary->reads); g_hash_table_iter_next (&iter, &read, NULL);)
    sw_vector_push (&ids, ((SwHostCell *) read)->id);
  sw_indices_make_set (&ids);
  for (guint32 i = 0; i < ids.length; i++)
    {
      const SwHostCell *cell = cells->pdata[ids.items[i]];
      guint32 variable;

      if (cell->variable < SW_N_VARIABLES)
        value->uses_position |=
            cell->variable != SW_VARIABLE_TS && cell->variable != SW_VARIABLE_DATA;
      else if (sw_runtime_is_written (runtime, cell)
               && (cell->root->kind != SW_CELL_FRAME
                   || cell->root->declaration == self->program->exec.function)
               && (variable = get_cell_variable (self, cell)) != SW_NONE)
        sw_vector_push (&value->reads, variable);
    }
}

static void
add_statement (Flattener *self, const SwHostNode *node, guint32 target, const Value *value)
{
  g_auto (SwIndices) reads = { 0 };

  sw_indices_append (&reads, value->reads.items, value->reads.length);
  if (self->is_repeated && target != SW_NONE)
    sw_vector_push (&reads, target);
  sw_indices_make_set (&reads);
  sw_vector_push (
      &self->statements,
      (SwFlowStatement){ target, self->guard, get_code (self, value->node->lexemes),
                         .reads.length = reads.length,
                         .reads.items = sw_arena_copy (self->summariser->effects->arena,
                                                       reads.items, reads.length * sizeof target),
                         .uses_position = value->uses_position, .span = node->span });
}

static void
add_output (Flattener *self, const SwHostNode *node)
{
  g_auto (Value) value = { .node = node };

  add_named (self, &value, node);
  if (has_call (self, node))
    add_evaluated (self, &value, sw_summarise (self->summariser, node));
  add_statement (self, node, SW_NONE, &value);
}

/* Whether evaluation shows all that some code does, and that is no more than to store. */
static gboolean
is_followed (const Flattener *self, const SwHostNode *node)
{
  const SwSummary *summary = sw_summarise (self->summariser, node);
  const SwEvaluation *evaluation = &summary->evaluation;

  for (guint i = 0; i < summary->writes->len; i++)
    if (((SwHostCell *) summary->writes->pdata[i])->kind == SW_CELL_OWN)
      return FALSE;
  return !evaluation->calls_outside && evaluation->unread == NULL && evaluation->written == 0
         && evaluation->exit == SW_EXIT_NONE && evaluation->n_aborts == 0;
}

/* A call may store only on some of its paths, so a test that never changes guards each store. */
static void
add_followed (Flattener *self, const SwHostNode *node)
{
  const SwSummary *summary = sw_summarise (self->summariser, node);
  g_auto (Value) value = { .node = node };
  g_auto (SwIndices) targets = { 0 };
  guint32 outer = self->guard;

  add_evaluated (self, &value, summary);
  for (guint i = 0; i < summary->writes->len; i++)
    sw_vector_push (&targets, get_cell_variable (self, summary->writes->pdata[i]));
  sw_indices_make_set (&targets);
  add_statement (self, node, get_variable (self, NULL), &(Value){ .node = node });
  self->guard = self->variables.length - 1;
  for (guint32 i = 0; i < targets.length; i++)
    add_statement (self, node, targets.items[i], &value);
  self->guard = outer;
}

static gboolean
is_assignment (const SwHostNode *node)
{
  return node->kind == SW_CODE_ASSIGN || node->kind == SW_CODE_PARALLEL
         || node->kind == SW_CODE_DECLARE;
}

static gboolean
is_indirect_call (const SwHostNode *node, G_GNUC_UNUSED gpointer unused)
{
  return node->kind == SW_CODE_UNREAD
         || (node->kind == SW_CODE_CALL && node->a->kind != SW_CODE_NAME);
}

/* Whether the calls in an assignment, which cannot be read, are taken to do no more than give its
 * value. In C a call is as likely to give a status, unless it converts some of the input. */
static gboolean
only_converts (const Flattener *self, const SwHostNode *node)
{
  const SwEvaluation *evaluation = &sw_summarise (self->summariser, node)->evaluation;

  return evaluation->exit == SW_EXIT_NONE
         && (self->program->host != SW_HOST_C
             || (sw_host_node_find (node, is_indirect_call, NULL) == NULL
                 && sw_host_node_find (node, is_position, self->program) != NULL));
}

/* Whether the innermost test reads a variable, as in `if (!n) n = p - data`. */
static gboolean
is_tested (const Flattener *self, guint32 variable)
{
  for (guint32 i = self->statements.length; self->guard != SW_NONE && i-- > 0;)
    if (self->statements.items[i].target == self->guard)
      return sw_flow_statement_reads (&self->statements.items[i], variable);
  return FALSE;
}

/* Whether a value is p less something that no action changes, such as the start of the buffer. */
static gboolean
is_offset (Flattener *self, const SwHostNode *value)
{
  g_auto (Value) base = { 0 };

  if (value->kind != SW_CODE_BINARY || value->op != SW_OPERATOR_SUBTRACT
      || sw_find_machine_variable (self->program, value->a) != SW_VARIABLE_P)
    return FALSE;
  add_evaluated (self, &base, sw_summarise (self->summariser, value->b));
  return base.reads.length == 0 && !base.uses_position;
}

static void
add_write (Flattener *self, const SwHostNode *node, const SwAccess *write)
{
  SwVariable own = write->node->kind == SW_CODE_ASSIGN
                       ? sw_find_machine_variable (self->program, write->node->a)
                       : SW_VARIABLE_P;
  gboolean is_output = write->is_machine && is_machine_variable (self->program, own);
  guint32 target = is_output ? SW_NONE : get_variable (self, write->name);
  gboolean is_plain = write->op == SW_OPERATOR_NONE && write->value != NULL;
  g_auto (Value) value = { .node = is_plain ? write->value : write->node };

  add_named (self, &value, write->op == SW_OPERATOR_OTHER ? node : value.node);
  if (has_call (self, value.node))
    add_evaluated (self, &value, sw_summarise (self->summariser, node));
  if (!is_plain && target != SW_NONE)
    sw_vector_push (&value.reads, target);
  if (!is_output
      && (write->is_machine
          || (is_plain && is_offset (self, write->value) && !is_tested (self, target))))
    self->variables.items[target].is_mark = TRUE;
  add_statement (self, node, target, &value);
}

/* `buffer[n] = c` updates all of buffer. */
static void
add_item_write (Flattener *self, const SwHostNode *node)
{
  const SwHostNode *array = node->a;
  g_auto (Value) value = { .node = node };
  const char *name;

  while (array->kind == SW_CODE_INDEX)
    array = array->a;
  name = array != node->a ? sw_spell_path (self->program, array) : NULL;
  add_named (self, &value, node);
  add_statement (self, node, name != NULL ? get_variable (self, name) : SW_NONE, &value);
}

static void
add_replacement (Flattener *self, const SwHostNode *node, const char *name)
{
  g_auto (Value) value = { .node = node };

  for (const SwHostNode *argument = node->b; argument != NULL; argument = argument->next)
    add_named (self, &value, argument);
  add_statement (self, node, get_variable (self, name), &value);
}

static void
note_marks (Flattener *self, const SwHostNode *node, const GArray *writes)
{
  const GArray *shown = sw_summarise (self->summariser, node)->shown;

  for (guint i = 0; i < shown->len; i++)
    {
      const SwEffect *effect = &g_array_index (shown, SwEffect, i);
      guint32 mark;

      if (effect->kind != SW_EFFECT_SET_MARK || effect->place.base == SW_BASE_UNKNOWN)
        continue;
      /* The text may spell it otherwise than the evaluator, as through another pointer. */
      mark =
          writes->len == 1 && node->kind == SW_CODE_ASSIGN && !has_call (self, node)
              ? get_variable (self, g_array_index (writes, SwAccess, 0).name)
              : get_cell_variable (self, self->summariser->runtime->marks.items[effect->mark].cell);
      if (mark != SW_NONE && !is_tested (self, mark))
        self->variables.items[mark].is_mark = TRUE;
    }
}

/* Adds what some code does beside the assignments that it spells out. */
static void
add_hidden_work (Flattener *self, const SwHostNode *node, gboolean is_for_value)
{
  if (!is_followed (self, node))
    {
      if (!is_assignment (node) || !only_converts (self, node))
        add_output (self, node);
    }
  else if (sw_summarise (self->summariser, node)->writes->len > (is_assignment (node) ? 1 : 0))
    add_followed (self, node);
  /* A statement is there to do something, even if evaluation does not see what. */
  else if (!is_for_value)
    add_output (self, node);
}

static void
flatten_simple (Flattener *self, const SwHostNode *node, gboolean is_test)
{
  g_autoptr (GArray) writes = sw_list_writes (self->program, node);
  const char *filled = sw_find_filled (self->program, node);
  const char *replaced = node->kind == SW_CODE_CALL && !is_followed (self, node)
                             ? sw_find_replaced (self->program, node)
                             : NULL;

  if (filled != NULL)
    add_statement (self, node, get_variable (self, filled), &(Value){ .node = node });
  else if (replaced != NULL)
    add_replacement (self, node, replaced);
  if (filled != NULL || replaced != NULL)
    return;
  if (!is_assignment (node) || has_call (self, node))
    add_hidden_work (self, node, is_test || is_assignment (node));
  if (node->kind == SW_CODE_ASSIGN && sw_spell_path (self->program, node->a) == NULL)
    add_item_write (self, node);
  for (guint i = 0; i < writes->len; i++)
    if (is_assignment (node) || !is_followed (self, node))
      add_write (self, node, &g_array_index (writes, SwAccess, i));
  note_marks (self, node, writes);
}

static void flatten (Flattener *self, const SwHostNode *node);

/* Flattens a list of statements that run only if a test says so. */
static void
flatten_guarded (Flattener *self, const SwHostNode *list, const Value *test)
{
  guint32 outer = self->guard;

  if (list == NULL)
    return;
  add_statement (self, test->node, get_variable (self, NULL), test);
  self->guard = self->variables.length - 1;
  for (; list != NULL; list = list->next)
    flatten (self, list);
  self->guard = outer;
}

/* Any statement that holds others, and is no block. */
static void
flatten_compound (Flattener *self, const SwHostNode *node)
{
  gboolean has_test = node->kind != SW_CODE_TRY && node->a != NULL;
  g_auto (Value) test = { .node = has_test ? node->a : node };
  gboolean was_repeated = self->is_repeated;

  if (has_test)
    add_named (self, &test, node->a);
  if (has_test && !sw_host_node_is_pure (node->a))
    {
      flatten_simple (self, node->a, TRUE);
      add_evaluated (self, &test, sw_summarise (self->summariser, node->a));
    }
  self->is_repeated |= node->kind == SW_CODE_LOOP || node->kind == SW_CODE_EACH;
  flatten_guarded (self, has_test ? NULL : node->a, &test);
  flatten_guarded (self, node->b, &test);
  test.node = node;
  flatten_guarded (self, node->c, &test);
  self->is_repeated = was_repeated;
}

static void
flatten (Flattener *self, const SwHostNode *node)
{
  if (node->kind == SW_CODE_BLOCK)
    for (const SwHostNode *statement = node->a; statement != NULL; statement = statement->next)
      flatten (self, statement);
  else if (sw_is_leaving (node))
    add_output (self, node);
  else if (!sw_is_simple (node))
    flatten_compound (self, node);
  /* In Ruby, a lone name may be a call, and << appends. */
  else if (!sw_host_node_is_pure (node)
           || (self->program->host == SW_HOST_RUBY && node->kind > SW_CODE_NIL))
    flatten_simple (self, node, FALSE);
}

void
sw_find_data_flow (SwSummariser *summariser)
{
  SwEffects *effects = summariser->effects;
  guint32 n_actions = effects->machine->n_actions;
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  g_autoptr (GHashTable) codes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint32 *ends = g_new0 (guint32, n_actions + 1);
  SwFlowAction *actions = sw_arena_new0 (effects->arena, SwFlowAction, n_actions);
  Flattener self = { summariser, summariser->program, numbers, codes, .guard = SW_NONE };

  sw_vector_reserve (&self.statements, 1);
  for (guint32 i = 0; i < n_actions; i++)
    {
      const SwHostAction *code = &self.program->actions[i];

      if (code->condition != NULL)
        add_output (&self, code->condition);
      else if (code->body != NULL && effects->machine->actions[i].is_used)
        flatten (&self, code->body);
      ends[i + 1] = self.statements.length;
    }
  for (guint32 i = 0; i < n_actions; i++)
    actions[i] = (SwFlowAction){ self.statements.items + ends[i], ends[i + 1] - ends[i],
                                 get_code (&self, self.program->actions[i].lexemes) };
  sw_link_data_flow (effects, actions,
                     sw_arena_copy (effects->arena, self.variables.items,
                                    self.variables.length * sizeof (SwFlowVariable)),
                     self.variables.length);
  sw_vector_clear (&self.variables);
  sw_vector_clear (&self.statements);
}
