#include "engine/base/vector.h"

#include "engine/base/compare.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_INSERTION_SORT 32

static int
compare_indices (const void *a, const void *b)
{
  guint32 x = *(const guint32 *) a;
  guint32 y = *(const guint32 *) b;

  return SW_COMPARE (x, y);
}

static gboolean
is_sorted (const guint32 *items, guint32 length)
{
  for (guint32 i = 1; i < length; i++)
    if (items[i - 1] > items[i])
      return FALSE;
  return TRUE;
}

void
sw_indices_make_set (SwIndices *indices)
{
  guint32 *items = indices->items;
  guint32 kept = 0;

  if (indices->length <= LONGEST_INSERTION_SORT)
    for (guint32 i = 1; i < indices->length; i++)
      {
        guint32 item = items[i];
        guint32 j = i;

        for (; j > 0 && items[j - 1] > item; j--)
          items[j] = items[j - 1];
        items[j] = item;
      }
  else if (!is_sorted (items, indices->length))
    qsort (items, indices->length, sizeof *items, compare_indices);

  for (guint32 i = 0; i < indices->length; i++)
    if (kept == 0 || items[kept - 1] != items[i])
      items[kept++] = items[i];
  indices->length = kept;
}

void
sw_indices_append (SwIndices *indices, const guint32 *items, guint32 length)
{
  if (length == 0)
    return;
  sw_vector_reserve (indices, (gsize) indices->length + length);
  memcpy (indices->items + indices->length, items, length * sizeof *items);
  indices->length += length;
}
