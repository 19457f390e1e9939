/* The place in the code stands for cs.
 *
 * State N has up to four labels: stateN, where a move arrives with p still on its key; advanceN,
 * after the to-state actions; readN, where p is on the next key; and findN, after the from-state
 * actions. Host code sees cs as Ragel's would leave it, and if it changes cs, a switch leads to the
 * corresponding label of that state. */
#include "engine/emit/c/states.h"

#include "engine/base/digraph.h"
#include "engine/emit/c/conditions.h"
#include "engine/emit/c/labels.h"
#include "engine/emit/c/shared-actions.h"
#include "engine/emit/c/skip.h"
#include "engine/emit/c/syntax.h"

#define MAX_LIKELY_RETURNS 4

typedef struct
{
  SwExec *exec;
  guint32 *loops;
  gboolean has_skips;
  SwByteSets sets;
  SwSharedActions shared;
  SwDigraph moves; /* groups the moves with actions by target, as its out-edges */
} Printer;

static void
write_list (SwExec *exec, const SwActionSite *site, guint32 index)
{
  const SwList *list = &exec->machine->lists[index];

  for (guint32 i = 0; i < list->length; i++)
    sw_exec_write_action (exec, site, list->items[i]);
}

/* Writes a list that runs with cs at a state. If the host changes cs, it goes to the label. Returns
 * whether it otherwise goes on at the next line. */
static gboolean
write_list_at (Printer *printer, SwPhase phase, guint32 state, guint32 list, const char *label)
{
  SwExec *exec = printer->exec;
  /* Host code in the list can see cs, and change it. */
  gboolean is_shown = !sw_exec_has_lazy_cs (exec) && sw_list_runs_user_action (exec->machine, list);

  if (is_shown)
    sw_writer_add (exec->writer, "$cs = %u;\n", state);
  if (sw_c_shares_list (exec, list))
    {
      sw_shared_actions_write_run (&printer->shared, exec, phase, list);
      return FALSE;
    }
  write_list (
      exec,
      &(SwActionSite){ phase, state, sw_list_has_piece (exec->machine, list, SW_PIECE_FNEXT) },
      list);
  if (is_shown)
    {
      sw_writer_add (exec->writer, "if ($cs != %u) { goto ", state);
      sw_writer_add_template (exec->writer, label);
      sw_writer_add (exec->writer, "; }\n");
    }
  return TRUE;
}

static void
write_move (Printer *printer, guint32 number)
{
  SwExec *exec = printer->exec;
  const SwBranch *move = &exec->lowered->branches.items[number];
  SwWriter *writer = exec->writer;

  sw_writer_add_label (writer, "move%u", number);
  if (sw_exec_has_lazy_cs (exec)
      && sw_list_has_piece (exec->machine, move->actions, SW_PIECE_FNEXT))
    {
      sw_writer_add (writer, "$cs = %u;\n", move->target);
      write_list (exec, &(SwActionSite){ SW_PHASE_TRANSITION, move->target, TRUE }, move->actions);
      sw_writer_add (writer, "goto @enter;\n");
      return;
    }
  if (write_list_at (printer, SW_PHASE_TRANSITION, move->target, move->actions, "@enter"))
    sw_writer_add (writer, "goto @state%u;\n", move->target);
}

static void
write_skip (Printer *printer, guint32 state)
{
  printer->has_skips = TRUE;
  sw_c_write_skip (printer->exec->writer, printer->exec->lowered, printer->loops[state],
                   &printer->sets);
}

static void
write_branches (Printer *printer, const SwDispatch *dispatch)
{
  SwExec *exec = dispatch->exec;
  guint32 loop = printer->loops[dispatch->state];

  sw_c_write_dispatch (dispatch);
  if (loop != SW_NONE && !sw_c_skips_on_arrival (dispatch))
    {
      sw_writer_add_label (exec->writer, "loop%u", dispatch->state);
      write_skip (printer, dispatch->state);
      sw_writer_add (exec->writer, "goto @move%u)\ngoto @move%u;\n", loop, loop);
    }
  sw_c_write_state_tests (dispatch);
}

/* -G2 notes the source only in the states whose own transitions ask for it. */
static gboolean
notes_source (const SwExec *exec, const SwState *state)
{
  const SwMachine *machine = exec->machine;

  if (!exec->keeps_source || !sw_exec_has_lazy_cs (exec))
    return exec->keeps_source;
  for (guint32 i = 0; i < state->n_edges; i++)
    if (sw_list_has_piece (machine, machine->edges[state->first_edge + i].actions, SW_PIECE_FCURS))
      return TRUE;
  return FALSE;
}

static void
write_step_event (SwExec *exec, guint32 index)
{
  const SwLoweredState *state = &exec->lowered->states[index];
  gboolean is_dead_end =
      state->map.length == 1
      && exec->lowered->branches.items[state->map.items[0].value].target == exec->machine->error
      && exec->machine->error != SW_NONE;

  if (!exec->records)
    return;
  /* With no pe, the key after the last transition may not be there to read. */
  sw_writer_set (exec->writer, "state", "%u", index);
  sw_exec_write_event (exec, SW_RECORD_STEP, "$state", !(exec->has_no_end && is_dead_end));
}

static void
write_state (Printer *printer, guint32 index)
{
  SwExec *exec = printer->exec;
  const SwState *state = &exec->machine->states[index];
  SwWriter *writer = exec->writer;
  SwDispatch dispatch = { exec, &printer->sets, printer->loops, index };
  SwList moves = sw_digraph_get_out_edges (&printer->moves, index);

  sw_writer_add (writer, "\n");
  for (guint32 i = 0; i < moves.length; i++)
    write_move (printer, moves.items[i]);

  sw_writer_add_label (writer, "state%u", index);
  if (index == exec->machine->error)
    {
      sw_writer_add (writer, "$cs = %u;\ngoto @out;\n", index);
      return;
    }
  write_list_at (printer, SW_PHASE_TO_STATE, index, state->to_actions, "@advance");
  sw_writer_add_label (writer, "advance%u", index);
  if (sw_c_skips_on_arrival (&dispatch))
    {
      write_skip (printer, index);
      sw_writer_add (writer, "++$p; goto @read%u)\n", index);
    }
  if (exec->has_no_end)
    sw_writer_add (writer, "++$p;\n");
  else
    sw_writer_add (writer, "if ($steps_to_end) { $cs = %u; goto @end; }\n", index);

  sw_writer_add_label (writer, "read%u", index);
  write_step_event (exec, index);
  write_list_at (printer, SW_PHASE_FROM_STATE, index, state->from_actions, "@find");
  sw_writer_add_label (writer, "find%u", index);
  if (notes_source (exec, state))
    sw_writer_add (writer, "_sw_source = %u;\n", index);
  write_branches (printer, &dispatch);
}

/* Goes to the label of whichever state cs holds. The label is a template with one %u. */
static void
write_state_switch (SwExec *exec, const char *label)
{
  sw_writer_add (exec->writer, "switch ($cs) {\n");
  for (guint32 i = 0; i < exec->machine->n_states; i++)
    if (i != exec->machine->error)
      {
        sw_writer_add (exec->writer, "case %u: goto ", i);
        sw_writer_add (exec->writer, label, i);
        sw_writer_add (exec->writer, ";\n");
      }
  sw_writer_add (exec->writer, "default: goto @out;\n}\n");
}

/* The cases of the states with EOF actions, those of one list together. */
static void
write_eof_lists (Printer *printer)
{
  SwExec *exec = printer->exec;
  const SwMachine *machine = exec->machine;
  /* The out-edges of a list have the numbers of its states. */
  g_auto (SwDigraph) states_of = { .n_nodes = machine->n_lists };

  for (const SwState *state = machine->states; state < machine->states + machine->n_states; state++)
    sw_digraph_add_edge (&states_of, state->eof_target == SW_NONE ? state->eof_actions : 0, 0);
  for (guint32 list = 1; list < machine->n_lists; list++)
    {
      SwList states = sw_digraph_get_out_edges (&states_of, list);

      if (states.length == 0)
        continue;
      for (guint32 i = 0; i < states.length; i++)
        sw_writer_add (exec->writer, "case %u:\n", states.items[i]);
      sw_writer_indent (exec->writer, 1);
      sw_exec_write_event (exec, SW_RECORD_EOF, "$cs", FALSE);
      if (sw_c_shares_list (exec, list))
        sw_shared_actions_write_run (&printer->shared, exec, SW_PHASE_EOF, list);
      else
        {
          write_list (exec, &(SwActionSite){ SW_PHASE_EOF, 0, FALSE }, list);
          sw_writer_add (exec->writer, "break;\n");
        }
      sw_writer_indent (exec->writer, -1);
    }
}

static void
write_end (Printer *printer)
{
  SwExec *exec = printer->exec;
  SwWriter *writer = exec->writer;
  SwDispatch dispatch = { .exec = exec, .loops = printer->loops };

  sw_writer_add (writer, "\n");
  sw_writer_add_label (writer, "end");
  if (sw_exec_reads_eof (exec))
    {
      sw_writer_add (writer, "if (!($is_at_eof)) { goto @out; }\nswitch ($cs) {\n");
      for (guint32 i = 0; i < exec->machine->n_states; i++)
        if (exec->lowered->states[i].eof_move != SW_NONE)
          {
            sw_writer_add (writer, "case %u: ", i);
            sw_exec_write_event (exec, SW_RECORD_EOF, "$cs", FALSE);
            if (exec->keeps_source && !sw_exec_has_lazy_cs (exec))
              sw_writer_add (writer, "_sw_source = %u; ", i);
            sw_c_write_goto (&dispatch, exec->lowered->states[i].eof_move);
            sw_writer_end_line (writer);
          }
      write_eof_lists (printer);
      sw_writer_add (writer, "default: break;\n}\n");
    }
  sw_writer_add (writer, "goto @out;\n");
}

/* Where calls are made from a few states only, tests find the way back sooner than a switch. */
static void
write_likely_returns (SwExec *exec)
{
  const SwLowered *lowered = exec->lowered;
  g_auto (SwIndices) states = { 0 };

  for (guint32 i = 0; i < lowered->branches.length; i++)
    if (sw_list_has_piece (exec->machine, lowered->branches.items[i].actions, SW_PIECE_FCALL))
      sw_vector_push (&states, lowered->branches.items[i].target);
  sw_indices_make_set (&states);
  for (guint32 i = 0; i < states.length && states.length <= MAX_LIKELY_RETURNS; i++)
    sw_writer_add (exec->writer, "if ($cs == %u) { goto @state%u; }\n", states.items[i],
                   states.items[i]);
}

/* The ways back in after a computed jump, or after host code has changed cs. */
static void
write_returns (SwExec *exec)
{
  SwWriter *writer = exec->writer;

  if (sw_writer_uses_label (writer, "enter"))
    {
      sw_writer_add_label (writer, "enter");
      write_likely_returns (exec);
      write_state_switch (exec, "@state%u");
    }
  if (sw_writer_uses_label (writer, "find"))
    {
      sw_writer_add_label (writer, "find");
      write_state_switch (exec, "@find%u");
    }
  if (!sw_writer_uses_label (writer, "advance"))
    return;
  sw_writer_add_label (writer, "advance");
  if (exec->machine->error != SW_NONE)
    sw_writer_add (writer, "if ($cs == 0) { goto @out; }\n");
  if (exec->has_no_end)
    sw_writer_add (writer, "++$p;\n");
  else
    sw_writer_add (writer, "if ($steps_to_end) { goto @end; }\n");
  sw_writer_add (writer, "goto @resume;\n");
}

/* Under -G2 the states stand in a switch, which the host's break leaves. */
static void
write_all_states (Printer *printer)
{
  SwExec *exec = printer->exec;
  guint32 break_state;

  if (sw_exec_has_lazy_cs (exec))
    sw_writer_add (exec->writer, "switch (0) { default:\n");
  sw_writer_add_label (exec->writer, "resume");
  write_state_switch (exec, "@read%u");
  for (guint32 i = 0; i < exec->machine->n_states; i++)
    write_state (printer, i);
  if (!sw_exec_has_lazy_cs (exec))
    return;
  sw_writer_add (exec->writer, "}\n");
  break_state = sw_c_find_break_state (exec);
  if (break_state != SW_NONE)
    sw_writer_add (exec->writer, "$cs = %u;\n", break_state);
}

void
sw_c_write_states (SwExec *exec, gboolean may_skip)
{
  SwWriter *writer = exec->writer;
  Printer printer = { .exec = exec, .loops = sw_c_find_loops (exec->lowered, may_skip) };
  gsize top = sw_writer_get_length (writer);
  gsize declarations;

  printer.moves.n_nodes = exec->machine->n_states;
  for (guint32 i = 0; i < exec->lowered->branches.length; i++)
    {
      const SwBranch *branch = &exec->lowered->branches.items[i];

      sw_digraph_add_edge (&printer.moves, branch->actions != 0 ? branch->target : SW_NONE, 0);
    }
  sw_shared_actions_init (&printer.shared, exec);

  if (printer.shared.has_rests)
    sw_writer_add (writer, "int _sw_next;\n");
  sw_c_write_locals (exec);
  if (!exec->has_no_end)
    sw_writer_add (writer, "if ($is_at_end) { goto @end; }\n");
  write_all_states (&printer);
  write_end (&printer);
  sw_c_write_shared_tests (&(SwDispatch){ .exec = exec, .loops = printer.loops });
  sw_shared_actions_write_blocks (&printer.shared, exec);
  write_returns (exec);

  /* Only now is it known which sets the states look up. */
  declarations = sw_writer_get_length (writer);
  if (printer.has_skips)
    sw_writer_add_file (writer, "skip.h.in");
  sw_byte_sets_declare (&printer.sets, writer);
  sw_writer_move_up (writer, declarations, top);

  sw_shared_actions_clear (&printer.shared);
  sw_vector_clear (&printer.sets);
  sw_digraph_clear (&printer.moves);
  g_free (printer.loops);
}
