/* The fast way through an input. It knows nothing of what a step does: the first time that a state
 * meets a class of bytes, it has the stepper take that step on made-up offsets, and notes in a
 * table what became of them. Whatever the table cannot express is left to the stepper. */
#include "engine/base/interner.h"
#include "engine/run/run-private.h"
#include "engine/run/step-private.h"

#include <string.h>

#define MAX_TABLE_ENTRIES (1 << 28)
#define MAX_EXTRAS 4

/* An entry of the table is the next state's row, or one of these, or a recipe below them. */
#define ENTRY_UNKNOWN 0
#define ENTRY_SLOW (-1)
#define ENTRY_DEPENDS (-2) /* on act, or on the top of the stack: see Special */
#define ENTRY_FIRST_RECIPE (-3)
#define SPECIAL_BITS 12

/* Each made-up offset is its variable's number, shifted far beyond any constant. */
enum
{
  VARIABLE_NONE,
  VARIABLE_P,
  VARIABLE_TS,
  VARIABLE_TE,
  VARIABLE_FIRST_MARK,
};
#define SHIFT 40
#define MADE_UP(variable) ((gint64) (variable) << SHIFT)
#define MAX_MARKS (1 << 20)

/* A variable's new value is (old & keep) + (p & from_p) + constant, which takes no branch. */
typedef struct
{
  gint64 keep;
  gint64 from_p;
  gint64 constant;
} Formula;

typedef struct
{
  Formula ts;
  Formula te;
  Formula act;
  gint64 p_offset;
  guint32 p_variable;
  gint32 row;
  guint32 has_extras;
  guint32 pops;
  guint32 pushed; /* a state, or SW_NONE */
  guint32 unused; /* leaves no padding to be hashed */
  guint32 n_marks;
  guint32 n_choices;
  guint32 marks[MAX_EXTRAS];
  guint32 choices[MAX_EXTRAS];
  Formula mark_formulas[MAX_EXTRAS];
} Recipe;

/* An entry that holds for one act and one state on top of the stack. */
typedef struct
{
  gint32 cell; /* of the table */
  guint32 act;
  guint32 top;
  gint32 entry;
} Special;

struct SwSprinter
{
  SwStepper *stepper;
  guint8 classes[256];
  guint32 width;
  gint32 *table; /* state s has the row (s + 1) * width; NULL if the machine is too large */
  Special specials[1 << SPECIAL_BITS]; /* a cache, by hash */
  SW_VECTOR (Recipe) recipes;
  SwInterner numbers; /* of the recipes */
  gboolean met_unsettled;
};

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

static SwSprinter *
sprinter_new (SwRun *run)
{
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
  if (machine->n_states < MAX_TABLE_ENTRIES / sprinter->width
      && run->setup.effects->n_marks < MAX_MARKS)
    sprinter->table = g_try_new0 (gint32, ((gsize) machine->n_states + 1) * sprinter->width);

  sprinter->stepper = sw_stepper_new (run->setup.effects, run->setup.limits);
  sprinter->stepper->pe = run->stepper->pe;
  sprinter->stepper->all_marks = run->stepper->all_marks;
  if (run->setup.script == NULL)
    sw_stepper_set_answers (sprinter->stepper, answer_if_settled, run);
  return sprinter;
}

void
sw_sprinter_free (SwSprinter *sprinter)
{
  if (sprinter == NULL)
    return;
  sw_stepper_free (sprinter->stepper);
  g_free (sprinter->table);
  sw_vector_clear (&sprinter->recipes);
  sw_interner_clear (&sprinter->numbers);
  g_free (sprinter);
}

static guint32
get_variable (gint64 value)
{
  return value < MADE_UP (1) / 2 ? VARIABLE_NONE : (guint32) ((value + MADE_UP (1) / 2) >> SHIFT);
}

static gboolean
find_formula (guint32 variable, gint64 value, Formula *formula)
{
  guint32 source = get_variable (value);

  *formula = (Formula){ source == variable ? -1 : 0, source == VARIABLE_P ? -1 : 0,
                        value - MADE_UP (source) };
  return source <= VARIABLE_P || value == MADE_UP (variable);
}

static gboolean
add_extras (const SwStep *step, const SwConfig *after, Recipe *recipe)
{
  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    if (event->kind == SW_EVENT_ANSWER)
      {
        if (recipe->n_choices == MAX_EXTRAS)
          return FALSE;
        recipe->choices[recipe->n_choices++] = event->index;
      }
    else if (event->kind == SW_EVENT_MARK)
      {
        if (recipe->n_marks == MAX_EXTRAS
            || !find_formula (VARIABLE_FIRST_MARK + event->index, after->marks[event->index],
                              &recipe->mark_formulas[recipe->n_marks]))
          return FALSE;
        recipe->marks[recipe->n_marks++] = event->index;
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
  recipe->has_extras =
      recipe->n_marks + recipe->n_choices + recipe->pops > 0 || recipe->pushed != SW_NONE;
  return TRUE;
}

static gint32
add_recipe (SwSprinter *sprinter, const Recipe *recipe)
{
  guint32 words[sizeof *recipe / sizeof (guint32)];
  guint32 number;

  memcpy (words, recipe, sizeof words);
  number = sw_interner_add (&sprinter->numbers, words, G_N_ELEMENTS (words));
  if (number == sprinter->recipes.length)
    sw_vector_push (&sprinter->recipes, *recipe);
  return ENTRY_FIRST_RECIPE - (gint32) number;
}

/* The entry for a step. An act of SW_NONE stands for any, and a top of SW_NONE for no stack. */
static gint32
try_step (SwRun *run, guint32 state, SwKey key, guint32 act, guint32 top)
{
  SwSprinter *sprinter = run->sprinter;
  g_auto (SwConfig) config = { MADE_UP (VARIABLE_P), MADE_UP (VARIABLE_TS), MADE_UP (VARIABLE_TE),
                               state, .act = act };
  Recipe recipe = { .pushed = SW_NONE };
  const SwStep *step;

  for (guint32 i = run->setup.effects->n_marks; i-- > 0;)
    sw_config_set_mark (&config, i, MADE_UP (VARIABLE_FIRST_MARK + i));
  if (top != SW_NONE)
    sw_config_push (&config, top);
  sprinter->met_unsettled = FALSE;
  step = sw_stepper_step (sprinter->stepper, &config, &key);
  if (step->choice != SW_NONE)
    return sprinter->met_unsettled ? ENTRY_UNKNOWN : ENTRY_SLOW;
  if (config.stop == SW_STOP_BREAK && run->setup.resume && config.cs != run->machine->error)
    config.stop = SW_STOP_NONE;
  if (config.stop != SW_STOP_NONE)
    return ENTRY_DEPENDS;
  if ((run->filter != NULL && run->filter (step, run->filter_data))
      || !find_formula (VARIABLE_TS, config.ts, &recipe.ts)
      || !find_formula (VARIABLE_TE, config.te, &recipe.te) || !add_extras (step, &config, &recipe))
    return ENTRY_SLOW;
  recipe.act = config.act == SW_NONE ? (Formula){ -1, 0, 0 } : (Formula){ 0, 0, config.act };
  recipe.p_variable = get_variable (config.p);
  recipe.p_offset = config.p - MADE_UP (recipe.p_variable);
  recipe.row = (gint32) ((config.cs + 1) * sprinter->width);
  if (config.p == MADE_UP (VARIABLE_P) + 1 && recipe.ts.keep && recipe.te.keep && recipe.act.keep
      && !recipe.has_extras)
    return recipe.row;
  return add_recipe (sprinter, &recipe);
}

static gint32
find_entry (SwRun *run, guint32 state, guint8 byte)
{
  const SwMachine *machine = run->machine;
  SwList from_actions = machine->lists[machine->states[state].from_actions];
  SwKey key = sw_window_key_of_byte (&run->window, byte);

  if (run->window.keys != NULL ? byte == SW_WINDOW_OTHER_KEY
                               : byte > 127 && run->setup.input->encoding == SW_ENCODING_UNKNOWN)
    return ENTRY_SLOW;
  /* These can change which key is read, and in which state. */
  for (guint32 i = 0; i < from_actions.length; i++)
    if (run->setup.effects->actions[from_actions.items[i]].steering != SW_STEERS_NEVER)
      return ENTRY_SLOW;
  /* With no token behind it and no stack, a step that reads act or returns stops the machine. */
  if (try_step (run, state, key, 0, SW_NONE) == ENTRY_DEPENDS)
    return ENTRY_DEPENDS;
  return try_step (run, state, key, SW_NONE, SW_NONE);
}

static inline gint64
apply (const Formula *formula, gint64 old, gint64 p)
{
  return (old & formula->keep) + (p & formula->from_p) + formula->constant;
}

static gint64
get_value (const SwConfig *config, guint32 variable)
{
  if (variable >= VARIABLE_FIRST_MARK)
    return sw_config_get_mark (config, variable - VARIABLE_FIRST_MARK);
  return variable == VARIABLE_TE ? config->te : variable == VARIABLE_TS ? config->ts : 0;
}

static void
apply_extras (SwRun *run, const Recipe *recipe, gint64 p)
{
  SwConfig *config = &run->state.config;

  for (guint32 i = 0; i < recipe->n_marks; i++)
    sw_config_set_mark (
        config, recipe->marks[i],
        apply (&recipe->mark_formulas[i], sw_config_get_mark (config, recipe->marks[i]), p));
  for (guint32 i = 0; i < recipe->n_choices; i++)
    sw_run_count_asking (run, recipe->choices[i]);
  run->state.rests_on_answers |= recipe->n_choices > 0;
  if (recipe->pops)
    sw_config_pop (config);
  if (recipe->pushed != SW_NONE)
    sw_config_push (config, recipe->pushed);
}

static gint32
find_special (SwRun *run, gint32 row, guint8 byte)
{
  SwSprinter *sprinter = run->sprinter;
  const SwConfig *config = &run->state.config;
  gint32 cell = row + sprinter->classes[byte];
  guint32 top = config->stack != NULL ? config->stack->state : SW_NONE;
  guint64 hash = sw_hash_mix ((guint64) top << 32 | (guint32) cell, (guint64) config->act << 20);
  Special *special = &sprinter->specials[hash >> (64 - SPECIAL_BITS)];

  if (G_UNLIKELY (special->cell != cell || special->act != config->act || special->top != top
                  || special->entry == ENTRY_UNKNOWN))
    *special = (Special){ cell, config->act, top,
                          try_step (run, (guint32) row / sprinter->width - 1,
                                    sw_window_key_of_byte (&run->window, byte), config->act, top) };
  return special->entry;
}

/* The stepper takes the window's last key, so that it always takes a run's last step. */
static void
sprint (SwRun *run, gint64 n_steps)
{
  SwSprinter *sprinter = run->sprinter;
  SwRunState *state = &run->state;
  SwConfig *config = &state->config;
  const gint32 *table = sprinter->table;
  const guint8 *classes = sprinter->classes;
  const guint8 *bytes = run->window.bytes;
  const gint64 start = run->window.start;
  const gint64 last = run->window.length - 1;
  gint64 at = config->p - start;
  gint64 row = (gint64) (config->cs + 1) * sprinter->width;
  gint64 spent_at = at + n_steps; /* where the steps would run out if none stalled or jumped */

  for (;;)
    {
      gint64 end = MIN (last, spent_at);
      gint64 entry = 0;
      const Recipe *recipe;
      gint64 next;

      for (; at < end && (entry = (table + classes[bytes[at]])[row]) > 0; at++)
        row = entry;
      if (at >= end)
        break;
      if (G_UNLIKELY (entry == ENTRY_UNKNOWN))
        {
          entry = find_entry (run, (guint32) row / sprinter->width - 1, bytes[at]);
          sprinter->table[row + classes[bytes[at]]] = (gint32) entry;
          if (entry > 0)
            continue;
        }
      if (entry == ENTRY_DEPENDS)
        entry = find_special (run, (gint32) row, bytes[at]);
      if (entry > ENTRY_FIRST_RECIPE)
        break;
      recipe = &sprinter->recipes.items[ENTRY_FIRST_RECIPE - entry];
      next = recipe->p_variable == VARIABLE_P ? start + at : get_value (config, recipe->p_variable);
      if (next == SW_NO_OFFSET
          || (recipe->pushed != SW_NONE && sw_config_get_depth (config) >= run->stepper->max_depth))
        break;
      next += recipe->p_offset - start;
      if (next < 0 || next > last || (next <= at && start + at <= state->highest))
        break;
      if (next <= at)
        {
          state->highest = start + at;
          state->n_stalls = 1;
          state->lowest = MIN (state->lowest, start + next);
        }
      config->ts = apply (&recipe->ts, config->ts, start + at);
      config->te = apply (&recipe->te, config->te, start + at);
      config->act = (guint32) apply (&recipe->act, config->act, 0);
      if (recipe->has_extras)
        apply_extras (run, recipe, start + at);
      spent_at += next - at - 1;
      at = next;
      row = recipe->row;
    }
  state->position += (guint64) (n_steps - (spent_at - at));
  config->p = start + at;
  config->cs = (guint32) row / sprinter->width - 1;
}

void
sw_run_sprint (SwRun *run, guint64 position)
{
  const SwRunState *state = &run->state;
  const SwScript *script = run->setup.script;

  if (run->has_ended || state->config.stop != SW_STOP_NONE
      || state->config.cs == run->machine->error || !sw_window_has (&run->window, state->config.p))
    return;
  /* The stepper takes the steps on either side of a recording's turn, and its last. */
  if (script != NULL && script->is_recording)
    {
      position = MIN (position, MAX (script->n_steps, 1) - 1);
      if (state->script_turn < script->turns->len)
        position =
            MIN (position,
                 MAX (g_array_index (script->turns, SwTurn, state->script_turn).position, 1) - 1);
    }
  if (run->sprinter == NULL)
    run->sprinter = sprinter_new (run);
  if (run->sprinter->table != NULL && position > state->position)
    sprint (run, (gint64) MIN (position - state->position, G_MAXINT32));
}
