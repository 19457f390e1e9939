/* C's preprocessor, for a build whose flags are not known: where a condition depends on them, both
 * ways are kept. C# has the same conditions, and no macros. */
#pragma once

#include "engine/host/lex/macros.h"
#include "engine/host/lex/outline.h"

typedef struct SwPreprocessor SwPreprocessor;

/* Is to preprocess the header into out, if it can be found. */
typedef void (*SwIncludeFunc) (const char *name, gboolean is_quoted, SwSpan directive,
                               SwLexemeVector *out, gpointer user_data);

/* It adds its macros and conditions to the outline. With no function, it passes over #include. */
SwPreprocessor *sw_preprocessor_new (SwStringPool *strings, SwOutline *outline,
                                     SwIncludeFunc include, gpointer user_data);
void sw_preprocessor_free (SwPreprocessor *self);

/* The macro of a name as things stand, or NULL. */
const SwMacro *sw_preprocessor_find_macro (const SwPreprocessor *self, const char *name);

/* Appends what becomes of a file, or of the next part of one. */
void sw_preprocessor_run (SwPreprocessor *self, SwLexemes lexemes, SwLexemeVector *out);
/* The same for code that stands inside a function. */
void sw_preprocessor_run_inside (SwPreprocessor *self, SwLexemes lexemes, SwLexemeVector *out);

/* The condition of an #if, after expansion. Names that are left are not known. */
SwTruth sw_evaluate_condition (SwLexemes lexemes);
