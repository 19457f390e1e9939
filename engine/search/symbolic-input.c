#include "engine/search/symbolic-input.h"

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
