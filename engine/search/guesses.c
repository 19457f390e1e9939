#include "engine/search/guesses.h"

#define MAX_SKIPPED_KEYS 16

static void
add_value (GArray *values, gint64 value)
{
  for (guint i = 0; i < values->len; i++)
    if (g_array_index (values, gint64, i) == value)
      return;
  g_array_append_val (values, value);
}

/* Whether yes is the likelier answer. A flag is mostly off. Otherwise a `when` condition mostly
 * holds, and an `if` mostly tests for a fault. */
static gboolean
is_likely (const SwChoice *choice)
{
  if (choice->test != NULL
      && g_regex_match_simple ("^(! )?[@$]*\\w+( (\\.|->) \\w+)*$", choice->test, G_REGEX_DEFAULT,
                               G_REGEX_MATCH_DEFAULT))
    return choice->test[0] == '!';
  return choice->kind == SW_CHOICE_CONDITION;
}

const SwEffect *
sw_find_asking_move (const SwEffects *effects, guint32 choice)
{
  guint32 action = effects->choices[choice].action;

  if (effects->choices[choice].kind == SW_CHOICE_OFFSET && action != SW_NONE)
    for (guint32 i = 0; i < effects->actions[action].n_effects; i++)
      if (effects->actions[action].effects[i].choice == choice)
        return &effects->actions[action].effects[i];
  return NULL;
}

gint64
sw_get_idle_offset (const SwEffects *effects, guint32 choice)
{
  const SwEffect *move = sw_find_asking_move (effects, choice);

  return move != NULL && move->kind == SW_EFFECT_EXEC;
}

GArray *
sw_list_guesses (const SwEffects *effects, guint32 index, const SwConfig *config)
{
  const SwChoice *choice = &effects->choices[index];
  const SwMachine *machine = effects->machine;
  GArray *values = g_array_new (FALSE, FALSE, sizeof (gint64));

  /* Code that cannot be read could accept any input, so it is taken to change nothing. */
  if (choice->is_extra && choice->kind != SW_CHOICE_CASE
      && index != effects->first_shared + SW_SHARED_START)
    {
      if (choice->kind == SW_CHOICE_BRANCH || index == effects->first_shared + SW_SHARED_P)
        add_value (values, 0);
      else if (choice->kind == SW_CHOICE_STATE)
        add_value (values, config->cs);
    }
  else if (sw_choice_is_yes_or_no (choice))
    {
      add_value (values, is_likely (choice));
      add_value (values, !is_likely (choice));
    }
  else if (choice->kind == SW_CHOICE_CASE)
    for (guint i = 0; choice->options[i] != NULL; i++)
      add_value (values, i);
  else if (choice->kind == SW_CHOICE_STATE)
    {
      if (config->stack != NULL)
        add_value (values, config->stack->state);
      add_value (values, machine->start);
      for (guint32 i = 0; i < machine->n_entries; i++)
        add_value (values, machine->entries[i].state);
      add_value (values, config->cs);
    }
  else if (choice->kind == SW_CHOICE_OFFSET)
    {
      add_value (values, sw_get_idle_offset (effects, index));
      for (gint64 i = 0; i <= MAX_SKIPPED_KEYS; i++)
        add_value (values, i);
      add_value (values, -1);
    }
  return values;
}

SwReply
sw_guess_get_reply (const SwEffects *effects, guint32 choice, gint64 value)
{
  gboolean is_offset = effects->choices[choice].kind == SW_CHOICE_OFFSET;

  return (SwReply){ is_offset ? SW_REPLY_RELATIVE : SW_REPLY_VALUE, .value = value };
}

char *
sw_guess_to_string (const SwEffects *effects, guint32 choice, gint64 value)
{
  if (effects->choices[choice].kind == SW_CHOICE_OFFSET)
    return g_strdup_printf ("%+" G_GINT64_FORMAT, value);
  return sw_answer_to_string (effects, choice, value);
}

static int
compare_choices (gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer unused)
{
  return (int) ((const SwGivenAnswer *) a)->choice - (int) ((const SwGivenAnswer *) b)->choice;
}

/* The answers of one choice, in order. Where the code decides some askings, the answers say that
 * they hold only for the others, and so need no list. */
static void
spell_choice (const SwEffects *effects, const SwGivenAnswer *first, const SwGivenAnswer *end,
              guint n_askings, SwAnswers *answers)
{
  const char *id = effects->choices[first->choice].id;
  gboolean has_gaps = end - first < n_askings;

  for (const SwGivenAnswer *answer = first; answer < end; answer++)
    {
      g_autofree char *value = sw_guess_to_string (effects, answer->choice, answer->value);
      g_autofree char *text =
          g_strconcat (has_gaps && !answer->overrides ? SW_WHERE_UNKNOWN : "", value, NULL);
      guint next = answer + 1 < end ? answer[1].asking : n_askings;

      if (answer == first || answer->value != answer[-1].value
          || answer->overrides != answer[-1].overrides
          || (answer->overrides && answer->asking != answer[-1].asking + 1))
        sw_answers_set (answers, id, answer == first && !answer->overrides ? 0 : answer->asking,
                        text, TRUE);
      if (answer->overrides && next > answer->asking + 1)
        sw_answers_set (answers, id, answer->asking + 1, NULL, TRUE);
    }
}

GStrv
sw_spell_answers (const SwEffects *effects, SwGivenAnswer *given, guint32 n, const guint *n_askings)
{
  g_autoptr (SwAnswers) answers = sw_answers_new ();

  g_qsort_with_data (given, (int) n, sizeof *given, compare_choices, NULL);
  for (guint32 first = 0, end = 1; end <= n; end++)
    if (end == n || given[end].choice != given[first].choice)
      {
        spell_choice (effects, given + first, given + end, n_askings[given[first].choice], answers);
        first = end;
      }
  return sw_answers_list (answers);
}
