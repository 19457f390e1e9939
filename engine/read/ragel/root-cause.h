/* Finds the one mistake behind errors that show far from it: a quote that is left open, or a file
 * that is saved as UTF-16 or with CR alone between its lines. */
#pragma once

#include "engine/read/ragel/parser.h"

/* Call it once the parser has read all that it can. It may replace the diagnostics from the index
 * first on, and may fail a parse that has found no specification. */
void sw_parser_report_root_cause (SwParser *parser, guint first);
