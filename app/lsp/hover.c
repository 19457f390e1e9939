/* Hover, as Markdown in which the user's text stays text, or as plain text. */
#include "engine/assist/hover.h"

#include "app/lsp/request.h"
#include "engine/compile/compile.h"

#include <string.h>

static void
append_fenced (GString *out, const char *code, const char *notation)
{
  g_autoptr (GString) fence = g_string_new ("```");

  while (strstr (code, fence->str) != NULL)
    g_string_append_c (fence, '`');
  g_string_append_printf (out, "%s%s\n%s\n%s", fence->str, notation, code, fence->str);
}

/* A paragraph starts with our own words, so only what is special inside a line needs its escape. */
static void
append_escaped (GString *out, const char *text)
{
  for (const char *c = text; *c != '\0'; c++)
    {
      gboolean is_in_word = c > text && g_ascii_isalnum (c[-1]) && g_ascii_isalnum (c[1]);

      if (strchr ("\\`*[]<>&~|$", *c) != NULL || (*c == '_' && !is_in_word))
        g_string_append_c (out, '\\');
      g_string_append_c (out, *c);
    }
}

GVariant *
sw_answer_hover (SwRequest *request, G_GNUC_UNUSED GError **error)
{
  const SwCompileOptions *options = sw_snapshot_get_options (request->snapshot);
  g_autoptr (SwIndex) index = sw_request_make_index (request, SW_INDEX_NEAR);
  g_autoptr (SwHover) hover = sw_assist_hover (index, sw_request_get_offset (request),
                                               options->limits, options->cancellable);
  g_autoptr (GString) text = g_string_new (NULL);
  const char *notation = sw_path_find_notation (sw_index_get_source (index)->location);

  if (hover == NULL)
    return NULL;
  for (guint i = 0; i < hover->paragraphs->len; i++)
    {
      const SwHoverParagraph *paragraph = &g_array_index (hover->paragraphs, SwHoverParagraph, i);

      g_string_append (text, i > 0 ? "\n\n" : "");
      if (!request->client.reads_markdown)
        g_string_append (text, paragraph->text);
      else if (paragraph->is_code)
        append_fenced (text, paragraph->text, notation != NULL ? notation : "ragel");
      else
        append_escaped (text, paragraph->text);
    }
  return g_variant_new_parsed ("{'contents': <{'kind': <%s>, 'value': <%s>}>, 'range': %v}",
                               request->client.reads_markdown ? "markdown" : "plaintext", text->str,
                               sw_snapshot_make_range (request->snapshot, hover->span));
}
