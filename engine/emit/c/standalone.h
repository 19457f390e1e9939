/* Writes a machine as a C parser that needs only libc, with callbacks for its host code. */
#pragma once

#include "engine/base/diagnostic.h"
#include "engine/host/effects.h"

#define SW_DEFAULT_STACK_SIZE 256
#define SW_DEFAULT_LOOKBACK 4096

typedef struct
{
  const char *stem; /* the files' name less ".c" and ".h"; see sw_standalone_dup_name() */
  guint32 start;
  guint stack_size; /* both at least 1 */
  guint lookback;   /* the keys of earlier pieces that p can move back to */
} SwStandaloneOptions;

/* The parser's name in C, or NULL if the stem gives none that it may have. The caller frees it. */
char *sw_standalone_dup_name (const char *stem, GError **error);

/* Fills two empty strings. Returns FALSE after adding at least one error to diagnostics: host code
 * that steers in a way that callbacks cannot express, or two names that are the same in C. */
gboolean sw_emit_standalone (GString *source, GString *header, const SwEffects *effects,
                             const SwStandaloneOptions *options, GPtrArray *diagnostics);
