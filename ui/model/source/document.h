/* One file that the user can edit: its exact bytes, and whether they are those on the disk.
 *
 * It follows changes that other programs make, unless it has unsaved edits, which it keeps.
 *
 * Signals:
 *   "changed"         it has a new source
 *   "status-changed"  after that, and whenever anything else about it may have changed
 * Property: "name" (for people).
 */
#pragma once

#include "ui/model/base/disk-file.h"

#include <gio/gio.h>

typedef enum
{
  SW_DISK_SAME,    /* the disk holds what was last loaded or saved */
  SW_DISK_CHANGED, /* it holds something else, and there are unsaved edits */
  SW_DISK_MISSING, /* the file is gone, or cannot be read */
  SW_DISK_NEW,     /* the file is still to be written */
} SwDiskState;

#define SW_TYPE_DOCUMENT (sw_document_get_type ())
G_DECLARE_FINAL_TYPE (SwDocument, sw_document, SW, DOCUMENT, GObject)

/* For a source that was just read from the file at its path, or from a revision, which never
 * changes. The limits must outlive it. */
SwDocument *sw_document_new (SwSource *source, const SwLimits *limits);
/* For a source whose path has no file yet. Saving writes it. */
SwDocument *sw_document_new_unwritten (SwSource *source, const SwLimits *limits);
/* For a source that is no file of the user's, such as an example. It needs a path to be saved. */
SwDocument *sw_document_new_unsaved (SwSource *source, const SwLimits *limits);

/* A file of host code is only shown: it is read from the disk, where edits would not be seen. */
void sw_document_set_read_only (SwDocument *self, gboolean is_read_only);
gboolean sw_document_is_read_only (SwDocument *self);

/* Absolute; NULL if it has never been a file. */
const char *sw_document_get_path (SwDocument *self);
const char *sw_document_get_name (SwDocument *self);
SwDiskState sw_document_get_disk_state (SwDocument *self);
/* The bytes that saving would write. The document keeps them until the next edit. */
SwSource *sw_document_get_source (SwDocument *self);
void sw_document_set_bytes (SwDocument *self, const char *bytes, gsize length);
/* Whether the bytes differ from what was last loaded or saved. */
gboolean sw_document_is_modified (SwDocument *self);
/* Whether a source is a version of this file, edited since or not. */
gboolean sw_document_is_file_of (SwDocument *self, const SwSource *source);

/* Drops the edits in favour of what another program wrote. */
void sw_document_revert (SwDocument *self);

/* What was last loaded or saved. */
SwSource *sw_document_get_saved (SwDocument *self);
/* Brings back unsaved edits, which were made to the saved bytes given. */
void sw_document_restore (SwDocument *self, SwSource *saved, SwSource *edited);

/* The error is NULL if the file was saved. */
typedef void (*SwSavedFunc) (gpointer user_data, const GError *error);

/* Writes all or nothing, to path or, if that is NULL, to its own file. Unless overwrite is set, a
 * change that another program made to its own file fails with G_IO_ERROR_WRONG_ETAG, and a path
 * that is taken with G_IO_ERROR_EXISTS. No other save may start before the callback. */
void sw_document_save (SwDocument *self, const char *path, gboolean overwrite, SwSavedFunc callback,
                       gpointer user_data);
