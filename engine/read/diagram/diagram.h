/* What Mermaid, PlantUML and DOT draw: states in states, and arrows. A parser reports them as it
 * meets them; what an arrow means is decided at the end, when all the states are known. */
#pragma once

#include "engine/read/diagram/label.h"
#include "engine/syntax/reader.h"

/* How firmly a mention says where a state belongs, the weakest first. */
typedef enum
{
  SW_MENTION_NOTE,
  SW_MENTION_ARROW,
  SW_MENTION_DESCRIPTION,
  SW_MENTION_START, /* the arrow from [*] points to it */
  SW_MENTION_DECLARATION,
} SwMention;

typedef struct
{
  SwFindEscape find_escape;
  /* A state joins the last composite state that mentions it; otherwise the firmest mention wins. */
  gboolean last_mention_wins;
  gboolean describes_by_title; /* a state's first description stands in place of its name */
  gboolean has_priorities;     /* “2. event” is tried after “1. event” */
  gboolean commas_list_events;
} SwDialect;

typedef struct SwDiagramState SwDiagramState;

typedef struct
{
  SwDiagramState *composite;
  guint region; /* from 0 */
} SwDiagramPlace;

struct SwDiagramState
{
  SwVertex *vertex;
  guint32 index; /* in states */
  SwDiagramPlace place;
  SwMention mention;
  guint n_regions;
  gboolean is_composite;
  gboolean is_described;
  GString *description;
  GString *note;
};

typedef struct
{
  SwDiagramState *source;
  SwDiagramState *target; /* NULL for a description line, which may be an internal transition */
  SwPhrase text;
  SwSpan span;
  SwSpan target_span;
} SwArrow;

typedef struct
{
  SwStatechartBuilder *builder;
  const SwDialect *dialect;
  const SwReadOptions *options;
  GPtrArray *diagnostics;
  SwArena *arena; /* for what the chart does not keep */
  gboolean has_failed;

  SW_VECTOR (SwDiagramState *) states; /* the root is the first */
  SW_VECTOR (SwArrow) arrows;
  SW_VECTOR (SwDiagramPlace) open; /* the root, and the composite states whose braces are open */
  GHashTable *states_by_key;
} SwDiagram;

SwDiagram *sw_diagram_new (SwSource *source, const SwDialect *dialect, const SwReadOptions *options,
                           GPtrArray *diagnostics);
void sw_diagram_free (SwDiagram *diagram);

/* Only the first error is kept. */
void sw_diagram_fail (SwDiagram *diagram, SwSpan span, const char *format, ...)
    G_GNUC_PRINTF (3, 4);
/* To call for each line: whether there is no error, nor any cause to stop. */
gboolean sw_diagram_goes_on (SwDiagram *diagram, SwSpan line);

static inline SwDiagramPlace
sw_diagram_get_place (const SwDiagram *diagram)
{
  return sw_vector_last (&diagram->open);
}

static inline SwPhrase
sw_diagram_decode (SwDiagram *diagram, SwSpan span)
{
  return sw_phrase_decode (diagram->arena, span, diagram->dialect->find_escape);
}

/* NULL if there is none of that name. */
SwDiagramState *sw_diagram_find_state (SwDiagram *diagram, const char *name);
/* Adds a state at the open place. It is an error if the name is empty or taken. */
SwDiagramState *sw_diagram_add_state (SwDiagram *diagram, const char *name, SwSpan span);
/* The state that a span names, which is added if need be. */
SwDiagramState *sw_diagram_mention (SwDiagram *diagram, SwSpan name, SwMention mention);
/* The one initial, final or history state of a place, which is added if need be. */
SwDiagramState *sw_diagram_get_sign (SwDiagram *diagram, SwDiagramPlace place, SwVertexKind kind,
                                     SwSpan span);
/* How a run lists a state that has only a sign: “[*]”, or inside a composite state “Busy[*]”. */
const char *sw_diagram_name_sign (SwDiagram *diagram, SwDiagramPlace place, const char *sign);
/* Notes the statement that declares a state. */
void sw_diagram_declare (SwDiagramState *state, SwSpan name, SwSpan statement);
/* Takes what stands between << and >>. One that only styles a state is ignored. */
void sw_diagram_set_kind (SwDiagram *diagram, SwDiagramState *state, SwSpan stereotype);
void sw_diagram_set_title (SwDiagram *diagram, SwDiagramState *state, SwSpan title);
void sw_diagram_add_note (SwDiagram *diagram, SwDiagramState *state, SwSpan text);
void sw_diagram_add_description (SwDiagram *diagram, SwDiagramState *state, SwSpan text,
                                 SwSpan statement);
/* Adds a line to a state's note or description. */
void sw_diagram_append_line (GString **lines, const char *line);

void sw_diagram_open (SwDiagram *diagram, SwDiagramState *composite, SwSpan brace);
/* The same where there is no brace, so that the place may be one that is open already. */
void sw_diagram_enter (SwDiagram *diagram, SwDiagramState *composite, SwSpan span);
void sw_diagram_start_region (SwDiagram *diagram);
void sw_diagram_close (SwDiagram *diagram, SwSpan brace);

/* NULL if there was an error. */
SwStatechart *sw_diagram_finish (SwDiagram *diagram);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwDiagram, sw_diagram_free)
