/* Writes a machine of events as a Mermaid state diagram that reads back as an equal machine. */
#pragma once

#include "engine/compile/compilation.h"

/* By its extension, in any letter case. */
gboolean sw_is_mermaid_path (const char *path);

/* The compilation must have a machine. The text keeps a statechart's nesting if it then runs the
 * same; otherwise it is flat, and says so in a comment. The caller frees it. */
char *sw_convert_to_mermaid (const SwCompilation *compilation, const SwLimits *limits,
                             GCancellable *cancellable, gboolean *is_flattened, GError **error);
/* The same, to a file that is none of the machine's own. */
gboolean sw_export_mermaid (const SwCompilation *compilation, const char *path,
                            const SwLimits *limits, GCancellable *cancellable,
                            gboolean *is_flattened, GError **error);
