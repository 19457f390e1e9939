/* The question that Graphviz answers: given boxes in columns, and ties between boxes of
 * neighbouring columns, at what height does each box go so that ties are short and seldom cross? It
 * holds no text, so Graphviz loads no font and parses nothing of the user's. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  guint32 column;
  guint32 height; /* with the space that it keeps around it */
} SwBox;

typedef struct
{
  guint32 left; /* boxes */
  guint32 right;
  guint32 weight;
} SwTie;

typedef struct
{
  GArray *boxes; /* of SwBox */
  GArray *ties;  /* of SwTie */
  double *y;     /* the answer: the middle of each box; NULL until then */
} SwLayout;

SwLayout *sw_layout_new (void);
void sw_layout_free (SwLayout *layout);
guint32 sw_layout_add_box (SwLayout *layout, guint32 column, double height);
void sw_layout_add_tie (SwLayout *layout, guint32 left, guint32 right, guint32 weight);

/* Runs Graphviz in this process, which only one thread may do. */
gboolean sw_layout_solve (SwLayout *layout, GError **error);
/* Runs `HELPER layout` and waits for it. Cancelling ends it. */
gboolean sw_layout_solve_in_child (SwLayout *layout, const char *helper, GCancellable *cancellable,
                                   GError **error);
/* The child's side: from the bytes of a question to those of its answer. */
GBytes *sw_layout_answer (GBytes *question, GError **error);

/* Straightens ties where there is room, and moves boxes apart until none overlaps another,
 * whatever the answer was. The top of the highest box ends up at 0. */
void sw_layout_settle (SwLayout *layout);

/* The two forms that travel between the processes. */
GBytes *sw_layout_write_question (const SwLayout *layout);
SwLayout *sw_layout_read_question (GBytes *question, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwLayout, sw_layout_free)
