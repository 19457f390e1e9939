/* What a lexer does at its start, with a match, and at the end of the input, in the order of the
 * code that flex generates. */
#include "engine/run/step/lexer-action.h"

/* A prologue that returns so often in a row is taken to do so for ever. */
#define MAX_CALLS 10000

typedef struct
{
  guint32 pattern; /* 0 for none */
  gint64 length;   /* with the trailing context */
} Match;

/* What the scanner read for one token. Its keys are loaded when they are first needed. */
typedef struct
{
  SwStepper *stepper;
  gint64 text; /* where yytext starts, which after yymore() is before start */
  gint64 start;
  gint64 end;
  gboolean is_mid_line;
  const SwKey *keys; /* from text on, or NULL */
} Scan;

static gboolean
load_keys (Scan *scan)
{
  SwStepper *stepper = scan->stepper;

  if (scan->keys != NULL)
    return TRUE;
  if (!stepper->is_symbolic)
    sw_vector_resize (&stepper->text, (guint32) (scan->end - scan->text));
  for (gint64 at = scan->text; at < scan->end || stepper->is_symbolic; at++)
    if (stepper->is_symbolic
        || !sw_stepper_read_key (stepper, at, &stepper->text.items[at - scan->text]))
      {
        stepper->config->stop = stepper->is_symbolic ? SW_STOP_BAD_INPUT : SW_STOP_OUTSIDE;
        return FALSE;
      }
  scan->keys = stepper->text.items;
  return TRUE;
}

static gint64
find_longest (const Scan *scan, const SwMatcher *matcher, gint64 limit)
{
  return sw_matcher_find_longest (matcher, scan->keys + (scan->start - scan->text), (gsize) limit,
                                  NULL);
}

/* The next best after REJECT: a later rule for the same text, or else the longest shorter match. */
static Match
find_next_match (const Scan *scan, Match rejected)
{
  const SwMachine *machine = scan->stepper->machine;
  const SwStartCondition *condition =
      &machine->lexer->conditions[machine->patterns[rejected.pattern - 1].scanner];
  Match best = { 0 };

  for (guint32 i = 0; i < condition->n_patterns; i++)
    {
      guint32 pattern = condition->first_pattern + i;
      const SwLexerRule *rule = sw_machine_get_lexer_rule (machine, pattern);
      gint64 length =
          rule->is_anchored && scan->is_mid_line
              ? 0
              : find_longest (scan, &rule->whole, rejected.length - (pattern <= rejected.pattern));

      if (length > best.length)
        best = (Match){ pattern, length };
    }
  return best;
}

static gboolean
lacks_setup (const SwStepper *stepper, guint32 pattern)
{
  guint32 action = sw_machine_get_pattern_action (stepper->machine, pattern);

  return action != SW_NONE && stepper->effects->lexer->actions[action].lacks_setup;
}

/* Sets te before any trailing context, and notes whether the token ends a line. */
static gboolean
cut_token (Scan *scan, Match match)
{
  const SwMachine *machine = scan->stepper->machine;
  const SwLexerRule *rule = sw_machine_get_lexer_rule (machine, match.pattern);
  SwConfig *config = scan->stepper->config;
  gboolean ends_line = (config->lexer & SW_LEXER_MATCH_ENDS_LINE) != 0;

  if ((rule->trail.kind == SW_TRAIL_VARIABLE
       || (rule->trail.kind != SW_TRAIL_NONE && machine->lexer->has_anchors))
      && !load_keys (scan))
    return FALSE;
  config->te = scan->start + match.length;
  if (rule->trail.kind == SW_TRAIL_FIXED)
    config->te -= rule->trail.length;
  else if (rule->trail.kind == SW_TRAIL_FIXED_HEAD)
    config->te = scan->start + rule->trail.length;
  else if (rule->trail.kind == SW_TRAIL_VARIABLE)
    config->te = scan->start + MAX (find_longest (scan, &rule->head, match.length), 0);
  config->lexer &= ~SW_LEXER_MATCH_ENDS_LINE;
  if (!machine->lexer->has_anchors || lacks_setup (scan->stepper, match.pattern)
      || (scan->keys != NULL && config->te <= scan->text))
    return TRUE;
  if (scan->keys != NULL)
    ends_line = scan->keys[config->te - 1 - scan->text] == '\n';
  config->lexer = (config->lexer & ~SW_LEXER_MID_LINE) | (ends_line ? 0 : SW_LEXER_MID_LINE);
  return TRUE;
}

/* Runs the prologue for a new call of yylex(), and again for as long as that returns. */
static SwActionEnd
call_again (SwLexerRun *run, SwActionEnd end)
{
  SwStepper *stepper = run->stepper;
  guint32 prologue = stepper->machine->lexer->prologue_action;

  if (end == SW_ENDS_PERHAPS_BY_RETURN && sw_stepper_evaluates (stepper, prologue))
    sw_evaluator_run_lexer (stepper->evaluator, stepper->effects->actions[prologue].plan->node,
                            SW_EVALUATE_MAYBE, SW_NOT_KNOWN, 0,
                            &(SwRunAccess){ .length = SW_NOT_KNOWN }, &stepper->config->variables);
  for (guint n_calls = 0; end == SW_ENDS_BY_RETURN; n_calls++)
    {
      if (n_calls == MAX_CALLS)
        {
          sw_stepper_stop_at_loop (stepper);
          return SW_ENDS_THE_STEP;
        }
      *run = sw_lexer_run_at (stepper, SW_NO_OFFSET, run->next);
      end = sw_lexer_run_perform (run, prologue);
    }
  return end;
}

/* Puts p just before the next key, and cs where the next token starts. The last event that moved p
 * left it at from. */
static SwActionFlow
go_on (SwLexerRun *run, SwActionEnd end, guint32 mover, gint64 from)
{
  SwStepper *stepper = run->stepper;
  SwConfig *config = stepper->config;
  const SwStartCondition *condition =
      &stepper->machine->lexer->conditions[stepper->effects->lexer->conditions[config->cs]];

  config->p = from;
  if (end == SW_ENDS_THE_STEP)
    return SW_FLOW_STOP;
  sw_stepper_move (stepper, mover, NULL, run->next - 1);
  config->cs = config->lexer & SW_LEXER_MID_LINE ? condition->start : condition->line_start;
  sw_config_drop_put_back (config, config->lexer & SW_LEXER_MORE ? MIN (config->more, run->next)
                                                                 : run->next);
  if (end != SW_ENDS_BY_TERMINATE)
    return SW_FLOW_JUMP;
  sw_stepper_report (stepper,
                     (SwEvent){ SW_EVENT_LEAVE, run->action, .effect = &run->terminator->effect });
  config->p++;
  config->ts = SW_NO_OFFSET;
  config->lexer = (config->lexer & ~SW_LEXER_HAS_STARTED) | SW_LEXER_RUNS_PROLOGUE;
  return sw_stepper_stop (stepper, SW_STOP_LEAVE);
}

SwActionFlow
sw_stepper_end_token (SwStepper *stepper, guint32 action, guint32 pattern)
{
  const SwMachine *machine = stepper->machine;
  SwConfig *config = stepper->config;
  Scan scan = { stepper, config->lexer & SW_LEXER_MORE ? config->more : config->ts, config->ts,
                config->te, .is_mid_line = (config->lexer & SW_LEXER_MID_LINE) != 0 };
  Match match = { pattern, config->te - config->ts };
  gboolean is_put_back = config->put_back != NULL;
  SwActionEnd end = SW_ENDS_BY_REJECT;
  SwLexerRun run;

  if (config->ts == SW_NO_OFFSET)
    return sw_stepper_stop (stepper, SW_STOP_OUTSIDE);
  if (is_put_back && !load_keys (&scan))
    return SW_FLOW_STOP;
  config->lexer &= ~SW_LEXER_MORE;
  config->more = 0;
  while (end == SW_ENDS_BY_REJECT)
    {
      if (!cut_token (&scan, match))
        return SW_FLOW_STOP;
      sw_stepper_move (stepper, action, NULL, config->te - 1);
      run = sw_lexer_run_at (stepper, scan.text, config->te);
      run.keys = is_put_back ? scan.keys : NULL;
      sw_stepper_report (stepper, (SwEvent){ SW_EVENT_TOKEN, match.pattern, scan.text, config->te,
                                             .keys = run.keys });
      end = sw_lexer_run_perform (
          &run, lacks_setup (stepper, match.pattern) ? SW_NONE : machine->lexer->user_action);
      if (end == SW_ENDS_PLAINLY)
        end = sw_lexer_run_perform (&run, sw_machine_get_pattern_action (machine, match.pattern));
      if (end != SW_ENDS_BY_REJECT)
        break;
      config->p = config->te - 1;
      if (!load_keys (&scan))
        return SW_FLOW_STOP;
      match = find_next_match (&scan, match);
      if (match.pattern == 0)
        {
          config->p = scan.start;
          config->cs = machine->error;
          return sw_stepper_stop (stepper, SW_STOP_ERROR);
        }
    }
  return go_on (&run, call_again (&run, end), action, config->te - 1);
}

gboolean
sw_stepper_start_lexer (SwStepper *stepper)
{
  SwConfig *config = stepper->config;
  gboolean runs_prologue = (config->lexer & SW_LEXER_RUNS_PROLOGUE) != 0;
  guint32 condition = stepper->effects->lexer->conditions[config->cs];
  SwLexerRun run = sw_lexer_run_at (stepper, SW_NO_OFFSET, config->p);
  SwActionEnd end = SW_ENDS_PLAINLY;

  config->lexer = (config->lexer & ~SW_LEXER_RUNS_PROLOGUE) | SW_LEXER_HAS_STARTED;
  if (!runs_prologue)
    sw_stepper_pass_prologue (stepper);
  if (condition == SW_NONE)
    return TRUE;
  config->cs = stepper->machine->lexer->conditions[condition].start;
  config->act = 0;
  if (runs_prologue)
    end = call_again (&run, SW_ENDS_BY_RETURN);
  if (go_on (&run, end, stepper->machine->lexer->prologue_action, stepper->step.p - 1)
      == SW_FLOW_STOP)
    {
      config->p += end == SW_ENDS_THE_STEP;
      return FALSE;
    }
  stepper->step.cs = stepper->step.target = config->cs;
  return ++config->p == stepper->step.p && !run.has_unput;
}

/* A caller stops asking once the scanner has nothing new to say. */
static gboolean
has_finished (const SwLexerRun *run, SwActionEnd end, const SwConfig *before)
{
  const SwConfig *config = run->stepper->config;

  if (run->next != before->p || end == SW_ENDS_THE_STEP)
    return FALSE;
  if (end == SW_ENDS_BY_TERMINATE)
    return TRUE;
  return (end != SW_ENDS_PLAINLY || run->switcher != NULL) && config->cs == before->cs
         && config->stack == before->stack
         && (!run->has_tested || sw_variables_equal (config->variables, before->variables));
}

SwActionFlow
sw_stepper_end_input (SwStepper *stepper)
{
  SwConfig *config = stepper->config;
  const SwStartCondition *condition =
      &stepper->machine->lexer->conditions[stepper->effects->lexer->conditions[config->cs]];
  SwLexerRun run = sw_lexer_run_at (stepper, SW_NO_OFFSET, config->p);
  g_auto (SwConfig) before = { 0 };
  SwActionEnd end;

  if (condition->eof_action == SW_NONE)
    return sw_stepper_stop (stepper, SW_STOP_END);
  /* Flex has started its buffer anew. */
  config->lexer &= ~(SW_LEXER_MID_LINE | SW_LEXER_MORE);
  config->more = 0;
  config->cs = condition->start;
  sw_config_copy (&before, config);
  end = sw_lexer_run_perform (&run, condition->eof_action);
  if (has_finished (&run, end, &before))
    {
      config->p = before.p;
      return sw_stepper_stop (stepper, SW_STOP_END);
    }
  return go_on (&run, call_again (&run, end), condition->eof_action, before.p - 1);
}
