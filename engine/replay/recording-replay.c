/* A recorded step is complete once the next position is known. The stepper then takes it with the
 * answers that explain it best, and a turn makes up for what no answer explains. */
#include "engine/replay/recording-replay.h"

#include "engine/base/vector.h"
#include "engine/input/key-store.h"
#include "engine/run/script.h"
#include "engine/run/step/step-private.h"

#define MAX_TRIES 4096
#define PERFECT 7
#define N_PLAIN_STEPS (1 << 15)

typedef struct
{
  SwRecordTag tag;
  guint32 state;
} Jump;

/* Where a state goes on a key, if nothing else happens that a later step could depend on. */
typedef struct
{
  guint32 source; /* the state plus 1 */
  guint32 target; /* or SW_NONE */
} PlainStep;

struct SwPlayback
{
  SwEffects *effects;
  const SwMachine *machine;
  SwStepper *stepper;
  SwScript *script;
  SwConfig config;
  gint64 max_offset;
  gboolean is_full;
  SwKeyStore input;
  PlainStep plain_steps[N_PLAIN_STEPS]; /* a cache */

  gboolean has_entered;
  gboolean is_in_call;
  gboolean records_leaving; /* the call would end with an event if an action's return or goto ran */
  gint64 shift;             /* from the program's p to an offset */
  gint64 first_p;
  gint64 pe;
  gint64 read_end; /* the offset after the last key that a step has read */

  /* The step under way. */
  gboolean is_pending;
  gboolean is_eof;
  SwKey key;
  SwIndices values;
  SW_VECTOR (Jump) jumps;

  /* Where it ended, and the best explanation so far. */
  gboolean has_end;
  gboolean leaves; /* by the host's own code, as far as is known */
  gint64 end_p;
  guint32 end_cs;
  guint n_tries;
  int best_score;
  SwConfig best;
  gboolean best_leaves_openly;
  SW_VECTOR (gint64) best_answers;
};

SwPlayback *
sw_playback_new (SwEffects *effects, const SwLimits *limits)
{
  SwPlayback *replay = g_new0 (SwPlayback, 1);

  replay->effects = effects;
  replay->machine = effects->machine;
  replay->stepper = sw_stepper_new (effects, limits);
  replay->script = sw_script_new ();
  replay->script->is_recording = TRUE;
  replay->script->start = effects->machine->start;
  return replay;
}

void
sw_playback_free (SwPlayback *replay)
{
  sw_stepper_free (replay->stepper);
  sw_script_unref (replay->script);
  sw_config_clear (&replay->config);
  sw_config_clear (&replay->best);
  sw_key_store_clear (&replay->input);
  sw_vector_clear (&replay->values);
  sw_vector_clear (&replay->jumps);
  sw_vector_clear (&replay->best_answers);
  g_free (replay);
}

void
sw_playback_set_max_offset (SwPlayback *replay, gint64 max_offset)
{
  replay->max_offset = max_offset;
}

static gboolean
find_offset (SwPlayback *replay, gint64 p, gint64 *offset)
{
  *offset = (gint64) ((guint64) p + (guint64) replay->shift);
  if (*offset < -1 || *offset > replay->max_offset)
    return FALSE;
  replay->is_full |= *offset > SW_KEY_STORE_MAX;
  return !replay->is_full;
}

gboolean
sw_playback_is_full (const SwPlayback *replay)
{
  return replay->is_full;
}

gboolean
sw_playback_store_key (SwPlayback *replay, gint64 p, SwKey key)
{
  gint64 offset;

  if (!find_offset (replay, p, &offset) || offset < 0)
    return FALSE;
  if (offset >= replay->read_end || sw_key_store_get (&replay->input, offset) == 0)
    sw_key_store_set (&replay->input, offset, key);
  return TRUE;
}

static void
begin_buffer (SwPlayback *replay, gint64 p, gint64 offset)
{
  GArray *boundaries = replay->script->boundaries;

  replay->shift = (gint64) ((guint64) offset - (guint64) p);
  if (offset > (boundaries->len > 0 ? g_array_index (boundaries, gint64, boundaries->len - 1) : 0))
    g_array_append_val (boundaries, offset);
}

/* Where a step finds another key than an earlier one read there, the program has put new input in
 * the place of the old. That goes after all that has been read, so that each step keeps its key. */
static gboolean
read_key (SwPlayback *replay, gint64 p, SwKey key, gint64 *offset)
{
  SwKey earlier =
      *offset >= 0 && *offset < replay->read_end ? sw_key_store_get (&replay->input, *offset) : 0;

  if (earlier != 0 && earlier != key)
    begin_buffer (replay, p, *offset = replay->read_end);
  if (!sw_playback_store_key (replay, p, key))
    return FALSE;
  replay->read_end = MAX (replay->read_end, *offset + 1);
  return TRUE;
}

static guint
guess (guint32 choice, guint index, gint64 *value, gpointer user_data)
{
  const SwPlayback *replay = user_data;
  const SwChoice *choices = replay->effects->choices;
  guint n_earlier = 0;

  if (choices[choice].kind == SW_CHOICE_STATE)
    {
      *value = index < replay->jumps.length ? replay->jumps.items[index].state : replay->end_cs;
      return replay->jumps.length + 1;
    }
  if (choices[choice].kind != SW_CHOICE_CONDITION)
    return sw_guess_toward (replay->effects, replay->end_p, replay->end_cs, choice, index, value);
  for (guint32 i = 0; i < replay->stepper->step.n_events; i++)
    n_earlier += replay->stepper->events[i].kind == SW_EVENT_ANSWER
                 && choices[replay->stepper->events[i].index].kind == SW_CHOICE_CONDITION;
  if (n_earlier >= replay->values.length)
    return 0;
  *value = replay->values.items[n_earlier];
  return 1;
}

/* A host's own write to cs is an fnext to the stepper, and is not recorded. */
static gboolean
has_same_jumps (const SwPlayback *replay, const SwStep *step)
{
  guint32 n_same = 0;

  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    if (event->kind >= SW_EVENT_NEXT && event->kind <= SW_EVENT_BREAK)
      {
        const Jump *jump = n_same < replay->jumps.length ? &replay->jumps.items[n_same] : NULL;

        if (jump != NULL && jump->tag - SW_RECORD_NEXT == event->kind - SW_EVENT_NEXT
            && jump->state == event->to)
          n_same++;
        else if (event->kind != SW_EVENT_NEXT)
          return FALSE;
      }
  return n_same == replay->jumps.length;
}

/* Whether it leaves by a return or goto in the action's own text, where the recorder sees it. */
static gboolean
leaves_openly (const SwMachine *machine, const SwStep *step)
{
  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    if (event->kind == SW_EVENT_LEAVE && event->effect != NULL
        && sw_span_contains (machine->actions[event->index].span, event->effect->span))
      {
        g_autofree char *text = sw_span_dup_text (event->effect->span);

        return g_regex_match_simple ("^(?:return|goto)\\b", text, G_REGEX_RAW, 0);
      }
  return FALSE;
}

static gboolean
weigh (const SwStep *step, const SwConfig *after, gpointer user_data)
{
  SwPlayback *replay = user_data;
  gboolean leaves_right = (after->stop == SW_STOP_LEAVE) == replay->leaves;
  gboolean ends_right =
      leaves_right
      && (!replay->has_end || (after->p == replay->end_p && after->cs == replay->end_cs));
  int score = step->choice != SW_NONE
                  ? -1
                  : 4 * has_same_jumps (replay, step) + 2 * leaves_right + ends_right;

  if (score > replay->best_score)
    {
      replay->best_score = score;
      sw_config_copy (&replay->best, after);
      replay->best_leaves_openly = !replay->has_end && leaves_openly (replay->machine, step);
      replay->best_answers.length = 0;
      for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
        if (event->kind == SW_EVENT_ANSWER)
          sw_vector_push (&replay->best_answers, event->from);
    }
  return ++replay->n_tries < MAX_TRIES && score < PERFECT;
}

/* FALSE if the step is not known well enough to be taken. */
static gboolean
complete_step (SwPlayback *replay)
{
  const SwKey *key = replay->is_eof ? NULL : &replay->key;

  replay->is_pending = FALSE;
  replay->config.stop = SW_STOP_NONE;
  if (!replay->effects->may_ask)
    {
      const SwStep *step = sw_stepper_step (replay->stepper, &replay->config, key);

      replay->best_leaves_openly = !replay->has_end && leaves_openly (replay->machine, step);
    }
  else
    {
      replay->n_tries = 0;
      replay->best_score = -1;
      sw_stepper_try_guesses (replay->stepper, &replay->config, key, guess, weigh, replay);
      if (replay->best_score < 0
          || (!replay->has_end && replay->best_score < PERFECT && replay->n_tries > 1))
        return FALSE;
      sw_config_copy (&replay->config, &replay->best);
      for (guint32 i = 0; i < replay->best_answers.length; i++)
        sw_script_add_answer (replay->script, replay->best_answers.items[i]);
    }
  replay->script->n_steps++;
  return TRUE;
}

/* A call with no end left by a return that the recorder did not see, or by an exception, or
 * crashed. */
static void
abandon_call (SwPlayback *replay)
{
  gboolean was_pending = replay->is_pending;

  replay->has_end = FALSE;
  replay->leaves = TRUE;
  replay->end_p = replay->config.p;
  replay->end_cs = replay->config.cs;
  if (was_pending)
    complete_step (replay);
  if (was_pending && replay->config.stop == SW_STOP_LEAVE
      && !(replay->records_leaving && replay->best_leaves_openly))
    replay->is_in_call = FALSE;
}

static void
turn (SwPlayback *replay, gint64 p, guint32 cs, gboolean is_eof)
{
  GArray *turns = replay->script->turns;
  SwTurn next = { replay->script->n_steps, p, cs, is_eof };

  if (p == replay->config.p && cs == replay->config.cs && !is_eof)
    return;
  if (turns->len > 0 && g_array_index (turns, SwTurn, turns->len - 1).position == next.position)
    g_array_set_size (turns, turns->len - 1);
  g_array_append_val (turns, next);
  replay->config.p = p;
  replay->config.cs = cs;
}

gboolean
sw_playback_enter (SwPlayback *replay, guint64 cs, gint64 p, gint64 pe, gboolean records_leaving)
{
  gint64 last_p;

  if (cs >= replay->machine->n_states)
    return FALSE;
  if (!replay->has_entered)
    {
      replay->script->start = (guint32) cs;
      sw_config_init (&replay->config, (guint32) cs);
    }
  abandon_call (replay);
  /* A call that stopped early may be followed by one on the rest of the same buffer. */
  last_p = (gint64) ((guint64) replay->config.p - (guint64) replay->shift);
  if (!replay->has_entered || pe != replay->pe
      || (p != last_p && (last_p >= pe || p <= replay->first_p)))
    begin_buffer (replay, p, replay->config.p);
  replay->has_entered = replay->is_in_call = TRUE;
  replay->records_leaving = records_leaving;
  replay->first_p = p;
  replay->pe = pe;
  return TRUE;
}

/* A jump at the end of the file goes straight on to its target's EOF actions, in the same step. */
static gboolean
goes_on_at_eof (const SwPlayback *replay, gint64 offset)
{
  return replay->is_pending && replay->is_eof && offset == replay->config.p
         && replay->machine->states[replay->config.cs].eof_target == SW_NONE;
}

gboolean
sw_playback_arrive (SwPlayback *replay, SwRecordTag tag, gint64 p, guint64 cs, SwKey key)
{
  gboolean ends_call = (SW_TAGS_THAT_END >> tag & 1) != 0;
  gint64 offset;

  if (!find_offset (replay, p, &offset) || cs >= replay->machine->n_states
      || (!ends_call && cs == replay->machine->error))
    return FALSE;
  if (tag == SW_RECORD_EOF && goes_on_at_eof (replay, offset))
    return TRUE;
  replay->has_end = TRUE;
  replay->leaves = tag == SW_RECORD_LEAVE;
  replay->end_p = offset;
  replay->end_cs = (guint32) cs;
  if ((replay->is_pending && !complete_step (replay))
      || (tag == SW_RECORD_STEP && !read_key (replay, p, key, &offset)))
    return FALSE;
  if (tag != SW_RECORD_STEP && p <= replay->pe)
    sw_key_store_extend (&replay->input, offset);
  turn (replay, offset, (guint32) cs, tag == SW_RECORD_EOF);
  replay->is_in_call = replay->is_pending = !ends_call;
  replay->is_eof = tag == SW_RECORD_EOF;
  replay->key = key;
  replay->values.length = replay->jumps.length = 0;
  return TRUE;
}

static gboolean
is_plain_list (const SwEffects *effects, guint32 index)
{
  SwList list = effects->machine->lists[index];

  for (const guint32 *item = list.items; item < list.items + list.length; item++)
    {
      const SwActionEffects *action = &effects->actions[*item];

      if (effects->machine->actions[*item].kind != SW_ACTION_USER)
        return FALSE;
      for (const SwEffect *effect = action->effects; effect < action->effects + action->n_effects;
           effect++)
        if (effect->kind != SW_EFFECT_CAPTURE
            && (effect->kind != SW_EFFECT_SET_MARK || effect->mark < effects->n_steering_marks))
          return FALSE;
    }
  return TRUE;
}

static guint32
find_plain_target (const SwEffects *effects, guint32 cs, guint8 key)
{
  const SwMachine *machine = effects->machine;
  guint32 index = sw_machine_find_conditions (machine, cs, key) == SW_NONE
                      ? sw_machine_find_edge (machine, cs, key, SW_NONE, 0)
                      : SW_NONE;
  const SwEdge *edge = index != SW_NONE ? &machine->edges[index] : NULL;

  return edge != NULL && edge->target != machine->error
                 && is_plain_list (effects, machine->states[cs].from_actions)
                 && is_plain_list (effects, edge->actions)
                 && is_plain_list (effects, machine->states[edge->target].to_actions)
             ? edge->target
             : SW_NONE;
}

/* Counts the steps that each follow the one before, from the pending one, by a plain step. */
static guint
count_plain_steps (SwPlayback *replay, const SwShortStep *steps, guint n_steps)
{
  SwShortStep last = { replay->config.cs, (guint8) replay->key };
  guint count = 0;

  if (!replay->is_pending || replay->is_eof || replay->key != last.key
      || replay->values.length + replay->jumps.length > 0)
    return 0;
  for (; count < n_steps; last = steps[count++])
    {
      PlainStep *plain = &replay->plain_steps[(last.cs * 256 + last.key) % N_PLAIN_STEPS];

      if (G_UNLIKELY (plain->source != last.cs + 1))
        *plain = (PlainStep){ last.cs + 1, find_plain_target (replay->effects, last.cs, last.key) };
      if (plain->target != steps[count].cs || plain->target == SW_NONE)
        break;
    }
  return count;
}

gboolean
sw_playback_walk (SwPlayback *replay, gint64 p, const SwShortStep *steps, guint n_steps)
{
  gint64 first;
  gint64 last;

  if (!find_offset (replay, p, &first) || first < 0
      || !find_offset (replay, (gint64) ((guint64) p + n_steps - 1), &last))
    return FALSE;
  for (guint i = 0; i < n_steps; i++)
    {
      gint64 offset = (gint64) ((guint64) p + i + (guint64) replay->shift);
      guint count = replay->config.p + 1 == offset && offset >= replay->read_end
                        ? count_plain_steps (replay, steps + i, n_steps - i)
                        : 0;

      for (guint j = 0; j < count; j++)
        sw_key_store_set (&replay->input, offset + j, steps[i + j].key);
      i += count;
      if (count > 0)
        {
          replay->read_end = offset + count;
          replay->script->n_steps += count;
          replay->config.p += count;
          replay->config.cs = steps[i - 1].cs;
          replay->key = steps[i - 1].key;
        }
      if (i < n_steps
          && !sw_playback_arrive (replay, SW_RECORD_STEP, (gint64) ((guint64) p + i), steps[i].cs,
                                  steps[i].key))
        return FALSE;
    }
  return TRUE;
}

gboolean
sw_playback_note (SwPlayback *replay, SwRecordTag tag, guint64 state)
{
  if (tag == SW_RECORD_LEAVE_UNSEEN || tag == SW_RECORD_RAISE)
    {
      abandon_call (replay);
      replay->is_in_call = tag == SW_RECORD_RAISE;
    }
  else if (tag == SW_RECORD_FALSE || tag == SW_RECORD_TRUE)
    sw_vector_push (&replay->values, tag == SW_RECORD_TRUE);
  else
    sw_vector_push (&replay->jumps, (Jump){ tag, (guint32) state });
  return state < replay->machine->n_states;
}

gboolean
sw_playback_finish (SwPlayback *replay, SwRecording *recording)
{
  abandon_call (replay);
  recording->script = sw_script_ref (replay->script);
  recording->input = sw_key_store_steal_input (&replay->input, replay->machine);
  return !replay->is_in_call;
}
