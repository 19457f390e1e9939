#include "engine/read/ragel/parse.h"

#include "engine/read/ragel/parser.h"

static void
parser_init (SwRagelParser *parser, SwSource *source, const SwReadOptions *options,
             GPtrArray *diagnostics)
{
  SwFile *file = g_new0 (SwFile, 1);

  file->host = options->host;
  file->arena = sw_arena_new ();
  file->sources = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_source_unref);
  g_ptr_array_add (file->sources, sw_source_ref (source));

  *parser = (SwRagelParser){
    .options = options,
    .diagnostics = diagnostics,
    .file = file,
    .arena = file->arena,
    .specs = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_open_spec_free),
    .specs_by_name = g_hash_table_new (g_str_hash, g_str_equal),
    .sources_by_path = g_hash_table_new (g_str_hash, g_str_equal),
    .outlines = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_hash_table_unref),
    .segments = g_array_new (FALSE, FALSE, sizeof (SwSegment)),
    .comments = g_array_new (FALSE, FALSE, sizeof (SwSpan)),
    .operands = g_array_new (FALSE, FALSE, sizeof (SwExprOperand)),
    .labels = g_array_new (FALSE, FALSE, sizeof (SwLabel)),
    .embeddings = g_array_new (FALSE, FALSE, sizeof (SwEmbedding)),
    .pieces = g_array_new (FALSE, FALSE, sizeof (SwPiece)),
    .word = g_string_new (NULL),
    .undefined = g_array_new (FALSE, FALSE, sizeof (SwUndefinedName)),
    .symbols = options->is_for_editor ? sw_symbol_collector_new () : NULL,
    .first_diagnostic = diagnostics->len,
  };
  g_hash_table_insert (parser->sources_by_path, source->location, source);
  parser->lexer = sw_lexer_new (source, options->host);
  parser->lexer.comments = parser->comments;
}

static void
parser_clear (SwRagelParser *parser)
{
  g_ptr_array_unref (parser->specs);
  g_hash_table_unref (parser->specs_by_name);
  g_hash_table_unref (parser->sources_by_path);
  g_hash_table_unref (parser->outlines);
  g_array_unref (parser->segments);
  g_array_unref (parser->comments);
  g_array_unref (parser->operands);
  g_array_unref (parser->labels);
  g_array_unref (parser->embeddings);
  g_array_unref (parser->pieces);
  g_string_free (parser->word, TRUE);
  g_array_unref (parser->undefined);
  g_clear_pointer (&parser->symbols, sw_symbol_collector_free);
  sw_file_free (parser->file);
}

/* file: (host_code | '%%{' statement* '}%%' | '%%' statement* newline)* */
static void
parse_file (SwRagelParser *parser, SwSource *source)
{
  SwRagelLexer *lexer = &parser->lexer;

  while (!parser->has_stopped)
    {
      guint32 start = lexer->text.position;
      gboolean has_section = sw_lexer_enter_section (lexer);
      SwSegment host_code = { .span = { source, start,
                                        has_section ? lexer->opener.start : source->length } };

      if (start < host_code.span.end)
        g_array_append_val (parser->segments, host_code);
      if (!has_section)
        break;
      sw_ragel_parser_note_statement (parser, lexer->opener.end, FALSE);
      sw_parse_statements (parser);
    }
}

static const SwSpec *
finish_spec (SwRagelParser *parser, SwOpenSpec *open)
{
  SwSpec *spec = open->spec;

  sw_ragel_parser_finish_builtins (parser, open);
  sw_ragel_parser_finish_literals (parser, open);
  spec->n_definitions = open->definitions->len;
  spec->definitions = sw_arena_copy (parser->arena, open->definitions->pdata,
                                     spec->n_definitions * sizeof (gpointer));
  spec->n_actions = open->actions->len;
  spec->actions =
      sw_arena_copy (parser->arena, open->actions->pdata, spec->n_actions * sizeof (gpointer));
  spec->n_priority_names = g_hash_table_size (open->priority_names);
  return spec;
}

static void
finish_file (SwRagelParser *parser)
{
  SwFile *file = parser->file;

  file->n_specs = parser->specs->len;
  file->specs = sw_arena_new0 (parser->arena, const SwSpec *, file->n_specs);
  for (guint i = 0; i < file->n_specs; i++)
    file->specs[i] = finish_spec (parser, g_ptr_array_index (parser->specs, i));
  /* A section is read once for each specification that includes it. */
  sw_spans_make_set (parser->comments);
  file->comments = sw_ragel_parser_take_items (parser, parser->comments, 0, &file->n_comments);
  file->segments = sw_ragel_parser_take_items (parser, parser->segments, 0, &file->n_segments);
  file->include_folders = sw_arena_strdupv (parser->arena, parser->options->include_folders);
}

static void
run_parser (SwRagelParser *parser, SwSource *source)
{
  parse_file (parser, source);
  if (!parser->has_stopped)
    finish_file (parser);
  sw_ragel_parser_add_hints (parser);
  sw_ragel_parser_report_root_cause (parser);
  sw_ragel_parser_finish_symbols (parser);
}

/* An open quote or brace can swallow whole statements and still be closed. It is the cause of the
 * errors if calling it one leaves no more of them. */
static void
retry_with_suspicion (SwRagelParser *parser, SwSource *source)
{
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
  SwRagelParser second;

  parser_init (&second, source, parser->options, diagnostics);
  second.allows_undefined = parser->allows_undefined;
  second.is_suspicious = TRUE;
  run_parser (&second, source);
  if (second.n_errors <= parser->n_errors && !second.has_given_up)
    {
      SwFile *first = parser->file;

      parser->file = second.file;
      second.file = first;
      g_ptr_array_set_size (parser->diagnostics, (int) parser->first_diagnostic);
      g_ptr_array_extend_and_steal (parser->diagnostics, g_steal_pointer (&diagnostics));
    }
  parser_clear (&second);
}

SwFile *
sw_parse (SwSource *source, const SwReadOptions *options, gboolean allows_undefined,
          GPtrArray *diagnostics)
{
  SwFile *file = NULL;
  SwRagelParser parser;

  parser_init (&parser, source, options, diagnostics);
  parser.allows_undefined = allows_undefined;
  run_parser (&parser, source);
  if (parser.n_errors > 0 && parser.has_suspects)
    retry_with_suspicion (&parser, source);
  if (parser.n_errors == 0 || options->is_for_editor)
    file = g_steal_pointer (&parser.file);
  parser_clear (&parser);
  return file;
}
