/* The shortest inputs that a machine's transitions lead to a final state. Actions are not run, and
 * conditions may come out either way. */
#pragma once

#include "engine/machine/machine.h"

/* Appends up to n different ones, each as a printable string that the array must free: text in
 * quotes, with the escapes of --input, or a list of keys. Long ones are cut. */
void sw_add_examples (GPtrArray *examples, const SwMachine *machine, guint n);
