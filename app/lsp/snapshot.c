#include "app/lsp/snapshot.h"

#include "engine/base/bisect.h"
#include "engine/base/paths.h"

typedef struct
{
  SwSource *source;
  char *uri;
  SwIndices line_starts;
} Text;

struct SwSnapshot
{
  SwCompileOptions options;
  GHashTable *uris;  /* from the path of each open document */
  GHashTable *texts; /* from each source that has been asked about */
};

static void
text_free (gpointer data)
{
  Text *text = data;

  sw_source_unref (text->source);
  g_free (text->uri);
  sw_indices_clear (&text->line_starts);
  g_free (text);
}

SwSnapshot *
sw_snapshot_new (const SwCompileOptions *options)
{
  SwSnapshot *snapshot = g_new (SwSnapshot, 1);

  *snapshot = (SwSnapshot){ *options, g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free),
                            g_hash_table_new_full (NULL, NULL, NULL, text_free) };
  snapshot->options.overlays = g_ptr_array_new_with_free_func ((GDestroyNotify) sw_source_unref);
  snapshot->options.cancellable = g_cancellable_new ();
  return snapshot;
}

void
sw_snapshot_free (SwSnapshot *snapshot)
{
  g_hash_table_unref (snapshot->uris);
  g_hash_table_unref (snapshot->texts);
  g_ptr_array_unref (snapshot->options.overlays);
  g_object_unref (snapshot->options.cancellable);
  g_free (snapshot);
}

void
sw_snapshot_add (SwSnapshot *snapshot, const char *uri, SwSource *source)
{
  g_ptr_array_add (snapshot->options.overlays, sw_source_ref (source));
  g_hash_table_insert (snapshot->uris, source->location, g_strdup (uri));
}

const SwCompileOptions *
sw_snapshot_get_options (const SwSnapshot *snapshot)
{
  return &snapshot->options;
}

char *
sw_uri_dup_path (const char *uri)
{
  g_autofree char *path = g_filename_from_uri (uri, NULL, NULL);

  if (path == NULL)
    path = g_uri_escape_string (uri, NULL, TRUE);
  return sw_path_dup_real (path);
}

static const Text *
get_text (SwSnapshot *snapshot, SwSource *source)
{
  Text *text = g_hash_table_lookup (snapshot->texts, source);

  if (text != NULL)
    return text;

  g_autofree char *path = sw_path_dup_real (source->location);
  const char *uri = g_hash_table_lookup (snapshot->uris, path);

  text = g_new0 (Text, 1);
  text->source = sw_source_ref (source);
  text->uri = uri != NULL ? g_strdup (uri) : g_filename_to_uri (path, NULL, NULL);
  /* An editor that opens the file will not count its BOM. */
  sw_vector_push (&text->line_starts, uri != NULL ? 0 : sw_source_get_start (source));
  for (guint32 i = 0; i < source->length; i++)
    if (source->text[i] == '\n' || (source->text[i] == '\r' && source->text[i + 1] != '\n'))
      sw_vector_push (&text->line_starts, i + 1);
  g_hash_table_insert (snapshot->texts, source, text);
  return text;
}

const char *
sw_snapshot_get_uri (SwSnapshot *snapshot, SwSource *source)
{
  return get_text (snapshot, source)->uri;
}

guint32
sw_snapshot_read_position (SwSnapshot *snapshot, SwSource *source, GVariant *position)
{
  const SwIndices *starts = &get_text (snapshot, source)->line_starts;
  gint64 line = 0;
  gint64 units = 0;
  guint32 at;

  g_variant_lookup (position, "line", "x", &line);
  g_variant_lookup (position, "character", "x", &units);
  if (line < 0 || line >= starts->length)
    return source->length;
  for (at = starts->items[line];
       units > 0 && at < source->length && source->text[at] != '\r' && source->text[at] != '\n';)
    units -= sw_source_pass_character (source, &at);
  return at;
}

SwSpan
sw_snapshot_read_range (SwSnapshot *snapshot, SwSource *source, GVariant *range)
{
  g_autoptr (GVariant) start = g_variant_lookup_value (range, "start", G_VARIANT_TYPE_VARDICT);
  g_autoptr (GVariant) end = g_variant_lookup_value (range, "end", G_VARIANT_TYPE_VARDICT);

  return (SwSpan){ source, start != NULL ? sw_snapshot_read_position (snapshot, source, start) : 0,
                   end != NULL ? sw_snapshot_read_position (snapshot, source, end)
                               : source->length };
}

static GVariant *
make_position (const Text *text, guint32 offset)
{
  const SwIndices *starts = &text->line_starts;
  guint32 line = MAX (SW_BISECT (i, starts->length, starts->items[i] <= offset), 1) - 1;
  guint32 units = 0;

  for (guint32 at = starts->items[line]; at < offset;)
    units += sw_source_pass_character (text->source, &at);
  return g_variant_new_parsed ("{'line': <%u>, 'character': <%u>}", line, units);
}

GVariant *
sw_snapshot_make_range (SwSnapshot *snapshot, SwSpan span)
{
  const Text *text = get_text (snapshot, span.source);

  return g_variant_new_parsed ("{'start': %v, 'end': %v}", make_position (text, span.start),
                               make_position (text, span.end));
}

GVariant *
sw_snapshot_make_location (SwSnapshot *snapshot, SwSpan span)
{
  return g_variant_new_parsed ("{'uri': <%s>, 'range': %v}",
                               sw_snapshot_get_uri (snapshot, span.source),
                               sw_snapshot_make_range (snapshot, span));
}
