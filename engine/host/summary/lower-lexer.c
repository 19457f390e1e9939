/* The scripts and effects of a lexer's actions. Each action is evaluated once with all variables
 * unknown, and the sites that it visits are noted. */
#include "engine/host/summary/summariser.h"

#include "engine/machine/lexer.h"

typedef struct
{
  SwSiteVisit visit;
  guint32 test; /* the choice of the last unknown test before it, or SW_NONE */
} Visit;

typedef struct
{
  SW_VECTOR (Visit) visits;
  guint32 test;
  guint n_returns;
} Survey;

static gboolean
note_visit (SwSiteVisit *visit, gpointer user_data)
{
  Survey *survey = user_data;
  const SwSite *site = visit->site;

  if (site == NULL)
    {
      sw_vector_clear (&survey->visits);
      *survey = (Survey){ .test = SW_NONE };
      return TRUE;
    }
  if (site->kind == SW_SITE_TEST && visit->value == SW_NOT_KNOWN)
    survey->test = site->effect.choice;
  if (sw_site_steers (site) || site->kind == SW_SITE_RETURN)
    sw_vector_push (&survey->visits, (Visit){ *visit, survey->test });
  survey->n_returns += site->kind == SW_SITE_RETURN;
  if (site->kind != SW_SITE_TEST)
    visit->value = SW_NOT_KNOWN;
  return site->kind != SW_SITE_REJECT;
}

static gboolean
is_condition (const SwLexer *lexer, gint64 value)
{
  return value >= 0 && value < lexer->n_conditions;
}

static gboolean
writes_text (const SwSummariser *self, const SwSummary *summary)
{
  for (guint i = 0; i < summary->writes->len; i++)
    if (sw_host_cell_is_under (summary->writes->pdata[i], self->runtime->text))
      return TRUE;
  return FALSE;
}

static gboolean
can_script (const SwSummariser *self, const Survey *survey, const SwSummary *summary)
{
  for (guint32 i = 0; i < survey->visits.length; i++)
    {
      const SwSiteVisit *visit = &survey->visits.items[i].visit;
      SwSiteKind kind = visit->site->kind;

      if (kind != SW_SITE_RETURN
          && (kind >= SW_SITE_UNPUT || !visit->is_certain
              || (sw_site_takes_argument (kind) && visit->value == SW_NOT_KNOWN)
              || (kind <= SW_SITE_PUSH
                  && !is_condition (self->effects->machine->lexer, visit->value))
              || (kind >= SW_SITE_LESS && kind <= SW_SITE_REJECT && writes_text (self, summary))))
        return FALSE;
    }
  return survey->test == SW_NONE;
}

static void
keep_script (SwSummariser *self, const Survey *survey, SwLexerAction *action)
{
  SwSiteVisit *script = sw_arena_new0 (self->effects->arena, SwSiteVisit, survey->visits.length);

  action->script = script;
  for (guint32 i = 0; i < survey->visits.length; i++)
    if (survey->visits.items[i].visit.site->kind != SW_SITE_RETURN || !action->may_return)
      script[action->script_length++] = survey->visits.items[i].visit;
}

/* What a visit is in Ragel's terms. Its kind is SW_EFFECT_SKIP if there is nothing like it. */
static SwEffect
translate (const SwSummariser *self, const SwSiteVisit *visit)
{
  const SwLexer *lexer = self->effects->machine->lexer;
  SwEffect effect = visit->site->effect;
  gboolean is_known = visit->value != SW_NOT_KNOWN;

  effect.choice = is_known ? SW_NONE : effect.choice;
  switch (visit->site->kind)
    {
    case SW_SITE_BEGIN:
    case SW_SITE_PUSH:
      effect.kind = visit->site->kind == SW_SITE_BEGIN ? SW_EFFECT_NEXT : SW_EFFECT_CALL;
      effect.state =
          is_condition (lexer, visit->value) ? lexer->conditions[visit->value].start : SW_NONE;
      break;
    case SW_SITE_POP:
      effect.kind = SW_EFFECT_RETURN;
      break;
    case SW_SITE_LESS:
    case SW_SITE_REJECT:
      effect.kind = SW_EFFECT_EXEC;
      effect.place = (SwPlace){ SW_BASE_TS, 0, is_known ? visit->value : 0 };
      break;
    case SW_SITE_UNPUT:
    case SW_SITE_INPUT:
      effect.kind = SW_EFFECT_MOVE;
      effect.place = (SwPlace){ SW_BASE_P, 0, visit->site->kind == SW_SITE_INPUT ? 1 : -1 };
      effect.choice = SW_NONE;
      break;
    case SW_SITE_TERMINATE:
      effect.kind = SW_EFFECT_LEAVE;
      break;
    default:
      break;
    }
  return effect;
}

static gboolean
is_repeat (const Survey *survey, const Visit *visit)
{
  for (const Visit *earlier = survey->visits.items; earlier < visit; earlier++)
    if (earlier->visit.site == visit->visit.site && earlier->visit.value == visit->visit.value)
      return TRUE;
  return FALSE;
}

/* The stepper does not use these. They tell charts and checks where an action may lead. */
static void
keep_effects (SwSummariser *self, const Survey *survey, SwActionEffects *action)
{
  SwEffect *effects = sw_arena_new0 (self->effects->arena, SwEffect, 2 * survey->visits.length);

  action->effects = effects;
  for (guint32 i = 0; i < survey->visits.length; i++)
    {
      const Visit *visit = &survey->visits.items[i];
      SwEffect effect = translate (self, &visit->visit);
      SwEffect branch = sw_effect_at (SW_EFFECT_BRANCH, effect.span);

      if (visit->visit.site->kind == SW_SITE_UNREAD || visit->visit.site->kind == SW_SITE_HELPER)
        action->unread_span = effect.span;
      if (effect.kind == SW_EFFECT_SKIP || is_repeat (survey, visit))
        continue;
      branch.choice = visit->test;
      branch.skip = 1;
      if (visit->test != SW_NONE)
        effects[action->n_effects++] = branch;
      effects[action->n_effects++] = effect;
    }
}

static gboolean
is_site (const SwHostNode *node, G_GNUC_UNUSED gpointer unused)
{
  return node->site != NULL;
}

static void
read_action (SwSummariser *self, SwActionEffects *action, SwLexerAction *own)
{
  const SwHostNode *body = self->program->actions[self->action].body;
  guint32 first_choice = self->choices->len;
  gboolean steers = sw_find_sites (self, body);
  SwPlanItem *item = sw_arena_new0 (self->effects->arena, SwPlanItem, 1);
  GPtrArray *parts = g_ptr_array_new ();
  Survey survey = { .test = SW_NONE };
  const SwSummary *summary;
  SwEvaluation evaluation;

  sw_name_choices (self, first_choice);
  if (steers || sw_host_node_find (body, is_site, NULL) != NULL)
    sw_evaluator_set_visitor (self->evaluator, note_visit, &survey);
  summary = sw_summarise (self, body);
  sw_evaluator_set_visitor (self->evaluator, NULL, NULL);
  evaluation = summary->evaluation;
  own->is_scripted = can_script (self, &survey, summary) && !(steers && evaluation.has_given_up)
                     && evaluation.exit != SW_EXIT_ABORT;
  own->may_return = survey.n_returns > 1 || (survey.n_returns > 0 && evaluation.may_exit_otherwise);
  if (own->is_scripted)
    keep_script (self, &survey, own);
  keep_effects (self, &survey, action);
  if (steers && evaluation.has_given_up)
    action->unread_span = body->span;
  action->steering = !own->is_scripted ? SW_STEERS_BY_HOST
                     : steers          ? SW_STEERS_ALWAYS
                                       : SW_STEERS_NEVER;
  action->traits.weight = steers ? SW_WEIGHT_STEERING : SW_WEIGHT_FULL;
  action->plan = item;
  action->plan_length = 1;
  *item = (SwPlanItem){ SW_PLAN_STATEMENT, .node = body };
  g_ptr_array_add (parts, (gpointer) summary);
  sw_vector_push (&self->slice, (SwSliceItem){ item, self->action, parts,
                                               !own->is_scripted || evaluation.n_aborts > 0 });
  sw_vector_clear (&survey.visits);
}

/* Whether a run must see each return: the code that runs between two calls changes what decides. */
static gboolean
must_see_returns (SwSummariser *self, const SwActionEffects *actions)
{
  const SwMachine *machine = self->effects->machine;
  GHashTableIter iter;
  gpointer cell;

  for (guint32 i = 0; i < machine->n_actions; i++)
    if (actions[i].plan != NULL && !actions[i].decides_nothing)
      {
        if (i == machine->lexer->prologue_action)
          return TRUE;
        for (g_hash_table_iter_init (&iter, sw_summarise (self, actions[i].plan->node)->reads);
             g_hash_table_iter_next (&iter, &cell, NULL);)
          if (sw_runtime_changes_between_tokens (self->runtime, cell))
            return TRUE;
      }
  return FALSE;
}

static gboolean
returns (const SwLexerAction *action)
{
  return action->may_return
         || (action->script_length > 0
             && action->script[action->script_length - 1].site->kind == SW_SITE_RETURN);
}

static guint32 *
list_conditions (const SwEffects *effects)
{
  const SwLexer *lexer = effects->machine->lexer;
  guint32 *conditions = sw_arena_new0 (effects->arena, guint32, effects->machine->n_states);

  memset (conditions, 0xFF, effects->machine->n_states * sizeof *conditions);
  for (guint32 i = 0; i < lexer->n_conditions; i++)
    conditions[lexer->conditions[i].start] = conditions[lexer->conditions[i].line_start] = i;
  return conditions;
}

static void
find_lacking_setups (const SwMachine *machine, SwLexerAction *actions)
{
  const SwLexerRule *rules = machine->lexer->rules;

  for (guint32 i = 1; i < machine->lexer->n_rules; i++)
    {
      const SwPattern *pattern = &machine->patterns[rules[i].pattern - 1];
      SwSpan span = pattern->expression;

      if (pattern->action != SW_NONE
          && pattern->action == machine->patterns[rules[i - 1].pattern - 1].action)
        actions[pattern->action].lacks_setup =
            rules[i].trail.kind != SW_TRAIL_NONE && span.source->text[span.end - 1] == '$';
    }
}

void
sw_lower_lexer (SwSummariser *self, SwActionEffects *actions)
{
  SwEffects *effects = self->effects;
  const SwMachine *machine = effects->machine;
  guint32 prologue = machine->lexer->prologue_action;
  SwLexerEffects *lexer = sw_arena_new0 (effects->arena, SwLexerEffects, 1);
  SwLexerAction *own = sw_arena_new0 (effects->arena, SwLexerAction, machine->n_actions);

  effects->lexer = lexer;
  lexer->actions = own;
  lexer->conditions = list_conditions (effects);
  find_lacking_setups (machine, own);
  sw_begin_sites (self);
  /* The prologue is first. If it steers, then so does any return, after which it runs. A return in
   * it or in YY_USER_ACTION always does. */
  for (guint32 i = 0; i < machine->n_actions; i++)
    {
      self->action = (prologue + i) % machine->n_actions;
      own[self->action].is_scripted = TRUE;
      self->returns_steer =
          self->action >= prologue || actions[prologue].steering != SW_STEERS_NEVER;
      if (self->program->actions[self->action].body != NULL)
        read_action (self, &actions[self->action], &own[self->action]);
    }
  lexer->outside = sw_end_sites (self);
  sw_slice_actions (self, actions);
  for (guint32 i = 0, must = must_see_returns (self, actions); must && i < machine->n_actions; i++)
    actions[i].decides_nothing &= !returns (&own[i]);
  effects->may_ask = TRUE;
}
