/* Explains a runner's run in its grammar's words, in the background: its parse, and where it
 * failed.
 *
 * Whatever it gives is of the runner's present timeline and compilation, even inside a handler of
 * "replaced" or of the debugger's "moved". A short run arrives together with its parse, since the
 * runner is held back for a moment, so nothing flickers as the user types.
 *
 * Signal: "changed", when any function below has a new result. For a new run it follows the
 * debugger's "moved". */
#pragma once

#include "engine/input/input-line.h"
#include "engine/parse/parse.h"
#include "ui/model/run/runner.h"

#define SW_TYPE_RUN_PARSER (sw_run_parser_get_type ())
G_DECLARE_FINAL_TYPE (SwRunParser, sw_run_parser, SW, RUN_PARSER, GObject)

SwRunParser *sw_run_parser_new (SwRunner *runner, const SwLimits *limits);

/* That of the runner's compilation. NULL if there is none yet, and for a table. */
SwParser *sw_run_parser_get_parser (SwRunParser *self);

/* Each of these is NULL until the work is done, and stays so if there is no such thing. */
SwParse *sw_run_parser_get_parse (SwRunParser *self);
/* Why a grammar's run has no parse. */
const GError *sw_run_parser_get_error (SwRunParser *self);
/* A run that is too long for a parse still has these two. */
const SwRejection *sw_run_parser_get_rejection (SwRunParser *self);
/* The line at which the run was rejected, or ran out of input. */
const SwInputLine *sw_run_parser_get_line (SwRunParser *self);

gboolean sw_run_parser_is_working (SwRunParser *self);
