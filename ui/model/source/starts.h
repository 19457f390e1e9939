/* Where a run of a file can start: its entry points, and the definitions that can be drawn alone.
 */
#pragma once

#include "engine/compile/compile.h"

typedef enum
{
  SW_START_DEFAULT,    /* where `write init` starts, or a table's first row */
  SW_START_ENTRY,      /* another instance, or a label that an action names */
  SW_START_DEFINITION, /* built alone */
  SW_START_STATE,      /* of a table */
} SwStartKind;

typedef struct
{
  SwStartKind kind;
  const char *name; /* borrowed from the compilation */
} SwStart;

/* As SwStart, by kind, those whose names contain the filter. The caller frees the array. */
GArray *sw_starts_list (const SwCompilation *compilation, const char *filter);
/* The name of the place where a run starts, or NULL. entry is NULL for the default. */
const char *sw_starts_get_name (const SwCompilation *compilation, const char *entry);
/* The same for people. The caller frees it. */
char *sw_starts_dup_title (const SwCompilation *compilation, const char *entry);
