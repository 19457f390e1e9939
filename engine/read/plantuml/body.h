/* What all of PlantUML's diagrams have in common: comments, styles, and the preprocessor. */
#pragma once

#include "engine/read/diagram/line.h"

typedef enum
{
  SW_PLANTUML_OTHER, /* for the kind of diagram to read */
  SW_PLANTUML_NOTE,  /* the line that starts with “note” */
  SW_PLANTUML_NOTE_TEXT,
  SW_PLANTUML_PREPROCESSOR,
  SW_PLANTUML_UNCLOSED, /* it starts a comment, a note or another block that never ends */
} SwPlantumlKind;

typedef struct
{
  SwPlantumlKind kind;
  SwSpan span;
} SwPlantumlLine;

typedef struct
{
  SW_VECTOR (SwPlantumlLine) lines; /* without those that only change the diagram's looks */
  SwSpan title;                     /* may be empty */
  gboolean is_left_to_right;
} SwPlantumlBody;

/* Takes the lines between @startuml and @enduml. */
SwPlantumlBody sw_plantuml_read_body (const SwSpan *lines, guint32 n_lines);
/* If it is plainly no state diagram, what it is: “a sequence diagram”, and the line that shows it.
 * Otherwise NULL. */
const char *sw_plantuml_find_other_kind (const SwPlantumlBody *body, SwSpan *evidence);

static inline void
sw_plantuml_body_clear (SwPlantumlBody *body)
{
  sw_vector_clear (&body->lines);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwPlantumlBody, sw_plantuml_body_clear)
