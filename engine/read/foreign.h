/* Formats in which people keep state machines, but which no reader takes. */
#pragma once

#include "engine/syntax/reader.h"

/* Its only result is an error that names the format, and says what to save the file as. */
extern const SwReader sw_foreign_reader;

/* Whether a file is plainly in such a format. If a reader has its extension, only its first bytes
 * can show that. */
gboolean sw_is_foreign (const SwSource *source, gboolean has_known_extension);
