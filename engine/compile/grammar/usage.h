/* How a specification uses its definitions and actions, found before the build starts. */
#pragma once

#include "engine/syntax/tree.h"

typedef struct
{
  gboolean is_mentioned; /* a jump or an epsilon transition has its name */
  /* It holds labels, joins, epsilon transitions or mentioned definitions. If not, it gives the same
   * FSM wherever it is used, and is built once. */
  gboolean has_names;
  guint32 n_uses; /* by the walk, at most */
  guint32 depth;  /* of its expressions, through other definitions */
  guint8 places;  /* flags from below */
} SwDefinitionUsage;

enum
{
  SW_IN_MACHINE = 1,
  SW_IN_PATTERN = 2, /* inside a scanner's pattern, not as the pattern's action */
};

typedef struct
{
  SwDefinitionUsage *definitions;
  guint8 *action_places; /* by action, the same flags */
  guint32 depth;
  gboolean has_conditions;
  gboolean has_epsilons;
  gboolean has_zero_counts;
} SwUsage;

/* Of the roots, the first n_built make the machine. A root need not be in the specification. */
void sw_usage_init (SwUsage *usage, const SwSpec *spec, const SwDefinition **roots, guint n_roots,
                    guint n_built);
void sw_usage_clear (SwUsage *usage);

/* Calls back with each piece of the code and of the arguments in it. */
void sw_code_foreach_piece (const SwCode *code, void (*visit) (const SwPiece *, gpointer),
                            gpointer data);
