/* Why the source gives no machine, with buttons for what may help. It floats over the chart, and
 * hides while the source compiles. */
#pragma once

#include "ui/model/source/project.h"

#include <adwaita.h>

#define SW_TYPE_PROBLEM_CARD (sw_problem_card_get_type ())
G_DECLARE_FINAL_TYPE (SwProblemCard, sw_problem_card, SW, PROBLEM_CARD, AdwBin)

/* For a project that has not been compiled yet. */
GtkWidget *sw_problem_card_new (SwProject *project);
