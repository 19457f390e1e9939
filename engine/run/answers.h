/* What the user has said about choices. Answers are text under a choice's id, so they outlive an
 * edit of the grammar. A run copies what it needs when it is made. */
#pragma once

#include "engine/machine/effects.h"

typedef struct SwAnswers SwAnswers;

SwAnswers *sw_answers_new (void);
SwAnswers *sw_answers_copy (const SwAnswers *answers);
void sw_answers_free (SwAnswers *answers);

/* Adds one "ID=ANSWER,ANSWER" as --assume takes it, in place of what that id had. The last item
 * repeats; the item "?" leaves an asking open. An offset with a sign is relative to p. The id "*"
 * stands for every other yes-or-no choice, and an action's name for each of its choices. */
gboolean sw_answers_assume (SwAnswers *answers, const char *assumption, GError **error);
/* Answers or changes one asking of a choice, from 0, as SwResult and SW_EVENT_ANSWER number them.
 * With always, the answer holds for all later askings too. NULL opens the asking again. */
void sw_answers_set (SwAnswers *answers, const char *id, guint asking, const char *text,
                     gboolean always);
void sw_answers_remove (SwAnswers *answers, const char *id);
/* Everything, as sw_answers_assume() takes it, in the order given. The caller frees it. */
GStrv sw_answers_list (const SwAnswers *answers);

/* Fails on an id that names no choice, and on an answer that does not fit its choice. A run does
 * not fail on those: it takes them as not given. */
gboolean sw_answers_check (const SwAnswers *answers, const SwEffects *effects, GError **error);

/* A value as an answer's text: "yes", an entry's name, a state or an offset. The caller frees it.
 */
char *sw_answer_to_string (const SwEffects *effects, guint32 choice, gint64 value);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwAnswers, sw_answers_free)
