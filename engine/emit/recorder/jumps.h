/* Records the host's own jumps in C: a goto into an action, and a goto or return out of one. */
#pragma once

#include "engine/emit/exec.h"
#include "engine/emit/recorder/scope.h"

SwHostJumps *sw_host_jumps_new (const SwExec *exec, const SwScope *scope, const SwSegment *segments,
                                guint n_segments);
void sw_host_jumps_free (SwHostJumps *jumps);

/* Whether a goto may come into the machine, or an action may go on in another buffer. Where that
 * has no record of its own, as at _resume or a macro's label, a call must begin with the next
 * event. */
gboolean sw_host_jumps_may_enter (const SwHostJumps *jumps);
/* Writes an action's code with a record of each jump, on the lines that it had. */
void sw_host_jumps_write_action (const SwHostJumps *jumps, SwExec *exec, const SwSite *site,
                                 const SwCode *code);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwHostJumps, sw_host_jumps_free)
