/* The models' pure functions: the text form, the camera and spreadsheet cells. */
#include "ui/model/chart/camera.h"
#include "ui/model/run/spreadsheet.h"
#include "ui/model/source/text-form.h"

#include <string.h>

static void
test_any_bytes_come_back_from_their_text (void)
{
  static const char *const pieces[] = { "a", "\n", "\r\n", "\r",           "é",
                                        "€", "␀",  "\xE9", "\xEF\xBB\xBF", "" };
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);

  for (guint round = 0; round < 2000; round++)
    {
      g_autoptr (GString) bytes = g_string_new (NULL);
      g_autoptr (SwTextIndex) index = NULL;
      SwTextForm form;

      for (int n = g_rand_int_range (chance, 0, 6); n > 0; n--)
        {
          const char *piece = pieces[g_rand_int_range (chance, 0, G_N_ELEMENTS (pieces))];
          g_string_append_len (bytes, piece, MAX (strlen (piece), 1)); /* the empty one is a NUL */
        }

      g_autofree char *text = sw_text_decode (bytes->str, bytes->len, &form);
      g_autoptr (GString) back = sw_text_encode (text, &form, &index);
      g_assert_true (g_utf8_validate (text, -1, NULL));
      g_assert_cmpmem (back->str, back->len, bytes->str, bytes->len);
      for (guint i = 0; i <= g_utf8_strlen (text, -1); i++)
        g_assert_cmpuint (sw_text_index_find_character (index, sw_text_index_find_byte (index, i)),
                          ==, i);
    }
}

static void
test_the_camera_keeps_the_state_in_view_and_seldom_moves (void)
{
  SwRect bounds = { 0, 0, 10000, 300 };
  SwViewport view = { .zoom = 1, .width = 1000, .height = 600 };
  guint n_moves = 0;

  for (int x = 50; x < 10000; x += 100)
    {
      SwRect state = sw_rect_around ((SwPoint){ x, 150 }, 30, 30);
      double before = view.origin.x;

      sw_camera_follow (&view, bounds, state);
      g_assert_true (sw_rect_contains (sw_camera_get_visible (&view), sw_rect_get_center (state)));
      n_moves += view.origin.x != before;
    }
  g_assert_cmpuint (n_moves, <=, 100 / 3);
}

static void
test_zooming_keeps_the_point_under_the_pointer (void)
{
  SwViewport view = { { 400, 300 }, 1, 800, 600, 1 };

  sw_camera_zoom (&view, (SwRect){ 0, 0, 5000, 5000 }, 2, (SwPoint){ 100, 50 });
  SwPoint point = sw_camera_to_scene (&view, (SwPoint){ 100, 50 });
  g_assert_cmpfloat (view.zoom, ==, 2);
  g_assert_cmpfloat (point.x, ==, 500);
  g_assert_cmpfloat (point.y, ==, 350);
}

static void
test_no_cell_is_a_formula (void)
{
  static const char *const cells[][2] = {
    { "=1+1", "'=1+1" },
    { "+A1", "'+A1" },
    { "-1-1", "'-1-1" },
    { "@SUM(A1)", "'@SUM(A1)" },
    { " =1", "' =1" },
    { "\"=1\"", "'\"=1\"" },
    { "＝1", "'＝1" },
    { "a;=\"b\"", "\"a;=\"\"b\"\"\"" },
    { "-12", "-12" },
    { "'='", "'='" },
    { "{a=1;}, b", "{a=1;}, b" },
    { "", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cells); i++)
    {
      g_autoptr (GString) out = g_string_new (NULL);
      g_autofree char *expected = g_strconcat (cells[i][1], "\t", NULL);

      sw_append_cell (out, cells[i][0], '\t');
      g_assert_cmpstr (out->str, ==, expected);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text/any-bytes-come-back", test_any_bytes_come_back_from_their_text);
  g_test_add_func ("/camera/follows", test_the_camera_keeps_the_state_in_view_and_seldom_moves);
  g_test_add_func ("/camera/zooms", test_zooming_keeps_the_point_under_the_pointer);
  g_test_add_func ("/spreadsheet/no-cell-is-a-formula", test_no_cell_is_a_formula);
  return g_test_run ();
}
