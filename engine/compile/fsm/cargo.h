/* Cargo is all that an arc or a state carries: one list for each field. Lists and cargoes are
 * interned, so that equal ones have equal numbers, and 0 is the empty one of each. */
#pragma once

#include "engine/compile/fsm/store.h"

typedef enum
{
  /* Of an arc. */
  SW_FIELD_ACTIONS,    /* (stamp, action), by stamp, with repeats */
  SW_FIELD_PRIORITIES, /* (stamp, name, value), by rank; see sw_cargo_copy() */
  SW_FIELD_TOKENS,     /* (stamp, pattern): the scanner's patterns that end with this arc */
  SW_FIELD_ORIGINS,    /* a set */
  /* Of an arc in a stepwise build. They never tell states apart, and a copy has none. */
  SW_FIELD_PRIORITY_SHARE, /* a stamp, as is the next; see shares.h */
  SW_FIELD_ACTION_SHARE,
  SW_FIELD_ATTACHED, /* when it got its target, unless that was its state's last change */
  /* Of a state. */
  SW_FIELD_LEAVING_ACTIONS,
  SW_FIELD_LEAVING_PRIORITIES,
  SW_FIELD_LEAVING_CONDITIONS, /* a set of 2 × action + the value that it must have */
  SW_FIELD_ERRORS,             /* (stamp, action, name), until they move to the arcs */
  SW_FIELD_EOF,
  SW_FIELD_TO,
  SW_FIELD_FROM,
  SW_FIELD_GUARDS,   /* (low, high, condition set), with keys counted from the lowest */
  SW_FIELD_EPSILONS, /* names, in order */
  SW_N_FIELDS
} SwField;

/* The name of global errors; a local one's is its number plus one. */
#define SW_GLOBAL_ERRORS 0
#define SW_PRIORITY_WIDTH 3
#define SW_GUARD_WIDTH 3

static inline gboolean
sw_field_is_bookkeeping (SwField field)
{
  return field >= SW_FIELD_PRIORITY_SHARE && field <= SW_FIELD_ATTACHED;
}

void sw_cargo_init (SwStore *store);

/* The result is valid until the next list is made. */
static inline SwList
sw_list_get (const SwStore *store, guint32 number)
{
  SwList list = { 0 };

  list.items = sw_interner_get (&store->lists, number, &list.length);
  return list;
}

static inline guint32
sw_cargo_get (const SwStore *store, guint32 cargo, SwField field)
{
  guint32 length = 0;
  const guint32 *lists = sw_interner_get (&store->cargoes, cargo, &length);

  return field < length ? lists[field] : 0;
}

static inline SwList
sw_cargo_get_list (const SwStore *store, guint32 cargo, SwField field)
{
  return sw_list_get (store, sw_cargo_get (store, cargo, field));
}

/* The part that tells states apart: with fused guards, and no bookkeeping or origins that merge. */
static inline guint32
sw_cargo_get_core (const SwStore *store, guint32 cargo)
{
  return store->cores.items != NULL ? store->cores.items[cargo] : cargo;
}

/* The words in one item of the field's lists, or 0 if its items have no stamps. */
guint32 sw_field_get_stamped_width (SwField field);

guint32 sw_cargo_from_lists (SwStore *store, const guint32 lists[SW_N_FIELDS]);
guint32 sw_cargo_set (SwStore *store, guint32 cargo, SwField field, guint32 list);
/* Cargo of one field, with these words. */
guint32 sw_cargo_new (SwStore *store, SwField field, const guint32 *words, guint32 length);
guint32 sw_cargo_new_action (SwStore *store, SwField field, guint32 stamp, guint32 action);
/* All of both, except that guards and bookkeeping are a's if it has any. */
guint32 sw_cargo_merge (SwStore *store, guint32 a, guint32 b);
/* Overwrites the array. */
guint32 sw_cargo_merge_all (SwStore *store, guint32 *cargoes, guint32 n);

/* Positive if a's priorities beat b's, negative if b's win, else 0. Both are lists. */
int sw_priorities_compare (const SwStore *store, guint32 a, guint32 b);
/* When a definition is used again, its guards get new ranks, and lists that hold them fall out of
 * order. Ragel then overlooks some of their names, until it copies the arc. This is that copy,
 * which also shares nothing, and reorders actions of equal stamps. */
guint32 sw_cargo_copy (SwStore *store, guint32 cargo);
guint32 sw_priorities_merge (SwStore *store, guint32 a, guint32 b);
