#include "engine/fix/prove.h"

#include "engine/base/compare.h"
#include "engine/fix/costs.h"
#include "engine/fix/effect.h"
#include "engine/fix/propose/propose.h"
#include "engine/fix/trial.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* The share of SW_LIMIT_FIX_STEPS for SW_EFFORT_QUICK. It keeps a check within its time. */
#define QUICK_SHARE 400

struct SwProver
{
  const SwReport *report;
  SwFixOptions options;
  SwProposer *proposer; /* made when it is first needed */
  gint64 budget;
};

SwProver *
sw_prover_new (const SwReport *report, const SwFixOptions *options)
{
  SwProver *self = g_new0 (SwProver, 1);

  self->report = report;
  self->options = *options;
  self->budget = (gint64) sw_limits_get (options->limits, SW_LIMIT_FIX_STEPS);
  if (options->effort == SW_EFFORT_QUICK)
    self->budget = self->budget / QUICK_SHARE + sw_cost_allowed_for (report->compilation)
                   - sw_cost_of_check (report);
  return self;
}

void
sw_prover_free (SwProver *self)
{
  g_clear_pointer (&self->proposer, sw_proposer_free);
  g_free (self);
}

void
sw_prover_move_to (SwProver *self, const SwReport *report)
{
  g_clear_pointer (&self->proposer, sw_proposer_free);
  self->report = report;
  self->budget -= sw_cost_of_check (report);
}

static gboolean
prove (SwProver *self, const SwFinding *finding, SwEdit *edit)
{
  g_autoptr (SwReport) after = NULL;

  if (!sw_edit_is_valid (edit))
    return FALSE;
  after = sw_try_edit (self->report, finding, edit, self->options.limits, self->options.cancellable,
                       &self->budget);
  return after != NULL
         && sw_find_effect (self->report, after, edit, self->options.cancellable, &self->budget);
}

static int
compare_extents (gconstpointer a, gconstpointer b)
{
  return SW_COMPARE ((*(SwEdit *const *) a)->n_changes, (*(SwEdit *const *) b)->n_changes);
}

static gboolean
is_named (const GPtrArray *edits, const char *quotation)
{
  for (guint i = 0; i < edits->len; i++)
    if (strstr (((const SwEdit *) edits->pdata[i])->title, quotation) != NULL)
      return TRUE;
  return FALSE;
}

/* Whether advice quotes code that only the titles of rejected edits do. */
static gboolean
is_refuted (const char *advice, const GPtrArray *proved, const GPtrArray *rejected)
{
  g_auto (GStrv) parts = g_strsplit (advice, "`", -1);

  for (guint i = 1; i < g_strv_length (parts); i += 2)
    {
      g_autofree char *quotation = g_strconcat ("`", parts[i], "`", NULL);

      if (is_named (rejected, quotation) && !is_named (proved, quotation))
        return TRUE;
    }
  return FALSE;
}

SwProvedEdits
sw_prover_find_edits (SwProver *self, const SwFinding *finding, guint max)
{
  GPtrArray *edits = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_edit_free);
  g_autoptr (GPtrArray) rejected = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_edit_free);
  g_autoptr (GPtrArray) proposals = NULL;
  /* An edit that ends an explosion leaves a machine that costs next to nothing. */
  gint64 cost = finding->kind == SW_FINDING_STATE_EXPLOSION
                    ? sw_cost_of_reading (self->report->compilation)
                    : sw_cost_of_check (self->report);
  /* Any step of a cycle can break it, and the best is that which changes least else. */
  gboolean are_peers = finding->kind == SW_FINDING_ENDLESS_LOOP;

  if (self->proposer == NULL)
    self->proposer = sw_proposer_new (self->report->compilation);
  proposals = sw_proposer_list_edits (self->proposer, finding);
  while (proposals->len > 0 && (edits->len < max || are_peers) && self->budget >= cost
         && !g_cancellable_is_cancelled (self->options.cancellable))
    {
      SwEdit *edit = g_ptr_array_steal_index (proposals, 0);

      g_ptr_array_add (prove (self, finding, edit) ? edits : rejected, edit);
    }
  if (are_peers)
    g_ptr_array_sort (edits, compare_extents);
  g_ptr_array_set_size (edits, (int) MIN (edits->len, max));
  return (SwProvedEdits){ edits, edits->len == 0 && proposals->len > 0,
                          is_refuted (finding->fix, edits, rejected) };
}

void
sw_finding_set_edits (SwFinding *finding, SwProvedEdits proved)
{
  g_ptr_array_extend_and_steal (finding->edits, proved.edits);
  finding->has_untried_edits = proved.is_cut_short;
  if (proved.refutes_advice)
    finding->fix = _ ("The usual fix was tried, and does not work here.");
}

void
sw_prove_edits (SwReport *report, const SwFixOptions *options)
{
  g_autoptr (SwProver) prover = sw_prover_new (report, options);

  for (int severity = SW_SEVERITY_ERROR; severity >= SW_SEVERITY_NOTE; severity--)
    for (guint i = 0; i < report->findings->len; i++)
      {
        SwFinding *finding = report->findings->pdata[i];

        if ((int) finding->severity == severity && !finding->is_known)
          sw_finding_set_edits (finding, sw_prover_find_edits (prover, finding, SW_MAX_EDITS));
      }
}
