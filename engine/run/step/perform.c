/* What each action does to a configuration: a scanner's own actions, and the effects of the user's.
 */
#include "engine/run/step/step-private.h"

void
sw_stepper_report (SwStepper *stepper, SwEvent event)
{
  if (G_UNLIKELY (stepper->step.n_events == stepper->events_capacity))
    {
      stepper->events_capacity = MAX (16, 2 * stepper->events_capacity);
      stepper->events = g_renew (SwEvent, stepper->events, stepper->events_capacity);
    }
  stepper->events[stepper->step.n_events++] = event;
}

gboolean
sw_stepper_ask (SwStepper *stepper, guint32 choice, gint64 *value)
{
  if (stepper->answer == NULL
      || !stepper->answer (choice, stepper->config, value, stepper->answer_data))
    {
      stepper->step.choice = choice;
      return FALSE;
    }
  sw_stepper_report (stepper, (SwEvent){ SW_EVENT_ANSWER, choice, *value, stepper->asking, NULL });
  return TRUE;
}

static gint64
locate (const SwStepper *stepper, SwPlace place)
{
  const SwConfig *config = stepper->config;
  gint64 base = SW_NO_OFFSET;

  switch (place.base)
    {
    case SW_BASE_P:
      base = config->p;
      break;
    case SW_BASE_PE:
      base = config->has_own_end ? config->pe : stepper->pe;
      break;
    case SW_BASE_TS:
      base = config->ts;
      break;
    case SW_BASE_TE:
      base = config->te;
      break;
    case SW_BASE_MARK:
      base = sw_config_get_mark (config, place.mark);
      break;
    case SW_BASE_UNKNOWN:
      break;
    }
  return base == SW_NO_OFFSET ? base : base + place.offset;
}

void
sw_stepper_move (SwStepper *stepper, guint32 action, const SwEffect *effect, gint64 to)
{
  if (to != stepper->config->p)
    sw_stepper_report (stepper, (SwEvent){ SW_EVENT_MOVE, action, stepper->config->p, to, effect });
  stepper->config->p = to;
}

static SwFlow
stop (SwStepper *stepper, SwStop reason)
{
  stepper->config->stop = reason;
  return SW_FLOW_STOP;
}

static SwFlow
perform_move (SwStepper *stepper, guint32 action, const SwEffect *effect, const gint64 *answer)
{
  gint64 to = answer != NULL ? *answer : locate (stepper, effect->place);

  if (to == SW_NO_OFFSET && !sw_stepper_ask (stepper, effect->choice, &to))
    return SW_FLOW_STOP;
  stepper->has_moved = TRUE;
  sw_stepper_move (stepper, action, effect, effect->kind == SW_EFFECT_EXEC ? to - 1 : to);
  return SW_FLOW_ON;
}

static SwFlow
perform_jump (SwStepper *stepper, guint32 action, const SwEffect *effect, const gint64 *answer)
{
  SwConfig *config = stepper->config;
  SwEventKind kind = effect->kind == SW_EFFECT_NEXT   ? SW_EVENT_NEXT
                     : effect->kind == SW_EFFECT_GOTO ? SW_EVENT_GOTO
                                                      : SW_EVENT_CALL;
  gint64 state = answer != NULL ? *answer : effect->state;

  if (answer == NULL && effect->state == SW_NONE
      && !sw_stepper_ask (stepper, effect->choice, &state))
    return SW_FLOW_STOP;
  if (effect->pops && !stepper->has_popped && config->stack != NULL)
    sw_config_pop (config);
  if (kind == SW_EVENT_CALL)
    {
      if (sw_config_get_depth (config) >= stepper->max_depth)
        {
          stepper->step.fault = effect;
          return stop (stepper, SW_STOP_CALL_DEPTH);
        }
      sw_config_push (config, config->cs);
    }
  sw_stepper_report (stepper, (SwEvent){ kind, action, config->cs, state, effect });
  config->cs = (guint32) state;
  return kind == SW_EVENT_NEXT ? SW_FLOW_ON : SW_FLOW_JUMP;
}

static SwFlow
perform_return (SwStepper *stepper, guint32 action, const SwEffect *effect)
{
  SwConfig *config = stepper->config;
  guint32 from = config->cs;

  if (config->stack == NULL)
    {
      stepper->step.fault = effect;
      return stop (stepper, SW_STOP_EMPTY_STACK);
    }
  config->cs = sw_config_pop (config);
  sw_stepper_report (stepper, (SwEvent){ SW_EVENT_RETURN, action, from, config->cs, effect });
  return SW_FLOW_JUMP;
}

static void
set_mark (SwStepper *stepper, const SwEffect *effect)
{
  gint64 offset = locate (stepper, effect->place);

  if (!stepper->all_marks && effect->mark >= stepper->effects->n_steering_marks)
    return;
  sw_config_set_mark (stepper->config, effect->mark, offset);
  sw_stepper_report (stepper, (SwEvent){ SW_EVENT_MARK, effect->mark, offset, 0, effect });
}

static void
capture (SwStepper *stepper, guint32 action, const SwEffect *effect)
{
  gint64 from = locate (stepper, effect->place);
  gint64 to = locate (stepper, effect->end);
  SwPlace lacking = from == SW_NO_OFFSET ? effect->place : effect->end;

  if (MIN (from, to) == SW_NO_OFFSET && lacking.base == SW_BASE_MARK
      && !stepper->effects->marks[lacking.mark].may_be_unknown)
    sw_stepper_report (stepper, (SwEvent){ SW_EVENT_UNSET, lacking.mark, 0, 0, effect });
  else if (from >= 0 && to >= from)
    sw_stepper_report (stepper, (SwEvent){ SW_EVENT_CAPTURE, action, from, to, effect });
}

SwFlow
sw_stepper_perform_effect (SwStepper *stepper, guint32 action, const SwEffect *effect,
                           const gint64 *answer)
{
  SwConfig *config = stepper->config;

  switch (effect->kind)
    {
    case SW_EFFECT_MOVE:
    case SW_EFFECT_EXEC:
      return perform_move (stepper, action, effect, answer);
    case SW_EFFECT_SET_TS:
      config->ts = locate (stepper, effect->place);
      break;
    case SW_EFFECT_SET_TE:
      config->te = locate (stepper, effect->place);
      break;
    case SW_EFFECT_SET_MARK:
      set_mark (stepper, effect);
      break;
    case SW_EFFECT_CAPTURE:
      if (stepper->all_marks)
        capture (stepper, action, effect);
      break;
    case SW_EFFECT_NEXT:
    case SW_EFFECT_GOTO:
    case SW_EFFECT_CALL:
      return perform_jump (stepper, action, effect, answer);
    case SW_EFFECT_RETURN:
      return perform_return (stepper, action, effect);
    case SW_EFFECT_BREAK:
      sw_stepper_report (stepper, (SwEvent){ SW_EVENT_BREAK, action, 0, 0, effect });
      config->p++;
      return stop (stepper, SW_STOP_BREAK);
    case SW_EFFECT_LEAVE:
      sw_stepper_report (stepper, (SwEvent){ SW_EVENT_LEAVE, action, 0, 0, effect });
      config->is_on_key = !stepper->has_moved;
      return stop (stepper, SW_STOP_LEAVE);
    case SW_EFFECT_ABORT:
      if (stepper->passes_aborts)
        break;
      sw_stepper_report (stepper, (SwEvent){ SW_EVENT_ABORT, action, 0, 0, effect });
      stepper->place = effect->span;
      return stop (stepper, SW_STOP_ABORT);
    case SW_EFFECT_BRANCH:
    case SW_EFFECT_SKIP:
      break;
    }
  return SW_FLOW_ON;
}

static SwFlow
perform_user_action (SwStepper *stepper, guint32 action)
{
  const SwActionEffects *code = &stepper->effects->actions[action];

  sw_stepper_report (stepper, (SwEvent){ SW_EVENT_ACTION, action, stepper->config->p, 0, NULL });
  stepper->has_moved = FALSE;
  if (sw_stepper_evaluates (stepper, action))
    return sw_stepper_perform_plan (stepper, action);
  for (const SwEffect *effect = code->effects; effect < code->effects + code->n_effects; effect++)
    {
      gint64 runs = effect->kind != SW_EFFECT_SKIP;
      SwFlow flow = sw_stepper_perform_effect (stepper, action, effect, NULL);

      if (flow != SW_FLOW_ON)
        return flow;
      if (effect->kind == SW_EFFECT_BRANCH && !sw_stepper_ask (stepper, effect->choice, &runs))
        return SW_FLOW_STOP;
      effect += runs ? 0 : effect->skip;
    }
  return SW_FLOW_ON;
}

/* Every pattern's action sees p on the last key of its token. */
static SwFlow
match_pattern (SwStepper *stepper, guint32 action, guint32 pattern)
{
  SwConfig *config = stepper->config;
  guint32 user_action = sw_machine_get_pattern_action (stepper->machine, pattern);

  if (config->te == SW_NO_OFFSET)
    return stop (stepper, SW_STOP_OUTSIDE);
  sw_stepper_move (stepper, action, NULL, config->te - 1);
  sw_stepper_report (stepper, (SwEvent){ SW_EVENT_TOKEN, pattern,
                                         config->ts != SW_NO_OFFSET ? config->ts : config->te,
                                         config->te, NULL });
  return user_action == SW_NONE ? SW_FLOW_ON : perform_user_action (stepper, user_action);
}

/* A jump can keep act from being stored. Generated code then takes its default case, which it has
 * only if some pattern has no action. An act of SW_NONE is one that is not known. */
static SwFlow
match_last_pattern (SwStepper *stepper, guint32 action)
{
  const SwMachine *machine = stepper->machine;
  SwList patterns = machine->lists[machine->actions[action].patterns];
  SwConfig *config = stepper->config;
  gboolean has_default = FALSE;

  for (const guint32 *item = patterns.items; item < patterns.items + patterns.length; item++)
    if (*item == config->act && *item != 0)
      return match_pattern (stepper, action, *item);
    else if (*item == config->act || config->act == SW_NONE)
      {
        config->cs = machine->error;
        return SW_FLOW_JUMP;
      }
    else
      has_default |= *item != 0 && sw_machine_get_pattern_action (machine, *item) == SW_NONE;
  if (has_default && config->te == SW_NO_OFFSET)
    return stop (stepper, SW_STOP_OUTSIDE);
  if (has_default)
    sw_stepper_move (stepper, action, NULL, config->te - 1);
  return SW_FLOW_ON;
}

static SwFlow
perform_action (SwStepper *stepper, guint32 index)
{
  const SwAction *action = &stepper->machine->actions[index];
  SwConfig *config = stepper->config;

  switch (action->kind)
    {
    case SW_ACTION_USER:
      return perform_user_action (stepper, index);
    case SW_ACTION_SET_TS:
      config->ts = config->p;
      break;
    case SW_ACTION_CLEAR_TS:
      config->ts = SW_NO_OFFSET;
      break;
    case SW_ACTION_CLEAR_ACT:
      config->act = 0;
      break;
    case SW_ACTION_SET_TE:
      config->te = config->p + 1;
      break;
    case SW_ACTION_STORE:
      config->act = action->pattern;
      break;
    case SW_ACTION_LAST:
      config->te = config->p + 1;
      return match_pattern (stepper, index, action->pattern);
    case SW_ACTION_NEXT:
      config->te = config->p;
      return match_pattern (stepper, index, action->pattern);
    case SW_ACTION_LAG:
      return match_pattern (stepper, index, action->pattern);
    case SW_ACTION_SWITCH:
      return match_last_pattern (stepper, index);
    }
  return SW_FLOW_ON;
}

SwFlow
sw_stepper_perform (SwStepper *stepper, guint32 list)
{
  SwList actions = stepper->machine->lists[list];

  for (guint32 i = 0; i < actions.length; i++)
    {
      SwFlow flow = perform_action (stepper, actions.items[i]);

      if (flow != SW_FLOW_ON)
        return flow;
    }
  return SW_FLOW_ON;
}
