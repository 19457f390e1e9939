/* Where findings show in the Rules view. The machine is the one that was checked, with origins once
 * they are ready. The caller clears each list. */
#pragma once

#include "engine/check/check.h"

/* The boxes where a finding's two readings part, or else those of its place in the source, or else
 * those of its edges. They are in no order. */
SwIndices sw_finding_list_boxes (const SwFinding *finding, const SwCompilation *compilation,
                                 const SwMachine *machine);
SwIndices sw_report_list_boxes (const SwReport *report, const SwMachine *machine);
/* The boxes that one of its two readings passes, in order. */
SwIndices sw_finding_list_reading (const SwFinding *finding, guint side, const SwUses *uses);
