/* Finds where a parser keeps its state between calls, which tells it from other parsers. That is cs
 * itself, unless the function copies cs from somewhere and back, as Mongrel's does. */
#pragma once

#include "engine/emit/recorder/scope.h"

typedef enum
{
  SW_OWNER_UNKNOWN,
  SW_OWNER_PLACE,
  SW_OWNER_LOCAL, /* a variable of the function that starts the parser and runs it */
  SW_OWNER_FRESH, /* the same, but set to a constant before each call, with no `write init` */
  /* A name that the file does not declare: in C++ a member, but in C perhaps a macro's copy. */
  SW_OWNER_UNDECLARED,
} SwOwnerKind;

typedef struct
{
  SwOwnerKind kind;
  char *object; /* host code with no side effects */
  char *member; /* what follows it, or "". A member may be a bit-field, which has no address. */
} SwOwner;

/* cs is the host code for that variable. */
SwOwner sw_owner_find (const SwScope *scope, const char *cs, gboolean is_init);
void sw_owner_clear (SwOwner *owner);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwOwner, sw_owner_clear)
