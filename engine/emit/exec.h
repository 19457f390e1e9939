/* The code that runs a machine, as `write exec` gives it: what its printers share.
 *
 * Templates reach the program's variables as $p, $pe, $eof, $cs, $top, $stack, $act, $ts and $te,
 * the current key as $key, and the value of an unset ts as $none. */
#pragma once

#include "engine/emit/action-lists.h"
#include "engine/emit/lower.h"
#include "engine/emit/stand-in.h"
#include "engine/emit/writer.h"
#include "engine/machine/recording-format.h"

typedef enum
{
  SW_PHASE_FROM_STATE,
  SW_PHASE_TRANSITION,
  SW_PHASE_TO_STATE,
  SW_PHASE_EOF,
  SW_N_PHASES
} SwPhase;

/* Where an action is written. */
typedef struct
{
  SwPhase phase;
  /* Only where cs lags behind, as under -G2: the state that it would hold, and whether it holds
   * that after all, for the sake of an fnext. */
  guint32 state;
  gboolean is_cs_set;
} SwSite;

/* How a language spells the statements inside actions. Each is a template. */
typedef struct
{
  const char *begin; /* several statements as one */
  const char *end;
  const char *hold;
  const char *advance;
  const char *push; /* with the state in $pushed */
  const char *pop;
  const char *if_no_match;
  const char *if_pattern; /* with its number in $pattern */
  const char *else_if_pattern;
  const char *end_patterns;
  const char *end_if;
} SwSyntax;

typedef struct SwExec SwExec;
typedef struct SwHostJumps SwHostJumps;

struct SwExec
{
  SwWriter *writer;
  const SwMachine *machine;
  const SwLowered *lowered;
  const SwSyntax *syntax;
  SwCodeStyle style;
  gboolean has_no_end;       /* noend */
  gboolean records;          /* --record, with the call's opening in $record and p in $position */
  gboolean keeps_source;     /* some action has fcurs */
  const char *record_unread; /* a template that records what p passed over; it has $has_failed */
  const char *record_late_enter; /* one that begins a call that a goto came into, or NULL */
  SwHostJumps *host_jumps;       /* or NULL */

  /* Set by whoever supplies the actions. A condition is written as an expression. */
  gboolean has_host_code; /* rather than calls of our own, which may be written again */
  void (*write_user_action) (SwExec *exec, const SwSite *site, guint32 action);
  void (*write_condition) (SwExec *exec, guint32 action);
  const SwCode *prepush;
  const SwCode *postpop;
  gconstpointer user_data;

  /* Set by the printer. They leave the actions: for a state, which is SW_NONE if only cs tells it,
   * or out of the machine. */
  void (*write_jump) (SwExec *exec, const SwSite *site, guint32 state);
  void (*write_exit) (SwExec *exec, const SwSite *site);
};

/* Whether cs is stored only when the machine stops, rather than before each action. */
static inline gboolean
sw_exec_has_lazy_cs (const SwExec *exec)
{
  return exec->style == SW_CODE_STYLE_G2;
}

/* Whether Ragel's code would loop over a list's actions, so that the host's break and continue act
 * on that loop. */
static inline gboolean
sw_exec_loops_over_actions (const SwExec *exec)
{
  return exec->style == SW_CODE_STYLE_T0 || exec->style == SW_CODE_STYLE_F0
         || exec->style == SW_CODE_STYLE_G0;
}

static inline gboolean
sw_exec_reads_eof (const SwExec *exec)
{
  return exec->lowered->has_eof_actions || exec->lowered->has_eof_moves;
}

/* Writes an action of any kind as whole lines. */
void sw_exec_write_action (SwExec *exec, const SwSite *site, guint32 index);
/* Writes fnext, fgoto, fcall, fret or fbreak, or any other piece of host code. */
void sw_exec_write_piece (SwExec *exec, const SwSite *site, const SwPiece *piece);
void sw_exec_write_code (SwExec *exec, const SwSite *site, const SwCode *code);
/* The callbacks for actions and conditions that are the file's own host code. */
void sw_exec_write_host_action (SwExec *exec, const SwSite *site, guint32 action);
void sw_exec_write_host_condition (SwExec *exec, guint32 action);

/* Writes lines that evaluate a set of conditions into _sw_outcome. */
void sw_exec_write_conditions (SwExec *exec, guint32 conditions);
/* Writes a line that records a step, the end of the file or the exit, if the code records. */
void sw_exec_write_event (SwExec *exec, SwRecordTag tag, const char *state, gboolean reads_key);
