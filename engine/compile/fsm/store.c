#include "engine/compile/fsm/store.h"

#include "engine/compile/fsm/cargo.h"

#include <glib/gi18n-lib.h>

void
sw_store_init (SwStore *store, const SwSpec *spec, const SwBuildOptions *options,
               gboolean is_stepwise, GPtrArray *diagnostics)
{
  *store = (SwStore){
    .alphabet = spec->alphabet,
    .options = options,
    .diagnostics = diagnostics,
    .said = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .span = spec->span,
    .max_states = sw_limits_get (options->limits, SW_LIMIT_STATES),
    .max_bytes = sw_limits_get (options->limits, SW_LIMIT_MEMORY),
    .is_stepwise = is_stepwise,
    .n_priority_names = spec->n_priority_names,
    .changed_shares = g_hash_table_new (NULL, NULL),
    .passed_over = g_hash_table_new (NULL, NULL),
    .aliases = g_hash_table_new (NULL, NULL),
    .next_stamp = SW_STAMP_FIRST_FREE,
  };
  while (store->next_rank < spec->n_priority_names)
    sw_vector_push (&store->priority_ranks, store->next_rank++);
  sw_cargo_init (store);
}

void
sw_store_clear (SwStore *store)
{
  g_hash_table_unref (store->said);
  g_hash_table_unref (store->changed_shares);
  g_hash_table_unref (store->passed_over);
  g_hash_table_unref (store->aliases);
  sw_interner_clear (&store->lists);
  sw_interner_clear (&store->cargoes);
  sw_vector_clear (&store->cores);
  sw_vector_clear (&store->words);
  g_free (store->merges);
  sw_vector_clear (&store->priority_ranks);
  sw_vector_clear (&store->condition_sets);
}

guint32
sw_store_take_stamps (SwStore *store, guint32 n)
{
  guint32 first = store->next_stamp;

  if (n < G_MAXUINT32 - first)
    store->next_stamp += n;
  else if (!store->has_failed)
    {
      sw_store_report (store, SW_SEVERITY_ERROR, SW_CAUSE_LIMIT, store->span,
                       _ ("past the limit of %u uses of actions and priorities, which cannot be "
                          "raised"),
                       G_MAXUINT32);
      store->has_failed = TRUE;
    }
  return first;
}

void
sw_store_report (SwStore *store, SwSeverity severity, SwCause cause, SwSpan span,
                 const char *format, ...)
{
  g_autofree char *message = NULL;
  va_list arguments;

  va_start (arguments, format);
  message = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  if (g_hash_table_add (store->said,
                        g_strdup_printf ("%p %u %s", (void *) span.source, span.start, message)))
    sw_diagnostics_add (store->diagnostics, severity, span, "%s", message)->cause = cause;
}

void
sw_store_pass_limit (SwStore *store, SwLimit limit)
{
  if (!store->has_failed)
    sw_diagnostics_add_limit (store->diagnostics, store->span, store->options->limits, limit);
  store->has_failed = TRUE;
}

gboolean
sw_store_check (SwStore *store, guint64 more_bytes)
{
  if (store->held_bytes + sw_interner_get_size (&store->lists)
          + sw_interner_get_size (&store->cargoes) + more_bytes
      > store->max_bytes)
    sw_store_pass_limit (store, SW_LIMIT_MEMORY);
  if (!store->has_failed && g_cancellable_is_cancelled (store->options->cancellable))
    {
      sw_diagnostics_add_cancelled (store->diagnostics, store->span);
      store->has_failed = TRUE;
    }
  return !store->has_failed;
}
