/* The edits of a report's findings: proves them in the background, and makes one in the documents.
 */
#pragma once

#include "engine/fix/prove.h"
#include "ui/model/source/project.h"

typedef struct SwEditSearch SwEditSearch;

typedef void (*SwEditsFoundFunc) (gpointer owner, const SwFinding *finding);

/* Takes the report, which lasts until the search is freed. A search starts paused, and then goes
 * through the findings that have has_untried_edits. The limits must outlive all jobs. */
SwEditSearch *sw_edit_search_new (SwReport *report, const SwLimits *limits,
                                  SwEditsFoundFunc on_found, gpointer owner);
void sw_edit_search_free (SwEditSearch *self);
/* A pause lets the finding at hand finish. */
void sw_edit_search_set_running (SwEditSearch *self, gboolean is_running);
/* Ends it for good, at once. */
void sw_edit_search_stop (SwEditSearch *self);

/* Makes the edit as one change of each document, and reveals it. Does nothing and returns FALSE if
 * a document is read-only, or has changed since the edit was proved. */
gboolean sw_project_apply_edit (SwProject *project, const SwEdit *edit);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwEditSearch, sw_edit_search_free)
