/* Searches for a witness of each cause, where the shortest witnesses show only some.
 *
 * A node's hint says what each side touched last. Where the runs part, that becomes their *class*,
 * which goes into the tag, so that runs which part for other reasons are never merged. A class is
 * followed until it has given a witness. Only the blame of that witness says what the cause is. */
#include "engine/diff/delay.h"
#include "engine/search/explore.h"

#define MAX_CLASSES 96
/* What one search may take, beyond some steps for each edge. */
#define SPARE_STEPS 150000
#define STEPS_PER_EDGE 8
/* A class that has given a witness is followed for so many more keys, for one of another kind. */
#define EXTRA_KEYS 3
/* An edit of actions can hide behind another that each run meets first. Then the search is made
 * again without the actions of that one. */
#define MAX_ROUNDS 4

/* In a tag, above the delay's bits. */
#define RECOVERED_SHIFT 2
#define CLASS_SHIFT 4
#define HINT_BITS 16
#define HINT_MASK 0xFFFFU

typedef struct
{
  guint32 tried;    /* a bit for each evidence, with each set of sides that recovered */
  guint32 last_key; /* the length of input at which it is dropped */
  gboolean has_witness;
} Class;

typedef struct
{
  const SwDiffQuery *query;
  SwDelays delays;
  SwInterner touched;
  SwInterner hints; /* numbered as the classes, from 1 */
  Class classes[MAX_CLASSES + 1];
  guint64 steps_left;
} Search;

/* The edited action that a step runs last, of those that can steer; or SW_NONE. */
static guint32
find_edited_code (const SwDiffPair *pair, guint side, const SwStep *step)
{
  for (const SwEvent *event = step->events + step->n_events; event-- > step->events;)
    if (event->kind == SW_EVENT_ACTION && pair->edits->code_edits[side][event->index] != SW_NONE
        && pair->effects[side]->actions[event->index].steering != SW_STEERS_NEVER)
      return event->index;
  return SW_NONE;
}

static void
note_touches (Search *self, SwSearchNode *after, guint side, const SwStep *step)
{
  const SwDiffPair *pair = self->query->pair;
  const SwMachine *machine = pair->machines[side];
  guint64 edits = sw_touches_of_edge (pair->touches, side, step->edge, NULL);
  guint32 place = machine->has.state_names ? step->cs
                  : step->n_events > 0     ? find_edited_code (pair, side, step)
                                           : SW_NONE;
  guint32 is_expected = step->is_eof || step->target == machine->error;
  guint32 number;

  if (is_expected)
    edits |= sw_touches_of_state (pair->touches, side, step->cs);
  if (edits == 0 && place == SW_NONE)
    return;
  number = sw_interner_add (
      &self->touched,
      (const guint32[]){ (guint32) edits, (guint32) (edits >> 32), place, is_expected }, 4);
  after->hint &= ~(HINT_MASK << side * HINT_BITS);
  after->hint |= ((number + 1) & HINT_MASK) << side * HINT_BITS;
}

/* 0 if there are too many. */
static guint32
find_class (Search *self, const SwSearchNode *node)
{
  guint32 number = node->tag >> CLASS_SHIFT;

  if (number == 0)
    number = sw_interner_add (&self->hints, &node->hint, 1) + 1;
  return number <= MAX_CLASSES ? number : 0;
}

static guint
get_recoveries (const SwSearchNode *node)
{
  return node->tag >> RECOVERED_SHIFT & 3;
}

static gboolean
is_spent (const Search *self, const SwSearchNode *node, guint32 number)
{
  const Class *class = &self->classes[number];

  return number == 0 || (class->last_key != 0 && node->input.length >= class->last_key)
         || (class->has_witness && get_recoveries (node) == 3);
}

static gboolean
can_step (const SwSearchNode *node, guint side)
{
  return node->configs[side].stop == SW_STOP_NONE
         && (node->has_ended || node->configs[side].p < node->input.length);
}

/* For verdicts, the runs part where one has failed and the other has not. */
static void
compare_failures (const SwDiffPair *pair, SwSearchNode *node)
{
  gboolean has_failed[2];

  for (guint side = 0; side < 2; side++)
    has_failed[side] =
        node->configs[side].cs == pair->machines[side]->error || get_recoveries (node) >> side & 1;
  if (has_failed[0] != has_failed[1])
    node->tag |= SW_TAG_DIFFERENT;
}

static guint32
on_stepped (SwSearchNode *after, guint side, const SwStep *step, gpointer data)
{
  Search *self = data;
  const SwDiffQuery *query = self->query;
  gboolean is_second_next = side == 0 && can_step (after, 1);
  guint32 number;

  if (self->steps_left == 0 || --self->steps_left == 0)
    sw_search_stop (query->search);
  if (sw_diff_recovers (query->pair, side, step))
    after->tag |= 1U << (RECOVERED_SHIFT + side);
  if (after->tag >> CLASS_SHIFT == 0)
    note_touches (self, after, side, step);
  if (query->kind == SW_DIFF_ACTIONS)
    sw_delays_step (&self->delays, after, side, step);
  else if (!is_second_next)
    compare_failures (query->pair, after);
  if (!sw_node_has_parted (after) || is_second_next)
    return SW_NONE;

  number = find_class (self, after);
  after->tag |= number << CLASS_SHIFT;
  if (is_spent (self, after, number))
    after->configs[0].stop = after->configs[1].stop = SW_STOP_CHOICE;
  return SW_NONE;
}

static void
on_extended (SwSearchNode *node, gpointer data)
{
  sw_delays_extend (&((Search *) data)->delays, node);
}

static gboolean
is_wanted (const SwDiffQuery *query, const Class *class, SwDiffEvidence evidence)
{
  if (1U << evidence & SW_ACCEPTED_EVIDENCE)
    return TRUE;
  return evidence != SW_EVIDENCE_NOTHING && !class->has_witness
         && (evidence != SW_EVIDENCE_FAILURES || !(query->found->seen & SW_ACCEPTED_EVIDENCE));
}

static void
on_arrived (const SwSearchNode *node, gboolean is_last, gpointer data)
{
  Search *self = data;
  const SwDiffQuery *query = self->query;
  SwDiffEvidence evidence = is_last ? sw_diff_rank_node (query, node, node->tag & SW_TAG_DELAY_BITS)
                                    : SW_EVIDENCE_NOTHING;
  guint32 number = evidence != SW_EVIDENCE_NOTHING ? find_class (self, node) : 0;
  Class *class = &self->classes[number];
  guint32 bit = 1U << (4 * evidence + get_recoveries (node));

  if (number == 0 || class->tried & bit || !is_wanted (query, class, evidence))
    return;
  class->tried |= bit;
  if (!sw_diff_try_witness (query, node) || !(1U << evidence & SW_ACCEPTED_EVIDENCE))
    return;
  class->has_witness = TRUE;
  for (guint side = 0; side < 2 && class->last_key == 0; side++)
    if (!(get_recoveries (node) >> side & 1)
        && sw_config_get_verdict (&node->configs[side], query->pair->machines[side])
               == SW_VERDICT_ACCEPTED)
      class->last_key = node->input.length + EXTRA_KEYS + 1;
}

static void
search_once (const SwDiffQuery *query)
{
  static const SwSearchVisitor visitor = { .stepped = on_stepped,
                                           .extended = on_extended,
                                           .arrived = on_arrived };
  g_autofree SwSearchNode *starts = sw_diff_dup_start_nodes (query);
  guint64 n_edges = query->pair->machines[1]->n_edges;
  /* A step that evaluates host code takes far longer, so only whole inputs get all of those. */
  gboolean is_brief = query->follows_values
                      && (query->starts->entry || query->starts->is_reentry
                          || query->resumes != query->pair->options.resume);
  Search self = { query, .steps_left = is_brief ? SW_VALUES_BUDGET + n_edges
                                                : SPARE_STEPS + STEPS_PER_EDGE * n_edges };
  SwSearchEffort effort = { G_MAXUINT,
                            query->follows_values ? SW_VALUES_BUDGET : self.steps_left / 8,
                            .cancellable = query->pair->options.cancellable };

  sw_delays_init (&self.delays, query);
  sw_search_run (query->search, starts, query->n_starts, effort, &visitor, &self);
  sw_delays_clear (&self.delays);
  sw_interner_clear (&self.touched);
  sw_interner_clear (&self.hints);
}

static guint
count_overrides (const SwDiffFound *found)
{
  guint n = 0;

  for (guint i = 0; i < found->changes->len; i++)
    n += sw_change_overrides_code (found->changes->pdata[i]);
  return n;
}

/* Where a new witness overrides the host code, a search that evaluates the code may find a better.
 */
static void
search (const SwDiffQuery *query)
{
  guint n_overrides = count_overrides (query->found);
  g_autoptr (SwSearch) by_values = NULL;
  SwDiffQuery again = *query;

  search_once (query);
  if (count_overrides (query->found) <= n_overrides)
    return;
  again.search = by_values = sw_diff_search_new (query->pair, query->resumes, TRUE);
  again.follows_values = TRUE;
  search_once (&again);
}

/* Leaves out the actions that the shown edits embed. Returns whether there are more of those now,
 * and an edit is left that embeds others. */
static gboolean
ignore_shown_actions (const SwDiffQuery *query, guint8 *ignored)
{
  const SwEdits *edits = query->pair->edits;
  gboolean has_grown = FALSE, is_any_left = FALSE;

  for (gboolean is_shown = TRUE; is_shown >= FALSE; is_shown--)
    for (const SwTreeEdit *edit = edits->tree.items;
         edit && edit < edits->tree.items + edits->tree.length; edit++)
      if (sw_diff_has_cause (query->found->changes, edit->shown.cause) == is_shown)
        for (guint32 i = 0; i < edit->roles.length; i++)
          {
            *(is_shown ? &has_grown : &is_any_left) |= !ignored[edit->roles.items[i]];
            ignored[edit->roles.items[i]] |= is_shown;
          }
  return has_grown && is_any_left;
}

void
sw_diff_search_causes (const SwDiffQuery *query)
{
  const SwMachine *const *machines = query->pair->machines;
  g_autofree guint8 *ignored = g_new0 (guint8, machines[0]->n_actions + machines[1]->n_actions + 1);
  SwDiffQuery again = *query;

  again.varies_keys = TRUE;
  search (&again);
  again.ignored = ignored;
  for (guint round = 1; round < MAX_ROUNDS && query->kind == SW_DIFF_ACTIONS
                        && ignore_shown_actions (query, ignored);
       round++)
    search (&again);
}
