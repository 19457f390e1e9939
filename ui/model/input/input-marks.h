/* What a run says of the bytes in the input editor: their rules, and the one that is rejected.
 *
 * They stay as they were while the next run is on its way, and halfway through a byte in hex, so
 * nothing flickers as the user types. Otherwise there are none while the input cannot be read, or
 * while it is shown with escapes.
 *
 * Signal: "changed". */
#pragma once

#include "ui/chart/palette.h"
#include "ui/model/input/input-editor.h"
#include "ui/model/run/run-parser.h"

#define SW_TYPE_INPUT_MARKS (sw_input_marks_get_type ())
G_DECLARE_FINAL_TYPE (SwInputMarks, sw_input_marks, SW, INPUT_MARKS, GObject)

SwInputMarks *sw_input_marks_new (SwInputEditor *editor, SwRunner *runner, SwRunParser *run_parser);

/* The bytes of a key, which are several for a wide character or an event. The end of the input has
 * the one byte that would come next. FALSE if there is no such key. */
gboolean sw_input_marks_find_bytes (SwInputMarks *self, gint64 key, SwOffsets *bytes);
/* The key that a byte is part of, or else the next one. */
guint sw_input_marks_find_key (SwInputMarks *self, guint byte);
/* FALSE unless the input is rejected. */
gboolean sw_input_marks_find_rejected (SwInputMarks *self, SwOffsets *bytes);
/* Sets node to the one that gives the tint, or SW_NONE. It is of the run parser's tree, unless
 * the next run is on its way or the input cannot be read. */
SwInk sw_input_marks_get_tint (SwInputMarks *self, guint byte, guint32 *node);
