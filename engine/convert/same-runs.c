#include "engine/convert/same-runs.h"

#include "engine/convert/guard-path.h"
#include "engine/machine/flattening.h"

typedef struct
{
  const SwMachine *first;
  const SwMachine *second;
  const char *const *names;
  GHashTable *known_names;
  GHashTable *seen;
  SW_VECTOR (gint64) pairs; /* a state of the first in the high half, and one of the second */
} Walk;

/* GLib's hash would be 0 wherever both halves are equal. */
static guint
hash_pair (gconstpointer data)
{
  gint64 pair = *(const gint64 *) data;

  return (guint) (pair >> 32) * 40503U + (guint) pair;
}

static void
add_pair (Walk *walk, guint32 first, guint32 second)
{
  gint64 pair = (gint64) first << 32 | second;

  if (g_hash_table_contains (walk->seen, &pair))
    return;
  g_hash_table_add (walk->seen, g_memdup2 (&pair, sizeof pair));
  sw_vector_push (&walk->pairs, pair);
}

static gboolean
are_same_states (const Walk *walk, guint32 first, guint32 second)
{
  SwList ours = walk->first->flattening->active[first];
  SwList theirs = walk->second->flattening->active[second];
  guint32 n_named = 0;

  if (sw_machine_is_final (walk->first, first) != sw_machine_is_final (walk->second, second)
      || walk->first->states[first].is_transient != walk->second->states[second].is_transient)
    return FALSE;
  for (guint32 i = 0; i < ours.length; i++)
    {
      const char *name = walk->names[ours.items[i]];

      if (name != NULL && !sw_machine_state_has_name (walk->second, second, name))
        return walk->first->states[first].is_transient;
      n_named += name != NULL;
    }
  for (guint32 i = 0; i < theirs.length; i++)
    n_named -= g_hash_table_contains (walk->known_names,
                                      walk->second->flattening->vertices[theirs.items[i]].name);
  return n_named == 0 || walk->first->states[first].is_transient;
}

static gboolean
are_same_edges (Walk *walk, const SwEdge *first, const SwEdge *second)
{
  if (first == NULL || second == NULL)
    return first == second;

  SwList ours = walk->first->lists[first->actions];
  SwList theirs = walk->second->lists[second->actions];

  for (guint32 i = 0; i < MIN (ours.length, theirs.length); i++)
    if (!g_str_equal (walk->first->actions[ours.items[i]].name,
                      walk->second->actions[theirs.items[i]].name))
      return FALSE;
  add_pair (walk, first->target, second->target);
  return ours.length == theirs.length && first->is_skip == second->is_skip;
}

static gboolean
are_same_branches (Walk *walk, SwGuardPath first, SwGuardPath second)
{
  const char *guard = sw_guard_path_get_guard (first);

  if (g_strcmp0 (guard, sw_guard_path_get_guard (second)) != 0)
    return FALSE;
  if (guard == NULL)
    return are_same_edges (walk, sw_guard_path_get_edge (first), sw_guard_path_get_edge (second));
  return are_same_branches (walk, sw_guard_path_answer (first, FALSE),
                            sw_guard_path_answer (second, FALSE))
         && are_same_branches (walk, sw_guard_path_answer (first, TRUE),
                               sw_guard_path_answer (second, TRUE));
}

static gboolean
is_unmatched (SwGuardPath branch)
{
  const SwEdge *edge = sw_guard_path_get_edge (branch);

  return sw_guard_path_get_guard (branch) == NULL && (edge == NULL || edge->is_skip);
}

/* The keys are the second's for each event of the first, or -1. */
static gboolean
are_same_steps (Walk *walk, guint32 first, guint32 second, const SwKey *keys)
{
  if (walk->first->states[first].is_transient)
    return are_same_branches (walk, sw_guard_path_new (walk->first, first, 0),
                              sw_guard_path_new (walk->second, second, 0));
  for (guint32 i = 0; i < walk->first->n_key_names; i++)
    {
      SwGuardPath ours = sw_guard_path_new (walk->first, first, walk->first->key_names[i].key);

      if (keys[i] < 0
              ? !is_unmatched (ours)
              : !are_same_branches (walk, ours, sw_guard_path_new (walk->second, second, keys[i])))
        return FALSE;
    }
  return TRUE;
}

/* FALSE if the second has an event of its own. */
static gboolean
match_events (const SwMachine *first, const SwMachine *second, SwKey *keys)
{
  g_autoptr (GHashTable) places = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint32 i = 0; i < first->n_key_names; i++)
    {
      keys[i] = -1;
      g_hash_table_insert (places, (char *) first->key_names[i].name, &keys[i]);
    }
  for (guint32 i = 0; i < second->n_key_names; i++)
    {
      SwKey *key = g_hash_table_lookup (places, second->key_names[i].name);

      if (key == NULL)
        return FALSE;
      *key = second->key_names[i].key;
    }
  return TRUE;
}

gboolean
sw_have_same_runs (const SwMachine *first, const SwMachine *second, const char *const *names)
{
  g_autoptr (GHashTable) seen = g_hash_table_new_full (hash_pair, g_int64_equal, g_free, NULL);
  g_autoptr (GHashTable) known_names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree SwKey *keys = g_new (SwKey, first->n_key_names + 1);
  Walk walk = { first, second, names, known_names, .seen = seen };
  gboolean is_same = match_events (first, second, keys);

  /* The root is never listed as active. */
  for (guint32 i = 1; i < first->flattening->n_vertices; i++)
    if (names[i] != NULL)
      g_hash_table_add (known_names, (char *) names[i]);
  add_pair (&walk, first->start, second->start);
  for (guint32 i = 0; is_same && i < walk.pairs.length; i++)
    {
      guint32 ours = (guint32) (walk.pairs.items[i] >> 32);
      guint32 theirs = (guint32) walk.pairs.items[i];

      is_same = are_same_states (&walk, ours, theirs) && are_same_steps (&walk, ours, theirs, keys);
    }
  sw_vector_clear (&walk.pairs);
  return is_same;
}
