/* What a screen reader says of a workspace, in the grammar's words where it has any. The caller
 * frees each result. */
#pragma once

#include "ui/model/workspace.h"

/* The rules that the run stands in: "main › request › method". NULL if there are none. */
char *sw_workspace_dup_place (SwWorkspace *workspace);
/* The last step, which there must be a run for. */
char *sw_workspace_dup_step_narration (SwWorkspace *workspace);
/* The selected part, which there must be, and what the chart shows on it. */
char *sw_workspace_dup_selection_narration (SwWorkspace *workspace);
