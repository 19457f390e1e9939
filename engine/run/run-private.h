/* The insides of a run, for the timeline and for the fast way through an input. */
#pragma once

#include "engine/host/eval/evaluator.h"
#include "engine/input/input-private.h"
#include "engine/run/answers-private.h"
#include "engine/run/script.h"

/* All that changes as a run goes on. All zeroes is safe to clear, and to copy to. */
typedef struct
{
  SwConfig config;
  guint64 position;
  guint32 last_state;
  gint64 last_p;
  guint64 n_resumes;

  guint *askings; /* how often each choice has been answered; NULL until one has */
  gsize script_cursor;
  guint script_turn;
  gboolean rests_on_answers;
  gboolean overrides_code;
  GArray *unless; /* shared between states, and so never changed in place */

  /* Every cycle has a stall: a step that moves p back, or that leaves it alone for the second time
   * running. Brent's method compares the configuration after each with an earlier one, the lap. */
  gint64 highest;   /* the furthest p where a stall began */
  guint64 n_stalls; /* since that grew */
  SwConfig lap;
  guint64 lap_position;
  gboolean has_decided; /* the host's variables have decided a choice since the lap */

  gint64 lowest; /* no stall has led further back since the owner last set this */
} SwRunState;

void sw_run_state_copy (SwRunState *target, const SwRunState *source, const SwEffects *effects);
void sw_run_state_clear (SwRunState *state);

typedef struct SwSprinter SwSprinter;

/* Whether a step must be taken with sw_run_step(). Its offsets mean nothing. */
typedef gboolean (*SwStepFilter) (const SwStep *step, gpointer user_data);

/* May fill in a reply that the user has left open. If it is not needed, the code may yet decide,
 * and a reply overrides that. */
typedef void (*SwReplyFunc) (guint32 choice, guint asking, gboolean is_needed, SwReply *reply,
                             gpointer user_data);

struct SwRun
{
  SwRunSetup setup; /* owns all that it points to */
  SwLimits limits;
  const SwMachine *machine;
  SwStepper *stepper;
  SwWindow window;
  GPtrArray *replies; /* for each choice that has been asked, from sw_answers_resolve() */
  SwRunState state;
  gboolean follows_caller;
  SwBounds bounds; /* as the caller leaves them; all zeroes if it moves neither */
  gboolean has_ended;

  SwResult result;

  SwStepFilter filter; /* may be set before the first sprint */
  gpointer filter_data;
  SwSprinter *sprinter;

  SwReplyFunc guess; /* may be set */
  gpointer guess_data;
};

/* Takes references and copies. The limits are copied to where the second argument points. */
void sw_run_setup_copy (SwRunSetup *target, SwLimits *limits, const SwRunSetup *source);

/* Puts the run where it, or another of the same setup, once was. */
void sw_run_restore (SwRun *run, const SwRunState *state);
/* Goes on to a position, or until the run ends, as fast as it can. */
void sw_run_advance (SwRun *run, guint64 position);

/* run-entry.c, for a run that follows its caller. */

/* Sets cs, p, pe and eof, as far as they are known. */
void sw_run_enter (SwRun *run);

/* For any run that is ending. */
void sw_run_report_entry (const SwRun *run, SwResult *result);

/* run-answers.c */

/* Makes the run the stepper's source of answers, and gives that an evaluator if it needs one. */
void sw_run_connect_answers (SwRun *run);
/* How often a choice has been asked, whether or not it had an answer. */
guint sw_run_get_asking (const SwRun *run, guint32 choice);
/* The reply to the next asking, and whether every later one gets the same. */
SwReply sw_run_get_reply (SwRun *run, guint32 choice, gboolean *is_settled);
/* Whether the user has answered any asking of it. */
gboolean sw_run_has_replies (SwRun *run, guint32 choice);
void sw_run_count_asking (SwRun *run, guint32 choice);
/* For after the state has been replaced. */
void sw_run_restore_answers (SwRun *run);
/* Takes in what the evaluator noted in the last step. */
void sw_run_note_evaluation (SwRun *run);

/* sprint.c and sprint-table.c */

/* Takes steps without reporting them, up to a position or the first that needs sw_run_step(). */
void sw_run_sprint (SwRun *run, guint64 position);
void sw_sprinter_free (SwSprinter *sprinter);

/* result.c */

/* Ends the run where it is. */
void sw_run_end (SwRun *run, SwStop stop);
void sw_result_clear (SwResult *result);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwRunState, sw_run_state_clear)
