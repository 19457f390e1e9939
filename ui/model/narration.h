/* What a screen reader says of a workspace, in the grammar's words where it has any. The caller
 * frees each result. */
#pragma once

#include "ui/model/run/crumbs.h"
#include "ui/model/workspace.h"

/* The rules that the run stands in, if any. */
GArray *sw_workspace_list_crumbs (SwWorkspace *workspace);
/* Selects one of those, which shows its source. */
void sw_workspace_select_crumb (SwWorkspace *workspace, const SwCrumb *crumb);
/* The last step, which there must be a run for. */
char *sw_workspace_dup_step_narration (SwWorkspace *workspace);
/* The selected part, which there must be, and what the chart shows on it. */
char *sw_workspace_dup_selection_narration (SwWorkspace *workspace);
