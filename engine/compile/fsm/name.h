/* What an FSM's entries and epsilon transitions refer to, by index: a node of the tree of names,
 * which grammar/names.h builds. */
#pragma once

#include "engine/base/source.h"

typedef enum
{
  SW_NAME_ROOT,
  SW_NAME_DEFINITION,
  SW_NAME_LABEL,
  SW_NAME_JOIN, /* as an entry, its state named final */
  SW_NAME_SCANNER,
} SwNameKind;

typedef struct
{
  SwNameKind kind;
  const char *text;
  gconstpointer maker; /* the root's definition, the label, or the expression */
  SwSpan span;
  guint32 parent; /* SW_NONE for a root */
  guint32 end;    /* its descendants come after it, up to here */
  gboolean is_entry;
  gboolean is_skipped; /* in the operand of {0}, which is not built */
  guint32 n_refs;      /* references to it: epsilon transitions, and being a join's start */
  guint32 n_closed;    /* those of them in scopes that the walk has left */
  guint32 start;       /* of a join; else SW_NONE */
  guint32 taken_for;   /* the name that Ragel uses here; see ragel-order/zero-count.h */
} SwNameNode;
