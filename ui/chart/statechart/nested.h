/* A statechart as it is drawn: nodes inside frames, and arrows between them. Each frame is laid out
 * alone, after those inside it, so an arrow is cut into a *link* for each frame that it runs in.
 *
 * Each stage fills in the fields that bear the name of its file. */
#pragma once

#include "engine/syntax/statechart.h"
#include "ui/chart/layout/layout.h"
#include "ui/chart/scene.h"
#include "ui/chart/statechart/paragraph.h"

#define SW_NODE_RADIUS 9.0
/* Between the sides of a box and its text, and above and below that. */
#define SW_NODE_PADDING_X 12.0
#define SW_NODE_PADDING_Y 6.0
#define SW_LABEL_PADDING_X 5.0
#define SW_LABEL_PADDING_Y 2.0
/* From a node to the labels of its loop, and to its note. */
#define SW_LOOP_REACH 26.0
#define SW_NOTE_GAP 16.0
/* Between the ends of two arrows on one side of a node. */
#define SW_PORT_SPACING 13.0

/* The way in which a frame's ranks follow each other. Each is laid out both ways, and the frame
 * around it takes the one that fits better. */
typedef enum
{
  SW_FLOW_DOWN,
  SW_FLOW_RIGHT,
  SW_N_FLOWS
} SwFlow;

typedef struct SwNestedLabel SwNestedLabel;
typedef struct SwNestedNode SwNestedNode;
typedef struct SwNestedLink SwNestedLink;

struct SwNestedLabel
{
  guint32 transition;
  SwParagraph text; /* it may have no lines */
  SwRect rect;      /* from the corner of its group */
  SwNestedLabel *next;
};

/* One under the other, but short ones in rows. */
typedef struct
{
  SwNestedLabel *first;
  SwNestedLabel *last;
  SwRect tail; /* that of the last one with text, if another may join its row */
  SwPoint size;
} SwNestedLabels;

typedef enum
{
  SW_NESTED_FRAME, /* an open state */
  SW_NESTED_BOX,   /* a state with none inside it, or a folded one */
  SW_NESTED_ANY,   /* the source of what all states share */
  SW_NESTED_GLYPH, /* a pseudostate, or a final state with nothing to say */
} SwNestedKind;

/* All the transitions from one node to another. */
typedef struct
{
  /* nested.c */
  SwNestedNode *from;
  SwNestedNode *to;
  SwNestedLabels labels;  /* none on the way from a dot that the author left out */
  SwNestedNode *frame;    /* the innermost that is, or holds, each of them */
  SwNestedNode *outer[2]; /* its children that are or hold them; NULL for the frame itself */
  /* rank.c */
  gboolean is_backward; /* it runs against the flow, in every frame */
  SwNestedLink *link;   /* the one in that frame, which has the labels */
} SwNestedArrow;

/* Points that curves along the flow join, in the order of the flow, from the frame's corner. */
typedef struct
{
  SwPoint *points;
  guint n_points;
  SwPoint label; /* the middle of the labels */
} SwNestedRoute;

struct SwNestedLink
{
  /* rank.c */
  const SwNestedArrow *arrow;
  const SwNestedNode *frame;
  SwNestedNode *ends[2];  /* in the order of the flow; NULL is the frame's border */
  SwNestedLink *inner[2]; /* how the arrow goes on inside each end, or NULL */
  /* route.c; none in a frame that is tiled */
  SwNestedRoute routes[SW_N_FLOWS];
};

/* A node as it is in one flow of the frame around it. */
typedef struct
{
  SwRect rect; /* from that frame's corner */
  SwRect cell; /* the same for its share of a frame that is tiled */
  SwFlow flow; /* its own */
} SwNestedPlace;

struct SwNestedNode
{
  /* nested.c */
  SwNestedKind kind;
  SwGlyph glyph;
  const SwVertex *vertex; /* NULL for a dot that the author left out */
  guint32 index;          /* in nodes */
  SwNestedNode *parent;
  SW_VECTOR (SwNestedNode *) children; /* the start comes first */
  SW_VECTOR (SwNestedArrow *) arrows;  /* those whose frame it is */
  gboolean is_folded;
  SwNestedLabels internal; /* transitions with no target */
  SwNestedLabels loops;
  /* faces.c */
  SwParagraph title;
  SwParagraph details; /* its description, and its entry and exit actions */
  SwParagraph summary; /* of what is folded away */
  SwParagraph note;
  SwPoint header; /* the size of all the text inside it, with the padding */
  /* rank.c */
  guint32 rank;
  guint32 n_ranks;
  SW_VECTOR (SwNestedLink *) links; /* those that run in it */
  guint32 n_ports[2];               /* how many links meet it, before it and after it */
  gboolean is_crossed;              /* an arrow passes its border, so it shares its parent's flow */
  gboolean is_tiled;                /* its children are regions that fill it */
  /* layout.c */
  SwPoint sizes[SW_N_FLOWS];   /* of a frame, by its own flow */
  double header_x[SW_N_FLOWS]; /* where no arrow crosses the header */
  SwNestedPlace places[SW_N_FLOWS];
};

typedef struct
{
  const SwStatechart *statechart;
  SwArena *arena;
  SW_VECTOR (SwNestedNode *) nodes; /* each after its parent, from the root */
  SwNestedNode **by_vertex;         /* its own node, or the folded one that holds it */
  guint32 *by_transition;           /* itself, or the one like it whose label stands for both */
  gboolean shows_root;              /* its frame has something to say */
} SwNestedChart;

/* nested.c: folded has a flag for each vertex. */
SwNestedChart *sw_nested_chart_new (const SwStatechart *statechart, const guint8 *folded);
void sw_nested_chart_free (SwNestedChart *chart);

/* faces.c: words and measures the labels, and then the text of each node. */
void sw_nested_chart_add_label (SwNestedChart *chart, SwNestedLabels *labels, guint32 transition);
void sw_nested_chart_write_faces (SwNestedChart *chart);

/* rank.c: ranks the children of each frame, and cuts the arrows into links. */
void sw_nested_chart_rank (SwNestedChart *chart);

/* layout.c: calls solve with data once for each depth. */
gboolean sw_nested_chart_lay_out (SwNestedChart *chart, SwLayoutSolver solve, gpointer data,
                                  GError **error);
/* The flow of the root that then suits a room of this size. */
SwFlow sw_nested_chart_choose_flow (const SwNestedChart *chart, SwPoint room);

/* shapes.c: the data of a node's shapes is the node, that of a line its SwNestedLabels, and that of
 * a label its SwNestedLabel. */
void sw_nested_chart_add_shapes (const SwNestedChart *chart, SwFlow flow, SwScene *scene);

/* A region with no outline of its own. One that has regions itself keeps that, to group them. */
static inline gboolean
sw_nested_node_is_tile (const SwNestedNode *node)
{
  return node->kind == SW_NESTED_FRAME && node->parent != NULL && node->parent->is_tiled
         && node->vertex->kind != SW_VERTEX_PARALLEL;
}

/* Turns a point or a size into one with x across the flow and y along it, and back. */
static inline SwPoint
sw_flow_turn (SwFlow flow, SwPoint point)
{
  return flow == SW_FLOW_DOWN ? point : (SwPoint){ point.y, point.x };
}
