/* The words of a name, however it joins them. */
#pragma once

#include <glib.h>

/* In lower case: "doorOpen2", "door_open_2" and "Door open 2" all give door, open, 2. Each other
 * sign is a word of its own, but for "." and "()". The caller frees the list. */
GStrv sw_split_name (const char *name);
