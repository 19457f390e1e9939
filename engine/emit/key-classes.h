/* Keys that no state tells apart form a class. */
#pragma once

#include "engine/emit/lower.h"

/* Classes are numbered in the order of their lowest keys. */
typedef struct
{
  SwArms arms;               /* each key's class, in place of a branch */
  SW_VECTOR (SwKey) samples; /* the lowest key of each class */
} SwKeyClasses;

void sw_key_classes_init (SwKeyClasses *classes, const SwLoweredState *states, guint32 n_states);
void sw_key_classes_clear (SwKeyClasses *classes);
/* The classes whose samples lie in one of a state's arms are consecutive. This is the one after. */
guint32 sw_key_classes_find_end (const SwKeyClasses *classes, const SwLoweredState *state,
                                 guint32 arm);

/* Finds the classes of a machine that has no conditions, and makes a machine that reads classes in
 * place of keys. The copy borrows from the original and from the arena. */
void sw_machine_copy_for_classes (SwMachine *copy, const SwMachine *machine, SwKeyClasses *classes,
                                  SwArena *arena);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwKeyClasses, sw_key_classes_clear)
