/* The shapes that a scene is made of, and what each stands for. */
#pragma once

#include "ui/chart/geometry.h"
#include "ui/chart/text.h"

#define SW_ARROW_LENGTH 10.0
/* The room that the arrow before a tag needs. */
#define SW_TAG_ARROW_WIDTH 22.0
/* The room of the triangle on a use that opens or closes. */
#define SW_TRIANGLE_WIDTH 12.0

typedef enum
{
  SW_PART_NONE,
  SW_PART_STATE,
  SW_PART_EDGE,
  SW_PART_TAG,        /* it names a state that is drawn elsewhere: index is that state */
  SW_PART_NOTE,       /* an entry name, a jump, or a state's own actions: index is their state */
  SW_PART_USE,        /* a box, pill or frame of the grammar: index is the number of its use */
  SW_PART_VERTEX,     /* index is that of a statechart's vertex */
  SW_PART_TRANSITION, /* or of its transition: an arrow, its label, or a line in a box */
} SwPartKind;

/* Something that the user can point at. A scene only compares parts; its view gives them meaning.
 */
typedef struct
{
  SwPartKind kind;
  guint32 index; /* of the machine's state or edge, or of a use */
} SwPart;

typedef enum
{
  SW_SHAPE_FRAME, /* an outline under the shapes that it holds, with a title */
  SW_SHAPE_NODE,  /* an outline with round ends, and a name in it */
  SW_SHAPE_LINE,  /* a curve, and an arrowhead if it has a direction */
  SW_SHAPE_LABEL, /* text on a box */
  SW_SHAPE_TAG,   /* a name on a pill, with a short arrow into it from the left */
  SW_SHAPE_BAR,   /* one step of a progress bar, from the anchor on; seen only while highlighted */
  SW_SHAPE_DOT,   /* a stop on such a bar; while current, its name is on a tab over the anchor */
  SW_SHAPE_BOX,   /* a box that is never highlighted; with no paint, an area to point at */
  SW_SHAPE_USE,   /* a closed box or a pill of a grammar, in its own paint unless highlighted */
  SW_SHAPE_USE_FRAME, /* an open one, under the shapes that it holds; with no paint, only a title */
  SW_SHAPE_TEXT,      /* text alone; if attached, it is a further line on the box before it */
  SW_SHAPE_STATUS,    /* room for a line that depends on the overlay, or else for its own text */
  SW_SHAPE_GLYPH,     /* a pseudostate of a statechart */
} SwShapeKind;

typedef enum
{
  SW_GLYPH_DOT,
  SW_GLYPH_RING,   /* around a dot */
  SW_GLYPH_CIRCLE, /* around one line of text */
  SW_GLYPH_DIAMOND,
  SW_GLYPH_BAR,
} SwGlyph;

typedef struct
{
  SwShapeKind kind;
  SwGlyph glyph;
  SwPart part;
  gconstpointer data; /* the view's own */
  /* In SVG, the class of a titled group that starts with this shape. NULL goes on with the last. */
  const char *role;

  SwRect rect;   /* the scene works out a line's */
  double radius; /* of its corners */
  SwPaint paint; /* of a box, or of a label with no highlight; a line may set its own stroke */

  const SwLine *text; /* the view owns it */
  guint n_lines;
  SwTextStyle text_style;
  SwPoint anchor;   /* the text is centred on this height */
  double alignment; /* the share of each line of text that lies left of the anchor */

  const SwPoint *points; /* a start, then three points for each cubic segment */
  guint n_points;
  SwPoint tip;       /* of the arrowhead */
  SwPoint direction; /* a unit vector towards the tip, or (0, 0) */

  guint is_attached : 1; /* it rises with the shape before it, as a label does with its line */
  guint is_double : 1;   /* a node or a use with a second outline */
  guint is_jump : 1;     /* in the colour of jumps, and dashed if it is a line */
  guint is_error : 1;    /* a tag in the colour of failure */
  guint is_fleeting : 1; /* it is seen only while it is highlighted */
  guint is_in_list : 1;  /* a label with others right above or below it */
  guint is_wire : 1;     /* a line of a railroad diagram, which has a small arrowhead */
  guint is_tab : 1;      /* a status that is on a pill */
  guint is_closed : 1;   /* a use with a triangle after its text, to say that it opens */
  guint is_open : 1;     /* a use with a triangle before its text, to say that it closes */
} SwShape;

static inline SwPart
sw_part_of_state (guint32 state)
{
  return (SwPart){ SW_PART_STATE, state };
}

static inline SwPart
sw_part_of_edge (guint32 edge)
{
  return (SwPart){ SW_PART_EDGE, edge };
}
