/* The equivalence classes of a machine's keys: those that no state tells apart. */
#pragma once

#include "engine/emit/lower.h"

/* Classes come in the order of their lowest keys, so those whose lowest keys lie in one interval of
 * a map are consecutive. Returns the class after them. */
guint32 sw_find_class_after (const SwKeyClasses *classes, const SwKeyMap *map, guint32 interval);

/* Fills in classes that are all zeroes. They cover the keys outside the alphabet too. */
void sw_lowered_find_classes (const SwLowered *lowered, SwKeyClasses *classes);

/* Finds the classes of a machine that has no conditions, and makes a machine that reads classes in
 * place of keys. The copy borrows from the original and from the arena. */
void sw_machine_copy_for_classes (SwMachine *copy, const SwMachine *machine, SwKeyClasses *classes,
                                  SwArena *arena);
