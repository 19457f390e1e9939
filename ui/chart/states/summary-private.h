/* The steps that make a summary, in the order of summary.c. */
#pragma once

#include "ui/chart/states/summary.h"

/* The rows of each state, before any is folded. */
typedef struct
{
  SwChartRows rows; /* the entries come first */
  guint32 *first;   /* by state */
  guint32 *end;
  guint32 *by_edge; /* SW_NONE for an edge that is not shown */
} SwStateRows;

typedef enum
{
  SW_KEYS_MAY_BE_DEF,
  SW_KEYS_LISTED,
  SW_KEYS_IN_CHAIN, /* which reads as an expression, so a name must stand for just one key */
} SwKeysPlace;

/* abridge.c: the keys of some edges, by name where they have one. */
void sw_chart_summary_append_keys (GString *out, const SwChartSummary *summary,
                                   const guint32 *edges, guint n_edges, SwKeysPlace place);

/* abridge.c: leaves out bookkeeping, and says a jump on the row that makes it where it can. The
 * arrays are in the summary's arena, and the caller clears the rows. */
SwStateRows sw_chart_summary_abridge (SwChartSummary *summary, gboolean is_path);

/* repeats.c: as sw_fold_words(), for repeats. It sets the period and the rounds on the row of each
 * one's first edge, and keeps the states at both of its ends. */
void sw_fold_repeats (const SwChartSummary *summary, SwStateRows *rows, const guint32 *in_degrees,
                      guint8 *is_kept, guint32 *onward);

/* Likewise for the short sequences that are left. It sets their keys and stops. */
void sw_fold_sequences (const SwChartSummary *summary, SwStateRows *rows, const guint32 *in_degrees,
                        const guint8 *is_kept, guint32 *onward);

/* sections.c: sets the sections and parents. It puts nodes and rows in order, unless they keep it.
 */
void sw_chart_summary_divide (SwChartSummary *summary, guint32 start, gboolean keeps_order);

/* footnotes.c: replaces the rows that many states share by marks. */
void sw_chart_summary_add_footnotes (SwChartSummary *summary);
