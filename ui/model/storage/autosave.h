/* Saves, moments after each change, what a crash would lose of a workspace: the drafts of its
 * documents, its per-file state, and its place among the recent files. It also restores
 * the drafts that a crash left. */
#pragma once

#include "ui/model/workspace.h"

typedef struct SwAutosave SwAutosave;

/* For a workspace with no file yet, which must outlive it. */
SwAutosave *sw_autosave_new (SwWorkspace *workspace);
/* For when the user has closed the workspace: it deletes the drafts. */
void sw_autosave_free (SwAutosave *self);
