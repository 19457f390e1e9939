/* The breakpoints' dots beside a source view's line numbers. A click on either sets or removes a
 * breakpoint. */
#pragma once

#include "ui/model/workspace.h"
#include "ui/window/source/source-view.h"

/* The workspace lives as long as the view. */
void sw_gutter_attach (SwSourceView *view, SwWorkspace *workspace);
