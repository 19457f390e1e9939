/* Where a run was rejected or ran out of input, in the words of its grammar. engine/parse finds
 * them. */
#pragma once

#include <glib.h>

/* One reading of the input up to there. Both lists are printable text, and end with NULL. */
typedef struct
{
  char **within;   /* the rules around the place, outermost first */
  char **expected; /* what may come there, as the grammar spells it: token, ':' */
} SwExpectation;

typedef struct
{
  SwExpectation *readings; /* in source order; there is at least one */
  guint n_readings;
} SwRejection;

void sw_rejection_free (SwRejection *rejection);
/* What any reading expects, each once. The caller frees the list, but not its strings. */
const char **sw_rejection_list_expected (const SwRejection *rejection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwRejection, sw_rejection_free)
