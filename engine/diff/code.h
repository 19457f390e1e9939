/* Compares pieces of host code by their lexemes, and by those of the definitions that they use. */
#pragma once

#include "engine/diff/scope.h"

/* A piece of host code, with all the definitions that it uses. */
typedef struct
{
  SwDiffText *text;
  GPtrArray *uses; /* of SwDiffName, the most direct first */
  char *digest;    /* equal exactly where the code is the same */
  gboolean has_static;
  const SwHostDefinition *unseen; /* the first that it uses, as in SwDiffName; or NULL */
} SwDiffCode;

/* The scope must outlive the result. The code is an action's, or that of a statement. */
SwDiffCode *sw_diff_code_new (SwDiffScope *scope, const SwCode *code);
/* The code that names a definition. */
SwDiffCode *sw_diff_code_new_for_use (SwDiffScope *scope, const SwHostDefinition *definition);
/* That of an action which a lexer runs besides its rules': see prologue_action in lexer.h. */
SwDiffCode *sw_diff_code_new_for_lexer (SwDiffScope *scope, guint32 action);
void sw_diff_code_free (SwDiffCode *code);

/* Sets where two pieces of code first differ; a side that lacks a definition gets no place. Returns
 * the name of the definition in which that is, which its scope owns, or NULL. */
const char *sw_diff_code_find_change (const SwDiffCode *first, const SwDiffCode *second,
                                      SwSpan places[2]);

/* Whether it may do more than give a value: it assigns, or it calls something. */
gboolean sw_diff_code_may_act (const SwDiffCode *code);
/* Whether the sides are the same in all their host code outside the machines. */
gboolean sw_diff_have_same_surroundings (SwDiffScope *const scopes[2]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwDiffCode, sw_diff_code_free)
