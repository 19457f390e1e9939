/* What is said of the lines or the hex on show, as plain, printable text. The caller frees it. */
#pragma once

#include "ui/model/input/input-editor.h"
#include "ui/model/run/run-parser.h"

/* The mistake, or the rejection, either of which sets is_bad; or else the input's size. NULL while
 * the next run is on its way. */
char *sw_input_dup_status (SwInputEditor *editor, SwRunner *runner, SwRunParser *run_parser,
                           gboolean *is_bad);
/* "LF", "CR" or two hex digits: what stands in the lines for a byte that is not seen. */
char *sw_byte_dup_label (guint8 byte);
