/* Finds the effects and the plan of each action: sw_effects_new(). */
#include "engine/host/summary/summariser.h"

#include "engine/base/escape.h"
#include "engine/machine/flattening.h"

#include <glib/gi18n-lib.h>

static SwSteering
get_steering (const SwSummariser *self, const SwEffect *effect)
{
  if (effect->kind == SW_EFFECT_LEAVE
      || (effect->choice != SW_NONE && !sw_get_choice (self, effect->choice)->is_fallback))
    return SW_STEERS_BY_HOST;
  return sw_effect_steers (effect) && effect->kind != SW_EFFECT_SKIP ? SW_STEERS_ALWAYS
                                                                     : SW_STEERS_NEVER;
}

/* Whether an item that evaluates is there to answer a choice. */
static gboolean
has_choice (const SwSummariser *self, guint32 index)
{
  const SwPlanItem *item = &self->items.items[index].item;

  for (guint32 i = index + 1; i < item->target; i++)
    if (self->items.items[i].effect.choice != SW_NONE
        && !sw_get_choice (self, self->items.items[i].effect.choice)->is_fallback)
      return TRUE;
  return item->kind == SW_PLAN_TEST || item->kind == SW_PLAN_SUBJECT;
}

/* The list of effects is the plan without its other items, and without the skips over nothing. */
static void
keep_items (SwSummariser *self, SwActionEffects *action, gboolean has_plan)
{
  SwArena *arena = self->effects->arena;
  guint32 n = self->items.length;
  g_autofree guint32 *n_after = g_new0 (guint32, n + 1);
  g_autofree guint8 *is_listed = g_new0 (guint8, n + 1);
  SwPlanItem *plan = has_plan ? sw_arena_new0 (arena, SwPlanItem, n) : NULL;
  SwEffect *effects;

  for (guint32 i = n; i-- > 0;)
    {
      const SwDraftItem *draft = &self->items.items[i];

      is_listed[i] =
          draft->item.kind == SW_PLAN_EFFECT
          && (draft->effect.kind != SW_EFFECT_SKIP || n_after[i + 1] > n_after[draft->item.target]);
      n_after[i] = n_after[i + 1] + is_listed[i];
    }
  action->n_effects = n_after[0];
  action->effects = effects = sw_arena_new0 (arena, SwEffect, n_after[0]);
  for (guint32 i = 0; i < n; i++)
    {
      SwDraftItem *draft = &self->items.items[i];

      if (is_listed[i] && draft->item.target != SW_NONE)
        draft->effect.skip = n_after[i + 1] - n_after[draft->item.target];
      if (is_listed[i])
        *effects++ = draft->effect;
      if (plan == NULL)
        g_clear_pointer (&draft->parts, g_ptr_array_unref);
      else
        {
          plan[i] = draft->item;
          if (draft->parts != NULL)
            sw_vector_push (&self->slice,
                            (SwSliceItem){ &plan[i], self->action, g_steal_pointer (&draft->parts),
                                           draft->is_needed || has_choice (self, i) });
          plan[i].effect = is_listed[i]
                               ? effects - 1
                               : sw_arena_copy (arena, &draft->effect, sizeof draft->effect);
        }
    }
  action->plan = n > 0 ? plan : NULL;
  action->plan_length = plan != NULL ? n : 0;
}

static void
read_action (SwSummariser *self, SwActionEffects *action)
{
  const SwHostAction *code = &self->program->actions[self->action];
  guint32 first_choice = self->choices->len;
  gboolean is_needed = FALSE;

  self->items.length = 0;
  self->writes = FALSE;
  if (code->condition != NULL)
    {
      SwHostNode whole = { .span = self->effects->machine->actions[self->action].code->span };

      action->condition = sw_add_test (self, SW_CHOICE_CONDITION, code->condition, &whole);
      action->condition_unread = sw_note_code (self, code->condition);
      sw_vector_push (&self->slice,
                      (SwSliceItem){ NULL, self->action, g_steal_pointer (&self->noted), TRUE });
    }
  if (code->condition == NULL || !sw_host_node_is_pure (code->body))
    sw_lower_action (self, code->body);
  sw_name_choices (self, first_choice);
  for (guint32 i = 0; i < self->items.length; i++)
    is_needed |= self->items.items[i].is_needed;
  keep_items (self, action, is_needed || self->writes || self->choices->len > first_choice);
  for (guint32 i = 0; i < action->n_effects; i++)
    action->steering = MAX (action->steering, get_steering (self, &action->effects[i]));
}

/* A mark steers if p, ts, te or a mark that steers is set from it. */
static gboolean
spread_steering (const SwEffects *effects, guint8 *steers)
{
  gboolean has_grown = FALSE;

  for (guint32 a = 0; a < effects->machine->n_actions; a++)
    for (guint32 i = 0; i < effects->actions[a].n_effects; i++)
      {
        const SwEffect *effect = &effects->actions[a].effects[i];

        if (effect->kind != SW_EFFECT_CAPTURE && effect->place.base == SW_BASE_MARK
            && !steers[effect->place.mark]
            && (effect->kind != SW_EFFECT_SET_MARK || steers[effect->mark]))
          has_grown = steers[effect->place.mark] = TRUE;
      }
  return has_grown;
}

static void
renumber_marks (SwEffect *effect, SwMark *marks, const guint32 *numbers)
{
  if (effect->kind == SW_EFFECT_SET_MARK)
    {
      SwMark *mark = &marks[effect->mark = numbers[effect->mark]];

      mark->may_be_unknown |=
          effect->place.base == SW_BASE_UNKNOWN || effect->place.base == SW_BASE_MARK;
      if (mark->span.source == NULL && effect->place.base != SW_BASE_UNKNOWN)
        mark->span = effect->span;
    }
  if (effect->place.base == SW_BASE_MARK)
    effect->place.mark = numbers[effect->place.mark];
  if (effect->end.base == SW_BASE_MARK)
    effect->end.mark = numbers[effect->end.mark];
}

static void
sort_marks (SwEffects *effects)
{
  const SwRuntime *runtime = effects->runtime;
  SwMark *marks = sw_arena_new0 (effects->arena, SwMark, runtime->marks.length);
  g_autofree guint8 *steers = g_new0 (guint8, runtime->marks.length + 1);
  g_autofree guint32 *numbers = g_new0 (guint32, runtime->marks.length + 1);

  while (spread_steering (effects, steers))
    continue;
  for (int wanted = TRUE; wanted >= FALSE; wanted--)
    for (guint i = 0; i < runtime->marks.length; i++)
      if (steers[i] == wanted)
        {
          g_autoptr (GString) name = g_string_new (NULL);

          sw_host_cell_describe (name, runtime->marks.items[i].cell, effects->machine->host);
          numbers[i] = effects->n_marks++;
          marks[numbers[i]] = (SwMark){ sw_arena_strdup (effects->arena, name->str),
                                        .cell = runtime->marks.items[i].cell };
          effects->n_steering_marks += steers[i];
        }
  effects->marks = marks;
  for (guint32 a = 0; a < effects->machine->n_actions; a++)
    for (guint32 i = 0; i < effects->actions[a].n_effects; i++)
      renumber_marks ((SwEffect *) &effects->actions[a].effects[i], marks, numbers);
  for (guint i = 0; i < runtime->marks.length; i++)
    if (marks[numbers[i]].span.source == NULL)
      marks[numbers[i]].span = runtime->marks.items[i].span;
}

static void
keep_choices (SwSummariser *self)
{
  SwEffects *effects = self->effects;

  for (guint i = 0; i < self->choices->len; i++)
    {
      const SwChoice *choice = sw_get_choice (self, i);
      gboolean is_used =
          choice->kind == SW_CHOICE_CONDITION || effects->machine->actions[choice->action].is_used;

      effects->may_ask |= is_used && !choice->is_extra;
      effects->has_choices |= is_used && !choice->is_fallback;
    }
  effects->needs_values |= effects->has_choices && effects->runtime != NULL;
  sw_add_shared_choices (self);
  effects->n_choices = self->choices->len;
  effects->choices =
      sw_arena_copy (effects->arena, self->choices->data, self->choices->len * sizeof (SwChoice));
}

static gboolean
unpacks_signed_bytes (const SwProgram *program)
{
  for (const SwLexeme *at = program->main.first;
       program->host == SW_HOST_RUBY && at + 2 < program->main.end; at++)
    if (sw_lexeme_is (at, "unpack"))
      {
        g_autofree char *format = sw_span_dup_text (at[1 + sw_lexeme_is (at + 1, "(")].span);

        if (strstr (format, "c*") != NULL)
          return TRUE;
      }
  return FALSE;
}

static void
lower_actions (SwSummariser *self, SwActionEffects *actions)
{
  for (; self->action < self->effects->machine->n_actions; self->action++)
    if (self->program->actions[self->action].body != NULL)
      read_action (self, &actions[self->action]);
  sw_slice_actions (self, actions);
  sw_find_data_flow (self);
  sw_find_traits (self, actions);
}

static void
read_actions (SwSummariser *self, SwActionEffects *actions)
{
  SwEffects *effects = self->effects;
  g_autoptr (GHashTable) summaries = g_hash_table_new_full (NULL, NULL, NULL, sw_summary_free);
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) unread_choices =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (SwEvaluator) evaluator =
      sw_evaluator_new (effects->runtime = sw_runtime_new (effects->machine));

  self->runtime = effects->runtime;
  self->program = effects->runtime->program;
  self->evaluator = evaluator;
  self->summaries = summaries;
  self->ids = ids;
  self->unread_choices = unread_choices;
  (effects->machine->lexer != NULL ? sw_lower_lexer : lower_actions) (self, actions);
  sort_marks (effects);
  effects->has_signed_bytes = unpacks_signed_bytes (self->program);
  effects->sources = g_ptr_array_ref (self->program->sources);
  sw_vector_clear (&self->items);
}

/* A statechart's guard is only a text, so it is always asked, and that text is its id. */
static void
add_guards (SwSummariser *self, SwActionEffects *actions)
{
  const SwMachine *machine = self->effects->machine;

  for (guint32 i = machine->flattening->first_guard; i < machine->n_actions; i++)
    {
      const SwAction *guard = &machine->actions[i];
      g_autofree char *printable = sw_printable (guard->name, -1);
      g_autofree char *question = g_strdup_printf (_ ("Is “%s” true?"), printable);
      SwChoice choice = { SW_CHOICE_CONDITION,
                          guard->name,
                          .question = sw_arena_strdup (self->effects->arena, question),
                          .test = guard->name,
                          .action = i,
                          .span = guard->span };

      actions[i].condition = self->choices->len;
      g_array_append_val (self->choices, choice);
    }
}

SwEffects *
sw_effects_new (SwMachine *machine)
{
  static const char *const no_names[] = { NULL };
  SwEffects *effects = g_atomic_rc_box_new0 (SwEffects);
  g_autoptr (GArray) choices = g_array_new (FALSE, FALSE, sizeof (SwChoice));
  SwSummariser summariser = { effects, .choices = choices };
  gboolean has_code = machine->lexer != NULL;
  SwActionEffects *actions;

  effects->machine = sw_machine_ref (machine);
  effects->arena = sw_arena_new ();
  effects->actions = actions = sw_arena_new0 (effects->arena, SwActionEffects, machine->n_actions);
  effects->flow.actions = sw_arena_new0 (effects->arena, SwFlowAction, machine->n_actions);
  for (guint32 i = 0; i < machine->n_actions; i++)
    {
      actions[i].condition = actions[i].condition_unread = SW_NONE;
      actions[i].reads = actions[i].resets = actions[i].writes = no_names;
      has_code |= machine->actions[i].code != NULL;
    }
  /* Even with no actions, the program has a say in how a run starts. */
  for (guint32 i = 0; i < machine->n_segments; i++)
    has_code |= g_strcmp0 (machine->segments[i].command, "exec") == 0;
  if (has_code)
    read_actions (&summariser, actions);
  else
    effects->sources = g_ptr_array_new ();
  if (machine->flattening != NULL)
    add_guards (&summariser, actions);
  keep_choices (&summariser);
  return effects;
}
