/* The requests about names: where they are, renaming, the outline and completion. */
#include "app/lsp/request.h"
#include "engine/assist/complete.h"
#include "engine/assist/outline.h"
#include "engine/assist/references.h"

#define COMPLETION_KEYWORD 14

/* The protocol's SymbolKind and CompletionItemKind that come nearest. */
static const struct
{
  int symbol;
  int completion;
} kinds[] = {
  [SW_SYMBOL_SPEC] = { 2, 9 },     /* a module */
  [SW_SYMBOL_RULE] = { 13, 6 },    /* a variable */
  [SW_SYMBOL_INSTANCE] = { 5, 7 }, /* a class */
  [SW_SYMBOL_LABEL] = { 22, 20 },  /* a member of an enumeration */
  [SW_SYMBOL_ACTION] = { 12, 3 },  /* a function */
};

/* Takes the spans. */
static GVariant *
make_locations (SwRequest *request, GArray *spans)
{
  g_auto (GVariantBuilder) list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa{sv}"));

  for (guint i = 0; i < spans->len; i++)
    g_variant_builder_add_value (
        &list, sw_snapshot_make_location (request->snapshot, g_array_index (spans, SwSpan, i)));
  g_array_unref (spans);
  return g_variant_builder_end (&list);
}

GVariant *
sw_answer_definition (SwRequest *request, G_GNUC_UNUSED GError **error)
{
  g_autoptr (SwIndex) index = sw_request_make_index (request, SW_INDEX_NEAR);

  return make_locations (request,
                         sw_assist_find_declarations (index, sw_request_get_offset (request)));
}

GVariant *
sw_answer_references (SwRequest *request, G_GNUC_UNUSED GError **error)
{
  g_autoptr (SwIndex) index = sw_request_make_index (request, SW_INDEX_WHOLE);
  g_autoptr (GVariant) context =
      g_variant_lookup_value (request->params, "context", G_VARIANT_TYPE_VARDICT);
  gboolean with_declarations = FALSE;

  if (context != NULL)
    g_variant_lookup (context, "includeDeclaration", "b", &with_declarations);
  return make_locations (
      request, sw_assist_find_uses (index, sw_request_get_offset (request), with_declarations));
}

GVariant *
sw_answer_highlights (SwRequest *request, G_GNUC_UNUSED GError **error)
{
  g_autoptr (SwIndex) index = sw_request_make_index (request, SW_INDEX_NEAR);
  g_autoptr (GArray) spans = sw_assist_find_uses (index, sw_request_get_offset (request), TRUE);
  g_auto (GVariantBuilder) list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa{sv}"));

  for (guint i = 0; i < spans->len; i++)
    if (g_array_index (spans, SwSpan, i).source == request->source)
      g_variant_builder_add_parsed (
          &list, "{'range': %v}",
          sw_snapshot_make_range (request->snapshot, g_array_index (spans, SwSpan, i)));
  return g_variant_builder_end (&list);
}

/* Where there is no name of ours the answer is null, so that the client asks its next server. */
static GVariant *
pass_if_no_name (GError **error)
{
  if (g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND))
    g_clear_error (error);
  return NULL;
}

GVariant *
sw_answer_prepare_rename (SwRequest *request, GError **error)
{
  g_autoptr (SwIndex) index = sw_request_make_index (request, SW_INDEX_NEAR);
  SwSpan name;

  return sw_assist_prepare_rename (index, sw_request_get_offset (request), &name, error)
             ? sw_snapshot_make_range (request->snapshot, name)
             : pass_if_no_name (error);
}

GVariant *
sw_answer_rename (SwRequest *request, GError **error)
{
  g_autoptr (SwIndex) index = sw_request_make_index (request, SW_INDEX_WHOLE);
  g_autoptr (SwEdit) edit = NULL;
  const char *name = "";

  g_variant_lookup (request->params, "newName", "&s", &name);
  edit = sw_assist_rename (index, sw_request_get_offset (request), name, error);
  return edit != NULL ? sw_request_make_edit (request, edit) : pass_if_no_name (error);
}

/* Those from *next on that have this parent, each with all below it. */
static GVariant *
make_nested_symbols (SwRequest *request, const GArray *items, guint32 parent, guint *next)
{
  g_auto (GVariantBuilder) list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa{sv}"));

  while (*next < items->len && g_array_index (items, SwOutlineItem, *next).parent == parent)
    {
      guint32 own = (*next)++;
      const SwOutlineItem *item = &g_array_index (items, SwOutlineItem, own);

      g_variant_builder_add_parsed (
          &list, "{'name': <%s>, 'kind': <%i>, 'range': %v, 'selectionRange': %v, 'children': %v}",
          item->name, kinds[item->kind].symbol,
          sw_snapshot_make_range (request->snapshot, item->span),
          sw_snapshot_make_range (request->snapshot, item->name_span),
          make_nested_symbols (request, items, own, next));
    }
  return g_variant_builder_end (&list);
}

GVariant *
sw_answer_symbols (SwRequest *request, G_GNUC_UNUSED GError **error)
{
  g_autoptr (SwIndex) index = sw_request_make_index (request, SW_INDEX_NEAR);
  g_autoptr (GArray) items = sw_assist_outline (index);
  g_auto (GVariantBuilder) list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa{sv}"));
  guint next = 0;

  if (request->client.nests_symbols)
    return make_nested_symbols (request, items, SW_NONE, &next);
  for (const SwOutlineItem *item = (SwOutlineItem *) items->data; next++ < items->len; item++)
    g_variant_builder_add_parsed (&list, "{'name': <%s>, 'kind': <%i>, 'location': %v}", item->name,
                                  kinds[item->kind].symbol,
                                  sw_snapshot_make_location (request->snapshot, item->span));
  return g_variant_builder_end (&list);
}

GVariant *
sw_answer_completion (SwRequest *request, G_GNUC_UNUSED GError **error)
{
  g_autoptr (SwIndex) index = sw_request_make_index (request, SW_INDEX_NEAR);
  g_auto (GVariantBuilder) list = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa{sv}"));
  SwSpan word;
  g_autoptr (GArray) completions =
      sw_assist_complete (index, sw_request_get_offset (request), &word);

  for (guint i = 0; i < completions->len; i++)
    {
      const SwCompletion *completion = &g_array_index (completions, SwCompletion, i);
      g_autofree char *order = g_strdup_printf ("%07u", i);

      g_variant_builder_add_parsed (
          &list, "{'label': <%s>, 'kind': <%i>, 'detail': <%s>, 'sortText': <%s>}",
          completion->word,
          completion->is_keyword ? COMPLETION_KEYWORD : kinds[completion->kind].completion,
          completion->detail != NULL ? completion->detail : "", order);
    }
  return g_variant_builder_end (&list);
}
