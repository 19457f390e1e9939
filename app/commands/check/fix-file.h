/* `check --fix` and `--edits`: gives a report its edits, and makes the safe ones in its file. */
#pragma once

#include "engine/fix/fix-all.h"

#include <stdio.h>

typedef struct
{
  gboolean applies;     /* --fix */
  gboolean is_thorough; /* --edits */
} SwFixFlags;

void sw_fix_flags_add (SwFixFlags *flags, GOptionContext *context);

/* Gives the findings their edits. Any thread may call it. */
void sw_find_edits (SwReport *report, const SwFixFlags *flags, const SwCheckOptions *options);
/* Makes the safe edits, tells of each on the stream, and replaces the report by that on the new
 * text. Returns FALSE after an error, with the file and the report as they were. */
gboolean sw_fix_report (SwReport **report, const SwCheckOptions *options, FILE *stream);

/* Says on standard error how to get the edits that the budget left untried, if there are any. */
void sw_print_untried_edits (const SwReport *report, const SwFixFlags *flags);
