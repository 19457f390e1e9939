#include "engine/read/readers.h"

#include <string.h>

extern const SwReader sw_table_reader;
extern const SwReader sw_ragel_reader;

static const SwReader *const readers[] = {
  &sw_table_reader,
  &sw_ragel_reader,
};

const SwReader *
sw_find_reader_by_extension (const char *path)
{
  const char *dot = strrchr (path, '.');
  g_autofree char *extension = g_ascii_strdown (dot != NULL ? dot + 1 : "", -1);

  for (gsize i = 0; i < G_N_ELEMENTS (readers); i++)
    if (g_strv_contains (readers[i]->extensions, extension))
      return readers[i];
  return NULL;
}

const SwReader *
sw_find_reader (const SwSource *source)
{
  const SwReader *reader = sw_find_reader_by_extension (source->path);

  return reader != NULL ? reader : &sw_ragel_reader;
}
