#include "engine/convert/mermaid.h"

#include "engine/base/write-file.h"
#include "engine/compile/compile.h"
#include "engine/convert/flat.h"
#include "engine/convert/nested.h"
#include "engine/convert/same-runs.h"

#include <glib/gi18n-lib.h>

gboolean
sw_is_mermaid_path (const char *path)
{
  const char *dot = strrchr (path, '.');

  return dot != NULL
         && (g_ascii_strcasecmp (dot, ".mmd") == 0 || g_ascii_strcasecmp (dot, ".mermaid") == 0);
}

/* Completes the text, and compiles it. */
static SwCompilation *
read_back (SwMermaidText *text, const SwMachine *original, const SwCompileOptions *options)
{
  g_autoptr (SwSource) source = NULL;

  sw_mermaid_text_add_unused_events (text, original);
  source = sw_source_new ("export.mmd", text->out->str, text->out->len);
  return sw_compile (source, options);
}

static char *
write_nested (const SwCompilation *compilation, const SwCompileOptions *options)
{
  const SwStatechart *chart = compilation->statechart;
  g_autofree const char **ids = g_new0 (const char *, chart->n_vertices);
  g_autoptr (SwCompilation) copy = NULL;
  g_auto (SwMermaidText) text;

  sw_mermaid_text_init (&text, compilation);
  if (!sw_write_nested_mermaid (&text, chart, ids))
    return NULL;
  copy = read_back (&text, compilation->machine, options);
  return copy->machine != NULL && sw_have_same_runs (compilation->machine, copy->machine, ids)
             ? g_strdup (text.out->str)
             : NULL;
}

/* An event, an action or a guard of the copy that the original lacks, or NULL. */
static const char *
find_changed_name (const SwMachine *original, const SwMachine *copy)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint32 i = 0; i < original->n_key_names; i++)
    g_hash_table_add (names, (char *) original->key_names[i].name);
  for (guint32 i = 0; i < original->n_actions; i++)
    g_hash_table_add (names, (char *) original->actions[i].name);
  for (guint32 i = 0; i < copy->n_key_names; i++)
    if (!g_hash_table_contains (names, copy->key_names[i].name))
      return copy->key_names[i].name;
  for (guint32 i = 0; i < copy->n_actions; i++)
    if (!g_hash_table_contains (names, copy->actions[i].name))
      return copy->actions[i].name;
  return NULL;
}

static char *
write_flat (const SwCompilation *compilation, const SwCompileOptions *options,
            gboolean is_flattened, GError **error)
{
  g_autoptr (SwCompilation) copy = NULL;
  g_auto (SwMermaidText) text;
  guint64 max_size = sw_limits_get (options->limits, SW_LIMIT_SOURCE_SIZE);
  const char *changed;

  sw_mermaid_text_init (&text, compilation);
  if (is_flattened)
    sw_mermaid_text_add_line (&text, "%s", "%% Flattened: each state is a set of active states.");
  if (!sw_write_flat_mermaid (&text, compilation->machine, compilation->start, max_size))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("Mermaid cannot say that an event is rejected after one of its "
                              "guards has held; try --unmatched skip"));
      return NULL;
    }
  if (text.out->len > max_size)
    {
      g_autofree char *limit = sw_limits_describe (options->limits, SW_LIMIT_SOURCE_SIZE);

      g_set_error (error, G_IO_ERROR, G_IO_ERROR_MESSAGE_TOO_LARGE,
                   _ ("the Mermaid would not read back: %s"), limit);
      return NULL;
    }
  copy = read_back (&text, compilation->machine, options);
  if (g_cancellable_set_error_if_cancelled (options->cancellable, error))
    return NULL;
  if (copy->machine == NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("the Mermaid would not read back: %s"),
                 sw_diagnostics_find_error (copy->diagnostics)->message);
  else if ((changed = find_changed_name (compilation->machine, copy->machine)) != NULL)
    g_set_error (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                 _ ("Mermaid cannot spell a name, which would read back as “%s”"), changed);
  else
    return g_strdup (text.out->str);
  return NULL;
}

static gboolean
has_nesting (const SwStatechart *chart)
{
  for (guint32 i = 0; chart != NULL && i < chart->n_vertices; i++)
    if (chart->vertices[i]->depth > 1 || chart->vertices[i]->kind == SW_VERTEX_PARALLEL)
      return TRUE;
  return FALSE;
}

char *
sw_convert_to_mermaid (const SwCompilation *compilation, const SwLimits *limits,
                       GCancellable *cancellable, gboolean *is_flattened, GError **error)
{
  SwCompileOptions options = { .limits = limits, .cancellable = cancellable };
  const SwStatechart *chart = compilation->statechart;
  char *text = NULL;

  *is_flattened = FALSE;
  if (compilation->machine->reads != SW_READS_EVENTS)
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_NOT_SUPPORTED,
                           _ ("a Mermaid diagram reads named events, but this machine reads bytes "
                              "or characters; export it as .svg or .dot"));
      return NULL;
    }
  /* A table's row may stand for many, which its machine spells out. */
  if (chart != NULL && !chart->is_table && compilation->entry == NULL)
    text = write_nested (compilation, &options);
  if (text != NULL)
    return text;
  *is_flattened = has_nesting (chart) && !chart->is_table;
  return write_flat (compilation, &options, *is_flattened, error);
}

gboolean
sw_export_mermaid (const SwCompilation *compilation, const char *path, const SwLimits *limits,
                   GCancellable *cancellable, gboolean *is_flattened, GError **error)
{
  g_autoptr (GPtrArray) inputs = sw_sources_list_paths (compilation->machine->sources);
  g_autofree char *text =
      sw_convert_to_mermaid (compilation, limits, cancellable, is_flattened, error);

  return text != NULL && sw_write_file (path, text, strlen (text), inputs, error);
}
