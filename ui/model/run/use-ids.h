/* Names a use by the rules that lead to it, so that it can be found again after an edit, which
 * changes the numbers. */
#pragma once

#include "engine/syntax/uses.h"

/* "main/request/header/':'". The second of a name in one definition is "crlf#2". The caller frees
 * it. */
char *sw_use_dup_id (const SwUses *uses, guint32 use);
/* SW_NONE if there is no such use. */
guint32 sw_use_from_id (const SwUses *uses, const char *id);
