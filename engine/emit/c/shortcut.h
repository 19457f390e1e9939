/* Where a state has keywords among names, a name's first letter says little, and a branch on it is
 * often mispredicted. A shortcut looks at two bytes, and if no keyword begins with them, goes
 * straight to the loop that skips the name. */
#pragma once

#include "engine/emit/lower.h"
#include "engine/emit/writer.h"

/* Two ASCII bytes may take the shortcut if their words here share a bit. */
typedef struct
{
  guint32 first[G_MAXINT8 + 1];
  guint32 second[G_MAXINT8 + 1];
} SwShortcut;

typedef SW_VECTOR (SwShortcut) SwShortcuts;

/* Adds the shortcut from a state, if one is worth having, and returns the state that it leads to,
 * or else SW_NONE. loops is from sw_c_find_loops(). */
guint32 sw_shortcuts_add (SwShortcuts *shortcuts, const SwLowered *lowered, const guint32 *loops,
                          guint32 state);
/* Declares _sw_pairs, unless there are none. */
void sw_shortcuts_declare (const SwShortcuts *shortcuts, SwWriter *writer);
