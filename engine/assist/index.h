/* The names of one file as it stands in an editor, errors and all, and of the files around it.
 *
 * Making one reads text and builds no machine. It is immutable and reference-counted, so any thread
 * may ask it. The other headers here take offsets in its file, and give spans that it owns, with
 * one source for each file. A file that is no grammar has no names. */
#pragma once

#include "engine/assist/roots.h"

typedef struct SwIndex SwIndex;

typedef enum
{
  SW_INDEX_NEAR,  /* what it includes, and a file that includes it: for all but uses and renaming */
  SW_INDEX_WHOLE, /* every root */
} SwIndexScope;

/* Of the options it takes the host, the overlays, the limits and the cancellable. */
SwIndex *sw_index_new (SwSource *source, const SwRoots *roots, SwIndexScope scope,
                       const SwCompileOptions *options);
SwIndex *sw_index_ref (SwIndex *index);
void sw_index_unref (SwIndex *index);

SwSource *sw_index_get_source (const SwIndex *index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwIndex, sw_index_unref)
