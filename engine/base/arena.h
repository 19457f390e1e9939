/* Memory that is handed out in small pieces and freed all at once. */
#pragma once

#include <glib.h>

typedef struct SwArena SwArena;

SwArena *sw_arena_new (void);
void sw_arena_free (SwArena *arena);

/* Keeps the memory of `other` until this arena is freed too, so that it can point there. An arena
 * retains at most one other. */
void sw_arena_retain (SwArena *arena, SwArena *other);

/* Each result belongs to the arena, and is aligned for any scalar. New memory is zeroed. */
gpointer sw_arena_alloc (SwArena *arena, gsize size);
gpointer sw_arena_copy (SwArena *arena, gconstpointer data, gsize size);
char *sw_arena_strndup (SwArena *arena, const char *text, gsize length);
/* NULL gives NULL. */
char *sw_arena_strdup (SwArena *arena, const char *text);
/* A list that ends with NULL. An empty one gives NULL, as NULL does. */
const char **sw_arena_strdupv (SwArena *arena, const char *const *texts);

/* The bytes taken from the system so far. */
gsize sw_arena_get_size (const SwArena *arena);

#define sw_arena_new0(arena, type, n) ((type *) sw_arena_alloc ((arena), sizeof (type) * (n)))

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwArena, sw_arena_free)
