/* Parses a Ragel file, with what it includes and imports, under a known host language. */
#pragma once

#include "engine/syntax/reader.h"

/* Returns NULL after adding at least one error to diagnostics, unless it is for an editor.
 * allows_undefined is for a file that uses names which its includer defines: an unknown action is
 * then a warning and does nothing, and an unknown machine is an error only if it is built. */
SwFile *sw_parse (SwSource *source, const SwReadOptions *options, gboolean allows_undefined,
                  GPtrArray *diagnostics);

/* As SwReader's locate_include. */
char *sw_locate_ragel_include (const SwSource *includer, const char *name, const char *const *more);
