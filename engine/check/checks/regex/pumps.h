/* Finds where an NFA is exponentially ambiguous: a node from which two different paths read one
 * word, the *pump*, and both come back to that node. By Weber and Seidl, that is a cycle through
 * the diagonal of the NFA's product with itself. */
#pragma once

#include "engine/nfa/closure.h"

typedef SW_VECTOR (SwKey) SwWord;

typedef struct
{
  guint32 loop;  /* the site of the repeat that holds both paths */
  SwWord prefix; /* from the start to that node, less the pumps that it ends with */
  SwWord word;
  SwWord ending; /* from that node to the end */
} SwPump;

/* Of SwPump, the shortest first; a loop may have several. The context's keys must be classified,
 * and it must keep equal paths and tell rounds apart. Some are missing if its budget runs out. */
GArray *sw_find_pumps (const SwNfa *nfa);

static inline void
sw_word_append (SwWord *word, const SwWord *more)
{
  for (guint32 i = 0; i < more->length; i++)
    sw_vector_push (word, more->items[i]);
}
