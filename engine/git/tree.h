/* A commit's tree of folders and files, with those of its submodules. Each folder is read from git
 * when it is first looked into, so one thread at a time may use a tree. */
#pragma once

#include "engine/base/limits.h"

typedef enum
{
  SW_GIT_FILE,
  SW_GIT_LINK,
  SW_GIT_FOLDER, /* or a submodule */
} SwGitKind;

typedef struct
{
  SwGitKind kind;

  /*< private >*/
  char *id;
  char *repository; /* the top of the one that has the object */
  char *real_path;
  gboolean is_submodule;
  GHashTable *children; /* by name; NULL until they are read */
  GError *error;        /* why they cannot be */
} SwGitEntry;

SwGitEntry *sw_git_entry_new_tree (const char *top, const char *commit);
void sw_git_entry_free (SwGitEntry *entry);

/* What lies at a path below a folder, which owns it. It follows no link. If there is nothing, it
 * returns NULL with no error. */
SwGitEntry *sw_git_entry_find (SwGitEntry *folder, const char *path, GError **error);
/* The names in a folder. The caller frees them. */
GStrv sw_git_entry_list (SwGitEntry *folder);
/* A file's bytes as they are stored, or a link's target, with a NUL after the end. The caller frees
 * them. It refuses what is past SW_LIMIT_SOURCE_SIZE. The length may be NULL. */
char *sw_git_entry_read (const SwGitEntry *entry, const SwLimits *limits, gsize *length,
                         GError **error);
