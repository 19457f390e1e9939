/* The host program as it stands when it enters the machine: where its variables are, and what is
 * known of them. It is immutable once made, but for its cells, so threads may share it. */
#pragma once

#include "engine/host/values/variables.h"

/* A variable that some action sets to a position. */
typedef struct
{
  SwHostCell *cell;
  SwSpan span;   /* where it is first set */
  SwValue value; /* itself, as a symbol of the kind that it holds */
} SwMarkCell;

/* How the program enters the machine, where that is not at its start with the whole input. */
typedef struct
{
  guint32 state;          /* another entry point that it gives cs; else SW_NONE */
  gboolean is_state_open; /* it chooses among entry points by what the text alone does not decide */
  gboolean uses_start;    /* it names the machine's start too, or has a `write init` elsewhere */
  gboolean has_no_eof;    /* it never sets eof to pe */
  gboolean has_zero_eof;  /* but leaves it at the index 0, which is pe for an empty input */
  gboolean has_no_end;    /* `write exec noend` */
  gboolean moves_bounds;  /* it may move p or pe after it has set them */
} SwProgramEntry;

typedef struct SwRuntime SwRuntime;
struct SwRuntime
{
  SwProgram *program;
  SwHostCells cells;
  SwHostCell *machine[SW_N_VARIABLES]; /* NULL for one that cannot be located */
  SwHostCell *self;                    /* also has the names that nothing declares */
  SwHostCell *input;
  SwHostCell *stack;
  SwHostCell *changed;     /* its items 0 and 1 bound the part of the input that actions wrote to */
  SwHostCell *escaped;     /* the parent of each cell's escape */
  SwHostCell *is_at_start; /* whether the last store to cs was of the start state */
  SwHostCell *lost;        /* bound once initial values no longer hold */
  const SwHostType *key_type;
  gboolean ends_at_pe;    /* the length of data is pe */
  gboolean has_key_array; /* Ruby's data is an array of numbers, as against a string */
  gboolean is_prologue_unread;
  gboolean steers_between_runs; /* it sets p or cs before it enters the machine again */
  SwProgramEntry entry;

  SwVariables *start;
  SwVariables *invariant; /* what holds before any action, with each mark as a symbol */
  SW_VECTOR (SwMarkCell) marks;
  GHashTable *written; /* the cells that actions may assign */
  GHashTable *inside;  /* the functions that only the machine's own code calls; NULL at first */

  /* Of a lexer. */
  SwHostCell *text; /* yytext, yyleng, yylineno, and what YY_CURRENT_BUFFER points to */
  SwHostCell *text_length;
  SwHostCell *line;
  SwHostCell *buffer;
  GHashTable *preparers; /* the functions that are inside, or that only set the scanner up */
};

/* Borrows the machine. */
SwRuntime *sw_runtime_new (const SwMachine *machine);
void sw_runtime_free (SwRuntime *runtime);

/* The index of a mark, or SW_NONE. */
guint32 sw_runtime_find_mark (const SwRuntime *runtime, const SwHostCell *cell);
/* What some variables hold for one of the machine's, or NULL. */
const SwValue *sw_runtime_find_value (const SwRuntime *runtime, const SwVariables *variables,
                                      SwVariable variable);
/* Whether a cell belongs to the code around `write exec`, as against a helper or the runtime. */
gboolean sw_runtime_is_shown (const SwRuntime *runtime, SwHostCell *cell);
/* Whether some action may assign it. */
gboolean sw_runtime_is_written (const SwRuntime *runtime, const SwHostCell *cell);
/* Whether a function that is not the machine's own may. */
gboolean sw_runtime_is_assigned_outside (SwRuntime *runtime, SwHostCell *cell);

/* flex.c */

void sw_runtime_find_preparers (SwRuntime *runtime);
/* Whether a global that is not static is a lexer's own all the same: the file has main(), or else
 * the actions write it and no header declares it. */
gboolean sw_runtime_is_lexer_state (const SwRuntime *runtime, const SwDeclaration *declaration);
/* Whether the caller of yylex() may change it between two calls; and forgets all such. */
gboolean sw_runtime_changes_between_tokens (SwRuntime *runtime, const SwHostCell *cell);
void sw_runtime_pass_return (SwRuntime *runtime, SwVariables **variables);
/* Variables of which only the constants are known. The caller owns them. */
SwVariables *sw_runtime_dup_unknown_variables (const SwRuntime *runtime);
