/* What statecharts compile to. The expected moves are worked out by hand from each notation's
 * rules. */
#include "engine/machine/flattening.h"
#include "engine/run/run.h"
#include "tests/support/support.h"

static SwCompilation *
compile (const char *name, const char *body, const SwCompileOptions *options)
{
  g_autofree char *text =
      g_str_has_suffix (name, ".scxml")
          ? g_strconcat ("<scxml xmlns='http://www.w3.org/2005/07/scxml'>", body, "</scxml>", NULL)
      : g_str_has_suffix (name, ".mmd") ? g_strconcat ("stateDiagram-v2\n", body, "\n", NULL)
                                        : g_strdelimit (g_strdup (body), "'", '"');

  return sw_test_compile_file (name, text, options);
}

typedef enum
{
  SHOW_END,   /* "accepted in a+b" */
  SHOW_MOVES, /* the last step's moves, and then the same */
  SHOW_ASKED, /* every guard that was asked, and then the same */
} Shown;

static char *
run (SwCompilation *compilation, const char *events, const char *assumptions, Shown shown)
{
  const SwMachine *machine = compilation->machine;
  g_auto (GStrv) items = g_strsplit (assumptions, ";", -1);
  g_autoptr (SwAnswers) answers = sw_answers_new ();
  g_autoptr (SwInput) input = NULL;
  g_autoptr (SwRun) going = NULL;
  GString *out = g_string_new (NULL);
  const SwResult *result;

  g_assert_nonnull (machine);
  input = sw_input_new_from_text (machine, events, SW_ENCODING_UNKNOWN, NULL);
  g_assert_nonnull (input);
  g_assert_true (sw_answers_add (answers, (const char *const *) items, NULL, NULL));
  going = sw_run_new (&(SwRunSetup){ sw_compilation_get_effects (compilation), input,
                                     compilation->start, .answers = answers });
  for (const SwStep *step; (step = sw_run_step (going)) != NULL;)
    {
      if (shown == SHOW_MOVES && step->edge != SW_NONE)
        sw_describe_macrostep (g_string_truncate (out, 0), machine,
                               machine->flattening->macrosteps[step->edge]);
      for (guint32 i = 0; shown == SHOW_ASKED && i < step->n_events; i++)
        if (step->events[i].kind == SW_EVENT_ANSWER)
          g_string_append_printf (
              out, "%s%s", out->len > 0 ? " " : "",
              sw_compilation_get_effects (compilation)->choices[step->events[i].index].id);
    }
  result = sw_run_get_result (going);
  g_string_append_printf (out, "%s%s in %s", shown != SHOW_END ? ": " : "",
                          sw_verdict_get_id (result->verdict),
                          machine->states[result->last_state].name);
  return g_string_free (out, FALSE);
}

#define assert_run(compilation, events, assumptions, shown, expected)                              \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *actual = run (compilation, events, assumptions, shown);                       \
                                                                                                   \
    g_assert_cmpstr (actual, ==, expected);                                                        \
  }                                                                                                \
  G_STMT_END
#define assert_end(chart, events, expected) assert_run (chart, events, "", SHOW_END, expected)
#define assert_moves(chart, events, expected) assert_run (chart, events, "", SHOW_MOVES, expected)

static void
test_scxml_exits_and_enters_in_document_order (void)
{
  g_autoptr (SwCompilation) chart = compile (
      "a.scxml",
      "<parallel id='p'><transition event='out' target='z'/>"
      "<state id='l'><transition event='inner' type='internal' target='l2'/>"
      "<transition event='outer' target='l2'/><state id='l1'/><state id='l2'/></state>"
      "<state id='r'><state id='r1'><transition event='stay'><raise event='x'/></transition>"
      "</state></state></parallel><state id='z'/>",
      NULL);

  assert_moves (chart, "out", "exit r1, exit r, exit l1, exit l, exit p, enter z: accepted in z");
  assert_moves (chart, "inner", "exit l1, enter l2: accepted in l2+r1");
  assert_moves (chart, "outer",
                "exit r1, exit r, exit l1, exit l, exit p, enter p, enter l, enter l2, enter r, "
                "enter r1: accepted in l2+r1");
  assert_moves (chart, "stay", "raise x: accepted in l1+r1");
}

static void
test_an_inner_transition_preempts_an_outer_and_an_earlier_a_later (void)
{
  g_autoptr (SwCompilation) chart =
      compile ("a.scxml",
               "<parallel id='p'><transition event='e' target='z'/>"
               "<state id='l'><transition event='f' target='y'/></state>"
               "<state id='r'><state id='r1'><transition event='e f' target='r2'/></state>"
               "<state id='r2'/></state></parallel><state id='y'/><state id='z'/>",
               NULL);

  assert_end (chart, "e", "accepted in l+r2");
  assert_end (chart, "e,e", "accepted in z");
  assert_end (chart, "f", "accepted in y");
}

static void
test_history_restores_one_level_or_all (void)
{
  g_autoptr (SwCompilation) chart = compile (
      "a.scxml",
      "<state id='off'><transition event='shallow' target='h'/>"
      "<transition event='deep' target='hh'/></state>"
      "<state id='on'><transition event='off' target='off'/>"
      "<history id='h'><transition target='b'><raise event='first'/></transition></history>"
      "<history id='hh' type='deep'><transition target='a'/></history><state id='a'/>"
      "<state id='b'><state id='b1'><transition event='next' target='b2'/></state>"
      "<state id='b2'/></state></state>",
      NULL);

  assert_moves (chart, "shallow",
                "exit off, enter on, raise first, enter b, enter b1: accepted in b1");
  assert_end (chart, "deep", "accepted in a");
  assert_end (chart, "deep,off,shallow", "accepted in a");
  assert_end (chart, "shallow,next,off,shallow", "accepted in b1");
  assert_end (chart, "shallow,next,off,deep", "accepted in b2");
}

static void
test_done_events_come_before_sent_ones (void)
{
  g_autoptr (SwCompilation) chart = compile (
      "a.scxml",
      "<parallel id='p'><transition event='done.state.p' target='done'/>"
      "<transition event='sent' target='early'/>"
      "<state id='l'><state id='l1'><transition event='a' target='l2'/></state><final id='l2'/>"
      "</state><state id='r'><state id='r1'><transition event='b' cond=\"In('l2')\" target='r2'>"
      "<send event='sent'/></transition></state><final id='r2'/></state></parallel>"
      "<state id='done'><transition event='sent' target='end'/></state><state id='early'/>"
      "<final id='end'/>",
      NULL);

  assert_end (chart, "b,a", "accepted in l2+r1");
  assert_end (chart, "a,b", "accepted in end");
}

static void
test_an_unknown_event_is_matched_by_its_prefix (void)
{
  g_autoptr (SwCompilation) scxml =
      compile ("a.scxml",
               "<state id='a'><transition event='error.io' target='io'/>"
               "<transition event='error' target='other'/></state>"
               "<state id='io'><transition event='*' target='a'/></state><state id='other'/>",
               NULL);
  g_autoptr (SwCompilation) xstate = compile (
      "a.json", "{'initial':'a','states':{'a':{'on':{'x':'b','y.*':'c'}},'b':{},'c':{}}}", NULL);

  assert_end (scxml, "error.io.disk", "accepted in io");
  assert_end (scxml, "error.iota", "accepted in other");
  assert_end (scxml, "errors", "accepted in a");
  assert_end (scxml, "error.io,anything", "accepted in a");
  assert_end (xstate, "x.1", "accepted in a");
  assert_end (xstate, "y.1.2", "accepted in c");
}

static void
test_xstate_reenters_only_when_told (void)
{
  g_autoptr (SwCompilation) chart =
      compile ("a.json",
               "{'initial':'a','states':{'a':{'initial':'x','states':{'x':{},'y':{}},'on':{"
               "'self':'a','again':{'target':'a','reenter':true},'idle':'b'}},"
               "'b':{'always':{'actions':'once'}}}}",
               NULL);

  assert_moves (chart, "self", "exit a.x, enter a.x: accepted in a.x");
  assert_moves (chart, "again", "exit a.x, exit a, enter a, enter a.x: accepted in a.x");
  assert_moves (chart, "idle", "exit a.x, exit a, enter b, once: accepted in b");
}

static void
test_guards_are_asked_in_order_and_only_until_one_holds (void)
{
  g_autoptr (GString) text = g_string_new ("[*] --> s\ns --> other : go [else]\n");
  g_autoptr (SwCompilation) chart = NULL;

  for (int i = 0; i < 25; i++)
    g_string_append_printf (text, "s --> t%d : go [g%d]\n", i, i);
  chart = compile ("a.mmd", text->str, NULL);
  assert_run (chart, "go", "g0=no;g1=no;g2=yes", SHOW_ASKED, "g0 g1 g2: accepted in t2");
  assert_run (chart, "go", "*=no", SHOW_END, "accepted in other");
  assert_run (chart, "go", "g0=no", SHOW_END, "undecided in s");
  g_assert_cmpuint (chart->machine->states[chart->start].n_transitions, ==, 26);
}

static void
test_a_guard_that_makes_no_difference_is_not_asked (void)
{
  g_autoptr (SwCompilation) chart =
      compile ("a.scxml",
               "<state id='a'><transition event='e' target='b'><if cond='x'/></transition></state>"
               "<state id='b'/>",
               NULL);

  assert_end (chart, "e", "accepted in b");
}

static void
test_an_event_whose_guards_all_fail_is_rejected (void)
{
  g_autoptr (SwCompilation) chart = compile ("a.mmd", "[*] --> a\na --> b : go [ok]", NULL);

  assert_run (chart, "go", "ok=no", SHOW_END, "rejected in a");
  assert_run (chart, "go", "ok=yes", SHOW_END, "accepted in b");
}

static void
test_a_loop_asks_its_guard_each_time (void)
{
  g_autoptr (SwCompilation) chart =
      compile ("a.scxml",
               "<state id='a'><transition cond='more' target='a'/><transition target='b'/></state>"
               "<state id='b'/>",
               NULL);

  assert_run (chart, "", "more=yes,yes,yes,no", SHOW_ASKED, "more more more more: accepted in b");
  assert_run (chart, "", "more=yes", SHOW_END, "stuck in a");
  assert_end (chart, "", "undecided in (start)");
}

static void
test_guards_in_a_row_do_not_multiply (void)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (SwCompilation) chart = NULL;

  for (int i = 0; i < 40; i++)
    g_string_append_printf (text,
                            "<state id='s%d'><transition cond='g%d' target='s%d'/>"
                            "<transition target='s%d'/></state>",
                            i, i, i + 1, i + 1);
  chart = compile ("a.scxml", g_string_append (text, "<state id='s40'/>")->str, NULL);
  assert_run (chart, "", "*=yes;g17=no", SHOW_END, "accepted in s40");
  g_assert_cmpuint (chart->machine->n_edges, <, 1000);
}

static void
test_a_run_that_never_settles_is_stuck (void)
{
  g_autoptr (SwCompilation) chart = compile (
      "a.scxml",
      "<state id='a'><transition event='loop' target='b'/><transition event='grow' target='d'/>"
      "</state><state id='b'><transition target='c'/></state>"
      "<state id='c'><transition target='b'/></state>"
      "<state id='d'><onentry><raise event='e'/><raise event='e'/></onentry>"
      "<transition event='e' target='d'/></state>",
      NULL);

  assert_end (chart, "", "accepted in a");
  assert_end (chart, "loop,grow", "stuck in b");
  assert_end (chart, "grow", "stuck in d");
  g_assert_cmpuint (chart->machine->flattening->overflows.length, ==, 1);
}

static void
test_a_join_waits_for_each_branch_of_a_fork (void)
{
  g_autoptr (SwCompilation) siblings =
      compile ("a.mmd",
               "state f <<fork>>\nstate j <<join>>\n[*] --> s\ns --> f : go\nf --> a\nf --> b\n"
               "a --> a2 : step\na2 --> j : x\nb --> j : y\nj --> z",
               NULL);
  g_autoptr (SwCompilation) regions =
      compile ("a.mmd",
               "state j <<join>>\n[*] --> p\nstate p {\n[*] --> a\n--\n[*] --> b\n}\n"
               "a --> j : x\nb --> j : y\nj --> z\np --> s : quit",
               NULL);

  assert_end (siblings, "go", "accepted in a+b");
  assert_end (siblings, "go,y,step", "accepted in j+a2");
  assert_end (siblings, "go,y,step,x", "accepted in z");
  assert_end (regions, "x", "accepted in j+b");
  assert_moves (regions, "x,y", "exit b, exit p, exit j, enter z: accepted in z");
  assert_end (regions, "x,quit", "accepted in s");
}

static void
test_a_choice_waits_only_for_a_trigger (void)
{
  g_autoptr (SwCompilation) chart =
      compile ("a.mmd",
               "state c <<choice>>\nstate d <<choice>>\n[*] --> s\ns --> c : go\n"
               "c --> t : [else]\nc --> d : [big]\nd --> u : yes\nd --> t : no",
               NULL);

  assert_run (chart, "go", "big=no", SHOW_END, "accepted in t");
  assert_run (chart, "go", "big=yes", SHOW_END, "accepted in d");
  assert_run (chart, "go,yes", "big=yes", SHOW_END, "accepted in u");
}

static void
test_a_name_in_the_input_may_hold_commas (void)
{
  g_autoptr (SwCompilation) chart = compile ("a.json",
                                             "{'initial':'s','states':{'s':{'on':{'f(a, b)':'t',"
                                             "'a':'s','b':'s','a,b':'u','a, then c':'v',',':'w'}},"
                                             "'t':{},'u':{},'v':{},'w':{}}}",
                                             NULL);

  assert_end (chart, "a,f(a, b),b", "accepted in t");
  assert_end (chart, "a,b", "accepted in s");
  assert_end (chart, "a\\,b", "accepted in u");
  assert_end (chart, "b,a, then c", "accepted in v");
  assert_end (chart, "a,,,b", "accepted in w");
  for (SwKey key = 0; key < chart->machine->n_key_names; key++)
    {
      g_autofree char *text = sw_spell_keys (chart->machine, (SwKey[]){ key, key }, 2).text;
      g_autoptr (SwInput) input =
          sw_input_new_from_text (chart->machine, text, SW_ENCODING_UNKNOWN, NULL);
      SwKey keys[3];

      g_assert_cmpuint (sw_input_read_keys (input, 0, keys, 3), ==, 2);
      g_assert_true (keys[0] == key && keys[1] == key);
    }
}

static void
test_an_entry_names_any_states (void)
{
  const char *text = "[*] --> off\noff --> on : power\nstate on {\n[*] --> a\na --> b : x\n--\n"
                     "[*] --> c\nc --> d : y\n}\nstate lost {\n[*] --> inner\n}";
  const char *const entries[][2] = {
    { "on", "accepted in a+c" },
    { "d+b", "accepted in b+d" },
    { "lost", "accepted in inner" },
  };
  g_autoptr (SwCompilation) impossible =
      compile ("a.mmd", text, &(SwCompileOptions){ .entry = "a+b" });

  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    {
      g_autoptr (SwCompilation) chart =
          compile ("a.mmd", text, &(SwCompileOptions){ .entry = entries[i][0] });

      assert_end (chart, "", entries[i][1]);
    }
  g_assert_null (impossible->machine);
}

static void
test_regions_past_the_limit_are_named (void)
{
  g_autoptr (GString) text = g_string_new ("<parallel id='p'><state id='still'/>");
  g_autoptr (SwCompilation) chart = NULL;
  const SwDiagnostic *error;
  SwLimits limits;

  for (int i = 0; i < 12; i++)
    g_string_append_printf (text,
                            "<state id='r%d'><state id='a%d'><transition event='e%d' target='b%d'/>"
                            "</state><state id='b%d'/></state>",
                            i, i, i, i, i);
  g_assert_true (sw_limits_init (&limits, "combinations=100", NULL));
  chart = compile ("a.scxml", g_string_append (text, "</parallel>")->str,
                   &(SwCompileOptions){ .limits = &limits });
  error = sw_diagnostics_find_error (chart->diagnostics);
  g_assert_cmpint (error->cause, ==, SW_CAUSE_LIMIT);
  g_assert_nonnull (strstr (error->message, ": r0 (2), r1 (2), r2 (2)"));
}

static void
test_a_large_chart_keeps_its_raised_events_to_itself (void)
{
  g_autoptr (GString) text = g_string_new ("<parallel id='p'><transition event='go'>");
  g_autoptr (SwCompilation) chart = NULL;
  g_autoptr (GError) error = NULL;

  for (int i = 0; i < 20; i++)
    g_string_append_printf (text, "<raise event='e%d'/>", i);
  g_string_append (text, "<send event='e0' delay='1s'/></transition>");
  for (int i = 0; i < 20; i++)
    g_string_append_printf (text,
                            "<state><state id='a%d'><transition event='e%d' target='b%d'/></state>"
                            "<state id='b%d'/></state>",
                            i, i, i, i);
  chart = compile ("a.scxml", g_string_append (text, "</parallel>")->str, NULL);
  /* The error state, the start, that after the timer, and that after "go". */
  g_assert_cmpuint (chart->machine->n_states, ==, 4);
  g_assert_null (sw_input_new_from_text (chart->machine, "go,e0,e1", SW_ENCODING_UNKNOWN, &error));
  g_assert_true (g_str_has_prefix (error->message, "item 3 "));
}

static void
test_a_long_run_counts_what_it_skips (void)
{
  g_autoptr (SwCompilation) chart =
      compile ("a.scxml", "<state id='a'><transition event='e' target='a'/></state>", NULL);
  g_autoptr (GString) events = g_string_new (NULL);
  g_autoptr (SwInput) input = NULL;
  g_autoptr (SwRun) going = NULL;

  for (int i = 0; i < 1000; i++)
    g_string_append (events, "e,f,g,");
  input = sw_input_new_from_text (chart->machine, events->str, SW_ENCODING_UNKNOWN, NULL);
  going = sw_run_new (
      &(SwRunSetup){ sw_compilation_get_effects (chart), input, .start = chart->start });
  sw_run_finish (going, NULL);
  g_assert_cmpuint (sw_run_get_result (going)->n_skipped, ==, 2000);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/statechart/scxml-exits-and-enters-in-document-order",
                   test_scxml_exits_and_enters_in_document_order);
  g_test_add_func ("/statechart/an-inner-transition-preempts-an-outer-and-an-earlier-a-later",
                   test_an_inner_transition_preempts_an_outer_and_an_earlier_a_later);
  g_test_add_func ("/statechart/history-restores-one-level-or-all",
                   test_history_restores_one_level_or_all);
  g_test_add_func ("/statechart/done-events-come-before-sent-ones",
                   test_done_events_come_before_sent_ones);
  g_test_add_func ("/statechart/an-unknown-event-is-matched-by-its-prefix",
                   test_an_unknown_event_is_matched_by_its_prefix);
  g_test_add_func ("/statechart/xstate-reenters-only-when-told",
                   test_xstate_reenters_only_when_told);
  g_test_add_func ("/statechart/guards-are-asked-in-order-and-only-until-one-holds",
                   test_guards_are_asked_in_order_and_only_until_one_holds);
  g_test_add_func ("/statechart/a-guard-that-makes-no-difference-is-not-asked",
                   test_a_guard_that_makes_no_difference_is_not_asked);
  g_test_add_func ("/statechart/an-event-whose-guards-all-fail-is-rejected",
                   test_an_event_whose_guards_all_fail_is_rejected);
  g_test_add_func ("/statechart/a-loop-asks-its-guard-each-time",
                   test_a_loop_asks_its_guard_each_time);
  g_test_add_func ("/statechart/guards-in-a-row-do-not-multiply",
                   test_guards_in_a_row_do_not_multiply);
  g_test_add_func ("/statechart/a-run-that-never-settles-is-stuck",
                   test_a_run_that_never_settles_is_stuck);
  g_test_add_func ("/statechart/a-join-waits-for-each-branch-of-a-fork",
                   test_a_join_waits_for_each_branch_of_a_fork);
  g_test_add_func ("/statechart/a-choice-waits-only-for-a-trigger",
                   test_a_choice_waits_only_for_a_trigger);
  g_test_add_func ("/statechart/a-name-in-the-input-may-hold-commas",
                   test_a_name_in_the_input_may_hold_commas);
  g_test_add_func ("/statechart/an-entry-names-any-states", test_an_entry_names_any_states);
  g_test_add_func ("/statechart/regions-past-the-limit-are-named",
                   test_regions_past_the_limit_are_named);
  g_test_add_func ("/statechart/a-long-run-counts-what-it-skips",
                   test_a_long_run_counts_what_it_skips);
  g_test_add_func ("/statechart/a-large-chart-keeps-its-raised-events-to-itself",
                   test_a_large_chart_keeps_its_raised_events_to_itself);
  return g_test_run ();
}
