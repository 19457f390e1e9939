#include "engine/emit/c/skip.h"

#include <stdlib.h>

/* A skip is much code, and a compiler's time grows with the square of their number. */
#define MAX_SKIPS 200
/* A vector test with more ranges than this leaves the smallest ones to the state's own code. */
#define MAX_RANGES 7
/* A test of no more ranges than this is cheap enough to make on 64 bytes at a time. */
#define FEW_RANGES 3
/* A set with fewer letters and digits is taken for white space or the like, whose runs are mostly
 * of one byte or none. */
#define MIN_WORD_BYTES 8

/* Whether a list does no more than note a scanner's latest match, which need only be done for the
 * last byte of a run. */
static gboolean
only_notes_match (const SwMachine *machine, guint32 index)
{
  const SwList *list = &machine->lists[index];

  for (guint32 i = 0; i < list->length; i++)
    if (machine->actions[list->items[i]].kind != SW_ACTION_SET_TE
        && machine->actions[list->items[i]].kind != SW_ACTION_STORE)
      return FALSE;
  return TRUE;
}

/* The bytes, as unsigned, that take a move whichever sign the program gives them. */
static guint
collect_bytes (const SwLowered *lowered, guint32 index, guint32 move, SwByteSet *bytes)
{
  const SwLoweredState *state = &lowered->states[index];
  gboolean is_exact = lowered->fallback == SW_FALLBACK_CHART;
  gboolean is_signed = lowered->machine->alphabet.is_signed;
  guint count = 0;

  *bytes = (SwByteSet){ 0 };
  for (int byte = 0; byte <= G_MAXUINT8; byte++)
    if ((sw_key_map_lookup (&state->map, byte) == move
         || (is_exact && is_signed && byte > G_MAXINT8))
        && (byte <= G_MAXINT8 || (is_exact && !is_signed)
            || sw_key_map_lookup (&state->map, byte - 256) == move))
      {
        sw_byte_set_add (bytes, byte, byte);
        count++;
      }
  return count;
}

static guint32
find_loop (const SwLowered *lowered, guint32 index)
{
  const SwMachine *machine = lowered->machine;
  const SwLoweredState *state = &lowered->states[index];
  guint32 best = SW_NONE;
  guint most = 0;

  if (machine->states[index].to_actions != 0 || machine->states[index].from_actions != 0)
    return SW_NONE;
  for (guint32 i = 0; i < state->map.length; i++)
    {
      guint32 move = state->map.items[i].value;
      const SwBranch *branch = &lowered->branches.items[move];
      SwByteSet bytes;
      guint count;

      if (branch->target != index || move == best || !only_notes_match (machine, branch->actions))
        continue;
      count = collect_bytes (lowered, index, move, &bytes);
      if (count > most)
        {
          best = move;
          most = count;
        }
    }
  return best;
}

guint32 *
sw_c_find_loops (const SwLowered *lowered, gboolean may_skip)
{
  guint32 *loops = g_new (guint32, lowered->machine->n_states);
  guint n_loops = 0;

  for (guint32 i = 0; i < lowered->machine->n_states; i++)
    {
      loops[i] = may_skip && n_loops < MAX_SKIPS ? find_loop (lowered, i) : SW_NONE;
      n_loops += loops[i] != SW_NONE;
    }
  return loops;
}

static int
compare_widths (const void *a, const void *b)
{
  const SwRange *first = a;
  const SwRange *second = b;
  SwKey wider = (second->high - second->low) - (first->high - first->low);

  return (int) (wider != 0 ? wider : first->low - second->low);
}

static gboolean
has_all (const SwByteSet *bytes, int low, int high)
{
  while (low <= high && sw_byte_set_has (bytes, low))
    low++;
  return low > high;
}

/* A vector test for the bytes in some ranges, or for those outside them. */
typedef struct
{
  SwRange ranges[128];
  guint n_ranges;
  gboolean has_letters; /* of both cases, which take one test between them */
  gboolean is_inverted;
} Test;

static guint
count_ranges (const Test *test)
{
  return test->n_ranges + (guint) test->has_letters;
}

static void
cover (Test *test, const SwByteSet *bytes, gboolean is_inverted, gboolean has_letters)
{
  SwByteSet wanted = { 0 };
  SwByteSet letters = { 0 };

  for (int byte = 0; byte <= G_MAXUINT8; byte++)
    if (has_letters && g_ascii_isalpha (byte))
      sw_byte_set_add (&letters, byte, byte);
    else if (sw_byte_set_has (bytes, byte) == is_inverted)
      sw_byte_set_add (&wanted, byte, byte);
  test->n_ranges = sw_byte_set_cover (&wanted, &letters, test->ranges, G_N_ELEMENTS (test->ranges));
  test->has_letters = has_letters;
  test->is_inverted = is_inverted;
}

/* The cheapest test for the bytes that end a run. */
static void
choose_test (Test *best, const SwByteSet *bytes)
{
  Test other;

  cover (best, bytes, TRUE, FALSE);
  cover (&other, bytes, TRUE, has_all (bytes, 'a', 'z') && has_all (bytes, 'A', 'Z'));
  if (count_ranges (&other) < count_ranges (best))
    *best = other;
  cover (&other, bytes, FALSE, FALSE);
  if (other.n_ranges <= MIN (count_ranges (best), MAX_RANGES))
    *best = other;
  qsort (best->ranges, best->n_ranges, sizeof (SwRange), compare_widths);
  best->n_ranges = MIN (best->n_ranges, MAX_RANGES);
}

static void
write_test (SwWriter *writer, const Test *test)
{
  sw_writer_add (writer, "%s(%s", test->is_inverted ? "~" : "",
                 test->has_letters     ? "STATEWALK_LETTER"
                 : test->n_ranges == 0 ? "_sw_bytes & 0"
                                       : "");
  for (const SwRange *range = test->ranges; range < test->ranges + test->n_ranges; range++)
    {
      sw_writer_add (writer, "%s", range > test->ranges || test->has_letters ? " | " : "");
      if (range->low == range->high)
        sw_writer_add (writer, "STATEWALK_IS (%d)", (int) range->low);
      else
        sw_writer_add (writer, "STATEWALK_IN (%d, %d)", (int) range->low, (int) range->high);
    }
  sw_writer_add (writer, ")");
}

void
sw_c_write_skip (SwWriter *writer, const SwLowered *lowered, guint32 loop, SwByteSets *sets)
{
  SwByteSet no_bytes = { 0 };
  SwByteSet bytes;
  guint n_word_bytes = 0;
  guint n_bytes = collect_bytes (lowered, lowered->branches.items[loop].target, loop, &bytes);
  gboolean is_spacing;
  guint stride;
  guint set;
  Test test;

  for (int byte = 0; byte <= G_MAXINT8; byte++)
    n_word_bytes += g_ascii_isalnum (byte) && sw_byte_set_has (&bytes, byte);
  is_spacing = n_word_bytes < MIN_WORD_BYTES;
  choose_test (&test, &bytes);
  /* Only text is likely to run long, and a set that holds text is a large one. */
  stride = is_spacing || n_bytes <= 64 ? 1 : count_ranges (&test) <= FEW_RANGES ? 4 : 2;

  sw_byte_set_add (&no_bytes, SW_BYTE_RANGE_LOW, -1);
  sw_byte_set_add (&no_bytes, SW_BYTE_RANGE_HIGH, SW_BYTE_RANGE_HIGH);
  set = sw_byte_sets_find (sets, &bytes, &no_bytes);
  sw_writer_add (writer, "$skip _sw_sets[%u] + %d, %u, %d, %u,\n  ", set / 8, -SW_BYTE_RANGE_LOW,
                 1U << set % 8, is_spacing ? 2 : 0, stride);
  write_test (writer, &test);
  sw_writer_add (writer, ",\n  ");
}
