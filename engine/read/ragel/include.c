/* The include statement, and the search for files that it shares with import. */
#include "engine/base/escape.h"
#include "engine/read/ragel/nearby.h"
#include "engine/read/ragel/parser.h"

#include <glib/gi18n-lib.h>
#include <string.h>

/* What each include counts for against the limit on source size, beyond its text. Without it, files
 * that each include the next by two spellings would be read for ever. */
#define INCLUDE_COST 1024

static SwSource *
find_overlay (const GPtrArray *overlays, const char *path)
{
  g_autofree char *wanted = NULL;

  if (overlays == NULL)
    return NULL;
  wanted = g_canonicalize_filename (path, NULL);
  for (guint i = 0; i < overlays->len; i++)
    {
      const SwSource *overlay = g_ptr_array_index (overlays, i);
      g_autofree char *canonical = g_canonicalize_filename (overlay->path, NULL);

      if (strcmp (canonical, wanted) == 0)
        return sw_source_new (path, overlay->text, overlay->length);
    }
  return NULL;
}

/* Returns NULL with no error if there is no such file. */
static SwSource *
load_source (SwParser *parser, const char *path, GError **error)
{
  SwSource *source = g_hash_table_lookup (parser->sources_by_path, path);

  if (source != NULL)
    return source;
  source = find_overlay (parser->options->overlays, path);
  if (source == NULL && g_file_test (path, G_FILE_TEST_EXISTS))
    source = sw_source_load (path, parser->options->limits, error);
  if (source != NULL)
    {
      g_ptr_array_add (parser->file->sources, source);
      g_hash_table_insert (parser->sources_by_path, source->path, source);
    }
  return source;
}

/* Each ends with its '/', or is empty, so that paths are spelled as Ragel spells them. */
static GPtrArray *
list_folders (const SwParser *parser, const SwSource *includer, const char *name)
{
  GPtrArray *folders = g_ptr_array_new_with_free_func (g_free);
  const char *const *more = parser->options->include_folders;
  const char *slash = strrchr (includer->path, '/');

  if (g_path_is_absolute (name))
    {
      g_ptr_array_add (folders, g_strdup (""));
      return folders;
    }
  g_ptr_array_add (folders, g_strndup (includer->path, slash ? slash + 1 - includer->path : 0));
  for (; more != NULL && *more != NULL; more++)
    g_ptr_array_add (folders, g_strconcat (*more, "/", NULL));
  return folders;
}

static void
append_advice (GString *out, const SwSource *includer, const char *name)
{
  g_autofree char *nearby = sw_find_nearby_folder (includer->path, name);
  g_autofree char *shown = nearby != NULL ? sw_printable (nearby, -1) : NULL;

  g_string_append (out, "; ");
  if (nearby != NULL)
    /* Translators: follows "there is no file ... in the folder searched: ...; ". */
    g_string_append_printf (out, _ ("a folder nearby has one, so add it: -I %s"), shown);
  else
    g_string_append (out, _ ("add its folder with -I"));
}

static void
report_missing (SwParser *parser, SwSpan span, const GString *name, const GPtrArray *folders)
{
  g_autofree char *shown = sw_printable (name->str, (gssize) name->len);
  g_autoptr (GString) searched = g_string_new (NULL);
  SwDiagnostic *diagnostic;

  for (guint i = 0; i < folders->len; i++)
    {
      g_autofree char *folder = g_canonicalize_filename (g_ptr_array_index (folders, i), NULL);

      g_string_append (searched, i > 0 ? ", " : "");
      sw_append_printable (searched, folder, -1);
    }
  if (!g_path_is_absolute (name->str))
    append_advice (searched, span.source, name->str);
  if (g_path_is_absolute (name->str))
    diagnostic = sw_parser_error (parser, span, _ ("there is no file “%s”"), shown);
  else
    diagnostic = sw_parser_error (
        parser, span,
        g_dngettext (GETTEXT_PACKAGE, "there is no file “%s” in the folder searched: %s",
                     "there is no file “%s” in the folders searched: %s", folders->len),
        shown, searched->str);
  if (diagnostic != NULL)
    diagnostic->cause = SW_CAUSE_MISSING_INCLUDE;
}

SwSource *
sw_parser_open_file (SwParser *parser, SwSpan span)
{
  g_autoptr (GString) name = sw_decode_string (span);
  g_autoptr (GPtrArray) folders = list_folders (parser, span.source, name->str);
  g_autoptr (GError) error = NULL;

  for (guint i = 0; i < folders->len && error == NULL; i++)
    {
      g_autofree char *path = g_strconcat (g_ptr_array_index (folders, i), name->str, NULL);
      SwSource *source = load_source (parser, path, &error);

      if (source != NULL)
        return source;
    }
  /* Going on would only report each name that the file was to define. */
  if (error != NULL)
    sw_parser_error (parser, span, "%s", error->message);
  else
    report_missing (parser, span, name, folders);
  sw_parser_stop (parser);
  return NULL;
}

gboolean
sw_parser_note_included (SwParser *parser, const char *name, const SwSource *source)
{
  return g_hash_table_add (parser->current->included, g_strconcat (name, " ", source->path, NULL));
}

/* Reads 'machine' word ';', and returns that name's list in the outline. */
static GArray *
outline_machine (SwParser *parser, SwLexer *lexer, GHashTable *outline)
{
  const char *name;
  GArray *starts;

  sw_lexer_next (lexer);
  if (lexer->token.kind != SW_TOKEN_WORD || sw_lexer_peek (lexer) != ';')
    return NULL;
  name = sw_parser_get_text (parser, lexer->token.span);
  starts = g_hash_table_lookup (outline, name);
  if (starts == NULL)
    {
      starts = g_array_new (FALSE, FALSE, sizeof (SwLexer));
      g_hash_table_insert (outline, g_strdup (name), starts);
    }
  sw_lexer_next (lexer);
  sw_lexer_next (lexer);
  return starts;
}

/* Maps the name of each specification in a source to a lexer for each stretch of its statements.
 * Other specifications than the one included need not be valid. */
static GHashTable *
outline_source (SwParser *parser, SwSource *source)
{
  GHashTable *outline =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);
  GArray *starts = NULL;
  SwLexer lexer = { 0 };

  sw_host_text_init (&lexer.text, source, parser->options->host, sw_source_get_start (source));
  while (sw_lexer_enter_section (&lexer))
    while (!sw_lexer_is_at_end (&lexer))
      {
        if (lexer.token.kind == SW_TOKEN_MACHINE)
          starts = outline_machine (parser, &lexer, outline);
        if (starts == NULL)
          {
            sw_parser_fail (parser, lexer.token.span,
                            _ ("the first section must start with a name: “machine NAME;”"));
            return outline;
          }
        g_array_append_val (starts, lexer);
        while (!sw_lexer_is_at_end (&lexer) && lexer.token.kind != SW_TOKEN_MACHINE)
          sw_lexer_skip (&lexer);
      }
  return outline;
}

static const GArray *
find_stretches (SwParser *parser, SwSource *source, const char *name)
{
  GHashTable *outline = g_hash_table_lookup (parser->outlines, source);

  if (outline == NULL)
    {
      outline = outline_source (parser, source);
      g_hash_table_insert (parser->outlines, source, outline);
      parser->included_bytes += source->length;
    }
  return g_hash_table_lookup (outline, name);
}

static void
parse_stretch (SwParser *parser, const SwLexer *start)
{
  SwLexer *lexer = &parser->lexer;

  /* Read the first token again, this time with the comments before it. */
  *lexer = *start;
  lexer->comments = parser->comments;
  lexer->text.position = lexer->previous_end;
  sw_lexer_next (lexer);
  while (!parser->has_stopped && lexer->token.kind != SW_TOKEN_END_SECTION
         && lexer->token.kind != SW_TOKEN_MACHINE)
    sw_parse_statement (parser);
  parser->included_bytes += lexer->text.position - start->previous_end;
}

static void
include_spec (SwParser *parser, SwSpan statement, SwSource *source, const char *name)
{
  const GArray *stretches = find_stretches (parser, source, name);
  SwLexer includer = parser->lexer;

  parser->included_bytes += INCLUDE_COST;
  parser->include_depth++;
  sw_parser_check_limit (parser, statement, SW_LIMIT_INCLUDE_DEPTH, parser->include_depth);
  sw_parser_check_limit (parser, statement, SW_LIMIT_SOURCE_SIZE, parser->included_bytes / 4);
  sw_parser_check_budget (parser, statement, 0);
  for (guint i = 0; stretches != NULL && i < stretches->len && !parser->has_stopped; i++)
    parse_stretch (parser, &g_array_index (stretches, SwLexer, i));
  parser->include_depth--;
  if (!parser->has_stopped)
    parser->lexer = includer;
}

/* 'include' word? string? ';' */
void
sw_parse_include (SwParser *parser)
{
  SwSpan statement = parser->lexer.token.span;
  SwSource *source = statement.source;
  const char *name = parser->current->spec->name;
  SwToken first;
  SwToken file;

  sw_parser_next (parser);
  first = parser->lexer.token;
  if (sw_parser_accept (parser, SW_TOKEN_WORD))
    name = sw_parser_keep_text (parser, first.span);
  file = parser->lexer.token;
  if (!sw_parser_accept (parser, SW_TOKEN_STRING) && first.kind != SW_TOKEN_WORD)
    sw_parser_fail_at_token (parser, _ ("expected a specification's name or a quoted file name"));
  if (!sw_parser_expect (parser, ';'))
    return;
  if (file.kind == SW_TOKEN_STRING)
    source = sw_parser_open_file (parser, file.span);
  if (source != NULL && sw_parser_note_included (parser, name, source))
    include_spec (parser, sw_parser_span_from (parser, statement.start), source, name);
}
