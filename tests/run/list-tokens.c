/* For test_against_flex.py: list-tokens FILE MAX-LINES code|log INPUT... prints what a flex scanner
 * does on each input, as that test's own program does. With `log`, INPUT.log answers the choices.
 * It also checks that the lazy DFA, the timeline and the parse tree agree with the stepper. */
#include "engine/compile/compile.h"
#include "engine/host/sites.h"
#include "engine/machine/lexer.h"
#include "engine/parse/parse.h"
#include "engine/replay/log.h"
#include "engine/run/timeline/timeline.h"

#include <stdio.h>

#define MAX_STEPS 20000
#define MAX_SEEKS 40

typedef struct
{
  const SwRunSetup *setup;
  int n_lines_left;
  guint32 condition;
  GArray *tokens; /* of SwEvent */
} Listing;

static void
print_token (const Listing *listing, const SwEvent *token)
{
  printf ("%u %u ", listing->setup->effects->machine->patterns[token->index - 1].rule,
          listing->condition);
  for (gint64 at = token->from; at < token->to; at++)
    {
      SwKey key = token->keys != NULL ? token->keys[at - token->from] : 0;

      if (token->keys == NULL)
        sw_input_read_keys (listing->setup->input, at, &key, 1);
      printf ("%02x", (guint8) key);
    }
  putchar ('\n');
}

/* The other program prints its tokens in YY_USER_ACTION. */
static gboolean
is_recorded (const SwEffects *effects, guint32 pattern)
{
  guint32 action = sw_machine_get_pattern_action (effects->machine, pattern);

  return action == SW_NONE || !effects->lexer->actions[action].lacks_setup;
}

static void
list_event (Listing *listing, const SwEvent *event)
{
  const SwSite *site = event->kind == SW_EVENT_SITE ? sw_effect_get_site (event->effect) : NULL;

  if (event->kind >= SW_EVENT_NEXT && event->kind <= SW_EVENT_RETURN)
    listing->condition = listing->setup->effects->lexer->conditions[event->to];
  else if (event->kind == SW_EVENT_TOKEN)
    {
      g_array_append_vals (listing->tokens, event, 1);
      if (is_recorded (listing->setup->effects, event->index) && listing->n_lines_left-- > 0)
        print_token (listing, event);
    }
  else if (site != NULL && site->kind == SW_SITE_RETURN && listing->n_lines_left-- > 0)
    printf ("%s%s\n", event->to ? "perhaps " : "", site->text);
}

static void
print_ending (const Listing *listing, const SwResult *result)
{
  if (listing->n_lines_left < 0)
    puts ("long");
  else if (result == NULL || result->stop == SW_STOP_CYCLE)
    puts ("stuck");
  else if (result->verdict == SW_VERDICT_ACCEPTED)
    printf ("in %u\nend\n", listing->condition);
  else
    puts (result->stop == SW_STOP_CHOICE        ? "undecided"
          : result->stop == SW_STOP_EMPTY_STACK ? "underflow"
                                                : "jam");
}

/* Without the variables shown, a run skips what decides nothing. */
static void
check_lazy_dfa (SwRunSetup setup, const SwRun *slow)
{
  g_autoptr (SwRun) fast = NULL;

  setup.shows_variables = FALSE;
  fast = sw_run_new (&setup);
  sw_run_finish (fast, NULL);
  g_assert_cmpint (sw_run_get_result (slow)->stop, ==, sw_run_get_result (fast)->stop);
  if (sw_run_get_result (slow)->stop == SW_STOP_CYCLE)
    return;
  g_assert_true (sw_config_equal (sw_run_get_config (slow), sw_run_get_config (fast)));
  g_assert_cmpuint (sw_run_get_result (slow)->n_steps, ==, sw_run_get_result (fast)->n_steps);
}

static void
check_stepping_back (const SwRunSetup *setup, SwMachine *apart, const GArray *configs)
{
  g_autoptr (SwTimeline) timeline = sw_timeline_new (setup, apart);
  g_autoptr (SwCursor) cursor = sw_cursor_new (timeline);

  sw_timeline_scan (timeline, SW_END_POSITION, NULL);
  for (gint64 i = (gint64) configs->len - 1; i > 0; i -= 1 + configs->len / MAX_SEEKS)
    {
      sw_cursor_seek (cursor, (guint64) i);
      g_assert_true (sw_config_equal (sw_cursor_get_config (cursor),
                                      &g_array_index (configs, SwConfig, i - 1)));
      sw_cursor_get_origins (cursor);
    }
}

static void
check_tree (SwParser *parser, const Listing *listing, guint64 n_steps)
{
  g_autoptr (SwParse) parse = sw_parse_new (parser, listing->setup, NULL, NULL);
  const SwParseTree *tree = sw_parse_get_tree (parse);
  const SwMachine *machine = listing->setup->effects->machine;
  guint n_tokens = 0;

  for (const SwParseNode *node = tree->nodes; node < tree->nodes + tree->n_nodes; node++)
    {
      g_assert_cmpuint (node->start, <=, node->end);
      if (node->kind == SW_PARSE_TOKEN && !node->is_open && n_tokens < listing->tokens->len)
        {
          const SwEvent *token = &g_array_index (listing->tokens, SwEvent, n_tokens++);

          g_assert_cmpint (node->end, ==, MAX (token->to, 0));
          g_assert_true (
              sw_span_equal (sw_uses_get (tree->compilation->uses, node->index).expr->span,
                             machine->patterns[token->index - 1].expression));
        }
    }
  g_assert_cmpuint (n_tokens, ==, listing->tokens->len);
  for (guint64 position = 0; position <= MIN (n_steps, MAX_SEEKS); position++)
    sw_readings_unref (sw_parse_dup_readings (parse, position));
}

static void
list_run (const SwRunSetup *setup, SwParser *parser, SwMachine *apart, int max_lines)
{
  g_autoptr (SwRun) run = sw_run_new (setup);
  g_autoptr (GArray) configs = g_array_new (FALSE, TRUE, sizeof (SwConfig));
  g_autoptr (GArray) tokens = g_array_new (FALSE, FALSE, sizeof (SwEvent));
  Listing listing = { setup, max_lines, 0, tokens };
  const SwStep *step;

  g_array_set_clear_func (configs, (GDestroyNotify) sw_config_clear);
  while (configs->len < MAX_STEPS && (step = sw_run_step (run)) != NULL)
    {
      for (guint32 i = 0; i < step->n_events; i++)
        list_event (&listing, &step->events[i]);
      g_array_set_size (configs, configs->len + 1);
      sw_config_copy (&g_array_index (configs, SwConfig, configs->len - 1),
                      sw_run_get_config (run));
    }
  print_ending (&listing, sw_run_get_result (run));
  if (sw_run_get_result (run) == NULL)
    return;
  check_lazy_dfa (*setup, run);
  if (sw_run_get_result (run)->stop == SW_STOP_CYCLE)
    return;
  check_stepping_back (setup, apart, configs);
  check_tree (parser, &listing, configs->len);
}

static SwTranscript *
solve_log (const char *path, const SwRunSetup *setup)
{
  g_autofree char *log_path = g_strconcat (path, ".log", NULL);
  g_autoptr (SwSource) log = sw_source_load (log_path, NULL, NULL);
  g_autoptr (GError) error = NULL;
  SwTranscript *transcript = log->length > 0 ? sw_log_solve (log, setup, NULL, &error) : NULL;

  g_assert_no_error (error);
  return transcript;
}

int
main (int argc, char **argv)
{
  g_autoptr (SwSource) source = sw_source_load (argv[1], NULL, NULL);
  g_autoptr (SwCompilation) compilation =
      sw_compile (source, &(SwCompileOptions){ .origins = SW_ORIGINS_MERGED });
  g_autoptr (SwMachine) apart = NULL;
  g_autoptr (SwParser) parser = NULL;

  g_assert_nonnull (compilation->machine);
  apart = sw_compilation_rebuild (compilation, SW_ORIGINS_APART, NULL, NULL);
  parser = sw_parser_new (compilation, NULL);
  for (int i = 4; i < argc; i++)
    {
      g_autoptr (SwInput) input = sw_input_new_from_file (compilation->machine, argv[i],
                                                          SW_ENCODING_BYTES, FALSE, NULL, NULL);
      g_autoptr (SwTranscript) transcript = NULL;
      SwRunSetup setup = { sw_compilation_get_effects (compilation), input, compilation->start,
                           .shows_variables = TRUE, .follows_caller = TRUE };

      if (g_str_equal (argv[3], "log"))
        setup.transcript = transcript = solve_log (argv[i], &setup);
      list_run (&setup, parser, apart, (int) g_ascii_strtoll (argv[2], NULL, 10));
    }
  return 0;
}
