/* A lowered machine as arrays of numbers, for code that loops instead of jumping.
 *
 * The rows of all states overlap in one array: the cell for a class is at bases[state] + class, and
 * is the state's own if checks holds that class there; otherwise the state's default applies. A
 * small machine has whole rows, and no checks. Base 0 is for states that need no key.
 *
 * A cell or default below the number of states is a state to go to with nothing else to do. From
 * there on it counts branches. */
#pragma once

#include "engine/emit/exec.h"
#include "engine/emit/key-classes.h"

typedef struct
{
  /* Classes: of the keys from SW_WINDOW_LOW on, and of all keys. */
  SwIndices window;
  SwKeyClasses classes;

  SwIndices cells;
  SwIndices checks;
  gboolean has_whole_rows;

  /* By state. A list of actions is an index in lists, and 0 is the empty one. */
  SwIndices bases;
  SwIndices defaults;
  SwIndices from_actions;
  SwIndices to_actions;
  SwIndices eof_actions;
  SwIndices eof_moves; /* the branch plus one, or 0 */

  /* By branch. */
  SwIndices targets; /* for a test, its first outcome */
  SwIndices actions;
  SwIndices conditions; /* the condition set plus one, or 0 */

  SwIndices lists;                 /* each action plus one, and a 0 after each list */
  SwIndices runnable[SW_N_PHASES]; /* the actions that can run in a phase, in source order */
  SwIndices places[SW_N_PHASES];   /* the same for lists */
  SwIndices tested;                /* the condition sets in use */
} SwTables;

void sw_tables_init (SwTables *tables, const SwExec *exec);
void sw_tables_clear (SwTables *tables);

/* The name in generated code, and the contents, of each array that the machine needs. */
typedef void (*SwArrayFunc) (SwWriter *writer, const char *name, const SwIndices *items);
void sw_tables_foreach (const SwTables *tables, const SwExec *exec, SwArrayFunc func);

/* Whether keys past an end of the window can be in another class than the key at that end. */
gboolean sw_tables_need_search (const SwTables *tables);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwTables, sw_tables_clear)
