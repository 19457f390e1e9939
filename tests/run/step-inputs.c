/* For test_against_c.py: step-inputs FILE ASSUMPTION... reads an input per line, in hex, and prints
 * what the stepper does on it. Then it checks, on a long input, that the lazy DFA agrees. */
#include "engine/compile/compile.h"
#include "engine/run/run.h"

#include <stdio.h>

#define LONG_INPUT 6000

static SwInput *
input_from_hex (const SwMachine *machine, const char *hex)
{
  GByteArray *array = g_byte_array_new ();
  g_autoptr (GBytes) bytes = NULL;

  for (; g_ascii_isxdigit (*hex); hex += 2)
    {
      guint8 byte = (guint8) (g_ascii_xdigit_value (hex[0]) * 16 + g_ascii_xdigit_value (hex[1]));

      g_byte_array_append (array, &byte, 1);
    }
  bytes = g_byte_array_free_to_bytes (array);
  return sw_input_new_from_bytes (machine, bytes, SW_ENCODING_BYTES, NULL);
}

/* "?" stands where a condition failed the machine, as Ragel's tables do not always do. */
static void
print_run (const SwRunSetup *setup)
{
  const SwMachine *machine = setup->effects->machine;
  g_autoptr (SwRun) run = sw_run_new (setup);
  const SwResult *result;
  const SwStep *step;

  while ((step = sw_run_step (run)) != NULL)
    {
      if (step->conditions != SW_NONE && step->edge == SW_NONE)
        printf ("? ");
      for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
        if (event->kind == SW_EVENT_ACTION)
          printf ("%s@%d ", machine->actions[event->index].name ?: "anon", (int) event->from);
    }
  result = sw_run_get_result (run);
  if (result->verdict == SW_VERDICT_STUCK)
    puts (result->stop == SW_STOP_CYCLE ? "endless" : "?");
  else
    printf ("p=%d cs=%d\n", (int) result->p, (int) result->cs);
}

static gboolean
answer_yes (guint32 choice G_GNUC_UNUSED, const SwConfig *config G_GNUC_UNUSED, gint64 *value,
            gpointer user_data G_GNUC_UNUSED)
{
  *value = TRUE;
  return TRUE;
}

/* Picks keys that keep the machine going, as far as one step ahead tells. */
static SwInput *
make_long_input (SwEffects *effects)
{
  static const char choices[] = "aaabbcccdA\n\xc3";
  g_autoptr (SwStepper) stepper = sw_stepper_new (effects, NULL);
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GBytes) bytes = NULL;
  g_auto (SwConfig) config = { 0 };
  g_auto (SwConfig) tried = { 0 };
  gboolean is_signed = effects->machine->alphabet.min == G_MININT8;

  sw_stepper_set_answers (stepper, answer_yes, NULL);
  sw_config_init (&config, effects->machine->start);
  for (guint i = 0; i < 3 * LONG_INPUT && text->len < LONG_INPUT && config.p >= 0; i++)
    {
      gboolean is_new = (gsize) config.p >= text->len;
      guint8 byte =
          is_new ? choices[g_rand_int_range (chance, 0, sizeof choices - 1)] : text->str[config.p];
      SwKey key = is_signed ? (SwKey) (gint8) byte : byte;

      sw_config_copy (&tried, &config);
      sw_stepper_step (stepper, &tried, &key);
      if (tried.stop == SW_STOP_BREAK)
        tried.stop = SW_STOP_NONE;
      if (tried.stop != SW_STOP_NONE && !is_new)
        break;
      if (tried.stop != SW_STOP_NONE)
        continue;
      if (is_new)
        g_string_append_c (text, (char) byte);
      sw_config_copy (&config, &tried);
    }
  bytes = g_bytes_new (text->str, text->len);
  return sw_input_new_from_bytes (effects->machine, bytes, SW_ENCODING_BYTES, NULL);
}

static void
check_lazy_dfa (SwRunSetup setup)
{
  g_autoptr (SwInput) input = make_long_input (setup.effects);
  g_autoptr (SwRun) slow = NULL;
  g_autoptr (SwRun) fast = NULL;

  setup.input = input;
  setup.resume = TRUE;
  slow = sw_run_new (&setup);
  fast = sw_run_new (&setup);
  while (sw_run_step (slow) != NULL)
    continue;
  sw_run_finish (fast, NULL);
  g_assert_true (sw_config_equal (sw_run_get_config (slow), sw_run_get_config (fast)));
  g_assert_cmpuint (sw_run_get_result (slow)->n_steps, ==, sw_run_get_result (fast)->n_steps);
  g_assert_cmpint (sw_run_get_result (slow)->last_p, ==, sw_run_get_result (fast)->last_p);
  printf ("%d\n", (int) sw_run_get_result (fast)->n_steps);
}

int
main (int argc, char **argv)
{
  const SwCompileOptions options = { .host = SW_HOST_C };
  g_autoptr (SwSource) source = sw_source_load (argv[1], NULL, NULL);
  g_autoptr (SwCompilation) compilation = sw_compile (source, &options);
  g_autoptr (SwAnswers) answers = sw_answers_new ();
  g_autoptr (SwEffects) effects = NULL;
  SwRunSetup setup = { .start = compilation->start, .answers = answers };
  char line[256];

  if (compilation->machine == NULL)
    return 2;
  setup.effects = effects = sw_effects_new (compilation->machine);
  for (int i = 2; i < argc; i++)
    sw_answers_assume (answers, argv[i], NULL);
  while (fgets (line, sizeof line, stdin) != NULL)
    {
      g_autoptr (SwInput) input = input_from_hex (compilation->machine, line);

      setup.input = input;
      print_run (&setup);
    }
  check_lazy_dfa (setup);
  return 0;
}
