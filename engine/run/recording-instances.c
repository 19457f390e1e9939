#include "engine/run/recording-instances.h"

#include "engine/base/arena.h"
#include "engine/base/code.h"
#include "engine/base/interner.h"

/* Only so many parsers that stopped in one state are looked at. */
#define MAX_CANDIDATES 64

typedef struct
{
  guint64 process;
  guint64 value;
} Key;

typedef struct
{
  guint instance; /* SW_NONE before its first call */
  guint64 owner;  /* at `write init` */
  guint64 cs;
  gboolean is_running;
  gboolean has_own_cs; /* it was called under the owner that it was initialised under */
} Parser;

struct SwInstances
{
  SwArena *arena;
  GHashTable *by_owner;
  GHashTable *by_state; /* to a GPtrArray of the parsers that have stopped there, the latest last */
  GHashTable *calls;
  guint count;
};

static guint
key_hash (gconstpointer data)
{
  const Key *key = data;

  return (guint) (sw_hash_mix (sw_hash_mix (0, key->process), key->value) >> 32);
}

static gboolean
key_equal (gconstpointer a, gconstpointer b)
{
  return ((const Key *) a)->process == ((const Key *) b)->process
         && ((const Key *) a)->value == ((const Key *) b)->value;
}

static gpointer
look_up (GHashTable *table, guint64 process, guint64 value)
{
  return g_hash_table_lookup (table, &(Key){ process, value });
}

static void
insert (GHashTable *table, guint64 process, guint64 value, gpointer item)
{
  Key key = { process, value };

  g_hash_table_insert (table, g_memdup2 (&key, sizeof key), item);
}

SwInstances *
sw_instances_new (void)
{
  SwInstances *instances = g_new0 (SwInstances, 1);

  instances->arena = sw_arena_new ();
  instances->by_owner = g_hash_table_new_full (key_hash, key_equal, g_free, NULL);
  instances->by_state =
      g_hash_table_new_full (key_hash, key_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  instances->calls = g_hash_table_new_full (key_hash, key_equal, g_free, g_free);
  return instances;
}

void
sw_instances_free (SwInstances *instances)
{
  g_hash_table_unref (instances->calls);
  g_hash_table_unref (instances->by_state);
  g_hash_table_unref (instances->by_owner);
  sw_arena_free (instances->arena);
  g_free (instances);
}

static void
stop (SwInstances *instances, guint64 process, Parser *parser, guint64 cs)
{
  GPtrArray *stopped = look_up (instances->by_state, process, cs);

  if (stopped == NULL)
    {
      stopped = g_ptr_array_new ();
      insert (instances->by_state, process, cs, stopped);
    }
  if (stopped->len == 2 * MAX_CANDIDATES)
    g_ptr_array_remove_range (stopped, 0, MAX_CANDIDATES);
  if (stopped->len == 0 || stopped->pdata[stopped->len - 1] != parser)
    g_ptr_array_add (stopped, parser);
  parser->cs = cs;
  parser->is_running = FALSE;
}

static Parser *
add_parser (SwInstances *instances, guint64 process, guint64 owner)
{
  Parser *parser = sw_arena_new0 (instances->arena, Parser, 1);

  parser->instance = SW_NONE;
  parser->owner = owner;
  insert (instances->by_owner, process, owner, parser);
  return parser;
}

void
sw_instances_init (SwInstances *instances, guint64 process, guint64 owner, guint64 cs)
{
  stop (instances, process, add_parser (instances, process, owner), cs);
}

static Parser *
find_parser (SwInstances *instances, guint64 process, guint64 owner, guint64 cs)
{
  Parser *owned = look_up (instances->by_owner, process, owner);
  const GPtrArray *stopped = look_up (instances->by_state, process, cs);

  if (owned != NULL && owned->owner == owner && owned->cs == cs)
    return owned;
  for (guint i = stopped != NULL ? stopped->len : 0; i-- > 0;)
    {
      Parser *parser = stopped->pdata[i];

      if (!parser->is_running && parser->cs == cs
          && (!parser->has_own_cs || parser->owner == owner))
        return parser;
    }
  /* The host has changed cs between two calls, or does without `write init`. */
  return owned != NULL ? owned : add_parser (instances, process, owner);
}

SwCall *
sw_instances_enter (SwInstances *instances, guint64 process, guint64 number, guint64 owner,
                    guint64 cs)
{
  Parser *parser = find_parser (instances, process, owner, cs);
  SwCall *call = g_new0 (SwCall, 1);

  if (parser->instance == SW_NONE)
    parser->instance = instances->count++;
  parser->is_running = TRUE;
  parser->has_own_cs |= parser->owner == owner;
  if (look_up (instances->by_owner, process, owner) != parser)
    insert (instances->by_owner, process, owner, parser);
  call->instance = parser->instance;
  call->parser = parser;
  insert (instances->calls, process, number, call);
  return call;
}

SwCall *
sw_instances_find_call (SwInstances *instances, guint64 process, guint64 call)
{
  return look_up (instances->calls, process, call);
}

void
sw_instances_exit (SwInstances *instances, guint64 process, guint64 call, guint64 cs)
{
  stop (instances, process, sw_instances_find_call (instances, process, call)->parser, cs);
  sw_instances_drop_call (instances, process, call);
}

void
sw_instances_drop_call (SwInstances *instances, guint64 process, guint64 call)
{
  g_hash_table_remove (instances->calls, &(Key){ process, call });
}

guint
sw_instances_count (const SwInstances *instances)
{
  return instances->count;
}
