#include "engine/run/sprint-table.h"

#include "engine/run/step/step-private.h"

#include <string.h>

#define MAX_CELLS (1 << 24)
/* Each made-up offset is its slot's number, shifted far beyond any constant. */
#define MADE_UP(slot) ((gint64) (slot) << SW_SLOT_SHIFT)
#define MAX_SHIFTED (1 << 20)

static gboolean
answer_if_settled (guint32 choice, const SwConfig *config, gint64 *value, gpointer user_data)
{
  SwRun *run = user_data;
  gboolean is_settled;
  SwReply reply = sw_run_get_reply (run, choice, &is_settled);

  run->sprinter->met_unsettled |= !is_settled;
  *value = reply.value + (reply.kind == SW_REPLY_RELATIVE ? config->p : 0);
  return is_settled && reply.kind != SW_REPLY_OPEN;
}

static void
add_boundaries (const SwWindow *window, SwKey low, SwKey high, guint8 *is_boundary)
{
  SwKey min = window->is_signed ? -128 : 0;

  if (low >= min && low <= min + 255)
    is_boundary[(guint8) low] = TRUE;
  if (high >= min && high < min + 255)
    is_boundary[(guint8) (high + 1)] = TRUE;
}

SwSprinter *
sw_sprinter_new (SwRun *run)
{
  const SwEffects *effects = run->setup.effects;
  const SwMachine *machine = run->machine;
  SwSprinter *sprinter = g_new0 (SwSprinter, 1);
  guint8 is_boundary[256] = { [128] = TRUE, [SW_WINDOW_OTHER_KEY] = TRUE };

  for (const SwState *state = machine->states; state < machine->states + machine->n_states; state++)
    {
      for (guint32 i = 0; i < state->n_transitions; i++)
        add_boundaries (&run->window, state->transitions[i].low, state->transitions[i].high,
                        is_boundary);
      for (guint32 i = 0; i < state->n_guards; i++)
        add_boundaries (&run->window, state->guards[i].low, state->guards[i].high, is_boundary);
    }
  for (guint byte = 1; byte < 256; byte++)
    sprinter->classes[byte] = sprinter->classes[byte - 1] + is_boundary[byte];
  sprinter->width = sprinter->classes[255] + 1U;
  sprinter->n_marks = run->stepper->all_marks ? effects->n_marks : effects->n_steering_marks;
  sprinter->has_stores = machine->n_patterns > 0 || sprinter->n_marks > 0;
  sprinter->slots = g_new0 (gint64, SW_SLOT_FIRST_MARK + sprinter->n_marks);

  sprinter->run = run;
  sprinter->stepper = sw_stepper_new (run->setup.effects, run->setup.limits);
  sprinter->stepper->pe = run->stepper->pe;
  sprinter->stepper->all_marks = run->stepper->all_marks;
  if (run->setup.script == NULL && run->stepper->evaluator == NULL)
    sw_stepper_set_answers (sprinter->stepper, answer_if_settled, run);
  return sprinter;
}

void
sw_sprinter_free (SwSprinter *sprinter)
{
  if (sprinter == NULL)
    return;
  sw_stepper_free (sprinter->stepper);
  sw_vector_clear (&sprinter->cells);
  sw_vector_clear (&sprinter->recipes);
  sw_interner_clear (&sprinter->rows);
  sw_interner_clear (&sprinter->recipe_numbers);
  g_free (sprinter->slots);
  g_free (sprinter);
}

/* Between tokens, act matters only if it is 0. SW_NONE stands for any. */
static guint32
get_known_act (const SwConfig *config)
{
  return config->ts != SW_NO_OFFSET || config->act == 0 ? config->act : SW_NONE;
}

gint32
sw_sprinter_find_row (SwSprinter *sprinter, const SwConfig *config)
{
  const guint32 words[] = { config->cs, get_known_act (config), config->te == config->p };
  guint32 length = sprinter->cells.length;
  guint32 row;

  if (length > MAX_CELLS || sprinter->n_marks + sprinter->run->machine->n_patterns > MAX_SHIFTED)
    return 0;
  row = (sw_interner_add (&sprinter->rows, words, G_N_ELEMENTS (words)) + 1) * sprinter->width;
  if (row >= length)
    {
      sw_vector_resize (&sprinter->cells, row + sprinter->width);
      memset (sprinter->cells.items + length, 0,
              (sprinter->cells.length - length) * sizeof (SwSprintCell));
    }
  return (gint32) row;
}

static const guint32 *
get_row_words (const SwSprinter *sprinter, gint32 row)
{
  guint32 length;

  return sw_interner_get (&sprinter->rows, (guint32) row / sprinter->width - 1, &length);
}

guint32
sw_sprinter_get_state (const SwSprinter *sprinter, gint32 row)
{
  return get_row_words (sprinter, row)[0];
}

static guint32
get_slot (gint64 value)
{
  return value < MADE_UP (1) / 2 ? SW_SLOT_NONE
                                 : (guint32) ((value + MADE_UP (1) / 2) >> SW_SLOT_SHIFT);
}

static gboolean
add_store (SwRecipe *recipe, guint32 slot, gint64 constant)
{
  if (recipe->n_stores == SW_MAX_STORES)
    return FALSE;
  recipe->slots[recipe->n_stores] = slot;
  recipe->constants[recipe->n_stores++] = constant;
  return TRUE;
}

static gboolean
add_offset (SwRecipe *recipe, guint32 slot, gint64 value)
{
  if (value == SW_NO_OFFSET)
    return add_store (recipe, slot, SW_SLOT_UNSET);
  return value == MADE_UP (slot)
         || (get_slot (value) == SW_SLOT_P
             && add_store (recipe, slot, value - MADE_UP (SW_SLOT_P)));
}

/* An action that is to be evaluated is left to the stepper. */
static gboolean
add_events (const SwRun *run, SwRecipe *recipe, const SwStep *step)
{
  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    if ((event->kind == SW_EVENT_ACTION && sw_stepper_evaluates (run->stepper, event->index))
        || (event->kind != SW_EVENT_ANSWER && event->effect != NULL && event->effect->pops))
      return FALSE;
    else if (event->kind == SW_EVENT_ANSWER)
      {
        if (recipe->n_choices == SW_MAX_ASKINGS)
          return FALSE;
        recipe->choices[recipe->n_choices++] = event->index;
      }

    else if (event->kind == SW_EVENT_CALL || event->kind == SW_EVENT_RETURN)
      {
        if (recipe->pushed != SW_NONE)
          return FALSE;
        if (event->kind == SW_EVENT_CALL)
          recipe->pushed = (guint32) event->from;
        else
          recipe->pops = TRUE;
      }
  return TRUE;
}

/* These can change which key is read. */
static gboolean
steers_before_reading (const SwEffects *effects, guint32 state)
{
  SwList actions = effects->machine->lists[effects->machine->states[state].from_actions];

  for (guint32 i = 0; i < actions.length; i++)
    if (effects->actions[actions.items[i]].steering != SW_STEERS_NEVER)
      return TRUE;
  return FALSE;
}

/* Steps until p moves, and notes all but the offsets. FALSE if there is no recipe, for a reason. */
static gboolean
try_steps (SwSprinter *sprinter, SwConfig *config, SwKey key, SwRecipe *recipe, SwCellKind *reason)
{
  const SwRun *run = sprinter->run;
  guint32 act = SW_NONE;

  *reason = SW_CELL_SLOW;
  sprinter->met_unsettled = FALSE;
  for (; config->p == MADE_UP (SW_SLOT_P); recipe->n_steps++)
    {
      guint32 known_act = config->act;
      const SwStep *step;

      if (recipe->n_steps == 2 || steers_before_reading (run->setup.effects, config->cs))
        return FALSE;
      step = sw_stepper_step (sprinter->stepper, config, &key);
      if (config->stop == SW_STOP_BREAK && run->setup.resume && run->stepper->evaluator == NULL
          && config->cs != run->machine->error)
        config->stop = SW_STOP_NONE;
      if (sprinter->met_unsettled)
        *reason = SW_CELL_UNKNOWN;
      else if (config->stop == SW_STOP_EMPTY_STACK)
        *reason = SW_CELL_RETURNS;
      if (step->choice != SW_NONE || config->stop != SW_STOP_NONE || !add_events (run, recipe, step)
          || (run->filter != NULL && run->filter (step, run->filter_data)))
        return FALSE;
      act = config->act != known_act ? config->act : act;
      config->act = get_known_act (config);
    }
  return act == SW_NONE || add_store (recipe, SW_SLOT_ACT, MADE_UP (act));
}

static guint32
add_recipe (SwSprinter *sprinter, const SwRecipe *recipe)
{
  guint32 words[sizeof *recipe / sizeof (guint32)];
  guint32 number;

  memcpy (words, recipe, sizeof words);
  number = sw_interner_add (&sprinter->recipe_numbers, words, G_N_ELEMENTS (words));
  if (number == sprinter->recipes.length)
    sw_vector_push (&sprinter->recipes, *recipe);
  return number;
}

static gboolean
is_quick (const SwSprinter *sprinter, const SwRecipe *recipe)
{
  return recipe->p_slot == SW_SLOT_P && recipe->p_offset == 1 && !recipe->pops
         && recipe->pushed == SW_NONE && recipe->n_choices == 0
         && (sprinter->has_stores ? recipe->n_stores <= SW_QUICK_STORES
                                  : recipe->n_stores == 0 && recipe->n_steps == 1);
}

/* A top of SW_NONE stands for an empty stack. */
static SwSprintCell
make_cell (SwSprinter *sprinter, gint32 row, guint8 byte, guint32 top)
{
  const SwRun *run = sprinter->run;
  const guint32 *words = get_row_words (sprinter, row);
  g_auto (SwConfig)
      config = { MADE_UP (SW_SLOT_P), MADE_UP (SW_SLOT_TS),
                 MADE_UP (words[2] ? SW_SLOT_P : SW_SLOT_TE), words[0], .act = words[1] };
  SwRecipe recipe = { .pushed = SW_NONE };
  SwCellKind reason;
  gboolean fits;

  if (run->window.keys != NULL ? byte == SW_WINDOW_OTHER_KEY
                               : byte > 127 && run->setup.input->encoding == SW_ENCODING_UNKNOWN)
    return (SwSprintCell){ 0, SW_CELL_SLOW };
  for (guint32 i = sprinter->n_marks; i-- > 0;)
    sw_config_set_mark (&config, i, MADE_UP (SW_SLOT_FIRST_MARK + i));
  if (top != SW_NONE)
    sw_config_push (&config, top);
  if (!try_steps (sprinter, &config, sw_window_key_of_byte (&run->window, byte), &recipe, &reason))
    return (SwSprintCell){ 0, reason };

  recipe.p_slot = get_slot (config.p);
  recipe.p_offset = config.p - MADE_UP (recipe.p_slot);
  fits = recipe.p_slot != SW_SLOT_NONE && add_offset (&recipe, SW_SLOT_TS, config.ts)
         && add_offset (&recipe, SW_SLOT_TE, config.te);
  for (guint32 i = 0; fits && i < sprinter->n_marks; i++)
    fits = add_offset (&recipe, SW_SLOT_FIRST_MARK + i, config.marks[i]);
  row = fits ? sw_sprinter_find_row (sprinter, &config) : 0;
  if (row == 0)
    return (SwSprintCell){ 0, SW_CELL_SLOW };
  return (SwSprintCell){ is_quick (sprinter, &recipe) ? row : -row,
                         add_recipe (sprinter, &recipe) };
}

SwSprintCell
sw_sprinter_resolve (SwSprinter *sprinter, gint32 row, guint8 byte)
{
  const SwStack *stack = sprinter->run->state.config.stack;
  guint32 index = (guint32) row + sprinter->classes[byte];
  SwSprintCell cell = sprinter->cells.items[index];
  SwReturnCell *cached;

  if (cell.recipe == SW_CELL_UNKNOWN)
    {
      cell = make_cell (sprinter, row, byte, SW_NONE);
      sprinter->cells.items[index] = cell;
    }
  if (cell.row != 0 || cell.recipe != SW_CELL_RETURNS || stack == NULL)
    return cell;
  cached =
      &sprinter
           ->returns[sw_hash_mix (index, (guint64) stack->state << 32) >> (64 - SW_RETURN_BITS)];
  if (cached->index != index || cached->top != stack->state
      || (cached->cell.row == 0 && cached->cell.recipe == SW_CELL_UNKNOWN))
    *cached = (SwReturnCell){ index, stack->state, make_cell (sprinter, row, byte, stack->state) };
  return cached->cell;
}
