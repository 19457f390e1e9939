/* The C functions that code generated with --record calls. */
#pragma once

#include "engine/emit/writer.h"

/* Writes them so that they clash with no name in code, which holds the spans of all host code. */
void sw_c_write_recorder (SwWriter *writer, const GArray *code);
