/* The tiny grammars that a legend draws, and its words for them. */
#pragma once

#include "ui/chart/scene.h"

typedef enum
{
  SW_LEGEND_RULES,
  SW_LEGEND_STATES,
  SW_LEGEND_PATH,
  SW_LEGEND_STATECHART,
} SwLegendKind;

typedef struct
{
  guint kinds;       /* a bit for each SwLegendKind that lists it */
  const char *title; /* both still to be translated */
  const char *meaning;
  const char *grammar; /* Ragel statements, or the lines of a Mermaid diagram for a statechart */
  const char *input;   /* NULL for no run; one with marks has its run drawn only as a path */
  guint back;          /* how many steps before its end the run stands */
  /* The roles of the shapes to show, with spaces between. NULL shows all but the way in and a
   * path's notes. */
  const char *roles;
  const char *open;         /* a rule whose box is open, or NULL */
  double width;             /* that its rules wrap to, or 0 */
  gboolean is_closed;       /* not even main is open; in a statechart, all is folded */
  SwChartEmphasis marks[4]; /* for its first states or literals, in turn */
  gboolean has_rivals;      /* its first two literals are the two readings of a finding */
} SwLegendSample;

/* In the order of the legends. */
const SwLegendSample *sw_legend_get_samples (guint *n_samples);
