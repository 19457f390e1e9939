/* Opens what a case reads. */
#include "engine/cases/case-run.h"
#include "engine/replay/log.h"
#include "engine/replay/recording.h"

#include <glib/gi18n-lib.h>

/* Opening a cases file must not wait on a pipe, or read a device for ever. */
static char *
dup_regular_path (const char *folder, const char *given, GError **error)
{
  g_autofree char *path = sw_cases_dup_path (folder, given);

  if (!g_file_test (path, G_FILE_TEST_EXISTS) || g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer (&path);
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_REGULAR_FILE,
               _ ("cannot open %s: it is not a regular file"), path);
  return NULL;
}

SwInput *
sw_case_open_input (const SwCase *a_case, const char *folder, const SwMachine *machine,
                    SwEncoding fallback, GError **error)
{
  SwEncoding encoding = a_case->encoding != SW_ENCODING_UNKNOWN ? a_case->encoding : fallback;
  g_autofree char *path = NULL;

  if (a_case->input_kind == SW_CASE_TEXT)
    return sw_input_new_from_text (machine, a_case->input, encoding, error);
  if (a_case->input_kind == SW_CASE_KEYS)
    return sw_input_new_from_key_list (machine, a_case->input, error);
  path = dup_regular_path (folder, a_case->input, error);
  return path ? sw_input_new_from_file (machine, path, encoding, FALSE, NULL, error) : NULL;
}

static gboolean
open_recording (const SwCase *a_case, const char *folder, SwRunSetup *setup,
                GCancellable *cancellable, GError **error)
{
  g_autofree char *path = dup_regular_path (folder, a_case->input, error);
  g_autoptr (SwRecording) recording =
      path ? sw_recording_load (path, setup->effects, MAX (a_case->instance, 1) - 1, setup->limits,
                                cancellable, error)
           : NULL;

  if (!recording)
    return FALSE;
  setup->input = sw_input_ref (recording->input);
  setup->transcript = sw_transcript_ref (recording->transcript);
  return TRUE;
}

gboolean
sw_case_open (const SwCase *a_case, const char *folder, SwEncoding fallback, SwRunSetup *setup,
              GCancellable *cancellable, GError **error)
{
  g_autofree char *log_path = a_case->log ? sw_cases_dup_path (folder, a_case->log) : NULL;
  g_autoptr (SwSource) log = NULL;

  if (a_case->input_kind == SW_CASE_RECORDING)
    return open_recording (a_case, folder, setup, cancellable, error);
  setup->input = sw_case_open_input (a_case, folder, setup->effects->machine, fallback, error);
  if (!setup->input || !log_path)
    return setup->input != NULL;
  log = sw_source_load (log_path, setup->limits, error);
  setup->transcript = log ? sw_log_solve (log, setup, cancellable, error) : NULL;
  return setup->transcript != NULL;
}
