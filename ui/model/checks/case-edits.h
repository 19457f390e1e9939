/* The changes that the window makes to a cases file. Each is prepared from the workspace, and can
 * then be applied on any thread. */
#pragma once

#include "engine/cases/coverage.h"
#include "ui/model/workspace.h"

typedef struct SwCaseEdit SwCaseEdit;

/* Whether the workspace's run is one that a case can repeat. */
gboolean sw_case_edit_can_save (SwWorkspace *workspace);

/* The workspace's input and result, under a name. */
SwCaseEdit *sw_case_edit_new_save (SwWorkspace *workspace, const char *path, const char *name,
                                   gboolean replace);
SwCaseEdit *sw_case_edit_new_remove (const char *path, const char *name);
/* Cases for the transitions that none covers yet. covered may be NULL. */
SwCaseEdit *sw_case_edit_new_suggest (SwWorkspace *workspace, const char *path,
                                      SwCoverage *covered);

/* These two have the types of job.h. */
void sw_case_edit_apply (gpointer data, GCancellable *cancellable);
void sw_case_edit_free (gpointer data);

/* Afterwards, why it failed, or else a sentence on what was done. */
const GError *sw_case_edit_get_error (const SwCaseEdit *edit);
const char *sw_case_edit_get_outcome (const SwCaseEdit *edit);
