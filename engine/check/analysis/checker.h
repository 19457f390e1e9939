/* What a check is given: the machine, the report to add to, and the shared analyses. Each analysis
 * has a header in this folder, and is computed when a check first asks for it. */
#pragma once

#include "engine/check/report/merge.h"
#include "engine/check/report/quote.h"
#include "engine/check/report/report.h"
#include "engine/host/control.h"

typedef enum
{
  /* What the compilation must have, or else the check is left out. */
  SW_NEEDS_GRAMMAR = 1 << 0, /* a tree of expressions: syntax.h */
  SW_NEEDS_ROWS = 1 << 1,    /* a tree of rows, of which the first that matches wins */
  SW_NEEDS_HOST_CODE = 1 << 2,
  SW_NEEDS_RAGEL = 1 << 3, /* Ragel's syntax, for its advice or for its generated code */
  SW_NEEDS_REGEX = 1 << 4, /* a regular expression, which other engines will run */
  /* The analyses that the check may ask for. */
  SW_NEEDS_REACH = 1 << 5, /* what runs can reach: witnesses.h */
  SW_NEEDS_CONTROL_FLOW = 1 << 6,
  SW_NEEDS_DEAD_PARTS = 1 << 7,
  SW_NEEDS_EXPLOSIONS = 1 << 8,
  SW_NEEDS_ORIGINS = 1 << 9,
  SW_NEEDS_LIVENESS = 1 << 10,
  SW_NEEDS_LIVE_STORES = 1 << 11,
  SW_NEEDS_PLAIN_PATHS = 1 << 12, /* with SW_NEEDS_REACH, for witnesses */
  /* Start conditions, as flex has them. It is also an analysis: lexer-rules.h. */
  SW_NEEDS_LEXER = 1 << 13,
  SW_NEEDS_NO_LEXER = 1 << 14,
  SW_NEEDS_CHART_RUNS = 1 << 15, /* so the compilation must have a statechart or a table */
} SwNeeds;

#define SW_N_NEEDS 16

typedef struct
{
  const SwCompilation *compilation;
  const SwMachine *machine;
  SwEffects *effects;
  SwControlSummary *control;
  gboolean has_actions; /* of the user's; if not, the machine is just a language */
  gboolean is_finished; /* the file runs the machine, and most of its actions have code */
  const SwCheckOptions *options;

  SwReport *report;
  SwCauses causes;
  SwQuoter quoter;

  /*< private >*/
  guint needs; /* SwNeeds of the check that is running */
  gpointer analyses[SW_N_NEEDS];
  GDestroyNotify destroys[SW_N_NEEDS];
} SwChecker;

void sw_checker_init (SwChecker *checker, SwReport *report, const SwCheckOptions *options);
void sw_checker_clear (SwChecker *checker);

/* For the analyses' own getters. Returns the result of compute, which is called only until it gives
 * one. The running check must have declared the need. */
gpointer sw_checker_get_analysis (SwChecker *checker, SwNeeds need,
                                  gpointer (*compute) (SwChecker *), GDestroyNotify destroy);

/* Whether a finding of this severity would be shown, and so is worth making. */
static inline gboolean
sw_checker_wants (const SwChecker *checker, SwSeverity severity)
{
  if (checker->options->errors_only)
    return severity == SW_SEVERITY_ERROR;
  return severity != SW_SEVERITY_NOTE || checker->options->with_notes;
}

static inline gboolean
sw_checker_is_cancelled (const SwChecker *checker)
{
  return g_cancellable_is_cancelled (checker->options->cancellable);
}

/* Whether Ragel has -G2 for the host language. */
static inline gboolean
sw_checker_has_goto_style (const SwChecker *checker)
{
  SwHost host = checker->machine->host;

  return host == SW_HOST_C || host == SW_HOST_D || host == SW_HOST_GO;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwChecker, sw_checker_clear)
