/* The findings that a project has accepted, in a JSON file with a line for each. A finding is known
 * by its id and its file, whose path is kept relative to the baseline's folder. */
#pragma once

#include "engine/check/report/report.h"

typedef struct SwBaseline SwBaseline;

/* With may_be_new, a file that is missing or empty gives an empty baseline. */
SwBaseline *sw_baseline_load (const char *path, gboolean may_be_new, const SwLimits *limits,
                              GError **error);
void sw_baseline_free (SwBaseline *baseline);

/* For SwCheckOptions' is_known, with the baseline as data: whether the file had the finding, with
 * at least its severity. One listed under a file that is gone counts for any file, so that a file
 * may be renamed. Any thread may ask. */
gboolean sw_baseline_has (const SwFinding *finding, gconstpointer data);

/* Notes a report's findings for sw_baseline_save(). They should have been kept apart. */
void sw_baseline_add_report (SwBaseline *baseline, const SwReport *report);

typedef struct
{
  guint n_findings;
  guint n_added;
  guint n_removed;
} SwBaselineChange;

/* Writes the findings that were noted. Of the earlier ones it keeps those that the check could not
 * have given: of an ignored kind, or in a file that exists and is not among whole_files, a set of
 * real paths. */
gboolean sw_baseline_save (SwBaseline *baseline, GHashTable *whole_files, guint ignored_kinds,
                           SwBaselineChange *change, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwBaseline, sw_baseline_free)
