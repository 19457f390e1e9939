/* The side page that says where the run stands: the verdict, the last step, the variables, the call
 * stack and what may come next, with the user's answers and breakpoints. */
#pragma once

#include "ui/model/workspace.h"

#include <adwaita.h>

#define SW_TYPE_STATE_PAGE (sw_state_page_get_type ())
G_DECLARE_FINAL_TYPE (SwStatePage, sw_state_page, SW, STATE_PAGE, AdwBin)

GtkWidget *sw_state_page_new (SwWorkspace *workspace);
