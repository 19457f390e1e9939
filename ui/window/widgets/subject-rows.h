/* Rows for the parts of a machine: a click selects the part, and a dot sets a breakpoint on it. */
#pragma once

#include "ui/model/workspace.h"
#include "ui/window/widgets/section.h"

/* The subject is of the project's machine. The row gives the text and the style. */
void sw_section_add_subject (SwSection *section, SwWorkspace *workspace, SwSubject subject,
                             SwSectionRow row);
/* The edges that leave a state, with the emphasised one, which may be SW_NONE, among them. */
void sw_section_add_edges (SwSection *section, SwWorkspace *workspace, guint32 state,
                           guint32 emphasised, guint max_rows);
/* What a row does to show a place in the source: nothing, if the span has no source. */
SwRowCommand sw_command_to_reveal (SwSpan span);
