#include "engine/compile/grammar/finish.h"

#include "engine/compile/fsm/insertion-point.h"
#include "engine/compile/fsm/trim.h"
#include "engine/compile/grammar/scanner.h"
#include "engine/compile/operators/embed.h"
#include "engine/compile/operators/minimize.h"

static gboolean
has_action (const guint32 *words, guint32 length, guint32 action)
{
  for (guint32 i = 0; i < length; i += 2)
    if (words[i + 1] == action)
      return TRUE;
  return FALSE;
}

typedef struct
{
  gboolean keeps_repeats;
  gboolean keeps_tokens; /* as Ragel does, though the patterns that lose only keep states apart */
} Forgetting;

/* Zeroes the ordinals, which have put the actions in order by now and would only keep states apart.
 * Also drops repeated actions, and the attributes that a finished FSM has no use for. */
static void
forget_order (SwAttr attr, SwList list, SwIndices *result, gconstpointer data)
{
  const Forgetting *how = data;
  guint32 width = sw_attr_get_item_width (attr);
  gboolean drops_repeats = width == 2 && attr != SW_ATTR_TOKENS && !how->keeps_repeats;

  if (attr == SW_ATTR_PRIORITIES || attr == SW_ATTR_LEAVING_PRIORITIES
      || attr == SW_ATTR_LEAVING_ACTIONS || sw_attr_is_bookkeeping (attr)
      || (attr == SW_ATTR_TOKENS && !how->keeps_tokens))
    return;
  if (width == 0)
    sw_indices_append (result, list.items, list.length);
  for (guint32 i = 0; width > 0 && i < list.length; i += width)
    if (!drops_repeats || !has_action (result->items, result->length, list.items[i + 1]))
      {
        sw_vector_push (result, 0);
        sw_indices_append (result, list.items + i + 1, width - 1);
      }
}

void
sw_fsm_finish (SwFsm *fsm, gboolean is_lexer)
{
  SwBuildContext *context = fsm->context;

  if (context->log.has_failed)
    return;
  for (guint32 i = fsm->finals_from; i < fsm->states.length; i++)
    {
      guint32 *attrs = &fsm->states.items[i].attrs;
      guint32 leaving = sw_attrs_get (fsm->table, *attrs, SW_ATTR_LEAVING_ACTIONS);

      if (leaving != 0)
        *attrs =
            sw_attrs_merge (fsm->table, *attrs, sw_attrs_set (fsm->table, 0, SW_ATTR_EOF, leaving));
    }
  sw_fsm_transfer_errors (fsm, SW_GLOBAL_ERRORS);
  if (context->next_ordinal > SW_ORDINAL_FIRST_FREE)
    {
      sw_fsm_rewrite (fsm, forget_order,
                      &(Forgetting){ context->options->keep_duplicates, !is_lexer });
      fsm->is_minimal = FALSE;
    }
  if (context->options->minimize != SW_MINIMIZE_NONE)
    sw_fsm_minimize (fsm);
  sw_fsm_check (fsm, 0);
}

/* All ordinals are equal by now, so the action goes where a search of the list looks first. */
static void
clear_ts_at (SwFsm *fsm, guint32 state, guint32 action)
{
  SwAttrTable *table = fsm->table;
  guint32 *attrs = &fsm->states.items[state].attrs;
  SwList known = sw_attrs_get_list (table, *attrs, SW_ATTR_TO);
  guint32 place = 2 * SW_INSERTION_POINT (i, known.length / 2, 0);
  g_auto (SwIndices) words = { 0 };

  if (has_action (known.items, known.length, action))
    return;
  sw_indices_append (&words, known.items, known.length);
  sw_vector_insert (&words, place, ((guint32[]){ 0, action }), 2);
  *attrs = sw_attrs_set_words (table, *attrs, SW_ATTR_TO, &words);
}

void
sw_fsm_clear_ts_on_entry (SwFsm *fsm, const SwSpec *spec, const guint8 *has_call)
{
  guint32 clear_ts = sw_scanner_get_action (spec, SW_ACTION_CLEAR_TS);
  g_auto (SwIndices) states = { 0 };

  for (guint32 i = 0; i < fsm->entries.length; i++)
    clear_ts_at (fsm, fsm->entries.items[i].state, clear_ts);
  sw_fsm_depth_first_search (fsm, &states, NULL);
  for (guint32 i = 0; i < states.length; i++)
    {
      SwFsmState state = fsm->states.items[states.items[i]];

      SW_FOREACH_EDGE (edge, fsm, state)
        {
          SwList actions = sw_attrs_get_list (fsm->table, edge->attrs, SW_ATTR_ACTIONS);
          gboolean calls = FALSE;

          for (guint32 j = 1; j < actions.length; j += 2)
            calls |= has_call[actions.items[j]];
          if (calls && edge->target != SW_NONE)
            clear_ts_at (fsm, edge->target, clear_ts);
        }
    }
}
