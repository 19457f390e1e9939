/* Gathers which definitions and actions of each file any of its includers uses. A name in a
 * fragment is unused only if none does, and one task is chosen to say so. */
#pragma once

#include "engine/check/project/include-graph.h"

typedef struct SwUsedNames SwUsedNames;

/* Borrows the graph. */
SwUsedNames *sw_used_names_new (const SwIncludeGraph *graph);
void sw_used_names_free (SwUsedNames *used);

/* Asks for the unused names of a fragment, all of whose includers will be added. */
void sw_used_names_want_fragment (SwUsedNames *used, SwGraphFile *fragment);
/* Adds what a file uses. If its tree is NULL, it may use anything that it includes. */
void sw_used_names_add_file (SwUsedNames *used, SwGraphFile *file, const SwFile *tree);
/* Offers a task that checks this specification of a file. Its table is SwCheckOptions' used_names,
 * which must last until sw_used_names_finish() fills it in. */
void sw_used_names_add_task (SwUsedNames *used, SwGraphFile *file, const SwSpec *spec,
                             GHashTable *table);
void sw_used_names_finish (SwUsedNames *used);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwUsedNames, sw_used_names_free)
