/* The examples that are built into the program. */
#pragma once

#include "ui/model/workspace.h"

typedef struct
{
  char *file;        /* its name, which also identifies it */
  const char *title; /* both translated */
  const char *summary;
} SwExample;

/* Of SwExample, in the order to offer them. The caller frees the array. */
GArray *sw_examples_list (void);
/* Opens one in an empty workspace, with its sample input. FALSE if there is none of that name. */
gboolean sw_examples_open (const char *file, SwWorkspace *workspace);
/* Gives a workspace the sample input of the example that a document is an exact copy of, if any. */
void sw_examples_suggest_input (SwDocument *document, SwWorkspace *workspace);
