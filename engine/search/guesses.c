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

/* The offset, from p, with which a statement changes nothing. */
static gint64
get_idle_offset (const SwEffects *effects, guint32 choice)
{
  const SwActionEffects *code = &effects->actions[effects->choices[choice].action];

  for (guint32 i = 0; i < code->n_effects; i++)
    if (code->effects[i].choice == choice)
      return code->effects[i].kind == SW_EFFECT_EXEC;
  return 0;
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
      add_value (values, get_idle_offset (effects, index));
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
