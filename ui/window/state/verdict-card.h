/* How far the run is and, at its end, the verdict with its reason. Where host code must decide, it
 * asks the question and takes the answer. */
#pragma once

#include "ui/model/run/debugger.h"
#include "ui/model/run/run-parser.h"

#include <adwaita.h>

#define SW_TYPE_VERDICT_CARD (sw_verdict_card_get_type ())
G_DECLARE_FINAL_TYPE (SwVerdictCard, sw_verdict_card, SW, VERDICT_CARD, GtkBox)

GtkWidget *sw_verdict_card_new (SwRunner *runner, SwDebugger *debugger, SwRunParser *run_parser);
