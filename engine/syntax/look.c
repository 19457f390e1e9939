#include "engine/syntax/look.h"

/* What may come next is in the low bits of a look. */
enum
{
  NEXT_END = 1 << 0,
  NEXT_LAST_NEWLINE = 1 << 1,
  NEXT_INNER_NEWLINE = 1 << 2,
  NEXT_WORD = 1 << 3,
  NEXT_OTHER = 1 << 4,
  NEXT_ANY = SW_LOOK_START,
};

/* What was read is above them. */
enum
{
  AFTER_NOTHING = 0 << 5,
  AFTER_NEWLINE = 1 << 5,
  AFTER_WORD = 2 << 5,
  AFTER_OTHER = 3 << 5,
};

const SwRange sw_word_keys[] = { { '0', '9' }, { 'A', 'Z' }, { '_', '_' }, { 'a', 'z' } };

static SwLook
make_look (guint after, guint next)
{
  return next != 0 ? after | next : 0;
}

static guint
find_allowed (guint after, SwAssertion assertion)
{
  switch (assertion)
    {
    case SW_ASSERT_START:
      return after == AFTER_NOTHING ? NEXT_ANY : 0;
    case SW_ASSERT_LINE_START:
      return after == AFTER_NOTHING ? NEXT_ANY : after == AFTER_NEWLINE ? NEXT_ANY ^ NEXT_END : 0;
    case SW_ASSERT_END:
      return NEXT_END;
    case SW_ASSERT_LAST_LINE_END:
      return NEXT_END | NEXT_LAST_NEWLINE;
    case SW_ASSERT_LINE_END:
      return NEXT_END | NEXT_LAST_NEWLINE | NEXT_INNER_NEWLINE;
    case SW_ASSERT_WORD_BOUNDARY:
      return after == AFTER_WORD ? NEXT_ANY ^ NEXT_WORD : NEXT_WORD;
    case SW_ASSERT_NO_WORD_BOUNDARY:
      return after == AFTER_WORD ? NEXT_WORD : NEXT_ANY ^ NEXT_WORD;
    default:
      return NEXT_ANY;
    }
}

SwLook
sw_look_assert (SwLook look, SwAssertion assertion)
{
  guint after = look & ~(guint) NEXT_ANY;

  return make_look (after, look & find_allowed (after, assertion));
}

SwLook
sw_look_read (SwLook look, SwKey key, guint assertions)
{
  gboolean is_word = key >= 0 && key <= G_MAXINT8 && (g_ascii_isalnum (key) || key == '_');
  gboolean tells_words =
      (assertions & (1 << SW_ASSERT_WORD_BOUNDARY | 1 << SW_ASSERT_NO_WORD_BOUNDARY)) != 0;

  if (key == '\n')
    return make_look (assertions & 1 << SW_ASSERT_LINE_START ? AFTER_NEWLINE : AFTER_OTHER,
                      (look & NEXT_LAST_NEWLINE ? NEXT_END : 0)
                          | (look & NEXT_INNER_NEWLINE ? NEXT_ANY ^ NEXT_END : 0));
  return make_look (is_word && tells_words ? AFTER_WORD : AFTER_OTHER,
                    look & (is_word ? NEXT_WORD : NEXT_OTHER) ? NEXT_ANY : 0);
}

static void
bound_by (SwRange range, SwKey key, SwKey *last)
{
  if (key <= range.high)
    *last = MIN (*last, key < range.low ? range.low - 1 : range.high);
}

void
sw_look_bound_key (SwKey key, SwKey *last)
{
  bound_by ((SwRange){ '\n', '\n' }, key, last);
  for (gsize i = 0; i < G_N_ELEMENTS (sw_word_keys); i++)
    bound_by (sw_word_keys[i], key, last);
}

gboolean
sw_look_may_end (SwLook look)
{
  return (look & NEXT_END) != 0;
}

gboolean
sw_look_is_free (SwLook look)
{
  return (look & NEXT_ANY) == NEXT_ANY;
}
