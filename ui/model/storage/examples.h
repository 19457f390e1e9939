/* The examples that are built into the program. */
#pragma once

#include "ui/model/workspace.h"

/* Their file names, which identify them, in the order to offer them. The caller frees the list. */
GStrv sw_examples_list (void);
/* Both are translated, and last for ever. */
const char *sw_example_get_title (const char *file);
const char *sw_example_get_summary (const char *file);
/* Opens one in an empty workspace, with its sample input. FALSE if there is none of that name. */
gboolean sw_examples_open (const char *file, SwWorkspace *workspace);
/* Gives a workspace the sample input of the example that a document is an exact copy of, if any. */
void sw_examples_suggest_input (SwDocument *document, SwWorkspace *workspace);
