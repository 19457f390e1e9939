/* `statewalk trace`: prints each step through an input, then the verdict. */
#include "app/cli/file-options.h"
#include "app/cli/input-options.h"
#include "app/cli/program.h"
#include "app/cli/report.h"
#include "app/commands/commands.h"
#include "app/commands/trace-json.h"
#include "app/commands/trace-text.h"

#include <glib/gi18n-lib.h>
#include <unistd.h>

static void
print_steps (SwRun *run, const SwTranscript *transcript, SwTraceText *printer, SwTraceJson *json)
{
  guint n_buffers = 0;
  const SwStep *step;

  if (json == NULL)
    sw_trace_text_print_heading (printer);
  /* Taking the lock for each line would be a quarter of the work. */
  flockfile (stdout);
  while (!ferror (stdout) && (step = sw_run_step (run)) != NULL)
    {
      gboolean begins_buffer = transcript != NULL && !step->is_eof
                               && sw_transcript_pass_boundaries (transcript, step->p, &n_buffers);

      if (json != NULL)
        sw_trace_json_print_step (json, step, sw_run_get_config (run), begins_buffer);
      else
        sw_trace_text_print_step (printer, step, sw_run_get_config (run), begins_buffer);
      if (sw_run_is_waiting (run))
        fflush (stdout);
    }
  funlockfile (stdout);
}

static int
trace (const SwInputOptions *input, const SwSpec *spec, gboolean is_summary, gboolean is_json)
{
  const SwRunSetup *setup = &input->setup;
  static char buffer[1 << 16];
  g_autoptr (SwRun) run = sw_run_new (setup);
  g_autoptr (SwTraceJson) json = is_json ? sw_trace_json_new (setup->effects) : NULL;
  g_autoptr (SwTraceText) printer = is_json ? NULL : sw_trace_text_new (setup, spec);
  const SwResult *result;

  if (!isatty (STDOUT_FILENO))
    setvbuf (stdout, buffer, _IOFBF, sizeof buffer);
  sw_input_read_ahead (setup->input);
  if (is_summary)
    sw_run_finish (run, NULL);
  else
    print_steps (run, setup->transcript, printer, json);
  result = sw_run_get_result (run);
  if (fflush (stdout) != 0 || result == NULL)
    return SW_EXIT_ERROR;
  if (result->error != NULL)
    return sw_fail_with_error (result->error);
  sw_run_drain (run);
  if (json != NULL)
    sw_trace_json_print_result (json, result, input->assumed);
  else
    sw_trace_text_print_result (printer, result, input->assumed);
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
    { "json", 0, 0, G_OPTION_ARG_NONE, &is_json, N_ ("Print one JSON object a line"), NULL },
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
  if (is_json)
    sw_program_speak_english ();
  compilation = sw_file_options_load (&file, arguments[0], SW_ORIGINS_NONE);
  if (compilation == NULL)
    return SW_EXIT_ERROR;
  if (!sw_input_options_open (&input, compilation, file.entry != NULL, TRUE, &error))
    return error->domain == G_OPTION_ERROR ? sw_command_fail_usage ("%s", error->message)
                                           : sw_fail_with_error (error);
  return trace (&input, compilation->spec, is_summary, is_json);
}
