#include "engine/search/symbolic-input.h"

#include "engine/base/compare.h"
#include "engine/search/guesses.h"

void
sw_symbolic_store_clear (SwSymbolicStore *store)
{
  g_clear_pointer (&store->sets, sw_symbols_free);
  sw_vector_clear (&store->cells);
  sw_vector_clear (&store->answers);
}

guint32
sw_symbolic_input_get (const SwSymbolicStore *store, SwSymbolicInput input, guint32 position)
{
  guint32 cell = input.cell;

  for (guint32 i = position + 1; i < input.length; i++)
    cell = store->cells.items[cell].before;
  return store->cells.items[cell].set;
}

SwSymbolicInput
sw_symbolic_input_replace (SwSymbolicStore *store, SwSymbolicInput input, guint32 position,
                           guint32 set)
{
  guint32 cell = input.cell;
  SwSymbolicKey copy;

  /* The copies are made from the end backwards, so each follows the one that comes after it. */
  input.cell = store->cells.length;
  for (guint32 i = position + 1; i < input.length; i++)
    {
      copy = (SwSymbolicKey){ store->cells.length + 1, store->cells.items[cell].set };
      sw_vector_push (&store->cells, copy);
      cell = store->cells.items[cell].before;
    }
  copy = (SwSymbolicKey){ store->cells.items[cell].before, set };
  sw_vector_push (&store->cells, copy);
  return input;
}

SwSymbolicInput
sw_symbolic_input_add_answer (SwSymbolicStore *store, SwSymbolicInput input,
                              SwSymbolicAnswer answer)
{
  answer.before = input.answer;
  answer.length = input.length;
  sw_vector_push (&store->answers, answer);
  input.answer = store->answers.length - 1;
  return input;
}

static void
append_answer (GString *out, const SwEffects *effects, const SwSymbolicAnswer *answer)
{
  g_autofree char *text = sw_guess_to_string (effects, answer->choice, answer->value);

  g_string_append (out, text);
}

/* Takes one choice's answers, the last first. Since the last item of a list repeats, it is written
 * once. */
static char *
write_assumption (const SwEffects *effects, const SwSymbolicAnswer *const *answers, guint n)
{
  GString *text = g_string_new (effects->choices[answers[0]->choice].id);
  guint last = 0;

  while (last + 1 < n && answers[last + 1]->value == answers[0]->value)
    last++;
  for (guint i = n; i-- > last;)
    {
      g_string_append_c (text, i == n - 1 ? '=' : ',');
      append_answer (text, effects, answers[i]);
    }
  return g_string_free (text, FALSE);
}

static int
compare_answers (gconstpointer a_pointer, gconstpointer b_pointer)
{
  const SwSymbolicAnswer *a = *(const SwSymbolicAnswer *const *) a_pointer;
  const SwSymbolicAnswer *b = *(const SwSymbolicAnswer *const *) b_pointer;

  return SW_COMPARE (a->choice, b->choice);
}

static GStrv
list_assumptions (const SwSymbolicStore *store, SwSymbolicInput input, guint side,
                  const SwEffects *effects)
{
  g_autoptr (GPtrArray) given = g_ptr_array_new ();
  GPtrArray *assumptions = g_ptr_array_new ();
  const SwSymbolicAnswer *const *answers;

  for (guint32 i = input.answer; i != SW_NONE; i = store->answers.items[i].before)
    if (store->answers.items[i].side == side)
      g_ptr_array_add (given, &store->answers.items[i]);
  g_ptr_array_sort (given, compare_answers); /* stable */

  answers = (const SwSymbolicAnswer *const *) given->pdata;
  for (guint first = 0, end = 1; end <= given->len; end++)
    if (end == given->len || answers[end]->choice != answers[first]->choice)
      {
        g_ptr_array_add (assumptions, write_assumption (effects, answers + first, end - first));
        first = end;
      }
  g_ptr_array_add (assumptions, NULL);
  return (GStrv) g_ptr_array_free (assumptions, FALSE);
}

SwWitness *
sw_symbolic_input_dup_witness (const SwSymbolicStore *store, SwSymbolicInput input, guint side,
                               const SwEffects *effects)
{
  SwWitness *witness = g_new0 (SwWitness, 1);
  guint32 cell = input.cell;

  witness->keys = g_new (SwKey, input.length + 1);
  witness->length = input.length;
  for (guint32 i = input.length; i-- > 0; cell = store->cells.items[cell].before)
    witness->keys[i] = sw_symbols_pick (store->sets, store->cells.items[cell].set, side);
  witness->assumptions = list_assumptions (store, input, side, effects);
  return witness;
}
