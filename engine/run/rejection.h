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

/* These append for people. The rules that all readings are within: request › header. */
void sw_rejection_describe_place (GString *out, const SwRejection *rejection);
/* token or ':'. It is empty if nothing may come. */
void sw_rejection_describe_expected (GString *out, const SwRejection *rejection, gboolean may_end);
/* The rules just inside that place which only some readings are in: path or query. May be empty. */
void sw_rejection_describe_branches (GString *out, const SwRejection *rejection);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwRejection, sw_rejection_free)
