#include "engine/search/symbolic-input.h"

#include "engine/base/compare.h"
#include "engine/search/guesses.h"

void
sw_symbolic_store_clear (SwSymbolicStore *store)
{
  g_clear_pointer (&store->sets, sw_symbols_free);
  sw_vector_clear (&store->positions);
  sw_vector_clear (&store->answers);
}

guint32
sw_symbolic_input_get (const SwSymbolicStore *store, SwSymbolicInput input, guint32 position)
{
  guint32 item = input.last;

  for (guint32 i = position + 1; i < input.length; i++)
    item = store->positions.items[item].before;
  return store->positions.items[item].set;
}

SwSymbolicInput
sw_symbolic_input_replace (SwSymbolicStore *store, SwSymbolicInput input, guint32 position,
                           guint32 set)
{
  guint32 item = input.last;
  SwSymbolicPosition copy;

  /* Later positions are shared with other inputs, so they are copied, from the end backwards. */
  input.last = store->positions.length;
  for (guint32 i = position + 1; i < input.length; i++)
    {
      copy = (SwSymbolicPosition){ store->positions.length + 1, store->positions.items[item].set };
      sw_vector_push (&store->positions, copy);
      item = store->positions.items[item].before;
    }
  copy = (SwSymbolicPosition){ store->positions.items[item].before, set };
  sw_vector_push (&store->positions, copy);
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

/* By choice, and then in the order given, which is that of their addresses. */
static int
compare_answers (gconstpointer a_pointer, gconstpointer b_pointer)
{
  const SwSymbolicAnswer *a = *(const SwSymbolicAnswer *const *) a_pointer;
  const SwSymbolicAnswer *b = *(const SwSymbolicAnswer *const *) b_pointer;

  return a->choice != b->choice ? SW_COMPARE (a->choice, b->choice) : SW_COMPARE (a, b);
}

static GStrv
list_assumptions (const SwSymbolicStore *store, SwSymbolicInput input, guint side,
                  const SwEffects *effects)
{
  g_autoptr (GPtrArray) given = g_ptr_array_new ();
  g_autoptr (SwAnswers) answers = sw_answers_new ();
  const SwSymbolicAnswer *last = NULL;

  for (guint32 i = input.answer; i != SW_NONE; i = store->answers.items[i].before)
    if (store->answers.items[i].side == side)
      g_ptr_array_add (given, &store->answers.items[i]);
  g_ptr_array_sort (given, compare_answers);

  for (guint i = 0, asking = 0; i < given->len; last = given->pdata[i++])
    {
      const SwSymbolicAnswer *answer = given->pdata[i];
      g_autofree char *text = sw_guess_to_string (effects, answer->choice, answer->value);

      asking = last != NULL && last->choice == answer->choice ? asking + 1 : 0;
      if (asking == 0 || answer->value != last->value)
        sw_answers_set (answers, effects->choices[answer->choice].id, asking, text, TRUE);
    }
  return sw_answers_list (answers);
}

SwWitness *
sw_symbolic_input_dup_witness (const SwSymbolicStore *store, SwSymbolicInput input, guint side,
                               const SwEffects *effects)
{
  SwWitness *witness = g_new0 (SwWitness, 1);
  guint32 item = input.last;

  witness->keys = g_new (SwKey, input.length + 1);
  witness->length = input.length;
  for (guint32 i = input.length; i-- > 0; item = store->positions.items[item].before)
    witness->keys[i] = sw_symbols_pick (store->sets, store->positions.items[item].set, side);
  witness->assumptions = list_assumptions (store, input, side, effects);
  return witness;
}
