/* Embeddings that no reading runs, of actions that do run elsewhere. */
#include "engine/check/analysis/dead-parts.h"
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>

void
sw_check_idle_embeddings (SwChecker *checker, const SwNfaSummary *summary)
{
  const SwEmbedding *embedding;
  GHashTableIter iter;
  gpointer runs;

  g_hash_table_iter_init (&iter, summary->embeddings);
  while (summary->is_complete && g_hash_table_iter_next (&iter, (gpointer *) &embedding, &runs))
    if (!runs && !sw_checker_get_dead_parts (checker)->hides_others)
      sw_report_add (checker->report, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, embedding->span,
                     g_strdup_printf (_ ("the action %s cannot run here: no input gets to a key "
                                         "that this embeds it on"),
                                      sw_quote_action (checker->quoter, embedding->action->index)),
                     _ ("Look for a jump before it, a guard or priority that removes its "
                        "transitions, or an operator that selects none here."));
}
