/* Chooses what the tape's few nested rows show of a parse tree, which may be far deeper. */
#pragma once

#include "ui/chart/tape/tape-bands.h"

/* Adds the rules and tokens in view that tell most, outermost in the first row. */
void sw_bands_add_tree (SwBands *bands, const SwParseTree *tree);
/* For a run with no tree: adds the tokens of the painter's tape. */
void sw_bands_add_tokens (SwBands *bands);

typedef struct
{
  SwInk ink;    /* SW_INK_NONE outside every rule */
  guint32 node; /* or SW_NONE */
} SwKeyTint;

/* The tint that a tape with rows enough would give each of the first n_keys. The caller frees them.
 */
SwKeyTint *sw_tape_tint_keys (const SwParseTree *tree, guint32 n_keys);
