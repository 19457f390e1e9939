/* Which definitions of the host program count for each side of a comparison. One that only one
 * side has does not count if that says nothing of the other side's program. */
#pragma once

#include "engine/host/definitions.h"

/* A piece of host code, without the definitions that it uses. */
typedef struct
{
  SwSpan span;
  SwLexemeVector lexemes; /* normalised */
  GPtrArray *mentions;    /* of SwDiffName */
  GChecksum *digest;
  gboolean has_static; /* each place where it is written out has a variable of its own */
  gboolean has_update; /* it changes a variable, or is a Ruby method, which a bare name calls */
} SwDiffText;

void sw_diff_text_free (SwDiffText *text);

/* All that one name stands for. */
typedef struct
{
  const char *name;
  GPtrArray *definitions;         /* of SwHostDefinition */
  const SwHostDefinition *unseen; /* one in a file that the other side cannot find, or NULL */
  SwDiffText *text;               /* NULL until some code uses the name */
} SwDiffName;

typedef struct
{
  SwDefinitions *definitions;
  GHashTable *names;              /* of SwDiffName */
  GPtrArray *files;               /* of SwSource: those of the project that count */
  gboolean is_partial;            /* one of the sides cannot find a file that the other has */
  const SwHostDefinition *unseen; /* the first in such a file that compared code uses, or NULL */
} SwDiffScope;

/* Borrows the effects, whose machines must have host code. */
void sw_diff_scopes_new (SwEffects *const effects[2], SwDiffScope *scopes[2]);
void sw_diff_scope_free (SwDiffScope *scope);
