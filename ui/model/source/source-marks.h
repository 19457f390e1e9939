/* What is underlined or highlighted in the source, in layers that are each replaced as a whole.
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
  SW_LAYER_SEARCH,
  SW_N_LAYERS
} SwMarkLayer;

typedef enum
{
  SW_MARK_STYLE_NOTE, /* three underlines, in the order of SwSeverity */
  SW_MARK_STYLE_WARNING,
  SW_MARK_STYLE_ERROR,
  SW_MARK_STYLE_COVERED,
  SW_MARK_STYLE_UNCOVERED,
  SW_MARK_STYLE_BREAKPOINT,
  SW_MARK_STYLE_SELECTED,
  SW_MARK_STYLE_EXPECTED, /* what a rejected key should have been */
  SW_MARK_STYLE_ACTION,   /* it has just run */
  SW_MARK_STYLE_LITERAL,  /* it is being matched */
  SW_MARK_STYLE_MATCHED,  /* the character or range within it */
  SW_MARK_STYLE_FOUND,    /* by a search of the text */
  SW_MARK_STYLE_CHOSEN,   /* the one of those that would be replaced */
  SW_N_MARK_STYLES
} SwMarkStyle;

typedef struct
{
  SwSpan span; /* holds a reference on its source */
  SwMarkStyle style;
  char *tooltip; /* plain text, or NULL */
} SwSourceMark;

/* A list of marks is a GArray that owns them. */
GArray *sw_source_mark_list_new (void);
/* Copies the tooltip. A span with no source adds nothing. */
void sw_source_mark_list_add (GArray *list, SwSpan span, SwMarkStyle style, const char *tooltip);

#define SW_TYPE_SOURCE_MARKS (sw_source_marks_get_type ())
G_DECLARE_FINAL_TYPE (SwSourceMarks, sw_source_marks, SW, SOURCE_MARKS, GObject)

/* Takes a reference on the list. NULL empties the layer. */
void sw_source_marks_set (SwSourceMarks *self, SwMarkLayer layer, GArray *list);
/* Never NULL. */
const GArray *sw_source_marks_get (SwSourceMarks *self, SwMarkLayer layer);
