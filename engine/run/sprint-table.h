/* The table behind the fast way through an input. It knows nothing of what a step does: the first
 * time that a row meets a class of bytes, it has the stepper take that step on made-up offsets, and
 * notes what became of them. What it cannot express is left to the stepper.
 *
 * A step that stays on its key, as a scanner's does after a token, is joined with the next. */
#pragma once

#include "engine/base/interner.h"
#include "engine/run/run-private.h"

/* A sprint keeps its variables in an array. Each is written as p plus a constant: act lies in the
 * bits from SW_SLOT_SHIFT up, and an offset that has no value is far below zero. */
enum
{
  SW_SLOT_NONE, /* takes the stores that are not needed */
  SW_SLOT_P,
  SW_SLOT_TS,
  SW_SLOT_TE,
  SW_SLOT_ACT,
  SW_SLOT_FIRST_MARK,
};
#define SW_SLOT_SHIFT 40
#define SW_SLOT_UNSET (G_MININT64 / 2)

#define SW_QUICK_STORES 3
#define SW_MAX_STORES 8
#define SW_MAX_ASKINGS 4

/* What a step does, but for changing the row. It has no padding, so that it can be hashed. */
typedef struct
{
  guint32 n_steps;
  guint32 n_stores;
  guint32 slots[SW_MAX_STORES];
  gint64 constants[SW_MAX_STORES];
  gint64 p_offset; /* p becomes the old value of p_slot plus this */
  guint32 p_slot;
  guint32 pops;
  guint32 pushed; /* a state, or SW_NONE */
  guint32 n_choices;
  guint32 choices[SW_MAX_ASKINGS];
} SwRecipe;

typedef enum
{
  SW_CELL_UNKNOWN,
  SW_CELL_SLOW,
  SW_CELL_RETURNS, /* it depends on the top of the stack */
} SwCellKind;

/* A row above 0 is quick: p moves on by one, and the recipe only stores. Below 0, the row is its
 * negative and the recipe may do anything. With 0, recipe is an SwCellKind. */
typedef struct
{
  gint32 row;
  guint32 recipe;
} SwSprintCell;

#define SW_RETURN_BITS 12

typedef struct
{
  guint32 index; /* of a cell */
  guint32 top;
  SwSprintCell cell;
} SwReturnCell;

struct SwSprinter
{
  guint8 classes[256];
  guint32 width;
  gboolean has_stores;            /* if not, a quick cell is one step and stores nothing */
  SW_VECTOR (SwSprintCell) cells; /* a row is the index of its first */
  SW_VECTOR (SwRecipe) recipes;
  guint32 n_marks; /* that are followed */
  gint64 *slots;

  /*< private >*/
  SwRun *run;
  SwStepper *stepper;
  SwInterner rows;
  SwInterner recipe_numbers;
  SwReturnCell returns[1 << SW_RETURN_BITS]; /* a cache */
  gboolean met_unsettled;
};

/* The run's window must hold a key. */
SwSprinter *sw_sprinter_new (SwRun *run);

/* A row stands for a state, and for what is known there of act and te. 0 if the table is full. */
gint32 sw_sprinter_find_row (SwSprinter *sprinter, const SwConfig *config);
guint32 sw_sprinter_get_state (const SwSprinter *sprinter, gint32 row);
/* For a cell whose row is 0: the one that holds now. This may move the cells and the recipes. */
SwSprintCell sw_sprinter_resolve (SwSprinter *sprinter, gint32 row, guint8 byte);
