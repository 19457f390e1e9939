/* The ways in which the readings of a subset can go on. */
#pragma once

#include "engine/parse/subsets.h"

/* A list in `lists`, of an item and a path for each way to read some next key. */
guint32 sw_parse_subsets_list_onward (SwParseSubsets *self, guint32 number);
