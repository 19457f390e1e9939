/* Compares two machines by their runs and their code, and lists the changes from the first to the
 * second: each with an input that shows it, and the place that is responsible. Each array of two
 * has an item for each side. */
#pragma once

#include "engine/compile/compile.h"
#include "engine/diff/edits/edits.h"
#include "engine/search/witness.h"

#include <gio/gio.h>

typedef enum
{
  SW_DIFF_EQUAL,   /* from every entry point, on every input, whatever host code answers */
  SW_DIFF_VERDICT, /* they give a witness other verdicts, or reject it at other positions */
  SW_DIFF_ACTIONS, /* they run other actions on it, or at other positions, or on other tokens */
  SW_DIFF_CODE,    /* their runs are alike, but not their code; see SwDiffSubject */
  SW_DIFF_UNKNOWN, /* no difference was found, but not every input was tried */
} SwDiffKind;

typedef enum
{
  SW_CHANGE_NOW_ACCEPTED, /* only the second machine accepts the witness */
  SW_CHANGE_NOW_REJECTED, /* only the first does */
  /* Neither does, but they fail in other ways. It is listed only if no accepted input differs. */
  SW_CHANGE_FAILURE,
  SW_CHANGE_ACTIONS,
  SW_CHANGE_CODE,
  SW_N_CHANGE_KINDS
} SwChangeKind;

/* What is not the same in SW_CHANGE_CODE. Only the first two can have a witness. */
typedef enum
{
  SW_SUBJECT_ACTION,
  SW_SUBJECT_CONDITION,
  SW_SUBJECT_STATEMENT, /* getkey, prepush, postpop, access, variable, alphtype, export or write */
  SW_SUBJECT_FUNCTION,  /* the host's, which holds `write exec` */
  SW_SUBJECT_ENTRY,     /* one side lacks it */
} SwDiffSubject;

typedef struct
{
  SwDiffSubject subject;
  char *name;       /* "emit", "{ n++; }", "getkey", "variable p" */
  char *definition; /* the macro, function or constant that holds the change, or NULL */
  SwSpan places[2]; /* no source if that side lacks it, or it has no place */
  guint owner;      /* the side that has the entry point */
  guint n_others;   /* how many more actions and conditions use that definition */
} SwCodeChange;

/* One side's run on a change's witness. Its words are translated and printable, not markup. */
typedef struct
{
  SwWitness *witness; /* in this side's keys; NULL on both sides if no input shows the change */
  char *entry;        /* where it starts, as --entry takes it; NULL for the side's start */
  SwVerdict verdict;
  gint64 end;           /* p after the run */
  GStrv actions;        /* all that it runs: "emit@3"; NULL where plain verdicts differ */
  gint64 token_start;   /* ts where the runs part, if only that differs; else 0 */
  guint64 position;     /* just after the step where the runs part, as a timeline counts */
  char *step;           /* what it does in that step: "runs mark", "fails on '='" */
  char *recovery;       /* if it fails and an error action takes it on: where, and how; else NULL */
  gboolean lacks_event; /* the witness has an event that this side cannot be given */
  gboolean recovers_in_step; /* that is in the step where the runs part */
} SwChangeRun;

typedef struct
{
  SwChangeKind kind;
  SwChangeRun runs[2];
  SwSpelling spelling; /* of the witness */
  SwSpelling as_text;  /* the same, as sw_spell_keys_as_text() has it */
  gboolean resumes;    /* the runs go on after each fbreak */
  guint parts_at;      /* the position in the witness at which they part */

  /* What is responsible. The rule is a definition, or a table's state; NULL where code is,
   * and if none is known. The second place has a source, unless the change is to code that the
   * second side lacks. */
  char *rule;
  SwSpan places[2];
  const SwExpr *exprs[2]; /* at those places, as in SwDiffEdit; NULL outside expressions */
  SwCodeChange code;      /* for SW_CHANGE_CODE, and where edited code steers the runs apart */
  gconstpointer cause; /* equal in changes that have one rule, pattern or piece of code to blame */

  /*< private >*/
  guint evidence;
  guint n_more_alike; /* how many others of its kind and cause to list, which part at other keys */
} SwChange;

typedef struct
{
  SwCompilation *compilation; /* with a machine */
  gboolean has_entry; /* the user chose its start. If either has, no other start is compared. */
} SwDiffSide;

/* All zeroes gives the defaults. */
typedef struct
{
  gboolean no_eof; /* as --no-eof */
  gboolean resume; /* as --resume. Without it, runs are compared both ways. */
  /* Find only one change of each kind, and not what is responsible. That is enough for
   * sw_diff_has_change(). */
  gboolean is_quick;
  guint64 budget; /* as in SwExploreOptions; the default takes some tenths of a second */
  /* What a wide alphabet makes of the bytes that the other machine reads: SW_ENCODING_SIGNED_BYTES,
   * or else SW_ENCODING_BYTES. */
  SwEncoding encoding;
  /* The include folders that both sides were compiled with. Ends with NULL; may be NULL. */
  const char *const *shared_folders;
  GCancellable *cancellable;
} SwDiffOptions;

typedef struct
{
  SwDiffKind kind;                /* that of the first change, if there is one */
  SwCompilation *compilations[2]; /* references, for the places */
  /* Of SwChange: those of the verdict, then of actions, then of code; the shortest witness first.
   */
  GPtrArray *changes;
  GArray *edits; /* of SwDiffEdit; empty if the machines are equal, or with is_quick */
  /* Of guint32, ascending: the edges that have no like edge in the other machine, where the same
   * input leads to both of their states, and those that only such edges lead to. */
  GArray *edges[2];
  /* Sentences that say what was not compared, or NULL if it does not matter. */
  char *caveat;
  char *general_caveat; /* the same, less what is only about the first change's answers */
  guint depth; /* every input up to this length was compared; G_MAXUINT if there is no bound */

  gboolean is_of_acceptance; /* nothing else was compared, since the notations differ */

  /*< private >*/
  gboolean is_open[SW_N_CHANGE_KINDS]; /* an input that was not tried may show one */
} SwDiff;

/* Whether it is better compiled to reject what is unmatched. A machine that ignores events accepts
 * every input, so that only its actions could differ. */
gboolean sw_diff_wants_rejection (const SwCompilation *compilation);

/* Fails if cancelled, if no input can be given to both machines, or if a shared folder gave one
 * side an included file in place of its own. */
SwDiff *sw_diff (const SwDiffSide *first, const SwDiffSide *second, const SwDiffOptions *options,
                 GError **error);
void sw_diff_free (SwDiff *diff);

/* The change of a kind with the shortest witness, or NULL. With SW_N_CHANGE_KINDS, of any kind. */
const SwChange *sw_diff_find_change (const SwDiff *diff, SwChangeKind kind);

typedef enum
{
  SW_DIFF_NO, /* proved */
  SW_DIFF_YES,
  SW_DIFF_MAYBE, /* none was found, but not every input was tried */
} SwDiffAnswer;

/* The machines accept the same input if this is SW_DIFF_NO for SW_CHANGE_NOW_ACCEPTED and for
 * SW_CHANGE_NOW_REJECTED. For SW_CHANGE_ACTIONS it means that they run the same actions on each
 * input that both accept. */
SwDiffAnswer sw_diff_has_change (const SwDiff *diff, SwChangeKind kind);

/* Whether a witness has an answer that goes against what the host code gives. */
gboolean sw_change_overrides_code (const SwChange *change);

/* "now-accepted" and so on, in every locale. */
const char *sw_change_kind_get_id (SwChangeKind kind);

/* These give translated text that is printable, not markup, and that the caller frees. */

/* A change in one line, without its place: Now rejected: “11x”, in the rule “cut” */
char *sw_change_dup_title (const SwChange *change);
/* The two parts of that: Now rejected: “11x”, and: the rule “cut”. The second may be NULL. */
char *sw_change_dup_heading (const SwChange *change);
char *sw_change_dup_culprit (const SwChange *change);
/* A change in one or two sentences. The names are those that the user knows the machines by. */
char *sw_change_describe (const SwChange *change, const char *first_name, const char *second_name);
/* The same for the first change, or else that there is none; without the caveat. */
char *sw_diff_describe (const SwDiff *diff, const char *first_name, const char *second_name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SwDiff, sw_diff_free)
