#include "engine/read/readers.h"

extern const SwReader sw_table_reader;
extern const SwReader sw_ragel_reader;

/* The first that recognises a file reads it. The last needs no test. */
static const SwReader *const readers[] = {
  &sw_table_reader,
  &sw_ragel_reader,
};

const SwReader *
sw_find_reader (const SwSource *source)
{
  gsize i = 0;

  while (i + 1 < G_N_ELEMENTS (readers) && !readers[i]->recognizes (source))
    i++;
  return readers[i];
}
