/* The open documents at one moment, for work on another thread. It turns their places into the
 * protocol's and back. Those count UTF-16 units, in lines that end with LF, CRLF or CR. */
#pragma once

#include "engine/compile/compile.h"

typedef struct SwSnapshot SwSnapshot;

/* Borrows what the options point to. */
SwSnapshot *sw_snapshot_new (const SwCompileOptions *options);
void sw_snapshot_free (SwSnapshot *snapshot);
void sw_snapshot_add (SwSnapshot *snapshot, const char *uri, SwSource *source);

/* With the documents as overlays, and a cancellable of its own. */
const SwCompileOptions *sw_snapshot_get_options (const SwSnapshot *snapshot);
/* The real path of a document. One that is no file gets a name that no file has. */
char *sw_uri_dup_path (const char *uri);

/* One thread at a time may call these. The variants are floating. A place past the end of its line
 * or of the text stands for that end. */
guint32 sw_snapshot_read_position (SwSnapshot *snapshot, SwSource *source, GVariant *position);
SwSpan sw_snapshot_read_range (SwSnapshot *snapshot, SwSource *source, GVariant *range);
GVariant *sw_snapshot_make_range (SwSnapshot *snapshot, SwSpan span);
GVariant *sw_snapshot_make_location (SwSnapshot *snapshot, SwSpan span);
/* As the client spelled it, if the file is open. The snapshot owns it. */
const char *sw_snapshot_get_uri (SwSnapshot *snapshot, SwSource *source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwSnapshot, sw_snapshot_free)
