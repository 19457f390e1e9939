/* The constants that --record needs in every language; see engine/machine/recording-format.h. */
#pragma once

#include "engine/emit/exec.h"

/* Gives the templates the format's numbers, as variables. */
void sw_recorder_set_constants (SwWriter *writer);
