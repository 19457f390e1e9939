/* A finding's witness, and under it each way in which the grammar reads it. */
#pragma once

#include "engine/check/report/finding.h"
#include "ui/model/source/project.h"

#include <gtk/gtk.h>

/* For a finding with a witness, of the machine given. The finding must outlive the widget. */
GtkWidget *sw_readings_new (SwProject *project, const SwFinding *finding, const SwMachine *machine);
