/* What the proof of an edit cannot vouch for. */
#pragma once

#include "engine/check/report/report.h"

/* Whether it changes the inside of an action, or the text around the specifications. */
gboolean sw_edit_changes_host_code (const SwEdit *edit, const SwCompilation *compilation);

/* Adds a clause for each reason to read an edit before it is applied, and returns whether there is
 * any. */
gboolean sw_list_caveats (const SwEdit *edit, const SwReport *before, const SwReport *after,
                          GStrvBuilder *clauses);
