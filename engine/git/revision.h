/* The files as they would be if one commit were checked out, with no untracked file. What lies
 * outside the repository is read from the disk. A source's path is REV:PATH, as `git show` takes
 * it. */
#pragma once

#include "engine/base/file-system.h"
#include "engine/git/repository.h"

#define SW_TYPE_REVISION (sw_revision_get_type ())
G_DECLARE_FINAL_TYPE (SwRevision, sw_revision, SW, REVISION, GObject)

SwFileSystem *sw_revision_new (const char *top, const SwGitRangeEnd *commit);
