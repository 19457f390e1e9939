/* Transitions of which only their order says which fires, and transitions that never fire. Rows of
 * a table that an earlier row with no guard overlaps are left to table-rows.c. */
#include "engine/check/checks/checks.h"
#include "engine/check/checks/statechart/guard-overlap.h"
#include "engine/check/checks/statechart/region-conflicts.h"
#include "engine/compile/statechart/interpreter.h"

#include <glib/gi18n-lib.h>

/* A transition is compared with so many earlier ones that have its event. */
#define MAX_RIVALS 16

/* How an earlier transition of the same source bears on a later one, the gravest last. */
typedef enum
{
  RIVAL_NONE,
  RIVAL_POSSIBLE, /* their guards may both hold, or the order looks meant */
  RIVAL_LIKELY,
  RIVAL_HIDES, /* the earlier one fires whenever the later could */
} Rivalry;

typedef struct
{
  SwChecker *checker;
  const SwStatechart *chart;
  const SwChartRuns *runs;
  SwChartConflict *conflicts; /* by transition, with other regions */
  SwIndices *takers;          /* by event, and last for none: those of the source in hand so far */
} Transitions;

static guint32
get_firing (const Transitions *self, const SwChartTransition *transition)
{
  return self->runs->firings[transition - self->chart->transitions];
}

static gboolean
is_default (const SwChartTransition *transition)
{
  return transition->condition == NULL || transition->condition->kind == SW_CONDITION_ELSE
         || transition->condition->kind == SW_CONDITION_TRUE;
}

/* Whether it has the event only by a wildcard or a prefix. */
static gboolean
is_catch_all (const Transitions *self, const SwChartTransition *transition, SwKey key)
{
  const char *name = key >= 0 ? self->chart->events[key].name : NULL;

  return name != NULL && transition->trigger != NULL
         && (strstr (transition->trigger, name) == NULL || g_str_has_suffix (name, "*"))
         && (transition->n_keys > 1 || transition->keys[0].low < transition->keys[0].high
             || g_str_has_suffix (name, "*"));
}

static gboolean
have_same_targets (const SwChartTransition *a, const SwChartTransition *b)
{
  gboolean are_same = a->n_targets == b->n_targets;

  for (guint32 i = 0; are_same && i < a->n_targets; i++)
    are_same = a->targets[i] == b->targets[i];
  return are_same;
}

static gboolean
act_alike (const SwChartTransition *a, const SwChartTransition *b)
{
  const SwStatement *x = a->effect, *y = b->effect;

  while (x != NULL && y != NULL && x->kind == y->kind && x->kind != SW_STATEMENT_IF
         && x->name == y->name)
    x = x->next, y = y->next;
  return x == y && have_same_targets (a, b);
}

/* In SCXML and XState, and wherever a default follows, guards in a row are an “else if”. */
static Rivalry
compare_rivals (const Transitions *self, const SwChartTransition *earlier,
                const SwChartTransition *later, gboolean has_default)
{
  const SwStatechart *chart = self->chart;
  SwGuardOverlap overlap;

  if (is_default (earlier))
    return RIVAL_HIDES;
  if (is_default (later))
    return RIVAL_NONE;
  overlap = sw_guards_compare (chart, earlier->condition, later->condition);
  if (overlap == SW_GUARDS_EXCLUSIVE)
    return RIVAL_NONE;
  if (sw_guard_implies (chart, later->condition, earlier->condition))
    return RIVAL_HIDES;
  if (act_alike (earlier, later))
    return RIVAL_NONE;
  if (overlap == SW_GUARDS_UNKNOWN || has_default || chart->semantics != SW_SEMANTICS_UML
      || sw_guard_implies (chart, earlier->condition, later->condition))
    return RIVAL_POSSIBLE;
  return RIVAL_LIKELY;
}

static const char *
quote_source (const Transitions *self, const SwChartTransition *transition)
{
  return sw_quote_name (self->checker->quoter, sw_vertex_get_label (transition->source));
}

static guint
get_line (const SwChartTransition *transition)
{
  return sw_span_get_position (transition->span).line;
}

/* Takes the message. The rival may have no winner. */
static void
report (Transitions *self, const SwChartTransition *loser, SwChartConflict rival,
        SwFindingKind kind, gboolean is_warning, char *message, const char *fix)
{
  SwChecker *checker = self->checker;
  SwFinding *finding =
      sw_report_add (checker->report, kind, is_warning ? SW_SEVERITY_WARNING : SW_SEVERITY_NOTE,
                     sw_chart_get_place (self->chart, loser), message, fix);

  finding->impact = 2;
  finding->group = kind == SW_FINDING_CONFLICTING_TRANSITIONS ? SW_GROUP_CONFLICTS : SW_GROUP_NONE;
  sw_causes_link (&checker->causes, finding, loser);
  sw_checker_mark_transition (checker, finding, loser);
  sw_checker_show_chart_edge (checker, finding, rival.edge, rival.key);
  if (rival.winner == NULL)
    return;
  sw_causes_link (&checker->causes, finding, &rival.winner->span);
  sw_checker_mark_transition (checker, finding, rival.winner);
  sw_finding_add_place (finding, sw_chart_get_place (self->chart, rival.winner),
                        g_strdup (_ ("this one fires")));
}

/* “in “idle”, the event “go” can fire both this transition and that of line 3”. */
static GString *
describe_conflict (const Transitions *self, const SwChartTransition *loser, SwChartConflict rival)
{
  SwQuoter quoter = self->checker->quoter;
  GString *text = g_string_new (NULL);

  if (rival.key >= 0)
    g_string_printf (
        text, _ ("in %s, the event %s can fire both this transition and that of line %u"),
        quote_source (self, loser), sw_quote_name (quoter, self->chart->events[rival.key].name),
        get_line (rival.winner));
  else
    g_string_printf (text, _ ("in %s, both this transition and that of line %u can fire"),
                     quote_source (self, loser), get_line (rival.winner));
  if (!is_default (loser) && !is_default (rival.winner) && loser->condition_text != NULL
      && rival.winner->condition_text != NULL)
    /* Translators: it follows "... can fire"; each %s is a guard. */
    g_string_append_printf (text, _ (" if %s and %s hold"),
                            sw_quote_name (quoter, loser->condition_text),
                            sw_quote_name (quoter, rival.winner->condition_text));
  return text;
}

static void
report_rival (Transitions *self, const SwChartTransition *loser, SwChartConflict rival,
              Rivalry rivalry, gboolean is_dead)
{
  GString *text = describe_conflict (self, loser, rival);
  /* Some tools run every line in a state's box that has the event. */
  gboolean is_meant = (is_catch_all (self, loser, rival.key)
                       && !(is_dead && is_catch_all (self, rival.winner, rival.key)))
                      || (loser->n_targets == 0 && self->chart->semantics == SW_SEMANTICS_UML
                          && !self->chart->is_table);

  g_string_append (text, is_dead ? _ ("; that one comes first, so this one never fires")
                                 : _ ("; that one wins because it comes first"));
  report (self, loser, rival, SW_FINDING_CONFLICTING_TRANSITIONS,
          rivalry >= RIVAL_LIKELY && !is_meant, g_string_free (text, FALSE),
          is_default (rival.winner)
              ? _ ("Give the first a guard or another event, or delete one of them.")
              : _ ("Write guards that exclude each other, so that the order does not matter."));
}

static void
report_regions (Transitions *self, const SwChartTransition *loser, SwChartConflict rival)
{
  GString *text = describe_conflict (self, loser, rival);

  g_string_append_printf (text,
                          _ ("; both would leave the same state, so only that of %s fires, whose "
                             "region comes first"),
                          quote_source (self, rival.winner));
  report (self, loser, rival, SW_FINDING_CONFLICTING_TRANSITIONS,
          !act_alike (loser, rival.winner) && !is_catch_all (self, loser, rival.key)
              && sw_guards_compare (self->chart, loser->condition, rival.winner->condition)
                     > SW_GUARDS_UNKNOWN,
          g_string_free (text, FALSE),
          _ ("Take the event in one place, such as the state around the regions, or write guards "
             "that exclude each other."));
}

/* The first transition of an edge that has the key, and starts inside a vertex; or NULL. */
static const SwChartTransition *
find_inner (const Transitions *self, guint32 edge, SwKey key, const SwVertex *vertex)
{
  const SwMachine *machine = self->checker->machine;
  SwList origins = machine->lists[edge != SW_NONE ? machine->edges[edge].origins : 0];

  for (guint32 i = 0; i < origins.length; i++)
    {
      const SwChartTransition *fired = &self->chart->transitions[origins.items[i]];

      if (fired->source != vertex && sw_vertex_contains (vertex, fired->source)
          && sw_chart_transition_has_key (fired, key))
        return fired;
    }
  return NULL;
}

/* The transition that leaves a vertex on the very edge that enters it, or NULL. */
static const SwChartTransition *
find_leaver (const Transitions *self, const SwVertex *vertex)
{
  SwMacrostep macrostep =
      sw_chart_get_macrostep (self->checker->machine, self->runs->entries[vertex->index]);
  gboolean is_exited = FALSE;

  for (const SwChartMove *at = macrostep.moves; at < macrostep.moves + macrostep.n_moves; at++)
    if (at->kind == SW_CHART_MOVE_EXIT)
      is_exited |= at->index == vertex->index;
    else if (is_exited && at->kind == SW_CHART_MOVE_TRANSITION
             && self->chart->transitions[at->index].n_targets > 0)
      return &self->chart->transitions[at->index];
  return NULL;
}

/* An “else” or a wildcard that is never needed does no harm. */
static void
report_dead (Transitions *self, const SwChartTransition *dead)
{
  const SwVertex *source = dead->source;
  guint32 rest = self->runs->rests[source->index];
  SwChartConflict rival = { NULL, SW_NONE, dead->n_keys > 0 ? dead->keys[0].low : -1 };
  gboolean is_spare = (dead->trigger != NULL && g_str_has_suffix (dead->trigger, "*"))
                      || (dead->condition != NULL && dead->condition->kind <= SW_CONDITION_FALSE)
                      || (dead->condition != NULL && dead->condition->kind == SW_CONDITION_ELSE);
  const char *fix = _ ("Correct its event or its guard, or delete it.");
  char *message;

  if (rest != SW_NONE && rival.key >= 0)
    rival.edge = sw_chart_find_edge (self->checker->machine, rest, rival.key);
  if ((rival.winner = find_inner (self, rival.edge, rival.key, source)) != NULL)
    message = g_strdup_printf (
        _ ("this transition never fires: an inner state takes the event %s first, as %s does on "
           "line %u"),
        sw_quote_name (self->checker->quoter, self->chart->events[rival.key].name),
        quote_source (self, rival.winner), get_line (rival.winner));
  else if (rest == SW_NONE && (rival.winner = find_leaver (self, source)) != NULL)
    {
      message = g_strdup_printf (_ ("this transition never fires: %s is always left at once, as by "
                                    "the transition of line %u"),
                                 quote_source (self, dead), get_line (rival.winner));
      rival.edge = self->runs->entries[source->index];
      fix = _ ("Let the other transition wait for an event, or delete this one.");
    }
  else
    {
      rival.edge =
          rest != SW_NONE ? self->runs->arrivals[rest] : self->runs->entries[source->index];
      if (!is_default (dead) && dead->condition->kind != SW_CONDITION_GUARD
          && dead->condition_text != NULL)
        message = g_strdup_printf (_ ("this transition never fires: its guard %s never holds when "
                                      "it is tried"),
                                   sw_quote_name (self->checker->quoter, dead->condition_text));
      else
        message = g_strdup_printf (_ ("this transition never fires, though %s can be reached"),
                                   quote_source (self, dead));
    }
  report (self, dead, rival, SW_FINDING_DEAD_PART, !is_spare, message, fix);
}

/* A transition's events are the places [*low, *high] of takers, for each of its ranges. */
static gboolean
get_events (const Transitions *self, const SwChartTransition *transition, guint32 range,
            SwRange *events)
{
  if (transition->n_keys == 0)
    *events = (SwRange){ self->chart->n_events, self->chart->n_events };
  else if (range < transition->n_keys)
    *events = transition->keys[range];
  return range < MAX (transition->n_keys, 1);
}

/* Finds the gravest rival among the earlier transitions of its source, and adds it to those. */
static Rivalry
find_rival (Transitions *self, guint32 index, gboolean has_default, SwChartConflict *rival,
            gboolean *is_hidden)
{
  const SwChartTransition *all = self->chart->transitions, *later = &all[index];
  Rivalry worst = RIVAL_NONE;
  SwRange events;

  *is_hidden = TRUE;
  for (guint32 r = 0; get_events (self, later, r, &events); r++)
    for (SwKey event = events.low; event <= events.high; event++)
      {
        SwIndices *takers = &self->takers[event];
        Rivalry own = RIVAL_NONE;

        if (takers->length > 0 && all[takers->items[0]].source != later->source)
          takers->length = 0;
        for (guint32 i = 0; i < takers->length && own != RIVAL_HIDES; i++)
          {
            const SwChartTransition *earlier = &all[takers->items[i]];

            if (get_firing (self, earlier) == SW_NONE)
              continue;
            own = compare_rivals (self, earlier, later, has_default);
            if (own > worst)
              *rival = (SwChartConflict){ earlier, get_firing (self, earlier),
                                          later->n_keys > 0 ? event : -1 };
            worst = MAX (worst, own);
          }
        *is_hidden &= own == RIVAL_HIDES;
        if (own != RIVAL_HIDES && (takers->length < MAX_RIVALS || is_default (later)))
          sw_vector_push (takers, index);
      }
  return worst;
}

static void
check_transition (Transitions *self, guint32 index, gboolean has_default)
{
  const SwChartTransition *own = &self->chart->transitions[index];
  SwChartConflict rival = { 0 };
  gboolean is_hidden;
  Rivalry rivalry = find_rival (self, index, has_default, &rival, &is_hidden);

  if (rivalry == RIVAL_HIDES && self->chart->is_table && rival.key >= 0
      && rival.winner->condition == NULL)
    return;
  if (rivalry == RIVAL_HIDES && !is_hidden && is_catch_all (self, own, rival.key))
    rivalry = RIVAL_NONE;
  if (self->conflicts[index].winner != NULL)
    report_regions (self, own, self->conflicts[index]);
  else if (is_hidden || (rivalry != RIVAL_NONE && get_firing (self, own) != SW_NONE))
    report_rival (self, own, rival, rivalry, is_hidden);
  else if (get_firing (self, own) == SW_NONE && self->runs->is_whole
           && !sw_vertex_is_default (own->source))
    report_dead (self, own);
}

/* Whether a transition soon after this one, in the order tried, has its event and no guard. */
static gboolean
has_later_default (const SwStatechart *chart, const SwIndices *tried, guint32 place)
{
  const SwChartTransition *own = &chart->transitions[tried->items[place]];

  for (guint32 i = place + 1; !is_default (own) && i < MIN (tried->length, place + MAX_RIVALS); i++)
    {
      const SwChartTransition *later = &chart->transitions[tried->items[i]];

      if (is_default (later)
          && (own->n_keys > 0 ? sw_chart_transition_has_key (later, own->keys[0].low)
                              : later->n_keys == 0))
        return TRUE;
    }
  return FALSE;
}

void
sw_check_chart_transitions (SwChecker *checker)
{
  const SwStatechart *chart = checker->compilation->statechart;
  Transitions self = { checker, chart, .runs = sw_checker_get_chart_runs (checker) };
  g_auto (SwIndices) tried = { 0 };

  if (chart->reads_characters)
    return;
  self.conflicts = sw_find_region_conflicts (checker);
  self.takers = g_new0 (SwIndices, chart->n_events + 1);
  for (guint32 v = 0; v < chart->n_vertices && !sw_checker_is_cancelled (checker); v++)
    {
      if (self.runs->entries[v] == SW_NONE || chart->vertices[v]->kind == SW_VERTEX_FORK)
        continue;
      tried.length = 0;
      sw_list_transitions_tried (&tried, chart, chart->vertices[v], FALSE);
      sw_list_transitions_tried (&tried, chart, chart->vertices[v], TRUE);
      for (guint32 i = 0; i < tried.length; i++)
        check_transition (&self, tried.items[i], has_later_default (chart, &tried, i));
    }
  for (guint32 i = 0; i <= chart->n_events; i++)
    sw_indices_clear (&self.takers[i]);
  g_free (self.takers);
  g_free (self.conflicts);
}
