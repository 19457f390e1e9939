#include "engine/search/assumed.h"

#include "engine/search/guesses.h"

#include <glib/gi18n-lib.h>

#define MAX_CHANGES_SHOWN 4

/* Spells one choice's guesses, which are in order. Where the setup has an answer, that stays. */
static char *
spell (const SwRunSetup *setup, const GPtrArray *guesses, gboolean is_flipped)
{
  const SwGuess *last = guesses->pdata[guesses->len - 1];
  const char *id = setup->effects->choices[last->choice].id;
  const SwAnswer *own = sw_answers_find (setup->answers, id);
  g_autoptr (GArray) replies = sw_answers_resolve (setup->answers, setup->effects, last->choice);
  GString *text = g_string_new (id);
  guint current = 0;

  for (guint asking = 0; asking < MAX (replies->len, last->asking + 1); asking++)
    {
      g_autofree char *item = NULL;
      gint64 value;

      while (current + 1 < guesses->len
             && ((SwGuess *) guesses->pdata[current + 1])->asking <= asking)
        current++;
      value = ((const SwGuess *) guesses->pdata[current])->value;
      item = sw_guess_to_string (setup->effects, last->choice, is_flipped ? !value : value);
      g_string_append_c (text, asking == 0 ? '=' : ',');
      if (g_array_index (replies, SwReply, MIN (asking, replies->len - 1)).kind == SW_REPLY_OPEN)
        g_string_append_printf (text, SW_WHERE_UNKNOWN "%s", item);
      else
        g_string_append (text, own != NULL ? sw_answer_get_item (own, asking) : SW_ANSWER_OPEN);
      if (guesses->len == 1 && asking + 1 >= replies->len)
        break;
    }
  return g_string_free (text, FALSE);
}

static char *
summarise (const SwEffects *effects, const GPtrArray *guesses)
{
  GString *summary = g_string_new (NULL);

  for (guint i = 0; i < MIN (guesses->len, MAX_CHANGES_SHOWN); i++)
    {
      const SwGuess *guess = guesses->pdata[i];
      g_autofree char *text = sw_guess_to_string (effects, guess->choice, guess->value);

      /* Translators: as in "yes, then no" */
      g_string_append_printf (summary, i > 0 ? _ (", then %s") : "%s", text);
    }
  if (guesses->len > MAX_CHANGES_SHOWN)
    g_string_append (summary, ", …");
  return g_string_free (summary, FALSE);
}

static void
assumption_clear (gpointer data)
{
  SwAssumption *assumption = data;

  g_free (assumption->summary);
  g_free (assumption->assume);
  g_free (assumption->flip);
}

/* For each choice that has any, in the order of the first, the guesses that change its answer. */
static GPtrArray *
group_by_choice (const SwEffects *effects, const SwGuess *latest)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  g_autofree GPtrArray **of_choice = g_new0 (GPtrArray *, effects->n_choices);
  g_autoptr (GPtrArray) all = g_ptr_array_new ();

  for (const SwGuess *guess = latest; guess != NULL; guess = guess->previous)
    g_ptr_array_add (all, (gpointer) guess);
  for (guint i = all->len; i-- > 0;)
    {
      SwGuess *guess = all->pdata[i];
      GPtrArray *group = of_choice[guess->choice];

      if (group == NULL)
        {
          group = of_choice[guess->choice] = g_ptr_array_new ();
          g_ptr_array_add (groups, group);
        }
      if (group->len == 0 || ((SwGuess *) group->pdata[group->len - 1])->value != guess->value)
        g_ptr_array_add (group, guess);
    }
  return groups;
}

SwAssumed *
sw_assumed_new (const SwRunSetup *setup, const SwGuess *latest)
{
  g_autoptr (GPtrArray) groups = group_by_choice (setup->effects, latest);
  SwAssumed *assumed = g_new0 (SwAssumed, 1);

  assumed->answers = sw_answers_copy (setup->answers);
  assumed->assumptions = g_array_new (FALSE, FALSE, sizeof (SwAssumption));
  g_array_set_clear_func (assumed->assumptions, assumption_clear);
  for (guint i = 0; i < groups->len; i++)
    {
      const GPtrArray *guesses = groups->pdata[i];
      const SwGuess *first = guesses->pdata[0];
      SwAssumption assumption = {
        first->choice,
        first->p,
        first->span,
        summarise (setup->effects, guesses),
        spell (setup, guesses, FALSE),
        sw_choice_is_yes_or_no (&setup->effects->choices[first->choice])
            ? spell (setup, guesses, TRUE)
            : NULL,
      };

      sw_answers_assume (assumed->answers, assumption.assume, NULL);
      g_array_append_val (assumed->assumptions, assumption);
    }
  return assumed;
}

void
sw_assumed_free (SwAssumed *assumed)
{
  if (assumed == NULL)
    return;
  sw_answers_free (assumed->answers);
  g_array_unref (assumed->assumptions);
  g_free (assumed);
}
