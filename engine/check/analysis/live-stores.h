/* The variables of engine/host/summary/stores.h whose values some run from a place may still read:
 * in an action, in a condition, or in the program once the input is accepted. liveness.h asks only
 * about actions, which is too little to call a store lost. A run that fails reads nothing more. */
#pragma once

#include "engine/check/analysis/checker.h"
#include "engine/host/summary/stores.h"

typedef struct
{
  const SwMachine *machine;
  SwStores *stores;
  guint64 *states; /* what is live before each reads a key; NULL if that is not known */
} SwLiveStores;

const SwLiveStores *sw_checker_get_live_stores (SwChecker *checker);

/* What is live once an edge's actions have run. */
guint64 sw_live_stores_after_edge (const SwLiveStores *self, guint32 edge);
/* What is live before the items of a list from one on, given what is after the list. */
guint64 sw_live_stores_before_list (const SwLiveStores *self, guint32 list, guint32 first,
                                    guint64 live);
/* The same for the statements of an action. */
guint64 sw_live_stores_before_action (const SwLiveStores *self, guint32 action, guint32 first,
                                      guint64 live);
