/* The macros, functions and constants that the host code of a grammar's files defines. */
#pragma once

#include "engine/build/compile.h"
#include "engine/check/diff-tokens.h"

typedef struct SwHostDefinition SwHostDefinition;
struct SwHostDefinition
{
  char *name;
  SwSpan span;    /* of the name */
  GArray *tokens; /* normalised, after those of the #if lines that it stands under */
  char *digest;
  char *follows;          /* in an enumeration, the name that its value counts from; or NULL */
  SwHostDefinition *next; /* of the same name */
};

typedef struct
{
  GHashTable *by_name; /* the first SwHostDefinition of each */
  GArray *drivers;     /* of SwSpan: the name of each function that holds `write exec` */
  char *host_digest;   /* of all host code around the main file's sections */
} SwHostDefinitions;

/* The compilation must be of a grammar, and outlive them. */
SwHostDefinitions *sw_host_definitions_new (const SwCompilation *compilation);
void sw_host_definitions_free (SwHostDefinitions *definitions);
