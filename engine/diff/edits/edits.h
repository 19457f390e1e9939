/* Compares the syntax trees of two grammars, from their instances down, and lists where they are
 * written differently. */
#pragma once

#include "engine/compile/compile.h"

/* A place where the two grammars are written differently. Layout, comments, and the names of rules
 * and actions do not count. */
typedef struct
{
  const char *rule; /* the definition that holds it */
  /* The smallest expressions that differ. A side has NULL if the other's was added or removed, and
   * its place is then the neighbour that is left. */
  const SwExpr *exprs[2];
  SwSpan places[2];
  gconstpointer cause; /* as in SwChange */
  gboolean is_shown;   /* a change names its rule, or its pattern in a scanner */
} SwDiffEdit;

typedef struct
{
  SwDiffEdit shown;         /* its cause is the definition or pattern that holds it */
  const SwExpr *holders[2]; /* its expression, or else the list that lacks one */
  SwSpan texts[2];          /* the two versions of its cause; no sources if a side has none */
  SwIndices roles;          /* of the actions that it embeds on one side only */
  gboolean only_actions;    /* it changes nothing else */
  gboolean steers;          /* one of those can */
  gboolean is_of_count;     /* it only changes how often something may come */
} SwTreeEdit;

/* An action of each side that stands at the same place, with other code. */
typedef struct
{
  guint32 actions[2];
  const SwExpr *exprs[2]; /* what they are first embedded in, or NULL if that is not known */
} SwCodeEdit;

typedef struct
{
  SW_VECTOR (SwTreeEdit) tree;
  SW_VECTOR (SwCodeEdit) code;
  guint32 *code_edits[2]; /* for each action, an index of code, or SW_NONE */
} SwEdits;

/* Each side's actions are numbered as in SwDiffIdentities. Without two trees, only the actions of
 * one name are paired. */
SwEdits *sw_edits_new (const SwCompilation *const compilations[2], guint32 *const roles[2],
                       guint32 *const codes[2]);
void sw_edits_free (SwEdits *edits);
