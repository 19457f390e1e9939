/* The lines that an edit changes, before and after, for showing it. */
#pragma once

#include "engine/check/report/edit.h"

typedef struct
{
  const SwSource *source;
  char sign;    /* '-' for a line that goes, '+' for one that comes */
  guint number; /* of a line that goes; else 0 */
  /* Printable, with no indentation that all the lines share. What is far from the change is cut out
   * of a long line, and one line stands for the rest of a long change. */
  char *text;
  /* The bytes of the text that differ from the line's counterpart; all, if it has none. */
  guint start;
  guint end;
} SwPreviewLine;

/* Of SwPreviewLine. The edit must be valid. The caller frees the array. */
GArray *sw_edit_preview (const SwEdit *edit);
