/* A loop with two readings. A backtracking engine tries every combination of them before it rejects
 * an input, so the loop matters just if some suffix makes the machine reject. */
#include "engine/check/analysis/syntax.h"
#include "engine/check/checks/checks.h"
#include "engine/check/checks/regex/pumps.h"

#include <glib/gi18n-lib.h>

#define PUMPS_IN_WITNESS 32
/* With fewer, the pattern may match in another way. */
#define MIN_PUMPS 8
#define MAX_SUBSETS 2000

/* A set of states that the search for a suffix has come to. */
typedef struct
{
  guint32 parent;
  SwKey key;
} Visit;

/* SW_NONE stands for the error state. */
static guint32
follow (const SwMachine *machine, guint32 state, const SwKey *keys, guint32 length)
{
  for (guint32 i = 0; i < length && state != SW_NONE; i++)
    {
      guint32 edge = sw_machine_find_edge (machine, state, keys[i], SW_NONE, 0);

      state = edge != SW_NONE ? machine->edges[edge].target : SW_NONE;
    }
  return state;
}

/* Where the machine is after the prefix and any large number of pumps. */
static void
list_pumped_states (const SwChecker *checker, const SwPump *pump, SwIndices *states)
{
  const SwMachine *machine = checker->machine;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  guint32 state =
      follow (machine, checker->compilation->start, pump->prefix.items, pump->prefix.length);

  for (guint n = 0; n < MIN_PUMPS || g_hash_table_add (seen, GUINT_TO_POINTER (state)); n++)
    {
      if (n >= MIN_PUMPS)
        sw_vector_push (states, state);
      state = follow (machine, state, pump->word.items, pump->word.length);
    }
}

static gboolean
all_reject (const SwMachine *machine, SwList states, const SwWord *word)
{
  for (guint32 i = 0; i < states.length; i++)
    {
      guint32 state = follow (machine, states.items[i], word->items, word->length);

      if (state != SW_NONE && sw_machine_is_final (machine, state))
        return FALSE;
    }
  return TRUE;
}

/* Breadth first, for the shortest suffix with this ending that all the states reject. */
static gboolean
find_suffix (SwNfaContext *context, const SwIndices *states, const SwWord *ending, SwWord *suffix)
{
  const SwMachine *machine = context->compilation->machine;
  g_autoptr (GArray) visits = g_array_new (FALSE, TRUE, sizeof (Visit));
  g_auto (SwInterner) subsets = { 0 };
  g_auto (SwIndices) next = { 0 };
  guint32 at = sw_interner_add (&subsets, states->items, states->length);

  for (g_array_set_size (visits, 1); at < MIN (visits->len, MAX_SUBSETS); at++)
    {
      SwList subset;

      subset.items = sw_interner_get (&subsets, at, &subset.length);
      if (all_reject (machine, subset, ending))
        break;
      for (guint32 class = 0; class < context->keys.samples.length; class ++)
        {
          Visit visit = { at, context->keys.samples.items[class] };

          subset.items = sw_interner_get (&subsets, at, &subset.length);
          next.length = 0;
          for (guint32 i = 0; i < subset.length; i++)
            sw_vector_push (&next, follow (machine, subset.items[i], &visit.key, 1));
          sw_indices_make_set (&next);
          if (sw_interner_add (&subsets, next.items, next.length) == visits->len)
            g_array_append_val (visits, visit);
          context->budget -= subset.length;
        }
      if (context->budget <= 0)
        return FALSE;
    }
  if (at == MIN (visits->len, MAX_SUBSETS))
    return FALSE;
  for (; at > 0; at = g_array_index (visits, Visit, at).parent)
    sw_vector_insert (suffix, 0, &g_array_index (visits, Visit, at).key, 1);
  sw_word_append (suffix, ending);
  return TRUE;
}

static char *
describe_input (SwQuoter quoter, const SwPump *pump, const SwWord *suffix)
{
  const char *prefix = sw_quote_keys (quoter, pump->prefix.items, pump->prefix.length);
  const char *word = sw_quote_keys (quoter, pump->word.items, pump->word.length);
  const char *end = sw_quote_keys (quoter, suffix->items, suffix->length);

  if (pump->prefix.length == 0)
    return suffix->length > 0 ? g_strdup_printf (_ ("%s many times, then %s"), word, end)
                              : g_strdup_printf (_ ("%s many times"), word);
  return suffix->length > 0
             ? g_strdup_printf (_ ("%s, then %s many times, then %s"), prefix, word, end)
             : g_strdup_printf (_ ("%s, then %s many times"), prefix, word);
}

static void
report (SwChecker *checker, SwSpan span, const SwPump *pump, const SwWord *suffix)
{
  g_autofree char *input = describe_input (checker->quoter, pump, suffix);
  SwWord keys = { 0 };
  SwFinding *finding = sw_report_add (
      checker->report, SW_FINDING_BACKTRACKING, SW_SEVERITY_WARNING, span,
      /* Translators: a loop; a text; and an input such as "“a” many times, then “b”". */
      g_strdup_printf (_ ("%s can read %s in two ways, so a backtracking engine takes exponential "
                          "time to reject %s"),
                       sw_quote_span (checker->quoter, span),
                       sw_quote_keys (checker->quoter, pump->word.items, pump->word.length), input),
      _ ("Leave the loop one way to read each text: make its alternatives start differently, and "
         "put something that must come between an inner repeat and the next round."));

  sw_word_append (&keys, &pump->prefix);
  for (guint i = 0; i < PUMPS_IN_WITNESS; i++)
    sw_word_append (&keys, &pump->word);
  sw_word_append (&keys, suffix);
  finding->witness = sw_witness_new (keys.items, keys.length, NULL);
  finding->pump = (SwPumpPlace){ pump->prefix.length, pump->word.length, PUMPS_IN_WITNESS };
  sw_vector_clear (&keys);
}

/* Engines look for a character that every match needs before they begin, so the suffix ends as a
 * match does, where it can. */
static gboolean
report_if_harmful (SwChecker *checker, const SwNfa *nfa, const SwPump *pump)
{
  g_auto (SwIndices) states = { 0 };
  SwWord suffix = { 0 };
  gboolean is_harmful;

  list_pumped_states (checker, pump, &states);
  is_harmful = find_suffix (nfa->context, &states, &pump->ending, &suffix)
               || find_suffix (nfa->context, &states, &(SwWord){ 0 }, &suffix);
  if (is_harmful)
    report (checker, sw_nfa_get_span (nfa, pump->loop), pump, &suffix);
  sw_vector_clear (&suffix);
  return is_harmful;
}

/* Of loops inside each other, one is reported. */
static void
check_pumps (SwChecker *checker, const SwNfa *nfa)
{
  g_autoptr (GArray) pumps = sw_find_pumps (nfa);
  g_auto (SwIndices) reported = { 0 };

  for (guint i = 0; i < pumps->len && !sw_checker_is_cancelled (checker); i++)
    {
      const SwPump *pump = &g_array_index (pumps, SwPump, i);
      gboolean is_new = TRUE;

      for (guint32 j = 0; j < reported.length; j++)
        is_new &= !sw_nfa_site_holds (nfa, reported.items[j], pump->loop)
                  && !sw_nfa_site_holds (nfa, pump->loop, reported.items[j]);
      if (is_new && report_if_harmful (checker, nfa, pump))
        sw_vector_push (&reported, pump->loop);
    }
}

void
sw_check_backtracking (SwChecker *checker)
{
  const SwLimits *limits = checker->options->limits;
  SwNfaOptions options = { .tells_rounds_apart = TRUE,
                           .keeps_equal_paths = TRUE,
                           .unbounds_repeats = TRUE,
                           .limits = limits,
                           .cancellable = checker->options->cancellable };
  g_autoptr (SwNfaContext) context =
      sw_nfa_context_new (checker->compilation, checker->control, &options);
  gint64 given = context->budget = (gint64) sw_limits_get (limits, SW_LIMIT_CHECK_STEPS);
  g_autoptr (SwNfa) nfa = sw_nfa_new (context, sw_checker_get_syntax (checker)->roots.items[0]);

  if (!nfa->is_cut_short
      && sw_classify_by_readability (&context->keys, checker->machine, &context->budget))
    check_pumps (checker, nfa);
  checker->report->steps += given - MAX (context->budget, 0);
  if (nfa->is_cut_short || context->budget <= 0)
    {
      g_autofree char *limit = sw_limits_describe (limits, SW_LIMIT_CHECK_STEPS);

      checker->report->n_gaps++;
      sw_diagnostics_add (checker->report->unchecked, SW_SEVERITY_NOTE, nfa->root.definition->span,
                          nfa->is_too_deep
                              ? _ ("this was not checked for backtracking: it nests too deeply")
                              : _ ("this was checked for backtracking only in part: it is %s"),
                          limit);
    }
}
