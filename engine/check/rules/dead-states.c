/* Machines that accept nothing, dead ends, and actions that no run gets to. */
#include "engine/check/control.h"

#include <glib/gi18n-lib.h>

#define MAX_DEAD_ENDS 10

/* Whether this is a state chart that comes back to its start, which need never accept. */
static gboolean
runs_for_ever (const SwChecker *checker, SwControl *control, guint32 start)
{
  g_autofree guint32 *ways = sw_digraph_search (&control->graph, &start, 1);
  gboolean has_chart = FALSE;

  for (guint32 i = 0; i < checker->built.length; i++)
    has_chart |= checker->built.items[i]->kind == SW_EXPR_JOIN;
  for (guint32 l = 0; has_chart && l < control->links.length; l++)
    {
      const SwLink *link = &control->links.items[l];

      if (link->target == start && ways[link->source] != SW_NONE)
        return TRUE;
    }
  return FALSE;
}

static void
check_root (SwChecker *checker, SwControl *control, const SwDefinition *definition,
            const guint32 *ways_out)
{
  guint32 start = sw_checker_find_root_state (checker, definition);
  SwFinding *finding;

  if (start == SW_NONE || ways_out[start] != SW_NONE)
    return;
  finding = sw_checker_add (
      checker, SW_FINDING_DEAD_PART,
      runs_for_ever (checker, control, start) ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING,
      definition->name_span,
      g_strdup_printf (_ ("%s accepts nothing: no input leads to a final state"),
                       sw_quote_span (checker, definition->name_span)),
      _ ("Look for a subtraction, intersection, guard or priority that takes every way away, or a "
         "state chart with no `-> final`."));
  g_array_append_val (finding->states, start);
}

static void
check_dead_ends (SwChecker *checker, const SwControl *control, const guint32 *ways_out,
                 const guint32 *ways)
{
  GPtrArray *findings = checker->report->findings;
  guint first = findings->len;

  for (guint32 l = 0; l < control->links.length && findings->len - first < MAX_DEAD_ENDS; l++)
    {
      const SwLink *link = &control->links.items[l];
      SwFinding *finding = NULL;
      SwSpan span;

      if (link->effect != NULL || ways[link->source] == SW_NONE || ways_out[link->source] == SW_NONE
          || ways_out[link->target] != SW_NONE
          || sw_checker_get_edge_flow (checker, link->edge) != 0)
        continue;
      span = sw_checker_find_edge_span (checker, link->edge);
      for (guint i = first; i < findings->len; i++)
        if (sw_span_equal (((SwFinding *) findings->pdata[i])->span, span)
            || g_array_index (((SwFinding *) findings->pdata[i])->states, guint32, 0)
                   == link->target)
          finding = findings->pdata[i];
      if (finding == NULL)
        finding = sw_checker_add (
            checker, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, span,
            g_strdup_printf (_ ("%s leads into a dead end: the machine takes the key, but nothing "
                                "that follows can be accepted"),
                             sw_quote_span (checker, span)),
            _ ("Look for a guard or priority that removes the only way on, an empty part, or a "
               "missing `->`."));
      g_array_append_val (finding->states, link->target);
      sw_checker_show_edge (checker, finding, link->edge);
    }
}

/* Which of the user's actions some state that a run can get to may run or test. */
static guint8 *
find_running (const SwChecker *checker, const guint32 *ways)
{
  const SwMachine *machine = checker->machine;
  g_autofree guint8 *has_list = g_new0 (guint8, machine->n_lists);
  guint8 *is_running = g_new0 (guint8, machine->n_actions + 1);
  g_auto (SwIndices) actions = { 0 };

  for (guint32 s = 0; s < machine->n_states; s++)
    {
      const SwState *state = &machine->states[s];

      if (ways[s] == SW_NONE)
        continue;
      has_list[state->to_actions] = has_list[state->from_actions] = TRUE;
      has_list[state->eof_actions] = TRUE;
      for (guint32 e = 0; e < state->n_edges; e++)
        has_list[machine->edges[state->first_edge + e].actions] = TRUE;
      for (guint32 g = 0; g < state->n_guards; g++)
        has_list[machine->condition_sets[state->guards[g].conditions].actions] = TRUE;
    }
  for (guint32 list = 0; list < machine->n_lists; list++)
    if (has_list[list])
      sw_checker_list_actions (checker, list, &actions);
  for (guint32 i = 0; i < actions.length; i++)
    is_running[actions.items[i]] = TRUE;
  return is_running;
}

static void
check_embeddings (SwChecker *checker, const guint32 *ways)
{
  g_autofree guint8 *is_settled = find_running (checker, ways);

  for (guint32 i = 0; i < checker->built.length; i++)
    {
      const SwExpr *expr = checker->built.items[i];

      for (guint j = 0; expr->kind == SW_EXPR_AUGMENTED && j < expr->augmented.n_embeddings; j++)
        {
          const SwEmbedding *embedding = &expr->augmented.embeddings[j];
          /* An error action where nothing can fail is only caution. */
          gboolean is_caution = embedding->kind >= SW_EMBED_GLOBAL_ERROR;

          if (embedding->action == NULL || is_settled[embedding->action->index])
            continue;
          is_settled[embedding->action->index] = TRUE;
          sw_checker_add (checker, SW_FINDING_DEAD_PART,
                          is_caution ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING, embedding->span,
                          g_strdup_printf (_ ("the action %s cannot run: no input gets to a place "
                                              "where it is embedded"),
                                           sw_quote_action (checker, embedding->action->index)),
                          _ ("Look for a jump before it, a guard or priority that removes its "
                             "transitions, or an operator that selects none here."));
        }
    }
}

void
sw_check_dead_states (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  g_auto (SwIndices) starts = { 0 };
  g_autofree guint32 *ways_out = NULL;
  g_autofree guint32 *ways = NULL;
  guint n_warnings = sw_report_count (checker->report, SW_SEVERITY_WARNING);
  g_auto (SwControl) control;

  sw_control_init (&control, checker);
  sw_vector_push (&starts, machine->start);
  for (guint32 i = 0; i < machine->n_entries; i++)
    sw_vector_push (&starts, machine->entries[i].state);
  /* A computed target can be any state. */
  for (guint32 s = 0; control.has_computed_jump && s < machine->n_states; s++)
    sw_vector_push (&starts, s);
  ways = sw_digraph_search (&control.graph, starts.items, starts.length);
  ways_out = sw_control_find_ways_out (&control, machine);

  for (guint i = 0; i < checker->spec->n_definitions; i++)
    if (sw_checker_is_root (checker, checker->spec->definitions[i]))
      check_root (checker, &control, checker->spec->definitions[i], ways_out);
  /* A quirk is the likely cause of a dead end. */
  if (!checker->has_quirks)
    check_dead_ends (checker, &control, ways_out, ways);
  /* What lies beyond a dead end has the same cause. */
  if (sw_report_count (checker->report, SW_SEVERITY_WARNING) == n_warnings)
    check_embeddings (checker, ways);
  checker->has_dead_states = control.has_computed_jump
                             || sw_report_count (checker->report, SW_SEVERITY_WARNING) > n_warnings;
}
