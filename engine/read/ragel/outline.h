/* Finds the specifications of a Ragel file, and what each includes, from its tokens alone. */
#pragma once

#include "engine/syntax/reader.h"

/* As SwReader's outline. */
GPtrArray *sw_outline_ragel (SwSource *source, const SwReadOptions *options);
