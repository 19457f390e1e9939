#include "engine/read/readers.h"

#include "engine/base/paths.h"
#include "engine/read/foreign.h"

#include <string.h>

extern const SwReader sw_abnf_reader;
extern const SwReader sw_dot_reader;
extern const SwReader sw_flex_reader;
extern const SwReader sw_mermaid_reader;
extern const SwReader sw_plantuml_reader;
extern const SwReader sw_ragel_reader;
extern const SwReader sw_regex_reader;
extern const SwReader sw_scxml_reader;
extern const SwReader sw_table_reader;
extern const SwReader sw_xstate_reader;

/* clang-format off */
const SwReader *const sw_readers[] = {
  &sw_ragel_reader,
  &sw_flex_reader,
  &sw_abnf_reader,
  &sw_regex_reader, &sw_table_reader,
  &sw_mermaid_reader,
  &sw_plantuml_reader,
  &sw_dot_reader,
  &sw_scxml_reader,
  &sw_xstate_reader,
  NULL,
};
/* clang-format on */

static gboolean
has_extension (const SwReader *reader, const char *path)
{
  const char *dot = strrchr (g_str_has_prefix (path, SW_PATTERN_PATH) ? ".regex" : path, '.');

  for (guint i = 0; dot != NULL && reader->extensions[i] != NULL; i++)
    if (g_ascii_strcasecmp (dot + 1, reader->extensions[i]) == 0)
      return TRUE;
  return FALSE;
}

const SwReader *
sw_find_reader_by_extension (const char *path)
{
  const SwReader *const *reader = sw_readers;

  while (*reader != NULL && !has_extension (*reader, path))
    reader++;
  return *reader;
}

const SwReader *
sw_find_reader (const SwSource *source, const char *as, const char *spec)
{
  const SwReader *found = &sw_ragel_reader;

  if (as == NULL && sw_is_foreign (source, sw_find_reader_by_extension (source->path) != NULL))
    return &sw_foreign_reader;
  for (guint i = 0; sw_readers[i] != NULL; i++)
    {
      const SwReader *reader = sw_readers[i];

      if (as != NULL ? !g_str_equal (as, reader->name) : !has_extension (reader, source->path))
        continue;
      if (as == NULL && reader->claims == NULL)
        found = reader;
      else if (as != NULL || reader->claims (source, spec))
        return reader;
    }
  return found;
}
