/* The switch between the chart's views, and the boxes of the Rules view. */
#include "tests/window/driver.h"
#include "tests/window/suites.h"
#include "ui/model/chart/boxes.h"
#include "ui/model/chart/camera.h"
#include "ui/model/run/use-ids.h"

#define REQUEST                                                                                    \
  "name = lower+ ('-' lower+)* ('.' upper+)?; value = ('\"' print* :> '\"') | digit+;\n"           \
  "header = name ':' value '\\n';\n"                                                               \
  "main := ('OPTIONS' | 'CONNECT' | 'DELETE' | 'GET') '\\n' header* '.';"

static guint32
find_use (SwDriver *self, const char *id)
{
  return sw_use_from_id (sw_project_get_compilation (self->project)->uses, id);
}

static SwRect
locate (SwDriver *self, const char *id)
{
  const SwScene *scene = sw_chart_view_get_scene (sw_driver_get_chart (self));
  SwRect rect;

  g_assert_true (
      sw_boxes_locate (scene, sw_rules_scene_find_shown (scene, find_use (self, id)), &rect));
  return rect;
}

static const SwViewport *
get_viewport (SwDriver *self)
{
  return sw_chart_view_get_viewport (sw_driver_get_chart (self));
}

static gboolean
is_open (SwDriver *self, const char *id)
{
  return sw_rule_scenes_is_open (sw_scenes_get_rules (self->workspace->scenes),
                                 find_use (self, id));
}

static gboolean
is_selected (SwDriver *self, const char *id)
{
  const SwSubject *subject = sw_selection_get (self->workspace->selection);

  return subject != NULL && subject->kind == SW_BREAK_USE && subject->index == find_use (self, id);
}

static void
assert_view (SwDriver *self, SwChartKind kind)
{
  g_assert_cmpint (sw_chart_view_get_kind (sw_driver_get_chart (self)), ==, kind);
}

static void
test_the_switch_keeps_the_position (SwDriver *self)
{
  sw_driver_open_grammar (self, REQUEST, "GET\\na:1");
  assert_view (self, SW_CHART_RULES);
  sw_driver_press (self, "Right Right Right Right Right");
  sw_assert_shows ("main › header › name");
  sw_driver_click (self, "States");
  assert_view (self, SW_CHART_STATES);
  sw_driver_click (self, "Path");
  assert_view (self, SW_CHART_PATH);
  sw_driver_press (self, "ctrl+1");
  assert_view (self, SW_CHART_RULES);
  g_assert_cmpuint (sw_debugger_get_position (self->debugger), ==, 5);
}

static void
test_a_click_closes_a_box_and_opens_it_in_place (SwDriver *self)
{
  sw_driver_open_grammar (self, REQUEST, "");
  double zoom = get_viewport (self)->zoom;

  for (guint i = 0; i < 2; i++)
    {
      SwRect box = locate (self, "main/header");
      SwPoint before = sw_camera_to_view (get_viewport (self), (SwPoint){ box.x, box.y });

      g_assert_cmpint (is_open (self, "main/header"), ==, i == 0);
      sw_driver_click_chart (self, (SwRect){ box.x, box.y, 40, 20 });
      box = locate (self, "main/header");

      SwPoint after = sw_camera_to_view (get_viewport (self), (SwPoint){ box.x, box.y });
      g_assert_cmpfloat_with_epsilon (after.x, before.x, 1.5);
      g_assert_cmpfloat_with_epsilon (after.y, before.y, 1.5);
      g_assert_cmpfloat (get_viewport (self)->zoom, ==, zoom);
    }
  g_assert_true (is_open (self, "main/header"));
}

static void
test_the_keyboard_goes_through_the_boxes (SwDriver *self)
{
  sw_driver_open_grammar (self, REQUEST, "GET\\n");
  sw_driver_press (self, "End alt+2 Down");
  g_assert_true (is_selected (self, "main/'\\n'"));
  sw_driver_press (self, "Right Return");
  g_assert_true (is_selected (self, "main/header"));
  g_assert_false (is_open (self, "main/header"));
  sw_driver_press (self, "Right F9 shift+Return");
  g_assert_true (sw_breakpoints_has (self->workspace->breakpoints, "use main/'.'"));
  sw_driver_wait_until (g_str_equal (sw_runner_get_source (self->runner)->text, "GET\\n."));

  sw_driver_press (self, "Escape Left");
  g_assert_cmpuint (sw_debugger_get_position (self->debugger), ==, 4);
}

static void
test_a_state_leads_to_its_box_and_a_box_to_its_source_and_states (SwDriver *self)
{
  sw_driver_open_grammar (self, REQUEST, "GET\\na:1");
  sw_driver_press (self, "ctrl+2 End");

  guint32 state = self->workspace->overlay->state;
  g_autofree char *log = g_strdup_printf ("cs = %u", state);
  g_autofree char *title = g_strdup_printf ("State %u", state);

  sw_driver_press (self, "Home ctrl+k");
  sw_driver_enter (self, log);
  sw_driver_click (self, "main › header › value › digit");
  assert_view (self, SW_CHART_RULES);
  g_assert_true (is_selected (self, "main/header/value/digit"));
  g_assert_true (sw_rect_touches (sw_camera_get_visible (get_viewport (self)),
                                  locate (self, "main/header/value/digit")));
  g_assert_cmpstr (sw_driver_get_marked (self, SW_MARK_STYLE_SELECTED), ==, "digit");

  sw_driver_click (self, "Run This Input");
  g_assert_cmpuint (self->workspace->overlay->state, ==, state);
  sw_driver_click (self, title);
  assert_view (self, SW_CHART_STATES);
}

static void
test_a_long_scanner_is_followed_and_names_its_winner (SwDriver *self)
{
  g_autoptr (GString) grammar = g_string_new ("main := |* ");

  for (guint i = 0; i < 60; i++)
    g_string_append_printf (grammar, "'k%u' upper+;\n", i);
  sw_driver_open_grammar (self, g_string_append (grammar, "'z' digit+; ' '; *|;")->str, "z12 ");
  double zoom = get_viewport (self)->zoom;

  sw_driver_press (self, "Right Right");
  SwPoint origin = get_viewport (self)->origin;
  g_assert_cmpfloat (origin.y, >, 0);
  sw_driver_press (self, "Right Right");
  sw_wait_shows ("'z' digit+ wins with 3 keys*");
  g_assert_cmpfloat (get_viewport (self)->origin.y, ==, origin.y);
  g_assert_cmpfloat (get_viewport (self)->zoom, ==, zoom);
}

static gboolean
is_in_view (SwDriver *self, SwRect rect)
{
  return sw_rect_covers (sw_rect_grow (sw_camera_get_visible (get_viewport (self)), 2), rect);
}

static void
test_typing_over_an_example_lights_both_readings (SwDriver *self)
{
  sw_driver_open_example (self, "faulty_cut.rl");
  sw_driver_press (self, "ctrl+1 ctrl+l");
  sw_driver_type (self, "2");
  g_assert_cmpuint (sw_debugger_get_position (self->debugger), ==, 1);
  g_assert_cmpuint (self->workspace->overlay->readings->current.length, ==, 2);
}

static void
test_typing_is_followed_past_an_end_of_file_action (SwDriver *self)
{
  sw_driver_open_grammar (self, "action e {} main := 'abc' $!e;", "");
  sw_driver_press (self, "ctrl+l");
  sw_driver_type (self, "ab");
  g_assert_true (sw_debugger_is_at_end (self->debugger));
  sw_driver_press (self, "alt+Home alt+Right");
  sw_driver_type (self, "c");
  g_assert_cmpuint (sw_debugger_get_position (self->debugger), ==, 1);
}

static void
test_a_picture_that_grows_stays_as_wide_as_the_view (SwDriver *self)
{
  g_autoptr (GString) grammar = g_string_new ("word = ");

  for (guint i = 0; i < 70; i++)
    g_string_append_printf (grammar, "'k%u' digit+ ", i);
  sw_driver_open_grammar (self, g_string_append (grammar, "; main := '<' word '>';")->str, "<k0");
  double zoom = get_viewport (self)->zoom;

  g_assert_false (is_open (self, "main/word"));
  sw_driver_press (self, "End");
  g_assert_true (is_open (self, "main/word"));
  g_assert_cmpfloat (get_viewport (self)->zoom, ==, zoom);

  SwRect row = sw_scene_get_bounds (sw_chart_view_get_scene (sw_driver_get_chart (self)));
  row.y = get_viewport (self)->origin.y;
  row.height = 1;
  sw_driver_wait_until (is_in_view (self, row));
}

static void
test_a_wide_lexer_opens_on_its_map_and_a_click_shows_a_list (SwDriver *self)
{
  g_autoptr (GString) grammar = g_string_new (NULL);
  SwChartView *chart = sw_driver_get_chart (self);
  SwRect list;

  for (guint i = 0; i < 20; i++)
    g_string_append_printf (grammar, "mode_%u := |* digit+; ';' => { fgoto mode_%u; }; *|;\n", i,
                            (i + 1) % 4);
  g_string_append (grammar, "main := |* ");
  for (guint i = 0; i < 20; i++)
    g_string_append_printf (grammar, "'keyword_%u' upper+ => { fgoto mode_%u; };\n", i, i);
  sw_driver_open_grammar (self, g_string_append (grammar, "*|;")->str, "");
  g_assert_false (is_open (self, "mode_0"));
  g_assert_true (is_in_view (self, locate (self, "main")));

  sw_chart_view_toggle (chart, find_use (self, "mode_19"));
  g_assert_true (sw_boxes_locate_contents (sw_chart_view_get_scene (chart),
                                           find_use (self, "mode_19"), &list));
  g_assert_false (sw_rect_touches (list, locate (self, "mode_19")));
  sw_driver_wait_until (is_in_view (self, list));
}

static void
test_a_finding_shows_where_its_readings_part (SwDriver *self)
{
  g_autoptr (GString) grammar = g_string_new ("count = '1'..'9'; main := count? count? (");

  for (guint i = 0; i < 120; i++)
    g_string_append_printf (grammar, "'k%u' upper ", i);
  sw_driver_open_grammar (self, g_string_append (grammar, ") '.';")->str, "");
  sw_driver_click (self, "Findings*");
  sw_wait_shows ("Ambiguous parse");
  sw_driver_click (self, "Ambiguous parse");
  g_assert_cmpuint (self->workspace->overlay->rival_readings[0].length, >, 0);
  sw_driver_wait_until (is_in_view (self, locate (self, "main/count#2")));
  g_assert_false (is_in_view (self, locate (self, "main/'.'")));
}

void
sw_add_rules_tests (void)
{
  SW_ADD_TEST ("rules", the_switch_keeps_the_position);
  SW_ADD_TEST ("rules", a_click_closes_a_box_and_opens_it_in_place);
  SW_ADD_TEST ("rules", the_keyboard_goes_through_the_boxes);
  SW_ADD_TEST ("rules", a_state_leads_to_its_box_and_a_box_to_its_source_and_states);
  SW_ADD_TEST ("rules", a_long_scanner_is_followed_and_names_its_winner);
  SW_ADD_TEST ("rules", typing_over_an_example_lights_both_readings);
  SW_ADD_TEST ("rules", typing_is_followed_past_an_end_of_file_action);
  SW_ADD_TEST ("rules", a_picture_that_grows_stays_as_wide_as_the_view);
  SW_ADD_TEST ("rules", a_wide_lexer_opens_on_its_map_and_a_click_shows_a_list);
  SW_ADD_TEST ("rules", a_finding_shows_where_its_readings_part);
}
