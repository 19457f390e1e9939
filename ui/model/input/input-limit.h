/* How much the forms of lines and hex hold. At each key the whole input is read again, and a text
 * view lays out the whole line. Each error is a sentence that points to opening a file. */
#pragma once

#include <gio/gio.h>

#define SW_INPUT_LIMIT_BYTES 65536
#define SW_INPUT_LIMIT_COLUMNS 5000

gboolean sw_input_limit_check_size (gsize n_bytes, GError **error);
gboolean sw_input_limit_check_lines (const char *text, GError **error);
