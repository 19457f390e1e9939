/* The parts of a grammar's syntax tree that went into the machine. */
#pragma once

#include "engine/check/analysis/checker.h"
#include "engine/nfa/context.h"

typedef struct
{
  SwNfaRoots roots;
  SW_VECTOR (const SwExpr *) exprs;           /* each once, after those inside it */
  SW_VECTOR (const SwEmbedding *) embeddings; /* in that order; only those with an action */
} SwBuiltSyntax;

const SwBuiltSyntax *sw_checker_get_syntax (SwChecker *checker);
