/* The parse of a workspace's run, and the rows and words of its tree. */
#include "tests/model/fixture.h"
#include "ui/model/run/wording.h"
#include "ui/model/tree/node-words.h"
#include "ui/model/tree/tree-outline.h"
#include "ui/model/workspace.h"

#define GRAMMAR(statements) "%%{ machine test;\n" statements "\n}%%\n"
#define PAIRS                                                                                      \
  GRAMMAR ("letter = lower; key = letter+; value = digit+; pair = key '=' value;"                  \
           "line = pair '\\n'; main := line*;")

static SwInput *
get_input (SwFixture *self)
{
  return sw_timeline_get_setup (sw_runner_get_timeline (self->runner))->input;
}

static const SwParseTree *
get_tree (SwFixture *self)
{
  return sw_parse_get_tree (sw_run_parser_get_parse (self->run_parser));
}

static char *
dup_lines (guint n_lines)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < n_lines; i++)
    g_string_append (text, "ab=12\\n");
  return g_string_free (text, FALSE);
}

static void
assert_tree (SwFixture *self, const char *expected)
{
  g_autofree char *lines =
      sw_nodes_dup_lines (get_tree (self), 0, get_tree (self)->n_nodes, get_input (self));

  g_assert_cmpstr (lines, ==, expected);
}

/* The parse */

static void
assert_parse_is_of_the_run (SwFixture *self)
{
  if (sw_run_parser_get_parse (self->run_parser) == NULL)
    return;
  g_assert_true (get_tree (self)->compilation == sw_runner_get_compilation (self->runner));
  if (sw_input_get_length (get_input (self)) > 0)
    g_assert_cmpint (get_tree (self)->nodes[0].end, ==, sw_input_get_length (get_input (self)));
}

static void
test_a_parse_is_never_that_of_another_run (SwFixture *self)
{
  const char *grammars[] = { GRAMMAR ("word = alpha+; main := word;"), GRAMMAR ("main := any*;") };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  g_signal_connect_swapped (self->workspace->debugger, "moved",
                            G_CALLBACK (assert_parse_is_of_the_run), self);
  sw_fixture_open (self, "test.rl", grammars[0], "a");
  for (guint i = 0; i < 200; i++)
    {
      g_autofree char *input = g_strnfill (g_rand_int_range (random, 1, 50), 'a');

      if (i % 20 == 0)
        sw_document_set_bytes (self->document, grammars[i / 20 % 2], strlen (grammars[i / 20 % 2]));
      sw_runner_set_input (self->runner, SW_INPUT_TEXT, input);
      for (int turns = g_rand_int_range (random, 0, 6); turns > 0; turns--)
        {
          g_usleep (300);
          g_main_context_iteration (NULL, FALSE);
          assert_parse_is_of_the_run (self);
        }
    }
  sw_fixture_type (self, "abc");
  assert_tree (self, "main “abc”\n");
}

static void
test_a_held_run_is_not_shown_until_it_is_released (SwFixture *self)
{
  sw_fixture_open (self, "test.rl", PAIRS, "a");
  sw_runner_set_input (self->runner, SW_INPUT_TEXT, "ab");
  while (!sw_run_parser_is_working (self->run_parser))
    g_main_context_iteration (NULL, TRUE);

  g_assert_true (sw_runner_is_opening (self->runner));
  g_assert_cmpint (sw_input_get_length (get_input (self)), ==, 1);
  g_assert_cmpint (get_tree (self)->nodes[0].end, ==, 1);
  sw_fixture_settle (self);
  g_assert_cmpint (get_tree (self)->nodes[0].end, ==, 2);
}

static void
test_half_an_escape_keeps_the_parse_and_the_parser (SwFixture *self)
{
  sw_fixture_open (self, "test.rl", PAIRS, "a=1");

  g_autoptr (SwParse) parse = sw_parse_ref (sw_run_parser_get_parse (self->run_parser));
  g_autoptr (SwParser) parser = sw_parser_ref (sw_run_parser_get_parser (self->run_parser));
  sw_fixture_type (self, "a=1\\");
  g_assert_true (sw_run_parser_get_parse (self->run_parser) == parse);
  sw_fixture_type (self, "a=1\\n");
  g_assert_true (sw_run_parser_get_parse (self->run_parser) != parse);
  g_assert_true (sw_run_parser_get_parser (self->run_parser) == parser);
}

static void
test_a_rejection_has_its_rules_line_and_column (SwFixture *self)
{
  sw_fixture_open (self, "test.rl", PAIRS, "a=1\\nbc 2");
  sw_debugger_seek (self->workspace->debugger, SW_END_POSITION);

  g_autofree char *spoken = sw_dup_narration (self->runner, self->run_parser,
                                              sw_debugger_get_cursor (self->workspace->debugger));
  g_assert_true (g_pattern_match_simple (
      "*Rejected. Line 2, column 3. In *line › pair*: expected letter or '=', found SP*", spoken));
  g_assert_cmpstr (sw_run_parser_get_line (self->run_parser)->before, ==, "bc");
}

static void
test_a_table_has_a_line_but_no_parse (SwFixture *self)
{
  sw_fixture_open (self, "test.csv", "src,dst,condition\nstart,end,a\nend,start,b\n", "");
  sw_project_set_unmatched (self->workspace->project, SW_UNMATCHED_REJECT);
  sw_fixture_type (self, "abx");
  g_assert_null (sw_run_parser_get_parser (self->run_parser));
  g_assert_null (sw_run_parser_get_parse (self->run_parser));
  g_assert_null (sw_run_parser_get_error (self->run_parser));
  g_assert_cmpint (sw_run_parser_get_line (self->run_parser)->column, ==, 3);
}

static void
test_pointing_lights_a_use_until_the_tree_goes (SwFixture *self)
{
  sw_fixture_open (self, "test.rl", PAIRS, "a=1\\n");
  sw_pointed_node_set (self->workspace->pointed_node, 2);

  SwUse use = sw_uses_get (get_tree (self)->compilation->uses,
                           sw_selection_get_pointed_use (self->workspace->selection));
  g_assert_cmpstr (use.expr->definition->name, ==, "pair");
  sw_fixture_type (self, "");
  g_assert_null (sw_pointed_node_get (self->workspace->pointed_node));
  g_assert_cmpuint (sw_selection_get_pointed_use (self->workspace->selection), ==, SW_NONE);
}

/* Words and rows */

static void
test_marks_are_words (SwFixture *self)
{
  sw_fixture_open (self, "test.rl",
                   GRAMMAR ("x = 'x'; year = digit{2}; pin = digit+; end = ';;';"
                            "main := x+ (year | pin) end;"),
                   "xxx12;");
  assert_tree (self, "main “xxx12;” (unfinished)\n"
                     "  x “xxx” (3 times)\n"
                     "  year “12” (ambiguous)\n"
                     "  pin “12” (ambiguous)\n"
                     "  end “;” (unfinished)\n");
}

/* The names of the first few. */
static void
assert_rows (const SwTreeOutline *outline, guint32 n_rows, const char *expected)
{
  const SwParseTree *tree = sw_parse_get_tree (sw_tree_outline_get_parse (outline));
  g_autoptr (GString) names = g_string_new (NULL);

  g_assert_cmpuint (sw_tree_outline_count_rows (outline), ==, n_rows);
  for (guint32 row = 0; row < MIN (n_rows, 7); row++)
    {
      guint32 node = sw_tree_outline_get_node (outline, row);
      g_autofree char *name = sw_parse_node_dup_name (tree, &tree->nodes[node]);

      g_assert_cmpuint (sw_tree_outline_find_row (outline, node), ==, row);
      g_string_append_printf (names, row > 0 ? " %s" : "%s", name);
    }
  g_assert_cmpstr (names->str, ==, expected);
}

static SwTreeOutline *
outline_lines (SwFixture *self, guint n_lines, const SwTreeOutline *before)
{
  g_autofree char *input = dup_lines (n_lines);

  sw_fixture_type (self, input);
  return sw_tree_outline_new (sw_run_parser_get_parse (self->run_parser), before);
}

static void
test_whole_levels_expand_as_far_as_a_screen (SwFixture *self)
{
  sw_fixture_open (self, "test.rl", PAIRS, "");

  g_autoptr (SwTreeOutline) one = outline_lines (self, 1, NULL);
  g_autoptr (SwTreeOutline) some = outline_lines (self, 15, NULL);
  g_autoptr (SwTreeOutline) many = outline_lines (self, 100000, NULL);
  assert_rows (one, 5, "main line pair key value");
  assert_rows (some, 31, "main line pair line pair line pair");
  assert_rows (many, 100001, "main line line line line line line");
}

static void
test_parts_of_one_key_show_unless_they_only_spell_the_text (SwFixture *self)
{
  sw_fixture_open (
      self, "test.rl",
      GRAMMAR ("count = digit; letter = lower; name = letter+; cut = count? count? 'x';"
               "main := cut name;"),
      "22xab");

  g_autoptr (SwTreeOutline) outline =
      sw_tree_outline_new (sw_run_parser_get_parse (self->run_parser), NULL);
  assert_rows (outline, 5, "main cut count count name");
}

static void
test_following_expands_the_way_but_not_what_the_user_collapsed (SwFixture *self)
{
  sw_fixture_open (self, "test.rl", PAIRS, "");

  g_autoptr (SwTreeOutline) outline = outline_lines (self, 100, NULL);
  guint32 key = sw_tree_outline_follow (outline, 6);
  g_assert_cmpuint (sw_tree_outline_find_row (outline, key), ==, 4);
  assert_rows (outline, 104, "main line line pair key value line");

  guint32 line = sw_tree_outline_get_node (outline, 2);
  sw_tree_outline_set_expanded (outline, line, FALSE);
  g_assert_cmpuint (sw_tree_outline_follow (outline, 9), ==, line);
  assert_rows (outline, 101, "main line line line line line line");
  sw_tree_outline_set_expanded (outline, line, TRUE);
  sw_tree_outline_set_expanded (outline, key, TRUE);
  assert_rows (outline, 105, "main line line pair key letter value");
  g_assert_cmpuint (sw_tree_outline_follow (outline, 600), ==, SW_NONE);
}

static void
test_the_users_choices_outlast_typing (SwFixture *self)
{
  sw_fixture_open (self, "test.rl", PAIRS, "");

  g_autoptr (SwTreeOutline) first = outline_lines (self, 1, NULL);
  sw_tree_outline_set_expanded (first, 1, FALSE);

  g_autoptr (SwTreeOutline) second = outline_lines (self, 2, first);
  assert_rows (second, 6, "main line line pair key value");
}

#define ADD_TEST(name) sw_fixture_add_test ("/tree/" #name, test_##name)

int
main (int argc, char **argv)
{
  sw_fixture_init (&argc, &argv);
  ADD_TEST (a_parse_is_never_that_of_another_run);
  ADD_TEST (a_held_run_is_not_shown_until_it_is_released);
  ADD_TEST (half_an_escape_keeps_the_parse_and_the_parser);
  ADD_TEST (a_rejection_has_its_rules_line_and_column);
  ADD_TEST (a_table_has_a_line_but_no_parse);
  ADD_TEST (pointing_lights_a_use_until_the_tree_goes);
  ADD_TEST (marks_are_words);
  ADD_TEST (whole_levels_expand_as_far_as_a_screen);
  ADD_TEST (parts_of_one_key_show_unless_they_only_spell_the_text);
  ADD_TEST (following_expands_the_way_but_not_what_the_user_collapsed);
  ADD_TEST (the_users_choices_outlast_typing);
  return g_test_run ();
}
