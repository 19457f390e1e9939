/* The reader of Ragel files. It works out the host language, and what to do with a fragment. */
#include "engine/base/host-text.h"
#include "engine/read/ragel/editor/editor.h"
#include "engine/read/ragel/guess-host.h"
#include "engine/read/ragel/includers.h"
#include "engine/read/ragel/lex/lexer.h"
#include "engine/read/ragel/outline.h"
#include "engine/read/ragel/parse.h"

#include <glib/gi18n-lib.h>

static void
swap (SwReadResult *result, SwReadResult *other)
{
  SwReadResult old = *result;

  *result = *other;
  *other = old;
}

static void
result_clear (SwReadResult *result)
{
  g_ptr_array_unref (result->diagnostics);
  sw_file_free (result->file);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SwReadResult, result_clear)

static const SwDiagnostic *
find_error (const SwReadResult *result)
{
  return sw_diagnostics_find_error (result->diagnostics);
}

/* A file that is only ever included may lean on what its includer defines. */
static void
retry_as_fragment (SwSource *source, const SwReadOptions *options, SwReadResult *failed)
{
  const SwDiagnostic *error = find_error (failed);
  g_auto (SwReadResult) fragment = { sw_diagnostics_new (), .host = options->host };
  SwFile *file = fragment.file = sw_parse (source, options, TRUE, fragment.diagnostics);

  if (find_error (&fragment) != NULL)
    {
      g_autoptr (SwArena) arena = sw_arena_new ();

      /* A syntax error does not make it guilty of the names that its includers define. */
      if (sw_find_includers (source, arena) != NULL)
        swap (failed, &fragment);
      return;
    }
  if (sw_file_has_instance (file))
    {
      file->includers = sw_find_includers (source, file->arena);
      if (file->includers == NULL)
        return;
    }
  file->undefined = sw_arena_strdup (file->arena, error->message);
  /* The two parses have loaded each included file apart. */
  for (guint i = 0; i < file->sources->len && error->span.source != NULL; i++)
    if (g_str_equal (((SwSource *) file->sources->pdata[i])->path, error->span.source->path))
      file->undefined_span =
          (SwSpan){ file->sources->pdata[i], error->span.start, error->span.end };
  swap (failed, &fragment);
}

/* It is an error only where code is written, but a slip is worth knowing of before that. */
static void
warn_of_unknown_writes (const SwFile *file, GPtrArray *diagnostics)
{
  for (const SwSegment *segment = file->segments; segment < file->segments + file->n_segments;
       segment++)
    {
      if (segment->command == NULL || g_strv_contains (sw_write_commands, segment->command))
        continue;

      g_autofree char *known = g_strjoinv (", ", (char **) sw_write_commands);

      sw_diagnostics_add (diagnostics, SW_SEVERITY_WARNING, segment->span,
                          _ ("Ragel cannot write “%s”; there are %s"), segment->command, known);
    }
}

static SwReadResult
read_under_host (SwSource *source, SwReadOptions options, SwHost host)
{
  SwReadResult result = { sw_diagnostics_new (), .host = host };

  options.host = host;
  result.file = sw_parse (source, &options, FALSE, result.diagnostics);
  if (find_error (&result) != NULL && find_error (&result)->cause == SW_CAUSE_OTHER)
    retry_as_fragment (source, &options, &result);
  if (find_error (&result) == NULL)
    warn_of_unknown_writes (result.file, result.diagnostics);
  return result;
}

/* Whether its first error comes after the other's, in the same file. */
static gboolean
gets_further (const SwReadResult *a, const SwReadResult *b)
{
  SwSpan first = find_error (a)->span;
  SwSpan second = find_error (b)->span;

  return first.source == second.source && first.start > second.start;
}

static gboolean
may_be_misread (const SwReadResult *result)
{
  return find_error (result) == NULL ? result->file->n_specs == 0
                                     : find_error (result)->cause == SW_CAUSE_OTHER;
}

/* Reads the file under another host, and keeps the better of the two results. */
static void
try_host (SwSource *source, const SwReadOptions *options, SwHost host, SwReadResult *best)
{
  g_auto (SwReadResult) next = read_under_host (source, *options, host);

  if (find_error (&next) == NULL ? next.file->n_specs > 0
                                 : find_error (best) != NULL && gets_further (&next, best))
    swap (best, &next);
}

/* Takes the likeliest host under which the file parses, such as the first that has its alphtype. If
 * there is none, the errors to show are those of the host that gets furthest. */
static SwReadResult
read_ragel (SwSource *source, const SwReadOptions *options)
{
  if (options->host != SW_HOST_UNKNOWN)
    return read_under_host (source, *options, options->host);

  SwHost hosts[SW_N_HOSTS];
  guint n_hosts = sw_guess_host (source, options->neighbours, hosts);
  SwReadResult best = read_under_host (source, *options, hosts[0]);
  gboolean all_lex_alike = TRUE;
  guint n_tried = 1;

  for (; n_tried < n_hosts && may_be_misread (&best); n_tried++)
    {
      all_lex_alike &= sw_hosts_lex_alike (hosts[0], hosts[n_tried]);
      try_host (source, options, hosts[n_tried], &best);
    }
  /* Under the wrong rules an apostrophe in a comment opens a string, and what follows it gives
   * false clues. */
  if (all_lex_alike && may_be_misread (&best) && !sw_host_is_evident (source))
    try_host (source, options, hosts[0] == SW_HOST_RUBY ? SW_HOST_C : SW_HOST_RUBY, &best);
  for (guint i = n_tried; i < n_hosts; i++)
    best.other_hosts[i - n_tried] = hosts[i];
  return best;
}

static char *
dup_heading (const char *path, const char *machine, SwHost host, guint n_states)
{
  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s: machine %s, %s host code, %u state",
                                       "%s: machine %s, %s host code, %u states", n_states),
                          path, machine, sw_host_get_title (host), n_states);
}

const SwReader sw_ragel_reader = {
  .name = "ragel",
  .title = "Ragel",
  .tree = SW_TREE_GRAMMAR,
  .has_host_code = TRUE,
  .is_ragel = TRUE,
  .extensions = (const char *const[]){ "rl", "ragel", NULL },
  .outline = sw_outline_ragel,
  .locate_include = sw_locate_ragel_include,
  .read = read_ragel,
  .dup_heading = dup_heading,
  .editor = &(const SwEditorSupport){ sw_ragel_find_allowed_words, sw_ragel_check_name,
                                      sw_ragel_explain },
};
