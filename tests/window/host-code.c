/* The host's variables, the project's files, values, assumed answers and aborts. */
#include "tests/window/driver.h"
#include "tests/window/suites.h"

#include <glib/gstdio.h>

#define C_PROGRAM(head, locals, statements)                                                        \
  head "\n%%{ machine test;\n" statements "\n}%%\n%% write data;\n"                                \
       "int parse (const char *p, const char *pe) {\n  int cs;\n" locals                           \
       "\n%% write init;\nagain:\n%% write exec;\n  return cs;\n}\n"

/* The value in the row that has a name. */
static const char *
get_value (const char *name)
{
  GtkWidget *label = sw_driver_find (name);

  g_assert_nonnull (label);
  return gtk_label_get_text (GTK_LABEL (gtk_widget_get_next_sibling (label)));
}

static gboolean
is_marked_as_changed (const char *name)
{
  return gtk_widget_has_css_class (
      gtk_widget_get_ancestor (sw_driver_find (name), GTK_TYPE_LIST_BOX_ROW), "changed");
}

static void
click_button_beside (SwDriver *self, const char *name)
{
  GtkWidget *button = gtk_widget_get_last_child (gtk_widget_get_parent (sw_driver_find (name)));

  sw_driver_click_at (self, button, 8, 8, 1);
}

/* With no input, so that the window takes the one that it remembers. */
static void
reopen (SwDriver *self)
{
  sw_driver_press (self, "ctrl+w");
  sw_driver_finish (self);
  sw_driver_start (self);
  sw_window_open_path (self->window, sw_driver_get_path (self, "test.rl"));
  sw_driver_settle (self);
}

static void
test_variables_follow_the_steps_in_both_directions (SwDriver *self)
{
  sw_driver_open (self, "test.rl",
                  C_PROGRAM ("static int words = 7;", "int sum = 0, n = 0; char word[8];",
                             "main := (digit @{ sum += fc - '0'; } | lower @{ word[n++] = fc; }"
                             " | ' ' @{ words++; })*;"),
                  "4ab5 ");
  g_assert_cmpstr (get_value ("words"), ==, "7");
  sw_driver_press (self, "Right");
  g_assert_cmpstr (get_value ("sum"), ==, "4");
  g_assert_true (is_marked_as_changed ("sum"));
  g_assert_false (is_marked_as_changed ("n"));

  sw_driver_press (self, "End");
  g_assert_cmpstr (get_value ("sum"), ==, "9");
  g_assert_cmpstr (get_value ("word"), ==, "\"ab\"");
  g_assert_cmpstr (get_value ("words"), ==, "8");
  g_assert_false (is_marked_as_changed ("sum"));

  sw_driver_press (self, "Left Left Left");
  g_assert_cmpstr (get_value ("sum"), ==, "4");
  g_assert_cmpstr (get_value ("word"), ==, "\"a\"");
  g_assert_true (is_marked_as_changed ("word"));
}

/* The input is longer than several stretches between checkpoints. */
static void
test_a_breakpoint_watches_a_variable (SwDriver *self)
{
  g_autofree char *filler = g_strnfill (3000, '.');
  g_autofree char *input = g_strconcat (filler, "+", filler, "0+", filler, NULL);

  sw_driver_open (self, "test.rl",
                  C_PROGRAM ("", "int total = 0;",
                             "main := ('.' | '+' @{ total++; } | '0' @{ total += 0; })*;"),
                  input);
  click_button_beside (self, "total");
  sw_driver_press (self, "F5");
  sw_assert_shows ("Stopped at: Change of total");
  g_assert_cmpuint (sw_debugger_get_position (self->debugger), ==, 3001);
  sw_driver_press (self, "F5");
  g_assert_cmpuint (sw_debugger_get_position (self->debugger), ==, 6003);
  g_assert_cmpstr (get_value ("total"), ==, "2");
  sw_driver_press (self, "shift+F5");
  g_assert_cmpuint (sw_debugger_get_position (self->debugger), ==, 3001);
  g_assert_cmpstr (get_value ("total"), ==, "1");
}

static void
test_a_mark_is_listed_and_watched_as_an_offset (SwDriver *self)
{
  sw_driver_open (self, "test.rl",
                  C_PROGRAM ("extern const char *buffer;", "long mark;",
                             "main := (lower+ >{ mark = p - buffer; } ' ')*;"),
                  "ab cd ");
  sw_driver_press (self, "Right");
  g_assert_cmpstr (get_value ("mark"), ==, "0");
  click_button_beside (self, "mark");
  sw_driver_press (self, "F5");
  sw_assert_shows ("Stopped at: Change of mark");
  g_assert_cmpstr (get_value ("mark"), ==, "3");
}

static void
test_a_long_input_shows_no_stale_value (SwDriver *self)
{
  g_autofree char *input = g_strnfill (70000, 'a');

  sw_driver_open (
      self, "test.rl",
      C_PROGRAM ("", "int total = 0, open = 1;", "main := (lower when { open } @{ total++; })*;"),
      input);
  sw_driver_press (self, "End");
  sw_assert_shows ("Accepted");
  sw_assert_shows ("Only marks*");
  sw_assert_hides ("total");
}

static void
test_of_many_variables_those_that_change_are_shown (SwDriver *self)
{
  sw_driver_open (self, "test.rl",
                  C_PROGRAM ("",
                             "int v0 = 0, v1 = 0, v2 = 0, v3 = 0, v4 = 0, v5 = 0, v6 = 0, v7 = 0,"
                             " v8 = 0, v9 = 0, wide[200];",
                             "main := 'x' @{ for (int i = 0; i < 200; i++) wide[i] = i; };"),
                  "x");
  sw_driver_press (self, "Right");
  g_assert_true (g_pattern_match_simple ("{0, 1, 2, *, …}", get_value ("wide")));
  sw_assert_hides ("v9");
  sw_driver_click (self, "Show * More");
  g_assert_cmpstr (get_value ("v9"), ==, "0");
}

static void
test_a_header_is_read_again_when_it_appears_or_changes (SwDriver *self)
{
  sw_driver_open (self, "test.rl",
                  C_PROGRAM ("#include \"limit.h\"", "int n = 0;",
                             "action fits { n++ < LIMIT } main := (lower when fits)*;"),
                  "abc");
  sw_assert_shows ("Undecided");
  sw_driver_write (self, "limit.h", "#define LIMIT 3\n");
  sw_wait_shows ("Accepted");
  sw_driver_write (self, "limit.h", "#define LIMIT 2\n");
  sw_wait_shows ("Rejected");
  g_assert_cmpint (g_unlink (sw_driver_get_path (self, "limit.h")), ==, 0);
  sw_wait_shows ("Undecided");
}

static void
test_a_new_file_of_a_go_package_is_read (SwDriver *self)
{
  sw_driver_open (self, "test.go.rl",
                  "package lex\n%%{ machine test; action on { enabled } main := 'a' when on; }%%\n"
                  "%% write data;\nfunc parse(data []byte) {\n  cs, p, pe := 0, 0, len(data)\n"
                  "%% write init;\n%% write exec;\n}\n",
                  "a");
  sw_assert_shows ("Undecided");
  sw_driver_write (self, "flags.go", "package lex\nconst enabled = true\n");
  sw_wait_shows ("Accepted");
}

static void
test_typing_does_not_read_the_project_again (SwDriver *self)
{
  sw_driver_open (self, "test.rl", C_PROGRAM ("", "int n = 0;", "main := (any @{ n++; })*;"), "a");

  g_autoptr (SwEffects) effects =
      sw_effects_ref ((SwEffects *) sw_runner_get_effects (self->runner));
  sw_driver_press (self, "ctrl+l End");
  sw_driver_enter (self, "bc");
  g_assert_cmpstr (get_value ("n"), ==, "3");
  g_assert_true (sw_runner_get_effects (self->runner) == effects);
}

static void
test_a_possible_abort_is_named_and_leads_to_its_place (SwDriver *self)
{
  sw_driver_write (
      self, "check.h",
      "extern int strict;\n"
      "static void check (int c) { if (c == '!' || (strict && c == '?')) abort (); }\n");
  sw_driver_open (
      self, "test.rl",
      C_PROGRAM ("#include \"check.h\"", "", "action vet { check (fc); } main := (any @vet)*;"),
      "a?");
  sw_driver_click (self, "Accepted, Unless It Aborts");
  sw_assert_shows ("Accepted, unless the program aborts in vet at p = 1");
  g_assert_false (gtk_widget_has_css_class (
      gtk_widget_get_parent (sw_driver_find ("Accepted, Unless It Aborts")), "good"));

  sw_driver_click (self, "abort ()*");
  g_assert_cmpstr (sw_document_get_name (sw_driver_get_document (self)), ==, "check.h");
  g_assert_true (
      g_str_has_prefix (sw_driver_get_marked (self, SW_MARK_STYLE_SELECTED), "abort ()"));
  sw_driver_press (self, "alt+1 x");
  g_assert_false (sw_document_is_modified (sw_driver_get_document (self)));

  sw_runner_set_input (self->runner, SW_INPUT_TEXT, "a!b");
  sw_driver_settle (self);
  sw_driver_click (self, "Rejected");
  sw_assert_shows ("The host code at check.h:2:* stops the program.");
}

static void
test_a_helper_opens_in_its_own_file (SwDriver *self)
{
  GtkTextIter start, name;

  sw_driver_write (self, "help.h", "static int helper (void) { return 1; }\n");
  sw_driver_open (self, "test.rl",
                  C_PROGRAM ("#include \"help.h\"", "", "main := 'a' when { helper () };"), "a");

  GtkTextBuffer *buffer = sw_driver_get_buffer (self);
  gtk_text_buffer_get_start_iter (buffer, &start);
  g_assert_true (gtk_text_iter_forward_search (&start, "lper", 0, &name, NULL, NULL));
  gtk_text_buffer_place_cursor (buffer, &name);
  sw_driver_press (self, "alt+1 F12");
  g_assert_cmpstr (sw_document_get_name (sw_driver_get_document (self)), ==, "help.h");
  sw_assert_shows ("Read-only*");
}

static void
test_a_value_is_asked_for_once_changed_and_remembered (SwDriver *self)
{
  static const char program[] = C_PROGRAM (
      "extern int version;", "", "main := 'a' when { version > 1 } 'b' when { version < 5 };");

  sw_driver_open (self, "test.rl", program, "ab");
  sw_driver_press (self, "End");
  sw_assert_shows ("Give “version” a value*");
  sw_assert_shows ("Yes");
  sw_driver_click (self, "Such as 1, true or nil");
  sw_driver_enter (self, "3");
  sw_assert_position (2, 3);
  sw_assert_shows ("Accepted");

  sw_driver_click (self, "version");
  sw_wait_shows ("Set a Value");
  GtkRoot *dialog = gtk_widget_get_root (sw_driver_find ("Set a Value"));
  gtk_editable_set_text (GTK_EDITABLE (gtk_root_get_focus (dialog)), "7");
  sw_driver_respond (self, "set");
  sw_assert_shows ("Rejected");

  reopen (self);
  g_assert_cmpstr (get_value ("version"), ==, "7");
  sw_assert_shows ("Rejected");
  sw_driver_click (self, "Forget This Value");
  sw_assert_shows ("Undecided");
}

static void
test_a_case_keeps_the_values_and_the_assumed_answers (SwDriver *self)
{
  sw_driver_open (self, "test.rl",
                  C_PROGRAM ("extern int version;", "",
                             "main := 'a' when { version > 1 } 'b' when { f (1) < f (2) };"),
                  "ab");
  gtk_widget_activate_action (GTK_WIDGET (self->window), "run.set-value", "(ssb)", "version", "3",
                              FALSE);
  sw_driver_press (self, "F8");
  sw_driver_press (self, "ctrl+d");
  sw_driver_respond (self, "save");
  sw_driver_click (self, "Forget This Value");
  sw_driver_click (self, "Stop Assuming");
  sw_assert_shows ("Undecided");

  sw_driver_click (self, "Cases");
  sw_wait_shows ("*passes*");
  sw_driver_click (self, "ab");
  sw_assert_shows ("Accepted");
  sw_driver_click (self, "State");
  g_assert_cmpstr (get_value ("version"), ==, "3");
}

static void
test_a_switch_is_one_question (SwDriver *self)
{
  sw_driver_open (self, "test.rl",
                  C_PROGRAM ("", "",
                             "one := '1'; two := '2'; main := 'a' @{ switch (kind (1) + kind (2)) {"
                             " case 10: fgoto one; case 20: fgoto two; default: break; } };"),
                  "a2");
  sw_driver_press (self, "End");
  sw_assert_hides ("Yes");
  sw_assert_shows ("default");
  sw_driver_click (self, "20");
  sw_assert_shows ("Accepted");
}

static void
test_answering_always_leaves_to_the_code_what_it_decides (SwDriver *self)
{
  sw_driver_open (self, "test.rl",
                  C_PROGRAM ("", "int n = 0;",
                             "action fits { n++ < 2 && has_room () } main := (lower when fits)*;"),
                  "abc");
  sw_driver_press (self, "End");
  sw_driver_click (self, "Answer the same from here on");
  sw_driver_click (self, "Yes");
  sw_assert_shows ("Rejected");
  g_assert_cmpint (sw_runner_get_result (self->runner)->p, ==, 2);
  sw_assert_hides ("*overrides*");

  sw_driver_click (self, "Override the Code Here");
  sw_assert_shows ("Accepted");
  sw_assert_shows ("*An answer overrides what the host code would give.");
}

static void
test_the_checks_are_assumed_to_pass_and_one_is_flipped (SwDriver *self)
{
  sw_driver_open (self, "test.rl",
                  C_PROGRAM ("", "",
                             "action small { is_small (fc) }"
                             " action vet { if (is_taken (fc)) fgoto *test_error; }"
                             " main := (digit when small)+ (lower @vet)+;"),
                  "12ab");
  sw_driver_press (self, "End");
  sw_driver_click (self, "Assume the Checks Pass");
  sw_assert_shows ("Accepted");
  sw_assert_shows ("p = 4 *");
  g_assert_cmpstr (get_value ("small"), ==, "yes");
  g_assert_cmpstr (get_value ("if (is_taken (fc))"), ==, "no");

  sw_driver_press (self, "ctrl+l End");
  sw_driver_enter (self, "cd");
  sw_assert_shows ("p = 6 *");
  click_button_beside (self, "if (is_taken (fc))");
  sw_assert_shows ("Rejected");
  sw_driver_click (self, "Forget This Answer");
  sw_assert_shows ("Accepted");
  reopen (self);
  sw_assert_shows ("Accepted");
  sw_driver_click (self, "Stop Assuming");
  sw_assert_shows ("Undecided");
}

static void
test_continue_enters_the_machine_again_after_a_goto (SwDriver *self)
{
  sw_driver_open (self, "test.rl",
                  C_PROGRAM ("", "", "main := lower+ ';' @{ goto again; } digit+ '.';"), "ab;12.");
  sw_driver_press (self, "F5");
  sw_assert_shows ("*left the machine*");
  sw_assert_shows ("Enter the Machine Again");
  sw_driver_press (self, "F5");
  sw_assert_shows ("p = 6 *");
  sw_assert_shows ("Accepted");
}

static void
test_an_input_that_cannot_be_read_shows_no_run (SwDriver *self)
{
  sw_driver_open_grammar (self, "main := any*;", "ab");
  sw_driver_press (self, "End ctrl+l End");
  sw_driver_type (self, "\\x");
  sw_assert_shows ("No Verdict");
  sw_assert_hides ("p = *");
  sw_assert_hides ("Last Step");
  sw_assert_hides ("Variables");
  sw_driver_type (self, "41");
  sw_assert_shows ("p = 3 *");
  g_assert_cmpstr (get_value ("p"), ==, "3");
}

#define TWO_ENTRIES(start)                                                                         \
  "%%{ machine test; other := 'b'+; main := 'a'+; }%%\n%% write data;\n"                           \
  "int parse (const char *p, const char *pe, int start) {\n  int cs;\n%% write init;\n"            \
  "  cs = " start ";\n%% write exec;\n  return cs;\n}\n"

static const char *
get_start_name (void)
{
  GtkWidget *button = sw_driver_find ("Where Runs Start*");

  return gtk_label_get_text (GTK_LABEL (gtk_menu_button_get_child (GTK_MENU_BUTTON (button))));
}

static void
test_the_header_names_the_programs_entry_and_each_can_be_picked (SwDriver *self)
{
  sw_driver_open (self, "test.rl", TWO_ENTRIES ("test_en_other"), "b");
  g_assert_cmpstr (get_start_name (), ==, "other");
  sw_assert_shows ("Accepted");

  /* The search for a shortest input starts there too. */
  sw_driver_press (self, "End alt+2 shift+Right");
  g_assert_cmpuint (sw_selection_get_witness (self->workspace->selection)->length, ==, 1);
  g_assert_cmpint (sw_selection_get_witness (self->workspace->selection)->keys[0], ==, 'b');

  sw_driver_press (self, "ctrl+m");
  sw_driver_enter (self, "main");
  g_assert_cmpstr (get_start_name (), ==, "main");
  sw_assert_shows ("Rejected");

  sw_driver_press (self, "ctrl+m");
  sw_driver_click (self, "Use the Default Start");
  g_assert_cmpstr (get_start_name (), ==, "other");
  sw_assert_shows ("Accepted");
}

static void
test_an_entry_that_the_program_is_given_is_asked_for (SwDriver *self)
{
  sw_driver_open (
      self, "test.rl",
      TWO_ENTRIES ("start") "int run (char *s) { return parse (s, s + 1, test_en_other); }\n", "b");
  g_assert_cmpstr (get_start_name (), ==, "Undecided");
  sw_assert_shows ("At which entry point does your program start the machine?");
  sw_driver_click (self, "Entry point or state");
  sw_driver_enter (self, "other");
  g_assert_cmpstr (get_start_name (), ==, "other");
  sw_assert_shows ("Accepted");

  sw_driver_press (self, "ctrl+m");
  sw_driver_enter (self, "main");
  g_assert_cmpstr (get_start_name (), ==, "main");
  sw_assert_shows ("Rejected");
}

void
sw_add_host_code_tests (void)
{
  SW_ADD_TEST ("host-code", variables_follow_the_steps_in_both_directions);
  SW_ADD_TEST ("host-code", a_breakpoint_watches_a_variable);
  SW_ADD_TEST ("host-code", a_long_input_shows_no_stale_value);
  SW_ADD_TEST ("host-code", of_many_variables_those_that_change_are_shown);
  SW_ADD_TEST ("host-code", a_header_is_read_again_when_it_appears_or_changes);
  SW_ADD_TEST ("host-code", a_new_file_of_a_go_package_is_read);
  SW_ADD_TEST ("host-code", typing_does_not_read_the_project_again);
  SW_ADD_TEST ("host-code", a_possible_abort_is_named_and_leads_to_its_place);
  SW_ADD_TEST ("host-code", a_helper_opens_in_its_own_file);
  SW_ADD_TEST ("host-code", a_value_is_asked_for_once_changed_and_remembered);
  SW_ADD_TEST ("host-code", a_case_keeps_the_values_and_the_assumed_answers);
  SW_ADD_TEST ("host-code", a_mark_is_listed_and_watched_as_an_offset);
  SW_ADD_TEST ("host-code", a_switch_is_one_question);
  SW_ADD_TEST ("host-code", answering_always_leaves_to_the_code_what_it_decides);
  SW_ADD_TEST ("host-code", the_checks_are_assumed_to_pass_and_one_is_flipped);
  SW_ADD_TEST ("host-code", continue_enters_the_machine_again_after_a_goto);
  SW_ADD_TEST ("host-code", an_input_that_cannot_be_read_shows_no_run);
  SW_ADD_TEST ("host-code", the_header_names_the_programs_entry_and_each_can_be_picked);
  SW_ADD_TEST ("host-code", an_entry_that_the_program_is_given_is_asked_for);
}
