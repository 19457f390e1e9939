#include "engine/diff/list-summaries.h"

struct SwListSummaries
{
  const SwDiffPair *pair;
  const SwDiffIdentities *identities;
  SwInterner sequences;
  SwListSummary *lists[2];
  guint8 *is_known[2];

  /* Of the list in hand. */
  SwIndices actions;
  SwIndices steering;
  SwIndices jumps;
  gboolean has_computed_jump;
};

SwListSummaries *
sw_list_summaries_new (const SwDiffPair *pair, const SwDiffIdentities *identities)
{
  SwListSummaries *summaries = g_new0 (SwListSummaries, 1);

  summaries->pair = pair;
  summaries->identities = identities;
  sw_vector_reserve (&summaries->actions, 1);
  sw_vector_reserve (&summaries->steering, 1);
  sw_vector_reserve (&summaries->jumps, 1);
  sw_interner_add (&summaries->sequences, summaries->actions.items, 0);
  for (guint side = 0; side < 2; side++)
    {
      summaries->lists[side] = g_new (SwListSummary, pair->machines[side]->n_lists);
      summaries->is_known[side] = g_new0 (guint8, pair->machines[side]->n_lists);
    }
  return summaries;
}

void
sw_list_summaries_free (SwListSummaries *summaries)
{
  for (guint side = 0; side < 2; side++)
    {
      g_free (summaries->lists[side]);
      g_free (summaries->is_known[side]);
    }
  sw_interner_clear (&summaries->sequences);
  sw_vector_clear (&summaries->actions);
  sw_vector_clear (&summaries->steering);
  sw_vector_clear (&summaries->jumps);
  g_free (summaries);
}

static gboolean
steers (const SwEffects *effects, const SwEffect *effect)
{
  return effect->kind != SW_EFFECT_CAPTURE
         && (effect->kind != SW_EFFECT_SET_MARK || effect->mark < effects->n_steering_marks);
}

static void
add_effect (SwListSummaries *summaries, guint side, const SwEffect *effect)
{
  const SwDiffPair *pair = summaries->pair;
  gboolean is_skip = effect->kind == SW_EFFECT_BRANCH || effect->kind == SW_EFFECT_SKIP;
  gboolean is_jump = effect->kind >= SW_EFFECT_NEXT && effect->kind <= SW_EFFECT_CALL;
  SwPlace place = effect->kind <= SW_EFFECT_SET_MARK ? effect->place : (SwPlace){ 0 };
  guint32 words[] = {
    effect->kind,
    place.base,
    place.base == SW_BASE_MARK ? pair->marks[side][place.mark] : 0,
    (guint32) place.offset,
    effect->kind == SW_EFFECT_SET_MARK ? pair->marks[side][effect->mark] : 0,
    effect->choice != SW_NONE && place.base == SW_BASE_UNKNOWN
        ? pair->questions[side][effect->choice]
        : 0,
    0,
  };

  for (guint32 i = 1; is_skip && i <= effect->skip; i++)
    words[G_N_ELEMENTS (words) - 1] += steers (pair->effects[side], effect + i);
  sw_indices_append (&summaries->steering, words, G_N_ELEMENTS (words));
  if (is_jump && effect->state != SW_NONE)
    sw_vector_push (&summaries->jumps, effect->state);
  summaries->has_computed_jump |= is_jump && effect->state == SW_NONE;
}

static void
add_user_action (SwListSummaries *summaries, guint side, guint32 action)
{
  const SwEffects *effects = summaries->pair->effects[side];

  /* With the steering before it, which decides whether it runs and where p is. */
  sw_vector_push (&summaries->actions, summaries->steering.length);
  sw_vector_push (&summaries->actions, summaries->identities->numbers[side][action]);
  for (guint32 i = 0; i < effects->actions[action].n_effects; i++)
    if (steers (effects, &effects->actions[action].effects[i]))
      add_effect (summaries, side, &effects->actions[action].effects[i]);
}

/* A pattern is known by its action, not by its number. A switch runs what a store chose, so the
 * store stands for it. */
static void
add_scanner_action (SwListSummaries *summaries, guint side, const SwAction *action)
{
  const SwMachine *machine = summaries->pair->machines[side];
  gboolean has_pattern = action->kind >= SW_ACTION_STORE && action->kind <= SW_ACTION_LAG;

  sw_vector_push (&summaries->steering, SW_NONE - action->kind);
  if (has_pattern && machine->patterns[action->pattern - 1].action != SW_NONE)
    add_user_action (summaries, side, machine->patterns[action->pattern - 1].action);
  sw_vector_push (&summaries->steering, SW_NONE);
}

static guint32
intern_and_empty (SwListSummaries *summaries, SwIndices *words)
{
  guint32 length = words->length;

  words->length = 0;
  return sw_interner_add (&summaries->sequences, words->items, length);
}

SwListSummary
sw_list_summaries_get (SwListSummaries *summaries, guint side, guint32 list)
{
  const SwMachine *machine = summaries->pair->machines[side];
  SwListSummary *summary = &summaries->lists[side][list];

  if (summaries->is_known[side][list])
    return *summary;
  summaries->has_computed_jump = FALSE;
  for (guint32 i = 0; i < machine->lists[list].length; i++)
    {
      guint32 action = machine->lists[list].items[i];

      if (machine->actions[action].kind == SW_ACTION_USER)
        add_user_action (summaries, side, action);
      else
        add_scanner_action (summaries, side, &machine->actions[action]);
    }
  summary->actions = intern_and_empty (summaries, &summaries->actions);
  summary->steering = intern_and_empty (summaries, &summaries->steering);
  summary->jumps = intern_and_empty (summaries, &summaries->jumps);
  summary->has_computed_jump = summaries->has_computed_jump;
  summaries->is_known[side][list] = TRUE;
  return *summary;
}

SwList
sw_list_summaries_get_jumps (const SwListSummaries *summaries, SwListSummary summary)
{
  SwList jumps;

  jumps.items = sw_interner_get (&summaries->sequences, summary.jumps, &jumps.length);
  return jumps;
}
