/* What the files that turn the tree of an action into its effects and its plan share. */
#pragma once

#include "engine/host/plan.h"
#include "engine/host/sites.h"

/* What a statement that holds no other does, whatever the host's variables are. */
typedef struct
{
  SwEvaluation evaluation;
  SwValue p; /* afterwards, as symbols */
  SwValue cs;
  SwValue top;
  GArray *shown;         /* of SwEffect: its captures, and its writes to marks, ts and te */
  GPtrArray *writes;     /* the cells of the host's variables, and the input's */
  GHashTable *reads;     /* a set of the same */
  gboolean writes_ahead; /* to a key that may not have been read yet */
} SwSummary;

typedef struct
{
  SwPlanItem item;
  SwEffect effect;
  GPtrArray *parts; /* of SwSummary, for an item that evaluates */
  gboolean is_needed;
} SwDraftItem;

/* A statement, a test or a condition, as slice.c sees it. */
typedef struct
{
  SwPlanItem *item; /* NULL for a condition */
  guint32 action;
  GPtrArray *parts;
  gboolean is_needed;
} SwSliceItem;

typedef struct
{
  SwEffects *effects;
  SwRuntime *runtime;
  SwProgram *program;
  SwEvaluator *evaluator;
  GHashTable *summaries;      /* from a node to its SwSummary */
  GArray *choices;            /* of SwChoice */
  GHashTable *ids;            /* from an id to how often it has been given */
  GHashTable *unread_choices; /* from an id to its choice, plus one */

  /* Of the action being read. */
  guint32 action;
  SW_VECTOR (SwDraftItem) items;
  guint n_hidden; /* statements around the code whose parts the plan does not evaluate one by one */
  guint n_loops;  /* around it */
  guint n_arms;   /* the same, loops included */
  gboolean needs_values; /* how the run goes or ends can depend on what the code being read finds */
  gboolean writes;
  GPtrArray *noted;              /* of SwSummary: the parts of the statement being read */
  SW_VECTOR (SwSliceItem) slice; /* of all actions */
  gboolean has_inner;            /* the statement being read has control statements inside it */

  /* Of a lexer. The first two lead from a name to its SwSiteKind, plus one. */
  GHashTable *site_functions;
  GHashTable *site_variables;
  GHashTable *helpers; /* the set of the functions whose sites have been found */
  gboolean returns_steer;
} SwSummariser;

static inline SwEffect
sw_effect_at (SwEffectKind kind, SwSpan span)
{
  return (SwEffect){ kind, span, .mark = SW_NONE, .state = SW_NONE, .choice = SW_NONE };
}

/* statement.c */

const SwSummary *sw_summarise (SwSummariser *self, const SwHostNode *node);
void sw_summary_free (gpointer summary);
SwPlace sw_find_place (const SwSummariser *self, const SwValue *value);
/* Whether the node is one that statement.c takes whole. */
gboolean sw_is_simple (const SwHostNode *node);
/* Whether it is a `break` or `continue` that names a statement outside its action. */
gboolean sw_is_leaving (const SwHostNode *node);
/* Whether some part of it can move p, change the state or leave the machine. */
gboolean sw_steers (SwSummariser *self, const SwHostNode *node);

/* lower-simple.c. Each function that adds an item returns its index. */

guint32 sw_add_item (SwSummariser *self, SwPlanKind kind, const SwHostNode *node);
guint32 sw_add_effect (SwSummariser *self, SwEffectKind kind, SwSpan span);
guint32 sw_add_branch (SwSummariser *self, guint32 choice, SwSpan span);
/* Makes an item's target the next that is added. It may be SW_NONE. */
void sw_patch_target (SwSummariser *self, guint32 index);
/* Takes in what the code means for the action. Returns the choice about what of it cannot be read,
 * or SW_NONE. */
guint32 sw_note_code (SwSummariser *self, const SwHostNode *node);
/* SW_NONE inside a statement that is evaluated whole. */
guint32 sw_begin_statement (SwSummariser *self, SwPlanKind kind, const SwHostNode *node,
                            const SwHostNode *statement);
void sw_end_statement (SwSummariser *self, guint32 index);
/* Adds a simple statement or a test. */
guint32 sw_lower_simple (SwSummariser *self, SwPlanKind kind, const SwHostNode *node,
                         const SwHostNode *statement);
/* Adds what is known of code that does not steer and may or may not run. */
void sw_lower_uncertain (SwSummariser *self, const SwHostNode *node);

/* Adds code whose control statements each get a question of their own. */
void sw_lower_unstructured (SwSummariser *self, const SwHostNode *node);

/* lower.c */

void sw_lower_action (SwSummariser *self, const SwHostNode *body);

/* lower-lexer.c: does for all actions of a lexer what the two files above do for one of Ragel's. */

void sw_lower_lexer (SwSummariser *self, SwActionEffects *actions);

/* find-sites.c */

void sw_begin_sites (SwSummariser *self);
/* Finds those of an action and of the functions that it names. Returns whether any of them steers.
 */
gboolean sw_find_sites (SwSummariser *self, const SwHostNode *body);
/* Returns the name of a function that sets the start condition and that no action names, or NULL.
 */
const char *sw_end_sites (SwSummariser *self);

/* choices.c */

static inline SwChoice *
sw_get_choice (const SwSummariser *self, guint32 index)
{
  return &g_array_index (self->choices, SwChoice, index);
}

/* The format has one %s, for the code, which is quoted without its comments. */
guint32 sw_add_choice (SwSummariser *self, SwChoiceKind kind, SwSpan span, const char *format,
                       SwLexemes code);
/* The choice for a test, which is NULL for an #if. */
guint32 sw_add_test (SwSummariser *self, SwChoiceKind kind, const SwHostNode *test,
                     const SwHostNode *statement);
/* The choice about some code that cannot be read. The calls of one function share theirs. */
guint32 sw_add_unread_choice (SwSummariser *self, const SwHostNode *unread);
const char *sw_quote (SwSummariser *self, SwLexemes code);
const char *sw_name_place (SwSummariser *self, SwSpan span);
/* Gives ids to the choices of the action, from one on. */
void sw_name_choices (SwSummariser *self, guint32 first);
void sw_add_shared_choices (SwSummariser *self);

/* slice.c: finds the statements that no choice and no abort depends on. */
void sw_slice_actions (SwSummariser *self, SwActionEffects *actions);

/* find-data-flow.c: fills in the effects' flow, on which the traits build. */
void sw_find_data_flow (SwSummariser *summariser);

/* link-data-flow.c: makes that flow of the actions and variables, which are in the effects' arena.
 */
void sw_link_data_flow (SwEffects *effects, SwFlowAction *actions, SwFlowVariable *variables,
                        guint32 n_variables);

/* find-traits.c: fills in each action's traits, and the variables that it reads, resets and writes.
 */
void sw_find_traits (SwSummariser *self, SwActionEffects *actions);
