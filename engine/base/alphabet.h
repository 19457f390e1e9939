/* Divides an alphabet: into intervals, into sets of keys, and into equivalence classes.
 *
 * An alphabet can have 2^64 keys, so all of this works on ranges and never on single keys. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/host.h"
#include "engine/base/interner.h"

typedef SW_VECTOR (SwRange) SwRanges;

/* The keys from low up to the next interval's, and their value. */
typedef struct
{
  SwKey low;
  guint32 value;
} SwInterval;

/* A value for every key, as ascending intervals. The first has no lower end, the last has no upper
 * end, and neighbours differ in value. */
typedef SW_VECTOR (SwInterval) SwKeyMap;

/* Gives a value to the keys from low on, which must be above the map's other intervals. */
void sw_key_map_append (SwKeyMap *map, SwKey low, guint32 value);
/* The map must not be empty. */
guint32 sw_key_map_lookup (const SwKeyMap *map, SwKey key);

/* Equivalence classes of keys. Give labels to ranges, and then finish: keys with the same labels
 * share a class. All zeroes is ready for the first label. */
typedef struct
{
  SwKeyMap map;             /* each key's class */
  SW_VECTOR (SwKey) lowest; /* each class's lowest key; they ascend */

  /*< private >*/
  SwInterner bounds;         /* the keys at which a label starts or stops */
  SW_VECTOR (guint64) steps; /* by bound: what the sum of the labels' hashes changes by */
} SwKeyClasses;

/* A label is a pair, such as a state and its edge. No key may get the same label twice. */
void sw_key_classes_label (SwKeyClasses *classes, SwRange keys, guint32 owner, guint32 value);
/* Numbers the classes of an alphabet. A key outside it counts as the nearest key inside. */
void sw_key_classes_finish (SwKeyClasses *classes, SwRange alphabet);
void sw_key_classes_clear (SwKeyClasses *classes);

typedef struct
{
  const SwRange *ranges; /* sorted, and neither overlapping nor touching */
  guint32 n_ranges;
  const guint32 *classes; /* ascending; set by sw_key_sets_classify() */
  guint32 n_classes;
} SwKeys;

/* The number of a set's keys that lie in [low, high]. */
guint64 sw_keys_count (const SwKeys *keys, SwKey low, SwKey high);

/* Interned sets of keys: equal sets have the same number. All zeroes has no sets. */
typedef struct
{
  SW_VECTOR (SwKeys) sets;
  SW_VECTOR (SwKey) samples; /* a key of each class; set by sw_key_sets_classify() */

  /*< private >*/
  SwInterner numbers;
  SwArena *arena;
} SwKeySets;

void sw_key_sets_clear (SwKeySets *sets);

/* Each returns the number of a set. The ranges may come in any order, and may overlap. */
guint32 sw_key_sets_add (SwKeySets *sets, const SwRange *ranges, guint n);
guint32 sw_key_sets_intersect (SwKeySets *sets, guint32 a, guint32 b);
guint32 sw_key_sets_subtract (SwKeySets *sets, guint32 a, guint32 b);

/* Returns a key's label, and lowers *last to a key up to which that label surely holds. */
typedef guint32 (*SwKeyLabelFunc) (SwKey key, SwKey *last, gpointer user_data);

/* Splits a set into one part for each label that its keys have, in the order of their lowest keys.
 * Replaces parts with their numbers, and labels, which may be NULL, with their labels. */
void sw_key_sets_split (SwKeySets *sets, guint32 set, SwKeyLabelFunc func, gpointer user_data,
                        SwIndices *parts, SwIndices *labels);

/* Returns the best key of a range, and its rank, which is lower for better keys. */
typedef SwKey (*SwKeyPickFunc) (SwRange keys, guint *rank, gconstpointer user_data);

/* Finds the classes of keys that no set tells apart, after the last set is added. Each has its best
 * key for a sample, and the best class comes first. Takes the work from the budget, and returns
 * FALSE if that runs out. */
gboolean sw_key_sets_classify (SwKeySets *sets, SwRange alphabet, SwKeyPickFunc pick,
                               gconstpointer user_data, gint64 *budget);
/* Merges the classes that some of the classified sets do not tell apart. Fills groups with each
 * class's group, or SW_NONE if none of these sets has it. Groups are numbered in the order of their
 * first classes. Returns how many there are. */
guint32 sw_key_sets_merge_classes (const SwKeySets *sets, const SwIndices *some, guint32 *groups);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwKeyClasses, sw_key_classes_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwKeySets, sw_key_sets_clear)
