/* A depth-first search for the answers that give every token of the log. The log has each match, so
 * a wrong answer mostly shows at the next one, and the host's variables settle most of the rest. */
#include "engine/replay/lexer-log.h"

#include "engine/input/input-private.h"
#include "engine/replay/answer-tree.h"
#include "engine/replay/log-lines.h"
#include "engine/run/answers-private.h"
#include "engine/run/step/lexer-action.h"

#include <glib/gi18n-lib.h>

/* Indented text before the first rule makes flex count lines too high, by up to about this. */
#define MAX_LINE_SHIFT 4
#define MAX_OUTCOMES 1024
#define MAX_GUESSED_BYTES 32
/* The log does not show the calls of yylex() that return before a match. In a row, so many of them
 * may rest on a guess. */
#define MAX_GUESSED_CALLS 16
#define BASE_EFFORT 200000
#define EFFORT_PER_ITEM 64

typedef struct
{
  guint number; /* of its line in the log */
  guint64 line; /* of the rule as flex counts, or 0 for the default rule; or a start condition */
  const char *text; /* where the matched text starts; NULL at the end of the input */
} Entry;

typedef struct
{
  SwConfig config;
  guint32 n_entries; /* that it has passed */
  guint32 last_answer;
  guint64 n_resumes;
} Node;

typedef struct
{
  const SwRunSetup *setup;
  const SwMachine *machine;
  SwStepper *stepper;
  SW_VECTOR (Entry) entries;
  guint shift;
  SwAnswerTree answers;
  SW_VECTOR (Node) open; /* the last is next */
  GHashTable *seen;
  const Node *parent;
  guint n_outcomes;
  guint32 most_entries;
  guint64 effort;
} Solver;

/* The program's own output may stand anywhere between the entries. FALSE if it is all there is. */
static gboolean
read_entries (Solver *solver, const SwSource *log)
{
  const SwLexer *lexer = solver->machine->lexer;
  gboolean has_default = lexer->n_rules > 0 && lexer->rules[lexer->n_rules - 1].is_default;
  const char *end = log->text + log->length;

  for (const char *at = log->text; (at = memchr (at, '-', (gsize) (end - at))) != NULL; at++)
    {
      Entry entry = { 0 };
      char *rest = NULL;

      if (g_str_has_prefix (at, "--accepting rule at line "))
        entry.line = g_ascii_strtoull (at + strlen ("--accepting rule at line "), &rest, 10);
      /* Under nodefault, that is where the scanner jams. */
      else if (g_str_has_prefix (at, "--accepting default rule") && !has_default)
        return TRUE;
      else if (g_str_has_prefix (at, "--accepting default rule"))
        rest = (char *) at + strlen ("--accepting default rule");
      else if (g_str_has_prefix (at, "--EOF (start condition "))
        entry.line = g_ascii_strtoull (at + strlen ("--EOF (start condition "), NULL, 10);
      else
        continue;
      /* The program may have been stopped in the middle of an entry. */
      if (rest != NULL && ((rest = strchr (rest, '"')) == NULL || strstr (rest + 1, "\")") == NULL))
        break;
      entry.number = sw_source_get_position (log, (guint32) (at - log->text)).line;
      entry.text = rest != NULL ? rest + 1 : NULL;
      sw_vector_push (&solver->entries, entry);
    }
  return solver->entries.length > 0;
}

/* Flex counts a rule that ends with '$' a line too low if the action before it is '|'. */
static guint64
get_line (const Solver *solver, guint32 number)
{
  const SwMachine *machine = solver->machine;
  const SwPattern *pattern = &machine->patterns[number - 1];
  const SwLexerRule *rule = sw_machine_get_lexer_rule (machine, number);
  SwSpan span = pattern->expression;

  if (rule->is_default)
    return 0;
  return sw_span_get_position (span).line + solver->shift
         - (rule->trail.kind != SW_TRAIL_NONE && span.source->text[span.end - 1] == '$'
            && pattern->rule > 1 && pattern->action != SW_NONE
            && machine->patterns[rule[-1].pattern - 1].action == pattern->action);
}

/* The first entry that names a line with no rule, or NULL. */
static const Entry *
find_misfit (const Solver *solver)
{
  const SwLexer *lexer = solver->machine->lexer;
  g_autoptr (GHashTable) lines = g_hash_table_new (NULL, NULL);

  for (guint32 i = 0; i < lexer->n_rules; i++)
    g_hash_table_add (lines, GSIZE_TO_POINTER (get_line (solver, lexer->rules[i].pattern)));
  for (guint32 i = 0; i < solver->entries.length; i++)
    {
      const Entry *entry = &solver->entries.items[i];

      if (entry->text != NULL && entry->line != 0
          && !g_hash_table_contains (lines, GSIZE_TO_POINTER (entry->line)))
        return entry;
    }
  return NULL;
}

/* Flex prints the text up to a NUL, and with any trailing context of a fixed length. */
static gboolean
is_token (const Solver *solver, const Entry *entry, const SwEvent *token)
{
  SwTrail trail = sw_machine_get_lexer_rule (solver->machine, token->index)->trail;
  const char *text = entry->text;

  if (text == NULL || entry->line != get_line (solver, token->index))
    return FALSE;
  for (gint64 at = token->from; at < token->to; at++)
    {
      SwKey key = 0;

      if (token->keys != NULL)
        key = token->keys[at - token->from];
      else
        sw_input_read_keys (solver->setup->input, at, &key, 1);
      if (key == 0)
        return TRUE;
      text += key == '\n' && *text == '\r';
      if (*text++ != (char) key)
        return FALSE;
    }
  for (guint i = 0; trail.kind == SW_TRAIL_FIXED && i < trail.length && *text != '\0'; i++)
    {
      SwKey key = ' ';

      sw_input_read_keys (solver->setup->input, token->to + i, &key, 1);
      if (key == 0)
        return TRUE;
      text += 1 + (key == '\n' && g_str_has_prefix (text, "\r\n"));
    }
  return trail.kind == SW_TRAIL_FIXED_HEAD || g_str_has_prefix (text, "\")");
}

static gboolean
is_offset_of_yyless (const SwEffects *effects, guint32 choice)
{
  guint32 action = effects->choices[choice].action;

  for (guint32 a = action; a < effects->machine->n_actions; a++)
    for (guint32 i = 0; i < effects->actions[a].n_effects; i++)
      if (effects->actions[a].effects[i].choice == choice)
        return TRUE;
  return FALSE;
}

/* A byte that is put back is in the text of one of the next entries. */
static guint
guess_byte (const Solver *solver, guint index, gint64 *value)
{
  char bytes[MAX_GUESSED_BYTES] = { ' ' };
  guint n = 1;

  for (guint32 i = solver->parent->n_entries;
       i < MIN (solver->entries.length, solver->parent->n_entries + 4); i++)
    for (const char *at = solver->entries.items[i].text;
         at != NULL && *at != '\0' && !g_str_has_prefix (at, "\")") && n < sizeof bytes; at++)
      if (memchr (bytes, *at, n) == NULL)
        bytes[n++] = *at;
  *value = (guint8) bytes[index];
  return n;
}

/* How many calls of yylex() have returned in this step after an answer to a choice. */
static guint
count_guessed_calls (const SwStepper *stepper, guint32 choice)
{
  gboolean has_guessed = FALSE;
  guint n = 0;

  for (guint32 i = 0; i < stepper->step.n_events; i++)
    {
      const SwEvent *event = &stepper->events.items[i];

      has_guessed |= event->kind == SW_EVENT_ANSWER && event->index == choice;
      if (has_guessed && event->kind == SW_EVENT_SITE
          && sw_effect_get_site (event->effect)->kind == SW_SITE_RETURN)
        n++, has_guessed = FALSE;
    }
  return n;
}

static guint
guess (guint32 choice, guint index, gint64 *value, gpointer user_data)
{
  const Solver *solver = user_data;
  const SwEffects *effects = solver->setup->effects;
  const SwConfig *config = solver->stepper->config;

  if (effects->choices[choice].action == solver->machine->lexer->prologue_action
      && count_guessed_calls (solver->stepper, choice) > MAX_GUESSED_CALLS)
    return 0;
  if (choice == effects->first_shared + SW_SHARED_P)
    return sw_guess_toward (effects, config->p, config->cs, choice, index, value);
  if (effects->choices[choice].kind != SW_CHOICE_OFFSET)
    return sw_guess_toward (effects, 0, config->cs, choice, index, value);
  if (!is_offset_of_yyless (effects, choice))
    return guess_byte (solver, index, value);
  *value = config->te - index;
  return (guint) (config->te - config->ts) + 1;
}

static guint
node_hash (gconstpointer data)
{
  return sw_config_hash (&((const Node *) data)->config) + ((const Node *) data)->n_entries;
}

static gboolean
node_equal (gconstpointer first, gconstpointer second)
{
  const Node *a = first;
  const Node *b = second;

  return a->n_entries == b->n_entries && sw_config_equal (&a->config, &b->config)
         && sw_variables_equal (a->config.variables, b->config.variables);
}

static void
node_free (gpointer node)
{
  sw_config_clear (&((Node *) node)->config);
  g_free (node);
}

static gboolean
is_new (Solver *solver, const Node *node)
{
  Node *copy;

  if (g_hash_table_contains (solver->seen, node))
    return FALSE;
  copy = g_new0 (Node, 1);
  copy->n_entries = node->n_entries;
  sw_config_copy (&copy->config, &node->config);
  return g_hash_table_add (solver->seen, copy);
}

/* Takes a node through the events of a step. The log says nothing of those after its last entry. */
static gboolean
pass_events (Solver *solver, Node *node, const SwStep *step, gboolean *has_asked)
{
  guint32 condition = solver->setup->effects->lexer->conditions[step->cs];
  const Entry *entries = solver->entries.items;
  guint32 n_entries = solver->entries.length;

  if (step->is_eof && condition != SW_NONE)
    {
      if (entries[node->n_entries].text != NULL || entries[node->n_entries].line != condition)
        return FALSE;
      node->n_entries++;
    }
  for (guint32 i = 0; i < step->n_events && node->n_entries < n_entries; i++)
    {
      const SwEvent *event = &step->events[i];

      if (event->kind == SW_EVENT_TOKEN && !is_token (solver, &entries[node->n_entries], event))
        return FALSE;
      node->n_entries += event->kind == SW_EVENT_TOKEN;
      *has_asked |= event->kind == SW_EVENT_ANSWER;
      if (event->kind != SW_EVENT_ANSWER && event->kind != SW_EVENT_KNOWN)
        continue;
      node->last_answer = sw_answer_tree_add (&solver->answers, node->last_answer, event->from);
    }
  return TRUE;
}

static gboolean
add_outcome (const SwStep *step, const SwConfig *after, gpointer user_data)
{
  Solver *solver = user_data;
  guint32 n_answers = solver->answers.length;
  Node node = *solver->parent;
  gboolean has_asked = FALSE;
  gboolean agrees = pass_events (solver, &node, step, &has_asked);

  node.config = *after;
  solver->stepper->aborts.length = 0;
  solver->effort -= solver->effort > 0;
  solver->most_entries = MAX (solver->most_entries, node.n_entries);
  if (agrees && step->choice == SW_NONE && (!has_asked || is_new (solver, &node)))
    {
      node.config = (SwConfig){ 0 };
      sw_config_copy (&node.config, after);
      sw_vector_push (&solver->open, node);
    }
  else
    solver->answers.length = n_answers;
  return ++solver->n_outcomes < MAX_OUTCOMES;
}

/* A program may call yylex() again after yyterminate(), and at the end. */
static void
expand (Solver *solver, Node *node)
{
  SwConfig *config = &node->config;
  guint32 first = solver->open.length;
  gboolean has_key;
  SwKey key;

  node->n_resumes += config->stop == SW_STOP_LEAVE;
  if (config->stop == SW_STOP_LEAVE)
    sw_config_resume (config);
  if (config->stop == SW_STOP_END && solver->entries.items[node->n_entries].text == NULL)
    {
      node->n_entries = solver->entries.length;
      sw_vector_push (&solver->open, *node);
      *config = (SwConfig){ 0 };
      return;
    }
  solver->stepper->config = config;
  has_key = sw_stepper_read_key (solver->stepper, config->p, &key);
  solver->parent = node;
  solver->n_outcomes = 0;
  if (config->stop == SW_STOP_NONE && (has_key || config->p == solver->setup->input->length))
    sw_stepper_try_guesses (solver->stepper, config, has_key ? &key : NULL, guess, add_outcome,
                            solver);
  /* The first guess is the likeliest. */
  for (guint32 last = solver->open.length; first + 1 < last; first++)
    {
      Node other = solver->open.items[--last];

      solver->open.items[last] = solver->open.items[first];
      solver->open.items[first] = other;
    }
}

static SwTranscript *
solve (Solver *solver, GCancellable *cancellable)
{
  const SwRunSetup *setup = solver->setup;
  Node start = { .last_answer = SW_NONE };
  SwTranscript *transcript = NULL;

  solver->effort =
      BASE_EFFORT + EFFORT_PER_ITEM * (solver->entries.length + (guint64) setup->input->length);
  sw_config_init (&start.config, setup->start);
  start.config.lexer = sw_run_setup_follows_caller (setup) ? SW_LEXER_RUNS_PROLOGUE : 0;
  start.config.variables = sw_evaluator_start (solver->stepper->evaluator);
  sw_vector_push (&solver->open, start);
  while (solver->open.length > 0)
    {
      Node node = solver->open.items[--solver->open.length];

      if (transcript == NULL && node.n_entries == solver->entries.length)
        transcript =
            sw_answer_tree_dup_transcript (&solver->answers, node.last_answer, node.n_resumes);
      else if (transcript == NULL && solver->effort > 0
               && !g_cancellable_is_cancelled (cancellable))
        expand (solver, &node);
      sw_config_clear (&node.config);
    }
  g_hash_table_remove_all (solver->seen);
  solver->answers.length = 0;
  return transcript;
}

static SwTranscript *
try_shifts (Solver *solver, SwSource *log, GCancellable *cancellable, GError **error)
{
  const Entry *furthest = NULL;
  gboolean has_fit = FALSE;

  for (solver->shift = 0; solver->shift <= MAX_LINE_SHIFT; solver->shift++)
    {
      const Entry *misfit = find_misfit (solver);
      SwTranscript *transcript = misfit == NULL ? solve (solver, cancellable) : NULL;

      if (transcript != NULL || g_cancellable_set_error_if_cancelled (cancellable, error))
        return transcript;
      has_fit |= misfit == NULL;
      furthest = furthest == NULL || (misfit != NULL && misfit > furthest) ? misfit : furthest;
    }
  if (!has_fit && furthest != NULL)
    sw_log_fail (log, furthest->number, error,
                 _ ("the scanner has no rule at line %llu; was the program built from this file?"),
                 (unsigned long long) furthest->line);
  else
    sw_log_fail (
        log, solver->entries.items[MIN (solver->most_entries, solver->entries.length - 1)].number,
        error,
        _ ("no run of this scanner on this input was found that gives this match; if the "
           "program sets a start condition first, name that with --entry"));
  return NULL;
}

SwTranscript *
sw_lexer_log_solve (SwSource *log, const SwRunSetup *setup, GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (SwStepper) stepper = sw_stepper_new (setup->effects, setup->limits);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (node_hash, node_equal, node_free, NULL);
  Solver solver = { setup, setup->effects->machine, stepper, .seen = seen };
  SwTranscript *transcript = NULL;

  stepper->input = setup->input;
  stepper->evaluator = sw_evaluator_new (setup->effects->runtime);
  stepper->is_sliced = TRUE;
  sw_evaluator_set_is_sliced (stepper->evaluator, TRUE);
  sw_answers_apply_values (setup->answers, stepper->evaluator, NULL);
  if (!read_entries (&solver, log))
    sw_log_fail (log, 1, error,
                 _ ("the log has no line such as a scanner prints that was built with flex -d"));
  else
    transcript = try_shifts (&solver, log, cancellable, error);
  sw_vector_clear (&solver.entries);
  sw_vector_clear (&solver.answers);
  sw_vector_clear (&solver.open);
  return transcript;
}
