/* The macros, functions, variables and constants that a machine's host code can name, as the
 * project spells them. Where it is in doubt whether some text defines a name, it is taken to. */
#pragma once

#include "engine/host/effects.h"
#include "engine/host/syntax/program.h"

typedef struct
{
  const SwMachine *machine;
  const SwProgram *program;
  GArray *items;      /* of SwHostDefinition, each with a name, in the order of reading */
  GPtrArray *drivers; /* the items for the functions that hold `write exec` */

  /*< private >*/
  SwProgram *own_program;
  SwProgram *includes;
  SwStringPool strings;
} SwDefinitions;

/* Borrows the effects, which must be of a grammar. For one thread. */
SwDefinitions *sw_definitions_new (const SwEffects *effects);
void sw_definitions_free (SwDefinitions *self);

/* The lexemes of some text as it is written: directives and macros are plain lexemes, and so are
 * Ragel's statements. Of the machine's file, only host code and write statements are given. The
 * definitions own them. */
SwLexemes sw_definitions_lex (SwDefinitions *self, SwSpan span);
/* The same for a definition. */
SwLexemes sw_definitions_get_text (SwDefinitions *self, const SwHostDefinition *definition);
/* The innermost line that it stands under, or NULL. */
const SwHostGuard *sw_definitions_find_guard (const SwDefinitions *self,
                                              const SwHostDefinition *definition);
