/* The saved cases of a workspace's file, run again after each edit and whenever their file changes.
 *
 * Signals: "changed", for the results; "failed" (const char *), with why the file was not changed.
 * Properties: "busy", "shows-coverage", and "count", of the cases that do not pass. */
#pragma once

#include "engine/cases/test-report.h"
#include "ui/model/workspace.h"

#define SW_TYPE_CASE_BOOK (sw_case_book_get_type ())
G_DECLARE_FINAL_TYPE (SwCaseBook, sw_case_book, SW, CASE_BOOK, GObject)

SwCaseBook *sw_case_book_new (SwWorkspace *workspace);
SwWorkspace *sw_case_book_get_workspace (SwCaseBook *self);

/* A cases file, which need not exist, or a folder of samples. NULL until the main file has a path.
 */
const char *sw_case_book_get_path (SwCaseBook *self);
/* NULL goes back to the file beside the main one. */
void sw_case_book_set_path (SwCaseBook *self, const char *path);
gboolean sw_case_book_has_default_path (SwCaseBook *self);

/* NULL if there are no cases, they cannot be read, or their run was stopped. Until the next is
 * ready, it is that of the machine before. */
const SwTestReport *sw_case_book_get_report (SwCaseBook *self);
guint sw_case_book_count_failures (SwCaseBook *self);
/* That report's coverage of the project's machine, or NULL. */
SwCoverage *sw_case_book_get_coverage (SwCaseBook *self);
/* Why the cases cannot be read, or NULL. */
const SwDiagnostic *sw_case_book_get_error (SwCaseBook *self);
gboolean sw_case_book_was_stopped (SwCaseBook *self);

gboolean sw_case_book_is_busy (SwCaseBook *self);
void sw_case_book_run (SwCaseBook *self);
void sw_case_book_stop (SwCaseBook *self);

gboolean sw_case_book_is_editing (SwCaseBook *self);
/* If there is no file to change, this tells the user why. */
gboolean sw_case_book_may_edit (SwCaseBook *self);

/* Each changes the file in the background, says how that went, and runs the cases again. None may
 * be called while another is at work. */

/* The workspace's input and result, under a name. */
void sw_case_book_save_run (SwCaseBook *self, const char *name, gboolean replace);
void sw_case_book_remove (SwCaseBook *self, const char *name);
/* Cases for the transitions that none covers yet. */
void sw_case_book_suggest (SwCaseBook *self);
