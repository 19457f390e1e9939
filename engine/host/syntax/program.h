/* The host program around a machine, as far as its project shows it: the actions, and the
 * functions, types and constants that they can see. Nothing of it is ever compiled or run.
 *
 * Threads may share a program. Functions are parsed when first needed, under its lock. */
#pragma once

#include "engine/host/lex/outline.h"
#include "engine/host/syntax/tree.h"
#include "engine/machine/machine.h"

/* Where one of the machine's write statements stands. */
typedef struct
{
  SwDeclaration *function; /* NULL if there is no such statement; for exec, an empty one */
  const SwHostNode *node;  /* NULL too if the code around it is not understood */
  const SwDeclaration *scope;
} SwWriteSite;

typedef struct
{
  SwHostNode *body;      /* NULL if the action has no code */
  SwHostNode *condition; /* the same as an expression, if some state tests it; else NULL */
  SwLexemes lexemes;     /* with macros expanded */
} SwHostAction;

/* The method is also made by `define_method`, `alias` or the like. */
#define SW_REDEFINED (1U << 30)

typedef struct
{
  const SwMachine *machine;
  SwHost host;
  SwHostAction *actions;                 /* indexed as machine->actions */
  SwHostNode *variables[SW_N_VARIABLES]; /* the machine's, as the generated code spells them */
  SwWriteSite exec;
  SwWriteSite init; /* of `write init`, or else `write start` */
  guint n_execs;
  GPtrArray *sources; /* of SwSource: the other files of the project that were read */
  /* A set of the paths at which a new file would be read too. A name that begins with * stands for
   * every name that ends as it does. */
  GHashTable *sought;
  const char *missing_header; /* the first quoted one that was not found or not read, or NULL */
  GPtrArray *unfound;         /* the names of all files that were looked for in vain */
  gboolean is_cxx;
  SwLexemes main;       /* the machine's own file; in C, with its headers */
  GPtrArray *functions; /* of SwDeclaration: all that have a body */
  SwOutline outline;

  /*< private >*/
  SwArena *arena;
  SwStringPool strings;
  GRecMutex lock;
  gboolean redefines_any;   /* Ruby computes the name of a method that it defines */
  gboolean has_hash_blocks; /* it has Hash.new with a block, which a lookup may run */
  gboolean mixes_in;        /* it puts a module or a block's methods before an object's own */
  GHashTable *seen;         /* the canonical paths of the files that have been loaded */
  gint64 n_bytes_read;
  GPtrArray *texts;   /* of SwSource: what the user has given as values */
  GHashTable *values; /* from a name to the first of its SwDeclaration */
  GHashTable *types;
  GHashTable *redefined; /* from a Ruby method's name to its number of `def`s, or SW_REDEFINED */

  GHashTable *assigners;  /* from a name to a GPtrArray of functions; made when first needed */
  GHashTable *expansions; /* from the SwCode of an action or an argument to its SwLexemes */
} SwProgram;

/* Borrows the machine. Never fails. */
SwProgram *sw_program_new (const SwMachine *machine);
/* Ragel drops the host code of the files that a grammar includes or imports, but a build can
 * include it too. This has that code as its main, and no actions. */
SwProgram *sw_program_new_for_includes (const SwMachine *machine);
void sw_program_free (SwProgram *program);

const char *sw_program_intern (SwProgram *program, const char *text);
/* The first top-level function, variable or constant of an interned name, or NULL. */
SwDeclaration *sw_program_find (const SwProgram *program, const char *name);
/* The same among those of one owner, which may be NULL. */
SwDeclaration *sw_program_find_member (const SwProgram *program, const char *owner,
                                       const char *name);
/* Follows the names of types. NULL if it leads to one that the project does not define, or defines
 * in two ways. */
const SwHostType *sw_program_resolve (const SwProgram *program, const SwHostType *type);
const SwHostType *sw_program_find_type (const SwProgram *program, const char *name);
/* A field of a record, of its base, or of an unnamed member of it; or NULL. */
const SwDeclaration *sw_program_find_field (const SwProgram *program, const SwHostType *record,
                                            const char *name);
/* Whether some class has a field of this name, and so has its base. */
gboolean sw_program_hides_field (const SwProgram *program, const char *name);
/* In Go, the embedded field of a record that gives it a field or a method of this name; or NULL. */
const SwDeclaration *sw_program_find_embedded (const SwProgram *program, const SwHostType *record,
                                               const char *name);
/* Fills in a declaration's parameters and body. */
void sw_program_parse (SwProgram *program, SwDeclaration *declaration);

/* Whether a function other than some, which are a set, may assign a variable or field of a name. */
gboolean sw_program_is_assigned (SwProgram *program, const char *name, GHashTable *except);

/* Whether Ruby may give a method another body than its `def` has. */
gboolean sw_program_may_redefine (const SwProgram *program, const SwDeclaration *method);

/* For the parsers. */
void sw_program_declare (SwProgram *program, SwDeclaration *declaration);
SwLexemes sw_program_get_expansion (const SwProgram *program, const SwCode *code);

/* project.c: reads the machine's file and those that it can see, and declares all that is in them.
 */
void sw_program_read_project (SwProgram *program);
void sw_program_read_includes (SwProgram *program);
/* Its text is not interned. */
SwLexeme sw_lexeme_for_write (const SwMachine *machine, const SwSegment *segment);
