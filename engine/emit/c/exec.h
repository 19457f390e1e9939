/* Prints the code that runs a machine, in C. */
#pragma once

#include "engine/emit/exec.h"

/* The statements as C spells them. */
const SwSyntax *sw_c_get_syntax (void);

/* Writes one block. Besides the variables of exec.h it needs $labels; $is_byte, a constant that is
 * true if every key fits a byte; and the tests $is_at_end, $is_at_eof and $steps_to_end, which
 * advances p. Host code needs $keep_labels. If it may skip, $skip and $peek begin calls that take
 * the last arguments of STATEWALK_SKIP and _PEEK. */
void sw_c_write_exec (SwExec *exec, gboolean may_skip);

/* The two shapes of the block's inside: code for each state, and a loop over tables. Each goes on
 * at the label "out" when the machine stops. */
void sw_c_write_states (SwExec *exec, gboolean may_skip);
void sw_c_write_loop (SwExec *exec);

/* For both shapes. This ends the declarations, and begins the recording of the call. No variable
 * may have an initialiser, which C++ would not let a goto into an action pass. */
void sw_c_write_locals (SwExec *exec);
/* Writes actions one after another, inside a switch if Ragel has one there for a break to leave. */
void sw_c_write_list (SwExec *exec, const SwSite *site, const SwList *list);
void sw_c_write_array (SwWriter *writer, const char *name, const SwIndices *items);
/* Declares _sw_class_starts and _sw_classes: the lowest key and the class of each arm. */
void sw_c_write_classes (SwWriter *writer, const SwKeyMap *classes);
/* Writes a key as the program has it. */
void sw_c_write_key (SwWriter *writer, const SwAlphabet *alphabet, SwKey key);
/* Writes a line that sets _sw_key. */
void sw_c_write_key_load (SwExec *exec);
