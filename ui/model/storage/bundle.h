/* The files that are built into the program, in folders that each have an index. */
#pragma once

#include "ui/model/workspace.h"

typedef enum
{
  SW_BUNDLE_EXAMPLES,
  SW_BUNDLE_TEMPLATES, /* what a new file starts as */
  SW_N_BUNDLES
} SwBundle;

/* The file names, which identify them, in the order to offer them. The caller frees the list. */
GStrv sw_bundle_list (SwBundle bundle);
/* Both are translated, and last for ever. */
const char *sw_bundle_get_title (SwBundle bundle, const char *file);
const char *sw_bundle_get_summary (SwBundle bundle, const char *file);
/* Opens one in an empty workspace, with its sample input. FALSE if there is none of that name. */
gboolean sw_bundle_open (SwBundle bundle, const char *file, SwWorkspace *workspace);
/* Gives a workspace the sample input of the file that a document is an exact copy of, if any. */
void sw_bundle_suggest_input (SwDocument *document, SwWorkspace *workspace);

/* The text for a new file at a path: the template of its extension, in the host language if there
 * is one in that. NULL if the path is taken, its folder is missing, or no template suits it. */
SwSource *sw_bundle_start_file (const char *path, SwHost host);
