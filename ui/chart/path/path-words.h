/* What a path says beside its chart. Each result is printable text, which the caller frees. */
#pragma once

#include "ui/chart/path/passage.h"

/* "after 37: token, ':'" */
char *sw_path_words_dup_next (const SwMachine *machine, guint32 state);
/* "19 expected token, ':' but found SP". NULL unless the run was rejected or incomplete. The
 * rejection may be NULL. */
char *sw_path_words_dup_failure (const SwRunSetup *setup, const SwResult *result,
                                 const SwRejection *rejection);
/* Which steps it has. NULL if it has all. */
char *sw_path_words_dup_extent (const SwPassage *passage);
