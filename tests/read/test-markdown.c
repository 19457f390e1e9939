#include "engine/read/markdown.h"

static void
assert_span (SwSpan span, const char *expected)
{
  g_autofree char *text = sw_span_dup_text (span);

  g_assert_cmpstr (text, ==, expected);
}

static SwSource *
new_source (const char *text, const char *line_end)
{
  g_autoptr (GString) string = g_string_new (text);

  g_string_replace (string, "\n", line_end, 0);
  return sw_source_new ("a.md", string->str, string->len);
}

static void
test_blocks (gconstpointer line_end)
{
  g_autoptr (SwSource) source = new_source ("\xef\xbb\xbf```mermaid\na\n```\n"
                                            "# The `door`\n\n    indented, not fenced\n\n"
                                            "> 1. item\n>    ~~~ dot x\n>      b\n>\n>    c\n"
                                            ">    ~~~\n\n```\n```\n```\nopen",
                                            line_end);
  g_autoptr (SwMarkdown) markdown = sw_markdown_new (source);
  const SwMarkdownBlock *blocks = markdown->blocks.items;

  g_assert_cmpuint (markdown->blocks.length, ==, 4);
  g_assert_cmpstr (blocks[0].info, ==, "mermaid");
  g_assert_null (blocks[0].heading);
  assert_span (blocks[0].span, "a");
  g_assert_cmpstr (blocks[1].info, ==, "dot x");
  g_assert_cmpstr (blocks[1].heading, ==, "The door");
  g_assert_cmpuint (blocks[1].n_lines, ==, 3);
  assert_span (blocks[1].lines[0], "  b");
  assert_span (blocks[1].lines[1], "");
  assert_span (blocks[1].lines[2], "c");
  g_assert_cmpuint (blocks[2].n_lines, ==, 0);
  assert_span (blocks[3].span, "open");
}

static void
test_tables (gconstpointer line_end)
{
  g_autoptr (SwSource) source =
      new_source ("Door\n====\nText\nmore\n| a | **b** |\n|--|--|\n| `x\\|y` | 1<br>2 <any> | z |\n"
                  "||\n\n- c | d\n  --|--\n  e | &lt;\n",
                  line_end);
  g_autoptr (SwMarkdown) markdown = sw_markdown_new (source);
  const SwMarkdownRow *rows = markdown->tables.items[0].rows;

  g_assert_cmpuint (markdown->tables.length, ==, 2);
  g_assert_cmpstr (markdown->tables.items[0].heading, ==, "Door");
  assert_span (rows[0].span, "| a | **b** |");
  g_assert_cmpstr (rows[0].cells[1].text, ==, "b");
  assert_span (rows[0].cells[1].span, "**b**");
  g_assert_cmpuint (rows[1].n_cells, ==, 3);
  g_assert_cmpstr (rows[1].cells[0].text, ==, "x|y");
  g_assert_cmpstr (rows[1].cells[1].text, ==, "1\n2 <any>");
  g_assert_cmpstr (rows[1].cells[2].text, ==, "z");
  rows = markdown->tables.items[1].rows;
  assert_span (rows[0].cells[0].span, "c");
  g_assert_cmpstr (rows[1].cells[1].text, ==, "<");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/markdown/blocks", "\n", test_blocks);
  g_test_add_data_func ("/markdown/blocks-with-crlf", "\r\n", test_blocks);
  g_test_add_data_func ("/markdown/tables", "\n", test_tables);
  g_test_add_data_func ("/markdown/tables-with-crlf", "\r\n", test_tables);
  return g_test_run ();
}
