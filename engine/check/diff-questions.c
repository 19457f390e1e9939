/* Which choices of two machines are one question, and so get one answer. */
#include "engine/check/diff-private.h"

#include <string.h>

/* Whether the tokens are one operand: a name, with members, calls and brackets. */
static gboolean
is_operand (SwCodeTokens tokens, gboolean must_be_group)
{
  guint depth = 0;

  for (const SwCodeToken *token = tokens.first; token < tokens.end; token++)
    if (sw_code_token_is (token, "( ["))
      {
        if (depth++ == 0 && must_be_group && token > tokens.first)
          return FALSE;
      }
    else if (depth > 0)
      depth -= sw_code_token_is (token, ") ]");
    else if (must_be_group || sw_code_token_is (token, "and or")
             || !(token->is_name || sw_code_token_is (token, ". -> :: !")))
      return FALSE;
  return depth == 0;
}

/* The digest of a test without the brackets and negations around it. */
static char *
dup_test_key (const SwMachine *machine, const char *test, gboolean *is_negated)
{
  g_autoptr (SwSource) source = sw_source_new ("", test, strlen (test));
  g_autoptr (GArray) array = sw_code_token_array_new ();
  SwCodeTokens tokens;

  sw_code_tokens_split (machine, (SwSpan){ source, 0, source->length }, array);
  tokens = sw_code_tokens_of (array);
  while (tokens.end - tokens.first > 1)
    if (tokens.end[-1].is_end || sw_code_token_is (tokens.end - 1, "then"))
      tokens.end--;
    else if (sw_code_token_is (tokens.first, "(") && is_operand (tokens, TRUE))
      tokens = (SwCodeTokens){ tokens.first + 1, tokens.end - 1 };
    else if (sw_code_token_is (tokens.first, "!") && is_operand (tokens, FALSE))
      {
        *is_negated = !*is_negated;
        tokens.first++;
      }
    else
      break;
  return sw_code_tokens_dup_digest (tokens);
}

static guint32
number_by_code (const SwMachine *machine, const SwChoice *choice, GHashTable *numbers)
{
  g_autoptr (SwDiffCode) code = NULL;
  gboolean is_negated = FALSE;
  char *key;

  if (choice->test)
    key = dup_test_key (machine, choice->test, &is_negated);
  else
    {
      code = sw_diff_code_new (machine, NULL, choice->span);
      key = g_strdup_printf ("%u %s", choice->kind, code->digest);
    }
  return 2 * sw_diff_number (numbers, key) + (is_negated ? 1 : 0);
}

static gboolean
is_asked (const SwDiffPair *pair, guint side, const SwChoice *choice)
{
  return choice->action != SW_NONE && pair->by_role.numbers[side][choice->action] != 0;
}

/* A test that was edited is still the question that it was, so that the edit shows as one of code,
 * and not as two runs that were given other answers. */
static void
number_edited_tests (SwDiffPair *pair, guint side, const guint8 *owners, GHashTable *numbers)
{
  const SwEffects *effects = pair->effects[side];
  g_autofree guint32 *counts = g_new0 (guint32, effects->machine->n_actions + 1);

  for (guint32 i = 0; i < effects->n_choices; i++)
    {
      const SwChoice *choice = &effects->choices[i];
      char *key;

      if (!is_asked (pair, side, choice) || owners[pair->questions[side][i] / 2] != 1U << side)
        continue;
      key = g_strdup_printf ("%u %u %u", pair->by_role.numbers[side][choice->action], choice->kind,
                             counts[choice->action]++);
      pair->questions[side][i] = 2 * sw_diff_number (numbers, key);
    }
}

static gboolean
acts_before_tests (const SwMachine *machine)
{
  for (guint32 i = 0; i < machine->n_states && machine->n_condition_sets > 0; i++)
    {
      SwList list = machine->lists[machine->states[i].from_actions];

      for (guint32 j = 0; j < list.length; j++)
        if (machine->actions[list.items[j]].kind == SW_ACTION_USER)
          return TRUE;
    }
  return FALSE;
}

/* Whether a condition is given the answer to other code. */
static gboolean
is_edited (const SwDiffPair *pair, guint side, guint32 action)
{
  const SwEffects *other = pair->effects[1 - side];
  guint32 question = pair->questions[side][pair->effects[side]->actions[action].condition];
  gboolean is_shared = FALSE;

  for (guint32 i = 0; i < other->n_choices; i++)
    if (pair->questions[1 - side][i] / 2 == question / 2)
      {
        if (pair->by_code.numbers[1 - side][other->choices[i].action]
            == pair->by_code.numbers[side][action])
          return FALSE;
        is_shared = TRUE;
      }
  return is_shared;
}

/* When a condition is tested matters if the test can do something, or if an action at the same
 * position can come before it or after it. */
static void
watch_conditions (SwDiffPair *pair, guint side)
{
  const SwEffects *effects = pair->effects[side];
  gboolean has_order =
      acts_before_tests (pair->machines[0]) || acts_before_tests (pair->machines[1]);
  guint8 *by_role = pair->by_role.is_watched[side] =
      g_new0 (guint8, effects->machine->n_actions + 1);
  guint8 *by_code = pair->by_code.is_watched[side] =
      g_new0 (guint8, effects->machine->n_actions + 1);

  for (guint32 i = 0; i < effects->machine->n_actions; i++)
    if (effects->actions[i].condition != SW_NONE && pair->definitions[side])
      {
        by_role[i] = has_order || sw_diff_code_may_act (pair->codes[side]->pdata[i]);
        by_code[i] = by_role[i] || is_edited (pair, side, i);
        pair->has_edits |= by_code[i] != by_role[i];
      }
}

void
sw_diff_match_questions (SwDiffPair *pair)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree guint8 *owners = /* a bit for each side */
      g_new0 (guint8, pair->effects[0]->n_choices + pair->effects[1]->n_choices + 1);

  for (guint side = 0; side < 2; side++)
    {
      const SwEffects *effects = pair->effects[side];

      pair->questions[side] = g_new0 (guint32, effects->n_choices + 1);
      for (guint32 i = 0; i < effects->n_choices; i++)
        if (is_asked (pair, side, &effects->choices[i]))
          {
            pair->questions[side][i] =
                number_by_code (effects->machine, &effects->choices[i], numbers);
            owners[pair->questions[side][i] / 2] |= 1U << side;
          }
    }
  for (guint side = 0; side < 2; side++)
    number_edited_tests (pair, side, owners, numbers);
  for (guint side = 0; side < 2; side++)
    watch_conditions (pair, side);
}
