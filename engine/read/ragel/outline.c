#include "engine/read/ragel/outline.h"

#include "engine/read/ragel/guess-host.h"
#include "engine/read/ragel/parser.h"

#include <string.h>

/* 'include' word? string? */
static void
outline_include (SwRagelLexer lexer, SwSpecOutline *spec)
{
  SwIncludeOutline include = { 0 };

  sw_lexer_next (&lexer);
  if (lexer.token.kind == SW_TOKEN_WORD)
    {
      include.spec = sw_span_dup_text (lexer.token.span);
      sw_lexer_next (&lexer);
    }
  else
    include.spec = g_strdup (spec->name);
  if (lexer.token.kind == SW_TOKEN_STRING)
    include.file = g_string_free (sw_decode_string (lexer.token.span), FALSE);
  g_array_append_val (spec->includes, include);
}

/* 'machine' word */
static SwSpecOutline *
outline_machine (SwRagelLexer lexer, GPtrArray *outline)
{
  g_autofree char *name = NULL;

  sw_lexer_next (&lexer);
  name = sw_span_dup_text (lexer.token.span);
  return sw_outline_ensure_spec (outline, name);
}

static gboolean
is_main (SwSpan word)
{
  return word.end - word.start == 4 && memcmp (word.source->text + word.start, "main", 4) == 0;
}

/* One that the lexer misses, as in UTF-16 or after a stray quote, is for the reader to explain. */
static gboolean
has_opener (const SwSource *source)
{
  return memmem (source->text, source->length, "%%{", 3) != NULL
         || memmem (source->text, source->length, "%\0%\0{", 5) != NULL;
}

GPtrArray *
sw_outline_ragel (SwSource *source, const SwReadOptions *options)
{
  g_autoptr (GPtrArray) outline = sw_outline_new ();
  SwHost hosts[SW_N_HOSTS] = { options->host };
  SwSpecOutline *spec = NULL;
  SwRagelLexer lexer;

  if (options->host == SW_HOST_UNKNOWN)
    sw_guess_host (source, options->neighbours, hosts);
  lexer = sw_lexer_new (source, hosts[0]);
  while (sw_lexer_enter_section (&lexer))
    for (; !sw_lexer_is_at_end (&lexer); sw_lexer_skip (&lexer))
      if (lexer.token.kind == SW_TOKEN_MACHINE && sw_lexer_peek (&lexer) == SW_TOKEN_WORD)
        spec = outline_machine (lexer, outline);
      else if (lexer.token.kind == SW_TOKEN_INCLUDE && spec != NULL)
        outline_include (lexer, spec);
      else if (lexer.token.kind == SW_TOKEN_WRITE && spec != NULL)
        spec->has_write = TRUE;
      else if (lexer.token.kind == SW_TOKEN_WORD && spec != NULL)
        spec->has_main |= is_main (lexer.token.span);
  return outline->len > 0 || has_opener (source) ? g_steal_pointer (&outline) : NULL;
}
