#include "engine/emit/stand-in.h"

#include "engine/emit/host-uses.h"
#include "engine/emit/recorder/recorder.h"
#include "engine/emit/stand-in-host.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The options of write statements. All but nocs hold for the rest of their specification. */
typedef enum
{
  OPTION_NO_PREFIX = 1 << 0,
  OPTION_NO_ERROR = 1 << 1,
  OPTION_NO_FINAL = 1 << 2,
  OPTION_NO_ENTRY = 1 << 3,
  OPTION_NO_END = 1 << 4,
  OPTION_NO_CS = 1 << 5,
} Option;

typedef struct
{
  const SwStandInOptions *options;
  const SwStandInHost *host;
  SwWriter *writer;
  const SwSegment *segments;
  guint n_segments;
  GArray *code;       /* of SwSpan: all host text, and the code of each action in use */
  guint n_execs;      /* so far */
  SwExec exec;        /* for the present statement */
  guint flags;        /* of Option, for the present statement */
  gboolean is_inline; /* the last thing written was a number inside a line of host text */
} StandIn;

static void
write_data (StandIn *stand_in)
{
  const SwMachine *machine = stand_in->exec.machine;
  const SwStandInHost *host = stand_in->host;

  if (host->before_data != NULL)
    sw_writer_add_file (stand_in->writer, host->before_data);
  host->write_constant (stand_in->writer, "", "start", machine->start);
  if ((stand_in->flags & OPTION_NO_FINAL) == 0)
    host->write_constant (stand_in->writer, "", "first_final", machine->first_final);
  if ((stand_in->flags & OPTION_NO_ERROR) == 0)
    host->write_constant (stand_in->writer, "", "error", (gint32) machine->error);
  if ((stand_in->flags & OPTION_NO_ENTRY) == 0)
    for (guint32 i = 0; i < machine->n_entries; i++)
      host->write_constant (stand_in->writer, "en_", machine->entries[i].name,
                            machine->entries[i].state);
}

static void
write_exports (StandIn *stand_in)
{
  const SwMachine *machine = stand_in->exec.machine;

  for (guint32 i = 0; i < machine->n_key_names; i++)
    if (machine->key_names[i].is_exported)
      stand_in->host->write_export (stand_in->writer, &machine->alphabet, &machine->key_names[i]);
}

void
sw_stand_in_write_resets (SwExec *exec, gboolean sets_cs)
{
  const SwMachine *machine = exec->machine;

  if (sets_cs)
    sw_writer_add (exec->writer, "$cs = %u;\n", machine->start);
  if (sw_machine_has_piece (machine, SW_PIECE_FCALL)
      || sw_machine_has_piece (machine, SW_PIECE_FRET))
    sw_writer_add (exec->writer, "$top = 0;\n");
  if (machine->n_patterns > 0)
    sw_writer_add (exec->writer, "$ts = $none;\n$te = $none;\n$act = 0;\n");
}

static void
write_init (StandIn *stand_in)
{
  stand_in->host->write_init (&stand_in->exec, (stand_in->flags & OPTION_NO_CS) == 0);
}

static void
write_exec (StandIn *stand_in)
{
  SwExec *exec = &stand_in->exec;
  g_autoptr (SwLowered) lowered = sw_lower (
      exec->machine, exec->style >= SW_CODE_STYLE_G0 ? SW_FALLBACK_GOTOS : SW_FALLBACK_TABLES);

  exec->lowered = lowered;
  exec->keeps_source = sw_machine_has_piece (exec->machine, SW_PIECE_FCURS);
  sw_writer_set (exec->writer, "labels", "_sw%u_", ++stand_in->n_execs);
  sw_writer_begin_labels (exec->writer);
  stand_in->host->write_exec (exec, stand_in->code);
  exec->lowered = NULL;
}

static void
write_start (StandIn *stand_in)
{
  sw_writer_add (stand_in->writer, "%u", stand_in->exec.machine->start);
}

static void
write_first_final (StandIn *stand_in)
{
  sw_writer_add (stand_in->writer, "%u", stand_in->exec.machine->first_final);
}

static void
write_error (StandIn *stand_in)
{
  sw_writer_add (stand_in->writer, "%d", (gint32) stand_in->exec.machine->error);
}

typedef struct
{
  const char *name;
  void (*write) (StandIn *stand_in);
  gboolean is_inline;
} Command;

static const Command *
find_command (const char *name)
{
  static const Command commands[] = {
    { "data", write_data, FALSE },  { "exports", write_exports, FALSE },
    { "init", write_init, FALSE },  { "exec", write_exec, FALSE },
    { "start", write_start, TRUE }, { "first_final", write_first_final, TRUE },
    { "error", write_error, TRUE },
  };

  for (guint i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_str_equal (commands[i].name, name))
      return &commands[i];
  return NULL;
}

/* 0 if the command has no such option. */
static guint
find_option (const char *command, const char *name)
{
  static const struct
  {
    const char *command;
    const char *name;
    Option option;
  } options[] = {
    { "data", "noprefix", OPTION_NO_PREFIX }, { "data", "noerror", OPTION_NO_ERROR },
    { "data", "nofinal", OPTION_NO_FINAL },   { "data", "noentry", OPTION_NO_ENTRY },
    { "exec", "noend", OPTION_NO_END },       { "init", "nocs", OPTION_NO_CS },
  };

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    if (g_str_equal (options[i].command, command) && g_str_equal (options[i].name, name))
      return options[i].option;
  return 0;
}

/* Makes host code the value of a variable. */
static void
capture_code (StandIn *stand_in, const char *name, const SwCode *code)
{
  gsize start = sw_writer_get_length (stand_in->writer);

  if (code != NULL)
    sw_exec_write_code (&stand_in->exec, &(SwSite){ 0 }, code);
  sw_writer_capture (stand_in->writer, name, start);
}

static void
capture_template (SwWriter *writer, const char *name, const char *format)
{
  gsize start = sw_writer_get_length (writer);

  sw_writer_add_template (writer, format);
  sw_writer_capture (writer, name, start);
}

static void
set_variables (StandIn *stand_in)
{
  const SwInterface *interface = &stand_in->exec.machine->interface;
  SwWriter *writer = stand_in->writer;

  /* The code of these statements can itself hold fpc and fc. */
  sw_writer_set (writer, "p", "p");
  sw_writer_set (writer, "key", "0");
  capture_code (stand_in, "access", interface->access);
  for (SwVariable i = 0; i < SW_N_VARIABLES; i++)
    {
      const char *name = sw_variable_get_name (i);

      capture_code (stand_in, "expression", interface->variables[i]);
      if (interface->variables[i] != NULL)
        capture_template (writer, name, stand_in->host->variable);
      else if (i == SW_VARIABLE_P || i == SW_VARIABLE_PE || i == SW_VARIABLE_EOF)
        sw_writer_set (writer, name, "%s", name);
      else
        sw_writer_set (writer, name, "$access%s", name);
    }

  capture_template (writer, "key", stand_in->host->key);
  capture_code (stand_in, "expression", interface->getkey);
  if (interface->getkey != NULL)
    sw_writer_set (writer, "key", "($expression)");
  sw_writer_set (writer, "none", "%s", stand_in->host->none);
}

static void
write_statement (StandIn *stand_in, const SwSegment *segment, const SwMachine *machine)
{
  const Command *command = find_command (segment->command);
  SwWriter *writer = stand_in->writer;

  stand_in->exec = (SwExec){
    .writer = writer,
    .machine = machine,
    .syntax = stand_in->host->get_syntax (),
    .style = stand_in->options->style,
    .has_no_end = (stand_in->flags & OPTION_NO_END) != 0,
    .records = stand_in->options->record,
    .has_host_code = TRUE,
    .write_user_action = sw_exec_write_host_action,
    .write_condition = sw_exec_write_host_condition,
    .prepush = machine->interface.prepush,
    .postpop = machine->interface.postpop,
  };
  if (!command->is_inline)
    sw_writer_leave_source (writer);
  set_variables (stand_in);
  sw_writer_set (writer, "prefix", "%s_", machine->name);
  if ((stand_in->flags & OPTION_NO_PREFIX) != 0)
    sw_writer_set (writer, "prefix", "%s", "");
  if (stand_in->options->record)
    sw_recorder_prepare (&stand_in->exec, stand_in->segments, stand_in->n_segments, segment);
  command->write (stand_in);
  sw_recorder_finish (&stand_in->exec);
  stand_in->is_inline = command->is_inline;
}

/* A write statement that gives a number must leave its line of host code whole. */
static void
write_host_text (StandIn *stand_in, SwSpan text)
{
  if (!stand_in->is_inline || text.source->text[text.start - 1] == '\n')
    sw_writer_enter_source (stand_in->writer, text);
  sw_writer_add_span (stand_in->writer, text);
  stand_in->is_inline = FALSE;
}

static void
write_segments (StandIn *stand_in, const SwSegment *segments, guint n_segments,
                SwMachine *const *machines)
{
  g_auto (SwIndices) spec_flags = { 0 };
  SwSpan opening = n_segments > 0 && segments->command == NULL ? segments->span : (SwSpan){ 0 };

  stand_in->segments = segments;
  stand_in->n_segments = n_segments;
  opening.start +=
      stand_in->host->write_head (stand_in->writer, opening, stand_in->options->record);
  for (const SwSegment *segment = segments; segment < segments + n_segments; segment++)
    {
      if (segment->command == NULL)
        {
          write_host_text (stand_in, segment == segments ? opening : segment->span);
          continue;
        }
      while (spec_flags.length <= segment->spec)
        sw_vector_push (&spec_flags, 0);
      stand_in->flags = spec_flags.items[segment->spec];
      for (guint i = 0; i < segment->n_options; i++)
        stand_in->flags |= find_option (segment->command, segment->options[i]);
      spec_flags.items[segment->spec] = stand_in->flags & ~(guint) OPTION_NO_CS;
      write_statement (stand_in, segment, machines[segment->spec]);
    }
  if (stand_in->options->record && stand_in->host->write_recorder != NULL)
    stand_in->host->write_recorder (stand_in->writer, stand_in->code);
}

static void
check_statement (const SwSegment *segment, const SwMachine *machine, GPtrArray *diagnostics)
{
  if (find_command (segment->command) == NULL)
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, segment->span,
                        _ ("cannot write “%s”; there are data, init, exec, exports, start, "
                           "first_final and error"),
                        segment->command);
  else if (machine == NULL)
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, segment->span,
                        _ ("there is nothing to write, since this specification has no "
                           "instantiation (:=)"));
  else
    for (guint i = 0; i < segment->n_options; i++)
      if (find_option (segment->command, segment->options[i]) == 0)
        sw_diagnostics_add (diagnostics, SW_SEVERITY_WARNING, segment->span,
                            _ ("“write %s” has no option “%s”"), segment->command,
                            segment->options[i]);
}

static void
check_private_tables (const GArray *code, const SwMachine *machine, GPtrArray *diagnostics)
{
  for (guint i = 0; i < code->len; i++)
    {
      SwSpan mention = sw_find_private_table (g_array_index (code, SwSpan, i), machine);
      g_autofree char *name = NULL;

      if (mention.source == NULL)
        continue;
      name = sw_span_dup_text (mention);
      sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, mention,
                          _ ("“%s” is one of Ragel's private tables, which Statewalk's code does "
                             "not have; generate this file with Ragel"),
                          name);
      return;
    }
}

/* Checks the write statements, and lists the host code. */
static void
survey (const SwSegment *segments, guint n_segments, SwMachine *const *machines, GArray *code,
        GPtrArray *diagnostics)
{
  g_autoptr (GPtrArray) written = g_ptr_array_new ();

  for (const SwSegment *segment = segments; segment < segments + n_segments; segment++)
    {
      SwMachine *machine = segment->command != NULL ? machines[segment->spec] : NULL;

      if (segment->command == NULL)
        g_array_append_val (code, segment->span);
      else
        check_statement (segment, machine, diagnostics);
      if (machine == NULL || g_ptr_array_find (written, machine, NULL))
        continue;
      g_ptr_array_add (written, machine);
      sw_lower_check (machine, diagnostics);
      for (guint32 i = 0; i < machine->n_actions; i++)
        if (machine->actions[i].is_used && machine->actions[i].code != NULL)
          g_array_append_vals (code, &machine->actions[i].code->span, 1);
    }
  for (guint i = 0; i < written->len; i++)
    check_private_tables (code, g_ptr_array_index (written, i), diagnostics);
}

static const SwStandInHost *
find_host (const SwStandInOptions *options, GPtrArray *diagnostics)
{
  if (options->host == SW_HOST_C)
    return sw_stand_in_get_c ();
  if (options->host != SW_HOST_RUBY)
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 },
                        _ ("Statewalk writes C, C++, Objective-C and Ruby, but not %s; use Ragel "
                           "for it, or “statewalk generate” for a standalone C parser"),
                        sw_host_get_title (options->host));
  else if (options->style >= SW_CODE_STYLE_G0)
    sw_diagnostics_add (diagnostics, SW_SEVERITY_ERROR, (SwSpan){ 0 },
                        _ ("as in Ragel, Ruby has no -G styles; use -T0, -T1, -F0 or -F1"));
  else
    return sw_stand_in_get_ruby ();
  return NULL;
}

gboolean
sw_emit_stand_in (GString *out, const SwSegment *segments, guint n_segments,
                  SwMachine *const *machines, const SwStandInOptions *options,
                  GPtrArray *diagnostics)
{
  const SwStandInHost *host = find_host (options, diagnostics);
  g_autoptr (GArray) code = g_array_new (FALSE, FALSE, sizeof (SwSpan));
  g_autoptr (SwWriter) writer = NULL;

  if (host == NULL)
    return FALSE;
  survey (segments, n_segments, machines, code, diagnostics);
  if (sw_diagnostics_find_error (diagnostics) != NULL)
    return FALSE;

  writer = sw_writer_new (options->no_line_directives ? NULL : host->line_directive,
                          options->output_path);
  sw_recorder_set_constants (writer);
  write_segments (&(StandIn){ .options = options, .host = host, .writer = writer, .code = code },
                  segments, n_segments, machines);
  sw_writer_finish (writer, out);
  return TRUE;
}

char *
sw_stand_in_dup_output_path (const char *input_path, SwHost host)
{
  const char *slash = strrchr (input_path, '/');
  const char *dot = strrchr (slash != NULL ? slash : input_path, '.');
  int length = (int) (dot != NULL ? (gsize) (dot - input_path) : strlen (input_path));
  const char *extension = g_strcmp0 (dot, ".rh") == 0 ? "h" : "c";

  return g_strdup_printf ("%.*s.%s", length, input_path, host == SW_HOST_RUBY ? "rb" : extension);
}
