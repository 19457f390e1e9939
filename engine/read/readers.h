/* Tells which notation a file is in. */
#pragma once

#include "engine/syntax/reader.h"

/* Ends with NULL. */
extern const SwReader *const sw_readers[];

/* The first that has the path's extension, or NULL. */
const SwReader *sw_find_reader_by_extension (const char *path);
/* The one of that name or, if as is NULL, the one for the file. Never NULL: a file with an unknown
 * extension is taken for Ragel, unless it is plainly in another format. spec is as in
 * SwReadOptions. */
const SwReader *sw_find_reader (const SwSource *source, const char *as, const char *spec);
