/* Prints the code that runs a machine, in C. */
#pragma once

#include "engine/emit/exec.h"

typedef struct
{
  /* $skip and $peek begin calls that take the last arguments of STATEWALK_SKIP and _PEEK. */
  gboolean may_skip;
  /* For each action, whether its code must be written just once, as that of a label must; or NULL.
   */
  const gboolean *is_single;
} SwCOptions;

/* The statements as C spells them. */
const SwSyntax *sw_c_get_syntax (void);

/* Writes one block. Besides the variables of exec.h it needs $labels; $is_byte, a constant that is
 * true if every key fits a byte; and the tests $is_at_end, $is_at_eof and $steps_to_end, which
 * advances p. */
void sw_c_write_exec (SwExec *exec, const SwCOptions *options);

/* The two shapes of the block's inside: code for each state, and a loop over tables. Each goes on
 * at the label "out" when the machine stops. */
void sw_c_write_states (SwExec *exec, gboolean may_skip);
void sw_c_write_loop (SwExec *exec);

/* For both shapes. This ends the declarations, and begins the recording of the call. */
void sw_c_write_locals (SwExec *exec);
void sw_c_write_array (SwWriter *writer, const char *name, const SwIndices *items);
/* Declares _sw_class_starts and _sw_classes: the lowest key and the class of each arm. */
void sw_c_write_classes (SwWriter *writer, const SwArms *classes);
/* Writes a line that sets _sw_key. */
void sw_c_write_key_load (SwExec *exec);
