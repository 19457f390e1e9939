/* Puts keys, and ranges of keys, in order. */
#pragma once

#include "engine/base/host.h"

/* For qsort() and bsearch(), over SwKey or over structs that start with one. */
int sw_compare_keys (const void *a, const void *b);

/* Sorts ranges in place, and joins those that overlap or touch. Returns how many are left. */
guint sw_ranges_fuse (SwRange *ranges, guint n);
/* The same for an array of SwRange, which it shortens and returns. */
GArray *sw_range_array_fuse (GArray *ranges);

/* An array of SwRange that starts with these, and one with the same as another. */
GArray *sw_range_array_new (const SwRange *ranges, guint n);
GArray *sw_range_array_copy (const GArray *ranges);
/* Takes keys out of an array. Both lists must be sorted and fused. */
void sw_range_array_subtract (GArray *ranges, const SwRange *others, guint n_others);
