#include "engine/base/arena.h"

#include <string.h>

#define FIRST_BLOCK_SIZE 4096
#define LARGEST_BLOCK_SIZE ((gsize) 256 * 1024)

struct SwArena
{
  GSList *blocks;
  guint8 *next;
  gsize room;
  gsize size;
  SwArena *retained;
};

SwArena *
sw_arena_new (void)
{
  return g_atomic_rc_box_new0 (SwArena);
}

static void
arena_clear (gpointer data)
{
  SwArena *arena = data;

  g_slist_free_full (arena->blocks, g_free);
  g_clear_pointer (&arena->retained, sw_arena_free);
}

void
sw_arena_free (SwArena *arena)
{
  g_atomic_rc_box_release_full (arena, arena_clear);
}

void
sw_arena_retain (SwArena *arena, SwArena *other)
{
  g_assert (arena->retained == NULL);
  arena->retained = g_atomic_rc_box_acquire (other);
}

static guint8 *
add_block (SwArena *arena, gsize size)
{
  guint8 *block = g_malloc0 (size);

  arena->blocks = g_slist_prepend (arena->blocks, block);
  arena->size += size;
  return block;
}

gpointer
sw_arena_alloc (SwArena *arena, gsize size)
{
  size = (MAX (size, 1) + 7) & ~(gsize) 7;
  if (size > arena->room)
    {
      gsize block_size = CLAMP (arena->size, FIRST_BLOCK_SIZE, LARGEST_BLOCK_SIZE);

      /* A large piece gets a block of its own, so that the current block's room is not lost. */
      if (size > block_size / 4)
        return add_block (arena, size);
      arena->next = add_block (arena, block_size);
      arena->room = block_size;
    }
  arena->next += size;
  arena->room -= size;
  return arena->next - size;
}

gpointer
sw_arena_copy (SwArena *arena, gconstpointer data, gsize size)
{
  gpointer copy = sw_arena_alloc (arena, size);

  return size > 0 ? memcpy (copy, data, size) : copy;
}

char *
sw_arena_strndup (SwArena *arena, const char *text, gsize length)
{
  char *copy = sw_arena_alloc (arena, length + 1);

  return length > 0 ? memcpy (copy, text, length) : copy;
}

char *
sw_arena_strdup (SwArena *arena, const char *text)
{
  return text != NULL ? sw_arena_strndup (arena, text, strlen (text)) : NULL;
}

gsize
sw_arena_get_size (const SwArena *arena)
{
  return arena->size;
}

const char **
sw_arena_strdupv (SwArena *arena, const char *const *texts)
{
  guint n = texts != NULL ? g_strv_length ((char **) texts) : 0;
  const char **copy = n > 0 ? sw_arena_new0 (arena, const char *, n + 1) : NULL;

  for (guint i = 0; i < n; i++)
    copy[i] = sw_arena_strdup (arena, texts[i]);
  return copy;
}
