/* The window through which a run reads its input. */
#include "engine/input/input-private.h"

#define WINDOW_SIZE 65536
/* A window begins a little early, since scanners go back. */
#define WINDOW_LEAD 256

gboolean
sw_window_move (SwWindow *window, SwInput *input, gint64 offset)
{
  gsize size = input->held != NULL ? WINDOW_SIZE : (gsize) MIN (input->length, WINDOW_SIZE);

  window->is_signed = input->encoding == SW_ENCODING_SIGNED_BYTES;
  if (input->bytes != NULL && sw_input_has_key_per_byte (input))
    {
      window->bytes = g_bytes_get_data (input->bytes, NULL);
      window->length = input->length;
      return sw_window_has (window, offset);
    }
  if (window->buffer == NULL)
    {
      window->bytes = window->buffer = g_malloc (size);
      window->keys = sw_input_has_key_per_byte (input) ? NULL : g_new (SwKey, size);
    }
  window->start = MAX (offset - WINDOW_LEAD, 0);
  if (window->keys == NULL)
    window->length = (gint64) sw_input_read_bytes (input, window->start, window->buffer, size);
  else
    window->length = (gint64) sw_input_read_keys (input, window->start, window->keys, size);
  for (gint64 i = 0; window->keys != NULL && i < window->length; i++)
    window->buffer[i] = (guint8) MIN ((guint64) window->keys[i], SW_WINDOW_OTHER_KEY);
  return sw_window_has (window, offset);
}

void
sw_window_clear (SwWindow *window)
{
  g_free (window->keys);
  g_free (window->buffer);
  *window = (SwWindow){ 0 };
}
