/* Searches the runs of two machines on the same input for one that tells them apart.
 *
 * A scanner may run an action some keys later than the other machine does. So a moment's note is a
 * debt: the actions that one side has run and the other has not yet. It is the side that is ahead,
 * then each action's identity and the distance of its position from the end of the trail. */
#include "engine/base/interner.h"
#include "engine/check/diff-private.h"
#include "engine/machine/describe.h"

#include <string.h>

#define DEFAULT_BUDGET 300000
/* An action may see p this far before the first key that can still be read. */
#define SLACK 2

enum
{
  TAG_EVEN,
  TAG_IN_DEBT,
  TAG_APART,
};

typedef struct
{
  const SwDiffPair *pair;
  SwSearch *search;
  SwDiffKind kind;
  SwDiff *diff;
  SwInterner debts;
  SwIndices debt;
  guint32 first_doubt; /* the length of the first input whose real runs did not differ */
} Hunt;

typedef struct
{
  guint32 action;
  gint64 p;
} Call;

/* A real run. */
typedef struct
{
  SwVerdict verdict;
  gint64 last_p; /* where it failed, or else the end */
  SW_VECTOR (Call) calls;
} Replay;

static void
load_debt (Hunt *hunt, const SwMoment *moment)
{
  guint32 length = 0;
  const guint32 *words =
      moment->tag == TAG_IN_DEBT ? sw_interner_get (&hunt->debts, moment->note, &length) : NULL;

  hunt->debt.length = 0;
  if (words)
    sw_indices_append (&hunt->debt, words, length);
}

static void
store_debt (Hunt *hunt, SwMoment *moment)
{
  if (moment->tag != TAG_APART)
    moment->tag = hunt->debt.length > 1 ? TAG_IN_DEBT : TAG_EVEN;
  moment->note = moment->tag == TAG_IN_DEBT
                     ? sw_interner_add (&hunt->debts, hunt->debt.items, hunt->debt.length)
                     : 0;
}

/* FALSE if the other side ran something else. */
static gboolean
book (SwIndices *debt, guint side, guint32 identity, guint32 distance)
{
  if (debt->length <= 1)
    {
      debt->length = 0;
      sw_vector_push (debt, side);
    }
  if (debt->items[0] == side)
    {
      sw_vector_push (debt, identity);
      sw_vector_push (debt, distance);
      return TRUE;
    }
  if (debt->items[1] != identity || debt->items[2] != distance)
    return FALSE;
  debt->length -= 2;
  memmove (debt->items + 1, debt->items + 3, (debt->length - 1) * sizeof (guint32));
  return TRUE;
}

static guint32
on_stepped (SwMoment *after, guint side, const SwStep *step, gpointer data)
{
  Hunt *hunt = data;

  if (step->n_events == 0 || after->tag == TAG_APART)
    return SW_NONE;
  load_debt (hunt, after);
  for (guint32 i = 0; i < step->n_events && after->tag != TAG_APART; i++)
    {
      const SwEvent *event = &step->events[i];

      if (event->kind == SW_EVENT_ACTION
          && !book (&hunt->debt, side, hunt->pair->identities[side][event->index],
                    (guint32) (after->trail.length - event->from)))
        after->tag = TAG_APART;
    }
  store_debt (hunt, after);
  return SW_NONE;
}

static void
on_extended (SwMoment *moment, gpointer data)
{
  Hunt *hunt = data;

  if (moment->tag != TAG_IN_DEBT)
    return;
  load_debt (hunt, moment);
  for (guint32 i = 2; i < hunt->debt.length; i += 2)
    hunt->debt.items[i]++;
  if ((gint32) hunt->debt.items[2] > (gint64) (moment->trail.length - moment->floor) + SLACK)
    moment->tag = TAG_APART;
  store_debt (hunt, moment);
}

static Replay
replay (const SwDiffPair *pair, guint side, const SwWitness *witness)
{
  SwRunSetup setup = { .effects = pair->effects[side],
                       .start = pair->starts[side],
                       .no_eof = pair->options.no_eof,
                       .resume = pair->options.resume };
  g_autoptr (SwRun) run = sw_witness_start_run (witness, &setup);
  Replay result = { .last_p = witness->length };
  const SwStep *step;

  while ((step = sw_run_step (run)))
    for (guint32 i = 0; i < step->n_events; i++)
      if (step->events[i].kind == SW_EVENT_ACTION)
        sw_vector_push (&result.calls, (Call){ step->events[i].index, step->events[i].from });
  result.verdict = sw_run_get_result (run)->verdict;
  if (sw_run_get_result (run)->stop != SW_STOP_END)
    result.last_p = sw_run_get_result (run)->last_p;
  return result;
}

/* The position of the first action that is not the same in both, or G_MAXINT64. */
static gint64
find_parting (const SwDiffPair *pair, const Replay runs[2])
{
  for (guint32 i = 0; i < MAX (runs[0].calls.length, runs[1].calls.length); i++)
    {
      guint32 identities[2] = { 0, 0 };
      gint64 positions[2] = { G_MAXINT64, G_MAXINT64 };

      for (guint side = 0; side < 2; side++)
        if (i < runs[side].calls.length)
          {
            identities[side] = pair->identities[side][runs[side].calls.items[i].action];
            positions[side] = runs[side].calls.items[i].p;
          }
      if (identities[0] != identities[1] || positions[0] != positions[1])
        return MIN (positions[0], positions[1]);
    }
  return G_MAXINT64;
}

static GStrv
list_calls (const Replay *run, const SwMachine *machine)
{
  GStrv list = g_new0 (char *, run->calls.length + 1);

  for (guint32 i = 0; i < run->calls.length; i++)
    {
      GString *item = g_string_new (NULL);

      sw_describe_action_identity (item, machine, run->calls.items[i].action);
      g_string_append_printf (item, "@%" G_GINT64_FORMAT, run->calls.items[i].p);
      list[i] = g_string_free (item, FALSE);
    }
  return list;
}

static SwDiffKind
classify (SwVerdict first, SwVerdict second, gboolean has_other_actions)
{
  if (first == SW_VERDICT_UNDECIDED || second == SW_VERDICT_UNDECIDED)
    return SW_DIFF_EQUAL;
  if ((first == SW_VERDICT_ACCEPTED) != (second == SW_VERDICT_ACCEPTED))
    return SW_DIFF_VERDICT;
  return first == SW_VERDICT_ACCEPTED && has_other_actions ? SW_DIFF_ACTIONS : SW_DIFF_EQUAL;
}

/* Only real runs make a witness. */
static gboolean
confirm (Hunt *hunt, SwTrail trail)
{
  const SwDiffPair *pair = hunt->pair;
  SwDiff *diff = hunt->diff;
  Replay runs[2];
  gint64 parting;
  gboolean is_real;

  for (guint side = 0; side < 2; side++)
    {
      diff->witnesses[side] = sw_trail_dup_witness (sw_search_get_trails (hunt->search), trail,
                                                    side, pair->effects[side]);
      runs[side] = replay (pair, side, diff->witnesses[side]);
      diff->verdicts[side] = runs[side].verdict;
    }
  parting = find_parting (pair, runs);
  is_real = classify (runs[0].verdict, runs[1].verdict, parting != G_MAXINT64) == hunt->kind;
  if (hunt->kind == SW_DIFF_VERDICT)
    parting = MIN (runs[0].last_p, runs[1].last_p);
  diff->parts_at = (guint) CLAMP (parting, 0, (gint64) trail.length);

  for (guint side = 0; side < 2; side++)
    {
      if (!is_real)
        g_clear_pointer (&diff->witnesses[side], sw_witness_free);
      else if (hunt->kind == SW_DIFF_ACTIONS)
        diff->actions[side] = list_calls (&runs[side], pair->machines[side]);
      sw_vector_clear (&runs[side].calls);
    }
  return is_real;
}

static void
on_arrived (const SwMoment *moment, G_GNUC_UNUSED guint32 number, gboolean is_last, gpointer data)
{
  Hunt *hunt = data;
  const SwMachine *const *machines = hunt->pair->machines;

  if (!is_last || hunt->diff->witnesses[0]
      || classify (sw_config_get_verdict (&moment->configs[0], machines[0]),
                   sw_config_get_verdict (&moment->configs[1], machines[1]),
                   moment->tag != TAG_EVEN)
             != hunt->kind)
    return;
  if (!confirm (hunt, moment->trail))
    {
      hunt->first_doubt = MIN (hunt->first_doubt, moment->trail.length);
      return;
    }
  hunt->diff->kind = hunt->kind;
  sw_search_stop (hunt->search);
}

/* Where the pairs of states are too many, a search through each machine's own states may still find
 * a difference, though not the shortest. */
SwSearchOutcome
sw_diff_search_runs (const SwDiffPair *pair, SwSearch *search, SwDiffKind kind, SwDiff *diff)
{
  static const SwSearchVisitor for_verdicts = { .arrived = on_arrived };
  static const SwSearchVisitor for_actions = { .stepped = on_stepped,
                                               .extended = on_extended,
                                               .arrived = on_arrived };
  const SwSearchVisitor *visitor = kind == SW_DIFF_ACTIONS ? &for_actions : &for_verdicts;
  Hunt hunt = { pair, search, kind, diff, .first_doubt = G_MAXUINT32 };
  SwSearchEffort effort = { .width = G_MAXUINT,
                            .budget =
                                pair->options.budget > 0 ? pair->options.budget : DEFAULT_BUDGET,
                            .cancellable = pair->options.cancellable };
  g_auto (SwMoment) start = { .trail = SW_EMPTY_TRAIL };
  SwSearchOutcome outcome;

  for (guint side = 0; side < 2; side++)
    sw_config_init (&start.configs[side], pair->starts[side]);
  outcome = sw_search_run (search, &start, effort, visitor, &hunt);
  outcome.first_gap = MIN (outcome.first_gap, hunt.first_doubt);
  for (guint side = 0; side < 2 && outcome.is_cut_off && !diff->witnesses[0]; side++)
    {
      effort.blurred_sides = 1U << side;
      sw_search_run (search, &start, effort, visitor, &hunt);
    }
  sw_interner_clear (&hunt.debts);
  sw_vector_clear (&hunt.debt);
  return outcome;
}
