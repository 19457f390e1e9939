/* The inputs that two machines can both be given, whatever their alphabets. */
#include "engine/base/escape.h"
#include "engine/diff/diff-private.h"
#include "engine/machine/flattening.h"

#include <glib/gi18n-lib.h>

#define LAST_ASCII 127
#define LAST_BYTE 255

static void
add_range (GArray *map, SwKey low, SwKey high, SwKey first_key)
{
  SwSymbolRange range = { low, high, first_key };
  SwSymbolRange *last = map->len > 0 ? &g_array_index (map, SwSymbolRange, map->len - 1) : NULL;

  if (last && last->high + 1 == low && last->first_key + (low - last->low) == first_key)
    last->high = high;
  else
    g_array_append_val (map, range);
}

/* An event that a machine does not have may match a wildcard. Otherwise it becomes a key outside
 * the alphabet. */
static SwKey
find_foreign_event (const SwMachine *machine, const char *name)
{
  g_autofree char *text = sw_escape ((const guint8 *) name, strlen (name));
  g_autoptr (SwInput) input =
      machine->flattening->matching != SW_MATCH_NAMES
          ? sw_input_new_from_text (machine, text, SW_ENCODING_UNKNOWN, NULL)
          : NULL;
  SwKey key = machine->alphabet.max + 1;

  if (input != NULL)
    sw_input_read_keys (input, 0, &key, 1);
  return key;
}

static void
map_events (SwDiffPair *pair)
{
  g_autoptr (GHashTable) unshared = g_hash_table_new (g_str_hash, g_str_equal);
  const SwMachine *first = pair->machines[0];
  const SwMachine *second = pair->machines[1];
  SwKey symbol = 0;

  for (guint32 i = 0; i < second->n_key_names; i++)
    g_hash_table_insert (unshared, (gpointer) second->key_names[i].name,
                         (gpointer) &second->key_names[i]);
  for (guint32 i = 0; i < first->n_key_names; i++, symbol++)
    {
      const SwKeyName *match = g_hash_table_lookup (unshared, first->key_names[i].name);

      add_range (pair->symbol_maps[0], symbol, symbol, first->key_names[i].key);
      add_range (pair->symbol_maps[1], symbol, symbol,
                 match ? match->key : find_foreign_event (second, first->key_names[i].name));
      g_hash_table_remove (unshared, first->key_names[i].name);
    }
  for (guint32 i = 0; i < second->n_key_names; i++)
    if (g_hash_table_contains (unshared, second->key_names[i].name))
      {
        add_range (pair->symbol_maps[0], symbol, symbol,
                   find_foreign_event (first, second->key_names[i].name));
        add_range (pair->symbol_maps[1], symbol, symbol, second->key_names[i].key);
        symbol++;
      }
}

static gboolean
reads_bytes (const SwMachine *machine)
{
  return machine->reads == SW_READS_KEYS && machine->alphabet.size == 1;
}

static void
map_bytes (SwDiffPair *pair)
{
  for (guint side = 0; side < 2; side++)
    {
      const SwMachine *machine = pair->machines[side];
      gboolean is_signed =
          machine->alphabet.min < 0
          && (reads_bytes (machine) || pair->options.encoding == SW_ENCODING_SIGNED_BYTES);

      add_range (pair->symbol_maps[side], 0, LAST_ASCII, 0);
      add_range (pair->symbol_maps[side], LAST_ASCII + 1, LAST_BYTE,
                 is_signed ? G_MININT8 : LAST_ASCII + 1);
      if (!reads_bytes (machine) && pair->options.encoding == SW_ENCODING_UNKNOWN)
        pair->key_caveat = _ ("The machine with the wide alphabet was given bytes above 127 as 128 "
                              "to 255; --encoding can say otherwise.");
    }
}

static gboolean
reads_beyond_ascii (const SwMachine *machine)
{
  for (guint32 i = 0; i < machine->n_states; i++)
    for (guint32 j = 0; j < machine->states[i].n_transitions; j++)
      {
        const SwTransition *transition = &machine->states[i].transitions[j];

        if (transition->low < 0 || transition->high > LAST_ASCII)
          return TRUE;
      }
  return FALSE;
}

/* One takes a step for a character where the other takes several. */
static void
map_ascii (SwDiffPair *pair)
{
  for (guint side = 0; side < 2; side++)
    {
      add_range (pair->symbol_maps[side], 0, LAST_ASCII, 0);
      pair->lacks_keys |= reads_beyond_ascii (pair->machines[side]);
    }
  if (pair->lacks_keys)
    pair->key_caveat =
        _ ("Only ASCII was compared, since one machine reads bytes and the other characters.");
}

static void
map_common_keys (SwDiffPair *pair)
{
  const SwAlphabet *first = &pair->machines[0]->alphabet;
  const SwAlphabet *second = &pair->machines[1]->alphabet;
  g_autoptr (GArray) own = sw_symbol_map_new_identity (
      pair->machines[pair->machines[1]->reads == SW_READS_CHARACTERS ? 1 : 0]);

  for (guint i = 0; i < own->len; i++)
    {
      const SwSymbolRange *range = &g_array_index (own, SwSymbolRange, i);
      SwKey low = MAX (range->low, MAX (first->min, second->min));
      SwKey high = MIN (range->high, MIN (first->max, second->max));

      for (guint side = 0; side < 2 && low <= high; side++)
        add_range (pair->symbol_maps[side], low, high, low);
    }
  if (first->min != second->min || first->max != second->max)
    pair->key_caveat = _ ("Only the keys that both alphabets have were compared.");
}

gboolean
sw_diff_map_keys (SwDiffPair *pair, GError **error)
{
  const SwMachine *first = pair->machines[0];
  const SwMachine *second = pair->machines[1];

  for (guint side = 0; side < 2; side++)
    pair->symbol_maps[side] = g_array_new (FALSE, FALSE, sizeof (SwSymbolRange));
  if ((first->reads == SW_READS_EVENTS) != (second->reads == SW_READS_EVENTS))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("only one of the machines reads named events, so no input can be "
                              "given to both"));
      return FALSE;
    }

  if (first->reads == SW_READS_EVENTS)
    map_events (pair);
  else if (!reads_bytes (first) && !reads_bytes (second))
    map_common_keys (pair);
  else if (first->reads == second->reads)
    map_bytes (pair);
  else
    map_ascii (pair);
  return TRUE;
}
