#include "ui/model/input/input-limit.h"

#include <glib/gi18n-lib.h>

gboolean
sw_input_limit_check_size (gsize n_bytes, GError **error)
{
  if (n_bytes <= SW_INPUT_LIMIT_BYTES)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
               _ ("Lines and Hex hold up to %d KB. For more, choose Open Input File."),
               SW_INPUT_LIMIT_BYTES / 1024);
  return FALSE;
}

gboolean
sw_input_limit_check_lines (const char *text, GError **error)
{
  guint columns = 0;

  for (; *text != '\0' && columns <= SW_INPUT_LIMIT_COLUMNS; text = g_utf8_next_char (text))
    columns = *text == '\n' || *text == '\r' ? 0 : columns + 1;
  if (columns <= SW_INPUT_LIMIT_COLUMNS)
    return TRUE;
  g_set_error (error, G_IO_ERROR, G_IO_ERROR_NO_SPACE,
               _ ("A line holds up to %d characters. For more, choose Open Input File."),
               SW_INPUT_LIMIT_COLUMNS);
  return FALSE;
}
