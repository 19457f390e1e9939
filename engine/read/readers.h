/* Tells which notation a file is in. */
#pragma once

#include "engine/syntax/reader.h"

/* Never NULL: a file that no other reader recognises is taken for Ragel. */
const SwReader *sw_find_reader (const SwSource *source);
