#include "engine/search/readable-key.h"

#include "engine/base/bisect.h"

/* Easiest first. Quotes and the backslash come late, since a shell or --input needs them escaped.
 * Surrogates are no characters, so only the last row has them. */
static const SwRange preferred_keys[] = {
  { 'a', 'z' },
  { '1', '9' },
  { '0', '0' },
  { 'A', 'Z' },
  { '(', '/' },
  { ':', '@' },
  { '#', '&' },
  { '{', '~' },
  { ']', '`' },
  { '[', '[' },
  { '!', '"' },
  { ' ', ' ' },
  { '!', '~' },
  { '\n', '\n' },
  { '\t', '\r' },
  { 0xe0, 0xff },
  { 1, 0x7f },
  { 0xa1, 0xd7ff },
  { 0xe000, G_MAXINT64 },
  { 0, 0xd7ff },
  { -128, -1 },
  { G_MININT64, G_MAXINT64 },
};

SwKey
sw_pick_readable_key (const SwMachine *machine, const SwRange *ranges, guint n, guint *rank)
{
  /* Every event has a name, so there is no need to look for one. */
  guint n_names = machine->reads == SW_READS_KEYS ? machine->n_key_names : 0;

  for (guint i = 0; i < n_names + G_N_ELEMENTS (preferred_keys); i++)
    {
      SwRange wanted = { G_MININT64, G_MAXINT64 };
      guint at;

      if (i < n_names)
        wanted.low = wanted.high = machine->key_names[i].key;
      else if (machine->reads != SW_READS_EVENTS)
        wanted = preferred_keys[i - n_names];
      if (rank)
        *rank = i;
      at = SW_BISECT (j, n, ranges[j].high < wanted.low);
      if (at < n && ranges[at].low <= wanted.high)
        return MAX (ranges[at].low, wanted.low);
    }
  return 0;
}

static SwKey
pick_from_range (SwRange keys, guint *rank, gconstpointer machine)
{
  return sw_pick_readable_key (machine, &keys, 1, rank);
}

gboolean
sw_classify_by_readability (SwKeySets *sets, const SwMachine *machine, gint64 *budget)
{
  SwRange alphabet = { machine->alphabet.min, machine->alphabet.max };

  return sw_key_sets_classify (sets, alphabet, pick_from_range, machine, budget);
}
