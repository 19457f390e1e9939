/* Opens and closes the nodes of a parse tree, as the moves of the surviving edges say.
 *
 * Each surviving item has a stack with a *level* for each rule around it. Readings that meet in one
 * item may have entered a rule at different places, so a level is a small set of nodes. What
 * follows an item does not depend on how it was reached, so each of those nodes ends wherever the
 * rule does. A node is in all readings just if all edges open it together, and then all close it
 * together. */
#pragma once

#include "engine/parse/parse-tree-private.h"
#include "engine/parse/survivors.h"

/* In `word+` with `word = alpha+`, every stretch of the input is a word in some reading. Only this
 * many of the places where a rule began are kept, so that the tree grows no faster than the input.
 */
#define SW_TREE_MAX_STARTS 15

typedef struct
{
  guint32 length;
  guint32 nodes[SW_TREE_MAX_STARTS]; /* ascending, so the first began earliest */
} SwTreeLevel;

typedef SW_VECTOR (SwTreeLevel) SwTreeLevels;

typedef struct
{
  guint32 first;
  guint32 depth;
} SwTreeStack;

typedef struct
{
  guint32 instance;    /* its node */
  guint32 first_stack; /* these go on to the next frame's, or to the end */
  guint32 first_level;
  guint32 token_start;
  gboolean is_scanner;
} SwTreeFrame;

/* A node that the edges of one transition open or close, and how many of them do. */
typedef struct
{
  guint32 node;
  guint32 use;
  guint32 key; /* for one that is opened: 0 if it stays open, else which empty match of its use */
  guint32 n_edges;
} SwTreeTally;

typedef struct
{
  const SwHistory *history;
  SwSurvivors survivors;
  SwParseNodes nodes;
  gboolean is_disordered; /* some nodes are not in preorder, or are to be dropped */
  gboolean is_partial;
  guint32 p;

  SW_VECTOR (SwTreeFrame) frames;
  SW_VECTOR (SwTreeStack) stacks;
  SwTreeLevels levels;

  /* For a transition with several edges. */
  SwTreeLevels stack;
  SW_VECTOR (SwTreeStack) next_stacks;
  SwTreeLevels next_levels;
  SW_VECTOR (SwTreeTally) opened;
  SW_VECTOR (SwTreeTally) closed;
} SwTreeBuilder;

/* Returns the number of a node that begins at p. */
guint32 sw_tree_builder_add_node (SwTreeBuilder *self, SwParseKind kind, guint32 use,
                                  guint32 parent);
/* Ends a node at p, by a move's word. Where an action has moved p back, that is where it began. */
void sw_tree_builder_close_node (SwTreeBuilder *self, SwParseNode *node, guint32 word);
/* Takes the innermost frame along one of the survivors' pruned transitions. */
void sw_tree_builder_follow (SwTreeBuilder *self, guint32 number);
/* Frees all but the nodes. */
void sw_tree_builder_clear (SwTreeBuilder *self);
