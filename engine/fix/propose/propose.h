/* Proposes edits for a finding, by rewriting the parts of the syntax tree that it names. A proposal
 * need only be likely to help, since it is proved before anyone sees it. */
#pragma once

#include "engine/fix/propose/proposer.h"

/* Of SwEdit, the likeliest first, beginning with those of the finding's own check. The caller frees
 * the array. */
GPtrArray *sw_proposer_list_edits (SwProposer *self, const SwFinding *finding);
