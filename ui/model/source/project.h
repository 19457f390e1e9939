/* A grammar or table with the files that it includes, compiled again in the background whenever
 * one of them or a setting changes.
 *
 * Signals, in the order of one compile:
 *   "machine-changed"  there is a new good compilation
 *   "compiled"         a compile ended, well or not
 *   "origins-changed"  a machine with origins is ready
 * Other signals:
 *   "document-changed" (SwDocument *)  a document was added, or its status changed
 *   "reveal" (const SwSpan *)          the editor should show this place
 *   "busy-changed" */
#pragma once

#include "engine/compile/compile.h"
#include "ui/model/source/document.h"

#define SW_TYPE_PROJECT (sw_project_get_type ())
G_DECLARE_FINAL_TYPE (SwProject, sw_project, SW, PROJECT, GObject)

/* The limits must outlive the project. */
SwProject *sw_project_new (const SwLimits *limits);
const SwLimits *sw_project_get_limits (SwProject *self);

/* Makes the document the main file, once. */
void sw_project_open (SwProject *self, SwDocument *document);
/* The main file; NULL until one is open. */
SwDocument *sw_project_get_document (SwProject *self);
/* NULL past the last. */
SwDocument *sw_project_get_nth_document (SwProject *self, guint index);
/* Of SwDocument: the main file, then each that it has included or that has been shown. */
GListModel *sw_project_get_documents (SwProject *self);
/* Takes the included files of another project that has the same main file, edits and all. */
void sw_project_share_documents (SwProject *self, SwProject *other);
/* The document that a source is a version of, or NULL. */
SwDocument *sw_project_find_document (SwProject *self, const SwSource *source);
/* The same, but it adds a read-only one if need be. That is for the files of host code. */
SwDocument *sw_project_show_document (SwProject *self, SwSource *source);
/* Whether a document is the main file or one that it includes. While the source cannot be read,
 * each that it has ever included counts. */
gboolean sw_project_reads (SwProject *self, SwDocument *document);
/* A span of a document, in the copy of its text that the machine was built from. It has no source
 * if the machine is not of that text. */
SwSpan sw_project_find_compiled_span (SwProject *self, SwSpan span);
/* Asks the editor to show a place. A span with no source does nothing. */
void sw_project_reveal (SwProject *self, SwSpan span);
/* "12:7", after the file's name if the place is not in the main file. The caller frees it. */
char *sw_project_dup_place (SwProject *self, SwSpan span);

/* The settings as the user gave them, without overlays. The include folders last until they
 * change, and the other strings for ever. */
const SwCompileOptions *sw_project_get_options (SwProject *self);
void sw_project_set_host (SwProject *self, SwHost host);
/* Also forgets the entry, which belongs to the old one. */
void sw_project_set_spec (SwProject *self, const char *spec);
void sw_project_set_entry (SwProject *self, const char *entry);
void sw_project_add_include_folder (SwProject *self, const char *folder);
void sw_project_remove_include_folder (SwProject *self, const char *folder);
void sw_project_set_notation (SwProject *self, const SwNotationOptions *notation);
void sw_project_set_unmatched (SwProject *self, SwUnmatched unmatched);

/* The last compilation, with its diagnostics; NULL before the first. */
SwCompilation *sw_project_get_latest (SwProject *self);
/* The last that gave a machine, or NULL. */
SwCompilation *sw_project_get_compilation (SwProject *self);
/* Its machine, with origins once they are ready; or NULL. */
SwMachine *sw_project_get_machine (SwProject *self);
/* That machine as built in an origin mode; NULL until it is ready, or if it is past a limit. */
SwMachine *sw_project_get_origins (SwProject *self, SwOriginMode mode);
/* Whether the machine is from before the source broke. */
gboolean sw_project_is_stale (SwProject *self);

/* Whether a compile is due or running. */
gboolean sw_project_is_busy (SwProject *self);
/* Whether that, or the building of origins, is still to end. */
gboolean sw_project_is_working (SwProject *self);
void sw_project_compile (SwProject *self);
/* Ends the running compile, which then counts as failed. */
void sw_project_cancel (SwProject *self);

/* Whether the source is not at fault, and the user has a choice to make. */
gboolean sw_diagnostic_is_question (const SwDiagnostic *diagnostic);
