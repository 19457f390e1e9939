/* Something that is wrong with a machine, with its place, its proof and its usual fix. */
#pragma once

#include "engine/base/diagnostic.h"
#include "engine/check/report/edit.h"
#include "engine/search/witness.h"
#include "engine/syntax/tree.h"

typedef enum
{
  SW_FINDING_AMBIGUOUS_PARSE,
  SW_FINDING_STRAY_ACTION,
  SW_FINDING_SWALLOWED_TERMINATOR,
  SW_FINDING_SHADOWED_PATTERN,
  SW_FINDING_ENDLESS_LOOP,
  SW_FINDING_CALL_STACK,
  SW_FINDING_CONDITION_ORDER,
  SW_FINDING_PORTABILITY,
  SW_FINDING_RAGEL_QUIRK,
  SW_FINDING_STATE_EXPLOSION,
  SW_FINDING_DEAD_PART,
  SW_FINDING_OVERLAPPING_ROWS,
  SW_FINDING_MISREAD_LITERAL,
  SW_FINDING_UNION_PRECEDENCE,
  SW_FINDING_REPEATED_ALTERNATIVE,
  SW_FINDING_LOST_STORE,
  SW_FINDING_DEFAULT_RULE,
  SW_FINDING_START_CONDITION,
  SW_FINDING_UNSET_EOF,
  SW_FINDING_JUMP_AT_EOF,
  SW_FINDING_BACKTRACKING,
  SW_FINDING_CONFLICTING_TRANSITIONS,
  SW_FINDING_SIMILAR_NAMES,
  SW_N_FINDING_KINDS
} SwFindingKind;

/* A set of kinds is the bits of a guint. */
G_STATIC_ASSERT (SW_N_FINDING_KINDS < 32);

/* Findings that share one warning where a grammar has many of them. */
typedef enum
{
  SW_GROUP_NONE,
  SW_GROUP_UNUSED_DEFINITIONS,
  SW_GROUP_UNUSED_ACTIONS,
  SW_GROUP_HARMLESS_OVERLAPS, /* of different parts, whose readings do the same */
  SW_GROUP_SCANNER_STRAYS,    /* stray actions in scanners */
  SW_GROUP_UNREACHED_STATES,
  SW_GROUP_STUCK_STATES,
  SW_GROUP_CONFLICTS, /* of a statechart that is not meant to be deterministic */
  SW_N_FINDING_GROUPS
} SwFindingGroup;

/* A further place that takes part in a finding. */
typedef struct
{
  SwSpan span;
  char *label; /* a sentence on what is there */
} SwRelatedPlace;

/* Keys [start, end) of a witness, as one piece of the grammar reads them. */
typedef struct
{
  guint start;
  guint end;
  SwSpan span; /* the literal, or the mention of the definition */
  char *rules; /* cut_command › count */
  guint32 use; /* its number in the compilation's uses; SW_NONE if there are none */
} SwReadingPart;

/* The part of a witness that may be repeated at will. */
typedef struct
{
  guint start;
  guint length;
  guint count; /* how often the witness has it; 0 if it has no such part */
} SwPumpPlace;

/* Its spans borrow their sources from the compilation that was checked. */
typedef struct
{
  SwFindingKind kind;
  /* An error is a run that cannot go right, such as one that never ends. A note cannot matter. */
  SwSeverity severity;
  SwSpan span;
  char *message;   /* a plain sentence */
  const char *fix; /* the usual fix, as a sentence */
  GArray *places;  /* of SwRelatedPlace */

  /* The finished report has these: see finding-id.h. */
  char *id;
  char *subject;     /* the place in words, with no line: "vim: motion: count?" */
  gboolean is_known; /* as the options' is_known said */

  SwWitness *witness; /* NULL if no input can show the finding */
  char *entry;        /* the witness's entry point; NULL for the compilation's own start */
  /* Of SwReadingPart, in order: two ways to read the witness, or the stretch of it that is in
   * question. Both are empty unless the finding is about such an overlap. */
  GArray *readings[2];
  SwPumpPlace pump;

  GArray *states; /* of guint32: what to mark in the compilation's machine */
  GArray *edges;
  SwIndices vertices; /* and in its statechart */
  SwIndices transitions;

  /* Of SwEdit, the best first. Empty until engine/fix has proved some of the proposals. */
  GPtrArray *edits;
  gboolean has_untried_edits; /* the budget ran out before any was proved */

  /*< private >*/
  GPtrArray *proposals; /* of SwEdit */
  /* For an overlap in a grammar: the operator where its readings part, and the operand of each. */
  const SwExpr *fork;
  const SwExpr *branches[2];
  guint impact; /* of warnings with one cause, the one with the most stays a warning */
  SwFindingGroup group;
} SwFinding;

/* The stable name, the same in every locale: "ambiguous-parse". */
const char *sw_finding_kind_get_name (SwFindingKind kind);
/* Letter case does not count. SW_N_FINDING_KINDS if no kind has that name. */
SwFindingKind sw_finding_kind_from_name (const char *name);
/* For people: "Ambiguous parse". */
const char *sw_finding_kind_get_title (SwFindingKind kind);

/* The finding takes the label. */
void sw_finding_add_place (SwFinding *finding, SwSpan span, char *label);

/* Adds an edit that may put the finding right, for the caller to fill in. The finding owns it, and
 * it takes the title. */
SwEdit *sw_finding_propose (SwFinding *finding, char *title);

/* Orders by file, place and kind. */
int sw_finding_compare (const SwFinding *a, const SwFinding *b);
