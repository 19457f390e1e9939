/* The variables that some code names and assigns in its own text, by their spellings. */
#pragma once

#include "engine/host/syntax/program.h"

typedef struct
{
  const char *name;
  const SwHostNode *node;  /* the assignment, the declaration, or the & that passes it on */
  const SwHostNode *value; /* or NULL */
  SwHostOperator op;       /* SW_OPERATOR_OTHER where its address is taken */
  gboolean is_machine;     /* it is one of the machine's variables */
} SwAccess;

/* The interned spelling of a variable or a path of fields, such as "parser->len"; or NULL. */
const char *sw_spell_path (SwProgram *program, const SwHostNode *node);
/* The machine's variable that a node is, or SW_N_VARIABLES. */
SwVariable sw_find_machine_variable (SwProgram *program, const SwHostNode *node);
/* Of SwAccess, in order. */
GArray *sw_list_writes (SwProgram *program, const SwHostNode *node);
/* Adds the spelling of each variable that it mentions other than to assign it, once. */
void sw_list_reads (SwProgram *program, const SwHostNode *node, GPtrArray *names);
/* A call, but for a C++ accessor that is assigned to and a Ruby one that is only read. */
gboolean sw_is_call (const SwHostNode *node, gpointer program);
/* The variable that a call of C's memset or bzero fills, or NULL. */
const char *sw_find_filled (SwProgram *program, const SwHostNode *node);
/* The variable that a method replaces whatever its object's class is, or NULL. The method is C++'s
 * assign, or one that the project defines only as a setter. */
const char *sw_find_replaced (SwProgram *program, const SwHostNode *node);
