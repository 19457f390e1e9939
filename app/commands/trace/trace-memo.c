#include "app/commands/trace/trace-memo.h"

#include "engine/base/interner.h"

#define INDEX_BITS 14

typedef struct
{
  guint64 words[3];
  GString *text; /* NULL until it is first used */
} Entry;

/* A hash table that overwrites on a collision, and so has a fixed size. */
struct SwTraceMemo
{
  Entry entries[1 << INDEX_BITS];
};

SwTraceMemo *
sw_trace_memo_new (void)
{
  return g_new0 (SwTraceMemo, 1);
}

void
sw_trace_memo_free (SwTraceMemo *memo)
{
  for (gsize i = 0; i < G_N_ELEMENTS (memo->entries); i++)
    if (memo->entries[i].text != NULL)
      g_string_free (memo->entries[i].text, TRUE);
  g_free (memo);
}

static GString *
look_up (SwTraceMemo *memo, guint64 a, guint64 b, guint64 c)
{
  guint64 hash = sw_hash_mix (sw_hash_mix (sw_hash_mix (0, a), b), c);
  Entry *entry = &memo->entries[hash >> (64 - INDEX_BITS)];

  if (entry->text == NULL)
    entry->text = g_string_new (NULL);
  if (entry->words[0] != a || entry->words[1] != b || entry->words[2] != c)
    *entry = (Entry){ { a, b, c }, g_string_truncate (entry->text, 0) };
  return entry->text;
}

/* The lowest bit of the first word tells steps from events. */
GString *
sw_trace_memo_get_step (SwTraceMemo *memo, const SwStep *step, gboolean variant)
{
  return look_up (memo, (guint64) step->cs << 32 | (step->is_eof ? 4U : 0) | (variant ? 2U : 0),
                  (guint64) step->target << 32 | step->next, (guint64) step->key);
}

GString *
sw_trace_memo_get_event (SwTraceMemo *memo, SwEventKind kind, guint32 index, gint64 value)
{
  return look_up (memo, (guint64) kind << 32 | 1, index, (guint64) value);
}
