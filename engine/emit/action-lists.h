/* Which of the user's actions a list runs, a scanner's patterns included, and what is in them. */
#pragma once

#include "engine/machine/machine.h"

/* Calls test, until it returns TRUE, on each of the user's actions that a list runs. */
typedef gboolean (*SwActionTest) (const SwAction *action, gconstpointer data);
gboolean sw_list_runs_any (const SwMachine *machine, guint32 list, SwActionTest test,
                           gconstpointer data);
/* Whether the user's code that a list runs has such a piece; for SW_PIECE_TEXT, whether it runs any
 * action of the user's. */
gboolean sw_list_has_piece (const SwMachine *machine, guint32 list, SwPieceKind kind);
gboolean sw_machine_has_piece (const SwMachine *machine, SwPieceKind kind);
