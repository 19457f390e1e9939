/* A growable array for the builder's inner loops, where GArray's calls and copies show in a
 * profile. All zeroes is an empty vector. */
#pragma once

#include <glib.h>
#include <string.h>

#define SW_VECTOR(type)                                                                            \
  struct                                                                                           \
  {                                                                                                \
    type *items;                                                                                   \
    guint32 length;                                                                                \
    guint32 capacity;                                                                              \
  }

typedef SW_VECTOR (guint32) SwIndices;

/* Indices that something else owns. */
typedef struct
{
  const guint32 *items;
  guint32 length;
} SwList;

static inline gpointer
sw_vector_grow (gpointer items, guint32 *capacity, gsize needed, gsize item_size)
{
  *capacity = (guint32) MIN (MAX (needed, (gsize) *capacity + *capacity / 2 + 4), G_MAXUINT32);
  return g_realloc_n (items, *capacity, item_size);
}

/* Makes room for n items in all. */
#define sw_vector_reserve(v, n)                                                                    \
  ((void) (G_UNLIKELY ((gsize) (n) > (v)->capacity || (v)->items == NULL)                          \
           && ((v)->items =                                                                        \
                   sw_vector_grow ((v)->items, &(v)->capacity, (n), sizeof *(v)->items))))

/* New items are not initialised. */
#define sw_vector_resize(v, n) (sw_vector_reserve ((v), (n)), (void) ((v)->length = (n)))

/* The item must not be read from the vector itself. */
#define sw_vector_push(v, ...)                                                                     \
  (sw_vector_reserve ((v), (gsize) (v)->length + 1),                                               \
   (void) ((v)->items[(v)->length++] = (__VA_ARGS__)))

/* Puts n items, from outside the vector, at a place in it. */
#define sw_vector_insert(v, place, from, n)                                                        \
  (sw_vector_reserve ((v), (gsize) (v)->length + (n)),                                             \
   memmove ((v)->items + (place) + (n), (v)->items + (place),                                      \
            ((v)->length - (place)) * sizeof *(v)->items),                                         \
   memcpy ((v)->items + (place), (from), (n) * sizeof *(v)->items), (void) ((v)->length += (n)))

#define sw_vector_last(v) ((v)->items[(v)->length - 1])

#define sw_vector_clear(v)                                                                         \
  (g_free ((v)->items), (v)->items = NULL, (void) ((v)->length = (v)->capacity = 0))

static inline void
sw_indices_clear (SwIndices *indices)
{
  sw_vector_clear (indices);
}

/* Sorts, and drops repeats. */
void sw_indices_make_set (SwIndices *indices);
void sw_indices_append (SwIndices *indices, const guint32 *items, guint32 length);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwIndices, sw_indices_clear)
