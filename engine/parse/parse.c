#include "engine/parse/parse.h"

#include "engine/parse/build-tree.h"
#include "engine/parse/expect.h"
#include "engine/parse/locate.h"
#include "engine/parse/parse-tree-private.h"
#include "engine/parse/rivals.h"

/* Subsets that have grown past this are not kept for the next parse. */
#define MAX_IDLE_SIZE (64 << 20)

/* A parse borrows a set of subsets for as long as it lives, so no thread waits for another. */
struct SwParser
{
  SwCompilation *compilation;
  SwLimits limits;
  GAsyncQueue *idle; /* of SwParseSubsets */
};

struct SwParse
{
  SwParser *parser;
  SwInput *input;
  SwHistory history;
  SwParseTree tree;
  SwRejection *rejection;
  GMutex lock; /* for the history's subsets */
};

SwParser *
sw_parser_new (SwCompilation *compilation, const SwLimits *limits)
{
  SwParser *parser;

  if (compilation->uses == NULL)
    return NULL;
  parser = g_atomic_rc_box_new (SwParser);
  parser->compilation = sw_compilation_ref (compilation);
  for (guint i = 0; i < SW_N_LIMITS; i++)
    parser->limits.values[i] = sw_limits_get (limits, i);
  parser->idle = g_async_queue_new_full ((GDestroyNotify) sw_parse_subsets_free);
  return parser;
}

SwParser *
sw_parser_ref (SwParser *parser)
{
  return g_atomic_rc_box_acquire (parser);
}

static void
parser_clear (gpointer data)
{
  SwParser *parser = data;

  g_async_queue_unref (parser->idle);
  sw_compilation_unref (parser->compilation);
}

void
sw_parser_unref (SwParser *parser)
{
  g_atomic_rc_box_release_full (parser, parser_clear);
}

static SwParseSubsets *
borrow_subsets (SwParser *parser)
{
  SwParseSubsets *subsets = g_async_queue_try_pop (parser->idle);

  return subsets != NULL ? subsets : sw_parse_subsets_new (parser->compilation, &parser->limits);
}

static void
return_subsets (SwParser *parser, SwParseSubsets *subsets)
{
  if (sw_parse_subsets_get_size (subsets) <= MAX_IDLE_SIZE)
    g_async_queue_push (parser->idle, subsets);
  else
    sw_parse_subsets_free (subsets);
}

SwRejection *
sw_parser_explain (SwParser *parser, const SwRunSetup *setup, const SwResult *result,
                   GCancellable *cancellable)
{
  g_auto (SwHistory) history = { 0 };
  g_autoptr (SwRun) run = NULL;
  SwRejection *rejection = NULL;

  if (parser == NULL || result->expected == NULL || result->error != NULL
      || !sw_input_holds_start (setup->input))
    return NULL;
  run = sw_run_new (setup);
  if (sw_history_follow (&history, borrow_subsets (parser), run, FALSE, cancellable, NULL)
      && sw_run_get_result (run)->n_steps == result->n_steps)
    rejection = sw_history_dup_rejection (&history, result, setup->input);
  return_subsets (parser, history.subsets);
  return rejection;
}

SwParse *
sw_parse_new_from_run (SwParser *parser, SwRun *run, GCancellable *cancellable, GError **error)
{
  g_autoptr (SwParse) parse = g_atomic_rc_box_new0 (SwParse);

  parse->parser = sw_parser_ref (parser);
  parse->input = sw_input_ref (sw_run_get_setup (run)->input);
  g_mutex_init (&parse->lock);
  if (!sw_history_follow (&parse->history, borrow_subsets (parser), run, TRUE, cancellable, error)
      || !sw_parse_tree_build (&parse->tree, &parse->history, sw_run_get_setup (run)->limits,
                               cancellable, error))
    return NULL;
  sw_vector_clear (&parse->history.captures);
  parse->rejection = sw_history_dup_rejection (&parse->history, sw_run_get_result (run),
                                               sw_run_get_setup (run)->input);
  return g_steal_pointer (&parse);
}

SwParse *
sw_parse_new (SwParser *parser, const SwRunSetup *setup, GCancellable *cancellable, GError **error)
{
  g_autoptr (SwRun) run = sw_run_new (setup);

  return sw_parse_new_from_run (parser, run, cancellable, error);
}

SwParse *
sw_parse_ref (SwParse *parse)
{
  return g_atomic_rc_box_acquire (parse);
}

static void
parse_clear (gpointer data)
{
  SwParse *parse = data;

  return_subsets (parse->parser, parse->history.subsets);
  sw_history_clear (&parse->history);
  sw_parse_tree_clear (&parse->tree);
  g_clear_pointer (&parse->rejection, sw_rejection_free);
  g_mutex_clear (&parse->lock);
  sw_input_unref (parse->input);
  sw_parser_unref (parse->parser);
}

void
sw_parse_unref (SwParse *parse)
{
  g_atomic_rc_box_release_full (parse, parse_clear);
}

const SwParseTree *
sw_parse_get_tree (const SwParse *parse)
{
  return &parse->tree;
}

const SwRejection *
sw_parse_get_rejection (const SwParse *parse)
{
  return parse->rejection;
}

SwReadings *
sw_parse_dup_readings (SwParse *parse, guint64 position)
{
  SwReadings *readings;

  g_mutex_lock (&parse->lock);
  readings = sw_history_dup_readings (&parse->history,
                                      (guint32) MIN (position, parse->history.steps.length));
  if (readings->token.winner != SW_NONE && parse->history.subsets->machine->lexer != NULL)
    sw_token_choice_add_inactive (&readings->token, parse->history.subsets->machine,
                                  parse->history.subsets->pattern_uses, parse->input);
  g_mutex_unlock (&parse->lock);
  return readings;
}
