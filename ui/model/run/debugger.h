/* The user's position in a runner's timeline, and the ways to move it.
 *
 * It keeps its position when the timeline is replaced. If the scan has not reached a position yet,
 * it moves as far as it can, and further as the scan goes on.
 *
 * Signals:
 *   "moved"    the position or the timeline changed
 *   "stepped"  after "moved", if the user asked for the move
 *   "followed" after "moved", if it has moved along with the user's typing
 *   "playing-changed", "running-changed" */
#pragma once

#include "ui/model/run/breakpoints.h"
#include "ui/model/run/runner.h"

#define SW_TYPE_DEBUGGER (sw_debugger_get_type ())
G_DECLARE_FINAL_TYPE (SwDebugger, sw_debugger, SW, DEBUGGER, GObject)

SwDebugger *sw_debugger_new (SwRunner *runner, SwBreakpoints *breakpoints);

/* NULL while the runner has no timeline. Only the debugger may move it. */
SwCursor *sw_debugger_get_cursor (SwDebugger *self);
guint64 sw_debugger_get_position (SwDebugger *self);
gboolean sw_debugger_is_at_end (SwDebugger *self);
/* The choice at which the run has stopped, if this is its end; or NULL. */
const SwChoice *sw_debugger_get_choice (SwDebugger *self);
/* The breakpoint that brought it here, or NULL. */
const SwBreakpoint *sw_debugger_get_hit (SwDebugger *self);

/* Gives the runner the text of its input, as the user has just edited it. From the first position
 * or the last, it goes to the end of the new run. */
void sw_debugger_type (SwDebugger *self, SwInputKind kind, const char *text);

/* SW_END_POSITION is the last. Each of these may be called before the timeline is ready. */
void sw_debugger_seek (SwDebugger *self, guint64 position);
void sw_debugger_seek_offset (SwDebugger *self, gint64 offset);
void sw_debugger_step (SwDebugger *self, int steps);
/* Runs in the background until a breakpoint, an action or the like. Continuing from where an action
 * left the machine enters it again. */
void sw_debugger_run_until (SwDebugger *self, SwUntil goal, gboolean backwards);
/* Right after a new answer: takes the step that waited for it, or resumes a Continue that it
 * stopped. */
void sw_debugger_proceed (SwDebugger *self);
/* To the next step that fails, whatever the breakpoints, counting from the start. */
void sw_debugger_find_error (SwDebugger *self);
/* Whether it is on its way to such a goal. */
gboolean sw_debugger_is_running (SwDebugger *self);

/* Playing starts over from the end, and stops at a breakpoint. */
void sw_debugger_set_playing (SwDebugger *self, gboolean playing);
gboolean sw_debugger_get_playing (SwDebugger *self);
void sw_debugger_set_speed (SwDebugger *self, guint steps_per_second);
/* Ends playing, running, and waiting for the scan. */
void sw_debugger_stop (SwDebugger *self);
