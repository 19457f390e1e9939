#include "engine/fix/costs.h"

/* Fitted to the processor time of real grammars, which lies within a factor of two or three. */
#define FIXED 25000
#define PER_GRAMMAR_BYTE 20
#define PER_HEADER_BYTE 2
#define PER_EDGE_CHECKED 300
#define PER_EDGE_COMPARED 100
#define PER_EDGE_ALLOWED 400

static gint64
count_bytes (const GPtrArray *sources)
{
  gint64 n = 0;

  for (guint i = 0; i < sources->len; i++)
    n += ((const SwSource *) sources->pdata[i])->length;
  return n;
}

gint64
sw_cost_of_reading (const SwCompilation *compilation)
{
  return FIXED + PER_GRAMMAR_BYTE * count_bytes (compilation->machine->sources)
         + PER_HEADER_BYTE * count_bytes (sw_compilation_get_effects (compilation)->sources);
}

gint64
sw_cost_of_check (const SwReport *report)
{
  return sw_cost_of_reading (report->compilation) + (gint64) report->steps
         + PER_EDGE_CHECKED * (gint64) report->compilation->machine->n_edges;
}

gint64
sw_cost_of_comparing (const SwCompilation *compilation)
{
  return sw_cost_of_reading (compilation) / 2
         + PER_EDGE_COMPARED * (gint64) compilation->machine->n_edges;
}

gint64
sw_cost_allowed_for (const SwCompilation *compilation)
{
  return PER_EDGE_ALLOWED * (gint64) compilation->machine->n_edges;
}
