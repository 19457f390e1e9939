/* Takes the answer to the choice at which a run has stopped. */
#pragma once

#include "ui/model/run/debugger.h"

#include <gtk/gtk.h>

#define SW_TYPE_QUESTION_BOX (sw_question_box_get_type ())
G_DECLARE_FINAL_TYPE (SwQuestionBox, sw_question_box, SW, QUESTION_BOX, GtkBox)

GtkWidget *sw_question_box_new (SwRunner *runner, SwDebugger *debugger);
