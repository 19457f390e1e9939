#include "engine/run/timeline/run-until.h"

#include "engine/run/timeline/timeline-private.h"

typedef struct
{
  SwCursor *cursor; /* its own, whose lazy DFA caches no step of interest */
  const SwEffects *effects;
  SwUntil goal;
  guint32 depth; /* of the stack at the start */
  const SwBreakpoint *breakpoints;
  guint n_breakpoints;
} Search;

static gboolean
has_event (const SwStep *step, SwEventKind kind)
{
  for (guint32 i = 0; i < step->n_events; i++)
    if (step->events[i].kind == kind)
      return TRUE;
  return FALSE;
}

static gboolean
runs_action (const SwStep *step, const SwEffects *effects, gint64 action)
{
  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    if ((event->kind == SW_EVENT_ACTION && event->index == action)
        || ((event->kind == SW_EVENT_ANSWER || event->kind == SW_EVENT_KNOWN)
            && effects->choices[event->index].action == action))
      return TRUE;
  return FALSE;
}

/* The use of the rule's definition that an origin lies in, or SW_NONE. */
static guint32
find_use (const SwMachine *machine, guint32 origin, guint32 rule)
{
  guint32 use = machine->origins[origin].rule;

  while (use != SW_NONE
         && !sw_span_equal (machine->rules[use].definition, machine->rules[rule].definition))
    use = machine->rules[use].parent;
  return use;
}

/* Whether the step entered a use of the rule: the step before was outside that use, or this one is
 * back at its first literal. */
static gboolean
enters_rule (const SwCursor *cursor, guint32 rule)
{
  const SwMachine *machine = cursor->machines->machine;
  SwList before = cursor->previous_origins;

  for (guint32 i = 0; rule < machine->n_rules && i < cursor->origins.length; i++)
    {
      guint32 origin = cursor->origins.items[i];
      guint32 use = find_use (machine, origin, rule);
      gboolean is_first = origin == 0 || find_use (machine, origin - 1, rule) != use;
      gboolean was_there = FALSE;

      for (guint32 j = 0; use != SW_NONE && j < before.length && !was_there; j++)
        was_there =
            is_first ? before.items[j] == origin : find_use (machine, before.items[j], rule) == use;
      if (use != SW_NONE && !was_there)
        return TRUE;
    }
  return FALSE;
}

static gboolean
has_origin_in (SwList origins, guint32 first, guint32 end)
{
  for (guint32 i = 0; i < origins.length; i++)
    if (origins.items[i] >= first && origins.items[i] < end)
      return TRUE;
  return FALSE;
}

/* As enters_rule(), for one use. */
static gboolean
enters_origins (const SwCursor *cursor, SwBreakpoint breakpoint)
{
  guint32 first;
  guint32 end;

  sw_breakpoint_get_origins (breakpoint, &first, &end);
  if (first < end && has_origin_in (cursor->origins, first, first + 1))
    end = first + 1;
  return has_origin_in (cursor->origins, first, end)
         && !has_origin_in (cursor->previous_origins, first, end);
}

gboolean
sw_breakpoint_holds_in (SwBreakpoint breakpoint, const SwMacrostep *macrostep)
{
  SwChartMoveKind kind =
      breakpoint.kind == SW_BREAK_VERTEX ? SW_CHART_MOVE_ENTRY : SW_CHART_MOVE_TRANSITION;

  for (guint32 i = 0; i < macrostep->n_moves; i++)
    if (macrostep->moves[i].kind == kind && macrostep->moves[i].index == breakpoint.index)
      return TRUE;
  return FALSE;
}

/* The breakpoints that a step alone decides, wherever it is taken. */
static gboolean
holds_anywhere (const SwBreakpoint *breakpoint, const SwStep *step, const SwEffects *effects)
{
  switch (breakpoint->kind)
    {
    case SW_BREAK_STATE:
      return step->cs != breakpoint->index
             && (step->target == breakpoint->index || step->next == breakpoint->index);
    case SW_BREAK_EDGE:
      return step->edge == breakpoint->index;
    case SW_BREAK_ACTION:
      return runs_action (step, effects, breakpoint->index);
    case SW_BREAK_VERTEX:
    case SW_BREAK_TRANSITION:
      return step->edge != SW_NONE
             && sw_breakpoint_holds_in (*breakpoint,
                                        &effects->machine->flattening->macrosteps[step->edge]);
    case SW_BREAK_ERROR:
      return sw_step_fails (step, effects->machine);
    default:
      return FALSE;
    }
}

int
sw_cursor_find_breakpoint (SwCursor *cursor, const SwBreakpoint *breakpoints, guint n_breakpoints)
{
  const SwStep *step = cursor->step;

  for (guint i = 0; step != NULL && i < n_breakpoints; i++)
    {
      const SwBreakpoint *breakpoint = &breakpoints[i];

      if (holds_anywhere (breakpoint, step, cursor->run->setup.effects)
          || (breakpoint->kind == SW_BREAK_RULE
              && enters_rule (cursor, (guint32) breakpoint->index))
          || (breakpoint->kind == SW_BREAK_ORIGINS && enters_origins (cursor, *breakpoint))
          || (breakpoint->kind == SW_BREAK_VARIABLE
              && sw_cursor_has_changed_variable (cursor,
                                                 g_quark_to_string ((GQuark) breakpoint->index)))
          || (breakpoint->kind == SW_BREAK_OFFSET && step->p < breakpoint->index
              && step->next_p >= breakpoint->index))
        return (int) i;
    }
  return -1;
}

static gboolean
step_reaches_goal (const Search *search, const SwStep *step)
{
  return (search->goal == SW_UNTIL_ACTION && has_event (step, SW_EVENT_ACTION))
         || (search->goal == SW_UNTIL_TOKEN && has_event (step, SW_EVENT_TOKEN));
}

static gboolean
depth_reaches_goal (const Search *search)
{
  guint32 depth = sw_config_get_depth (sw_cursor_get_config (search->cursor));

  return (search->goal == SW_UNTIL_SAME_DEPTH && depth <= search->depth)
         || (search->goal == SW_UNTIL_RETURN && depth < search->depth);
}

static gboolean
is_of_interest (const SwStep *step, gpointer user_data)
{
  const Search *search = user_data;

  for (guint i = 0; i < search->n_breakpoints; i++)
    if (holds_anywhere (&search->breakpoints[i], step, search->effects))
      return TRUE;
  return step_reaches_goal (search, step) || has_event (step, SW_EVENT_CALL)
         || has_event (step, SW_EVENT_RETURN);
}

static gboolean
may_use_cache (const Search *search, const SwTimelineSegment *segment)
{
  for (guint i = 0; i < search->n_breakpoints; i++)
    if (search->breakpoints[i].kind == SW_BREAK_RULE
        || search->breakpoints[i].kind == SW_BREAK_ORIGINS
        || search->breakpoints[i].kind == SW_BREAK_VARIABLE
        || (search->breakpoints[i].kind == SW_BREAK_OFFSET
            && search->breakpoints[i].index > segment->lowest
            && search->breakpoints[i].index <= segment->highest))
      return FALSE;
  return segment->first > 0;
}

/* Looks at the positions (from, to] of a segment for the first or the last stop. Returns 0 if there
 * is none. No call or return is cached, so the depth is the same all through a series of cached
 * steps. */
static guint64
find_stop (Search *search, const SwTimelineSegment *segment, guint64 from, guint64 to,
           gboolean wants_last)
{
  SwCursor *cursor = search->cursor;
  gboolean uses_cache = may_use_cache (search, segment);
  guint64 found = 0;

  sw_cursor_seek (cursor, from);
  while (sw_cursor_get_position (cursor) < to && sw_cursor_step (cursor))
    {
      if (depth_reaches_goal (search) || step_reaches_goal (search, cursor->step)
          || sw_cursor_find_breakpoint (cursor, search->breakpoints, search->n_breakpoints) >= 0)
        found = sw_cursor_get_position (cursor);
      if (found != 0 && !wants_last)
        break;
      if (uses_cache)
        {
          sw_run_take_cached_steps (cursor->run, to);
          sw_origin_tracker_lose_track (&cursor->tracker);
        }
      if (depth_reaches_goal (search))
        found = sw_cursor_get_position (cursor);
    }
  return found;
}

static guint64
go_forwards (Search *search, guint64 position, GCancellable *cancellable)
{
  SwTimeline *timeline = search->cursor->timeline;

  while (sw_timeline_scan (timeline, position, cancellable)
         && !g_cancellable_is_cancelled (cancellable)
         && position < sw_timeline_get_length (timeline))
    {
      const SwTimelineSegment *segment =
          &sw_timeline_get_checkpoint (timeline, sw_timeline_find_position (timeline, position))
               ->segment;
      guint64 found = search->goal != SW_UNTIL_BREAKPOINT || search->n_breakpoints > 0
                          ? find_stop (search, segment, position, segment->last, FALSE)
                          : 0;

      if (found != 0)
        return found;
      position = segment->last;
    }
  return position;
}

static guint64
go_backwards (Search *search, guint64 position, GCancellable *cancellable)
{
  SwTimeline *timeline = search->cursor->timeline;
  guint64 found = 0;

  if (position < 2 || (search->goal == SW_UNTIL_BREAKPOINT && search->n_breakpoints == 0))
    return 0;
  for (guint i = sw_timeline_find_position (timeline, position - 2) + 1;
       found == 0 && i-- > 0 && !g_cancellable_is_cancelled (cancellable);)
    {
      const SwTimelineSegment *segment = &sw_timeline_get_checkpoint (timeline, i)->segment;

      found = find_stop (search, segment, segment->first, MIN (segment->last, position - 1), TRUE);
    }
  return found;
}

int
sw_cursor_run_until (SwCursor *cursor, SwUntil goal, gboolean backwards,
                     const SwBreakpoint *breakpoints, guint n_breakpoints,
                     GCancellable *cancellable)
{
  g_autoptr (SwCursor) own = sw_cursor_new (cursor->timeline);
  guint64 start = sw_cursor_get_position (cursor);
  Search search = { own,         own->run->setup.effects,
                    goal,        sw_config_get_depth (sw_cursor_get_config (cursor)),
                    breakpoints, n_breakpoints };
  guint64 end;

  own->run->filter = is_of_interest;
  own->run->filter_data = &search;
  end = backwards ? go_backwards (&search, start, cancellable)
                  : go_forwards (&search, start, cancellable);
  if (g_cancellable_is_cancelled (cancellable) || end == start)
    return -1;
  sw_cursor_seek (cursor, end);
  return sw_cursor_find_breakpoint (cursor, breakpoints, n_breakpoints);
}
