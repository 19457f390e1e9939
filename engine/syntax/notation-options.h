/* What a file cannot say for itself, and its user must. */
#pragma once

#include <glib.h>

/* What a statechart does with a key that no transition takes. */
typedef enum
{
  SW_UNMATCHED_DEFAULT, /* as its notation has it */
  SW_UNMATCHED_SKIP,
  SW_UNMATCHED_REJECT,
} SwUnmatched;

/* All zeroes gives the defaults. The texts are interned, so a copy stays valid. */
typedef struct
{
  const char *as; /* the name of its reader; NULL: work that out */
  SwUnmatched unmatched;
  const char *columns; /* a table's, in order and with commas between them; or NULL */
  gboolean search;     /* a regular expression may match any part of the input */
  gboolean ignore_case;
  guint depth; /* how often an ABNF rule that reaches itself may nest; 0 refuses it */
} SwNotationOptions;

/* "skip" or "reject"; NULL for the default, which any other text also gives. */
const char *sw_unmatched_get_id (SwUnmatched unmatched);
SwUnmatched sw_unmatched_from_id (const char *id);

gboolean sw_notation_options_equal (const SwNotationOptions *a, const SwNotationOptions *b);
