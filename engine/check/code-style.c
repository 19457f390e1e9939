/* Results that depend on the code style that Ragel is asked for. */
#include "engine/check/checker.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  SwChecker *checker;
  GHashTable *reported; /* by the statement, or the action that holds it */
} Styles;

/* Keeps the shortest witness among all places where the statement runs. */
static void
report_style (Styles *styles, guint32 action, const SwEffect *effect, const char *message,
              const char *fix, SwGoal goal, guint32 index)
{
  SwChecker *checker = styles->checker;
  SwFinding *finding = g_hash_table_lookup (styles->reported, effect);
  g_autoptr (SwWitness) witness = sw_checker_dup_witness (checker, goal, index);
  gboolean is_certain = checker->effects->actions[action].steering == SW_STEERS_ALWAYS;

  if (finding == NULL)
    finding = sw_checker_add (checker, SW_FINDING_PORTABILITY,
                              is_certain || effect->kind != SW_EFFECT_BREAK ? SW_SEVERITY_WARNING
                                                                            : SW_SEVERITY_NOTE,
                              effect->span, g_strdup (message), fix);
  g_hash_table_insert (styles->reported, (gpointer) effect, finding);
  g_array_append_val (goal == SW_GOAL_EDGE ? finding->edges : finding->states, index);
  if (witness != NULL && (finding->witness == NULL || witness->length < finding->witness->length))
    {
      sw_witness_free (finding->witness);
      finding->witness = g_steal_pointer (&witness);
    }
}

/* The first effect of a kind in a list's own actions, or NULL. */
static const SwEffect *
find_in_list (const SwChecker *checker, guint32 list, SwEffectKind kind, guint32 *action)
{
  const SwList *actions = &checker->machine->lists[list];
  const SwEffect *effect = NULL;

  for (guint32 i = 0; i < actions->length && effect == NULL; i++)
    effect = sw_checker_find_effect (checker, *action = actions->items[i], kind);
  return effect;
}

static gboolean
is_written_fnext (const SwEffect *effect)
{
  return effect != NULL
         && g_str_has_prefix (effect->span.source->text + effect->span.start, "fnext");
}

static void
check_state_style (Styles *styles, guint32 index)
{
  const SwChecker *checker = styles->checker;
  const SwState *state = &checker->machine->states[index];
  const SwEffect *effect;
  guint32 action;

  if (state->eof_target == SW_NONE && sw_machine_is_final (checker->machine, index)
      && (effect = find_in_list (checker, state->eof_actions, SW_EFFECT_BREAK, &action)) != NULL)
    report_style (styles, action, effect,
                  _ ("this fbreak runs at the end of the file, where it moves p one past pe, and "
                     "with -G2 it also turns an accepted input into an error"),
                  _ ("Leave fbreak out of actions that run at the end of the file, where the "
                     "machine stops anyway."),
                  SW_GOAL_EOF, index);
  effect = find_in_list (checker, state->to_actions, SW_EFFECT_NEXT, &action);
  if (effect == NULL)
    effect = find_in_list (checker, state->from_actions, SW_EFFECT_NEXT, &action);
  /* An fbreak after it leaves cs as it is in every style. */
  if (is_written_fnext (effect)
      && sw_checker_find_effect (checker, action, SW_EFFECT_BREAK) == NULL)
    report_style (styles, action, effect,
                  _ ("this fnext runs in a to-state or from-state action, where -G2 ignores it and "
                     "the other code styles obey it"),
                  _ ("Use fgoto, or move the fnext to an action on a transition."), SW_GOAL_STATE,
                  index);
}

static void
check_edge_style (Styles *styles, guint32 edge, SwIndices *actions)
{
  const SwChecker *checker = styles->checker;
  const SwEffect *next = NULL;

  actions->length = 0;
  sw_checker_list_actions (checker, checker->machine->edges[edge].actions, actions);
  for (guint32 i = 0; i < actions->length; i++)
    {
      const SwActionEffects *effects = &checker->effects->actions[actions->items[i]];

      /* Of a scanner's pattern actions, only one runs. */
      if (!sw_checker_list_has (checker, checker->machine->edges[edge].actions, actions->items[i]))
        next = NULL;
      for (const SwEffect *effect = effects->effects;
           effect < effects->effects + effects->n_effects; effect++)
        if (effect->kind == SW_EFFECT_NEXT && is_written_fnext (effect))
          next = effect;
        else if (effect->kind == SW_EFFECT_CALL && next != NULL
                 && next->state != checker->machine->edges[edge].target)
          report_style (styles, actions->items[i], effect,
                        _ ("this fcall follows an fnext: with -G2 it returns to the transition's "
                           "target, and with the other code styles to the state that fnext names"),
                        _ ("Let the call return to the transition's target, and jump from there."),
                        SW_GOAL_EDGE, edge);
        else if (effect->kind > SW_EFFECT_NEXT && effect->kind != SW_EFFECT_BRANCH)
          next = NULL;
    }
}

/* Table code takes a state's widest edge for any key above its last one, and so for an outcome of
 * its conditions that comes after all those with a transition. Returns a guard with such a key.
 * If the way to the error state is just as wide, Ragel may take either. */
static const SwGuard *
find_unguarded (const SwMachine *machine, const SwState *state, gboolean *is_tie)
{
  g_autofree SwKey *widths = g_new0 (SwKey, state->n_edges + 1);
  SwKey last = machine->alphabet.max;
  SwKey widest = 0;
  SwKey total = 0;

  for (const SwTransition *t = state->transitions; t < state->transitions + state->n_transitions;
       t++)
    {
      total += t->high - t->low + 1;
      widths[t->edge_offset] += t->high - t->low + 1;
      if (machine->edges[sw_state_get_edge (state, t)].target != machine->error)
        widest = MAX (widest, widths[t->edge_offset]);
      else
        total -= t->high - t->low + 1;
      last = MAX (last, sw_machine_widen_key (machine, t, t->high));
    }
  *is_tie = widest == last - machine->alphabet.min + 1 - total;
  if (widest < last - machine->alphabet.min + 1 - total)
    return NULL;
  for (const SwGuard *guard = state->guards; guard < state->guards + state->n_guards; guard++)
    {
      guint32 n = machine->lists[machine->condition_sets[guard->conditions].actions].length;
      SwTransition all_true = { .conditions = guard->conditions,
                                .outcome = (1u << MIN (n, 30)) - 1 };

      if (sw_machine_widen_key (machine, &all_true, guard->low) > last)
        return guard;
    }
  return NULL;
}

static SwSpan
find_condition_span (const SwChecker *checker, guint32 action)
{
  for (guint32 i = 0; i < checker->built.length; i++)
    {
      const SwExpr *expr = checker->built.items[i];

      for (guint j = 0; expr->kind == SW_EXPR_AUGMENTED && j < expr->augmented.n_embeddings; j++)
        if (expr->augmented.embeddings[j].is_negated
            && expr->augmented.embeddings[j].action->index == action)
          return expr->augmented.embeddings[j].span;
    }
  return checker->machine->actions[action].span;
}

/* Answers yes where the witness's last key asks a condition. */
static void
assume_last_yes (SwChecker *checker, SwWitness *witness, guint32 choice)
{
  g_autoptr (SwRun) run = sw_checker_start_run (checker, witness, checker->compilation->start);
  g_autoptr (SwAnswers) answers = sw_answers_new ();
  const SwStep *step;
  guint asking = 0;

  while ((step = sw_run_step (run)) != NULL && step->p + 1 < witness->length)
    for (guint32 i = 0; i < step->n_events; i++)
      asking += step->events[i].kind == SW_EVENT_ANSWER && step->events[i].index == choice;
  for (guint i = 0; witness->assumptions[i] != NULL; i++)
    sw_answers_assume (answers, witness->assumptions[i], NULL);
  sw_answers_set (answers, checker->effects->choices[choice].id, asking, "yes", TRUE);
  g_strfreev (witness->assumptions);
  witness->assumptions = sw_answers_list (answers);
}

static void
check_guards (Styles *styles, guint32 state)
{
  SwChecker *checker = styles->checker;
  const SwMachine *machine = checker->machine;
  gboolean is_tie;
  const SwGuard *guard = find_unguarded (machine, &machine->states[state], &is_tie);
  const SwList *tested =
      guard != NULL ? &machine->lists[machine->condition_sets[guard->conditions].actions] : NULL;
  SwRange keys;
  SwFinding *finding;

  if (guard == NULL || (is_tie && !checker->options->with_notes)
      || !g_hash_table_add (styles->reported, (gpointer) tested))
    return;
  finding = sw_checker_add (
      checker, SW_FINDING_PORTABILITY, is_tie ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING,
      find_condition_span (checker, tested->items[0]),
      g_strdup_printf (_ ("where %s is true the chart has no transition, but "
                          "Ragel's table code styles take one anyway"),
                       sw_quote_action (checker, tested->items[0])),
      _ ("Negate the condition in its own code, and write `when` without `!`."));
  g_array_append_val (finding->states, state);
  keys = (SwRange){ guard->low, guard->high };
  sw_checker_show_key (checker, finding, state, sw_pick_readable_key (machine, &keys, 1, NULL));
  for (guint32 i = 0; finding->witness != NULL && i < tested->length; i++)
    assume_last_yes (checker, finding->witness,
                     checker->effects->actions[tested->items[i]].condition);
}

void
sw_check_code_style (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  g_autoptr (GHashTable) reported = g_hash_table_new (NULL, NULL);
  g_auto (SwIndices) actions = { 0 };
  Styles styles = { checker, reported };

  for (guint32 s = 0; s < machine->n_states && machine->alphabet.size <= 4; s++)
    if (machine->states[s].n_guards > 0)
      check_guards (&styles, s);
  /* Only these hosts have -G2. */
  if (machine->host != SW_HOST_C && machine->host != SW_HOST_D && machine->host != SW_HOST_GO)
    return;
  for (guint32 s = 0; s < machine->n_states; s++)
    check_state_style (&styles, s);
  for (guint32 e = 0; e < machine->n_edges; e++)
    check_edge_style (&styles, e, &actions);
}
