/* Ruby has no goto, so an action that jumps says so in _sw_leave, and leaves its list. */
#include "engine/emit/ruby/exec.h"

#include "engine/emit/tables.h"

const SwSyntax *
sw_ruby_get_syntax (void)
{
  static const SwSyntax syntax = {
    .begin = "begin ",
    .end = "end;",
    .hold = "$p -= 1;",
    .advance = "$p += 1; ",
    .push = "$stack[$top] = $pushed; $top += 1; ",
    .pop = "$top -= 1; $cs = $stack[$top]; ",
    .if_no_match = "if $act == 0\n",
    .if_pattern = "if $act == $pattern\n",
    .else_if_pattern = "elsif $act == $pattern\n",
    .end_patterns = "end\n",
    .end_if = "end\n",
  };

  return &syntax;
}

gsize
sw_ruby_measure_opening_comments (const char *text, gsize length)
{
  gboolean is_in_block = FALSE;
  const char *line = text;
  const char *end;
  gsize result = 0;

  for (; (end = memchr (line, '\n', length - (gsize) (line - text))) != NULL; line = end + 1)
    {
      if (is_in_block || strncmp (line, "=begin", strlen ("=begin")) == 0)
        is_in_block = strncmp (line, "=end", strlen ("=end")) != 0;
      else if (strchr ("#\r\n", line[strspn (line, " \t")]) == NULL)
        break;
      if (!is_in_block)
        result = (gsize) (end + 1 - text);
    }
  return result;
}

/* Inside a block of the user's, the word leaves only that block. Ragel's code has the same words,
 * and programs depend on which it is. */
static void
write_leave (SwExec *exec, const char *reason)
{
  sw_writer_add (exec->writer, "_sw_leave = :%s; %s; ", reason,
                 sw_exec_loops_over_actions (exec) ? "break" : "next");
}

static void
write_jump (SwExec *exec, const SwSite *site G_GNUC_UNUSED, guint32 state G_GNUC_UNUSED)
{
  write_leave (exec, "jump");
}

static void
write_exit (SwExec *exec, const SwSite *site G_GNUC_UNUSED)
{
  write_leave (exec, "exit");
}

static void
write_name (SwWriter *writer, const char *name, const SwIndices *items G_GNUC_UNUSED)
{
  sw_writer_add (writer, "%s, ", name);
}

static void
write_array (SwWriter *writer, const char *name G_GNUC_UNUSED, const SwIndices *items)
{
  sw_writer_add (writer, "[");
  for (guint32 i = 0; i < items->length; i++)
    sw_writer_add_item (writer, i == 0, items->items[i]);
  sw_writer_add (writer, "].freeze,\n");
}

static void
write_classes (SwWriter *writer, const SwKeyMap *classes)
{
  g_auto (SwIndices) numbers = { 0 };

  sw_writer_add (writer, "[");
  for (guint32 i = 0; i < classes->length; i++)
    {
      if (i > 0)
        sw_writer_add_item (writer, i == 1, classes->items[i].low);
      sw_vector_push (&numbers, classes->items[i].value);
    }
  sw_writer_add (writer, "].freeze,\n");
  write_array (writer, NULL, &numbers);
}

/* A lexer runs this code once a token, so the arrays are made once, in a constant that is named for
 * its contents. A method can set no constant, so that is done at the top of the file. A Ractor can
 * read it since it is frozen throughout. */
static void
write_tables (SwExec *exec, const SwTables *tables)
{
  SwWriter *writer = exec->writer;
  gsize start = sw_writer_get_length (writer);
  g_autofree char *hash = NULL;

  sw_writer_indent (writer, 1);
  sw_tables_foreach (tables, exec, write_array);
  if (sw_tables_need_search (tables))
    write_classes (writer, &tables->classes.map);
  sw_writer_indent (writer, -1);
  sw_writer_capture (writer, "tables", start);
  hash = g_compute_checksum_for_string (G_CHECKSUM_MD5, sw_writer_get (writer, "tables"), -1);
  sw_writer_set (writer, "constant", "::StatewalkTables_%s", hash);
  sw_writer_add (writer, "$constant ||= [\n  $tables\n].freeze\n");
  sw_writer_move_up (writer, start,
                     sw_ruby_measure_opening_comments (sw_writer_get_text (writer), start));
}

static void
write_table_names (SwExec *exec, const SwTables *tables)
{
  SwWriter *writer = exec->writer;

  sw_tables_foreach (tables, exec, write_name);
  if (sw_tables_need_search (tables))
    sw_writer_add (writer, "_sw_class_starts, _sw_classes, ");
  sw_writer_add (writer, "= $constant\n");
}

/* Runs the list that an element of an array gives. Actions come in source order, which decides in
 * which of them a local variable exists. */
static void
write_list (SwExec *exec, const SwTables *tables, SwPhase phase, const char *element)
{
  const SwIndices *actions = &tables->runnable[phase];
  gboolean next_ends_list = !sw_exec_loops_over_actions (exec);
  SwWriter *writer = exec->writer;

  if (actions->length == 0)
    return;
  sw_writer_add (writer, "_sw_next = ");
  sw_writer_add_template (writer, element);
  sw_writer_add (writer, "\nwhile (_sw_action = _sw_lists[_sw_next]) > 0\n");
  sw_writer_indent (writer, 1);
  if (next_ends_list)
    sw_writer_add (writer, "_sw_after = _sw_next + 1\n_sw_next = 0\n");
  else
    sw_writer_add (writer, "_sw_next += 1\n");

  sw_writer_add (writer, "case _sw_action\n");
  for (guint32 i = 0; i < actions->length; i++)
    {
      sw_writer_add (writer, "when %u\n", actions->items[i] + 1);
      sw_writer_indent (writer, 1);
      sw_exec_write_action (exec, &(SwSite){ .phase = phase }, actions->items[i]);
      sw_writer_indent (writer, -1);
    }
  sw_writer_add (writer, "end\n");

  if (next_ends_list)
    sw_writer_add (writer, "_sw_next = _sw_after\n");
  sw_writer_indent (writer, -1);
  sw_writer_add (writer, "end\n");
  /* Under -T1 and -F1, the host's own break stops the machine. */
  if (next_ends_list)
    sw_writer_add (writer, "_sw_leave = :exit if _sw_action > 0\n");
}

static void
open_block (SwWriter *writer, const char *line)
{
  sw_writer_add_template (writer, line);
  sw_writer_end_line (writer);
  sw_writer_indent (writer, 1);
}

static void
close_block (SwWriter *writer, const char *line)
{
  sw_writer_indent (writer, -1);
  sw_writer_add (writer, "%s\n", line);
}

/* Sets $class to an expression for the class of the key. */
static void
set_class (SwWriter *writer, const SwTables *tables, gboolean reads_bytes)
{
  const SwKeyMap *classes = &tables->classes.map;

  if (sw_tables_need_search (tables))
    sw_writer_set (writer, "class",
                   "_sw_classes[_sw_class_starts.bsearch_index { |_sw_start| "
                   "_sw_start + %d > _sw_key } || -1]",
                   -SW_WINDOW_LOW);
  else
    sw_writer_set (writer, "class", "(_sw_key < 0 ? %u : %u)", classes->items[0].value,
                   sw_vector_last (classes).value);

  if (reads_bytes)
    sw_writer_set (writer, "class", "_sw_window[$data.getbyte($p) + %d]", -SW_WINDOW_LOW);
  else
    sw_writer_set (writer, "class", "((_sw_key = $key + %d) >= 0 && _sw_window[_sw_key] || $class)",
                   -SW_WINDOW_LOW);
}

static void
write_plain_moves (SwExec *exec, const SwTables *tables, gboolean reads_bytes)
{
  SwWriter *writer = exec->writer;

  set_class (writer, tables, reads_bytes);
  open_block (writer, "begin");
  sw_writer_add (writer, "_sw_branch = (_sw_next = _sw_bases[_sw_state = _sw_branch]) > 0");
  if (tables->has_whole_rows)
    sw_writer_add (writer, " ?\n  _sw_cells[_sw_next + $class]");
  else
    sw_writer_add (writer, " &&\n  _sw_checks[_sw_next += _sw_class = $class] == _sw_class ?\n"
                           "  _sw_cells[_sw_next]");
  sw_writer_add (writer, " : _sw_defaults[_sw_state]\n");
  sw_writer_indent (writer, -1);
  sw_writer_add (writer, "end until _sw_branch >= %u || $steps_to_end\n", exec->machine->n_states);
}

/* Follows moves that have nothing to do, and leaves the first other branch in _sw_branch. */
static void
write_reading (SwExec *exec, const SwTables *tables)
{
  SwWriter *writer = exec->writer;
  guint n_states = exec->machine->n_states;

  sw_writer_add (writer, "_sw_branch = $cs\n");
  if (exec->machine->interface.getkey != NULL)
    write_plain_moves (exec, tables, FALSE);
  else
    {
      /* Indexing a string makes a new one. Any action may change data, so this is asked anew. */
      open_block (writer, "if _sw_is_string && $data.instance_of?(::String) &&\n"
                          "    ($data.ascii_only? || $data.encoding == ::Encoding::BINARY)");
      write_plain_moves (exec, tables, TRUE);
      close_block (writer, "else");
      sw_writer_indent (writer, 1);
      write_plain_moves (exec, tables, FALSE);
      close_block (writer, "end");
    }
  sw_writer_add (writer,
                 "if _sw_branch < %u\n"
                 "  $cs = _sw_branch\n"
                 "  _sw_ended = true\n"
                 "  next\n"
                 "end\n"
                 "$cs = _sw_state\n"
                 "_sw_branch -= %u\n",
                 n_states, n_states);
}

static void
write_tests (SwExec *exec, const SwTables *tables)
{
  SwWriter *writer = exec->writer;

  if (tables->tested.length == 0)
    return;
  sw_writer_add (writer, "case _sw_tests[_sw_branch]\n");
  for (guint32 i = 0; i < tables->tested.length; i++)
    {
      sw_writer_add (writer, "when %u\n", tables->tested.items[i] + 1);
      sw_writer_indent (writer, 1);
      sw_exec_write_conditions (exec, tables->tested.items[i]);
      sw_writer_add (writer, "_sw_branch = _sw_outcomes[_sw_targets[_sw_branch] + _sw_outcome]\n");
      sw_writer_indent (writer, -1);
    }
  sw_writer_add (writer, "end\n");
}

static void
write_error_test (SwExec *exec)
{
  if (exec->machine->error != SW_NONE)
    sw_writer_add (exec->writer, "break if $cs == 0\n");
}

static void
write_step (SwExec *exec, const SwTables *tables)
{
  gboolean has_from_actions = exec->lowered->has_from_actions;

  sw_exec_write_event (exec, SW_RECORD_STEP, "$cs", TRUE);
  write_list (exec, tables, SW_PHASE_FROM_STATE, "_sw_from_lists[$cs]");
  if (has_from_actions)
    {
      open_block (exec->writer, "unless _sw_leave");
      write_error_test (exec);
    }
  write_reading (exec, tables);
  write_tests (exec, tables);
  if (has_from_actions)
    close_block (exec->writer, "end");
}

/* Goes on only with an EOF transition in _sw_branch, or after a jump. */
static void
write_end (SwExec *exec, const SwTables *tables)
{
  const SwLowered *lowered = exec->lowered;
  SwWriter *writer = exec->writer;

  if (exec->has_no_end || !sw_exec_reads_eof (exec))
    {
      sw_writer_add (writer, "break\n");
      return;
    }
  sw_writer_add (writer, "break unless $p == $eof\n");
  sw_writer_add_template (writer, lowered->has_eof_moves ? "_sw_branch = _sw_eof_moves[$cs] - 1\n"
                                                         : "_sw_branch = -1\n");
  sw_writer_add_template (writer, lowered->has_eof_actions
                                      ? "break if _sw_branch < 0 && _sw_eof_lists[$cs] == 0\n"
                                      : "break if _sw_branch < 0\n");
  sw_exec_write_event (exec, SW_RECORD_EOF, "$cs", FALSE);
  if (lowered->has_eof_actions)
    {
      open_block (writer, "if _sw_branch < 0");
      write_list (exec, tables, SW_PHASE_EOF, "_sw_eof_lists[$cs]");
      sw_writer_add (writer, "break unless _sw_leave\n");
      close_block (writer, "end");
    }
}

static void
write_arrival (SwExec *exec, const SwTables *tables)
{
  SwWriter *writer = exec->writer;

  open_block (writer, "unless _sw_leave");
  if (exec->keeps_source)
    sw_writer_add (writer, "_sw_source = $cs\n");
  sw_writer_add (writer, "$cs = _sw_targets[_sw_branch]\n");
  write_list (exec, tables, SW_PHASE_TRANSITION, "_sw_move_lists[_sw_branch]");
  close_block (writer, "end");

  if (exec->lowered->has_to_actions)
    {
      open_block (writer, "until _sw_leave == :exit");
      sw_writer_add (writer, "_sw_leave = nil\n");
      write_list (exec, tables, SW_PHASE_TO_STATE, "_sw_to_lists[$cs]");
      sw_writer_add (writer, "break unless _sw_leave\n");
      close_block (writer, "end");
    }
  sw_writer_add (writer, "if _sw_leave\n"
                         "  break if _sw_leave == :exit\n"
                         "  _sw_leave = nil\n"
                         "end\n");
  write_error_test (exec);
  sw_writer_add (writer, "_sw_ended = $steps_to_end\n");
}

void
sw_ruby_write_exec (SwExec *exec)
{
  SwWriter *writer = exec->writer;
  g_auto (SwTables) tables;

  sw_tables_init (&tables, exec);
  exec->write_jump = write_jump;
  exec->write_exit = write_exit;
  sw_writer_set (writer, "action_begin", "begin");
  sw_writer_set (writer, "action_end", "end");
  if (exec->has_no_end)
    sw_writer_set (writer, "steps_to_end", "($p += 1).nil?");
  else
    sw_writer_set (writer, "steps_to_end", "($p += 1) == $pe");

  write_tables (exec, &tables);
  open_block (writer, "begin");
  write_table_names (exec, &tables);
  sw_writer_add (writer, "_sw_leave = _sw_source = nil\n");
  sw_writer_add_template (writer,
                          exec->has_no_end ? "_sw_ended = false\n" : "_sw_ended = $p == $pe\n");
  if (exec->machine->interface.getkey == NULL)
    sw_writer_add (writer, "_sw_is_string = !_sw_ended && ::String === $data\n");
  if (exec->records)
    sw_writer_add (writer, "$record_enter\n");

  open_block (writer, "while true");
  open_block (writer, "unless _sw_ended");
  write_error_test (exec);
  write_step (exec, &tables);
  close_block (writer, "else");
  sw_writer_indent (writer, 1);
  write_end (exec, &tables);
  close_block (writer, "end");
  write_arrival (exec, &tables);
  close_block (writer, "end");

  sw_exec_write_event (exec, SW_RECORD_EXIT, "$cs", FALSE);
  if (exec->records)
    {
      close_block (writer, "ensure");
      sw_writer_indent (writer, 1);
      sw_writer_add (writer, "_sw_call.leave($p, $cs) if _sw_call\n");
    }
  close_block (writer, "end");
}
