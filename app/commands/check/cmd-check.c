/* `statewalk check`: prints the findings of each file. */
#include "app/cli/file-options.h"
#include "app/cli/program.h"
#include "app/cli/report.h"
#include "app/commands/check/fix-file.h"
#include "app/commands/check/print-finding.h"
#include "app/commands/commands.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  SwFileOptions file;
  SwFixFlags fix;
  gboolean with_notes;
  gboolean as_json;
} Options;

static void
print_summary (const SwReport *report)
{
  guint n_errors = sw_report_count (report, SW_SEVERITY_ERROR);
  guint n_faults = sw_report_count (report, SW_SEVERITY_WARNING);
  guint n_notes = report->findings->len - n_faults;
  g_autoptr (GString) counts = g_string_new (NULL);

  if (n_errors > 0)
    g_string_append_printf (counts, ngettext ("%u error, ", "%u errors, ", n_errors), n_errors);
  g_string_append_printf (counts, ngettext ("%u warning", "%u warnings", n_faults - n_errors),
                          n_faults - n_errors);
  if (n_notes > 0)
    g_string_append_printf (counts, ngettext (", %u note", ", %u notes", n_notes), n_notes);
  fflush (stdout);
  sw_print_line (stderr, SW_STYLE_DIM, "%s: %s", report->compilation->source->path, counts->str);
}

/* A file that several grammars include has each of its faults told once. told maps the place of
 * each to the path of the grammar that it was told for. */
static void
drop_repeats (SwReport *report, const char *grammar, GHashTable *told)
{
  for (guint i = report->findings->len; i-- > 0;)
    {
      const SwFinding *finding = report->findings->pdata[i];
      const SwSource *source = finding->span.source;

      if (source == NULL || source == report->compilation->source)
        continue;

      g_autofree char *path = g_canonicalize_filename (source->path, NULL);
      g_autofree char *place = g_strdup_printf ("%u %u %u %s", finding->kind, finding->severity,
                                                finding->span.start, path);

      if (!g_hash_table_contains (told, place))
        g_hash_table_insert (told, g_steal_pointer (&place), (gpointer) grammar);
      else if (g_hash_table_lookup (told, place) != grammar)
        g_ptr_array_remove_index (report->findings, i);
    }
}

static SwExit
check_file (const Options *options, const char *path, GHashTable *told)
{
  g_autoptr (SwCompilation) compilation =
      sw_file_options_load (&options->file, path, SW_ORIGINS_NONE);
  SwCheckOptions check = { .with_notes = options->with_notes, .limits = sw_program_get_limits () };
  g_autoptr (SwReport) report = NULL;

  if (compilation == NULL)
    return SW_EXIT_ERROR;
  /* A quirk comes back as a finding, where a comment can silence it. */
  for (guint i = 0; i < compilation->diagnostics->len; i++)
    {
      const SwDiagnostic *diagnostic = compilation->diagnostics->pdata[i];

      if (diagnostic->cause != SW_CAUSE_QUIRK)
        sw_report (stderr, diagnostic->severity, diagnostic->span, diagnostic->message);
    }

  report = sw_check (compilation, &check);
  drop_repeats (report, path, told);
  if (!sw_fix_report (&report, &options->fix, &check, NULL, NULL,
                      options->as_json ? stderr : stdout))
    return SW_EXIT_ERROR;
  sw_compilation_unref (compilation);
  compilation = sw_compilation_ref (report->compilation);
  if (!options->as_json && report->findings->len > 0)
    sw_print_file_heading (compilation);
  for (guint i = 0; i < report->findings->len; i++)
    if (options->as_json)
      sw_print_finding_as_json (report->findings->pdata[i], compilation->machine);
    else
      sw_print_finding (report->findings->pdata[i], compilation->machine);
  for (guint i = 0; i < report->unchecked->len; i++)
    {
      const SwDiagnostic *unchecked = report->unchecked->pdata[i];

      if (options->as_json)
        sw_print_unchecked_as_json (unchecked);
      else
        sw_report (stdout, SW_SEVERITY_NOTE, unchecked->span, unchecked->message);
    }
  if (!options->as_json && report->findings->len > 0)
    print_summary (report);
  if (!options->as_json)
    sw_print_untried_edits (report, &options->fix);
  return sw_report_count (report, SW_SEVERITY_WARNING) > 0 ? SW_EXIT_FAILED : SW_EXIT_OK;
}

int
sw_cmd_check (int argc G_GNUC_UNUSED, char **argv)
{
  Options options = { .file.is_quiet = TRUE };
  const GOptionEntry entries[] = {
    { "all", 0, 0, G_OPTION_ARG_NONE, &options.with_notes,
      N_ ("Show notes too: findings that are unlikely to matter"), NULL },
    { "json", 0, 0, G_OPTION_ARG_NONE, &options.as_json, N_ ("Print one JSON object a line"),
      NULL },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context =
      sw_command_new ("check", _ ("FILE…"),
                      _ ("Find faults in a machine, each with an input that shows it."), entries);
  g_auto (GStrv) paths = NULL;
  g_autoptr (GHashTable) told = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  SwCompileOptions compile;
  SwExit status = SW_EXIT_ERROR;

  sw_fix_flags_add (&options.fix, context);
  sw_file_options_add (&options.file, context);
  paths = sw_command_parse (context, argv, 1, G_MAXUINT);
  if (options.as_json)
    sw_program_speak_english ();
  if (paths != NULL && sw_file_options_resolve (&options.file, &compile))
    {
      status = SW_EXIT_OK;
      for (guint i = 0; paths[i] != NULL; i++)
        {
          SwExit own = check_file (&options, paths[i], told);

          status = MAX (status, own);
        }
    }
  sw_file_options_clear (&options.file);
  return status;
}
