/* The manual as the window reads it. */
#include "tests/model/fixture.h"
#include "ui/model/manual.h"

#include <pango/pango.h>

static const char *
get_text (const GPtrArray *blocks, guint block, guint text)
{
  return ((SwManualBlock *) blocks->pdata[block])->texts->pdata[text];
}

static void
test_markdown_becomes_blocks_of_escaped_text (SwFixture *self)
{
  g_autofree char *uri = g_filename_to_uri (self->path, NULL, NULL);
  g_autofree char *link = g_strdup_printf ("<a href=\"%s#x\">2<sup>3</sup></a>", uri);

  sw_fixture_write_file (self->path,
                         "## A `b_c`, d\n\n**<b>** &\nmore\n\n1. [2<sup>3</sup>](#x)\n2. two\n\n"
                         "| a | b |\n|---|---|\n| c \\| d |\n\n```\n<x>\n```\n",
                         -1);
  g_autoptr (GPtrArray) blocks = sw_manual_read_page (self->path, NULL);
  SwManualBlock **each = (SwManualBlock **) blocks->pdata;

  g_assert_cmpuint (blocks->len, ==, 6);
  g_assert_cmpstr (each[0]->target, ==, "a-b_c-d");
  g_assert_nonnull (strstr (get_text (blocks, 1, 0), "&lt;b&gt;"));
  g_assert_true (g_str_has_suffix (get_text (blocks, 1, 0), " &amp; more"));
  g_assert_cmpstr (get_text (blocks, 2, 0), ==, link);
  g_assert_cmpstr (each[3]->bullet, ==, "2.");
  g_assert_cmpuint (each[4]->texts->len, ==, 4);
  g_assert_cmpstr (get_text (blocks, 4, 2), ==, "c | d");
  g_assert_cmpstr (get_text (blocks, 5, 0), ==, "&lt;x&gt;");
}

static void
assert_leads_somewhere (const char *link)
{
  g_autoptr (GUri) uri = g_uri_parse (link, G_URI_FLAGS_NONE, NULL);
  if (!g_str_equal (g_uri_get_scheme (uri), "file"))
    return;

  g_autoptr (GPtrArray) blocks = sw_manual_read_page (g_uri_get_path (uri), NULL);
  gboolean is_found = blocks != NULL && g_uri_get_fragment (uri) == NULL;
  for (guint i = 0; blocks != NULL && !is_found && i < blocks->len; i++)
    is_found =
        g_strcmp0 (((SwManualBlock *) blocks->pdata[i])->target, g_uri_get_fragment (uri)) == 0;
  if (!is_found)
    g_test_fail_printf ("%s leads nowhere", link);
}

static void
check_text (const char *markup)
{
  g_auto (GStrv) parts = g_regex_split_simple ("<a href=\"([^\"]*)\">", markup, 0, 0);
  g_autoptr (GString) plain = g_string_new (NULL);

  for (guint i = 0; parts[i] != NULL; i++)
    if (i % 2 == 1)
      assert_leads_somewhere (parts[i]);
    else
      g_string_append (plain, parts[i]);
  g_string_replace (plain, "</a>", "", 0);
  g_assert_true (pango_parse_markup (plain->str, -1, 0, NULL, NULL, NULL, NULL));
}

static void
test_every_page_can_be_shown_and_its_links_followed (G_GNUC_UNUSED SwFixture *self)
{
  g_autoptr (GPtrArray) chapters = sw_manual_list_chapters (NULL);

  g_assert_cmpstr (((SwChapter *) chapters->pdata[0])->title, ==, "Tutorial");
  for (guint i = 0; i < chapters->len; i++)
    {
      g_autoptr (GPtrArray) blocks =
          sw_manual_read_page (((SwChapter *) chapters->pdata[i])->path, NULL);

      for (guint j = 0; j < blocks->len; j++)
        {
          const SwManualBlock *block = blocks->pdata[j];

          if (block->kind == SW_MANUAL_PICTURE)
            g_assert_true (g_file_test (block->target, G_FILE_TEST_IS_REGULAR));
          for (guint k = 0; block->kind != SW_MANUAL_PICTURE && k < block->texts->len; k++)
            check_text (block->texts->pdata[k]);
        }
    }
}

#define ADD_TEST(name) sw_fixture_add_test ("/manual/" #name, test_##name)

int
main (int argc, char **argv)
{
  sw_fixture_init (&argc, &argv);
  ADD_TEST (markdown_becomes_blocks_of_escaped_text);
  ADD_TEST (every_page_can_be_shown_and_its_links_followed);
  return g_test_run ();
}
