/* A trace for people, in columns, on standard output. */
#pragma once

#include "app/report.h"
#include "engine/run/run.h"
#include "engine/syntax/tree.h"

/* It borrows all that it points to. */
typedef struct
{
  const SwRunSetup *setup;
  const SwMachine *machine;
  const SwSpec *spec; /* NULL for a table */
  GString *line;      /* scratch space, empty at first */

  /*< private >*/
  glong p_width;
  glong key_width;
  glong state_width;
  const char *styles[SW_STYLE_ERROR + 1];
} SwTraceText;

/* This comes before any step. */
void sw_trace_text_print_heading (SwTraceText *table);
void sw_trace_text_print_step (const SwTraceText *table, const SwStep *step, const SwConfig *after,
                               gboolean begins_buffer);
void sw_trace_text_print_result (const SwTraceText *table, const SwResult *result);
