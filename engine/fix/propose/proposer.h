/* What the rewrites in this folder share: an index of the syntax tree, and the finding at hand. */
#pragma once

#include "engine/check/report/quote.h"
#include "engine/check/report/report.h"

typedef struct
{
  const SwCompilation *compilation;
  const SwFinding *finding;
  SwQuoter quoter;

  /*< private >*/
  GPtrArray *edits;
  const SwExpr **parents; /* by the index of an expression */
  GHashTable *exprs;      /* by span */
  GHashTable *hosts;      /* from the span of an embedding to the expression that has it */
  GHashTable *mentions;   /* from a definition or an action to a GPtrArray of what names it */
  GHashTable *names;      /* from the span of a definition's name to that definition */
} SwProposer;

/* proposer.c */

/* Borrows the compilation, which must have a machine. */
SwProposer *sw_proposer_new (const SwCompilation *compilation);
void sw_proposer_free (SwProposer *self);

/* Adds an edit for the caller to fill in. aims has SwEditAims. */
SwEdit *sw_propose (SwProposer *self, guint aims, const char *title, ...) G_GNUC_PRINTF (3, 4);
/* The span of the finding's place of this index, or no span. */
SwSpan sw_proposer_get_place (const SwProposer *self, guint index);

/* Each returns NULL if there is none. */
const SwExpr *sw_proposer_find_expr (const SwProposer *self, SwSpan span);
const SwExpr *sw_proposer_get_parent (const SwProposer *self, const SwExpr *expr);
const SwDefinition *sw_proposer_find_name (const SwProposer *self, SwSpan span);
/* host is set to the SW_EXPR_AUGMENTED that has it. */
const SwEmbedding *sw_proposer_find_embedding (const SwProposer *self, SwSpan span,
                                               const SwExpr **host);
/* Of SwExpr: those that name a definition or an action. Borrowed. */
const GPtrArray *sw_proposer_get_mentions (const SwProposer *self, gconstpointer named);

/* rewrite.c */

/* The index of a child, or SW_NONE. */
guint sw_expr_find_child (const SwExpr *parent, const SwExpr *child);
/* Looks through names and embeddings. */
const SwExpr *sw_expr_get_core (const SwExpr *expr);
/* These three go by the text alone, and only so deep. */
gboolean sw_expr_may_be_empty (const SwExpr *expr);
gboolean sw_expr_is_one_key (const SwExpr *expr);
gboolean sw_expr_has_loop (const SwExpr *expr);
/* The same, and FALSE unless it is sure. */
gboolean sw_expr_embeds_nothing (const SwExpr *expr);

/* These give text that the proposer owns. */
const char *sw_proposer_format (SwProposer *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
const char *sw_proposer_spell (SwProposer *self, SwSpan span);
/* In brackets, unless it binds as tightly as a repetition. */
const char *sw_proposer_spell_factor (SwProposer *self, const SwExpr *expr);
/* `text`, as sw_quote_span() has it. */
const char *sw_proposer_quote (SwProposer *self, const char *text);

/* The `*`, `?` or `{n}` of a repetition. */
SwSpan sw_repeat_get_sign (const SwExpr *repeat);
/* The operator before an operand of a list, which is empty at the operand's start if none is
 * written. */
SwSpan sw_list_get_sign (const SwExpr *list, guint index);
/* Adds the edit that joins an operand of a sequence to those before it with a guard, unless one
 * does already. */
void sw_propose_guard (SwProposer *self, guint aims, const SwExpr *sequence, guint index,
                       const char *guard);

/* Each of the other files has the edits for some findings, and passes over the rest. */

void sw_propose_for_overlap (SwProposer *self);
void sw_propose_for_terminator (SwProposer *self);
void sw_propose_for_explosion (SwProposer *self);
void sw_propose_later_action (SwProposer *self);
void sw_propose_earlier_reset (SwProposer *self);
void sw_propose_for_pattern (SwProposer *self);
void sw_propose_for_row (SwProposer *self);
void sw_propose_for_cycle (SwProposer *self);
void sw_propose_for_code_style (SwProposer *self);
void sw_propose_for_quirk (SwProposer *self);
void sw_propose_for_alphabet (SwProposer *self);
void sw_propose_for_backtracking (SwProposer *self);
void sw_propose_for_dead_part (SwProposer *self);
