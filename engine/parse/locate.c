#include "engine/parse/locate.h"

#include "engine/base/bisect.h"
#include "engine/parse/endings.h"
#include "engine/parse/expect.h"
#include "engine/parse/onward.h"
#include "engine/parse/survivors.h"

/* The way taken is traced back this far, in all frames together. */
#define MAX_STEPS_BACK 16384
#define MAX_CALLERS 64

typedef struct
{
  const SwHistory *history;
  SwParseSubsets *subsets;
  SwSurvivors survivors;
  SwReadings *readings;
  guint32 budget;
} Locator;

/* A place in a frame's history. */
typedef struct
{
  guint32 position;
  guint32 n_marks; /* those before it */
  guint32 subset;
  guint32 items; /* a list of some of the subset's */
} Place;

static guint32
list_all_items (Locator *self, guint32 subset)
{
  g_auto (SwIndices) items = { 0 };

  for (guint32 i = 0; i < self->subsets->subsets.items[subset].n_items; i++)
    sw_vector_push (&items, i);
  return sw_interner_add (&self->subsets->lists, items.items, items.length);
}

static void
add_leaves (const Locator *self, const Place *place, SwIndices *leaves)
{
  const SwParseSubset *subset = &self->subsets->subsets.items[place->subset];
  SwList items = sw_parse_subsets_get_list (self->subsets, place->items);

  for (guint32 i = 0; i < items.length; i++)
    {
      guint32 site = sw_parse_subsets_get_item (self->subsets, subset, items.items[i])->site;

      if (site != SW_NONE)
        sw_vector_push (leaves, subset->instance->sites[site].use);
    }
}

/* Goes to the frame's step before a place, over any calls, and returns its transition. SW_NONE at
 * the start of its instance or token. */
static guint32
go_back (Locator *self, Place *place)
{
  const SwHistory *history = self->history;

  for (; self->budget > 0 && place->n_marks > 0; self->budget--)
    {
      const SwHistoryMark *mark = &history->marks.items[place->n_marks - 1];

      if (place->position > mark->position)
        {
          if (history->steps.items[--place->position] != SW_NONE)
            return history->steps.items[place->position];
        }
      else if (mark->kind == SW_HISTORY_BEGIN || mark->kind == SW_HISTORY_TOKEN)
        break;
      else if (mark->kind == SW_HISTORY_RETURN)
        {
          place->n_marks = history->callers.items[mark[-1].caller].mark;
          place->position = history->marks.items[place->n_marks].position;
        }
      else
        place->n_marks--;
    }
  return SW_NONE;
}

/* Given the leaves that read one key, and those that read the next. The readings have left those
 * that drop out; or if none does and another joins, one of them all. */
static void
add_left (SwIndices *left, const SwIndices *leaves, const SwIndices *later)
{
  guint32 length = left->length;

  for (guint32 i = 0; later->length > 0 && i < leaves->length; i++)
    if (!sw_use_holds_any ((SwUse){ leaves->items[i], leaves->items[i] + 1, NULL }, later))
      sw_vector_push (left, leaves->items[i]);
  if (left->length == length && later->length > leaves->length)
    sw_indices_append (left, leaves->items, leaves->length);
}

/* Adds the leaves that the readings at a place have passed. */
static void
trace_back (Locator *self, Place place)
{
  g_auto (SwIndices) leaves = { 0 };
  g_auto (SwIndices) later = { 0 };

  for (guint32 transition; (transition = go_back (self, &place)) != SW_NONE; self->budget--)
    {
      guint32 pruned = sw_survivors_prune (&self->survivors, transition, place.items);

      later.length = 0;
      sw_indices_append (&later, leaves.items, leaves.length);
      leaves.length = 0;
      add_leaves (self, &place, &leaves);
      sw_indices_make_set (&leaves);
      sw_indices_append (&self->readings->taken, leaves.items, leaves.length);
      add_left (&self->readings->left, &leaves, &later);
      place.subset = self->subsets->transitions.items[transition].source;
      place.items = self->survivors.pruned.items[pruned].before;
    }
}

static void
add_round (SwReadings *readings, SwRounds round)
{
  guint32 at = SW_BISECT (i, readings->rounds.length, readings->rounds.items[i].use < round.use);
  SwRounds *old = at < readings->rounds.length ? &readings->rounds.items[at] : NULL;

  if (old != NULL && old->use == round.use)
    *old = (SwRounds){ round.use, MIN (old->low, round.low), MAX (old->high, round.high) };
  else
    sw_vector_insert (&readings->rounds, at, &round, 1);
}

static void
add_rounds (Locator *self, const Place *place)
{
  const SwParseSubset *subset = &self->subsets->subsets.items[place->subset];
  SwList items = sw_parse_subsets_get_list (self->subsets, place->items);

  for (guint32 i = 0; i < items.length; i++)
    {
      SwList rounds = sw_parse_subsets_get_list (
          self->subsets, sw_parse_subsets_get_item (self->subsets, subset, items.items[i])->rounds);

      for (guint32 j = 0; j < rounds.length; j += 2)
        {
          const SwExpr *repeat = sw_nfa_get_expr (subset->instance->nfa, rounds.items[j]);
          guint32 round = rounds.items[j + 1];
          gboolean is_past = repeat->repeat.max == SW_NONE && round > repeat->repeat.min;

          add_round (self->readings, (SwRounds){ subset->instance->sites[rounds.items[j]].use,
                                                 is_past ? repeat->repeat.min + 1 : round,
                                                 is_past ? SW_NONE : round });
        }
    }
}

/* The use of the pattern around a site of a scanner. */
static guint32
get_pattern (const SwParseInstance *instance, guint32 site)
{
  return instance->sites[sw_nfa_find_child_site (instance->nfa, 0, site)].use;
}

/* Appends the uses of the patterns that match in a subset. */
static void
add_matches (Locator *self, guint32 subset, SwIndices *uses)
{
  guint32 first = uses->length;

  sw_parse_subsets_list_matches (self->subsets, subset, uses);
  for (guint32 i = first; i < uses->length; i++)
    uses->items[i] = self->subsets->pattern_uses[uses->items[i]];
}

/* Makes a set of a list, without the members of a set or one other number. */
static void
remove_all (SwIndices *list, const SwIndices *set, guint32 other)
{
  guint32 length = 0;

  sw_indices_make_set (list);
  for (guint32 i = 0; i < list->length; i++)
    if (list->items[i] != other
        && !sw_use_holds_any ((SwUse){ list->items[i], list->items[i] + 1, NULL }, set))
      list->items[length++] = list->items[i];
  list->length = length;
}

/* Going backwards, notes the furthest place at which each of some patterns was seen. */
static void
note_reach (GHashTable *reaches, const SwIndices *uses, guint32 first, guint32 n_steps_back)
{
  for (guint32 i = first; i < uses->length; i++)
    if (!g_hash_table_contains (reaches, GUINT_TO_POINTER (uses->items[i])))
      g_hash_table_insert (reaches, GUINT_TO_POINTER (uses->items[i]),
                           GUINT_TO_POINTER (n_steps_back));
}

static void
add_rivals (SwTokenChoice *token, SwRivalReason reason, const SwIndices *uses, GHashTable *reaches,
            guint32 n_steps)
{
  for (guint32 i = 0; i < uses->length; i++)
    sw_vector_push (&token->rivals,
                    (SwRival){ reason, uses->items[i],
                               reason == SW_RIVAL_LATER
                                   ? token->length
                                   : n_steps
                                         - GPOINTER_TO_UINT (g_hash_table_lookup (
                                             reaches, GUINT_TO_POINTER (uses->items[i]))) });
}

/* The place is that of the token's mark, and moves to the token's last key. */
static void
explain_token (Locator *self, const SwHistoryMark *mark, Place *place)
{
  SwTokenChoice *token = &self->readings->token;
  Place earlier = *place;
  guint32 pruned = sw_survivors_prune (&self->survivors, mark->ending, 0);
  g_autoptr (GHashTable) reaches = g_hash_table_new (NULL, NULL);
  g_auto (SwIndices) readers = { 0 };
  const SwHistoryMark *before;
  guint32 n_steps = 0;

  token->winner = self->subsets->pattern_uses[token->pattern = mark->pattern];
  self->budget = G_MAXUINT32;
  for (guint32 transition; (transition = go_back (self, &earlier)) != SW_NONE; n_steps++)
    {
      guint32 number = self->subsets->transitions.items[transition].target;
      const SwParseSubset *subset = &self->subsets->subsets.items[number];
      SwIndices *matches = token->length == 0 ? &token->tied : &token->shorter;
      guint32 n_matches = matches->length;

      readers.length = 0;
      for (guint32 i = 0; earlier.position >= mark->last && i < subset->n_items; i++)
        sw_vector_push (&readers,
                        get_pattern (subset->instance,
                                     sw_parse_subsets_get_item (self->subsets, subset, i)->site));
      note_reach (reaches, &readers, 0, n_steps);
      if (earlier.position == mark->last)
        sw_indices_append (&token->abandoned, readers.items, readers.length);
      if (earlier.position >= mark->last)
        continue;
      if (token->length++ == 0)
        *place = (Place){ mark->last, earlier.n_marks, number,
                          self->survivors.pruned.items[pruned].before };
      if (token->length <= MAX_STEPS_BACK)
        add_matches (self, number, matches);
      note_reach (reaches, matches, n_matches, n_steps);
    }
  before = &self->history->marks.items[earlier.n_marks - 1];
  token->start = before->kind == SW_HISTORY_TOKEN ? before->next_p : before->p;
  self->budget = MAX_STEPS_BACK;
  remove_all (&token->tied, &(SwIndices){ 0 }, token->winner);
  remove_all (&token->abandoned, &token->tied, token->winner);
  remove_all (&token->shorter, &token->tied, token->winner);
  remove_all (&token->shorter, &token->abandoned, token->winner);
  add_rivals (token, SW_RIVAL_LATER, &token->tied, reaches, n_steps);
  add_rivals (token, SW_RIVAL_FAILED, &token->abandoned, reaches, n_steps);
  add_rivals (token, SW_RIVAL_SHORTER, &token->shorter, reaches, n_steps);
}

/* Adds the first pattern of the longest match so far. */
static void
add_best_match (Locator *self, Place place)
{
  g_auto (SwIndices) matches = { 0 };

  for (guint32 transition; matches.length == 0 && (transition = go_back (self, &place)) != SW_NONE;
       self->budget--)
    add_matches (self, self->subsets->transitions.items[transition].target, &matches);
  sw_indices_make_set (&matches);
  sw_indices_append (&self->readings->contenders, matches.items, MIN (matches.length, 1));
  self->budget = MAX_STEPS_BACK;
}

static void
add_next (Locator *self, const Place *place)
{
  guint32 list = sw_parse_subsets_list_onward (self->subsets, place->subset);
  SwList onward = sw_parse_subsets_get_list (self->subsets, list);
  const SwParseSubset *subset = &self->subsets->subsets.items[place->subset];
  const SwParseInstance *instance = subset->instance;
  gboolean is_in_token = instance != NULL && instance->is_scanner
                         && sw_parse_subsets_get_item (self->subsets, subset, 0)->site != SW_NONE;

  for (guint32 i = 1; instance != NULL && i < onward.length; i += 2)
    {
      guint32 node = instance->closures.paths.items[onward.items[i]].node;
      guint32 site = instance->nfa->nodes.items[node].site;

      sw_vector_push (&self->readings->next, instance->sites[site].use);
      if (is_in_token)
        sw_vector_push (&self->readings->contenders, get_pattern (instance, site));
    }
  if (is_in_token)
    add_best_match (self, *place);
}

static void
add_callers (Locator *self, guint32 first)
{
  const SwHistory *history = self->history;

  for (guint32 i = first, n = 0; i != SW_NONE && n < MAX_CALLERS;
       i = history->callers.items[i].caller, n++)
    {
      const SwHistoryCaller *caller = &history->callers.items[i];
      const SwHistoryMark *before = &history->marks.items[caller->mark - 1];
      Place place = { before[1].position, caller->mark, caller->subset,
                      list_all_items (self, caller->subset) };

      /* A scanner has ended its token by the time that the pattern's action calls. */
      if (before->kind == SW_HISTORY_TOKEN && before->position == place.position)
        sw_vector_push (&self->readings->callers, self->subsets->pattern_uses[before->pattern]);
      add_leaves (self, &place, &self->readings->callers);
      trace_back (self, place);
    }
}

static guint32
count_marks_before (const SwHistory *history, guint32 position)
{
  return SW_BISECT (i, history->n_run_marks, history->marks.items[i].position < position);
}

/* Where the frame stood after the key of the step before a position, and before its actions. */
static Place
find_last_key (Locator *self, guint32 position)
{
  const SwHistory *history = self->history;
  Place place = { position, MAX (count_marks_before (history, position), 1), .items = 0 };
  const SwHistoryMark *mark = &history->marks.items[place.n_marks - 1];
  guint32 last = position;

  /* Only a step with marks of its own reads no key. */
  last -= last > mark->position && history->steps.items[last - 1] == SW_NONE;
  place.subset = last > mark->position
                     ? self->subsets->transitions.items[history->steps.items[last - 1]].target
                     : mark->subset;
  place.items = list_all_items (self, place.subset);
  return place;
}

static guint32
get_instance (const Locator *self, const Place *place)
{
  const SwParseInstance *instance = self->subsets->subsets.items[place->subset].instance;

  return instance != NULL ? instance->use.number : SW_NONE;
}

SwReadings *
sw_history_dup_readings (const SwHistory *history, guint32 position)
{
  SwReadings *readings = g_atomic_rc_box_new0 (SwReadings);
  Locator self = {
    history, history->subsets, { .subsets = history->subsets }, readings, MAX_STEPS_BACK
  };
  Place read = find_last_key (&self, position);
  Place now = read;
  guint32 caller = history->marks.items[read.n_marks - 1].caller;
  const SwParseSubset *subset;

  readings->token.winner = SW_NONE;
  for (;
       now.n_marks < history->n_run_marks && history->marks.items[now.n_marks].position == position;
       now.n_marks++)
    {
      const SwHistoryMark *mark = &history->marks.items[now.n_marks];

      readings->has_failed |= mark->kind == SW_HISTORY_FAIL;
      if (mark->kind == SW_HISTORY_TOKEN && mark->ending != SW_NONE
          && readings->token.winner == SW_NONE)
        explain_token (&self, mark, &read);
      now.subset = mark->subset;
      caller = mark->caller;
    }
  subset = &self.subsets->subsets.items[now.subset];
  readings->instance = get_instance (&self, &now);
  readings->failed_in = readings->has_failed ? get_instance (&self, &read) : SW_NONE;
  readings->may_end = subset->instance != NULL && !readings->has_failed
                      && sw_machine_is_final (self.subsets->machine, subset->state);
  add_leaves (&self, &read, &readings->current);
  add_rounds (&self, &read);
  add_next (&self, readings->has_failed ? &read : &now);
  trace_back (&self, read);
  add_callers (&self, caller);
  if (readings->has_failed)
    readings->failure = sw_history_describe_failure (history, read.subset, position);

  sw_indices_make_set (&readings->current);
  sw_indices_make_set (&readings->next);
  sw_indices_make_set (&readings->taken);
  sw_indices_make_set (&readings->left);
  sw_indices_make_set (&readings->callers);
  sw_indices_make_set (&readings->contenders);
  sw_survivors_clear (&self.survivors);
  return readings;
}
