/* What the files that turn host code into effects share. */
#pragma once

#include "engine/machine/effects-statements.h"
#include "engine/machine/effects-writes.h"
#include "engine/machine/effects.h"

typedef struct
{
  SwHostLexer lexer;
  const SwMachine *machine;
  GHashTable *written;     /* the names that some action assigns */
  GHashTable *mark_of;     /* from a name to its mark, plus one */
  GArray *marks;           /* of SwMark */
  GPtrArray *mark_origins; /* the name that a mark counts from, as in p - buffer; or NULL */
  GHashTable *summaries;   /* from a function's body to a GArray of the SwEffect that it may have */
  GArray *choices;         /* of SwChoice, without ids */
  guint32 action;          /* the one being read */
} SwHostReader;

/* effects-places.c */

/* Fills in written and the marks from the SwHostWrite of all actions. */
void sw_host_reader_find_marks (SwHostReader *reader, const GArray *writes);
/* SW_NONE if the token is no mark. */
guint32 sw_host_reader_get_mark (const SwHostReader *reader, const SwHostToken *token);
/* The position that an expression gives. */
SwPlace sw_host_reader_read_place (const SwHostReader *reader, SwHostTokens tokens);
/* The position that a write to p, ts, te or a mark leaves in it. */
SwPlace sw_host_reader_read_write (const SwHostReader *reader, const SwHostWrite *write);
/* Appends an SW_EFFECT_CAPTURE for each stretch of the input that the tokens name. */
void sw_host_reader_add_captures (const SwHostReader *reader, SwHostTokens tokens, GArray *effects);

/* effects-control.c */

/* Appends the effects of an action's statements, and adds its choices to the reader. */
void sw_host_reader_add_effects (SwHostReader *reader, SwHostTokens action,
                                 const SwHostStatement *statements, GArray *effects);

/* effects-simple.c */

/* The same for one statement that holds no other. In a loop, it may run any number of times. */
void sw_host_reader_add_simple (SwHostReader *reader, SwHostTokens tokens, gboolean is_in_loop,
                                GArray *effects);
/* Fills in the effect of a write. FALSE if the machine does not care about its target. */
gboolean sw_host_reader_read_effect (const SwHostReader *reader, const SwHostWrite *write,
                                     SwEffect *effect);
/* Appends what is known of effects that do not steer and may or may not run. */
void sw_effects_add_uncertain (GArray *effects, const GArray *uncertain);
/* The format has one %s, for the code. */
guint32 sw_host_reader_add_choice (SwHostReader *reader, SwChoiceKind kind, SwSpan span,
                                   const char *format);
/* Gives the choice that was added last its test, or the opposite of that. */
void sw_host_reader_set_test (SwHostReader *reader, SwHostTokens test, gboolean is_negated);
/* Appends a branch around the body. */
void sw_host_reader_add_branch (SwHostReader *reader, SwSpan span, const char *format,
                                const GArray *body, GArray *effects);
gboolean sw_effect_steers (const SwEffect *effect);

static inline GArray *
sw_effect_array_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (SwEffect));
}

static inline SwEffect
sw_effect_make (SwEffectKind kind, SwSpan span)
{
  return (SwEffect){ kind, span, .mark = SW_NONE, .state = SW_NONE, .choice = SW_NONE };
}

/* effects-calls.c */

/* Appends the SwHostWrite of each function that the tokens call and that is not in seen yet. */
void sw_host_reader_add_called_writes (SwHostReader *reader, SwHostTokens tokens, GHashTable *seen,
                                       GArray *writes);
/* The SwEffect that a call may have, without choices. The reader owns them. */
const GArray *sw_host_reader_summarise (SwHostReader *reader, const SwHostTokens *body);

/* effects-variables.c */

/* Fills in reads, resets, writes and only_stores_position. */
void sw_host_reader_list_variables (SwHostReader *reader, SwHostTokens tokens,
                                    const SwHostStatement *statements, SwActionEffects *action);
