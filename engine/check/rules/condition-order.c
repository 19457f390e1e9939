/* A condition that reads a variable which an action on the same key resets only afterwards. */
#include "engine/base/escape.h"
#include "engine/check/ambiguity/readings.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const SwTag *condition;
  const SwTag *reset;
  const char *variable;
  guint32 hop;
  guint64 cost;
} Clash;

static const SwActionEffects *
get_effects (const SwThreads *threads, const SwTag *tag)
{
  return &threads->checker->effects->actions[tag->embedding->action->index];
}

/* Whether the reading can go on to a key with the same test and no reset: the variable then counts
 * within the part, and the reset was meant to come first. */
static gboolean
is_tested_again (const SwThreads *threads, const Clash *clash)
{
  const SwEmbedding *condition = clash->condition->embedding;
  guint32 thread = threads->hops.items[clash->hop].to;
  const SwFront *front;

  if (thread >= SW_HOP_DONE)
    return FALSE;
  front = &threads->fronts.items[threads->threads.items[thread].front];
  for (guint32 t = front->first_turn; t < front->first_turn + front->n_turns; t++)
    for (guint32 n = 0; n < threads->turns.items[t].n_hops; n++)
      {
        const SwMove *move = sw_hop_get_move (threads, threads->turns.items[t].first_hop + n);
        const SwTag *tag;

        if (sw_move_find_action (&threads->moves, move, clash->reset->embedding->action->index))
          continue;
        for (guint32 i = 0; (tag = sw_move_get_tag (&threads->moves, move, i)) != NULL; i++)
          if (tag->kind == SW_TAG_CONDITION && tag->embedding->action == condition->action
              && tag->embedding->is_negated == condition->is_negated)
            return TRUE;
      }
  return FALSE;
}

/* An action for the end of a key, as in `';' when full @reset`, is meant to come after the test. */
static SwSeverity
judge (const SwThreads *threads, const Clash *clash)
{
  const SwExpr *part =
      sw_network_get_expr (threads->network, clash->reset->site)->augmented.operand;
  SwEmbedPlace place = clash->reset->embedding->place;

  while (part->kind == SW_EXPR_AUGMENTED || part->kind == SW_EXPR_REFERENCE)
    part = part->kind == SW_EXPR_AUGMENTED ? part->augmented.operand : part->definition->expr;
  if (clash->condition->embedding->place == SW_AT_PERCENT
      || (place != SW_AT_START && place != SW_AT_PERCENT))
    return SW_SEVERITY_NOTE;
  if (place == SW_AT_START
      && sw_expr_get_class (threads->network->facts, threads->checker->spec, part) == SW_NONE)
    return SW_SEVERITY_WARNING;
  return is_tested_again (threads, clash) ? SW_SEVERITY_WARNING : SW_SEVERITY_NOTE;
}

/* The best witness is one on which the variable has been changed before. */
static guint64
get_cost (const SwThreads *threads, const Clash *clash)
{
  g_auto (SwIndices) reading = { 0 };
  const SwTag *tag;

  sw_reading_trace (threads, clash->hop, &reading);
  for (guint32 h = 0; h + 1 < reading.length; h++)
    for (guint32 i = 0;
         (tag = sw_move_get_tag (&threads->moves, sw_hop_get_move (threads, reading.items[h]), i));
         i++)
      if (tag->kind == SW_TAG_ACTION
          && g_strv_contains (get_effects (threads, tag)->writes, clash->variable))
        return reading.length;
  return reading.length + (guint64) G_MAXUINT32;
}

static void
report (const SwThreads *threads, const Clash *clash, SwSeverity severity)
{
  SwChecker *checker = threads->checker;
  g_auto (SwOverlap) overlap = { 0 };
  g_autofree char *variable = sw_printable (clash->variable, -1);
  SwFinding *finding;

  sw_reading_trace (threads, clash->hop, &overlap.hops[0]);
  overlap.fork = overlap.focus = overlap.hops[0].length - 1;
  finding = sw_checker_add (
      checker, SW_FINDING_CONDITION_ORDER, severity, clash->condition->embedding->span,
      g_strdup_printf (_ ("on the last key of %s, the condition %s reads `%s` before %s resets it, "
                          "and so sees the old value"),
                       sw_overlap_quote (&overlap, threads, 0, G_MAXUINT32),
                       sw_quote_action (checker, clash->condition->embedding->action->index),
                       variable, sw_quote_action (checker, clash->reset->embedding->action->index)),
      _ ("Reset the variable on the key before, with `@`: conditions are tested before any action "
         "of the same key."));
  sw_finding_add_place (finding, clash->reset->embedding->span,
                        g_strdup (_ ("this runs only after the test")));
  sw_overlap_show (&overlap, threads, finding);
}

typedef SW_VECTOR (Clash) Clashes;

/* Keeps the best clash for each embedding of a reset. */
static void
add_clash (const SwThreads *threads, Clashes *clashes, Clash clash)
{
  guint32 i = 0;

  while (i < clashes->length && clashes->items[i].reset->embedding != clash.reset->embedding)
    i++;
  clash.cost = get_cost (threads, &clash);
  if (judge (threads, &clash) == SW_SEVERITY_NOTE)
    clash.cost += (guint64) 4 << 32;
  if (i == clashes->length)
    sw_vector_push (clashes, clash);
  else if (clash.cost < clashes->items[i].cost)
    clashes->items[i] = clash;
}

/* A variable that an action writes starts afresh unless the new value builds on the old one. */
static gboolean
is_reset (const SwActionEffects *effects, const char *variable)
{
  return g_strv_contains (effects->resets, variable) || !g_strv_contains (effects->reads, variable);
}

static void
find_clashes (const SwThreads *threads, guint32 hop, Clashes *clashes)
{
  const SwMove *move = sw_hop_get_move (threads, hop);
  const SwTag *condition;
  const SwTag *reset;

  for (guint32 c = 0; (condition = sw_move_get_tag (&threads->moves, move, c)) != NULL; c++)
    for (guint32 r = 0; condition->kind == SW_TAG_CONDITION
                        && (reset = sw_move_get_tag (&threads->moves, move, r));
         r++)
      for (guint v = 0; reset->kind == SW_TAG_ACTION && get_effects (threads, reset)->writes[v];
           v++)
        {
          const char *variable = get_effects (threads, reset)->writes[v];

          if (g_strv_contains (get_effects (threads, condition)->reads, variable)
              && is_reset (get_effects (threads, reset), variable))
            add_clash (threads, clashes, (Clash){ condition, reset, variable, hop, 0 });
        }
}

gboolean
sw_check_condition_order (const SwThreads *threads, SwClaims *claims)
{
  const guint both = SW_MOVE_HAS_ACTION | SW_MOVE_HAS_CONDITION;
  Clashes clashes = { 0 };

  for (guint32 h = 0; *threads->network->budget > 0 && h < threads->hops.length; h++)
    if ((sw_hop_get_move (threads, h)->traits & both) == both
        && sw_hop_get_turn (threads, h)->kind != SW_TURN_END)
      find_clashes (threads, h, &clashes);
  for (guint32 i = 0; i < clashes.length; i++)
    if (g_hash_table_add (claims->resets, (gpointer) clashes.items[i].reset->embedding))
      report (threads, &clashes.items[i], judge (threads, &clashes.items[i]));
  sw_vector_clear (&clashes);
  return *threads->network->budget > 0;
}
