/* A best-first search for the answers that take a run through every line of a log. It expands the
 * node that has passed the most lines, and among those the one with the fewest steps since.
 *
 * engine/search would not do. It looks for an input, breadth first, and abstracts from positions.
 * Here the input is given and long, positions must match exactly, and only answers are unknown. */
#include "engine/replay/log.h"

#include "engine/base/compare.h"
#include "engine/input/input-private.h"
#include "engine/replay/answer-tree.h"
#include "engine/replay/lexer-log.h"
#include "engine/replay/log-lines.h"
#include "engine/run/step/step-private.h"
#include "engine/run/transcript.h"

#include <glib/gi18n-lib.h>

/* A run that has left a line this far behind does not come back to it. */
#define MAX_OVERSHOOT 16
/* The search gives up after this many steps, plus some for each line and each key. */
#define BASE_EFFORT 200000
#define EFFORT_PER_ITEM 16
/* The queue keeps at least this many nodes to backtrack to. */
#define MAX_QUEUED 20000

typedef struct
{
  SwConfig config;
  guint n_lines;            /* that it has passed */
  guint64 n_unlogged_steps; /* steps since the last of those */
  guint64 n_answers;
  guint64 serial;
  guint64 parent; /* its serial */
  guint32 edge;
  guint32 last_answer; /* in Solver.answers */
  guint64 n_resumes;
} Node;

typedef struct
{
  const SwRunSetup *setup;
  SwLogLines lines;
  SwAnswerTree answers;
  GSequence *queue;
  GHashTable *seen;
  const Node *parent;
  guint64 n_steps;
  guint64 max_steps;
  guint most_lines;
  guint unclear_line; /* the first that two edges lead to, or 0 */
  guint64 n_steps_at_trim;
  gboolean has_forgotten;
} Solver;

static void
node_free (gpointer data)
{
  sw_config_clear (&((Node *) data)->config);
  g_free (data);
}

static guint
node_hash (gconstpointer data)
{
  return sw_config_hash (&((const Node *) data)->config) + ((const Node *) data)->n_lines;
}

static gboolean
node_equal (gconstpointer a, gconstpointer b)
{
  return ((const Node *) a)->n_lines == ((const Node *) b)->n_lines
         && sw_config_equal (&((const Node *) a)->config, &((const Node *) b)->config);
}

static int
node_compare (gconstpointer first, gconstpointer second, gpointer user_data G_GNUC_UNUSED)
{
  const Node *a = first;
  const Node *b = second;

  if (a->n_lines != b->n_lines)
    return SW_COMPARE (b->n_lines, a->n_lines);
  if (a->n_unlogged_steps != b->n_unlogged_steps)
    return SW_COMPARE (a->n_unlogged_steps, b->n_unlogged_steps);
  if (a->n_answers != b->n_answers)
    return SW_COMPARE (a->n_answers, b->n_answers);
  return SW_COMPARE (a->serial, b->serial);
}

static Node *
node_copy (const Node *node)
{
  Node *copy = g_memdup2 (node, sizeof *node);

  copy->config = (SwConfig){ 0 };
  sw_config_copy (&copy->config, &node->config);
  return copy;
}

static gboolean
pass_line (Solver *solver, Node *node)
{
  const SwLogLine *line = &solver->lines.items[node->n_lines];

  if (node->n_lines == solver->lines.length || line->p != node->config.p
      || line->cs != node->config.cs)
    return FALSE;
  node->n_lines++;
  node->n_unlogged_steps = 0;
  solver->most_lines = MAX (solver->most_lines, node->n_lines);
  return TRUE;
}

static gboolean
is_new (Solver *solver, const Node *node, gboolean has_passed)
{
  const Node *old = g_hash_table_lookup (solver->seen, node);

  if (old != NULL && has_passed && old->parent == node->parent && old->edge != node->edge
      && solver->unclear_line == 0)
    solver->unclear_line = solver->lines.items[node->n_lines - 1].number;
  if (old != NULL && old->n_answers <= node->n_answers)
    return FALSE;
  g_hash_table_add (solver->seen, node_copy (node));
  return TRUE;
}

/* A program prints where it stopped, and then the same again as it goes on. */
static gboolean
enqueue (Solver *solver, Node *node, gboolean has_choices)
{
  gboolean has_passed = pass_line (solver, node);

  if (has_passed && node->config.stop != SW_STOP_NONE)
    pass_line (solver, node);
  if ((!has_passed
       && sw_config_get_earliest (&node->config, solver->setup->effects)
              > solver->lines.items[node->n_lines].p + MAX_OVERSHOOT)
      || ((has_choices || (node->n_unlogged_steps > 0 && node->n_unlogged_steps % 16 == 0))
          && !is_new (solver, node, has_passed)))
    {
      node_free (node);
      return FALSE;
    }
  g_sequence_insert_sorted (solver->queue, node, node_compare, NULL);
  return TRUE;
}

static guint
guess (guint32 choice, guint index, gint64 *value, gpointer user_data)
{
  const Solver *solver = user_data;
  const SwLogLine *line = &solver->lines.items[solver->parent->n_lines];

  return sw_guess_toward (solver->setup->effects, line->p, line->cs, choice, index, value);
}

static gboolean
add_outcome (const SwStep *step, const SwConfig *after, gpointer user_data)
{
  Solver *solver = user_data;
  guint32 n_answers = solver->answers.length;
  Node node = *solver->parent;

  node.config = *after;
  node.n_unlogged_steps++;
  node.parent = node.serial;
  node.serial = ++solver->n_steps;
  node.edge = step->edge;
  /* No program enters a machine again after the step at the end of the file. */
  if (sw_stop_is_pause (after->stop) && MIN (step->p, after->p) >= solver->setup->input->length)
    node.config.stop = SW_STOP_END;
  for (const SwEvent *event = step->events; event < step->events + step->n_events; event++)
    if (event->kind == SW_EVENT_ANSWER)
      {
        node.last_answer = sw_answer_tree_add (&solver->answers, node.last_answer, event->from);
        node.n_answers++;
      }
  if (!enqueue (solver, node_copy (&node), solver->answers.length > n_answers))
    solver->answers.length = n_answers;
  return solver->n_steps < solver->max_steps;
}

static void
expand (Solver *solver, SwStepper *stepper, SwInputChunk *chunk, Node *node)
{
  SwInput *input = solver->setup->input;
  SwKey key;
  gint64 p;

  if (sw_stop_is_pause (node->config.stop))
    {
      sw_config_resume (&node->config);
      node->n_resumes++;
    }
  p = node->config.p;
  solver->parent = node;
  if (node->config.stop != SW_STOP_NONE)
    return;
  if (p == input->length && !solver->setup->no_eof)
    sw_stepper_try_guesses (stepper, &node->config, NULL, guess, add_outcome, solver);
  else if (p < input->length
           && (sw_input_chunk_has (chunk, p) || sw_input_chunk_load (chunk, input, p)))
    {
      key = sw_input_chunk_get (chunk, p);
      sw_stepper_try_guesses (stepper, &node->config, &key, guess, add_outcome, solver);
    }
}

static SwTranscript *
write_transcript (const Solver *solver, const Node *node)
{
  SwTranscript *transcript =
      sw_answer_tree_dup_transcript (&solver->answers, node->last_answer, node->n_resumes);

  transcript->unclear_line = solver->unclear_line;
  return transcript;
}

static gboolean
is_behind (gpointer data, gpointer value G_GNUC_UNUSED, gpointer user_data)
{
  const Node *node = data;
  const Solver *solver = user_data;

  return node->n_lines < solver->most_lines && node->serial + MAX_QUEUED < solver->n_steps;
}

/* Drops the worst nodes of the queue, and forgets those seen long ago. */
static void
trim (Solver *solver)
{
  GSequenceIter *cut = g_sequence_get_iter_at_pos (solver->queue, MAX_QUEUED);

  solver->n_steps_at_trim = solver->n_steps;
  solver->has_forgotten |= !g_sequence_iter_is_end (cut);
  g_sequence_remove_range (cut, g_sequence_get_end_iter (solver->queue));
  g_hash_table_foreach_remove (solver->seen, is_behind, solver);
}

static SwTranscript *
solve (Solver *solver, GCancellable *cancellable)
{
  const SwRunSetup *setup = solver->setup;
  g_autoptr (SwStepper) stepper = sw_stepper_new (setup->effects, setup->limits);
  Node start = { .last_answer = SW_NONE };
  SwInputChunk chunk = { 0 };
  SwTranscript *transcript = NULL;

  solver->max_steps =
      BASE_EFFORT + EFFORT_PER_ITEM * (solver->lines.length + (guint64) setup->input->length);
  stepper->input = setup->input;
  sw_stepper_set_pe (stepper, setup->input->length);
  sw_config_init (&start.config, setup->start);
  enqueue (solver, node_copy (&start), FALSE);
  while (transcript == NULL && !g_sequence_is_empty (solver->queue)
         && !g_cancellable_is_cancelled (cancellable))
    {
      GSequenceIter *best = g_sequence_get_begin_iter (solver->queue);
      Node *node = g_sequence_get (best);

      if (solver->n_steps - solver->n_steps_at_trim
          > g_hash_table_size (solver->seen) / 2 + MAX_QUEUED)
        trim (solver);
      if (node->n_lines == solver->lines.length)
        transcript = write_transcript (solver, node);
      else if (solver->n_steps < solver->max_steps)
        expand (solver, stepper, &chunk, node);
      g_sequence_remove (best);
    }
  sw_input_chunk_clear (&chunk);
  return transcript;
}

char *
sw_log_dup_notice (const SwTranscript *transcript)
{
  if (transcript->unclear_line == 0)
    return NULL;
  return g_strdup_printf (_ ("More than one edge leads to line %u of the log, so your program may "
                             "have run other actions than these."),
                          transcript->unclear_line);
}

static void
explain_failure (const Solver *solver, SwSource *log, GError **error)
{
  const SwLogLine *line = &solver->lines.items[solver->most_lines];
  g_autofree char *reason = g_strdup_printf (
      solver->n_steps < solver->max_steps && !solver->has_forgotten
          ? _ ("no run of this machine on this input comes to p %lld in state %u here")
          : _ ("no run was found that comes to p %lld in state %u here"),
      (long long) line->p, line->cs);

  sw_log_fail (log, line->number, error,
               _ ("%s; in an action print ftargs, not cs, which is out of date there under -G2"),
               reason);
}

SwTranscript *
sw_log_solve (SwSource *log, const SwRunSetup *setup, GCancellable *cancellable, GError **error)
{
  g_autoptr (GSequence) queue = g_sequence_new (node_free);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (node_hash, node_equal, node_free, NULL);
  Solver solver = { .setup = setup, .queue = queue, .seen = seen };
  SwTranscript *transcript = NULL;

  if (setup->effects->lexer != NULL)
    return sw_lexer_log_solve (log, setup, cancellable, error);
  if (sw_log_read_lines (&solver.lines, log, setup, error))
    {
      transcript = solve (&solver, cancellable);
      if (transcript == NULL && !g_cancellable_set_error_if_cancelled (cancellable, error))
        explain_failure (&solver, log, error);
    }
  sw_vector_clear (&solver.lines);
  sw_vector_clear (&solver.answers);
  return transcript;
}
