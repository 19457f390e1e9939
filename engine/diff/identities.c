/* Which actions and marks of two machines are the same. Actions are numbered by their code, and by
 * their *role*, which an action keeps when its code is edited. */
#include "engine/base/union-find.h"
#include "engine/diff/diff-private.h"
#include "engine/machine/describe.h"

guint32
sw_diff_number (GHashTable *numbers, char *text)
{
  guint32 known = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, text));

  if (known == 0)
    known = g_hash_table_size (numbers) + 1;
  g_hash_table_insert (numbers, text, GUINT_TO_POINTER (known));
  return known;
}

static gboolean
is_compared (const SwDiffPair *pair, guint side, guint32 action)
{
  const SwAction *own = &pair->machines[side]->actions[action];

  /* In a lexer, REJECT can lead to a rule that never wins. */
  return own->kind == SW_ACTION_USER
         && (own->is_used || pair->machines[side]->lexer != NULL
             || pair->effects[side]->actions[action].condition != SW_NONE);
}

/* Returns the action of each name. */
static GHashTable *
read_actions (SwDiffPair *pair, guint side)
{
  const SwMachine *machine = pair->machines[side];
  GHashTable *named = g_hash_table_new (g_str_hash, g_str_equal);

  pair->codes[side] = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_diff_code_free);
  g_ptr_array_set_size (pair->codes[side], (int) machine->n_actions);
  for (guint32 i = 0; i < machine->n_actions; i++)
    {
      const SwAction *action = &machine->actions[i];

      if (action->kind == SW_ACTION_USER && action->name)
        g_hash_table_insert (named, (gpointer) action->name, GUINT_TO_POINTER (i));
      if (action->code && pair->scopes[side] && is_compared (pair, side, i))
        pair->codes[side]->pdata[i] = sw_diff_code_new (pair->scopes[side], action->code);
    }
  return named;
}

/* An action is its code. Its name counts too where the code does not tell two actions apart: if it
 * is empty, and so stands for a callback, or if each copy has a variable of its own. */
static char *
dup_code_key (const SwDiffPair *pair, guint side, guint32 action, GHashTable *other_names,
              GHashTable *copies)
{
  const SwDiffCode *code = pair->codes[side]->pdata[action];
  const char *name = pair->machines[side]->actions[action].name;
  gboolean has_state;
  guint n_copies;

  if (!code)
    return sw_dup_description (sw_describe_action_identity, pair->machines[side], action);
  has_state = code->has_static;
  if ((has_state || code->text->lexemes.length == 0) && name
      && g_hash_table_contains (other_names, name))
    return g_strconcat (code->digest, " ", name, NULL);
  n_copies = GPOINTER_TO_UINT (g_hash_table_lookup (copies, code->digest));
  g_hash_table_insert (copies, code->digest, GUINT_TO_POINTER (n_copies + has_state));
  return g_strdup_printf ("%s %u", code->digest, n_copies);
}

static void
number_by_code (SwDiffPair *pair, guint side, GHashTable *other_names, GHashTable *numbers)
{
  g_autoptr (GHashTable) copies = g_hash_table_new (g_str_hash, g_str_equal);
  guint32 n_actions = pair->machines[side]->n_actions;

  pair->by_code.numbers[side] = sw_arena_new0 (pair->arena, guint32, n_actions);
  for (guint32 i = 0; i < n_actions; i++)
    if (is_compared (pair, side, i))
      pair->by_code.numbers[side][i] =
          sw_diff_number (numbers, dup_code_key (pair, side, i, other_names, copies));
}

static void
share_role (SwDiffPair *pair, guint32 *roles, guint32 first, guint32 second)
{
  pair->has_edits |= first != second;
  sw_union_find_merge (roles, first, second);
}

/* Two codes have one role if an action's name has one on each side. Anonymous actions whose code
 * the other side lacks have no name to go by, so they all share a role. */
static void
merge_roles (SwDiffPair *pair, GHashTable *second_names, const guint8 *owners, guint32 *roles)
{
  guint32 *const *codes = pair->by_code.numbers;
  guint32 edited = 0;

  for (guint side = 0; side < 2; side++)
    for (guint32 i = 0; i < pair->machines[side]->n_actions; i++)
      {
        const char *name = pair->machines[side]->actions[i].name;
        gpointer match;

        if (codes[side][i] == 0)
          continue;
        if (!name && owners[codes[side][i]] == 1U << side)
          {
            edited = edited != 0 ? edited : codes[side][i];
            share_role (pair, roles, codes[side][i], edited);
          }
        else if (name && side == 0
                 && g_hash_table_lookup_extended (second_names, name, NULL, &match)
                 && codes[1][GPOINTER_TO_UINT (match)] != 0)
          share_role (pair, roles, codes[0][i], codes[1][GPOINTER_TO_UINT (match)]);
      }
}

static void
number_by_role (SwDiffPair *pair, GHashTable *second_names, guint n_codes)
{
  g_autofree guint32 *roles = sw_union_find_new (n_codes + 1);
  g_autofree guint8 *owners = g_new0 (guint8, n_codes + 1); /* a bit for each side */

  for (guint side = 0; side < 2; side++)
    for (guint32 i = 0; i < pair->machines[side]->n_actions; i++)
      owners[pair->by_code.numbers[side][i]] |= 1U << side;
  if (pair->scopes[0])
    merge_roles (pair, second_names, owners, roles);

  for (guint side = 0; side < 2; side++)
    {
      guint32 n_actions = pair->machines[side]->n_actions;

      pair->by_role.numbers[side] = sw_arena_new0 (pair->arena, guint32, n_actions);
      for (guint32 i = 0; i < n_actions; i++)
        pair->by_role.numbers[side][i] =
            sw_union_find_get_root (roles, pair->by_code.numbers[side][i]);
    }
}

void
sw_diff_match_actions (SwDiffPair *pair)
{
  g_autoptr (GHashTable) numbers = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) first_names = NULL;
  g_autoptr (GHashTable) second_names = NULL;

  if (pair->machines[0]->has.host_code && pair->machines[1]->has.host_code)
    sw_diff_scopes_new (pair->effects, pair->scopes);
  first_names = read_actions (pair, 0);
  second_names = read_actions (pair, 1);
  number_by_code (pair, 0, second_names, numbers);
  number_by_code (pair, 1, first_names, numbers);
  number_by_role (pair, second_names, g_hash_table_size (numbers));
  for (guint side = 0; side < 2; side++)
    {
      const SwEffects *effects = pair->effects[side];

      pair->marks[side] = sw_arena_new0 (pair->arena, guint32, effects->n_marks);
      for (guint32 i = 0; i < effects->n_marks; i++)
        pair->marks[side][i] = sw_diff_number (numbers, g_strdup (effects->marks[i].name));
    }
}

guint32
sw_diff_find_edited (const SwDiffPair *pair, guint32 action, gboolean *is_kept)
{
  guint32 edited = SW_NONE;

  *is_kept = FALSE;
  for (guint32 i = pair->machines[1]->n_actions; i-- > 0;)
    if (pair->by_code.numbers[0][action] == pair->by_code.numbers[1][i])
      *is_kept = TRUE;
    else if (pair->by_role.numbers[0][action] == pair->by_role.numbers[1][i])
      edited = i;
  return edited;
}
