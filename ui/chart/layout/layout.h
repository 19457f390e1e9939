/* Boxes in columns, and ties between boxes of neighbouring columns. Graphviz orders each column so
 * that few ties cross, and then the boxes get the heights that keep ties most level. There is no
 * text here, so Graphviz loads no font and parses nothing of the user's. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  guint32 column;
  guint32 above; /* how far it reaches from where its ties meet it, with the space around it */
  guint32 below;
} SwBox;

typedef struct
{
  guint32 left; /* boxes */
  guint32 right;
  guint32 weight;
} SwTie;

typedef struct
{
  GArray *boxes;  /* of SwBox */
  GArray *ties;   /* of SwTie */
  guint32 *order; /* Graphviz's answer: each box's place in its column; NULL until then */
  double *y;      /* where each box's ties meet it; NULL until the heights are found */
} SwLayout;

SwLayout *sw_layout_new (void);
void sw_layout_free (SwLayout *layout);
guint32 sw_layout_add_box (SwLayout *layout, guint32 column, double above, double below);
void sw_layout_add_tie (SwLayout *layout, guint32 left, guint32 right, guint32 weight);

/* Tries the order in which a breadth-first search meets the boxes. FALSE if ties cross. */
gboolean sw_layout_solve_if_plain (SwLayout *layout);
/* Runs Graphviz in this process, which only one thread may do. */
gboolean sw_layout_solve (SwLayout *layout, GError **error);
/* Runs `HELPER layout` and waits for it. Cancelling ends it. */
gboolean sw_layout_solve_in_child (SwLayout *layout, const char *helper, GCancellable *cancellable,
                                   GError **error);
/* The child's side: from the bytes of a question to those of its answer. */
GBytes *sw_layout_answer (GBytes *question, GError **error);

/* Once it is solved. Boxes that no ties join have nothing to do with each other's heights, and
 * must not share a column. */
void sw_layout_find_heights (SwLayout *layout);

/* The two forms that travel between the processes. */
GBytes *sw_layout_write_question (const SwLayout *layout);
SwLayout *sw_layout_read_question (GBytes *question, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwLayout, sw_layout_free)
