/* Copies of unsaved edits in the user's state folder, which bring them back after a crash.
 *
 * Each process writes its drafts to a folder that it holds a lock on. The system lifts the lock
 * however the process ends, so a draft in an unlocked folder is an orphan. */
#pragma once

#include "ui/model/source/document.h"

/* Writes the document's draft, or deletes it if the document has no unsaved edits. */
gboolean sw_drafts_write (SwDocument *document, GError **error);
void sw_drafts_delete (SwDocument *document);

/* Gives a document that was just opened the edits of an orphan of its file, if there is one. */
gboolean sw_drafts_restore (SwDocument *document);
/* The caller frees the array, of a new SwDocument for each orphan, as it was before its edits. */
GPtrArray *sw_drafts_open_orphans (const SwLimits *limits);
