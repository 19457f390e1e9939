/* The labels of Ragel's C, to which host code may jump, even from a macro in another file. */
#pragma once

#include "engine/emit/exec.h"

/* Gives Ragel's names to the corresponding labels here, and sets $keep_labels to jumps that keep a
 * compiler from finding them unused. A name that Ragel would leave free stays free, unless the code
 * visibly needs it. code holds the spans of all host code in the file. */
void sw_c_export_labels (SwExec *exec, const GArray *code);

/* Under -G2, the host's break falls into the code that ends the input for one state. This is that
 * state, or SW_NONE if there is no such code. */
guint32 sw_c_find_break_state (const SwExec *exec);
