/* A program that never sets eof to pe, for a machine that finishes its work at the end of the file.
 */
#include "engine/check/analysis/syntax.h"
#include "engine/check/analysis/witnesses.h"
#include "engine/check/checks/checks.h"
#include "engine/host/eval/caller/null-eof.h"
#include "engine/host/eval/runtime.h"
#include "engine/host/summary/accesses.h"

#include <glib/gi18n-lib.h>

/* An action that would run at the end of a sound input. */
typedef struct
{
  guint32 action;
  guint32 state;
  guint32 distance;
} Loss;

/* Whether an action only stores marks for other actions, of which none comes after the end. */
static gboolean
only_prepares (const SwEffects *effects, guint32 action)
{
  const SwFlowAction *flow = &effects->flow.actions[action];

  if (effects->actions[action].traits.weight != SW_WEIGHT_POSITION)
    return FALSE;
  for (guint32 i = 0; i < flow->n_statements; i++)
    if (flow->statements[i].target == SW_NONE
        || !effects->flow.variables[flow->statements[i].target].is_read)
      return FALSE;
  return TRUE;
}

/* The last action of a list whose code the program can miss, or SW_NONE. */
static guint32
find_work (const SwChecker *checker, guint32 list)
{
  SwActionIter iter = sw_machine_iterate_actions (checker->machine, list);
  guint32 found = SW_NONE;

  for (guint32 action; sw_action_iter_next (&iter, &action);)
    {
      SwLexemes code = checker->effects->runtime->program->actions[action].lexemes;

      found = code.first < code.end && !only_prepares (checker->effects, action) ? action : found;
    }
  return found;
}

/* What runs at the end in any other state is an error action, and the program can tell that from
 * cs.
 */
static gboolean
ends_soundly (const SwMachine *machine, guint32 state)
{
  return sw_machine_is_final (machine, state) || machine->states[state].eof_target != SW_NONE;
}

static Loss
find_loss (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  SwReach *reach = sw_checker_get_reach (checker);
  Loss best = { SW_NONE, SW_NONE, SW_NONE };

  for (guint32 s = 0; reach != NULL && s < machine->n_states; s++)
    {
      Loss loss = { find_work (checker, machine->states[s].eof_actions), s,
                    sw_reach_get_distance (reach, SW_GOAL_STATE, s) };

      if (ends_soundly (machine, s) && loss.action != SW_NONE && loss.distance > 0
          && loss.distance < best.distance)
        best = loss;
    }
  return best;
}

/* The last store to one of the machine's variables before `write exec`, in its function. */
static SwAccess
find_store (SwProgram *program, SwVariable variable)
{
  g_autoptr (GArray) writes = sw_list_writes (program, program->exec.function->body);
  const char *name = sw_spell_path (program, program->variables[variable]);
  SwAccess found = { 0 };

  for (guint i = 0; i < writes->len && program->exec.node != NULL; i++)
    {
      const SwAccess *write = &g_array_index (writes, SwAccess, i);

      if (write->name == name && write->value != NULL
          && write->node->lexemes.first < program->exec.node->lexemes.first)
        found = *write;
    }
  return found;
}

static gboolean
adds_one (const SwHostNode *node, G_GNUC_UNUSED gpointer unused)
{
  return node->kind == SW_CODE_BINARY && node->op == SW_OPERATOR_ADD
         && node->b->kind == SW_CODE_NUMBER && node->b->number == 1;
}

static gboolean
is_nul (const SwExpr *expr)
{
  return expr->kind == SW_EXPR_LITERAL && expr->literal.n_sets == 1
         && expr->literal.sets[0].n_ranges == 1 && expr->literal.sets[0].ranges[0].low == 0
         && expr->literal.sets[0].ranges[0].high == 0;
}

/* Whether the input ends in a key of the program's own that does the work: pe lies one further, as
 * in `pe = p + strlen (p) + 1`, or the grammar names NUL and takes it there. */
static gboolean
has_terminator (SwChecker *checker, const SwAccess *pe, guint32 state)
{
  const SwBuiltSyntax *syntax = sw_checker_get_syntax (checker);

  if (sw_machine_find_edge (checker->machine, state, 0, SW_NONE, 0) == SW_NONE)
    return FALSE;
  for (guint32 i = 0; i < syntax->exprs.length; i++)
    if (is_nul (syntax->exprs.items[i]))
      return TRUE;
  return sw_host_node_find (pe->value, adds_one, NULL) != NULL;
}

/* Whether the function is given all of the input: it starts the machine, and runs it once. */
static gboolean
reads_at_once (const SwProgram *program)
{
  const SwHostNode *node = program->exec.node;

  while (node != NULL && node->kind != SW_CODE_LOOP && node->kind != SW_CODE_EACH)
    node = node->parent;
  return node == NULL && program->exec.node != NULL && program->n_execs == 1
         && program->init.function == program->exec.function;
}

/* Whether the program takes an unfinished token from the scanner: it clears ts after `write exec`.
 * One that only carries the token over moves ts, to 0 where that is an index. */
static gboolean
finishes_token (SwProgram *program)
{
  g_autoptr (GArray) writes = sw_list_writes (program, program->exec.function->body);
  const char *name = sw_spell_path (program, program->variables[SW_VARIABLE_TS]);

  for (guint i = 0; i < writes->len && program->exec.node != NULL; i++)
    {
      const SwAccess *write = &g_array_index (writes, SwAccess, i);

      if (write->name == name && write->op == SW_OPERATOR_NONE
          && (program->host == SW_HOST_C || write->value == NULL
              || write->value->kind != SW_CODE_NUMBER)
          && sw_host_node_is_null (write->value)
          && write->node->lexemes.first > program->exec.node->lexemes.first)
        return TRUE;
    }
  return FALSE;
}

/* Whether the input may have no end to tell of, as on a connection: the function resumes a machine
 * that another has started, and the next key would run the action. */
static gboolean
waits_for_more (const SwChecker *checker, Loss loss)
{
  const SwProgram *program = checker->effects->runtime->program;
  const SwState *state = &checker->machine->states[loss.state];

  if (program->init.function == NULL || program->init.function == program->exec.function)
    return FALSE;
  for (guint32 e = state->first_edge; e < state->first_edge + state->n_edges; e++)
    {
      SwActionIter iter =
          sw_machine_iterate_actions (checker->machine, checker->machine->edges[e].actions);

      for (guint32 action; sw_action_iter_next (&iter, &action);)
        if (action == loss.action)
          return TRUE;
    }
  return FALSE;
}

static gboolean
is_provided_for (SwChecker *checker, const SwAccess *pe, Loss loss)
{
  return has_terminator (checker, pe, loss.state)
         || (checker->machine->states[loss.state].eof_target != SW_NONE
                 ? finishes_token (checker->effects->runtime->program)
                 : waits_for_more (checker, loss));
}

static void
propose (SwProgram *program, SwFinding *finding, const SwAccess *eof, const SwAccess *pe)
{
  const char *name = sw_spell_path (program, program->variables[SW_VARIABLE_PE]);
  g_autofree char *value = NULL;

  if (eof->value == NULL || name == NULL || !reads_at_once (program))
    return;
  if (pe->value == NULL || pe->node->lexemes.end <= eof->node->lexemes.first)
    value = g_strdup (name);
  else if (pe->node == eof->node)
    value = sw_span_dup_text (pe->value->span);
  else
    return;
  sw_edit_replace (sw_finding_propose (finding, g_strdup (_ ("Set `eof` to the end of the input"))),
                   eof->value->span, value);
}

static SwSpan
find_exec (const SwMachine *machine)
{
  for (guint i = 0; i < machine->n_segments; i++)
    if (machine->segments[i].spec == machine->spec
        && g_strcmp0 (machine->segments[i].command, "exec") == 0)
      return machine->segments[i].span;
  return (SwSpan){ 0 };
}

/* Any other witness sets the caller aside, but this one is about what the caller does. */
static gboolean
complete_for_caller (const SwChecker *checker, SwWitness *witness)
{
  SwRunSetup setup = sw_checker_get_setup (checker, checker->compilation->start);
  gboolean is_complete = sw_witness_defer_to_code (witness, &setup);
  guint n = g_strv_length (witness->assumptions);

  if (n > 0 && g_str_equal (witness->assumptions[n - 1], SW_IGNORE_CALLER))
    g_clear_pointer (&witness->assumptions[n - 1], g_free);
  return is_complete;
}

void
sw_check_unset_eof (SwChecker *checker)
{
  const SwRuntime *runtime = checker->effects->runtime;
  g_autoptr (SwWitness) witness = NULL;
  SwFinding *finding;
  SwAccess eof, pe;
  Loss loss;

  if (runtime == NULL || runtime->entry.has_no_end || !runtime->entry.has_no_eof)
    return;
  eof = find_store (runtime->program, SW_VARIABLE_EOF);
  pe = find_store (runtime->program, SW_VARIABLE_PE);
  if ((loss = find_loss (checker)).action == SW_NONE)
    return;
  witness = sw_checker_dup_witness (checker, SW_GOAL_STATE, loss.state);
  if (witness == NULL)
    return;
  finding = sw_report_add (
      checker->report, SW_FINDING_UNSET_EOF,
      is_provided_for (checker, &pe, loss) ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING,
      eof.node != NULL ? eof.node->span : find_exec (checker->machine),
      g_strdup_printf (checker->machine->states[loss.state].eof_target != SW_NONE
                           ? _ ("the program never sets `eof` to `pe`, so the last token of an "
                                "input such as %s is never finished, and %s does not run")
                           : _ ("the program never sets `eof` to `pe`, so an input such as %s "
                                "is accepted, but %s does not run at its end"),
                       sw_quote_keys (checker->quoter, witness->keys, witness->length),
                       sw_quote_action (checker->quoter, loss.action)),
      _ ("Set `eof = pe` before the machine reads the last buffer."));
  sw_finding_add_place (finding, checker->machine->actions[loss.action].span,
                        g_strdup (_ ("this waits for the next key, or for the end of the file")));
  g_array_append_val (finding->states, loss.state);
  if (complete_for_caller (checker, witness))
    finding->witness = g_steal_pointer (&witness);
  propose (runtime->program, finding, &eof, &pe);
}
