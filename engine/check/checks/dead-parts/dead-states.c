/* Machines that accept nothing, dead ends, and actions that no run gets to. */
#include "engine/check/analysis/dead-parts.h"
#include "engine/check/analysis/witnesses.h"
#include "engine/check/checks/checks.h"

#include <glib/gi18n-lib.h>

#define MAX_DEAD_ENDS 10
#define IDLE_ACTION_FIX                                                                            \
  N_ ("Look for a jump before it, a guard or priority that removes its transitions, or an "        \
      "operator that selects none here.")

static void
report_roots (SwChecker *checker, const SwNfaRoots *roots, SwSeverity severity)
{
  for (guint32 i = 0; i < roots->length; i++)
    {
      const SwDefinition *root = roots->items[i].definition;
      gboolean is_regex = checker->compilation->spec->is_regex;
      SwSpan name = is_regex ? root->span : root->name_span;
      SwFinding *finding = sw_report_add (
          checker->report, SW_FINDING_DEAD_PART, severity, name,
          g_strdup_printf (_ ("%s accepts nothing: no input leads to a final state, "
                              "so every parse that starts here fails"),
                           sw_quote_span (checker->quoter, name)),
          is_regex ? _ ("Look for a `^`, `$` or `\\b` that cannot hold, or an empty class.")
                   : _ ("Look for a subtraction, intersection, guard or priority that takes "
                        "every way away, or a state chart with no `-> final`."));

      g_array_append_val (finding->states, roots->items[i].state);
    }
}

/* Edges from one literal, or into one state, share a finding. */
static void
report_dead_ends (SwChecker *checker, const SwIndices *edges)
{
  const SwCheckOptions *options = checker->options;
  g_autoptr (SwMachine) with_origins =
      checker->machine->n_origins > 0
          ? sw_machine_ref (checker->compilation->machine)
          : sw_compilation_rebuild (checker->compilation, SW_ORIGINS_MERGED, options->limits,
                                    options->cancellable);
  SwFinding *findings[MAX_DEAD_ENDS];
  guint n_findings = 0;

  for (guint32 i = 0; i < edges->length && n_findings < MAX_DEAD_ENDS; i++)
    {
      guint32 target = checker->machine->edges[edges->items[i]].target;
      guint32 origins = with_origins != NULL ? with_origins->edges[edges->items[i]].origins : 0;
      SwSpan span = origins != 0
                        ? with_origins->origins[with_origins->lists[origins].items[0]].literal
                        : checker->compilation->spec->span;
      SwFinding *finding = NULL;

      for (guint f = 0; f < n_findings; f++)
        if (sw_span_equal (findings[f]->span, span)
            || g_array_index (findings[f]->states, guint32, 0) == target)
          finding = findings[f];
      if (finding == NULL)
        finding = findings[n_findings++] = sw_report_add (
            checker->report, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, span,
            g_strdup_printf (
                _ ("%s leads into a dead end: the machine reads it, but then rejects the "
                   "input whatever follows"),
                sw_quote_span (checker->quoter, span)),
            _ ("Look for a guard or priority that removes the only way on, an empty part, or a "
               "missing `->`."));
      g_array_append_val (finding->states, target);
      sw_checker_show_edge (checker, finding, edges->items[i]);
    }
}

/* The actions that one definition cannot run have one cause. */
static void
link_to_definition (SwChecker *checker, const SwFinding *finding)
{
  const SwSpec *spec = checker->compilation->spec;

  for (guint i = 0; i < spec->n_definitions; i++)
    {
      SwSpan span = spec->definitions[i]->span;

      if (span.source == finding->span.source && span.start <= finding->span.start
          && finding->span.end <= span.end)
        sw_causes_link (&checker->causes, finding, &spec->definitions[i]->span);
    }
}

void
sw_check_dead_states (SwChecker *checker)
{
  /* What is cut off never accepts, by design. */
  if (checker->machine->cut_off != NULL)
    return;

  const SwDeadParts *dead = sw_checker_get_dead_parts (checker);

  report_roots (checker, &dead->empty, SW_SEVERITY_WARNING);
  report_roots (checker, &dead->endless, SW_SEVERITY_NOTE);
  if (dead->dead_ends.length > 0)
    report_dead_ends (checker, &dead->dead_ends);
  for (guint32 i = 0; i < dead->embeddings.length; i++)
    {
      const SwEmbedding *embedding = dead->embeddings.items[i];
      SwFinding *finding = sw_report_add (
          checker->report, SW_FINDING_DEAD_PART,
          sw_embedding_is_for_errors (embedding) ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING,
          embedding->span,
          g_strdup_printf (_ ("the action %s never runs: no input gets to a place where it is "
                              "attached"),
                           sw_quote_action (checker->quoter, embedding->action->index)),
          _ (IDLE_ACTION_FIX));

      link_to_definition (checker, finding);
    }
}

/* Embeddings that no reading runs, of actions that do run elsewhere. */
void
sw_check_idle_embeddings (SwChecker *checker, const SwNfaSummary *summary)
{
  const SwEmbedding *embedding;
  GHashTableIter iter;
  gpointer runs;

  g_hash_table_iter_init (&iter, summary->embeddings);
  while (summary->is_complete && g_hash_table_iter_next (&iter, (gpointer *) &embedding, &runs))
    if (!runs && !sw_checker_get_dead_parts (checker)->hides_others)
      sw_report_add (
          checker->report, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, embedding->span,
          g_strdup_printf (_ ("the action %s never runs from here: no input gets to the place "
                              "that this attaches it to"),
                           sw_quote_action (checker->quoter, embedding->action->index)),
          _ (IDLE_ACTION_FIX));
}
