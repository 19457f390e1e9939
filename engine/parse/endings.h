/* The ways to end the readings of a subset. Each result is a transition that is an ending. */
#pragma once

#include "engine/parse/subsets.h"

/* For the readings that are complete and, in a scanner, match this pattern; 0 outside one. SW_NONE
 * if there are none. */
guint32 sw_parse_subsets_accept (SwParseSubsets *self, guint32 subset, guint32 pattern);
/* For all readings, where they stand. The rules that could read on are abandoned. */
guint32 sw_parse_subsets_stop (SwParseSubsets *self, guint32 subset);
/* For an action that jumps away after a transition: the readings that ran it end, and the others
 * are dropped. Sets *is_complete to whether they could end there. */
guint32 sw_parse_subsets_jump (SwParseSubsets *self, guint32 transition, guint32 action,
                               gboolean *is_complete);

/* How many of the nodes that are open at an item could read on. */
guint32 sw_parse_subsets_count_unfinished (SwParseSubsets *self, guint32 number, guint32 item);
/* Appends the numbers of the patterns that match in a scanner's subset. */
void sw_parse_subsets_list_matches (SwParseSubsets *self, guint32 number, SwIndices *patterns);
