/* A file's recent commits in git, and the versions of it that the user asks for. Both are read in
 * the background. Its owner calls g_object_run_dispose() to end that.
 *
 * Signals:
 *   "listed"                       there are commits, or a problem
 *   "changed"                      the problem, or whether it is busy
 *   "loaded" (const SwVersions *)  what was asked for */
#pragma once

#include "engine/git/history.h"
#include "engine/git/versions.h"
#include "ui/model/source/project.h"

#define SW_TYPE_REVISIONS (sw_revisions_get_type ())
G_DECLARE_FINAL_TYPE (SwRevisions, sw_revisions, SW, REVISIONS, GObject)

/* The project's main file must have a path. The commits are those to it and to its includes. */
SwRevisions *sw_revisions_new (SwProject *project);
/* Of SwCommit, newest first; NULL until they are listed, and if they cannot be. */
const GPtrArray *sw_revisions_get_commits (SwRevisions *self);
/* Takes what `diff --git` does. Blanks around it do not count. */
void sw_revisions_load (SwRevisions *self, const char *range);
gboolean sw_revisions_is_busy (SwRevisions *self);
/* Why the last listing or loading failed, as a sentence; or NULL. */
const char *sw_revisions_get_problem (SwRevisions *self);
