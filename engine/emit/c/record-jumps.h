/* Records the host's own jumps in C: a goto into an action, and a goto or return out of one. */
#pragma once

#include "engine/emit/back-end.h"

typedef struct SwHostJumps SwHostJumps;

/* Makes the exec write its actions with a record of each jump, on the lines that they had. Free the
 * result once the actions are written. */
SwHostJumps *sw_c_record_host_jumps (SwExec *exec, const SwHostFile *file);
void sw_host_jumps_free (SwHostJumps *jumps);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwHostJumps, sw_host_jumps_free)
