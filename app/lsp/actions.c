/* Code actions: the quick fixes, and the command that opens the window. */
#include "app/lsp/request.h"
#include "engine/assist/outline.h"
#include "engine/base/escape.h"
#include "engine/base/install.h"
#include "engine/fix/prove.h"

#include <glib/gi18n-lib.h>

/* Editors ask at each move of the cursor, and a selection may hold a whole file's findings. */
#define MAX_PROVED_FINDINGS 5

static void
add_fix (SwRequest *request, GVariantBuilder *actions, const SwProblem *problem, const SwEdit *edit,
         gboolean is_preferred)
{
  g_autofree char *title = edit->effect_text != NULL
                               ? g_strdup_printf ("%s: %s", edit->title, edit->effect_text)
                               : g_strdup (edit->title);
  g_autofree char *shown = sw_printable (title, -1);

  g_variant_builder_add_parsed (actions,
                                "{'title': <%s>, 'kind': <'quickfix'>, 'diagnostics': <[%@a{sv}]>, "
                                "'isPreferred': <%b>, 'edit': %v}",
                                shown, problem->variant, is_preferred,
                                sw_request_make_edit (request, edit));
}

static void
add_proved_fixes (SwRequest *request, GVariantBuilder *actions, const SwProblem *problem)
{
  const SwCompileOptions *options = sw_snapshot_get_options (request->snapshot);
  g_autoptr (SwProver) prover =
      sw_prover_new (problem->report,
                     &(SwFixOptions){ SW_EFFORT_THOROUGH, options->limits, options->cancellable });
  g_autoptr (GPtrArray) edits = sw_prover_find_edits (prover, problem->finding, SW_MAX_EDITS).edits;

  for (guint i = 0; i < edits->len; i++)
    add_fix (request, actions, problem, edits->pdata[i],
             i == 0 && ((SwEdit *) edits->pdata[i])->is_safe);
}

/* A client that asks before the diagnostics have come waits for a review of its own. */
static void
add_fixes (SwRequest *request, GVariantBuilder *actions, SwSpan range)
{
  guint first_line = sw_span_get_position (range).line;
  guint last_line = sw_source_get_position (range.source, range.end).line;
  guint n_proved = 0;

  if (request->review == NULL)
    request->review = sw_review_new (request->snapshot, request->source);
  for (guint i = 0; request->review != NULL && i < request->review->problems->len; i++)
    {
      const SwProblem *problem = &g_array_index (request->review->problems, SwProblem, i);
      g_autoptr (SwEdit) edit = NULL;

      if (sw_source_get_position (range.source, problem->span.start).line > last_line
          || sw_source_get_position (range.source, problem->span.end).line < first_line)
        continue;
      if (problem->finding != NULL && n_proved++ < MAX_PROVED_FINDINGS)
        add_proved_fixes (request, actions, problem);
      else if (problem->diagnostic != NULL
               && (edit = sw_edit_new_for_diagnostic (problem->diagnostic)) != NULL)
        add_fix (request, actions, problem, edit, TRUE);
    }
}

static void
add_open_command (SwRequest *request, GVariantBuilder *actions, GVariant *position)
{
  g_autoptr (SwIndex) index = sw_request_make_index (request, SW_INDEX_NEAR);
  const char *rule =
      sw_assist_find_rule (index,
                           sw_snapshot_read_position (request->snapshot, request->source, position))
          .rule;
  g_autofree char *title =
      rule != NULL ? g_strdup_printf (_ ("Open “%s” in Statewalk"), rule) : NULL;
  GVariant *command;

  if (rule == NULL)
    return;
  command = g_variant_new_parsed (
      "{'title': <%s>, 'command': <%s>, 'arguments': <[{'textDocument': <{'uri': <%s>}>, "
      "'position': %v}]>}",
      title, SW_OPEN_COMMAND, sw_snapshot_get_uri (request->snapshot, request->source), position);
  g_variant_builder_add_parsed (actions, "{'title': <%s>, 'command': %v}", title, command);
}

GVariant *
sw_answer_code_actions (SwRequest *request, G_GNUC_UNUSED GError **error)
{
  g_auto (GVariantBuilder) actions = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa{sv}"));
  g_autoptr (GVariant) range =
      g_variant_lookup_value (request->params, "range", G_VARIANT_TYPE_VARDICT);
  g_autoptr (GVariant) start =
      range != NULL ? g_variant_lookup_value (range, "start", G_VARIANT_TYPE_VARDICT) : NULL;

  if (start == NULL)
    return NULL;
  add_fixes (request, &actions, sw_snapshot_read_range (request->snapshot, request->source, range));
  add_open_command (request, &actions, start);
  return g_variant_builder_end (&actions);
}

static void
add_option (GStrvBuilder *arguments, const char *option, const char *value)
{
  g_autofree char *argument = value != NULL ? g_strconcat (option, "=", value, NULL) : NULL;

  if (argument != NULL)
    g_strv_builder_add (arguments, argument);
}

static GStrv
list_window_arguments (SwRequest *request, const char *program)
{
  g_autoptr (SwIndex) index = sw_request_make_index (request, SW_INDEX_NEAR);
  g_autoptr (GStrvBuilder) arguments = g_strv_builder_new ();
  SwHost host = sw_snapshot_get_options (request->snapshot)->host;
  SwRuleAddress address = sw_assist_find_rule (index, sw_request_get_offset (request));
  g_autofree char *path = g_canonicalize_filename (address.path, NULL);

  g_strv_builder_add (arguments, program);
  add_option (arguments, "--host", host != SW_HOST_UNKNOWN ? sw_host_get_id (host) : NULL);
  for (guint i = 0; address.include_folders != NULL && address.include_folders[i] != NULL; i++)
    add_option (arguments, "--include", address.include_folders[i]);
  add_option (arguments, "--spec", address.spec);
  add_option (arguments, "--entry", address.rule);
  g_strv_builder_add (arguments, path);
  return g_strv_builder_end (arguments);
}

static gboolean
is_set (const char *variable)
{
  return g_strcmp0 (g_getenv (variable), "") > 0;
}

GVariant *
sw_answer_open_window (SwRequest *request, GError **error)
{
  g_autofree char *program = sw_install_locate (SW_LOCATION_PROGRAMS, "statewalk-gui");
  g_autoptr (SwSource) saved = sw_source_load (request->source->location, NULL, NULL);
  g_auto (GStrv) arguments = list_window_arguments (request, program);
  const char *problem = NULL;

  if (!g_file_test (program, G_FILE_TEST_IS_EXECUTABLE))
    problem = _ ("this Statewalk was installed without its window");
  else if (!is_set ("DISPLAY") && !is_set ("WAYLAND_DISPLAY"))
    problem = _ ("there is no display to open the window on");
  else if (saved == NULL)
    problem = _ ("the window reads the file from the disk, so save it first");
  if (problem != NULL)
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_FAILED, problem);
  else
    g_spawn_async (NULL, arguments, NULL, G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL,
                   NULL, NULL, NULL, error);
  return NULL;
}
