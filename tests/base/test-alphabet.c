/* Each test compares with a key-by-key count, on random sets of a small alphabet. */
#include "engine/base/alphabet.h"
#include "engine/base/code.h"

#define N_KEYS 24
#define N_SETS 4
#define N_ROUNDS 200

typedef struct
{
  SwKeySets sets;
  SwIndices numbers;
  guint members[N_KEYS]; /* for each key, a bit for each set that has it */
} Sample;

static void
sample_init (Sample *sample, guint32 seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);

  *sample = (Sample){ 0 };
  sample->sets = (SwKeySets){ 0 };
  for (guint set = 0; set < N_SETS; set++)
    {
      SwRange ranges[3];
      guint n = (guint) g_rand_int_range (random, 0, G_N_ELEMENTS (ranges) + 1);

      for (guint i = 0; i < n; i++)
        {
          ranges[i].low = g_rand_int_range (random, 0, N_KEYS);
          ranges[i].high = g_rand_int_range (random, (gint32) ranges[i].low, N_KEYS);
          for (SwKey key = ranges[i].low; key <= ranges[i].high; key++)
            sample->members[key] |= 1U << set;
        }
      sw_vector_push (&sample->numbers, sw_key_sets_add (&sample->sets, ranges, n));
    }
}

static void
sample_clear (Sample *sample)
{
  sw_key_sets_clear (&sample->sets);
  sw_indices_clear (&sample->numbers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sample, sample_clear)

static gboolean
has_key (const Sample *sample, guint32 set, SwKey key)
{
  return sw_keys_count (&sample->sets.sets.items[set], key, key) == 1;
}

static void
test_sets_intersect_and_subtract (void)
{
  for (guint32 seed = 0; seed < N_ROUNDS; seed++)
    {
      g_auto (Sample) sample;
      guint32 both, rest;

      sample_init (&sample, seed);
      both = sw_key_sets_intersect (&sample.sets, sample.numbers.items[0], sample.numbers.items[1]);
      rest = sw_key_sets_subtract (&sample.sets, sample.numbers.items[0], sample.numbers.items[1]);
      for (SwKey key = 0; key < N_KEYS; key++)
        {
          g_assert_cmpint (has_key (&sample, both, key), ==, (sample.members[key] & 3) == 3);
          g_assert_cmpint (has_key (&sample, rest, key), ==, (sample.members[key] & 3) == 1);
        }
      g_assert_cmpuint (sw_key_sets_subtract (&sample.sets, sample.numbers.items[0], rest), ==,
                        both);
    }
}

static guint32
label_by_members (SwKey key, SwKey *last, gpointer sample)
{
  *last = key;
  return ((const Sample *) sample)->members[key];
}

static void
test_a_split_has_one_part_for_each_label (void)
{
  for (guint32 seed = 0; seed < N_ROUNDS; seed++)
    {
      g_auto (Sample) sample;
      g_auto (SwIndices) parts = { 0 };
      g_auto (SwIndices) labels = { 0 };

      sample_init (&sample, seed);
      sw_key_sets_split (&sample.sets, sample.numbers.items[0], label_by_members, &sample, &parts,
                         &labels);
      for (SwKey key = 0; key < N_KEYS; key++)
        {
          guint n_parts = 0;

          for (guint32 i = 0; i < parts.length; i++)
            {
              g_assert_cmpint (has_key (&sample, parts.items[i], key), ==,
                               labels.items[i] == sample.members[key]);
              n_parts += has_key (&sample, parts.items[i], key);
            }
          g_assert_cmpuint (n_parts, ==, sample.members[key] & 1);
        }
    }
}

static SwKey
pick_highest (SwRange keys, guint *rank, G_GNUC_UNUSED gconstpointer user_data)
{
  *rank = (guint) (N_KEYS - keys.high);
  return keys.high;
}

static void
test_classes_are_the_keys_that_no_set_tells_apart (void)
{
  for (guint32 seed = 0; seed < N_ROUNDS; seed++)
    {
      g_auto (Sample) sample;
      gint64 budget = G_MAXINT64;
      gboolean is_seen[1 << N_SETS] = { 0 };
      guint32 groups[N_KEYS];
      guint32 n_classes = 0;
      const SwKey *keys;

      sample_init (&sample, seed);
      g_assert_true (sw_key_sets_classify (&sample.sets, (SwRange){ 0, N_KEYS - 1 }, pick_highest,
                                           NULL, &budget));
      keys = sample.sets.samples.items;
      for (SwKey key = N_KEYS - 1; key >= 0; key--)
        if (!is_seen[sample.members[key]])
          {
            is_seen[sample.members[key]] = TRUE;
            g_assert_cmpint (keys[n_classes++], ==, key);
          }
      g_assert_cmpuint (sample.sets.samples.length, ==, n_classes);

      sample.numbers.length = 2;
      sw_key_sets_merge_classes (&sample.sets, &sample.numbers, groups);
      for (guint32 a = 0; a < n_classes; a++)
        {
          guint members = sample.members[keys[a]] & 3;

          g_assert_cmpint (groups[a] == SW_NONE, ==, members == 0);
          for (guint32 b = 0; b < a; b++)
            g_assert_cmpint (groups[a] == groups[b], ==, members == (sample.members[keys[b]] & 3));
        }
    }
}

static void
test_classes_reach_both_ends_of_64_bits (void)
{
  g_auto (SwKeyClasses) classes = { 0 };

  sw_key_classes_label (&classes, (SwRange){ G_MININT64, G_MININT64 }, 0, 1);
  sw_key_classes_label (&classes, (SwRange){ G_MAXINT64, G_MAXINT64 }, 0, 1);
  sw_key_classes_label (&classes, (SwRange){ 5, 9 }, 0, 2);
  sw_key_classes_finish (&classes, (SwRange){ G_MININT64, G_MAXINT64 });
  g_assert_cmpuint (classes.lowest.length, ==, 3);
  g_assert_cmpuint (sw_key_map_lookup (&classes.map, G_MININT64), ==, 0);
  g_assert_cmpuint (sw_key_map_lookup (&classes.map, 4), ==, 1);
  g_assert_cmpuint (sw_key_map_lookup (&classes.map, 9), ==, 2);
  g_assert_cmpuint (sw_key_map_lookup (&classes.map, G_MAXINT64 - 1), ==, 1);
  g_assert_cmpuint (sw_key_map_lookup (&classes.map, G_MAXINT64), ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/alphabet/sets-intersect-and-subtract", test_sets_intersect_and_subtract);
  g_test_add_func ("/alphabet/a-split-has-one-part-for-each-label",
                   test_a_split_has_one_part_for_each_label);
  g_test_add_func ("/alphabet/classes-are-the-keys-that-no-set-tells-apart",
                   test_classes_are_the_keys_that_no_set_tells_apart);
  g_test_add_func ("/alphabet/classes-reach-both-ends-of-64-bits",
                   test_classes_reach_both_ends_of_64_bits);
  return g_test_run ();
}
