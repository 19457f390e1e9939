/* Writes a scene, with or without a run, as PNG, SVG, PDF or DOT.
 *
 * Any thread may export. */
#pragma once

#include "ui/chart/export/job.h"

/* From the extension, in any letter case. */
gboolean sw_format_from_path (const char *path, SwFormat *format, GError **error);

/* The files that writing to path gives: that one, or the numbered ones. The list owns them. */
GPtrArray *sw_export_list_paths (const SwExport *job, const char *path, GCancellable *cancellable,
                                 GError **error);
/* Writes each file whole or not at all, and none if a numbered one would replace a file that is not
 * from such an export. */
gboolean sw_export_write (const SwExport *job, const char *path, GCancellable *cancellable,
                          GError **error);
/* One position in memory, as for the clipboard. */
GBytes *sw_export_render (const SwExport *job, SwFormat format, GError **error);
/* DOT is written only from the flat chart of states, or of a path. */
gboolean sw_export_has_dot (const SwScene *scene);
