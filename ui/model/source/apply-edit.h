/* Makes an edit in the documents of a project. */
#pragma once

#include "engine/check/report/edit.h"
#include "ui/model/source/project.h"

/* Makes the edit as one change of each document, and the second also reveals it. Each does nothing
 * and returns FALSE if a document is read-only, or has changed since the edit was found. */
gboolean sw_project_change_documents (SwProject *project, const SwEdit *edit);
gboolean sw_project_apply_edit (SwProject *project, const SwEdit *edit);
