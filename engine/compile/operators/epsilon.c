#include "engine/compile/operators/epsilon.h"

#include "engine/base/bisect.h"
#include "engine/compile/fsm/trim.h"
#include "engine/compile/operators/quirk.h"
#include "engine/compile/operators/subsets.h"
#include "engine/compile/ragel-order/orphans.h"

#include <glib/gi18n-lib.h>

/* The entries of a name are first..end. */
static guint32
find_entries (const SwFsm *fsm, guint32 name, guint32 *end)
{
  guint32 first = SW_BISECT (i, fsm->entries.length, fsm->entries.items[i].name < name);

  for (*end = first; *end < fsm->entries.length && fsm->entries.items[*end].name == name;)
    ++*end;
  return first;
}

static SwFsmState
merge_named (SwSubsets *subsets, guint32 name)
{
  const SwFsm *fsm = subsets->fsm;
  guint32 end = 0;
  guint32 first = find_entries (fsm, name, &end);
  g_autofree SwFsmState *states = g_new (SwFsmState, end - first);

  for (guint32 i = first; i < end; i++)
    states[i - first] = fsm->states.items[fsm->entries.items[i].state];
  return sw_subsets_merge (subsets, states, end - first);
}

typedef struct
{
  guint32 state;
  guint32 from;
  gboolean is_leaving;
} Epsilon;

typedef struct
{
  SwSubsets *subsets;
  SwFsmState *before;        /* the states as they were before any closure was merged in */
  const guint32 *owners;     /* by state, the operand that it belongs to; may be NULL */
  guint32 *seen_in;          /* by state: the last search that found it */
  GHashTable *by_alloc_time; /* the states, if an earlier pass has skipped any */
  guint32 n_searches;
  SW_VECTOR (Epsilon) stack;
  SW_VECTOR (Epsilon) found;
} Closure;

/* Last first, so that they come off the stack in order. */
static void
push_epsilons (Closure *closure, guint32 from, gboolean is_leaving)
{
  const SwFsm *fsm = closure->subsets->fsm;
  SwList names = sw_attrs_get_list (fsm->table, closure->before[from].attrs, SW_ATTR_EPSILONS);

  for (guint32 i = names.length; i-- > 0;)
    for (guint32 end = 0, first = find_entries (fsm, names.items[i], &end); end-- > first;)
      sw_vector_push (&closure->stack,
                      (Epsilon){ fsm->entries.items[end].state, from, is_leaving });
}

/* A state that is skipped gets its targets in the next pass that visits it. Their names are gone by
 * then, so it remembers them by alloc_time. */
static void
remember_targets (const Closure *closure, guint32 state)
{
  SwBuildContext *context = closure->subsets->fsm->context;
  g_auto (SwIndices) alloc_times = { 0 };

  for (guint32 i = 0; i < closure->found.length; i++)
    sw_vector_push (&alloc_times, closure->before[closure->found.items[i].state].alloc_time);
  g_hash_table_insert (
      context->order.pending_targets, GUINT_TO_POINTER (closure->before[state].alloc_time),
      GUINT_TO_POINTER (sw_list_intern (&context->table, alloc_times.items, alloc_times.length)));
}

static void
recall_targets (Closure *closure, guint32 state)
{
  const SwBuildContext *context = closure->subsets->fsm->context;
  SwList alloc_times = sw_list_get (
      &context->table,
      GPOINTER_TO_UINT (g_hash_table_lookup (
          context->order.pending_targets, GUINT_TO_POINTER (closure->before[state].alloc_time))));

  for (guint32 i = 0; i < alloc_times.length; i++)
    {
      gpointer target = NULL;

      if (!g_hash_table_lookup_extended (closure->by_alloc_time,
                                         GUINT_TO_POINTER (alloc_times.items[i]), NULL, &target))
        continue;
      closure->seen_in[GPOINTER_TO_UINT (target)] = closure->n_searches;
      sw_vector_push (&closure->found, (Epsilon){ GPOINTER_TO_UINT (target), state, FALSE });
    }
}

static GHashTable *
index_alloc_times (const SwFsm *fsm, guint32 n_states)
{
  GHashTable *states = g_hash_table_new (NULL, NULL);

  for (guint32 i = 0; i < n_states; i++)
    g_hash_table_insert (states, GUINT_TO_POINTER (fsm->states.items[i].alloc_time),
                         GUINT_TO_POINTER (i));
  return states;
}

/* Sets `found` to the state's epsilon closure, depth first. A transition leaves a machine, and so
 * takes its leaving actions, if it crosses from one operand of a join to another. */
static void
find_targets (Closure *closure, guint32 state)
{
  const guint32 *owners = closure->owners;

  closure->n_searches++;
  closure->found.length = 0;
  if (closure->by_alloc_time != NULL)
    recall_targets (closure, state);
  push_epsilons (closure, state, FALSE);
  while (closure->stack.length > 0)
    {
      Epsilon epsilon = closure->stack.items[--closure->stack.length];

      if (epsilon.state == epsilon.from || closure->seen_in[epsilon.state] == closure->n_searches)
        continue;
      closure->seen_in[epsilon.state] = closure->n_searches;
      epsilon.is_leaving |= owners != NULL && owners[epsilon.state] != owners[epsilon.from];
      sw_vector_push (&closure->found, epsilon);
      push_epsilons (closure, epsilon.state, epsilon.is_leaving);
    }
}

/* Ragel copies a target that has targets of its own, and the copy's edges count in the
 * in-degrees. */
static void
copy_targets (Closure *closure, guint32 n_states)
{
  SwFsm *fsm = closure->subsets->fsm;
  g_autofree guint8 *is_target = g_malloc0 (n_states);
  g_auto (SwIndices) sources = { 0 };

  for (guint32 i = 0; i < n_states && sw_fsm_check (fsm, 0); i++)
    {
      find_targets (closure, i);
      for (guint32 j = 0; j < closure->found.length; j++)
        is_target[closure->found.items[j].state] = TRUE;
      if (closure->found.length > 0)
        sw_vector_push (&sources, i);
    }
  for (const guint32 *state = sources.items; state < sources.items + sources.length; state++)
    if (is_target[*state])
      {
        closure->before[*state] = sw_fsm_merge_into_new (fsm, closure->before[*state]);
        sw_state_queue_count_edges (&closure->subsets->queue, fsm, SW_NONE, closure->before[*state],
                                    1);
      }
}

static void
close_state (Closure *closure, guint32 state)
{
  SwFsm *fsm = closure->subsets->fsm;

  find_targets (closure, state);
  for (guint32 i = 0; i < closure->found.length; i++)
    {
      Epsilon epsilon = closure->found.items[i];

      sw_subsets_attach (closure->subsets, state, closure->before[epsilon.state],
                         epsilon.is_leaving);
    }
  fsm->states.items[state].attrs =
      sw_attrs_set (fsm->table, fsm->states.items[state].attrs, SW_ATTR_EPSILONS, 0);
}

static gboolean
has_epsilons (const SwFsm *fsm, guint32 state)
{
  return sw_attrs_get (fsm->table, fsm->states.items[state].attrs, SW_ATTR_EPSILONS) != 0;
}

/* With may_skip, it skips a state that is an orphan when its turn comes. Returns whether it skipped
 * none. */
static gboolean
close_all (SwSubsets *subsets, guint32 n_states, const guint32 *owners, gboolean may_skip)
{
  SwFsm *fsm = subsets->fsm;
  g_autofree SwFsmState *before = g_memdup2 (fsm->states.items, n_states * sizeof (SwFsmState));
  g_autofree guint32 *seen_in = g_new0 (guint32, n_states);
  g_autoptr (GHashTable) by_alloc_time = g_hash_table_size (fsm->context->order.pending_targets) > 0
                                             ? index_alloc_times (fsm, n_states)
                                             : NULL;
  Closure closure = { subsets, before, owners, seen_in, .by_alloc_time = by_alloc_time };
  SwStateQueue *queue = &subsets->queue;
  gboolean is_done = TRUE;

  queue->in_degrees.length = 0;
  if (may_skip)
    sw_fsm_count_in_degrees (fsm, &queue->in_degrees);
  sw_state_queue_fill (queue, fsm);
  copy_targets (&closure, n_states);
  for (guint32 state;
       (state = sw_state_queue_pop (queue, fsm)) != SW_NONE && sw_fsm_check (fsm, 0);)
    if (has_epsilons (fsm, state))
      close_state (&closure, state);
  for (guint32 i = 0; i < n_states; i++)
    if (has_epsilons (fsm, i) && !sw_fsm_has_failed (fsm))
      {
        find_targets (&closure, i);
        remember_targets (&closure, i);
        is_done = FALSE;
      }
    else if (by_alloc_time != NULL && (may_skip || owners != NULL))
      g_hash_table_remove (fsm->context->order.pending_targets,
                           GUINT_TO_POINTER (before[i].alloc_time));
  fsm->features &= is_done ? ~(guint32) SW_HAS_EPSILONS : G_MAXUINT32;
  g_free (closure.stack.items);
  g_free (closure.found.items);
  return is_done;
}

static gboolean
resolve (SwFsm *fsm, gboolean may_skip)
{
  g_auto (SwSubsets) subsets = { 0 };
  gboolean is_done;

  sw_subsets_begin (&subsets, fsm);
  is_done = close_all (&subsets, fsm->states.length, NULL, may_skip);
  sw_subsets_fill (&subsets);
  return is_done;
}

/* A state becomes an orphan once all edges to it have been redirected to subsets that contain it.
 * Ragel then skips it, and those subsets lack what its epsilon transitions would have added. */
void
sw_fsm_resolve_epsilons (SwFsm *fsm, SwSpan span)
{
  SwBuildContext *context = fsm->context;
  g_autoptr (SwFsm) meant = NULL;

  if (!(fsm->features & SW_HAS_EPSILONS))
    return;
  sw_fsm_drop_orphans (fsm);
  sw_fsm_sort_entries (fsm);
  meant = sw_fsm_copy (fsm);
  if (resolve (fsm, TRUE))
    return;

  guint32 n_sets = context->condition_sets.length;

  resolve (meant, FALSE);
  sw_warn_if_different (fsm, meant, span, _ ("put the epsilon transitions in a join"));
  context->condition_sets.length = n_sets;
}

static void
assign_owner (SwIndices *owners, const SwFsm *fsm, guint32 owner)
{
  while (owners->length < fsm->states.length)
    sw_vector_push (owners, owner);
}

void
sw_fsm_join (SwFsm *fsm, SwFsm **others, guint32 n_others, guint32 start, guint32 final)
{
  g_auto (SwIndices) owners = { 0 };
  g_auto (SwIndices) finals = { 0 };
  g_auto (SwSubsets) subsets = { 0 };

  sw_fsm_drop_orphans (fsm);
  assign_owner (&owners, fsm, 0);
  for (guint32 i = 0; i < n_others; i++)
    {
      sw_fsm_drop_orphans (others[i]);
      sw_fsm_absorb (fsm, others[i]);
      assign_owner (&owners, fsm, i + 1);
    }
  fsm->start = sw_fsm_add_state (fsm, (SwFsmState){ 0 });

  guint32 end = sw_fsm_add_state (fsm, (SwFsmState){ 0 });

  assign_owner (&owners, fsm, SW_NONE);
  if (final != SW_NONE)
    sw_fsm_add_entry (fsm, final, end);
  sw_fsm_sort_entries (fsm);
  sw_subsets_begin (&subsets, fsm);
  sw_fsm_set_state (fsm, fsm->start, merge_named (&subsets, start));

  sw_fsm_find_flagged (fsm, SW_STATE_FINAL, 0, &finals);
  for (guint32 i = 0; i < finals.length; i++)
    fsm->states.items[finals.items[i]].flags = 0;
  fsm->states.items[end].flags = SW_STATE_FINAL;
  close_all (&subsets, owners.length, owners.items, FALSE);
  for (guint32 i = 0; i < finals.length; i++)
    if (!sw_fsm_is_final (fsm, finals.items[i]))
      sw_fsm_unset_final (fsm, finals.items[i]);
  sw_subsets_fill (&subsets);
  if (!sw_fsm_has_failed (fsm))
    sw_fsm_trim (fsm);
}

void
sw_fsm_merge_entries (SwFsm *fsm, SwIndices *merged)
{
  guint32 kept = 0;

  sw_fsm_sort_entries (fsm);
  for (guint32 first = 0, end = 0; first < fsm->entries.length; first = end)
    {
      SwFsmEntry *entry = &fsm->entries.items[first];
      g_auto (SwSubsets) subsets = { 0 };
      gboolean is_one_state = TRUE;

      find_entries (fsm, entry->name, &end);
      if (end - first == 1)
        continue;
      /* Like Ragel, this never fills the states for the subsets of targets. */
      sw_subsets_begin (&subsets, fsm);
      for (guint32 i = first + 1; i < end; i++)
        is_one_state &= fsm->entries.items[i].state == entry->state;
      if (!is_one_state)
        sw_vector_push (merged, entry->name);
      entry->state = sw_fsm_add_state (fsm, merge_named (&subsets, entry->name));
    }
  for (guint32 i = 0; i < fsm->entries.length; i++)
    if (kept == 0 || fsm->entries.items[kept - 1].name != fsm->entries.items[i].name)
      fsm->entries.items[kept++] = fsm->entries.items[i];
  fsm->entries.length = kept;
}
