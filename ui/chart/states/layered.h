/* The third stage of a state chart: its summary as a layered graph, in the manner of Sugiyama.
 *
 * Each node has a rank, which is its place from left to right. The rows are set as labels, and
 * grouped on connectors. Everything has its size, but no position yet. Arrows that would clutter
 * the chart are cut into stubs, and a chart that is too tall or too wide is broken into pieces: its
 * connected components, each with a range of ranks of its own. Later stages only read it. */
#pragma once

#include "ui/chart/shape.h"
#include "ui/chart/states/summary.h"

#define SW_LABEL_PADDING 7.0 /* beside a label's text */
#define SW_BAR_HEIGHT 6.0    /* under a chain's text, for the progress through it */
#define SW_LOOP_HEIGHT 23.0  /* from a node to the label box of its loop */
/* The empty height that a node and a label box keep, half above and half below. */
#define SW_NODE_SPACE 26.0
#define SW_LABEL_SPACE 14.0
/* The disc with a footnote's letter, and how far it hangs under its node. */
#define SW_MARK_SIZE 17.0
#define SW_MARK_DROP 14.0
#define SW_TITLE_PITCH 11.0

typedef struct SwChartLabel SwChartLabel;
typedef struct SwConnector SwConnector;

/* A row, set in a few short lines. */
struct SwChartLabel
{
  const SwChartRow *row;
  SwLine *lines;
  guint n_lines;
  SwLine tag; /* in a stub, the name of its target; else its text is NULL */
  double tag_width;
  SwLine *folded_names; /* of the states inside a chain */
  double height;
  SwChartLabel *next;
  const SwChartRow *mark; /* of those states, or NULL */
};

typedef struct
{
  guint32 index;
  guint32 state;
  SwLine name;
  double width;
  double height;
  guint rank;
  guint n_arrows;         /* that leave it */
  const SwChartRow *mark; /* or NULL */
  SwConnector *entry;
  SwConnector *stubs;
  SwConnector *above; /* a loop */
  SwConnector *below; /* another loop, or a note */
} SwChartNode;

typedef enum
{
  SW_CONNECTOR_ARROW,
  SW_CONNECTOR_LOOP,
  SW_CONNECTOR_STUBS, /* rows of a node that name their target instead of reaching it */
  SW_CONNECTOR_ENTRY,
  SW_CONNECTOR_NOTE,     /* a state's own actions; it has no line */
  SW_CONNECTOR_FOOTNOTE, /* it has no line and no node */
} SwConnectorKind;

/* A line, and on it a box of one or more labels. */
struct SwConnector
{
  guint32 index;
  SwConnectorKind kind;
  SwChartNode *from; /* NULL for an entry */
  SwChartNode *to;   /* NULL for stubs and notes */
  SwChartLabel *labels;
  SwChartLabel *last_label;
  guint n_labels;
  double width; /* of the label box */
  double height;
  double pitch;

  gboolean is_dashed;   /* all of its rows are jumps */
  gboolean is_backward; /* it closes a cycle, and so points left */
  gboolean is_in_tree;  /* of the breadth-first search from the entries */
  gboolean is_heavy;    /* and leads to the largest of its source's subtrees there */
};

typedef struct
{
  const SwChartSummary *summary; /* it must outlive this */
  const SwChartContents *contents;
  SwArena *arena;
  gboolean is_tight;  /* it is large, and so sparing with space */
  SwChartNode *nodes; /* as in the summary */
  guint32 n_nodes;
  SW_VECTOR (SwConnector *) connectors; /* arrows are in the order of the nodes that they leave */
  SwIndices first_ranks;                /* of each piece, and last, the number of ranks */
  SwIndices piece_sections;             /* pieces are in reading order, so these ascend */
  SwConnector *footnotes;               /* as in the summary */
  SwLine *letters;
  SwLine *titles;
} SwLayeredChart;

SwLayeredChart *sw_layered_chart_new (const SwChartSummary *summary);
void sw_layered_chart_free (SwLayeredChart *chart);

static inline guint
sw_layered_chart_count_pieces (const SwLayeredChart *chart)
{
  return chart->first_ranks.length - 1;
}

/* With the label boxes above and below it. */
static inline double
sw_chart_node_get_full_width (const SwChartNode *node)
{
  return MAX (node->width, MAX (node->above != NULL ? node->above->width : 0,
                                node->below != NULL ? node->below->width : 0));
}

static inline double
sw_mark_get_width (const char *letter)
{
  return SW_MARK_SIZE + ((double) strlen (letter) - 1) * SW_SMALL_PITCH;
}

/* What the mark of a chain takes after its text. */
static inline double
sw_chart_label_get_mark_room (const SwChartLabel *label)
{
  return label->mark != NULL ? sw_mark_get_width (label->mark->keys) + 2 : 0;
}

/* What a footnote's letter takes before its labels. */
static inline double
sw_footnote_get_indent (const SwFootnote *footnote)
{
  return footnote->letter != NULL ? sw_mark_get_width (footnote->letter) + 5 : 0;
}

/* A loop or a note, which stands in the column of its node. */
static inline gboolean
sw_connector_is_at_node (const SwConnector *connector)
{
  return connector->kind == SW_CONNECTOR_LOOP || connector->kind == SW_CONNECTOR_NOTE;
}

/* Its labels are plain text, with no box around them. */
static inline gboolean
sw_connector_is_bare (const SwConnector *connector)
{
  return connector->kind == SW_CONNECTOR_ENTRY || connector->kind == SW_CONNECTOR_NOTE;
}
