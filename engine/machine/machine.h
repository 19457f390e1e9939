/* A finished state machine, and where each part of it came from.
 *
 * It is immutable and reference-counted, so threads may share it, and it keeps alive all that it
 * points to. Parts refer to each other by index. A state's index is its number in Ragel's code. */
#pragma once

#include "engine/base/arena.h"
#include "engine/base/code.h"
#include "engine/base/host.h"
#include "engine/base/vector.h"

typedef enum
{
  SW_ACTION_USER,
  /* A scanner's own actions, each with Ragel's name for it. */
  SW_ACTION_SET_TS,    /* ts:      ts = p */
  SW_ACTION_CLEAR_TS,  /* initts:  ts = none */
  SW_ACTION_CLEAR_ACT, /* initact: act = 0 */
  SW_ACTION_SET_TE,    /* te:      te = p + 1 */
  SW_ACTION_STORE,     /* storeN:  act = N */
  SW_ACTION_LAST,      /* lastN:   te = p + 1; run pattern N's action */
  SW_ACTION_NEXT,      /* nextN:   te = p; p--; run pattern N's action */
  SW_ACTION_LAG,       /* lagN:    p = te - 1; run pattern N's action */
  SW_ACTION_SWITCH,    /* switch:  fail if act is 0, else p = te - 1; run pattern act's action */
} SwActionKind;

typedef struct
{
  SwActionKind kind;
  const char *name;   /* NULL if anonymous */
  SwSpan span;        /* from '{' to '}'; a table's callback cell */
  const SwCode *code; /* NULL for a scanner's own action and a table's callback */
  guint32 pattern;    /* N, for store, last, next and lag */
  guint32 patterns;   /* for switch, the list of the numbers that act can hold there */
  gboolean is_used;   /* this machine can run it, or tests it as a condition */
} SwAction;

typedef struct
{
  SwSpan span;
  SwSpan expression; /* the same without the action */
  guint32 action;    /* or SW_NONE */
  const char *name;  /* the definition, if the pattern is just a reference to one; else NULL */
  guint32 scanner;   /* the index of its scanner's entry, or SW_NONE if that is not built */
  guint32 rule;      /* in a lexer, the number of its rule; else 0 */
} SwPattern;

/* A node of a decision tree. */
typedef struct
{
  guint32 bit;     /* of an outcome */
  guint32 next[2]; /* the node after a no, and after a yes; SW_NONE once the edge is decided */
} SwDecision;

/* Conditions that are evaluated together, all of them, in order. */
typedef struct
{
  guint32 actions; /* a list; item i decides bit i of an outcome */
  SwKey base;      /* Ragel's wide key for the lowest key under outcome 0 */
  /* If this is not NULL, only those on one path from its first node are evaluated, and transitions
   * have 0 for the others. A condition that can be evaluated twice is in the list twice. */
  const SwDecision *decisions;
} SwConditionSet;

/* On these keys a state evaluates a set of conditions before it looks for a transition. */
typedef struct
{
  SwKey low;
  SwKey high;
  guint32 conditions;
} SwGuard;

typedef struct
{
  SwKey low;
  SwKey high;
  guint32 conditions;  /* a condition set, or SW_NONE */
  guint32 outcome;     /* the values that those conditions must have */
  guint32 edge_offset; /* from the state's first edge, so that states can share transitions */
} SwTransition;

/* All transitions of a state that share a target and actions: one edge of `ragel -V`. */
typedef struct
{
  guint32 source;
  guint32 target;   /* the error state only if there are actions */
  guint32 actions;  /* a list */
  guint32 origins;  /* a list; empty if built without origins */
  gboolean is_skip; /* a loop on the keys that nothing matches; see has.unmatched_rule */
  /* Its transitions are among its state's [first_transition, end_transition). */
  guint32 first_transition;
  guint32 end_transition;
} SwEdge;

typedef struct
{
  /* The plain ones first, then by condition set and outcome; within those, by key. Neighbours that
   * share an edge are fused. A key with no transition leads to the error state. */
  const SwTransition *transitions;
  guint32 n_transitions;
  guint32 n_guards;
  const SwGuard *guards; /* by key */
  guint32 first_edge;    /* its edges are consecutive, in the order of their first transitions */
  guint32 n_edges;
  guint32 default_edge; /* Ragel's DEF, taken by default; SW_NONE if the state has gaps */
  guint32 to_actions;   /* three lists */
  guint32 from_actions;
  guint32 eof_actions;
  guint32 eof_target; /* in a scanner, where it goes on after eof_actions; else SW_NONE */
  /* It takes its step at once and reads no key; its transitions are the same for all keys. */
  gboolean is_transient;
  const char *name; /* NULL unless the machine has state_names; states may share one */
} SwState;

typedef struct
{
  const char *name; /* the path, joined by '_' as in generated code: "main_body" */
  guint32 state;
  SwSpan span;
  gboolean is_instance;
  gboolean is_scanner;
} SwEntry;

/* One use of a named definition. Following parents gives request > header > field_name. */
typedef struct
{
  const char *name;
  guint32 parent; /* SW_NONE for an instance */
  SwSpan definition;
  SwSpan use;   /* for an instance, its name */
  guint32 expr; /* the index of that mention in the syntax tree; SW_NONE for an instance */
} SwRule;

/* One element of a literal in one use of its definition, or a table's row. A built-in machine or
 * an imported name counts as a literal where it is mentioned. */
typedef struct
{
  SwSpan span;    /* the element, such as one character of a string */
  SwSpan literal; /* the whole literal or row */
  guint32 rule;   /* SW_NONE in a table */
  guint32 expr;   /* the index of the literal or mention in the syntax tree; a table's row */
} SwOrigin;

/* A name from export or import, or a table's event. */
typedef struct
{
  const char *name;
  SwKey key;
  gboolean is_exported;
} SwKeyName;

/* What its keys stand for. Ask this to read, spell or compare input, and for nothing else. */
typedef enum
{
  SW_READS_KEYS,       /* values of its alphabet, such as bytes */
  SW_READS_CHARACTERS, /* Unicode code points */
  SW_READS_EVENTS,     /* events, which key_names names */
} SwReads;

/* What a machine has. Code that treats machines differently asks this, and never which notation
 * one was written in. */
typedef struct
{
  /* Users know its states by SwState.name. Otherwise they know them by number. */
  gboolean state_names;
  /* It was built from expressions. So it has rules and entry points, its source has comments, and
   * one state may stand for several places in that source. */
  gboolean grammar;
  /* Its actions may hold code in a host language, and so steer the run. Without that, an action is
   * only a name, and a run remembers nothing but its state. */
  gboolean host_code;
  /* The user chooses whether a key that nothing matches is skipped or rejected. */
  gboolean unmatched_rule;
  /* Its source is in Ragel's syntax. Advice, edits and quotations may use Ragel's operators, and
   * what Ragel and its generated code do matters to the user. */
  gboolean ragel_syntax;
} SwFeatures;

typedef struct SwFlattening SwFlattening;
typedef struct SwLexer SwLexer;

typedef struct
{
  const char *name;
  SwHost host;
  SwReads reads;
  SwFeatures has;
  SwAlphabet alphabet;
  SwInterface interface;

  guint32 start;       /* where `write init` starts */
  guint32 error;       /* 0, or SW_NONE if there is no error state and 0 is an ordinary one */
  guint32 first_final; /* states from here on are final */

  const SwState *states; /* the error state included */
  const SwEdge *edges;
  const SwList *lists; /* each distinct list once, named by its index here; 0 is the empty list */
  const SwAction *actions; /* the user's first, indexed as in the syntax tree */
  const SwConditionSet *condition_sets;
  const SwPattern *patterns; /* pattern N is at N - 1 */
  const SwEntry *entries;    /* in Ragel's order */
  const SwKeyName *key_names;
  const SwRule *rules; /* a parent comes before its children */
  const SwOrigin *origins;
  const char *const *row_conditions; /* by origin: its keys as the author wrote them; or NULL */
  const SwFlattening *flattening;    /* see flattening.h; NULL for a grammar */
  const SwLexer *lexer;              /* see lexer.h; NULL unless it has start conditions */
  /* Where a grammar was unrolled only so far: an EOF action of each state that a deeper reading may
   * be in. Unless such a state is final, a run that ends there is undecided. Else NULL. */
  const SwAction *cut_off;
  guint32 n_states;
  guint32 n_edges;
  guint32 n_lists;
  guint32 n_actions;
  guint32 n_condition_sets;
  guint32 n_patterns;
  guint32 n_entries;
  guint32 n_key_names;
  guint32 n_rules;
  guint32 n_origins;

  GPtrArray *sources; /* of SwSource, the main file first */
  /* Where the host program is to be found: the main file's text and write statements, which of
   * those are this machine's, and the folders of -I. That list ends with NULL, or is NULL. */
  const SwSegment *segments;
  guint n_segments;
  guint spec;
  const char *const *include_folders;

  /*< private >*/
  SwArena *arena;
} SwMachine;

SwMachine *sw_machine_ref (SwMachine *machine);
void sw_machine_unref (SwMachine *machine);

static inline guint32
sw_state_get_edge (const SwState *state, const SwTransition *transition)
{
  return state->first_edge + transition->edge_offset;
}

static inline gboolean
sw_machine_is_final (const SwMachine *machine, guint32 state)
{
  return state >= machine->first_final;
}

static inline gboolean
sw_machine_is_transient (const SwMachine *machine, guint32 state)
{
  return state < machine->n_states && machine->states[state].is_transient;
}

/* Whether a run that ends in this state is undecided; see cut_off. */
gboolean sw_machine_is_cut_off (const SwMachine *machine, guint32 state);

/* The user's action of a scanner's pattern, or SW_NONE. Patterns count from 1, and 0 has none. */
static inline guint32
sw_machine_get_pattern_action (const SwMachine *machine, guint32 pattern)
{
  return pattern > 0 ? machine->patterns[pattern - 1].action : SW_NONE;
}

/* Goes through the patterns that one of a scanner's own actions may end a token with: one for last,
 * next and lag, several for switch, and none for any other action. */
typedef struct
{
  const SwMachine *machine;
  SwList patterns; /* those still to come */
} SwPatternIter;

SwPatternIter sw_machine_iterate_patterns (const SwMachine *machine, guint32 action);
/* Gives the next pattern's action, or SW_NONE for one that has none. Returns FALSE after the last.
 */
gboolean sw_pattern_iter_next (SwPatternIter *iter, guint32 *action);

/* Goes through the user's actions that a list may run, in order. A scanner's own action stands for
 * those of the patterns that it may match. */
typedef struct
{
  SwList actions; /* those still to come */
  SwPatternIter patterns;
} SwActionIter;

static inline SwActionIter
sw_machine_iterate_actions (const SwMachine *machine, guint32 list)
{
  return (SwActionIter){ machine->lists[list], { .machine = machine } };
}

/* Returns FALSE after the last. */
gboolean sw_action_iter_next (SwActionIter *iter, guint32 *action);

/* The condition set that a state evaluates on a key, or SW_NONE. */
guint32 sw_machine_find_conditions (const SwMachine *machine, guint32 state, SwKey key);
/* The bits of the conditions that are evaluated on the way to an outcome. */
guint32 sw_machine_find_evaluated (const SwMachine *machine, guint32 conditions, guint32 outcome);
/* The edge for a key, given the result of sw_machine_find_conditions() and the conditions' outcome.
 * SW_NONE means that the machine fails with no action. */
guint32 sw_machine_find_edge (const SwMachine *machine, guint32 state, SwKey key,
                              guint32 conditions, guint32 outcome);
/* Ragel's number for a key of a transition, which also tells the conditions and their outcome. */
SwKey sw_machine_widen_key (const SwMachine *machine, const SwTransition *transition, SwKey key);
/* NULL if there is none of that name. */
const SwEntry *sw_machine_find_entry (const SwMachine *machine, const char *name);
/* The name of the first entry point at a state, which the machine owns, or NULL. */
const char *sw_machine_find_entry_name (const SwMachine *machine, guint32 state);
/* Whether that is its name or, in a statechart, names some of its active states: "open+lit". */
gboolean sw_machine_state_has_name (const SwMachine *machine, guint32 state, const char *text);
/* A state that has that name, or that number if states have no names. SW_NONE if there is none. */
guint32 sw_machine_find_state (const SwMachine *machine, const char *text);

/* A SHA-256, in hex, of all that a run depends on: numbers, transitions and action lists, but no
 * place in the source and no host text. The caller frees it. */
char *sw_machine_dup_fingerprint (const SwMachine *machine);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwMachine, sw_machine_unref)
