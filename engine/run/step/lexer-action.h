/* A lexer's action while it runs. perform-lexer.c says which actions run when, as flex's code does,
 * and perform-sites.c performs what is in them (engine/host/sites.h). */
#pragma once

#include "engine/run/step/step-private.h"

typedef enum
{
  SW_ENDS_PLAINLY,
  SW_ENDS_PERHAPS_BY_RETURN,
  SW_ENDS_BY_RETURN,
  SW_ENDS_BY_REJECT,
  SW_ENDS_BY_TERMINATE,
  SW_ENDS_THE_STEP, /* the configuration or the step says why */
} SwActionEnd;

typedef struct
{
  SwStepper *stepper;
  gint64 text; /* yytext is [text, text_end); SW_NO_OFFSET outside a token */
  gint64 text_end;
  const SwKey *keys; /* those of yytext, if any were put back; else NULL */
  gint64 next;       /* the offset to read next */

  /*< private >*/
  guint32 action;
  SwActionEnd end;
  SwEvaluator *evaluator; /* that is at work, or NULL */
  gint64 overwritten;     /* unput() has changed yytext from here on */
  gboolean has_input;
  gboolean has_unput;
  gboolean has_more;
  gboolean has_tested;
  gboolean has_popped_buffer;
  const SwSite *switcher; /* the first that turned to another input, or NULL */
  const SwSite *terminator;
  guint32 input_event; /* that the next input() may add to, or SW_NONE */
  guint n_visits;      /* that asked, or read at the end of the input */
} SwLexerRun;

static inline SwLexerRun
sw_lexer_run_at (SwStepper *stepper, gint64 text, gint64 next)
{
  return (SwLexerRun){ stepper, text, next, .next = next, .overwritten = G_MAXINT64 };
}

/* A key as the scanner sees it. FALSE past the end, and where it is not known. */
gboolean sw_stepper_read_key (SwStepper *stepper, gint64 offset, SwKey *key);
/* The action may be SW_NONE. Leaves the configuration's p alone, unless it asks. */
SwActionEnd sw_lexer_run_perform (SwLexerRun *run, guint32 action);
/* Evaluates the prologue for its variables only. */
void sw_stepper_pass_prologue (SwStepper *stepper);
