/* Compares pieces of host code by their tokens, and by those of the definitions that they use. */
#pragma once

#include "engine/check/diff-definitions.h"

typedef struct
{
  SwSpan span;
  GArray *tokens;  /* normalised */
  GPtrArray *uses; /* of SwHostDefinition, the first of each name, the most direct first */
  char *digest;    /* equal exactly where the code is the same */
} SwDiffCode;

/* The machine and the definitions must outlive it. With no definitions, only its tokens count. */
SwDiffCode *sw_diff_code_new (const SwMachine *machine, const SwHostDefinitions *definitions,
                              SwSpan span);
void sw_diff_code_free (SwDiffCode *code);

/* Sets where two pieces of code first differ; a side that lacks a definition gets no place. Returns
 * the name of the definition in which that is, which the definitions own, or NULL. */
const char *sw_diff_code_find_change (const SwDiffCode *first, const SwDiffCode *second,
                                      SwSpan places[2]);

/* Whether it or a definition that it uses has one of some tokens, which spaces separate. */
gboolean sw_diff_code_mentions (const SwDiffCode *code, const char *words);
/* Whether it may do more than give a value: it assigns, or it calls something. */
gboolean sw_diff_code_may_act (const SwDiffCode *code);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwDiffCode, sw_diff_code_free)
