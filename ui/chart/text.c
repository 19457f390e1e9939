#include "ui/chart/text.h"

SwLine
sw_line_from_text (const char *text)
{
  return (SwLine){ text, NULL, sw_text_count_columns (text, -1) };
}

SwLine
sw_line_new (SwArena *arena, const char *text)
{
  return sw_line_from_text (sw_arena_strdup (arena, text));
}
