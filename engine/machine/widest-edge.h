/* Generated code joins a key and the outcome of its conditions into one wide key. It sends a key
 * outside the alphabet, or above a state's last wide key, where most of the state's keys go. */
#pragma once

#include "engine/machine/machine.h"

/* Like sw_machine_find_edge(), but for those keys too. */
guint32 sw_find_edge_taken (const SwMachine *machine, guint32 state, SwKey key, guint32 conditions,
                            guint32 outcome);
