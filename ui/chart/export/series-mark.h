/* Marks the numbered pictures of a run. The user does not name them, so a later export replaces
 * only those that have the mark. Editing a picture takes its mark away. */
#pragma once

#include "ui/chart/export/job.h"

/* A copy of a PNG, SVG or DOT picture, with the mark. */
GBytes *sw_series_mark_add (GBytes *picture, SwFormat format);
gboolean sw_series_mark_is_in (const char *contents, gsize length);
