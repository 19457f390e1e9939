/* The places that hold the host program's values: its variables, their fields and items, and what
 * they point to. A cell names a place, and SwVariables says what is in it.
 *
 * Cells are made as they are first needed, under the program's lock, and never change after the
 * runtime is set up. So threads may share them. */
#pragma once

#include "engine/host/syntax/program.h"
#include "engine/host/values/value.h"

/* Items of an array from here on are not followed. */
#define SW_MAX_ITEMS 256
#define SW_MAX_RECORDS 16

typedef struct SwVariables SwVariables;

typedef enum
{
  /* These are parts of their parents. */
  SW_CELL_FIELD,
  SW_CELL_ITEM,
  SW_CELL_LENGTH, /* of a container */
  /* These are not. */
  SW_CELL_VARIABLE, /* a local one's parent is its frame */
  SW_CELL_TARGET,   /* the array that its parent points to, while that is not known */
  SW_CELL_FRAME,    /* of a function, for any call of it */
  SW_CELL_OBJECT,   /* the last one that was made at a place in the code */
  SW_CELL_TEXT,     /* a string literal */
  SW_CELL_CALL,     /* the result of a call that cannot be read */
  SW_CELL_OWN,      /* one of the runtime's */
} SwHostCellKind;

struct SwHostCell
{
  SwHostCellKind kind;
  guint32 id;
  SwHostCell *parent;
  const SwHostCell *root; /* the last of its parents, or itself */
  const char *name;       /* of a field or a variable; the code of a call */
  gint64 index;
  const SwHostType *type; /* resolved */
  SwDeclaration *declaration;
  const SwHostNode *node; /* of an object, a text or a call */

  SwVariable variable; /* if it is one of the machine's; else SW_N_VARIABLES */
  int capacity;        /* how many of its items are followed */
  gboolean is_stale;   /* statements that decide nothing write to it */
  gboolean is_hidden;  /* a field whose name both a class and its base have, so it stands for two */
  gboolean leads_to_machine; /* the machine's variables are reached through it */

  /*< private >*/
  int is_referred_to;      /* some value has named it; if none has, no write need look for those */
  int is_assigned_outside; /* 0 until it has been looked up, then the answer plus one */
  SwHostCell *escape;      /* where it is noted that unknown pointers may lead here */
  SwHostCell *children;
  SwHostCell *sibling;
  SwHostCell **items;
  SwVariables *initial; /* what a constant or a global starts with, once that has been evaluated */
  gboolean is_initialised;
};

typedef struct
{
  SwProgram *program;
  GPtrArray *all;
  GHashTable *stale_fields; /* the names of the fields that are stale wherever they are; or NULL */
} SwHostCells;

SwHostCell *sw_host_cells_add (SwHostCells *cells, SwHostCellKind kind, SwHostCell *parent,
                               const char *name, const SwHostType *type);
/* A variable's cell, or a function's frame. */
SwHostCell *sw_host_cells_get_declared (SwHostCells *cells, const SwDeclaration *declaration);
/* The object, text or call of a node. The type counts only the first time. */
SwHostCell *sw_host_cells_get_made (SwHostCells *cells, SwHostCellKind kind, const SwHostNode *node,
                                    const SwHostType *type);
/* The name is interned. The record's type is for a parent that has none of its own. */
SwHostCell *sw_host_cells_get_field (SwHostCells *cells, SwHostCell *parent, const char *name,
                                     const SwHostType *record);

/* NULL for an item that is not followed. */
SwHostCell *sw_host_cells_get_item (SwHostCells *cells, SwHostCell *parent, gint64 index);
/* For SW_CELL_LENGTH and SW_CELL_TARGET. */
SwHostCell *sw_host_cells_get_child (SwHostCells *cells, SwHostCell *parent, SwHostCellKind kind);
/* Gives a variable whose type is inferred that of its first value. */
void sw_host_cells_infer (SwHostCells *cells, SwHostCell *cell, const SwHostType *type);
/* The cell that stands in one aggregate where another cell stands in another. */
SwHostCell *sw_host_cells_translate (SwHostCells *cells, SwHostCell *cell, const SwHostCell *from,
                                     SwHostCell *to);

/* Whether a cell is another, or lies in it or in what that points to. */
static inline gboolean
sw_host_cell_is_under (const SwHostCell *cell, const SwHostCell *other)
{
  if (cell == NULL || cell->root != other->root)
    return FALSE;
  while (cell != NULL && cell->id > other->id)
    cell = cell->parent;
  return cell == other;
}

/* Whether it is neither one of the machine's variables nor on the way to them. */
static inline gboolean
sw_host_cell_is_ordinary (const SwHostCell *cell)
{
  return cell->variable == SW_N_VARIABLES && !cell->leads_to_machine;
}

/* The outermost cell that it is a part of. */
static inline SwHostCell *
sw_host_cell_get_whole (SwHostCell *cell)
{
  while (cell->kind <= SW_CELL_LENGTH)
    cell = cell->parent;
  return cell;
}

/* Appends it as the code would spell it: "parser->mark". */
void sw_host_cell_describe (GString *out, const SwHostCell *cell, SwHost host);
