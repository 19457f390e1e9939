#include "engine/compile/ragel-order/quirk.h"

#include "engine/base/escape.h"
#include "engine/compile/fsm/conditions.h"
#include "engine/compile/fsm/sweep.h"
#include "engine/compile/ragel-order/stepwise.h"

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
  const SwGraph *graphs[2];
  SwInterner pairs;
  SW_VECTOR (Step) steps;
  SwSweep sweep;
  SwArcs arcs[2];
} Search;

/* A pair of targets travels through the sweep as one arc, each plus one so that 0 is none. */
static SwArc
pair_targets (const SwArc **arcs, G_GNUC_UNUSED guint32 n_arcs, G_GNUC_UNUSED gpointer data)
{
  return (SwArc){ .target = arcs[0]->target, .cargo = arcs[1]->cargo };
}

static SwKey
pick_key (const SwStore *store, SwArc arc)
{
  SwTransition narrow = sw_narrow_key (store, arc.low);
  SwKey high = arc.low == narrow.low ? arc.high : narrow.low + (arc.high - arc.low);

  return CLAMP ('a', narrow.low, MIN (high, narrow.high));
}

static void
expand (Search *search, guint32 number, const guint32 states[2])
{
  for (guint side = 0; side < 2; side++)
    {
      const SwGraph *graph = search->graphs[side];
      SwNode node = states[side] != SW_NONE ? graph->nodes.items[states[side]] : (SwNode){ 0 };
      SwArcs *arcs = &search->arcs[side];

      arcs->length = 0;
      for (guint32 i = 0; i < node.n_arcs; i++)
        {
          SwArc arc = sw_graph_get_arcs (graph, node)[i];

          sw_vector_push (arcs, (SwArc){ arc.low, arc.high, side == 0 ? arc.target + 1 : 0,
                                         side == 1 ? arc.target + 1 : 0 });
        }
      sw_sweep_add (&search->sweep, arcs->items, arcs->length);
    }
  sw_sweep_run (&search->sweep, pair_targets, NULL);
  for (guint32 i = 0; i < search->sweep.result.length; i++)
    {
      SwArc arc = search->sweep.result.items[i];

      if (sw_interner_add (&search->pairs, (guint32[]){ arc.target - 1, arc.cargo - 1 }, 2)
          == search->steps.length)
        sw_vector_push (&search->steps, (Step){ number, pick_key (search->graphs[0]->store, arc) });
    }
}

static char *
spell_input (const Search *search, guint32 number)
{
  const SwAlphabet *alphabet = search->graphs[0]->store->alphabet;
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

/* The shortest input that just one of the graphs accepts, or NULL. The caller frees it. */
static char *
find_difference (const SwGraph *built, const SwGraph *meant, gboolean *is_accepted)
{
  char *input = NULL;
  Search search = { .graphs = { built, meant } };

  sw_interner_add (&search.pairs, (guint32[]){ built->start, meant->start }, 2);
  sw_vector_push (&search.steps, (Step){ 0 });
  for (guint32 i = 0; i < search.steps.length
                      && sw_store_check (built->store, 3 * sw_interner_get_size (&search.pairs));
       i++)
    {
      guint32 length = 0;
      const guint32 *pair = sw_interner_get (&search.pairs, i, &length);

      if (sw_graph_is_final (built, pair[0]) != sw_graph_is_final (meant, pair[1]))
        {
          *is_accepted = sw_graph_is_final (built, pair[0]);
          input = spell_input (&search, i);
          break;
        }
      expand (&search, i, (guint32[]){ pair[0], pair[1] });
    }
  sw_interner_clear (&search.pairs);
  sw_sweep_clear (&search.sweep);
  g_free (search.steps.items);
  g_free (search.arcs[0].items);
  g_free (search.arcs[1].items);
  return input;
}

void
sw_warn_if_different (const SwGraph *built, const SwGraph *meant, SwSpan span, const char *advice)
{
  gboolean is_accepted = FALSE;
  g_autofree char *input = find_difference (built, meant, &is_accepted);

  if (input != NULL)
    sw_store_report (
        built->store, SW_SEVERITY_WARNING, SW_CAUSE_QUIRK, span,
        is_accepted ? _ ("Ragel’s machine for this accepts “%s”, which the expression does not; %s")
                    : _ ("Ragel’s machine for this rejects “%s”, which the expression accepts; %s"),
        input, advice);
}

static void
warn_of_chance (const SwGraph *built, const SwGraph *other_way)
{
  gboolean is_accepted = FALSE;
  g_autofree char *input = find_difference (built, other_way, &is_accepted);

  if (input != NULL)
    sw_store_report (
        built->store, SW_SEVERITY_WARNING, SW_CAUSE_QUIRK, built->store->span,
        is_accepted
            ? _ ("Ragel settles these priorities by memory address, so its machine may reject "
                 "“%s”, which Statewalk’s accepts; write this part as a state chart")
            : _ ("Ragel settles these priorities by memory address, so its machine may accept "
                 "“%s”, which Statewalk’s rejects; write this part as a state chart"),
        input);
}

void
sw_operate_and_warn_of_chance (SwGraph *graph, SwGraph *operand, SwOperate operate,
                               gconstpointer data)
{
  SwStore *store = graph->store;
  gboolean is_at_risk =
      sw_graph_is_followed (graph) && (operand == NULL || sw_graph_is_followed (operand))
      && (graph->features | (operand != NULL ? operand->features : 0)) & SW_HAS_PRIORITIES;
  g_autoptr (SwGraph) other_way = is_at_risk ? sw_graph_copy (graph) : NULL;
  g_autoptr (SwGraph) its_operand = is_at_risk && operand != NULL ? sw_graph_copy (operand) : NULL;

  store->has_close_call = FALSE;
  operate (graph, operand, data);
  if (!is_at_risk || !store->has_close_call || store->has_failed)
    return;

  guint32 n_sets = store->condition_sets.length;

  store->is_reversed = TRUE;
  operate (other_way, g_steal_pointer (&its_operand), data);
  store->is_reversed = FALSE;
  warn_of_chance (graph, other_way);
  store->condition_sets.length = n_sets;
}
