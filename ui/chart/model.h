/* The inside of a scene, and the stages that make one.
 *
 *   states -> links and rows -> ranks and stubs -> lines -> Graphviz's order -> heights -> routes
 *
 * States stand in every other column and labels in the columns between. Each state, label and
 * passing line has a box of its own in its column, and lines bend only between columns. So nothing
 * can touch, whatever the machine. States that no arrows join form separate pieces, each with its
 * own columns. */
#pragma once

#include "ui/chart/jumps.h"
#include "ui/chart/layout/layout.h"
#include "ui/chart/scene.h"
#include "ui/chart/text.h"

#define SW_MARGIN 24.0
#define SW_ARROW_LENGTH 10.0
#define SW_CARD_PADDING 7.0  /* beside a row's text */
#define SW_TRACK_HEIGHT 6.0  /* under a folded chain's text */
#define SW_STUB_ARROW 22.0   /* between a stub's label and its tag */
#define SW_LOOP_HEIGHT 23.0  /* from a state to the label of its loop */
#define SW_NOTE_DISTANCE 6.0 /* from a state to its note */
/* The empty height that a state and a card keep, half above and half below. */
#define SW_STATE_SPACE 26.0
#define SW_CARD_SPACE 14.0

typedef enum
{
  SW_ROW_EDGE,  /* one edge, or the side exits of a chain */
  SW_ROW_CHAIN, /* edges on one character each, through states that are not drawn */
  SW_ROW_JUMP,
  SW_ROW_ENTRY,
  SW_ROW_SEQUEL, /* where a long chart goes on, on its next line */
  SW_ROW_EOF,
  SW_ROW_TO_STATE,
  SW_ROW_FROM_STATE,
} SwRowKind;

typedef struct SwRow SwRow;
typedef struct SwLink SwLink;

/* One label. */
struct SwRow
{
  SwRowKind kind;
  guint32 source; /* states of the machine; a jump's target may be SW_NONE */
  guint32 target;
  guint32 *edges;
  guint n_edges;
  gboolean has_eof; /* the end of the file does the same as its edges */
  SwJumpKind jump;
  const char *entry;

  SwLine *lines;
  guint n_lines;
  SwLine tag; /* in a stub, the name of its target; else its text is NULL */
  SwRect rect;
  SwRect tag_rect;
  SwLink *link;
  SwRow *next;
};

typedef struct
{
  guint32 state;
  SwLine name;
  guint rank; /* each piece of the chart has ranks of its own */
  SwLink *entry;
  SwLink *stubs;
  SwLink *above; /* a loop */
  SwLink *below; /* another loop, or a note */
  guint32 box;
  SwRect rect;
} SwNode;

typedef enum
{
  SW_LINK_ARROW,
  SW_LINK_LOOP,
  SW_LINK_STUBS, /* all edges of a state that name their target instead of reaching it */
  SW_LINK_ENTRY,
  SW_LINK_NOTE, /* a state's own actions; it has no line */
} SwLinkKind;

/* A line, and on it a card of one or more rows. */
struct SwLink
{
  SwLinkKind kind;
  SwNode *from; /* NULL for an entry */
  SwNode *to;   /* NULL for stubs and notes */
  gboolean is_dashed;
  gboolean is_backward; /* it points left */
  gboolean is_backbone; /* on a shortest way from an entry */
  gboolean is_trunk;    /* and the way on to most states */
  SwRow *rows;
  SwRow *last_row;
  guint n_rows;

  guint32 first_box; /* its boxes run left to right, one in each column that it passes */
  guint n_boxes;
  SwRect card;
  SwPoint *points; /* cubic segments */
  guint n_points;
  SwPoint tip;
  SwPoint direction; /* of the arrowhead */
  SwRect bounds;
};

/* Where a state or an edge of the machine is drawn. */
typedef struct
{
  SwNode *node;
  SwRow *row;
  guint index; /* in a chain, of the edge itself or of the edge that leaves the state */
} SwSpot;

struct SwScene
{
  SwMachine *machine;
  SwArena *arena;
  guint32 start;
  gboolean is_whole;
  GPtrArray *nodes; /* nearest to the start first */
  GPtrArray *links;
  SwSpot *state_spots;
  SwSpot *edge_spots;
  GArray *piece_ends; /* of guint: for each piece, the first rank of the next */
  SwRect bounds;
};

/* model.c */
SwLink *sw_scene_add_link (SwScene *scene, SwLinkKind kind, SwNode *from, SwNode *to);
void sw_link_add_row (SwLink *link, SwRow *row);
/* Adds a row to what leads into a node from the left margin. */
SwRow *sw_scene_add_entry (SwScene *scene, SwNode *node, SwRowKind kind, guint32 source);
/* The link that holds a node's stubs, made on first use. */
SwLink *sw_scene_get_stubs (SwScene *scene, SwNode *node);

/* rank.c: gives each node a rank, and turns the arrows that would clutter the chart into stubs. */
void sw_scene_rank (SwScene *scene);

/* rank.c: given each state's group, turns the arrows between groups into stubs, and ranks again. */
void sw_scene_break (SwScene *scene, const guint *groups);

/* pieces.c: gives each piece, whose ranks all start from 0 until then, a range of its own. */
void sw_scene_find_pieces (SwScene *scene);
/* Given the number of pieces, this is the number of ranks. */
guint sw_scene_get_first_rank (const SwScene *scene, guint piece);

/* Where to break a chart, once its cards are measured and its pieces found. Each returns a number
 * for each state's group, which the caller frees.
 *
 * split.c: the branches of a tower. */
guint *sw_scene_find_branches (const SwScene *scene);
/* wrap.c: the lines of its long ribbons, or NULL if it has none. */
guint *sw_scene_find_lines (const SwScene *scene);
gboolean sw_scene_is_tower (const SwScene *scene);

/* label.c: writes the lines of each row. */
void sw_scene_write_labels (SwScene *scene);

/* place.c: measures everything, and later puts it where the solved layout says. */
SwLayout *sw_scene_plan_layout (SwScene *scene);
void sw_scene_place (SwScene *scene, SwLayout *layout);
double sw_link_get_pitch (const SwLink *link);
/* A card stands in the column next to the state that its arrow leaves. */
guint32 sw_link_get_card_box (const SwLink *link);
/* With the cards above and below it. */
double sw_node_get_width (const SwNode *node);
/* The part of a row that one of its edges takes, and in a chain the dot of the state before it. */
SwRect sw_row_get_edge_rect (const SwRow *row, guint index);
SwPoint sw_row_get_dot (const SwRow *row, guint index);

typedef struct
{
  double left;
  double right;
} SwColumn;

/* arrange.c: gives each column its place from the width of what it holds, and moves the pieces of
 * the chart apart. The caller frees the result. */
SwColumn *sw_scene_arrange (const SwScene *scene, SwLayout *layout);

/* route.c: draws the line of each link. */
void sw_scene_route (SwScene *scene, const SwLayout *layout, const SwColumn *columns);
SwPoint sw_curve_get_point (const SwPoint segment[4], double t);
