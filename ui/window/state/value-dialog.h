/* Dialogs in which the user types a value or an answer. Each is the handler of an action. */
#pragma once

#include "ui/window/window.h"

/* The parameter is "NAME=VALUE" for a value to change, or empty for a new one. */
void sw_ask_for_value (SwWindow *window, GVariant *setting);
/* The parameter holds a choice's id, the asking, and whether the answer overrides the code. */
void sw_ask_for_answer (SwWindow *window, GVariant *parameter);
