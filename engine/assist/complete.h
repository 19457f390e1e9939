/* The words that may stand at a place. The editor narrows them by what has been typed. */
#pragma once

#include "engine/assist/index.h"

typedef struct
{
  const char *word; /* the index owns it */
  gboolean is_keyword;
  SwSymbolKind kind; /* unless it is a keyword */
  gboolean is_builtin;
  char *detail; /* printable: the start of its statement; or NULL */
} SwCompletion;

/* Of SwCompletion: the user's names, the nearest first, then built-in ones, then keywords. It is
 * empty in host code, comments and literals. `word` is what one of them replaces. The caller frees
 * the array. */
GArray *sw_assist_complete (const SwIndex *index, guint32 offset, SwSpan *word);
