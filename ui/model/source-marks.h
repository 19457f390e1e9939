/* What is underlined or lit in the source, in layers that are each replaced as a whole.
 *
 * Signal: "changed" (guint layer). */
#pragma once

#include "engine/base/diagnostic.h"

/* Later ones are painted over earlier ones. */
typedef enum
{
  SW_LAYER_COVERAGE,
  SW_LAYER_FINDINGS,
  SW_LAYER_DIAGNOSTICS,
  SW_LAYER_BREAKPOINTS,
  SW_LAYER_SELECTION,
  SW_LAYER_STEP,
  SW_N_LAYERS
} SwLayer;

typedef enum
{
  SW_LOOK_NOTE, /* three underlines, in the order of SwSeverity */
  SW_LOOK_WARNING,
  SW_LOOK_ERROR,
  SW_LOOK_COVERED,
  SW_LOOK_UNCOVERED,
  SW_LOOK_BREAKPOINT,
  SW_LOOK_SELECTED,
  SW_LOOK_EXPECTED, /* what a rejected key should have been */
  SW_LOOK_ACTION,   /* it has just run */
  SW_LOOK_LITERAL,  /* it is being matched */
  SW_LOOK_MATCHED,  /* the very element of it */
  SW_N_LOOKS
} SwLook;

typedef struct
{
  SwSpan span; /* holds a reference on its source */
  SwLook look;
  char *tooltip; /* plain text, or NULL */
} SwSourceMark;

/* A list of marks is a GArray that owns them. */
GArray *sw_source_mark_list_new (void);
/* Copies the tooltip. A span with no source adds nothing. */
void sw_source_mark_list_add (GArray *list, SwSpan span, SwLook look, const char *tooltip);

#define SW_TYPE_SOURCE_MARKS (sw_source_marks_get_type ())
G_DECLARE_FINAL_TYPE (SwSourceMarks, sw_source_marks, SW, SOURCE_MARKS, GObject)

SwSourceMarks *sw_source_marks_new (void);
/* Takes a reference on the list. NULL empties the layer. */
void sw_source_marks_set (SwSourceMarks *self, SwLayer layer, GArray *list);
/* Never NULL. */
const GArray *sw_source_marks_get (SwSourceMarks *self, SwLayer layer);
