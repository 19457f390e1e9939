/* What --record adds to generated code; see engine/machine/recording-format.h. */
#pragma once

#include "engine/emit/exec.h"

/* Gives the templates of each language the format's numbers, as variables. */
void sw_recorder_set_constants (SwWriter *writer);
/* Readies one write statement for recording. It sets $record_init, a line for the end of `write
 * init`, and all that exec.h asks for. sw_recorder_finish() frees what that takes. */
void sw_recorder_prepare (SwExec *exec, const SwSegment *segments, guint n_segments,
                          const SwSegment *statement);
void sw_recorder_finish (SwExec *exec);
/* Writes the functions in C, out of reach of the names in code, a list of spans of host code. */
void sw_c_write_recorder (SwWriter *writer, const GArray *code);
