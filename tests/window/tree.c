/* The Tree page, the rules on the tape, and rejections in the grammar's words. */
#include "tests/window/driver.h"
#include "tests/window/suites.h"
#include "ui/window/run/tape-strip.h"
#include "ui/window/tree/tree-list.h"

#define PAIRS                                                                                      \
  "key = lower+; value = digit+; pair = key '=' value; line = pair '\\n'; main := line*;"

static SwTreeList *
open_tree (SwDriver *self, const char *input)
{
  sw_driver_open_grammar (self, PAIRS, input);
  sw_driver_click (self, "Tree");
  return sw_driver_find_part (self, SW_TYPE_TREE_LIST);
}

static void
click_row (SwDriver *self, SwTreeList *list, guint row, double x)
{
  sw_driver_click_at (self, list, x, (row + 0.5) * sw_tree_list_get_row_height (list),
                      GDK_BUTTON_PRIMARY);
}

static guint32
count_rows (SwTreeList *list)
{
  return sw_tree_outline_count_rows (sw_tree_list_get_outline (list));
}

static const char *
get_pointed_rule (SwDriver *self)
{
  guint32 use = sw_selection_get_pointed_use (self->workspace->selection);

  return use != SW_NONE ? sw_uses_get (sw_project_get_compilation (self->project)->uses, use)
                              .expr->definition->name
                        : NULL;
}

static void
assert_clipboard (SwDriver *self, const char *pattern)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (GTK_WIDGET (self->window));
  g_auto (GValue) text = G_VALUE_INIT;

  g_value_init (&text, G_TYPE_STRING);
  g_assert_true (
      gdk_content_provider_get_value (gdk_clipboard_get_content (clipboard), &text, NULL));
  if (!g_pattern_match_simple (pattern, g_value_get_string (&text)))
    g_assert_cmpstr (g_value_get_string (&text), ==, pattern);
}

static void
test_a_click_goes_to_a_node_or_collapses_it (SwDriver *self)
{
  SwTreeList *list = open_tree (self, "ab=1\\ncd=23\\n");

  /* main, and then line, pair, key and value twice. */
  g_assert_cmpuint (count_rows (list), ==, 9);
  click_row (self, list, 8, 150);
  sw_assert_shows ("p = 9 *");
  click_row (self, list, 1, 20);
  g_assert_cmpuint (count_rows (list), ==, 6);
  g_assert_cmpstr (get_pointed_rule (self), ==, "line");
  sw_assert_shows ("p = 9 *");
}

static void
test_the_keys_walk_point_go_and_copy (SwDriver *self)
{
  SwTreeList *list = open_tree (self, "ab=1\\ncd=23\\n");

  gtk_widget_grab_focus (GTK_WIDGET (list));
  sw_driver_press (self, "End Up");
  g_assert_cmpstr (get_pointed_rule (self), ==, "key");
  g_assert_cmpuint (sw_pointed_node_get (self->workspace->pointed_node)->start, ==, 5);
  sw_driver_press (self, "Left Left");
  g_assert_cmpstr (get_pointed_rule (self), ==, "pair");
  g_assert_cmpuint (count_rows (list), ==, 7);
  sw_driver_press (self, "ctrl+c");
  assert_clipboard (self, "pair “cd=23”\n  key “cd”\n  value “23”\n");

  sw_driver_press (self, "Right Right Down Return");
  sw_assert_shows ("p = 9 *");
  sw_driver_press (self, "Up ctrl+l");
  g_assert_null (get_pointed_rule (self));
}

static void
test_a_long_tree_has_only_the_rows_in_view_and_follows_the_run (SwDriver *self)
{
  g_autoptr (GString) text = g_string_new (NULL);
  guint n_widgets = 0;

  for (guint i = 0; i < 100000; i++)
    g_string_append (text, "ab=1\n");

  /* Before anything watches the folder, or a late word of this file would start the run again. */
  const char *path = sw_driver_write (self, "input", text->str);
  SwTreeList *list = open_tree (self, "");

  sw_assert_shows ("No Input");
  sw_runner_set_input (self->runner, SW_INPUT_FILE, path);
  sw_debugger_seek_offset (self->debugger, 5 * 70000 + 1);
  sw_driver_settle (self);

  GtkAdjustment *rows = sw_tree_list_get_adjustment (list);
  sw_driver_wait_until (gtk_adjustment_get_page_size (rows) > 1); /* until it has its size */

  const SwParseTree *tree =
      sw_parse_get_tree (sw_run_parser_get_parse (self->workspace->run_parser));
  g_assert_cmpfloat_with_epsilon (gtk_adjustment_get_value (rows), 70000,
                                  gtk_adjustment_get_page_size (rows));
  g_assert_cmpuint (tree->nodes[sw_tree_list_get_focus (list)].end, ==, 5 * 70000 + 2);
  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (list)); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    n_widgets++;
  g_assert_cmpfloat_with_epsilon (n_widgets, gtk_adjustment_get_page_size (rows), 3);

  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.copy-tree", NULL);
  sw_wait_shows ("Copied the first 10000 lines of 400001.");
}

static void
test_a_tree_says_that_it_ends_at_a_question (SwDriver *self)
{
  sw_driver_open_grammar (self, "action ok { ready () } word = 'a' ('b' when ok); main := word;",
                          "ab");
  sw_driver_click (self, "Tree");
  sw_assert_shows ("The tree ends where the run waits*");
  sw_runner_set_input (self->runner, SW_INPUT_TEXT, "a");
  sw_driver_settle (self);
  sw_assert_hides ("The tree ends where the run waits*");
}

static void
test_a_table_has_no_tree (SwDriver *self)
{
  sw_driver_open (self, "t.csv", "src,dst,condition\nstart,end,a\n", "a");
  sw_driver_click (self, "Tree");
  sw_assert_shows ("No Rules to Show");
}

static void
test_the_tape_keeps_its_height_as_the_user_types (SwDriver *self)
{
  GtkWidget *tape = sw_driver_find_part (self, SW_TYPE_TAPE_STRIP);

  sw_driver_open_grammar (self, PAIRS, "");

  int empty_height = gtk_widget_get_height (tape);
  sw_driver_enter (self, "a");

  int height = gtk_widget_get_height (tape);
  g_assert_cmpint (empty_height, <, height);
  sw_driver_enter (self, "ab=12");
  g_assert_cmpint (gtk_widget_get_height (tape), ==, height);
}

static void
test_a_rejection_is_in_the_grammars_words (SwDriver *self)
{
  sw_driver_open_grammar (self, PAIRS, "a=1\\nbc 2");
  sw_assert_shows ("Line 2, column 3. In *pair*: expected lower or '=', found SP*"); /* a tooltip */
  sw_assert_hides ("Line 2, column 3");
  sw_driver_press (self, "End");
  sw_assert_shows ("In *line › pair*: expected lower or '=', found SP*");
  sw_assert_shows ("Line 2, column 3");
  sw_assert_shows ("bc");
  sw_assert_shows ("lower");

  gtk_widget_activate_action (GTK_WIDGET (self->window), "win.copy-trace", NULL);
  assert_clipboard (self, "*\nRejected\nLine 2, column 3. In *: expected lower or '=', found SP*");
}

void
sw_add_tree_tests (void)
{
  SW_ADD_TEST ("tree", a_click_goes_to_a_node_or_collapses_it);
  SW_ADD_TEST ("tree", the_keys_walk_point_go_and_copy);
  SW_ADD_TEST ("tree", a_long_tree_has_only_the_rows_in_view_and_follows_the_run);
  SW_ADD_TEST ("tree", a_tree_says_that_it_ends_at_a_question);
  SW_ADD_TEST ("tree", a_table_has_no_tree);
  SW_ADD_TEST ("tree", the_tape_keeps_its_height_as_the_user_types);
  SW_ADD_TEST ("tree", a_rejection_is_in_the_grammars_words);
}
