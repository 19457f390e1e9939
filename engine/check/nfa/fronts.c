#include "engine/check/nfa/fronts.h"

/* Up to this many fronts at one state are all told apart. */
#define MAX_EXACT 8
/* Only the first so many are tried in place of a new one. */
#define MAX_KNOWN 128

typedef struct
{
  guint64 sign; /* a bit for each node, by its hash */
  guint32 set;
} Known;

struct SwPlaceFronts
{
  SW_VECTOR (Known) known;
};

static gboolean
holds (const SwFrontIndex *index, guint32 set, const SwIndices *nodes)
{
  guint32 length;
  const guint32 *words = sw_interner_get (&index->sets, set, &length);
  guint32 n_found = 0;

  for (guint32 i = 1; i < length && n_found < nodes->length && words[i] <= nodes->items[n_found];
       i++)
    n_found += words[i] == nodes->items[n_found];
  return n_found == nodes->length;
}

static guint32
find_front (SwFrontIndex *index, struct SwPlaceFronts *place, guint32 set, const SwIndices *nodes,
            gint64 *budget)
{
  guint64 sign = 0;

  for (guint32 i = 0; i < nodes->length; i++)
    sign |= (guint64) 1 << (sw_hash_mix (0, nodes->items[i]) >> 58);
  *budget -= place->known.length / 16;
  for (guint32 i = 0; place->known.length >= MAX_EXACT && i < place->known.length; i++)
    if ((sign & ~place->known.items[i].sign) == 0
        && holds (index, place->known.items[i].set, nodes))
      return index->fronts.items[place->known.items[i].set];
  if (place->known.length < MAX_KNOWN)
    sw_vector_push (&place->known, (Known){ sign, set });
  return index->n_fronts++;
}

guint32
sw_front_index_get (SwFrontIndex *index, guint32 state, gboolean has_match, const SwIndices *nodes,
                    gint64 *budget)
{
  guint32 place = sw_interner_add (&index->places, (const guint32[]){ state, has_match }, 2);
  guint32 set;

  if (place == index->at.length)
    sw_vector_push (&index->at, (struct SwPlaceFronts){ 0 });
  index->words.length = 0;
  sw_vector_push (&index->words, place);
  sw_indices_append (&index->words, nodes->items, nodes->length);
  set = sw_interner_add (&index->sets, index->words.items, index->words.length);
  if (set == index->fronts.length)
    {
      guint32 front = index->is_exact || state == SW_NONE
                          ? index->n_fronts++
                          : find_front (index, &index->at.items[place], set, nodes, budget);

      sw_vector_push (&index->fronts, front);
    }
  return index->fronts.items[set];
}

void
sw_front_index_clear (SwFrontIndex *index)
{
  for (guint32 i = 0; i < index->at.length; i++)
    sw_vector_clear (&index->at.items[i].known);
  sw_vector_clear (&index->at);
  sw_interner_clear (&index->sets);
  sw_interner_clear (&index->places);
  sw_indices_clear (&index->fronts);
  sw_indices_clear (&index->words);
}
