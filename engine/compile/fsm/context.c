#include "engine/compile/fsm/context.h"

#include <glib/gi18n-lib.h>

void
sw_context_init (SwBuildContext *context, const SwSpec *spec, const SwBuildOptions *options,
                 gboolean is_retracing, GPtrArray *diagnostics)
{
  *context = (SwBuildContext){
    .alphabet = spec->alphabet,
    .options = options,
    .log = { diagnostics, g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
             spec->span },
    .budget = { &context->log, options->limits, options->cancellable,
                sw_limits_get (options->limits, SW_LIMIT_STATES) },
    .ranks.n_user_ranks = spec->n_priority_names,
    .ranks.embedding_names = g_hash_table_new (NULL, NULL),
    .order.is_retracing = is_retracing,
    .order.alias_writes = g_hash_table_new (NULL, NULL),
    .order.pending_targets = g_hash_table_new (NULL, NULL),
    .table = { &context->budget, &context->ranks, &context->order,
               .merges_origins = options->origins == SW_ORIGINS_MERGED },
    .next_ordinal = SW_ORDINAL_FIRST_FREE,
  };
  while (context->ranks.next < spec->n_priority_names)
    sw_vector_push (&context->ranks.by_name, context->ranks.next++);
  sw_attr_table_init (&context->table);
}

void
sw_context_clear (SwBuildContext *context)
{
  g_hash_table_unref (context->log.seen);
  sw_vector_clear (&context->ranks.by_name);
  g_hash_table_unref (context->ranks.embedding_names);
  g_hash_table_unref (context->order.alias_writes);
  g_hash_table_unref (context->order.pending_targets);
  sw_attr_table_clear (&context->table);
  sw_vector_clear (&context->condition_sets);
}

guint32
sw_context_take_ordinals (SwBuildContext *context, guint32 n)
{
  guint32 first = context->next_ordinal;

  if (n < G_MAXUINT32 - first)
    context->next_ordinal += n;
  else if (!context->log.has_failed)
    {
      sw_build_log_add (&context->log, SW_SEVERITY_ERROR, SW_CAUSE_LIMIT, context->log.span,
                        _ ("past the limit of %u uses of actions and priorities, which cannot be "
                           "raised"),
                        G_MAXUINT32);
      context->log.has_failed = TRUE;
    }
  return first;
}

void
sw_context_rank_last (SwBuildContext *context, guint32 name)
{
  SwPriorityRanks *ranks = &context->ranks;

  ranks->generation += ranks->by_name.items[name] != SW_NONE;
  context->order.copies_differ |= ranks->generation > 0;
  ranks->by_name.items[name] = ranks->next++;
}
