#include "engine/replay/log-lines.h"

#include "engine/base/escape.h"

#include <glib/gi18n-lib.h>
#include <string.h>

gboolean
sw_log_fail (SwSource *log, guint line, GError **error, const char *format, ...)
{
  g_autofree char *path = sw_printable (log->path, -1);
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error,
                     g_error_new_valist (G_IO_ERROR, G_IO_ERROR_INVALID_DATA, format, arguments));
  va_end (arguments);
  g_prefix_error (error, "%s:%u: ", path, line);
  return FALSE;
}

/* Whatever stands around the two numbers is passed over: "p=3, cs=5". */
static guint
read_numbers (const char **cursor, const char *end, gint64 numbers[2])
{
  const char *at = *cursor;
  guint n_numbers = 0;

  while (at < end && *at != '\n' && (*at != '\r' || at[1] == '\n'))
    if (g_ascii_isdigit (*at) || (*at == '-' && g_ascii_isdigit (at[1])))
      numbers[n_numbers++ > 0] = g_ascii_strtoll (at, (char **) &at, 10);
    else
      at++;
  *cursor = at + 1;
  return n_numbers;
}

gboolean
sw_log_read_lines (SwLogLines *lines, SwSource *log, const SwRunSetup *setup, GError **error)
{
  const SwMachine *machine = setup->effects->machine;
  const char *end = log->text + log->length;
  guint number = 1;

  if (strlen (log->text) < log->length)
    return sw_log_fail (log, 1, error, _ ("the log is not UTF-8 text"));

  for (const char *at = log->text; at < end; number++)
    {
      gint64 numbers[2];
      guint n_numbers = read_numbers (&at, end, numbers);

      if (n_numbers == 0)
        continue;
      if (n_numbers != 2)
        return sw_log_fail (log, number, error, _ ("a line of a log has two numbers, p and cs"));
      if (numbers[0] < -1 || numbers[0] > sw_input_get_length (setup->input) + 1)
        return sw_log_fail (
            log, number, error,
            _ ("p is %lld, which is outside the input; print p as an offset from 0"),
            (long long) numbers[0]);
      if (numbers[1] < 0 || numbers[1] >= machine->n_states)
        return sw_log_fail (log, number, error, _ ("the machine has no state %lld"),
                            (long long) numbers[1]);
      sw_vector_push (lines, (SwLogLine){ numbers[0], (guint32) numbers[1], number });
    }
  return lines->length > 0 || sw_log_fail (log, 1, error, _ ("the log has no line of p and cs"));
}
