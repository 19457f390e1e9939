#include "ui/model/manual.h"

#include "engine/base/install.h"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC (cmark_node, cmark_node_free)

static cmark_node *
parse_file (const char *path, GError **error)
{
  g_autofree char *text = NULL;
  gsize length;

  if (!g_file_get_contents (path, &text, &length, error))
    return NULL;

  cmark_parser *parser = cmark_parser_new (CMARK_OPT_VALIDATE_UTF8);
  cmark_gfm_core_extensions_ensure_registered ();
  cmark_parser_attach_syntax_extension (parser, cmark_find_syntax_extension ("table"));
  cmark_parser_feed (parser, text, length);

  cmark_node *root = cmark_parser_finish (parser);
  cmark_parser_free (parser);
  return root;
}

static gboolean
is_table (cmark_node *node)
{
  return g_str_equal (cmark_node_get_type_string (node), "table");
}

static char *
dup_beside (const char *page, const char *name)
{
  g_autofree char *folder = g_path_get_dirname (page);

  return g_canonicalize_filename (name, folder);
}

/* Text */

static void
append_plain (GString *out, cmark_node *node)
{
  if (cmark_node_get_type (node) == CMARK_NODE_SOFTBREAK)
    g_string_append_c (out, ' ');
  else if (cmark_node_get_literal (node) != NULL)
    g_string_append (out, cmark_node_get_literal (node));
  for (cmark_node *child = cmark_node_first_child (node); child != NULL;
       child = cmark_node_next (child))
    append_plain (out, child);
}

static char *
dup_plain (cmark_node *node)
{
  GString *out = g_string_new (NULL);

  append_plain (out, node);
  return g_string_free (out, FALSE);
}

static void append_markup (GString *out, cmark_node *node, const char *page);

static void
append_element (GString *out, cmark_node *node, const char *page, const char *start,
                const char *end)
{
  const char *literal = cmark_node_get_literal (node);
  g_autofree char *text = g_markup_escape_text (literal != NULL ? literal : "", -1);

  g_string_append_printf (out, "%s%s", start, text);
  for (cmark_node *child = cmark_node_first_child (node); child != NULL;
       child = cmark_node_next (child))
    append_markup (out, child, page);
  g_string_append (out, end);
}

static void
append_link (GString *out, cmark_node *node, const char *page)
{
  g_autofree char *base = g_filename_to_uri (page, NULL, NULL);
  g_autofree char *uri =
      g_uri_resolve_relative (base, cmark_node_get_url (node), G_URI_FLAGS_ENCODED, NULL);
  g_autofree char *start = g_markup_printf_escaped ("<a href=\"%s\">", uri != NULL ? uri : base);

  append_element (out, node, page, start, "</a>");
}

static void
append_markup (GString *out, cmark_node *node, const char *page)
{
  cmark_node_type type = cmark_node_get_type (node);

  if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK)
    g_string_append_c (out, type == CMARK_NODE_SOFTBREAK ? ' ' : '\n');
  else if (type == CMARK_NODE_CODE)
    append_element (out, node, page, "<span face=\"monospace\" size=\"92%\">", "</span>");
  else if (type == CMARK_NODE_STRONG)
    append_element (out, node, page, "<b>", "</b>");
  else if (type == CMARK_NODE_EMPH)
    append_element (out, node, page, "<i>", "</i>");
  else if (type == CMARK_NODE_LINK)
    append_link (out, node, page);
  else if (type == CMARK_NODE_HTML_INLINE
           && g_str_has_suffix (cmark_node_get_literal (node), "sup>"))
    g_string_append (out, cmark_node_get_literal (node)); /* which Pango has too */
  else
    append_element (out, node, page, "", "");
}

/* As GitHub makes it. */
static char *
dup_anchor (cmark_node *heading)
{
  g_autofree char *title = dup_plain (heading);
  GString *anchor = g_string_new (NULL);

  for (const char *at = title; *at != '\0'; at = g_utf8_next_char (at))
    if (*at == ' ' || *at == '-')
      g_string_append_c (anchor, '-');
    else if (*at == '_' || g_unichar_isalnum (g_utf8_get_char (at)))
      g_string_append_unichar (anchor, g_unichar_tolower (g_utf8_get_char (at)));
  return g_string_free (anchor, FALSE);
}

/* Blocks */

typedef struct
{
  const char *path;
  GPtrArray *blocks;
  guint depth;
  char *bullet; /* for the next block */
} Page;

static void
block_free (gpointer data)
{
  SwManualBlock *block = data;

  g_ptr_array_unref (block->texts);
  g_free (block->bullet);
  g_free (block->target);
  g_free (block);
}

static SwManualBlock *
add_block (Page *page, SwManualKind kind)
{
  SwManualBlock *block = g_new (SwManualBlock, 1);

  *block = (SwManualBlock){ .kind = kind,
                            .level = page->depth,
                            .bullet = g_steal_pointer (&page->bullet),
                            .texts = g_ptr_array_new_with_free_func (g_free) };
  g_ptr_array_add (page->blocks, block);
  return block;
}

static void
add_text (Page *page, SwManualBlock *block, cmark_node *node)
{
  GString *markup = g_string_new (NULL);

  append_markup (markup, node, page->path);
  if (g_str_has_suffix (markup->str, "\n"))
    g_string_truncate (markup, markup->len - 1);
  g_ptr_array_add (block->texts, g_string_free (markup, FALSE));
}

static void
add_heading (Page *page, cmark_node *node)
{
  SwManualBlock *block = add_block (page, SW_MANUAL_HEADING);

  block->level = cmark_node_get_heading_level (node);
  block->target = dup_anchor (node);
  add_text (page, block, node);
}

static void
add_paragraph (Page *page, cmark_node *node)
{
  cmark_node *first = cmark_node_first_child (node);

  if (cmark_node_get_type (first) != CMARK_NODE_IMAGE || cmark_node_next (first) != NULL)
    {
      add_text (page, add_block (page, SW_MANUAL_PARAGRAPH), node);
      return;
    }

  SwManualBlock *block = add_block (page, SW_MANUAL_PICTURE);
  block->target = dup_beside (page->path, cmark_node_get_url (first));
  g_ptr_array_add (block->texts, dup_plain (first));
}

static void
add_table (Page *page, cmark_node *node)
{
  SwManualBlock *block = add_block (page, SW_MANUAL_TABLE);

  block->n_columns = cmark_gfm_extensions_get_table_columns (node);
  for (cmark_node *row = cmark_node_first_child (node); row != NULL; row = cmark_node_next (row))
    for (cmark_node *cell = cmark_node_first_child (row); cell != NULL;
         cell = cmark_node_next (cell))
      add_text (page, block, cell);
}

static void add_node (Page *page, cmark_node *node);

static void
add_list (Page *page, cmark_node *node)
{
  int number = cmark_node_get_list_start (node);

  page->depth++;
  for (cmark_node *item = cmark_node_first_child (node); item != NULL;
       item = cmark_node_next (item))
    {
      g_free (page->bullet);
      page->bullet = cmark_node_get_list_type (node) == CMARK_ORDERED_LIST
                         ? g_strdup_printf ("%d.", number++)
                         : g_strdup ("•");
      add_node (page, item);
    }
  g_clear_pointer (&page->bullet, g_free);
  page->depth--;
}

static void
add_node (Page *page, cmark_node *node)
{
  cmark_node_type type = cmark_node_get_type (node);

  if (type == CMARK_NODE_HEADING)
    add_heading (page, node);
  else if (type == CMARK_NODE_PARAGRAPH)
    add_paragraph (page, node);
  else if (type == CMARK_NODE_CODE_BLOCK)
    add_text (page, add_block (page, SW_MANUAL_CODE), node);
  else if (type == CMARK_NODE_LIST)
    add_list (page, node);
  else if (is_table (node))
    add_table (page, node);
  else
    for (cmark_node *child = cmark_node_first_child (node); child != NULL;
         child = cmark_node_next (child))
      add_node (page, child);
}

GPtrArray *
sw_manual_read_page (const char *path, GError **error)
{
  g_autoptr (cmark_node) root = parse_file (path, error);
  if (root == NULL)
    return NULL;

  Page page = { .path = path, .blocks = g_ptr_array_new_with_free_func (block_free) };
  add_node (&page, root);
  return page.blocks;
}

/* Chapters */

char *
sw_manual_locate (const char *name)
{
  g_autofree char *path = sw_install_locate (SW_LOCATION_MANUAL, name);

  return g_canonicalize_filename (path, NULL);
}

static void
chapter_free (gpointer data)
{
  SwChapter *chapter = data;

  g_free (chapter->title);
  g_free (chapter->path);
  g_free (chapter);
}

static void
add_chapters (GPtrArray *chapters, cmark_node *table, const char *page)
{
  for (cmark_node *row = cmark_node_first_child (table); row != NULL; row = cmark_node_next (row))
    {
      cmark_node *link = cmark_node_first_child (cmark_node_first_child (row));

      if (cmark_node_get_type (link) == CMARK_NODE_LINK)
        g_ptr_array_add (chapters,
                         g_memdup2 (&(SwChapter){ dup_plain (link),
                                                  dup_beside (page, cmark_node_get_url (link)) },
                                    sizeof (SwChapter)));
    }
}

GPtrArray *
sw_manual_list_chapters (GError **error)
{
  g_autofree char *path = sw_manual_locate ("README.md");
  g_autoptr (cmark_node) root = parse_file (path, error);
  if (root == NULL)
    return NULL;

  GPtrArray *chapters = g_ptr_array_new_with_free_func (chapter_free);
  for (cmark_node *node = cmark_node_first_child (root); node != NULL;
       node = cmark_node_next (node))
    if (is_table (node))
      add_chapters (chapters, node, path);
  return chapters;
}
