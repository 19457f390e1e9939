/* The sites of a lexer's code (engine/host/sites.h), and the variables that flex gives it. */
#include "engine/host/eval/evaluator-private.h"

/* Each byte that input() reads earns a round of the loop around it. */
#define FUEL_FOR_INPUT 256

void
sw_evaluator_set_visitor (SwEvaluator *self, SwSiteFunc visit, gpointer user_data)
{
  self->visit = visit;
  self->visit_data = user_data;
}

/* Returns the visitor's result, or SW_NOT_KNOWN. */
static gint64
visit (SwEvaluator *self, const SwHostNode *node, gint64 number, const SwValue *value)
{
  SwSiteVisit visit = { node->site, number,
                        value != NULL ? sw_value_depending_on (value, NULL).cell : NULL,
                        self->n_forks == 0 };

  if (self->visit == NULL || self->variables == NULL || self->phase != SW_PHASE_OF_ACTION)
    return SW_NOT_KNOWN;
  if (!self->visit (&visit, self->visit_data))
    sw_eval_exit (self, SW_EXIT_BREAK, node, NULL);
  return visit.value;
}

void
sw_eval_visit_site (SwEvaluator *self, const SwHostNode *node)
{
  if (node->site != NULL)
    visit (self, node, SW_NOT_KNOWN, NULL);
}

SwValue
sw_eval_settle_test (SwEvaluator *self, const SwHostNode *owner, SwValue test)
{
  SwTruth truth = sw_value_test (self->host, &test);
  gint64 holds = visit (self, owner, truth != SW_MAYBE ? truth == SW_YES : SW_NOT_KNOWN, &test);

  return holds != SW_NOT_KNOWN ? sw_value_boolean (holds != 0) : test;
}

SwValue
sw_evaluate_site (SwEvaluator *self, const SwHostNode *node)
{
  SwValue argument = sw_value_unknown (NULL);
  gint64 result;

  for (const SwHostNode *part = node->b; part != NULL; part = part->next)
    {
      SwValue value = sw_evaluate (self, part);

      argument = part == node->b ? value : argument;
    }
  result = visit (self, node,
                  sw_site_takes_argument (node->site_kind)
                          && (sw_value_is_number (&argument) || argument.kind == SW_VALUE_BOOLEAN)
                      ? argument.number
                      : SW_NOT_KNOWN,
                  &argument);
  if (node->site_kind == SW_SITE_INPUT && result != SW_NOT_KNOWN)
    self->fuel += FUEL_FOR_INPUT;
  if (node->site_kind == SW_SITE_UNREAD)
    sw_eval_forget_all (self);
  if (result == SW_NOT_KNOWN)
    return sw_value_unknown (NULL);
  if (node->site_kind != SW_SITE_BUFFER)
    return sw_eval_make_int (self, result);
  return result != 0 ? sw_pointer_to (self->runtime->buffer) : sw_value_nil ();
}

void
sw_eval_locate_lexer (SwEvaluator *self)
{
  const char *names[] = { "yytext", "yyleng", "yylineno" };
  SwHostCell **cells[] = { &self->runtime->text, &self->runtime->text_length,
                           &self->runtime->line };
  const SwHostNode place = { .span.source = self->program->machine->sources->pdata[0] };

  self->runtime->buffer = sw_host_cells_add (self->cells, SW_CELL_OWN, NULL, NULL, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    {
      const SwDeclaration *declaration = sw_eval_find_global (self, &place, names[i], NULL);

      *cells[i] = declaration != NULL
                      ? sw_eval_get_cell (self, declaration)
                      : sw_host_cells_add (self->cells, SW_CELL_OWN, NULL, NULL, NULL);
    }
}

static gboolean
outlasts_action (SwHostCell *cell, G_GNUC_UNUSED SwValue *value, gpointer user_data)
{
  const SwRuntime *runtime = user_data;

  return cell != runtime->text && cell != runtime->text_length && cell != runtime->line
         && cell->parent != runtime->changed && cell->root != runtime->buffer;
}

const SwEvaluation *
sw_evaluator_run_lexer (SwEvaluator *self, const SwHostNode *body, SwExtent extent, gint64 from,
                        gint64 to, const SwRunAccess *run, SwVariables **variables)
{
  SwRuntime *runtime = self->runtime;
  SwValue text = sw_eval_make_position (self, from, NULL);
  SwValue length =
      from != SW_NOT_KNOWN ? sw_eval_make_int (self, to - from) : sw_value_unknown (NULL);
  const SwValue *last;

  text.type = sw_host_type_integer (8, FALSE);
  sw_variables_set (variables, runtime->text, &text);
  sw_variables_set (variables, runtime->text_length, &length);
  sw_evaluator_run (self, body, extent, &(SwMachineValues){ 0 }, run, variables);
  last = sw_variables_find (*variables, sw_host_cells_get_item (self->cells, runtime->changed, 1));
  self->result.last_changed = last != NULL ? last->number : SW_NOT_KNOWN;
  sw_variables_filter (variables, outlasts_action, runtime);
  return &self->result;
}

void
sw_evaluator_set_text_length (SwEvaluator *self, gint64 length)
{
  if (self->variables != NULL)
    sw_eval_store_cell (self, self->runtime->text_length, sw_eval_make_int (self, length));
}

static gboolean
is_declared_extern (const SwProgram *program, const SwDeclaration *declaration)
{
  for (const SwDeclaration *one = sw_program_find (program, declaration->name); one != NULL;
       one = one->same_name)
    if (one->is_extern && !declaration->is_private)
      return TRUE;
  return FALSE;
}

gboolean
sw_runtime_is_lexer_state (const SwRuntime *runtime, const SwDeclaration *declaration)
{
  const SwDeclaration *main = sw_program_find (runtime->program, "main");

  return runtime->program->machine->lexer != NULL && declaration->cell != NULL
         && ((main != NULL && main->span.source == declaration->span.source)
             || (sw_runtime_is_written (runtime, declaration->cell)
                 && !is_declared_extern (runtime->program, declaration)));
}

gboolean
sw_runtime_changes_between_tokens (SwRuntime *runtime, const SwHostCell *cell)
{
  const SwSource *own = runtime->program->machine->sources->pdata[0];

  if (cell == runtime->line || cell->root == runtime->text || cell == runtime->text_length
      || (cell->root->kind == SW_CELL_OWN && cell->root != runtime->self))
    return FALSE;
  for (; cell->kind == SW_CELL_ITEM || cell->kind == SW_CELL_LENGTH; cell = cell->parent)
    continue;
  if (cell->name == NULL || cell->kind > SW_CELL_VARIABLE
      || (cell->kind == SW_CELL_VARIABLE
          && (cell->declaration->function != NULL || cell->declaration->is_constant
              || cell->declaration->kind != SW_DECLARATION_VARIABLE
              || g_str_equal (cell->name, "yyextra"))))
    return FALSE;
  if (sw_program_is_assigned (runtime->program, cell->name, runtime->preparers))
    return TRUE;
  if (cell->kind == SW_CELL_VARIABLE)
    return is_declared_extern (runtime->program, cell->declaration);
  return cell->declaration == NULL
         || (cell->declaration->span.source != own && !cell->declaration->is_private
             && sw_host_cell_get_whole ((SwHostCell *) cell)->kind == SW_CELL_TARGET);
}

static gboolean
survives_return (SwHostCell *cell, SwValue *value, gpointer runtime)
{
  if (value->kind != SW_VALUE_UNKNOWN && sw_runtime_changes_between_tokens (runtime, cell))
    *value = sw_value_unknown (NULL);
  return TRUE;
}

void
sw_runtime_pass_return (SwRuntime *runtime, SwVariables **variables)
{
  sw_variables_filter (variables, survives_return, runtime);
}

/* It gives the scanner its input or starts it, and has no loop over the tokens. */
static gboolean
prepares (const SwDeclaration *function)
{
  if (sw_lexemes_find (function->code, "yylex") != NULL)
    return sw_lexemes_find (function->code, "while for") == NULL;
  return sw_lexemes_find (function->code,
                          "yyparse yyin yyset_in yyrestart yylex_init yylex_init_extra "
                          "yy_scan_string yy_scan_bytes yy_scan_buffer")
         != NULL;
}

void
sw_runtime_find_preparers (SwRuntime *runtime)
{
  const GPtrArray *functions = runtime->program->functions;

  runtime->preparers = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < functions->len; i++)
    if (g_hash_table_contains (runtime->inside, functions->pdata[i])
        || prepares (functions->pdata[i]))
      g_hash_table_add (runtime->preparers, functions->pdata[i]);
}

SwVariables *
sw_runtime_dup_unknown_variables (const SwRuntime *runtime)
{
  SwVariables *variables = sw_variables_new ();

  sw_variables_set (&variables, runtime->lost, &(SwValue){ .kind = SW_VALUE_NIL });
  return variables;
}
