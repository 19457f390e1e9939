/* `statewalk generate`: writes a standalone C parser and its header. */
#include "app/commands.h"
#include "app/file-options.h"
#include "app/program.h"
#include "app/report.h"
#include "engine/base/write-file.h"
#include "engine/check/check.h"
#include "engine/emit/standalone.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* Both are arrays in the parser's struct. */
#define MAX_ARRAY_SIZE (1 << 28)

typedef struct
{
  char *path;
  GString *text;
} Output;

static void
output_clear (Output *output)
{
  g_free (output->path);
  g_string_free (output->text, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Output, output_clear)

static gboolean
verify (SwCompilation *compilation)
{
  SwCheckOptions options = { .errors_only = TRUE, .limits = sw_program_get_limits () };
  g_autoptr (SwReport) report = sw_check (compilation, &options);

  for (guint i = 0; i < report->findings->len; i++)
    {
      const SwFinding *finding = g_ptr_array_index (report->findings, i);

      if (finding->severity == SW_SEVERITY_ERROR)
        sw_report (stderr, finding->severity, finding->span, finding->message);
    }
  for (guint i = 0; i < report->unchecked->len; i++)
    {
      const SwUnchecked *part = &g_array_index (report->unchecked, SwUnchecked, i);

      sw_report (stderr, SW_SEVERITY_WARNING, part->span, part->message);
    }
  if (sw_report_count (report, SW_SEVERITY_ERROR) == 0)
    return TRUE;
  sw_fail (_ ("no parser is written for a machine with errors; “statewalk check” shows an input "
              "for each"));
  return FALSE;
}

/* A checkout may have changed the line ends. */
static int
check_output (const Output *output)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = NULL;
  gsize length = 0;
  gsize kept = 0;

  if (!g_file_get_contents (output->path, &text, &length, &error)
      && !g_error_matches (error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
    return sw_fail_with_error (error);
  for (gsize i = 0; i < length; i++)
    if (text[i] != '\r' || text[i + 1] != '\n')
      text[kept++] = text[i];
  if (text != NULL && kept == output->text->len && memcmp (text, output->text->str, kept) == 0)
    return SW_EXIT_OK;

  if (text == NULL)
    sw_fail (_ ("“%s” is missing; run the command without --check to write it"), output->path);
  else
    sw_fail (_ ("“%s” is out of date; run the command without --check to write it"), output->path);
  return SW_EXIT_FAILED;
}

static int
write_outputs (const Output *source, const Output *header, const SwMachine *machine)
{
  g_autoptr (GPtrArray) inputs = sw_sources_list_paths (machine->sources);
  g_autoptr (GError) error = NULL;
  const SwOutput outputs[] = { { source->path, source->text->str, source->text->len },
                               { header->path, header->text->str, header->text->len } };

  return sw_write_files (outputs, G_N_ELEMENTS (outputs), inputs, &error)
             ? SW_EXIT_OK
             : sw_fail_with_error (error);
}

static int
generate (SwCompilation *compilation, SwStandaloneOptions options, const char *path,
          gboolean only_checks)
{
  g_autoptr (SwEffects) effects = sw_effects_new (compilation->machine);
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
  g_auto (Output) source = { g_strdup (path), g_string_new (NULL) };
  g_auto (Output) header = { g_strdup (path), g_string_new (NULL) };
  int status;

  header.path[strlen (path) - 1] = 'h';
  options.start = compilation->start;
  if (!verify (compilation))
    return SW_EXIT_ERROR;
  if (!sw_emit_standalone (source.text, header.text, effects, &options, diagnostics))
    {
      sw_report_diagnostics (diagnostics);
      return SW_EXIT_ERROR;
    }
  if (!only_checks)
    return write_outputs (&source, &header, compilation->machine);
  status = check_output (&source);
  return status == SW_EXIT_OK ? check_output (&header) : status;
}

/* NULL, after saying why, if the path cannot be a parser's source file. */
static char *
dup_stem (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *stem = NULL;
  g_autofree char *name = NULL;

  if (path == NULL || !g_str_has_suffix (path, ".c"))
    {
      sw_command_fail_usage (_ ("name the C file to write, as in -o parser.c"));
      return NULL;
    }
  stem = g_path_get_basename (path);
  stem[strlen (stem) - strlen (".c")] = '\0';
  name = sw_standalone_dup_name (stem, &error);
  if (name != NULL)
    return g_steal_pointer (&stem);
  sw_fail_with_error (error);
  return NULL;
}

int
sw_cmd_generate (int argc G_GNUC_UNUSED, char **argv)
{
  g_auto (SwFileOptions) file_options = { 0 };
  g_autofree char *path = NULL;
  gboolean only_checks = FALSE;
  int stack_size = SW_DEFAULT_STACK_SIZE;
  int lookback = SW_DEFAULT_LOOKBACK;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_ ("Write this file, and NAME.h beside it"),
      N_ ("NAME.c") },
    { "check", 0, 0, G_OPTION_ARG_NONE, &only_checks,
      N_ ("Write nothing, and fail if the files are out of date"), NULL },
    { "stack", 0, 0, G_OPTION_ARG_INT, &stack_size, N_ ("Make room for this many nested fcalls"),
      "N" },
    { "lookback", 0, 0, G_OPTION_ARG_INT, &lookback,
      N_ ("Keep this many keys of earlier pieces to go back to"), "N" },
    { 0 },
  };
  g_autoptr (GOptionContext) context =
      sw_command_new ("generate", _ ("FILE -o NAME.c"),
                      _ ("Verify a machine, then write it as a standalone C parser."), entries);
  g_auto (GStrv) arguments = NULL;
  g_autofree char *stem = NULL;
  g_autoptr (SwCompilation) compilation = NULL;

  sw_file_options_add (&file_options, context);
  if ((arguments = sw_command_parse (context, argv, 1, 1)) == NULL
      || (stem = dup_stem (path)) == NULL)
    return SW_EXIT_ERROR;
  if (MIN (stack_size, lookback) < 1 || MAX (stack_size, lookback) > MAX_ARRAY_SIZE)
    return sw_command_fail_usage (_ ("--stack and --lookback take a number from 1 to %d"),
                                  MAX_ARRAY_SIZE);
  compilation = sw_file_options_load (&file_options, arguments[0], SW_ORIGINS_NONE);
  if (compilation == NULL)
    return SW_EXIT_ERROR;
  return generate (compilation, (SwStandaloneOptions){ stem, 0, stack_size, lookback }, path,
                   only_checks);
}
