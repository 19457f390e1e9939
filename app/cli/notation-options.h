/* The options that say what a file cannot say for itself, but for --as. */
#pragma once

#include "engine/compile/compile.h"

/* As they were typed. Start from all zeroes. */
typedef struct
{
  char *unmatched;
  char *columns;
  gboolean search;
  gboolean ignore_case;
  char *depth;
} SwNotationArguments;

void sw_notation_arguments_add (SwNotationArguments *arguments, GOptionContext *context);
void sw_notation_arguments_clear (SwNotationArguments *arguments);
/* as is the value of --as, or NULL. If a value is wrong, it says so and returns FALSE. */
gboolean sw_notation_arguments_resolve (const SwNotationArguments *arguments, const char *as,
                                        SwNotationOptions *options);
