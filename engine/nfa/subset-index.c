#include "engine/nfa/subset-index.h"

/* Up to this many subsets in a bucket are all kept apart. */
#define MAX_EXACT 8
/* Only the first so many are tried as supersets. */
#define MAX_KNOWN 128

typedef struct
{
  guint64 signature; /* a Bloom filter of its nodes */
  guint32 set;
} Known;

struct SwSubsetBucket
{
  SW_VECTOR (Known) known;
};

static gboolean
is_superset (const SwSubsetIndex *index, guint32 set, const SwIndices *nodes)
{
  guint32 length;
  const guint32 *words = sw_interner_get (&index->sets, set, &length);
  guint32 n_found = 0;

  for (guint32 i = 1; i < length && n_found < nodes->length && words[i] <= nodes->items[n_found];
       i++)
    n_found += words[i] == nodes->items[n_found];
  return n_found == nodes->length;
}

/* A known subset that has all the nodes, or else a new one. */
static guint32
find_superset (SwSubsetIndex *index, struct SwSubsetBucket *bucket, guint32 set,
               const SwIndices *nodes, gint64 *budget)
{
  guint64 signature = 0;

  for (guint32 i = 0; i < nodes->length; i++)
    signature |= (guint64) 1 << (sw_hash_mix (0, nodes->items[i]) >> 58);
  *budget -= bucket->known.length / 16;
  for (guint32 i = 0; bucket->known.length >= MAX_EXACT && i < bucket->known.length; i++)
    if ((signature & ~bucket->known.items[i].signature) == 0
        && is_superset (index, bucket->known.items[i].set, nodes))
      return index->subsets.items[bucket->known.items[i].set];
  if (bucket->known.length < MAX_KNOWN)
    sw_vector_push (&bucket->known, (Known){ signature, set });
  return index->n_subsets++;
}

guint32
sw_subset_index_get (SwSubsetIndex *index, guint32 state, gboolean has_match,
                     const SwIndices *nodes, gint64 *budget)
{
  guint32 bucket =
      sw_interner_add (&index->bucket_numbers, (const guint32[]){ state, has_match }, 2);
  guint32 set;

  if (bucket == index->buckets.length)
    sw_vector_push (&index->buckets, (struct SwSubsetBucket){ 0 });
  index->scratch.length = 0;
  sw_vector_push (&index->scratch, bucket);
  sw_indices_append (&index->scratch, nodes->items, nodes->length);
  set = sw_interner_add (&index->sets, index->scratch.items, index->scratch.length);
  if (set == index->subsets.length)
    {
      guint32 subset =
          index->is_exact || state == SW_NONE
              ? index->n_subsets++
              : find_superset (index, &index->buckets.items[bucket], set, nodes, budget);

      sw_vector_push (&index->subsets, subset);
    }
  return index->subsets.items[set];
}

void
sw_subset_index_clear (SwSubsetIndex *index)
{
  for (guint32 i = 0; i < index->buckets.length; i++)
    sw_vector_clear (&index->buckets.items[i].known);
  sw_vector_clear (&index->buckets);
  sw_interner_clear (&index->sets);
  sw_interner_clear (&index->bucket_numbers);
  sw_indices_clear (&index->subsets);
  sw_indices_clear (&index->scratch);
}
