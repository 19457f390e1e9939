#include "engine/emit/c-exec.h"

/* Compilers need far more than linear time for one large function full of jumps. Past these sizes,
 * in branches and in bytes of repeated host code, a machine becomes a loop over tables. */
#define MAX_DIRECT_BRANCHES 6000
#define MAX_DIRECT_HOST_CODE 100000

typedef struct
{
  const SwMachine *machine;
  const gboolean *is_single;
  guint8 *phases; /* for each action, a bit for each phase in which it is written */
  SwPhase phase;
  gsize *repeated;
} Census;

const SwSyntax *
sw_c_get_syntax (void)
{
  static const SwSyntax syntax = {
    .begin = "{ ",
    .end = "}",
    .hold = "$p--;",
    .advance = "$p++; ",
    .push = "$stack[$top++] = $pushed; ",
    .pop = "$cs = $stack[--$top]; ",
    .if_no_match = "if ($act == 0) {\n",
    .if_pattern = "if ($act == $pattern) {\n",
    .else_if_pattern = "} else if ($act == $pattern) {\n",
    .end_if = "}\n",
  };

  return &syntax;
}

void
sw_c_write_array (SwWriter *writer, const char *name, const SwIndices *items)
{
  guint32 max = 0;

  for (guint32 i = 0; i < items->length; i++)
    max = MAX (max, items->items[i]);
  sw_writer_add (writer, "static const %s %s[] = {\n",
                 max <= G_MAXUINT8    ? "unsigned char"
                 : max <= G_MAXUINT16 ? "unsigned short"
                                      : "int",
                 name);
  sw_writer_indent (writer, 1);
  for (guint32 i = 0; i < items->length; i++)
    sw_writer_add_item (writer, i == 0, items->items[i]);
  sw_writer_indent (writer, -1);
  sw_writer_add (writer, "\n};\n");
}

void
sw_c_write_classes (SwWriter *writer, const SwArms *classes)
{
  g_auto (SwIndices) numbers = { 0 };

  sw_writer_add (writer, "static const long long _sw_class_starts[] = {\n");
  sw_writer_indent (writer, 1);
  for (guint32 i = 0; i < classes->length; i++)
    {
      sw_writer_add_item (writer, i == 0, i == 0 ? 0 : classes->items[i].low);
      sw_vector_push (&numbers, classes->items[i].branch);
    }
  sw_writer_indent (writer, -1);
  sw_writer_add (writer, "\n};\n");
  sw_c_write_array (writer, "_sw_classes", &numbers);
}

static gboolean
has_long_keys (const SwAlphabet *alphabet)
{
  return alphabet->max > G_MAXINT32;
}

void
sw_c_write_key_load (SwExec *exec)
{
  const SwAlphabet *alphabet = &exec->machine->alphabet;

  if (!has_long_keys (alphabet))
    sw_writer_add (exec->writer, "_sw_key = (int) $key;\n");
  else if (alphabet->size < 8)
    sw_writer_add (exec->writer, "_sw_key = (unsigned int) $key;\n");
  else
    sw_writer_add (exec->writer, "_sw_key = (long long) $key;\n");

  if (alphabet->size == 8 && !alphabet->is_signed)
    sw_writer_add (exec->writer, "if (_sw_key < 0) { _sw_key = %lld; }\n", (long long) G_MAXINT64);
}

void
sw_c_write_locals (SwExec *exec)
{
  SwWriter *writer = exec->writer;
  gboolean has_tests = exec->lowered->outcomes.length > 0;

  sw_writer_add (writer, "%s _sw_key = 0;\n",
                 has_long_keys (&exec->machine->alphabet) ? "long long" : "int");
  if (has_tests)
    sw_writer_add (writer, "int _sw_outcome = 0;\n");
  if (exec->keeps_source)
    sw_writer_add (writer, "int _sw_source = 0;\n");
  if (exec->records)
    sw_writer_add (writer, "struct statewalk_call _sw_call;\n");

  sw_writer_add (writer, "\n(void) _sw_key;%s%s\n", has_tests ? " (void) _sw_outcome;" : "",
                 exec->keeps_source ? " (void) _sw_source;" : "");
  if (exec->records)
    sw_writer_add (writer, "$record_enter\n");
}

/* Stops at an action that cannot be written again. */
static gboolean
count_action (const SwAction *action, gconstpointer data)
{
  const Census *census = data;
  guint32 index = (guint32) (action - census->machine->actions);
  gboolean is_repeat = (census->phases[index] >> census->phase & 1) != 0;

  census->phases[index] |= 1U << census->phase;
  if (is_repeat && census->is_single != NULL)
    *census->repeated += action->span.end - action->span.start;
  else if (is_repeat)
    *census->repeated += strlen ("a callback's call");
  return is_repeat && census->is_single != NULL && census->is_single[index];
}

static gboolean
count_list (Census *census, guint32 index, SwPhase phase)
{
  census->phase = phase;
  return sw_list_runs_any (census->machine, index, count_action, census);
}

static gboolean
needs_loop (const SwExec *exec, const SwCOptions *options)
{
  const SwMachine *machine = exec->machine;
  const SwLowered *lowered = exec->lowered;
  g_autofree guint8 *phases = g_new0 (guint8, machine->n_actions + 1);
  g_autofree gboolean *is_eof_list = g_new0 (gboolean, machine->n_lists);
  gsize repeated = 0;
  gsize n_branches = 0;
  Census census = { machine, options->is_single, phases, SW_PHASE_TRANSITION, &repeated };

  for (guint32 i = 0; i < lowered->branches.length; i++)
    if (count_list (&census, lowered->branches.items[i].actions, SW_PHASE_TRANSITION))
      return TRUE;

  for (guint32 i = 0; i < machine->n_states; i++)
    {
      const SwState *state = &machine->states[i];

      if (count_list (&census, state->from_actions, SW_PHASE_FROM_STATE)
          || count_list (&census, state->to_actions, SW_PHASE_TO_STATE))
        return TRUE;
      if (state->eof_target == SW_NONE && !is_eof_list[state->eof_actions])
        {
          is_eof_list[state->eof_actions] = TRUE;
          if (count_list (&census, state->eof_actions, SW_PHASE_EOF))
            return TRUE;
        }
      n_branches += 2 + MAX (state->n_edges, lowered->states[i].n_arms / 8);
    }
  return n_branches > MAX_DIRECT_BRANCHES || repeated > MAX_DIRECT_HOST_CODE;
}

void
sw_c_write_exec (SwExec *exec, const SwCOptions *options)
{
  SwWriter *writer = exec->writer;
  gboolean is_wrapped = sw_exec_loops_over_actions (exec);

  /* A break or continue in an action then ends that action, as it does in Ragel's loop. */
  sw_writer_set (writer, "action_begin", "%s", is_wrapped ? "do {" : "{");
  sw_writer_set (writer, "action_end", "%s", is_wrapped ? "} while (0);" : "}");

  sw_writer_add (writer, "{\n");
  sw_writer_indent (writer, 1);
  /* What -G2 promises about cs and ftargs takes code for each state. */
  if (!sw_exec_has_lazy_cs (exec) && needs_loop (exec, options))
    sw_c_write_loop (exec);
  else
    sw_c_write_states (exec, options->may_skip);

  sw_writer_add_label (writer, "out");
  sw_exec_write_event (exec, SW_RECORD_EXIT, "$cs", FALSE);
  sw_writer_add (writer, ";\n");
  sw_writer_indent (writer, -1);
  sw_writer_add (writer, "}\n");
}
