/* One change between two machines, in the words of a list's row. */
#pragma once

#include "engine/diff/diff.h"

#define SW_TYPE_CHANGE_ITEM (sw_change_item_get_type ())
G_DECLARE_FINAL_TYPE (SwChangeItem, sw_change_item, SW, CHANGE_ITEM, GObject)

/* Its words are printable, not markup. */
struct _SwChangeItem
{
  GObject parent_instance;

  SwChangeKind kind;
  char *heading; /* Now rejected: “11x” */
  char *witness; /* as the heading has it; NULL if no input shows the change */
  char *culprit; /* the rule “cut”; may be NULL */
  char *place;   /* "line 12", after the file's name if that is not the main one; may be NULL */
};

SwChangeItem *sw_change_item_new (const SwDiff *diff, const SwChange *change);
/* A sentence on the answers that its witness rests on, or NULL. The caller frees it. */
char *sw_change_dup_answers (const SwChange *change);
/* A change's place on one side, as in an item. NULL if it has none. The caller frees it. */
char *sw_change_dup_place (const SwChange *change, const SwDiff *diff, guint side);
