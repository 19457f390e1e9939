/* What a real program did, in the form that a run follows it. */
#pragma once

#include "engine/run/run.h"

/* Something that happened before a step, and that the step before it does not explain. */
typedef struct
{
  guint64 position;
  gint64 p;
  guint32 cs;
  gboolean is_eof; /* the step is one at the end of the file */
} SwTurn;

struct SwScript
{
  GByteArray *answers; /* to every asking in order; see sw_script_add_answer() */

  guint64 n_resumes;  /* how often the program entered the machine again after an fbreak */
  guint unclear_line; /* the first of a log that several edges lead to, or 0 */

  /* A recording also says where each step is. A log leaves that to the setup. */
  gboolean is_recording;
  guint32 start;
  guint64 n_steps;
  gboolean has_left;  /* the program left in the last step, as by an exception */
  GArray *turns;      /* of SwTurn, by position */
  GArray *boundaries; /* of gint64, the offsets where a new buffer began */
};

SwScript *sw_script_new (void);
void sw_script_add_answer (SwScript *script, gint64 value);
/* Reads the answer at *cursor and moves past it. FALSE if there are no more. */
gboolean sw_script_read_answer (const SwScript *script, gsize *cursor, gint64 *value);
