/* `statewalk check`: prints the findings of files and folders, or keeps them in a baseline. */
#include "app/cli/file-options.h"
#include "app/cli/program.h"
#include "app/cli/report.h"
#include "app/commands/check/check-output.h"
#include "app/commands/check/run-tasks.h"
#include "app/commands/commands.h"
#include "engine/check/project/baseline.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  SwFileOptions file;
  SwCheckOptions check;
  SwFixFlags fix;
  SwCheckFormat format;
  char *format_name;
  gboolean as_json;
  GStrv ignored;
  GStrv excludes;
  char *baseline_path;
  gboolean updates_baseline;

  gboolean has_folder;
  SwBaseline *baseline;
  SwCheckOutput *output;
} Command;

static void
command_clear (Command *command)
{
  sw_file_options_clear (&command->file);
  g_free (command->format_name);
  g_strfreev (command->ignored);
  g_strfreev (command->excludes);
  g_free (command->baseline_path);
  g_clear_pointer (&command->baseline, sw_baseline_free);
  g_clear_pointer (&command->output, sw_check_output_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Command, command_clear)

static GStrv
parse (Command *command, char **argv)
{
  const GOptionEntry entries[] = {
    { "all", 0, 0, G_OPTION_ARG_NONE, &command->check.with_notes,
      N_ ("Show notes too: findings that are unlikely to matter"), NULL },
    { "ignore", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &command->ignored,
      N_ ("Leave out the findings of these kinds"), N_ ("KIND,…") },
    { "exclude", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &command->excludes,
      N_ ("Pass over the files and folders that match"), N_ ("PATTERN") },
    { "baseline", 0, 0, G_OPTION_ARG_FILENAME, &command->baseline_path,
      N_ ("Report only the findings that this file does not list"), N_ ("PATH") },
    { "update-baseline", 0, 0, G_OPTION_ARG_NONE, &command->updates_baseline,
      N_ ("Write the findings to the baseline instead"), NULL },
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &command->format_name,
      N_ ("How to print the findings"), "text|json|sarif|github" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &command->as_json, N_ ("Print one JSON object a line"),
      NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context =
      sw_command_new ("check", _ ("FILE|FOLDER…"),
                      _ ("Find faults in a machine, each with an input that shows it."), entries);

  sw_fix_flags_add (&command->fix, context);
  sw_file_options_add (&command->file, context);
  return sw_command_parse (context, argv, 1, G_MAXUINT);
}

static gboolean
fail_with_kinds (const char *name)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (SwFindingKind kind = 0; kind < SW_N_FINDING_KINDS; kind++)
    g_string_append_printf (names, "%s%s", kind > 0 ? ", " : "", sw_finding_kind_get_name (kind));
  sw_command_fail_usage (_ ("there is no kind of finding “%s”; the kinds are: %s"), name,
                         names->str);
  return FALSE;
}

static gboolean
read_ignored (Command *command)
{
  g_autofree char *list = command->ignored != NULL ? g_strjoinv (",", command->ignored) : NULL;
  g_auto (GStrv) names = g_strsplit_set (list != NULL ? list : "", ", ", -1);

  for (guint i = 0; names[i] != NULL; i++)
    {
      SwFindingKind kind = sw_finding_kind_from_name (names[i]);

      if (kind < SW_N_FINDING_KINDS)
        command->check.ignored_kinds |= 1U << kind;
      else if (*names[i] != '\0')
        return fail_with_kinds (names[i]);
    }
  return TRUE;
}

static gboolean
read_options (Command *command, GStrv paths)
{
  static const char *const formats[] = { "text", "json", "sarif", "github", NULL };
  int format = sw_command_choose_format (formats, command->format_name, command->as_json);

  if (format < 0)
    return FALSE;
  command->format = (SwCheckFormat) format;
  for (guint i = 0; paths[i] != NULL; i++)
    command->has_folder |= g_file_test (paths[i], G_FILE_TEST_IS_DIR);
  if (command->updates_baseline && command->baseline_path == NULL)
    sw_command_fail_usage (_ ("--update-baseline needs --baseline PATH"));
  else if (command->fix.applies && sw_command_get_patterns ()->len > 0)
    sw_command_fail_usage (_ ("--fix edits a file, so it takes no --regex"));
  else if (command->has_folder && (command->file.spec != NULL || command->file.entry != NULL))
    sw_command_fail_usage (_ ("--spec and --entry name a part of a file, so they take no folder"));
  else
    return read_ignored (command);
  return FALSE;
}

static gboolean
load_baseline (Command *command)
{
  g_autoptr (GError) error = NULL;

  if (command->baseline_path == NULL)
    return TRUE;
  command->baseline = sw_baseline_load (command->baseline_path, command->updates_baseline,
                                        command->check.limits, &error);
  if (command->baseline == NULL)
    {
      sw_fail_with_error (error);
      return FALSE;
    }
  command->check.is_known = sw_baseline_has;
  command->check.known_data = command->baseline;
  command->check.keeps_apart = command->updates_baseline;
  return TRUE;
}

static void
on_task_done (SwCompilation *compilation, SwReport *report, gpointer user_data)
{
  Command *command = user_data;

  if (sw_check_output_add_diagnostics (command->output, compilation->diagnostics))
    sw_file_options_note_host (&command->file, compilation);
  if (report == NULL)
    return;
  if (command->updates_baseline)
    {
      sw_baseline_add_report (command->baseline, report);
      for (guint i = 0; i < report->findings->len; i++)
        ((SwFinding *) report->findings->pdata[i])->is_known = TRUE;
    }
  sw_check_output_add_report (command->output, report);
  if (command->format == SW_CHECK_TEXT)
    sw_print_untried_edits (report, &command->fix);
}

static SwCheckTotals
run_plan (Command *command, const SwCheckPlan *plan)
{
  SwTaskRunner runner = {
    .check = command->check,
    .fix = command->fix,
    .wants_edits = !command->updates_baseline,
    .fix_stream = command->format == SW_CHECK_TEXT ? stdout : stderr,
    .on_done = on_task_done,
    .user_data = command,
  };
  gboolean has_run;
  SwCheckTotals totals;

  sw_check_output_add_diagnostics (command->output, plan->diagnostics);
  has_run = sw_run_check_tasks (&runner, plan->tasks);
  totals = sw_check_output_finish (command->output);
  totals.has_failed |= !has_run;
  return totals;
}

static int
save_baseline (const Command *command, const SwCheckPlan *plan, const SwCheckTotals *totals)
{
  g_autoptr (GError) error = NULL;
  SwBaselineChange change;

  if (totals->has_failed)
    return sw_fail (_ ("%s was not written, since not all could be checked; mend the errors, or "
                       "pass over their files with --exclude"),
                    command->baseline_path);
  if (!sw_baseline_save (command->baseline, plan->whole_files, command->check.ignored_kinds,
                         &change, &error))
    return sw_fail_with_error (error);
  sw_print_line (stderr, SW_STYLE_DIM,
                 ngettext ("%s: %u finding (%u added, %u removed)",
                           "%s: %u findings (%u added, %u removed)", change.n_findings),
                 command->baseline_path, change.n_findings, change.n_added, change.n_removed);
  return SW_EXIT_OK;
}

static void
print_totals (const SwCheckTotals *totals)
{
  g_autofree char *counts = sw_dup_counts (totals->n_new);
  g_autoptr (GString) line = g_string_new (NULL);

  g_string_printf (
      line, ngettext ("Checked %u machine: %s", "Checked %u machines: %s", totals->n_machines),
      totals->n_machines, counts);
  if (totals->has_known)
    g_string_append (line, _ (", besides those in the baseline"));
  sw_print_line (stderr, SW_STYLE_DIM, "%s", line->str);
}

int
sw_cmd_check (int argc G_GNUC_UNUSED, char **argv)
{
  g_auto (Command) command = { .check.limits = sw_program_get_limits () };
  g_auto (GStrv) paths = parse (&command, argv);
  g_autoptr (SwCheckPlan) plan = NULL;
  SwCompileOptions compile;
  SwCheckTotals totals;

  if (paths == NULL || !read_options (&command, paths)
      || !sw_file_options_resolve (&command.file, &compile) || !load_baseline (&command))
    return SW_EXIT_ERROR;
  compile.overlays = sw_command_get_patterns ();
  command.output = sw_check_output_new (command.format, command.baseline != NULL);
  plan = sw_check_plan_new ((const char *const *) paths, (const char *const *) command.excludes,
                            &compile, command.fix.applies);
  totals = run_plan (&command, plan);

  if (command.updates_baseline)
    return save_baseline (&command, plan, &totals);
  if (command.format != SW_CHECK_JSON && totals.n_machines > 0
      && (command.has_folder || command.baseline != NULL))
    print_totals (&totals);
  if (totals.has_failed)
    return SW_EXIT_ERROR;
  return totals.n_new[SW_SEVERITY_WARNING] + totals.n_new[SW_SEVERITY_ERROR] > 0 ? SW_EXIT_FAILED
                                                                                 : SW_EXIT_OK;
}
