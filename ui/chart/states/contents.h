/* The first stage of a state chart: which states it shows, and a row for each thing that there is
 * to say of them. An export to DOT needs no more. It is immutable. */
#pragma once

#include "engine/compile/compile.h"
#include "ui/chart/overlay.h"
#include "ui/chart/states/choose.h"
#include "ui/chart/states/row.h"

typedef struct
{
  SwMachine *machine; /* a reference */
  gboolean is_whole;
  double max_width; /* of a path; else 0 */
  guint8 *is_shown; /* by state */
  SwIndices states; /* nearest to the start first */
  SwChartRows rows; /* the entries, and then what leaves each state in turn */
  SwArena *arena;
} SwChartContents;

/* Past SW_LIMIT_CHART_STATES, the error is G_IO_ERROR_MESSAGE_TOO_LARGE. */
SwChartContents *sw_chart_contents_new (SwCompilation *compilation, const SwChartOptions *options,
                                        GError **error);
void sw_chart_contents_free (SwChartContents *contents);

/* Whether a row shows a jump between just these states. */
gboolean sw_chart_contents_has_jump (const SwChartContents *contents, guint32 from, guint32 to);
/* Of all that the row holds, folded states too. The overlay may be NULL. */
SwHighlight sw_chart_contents_highlight_row (const SwChartContents *contents,
                                             const SwOverlay *overlay, const SwChartRow *row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwChartContents, sw_chart_contents_free)
