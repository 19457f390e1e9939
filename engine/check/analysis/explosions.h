/* The operators whose result has many times the states of their operands, and whose states the
 * finished machine keeps. */
#pragma once

#include "engine/check/analysis/checker.h"

typedef struct
{
  guint64 n_operand_states;
  guint64 n_states;
  SwFinding *finding; /* only for the check that reports it, which adds the witness later */
} SwExplosion;

/* From the SwExpr of each to its SwExplosion. For a large machine, this builds it again. */
GHashTable *sw_checker_get_explosions (SwChecker *checker);
