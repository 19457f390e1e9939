/* Inputs grow breadth first. Between one new position and the next, the steps that read old
 * positions again are followed depth first, so a run that would never end meets itself on the path.
 */
#include "engine/run/step/step-private.h"

#include "engine/search/search-private.h"

/* The longest depth-first path, which bounds the recursion. */
#define MAX_PATH_LENGTH 400
/* Bounds the memory, whatever the machine. */
#define MAX_WORDS_SIZE (256 << 20)
/* A node with a longer exact signature is expanded only if it is the first of its bucket. */
#define MAX_EXTRA_WORDS 128
#define STEPS_BETWEEN_CHECKS 4096

/* The edge that leads to a node, while it is being filled in. */
typedef struct
{
  SwSearchEdge edge;
  guint side;        /* that stepped last */
  gboolean is_extra; /* the edge's source is not the first of its bucket */
} InEdge;

static void visit (SwSearch *search, SwSearchNode *node, InEdge in);

void
sw_search_node_copy (SwSearchNode *target, const SwSearchNode *source)
{
  for (guint i = 0; i < SW_MAX_SIDES; i++)
    sw_config_copy (&target->configs[i], &source->configs[i]);
  target->input = source->input;
  target->floor = source->floor;
  target->has_ended = source->has_ended;
  target->note = source->note;
  target->tag = source->tag;
  target->hint = source->hint;
  target->origin = source->origin;
}

void
sw_search_node_clear (SwSearchNode *node)
{
  for (guint i = 0; i < SW_MAX_SIDES; i++)
    sw_config_clear (&node->configs[i]);
}

/* A lexer's actions get the key that a witness would have. */
static gboolean
read_picked_key (gint64 offset, SwKey *key, gpointer user_data)
{
  SwSearchTries *tries = user_data;
  const SwSymbolicStore *store = &tries->search->store;

  tries->has_read_text = TRUE;
  if (offset < 0 || offset >= tries->node->input.length)
    return FALSE;
  *key = sw_symbols_pick (store->sets,
                          sw_symbolic_input_get (store, tries->node->input, (guint32) offset),
                          tries->side);
  return TRUE;
}

SwSearch *
sw_search_new (const SwSearchSide *sides, guint n_sides, gboolean no_eof, gboolean resume,
               gboolean follows_values)
{
  SwSearch *search = g_new0 (SwSearch, 1);
  const SwMachine *machines[SW_MAX_SIDES] = { NULL };
  GArray *maps[SW_MAX_SIDES] = { NULL };

  search->n_sides = n_sides;
  search->no_eof = no_eof;
  search->resume = resume;
  search->follows_values = follows_values;
  for (guint i = 0; i < n_sides; i++)
    {
      SwEffects *effects = sides[i].effects;
      SwStepper *stepper = sw_stepper_new (effects, NULL);

      stepper->read_key = read_picked_key;
      if (follows_values && effects->needs_values)
        {
          stepper->evaluator = sw_evaluator_new (effects->runtime);
          stepper->is_sliced = TRUE;
          stepper->no_eof = no_eof;
          sw_evaluator_set_is_sliced (stepper->evaluator, TRUE);
        }
      search->sides[i] = (SwSearchSideState){
        .effects = sw_effects_ref (effects),
        .stepper = stepper,
        .questions = sides[i].questions,
        .live = sw_find_live_variables (effects),
        .max_rewind = sw_find_max_rewind (effects),
      };
      machines[i] = effects->machine;
      maps[i] = sides[i].symbol_map;
    }
  search->store.sets = sw_symbols_new (machines, maps, n_sides);
  return search;
}

void
sw_search_free (SwSearch *search)
{
  if (!search)
    return;
  sw_symbols_free (search->store.sets);
  sw_vector_clear (&search->store.positions);
  sw_vector_clear (&search->store.answers);
  for (guint i = 0; i < search->n_sides; i++)
    {
      sw_stepper_free (search->sides[i].stepper);
      sw_effects_unref (search->sides[i].effects);
      g_free (search->sides[i].live);
    }
  g_free (search);
}

SwSymbolicStore *
sw_search_get_store (SwSearch *search)
{
  return &search->store;
}

void
sw_search_stop (SwSearch *search)
{
  search->is_stopped = TRUE;
}

/* SW_NONE if each has stopped or waits for a key. */
static guint
find_side_to_step (const SwSearch *search, const SwSearchNode *node)
{
  for (guint side = 0; side < search->n_sides; side++)
    if (node->configs[side].stop == SW_STOP_NONE
        && (node->has_ended || node->configs[side].p < node->input.length))
      return side;
  return SW_NONE;
}

/* Stops a side where a run over a real input would. */
static void
check_stop (SwSearch *search, SwSearchNode *node, guint side)
{
  SwConfig *config = &node->configs[side];
  const SwMachine *machine = search->sides[side].effects->machine;
  gboolean is_past_end = node->has_ended && config->p > node->input.length;

  if (sw_stop_is_pause (config->stop) && search->resume && !is_past_end
      && !(node->has_ended && config->p + config->is_on_key > node->input.length))
    sw_config_resume (config);
  if (config->stop != SW_STOP_NONE)
    return;
  if (config->cs == machine->error || config->cs == SW_NONE)
    config->stop = SW_STOP_ERROR;
  else if (config->p < 0 || is_past_end)
    config->stop = SW_STOP_OUTSIDE;
  else if (search->no_eof && node->has_ended && config->p == node->input.length
           && !machine->states[config->cs].is_transient)
    config->stop = SW_STOP_END;
  else if (config->p < node->floor)
    sw_search_note_gap (search, node->input.length);
}

static void
count_step (SwSearch *search, const SwSearchNode *node, gboolean is_extra)
{
  search->n_extra_steps += is_extra;
  if (++search->n_steps % STEPS_BETWEEN_CHECKS != 0)
    return;
  search->outcome.is_cancelled = g_cancellable_is_cancelled (search->effort.cancellable);
  search->outcome.is_cut_off = sw_interner_get_size (&search->exact_signatures)
                                   + sw_interner_get_size (&search->abstract_signatures)
                               > MAX_WORDS_SIZE;
  if (search->outcome.is_cancelled || search->outcome.is_cut_off)
    {
      sw_search_note_gap (search, node->input.length);
      search->is_stopped = TRUE;
    }
}

/* Takes the step with the answers that are next to be tried. */
static const SwStep *
try_step (SwSearchTries *tries, const SwSearchNode *before, const SwKey *key, SwSearchNode *after)
{
  SwSearch *search = tries->search;
  SwStepper *stepper = search->sides[tries->side].stepper;
  const SwStep *step;

  for (gboolean has_ended = before->has_ended;; has_ended = TRUE)
    {
      sw_search_node_copy (after, before);
      after->has_ended = has_ended;
      tries->node = after;
      tries->enumerator.n_asked = 0;
      tries->needs_pe = FALSE;
      sw_stepper_set_answers (stepper, sw_search_tries_answer, tries);
      sw_stepper_set_pe (stepper, has_ended ? (gint64) after->input.length : SW_NO_OFFSET);
      step = sw_stepper_step (stepper, &after->configs[tries->side], key);
      stepper->aborts.length = 0;
      if (!tries->needs_pe)
        return step;
      /* It moves to the end of the input. Only the input that ends right here is tried. */
      sw_search_note_gap (search, after->input.length + 1);
    }
}

static void step_side (SwSearch *search, const SwSearchNode *node, guint side, InEdge in);

/* If the other side can step next, it does so at once: no cycle passes through such a node, so it
 * need not be looked up. */
static void
proceed (SwSearch *search, SwSearchNode *node, InEdge in)
{
  guint side;

  for (side = 0; side < search->n_sides; side++)
    check_stop (search, node, side);
  side = find_side_to_step (search, node);
  if (side == SW_NONE || side == in.side)
    visit (search, node, in);
  else
    step_side (search, node, side, in);
}

/* Whether a lexer's action went by its token's text or length, which no signature need have. */
static gboolean
has_used_text (const SwSearchTries *tries, const SwStep *step)
{
  for (guint32 i = 0;
       i < step->n_events && tries->search->sides[tries->side].effects->lexer != NULL; i++)
    if (step->events[i].kind == SW_EVENT_KNOWN)
      return TRUE;
  return tries->has_read_text;
}

static void
step_with_each_answer (SwSearch *search, const SwSearchNode *before, const SwKey *key, InEdge in)
{
  SwSearchTries tries = { .search = search, .side = in.side };
  g_auto (SwSearchNode) after = { 0 };

  do
    {
      const SwStep *step = try_step (&tries, before, key, &after);

      count_step (search, &after, in.is_extra);
      /* Such a step needs an input other than the symbolic one, or an answer that is not tried. */
      if (step->has_moved || step->choice != SW_NONE || after.configs[in.side].has_own_end
          || after.configs[in.side].put_back != NULL)
        {
          sw_search_note_gap (search, after.input.length);
          search->outcome.has_guessed = TRUE;
          continue;
        }
      if (has_used_text (&tries, step))
        sw_search_note_gap (search, after.input.length);
      in.edge.old_answer = before->input.answer;
      in.edge.new_answer = after.input.answer;
      in.edge.fails = key && step->edge == SW_NONE;
      if (search->visitor->stepped)
        in.edge.label = search->visitor->stepped (&after, in.side, step, search->data);
      proceed (search, &after, in);
    }
  while (!search->is_stopped && sw_search_tries_advance (&tries));
  sw_answer_enumerator_clear (&tries.enumerator);
}

static void
step_side (SwSearch *search, const SwSearchNode *node, guint side, InEdge in)
{
  const SwConfig *config = &node->configs[side];
  SwSearchNode narrowed = *node; /* borrows the configurations */
  guint32 position = (guint32) config->p;
  SwList parts;
  guint32 set;

  in.side = side;
  if (position == node->input.length)
    {
      step_with_each_answer (search, node, NULL, in);
      return;
    }

  set = sw_symbolic_input_get (&search->store, node->input, position);
  parts = sw_symbols_split (search->store.sets, set, side, config->cs);
  in.edge.distance = node->input.length - position;
  for (guint32 i = 0; i < parts.length && !search->is_stopped; i++)
    {
      SwKey key = sw_symbols_pick (search->store.sets, parts.items[i], side);

      if (parts.items[i] != set)
        narrowed.input =
            sw_symbolic_input_replace (&search->store, node->input, position, parts.items[i]);
      in.edge.set = parts.items[i];
      step_with_each_answer (search, &narrowed, &key, in);
    }
}

static InEdge
begin_edge (guint32 number, gboolean is_extra)
{
  return (InEdge){ { .from = number, .set = SW_NONE, .label = SW_NONE }, SW_NONE, is_extra };
}

static void
link_to (SwSearch *search, SwSearchEdge edge, guint32 to, gboolean is_exact)
{
  edge.to = to;
  edge.is_exact = is_exact;
  if (search->visitor->linked && edge.from != SW_NONE)
    search->visitor->linked (&edge, search->data);
}

/* If the node is on the depth-first path already, stops its side as stuck. */
static gboolean
stop_cycle (SwSearch *search, SwSearchNode *node, guint32 number, guint side)
{
  g_auto (SwIndices) states = { 0 };
  guint32 first = 0;

  while (first < search->path.length && search->path.items[first].number != number)
    first++;
  if (first == search->path.length || side == SW_NONE)
    return FALSE;

  for (guint32 i = first; i < search->path.length; i++)
    sw_vector_push (&states, search->path.items[i].configs[side].cs);
  if (search->visitor->is_stuck)
    search->visitor->is_stuck (node, side, &states, search->data);
  node->configs[side].stop = SW_STOP_CYCLE;
  return TRUE;
}

static void
expand (SwSearch *search, SwSearchNode *node, guint32 number, gboolean is_extra)
{
  guint side = find_side_to_step (search, node);
  gboolean is_last = sw_search_has_stopped (search, node);

  if (search->visitor->arrived)
    search->visitor->arrived (node, is_last, search->data);
  if (is_last || search->is_stopped)
    return;

  if (side != SW_NONE)
    {
      sw_vector_push (&search->path, (SwPathNode){ number, node->configs });
      step_side (search, node, side, begin_edge (number, is_extra));
      search->path.length--;
      return;
    }

  sw_vector_push (&search->next, (SwQueuedNode){ .number = number, .is_extra = is_extra });
  sw_search_node_copy (&sw_vector_last (&search->next).node, node);
  node->has_ended = TRUE;
  proceed (search, node, begin_edge (number, is_extra));
}

/* Returns an index of search->numbers. */
static guint32
find_exact_signature (SwSearch *search, SwSearchNode *node)
{
  guint32 exact_signature = sw_search_intern_exact_signature (search, node);

  if (exact_signature == search->numbers.length)
    sw_vector_push (&search->numbers, SW_NONE);
  return exact_signature;
}

/* Whether calls were made on top of the lower stack, and nothing of it was popped. */
static gboolean
has_grown_from (const SwStack *stack, const SwStack *lower)
{
  while (stack && stack->below != lower)
    stack = stack->below;
  return stack != NULL;
}

/* Left recursion: if the node equals one on the path but for more calls, stops its side as stuck.
 */
static gboolean
stop_recursion (SwSearch *search, SwSearchNode *node)
{
  guint side = search->path.length > 0 ? find_side_to_step (search, node) : SW_NONE;

  for (guint32 i = 0; side != SW_NONE && i < search->path.length; i++)
    {
      const SwConfig *config = &node->configs[side];
      const SwConfig *earlier = &search->path.items[i].configs[side];
      guint32 number = search->path.items[i].number;
      SwSearchNode unwound; /* borrows the configurations */
      guint32 exact_signature;

      if (earlier->cs != config->cs || earlier->p != config->p
          || !has_grown_from (config->stack, earlier->stack))
        continue;
      unwound = *node;
      unwound.configs[side].stack = earlier->stack;
      exact_signature = find_exact_signature (search, &unwound);
      if (search->numbers.items[exact_signature] == number)
        return stop_cycle (search, node, number, side);
    }
  return FALSE;
}

/* Looks a node up, and expands it if it is new and its bucket has room. It may change the node. */
static void
visit (SwSearch *search, SwSearchNode *node, InEdge in)
{
  guint32 exact_signature;
  guint32 number;
  guint32 abstract_signature;
  gboolean is_large;
  SwSearchBucket *bucket;

  if (search->path.length >= MAX_PATH_LENGTH)
    {
      sw_search_note_gap (search, node->input.length);
      return;
    }

  if (stop_recursion (search, node))
    {
      visit (search, node, in);
      return;
    }

  exact_signature = find_exact_signature (search, node);
  number = search->numbers.items[exact_signature];
  if (number != SW_NONE)
    {
      if (stop_cycle (search, node, number, find_side_to_step (search, node)))
        visit (search, node, in);
      else
        link_to (search, in.edge, number, TRUE);
      return;
    }

  is_large = search->words.length > MAX_EXTRA_WORDS;
  abstract_signature = sw_search_intern_abstract_signature (search, node);
  if (abstract_signature == search->buckets.length)
    sw_vector_push (&search->buckets, (SwSearchBucket){ search->n_nodes, 0 });
  bucket = &search->buckets.items[abstract_signature];
  if (bucket->count > 0
      && (is_large || bucket->count >= search->effort.width
          || search->n_extra_steps >= search->effort.budget))
    {
      sw_search_note_gap (search, node->input.length);
      link_to (search, in.edge, bucket->first, FALSE);
      return;
    }

  g_assert (bucket->count > 0 || bucket->first == search->n_nodes);
  number = search->numbers.items[exact_signature] = search->n_nodes++;
  link_to (search, in.edge, number, TRUE);
  expand (search, node, number, bucket->count++ > 0);
}

static void
extend (SwSearch *search, SwQueuedNode *queued)
{
  SwSearchNode *node = &queued->node;
  InEdge in = begin_edge (queued->number, queued->is_extra);

  if (queued->is_extra && search->n_extra_steps >= 2 * search->effort.budget)
    {
      sw_search_note_gap (search, node->input.length + 1);
      return;
    }
  node->input = sw_symbolic_input_extend (&search->store, node->input, SW_ALL_SYMBOLS);
  if (search->visitor->extended)
    search->visitor->extended (node, search->data);
  in.edge.extends = TRUE;
  count_step (search, node, queued->is_extra);
  proceed (search, node, in);
}

static void
forget_run (SwSearch *search)
{
  sw_interner_clear (&search->exact_signatures);
  sw_interner_clear (&search->abstract_signatures);
  sw_vector_clear (&search->numbers);
  sw_vector_clear (&search->buckets);
  sw_vector_clear (&search->next);
  sw_vector_clear (&search->path);
  sw_vector_clear (&search->words);
  sw_vector_clear (&search->recent);
  sw_vector_clear (&search->unshared);
  search->n_nodes = 0;
  search->n_steps = search->n_extra_steps = 0;
  search->is_stopped = FALSE;
}

SwSearchOutcome
sw_search_run (SwSearch *search, const SwSearchNode *starts, guint n_starts, SwSearchEffort effort,
               const SwSearchVisitor *visitor, gpointer data)
{
  g_auto (SwSearchNode) node = { 0 };
  SwSearchQueue level = { 0 };

  g_assert (search->n_nodes == 0); /* a visitor must not start a search of its own here */
  search->visitor = visitor;
  search->data = data;
  search->effort = effort;
  search->outcome = (SwSearchOutcome){ .first_gap = G_MAXUINT32 };

  for (guint i = 0; i < n_starts && !search->is_stopped; i++)
    {
      sw_search_node_copy (&node, &starts[i]);
      node.origin = i;
      for (guint side = 0; side < search->n_sides; side++)
        {
          SwEvaluator *evaluator = search->sides[side].stepper->evaluator;

          if (evaluator != NULL && node.configs[side].variables == NULL)
            node.configs[side].variables = sw_evaluator_start (evaluator);
          check_stop (search, &node, side);
        }
      visit (search, &node, begin_edge (SW_NONE, FALSE));
    }
  while (search->next.length > 0)
    {
      SwSearchQueue emptied = level;

      level = search->next;
      search->next = emptied;
      for (guint32 i = 0; i < level.length; i++)
        {
          if (!search->is_stopped)
            extend (search, &level.items[i]);
          sw_search_node_clear (&level.items[i].node);
        }
      level.length = 0;
    }
  sw_vector_clear (&level);
  forget_run (search);
  return search->outcome;
}
