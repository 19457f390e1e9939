#include "engine/input/input-line.h"

#include "engine/input/input-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define BLOCK_SIZE 65536

static gboolean
continues_character (guint8 byte)
{
  return (byte & 0xC0) == 0x80;
}

/* Counts the line and column of a byte. FALSE if what comes before it cannot be read. */
static gboolean
count (SwInputLine *line, SwInput *input, gint64 byte_offset)
{
  g_autofree guint8 *block = g_malloc (BLOCK_SIZE);

  line->line = line->column = 1;
  for (gint64 at = 0; at < byte_offset; at += BLOCK_SIZE)
    {
      gsize length = (gsize) MIN (byte_offset - at, BLOCK_SIZE);
      const guint8 *rest = block;

      if (sw_input_read_bytes (input, at, block, length) < length)
        return FALSE;
      for (const guint8 *end; (end = memchr (rest, '\n', block + length - rest)) != NULL;
           rest = end + 1)
        {
          line->line++;
          line->column = 1;
        }
      for (; rest < block + length; rest++)
        line->column += !continues_character (*rest);
    }
  return TRUE;
}

/* Whether the key at an offset is a line feed, or with is_inner, a later byte of a character. */
static gboolean
is_at (SwInput *input, gint64 offset, gboolean is_inner)
{
  SwKey key;

  if (sw_input_read_keys (input, offset, &key, 1) == 0)
    return FALSE;
  return is_inner ? input->seek_points == NULL && continues_character ((guint8) key) : key == '\n';
}

/* The nearest offset in a direction that does not cut a character of UTF-8 in two. */
static gint64
round_offset (SwInput *input, gint64 offset, int direction)
{
  for (int i = 0; i < 3 && offset > 0 && is_at (input, offset, TRUE); i++)
    offset += direction;
  return offset;
}

gboolean
sw_input_line_init (SwInputLine *line, SwInput *input, const SwMachine *machine, gint64 offset,
                    guint max_keys)
{
  g_autofree char *before = NULL;
  gint64 first;
  gint64 next;
  gint64 end;

  *line = (SwInputLine){ 0 };
  offset = CLAMP (offset, 0, input->length);
  if (!sw_input_has_bytes (input) || !sw_input_holds_start (input))
    return FALSE;
  next = round_offset (input, MIN (offset + 1, input->length), 1);
  offset = round_offset (input, offset, -1);
  if (!count (line, input, sw_input_get_byte_offset (input, offset)))
    return FALSE;
  for (first = offset; first > 0 && offset - first < max_keys && !is_at (input, first - 1, FALSE);)
    first--;
  for (end = next; end < input->length && end - next <= max_keys && !is_at (input, end - 1, FALSE);)
    end++;
  before = sw_input_dup_excerpt (input, machine, round_offset (input, first, -1), offset, G_MAXINT);
  line->before =
      g_strconcat (first > 0 && !is_at (input, first - 1, FALSE) ? "…" : "", before, NULL);
  line->at = sw_input_dup_excerpt (input, machine, offset, next, G_MAXINT);
  line->after = sw_input_dup_excerpt (input, machine, next, end,
                                      (gsize) (round_offset (input, next + max_keys, -1) - next));
  return TRUE;
}

void
sw_input_line_clear (SwInputLine *line)
{
  g_clear_pointer (&line->before, g_free);
  g_clear_pointer (&line->at, g_free);
  g_clear_pointer (&line->after, g_free);
}

char *
sw_input_line_dup_place (const SwInputLine *line)
{
  return g_strdup_printf (_ ("Line %lld, column %lld of the input"), (long long) line->line,
                          (long long) line->column);
}
