/* What an edit does to a machine, from a comparison of the two. */
#pragma once

#include "engine/check/report/report.h"

/* Sets the edit's effect, its words, and whether it is safe. FALSE if the effect is against the
 * edit's aims, or the machines cannot be compared. Takes the work from the budget. */
gboolean sw_find_effect (const SwReport *before, const SwReport *after, SwEdit *edit,
                         GCancellable *cancellable, gint64 *budget);
