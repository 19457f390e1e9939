/* The sections that list the values and the answers that the user has given. */
#pragma once

#include "ui/model/run/runner.h"
#include "ui/window/widgets/section.h"

/* The runner must outlive it. */
GtkWidget *sw_answer_list_new (SwRunner *runner);

/* Adds the row for an SW_EVENT_ANSWER or SW_EVENT_KNOWN of the run, with a button to change it. */
void sw_section_add_answer (SwSection *section, SwRunner *runner, const SwEvent *event);
