/* The second stage of a state chart: its contents in fewer and better words.
 *
 * Words and repeats are folded into chains, exits that many states share become footnotes, keys get
 * the names of their classes, and the machines of a lexer's modes become sections. Every edge is
 * still in just one row. There is no geometry here, and it is immutable. */
#pragma once

#include "ui/chart/states/contents.h"

/* The exits of each state, and of the states inside each chain, that bears its letter. */
typedef struct
{
  const char *letter; /* NULL: of each state that says nothing else about failing */
  gboolean is_error;
  guint32 section;
  const SwChartRow *rows;
  guint n_rows;
} SwFootnote;

typedef struct
{
  const SwChartContents *contents; /* it must outlive this */
  const SwMachine *machine;
  gboolean shows_bookkeeping;
  gboolean is_large; /* too large for every state and arrow to be worth its room */

  SwIndices nodes;  /* states, section by section, and in each the nearest to its start first */
  SwChartRows rows; /* the entries, and then what leaves each node in turn */
  SW_VECTOR (SwFootnote) footnotes;
  SW_VECTOR (const char *) titles; /* by section; there is at least one, and any may be NULL */
  guint32 *sections;               /* by the state of a node */
  guint32 *parents;                /* likewise: the node before it on a shortest path, or SW_NONE */

  guint32 *chains; /* by edge: the first edge of its chain, or SW_NONE */
  guint32 *places; /* by edge: its index in that chain */

  SwCompilation *compilation; /* two references, for the names of classes */
  SwMachine *origins;
  SwArena *arena;
} SwChartSummary;

SwChartSummary *sw_chart_summary_new (const SwChartContents *contents, SwCompilation *compilation,
                                      const SwChartOptions *options);
void sw_chart_summary_free (SwChartSummary *summary);

/* The one of a scanner's own actions in a list that ends a token, or SW_NONE. */
guint32 sw_actions_find_token_end (const SwMachine *machine, guint32 list);
