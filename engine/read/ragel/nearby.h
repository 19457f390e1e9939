/* Looks around a grammar for a file that its include folders lack. It opens only folders. */
#pragma once

#include <glib.h>

/* The nearest folder that has a file of this relative name, or NULL. It looks a few levels up and
 * down from the grammar's folder, within its repository, and gives up in a large tree. */
char *sw_find_nearby_folder (const char *grammar_path, const char *name);
