#include "engine/compile/operators/quirk.h"

#include "engine/base/escape.h"
#include "engine/compile/fsm/range-merge.h"
#include "engine/compile/operators/conditions.h"
#include "engine/compile/ragel-order/retrace.h"

#include <glib/gi18n-lib.h>

#define MAX_KEYS_SHOWN 40

/* How the search came to a pair of states. */
typedef struct
{
  guint32 from;
  SwKey key;
} Step;

typedef struct
{
  const SwFsm *fsms[2];
  SwInterner pairs;
  SW_VECTOR (Step) steps;
  SwRangeMerge merge;
  SwFsmEdges edges[2];
} Search;

/* An edge of the product has the first FSM's target in `target` and the second's in `attrs`, each
 * plus one so that 0 is none. */
static SwFsmEdge
pair_targets (const SwFsmEdge **edges, G_GNUC_UNUSED guint32 n_edges, G_GNUC_UNUSED gpointer data)
{
  return (SwFsmEdge){ .target = edges[0]->target, .attrs = edges[1]->attrs };
}

static SwKey
pick_key (const SwBuildContext *context, SwFsmEdge edge)
{
  SwTransition narrow = sw_narrow_key (context, edge.low);
  SwKey high = edge.low == narrow.low ? edge.high : narrow.low + (edge.high - edge.low);

  return CLAMP ('a', narrow.low, MIN (high, narrow.high));
}

static void
expand (Search *search, guint32 number, const guint32 states[2])
{
  for (guint side = 0; side < 2; side++)
    {
      const SwFsm *fsm = search->fsms[side];
      SwFsmState state =
          states[side] != SW_NONE ? fsm->states.items[states[side]] : (SwFsmState){ 0 };
      SwFsmEdges *edges = &search->edges[side];

      edges->length = 0;
      SW_FOREACH_EDGE (edge, fsm, state)
        sw_vector_push (edges, (SwFsmEdge){ edge->low, edge->high, side == 0 ? edge->target + 1 : 0,
                                            side == 1 ? edge->target + 1 : 0 });
      sw_range_merge_add (&search->merge, edges->items, edges->length);
    }
  sw_range_merge_run (&search->merge, pair_targets, NULL);
  for (guint32 i = 0; i < search->merge.result.length; i++)
    {
      SwFsmEdge edge = search->merge.result.items[i];

      if (sw_interner_add (&search->pairs, (guint32[]){ edge.target - 1, edge.attrs - 1 }, 2)
          == search->steps.length)
        sw_vector_push (&search->steps,
                        (Step){ number, pick_key (search->fsms[0]->context, edge) });
    }
}

static char *
spell_input (const Search *search, guint32 number)
{
  const SwAlphabet *alphabet = search->fsms[0]->context->alphabet;
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (SwKey));
  GString *out = g_string_new (NULL);

  for (; number != 0; number = search->steps.items[number].from)
    g_array_append_val (keys, search->steps.items[number].key);
  for (guint i = 0; i < MIN (keys->len, MAX_KEYS_SHOWN); i++)
    {
      SwKey key = g_array_index (keys, SwKey, keys->len - 1 - i);
      g_autofree char *text = alphabet->size == 1 || (key >= 0 && key < 128)
                                  ? sw_escape (&(guint8){ (guint8) key }, 1)
                                  : g_strdup_printf ("<%" G_GINT64_FORMAT ">", key);

      g_string_append (out, text);
    }
  g_string_append (out, keys->len > MAX_KEYS_SHOWN ? "…" : "");
  return g_string_free (out, FALSE);
}

/* The shortest input that just one of the FSMs accepts, or NULL, by breadth-first search of their
 * product. The caller frees it. */
static char *
find_difference (const SwFsm *built, const SwFsm *meant, gboolean *is_accepted)
{
  char *input = NULL;
  Search search = { .fsms = { built, meant } };

  sw_interner_add (&search.pairs, (guint32[]){ built->start, meant->start }, 2);
  sw_vector_push (&search.steps, (Step){ 0 });
  for (guint32 i = 0;
       i < search.steps.length
       && sw_context_check (built->context, 3 * sw_interner_get_size (&search.pairs));
       i++)
    {
      guint32 length = 0;
      const guint32 *pair = sw_interner_get (&search.pairs, i, &length);

      if (sw_fsm_is_final (built, pair[0]) != sw_fsm_is_final (meant, pair[1]))
        {
          *is_accepted = sw_fsm_is_final (built, pair[0]);
          input = spell_input (&search, i);
          break;
        }
      expand (&search, i, (guint32[]){ pair[0], pair[1] });
    }
  sw_interner_clear (&search.pairs);
  sw_range_merge_clear (&search.merge);
  g_free (search.steps.items);
  g_free (search.edges[0].items);
  g_free (search.edges[1].items);
  return input;
}

void
sw_warn_if_different (const SwFsm *built, const SwFsm *meant, SwSpan span, const char *advice)
{
  gboolean is_accepted = FALSE;
  g_autofree char *input = find_difference (built, meant, &is_accepted);

  if (input != NULL)
    sw_build_log_add (
        &built->context->log, SW_SEVERITY_WARNING, SW_CAUSE_QUIRK, span,
        is_accepted ? _ ("Ragel’s machine for this accepts “%s”, which the expression does not; %s")
                    : _ ("Ragel’s machine for this rejects “%s”, which the expression accepts; %s"),
        input, advice);
}

void
sw_operate_and_check_order (SwFsm *fsm, SwFsm *operand, SwOperate operate, gconstpointer data)
{
  SwBuildContext *context = fsm->context;
  gboolean is_at_risk =
      sw_fsm_is_tracked (fsm) && (operand == NULL || sw_fsm_is_tracked (operand))
      && (fsm->features | (operand != NULL ? operand->features : 0)) & SW_HAS_PRIORITIES;
  g_autoptr (SwFsm) other_way = is_at_risk ? sw_fsm_copy (fsm) : NULL;
  g_autoptr (SwFsm) its_operand = is_at_risk && operand != NULL ? sw_fsm_copy (operand) : NULL;

  context->order.has_three_way_conflict = FALSE;
  operate (fsm, operand, data);
  if (!is_at_risk || !context->order.has_three_way_conflict || context->log.has_failed)
    return;

  guint32 n_sets = context->condition_sets.length;
  gboolean is_accepted = FALSE;
  g_autofree char *input = NULL;

  context->order.is_reversed = TRUE;
  operate (other_way, g_steal_pointer (&its_operand), data);
  context->order.is_reversed = FALSE;
  input = find_difference (fsm, other_way, &is_accepted);
  if (input != NULL)
    sw_build_log_add (
        &context->log, SW_SEVERITY_WARNING, SW_CAUSE_QUIRK, context->log.span,
        is_accepted
            ? _ ("Ragel settles these priorities by memory address, so its machine may reject "
                 "“%s”, which Statewalk’s accepts; write this part as a state chart")
            : _ ("Ragel settles these priorities by memory address, so its machine may accept "
                 "“%s”, which Statewalk’s rejects; write this part as a state chart"),
        input);
  context->condition_sets.length = n_sets;
}
