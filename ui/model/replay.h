/* The run of a project's machine on the user's input and answers, made again in the background
 * whenever one of them changes.
 *
 * Signals:
 *   "input-changed"  the input's source or the answers were set
 *   "effects-changed"  before "replaced", if the host code has been read anew
 *   "replaced"       there is a new timeline, or an error
 *   "scanned"        the timeline has grown, or reached its end */
#pragma once

#include "engine/run/timeline/timeline.h"
#include "engine/search/assume-ok.h"
#include "ui/model/input-source.h"
#include "ui/model/project.h"

#define SW_TYPE_REPLAY (sw_replay_get_type ())
G_DECLARE_FINAL_TYPE (SwReplay, sw_replay, SW, REPLAY, GObject)

SwReplay *sw_replay_new (SwProject *project);

const SwInputSource *sw_replay_get_source (SwReplay *self);
/* Copies it. */
void sw_replay_set_source (SwReplay *self, const SwInputSource *source);
/* Changes only where the input comes from. A log and a recording's instance go with the old one. */
void sw_replay_set_input (SwReplay *self, SwInputKind kind, const char *text);

/* The user's own, without those that are assumed. */
const SwAnswers *sw_replay_get_answers (SwReplay *self);
/* Copies them. NULL forgets all. */
void sw_replay_set_answers (SwReplay *self, const SwAnswers *answers);
/* Runs an input that the user did not give, such as a witness. The user's own input and answers
 * are kept, until the user gives another input or asks for them back. */
void sw_replay_lend (SwReplay *self, const SwInputSource *source, const SwAnswers *answers);
gboolean sw_replay_can_take_back (SwReplay *self);
void sw_replay_take_back (SwReplay *self);
/* Enters the machine once more after the fbreak, return or goto that ended the run. */
void sw_replay_resume (SwReplay *self);
/* From now on runs start at this entry point or state in place of the project's, unless NULL. */
void sw_replay_set_entry (SwReplay *self, const char *entry);
const char *sw_replay_get_entry (SwReplay *self);

/* NULL until the project has a machine. For a moment after a compile it is still that of the
 * compilation before, so read indices with the two functions below. */
SwTimeline *sw_replay_get_timeline (SwReplay *self);
SwCompilation *sw_replay_get_compilation (SwReplay *self);
/* The timeline's machine, which has origins once they are ready. */
SwMachine *sw_replay_get_machine (SwReplay *self);
/* What its actions do, or NULL. */
const SwEffects *sw_replay_get_effects (SwReplay *self);
/* NULL until the scan has reached the end. */
const SwResult *sw_replay_get_result (SwReplay *self);
/* Whether the input could not be read. The timeline is then that of an earlier input, or of an
 * empty one, and must not pass for this one's. */
gboolean sw_replay_lacks_input (SwReplay *self);
/* The result to show as the input's: NULL in that case too. */
const SwResult *sw_replay_get_verdict (SwReplay *self);
/* Why the input or its log could not be read, or NULL. */
const GError *sw_replay_get_error (SwReplay *self);
/* What Assume the Checks Pass found for the timeline, or NULL. */
const SwAssumed *sw_replay_get_assumed (SwReplay *self);
/* What was opened; a recording's details are here. */
const SwOpenInput *sw_replay_get_opened (SwReplay *self);

/* Whether a new timeline is on its way. */
gboolean sw_replay_is_opening (SwReplay *self);
gboolean sw_replay_is_scanning (SwReplay *self);
/* Stops opening and scanning. What is scanned stays. */
void sw_replay_cancel (SwReplay *self);
/* Scans on after that. */
void sw_replay_scan (SwReplay *self);
