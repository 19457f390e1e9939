/* Input that no rule of a lexer matches. Any such input starts with a byte that none matches alone,
 * and that byte before the end of the input is such input. */
#include "engine/base/ranges.h"
#include "engine/check/analysis/lexer-rules.h"
#include "engine/check/analysis/witnesses.h"
#include "engine/check/checks/checks.h"
#include "engine/machine/describe.h"

#include <glib/gi18n-lib.h>

#define MAX_RANGES 6

/* The bytes that no rule of a start condition matches alone, or with is_prefix that none starts
 * with. The caller frees them. */
static GArray *
list_unmatched (const SwMachine *machine, const SwStartCondition *condition, gboolean at_line_start,
                gboolean is_prefix)
{
  GArray *left = sw_range_array_new (&(SwRange){ 0, machine->lexer->code.n_keys - 1 }, 1);
  g_autoptr (GArray) taken = sw_range_array_new (NULL, 0);

  for (guint32 i = 0; i < condition->n_patterns; i++)
    {
      const SwLexerRule *rule = sw_machine_get_lexer_rule (machine, condition->first_pattern + i);
      const SwMatcher *matcher = &rule->whole;

      if (rule->is_default || (rule->is_anchored && !at_line_start))
        continue;
      for (const SwMatcherEdge *edge = matcher->edges;
           edge < matcher->edges + matcher->first_edges[1]; edge++)
        if (is_prefix || matcher->is_final[edge->target])
          g_array_append_vals (taken, &(SwRange){ edge->low, edge->high }, 1);
    }
  sw_range_array_fuse (taken);
  sw_range_array_subtract (left, (SwRange *) taken->data, taken->len);
  return left;
}

static SwKey
pick_key (const SwMachine *machine, const GArray *ranges)
{
  return sw_pick_readable_key (machine, (const SwRange *) ranges->data, ranges->len, NULL);
}

/* Whether a run gets to the last key as the start of a token of this start condition. */
static gboolean
starts_token_at_last_key (const SwChecker *checker, const SwStartCondition *condition,
                          const SwKey *keys, guint length)
{
  g_autoptr (SwWitness) witness = sw_witness_new (keys, length, NULL);
  g_autoptr (SwRun) run = sw_checker_start_run (checker, witness, condition->start);

  for (const SwStep *step; (step = sw_run_step (run)) != NULL;)
    if (step->p == length - 1 && step->cs == condition->start)
      return TRUE;
  return FALSE;
}

/* A run starts at the start of a line, so some other token may have to come first. */
static void
show_key (SwChecker *checker, SwFinding *finding, guint32 index, SwKey key)
{
  const SwStartCondition *condition = &checker->machine->lexer->conditions[index];
  g_autoptr (GArray) at_start = list_unmatched (checker->machine, condition, TRUE, FALSE);
  SwKey keys[] = { ' ', key };

  if (sw_keys_count (&(SwKeys){ (SwRange *) at_start->data, .n_ranges = at_start->len }, key, key)
      > 0)
    {
      sw_checker_show_text (checker, finding, index, &(SwText){ keys + 1, 1, 1 });
      return;
    }
  while (keys[0] <= '~' && !starts_token_at_last_key (checker, condition, keys, 2))
    keys[0]++;
  if (keys[0] <= '~')
    sw_checker_show_text (checker, finding, index, &(SwText){ keys, 2, 2 });
}

static char *
dup_message (const SwChecker *checker, const char *name, const GArray *keys, gboolean is_start)
{
  const SwLexer *lexer = checker->machine->lexer;
  gboolean jams = lexer->n_rules == 0 || !lexer->rules[lexer->n_rules - 1].is_default;
  g_autoptr (GString) list = g_string_new (NULL);
  g_autofree char *gap = NULL;

  sw_describe_ranges (list, checker->machine, (SwRange *) keys->data, MIN (keys->len, MAX_RANGES));
  g_string_append (list, keys->len > MAX_RANGES ? ", …" : "");
  gap = g_strdup_printf (is_start ? _ ("in `%s`, no rule matches %s")
                                  : _ ("in `%s`, the rules match %s only with more after it"),
                         name, list->str);
  /* Translators: %s is as in "in `STRING`, no rule matches '\n'" */
  return g_strdup_printf (jams ? _ ("%s, so the program can stop with “flex scanner jammed”")
                               : _ ("%s, so the default rule can copy such a byte to the output, "
                                    "and no action sees it"),
                          gap);
}

/* A scanner that returns no token may be a filter, which is meant to copy what it leaves alone. */
static gboolean
may_be_filter (const SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  gboolean has_default = FALSE;

  for (guint32 pattern = 1; pattern <= machine->n_patterns; pattern++)
    if (sw_checker_action_has (checker, machine->patterns[pattern - 1].action, "return"))
      return FALSE;
    else
      has_default |= sw_machine_get_lexer_rule (machine, pattern)->is_default;
  return has_default;
}

/* Then the program must choose another start condition before it scans. */
static gboolean
is_unused_initial (const SwMachine *machine, guint32 index)
{
  const SwStartCondition *condition = &machine->lexer->conditions[index];

  return index == 0 && machine->lexer->n_conditions > 1
         && (condition->n_patterns == 0 || sw_machine_get_lexer_rule (machine, 1)->is_default);
}

void
sw_check_default_rule (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  const SwLexerFacts *facts = sw_checker_get_lexer_facts (checker);
  SwSeverity severity = may_be_filter (checker) ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING;

  for (guint32 i = 0; i < machine->lexer->n_conditions; i++)
    {
      const SwStartCondition *condition = &machine->lexer->conditions[i];
      g_autoptr (GArray) alone = list_unmatched (machine, condition, FALSE, FALSE);
      g_autoptr (GArray) always = list_unmatched (machine, condition, FALSE, TRUE);
      const GArray *keys = always->len > 0 ? always : alone;
      SwFinding *finding;

      if (keys->len == 0 || !facts->conditions[i].is_entered || is_unused_initial (machine, i))
        continue;
      finding = sw_report_add (
          checker->report, SW_FINDING_DEFAULT_RULE, severity, machine->entries[i].span,
          dup_message (checker, machine->entries[i].name, keys, keys == always),
          _ ("End the rules with one for any other byte, such as `<*>.|\\n`, that reports it; `.` "
             "alone leaves out a newline."));
      finding->impact = keys == always;
      sw_causes_link (&checker->causes, finding, &machine->lexer->rules);
      g_array_append_val (finding->states, condition->start);
      if (sw_checker_wants (checker, severity))
        show_key (checker, finding, i, pick_key (machine, keys));
    }
}
