/* Answers in the form that a run looks them up in. */
#pragma once

#include "engine/run/answers.h"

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
} SwReply;

/* A GArray of SwReply, one for each asking of a choice, of which the last repeats. It is never
 * empty. The answers may be NULL. */
GArray *sw_answers_resolve (const SwAnswers *answers, const SwEffects *effects, guint32 index);
