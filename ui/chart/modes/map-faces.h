/* The words on a map's boxes and arrows, and the room that they take. */
#pragma once

#include "ui/chart/modes/map-contents.h"
#include "ui/chart/shape.h"

/* Of notes. Names and labels have SW_SMALL_PITCH. */
#define SW_MAP_NOTE_PITCH 6.5

typedef enum
{
  SW_MAP_START,   /* the dot, and its arrow to a mode */
  SW_MAP_MODE,    /* a mode's box, or its chip in a fold */
  SW_MAP_FOLD,    /* the box around those chips */
  SW_MAP_ARROW,   /* and its label */
  SW_MAP_CAPTION, /* this and the rest are lines of text in a box */
  SW_MAP_ON_ERRORS,
  SW_MAP_TO_HUB,
  SW_MAP_RETURNS,
  SW_MAP_COMPUTES,
} SwMapItemKind;

/* One thing on the map. It is the data of that thing's shapes. */
typedef struct
{
  SwMapItemKind kind;
  guint32 index; /* of its box; an arrow's own */
  guint32 mode;  /* that it stands for or leads to, or SW_NONE */
  SwLine text;

  SwRect rect;    /* from the middle of its box; for a box or a label, only a size */
  SwPoint anchor; /* the middle of the text, from there */
} SwMapItem;

typedef struct
{
  /* First one for each arrow; then each box, followed by what is in it; then any start. */
  SW_VECTOR (SwMapItem) items;
} SwMapFaces;

/* The text is in the arena. The caller clears the vector. */
SwMapFaces sw_map_faces_write (const SwModeGraph *graph, const SwMapContents *contents,
                               SwArena *arena);

/* Whether an item is the outline of a box. */
static inline gboolean
sw_map_item_is_box (const SwMapItem *item, const SwMapContents *contents)
{
  return item->kind == SW_MAP_FOLD
         || (item->kind == SW_MAP_MODE && contents->boxes.items[item->index].modes.length == 1);
}
