/* Goes through what the cases of a report do not cover. */
#pragma once

#include "engine/cases/test-report.h"

/* Something that no case covers. */
typedef struct
{
  const SwMachine *machine;
  SwGoal goal;
  guint32 index;
  SwSpan span;
  SwWitness *witness;
  char *entry;      /* where the witness starts, if not at the start */
  SwRunSetup setup; /* of the witness's run */
  gboolean needs_spec;
} SwGap;

typedef void (*SwGapFunc) (const SwGap *gap, GString *buffer);

/* Without lists_all, a very long list is cut short. Returns how many were left out. */
guint sw_gaps_visit (const SwTestReport *report, gboolean lists_all, SwGapFunc visit,
                     GString *buffer);
/* A few translated words: "state 3". The caller frees them. */
char *sw_gap_describe (const SwGap *gap);
