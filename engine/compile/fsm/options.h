/* What a caller can ask of a build. */
#pragma once

#include "engine/syntax/tree.h"

typedef enum
{
  SW_MINIMIZE_MOST,  /* after most operators: Ragel's default, -l */
  SW_MINIMIZE_EVERY, /* -e */
  SW_MINIMIZE_END,   /* -m */
  SW_MINIMIZE_NONE,  /* -n */
} SwMinimize;

typedef enum
{
  SW_ORIGINS_NONE, /* the fastest */
  /* The same machine; each edge lists every literal that any input can be in when it takes it. */
  SW_ORIGINS_MERGED,
  /* A larger machine with other numbers, in which transitions of different origins never merge.
   * Stepped beside the real one, its edges list just the literals where this input can be. Rules
   * and origins have the same indices as with SW_ORIGINS_MERGED. */
  SW_ORIGINS_APART,
  /* For sw_compile(): merged if a chart takes its labels from them, and otherwise none. */
  SW_ORIGINS_FOR_LABELS,
} SwOriginMode;

/* Told of each operator once it is applied, with the states of its largest operand, of all its
 * operands together, and of its result. A definition used again is not built or reported again. */
typedef void (*SwBuildObserver) (const SwExpr *expr, guint largest_operand, guint all_operands,
                                 guint result, gpointer user_data);

/* All zeroes gives Ragel's defaults. */
typedef struct
{
  SwMinimize minimize;
  gboolean keep_duplicates; /* -d */
  SwOriginMode origins;
  const SwDefinition *only; /* build this definition or instance alone, as -M does */
  const SwExpr *only_expr;  /* or this expression alone, as if it were a definition */
  const SwLimits *limits;
  GCancellable *cancellable;
  SwBuildObserver observer;
  gpointer observer_data;
} SwBuildOptions;
