#include "app/lsp/request.h"

/* Roots from the last review will do, but for a question that must miss no file. */
SwIndex *
sw_request_make_index (SwRequest *request, SwIndexScope scope)
{
  const SwCompileOptions *options = sw_snapshot_get_options (request->snapshot);

  if (scope == SW_INDEX_WHOLE)
    g_clear_pointer (&request->roots, sw_roots_unref);
  if (request->roots == NULL)
    request->roots = sw_roots_new (request->source, options);
  return sw_index_new (request->source, request->roots, scope, options);
}

guint32
sw_request_get_offset (SwRequest *request)
{
  g_autoptr (GVariant) position =
      g_variant_lookup_value (request->params, "position", G_VARIANT_TYPE_VARDICT);

  return position != NULL ? sw_snapshot_read_position (request->snapshot, request->source, position)
                          : 0;
}

GVariant *
sw_request_make_edit (SwRequest *request, const SwEdit *edit)
{
  g_auto (GVariantDict) changes = G_VARIANT_DICT_INIT (NULL);
  g_autoptr (GPtrArray) sources = sw_edit_list_sources (edit);

  for (guint s = 0; s < sources->len; s++)
    {
      g_auto (GVariantBuilder) list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa{sv}"));

      for (guint i = 0; i < edit->replacements->len; i++)
        {
          const SwReplacement *replacement = &g_array_index (edit->replacements, SwReplacement, i);

          if (replacement->span.source == sources->pdata[s])
            g_variant_builder_add_parsed (
                &list, "{'range': %v, 'newText': %v}",
                sw_snapshot_make_range (request->snapshot, replacement->span),
                g_variant_new_take_string (g_utf8_make_valid (replacement->text, -1)));
        }
      g_variant_dict_insert_value (&changes,
                                   sw_snapshot_get_uri (request->snapshot, sources->pdata[s]),
                                   g_variant_builder_end (&list));
    }
  return g_variant_new_parsed ("{'changes': %v}", g_variant_dict_end (&changes));
}
