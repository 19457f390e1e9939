/* What the user has said about choices: the questions that a run asks where it cannot tell what
 * host code does. Each time that a run asks a choice is an *asking*, and each asking can have its
 * own answer.
 *
 * Answers are text under a choice's id, so they outlive an edit of the grammar. A run copies what
 * it needs when it is made. */
#pragma once

#include "engine/host/effects.h"

#define SW_WHERE_UNKNOWN "unknown:"

typedef struct SwAnswers SwAnswers;

SwAnswers *sw_answers_new (void);
SwAnswers *sw_answers_copy (const SwAnswers *answers);
void sw_answers_free (SwAnswers *answers);

/* Adds one "ID=ANSWER,ANSWER" as --assume takes it, in place of what that id had. The last item
 * repeats; the item "?" leaves an asking open. An offset with a sign is relative to p. The id "*"
 * stands for every other yes-or-no choice, and an action's name for each of its choices. An answer
 * overrides what the host code gives, unless it begins with SW_WHERE_UNKNOWN. */
gboolean sw_answers_assume (SwAnswers *answers, const char *assumption, GError **error);
/* Answers or changes one asking of a choice, from 0, as SwResult and SW_EVENT_ANSWER number them.
 * With always, the answer holds for all later askings too. NULL opens the asking again. */
void sw_answers_set (SwAnswers *answers, const char *id, guint asking, const char *text,
                     gboolean always);
void sw_answers_remove (SwAnswers *answers, const char *id);
/* Everything, as sw_answers_assume() takes it, in the order given. The caller frees it. */
GStrv sw_answers_list (const SwAnswers *answers);

/* Adds one "NAME=VALUE" as --set takes it: the value of a host variable, or of a call. */
gboolean sw_answers_set_value (SwAnswers *answers, const char *setting, GError **error);
void sw_answers_remove_value (SwAnswers *answers, const char *name);
/* Those, in the order given. The caller frees the list. */
GStrv sw_answers_list_values (const SwAnswers *answers);

/* Adds each item of --assume and of --set. Either list may be NULL. */
gboolean sw_answers_add (SwAnswers *answers, const char *const *assumptions,
                         const char *const *settings, GError **error);

/* Whether the user wants the rest answered, as --assume-ok does. A run takes no notice: whoever
 * starts one calls sw_assume_ok() first. The getter takes NULL. */
void sw_answers_set_assume_ok (SwAnswers *answers, gboolean assumes_ok);
gboolean sw_answers_get_assume_ok (const SwAnswers *answers);

/* Fails on an id that names no choice, on an answer that does not fit its choice, on a name that
 * the host code does not have, and on a value that is none. A run does not fail on those: it takes
 * them as not given. */
gboolean sw_answers_check (const SwAnswers *answers, const SwEffects *effects, GError **error);

/* A value as text: "yes", an entry's name, a state or an offset. The caller frees it. */
char *sw_answer_to_string (const SwEffects *effects, guint32 choice, gint64 value);

/* The answers that a switch can have, with commas between them. The caller frees the text. */
char *sw_choice_dup_options (const SwChoice *choice);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwAnswers, sw_answers_free)
