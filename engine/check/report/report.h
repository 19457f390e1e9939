/* The findings of one compilation, and the options that say which are wanted. */
#pragma once

#include "engine/check/report/finding.h"
#include "engine/compile/compile.h"

/* All zeroes gives the defaults: errors and warnings. */
typedef struct
{
  gboolean with_notes;
  gboolean errors_only; /* run just the checks that can give an error, which are quick */
  guint ignored_kinds;  /* a bit for each SwFindingKind that is not wanted */
  gboolean keeps_apart; /* leave each warning a warning, though others have the same cause */
  /* Whether the user knows a finding already. No new one is merged with it. May be NULL. */
  gboolean (*is_known) (const SwFinding *finding, gconstpointer data);
  gconstpointer known_data;
  /* From a source's path to the set of its names that other files use. Unused names
   * in an included source are reported only if it is listed. May be NULL. */
  GHashTable *used_names;
  const SwLimits *limits;
  GCancellable *cancellable;
} SwCheckOptions;

/* What is left of a finding for comparing two reports. */
typedef struct
{
  SwFindingKind kind;
  SwSeverity severity;
  SwSpan span;
} SwFault;

typedef struct
{
  SwCompilation *compilation; /* a reference, which keeps the findings' spans alive */
  GPtrArray *findings;        /* of SwFinding, in source order, less those that comments silence */
  /* Of SwDiagnostic: a note for each part that was left out because the budget ran out. */
  GPtrArray *unchecked;
  guint n_gaps;   /* how many of those say that a limit was in the way */
  GArray *faults; /* of SwFault: every finding as it was before those of one cause were merged */
  guint64 steps;  /* what the check took from SW_LIMIT_CHECK_STEPS */
  GHashTable *used_names; /* borrowed from the options */
} SwReport;

SwReport *sw_report_new (SwCompilation *compilation);
void sw_report_free (SwReport *report);

/* The report owns the new finding, which takes the message. The fix is a static string. */
SwFinding *sw_report_add (SwReport *report, SwFindingKind kind, SwSeverity severity, SwSpan span,
                          char *message, const char *fix);

/* The findings of at least this severity. */
guint sw_report_count (const SwReport *report, SwSeverity severity);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwReport, sw_report_free)
