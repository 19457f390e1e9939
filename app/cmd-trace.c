/* `statewalk trace`: prints each step through an input, then the verdict. */
#include "app/commands.h"
#include "app/file-options.h"
#include "app/input-options.h"
#include "app/program.h"
#include "app/report.h"
#include "app/trace-json.h"
#include "engine/machine/describe.h"

#include <glib/gi18n-lib.h>

#define KEY_WIDTH 5
#define MAX_COLUMN_WIDTH 24

/* The steps for people, in columns. */
typedef struct
{
  const SwRunSetup *setup;
  const SwMachine *machine;
  GString *line;
  glong p_width;
  glong key_width;
  glong state_width;
  const char *styles[SW_STYLE_ERROR + 1];
} Table;

/* Pads what has been appended since start. */
static void
pad (GString *line, gsize start, glong width)
{
  for (glong n = g_utf8_strlen (line->str + start, (gssize) (line->len - start)); n < width; n++)
    g_string_append_c (line, ' ');
}

static void
append_offset (GString *line, gint64 offset, glong width)
{
  char digits[24];
  char *at = digits + sizeof digits;

  for (guint64 rest = (guint64) MAX (offset, 0); at == digits + sizeof digits || rest > 0;
       rest /= 10)
    *--at = (char) ('0' + rest % 10);
  pad (line, line->len, width - (digits + sizeof digits - at));
  g_string_append_len (line, at, digits + sizeof digits - at);
}

static void
append_state (const Table *table, guint32 state, glong width)
{
  gsize start = table->line->len;

  if (state == table->machine->error && (state != 0 || table->machine->reads != SW_READS_KEYS))
    g_string_append (table->line, _ ("error"));
  else if (table->machine->reads == SW_READS_KEYS)
    append_offset (table->line, state, 0);
  else
    sw_describe_state (table->line, table->machine, state);
  pad (table->line, start, width);
}

static void
begin_table (Table *table)
{
  const SwMachine *machine = table->machine;
  GString *line = table->line;

  append_offset (line, sw_input_get_length (table->setup->input), 0);
  table->p_width = MAX ((glong) line->len, 4);
  table->key_width = KEY_WIDTH;
  table->state_width = 2;
  for (guint32 i = machine->reads == SW_READS_KEYS ? machine->n_states - 1 : 0;
       i < machine->n_states; i++)
    {
      g_string_truncate (line, 0);
      append_state (table, i, 0);
      table->state_width =
          CLAMP (g_utf8_strlen (line->str, -1), table->state_width, MAX_COLUMN_WIDTH);
    }
  for (guint32 i = 0; i < machine->n_key_names; i++)
    table->key_width =
        CLAMP (g_utf8_strlen (machine->key_names[i].name, -1), table->key_width, MAX_COLUMN_WIDTH);
  for (guint i = 0; i < G_N_ELEMENTS (table->styles); i++)
    table->styles[i] = sw_style (stdout, i);

  g_string_printf (line, "%s%*s  ", table->styles[SW_STYLE_DIM], (int) table->p_width, "p");
  g_string_append (line, _ ("key"));
  pad (line, line->len, table->key_width - g_utf8_strlen (_ ("key"), -1));
  printf ("%s  cs%s\n", line->str, table->styles[SW_STYLE_PLAIN]);
}

/* What an action does follows it in brackets. */
static void
append_events (const Table *table, const SwStep *step)
{
  const SwEffects *effects = table->setup->effects;
  GString *line = table->line;
  const char *separator = "  ";
  gboolean is_open = FALSE;

  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    {
      gboolean is_inner = event->effect != NULL
                          || (event->kind == SW_EVENT_ANSWER
                              && effects->choices[event->index].kind != SW_CHOICE_CONDITION);

      if (event->kind == SW_EVENT_MOVE && event->effect == NULL && event->to == event->from - 1)
        continue;
      g_string_append (line, is_open && !is_inner ? ")" : "");
      g_string_append (line, is_inner && !is_open ? " (" : separator);
      sw_describe_event (line, event, effects, table->setup->input);
      separator = ", ";
      is_open = is_inner;
    }
  g_string_append (line, is_open ? ")" : "");
}

static void
print_step (const Table *table, const SwStep *step, gboolean begins_buffer)
{
  gboolean is_skip = step->edge != SW_NONE && table->machine->edges[step->edge].is_skip;
  gboolean has_more = is_skip || step->n_events > 0;
  gboolean fails = sw_step_fails (step, table->machine);
  GString *line = table->line;
  gsize start;

  if (begins_buffer)
    printf ("%s%*s  %s%s\n", table->styles[SW_STYLE_DIM], (int) table->p_width, "--",
            _ ("next buffer"), table->styles[SW_STYLE_PLAIN]);
  g_string_assign (line, fails ? table->styles[SW_STYLE_ERROR] : "");
  append_offset (line, step->p, table->p_width);
  g_string_append (line, "  ");
  start = line->len;
  if (step->is_eof)
    g_string_append (line, "EOF");
  else
    sw_describe_key (line, table->machine, step->key);
  pad (line, start, table->key_width);
  g_string_append (line, "  ");
  append_state (table, step->cs, table->state_width);
  g_string_append (line, " → ");
  append_state (table, step->target, has_more ? table->state_width : 0);
  g_string_append (line, fails ? table->styles[SW_STYLE_PLAIN] : "");
  if (is_skip)
    g_string_append_printf (line, "  %s", _ ("skipped"));
  append_events (table, step);
  if (step->next != step->target)
    {
      g_string_append (line, " ⇢ ");
      append_state (table, step->next, 0);
    }
  g_string_append_c (line, '\n');
  fwrite (line->str, 1, line->len, stdout);
}

static void
print_how_to_answer (const SwChoice *choice)
{
  if (choice->kind == SW_CHOICE_ENCODING)
    puts (_ ("Answer with --encoding bytes, signed-bytes, utf-8 or utf-16."));
  else if (choice->kind == SW_CHOICE_STATE)
    printf (_ ("Answer with --assume %s=STATE, a number or an entry point.\n"), choice->id);
  else if (choice->kind == SW_CHOICE_OFFSET)
    printf (_ ("Answer with --assume %s=OFFSET, such as 12, or +3 from p.\n"), choice->id);
  else
    printf (_ ("Answer with --assume %s=yes or --assume %s=no.\n"), choice->id, choice->id);
}

static void
print_result (const Table *table, const SwResult *result)
{
  const SwRunSetup *setup = table->setup;
  g_autofree char *description = sw_result_describe (result, setup->effects, setup->input);
  SwStyle style = result->verdict == SW_VERDICT_ACCEPTED    ? SW_STYLE_GOOD
                  : result->verdict == SW_VERDICT_UNDECIDED ? SW_STYLE_WARNING
                                                            : SW_STYLE_ERROR;

  g_string_truncate (table->line, 0);
  append_state (table, result->cs, 0);
  sw_print_styled (stdout, style, "%s", sw_verdict_get_title (result->verdict));
  printf (": p = %" G_GINT64_FORMAT ", pe = %" G_GINT64_FORMAT ", cs = %s\n", result->p, result->pe,
          table->line->str);
  if (result->span.source != NULL && result->verdict >= SW_VERDICT_STUCK)
    sw_report (stdout, SW_SEVERITY_NOTE, result->span, description);
  else if (*description != '\0')
    puts (description);
  if (result->choice != SW_NONE)
    print_how_to_answer (&setup->effects->choices[result->choice]);
  else if (result->stop == SW_STOP_BREAK && result->p < result->pe && setup->script == NULL
           && result->verdict != SW_VERDICT_REJECTED)
    puts (_ ("With --resume, the machine is entered again after each fbreak."));
}

static void
print_steps (SwRun *run, Table *table, SwTraceJson *json)
{
  const SwScript *script = table->setup->script;
  guint n_buffers = 0;
  const SwStep *step;

  if (json == NULL)
    begin_table (table);
  while (!ferror (stdout) && (step = sw_run_step (run)) != NULL)
    {
      gboolean begins_buffer = script != NULL && !step->is_eof
                               && sw_script_pass_boundaries (script, step->p, &n_buffers);

      if (json != NULL)
        sw_trace_json_print_step (json, step, sw_run_get_config (run), begins_buffer);
      else
        print_step (table, step, begins_buffer);
      if (sw_run_is_waiting (run))
        fflush (stdout);
    }
}

static int
trace (const SwRunSetup *setup, gboolean is_summary, gboolean is_json)
{
  g_autoptr (SwRun) run = sw_run_new (setup);
  g_autoptr (SwTraceJson) json = is_json ? sw_trace_json_new (setup->effects) : NULL;
  g_autoptr (GString) line = g_string_new (NULL);
  Table table = { setup, setup->effects->machine, .line = line };
  const SwResult *result;

  if (is_summary)
    sw_run_finish (run, NULL);
  else
    print_steps (run, &table, json);
  result = sw_run_get_result (run);
  if (fflush (stdout) != 0 || result == NULL)
    return SW_EXIT_ERROR;
  if (result->error != NULL)
    return sw_fail_with_error (result->error);
  sw_run_drain (run);
  if (json != NULL)
    sw_trace_json_print_result (json, result);
  else
    print_result (&table, result);
  return result->verdict == SW_VERDICT_ACCEPTED    ? SW_EXIT_OK
         : result->verdict == SW_VERDICT_UNDECIDED ? SW_EXIT_UNDECIDED
                                                   : SW_EXIT_FAILED;
}

int
sw_cmd_trace (int argc G_GNUC_UNUSED, char **argv)
{
  g_auto (SwFileOptions) file = { 0 };
  g_auto (SwInputOptions) input = { 0 };
  gboolean is_summary = FALSE;
  gboolean is_json = FALSE;
  const GOptionEntry entries[] = {
    { "summary", 0, 0, G_OPTION_ARG_NONE, &is_summary, N_ ("Print the result alone"), NULL },
    { "json", 0, 0, G_OPTION_ARG_NONE, &is_json, N_ ("Print one JSON object per line"), NULL },
    { NULL },
  };
  g_autoptr (GOptionContext) context = sw_command_new (
      "trace", _ ("FILE INPUT"), _ ("Print each step through an input, then the verdict"), entries);
  g_autoptr (SwCompilation) compilation = NULL;
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) arguments = NULL;

  sw_input_options_add (&input, context);
  sw_file_options_add (&file, context);
  arguments = sw_command_parse (context, argv, 1, 1);
  if (arguments == NULL)
    return SW_EXIT_ERROR;
  compilation = sw_file_options_load (&file, arguments[0], SW_ORIGINS_NONE);
  if (compilation == NULL)
    return SW_EXIT_ERROR;
  if (!sw_input_options_open (&input, compilation->machine, compilation->start,
                              sw_program_get_limits (), TRUE, &error))
    return error->domain == G_OPTION_ERROR ? sw_command_fail_usage ("%s", error->message)
                                           : sw_fail_with_error (error);
  if (input.notice != NULL)
    sw_report (stderr, SW_SEVERITY_NOTE, (SwSpan){ 0 }, input.notice);
  return trace (&input.setup, is_summary, is_json);
}
