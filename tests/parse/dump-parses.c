/* dump-parses FILE ASSUMPTION... reads an input per line, in hex, and prints a line of JSON for
 * each: its verdict, its parse tree, its actions, and its readings at every position. */
#include "engine/compile/compile.h"
#include "engine/parse/parse.h"

#include <stdio.h>

static SwInput *
input_from_hex (const SwMachine *machine, const char *hex)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (; g_ascii_isxdigit (*hex); hex += 2)
    g_string_append_printf (text, "\\x%.2s", hex);
  return sw_input_new_from_text (machine, text->str, SW_ENCODING_BYTES, NULL);
}

static void
print_list (const char *name, const SwIndices *list)
{
  printf ("\"%s\":[", name);
  for (guint32 i = 0; i < list->length; i++)
    printf ("%s%u", i > 0 ? "," : "", list->items[i]);
  printf ("],");
}

static void
print_readings (const SwReadings *readings)
{
  printf ("{");
  print_list ("current", &readings->current);
  print_list ("next", &readings->next);
  print_list ("taken", &readings->taken);
  print_list ("callers", &readings->callers);
  print_list ("contenders", &readings->contenders);
  print_list ("tied", &readings->token.tied);
  print_list ("shorter", &readings->token.shorter);
  print_list ("abandoned", &readings->token.abandoned);
  printf ("\"rounds\":[");
  for (guint32 i = 0; i < readings->rounds.length; i++)
    printf ("%s[%u,%u,%d]", i > 0 ? "," : "", readings->rounds.items[i].use,
            readings->rounds.items[i].low, (int) readings->rounds.items[i].high);
  printf ("],\"winner\":%d,\"instance\":%d,\"failed\":%d}", (int) readings->token.winner,
          (int) readings->instance, readings->has_failed);
}

static void
print_tree (const SwParseTree *tree)
{
  static const char *const kinds[] = { "instance", "rule", "token", "capture", "unknown" };

  printf ("\"partial\":%d,\"nodes\":[", tree->is_partial);
  for (const SwParseNode *node = tree->nodes; node < tree->nodes + tree->n_nodes; node++)
    printf ("%s{\"kind\":\"%s\",\"use\":%d,\"start\":%u,\"end\":%u,\"parent\":%d,\"after\":%u,"
            "\"open\":%d,\"ambiguous\":%d,\"repeated\":%d}",
            node > tree->nodes ? "," : "", kinds[node->kind], (int) node->index, node->start,
            node->end, (int) node->parent, node->after, node->is_open, node->is_ambiguous,
            node->is_repeated);
  printf ("],");
}

/* For each step, the numbers of the actions that it ran. */
static void
print_actions (const SwRunSetup *setup)
{
  g_autoptr (SwRun) run = sw_run_new (setup);
  const char *separator = "";

  printf ("\"actions\":[");
  for (const SwStep *step; (step = sw_run_step (run)) != NULL; separator = ",")
    {
      printf ("%s[", separator);
      for (guint32 i = 0, n = 0; i < step->n_events; i++)
        if (step->events[i].kind == SW_EVENT_ACTION)
          printf ("%s%u", n++ > 0 ? "," : "", step->events[i].index);
      printf ("]");
    }
  printf ("],");
}

/* The Rules view and the verdict must expect the same things. */
static void
check_last_failure (SwParse *parse, const SwResult *result)
{
  const SwRejection *rejection = sw_parse_get_rejection (parse);
  g_autoptr (SwReadings) readings = sw_parse_dup_readings (parse, result->n_steps);
  g_autoptr (GString) expected = g_string_new (NULL);

  if (rejection == NULL || result->verdict != SW_VERDICT_REJECTED || readings->failure == NULL
      || !g_str_has_prefix (readings->failure, "expected"))
    return;
  sw_rejection_describe_expected (expected, rejection, FALSE);
  g_string_replace (expected, " or ", ", ", 0);

  g_autoptr (GString) failure = g_string_new (readings->failure);
  g_string_replace (failure, " or ", ", ", 0);
  g_assert_nonnull (strstr (failure->str, expected->str));
}

/* Also checks that explaining a run alone gives the words that its whole parse gives. */
static void
print_parse (SwParser *parser, const SwRunSetup *setup)
{
  g_autoptr (SwRun) run = sw_run_new (setup);
  g_autoptr (SwParse) parse = sw_parse_new_from_run (parser, run, NULL, NULL);
  const SwResult *result = sw_run_get_result (run);
  g_autoptr (SwRejection) explained = sw_parser_explain (parser, setup, result, NULL);
  const SwRejection *rejection = sw_parse_get_rejection (parse);

  g_assert_true ((explained == NULL) == (rejection == NULL));
  g_assert_true (explained == NULL || explained->n_readings == rejection->n_readings);
  for (guint i = 0; explained != NULL && i < explained->n_readings; i++)
    {
      g_assert_cmpstrv (explained->readings[i].within, rejection->readings[i].within);
      g_assert_cmpstrv (explained->readings[i].expected, rejection->readings[i].expected);
    }
  check_last_failure (parse, result);
  printf ("{\"verdict\":\"%s\",", sw_verdict_get_id (result->verdict));
  print_tree (sw_parse_get_tree (parse));
  print_actions (setup);
  printf ("\"positions\":[");
  for (guint64 position = 0; position <= MIN (result->n_steps, 64); position++)
    {
      g_autoptr (SwReadings) readings = sw_parse_dup_readings (parse, position);

      printf ("%s", position > 0 ? "," : "");
      print_readings (readings);
    }
  puts ("]}");
}

int
main (int argc, char **argv)
{
  g_autoptr (SwSource) source = sw_source_load (argv[1], NULL, NULL);
  g_autoptr (SwCompilation) compilation = NULL;
  g_autoptr (SwAnswers) answers = sw_answers_new ();
  g_autoptr (SwParser) parser = NULL;
  SwLimits limits;
  char line[16384];

  g_assert_cmpint (argc, >=, 2);
  sw_limits_init (&limits, "states=5000", NULL);
  compilation = sw_compile (source, &(SwCompileOptions){ .limits = &limits });
  if (compilation->machine == NULL)
    return 2;
  g_assert_true (sw_answers_add (answers, (const char *const *) argv + 2, NULL, NULL));
  parser = sw_parser_new (compilation, NULL);
  while (fgets (line, sizeof line, stdin) != NULL)
    {
      g_autoptr (SwInput) input = input_from_hex (compilation->machine, line);

      print_parse (parser, &(SwRunSetup){ sw_compilation_get_effects (compilation), input,
                                          compilation->start, .answers = answers });
    }
  return 0;
}
