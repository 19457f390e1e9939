/* What `statewalk diff` prints. */
#pragma once

#include "engine/diff/diff.h"

/* How the user knows one side. */
typedef struct
{
  char *name;
  /* With which `trace` loads it, quoted for a shell and without --entry; NULL if it cannot. */
  char *trace_arguments;
  const char *entry; /* that the user chose, or NULL */
} SwDiffLabel;

void sw_diff_print_text (const SwDiff *diff, const SwDiffLabel labels[2]);
/* `through` is the path of the includer that was compared in a fragment's place, or NULL. */
void sw_diff_print_json (const SwDiff *diff, const char *through);
