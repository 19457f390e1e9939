/* A railroad diagram as a tree of *items*. build.h makes it from an instance's uses, as far as
 * their boxes are open, and measure.h lays it out. */
#pragma once

#include "ui/chart/geometry.h"
#include "ui/chart/rules/facts.h"
#include "ui/chart/text.h"

typedef enum
{
  /* Closed items, which have no children. */
  SW_RAIL_BOX,  /* a rule */
  SW_RAIL_PILL, /* a literal, a short expression, or a common rule of one key */
  SW_RAIL_MORE, /* "+ 36 more", for the members that its panel or list leaves out */
  /* Signs on the wire, which read nothing. */
  SW_RAIL_LABEL,   /* an entry point */
  SW_RAIL_EPSILON, /* -> */
  SW_RAIL_GUARD,   /* the bar of <: :> :>> */
  SW_RAIL_ACTIONS, /* of an expression that has no box to carry them */
  /* These have one child. */
  SW_RAIL_INSTANCE, /* an open instance, which is always the root */
  SW_RAIL_FRAME,    /* any other open box */
  SW_RAIL_GROUP,    /* a dashed frame with notes: "except …" */
  SW_RAIL_REPEAT,
  SW_RAIL_ROW, /* of a list */
  /* These have any number. */
  SW_RAIL_SEQUENCE,
  SW_RAIL_CHOICE,
  SW_RAIL_PANEL, /* alternatives with no wires; with no title, the words of a scanner */
  SW_RAIL_LIST,  /* a scanner's patterns; with a title, the states of a join */
} SwRailKind;

/* A line under an item, or at the right of a row. */
typedef struct SwRailNote
{
  SwLine line;
  SwInk ink;
  struct SwRailNote *next;
} SwRailNote;

typedef struct SwRailItem SwRailItem;

struct SwRailItem
{
  SwRailKind kind;
  SwUse use; /* all that it stands for, with the augmentations around it */
  /* If they are not adjacent, as the words of a scanner are not, it stands for these instead. */
  const SwUse *members;
  guint n_members;
  SwUse part;   /* what pointing at it gives, and what opens it; expr is NULL if nothing does */
  guint32 body; /* the number of the use where the augmentations that it carries end */
  guint level;  /* how many open boxes are around it */
  SwRailItem *parent;
  SwRailItem *first;
  SwRailItem *last;
  SwRailItem *next;
  SwRailItem *previous;

  SwLine title;    /* text is NULL if it has none, as for the next */
  SwLine subtitle; /* a box's definition, or how many patterns an instance has */
  SwRailNote *notes;
  const SwPatternDef *pattern; /* if it is the whole of one */

  guint can_open : 1; /* for a closed item */
  guint is_open : 1;  /* its part is in the list of open boxes */
  guint has_more : 1; /* it is closed, and opening it would show what its text does not */
  guint is_nullable : 1;
  guint has_action : 1;
  guint has_error_action : 1;
  guint has_count : 1;   /* its text or its return shows a counted repeat */
  guint is_one_line : 1; /* it is closed, and the whole of a pattern */
  guint is_in_long_list : 1;
  guint is_framed : 1;  /* an instance in a frame, and not just under its name */
  guint starts_row : 1; /* in a sequence that wraps */

  /* The layout. An item's origin is where the wire that enters it crosses its left side. */
  SwPoint origin; /* from its parent's */
  double width;
  double above; /* how far it reaches from the height of its origin */
  double below;
  double entry; /* from its left side to where that wire ends */
  SwPoint exit; /* where the wire that leaves it begins */
  double turn;  /* if it starts a row, the height of the wire that leads back to it */
};

static inline gboolean
sw_rail_item_is_closed (const SwRailItem *item)
{
  return item->kind <= SW_RAIL_MORE;
}

static inline gboolean
sw_rail_item_is_scanner (const SwRailItem *item)
{
  return item->kind == SW_RAIL_LIST && item->title.text == NULL;
}

/* Whether the wire at that side goes on in a fork or a sign, and does not stop at an outline. */
gboolean sw_rail_item_starts_with_wire (const SwRailItem *item);
gboolean sw_rail_item_ends_with_wire (const SwRailItem *item);
/* How many of some ascending numbers are those of uses that it stands for. */
guint sw_rail_item_count (const SwRailItem *item, const SwIndices *numbers);
gboolean sw_rail_item_holds (const SwRailItem *item, guint32 number);
/* The innermost item with a part that holds a use, from this one down, or NULL. */
const SwRailItem *sw_rail_item_find (const SwRailItem *item, guint32 number);
/* The boxes and pills of a whole tree. */
guint sw_rail_item_count_closed (const SwRailItem *root);
/* The next item of a tree in preorder, or NULL. */
SwRailItem *sw_rail_item_get_following (const SwRailItem *item);
