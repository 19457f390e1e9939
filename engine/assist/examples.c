/* A breadth-first search that enters each state as often as there are examples to find. */
#include "engine/assist/examples.h"

#include "engine/base/compare.h"
#include "engine/input/input.h"
#include "engine/machine/describe.h"
#include "engine/search/readable-key.h"

#define MAX_KEYS_SHOWN 120

typedef struct
{
  guint32 state;
  guint32 parent; /* or SW_NONE */
  guint32 length;
  SwKey key;
} Node;

typedef SW_VECTOR (Node) Nodes;

typedef struct
{
  guint rank;
  SwKey key;
  guint32 target;
} Way;

static int
compare_ways (gconstpointer a, gconstpointer b)
{
  const Way *first = a;
  const Way *second = b;

  return first->rank != second->rank ? SW_COMPARE (first->rank, second->rank)
                                     : SW_COMPARE (first->key, second->key);
}

/* One for each range of keys, the most readable first. */
static void
list_ways (const SwMachine *machine, const SwState *state, GArray *ways)
{
  g_array_set_size (ways, 0);
  for (const SwTransition *transition = state->transitions;
       transition < state->transitions + state->n_transitions; transition++)
    {
      Way way = { .target = machine->edges[sw_state_get_edge (state, transition)].target };

      way.key = sw_pick_readable_key (machine, &(SwRange){ transition->low, transition->high }, 1,
                                      &way.rank);
      if (way.target != machine->error)
        g_array_append_val (ways, way);
    }
  g_array_sort (ways, compare_ways);
}

/* NULL unless there are keys, and each has a name. */
static char *
dup_names (const SwMachine *machine, const SwKey *keys, guint32 length)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint32 i = 0; i < length; i++)
    {
      if (sw_describe_find_key_name (machine, keys[i]) == NULL)
        return NULL;
      g_string_append (names, i > 0 ? "," : "");
      sw_describe_key (names, machine, keys[i]);
    }
  return length > 0 ? g_strdup (names->str) : NULL;
}

static char *
spell (const SwMachine *machine, const Nodes *nodes, guint32 last)
{
  guint32 length = nodes->items[last].length;
  g_autofree SwKey *keys = g_new (SwKey, length + 1);
  SwSpelling spelling;

  for (const Node *node = &nodes->items[last]; node->length > 0; node = &nodes->items[node->parent])
    keys[node->length - 1] = node->key;
  spelling =
      (SwSpelling){ dup_names (machine, keys, MIN (length, MAX_KEYS_SHOWN)), .is_key_list = TRUE };
  if (spelling.text == NULL)
    spelling = sw_spell_keys (machine, keys, MIN (length, MAX_KEYS_SHOWN));

  g_autofree char *text = spelling.text;
  const char *rest = length > MAX_KEYS_SHOWN ? "…" : "";

  return spelling.is_key_list && length > 0 ? g_strconcat (text, rest, NULL)
                                            : g_strconcat ("“", text, rest, "”", NULL);
}

void
sw_add_examples (GPtrArray *examples, const SwMachine *machine, guint n)
{
  g_autofree guint8 *n_visits = g_malloc0 (machine->n_states);
  g_autoptr (GArray) ways = g_array_new (FALSE, FALSE, sizeof (Way));
  guint wanted = examples->len + n;
  Nodes nodes = { 0 };

  sw_vector_push (&nodes, (Node){ .state = machine->start, .parent = SW_NONE });
  for (guint32 i = 0; i < nodes.length && examples->len < wanted; i++)
    {
      Node node = nodes.items[i];
      g_autofree char *example =
          sw_machine_is_final (machine, node.state) ? spell (machine, &nodes, i) : NULL;

      if (example != NULL
          && !g_ptr_array_find_with_equal_func (examples, example, g_str_equal, NULL))
        g_ptr_array_add (examples, g_steal_pointer (&example));
      list_ways (machine, &machine->states[node.state], ways);
      for (const Way *way = (Way *) ways->data; way < (Way *) ways->data + ways->len; way++)
        if (n_visits[way->target] < n)
          {
            n_visits[way->target]++;
            sw_vector_push (&nodes, (Node){ way->target, i, node.length + 1, way->key });
          }
    }
  sw_vector_clear (&nodes);
}
