#include "engine/search/trail.h"

#include "engine/base/compare.h"
#include "engine/search/guesses.h"

void
sw_trails_clear (SwTrails *trails)
{
  g_clear_pointer (&trails->sets, sw_symbols_free);
  sw_vector_clear (&trails->cells);
  sw_vector_clear (&trails->answers);
}

guint32
sw_trail_get (const SwTrails *trails, SwTrail trail, guint32 position)
{
  guint32 cell = trail.cell;

  for (guint32 i = position + 1; i < trail.length; i++)
    cell = trails->cells.items[cell].before;
  return trails->cells.items[cell].set;
}

SwTrail
sw_trail_replace (SwTrails *trails, SwTrail trail, guint32 position, guint32 set)
{
  guint32 cell = trail.cell;
  SwTrailCell copy;

  /* The copies are made from the end backwards, so each follows the one that comes after it. */
  trail.cell = trails->cells.length;
  for (guint32 i = position + 1; i < trail.length; i++)
    {
      copy = (SwTrailCell){ trails->cells.length + 1, trails->cells.items[cell].set };
      sw_vector_push (&trails->cells, copy);
      cell = trails->cells.items[cell].before;
    }
  copy = (SwTrailCell){ trails->cells.items[cell].before, set };
  sw_vector_push (&trails->cells, copy);
  return trail;
}

SwTrail
sw_trail_add_answer (SwTrails *trails, SwTrail trail, SwTrailAnswer answer)
{
  answer.before = trail.answer;
  answer.length = trail.length;
  sw_vector_push (&trails->answers, answer);
  trail.answer = trails->answers.length - 1;
  return trail;
}

static void
append_answer (GString *out, const SwEffects *effects, const SwTrailAnswer *answer)
{
  g_autofree char *text = sw_guess_to_string (effects, answer->choice, answer->value);

  g_string_append (out, text);
}

/* Takes one choice's answers, the last first. Since the last item of a list repeats, it is written
 * once. */
static char *
write_assumption (const SwEffects *effects, const SwTrailAnswer *const *answers, guint n)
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
  const SwTrailAnswer *a = *(const SwTrailAnswer *const *) a_pointer;
  const SwTrailAnswer *b = *(const SwTrailAnswer *const *) b_pointer;

  return SW_COMPARE (a->choice, b->choice);
}

static GStrv
list_assumptions (const SwTrails *trails, SwTrail trail, guint side, const SwEffects *effects)
{
  g_autoptr (GPtrArray) given = g_ptr_array_new ();
  GPtrArray *assumptions = g_ptr_array_new ();
  const SwTrailAnswer *const *answers;

  for (guint32 i = trail.answer; i != SW_NONE; i = trails->answers.items[i].before)
    if (trails->answers.items[i].side == side)
      g_ptr_array_add (given, &trails->answers.items[i]);
  g_ptr_array_sort (given, compare_answers); /* stable */

  answers = (const SwTrailAnswer *const *) given->pdata;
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
sw_trail_dup_witness (const SwTrails *trails, SwTrail trail, guint side, const SwEffects *effects)
{
  SwWitness *witness = g_new0 (SwWitness, 1);
  guint32 cell = trail.cell;

  witness->keys = g_new (SwKey, trail.length + 1);
  witness->length = trail.length;
  for (guint32 i = trail.length; i-- > 0; cell = trails->cells.items[cell].before)
    witness->keys[i] = sw_symbols_pick (trails->sets, trails->cells.items[cell].set, side);
  witness->assumptions = list_assumptions (trails, trail, side, effects);
  return witness;
}
