/* What a build remembers in order to retrace Ragel's bookkeeping. ragel-order/retrace.h explains
 * it. It is declared here because making or copying a state or an edge has to update it. */
#pragma once

#include <glib.h>

typedef struct
{
  gboolean is_retracing;
  gboolean must_restart;         /* a fast build has met a case that needs retracing */
  gboolean copies_differ;        /* sw_attrs_copy() may change something, so it cannot be skipped */
  guint32 clock;                 /* ticks whenever a state is allocated or gets new edges */
  gboolean records_attach_times; /* worth its cost only with epsilon transitions */

  /* See aliasing.h. */
  GHashTable *alias_writes; /* from an alias to the priorities last written through it */
  guint32 n_alias_writes;
  /* See sw_operate_and_check_order(). */
  gboolean has_three_way_conflict; /* an edge has lost by priority in a subset of three or more */
  gboolean is_reversed;            /* subsets are merged in the opposite order */
  /* See epsilon.c: from a skipped state's alloc_time to the list of its targets' alloc_times. */
  GHashTable *pending_targets;

  /* Effort spent so far, which is capped. */
  gsize plain_size_tracked; /* see sw_fsm_is_tracked() */
  guint32 n_extra_visits;   /* see minimized-order.c */
} SwRagelOrder;
