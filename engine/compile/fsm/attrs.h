/* The attributes of an edge or a state: one list of 32-bit words for each SwAttr. The lists are
 * interned, and so is each whole set of them, called `attrs`. So both are numbers, equal ones have
 * equal numbers, and 0 is the empty one. */
#pragma once

#include "engine/base/interner.h"
#include "engine/compile/fsm/budget.h"
#include "engine/compile/fsm/options.h"
#include "engine/compile/fsm/order-state.h"
#include "engine/compile/fsm/priority-ranks.h"
#include "engine/machine/machine.h"

/* The comments give the words of one item. For ordinals, see context.h. */
typedef enum
{
  /* Of an edge. */
  SW_ATTR_ACTIONS,    /* (ordinal, action), by ordinal, with repeats */
  SW_ATTR_PRIORITIES, /* (ordinal, name, value), by rank; see sw_attrs_copy() */
  SW_ATTR_TOKENS,     /* (ordinal, pattern): the scanner's patterns that end with this edge */
  SW_ATTR_ORIGINS,    /* a set */
  /* Bookkeeping, on the edges of a retracing build. It never tells states apart. */
  SW_ATTR_PRIORITY_ALIAS, /* (ordinal), as is the next; see ragel-order/aliasing.h */
  SW_ATTR_ACTION_ALIAS,
  SW_ATTR_ATTACH_TIME, /* when the edge got its target, if not at its state's change_time */
  /* Of a state. A final one passes the first three on to the edges of the machine that follows. */
  SW_ATTR_LEAVING_ACTIONS,
  SW_ATTR_LEAVING_PRIORITIES,
  SW_ATTR_LEAVING_CONDITIONS, /* a set of 2 × action + the value that it must have */
  SW_ATTR_ERRORS,             /* (ordinal, action, name), until they move to the edges */
  SW_ATTR_EOF,                /* (ordinal, action), as are the next two */
  SW_ATTR_TO,
  SW_ATTR_FROM,
  SW_ATTR_GUARDS,   /* (low, high, condition set), with keys counted from the lowest */
  SW_ATTR_EPSILONS, /* the names that its epsilon transitions lead to, in order */
  SW_N_ATTRS
} SwAttr;

/* The ordinal of an EOF action that has no order and no repeats, so that it keeps no states apart.
 * A grammar that has one has no other action. */
#define SW_UNORDERED G_MAXUINT32
/* The name of global errors; a local one's is its number plus one. */
#define SW_GLOBAL_ERRORS 0
#define SW_PRIORITY_WIDTH 3
#define SW_GUARD_WIDTH 3

typedef struct
{
  SwBudget *budget;
  const SwPriorityRanks *ranks;
  SwRagelOrder *order;
  gboolean merges_origins;

  /*< private >*/
  SwInterner lists;
  SwInterner sets;
  SwIndices signatures; /* by set; empty if every set is its own signature */
  SwIndices words;      /* scratch */
  struct CachedMerge *merges;
} SwAttrTable;

/* The caller has set the public fields, and zeroed the rest. */
void sw_attr_table_init (SwAttrTable *table);
void sw_attr_table_clear (SwAttrTable *table);
gsize sw_attr_table_get_size (const SwAttrTable *table);

static inline guint32
sw_attr_table_count_lists (const SwAttrTable *table)
{
  return sw_interner_count (&table->lists);
}

static inline guint32
sw_list_intern (SwAttrTable *table, const guint32 *words, guint32 length)
{
  return sw_interner_add (&table->lists, words, length);
}

/* The result is valid until the next list is interned. */
static inline SwList
sw_list_get (const SwAttrTable *table, guint32 number)
{
  SwList list = { 0 };

  list.items = sw_interner_get (&table->lists, number, &list.length);
  return list;
}

static inline gboolean
sw_attr_is_bookkeeping (SwAttr attr)
{
  return attr >= SW_ATTR_PRIORITY_ALIAS && attr <= SW_ATTR_ATTACH_TIME;
}

/* The words in one item of the attribute, or 0 if its items do not start with an ordinal. */
guint32 sw_attr_get_item_width (SwAttr attr);

/* The number of one attribute's list. */
static inline guint32
sw_attrs_get (const SwAttrTable *table, guint32 attrs, SwAttr attr)
{
  guint32 length = 0;
  const guint32 *lists = sw_interner_get (&table->sets, attrs, &length);

  return attr < length ? lists[attr] : 0;
}

static inline SwList
sw_attrs_get_list (const SwAttrTable *table, guint32 attrs, SwAttr attr)
{
  return sw_list_get (table, sw_attrs_get (table, attrs, attr));
}

/* What minimisation compares: the attributes without bookkeeping or merged origins, and with
 * adjacent guards fused. */
static inline guint32
sw_attrs_get_signature (const SwAttrTable *table, guint32 attrs)
{
  return table->signatures.items != NULL ? table->signatures.items[attrs] : attrs;
}

/* These return a set of attributes, and change none that exists. */
guint32 sw_attrs_from_lists (SwAttrTable *table, const guint32 lists[SW_N_ATTRS]);
guint32 sw_attrs_set (SwAttrTable *table, guint32 attrs, SwAttr attr, guint32 list);
guint32 sw_attrs_set_words (SwAttrTable *table, guint32 attrs, SwAttr attr, const SwIndices *words);
/* A set of just one attribute. */
guint32 sw_attrs_new (SwAttrTable *table, SwAttr attr, const guint32 *words, guint32 length);
guint32 sw_attrs_new_action (SwAttrTable *table, SwAttr attr, guint32 ordinal, guint32 action);
/* All of both, except that guards and bookkeeping are a's if it has any. */
guint32 sw_attrs_merge (SwAttrTable *table, guint32 a, guint32 b);
/* Overwrites the array. */
guint32 sw_attrs_merge_all (SwAttrTable *table, guint32 *sets, guint32 n);
/* What an edge has once Ragel has copied it, which it does by inserting each item anew. That
 * reorders actions of equal ordinals, ends aliasing, and sorts the priorities again. They are out
 * of order if an implicit name has changed its rank, and until then comparisons may miss one. */
guint32 sw_attrs_copy (SwAttrTable *table, guint32 attrs);

/* These take lists. Positive if a's priorities beat b's, negative if b's win, else 0. */
int sw_priorities_compare (const SwAttrTable *table, guint32 a, guint32 b);
guint32 sw_priorities_merge (SwAttrTable *table, guint32 a, guint32 b);
