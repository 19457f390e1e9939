/* Makes the safe edits to a grammar's text, one after another. Each is proved on the text as the
 * one before left it. */
#pragma once

#include "engine/fix/prove.h"

/* Its spans are in the text as it was before this edit. */
typedef struct
{
  SwFindingKind kind;
  SwSpan span; /* the finding's; holds a reference on its source */
  SwEdit *edit;
} SwMadeFix;

/* Returns the report on the last text, or NULL if no edit was safe. Only the main source differs,
 * and nothing is written. Notes and known findings are left alone. fixes is set to a new array of
 * SwMadeFix. */
SwReport *sw_fix_all (const SwReport *report, const SwCheckOptions *options, GArray **fixes);
