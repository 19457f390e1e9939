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

typedef struct SwSketchState SwSketchState;

typedef struct
{
  SwSketchState *composite;
  guint region; /* from 0 */
} SwSketchPlace;

struct SwSketchState
{
  SwVertex *vertex;
  guint32 index; /* in states */
  SwSketchPlace place;
  SwMention mention;
  guint n_regions;
  gboolean is_composite;
  gboolean is_described;
  GString *description;
  GString *note;
};

typedef struct
{
  SwSketchState *source;
  SwSketchState *target; /* NULL for a description line, which may be an internal transition */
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

  SW_VECTOR (SwSketchState *) states; /* the root is the first */
  SW_VECTOR (SwArrow) arrows;
  SW_VECTOR (SwSketchPlace) open; /* the root, and the composite states whose braces are open */
  GHashTable *states_by_key;
} SwSketch;

SwSketch *sw_sketch_new (SwSource *source, const SwDialect *dialect, const SwReadOptions *options,
                         GPtrArray *diagnostics);
void sw_sketch_free (SwSketch *sketch);

/* Only the first error is kept. */
void sw_sketch_fail (SwSketch *sketch, SwSpan span, const char *format, ...) G_GNUC_PRINTF (3, 4);
/* To call for each line: whether there is no error, nor any cause to stop. */
gboolean sw_sketch_goes_on (SwSketch *sketch, SwSpan line);

static inline SwSketchPlace
sw_sketch_get_place (const SwSketch *sketch)
{
  return sw_vector_last (&sketch->open);
}

static inline SwPhrase
sw_sketch_decode (SwSketch *sketch, SwSpan span)
{
  return sw_phrase_decode (sketch->arena, span, sketch->dialect->find_escape);
}

/* NULL if there is none of that name. */
SwSketchState *sw_sketch_find_state (SwSketch *sketch, const char *name);
/* Adds a state at the open place. It is an error if the name is empty or taken. */
SwSketchState *sw_sketch_add_state (SwSketch *sketch, const char *name, SwSpan span);
/* The state that a span names, which is added if need be. */
SwSketchState *sw_sketch_mention (SwSketch *sketch, SwSpan span, SwMention mention);
/* The one initial, final or history state of a place, which is added if need be. */
SwSketchState *sw_sketch_get_sign (SwSketch *sketch, SwSketchPlace place, SwVertexKind kind,
                                   SwSpan span);
/* Notes the statement that declares a state. */
void sw_sketch_declare (SwSketchState *state, SwSpan name, SwSpan statement);
/* Takes what stands between << and >>. One that only styles a state is ignored. */
void sw_sketch_set_kind (SwSketch *sketch, SwSketchState *state, SwSpan stereotype);
void sw_sketch_set_title (SwSketch *sketch, SwSketchState *state, SwSpan title);
void sw_sketch_add_note (SwSketch *sketch, SwSketchState *state, SwSpan text);
void sw_sketch_add_description (SwSketch *sketch, SwSketchState *state, SwSpan text,
                                SwSpan statement);
/* Adds a line to a state's note or description. */
void sw_sketch_append_line (GString **lines, const char *line);

void sw_sketch_open (SwSketch *sketch, SwSketchState *composite, SwSpan brace);
/* The same where there is no brace, so that the place may be one that is open already. */
void sw_sketch_enter (SwSketch *sketch, SwSketchState *composite, SwSpan span);
void sw_sketch_start_region (SwSketch *sketch);
void sw_sketch_close (SwSketch *sketch, SwSpan brace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwSketch, sw_sketch_free)
