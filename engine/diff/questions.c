/* Which choices of two machines are one *question*, and so get one answer. A choice's number is
 * twice that of its question, plus one if it asks the opposite. */
#include "engine/diff/diff-private.h"
#include "engine/diff/lexemes.h"

#include <string.h>

/* Whether the lexemes are one operand: a name, with members, calls and brackets. */
static gboolean
is_operand (SwLexemes lexemes)
{
  for (const SwLexeme *at = lexemes.first; at < lexemes.end;
       at = sw_lexeme_skip_group (at, lexemes.end))
    if (at->kind == SW_LEXEME_NAME ? sw_lexeme_is (at, "and or")
                                   : !sw_lexeme_is (at, "( [ . -> :: !"))
      return FALSE;
  return TRUE;
}

/* A test without the brackets and negations around it. */
static SwLexemes
strip_test (SwLexemes test, gboolean *is_negated)
{
  while (test.end - test.first > 1)
    if (sw_lexeme_is (test.end - 1, "; then"))
      test.end--;
    else if (sw_lexeme_is (test.first, "(") && sw_lexeme_is (test.end - 1, ")")
             && sw_lexeme_skip_group (test.first, test.end) == test.end)
      test = (SwLexemes){ test.first + 1, test.end - 1 };
    else if (sw_lexeme_is (test.first, "!") && is_operand (test))
      {
        *is_negated = !*is_negated;
        test.first++;
      }
    else
      break;
  return test;
}

static guint32
number_by_code (const SwMachine *machine, const SwChoice *choice, GHashTable *numbers)
{
  g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (SwSource) test =
      choice->test ? sw_source_new ("", choice->test, strlen (choice->test)) : NULL;
  g_auto (SwLexedText) text =
      sw_lex_text (test ? (SwSpan){ test, 0, test->length } : choice->span, machine->host);
  g_auto (SwLexemeVector) normal = { 0 };
  gboolean is_negated = FALSE;
  char *key;

  sw_diff_normalise (machine->host, test ? strip_test (text.all, &is_negated) : text.all, &normal);
  for (guint32 i = 0; i < normal.length; i++)
    sw_diff_add_to_digest (digest, &normal.items[i]);
  key = g_strdup_printf ("%d %s", test ? -1 : (int) choice->kind, g_checksum_get_string (digest));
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

/* Whether a condition, or another that is tested on the same key, can do something. */
static gboolean
is_tested_with_effect (const SwDiffPair *pair, guint side, guint32 condition)
{
  const SwMachine *machine = pair->machines[side];

  for (guint32 i = 0; i < machine->n_condition_sets; i++)
    {
      SwList set = machine->lists[machine->condition_sets[i].actions];
      gboolean is_member = FALSE;

      for (guint32 j = 0; j < set.length; j++)
        is_member |= set.items[j] == condition;
      for (guint32 j = 0; is_member && j < set.length; j++)
        if (pair->effects[side]->actions[set.items[j]].condition != SW_NONE
            && sw_diff_code_may_act (pair->codes[side]->pdata[set.items[j]]))
          return TRUE;
    }
  return FALSE;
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
      sw_arena_new0 (pair->arena, guint8, effects->machine->n_actions);
  guint8 *by_code = pair->by_code.is_watched[side] =
      sw_arena_new0 (pair->arena, guint8, effects->machine->n_actions);

  for (guint32 i = 0; i < effects->machine->n_actions; i++)
    if (effects->actions[i].condition != SW_NONE && pair->scopes[side])
      {
        by_role[i] = has_order || is_tested_with_effect (pair, side, i);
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

      pair->questions[side] = sw_arena_new0 (pair->arena, guint32, effects->n_choices);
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
