/* The fast way through an input, by the table of sprint-table.h. */
#include "engine/run/sprint-table.h"
#include "engine/run/step/step-private.h"

typedef struct
{
  gint64 at; /* in the window */
  gint32 row;
  gint64 n_steps;
  gint64 last_at; /* where the last step began */
} Place;

static gint64
offset_to_slot (gint64 offset)
{
  return offset == SW_NO_OFFSET ? SW_SLOT_UNSET : offset;
}

static gint64
slot_to_offset (gint64 value)
{
  return value < SW_SLOT_UNSET / 2 ? SW_NO_OFFSET : value;
}

static void
load_slots (SwSprinter *sprinter, const SwConfig *config)
{
  sprinter->slots[SW_SLOT_TS] = offset_to_slot (config->ts);
  sprinter->slots[SW_SLOT_TE] = offset_to_slot (config->te);
  sprinter->slots[SW_SLOT_ACT] = (gint64) config->act << SW_SLOT_SHIFT;
  for (guint32 i = 0; i < sprinter->n_marks; i++)
    sprinter->slots[SW_SLOT_FIRST_MARK + i] = offset_to_slot (sw_config_get_mark (config, i));
}

static void
save_slots (const SwSprinter *sprinter, SwConfig *config)
{
  config->ts = slot_to_offset (sprinter->slots[SW_SLOT_TS]);
  config->te = slot_to_offset (sprinter->slots[SW_SLOT_TE]);
  config->act = (guint32) (sprinter->slots[SW_SLOT_ACT] >> SW_SLOT_SHIFT);
  for (guint32 i = sprinter->n_marks; i-- > 0;)
    sw_config_set_mark (config, i, slot_to_offset (sprinter->slots[SW_SLOT_FIRST_MARK + i]));
}

/* The inner loop, which takes no branch that depends on the input until a cell is not quick. */
static inline void
cross_quick_cells (SwRun *run, Place *place, gint64 end, gboolean has_stores)
{
  const SwSprinter *sprinter = run->sprinter;
  const SwSprintCell *cells = sprinter->cells.items;
  const SwRecipe *recipes = sprinter->recipes.items;
  const guint8 *bytes = run->window.bytes;
  gint64 *slots = sprinter->slots;
  gint64 start = run->window.start;
  gint64 at = place->at;
  gint64 row = place->row;
  gint64 n_steps = 0;

  for (; at < end; at++)
    {
      const SwSprintCell *column = cells + sprinter->classes[bytes[at]];
      const SwRecipe *recipe;

      /* Keeps the compiler from adding the row first, which each next key would wait for. */
      __asm__("" : "+r"(column));
      if (column[row].row <= 0)
        break;
      if (has_stores)
        {
          recipe = &recipes[column[row].recipe];
          slots[recipe->slots[0]] = start + at + recipe->constants[0];
          slots[recipe->slots[1]] = start + at + recipe->constants[1];
          slots[recipe->slots[2]] = start + at + recipe->constants[2];
          n_steps += recipe->n_steps;
        }
      row = column[row].row;
    }
  if (at > place->at)
    *place = (Place){ at, (gint32) row, place->n_steps + (has_stores ? n_steps : at - place->at),
                      at - 1 };
}

/* FALSE, with nothing changed, if the step is for the stepper after all. */
static gboolean
follow_recipe (SwRun *run, Place *place, const SwRecipe *recipe)
{
  SwRunState *state = &run->state;
  gint64 *slots = run->sprinter->slots;
  gint64 p = slots[SW_SLOT_P] = run->window.start + place->at;
  gint64 next = slots[recipe->p_slot] + recipe->p_offset;

  if (!sw_window_has (&run->window, next) || next == p || (next < p && p <= state->highest)
      || (recipe->pushed != SW_NONE
          && sw_config_get_depth (&state->config) >= run->stepper->max_depth))
    return FALSE;
  if (next < p)
    {
      state->highest = p;
      state->n_stalls = 1;
      state->lowest = MIN (state->lowest, next);
    }
  for (guint32 i = 0; i < recipe->n_stores; i++)
    slots[recipe->slots[i]] = p + recipe->constants[i];
  for (guint32 i = 0; i < recipe->n_choices; i++)
    sw_run_count_asking (run, recipe->choices[i]);
  state->rests_on_answers |= recipe->n_choices > 0;
  if (recipe->pops)
    sw_config_pop (&state->config);
  if (recipe->pushed != SW_NONE)
    sw_config_push (&state->config, recipe->pushed);
  place->n_steps += recipe->n_steps;
  place->last_at = place->at;
  place->at = next - run->window.start;
  return TRUE;
}

/* The stepper takes the window's last key, so that it always takes a run's last step. */
static void
sprint (SwRun *run, Place *place, gint64 max_steps)
{
  SwSprinter *sprinter = run->sprinter;
  gint64 end;

  while ((end = MIN (run->window.length - 1, place->at + (max_steps - place->n_steps) / 2))
         > place->at)
    {
      SwSprintCell cell;
      guint8 byte;

      if (sprinter->has_stores)
        cross_quick_cells (run, place, end, TRUE);
      else
        cross_quick_cells (run, place, end, FALSE);
      if (place->at == end)
        continue;
      byte = run->window.bytes[place->at];
      cell = sprinter->cells.items[place->row + sprinter->classes[byte]];
      if (cell.row == 0)
        cell = sw_sprinter_resolve (sprinter, place->row, byte);
      if (cell.row == 0 || !follow_recipe (run, place, &sprinter->recipes.items[cell.recipe]))
        return;
      place->row = ABS (cell.row);
    }
}

void
sw_run_sprint (SwRun *run, guint64 position)
{
  SwRunState *state = &run->state;
  const SwScript *script = run->setup.script;
  Place place;

  if (run->has_ended || state->last_p == state->config.p || state->config.stop != SW_STOP_NONE
      || state->config.has_own_end
      || (run->stepper->evaluator != NULL
          && sw_runtime_has_changed_key (run->setup.effects->runtime, state->config.variables,
                                         state->config.p))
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
  if (position <= state->position)
    return;
  if (run->sprinter == NULL)
    run->sprinter = sw_sprinter_new (run);
  place = (Place){ state->config.p - run->window.start,
                   .row = sw_sprinter_find_row (run->sprinter, &state->config) };
  if (place.row == 0)
    return;
  load_slots (run->sprinter, &state->config);
  sprint (run, &place, (gint64) MIN (position - state->position, G_MAXINT32));
  if (place.n_steps == 0)
    return;
  save_slots (run->sprinter, &state->config);
  state->position += (guint64) place.n_steps;
  state->last_p = run->window.start + place.last_at;
  state->config.p = run->window.start + place.at;
  state->config.cs = sw_sprinter_get_state (run->sprinter, place.row);
}
