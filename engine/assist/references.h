/* Where a name is declared and used, and giving it another. Each takes an offset in or just after a
 * name. An array of spans is sorted by file and place, and is the caller's to free. */
#pragma once

#include "engine/assist/index.h"
#include "engine/check/report/edit.h"

/* Of SwSpan. A name in a fragment may have a declaration in each includer. One that is built in has
 * none, and an include leads to where its text starts. */
GArray *sw_assist_find_declarations (const SwIndex *index, guint32 offset);
/* Of SwSpan. They include a name's part in the constants of host code, such as lexer_en_main. */
GArray *sw_assist_find_uses (const SwIndex *index, guint32 offset, gboolean with_declarations);

/* Gives the name at the offset, or says why it cannot be renamed. */
gboolean sw_assist_prepare_rename (const SwIndex *index, guint32 offset, SwSpan *name,
                                   GError **error);
/* The index must be whole. It refuses a name that would change what any root means. */
SwEdit *sw_assist_rename (const SwIndex *index, guint32 offset, const char *name, GError **error);
