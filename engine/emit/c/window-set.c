#include "engine/emit/c/window-set.h"

#define N_WORDS G_N_ELEMENTS ((SwWindowSet){ 0 }.words)

void
sw_window_set_add (SwWindowSet *set, int low, int high)
{
  for (guint bit = (guint) (low - SW_WINDOW_LOW); (int) bit <= high - SW_WINDOW_LOW;)
    {
      guint count = MIN (64 - bit % 64, (guint) (high - SW_WINDOW_LOW) - bit + 1);

      set->words[bit / 64] |= G_MAXUINT64 >> (64 - count) << bit % 64;
      bit += count;
    }
}

void
sw_window_set_unite (SwWindowSet *set, const SwWindowSet *other)
{
  for (guint i = 0; i < N_WORDS; i++)
    set->words[i] |= other->words[i];
}

/* The first key from this one on that is, or is not, in the set; else one past the window. */
static int
find_key (const SwWindowSet *set, int key, gboolean is_member)
{
  for (guint bit = (guint) (key - SW_WINDOW_LOW); bit < SW_WINDOW_SIZE; bit += 64 - bit % 64)
    {
      guint64 rest = (is_member ? set->words[bit / 64] : ~set->words[bit / 64]) >> bit % 64;

      if (rest != 0)
        return MIN ((int) bit + __builtin_ctzll (rest), SW_WINDOW_SIZE) + SW_WINDOW_LOW;
    }
  return SW_WINDOW_HIGH + 1;
}

guint
sw_window_set_cover (const SwWindowSet *set, const SwWindowSet *spare, SwRange *ranges, guint max)
{
  SwWindowSet allowed = *set;
  guint count = 0;
  int low = find_key (set, SW_WINDOW_LOW, TRUE);

  sw_window_set_unite (&allowed, spare);
  while (low <= SW_WINDOW_HIGH)
    {
      int end = find_key (&allowed, low, FALSE);
      int high = end - 1;

      while (!sw_window_set_has (set, high))
        high--;
      if (count < max)
        ranges[count] = (SwRange){ low, high };
      count++;
      low = find_key (set, end, TRUE);
    }
  return count;
}

guint
sw_window_sets_find (SwWindowSets *sets, const SwWindowSet *set, const SwWindowSet *spare)
{
  for (guint32 number = 0; number < sets->length; number++)
    {
      guint64 differences = 0;

      for (guint i = 0; i < N_WORDS; i++)
        differences |= (sets->items[number].words[i] ^ set->words[i]) & ~spare->words[i];
      if (differences == 0)
        return number;
    }
  sw_vector_push (sets, *set);
  return sets->length - 1;
}

void
sw_window_sets_declare (const SwWindowSets *sets, SwWriter *writer)
{
  if (sets->length == 0)
    return;
  sw_writer_add (writer, "static const unsigned char _sw_sets[][%d] = {\n", SW_WINDOW_SIZE);
  for (guint32 first = 0; first < sets->length; first += 8)
    {
      sw_writer_add (writer, "  {\n");
      sw_writer_indent (writer, 2);
      for (int key = SW_WINDOW_LOW; key <= SW_WINDOW_HIGH; key++)
        {
          guint bits = 0;

          for (guint32 i = first; i < MIN (first + 8, sets->length); i++)
            bits |= (guint) sw_window_set_has (&sets->items[i], key) << i % 8;
          sw_writer_add_item (writer, key == SW_WINDOW_LOW, bits);
        }
      sw_writer_indent (writer, -2);
      sw_writer_add (writer, "\n  },\n");
    }
  sw_writer_add (writer, "};\n");
}
