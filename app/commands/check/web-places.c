#include "app/commands/check/web-places.h"

#include "engine/base/paths.h"

char *
sw_dup_checkout_folder (void)
{
  g_autofree char *folder = sw_path_dup_real (".");
  char *repository = sw_find_repository (folder);

  return repository != NULL ? repository : g_steal_pointer (&folder);
}

char *
sw_dup_checkout_path (const char *checkout, const SwSource *source)
{
  g_autofree char *path = sw_path_dup_real (source->path);

  return sw_path_is_inside (path, checkout) ? sw_path_dup_relative (checkout, path)
                                            : g_steal_pointer (&path);
}

SwPosition
sw_get_text_position (SwSource *source, guint32 offset, SwColumnUnit unit)
{
  SwPosition position = sw_source_get_position (source, offset);
  guint32 at = sw_source_get_line (source, position.line).start;

  for (position.column = 1; at < offset;)
    {
      guint n_units = sw_source_pass_character (source, &at);

      position.column += unit == SW_COLUMNS_UTF16 ? n_units : 1;
    }
  return position;
}
