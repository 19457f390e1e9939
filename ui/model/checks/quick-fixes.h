/* The errors and findings on the cursor's line, with their edits. It waits for the compile and the
 * check of the text as it stands, and has the edits proved that nobody has wanted so far.
 *
 * Signal: "found" (GPtrArray *), of SwFindingItem, those that hold the cursor first. They last as
 * long as the findings list them. */
#pragma once

#include "ui/model/checks/findings.h"

#define SW_TYPE_QUICK_FIXES (sw_quick_fixes_get_type ())
G_DECLARE_FINAL_TYPE (SwQuickFixes, sw_quick_fixes, SW, QUICK_FIXES, GObject)

SwQuickFixes *sw_quick_fixes_new (SwProject *project, SwFindings *findings);
/* The place is in the present source of a document. One with no source ends the search. */
void sw_quick_fixes_find (SwQuickFixes *self, SwSpan place);
