/* Regular expressions against PCRE2. With a number for an argument, it tries so many patterns. */
#include "engine/check/check.h"
#include "engine/fix/prove.h"
#include "engine/nfa/closure.h"
#include "tests/support/support.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#define INPUTS_PER_PATTERN 12
/* No input of a witness's length comes near this but by exponential backtracking. */
#define MATCH_LIMIT 200000

#define pick(chance, items) ((items)[g_rand_int_range ((chance), 0, G_N_ELEMENTS (items))])

static guint n_patterns = 600;

static const char *const characters[] = { "a", "a", "a", "b", "b", "A",  "k",  "1", "_",
                                          " ", "-", ".", "é", "É", "\n", "中", "😀", "\u212a" };

static void append_union (GString *out, GRand *chance, int depth);

static void
append_atom (GString *out, GRand *chance, int depth)
{
  static const char *const atoms[] = {
    "a",      "a",       "a",           "b",         "b",        "ab",     "A",       "K",
    "1",      " ",       "é",           "中",        "😀",        "\\.",    "\\n",     "\\x61",
    "\\142",  ".",       ".",           "\\d",       "\\D",      "\\w",    "\\W",     "\\s",
    "\\S",    "[ab]",    "[^a]",        "[a-k]",     "[^\\W1]",  "[]a-]",  "[\\s.é]", "[^\\n]",
    "\\p{L}", "\\P{Nd}", "[[:upper:]]", "\\x{4e2d}", "\\Q.a\\E", "[à-中]", "-",       "{",
  };
  static const char *const openers[] = { "(", "(", "(?:", "(?:", "(?i:", "(?s:", "(?m:", "(?-i:" };

  if (depth > 0 && g_rand_int_range (chance, 0, 3) == 0)
    {
      if (g_rand_int_range (chance, 0, 8) == 0)
        g_string_append_printf (out, "(?P<n%zu>", out->len);
      else
        g_string_append (out, pick (chance, openers));
      append_union (out, chance, depth - 1);
      g_string_append_c (out, ')');
    }
  else
    g_string_append (out, pick (chance, atoms));
}

static void
append_union (GString *out, GRand *chance, int depth)
{
  static const char *const marks[] = { "^",   "$",   "\\b",  "\\B",  "\\b",  "\\A",
                                       "\\z", "\\Z", "(?i)", "(?m)", "(?s)", "(?#note)",
                                       "|",   "|",   "|",    "|" };
  static const char *const quantifiers[] = { "*",    "*",     "+",     "+",     "?",   "?",
                                             "*?",   "+?",    "??",    "{2}",   "{0}", "{2,}",
                                             "{3,}", "{0,3}", "{1,4}", "{2,3}?" };

  for (int n = g_rand_int_range (chance, 0, 5); n > 0; n--)
    if (g_rand_int_range (chance, 0, 4) == 0)
      g_string_append (out, pick (chance, marks));
    else
      {
        append_atom (out, chance, depth);
        if (g_rand_int_range (chance, 0, 5) < 2)
          g_string_append (out, pick (chance, quantifiers));
      }
}

static SwCompilation *
compile (const char *pattern, gboolean is_search)
{
  g_autofree char *text = g_strconcat (pattern, "\n", NULL);

  return sw_test_compile_file ("a.regex", text,
                               &(SwCompileOptions){ .notation.search = is_search });
}

/* Its shortcuts have had faults, so they are off where the question is what matches. */
static pcre2_code *
compile_with_pcre (const char *pattern, gboolean is_search, gboolean takes_shortcuts)
{
  guint32 flags = PCRE2_UTF | (is_search ? 0 : PCRE2_ANCHORED | PCRE2_ENDANCHORED)
                  | (takes_shortcuts ? 0 : PCRE2_NO_AUTO_POSSESS | PCRE2_NO_START_OPTIMIZE);

  return pcre2_compile ((PCRE2_SPTR) pattern, PCRE2_ZERO_TERMINATED, flags, &(int){ 0 },
                        &(PCRE2_SIZE){ 0 }, NULL);
}

static int
match_with_pcre (const pcre2_code *code, const char *text, gsize length)
{
  pcre2_match_data *data = pcre2_match_data_create_from_pattern (code, NULL);
  pcre2_match_context *context = pcre2_match_context_create (NULL);
  int result;

  pcre2_set_match_limit (context, MATCH_LIMIT);
  result = pcre2_match (code, (PCRE2_SPTR) text, length, 0, 0, data, context);
  pcre2_match_context_free (context);
  pcre2_match_data_free (data);
  return result;
}

static guint32
step (const SwMachine *machine, guint32 state, const char *character)
{
  guint32 edge = state != SW_NONE ? sw_machine_find_edge (machine, state,
                                                          g_utf8_get_char (character), SW_NONE, 0)
                                  : SW_NONE;

  return edge != SW_NONE ? machine->edges[edge].target : SW_NONE;
}

static gboolean
machine_accepts (const SwMachine *machine, const char *text)
{
  guint32 state = machine->start;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    state = step (machine, state, text);
  return state != SW_NONE && sw_machine_is_final (machine, state);
}

/* The parse tree and the checks rest on this NFA, which is built apart from the machine. */
static gboolean
nfa_accepts (SwNfaClosures *closures, const char *text)
{
  const SwNfa *nfa = closures->nfa;
  g_auto (SwIndices) nodes = { 0 };

  sw_vector_push (&nodes, nfa->start);
  for (; nodes.length > 0; text = g_utf8_next_char (text))
    {
      g_auto (SwIndices) before = nodes;
      SwKey key = g_utf8_get_char (text);

      nodes = (SwIndices){ 0 };
      for (guint32 i = 0, n; i < before.length; i++)
        for (guint32 p = sw_nfa_closures_get (closures, before.items[i], &n); n-- > 0; p++)
          {
            const SwNfaNode *last = &nfa->nodes.items[closures->paths.items[p].node];

            if (key == 0 && last->kind == SW_NFA_ACCEPT)
              return TRUE;
            if (key != 0 && last->kind == SW_NFA_KEY
                && sw_keys_count (&nfa->context->keys.sets.items[last->keys], key, key) > 0)
              sw_vector_push (&nodes, closures->paths.items[p].next);
          }
      sw_indices_make_set (&nodes);
    }
  return FALSE;
}

/* Most characters are ones that the machine takes, so that many inputs match. */
static char *
make_input (const SwMachine *machine, GRand *chance)
{
  GString *text = g_string_new (NULL);
  guint32 state = machine->start;

  for (int n = g_rand_int_range (chance, 0, 9); n > 0; n--)
    {
      const char *next = pick (chance, characters);

      for (int tries = g_rand_int_range (chance, 0, 40);
           tries > 0 && step (machine, state, next) == SW_NONE; tries--)
        next = pick (chance, characters);
      g_string_append (text, next);
      state = step (machine, state, next);
      if (state != SW_NONE && sw_machine_is_final (machine, state) && g_rand_boolean (chance))
        break;
    }
  return g_string_free (text, FALSE);
}

/* Returns how many inputs match. */
static guint
compare_matches (const char *pattern, SwCompilation *compilation, GRand *chance)
{
  gboolean is_search = compilation->notation.search;
  pcre2_code *code = compile_with_pcre (pattern, is_search, FALSE);
  SwControlSummary control = { .machine = compilation->machine };
  g_autoptr (SwNfaContext) context =
      sw_nfa_context_new (compilation, &control, &(SwNfaOptions){ .keeps_rules = TRUE });
  SwNfaRoots roots = sw_nfa_list_roots (compilation);
  g_autoptr (SwNfa) nfa = sw_nfa_new (context, roots.items[0]);
  SwNfaClosures closures;
  guint n_matches = 0;

  g_assert_nonnull (code);
  sw_nfa_closures_init (&closures, nfa);
  for (guint i = 0; i < INPUTS_PER_PATTERN; i++)
    {
      g_autofree char *text = make_input (compilation->machine, chance);
      int result = match_with_pcre (code, text, strlen (text));
      gboolean accepts = machine_accepts (compilation->machine, text);

      if (result != PCRE2_ERROR_MATCHLIMIT && accepts != (result > 0))
        g_test_fail_printf ("%s (search: %d) differs from PCRE2 on “%s”", pattern, is_search, text);
      if (accepts != nfa_accepts (&closures, text))
        g_test_fail_printf ("the NFA of %s (search: %d) differs on “%s”", pattern, is_search, text);
      n_matches += accepts;
    }
  sw_nfa_closures_clear (&closures);
  sw_vector_clear (&roots);
  pcre2_code_free (code);
  return n_matches;
}

static void
test_random_patterns_match_as_in_pcre (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);
  guint n_matches = 0;
  guint n_refused = 0;

  for (guint i = 0; i < n_patterns && !g_test_failed (); i++)
    {
      g_autoptr (GString) pattern = g_string_new (i % 16 == 0 ? "(?x)" : "");
      g_autoptr (SwCompilation) compilation = NULL;

      append_union (pattern, chance, 3);
      /* Under (?x), a quantifier after a space may follow anything. */
      if (i % 16 == 0)
        g_string_replace (pattern, " ", " \\ ", 0);
      compilation = compile (pattern->str, i % 3 == 0);
      if (compilation->machine != NULL)
        n_matches += compare_matches (pattern->str, compilation, chance);
      else if (sw_diagnostics_find_error (compilation->diagnostics)->cause == SW_CAUSE_LIMIT)
        n_refused++;
      else
        g_test_fail_printf ("%s is refused", pattern->str);
    }
  g_test_message ("%u inputs matched; %u patterns were past a limit", n_matches, n_refused);
  g_assert_cmpuint (n_refused, <=, n_patterns / 1000);
  g_assert_true (g_test_failed () || n_matches > n_patterns * INPUTS_PER_PATTERN / 4);
}

static const SwFinding *
find_backtracking (const SwReport *report)
{
  for (guint i = 0; i < report->findings->len; i++)
    if (((SwFinding *) report->findings->pdata[i])->kind == SW_FINDING_BACKTRACKING)
      return report->findings->pdata[i];
  return NULL;
}

static int
match_witness (const char *pattern, const SwReport *report, gboolean takes_shortcuts)
{
  const SwWitness *witness = find_backtracking (report)->witness;
  pcre2_code *code =
      compile_with_pcre (pattern, report->compilation->notation.search, takes_shortcuts);
  g_autoptr (GString) text = g_string_new (NULL);
  int result;

  for (guint i = 0; i < witness->length; i++)
    g_string_append_unichar (text, (gunichar) witness->keys[i]);
  result = match_with_pcre (code, text->str, text->len);
  pcre2_code_free (code);
  return result;
}

static void
test_a_warning_stalls_pcre_and_its_rewrite_does_not (void)
{
  static const struct
  {
    const char *pattern;
    gboolean is_search;
    const char *rewrite;
  } cases[] = {
    { "(a+)+", FALSE, "(a+)" },
    { "(a+)+b", TRUE, "(a+)b" },
    { "(?:a*)*b", FALSE, "(?:a*)b" },
    { "^(\\w+\\s?)*$", TRUE, "^(\\w\\s?)*$" },
    { "(\\w+\\s?)+?;", TRUE, "(\\w\\s?)+?;" },
    { "x(\\w|\\d)+", FALSE, "x(\\w)+" },
    { "(a|aa)+", FALSE, "(a)+" },
    { "(?i)(a|A)*", FALSE, "(?i)(a)*" },
    { "\"([^\"\\\\]+|\\\\.)*\"", FALSE, "\"([^\"\\\\]|\\\\.)*\"" },
    { "(a+|b+)*c", FALSE, "(a|b)*c" },
    { "([a-z]+\\.?){1,63}", FALSE, NULL },
    { "\"(\\\\.|[^\"])*\"", FALSE, NULL },
    { "(.*,)*é", FALSE, "(.*,)?é" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SwCompilation) compilation = compile (cases[i].pattern, cases[i].is_search);
      g_autoptr (SwReport) report = sw_check (compilation, NULL);
      const SwFinding *finding = find_backtracking (report);
      g_autoptr (GString) edited = NULL;

      g_test_message ("%s", cases[i].pattern);
      g_assert_cmpuint (report->findings->len, ==, 1);
      g_assert_cmpint (match_witness (cases[i].pattern, report, TRUE), ==, PCRE2_ERROR_MATCHLIMIT);
      sw_prove_edits (report, &(SwFixOptions){ 0 });
      g_assert_cmpint (finding->edits->len > 0, ==, cases[i].rewrite != NULL);
      if (cases[i].rewrite == NULL)
        continue;
      edited = sw_edit_apply_to_span (
          finding->edits->pdata[0], (SwSpan){ compilation->source, 0, strlen (cases[i].pattern) });
      g_assert_cmpstr (edited->str, ==, cases[i].rewrite);
      g_assert_cmpint (match_witness (edited->str, report, TRUE), ==, PCRE2_ERROR_NOMATCH);
    }
}

static void
test_harmless_ambiguity_is_no_finding (void)
{
  static const struct
  {
    const char *pattern;
    gboolean is_search;
  } cases[] = {
    { "a*a*", FALSE },           { "(a|a)b", FALSE },         { "(a+b)+", FALSE },
    { "(a|ab)*", FALSE },        { "(\\w+\\b\\s?)+", FALSE }, { "(a+){3}", FALSE },
    { "(a+)+", TRUE },           { "(?s)(.+)+", FALSE },      { "([a-z]{1,63}\\.)+", FALSE },
    { "(a{30})+(b){0}", FALSE }, { "^(a+$)+", TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (SwCompilation) compilation = compile (cases[i].pattern, cases[i].is_search);
      g_autoptr (SwReport) report = sw_check (compilation, NULL);

      g_test_message ("%s", cases[i].pattern);
      g_assert_cmpuint (report->findings->len, ==, 0);
    }
}

static void
test_every_warning_on_random_patterns_stalls_pcre (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (2);
  guint n_warnings = 0;

  for (guint i = 0; i < n_patterns / 4; i++)
    {
      g_autoptr (GString) pattern = g_string_new ("(");
      g_autoptr (SwCompilation) compilation = NULL;
      g_autoptr (SwReport) report = NULL;

      append_union (pattern, chance, 2);
      append_atom (g_string_append (pattern, ")+"), chance, 0);
      compilation = compile (pattern->str, i % 3 == 0);
      report = compilation->machine != NULL ? sw_check (compilation, NULL) : NULL;
      if (report == NULL || find_backtracking (report) == NULL)
        continue;
      n_warnings++;
      if (match_witness (pattern->str, report, FALSE) != PCRE2_ERROR_MATCHLIMIT)
        {
          g_test_message ("%s: %s", pattern->str, find_backtracking (report)->message);
          g_test_fail ();
        }
    }
  g_test_message ("%u warnings", n_warnings);
  g_assert_cmpuint (n_warnings, >, n_patterns / 100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  if (argc > 1)
    n_patterns = (guint) g_ascii_strtoull (argv[1], NULL, 10);
  g_test_add_func ("/regex/random-patterns-match-as-in-pcre",
                   test_random_patterns_match_as_in_pcre);
  g_test_add_func ("/regex/harmless-ambiguity-is-no-finding",
                   test_harmless_ambiguity_is_no_finding);
  g_test_add_func ("/regex/a-warning-stalls-pcre-and-its-rewrite-does-not",
                   test_a_warning_stalls_pcre_and_its_rewrite_does_not);
  g_test_add_func ("/regex/every-warning-on-random-patterns-stalls-pcre",
                   test_every_warning_on_random_patterns_stalls_pcre);
  return g_test_run ();
}
