/* Results that depend on the sign of char, or on the code style that Ragel is asked for. */
#include "engine/check/checker.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define N_BYTES 256

/* The first literal that tells a byte above 127 from the keys just below 128 or from its like. */
static const SwExpr *
find_high_literal (const SwChecker *checker)
{
  for (guint32 i = 0; i < checker->built.length; i++)
    {
      const SwExpr *expr = checker->built.items[i];

      for (guint s = 0; expr->kind == SW_EXPR_LITERAL && s < expr->literal.n_sets; s++)
        for (guint r = 0; r < expr->literal.sets[s].n_ranges && expr->span.source != NULL; r++)
          {
            SwRange range = expr->literal.sets[s].ranges[r];
            gboolean is_negation =
                range.low == -128 && range.high == -1 && expr->literal.sets[s].n_ranges > 1;

            if ((range.high < 0 && !is_negation) || (range.low < 0 && range.low > -128))
              return expr;
          }
    }
  return NULL;
}

/* Where char is unsigned, a high byte lies outside the alphabet and takes the state's widest edge.
 * Returns a negative key that the chart sends elsewhere, or 0. */
static SwKey
find_misread_key (const SwMachine *machine, guint32 state)
{
  const SwState *source = &machine->states[state];
  g_autofree guint *widths = g_new0 (guint, source->n_edges + 1);
  guint slots[N_BYTES];
  SwKey found = 0;

  for (guint i = 0; i < N_BYTES; i++)
    slots[i] = source->n_edges;
  for (guint32 t = 0; t < source->n_transitions; t++)
    for (SwKey key = source->transitions[t].low; key <= source->transitions[t].high; key++)
      slots[key + 128] = source->transitions[t].edge_offset;
  for (guint i = 0; i < N_BYTES; i++)
    widths[slots[i]]++;
  for (guint i = 0; i < 128; i++)
    for (guint32 other = 0; other <= source->n_edges; other++)
      if (other != slots[i] && widths[other] >= widths[slots[i]])
        {
          if (slots[i] != source->n_edges)
            return (SwKey) i - 128;
          found = (SwKey) i - 128;
        }
  return found;
}

static void
show_key (SwChecker *checker, SwFinding *finding, guint32 state, SwKey key)
{
  guint32 edge = sw_machine_find_edge (checker->machine, state, key, SW_NONE, 0);
  SwWitness *witness = sw_checker_dup_witness (checker, SW_GOAL_STATE, state);

  if (witness == NULL
      || (finding->witness != NULL && finding->witness->length <= witness->length + 1))
    {
      sw_witness_free (witness);
      return;
    }
  witness->keys = g_renew (SwKey, witness->keys, witness->length + 1);
  witness->keys[witness->length++] = key;
  sw_witness_free (finding->witness);
  finding->witness = witness;
  g_array_set_size (finding->edges, 0);
  if (edge != SW_NONE)
    g_array_append_val (finding->edges, edge);
}

static gboolean
reads_signed_keys (const SwMachine *machine)
{
  g_autofree char *getkey = NULL;

  if (machine->interface.getkey == NULL)
    return FALSE;
  getkey = sw_span_dup_text (machine->interface.getkey->span);
  return machine->host == SW_HOST_RUBY || strstr (getkey, "int8_t") != NULL
         || (strstr (getkey, "signed") != NULL && strstr (getkey, "unsigned") == NULL);
}

static void
check_sign (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  gboolean is_ruby = machine->host == SW_HOST_RUBY;
  const SwExpr *literal;
  SwFinding *finding = NULL;

  if ((machine->host != SW_HOST_C && !is_ruby) || machine->alphabet.min != -128
      || reads_signed_keys (machine) || (literal = find_high_literal (checker)) == NULL)
    return;
  for (guint32 s = 0; s < machine->n_states; s++)
    {
      SwKey key = s != machine->error ? find_misread_key (machine, s) : 0;

      if (key == 0)
        continue;
      if (finding == NULL)
        finding = sw_checker_add (
            checker, SW_FINDING_PORTABILITY, SW_SEVERITY_WARNING, literal->span,
            g_strdup_printf (is_ruby ? _ ("the alphabet is signed, so %s stands for negative keys, "
                                          "which Ruby's bytes never are")
                                     : _ ("the alphabet is char, so %s stands for negative keys, "
                                          "which match only where char is signed: on x86, but not "
                                          "on ARM Linux"),
                             sw_quote_span (checker, literal->span)),
            is_ruby ? _ ("Add `alphtype int;`, and write the bytes as numbers.")
                    : _ ("Add `alphtype unsigned char;`, and declare p to match."));
      g_array_append_val (finding->states, s);
      if (finding->witness == NULL || finding->witness->length > 1)
        show_key (checker, finding, s, key);
    }
}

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
  if (is_written_fnext (effect = find_in_list (checker, state->to_actions, SW_EFFECT_NEXT, &action))
      || is_written_fnext (
          effect = find_in_list (checker, state->from_actions, SW_EFFECT_NEXT, &action)))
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

void
sw_check_portability (SwChecker *checker)
{
  const SwMachine *machine = checker->machine;
  g_autoptr (GHashTable) reported = g_hash_table_new (NULL, NULL);
  g_auto (SwIndices) actions = { 0 };
  Styles styles = { checker, reported };

  check_sign (checker);
  /* Only these hosts have -G2. */
  if (machine->host != SW_HOST_C && machine->host != SW_HOST_D && machine->host != SW_HOST_GO)
    return;
  for (guint32 s = 0; s < machine->n_states; s++)
    check_state_style (&styles, s);
  for (guint32 e = 0; e < machine->n_edges; e++)
    check_edge_style (&styles, e, &actions);
}
