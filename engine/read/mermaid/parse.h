/* The text of one Mermaid diagram. */
#pragma once

#include "engine/read/diagram/sketch.h"

/* What stands before the first statement. */
typedef struct
{
  SwSpan title;   /* from the front matter; may be empty */
  SwSpan keyword; /* the kind of diagram, such as “stateDiagram-v2”; empty if there is no text */
  guint32 line;   /* the index of the line that has it */
} SwMermaidHeader;

extern const SwDialect sw_mermaid_dialect;

SwMermaidHeader sw_mermaid_read_header (const SwSpan *lines, guint32 n_lines);
gboolean sw_mermaid_is_state_diagram (SwMermaidHeader header);
/* The lines must be those of a state diagram, with its header. */
void sw_mermaid_parse (SwSketch *sketch, const SwSpan *lines, guint32 n_lines);
