/* The lines of text in a state's box. Most only describe it, but some say what it does. */
#pragma once

#include "engine/read/diagram/label.h"

typedef enum
{
  SW_DESCRIPTION_PROSE,
  SW_DESCRIPTION_ENTRY,    /* “entry / f()”, “enter [g] / f()” or “Entry: f()” */
  SW_DESCRIPTION_EXIT,     /* likewise */
  SW_DESCRIPTION_INTERNAL, /* “on e / f()”, “Internal: e / f()” or “e / f()” */
  SW_DESCRIPTION_UNSURE,   /* “read / write”: an internal transition if that is an event */
} SwDescriptionKind;

/* Sets the label, unless the line is prose. */
SwDescriptionKind sw_description_parse (SwPhrase line, SwArrowLabel *label);
