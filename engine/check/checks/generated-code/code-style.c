/* Results that depend on the code style that Ragel is asked for. */
#include "engine/check/analysis/witnesses.h"
#include "engine/check/checks/checks.h"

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
    finding = sw_report_add (checker->report, SW_FINDING_PORTABILITY,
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
    effect = sw_effects_find (checker->effects, *action = actions->items[i], kind);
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
    report_style (
        styles, action, effect,
        _ ("this fbreak also runs at the end of the input, where it moves p past pe; with "
           "`ragel -G2`, the program then sees an error for input that should be accepted"),
        _ ("Leave fbreak out of actions that run at the end of the file, where the "
           "machine stops anyway."),
        SW_GOAL_EOF, index);
  effect = find_in_list (checker, state->to_actions, SW_EFFECT_NEXT, &action);
  if (effect == NULL)
    effect = find_in_list (checker, state->from_actions, SW_EFFECT_NEXT, &action);
  /* An fbreak after it leaves cs as it is in every style. */
  if (is_written_fnext (effect)
      && sw_effects_find (checker->effects, action, SW_EFFECT_BREAK) == NULL)
    report_style (
        styles, action, effect,
        _ ("this fnext is in a to-state or from-state action, where code from `ragel -G2` "
           "ignores it, so the program parses differently than with the other code styles"),
        _ ("Use fgoto, or move the fnext to an action on a transition."), SW_GOAL_STATE, index);
}

/* next is the fnext that is in force before the action, or NULL. Returns that after it. */
static const SwEffect *
check_calls (Styles *styles, guint32 edge, guint32 action, const SwEffect *next)
{
  const SwActionEffects *own = &styles->checker->effects->actions[action];

  for (const SwEffect *effect = own->effects; effect < own->effects + own->n_effects; effect++)
    if (effect->kind == SW_EFFECT_NEXT && is_written_fnext (effect))
      next = effect;
    else if (effect->kind == SW_EFFECT_CALL && next != NULL
             && next->state != styles->checker->machine->edges[edge].target)
      report_style (styles, action, effect,
                    _ ("this fcall follows an fnext: with -G2 it returns to the transition's "
                       "target, and with the other code styles to the state that fnext names"),
                    _ ("Let the call return to the transition's target, and jump from there."),
                    SW_GOAL_EDGE, edge);
    else if (effect->kind > SW_EFFECT_NEXT && effect->kind != SW_EFFECT_BRANCH)
      next = NULL;
  return next;
}

static void
check_edge_style (Styles *styles, guint32 edge)
{
  const SwMachine *machine = styles->checker->machine;
  SwList actions = machine->lists[machine->edges[edge].actions];
  const SwEffect *next = NULL;

  for (guint32 i = 0; i < actions.length; i++)
    {
      SwPatternIter patterns = sw_machine_iterate_patterns (machine, actions.items[i]);

      next = check_calls (styles, edge, actions.items[i], next);
      /* Of a scanner's pattern actions, only one runs. */
      for (guint32 action; sw_pattern_iter_next (&patterns, &action);)
        if (action != SW_NONE)
          next = check_calls (styles, edge, action, NULL);
    }
}

void
sw_check_code_style (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  g_autoptr (GHashTable) reported = g_hash_table_new (NULL, NULL);
  Styles styles = { checker, reported };

  if (!sw_checker_has_goto_style (checker))
    return;
  for (guint32 s = 0; s < machine->n_states; s++)
    check_state_style (&styles, s);
  for (guint32 e = 0; e < machine->n_edges; e++)
    check_edge_style (&styles, e);
}
