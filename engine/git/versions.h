/* Two versions of a file in git, each of which reads what it includes from its own revision. */
#pragma once

#include "engine/base/source.h"

/* Start from all zeroes. */
typedef struct
{
  SwSource *sources[2];
  char *revisions[2]; /* as the user knows them; NULL for the working tree */
} SwVersions;

/* Loads what a revision or a range names, as sw_git_range_parse() reads it. The locations are the
 * file's on each side. If they are the same and one side lacks it, a rename is followed. */
gboolean sw_versions_load (SwVersions *versions, const char *const locations[2], const char *range,
                           const SwLimits *limits, GError **error);
void sw_versions_clear (SwVersions *versions);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwVersions, sw_versions_clear)
