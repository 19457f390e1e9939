#include "engine/assist/index-private.h"

#include "engine/base/paths.h"
#include "engine/machine/describe.h"

static void
unit_clear (gpointer data)
{
  sw_file_free (((SwUnit *) data)->file);
}

typedef struct
{
  SwIndex *index;
  SwReadOptions options;
  GHashTable *sources_by_path; /* the real one */
} Loader;

static SwSource *
share_source (Loader *loader, SwSource *source)
{
  g_autofree char *path = sw_path_dup_real (source->location);
  SwSource *shared = g_hash_table_lookup (loader->sources_by_path, path);

  if (shared == NULL)
    g_hash_table_insert (loader->sources_by_path, g_steal_pointer (&path), shared = source);
  g_hash_table_insert (loader->index->sources, source, shared);
  return shared;
}

static void
add_unit (Loader *loader, SwSource *source, const SwRoot *root)
{
  SwReadOptions options = loader->options;
  SwReadResult result;
  SwUnit unit = { 0 };

  options.include_folders = (const char *const *) root->include_folders;
  result = sw_read_for_editor (source, options);
  unit.file = result.file;
  for (guint i = 0; i < result.diagnostics->len; i++)
    unit.lacks_a_file |=
        ((SwDiagnostic *) result.diagnostics->pdata[i])->cause == SW_CAUSE_MISSING_INCLUDE;
  for (guint i = 0; i < unit.file->sources->len; i++)
    if (share_source (loader, unit.file->sources->pdata[i]) == loader->index->source
        && unit.own == NULL)
      unit.own = unit.file->sources->pdata[i];
  g_array_append_val (loader->index->units, unit);
  g_ptr_array_unref (result.diagnostics);
}

static void
add_root (Loader *loader, const SwRoot *root)
{
  g_autoptr (SwSource) source = sw_source_find_overlay (loader->options.overlays, NULL, root->path);

  if (source == NULL)
    source = sw_source_load (root->path, loader->options.limits, NULL);
  if (source != NULL)
    add_unit (loader, source, root);
}

static void
add_units (Loader *loader, const SwRoots *roots, SwIndexScope scope)
{
  const SwRoot *others = (const SwRoot *) roots->others->data;
  guint includer = 0;

  while (includer < roots->others->len && !others[includer].includes_source)
    includer++;
  if (includer < roots->others->len)
    add_root (loader, &others[includer]);
  add_unit (loader, loader->index->source, &roots->own);
  for (guint i = 0; i < roots->others->len && scope == SW_INDEX_WHOLE; i++)
    if (i != includer)
      add_root (loader, &others[i]);
}

SwIndex *
sw_index_new (SwSource *source, const SwRoots *roots, SwIndexScope scope,
              const SwCompileOptions *options)
{
  g_autoptr (GHashTable) paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) overlays = g_ptr_array_new ();
  SwIndex *index = g_atomic_rc_box_new0 (SwIndex);
  Loader loader = { index,

                    { .host = options->host,
                      .overlays = overlays,
                      .limits = options->limits,
                      .cancellable = options->cancellable },
                    paths };

  index->source = sw_source_ref (source);
  index->support = sw_find_editor_support (source);
  index->units = g_array_new (FALSE, FALSE, sizeof (SwUnit));
  index->sources = g_hash_table_new (NULL, NULL);
  g_array_set_clear_func (index->units, unit_clear);
  g_ptr_array_add (overlays, source);
  if (options->overlays != NULL)
    g_ptr_array_extend (overlays, options->overlays, NULL, NULL);
  share_source (&loader, source);
  if (index->support != NULL)
    add_units (&loader, roots, scope);
  index->is_whole = scope == SW_INDEX_WHOLE && roots->is_whole
                    && !g_cancellable_is_cancelled (options->cancellable);
  return index;
}

SwIndex *
sw_index_ref (SwIndex *index)
{
  return g_atomic_rc_box_acquire (index);
}

static void
index_clear (gpointer data)
{
  SwIndex *index = data;

  g_array_unref (index->units);
  g_hash_table_unref (index->sources);
  sw_source_unref (index->source);
}

void
sw_index_unref (SwIndex *index)
{
  g_atomic_rc_box_release_full (index, index_clear);
}

SwSource *
sw_index_get_source (const SwIndex *index)
{
  return index->source;
}

SwSpan
sw_index_share_span (const SwIndex *index, SwSpan span)
{
  return (SwSpan){ g_hash_table_lookup (index->sources, span.source), span.start, span.end };
}

static void
offer_mention (const SwIndex *index, GArray *found, guint32 offset, SwFoundSymbol candidate)
{
  SwSpan span = candidate.mention;

  if (span.start > offset || offset > span.end || span.start == span.end)
    return;
  candidate.mention = sw_index_share_span (index, span);
  if (candidate.mention.source == index->source)
    g_array_append_val (found, candidate);
}

GArray *
sw_index_find_symbols (const SwIndex *index, guint32 offset)
{
  GArray *found = g_array_new (FALSE, FALSE, sizeof (SwFoundSymbol));

  for (guint u = 0; u < index->units->len; u++)
    {
      const SwUnit *unit = &g_array_index (index->units, SwUnit, u);
      const SwSymbolTable *table = &unit->file->symbols;

      for (guint i = 0; i < table->n_symbols; i++)
        offer_mention (index, found, offset,
                       (SwFoundSymbol){ unit, &table->symbols[i], table->symbols[i].name_span });
      for (const SwReference *reference = table->references;
           reference < table->references + table->n_references; reference++)
        if (!reference->is_in_host_code)
          offer_mention (
              index, found, offset,
              (SwFoundSymbol){ unit, &table->symbols[reference->symbol], reference->span });
    }
  return found;
}

const SwDefinition *
sw_unit_find_definition (const SwUnit *unit, const SwSymbol *symbol)
{
  const SwSpec *spec;

  if ((symbol->kind != SW_SYMBOL_RULE && symbol->kind != SW_SYMBOL_INSTANCE)
      || symbol->spec >= unit->file->n_specs)
    return NULL;
  spec = unit->file->specs[symbol->spec];
  for (guint i = 0; i < spec->n_definitions; i++)
    if (sw_span_equal (spec->definitions[i]->name_span, symbol->name_span)
        && g_str_equal (spec->definitions[i]->name, symbol->name))
      return spec->definitions[i];
  return NULL;
}

char *
sw_symbol_dup_summary (const SwSymbol *symbol, guint max_chars)
{
  GString *text;

  if (symbol->span.source == NULL)
    return NULL;
  text = g_string_new (NULL);
  sw_describe_code (text, symbol->span, " ", max_chars);
  return g_string_free (text, FALSE);
}
