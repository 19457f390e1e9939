/* Where a source's includes and its project's files are read from: the disk, which is NULL here, or
 * something that stands in for it, such as a revision in git. Threads may share one. */
#pragma once

#include "engine/base/source.h"

#include <glib-object.h>

#define SW_TYPE_FILE_SYSTEM (sw_file_system_get_type ())
G_DECLARE_INTERFACE (SwFileSystem, sw_file_system, SW, FILE_SYSTEM, GObject)

struct _SwFileSystemInterface
{
  GTypeInterface parent_interface;

  gboolean (*test) (SwFileSystem *self, const char *location, GFileTest test);
  GStrv (*list) (SwFileSystem *self, const char *folder);
  SwSource *(*load) (SwFileSystem *self, const char *location, const SwLimits *limits,
                     GError **error);
};

/* As g_file_test(), for one of EXISTS, IS_REGULAR, IS_DIR and IS_SYMLINK. */
gboolean sw_file_system_test (SwFileSystem *self, const char *location, GFileTest test);
/* The names in a folder, in any order; none if it cannot be read. The caller frees them. */
GStrv sw_file_system_list (SwFileSystem *self, const char *folder);
/* As sw_source_load(). */
SwSource *sw_file_system_load (SwFileSystem *self, const char *location, const SwLimits *limits,
                               GError **error);
