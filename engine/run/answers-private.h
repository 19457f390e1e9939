/* The fields of SwAnswers, and replies: answers that have been parsed for one choice of one
 * machine. */
#pragma once

#include "engine/host/eval/evaluator.h"
#include "engine/run/answers.h"

#define SW_ANSWER_OPEN "?"

typedef struct
{
  char *id;
  GPtrArray *items; /* never empty */
} SwAnswer;

struct SwAnswers
{
  GPtrArray *list;   /* of SwAnswer */
  GPtrArray *values; /* of "NAME=VALUE" */
  gboolean assumes_ok;
};

/* NULL if the id has none. The answers may be NULL. */
SwAnswer *sw_answers_find (const SwAnswers *answers, const char *id);
const char *sw_answer_get_item (const SwAnswer *answer, guint asking);

typedef enum
{
  SW_REPLY_OPEN,
  SW_REPLY_VALUE,
  SW_REPLY_RELATIVE, /* an offset, to be added to p */
} SwReplyKind;

typedef struct
{
  SwReplyKind kind;
  gint64 value;
  gboolean is_where_unknown; /* the answer began with SW_WHERE_UNKNOWN */
} SwReply;

/* A GArray of SwReply, one for each asking of a choice, of which the last repeats. It is never
 * empty. The answers may be NULL. */
GArray *sw_answers_resolve (const SwAnswers *answers, const SwEffects *effects, guint32 index);
/* Gives an evaluator the values. FALSE if one of them is not valid. The answers may be NULL. */
gboolean sw_answers_apply_values (const SwAnswers *answers, SwEvaluator *evaluator, GError **error);
