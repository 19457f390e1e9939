/* What a path says beside its chart. Each result is printable text, which the caller frees. */
#pragma once

#include "ui/chart/path/passage.h"

/* "after 37: token, ':'" */
char *sw_path_words_dup_next (const SwMachine *machine, guint32 state);
/* Up to three lines: "in request › header", "found SP" and "expected token or ':'". NULL unless
 * the run ended on a key that it could not take, or for want of one. The rejection may be NULL. */
char *sw_path_words_dup_failure (const SwRunSetup *setup, const SwResult *result,
                                 const SwRejection *rejection);
/* Which steps it has. NULL if it has all. */
char *sw_path_words_dup_extent (const SwPassage *passage);
