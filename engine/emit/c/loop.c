/* C for a machine that is too large for code of its own for each state: one loop over tables, in
 * which each action is written as often as c-shared.h says. */
#include "engine/emit/c/exec.h"
#include "engine/emit/tables.h"

static void
write_jump (SwExec *exec, const SwSite *site, guint32 state G_GNUC_UNUSED)
{
  if (site->phase == SW_PHASE_EOF && !exec->has_no_end)
    sw_writer_add (exec->writer, "if ($p == $pe) { goto @end; } ");
  sw_writer_add (exec->writer, "goto @enter; ");
}

static void
write_exit (SwExec *exec, const SwSite *site G_GNUC_UNUSED)
{
  sw_writer_add (exec->writer, "goto @out; ");
}

/* A case for each list. It only jumps, since a break in the list need not belong to this switch. */
static void
write_whole_lists (SwExec *exec, const SwTables *tables, SwPhase phase)
{
  const SwIndices *places = &tables->places[phase];
  SwWriter *writer = exec->writer;
  g_auto (SwIndices) actions = { 0 };

  sw_writer_add (writer, "switch (_sw_next) {\n");
  for (guint32 i = 0; i < places->length; i++)
    sw_writer_add (writer, "case %u: goto @phase%u_list%u;\n", places->items[i], phase, i);
  sw_writer_add (writer, "default: goto @phase%u_end;\n}\n", phase);
  for (guint32 i = 0; i < places->length; i++)
    {
      actions.length = 0;
      for (const guint32 *item = tables->lists.items + places->items[i]; *item != 0; item++)
        sw_vector_push (&actions, *item - 1);
      sw_writer_add_label (writer, "phase%u_list%u", phase, i);
      sw_c_write_list (exec, &(SwSite){ .phase = phase },
                       &(SwList){ actions.items, actions.length });
      sw_writer_add (writer, "goto @phase%u_end;\n", phase);
    }
  sw_writer_add_label (writer, "phase%u_end", phase);
  sw_writer_add (writer, "(void) _sw_lists;\n");
}

/* Runs the list that an element of an array gives. */
static void
write_list (SwExec *exec, const SwTables *tables, SwPhase phase, const char *element)
{
  const SwIndices *actions = &tables->runnable[phase];
  SwWriter *writer = exec->writer;

  if (actions->length == 0)
    return;
  sw_writer_add (writer, "_sw_next = ");
  sw_writer_add_template (writer, element);
  sw_writer_add (writer, ";\n");
  if (!sw_exec_loops_over_actions (exec))
    {
      write_whole_lists (exec, tables, phase);
      return;
    }
  sw_writer_add_label (writer, "phase%u", phase);
  sw_writer_add (writer, "switch (_sw_lists[_sw_next++]) {\n");
  for (guint32 i = 0; i < actions->length; i++)
    {
      sw_writer_add (writer, "case %u:\n", actions->items[i] + 1);
      sw_writer_indent (writer, 1);
      sw_exec_write_action (exec, &(SwSite){ .phase = phase }, actions->items[i]);
      sw_writer_add (writer, "goto @phase%u;\n", phase);
      sw_writer_indent (writer, -1);
    }
  sw_writer_add (writer, "default:\n  break;\n}\n");
}

static void
write_class_lookup (SwExec *exec, const SwTables *tables)
{
  SwWriter *writer = exec->writer;
  guint last = tables->window.length - 1;

  sw_c_write_key_load (exec);
  sw_writer_add (writer,
                 "if ($is_byte || (_sw_key >= %d && _sw_key <= %d)) {\n"
                 "  _sw_class = _sw_window[_sw_key + %d];\n"
                 "} else {\n",
                 SW_WINDOW_LOW, SW_WINDOW_LOW + (int) last, -SW_WINDOW_LOW);
  if (sw_tables_need_search (tables))
    sw_writer_add (writer,
                   "  int _sw_low = 0, _sw_count = %u;\n"
                   "  for (; _sw_count > 1; _sw_count -= _sw_count / 2) {\n"
                   "    if (_sw_key >= _sw_class_starts[_sw_low + _sw_count / 2]) {\n"
                   "      _sw_low += _sw_count / 2;\n"
                   "    }\n"
                   "  }\n"
                   "  _sw_class = _sw_classes[_sw_low];\n",
                   tables->classes.map.length);
  else
    sw_writer_add (writer, "  _sw_class = _sw_window[_sw_key < 0 ? 0 : %u];\n", last);
  sw_writer_add (writer, "}\n");
}

/* Follows moves that have nothing to do, and leaves the first other branch in _sw_branch. */
static void
write_reading (SwExec *exec, const SwTables *tables)
{
  SwWriter *writer = exec->writer;
  guint n_states = exec->machine->n_states;

  sw_writer_add (writer, "_sw_state = $cs;\n"
                         "for (;;) {\n"
                         "  _sw_branch = _sw_defaults[_sw_state];\n"
                         "  _sw_next = _sw_bases[_sw_state];\n"
                         "  if (_sw_next != 0) {\n");
  sw_writer_indent (writer, 2);
  write_class_lookup (exec, tables);
  sw_writer_indent (writer, -2);
  if (!tables->has_whole_rows)
    sw_writer_add (writer, "    if (_sw_checks[_sw_next + _sw_class] == _sw_class)\n  ");
  sw_writer_add (writer,
                 "    _sw_branch = _sw_cells[_sw_next + _sw_class];\n"
                 "  }\n"
                 "  if (_sw_branch >= %u) { break; }\n"
                 "  _sw_state = _sw_branch;\n",
                 n_states);
  if (exec->has_no_end)
    sw_writer_add (writer, "  ++$p;\n");
  else
    sw_writer_add (writer, "  if ($steps_to_end) { $cs = _sw_state; goto @end; }\n");
  sw_writer_add (writer, "}\n$cs = _sw_state;\n_sw_branch -= %u;\n", n_states);
}

static void
write_tests (SwExec *exec, const SwTables *tables)
{
  SwWriter *writer = exec->writer;

  if (tables->tested.length == 0)
    return;
  sw_writer_add (writer, "switch (_sw_tests[_sw_branch]) {\n");
  for (guint32 i = 0; i < tables->tested.length; i++)
    {
      sw_writer_add (writer, "case %u:\n", tables->tested.items[i] + 1);
      sw_writer_indent (writer, 1);
      sw_exec_write_conditions (exec, tables->tested.items[i]);
      sw_writer_add (writer, "_sw_branch = _sw_outcomes[_sw_targets[_sw_branch] + _sw_outcome];\n"
                             "break;\n");
      sw_writer_indent (writer, -1);
    }
  sw_writer_add (writer, "default:\n  break;\n}\n");
}

static void
write_error_test (SwExec *exec)
{
  if (exec->machine->error != SW_NONE)
    sw_writer_add (exec->writer, "if ($cs == 0) { goto @out; }\n");
}

static void
write_step_event (SwExec *exec, const SwTables *tables)
{
  /* With no pe, the key after the last transition may not be there to read. */
  if (exec->records && exec->has_no_end)
    sw_writer_set (exec->writer, "recorded_key",
                   "(_sw_branch = _sw_defaults[$cs] - %u,\n"
                   "  _sw_bases[$cs] == 0 && _sw_targets[_sw_branch] == 0%s) ? 0 : $recorded_key",
                   exec->machine->n_states,
                   tables->tested.length > 0 ? " && _sw_tests[_sw_branch] == 0" : "");
  sw_exec_write_event (exec, SW_RECORD_STEP, "$cs", TRUE);
}

static void
write_end (SwExec *exec, const SwTables *tables)
{
  const SwLowered *lowered = exec->lowered;
  SwWriter *writer = exec->writer;

  sw_writer_add_label (writer, "end");
  if (!sw_exec_reads_eof (exec))
    return;
  sw_writer_add (writer, "if (!($is_at_eof)) { goto @out; }\n");
  if (lowered->has_eof_moves)
    {
      sw_writer_add (writer, "if (_sw_eof_moves[$cs] != 0) {\n");
      sw_writer_indent (writer, 1);
      sw_exec_write_event (exec, SW_RECORD_EOF, "$cs", FALSE);
      sw_writer_indent (writer, -1);
      sw_writer_add (writer, "  _sw_branch = _sw_eof_moves[$cs] - 1;\n  goto @move;\n}\n");
    }
  if (lowered->has_eof_actions)
    {
      sw_writer_add (writer, "if (_sw_eof_lists[$cs] == 0) { goto @out; }\n");
      sw_exec_write_event (exec, SW_RECORD_EOF, "$cs", FALSE);
      write_list (exec, tables, SW_PHASE_EOF, "_sw_eof_lists[$cs]");
    }
}

void
sw_c_write_loop (SwExec *exec)
{
  SwWriter *writer = exec->writer;
  g_auto (SwTables) tables;

  sw_tables_init (&tables, exec);
  exec->write_jump = write_jump;
  exec->write_exit = write_exit;

  sw_tables_foreach (&tables, exec, sw_c_write_array);
  if (sw_tables_need_search (&tables))
    sw_c_write_classes (writer, &tables.classes.map);
  sw_writer_add (writer, "int _sw_state, _sw_class, _sw_branch, _sw_next;\n");
  sw_c_write_locals (exec);
  if (!exec->has_no_end)
    sw_writer_add (writer, "if ($is_at_end) { goto @end; }\n");
  write_error_test (exec);

  sw_writer_add_label (writer, "resume");
  write_step_event (exec, &tables);
  write_list (exec, &tables, SW_PHASE_FROM_STATE, "_sw_from_lists[$cs]");
  if (exec->lowered->has_from_actions)
    write_error_test (exec);
  write_reading (exec, &tables);
  write_tests (exec, &tables);

  sw_writer_add_label (writer, "move");
  if (exec->keeps_source)
    sw_writer_add (writer, "_sw_source = $cs;\n");
  sw_writer_add (writer, "$cs = _sw_targets[_sw_branch];\n");
  write_list (exec, &tables, SW_PHASE_TRANSITION, "_sw_move_lists[_sw_branch]");

  sw_writer_add_label (writer, "enter");
  write_list (exec, &tables, SW_PHASE_TO_STATE, "_sw_to_lists[$cs]");
  write_error_test (exec);
  if (exec->has_no_end)
    sw_writer_add (writer, "++$p;\ngoto @resume;\n");
  else
    sw_writer_add (writer, "if (!($steps_to_end)) { goto @resume; }\n");
  write_end (exec, &tables);
}
