/* Chooses the keys for an example input. */
#pragma once

#include "engine/base/alphabet.h"
#include "engine/machine/machine.h"

/* The key of some sorted ranges that people read most easily: a named key, a letter, a digit,
 * punctuation, white space, and so on. rank, which may be NULL, is lower for easier keys. */
SwKey sw_pick_readable_key (const SwMachine *machine, const SwRange *ranges, guint n, guint *rank);

/* sw_key_sets_classify() for a machine's alphabet, with the most readable keys for samples. */
gboolean sw_classify_by_readability (SwKeySets *sets, const SwMachine *machine, gint64 *budget);
