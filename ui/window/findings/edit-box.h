/* One edit on a finding's card: its title, the lines that it changes, its effect, and a button that
 * makes it. */
#pragma once

#include "ui/model/source/apply-edit.h"

#include <gtk/gtk.h>

/* The edit and the project must outlive the box. With no project it has no button. */
GtkWidget *sw_edit_box_new (SwProject *project, const SwEdit *edit);
