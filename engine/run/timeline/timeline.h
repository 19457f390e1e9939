/* A run that can be looked at anywhere. Position N is the moment before step N, so a run of n steps
 * has the positions 0 to n.
 *
 * A scan goes through the run once and leaves checkpoints; cursors move freely in the part that it
 * has covered. The setup is fixed: after a new answer, input or machine, make a new timeline and
 * seek to the same position. A timeline is reference-counted and threads may share it. Each cursor
 * belongs to one thread at a time. */
#pragma once

#include "engine/run/run.h"

#define SW_END_POSITION G_MAXUINT64

typedef struct SwTimeline SwTimeline;
typedef struct SwCursor SwCursor;

/* apart is the same machine built with SW_ORIGINS_APART, or NULL. It only narrows the origins. The
 * input must not be a stream. Takes no step. */
SwTimeline *sw_timeline_new (const SwRunSetup *setup, SwMachine *apart);
SwTimeline *sw_timeline_ref (SwTimeline *timeline);
void sw_timeline_unref (SwTimeline *timeline);
/* The timeline owns it and all that it points to. */
const SwRunSetup *sw_timeline_get_setup (const SwTimeline *timeline);

/* Scans on to at least a position, or to the end; 100,000 steps fit in a frame, unless they follow
 * the host's variables. Call it with SW_END_POSITION on a worker thread while cursors are in use.
 * FALSE if it was cancelled. */
gboolean sw_timeline_scan (SwTimeline *timeline, guint64 position, GCancellable *cancellable);
/* The last position scanned so far. */
guint64 sw_timeline_get_length (SwTimeline *timeline);
/* From 0 to 1, by the input. */
double sw_timeline_get_progress (SwTimeline *timeline);
/* NULL until the scan has reached the end. The timeline owns it. */
const SwResult *sw_timeline_get_result (SwTimeline *timeline);

/* At position 0. Takes a reference on the timeline. */
SwCursor *sw_cursor_new (SwTimeline *timeline);
void sw_cursor_free (SwCursor *cursor);
SwTimeline *sw_cursor_get_timeline (const SwCursor *cursor);

/* Both stop at the last position scanned. Going to the next position costs one step, so a list of
 * steps can be read row by row. */
void sw_cursor_seek (SwCursor *cursor, guint64 position);
/* To the first position where p is at or past the offset. */
void sw_cursor_seek_offset (SwCursor *cursor, gint64 offset);

/* The cursor owns each of these until it moves. */
guint64 sw_cursor_get_position (const SwCursor *cursor);
const SwConfig *sw_cursor_get_config (const SwCursor *cursor);
/* The step that led here; NULL at position 0. */
const SwStep *sw_cursor_get_step (const SwCursor *cursor);
/* Indices into the machine's origins: the literals that this step matched, on this input. */
SwList sw_cursor_get_origins (const SwCursor *cursor);
/* The innermost rule around all of those origins, or else around the first; or SW_NONE. */
guint32 sw_cursor_get_rule (const SwCursor *cursor);
/* Whether the run follows all of the host's variables, as it does if they are shown and the input
 * is short. If not, the next two know only the marks. */
gboolean sw_cursor_follows_variables (const SwCursor *cursor);
/* The host's variables, as sw_variables_list() gives them, with the marks, and with what this step
 * changed. The caller frees the array. */
GArray *sw_cursor_list_variables (const SwCursor *cursor);
/* Whether that list would say that a variable has changed. */
gboolean sw_cursor_has_changed_variable (const SwCursor *cursor, const char *name);
/* Whether this is the last position of the whole run. */
gboolean sw_cursor_is_at_end (const SwCursor *cursor);

/* Sets taken[edge], of machine->n_edges, to 1 for each edge of the last max_steps steps before the
 * cursor. The cursor stays where it is. */
void sw_cursor_mark_path (SwCursor *cursor, guint64 max_steps, guint8 *taken);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwTimeline, sw_timeline_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwCursor, sw_cursor_free)
