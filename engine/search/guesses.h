/* Guesses: answers that a search makes up for a run. */
#pragma once

#include "engine/run/answers-private.h"
#include "engine/run/run.h"

/* An item of a linked list, the latest first. It holds from one asking of its choice until the next
 * guess about that choice. */
typedef struct SwGuess SwGuess;
struct SwGuess
{
  const SwGuess *previous;
  guint32 choice;
  guint asking;
  gint64 value; /* an offset is relative to p */
  gint64 p;
  SwSpan span;
};

/* The answer that one asking of a choice got. */
typedef struct
{
  guint32 choice;
  guint asking;
  gint64 value;       /* an offset is relative to p */
  gboolean overrides; /* it goes against what the host code gives */
} SwGivenAnswer;

/* The statement that asks a choice for an offset, or NULL. */
const SwEffect *sw_find_asking_move (const SwEffects *effects, guint32 choice);
/* The offset, from p, with which that statement changes nothing. */
gint64 sw_get_idle_offset (const SwEffects *effects, guint32 choice);
/* The values that are worth a try, as gint64, the likeliest first. The caller frees the array. */
GArray *sw_list_guesses (const SwEffects *effects, guint32 index, const SwConfig *config);

SwReply sw_guess_get_reply (const SwEffects *effects, guint32 choice, gint64 value);
/* As --assume takes it. The caller frees the text. */
char *sw_guess_to_string (const SwEffects *effects, guint32 choice, gint64 value);
/* The same for all answers of a run, which it sorts by choice. n_askings says how often the run
 * came to each choice. */
GStrv sw_spell_answers (const SwEffects *effects, SwGivenAnswer *given, guint32 n,
                        const guint *n_askings);
