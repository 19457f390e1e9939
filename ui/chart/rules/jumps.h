/* The jumps that a grammar's actions spell out, in the words of a diagram: "→ body", "call string".
 * Each distinct jump has a number, and so has each set of them. 0 is the empty set. */
#pragma once

#include "engine/compile/compilation.h"

typedef struct
{
  char *words;
  char *target;        /* empty if it names none */
  gboolean is_mention; /* it is only an fentry */
  /* Several error actions make it. Other actions that do are giving up as well, which is too common
   * to spell out. */
  gboolean is_on_error;
} SwRuleJump;

typedef struct SwRuleJumps SwRuleJumps;

SwRuleJumps *sw_rule_jumps_new (const SwCompilation *compilation);
void sw_rule_jumps_free (SwRuleJumps *jumps);

/* The one function that changes it. */
guint32 sw_rule_jumps_unite (SwRuleJumps *jumps, guint32 set, guint32 other);

guint32 sw_rule_jumps_get_of_action (const SwRuleJumps *jumps, const SwActionDef *action);
/* The numbers in a set, in the order in which the source first has them. */
SwList sw_rule_jumps_list (const SwRuleJumps *jumps, guint32 set);
guint sw_rule_jumps_count (const SwRuleJumps *jumps);
const SwRuleJump *sw_rule_jumps_get (const SwRuleJumps *jumps, guint32 number);

static inline gboolean
sw_embedding_is_on_error (const SwEmbedding *embedding)
{
  return embedding->kind == SW_EMBED_GLOBAL_ERROR || embedding->kind == SW_EMBED_LOCAL_ERROR;
}
