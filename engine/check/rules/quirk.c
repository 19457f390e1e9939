/* Witnesses for the quirks that the builder warns of. */
#include "engine/check/ambiguity/readings.h"

#include <glib/gi18n-lib.h>

/* Gives a quirk the shortest input on which the machine and its text disagree. */
static void
prove_quirk (SwNetwork *network, SwFinding *finding)
{
  g_autoptr (SwThreads) threads = sw_threads_new (network, TRUE);
  const SwMachine *machine = network->checker->machine;
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (SwKey));

  for (const SwFront *front = threads->fronts.items;
       front < threads->fronts.items + threads->fronts.length
       && front->cost < threads->first_unchecked;
       front++)
    {
      gboolean is_written =
          front->n_turns > 0 && threads->turns.items[front->first_turn].kind == SW_TURN_END;

      if (is_written == (front->state != SW_NONE && sw_machine_is_final (machine, front->state)))
        continue;
      for (; front->way != SW_NONE;
           front = &threads->fronts.items[threads->turns.items[front->way].source])
        {
          SwKey key = sw_turn_get_key (threads, &threads->turns.items[front->way]);

          g_array_prepend_val (keys, key);
        }
      finding->witness = sw_witness_new ((SwKey *) keys->data, keys->len, NULL);
      if (front->state != network->checker->compilation->start)
        finding->entry = g_strdup (network->definition->name);
      sw_finding_add_place (
          finding, network->definition->name_span,
          g_strdup_printf (is_written
                               ? _ ("as written this matches %s, but the machine does not")
                               : _ ("as written this does not match %s, but the machine does"),
                           sw_quote_keys (network->checker, (SwKey *) keys->data, keys->len)));
      return;
    }
}

/* The quirk inside an instance, if it has just one and so is sure to be the cause. */
static SwFinding *
find_only_quirk (const SwNetwork *network)
{
  const GPtrArray *findings = network->checker->report->findings;
  SwFinding *found = NULL;

  for (guint i = 0; i < findings->len; i++)
    {
      SwFinding *finding = findings->pdata[i];
      gboolean is_inside = FALSE;

      for (guint32 s = 0; finding->kind == SW_FINDING_RAGEL_QUIRK && s < network->sites.length; s++)
        is_inside |= sw_span_contains (sw_network_get_expr (network, s)->span, finding->span);
      if (is_inside && found != NULL)
        return NULL;
      if (is_inside)
        found = finding;
    }
  return found;
}

void
sw_prove_quirk (SwNetwork *network)
{
  SwFinding *quirk = find_only_quirk (network);

  if (quirk != NULL && quirk->witness == NULL)
    prove_quirk (network, quirk);
}
