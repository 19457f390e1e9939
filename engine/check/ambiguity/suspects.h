/* The pairs of hops that a check collects from all turns, to examine one of each kind. */
#pragma once

#include "engine/check/nfa/threads.h"

/* Two hops of one turn that may make a finding, and what else tells it from others. */
typedef struct
{
  guint32 cost;
  guint32 hops[2];
  guint32 detail;
} SwSuspect;

/* Of suspects that part by the same moves and end with the same moves, it keeps the cheapest. */
typedef struct
{
  SW_VECTOR (SwSuspect) list;
  gboolean is_cut_short; /* some turn or suspect was left out */

  /*< private >*/
  SwInterner kinds;
  struct SwFork *forks; /* a cache of where pairs of threads parted */
  guint32 n_turns;
  guint32 n_given;
  gint64 reserve;
} SwSuspects;

void sw_suspects_add (SwSuspects *suspects, const SwThreads *threads, SwSuspect suspect);
/* Gives each turn in order, until the budget is down to what examining the suspects may need. */
const SwTurn *sw_suspects_next_turn (SwSuspects *suspects, const SwThreads *threads);
/* Gives each suspect, the cheapest first, while the budget lasts. None may be added afterwards. */
const SwSuspect *sw_suspects_next (SwSuspects *suspects, const SwThreads *threads);
void sw_suspects_clear (SwSuspects *suspects);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwSuspects, sw_suspects_clear)
