/* What each of two runs does in the step where they part, in words. */
#include "engine/base/escape.h"
#include "engine/diff/replay.h"
#include "engine/machine/describe.h"

#include <glib/gi18n-lib.h>

#define MAX_CODE_CHARACTERS 32
#define MAX_ACTIONS 4

/* Code that is too long to quote is known by its line. */
static void
describe_action (GString *out, const SwMachine *machine, guint32 index)
{
  const SwAction *action = &machine->actions[index];

  if (action->name || action->span.end - action->span.start <= MAX_CODE_CHARACTERS)
    sw_describe_action (out, machine, index, 0);
  else
    g_string_append_printf (out, _ ("the action at line %u"),
                            sw_span_get_position (action->span).line);
}

/* The actions of a step, from one of them on if that is not NULL. NULL if there are none. */
static char *
dup_actions (const SwMachine *machine, const SwReplay *run, guint32 step,
             const SwReplayOutput *first)
{
  g_autoptr (GString) names = g_string_new (NULL);
  guint n = 0;

  for (guint32 i = first ? (guint32) (first - run->outputs.items) : 0; i < run->outputs.length; i++)
    if (run->outputs.items[i].step == step && n++ <= MAX_ACTIONS)
      {
        g_string_append (names, n > 1 ? ", " : "");
        if (n > MAX_ACTIONS)
          g_string_append (names, "…");
        else
          describe_action (names, machine, run->outputs.items[i].action);
      }
  return n > 0 ? g_strdup (names->str) : NULL;
}

static char *
dup_key (const SwMachine *machine, SwKey key)
{
  GString *text = g_string_new (NULL);

  sw_describe_key (text, machine, key);
  return g_string_free (text, FALSE);
}

static char *
dup_token (const SwMachine *machine, const SwWitness *witness, const SwReplayStep *step)
{
  const SwPattern *pattern = &machine->patterns[step->pattern - 1];
  gint64 end = CLAMP (step->token[1], 0, witness->length);
  gint64 start = CLAMP (step->token[0], 0, end);
  g_autofree char *text =
      sw_spell_keys (machine, witness->keys + start, (gsize) (end - start)).text;
  g_autoptr (GString) name = g_string_new (NULL);

  sw_describe_pattern (name, pattern->expression, MAX_CODE_CHARACTERS);
  return g_strdup_printf (_ ("matches “%s” as %s"), text, name->str);
}

static char *
dup_move (const SwMachine *machine, const SwWitness *witness, const SwReplayStep *step)
{
  g_autofree char *key = step->is_end ? NULL : dup_key (machine, step->key);

  if (step->pattern != 0)
    return dup_token (machine, witness, step);
  if (step->is_end)
    return g_strdup (step->fails                 ? _ ("fails at the end of the input")
                     : step->p < witness->length ? _ ("stops")
                                                 : _ ("comes to the end of the input"));
  if (machine->reads == SW_READS_EVENTS && step->key > machine->alphabet.max)
    return g_strdup (_ ("has no such event"));
  if (step->edge != SW_NONE && machine->edges[step->edge].is_skip)
    return g_strdup_printf (_ ("skips %s"), key);
  return g_strdup_printf (step->fails ? _ ("fails on %s") : _ ("reads %s"), key);
}

/* NULL if it goes on as the grammar says, or to a state that has no name. */
static char *
dup_control (const SwMachine *machine, const SwReplayStep *step)
{
  const char *target = machine->has.state_names && !step->is_end && !step->fails
                           ? machine->states[step->next].name
                           : sw_machine_find_entry_name (machine, step->jump);

  if (target)
    return g_strdup_printf (step->control == SW_EVENT_CALL ? _ ("calls “%s”") : _ ("goes to “%s”"),
                            target);
  if (step->steerer == SW_NONE || step->jump != SW_NONE)
    return NULL;
  if (step->control == SW_EVENT_MOVE)
    return g_strdup_printf (_ ("goes on at p = %lld"), (long long) step->next_p);
  return g_strdup (step->control == SW_EVENT_RETURN  ? _ ("returns")
                   : step->control == SW_EVENT_ABORT ? _ ("stops the program")
                                                     : _ ("leaves the machine"));
}

/* With names_absence, it says so if no action runs. */
static char *
dup_step (const SwMachine *machine, const SwReplay *run, guint32 index, const SwReplayOutput *first,
          gboolean names_absence)
{
  const SwReplayStep *step = &run->steps.items[index];
  g_autofree char *move = dup_move (machine, run->witness, step);
  g_autofree char *actions = dup_actions (machine, run, index, first);
  g_autofree char *control = dup_control (machine, step);
  g_autoptr (GString) text = g_string_new (move);

  if (actions || names_absence)
    {
      g_string_append (text, ", ");
      if (actions)
        g_string_append_printf (text, _ ("runs %s"), actions);
      else
        g_string_append (text, _ ("runs no action"));
    }
  if (control)
    g_string_append_printf (text, ", %s", control);
  return sw_printable (text->str, -1);
}

/* Where the step has too many actions to name, they are named from the first that differs. */
static const SwReplayOutput *
find_first_to_name (const SwReplay *run, const SwReplayOutput *output)
{
  return output && output - run->outputs.items >= MAX_ACTIONS - 1
                 && output[1 - MAX_ACTIONS].step == output->step
             ? output
             : NULL;
}

void
sw_diff_describe_runs (const SwDiffPair *pair, const SwReplay runs[2], const SwParting *parting,
                       SwChange *change)
{
  for (guint side = 0; side < 2; side++)
    {
      const SwReplay *run = &runs[side];
      const SwReplayStep *last = &run->steps.items[parting->steps[side]];
      SwChangeRun *told = &change->runs[side];

      told->step = dup_step (pair->machines[side], run, parting->steps[side],
                             find_first_to_name (run, parting->outputs[side]),
                             change->kind == SW_CHANGE_ACTIONS);
      /* A scanner may have gone back on the other side. */
      if (last->pattern == 0 && !last->is_end && last->p != parting->p
          && runs[1 - side].steps.items[parting->steps[1 - side]].pattern != 0)
        {
          g_autofree char *step = told->step;

          told->step = g_strdup_printf (_ ("at p = %lld it %s"), (long long) last->p, step);
        }
      for (guint32 i = 0; i < run->steps.length && !told->recovery; i++)
        if (run->steps.items[i].recovers)
          {
            g_autofree char *step = dup_step (pair->machines[side], run, i, NULL, FALSE);

            told->recovery =
                g_strdup_printf (_ ("at p = %lld it %s"), (long long) run->steps.items[i].p, step);
            told->recovers_in_step = i == parting->steps[side];
          }
    }
}
