#include "app/commands/check/fix-file.h"

#include "app/cli/program.h"
#include "app/cli/report.h"
#include "app/commands/check/print-edits.h"
#include "engine/base/write-file.h"

#include <glib/gi18n-lib.h>
#include <string.h>

void
sw_fix_flags_add (SwFixFlags *flags, GOptionContext *context)
{
  const GOptionEntry entries[] = {
    { "edits", 0, 0, G_OPTION_ARG_NONE, &flags->is_thorough,
      N_ ("Take the time to prove edits for a large machine too"), NULL },
    { "fix", 0, 0, G_OPTION_ARG_NONE, &flags->applies,
      N_ ("Make the edits that leave the accepted input as it is, and list the others"), NULL },
    G_OPTION_ENTRY_NULL,
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
}

static void
print_fix (FILE *stream, const SwMadeFix *fix)
{
  sw_print_place (stream, fix->span);
  sw_print_styled (stream, SW_STYLE_GOOD, "%s", _ ("fixed:"));
  sw_print_line (stream, SW_STYLE_PLAIN, " %s [%s]", fix->edit->title,
                 sw_finding_kind_get_name (fix->kind));
  sw_print_hunks (stream, fix->edit, fix->span.source);
  sw_print_styled (stream, SW_STYLE_BOLD, "    %s", _ ("effect:"));
  sw_print_line (stream, SW_STYLE_PLAIN, " %s", fix->edit->effect_text);
  fputc ('\n', stream);
}

/* Proving can take long enough for an editor to save the file meanwhile. */
static gboolean
replace_text (const SwSource *old, const SwSource *new, GError **error)
{
  g_autoptr (SwSource) current = sw_source_load (old->path, sw_program_get_limits (), error);

  if (current == NULL)
    {
      g_prefix_error (error, "%s", _ ("--fix changed nothing: "));
      return FALSE;
    }
  if (current->length == old->length && memcmp (current->text, old->text, old->length) == 0)
    return sw_save_file (old->path, new->text, new->length, error);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_WRONG_ETAG,
               _ ("%s has changed since it was read, so it was not fixed"), old->path);
  return FALSE;
}

void
sw_find_edits (SwReport *report, const SwFixFlags *flags, const SwCheckOptions *options)
{
  SwFixOptions fix = { flags->applies || flags->is_thorough ? SW_EFFORT_THOROUGH : SW_EFFORT_QUICK,
                       options->limits, options->cancellable };

  sw_prove_edits (report, &fix);
}

gboolean
sw_fix_report (SwReport **report, const SwCheckOptions *options, FILE *stream)
{
  g_autoptr (GArray) fixes = NULL;
  g_autoptr (SwReport) fixed = sw_fix_all (*report, options, &fixes);
  g_autoptr (GError) error = NULL;

  if (fixed == NULL)
    return TRUE;
  if (!replace_text ((*report)->compilation->source, fixed->compilation->source, &error))
    {
      sw_fail_with_error (error);
      return FALSE;
    }
  for (guint i = 0; i < fixes->len; i++)
    print_fix (stream, &g_array_index (fixes, SwMadeFix, i));
  sw_report_free (*report);
  *report = g_steal_pointer (&fixed);
  return TRUE;
}

void
sw_print_untried_edits (const SwReport *report, const SwFixFlags *flags)
{
  g_autofree char *limit = sw_limits_describe (sw_program_get_limits (), SW_LIMIT_FIX_STEPS);
  const char *path = report->compilation->source->path;
  guint n = 0;

  for (guint i = 0; i < report->findings->len; i++)
    n += ((const SwFinding *) report->findings->pdata[i])->has_untried_edits;
  fflush (stdout);
  if (n > 0 && (flags->applies || flags->is_thorough))
    sw_print_line (stderr, SW_STYLE_DIM, _ ("%s: some edits were not tried: they are %s"), path,
                   limit);
  else if (n > 0)
    sw_print_line (
        stderr, SW_STYLE_DIM,
        ngettext ("%s: no fix was tried for %u finding, to save time; add --edits to try",
                  "%s: no fix was tried for %u findings, to save time; add --edits to try", n),
        path, n);
}
