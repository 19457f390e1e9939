/* What the parts of the SCXML reader share. */
#pragma once

#include "engine/read/scxml/xml-tree.h"
#include "engine/read/statechart/parser.h"

typedef struct
{
  SwChartParser chart;
  const SwXml *root;
  GHashTable *vertices;    /* by element */
  GHashTable *descriptors; /* of all transitions, with no ".*" at their ends */
} SwScxmlParser;

/* Whether an element is in another namespace, as an editor's notes are. */
static inline gboolean
sw_scxml_is_foreign (const SwScxmlParser *parser, const SwXml *element)
{
  return *element->uri != '\0' && !g_str_equal (element->uri, parser->root->uri);
}

static inline gboolean
sw_scxml_is (const SwScxmlParser *parser, const SwXml *element, const char *name)
{
  return g_str_equal (element->name, name) && !sw_scxml_is_foreign (parser, element);
}

/* Refuses an element that the caller does not know, unless it cannot change the run. */
void sw_scxml_pass_over (SwScxmlParser *parser, const SwXml *element);

/* Appends the executable content of an element to a list. */
void sw_scxml_read_content (SwScxmlParser *parser, const SwXml *block, const SwStatement **list);
void sw_scxml_read_invoke (SwScxmlParser *parser, const SwXml *invoke, SwVertex *state);
