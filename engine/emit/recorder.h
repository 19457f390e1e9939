/* What --record needs in every language; see engine/machine/recording-format.h. */
#pragma once

#include "engine/emit/exec.h"
#include "engine/emit/owner/owner.h"

/* Gives the templates the format's numbers, as variables. */
void sw_recorder_set_constants (SwWriter *writer);
/* Readies a `write init` or `write exec` for recording. It sets $fingerprint, and $last, which is
 * pe or with noend p. The caller clears the result. */
SwOwner sw_recorder_prepare (SwExec *exec, const SwRecorderScope *scope, gboolean is_init);
