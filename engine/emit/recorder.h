/* The functions that code generated with --record calls; see engine/machine/recording-format.h. */
#pragma once

#include "engine/emit/writer.h"

/* Gives the templates of each language the format's numbers, as variables. */
void sw_recorder_set_constants (SwWriter *writer);
/* Writes the functions in C, out of reach of the names in code, a list of spans of host code. */
void sw_c_write_recorder (SwWriter *writer, const GArray *code);
