/* Proves the edits of a report's findings in the background. */
#pragma once

#include "engine/fix/prove.h"

typedef struct SwEditSearch SwEditSearch;

/* Called for each finding that has been tried. It has news if it got edits or other advice. */
typedef void (*SwEditsTriedFunc) (gpointer owner, const SwFinding *finding, gboolean has_news);

/* Takes the report, which lasts until the search is freed. A search starts paused, and then goes
 * through the findings that have has_untried_edits. The limits must outlive all jobs. */
SwEditSearch *sw_edit_search_new (SwReport *report, const SwLimits *limits,
                                  SwEditsTriedFunc on_tried, gpointer owner);
void sw_edit_search_free (SwEditSearch *self);
/* A pause lets the finding at hand finish. */
void sw_edit_search_set_running (SwEditSearch *self, gboolean is_running);
/* Takes one of the findings next, even in a pause. TRUE if there is nothing more to try for it. */
gboolean sw_edit_search_hurry (SwEditSearch *self, const SwFinding *finding);
/* Ends it for good, at once. */
void sw_edit_search_stop (SwEditSearch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwEditSearch, sw_edit_search_free)
