/* Saves, moments after each change, what a crash would lose of a workspace: the drafts of its
 * documents, its per-file state, and its place among the recent files. It also restores
 * the drafts that a crash left. */
#pragma once

#include "ui/model/workspace.h"

#define SW_TYPE_AUTOSAVE (sw_autosave_get_type ())
G_DECLARE_FINAL_TYPE (SwAutosave, sw_autosave, SW, AUTOSAVE, GObject)

/* For a workspace with no file yet. The last unref means that the user has closed the workspace,
 * and deletes its drafts. */
SwAutosave *sw_autosave_new (SwWorkspace *workspace);
