/* Which actions, questions and marks of two machines are the same. */
#include "engine/check/diff-private.h"
#include "engine/machine/describe.h"

/* Takes the text. Numbers start at 1. */
static guint32
number (GHashTable *numbers, char *text)
{
  guint32 known = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, text));

  if (known == 0)
    known = g_hash_table_size (numbers) + 1;
  g_hash_table_insert (numbers, text, GUINT_TO_POINTER (known));
  return known;
}

static guint32
number_code (GHashTable *numbers, const SwCode *code)
{
  GString *text = g_string_new ("{");

  for (guint32 i = code->span.start; i < code->span.end; i++)
    if (!g_ascii_isspace (code->span.source->text[i]))
      g_string_append_c (text, code->span.source->text[i]);
  g_string_append_c (text, '}');
  return number (numbers, g_string_free (text, FALSE));
}

/* Returns the number of each used action's code, or 0. */
static guint32 *
number_actions (SwDiffPair *pair, guint side, GHashTable *numbers)
{
  const SwMachine *machine = pair->machines[side];
  guint32 *codes = g_new0 (guint32, machine->n_actions + 1);

  pair->identities[side] = g_new0 (guint32, machine->n_actions + 1);
  for (guint32 i = 0; i < machine->n_actions; i++)
    if (machine->actions[i].kind == SW_ACTION_USER)
      {
        GString *identity = g_string_new (NULL);

        sw_describe_action_identity (identity, machine, i);
        pair->identities[side][i] = number (numbers, g_string_free (identity, FALSE));
        if (machine->actions[i].code && machine->actions[i].is_used)
          codes[i] = number_code (numbers, machine->actions[i].code);
      }
  return codes;
}

/* For each action of the second machine, the identity whose questions it asks: its own if the first
 * has that, or else that of an action with the same code, so that a renamed condition is the same.
 */
static guint32 *
find_askers (SwDiffPair *pair, guint32 *const codes[2], guint n_numbers)
{
  const SwMachine *second = pair->machines[1];
  g_autofree guint32 *code_of = g_new0 (guint32, n_numbers + 1);
  g_autofree guint32 *identity_of = g_new0 (guint32, n_numbers + 1);
  guint32 *askers = g_memdup2 (pair->identities[1], (second->n_actions + 1) * sizeof (guint32));

  for (guint32 i = 0; i < pair->machines[0]->n_actions; i++)
    if (codes[0][i] != 0)
      {
        code_of[pair->identities[0][i]] = codes[0][i];
        identity_of[codes[0][i]] = pair->identities[0][i];
      }
  for (guint32 i = 0; i < second->n_actions; i++)
    {
      guint32 twin_code = code_of[askers[i]];

      if (twin_code == 0 && identity_of[codes[1][i]] != 0)
        askers[i] = identity_of[codes[1][i]];
      else if (twin_code != 0 && codes[1][i] != 0 && twin_code != codes[1][i] && !pair->changed
               && pair->machines[0]->host == second->host)
        pair->changed = second->actions[i].name;
    }
  return askers;
}

static void
number_questions (SwDiffPair *pair, guint side, const guint32 *askers, GHashTable *numbers)
{
  const SwEffects *effects = pair->effects[side];
  g_autofree guint32 *counts = g_new0 (guint32, effects->machine->n_actions + 1);

  pair->questions[side] = g_new0 (guint32, effects->n_choices + 1);
  for (guint32 i = 0; i < effects->n_choices; i++)
    {
      const SwChoice *choice = &effects->choices[i];
      guint32 nth;

      if (choice->action == SW_NONE)
        continue;
      nth = choice->kind == SW_CHOICE_CONDITION ? 0 : counts[choice->action]++;
      pair->questions[side][i] = number (
          numbers, g_strdup_printf ("\n%u %u %u", askers[choice->action], choice->kind, nth));
    }
}

void
sw_diff_match_names (SwDiffPair *pair)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint32 *first_codes = number_actions (pair, 0, numbers);
  g_autofree guint32 *second_codes = number_actions (pair, 1, numbers);
  g_autofree guint32 *askers = find_askers (pair, (guint32 *const[]){ first_codes, second_codes },
                                            g_hash_table_size (numbers));

  number_questions (pair, 0, pair->identities[0], numbers);
  number_questions (pair, 1, askers, numbers);
  for (guint side = 0; side < 2; side++)
    {
      const SwEffects *effects = pair->effects[side];

      pair->marks[side] = g_new0 (guint32, effects->n_marks + 1);
      for (guint32 i = 0; i < effects->n_marks; i++)
        pair->marks[side][i] = number (numbers, g_strdup (effects->marks[i].name));
    }
}
