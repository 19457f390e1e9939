/* Tells which notation a file is in. */
#pragma once

#include "engine/syntax/reader.h"

/* NULL if no notation has the path's extension. */
const SwReader *sw_find_reader_by_extension (const char *path);
/* Never NULL: a file with any other extension is taken for Ragel. */
const SwReader *sw_find_reader (const SwSource *source);
