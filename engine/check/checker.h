/* What the checks share while one compilation is checked. Private to this folder. */
#pragma once

#include "engine/base/vector.h"
#include "engine/check/check.h"
#include "engine/search/explore.h"

/* What happens when an action runs. The first four hold whichever way the host code branches. */
typedef enum
{
  SW_FLOW_JUMPS = 1 << 0, /* fgoto, fnext or fret: the run does not go on at the edge's target */
  SW_FLOW_CALLS = 1 << 1,
  SW_FLOW_MOVES = 1 << 2, /* fhold or fexec */
  SW_FLOW_BREAKS = 1 << 3,
  SW_FLOW_MAY_STEER = 1 << 4, /* any of those, or the host's return, if only under a branch */
} SwFlow;

typedef SW_VECTOR (const SwExpr *) SwExprs;

typedef struct
{
  SwCompilation *compilation;
  SwMachine *machine;
  const SwSpec *spec; /* NULL for a table */
  const SwCheckOptions *options;
  SwReport *report;
  SwEffects *effects;
  guint8 *flows;        /* SwFlow, by action */
  guint8 *list_flows;   /* by list, without what a scanner runs for its patterns */
  SwExprs built;        /* each expression that goes into the machine, after those inside it */
  guint8 *is_built;     /* by the index of an expression */
  gboolean has_actions; /* of the user's; if not, the machine is just a language */
  gboolean tells_rounds_apart; /* readings that differ only in their rounds can make a finding */
  gboolean has_quirks;
  gboolean has_dead_states; /* some were reported, or no telling where the host code jumps */
  GHashTable *explosions;   /* from each expression that multiplies the states to its finding */

  /*< private >*/
  SwReach *reach;
  SwMachine *with_origins;
  GStringChunk *words;
  GHashTable *instances; /* from a name to its SwEntry */
  GHashTable *links;
} SwChecker;

/* Each kind's check, in the file of that name. readings.c runs those that need threads. */
void sw_check_call_stack (SwChecker *checker);
void sw_check_char_sign (SwChecker *checker);
void sw_check_code_style (SwChecker *checker);
void sw_check_condition_gaps (SwChecker *checker);
void sw_check_dead_states (SwChecker *checker);
void sw_check_endless_loops (SwChecker *checker);
void sw_check_readings (SwChecker *checker);
void sw_check_state_explosion (SwChecker *checker);
void sw_check_table_rows (SwChecker *checker);
void sw_check_unused_names (SwChecker *checker);
/* Takes the findings that comments silence out of the report. */
void sw_silence_findings (SwChecker *checker);

void sw_checker_init (SwChecker *checker, SwReport *report, const SwCheckOptions *options);
void sw_checker_clear (SwChecker *checker);
gboolean sw_checker_is_cancelled (const SwChecker *checker);
/* Whether Ragel has -G2 for the host language. */
gboolean sw_checker_has_goto_style (const SwChecker *checker);
/* Whether a finding of this severity would be shown, and so is worth making. */
gboolean sw_checker_wants (const SwChecker *checker, SwSeverity severity);
/* Whether a definition is a machine that was built: an instance, or the one asked for. */
gboolean sw_checker_is_root (const SwChecker *checker, const SwDefinition *definition);
/* The entry of such a machine, or NULL. */
const SwEntry *sw_checker_find_root_entry (const SwChecker *checker,
                                           const SwDefinition *definition);
/* The state where it starts, or SW_NONE. */
guint32 sw_checker_find_root_state (const SwChecker *checker, const SwDefinition *definition);

/* Adds a finding, which the report owns. It takes the message. */
SwFinding *sw_checker_add (SwChecker *checker, SwFindingKind kind, SwSeverity severity, SwSpan span,
                           char *message, const char *fix);
/* Says that a part was left out. It takes the message. */
void sw_checker_add_unchecked (SwChecker *checker, SwSpan span, char *message);

/* What runs from a state can reach, which the caller frees. NULL if the check is cancelled. */
SwReach *sw_checker_explore (const SwChecker *checker, guint32 start);
/* The same from the start, which the checker owns. */
SwReach *sw_checker_get_reach (SwChecker *checker);
/* A draft of the shortest input from the start to a goal, or NULL. The caller frees it. */
SwWitness *sw_checker_dup_witness (SwChecker *checker, SwGoal goal, guint32 index);
/* The caller frees the run. */
SwRun *sw_checker_start_run (const SwChecker *checker, const SwWitness *witness, guint32 start);
/* Makes a finding's witness replay to the last of its edges, or else whole. Drops it if it cannot.
 */
void sw_checker_complete_witness (const SwChecker *checker, SwFinding *finding);
/* Marks an edge, and gives the finding the shortest input that takes it, if there is one. */
void sw_checker_show_edge (SwChecker *checker, SwFinding *finding, guint32 edge);
/* Gives a finding the shortest input to a state and then a key, unless it has a shorter one. */
void sw_checker_show_key (SwChecker *checker, SwFinding *finding, guint32 state, SwKey key);
/* The most readable key that takes an edge. */
SwKey sw_checker_pick_key (const SwChecker *checker, guint32 edge);
/* The literal that an edge came from, or else the specification. */
SwSpan sw_checker_find_edge_span (SwChecker *checker, guint32 edge);
const SwTraits *sw_checker_get_traits (SwChecker *checker, guint32 action);
/* The weight of an embedding's action. Only a stub for an included file has none. */
SwWeight sw_checker_weigh (SwChecker *checker, const SwEmbedding *embedding);

/* In flows.c. */
void sw_checker_find_flows (SwChecker *checker);
/* SwFlow of all that runs in a step along an edge, but for the actions of a scanner's patterns. */
guint sw_checker_get_edge_flow (const SwChecker *checker, guint32 edge);
/* Appends the user's actions that a list can run, those of a scanner's patterns too. */
void sw_checker_list_actions (const SwChecker *checker, guint32 list, SwIndices *actions);
gboolean sw_checker_list_has (const SwChecker *checker, guint32 list, guint32 action);
/* An action's first effect of a kind, or NULL. */
const SwEffect *sw_checker_find_effect (const SwChecker *checker, guint32 action,
                                        SwEffectKind kind);

/* In merge.c. */
/* Says that two things have one cause. Each is a finding or a node of the syntax tree. */
void sw_checker_link (SwChecker *checker, gconstpointer a, gconstpointer b);
gboolean sw_checker_is_linked (const SwChecker *checker, gconstpointer thing);
/* Leaves one warning of those that are linked. */
void sw_merge_findings (SwChecker *checker);

/* Words for messages, in words.c. Each lasts as long as the checker. */
/* `count?`: the source on one line, shortened. */
const char *sw_quote_span (SwChecker *checker, SwSpan span);
/* `count?` (8:5) */
const char *sw_quote_place (SwChecker *checker, SwSpan span);
/* “1x” */
const char *sw_quote_keys (SwChecker *checker, const SwKey *keys, guint length);
/* `emit`, or `{ n++; }` */
const char *sw_quote_action (SwChecker *checker, guint32 action);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwChecker, sw_checker_clear)
