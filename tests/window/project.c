/* Files that need a word from the user: includes, fragments, specifications and hosts. */
#include "tests/window/driver.h"
#include "tests/window/suites.h"

#define INCLUDER "%%{ machine test; include common \"common.rl\";\nmain := word '!'; }%%\n"
#define COMMON "%%{ machine common;\nletter = [a-z];\nword = letter+; }%%\n"

static void
test_a_step_shows_the_included_file_and_follows_its_changes (SwDriver *self)
{
  sw_driver_write (self, "common.rl", COMMON);
  sw_driver_open (self, "test.rl", INCLUDER, "a1!");
  sw_driver_press (self, "Right");
  g_assert_cmpstr (sw_document_get_name (sw_driver_get_document (self)), ==, "common.rl");
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_LITERAL), ==, "[a-z]");
  sw_assert_shows ("main › word › letter");

  sw_driver_write (self, "common.rl", "%%{ machine common; word = alnum+; }%%\n");
  sw_driver_wait_until (sw_driver_find ("Accepted") != NULL);
}

static void
test_an_include_folder_is_added_and_remembered (SwDriver *self)
{
  sw_driver_write (self, "lib/common.rl", COMMON);
  sw_driver_open (self, "test.rl", INCLUDER, "a!");
  sw_assert_shows ("Add Include Folder…");
  sw_project_add_include_folder (self->project, sw_driver_get_path (self, "lib"));
  sw_driver_settle (self);
  sw_assert_shows ("Accepted");

  sw_driver_press (self, "ctrl+w");
  sw_driver_finish (self);
  sw_driver_start (self);
  sw_driver_open (self, "test.rl", INCLUDER, "a!");
  sw_assert_shows ("Accepted");
}

static void
test_a_fragment_offers_its_definitions (SwDriver *self)
{
  sw_driver_open (self, "common.rl", COMMON, "ab");
  sw_assert_shows ("Choose a Definition to Draw");
  sw_driver_click (self, "Findings");
  sw_assert_shows ("Not Checked");
  sw_driver_click (self, "word");
  sw_assert_shows ("Accepted");

  sw_driver_press (self, "ctrl+m");
  sw_driver_enter (self, "lett");
  sw_assert_shows ("Rejected");
}

static void
test_a_file_that_needs_its_includer_offers_to_open_it (SwDriver *self)
{
  sw_driver_write (
      self, "outer.rl",
      "#include <stdio.h>\n%%{ machine test; action mark {} include common \"common.rl\"; }%%\n");
  sw_driver_open (self, "common.rl", "%%{ machine common; word = lower+; main := word >mark; }%%\n",
                  "ab");
  sw_assert_shows ("word");
  sw_driver_click (self, "Open outer.rl");
  sw_wait_shows ("test · C host code · 2 states");
}

static void
test_several_specifications_are_offered (SwDriver *self)
{
  sw_driver_open (self, "test.rl",
                  "%%{ machine one; main := 'a'; }%%\n%%{ machine two; main := 'b'; }%%\n", "b");
  sw_driver_click (self, "two");
  sw_assert_shows ("Accepted");
}

static void
test_an_unclear_host_is_asked_for (SwDriver *self)
{
  /* States are numbered by their keys, and bytes above 127 come first in a signed alphabet. */
  sw_driver_open (self, "test.rl", "%%{ machine test; main := lower 'x' | ^ascii 'y'; }%%\n", "a");
  sw_assert_shows ("Which Language Is the Host?");
  sw_driver_click (self, "Go");
  sw_assert_shows ("test · Go host code*");
}

void
sw_add_project_tests (void)
{
  SW_ADD_TEST ("project", a_step_shows_the_included_file_and_follows_its_changes);
  SW_ADD_TEST ("project", an_include_folder_is_added_and_remembered);
  SW_ADD_TEST ("project", a_fragment_offers_its_definitions);
  SW_ADD_TEST ("project", a_file_that_needs_its_includer_offers_to_open_it);
  SW_ADD_TEST ("project", several_specifications_are_offered);
  SW_ADD_TEST ("project", an_unclear_host_is_asked_for);
}
