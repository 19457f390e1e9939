/* A subset is a set of *items*: nodes that a key has just led to, each with its look. */
#include "engine/compile/operators/determinize.h"

#include "engine/base/bisect.h"
#include "engine/compile/fsm/trim.h"
#include "engine/machine/describe.h"
#include "engine/syntax/look.h"

#include <glib/gi18n-lib.h>

/* A state with more work than this counts as several towards the limit. */
#define STEPS_PER_STATE 400
#define STATES_PER_CHECK 256
#define SUBSETS_TO_BLAME 1000
#define MAX_QUOTED_LENGTH 40

typedef struct
{
  guint32 class;
  guint32 item;
  guint32 attrs;
} Move;

typedef struct
{
  guint32 node;
  SwLook look;
  guint32 family; /* the item with the same look for the node that stands for its family */
  guint32 best;   /* of a family, while a subset is pruned */
  guint64 stamp;  /* when that was */
  /* Set by close_item(). */
  gboolean is_closed;
  gboolean is_final;
  gboolean is_universal;
  guint32 first_move;
  guint32 end_move;
} Item;

typedef struct
{
  SwIndices items;
  SwIndices attrs;
  SwFsmEdge edge;
} Target;

typedef struct
{
  const SwRegexNfa *nfa;
  SwFsm *fsm;
  SwKeyClasses classes;
  SwInterner item_numbers;
  SW_VECTOR (Item) items;
  SW_VECTOR (Move) moves;
  SwInterner subsets; /* numbered as the states are */
  Target *targets;    /* by class */
  guint64 n_steps;
} Builder;

void
sw_refuse_repeat (SwBuildContext *context, const SwExpr *repeat)
{
  g_autofree char *limit = sw_limits_describe (context->budget.limits, SW_LIMIT_REGEX_STATES);
  g_autoptr (GString) text = g_string_new (NULL);

  if (repeat == NULL || context->log.has_failed)
    {
      sw_budget_exceed (&context->budget, SW_LIMIT_REGEX_STATES);
      return;
    }
  sw_describe_code (text, repeat->span, " ", MAX_QUOTED_LENGTH);
  sw_diagnostics_add (context->log.diagnostics, SW_SEVERITY_ERROR, repeat->span,
                      _ ("counting the repeat “%s” takes the machine %s"), text->str, limit)
      ->cause = SW_CAUSE_LIMIT;
  context->log.has_failed = TRUE;
}

static void
classify_keys (Builder *builder)
{
  const SwKeySets *sets = &builder->nfa->sets;
  const SwAlphabet *alphabet = builder->fsm->context->alphabet;

  for (guint32 i = 0; i < sets->sets.length; i++)
    for (guint32 j = 0; j < sets->sets.items[i].n_ranges; j++)
      sw_key_classes_label (&builder->classes, sets->sets.items[i].ranges[j], i, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (sw_word_keys) && builder->nfa->assertions != 0; i++)
    sw_key_classes_label (&builder->classes, sw_word_keys[i], SW_NONE, 0);
  sw_key_classes_label (&builder->classes, (SwRange){ '\n', '\n' }, SW_NONE, 1);
  sw_key_classes_finish (&builder->classes, (SwRange){ alphabet->min, alphabet->max });
}

static guint32
get_item (Builder *builder, guint32 node, SwLook look)
{
  guint32 item = sw_interner_add (&builder->item_numbers, (const guint32[]){ node, look }, 2);
  guint32 family = builder->nfa->nodes.items[node].family;

  if (item < builder->items.length)
    return item;
  sw_vector_push (&builder->items, (Item){ node, look, .family = item });
  if (family != node && family != SW_NONE)
    {
      family = get_item (builder, family, look);
      builder->items.items[item].family = family;
    }
  return item;
}

static void
add_moves (Builder *builder, const SwRegexNfaNode *node, SwLook look)
{
  const SwKeys *keys = &builder->nfa->sets.sets.items[node->keys];
  const SwKey *lowest = builder->classes.lowest.items;
  guint32 n_classes = builder->classes.lowest.length;

  for (const SwRange *range = keys->ranges; range < keys->ranges + keys->n_ranges; range++)
    for (guint32 class = SW_BISECT (i, n_classes, lowest[i] < range->low);
         class < n_classes && lowest[class] <= range->high; class ++)
      {
        SwLook next = sw_look_read (look, lowest[class], builder->nfa->assertions);
        guint32 item = next != 0 ? get_item (builder, node->next, next) : SW_NONE;

        if (item != SW_NONE)
          sw_vector_push (&builder->moves, (Move){ class, item, node->attrs });
      }
}

/* Follows its epsilon closure. The interner is the queue. */
static Item
close_item (Builder *builder, guint32 number)
{
  Item item = builder->items.items[number];
  g_auto (SwInterner) seen = { 0 };

  if (item.is_closed)
    return item;
  item.first_move = builder->moves.length;
  sw_interner_add (&seen, (const guint32[]){ item.node, item.look }, 2);
  for (guint32 i = 0; i < sw_interner_count (&seen); i++)
    {
      const guint32 *pair = sw_interner_get (&seen, i, &(guint32){ 0 });
      const SwRegexNfaNode *node = &builder->nfa->nodes.items[pair[0]];
      SwLook look = sw_look_assert (pair[1], node->assertion);

      item.is_universal |= pair[0] == builder->nfa->universal && sw_look_is_free (look);
      if (node->step == SW_STEP_ACCEPT)
        item.is_final |= sw_look_may_end (look);
      else if (node->step == SW_STEP_KEY)
        add_moves (builder, node, look);
      else if (look != 0)
        sw_interner_add (&seen, (const guint32[]){ node->next, look }, 2);
      if (node->step == SW_STEP_SPLIT)
        sw_interner_add (&seen, (const guint32[]){ node->other, look }, 2);
    }
  item.end_move = builder->moves.length;
  item.is_closed = TRUE;
  builder->n_steps += 8 * ((guint64) sw_interner_count (&seen) + item.end_move - item.first_move);
  return builder->items.items[number] = item;
}

/* Leaves the best item of each family, in order. */
static void
prune (Builder *builder, SwIndices *subset)
{
  const SwRegexNfaNode *nodes = builder->nfa->nodes.items;
  Item *items = builder->items.items;
  guint64 stamp = ++builder->n_steps;
  guint32 n_families = 0;

  for (guint32 i = 0; i < subset->length; i++)
    {
      guint32 item = subset->items[i];
      Item *family = &items[items[item].family];

      if (family->stamp != stamp)
        subset->items[n_families++] = items[item].family;
      if (family->stamp != stamp
          || nodes[items[item].node].rank < nodes[items[family->best].node].rank)
        family->best = item;
      family->stamp = stamp;
    }
  subset->length = n_families;
  for (guint32 i = 0; i < n_families; i++)
    subset->items[i] = items[subset->items[i]].best;
  sw_indices_make_set (subset);
}

static gboolean
is_within_limit (const Builder *builder)
{
  return MAX (builder->fsm->states.length, builder->n_steps / STEPS_PER_STATE)
         <= sw_limits_get (builder->fsm->context->budget.limits, SW_LIMIT_REGEX_STATES);
}

/* Once a search has found a match, nothing else that it has read matters. */
static guint32
get_state (Builder *builder, SwIndices *subset)
{
  guint32 state;

  prune (builder, subset);
  for (guint32 i = 0; i < subset->length && builder->nfa->universal != SW_NONE; i++)
    if (builder->items.items[subset->items[i]].is_closed
            ? builder->items.items[subset->items[i]].is_universal
            : is_within_limit (builder) && close_item (builder, subset->items[i]).is_universal)
      {
        subset->items[0] = get_item (builder, builder->nfa->universal, SW_LOOK_START);
        subset->length = 1;
      }
  state = sw_interner_add (&builder->subsets, subset->items, subset->length);
  if (state == builder->fsm->states.length)
    sw_fsm_add_state (builder->fsm, (SwFsmState){ 0 });
  return state;
}

static void
gather_moves (Builder *builder, guint32 state)
{
  guint32 length;
  const guint32 *subset = sw_interner_get (&builder->subsets, state, &length);

  for (guint32 i = 0; i < length && is_within_limit (builder); i++)
    {
      Item item = close_item (builder, subset[i]);

      builder->fsm->states.items[state].flags |= item.is_final ? SW_STATE_FINAL : 0;
      builder->n_steps += item.end_move - item.first_move;
      for (guint32 m = item.first_move; m < item.end_move; m++)
        {
          const Move *move = &builder->moves.items[m];

          sw_vector_push (&builder->targets[move->class].items, move->item);
          if (move->attrs != 0)
            sw_vector_push (&builder->targets[move->class].attrs, move->attrs);
        }
    }
}

static void
fill_state (Builder *builder, guint32 state)
{
  SwFsm *fsm = builder->fsm;
  const SwKeyMap *map = &builder->classes.map;
  guint32 first = fsm->edges.length;

  gather_moves (builder, state);
  for (guint32 i = 0; i < builder->classes.lowest.length; i++)
    {
      Target *target = &builder->targets[i];

      target->edge.target =
          target->items.length > 0 ? get_state (builder, &target->items) : SW_NONE;
      sw_indices_make_set (&target->attrs);
      target->edge.attrs =
          target->attrs.length > 0
              ? sw_attrs_merge_all (fsm->table, target->attrs.items, target->attrs.length)
              : 0;
      target->items.length = target->attrs.length = 0;
    }
  for (guint32 i = 0; i < map->length; i++)
    {
      SwFsmEdge edge = builder->targets[map->items[i].value].edge;

      edge.low = i > 0 ? map->items[i].low : fsm->context->alphabet->min;
      edge.high = i + 1 < map->length ? map->items[i + 1].low - 1 : fsm->context->alphabet->max;
      if (edge.target != SW_NONE)
        sw_edges_append (&fsm->edges, first, edge);
    }
  builder->n_steps += map->length;
  fsm->states.items[state].first = first;
  fsm->states.items[state].n_edges = fsm->edges.length - first;
}

/* The counted repeat in which the last subsets are at the most places. */
static const SwExpr *
find_culprit (const Builder *builder)
{
  g_autoptr (GHashTable) counts = g_hash_table_new (NULL, NULL);
  g_autofree guint8 *is_counted = g_new0 (guint8, builder->nfa->nodes.length);
  guint32 n_subsets = sw_interner_count (&builder->subsets);
  const SwExpr *culprit = NULL;
  guint most = 0;

  for (guint32 s = n_subsets - MIN (n_subsets, SUBSETS_TO_BLAME); s < n_subsets; s++)
    {
      guint32 length;
      const guint32 *subset = sw_interner_get (&builder->subsets, s, &length);

      for (guint32 i = 0; i < length; i++)
        {
          guint32 node = builder->items.items[subset[i]].node;
          const SwExpr *repeat = builder->nfa->nodes.items[node].repeat;
          guint count = GPOINTER_TO_UINT (g_hash_table_lookup (counts, repeat)) + 1;

          if (repeat == NULL || is_counted[node])
            continue;
          is_counted[node] = TRUE;
          g_hash_table_insert (counts, (gpointer) repeat, GUINT_TO_POINTER (count));
          culprit = count > most ? repeat : culprit;
          most = MAX (most, count);
        }
    }
  return culprit;
}

static void
builder_clear (Builder *builder)
{
  for (guint32 i = 0; i < builder->classes.lowest.length; i++)
    {
      sw_indices_clear (&builder->targets[i].items);
      sw_indices_clear (&builder->targets[i].attrs);
    }
  g_free (builder->targets);
  sw_key_classes_clear (&builder->classes);
  sw_interner_clear (&builder->item_numbers);
  sw_interner_clear (&builder->subsets);
  sw_vector_clear (&builder->items);
  sw_vector_clear (&builder->moves);
}

SwFsm *
sw_fsm_determinize (SwBuildContext *context, const SwRegexNfa *nfa)
{
  SwFsm *fsm = sw_fsm_new (context, 0);
  Builder builder = { .nfa = nfa, .fsm = fsm };
  g_auto (SwIndices) start = { 0 };

  classify_keys (&builder);
  builder.targets = g_new0 (Target, builder.classes.lowest.length);
  sw_vector_push (&start, get_item (&builder, nfa->start, SW_LOOK_START));
  get_state (&builder, &start);
  for (guint32 state = 0; state < fsm->states.length && !sw_fsm_has_failed (fsm); state++)
    {
      fill_state (&builder, state);
      if (!is_within_limit (&builder))
        sw_refuse_repeat (context, find_culprit (&builder));
      if (state % STATES_PER_CHECK == 0)
        sw_fsm_check (fsm, sw_interner_get_size (&builder.subsets)
                               + builder.moves.length * sizeof (Move));
    }
  builder_clear (&builder);
  fsm->finals_from = 0;
  fsm->is_minimal = FALSE;
  if (!sw_fsm_has_failed (fsm))
    sw_fsm_drop_dead_ends (fsm);
  return fsm;
}
