/* The sets that make up a symbolic input, and how the states of a machine split them.
 *
 * A set holds symbols. For one machine those are its keys; two machines with different alphabets
 * share symbols, and each has a map to its own keys. */
#pragma once

#include "engine/machine/machine.h"

/* The symbols from low to high stand for the keys from first_key on. */
typedef struct
{
  SwKey low;
  SwKey high;
  SwKey first_key;
} SwSymbolRange;

#define SW_MAX_SIDES 2

typedef struct SwSymbols SwSymbols;

/* Each map is an array of SwSymbolRange, ascending, and all maps cover the same symbols, of which
 * there is at least one. The machines must outlive the sets. */
SwSymbols *sw_symbols_new (const SwMachine *const *machines, GArray *const *maps, guint n_sides);
void sw_symbols_free (SwSymbols *sets);

/* The map under which a machine's keys are their own symbols. The caller frees it. */
GArray *sw_symbol_map_new_identity (const SwMachine *machine);

/* The set of all symbols. */
#define SW_ALL_SYMBOLS 0

/* Splits a set into the parts on which a state of one side takes the same edges, the most readable
 * first. The result lasts as long as the sets. */
SwList sw_symbols_split (SwSymbols *sets, guint32 set, guint side, guint32 state);
/* SW_NONE if they share nothing. */
guint32 sw_symbols_intersect (SwSymbols *sets, guint32 a, guint32 b);
/* One side's key for the set's most readable symbol. */
SwKey sw_symbols_pick (const SwSymbols *sets, guint32 set, guint side);
