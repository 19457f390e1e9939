/* Says what is wrong with a machine before any input does. */
#pragma once

#include "engine/check/finding.h"
#include "engine/compile/compile.h"

/* All zeroes gives the defaults: errors and warnings. */
typedef struct
{
  gboolean with_notes;
  gboolean errors_only; /* run just the quick checks that can give an error */
  const SwLimits *limits;
  GCancellable *cancellable;
} SwCheckOptions;

/* A part that was left out because the budget ran out. */
typedef struct
{
  SwSpan span;
  char *message; /* a sentence that names the part and what was not looked for */
} SwUnchecked;

typedef struct
{
  SwCompilation *compilation; /* a reference, which keeps the findings' spans alive */
  GPtrArray *findings;        /* of SwFinding, in source order, less those that comments silence */
  GArray *unchecked;          /* of SwUnchecked */
} SwReport;

/* Checks a compilation that has a machine, of a grammar or of a table. A compile warning with
 * SW_CAUSE_QUIRK comes back as a finding too. Returns NULL only if it is cancelled. */
SwReport *sw_check (SwCompilation *compilation, const SwCheckOptions *options);
void sw_report_free (SwReport *report);

/* The findings of at least this severity. */
guint sw_report_count (const SwReport *report, SwSeverity severity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwReport, sw_report_free)
