/* Prints what `statewalk check` finds, in one of its formats. What several machines have in common,
 * as in a file that they all include, is told once. */
#pragma once

#include "engine/check/report/report.h"

typedef enum
{
  SW_CHECK_TEXT,
  SW_CHECK_JSON,
  SW_CHECK_SARIF,
  SW_CHECK_GITHUB,
} SwCheckFormat;

typedef struct
{
  guint n_machines;
  guint n_new[SW_SEVERITY_ERROR + 1]; /* findings that the baseline lacks, by severity */
  gboolean has_known;
  gboolean has_failed; /* something could not be read or compiled */
} SwCheckTotals;

typedef struct SwCheckOutput SwCheckOutput;

SwCheckOutput *sw_check_output_new (SwCheckFormat format, gboolean has_baseline);
void sw_check_output_free (SwCheckOutput *output);

/* For those of planning and compiling. Returns whether any error had not been told before. */
gboolean sw_check_output_add_diagnostics (SwCheckOutput *output, const GPtrArray *diagnostics);
/* Takes out of the report the findings that it does not print. */
void sw_check_output_add_report (SwCheckOutput *output, SwReport *report);
/* Prints what a format keeps for the end. */
SwCheckTotals sw_check_output_finish (SwCheckOutput *output);

/* "1 error, 2 warnings", from counts by severity. The caller frees the text. */
char *sw_dup_counts (const guint counts[SW_SEVERITY_ERROR + 1]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwCheckOutput, sw_check_output_free)
