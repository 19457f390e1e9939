#include "engine/search/symbols.h"

#include "engine/base/bisect.h"
#include "engine/base/compare.h"
#include "engine/machine/lexer.h"
#include "engine/search/readable-key.h"

#include <stdlib.h>

typedef struct
{
  guint rank;
  SwKey symbol; /* the most readable */
  SwKey keys[SW_MAX_SIDES];
} Pick;

struct SwSymbols
{
  const SwMachine *machines[SW_MAX_SIDES];
  GArray *maps[SW_MAX_SIDES];
  guint n_sides;
  SwArena *arena;
  SwKeySets all;
  SW_VECTOR (Pick) picks; /* for each set */
  SwInterner split_keys;  /* a set and a state's transitions; numbers the splits */
  SW_VECTOR (SwList) splits;
  SwInterner labels;

  SwIndices parts;
  SwIndices words;
};

static const SwSymbolRange *
find_range (const GArray *map, SwKey symbol)
{
  const SwSymbolRange *ranges = (const SwSymbolRange *) map->data;

  return &ranges[SW_BISECT (i, map->len - 1, ranges[i].high < symbol)];
}

/* Unsigned, since a range can span all 64 bits. */
static SwKey
move_key (SwKey key, SwKey from, SwKey to)
{
  return (SwKey) ((guint64) key - (guint64) from + (guint64) to);
}

/* Picks a new set's most readable symbol. Returns the set. */
static guint32
add_pick (SwSymbols *sets, guint32 number)
{
  const SwKeys *keys = &sets->all.sets.items[number];
  Pick pick = { 0 };

  if (number < sets->picks.length)
    return number;
  pick.symbol = sw_pick_readable_key (sets->machines[0], keys->ranges, keys->n_ranges, &pick.rank);
  for (guint side = 0; side < sets->n_sides; side++)
    {
      const SwSymbolRange *range = find_range (sets->maps[side], pick.symbol);

      pick.keys[side] = move_key (pick.symbol, range->low, range->first_key);
    }
  sw_vector_push (&sets->picks, pick);
  return number;
}

SwSymbols *
sw_symbols_new (const SwMachine *const *machines, GArray *const *maps, guint n_sides)
{
  SwSymbols *sets = g_new0 (SwSymbols, 1);
  g_autofree SwRange *ranges = g_new (SwRange, maps[0]->len);

  sets->arena = sw_arena_new ();
  sets->n_sides = n_sides;
  for (guint side = 0; side < n_sides; side++)
    {
      sets->machines[side] = machines[side];
      sets->maps[side] = g_array_ref (maps[side]);
    }
  for (guint i = 0; i < maps[0]->len; i++)
    {
      const SwSymbolRange *range = &g_array_index (maps[0], SwSymbolRange, i);

      ranges[i] = (SwRange){ range->low, range->high };
    }
  add_pick (sets, sw_key_sets_add (&sets->all, ranges, maps[0]->len));
  return sets;
}

void
sw_symbols_free (SwSymbols *sets)
{
  for (guint side = 0; side < sets->n_sides; side++)
    g_array_unref (sets->maps[side]);
  sw_arena_free (sets->arena);
  sw_key_sets_clear (&sets->all);
  sw_interner_clear (&sets->split_keys);
  sw_vector_clear (&sets->picks);
  sw_vector_clear (&sets->splits);
  sw_vector_clear (&sets->parts);
  sw_vector_clear (&sets->words);
  sw_interner_clear (&sets->labels);
  g_free (sets);
}

GArray *
sw_symbol_map_new_identity (const SwMachine *machine)
{
  static const SwSymbolRange characters[] = { { 0, 0xd7ff, 0 }, { 0xe000, 0x10ffff, 0xe000 } };
  GArray *map = g_array_new (FALSE, FALSE, sizeof (SwSymbolRange));
  SwSymbolRange all = { machine->alphabet.min, machine->alphabet.max, machine->alphabet.min };

  if (machine->reads == SW_READS_CHARACTERS)
    return g_array_append_vals (map, characters, G_N_ELEMENTS (characters));
  return g_array_append_val (map, all);
}

/* Whether a key is in a range. Lowers *last to a key up to which that answer holds. */
static gboolean
clip (SwKey key, SwKey low, SwKey high, SwKey *last)
{
  if (key > high)
    return FALSE;
  *last = MIN (*last, key < low ? low - 1 : high);
  return key >= low;
}

/* The label stands for the conditions that are tested on the key, and the edge of each outcome. */
static guint32
label_guarded_key (SwSymbols *sets, const SwState *state, SwKey key, SwKey *last)
{
  SwIndices *words = &sets->words;

  words->length = 0;
  sw_vector_push (words, SW_NONE);
  for (guint32 i = 0; i < state->n_guards; i++)
    if (clip (key, state->guards[i].low, state->guards[i].high, last))
      words->items[0] = state->guards[i].conditions;
  for (guint32 i = 0; i < state->n_transitions; i++)
    {
      const SwTransition *transition = &state->transitions[i];

      if (clip (key, transition->low, transition->high, last))
        sw_indices_append (words, (const guint32[]){ transition->outcome, transition->edge_offset },
                           2);
    }
  return sw_interner_add (&sets->labels, words->items, words->length);
}

/* Labels a key, and lowers *last to the end of the keys that surely share the label. */
static guint32
label_key (SwSymbols *sets, const SwState *state, SwKey key, SwKey *last)
{
  guint32 low;

  if (state->n_guards > 0)
    return label_guarded_key (sets, state, key, last);
  low = SW_BISECT (i, state->n_transitions, state->transitions[i].high < key);
  if (low < state->n_transitions
      && clip (key, state->transitions[low].low, state->transitions[low].high, last))
    return sw_state_get_edge (state, &state->transitions[low]);
  return SW_NONE;
}

typedef struct
{
  SwSymbols *sets;
  guint side;
  const SwState *state;
} Splitter;

static guint32
label_symbol (SwKey symbol, SwKey *last, gpointer user_data)
{
  const Splitter *splitter = user_data;
  const SwSymbolRange *range = find_range (splitter->sets->maps[splitter->side], symbol);
  SwKey key = move_key (symbol, range->low, range->first_key);
  SwKey last_key = move_key (MIN (*last, range->high), range->low, range->first_key);
  guint32 label = label_key (splitter->sets, splitter->state, key, &last_key);
  const SwLexer *lexer = splitter->sets->machines[splitter->side]->lexer;

  /* On any edge, a newline decides where a lexer's next token starts. */
  if (lexer != NULL && lexer->has_anchors && clip (key, '\n', '\n', &last_key))
    label = SW_NONE - 1;
  *last = move_key (last_key, range->first_key, range->low);
  return label;
}

static int
compare_readability (const void *a_pointer, const void *b_pointer, void *all)
{
  const Pick *a = (const Pick *) all + *(const guint32 *) a_pointer;
  const Pick *b = (const Pick *) all + *(const guint32 *) b_pointer;

  return a->rank != b->rank ? SW_COMPARE (a->rank, b->rank) : SW_COMPARE (a->symbol, b->symbol);
}

SwList
sw_symbols_split (SwSymbols *sets, guint32 set, guint side, guint32 state)
{
  Splitter splitter = { sets, side, &sets->machines[side]->states[state] };
  SwIndices *parts = &sets->parts;
  /* States that share their transitions divide keys alike. */
  guint64 address = (guintptr) splitter.state->transitions;
  const guint32 words[] = { set, side, splitter.state->n_transitions, (guint32) address,
                            address >> 32 };
  guint32 number = sw_interner_add (&sets->split_keys, words, G_N_ELEMENTS (words));

  if (number < sets->splits.length)
    return sets->splits.items[number];
  sw_key_sets_split (&sets->all, set, label_symbol, &splitter, parts, NULL);
  for (guint32 i = 0; i < parts->length; i++)
    add_pick (sets, parts->items[i]);
  qsort_r (parts->items, parts->length, sizeof (guint32), compare_readability, sets->picks.items);
  sw_vector_push (&sets->splits, (SwList){ sw_arena_copy (sets->arena, parts->items,
                                                          parts->length * sizeof (guint32)),
                                           parts->length });
  return sw_vector_last (&sets->splits);
}

guint32
sw_symbols_intersect (SwSymbols *sets, guint32 a, guint32 b)
{
  guint32 common;

  if (a == SW_ALL_SYMBOLS || a == b)
    return b;
  common = add_pick (sets, sw_key_sets_intersect (&sets->all, a, b));
  return sets->all.sets.items[common].n_ranges > 0 ? common : SW_NONE;
}

SwKey
sw_symbols_pick (const SwSymbols *sets, guint32 set, guint side)
{
  return sets->picks.items[set].keys[side];
}
