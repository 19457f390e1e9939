/* Gives the stepper the answers that a search tries, adds them to the symbolic input, and makes a
 * witness of that. */
#include "engine/run/step/step-private.h"
#include "engine/search/guesses.h"
#include "engine/search/search-private.h"

/* One step that asks more than eight independent questions is not tried in every way. */
#define MAX_TRIES 256

/* If this side asks a question for the nth time at this position, finds the answer that the other
 * side got the nth time. */
static gboolean
find_shared_answer (const SwSearchTries *tries, guint32 choice, gint64 *value)
{
  const SwSearch *search = tries->search;
  const SwSymbolicAnswer *answers = search->store.answers.items;
  guint32 question = search->sides[tries->side].questions[choice];
  g_auto (SwIndices) others = { 0 };
  const SwSymbolicAnswer *shared;
  guint32 n_own = 0;

  for (guint32 i = tries->node->input.answer; i != SW_NONE && answers[i].length >= tries->p;
       i = answers[i].before)
    {
      const SwSymbolicAnswer *answer = &answers[i];

      if (answer->p != tries->p
          || search->sides[answer->side].questions[answer->choice] / 2 != question / 2)
        continue;
      if (answer->side == tries->side)
        n_own++;
      else
        sw_vector_push (&others, i);
    }
  if (n_own >= others.length)
    return FALSE;
  shared = &answers[others.items[others.length - 1 - n_own]];
  *value = search->sides[shared->side].questions[shared->choice] == question ? shared->value
                                                                             : !shared->value;
  return TRUE;
}

/* A computed state is mostly an entry's, and the two sides know those by name. */
static gboolean
translate_state (const SwSearchTries *tries, gint64 *value)
{
  const SwMachine *own = tries->search->sides[tries->side].effects->machine;
  const SwMachine *other = tries->search->sides[1 - tries->side].effects->machine;

  for (guint32 i = 0; i < other->n_entries; i++)
    {
      const SwEntry *entry = other->entries[i].state == *value
                                 ? sw_machine_find_entry (own, other->entries[i].name)
                                 : NULL;

      if (entry && entry->state != SW_NONE)
        {
          *value = entry->state;
          return TRUE;
        }
    }
  return FALSE;
}

static guint32
decide (SwSearchTries *tries, guint32 n_options)
{
  SwAnswerDigit *digit = sw_answer_enumerator_ask (&tries->enumerator);

  digit->n_options = n_options;
  return digit->index;
}

static gint64
choose (SwSearchTries *tries, guint32 choice)
{
  const SwSearchSideState *side = &tries->search->sides[tries->side];
  const SwMachine *machine = side->effects->machine;
  guint32 state = SW_NONE;

  /* Code that cannot be read is taken to change nothing. */
  if (side->effects->choices[choice].is_extra)
    return FALSE;
  if (sw_choice_is_yes_or_no (&side->effects->choices[choice]))
    return decide (tries, 2);

  tries->search->outcome.has_guessed = TRUE;
  if (side->effects->choices[choice].kind == SW_CHOICE_OFFSET)
    return sw_get_idle_offset (side->effects, choice);
  if (machine->n_entries > 0)
    state = machine->entries[decide (tries, machine->n_entries)].state;
  return state == SW_NONE ? machine->start : state;
}

gboolean
sw_search_tries_answer (guint32 choice, const SwConfig *config, gint64 *value, gpointer data)
{
  SwSearchTries *tries = data;
  SwSearch *search = tries->search;
  const SwSearchSideState *side = &search->sides[tries->side];
  SwChoiceKind kind = side->effects->choices[choice].kind;
  const SwEffect *move = sw_find_asking_move (side->effects, choice);
  SwSymbolicAnswer answer = { .side = tries->side, .choice = choice, .p = config->p };

  if (side->stepper->mode == SW_ASK_TO_OVERRIDE
      || (side->effects->choices[choice].is_extra && kind != SW_CHOICE_BRANCH))
    return FALSE;
  tries->p = config->p;
  /* A real run knows pe, and would not ask. */
  if (move && move->place.base == SW_BASE_PE && !tries->node->has_ended)
    {
      tries->needs_pe = TRUE;
      return FALSE;
    }

  if (!side->questions || !find_shared_answer (tries, choice, &answer.value)
      || (kind == SW_CHOICE_STATE && !translate_state (tries, &answer.value)))
    answer.value = choose (tries, choice);
  tries->node->input = sw_symbolic_input_add_answer (&search->store, tries->node->input, answer);
  *value = answer.value + (kind == SW_CHOICE_OFFSET ? config->p : 0);
  return TRUE;
}

gboolean
sw_search_tries_advance (SwSearchTries *tries)
{
  if (!sw_answer_enumerator_advance (&tries->enumerator))
    return FALSE;
  tries->search->outcome.has_guessed |= ++tries->n_tries == MAX_TRIES;
  return tries->n_tries < MAX_TRIES;
}

static GStrv
list_assumptions (const SwSymbolicStore *store, SwSymbolicInput input, guint side,
                  const SwEffects *effects)
{
  g_autofree guint *n_askings = g_new0 (guint, effects->n_choices);
  g_auto (SwIndices) path = { 0 };
  g_autofree SwGivenAnswer *given = NULL;

  for (guint32 i = input.answer; i != SW_NONE; i = store->answers.items[i].before)
    if (store->answers.items[i].side == side)
      sw_vector_push (&path, i);
  given = g_new (SwGivenAnswer, path.length);
  for (guint32 i = 0; i < path.length; i++)
    {
      const SwSymbolicAnswer *answer = &store->answers.items[path.items[path.length - 1 - i]];

      given[i] =
          (SwGivenAnswer){ answer->choice, n_askings[answer->choice]++, answer->value, FALSE };
    }
  return sw_spell_answers (effects, given, path.length, n_askings);
}

SwWitness *
sw_search_dup_witness (const SwSearch *search, SwSymbolicInput input, guint side)
{
  const SwSymbolicStore *store = &search->store;
  SwWitness *witness = g_new0 (SwWitness, 1);
  guint32 item = input.last;

  witness->keys = g_new (SwKey, input.length + 1);
  witness->length = input.length;
  for (guint32 i = input.length; i-- > 0; item = store->positions.items[item].before)
    witness->keys[i] = sw_symbols_pick (store->sets, store->positions.items[item].set, side);
  witness->assumptions = list_assumptions (store, input, side, search->sides[side].effects);
  witness->follows_values = search->follows_values;
  return witness;
}
