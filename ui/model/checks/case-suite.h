/* The saved cases of a workspace's file, run again after each edit and whenever their file changes.
 *
 * Signals: "changed", for the results; "failed" (const char *), with why the file was not changed.
 * Properties: "busy", "shows-coverage", and "count", of the cases that do not pass. */
#pragma once

#include "engine/cases/test-report.h"
#include "ui/model/checks/case-edits.h"

#define SW_TYPE_CASE_SUITE (sw_case_suite_get_type ())
G_DECLARE_FINAL_TYPE (SwCaseSuite, sw_case_suite, SW, CASE_SUITE, GObject)

SwCaseSuite *sw_case_suite_new (SwWorkspace *workspace);
SwWorkspace *sw_case_suite_get_workspace (SwCaseSuite *self);

/* A cases file, which need not exist, or a folder of samples. NULL until the main file has a path.
 */
const char *sw_case_suite_get_path (SwCaseSuite *self);
/* NULL goes back to the file beside the main one. */
void sw_case_suite_set_path (SwCaseSuite *self, const char *path);
gboolean sw_case_suite_has_default_path (SwCaseSuite *self);

/* NULL if there are no cases, they cannot be read, or their run was stopped. Until the next is
 * ready, it is that of the machine before. */
const SwTestReport *sw_case_suite_get_report (SwCaseSuite *self);
guint sw_case_suite_count_failures (SwCaseSuite *self);
/* That report's coverage of the project's machine, or NULL. */
SwCoverage *sw_case_suite_get_coverage (SwCaseSuite *self);
/* Why the cases cannot be read, or NULL. */
const SwDiagnostic *sw_case_suite_get_error (SwCaseSuite *self);
gboolean sw_case_suite_was_stopped (SwCaseSuite *self);

gboolean sw_case_suite_is_busy (SwCaseSuite *self);
void sw_case_suite_run (SwCaseSuite *self);
void sw_case_suite_stop (SwCaseSuite *self);

gboolean sw_case_suite_is_editing (SwCaseSuite *self);
/* If there is no file to change, this tells the user why. */
gboolean sw_case_suite_may_edit (SwCaseSuite *self);

/* Takes an edit of its path, applies it in the background, says how that went, and runs the cases
 * again. No other may be at work. */
void sw_case_suite_edit (SwCaseSuite *self, SwCaseEdit *edit);
