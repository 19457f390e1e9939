/* What Graphviz is asked, and what its answer must keep to. */
#include "tests/chart/test-chart.h"

/* Box 0 forks to boxes 1 and 2, which both reach further up than down. */
static void
check_fork (guint32 reach)
{
  SwLayoutBox boxes[] = { { 10, 10 }, { reach, 20 }, { reach, 30 } };
  SwLayoutEdge edges[] = { { 0, 1, 1, 0, 0 }, { 0, 2, 5, 0, 0 } };
  SwLayout layout = { { boxes, 3, 3 }, { edges, 2, 2 } };
  double slack = 2 + reach / 5000.0;
  double y[3];

  g_assert_true (sw_layout_solve (&layout, y, NULL, NULL));

  /* The heavier edge is level, and the other box is as near as it can be, and above. */
  g_assert_cmpfloat (y[0], ==, y[2]);
  g_assert_cmpfloat_with_epsilon (y[2] - y[1], 20 + reach, slack);
}

static void
test_edges_meet_a_box_off_its_middle (void)
{
  check_fork (101);
}

static void
test_a_box_may_be_higher_than_graphvizs_lengths (void)
{
  check_fork (100000);
}

static void
test_a_box_is_kept_above_another (void)
{
  SwLayoutBox boxes[] = { { 10, 10 }, { 10, 10 }, { 10, 10 } };
  SwLayoutEdge edges[] = { { 0, 1, 1, 0, 0 }, { 0, 2, 1, 0, 0 }, { 2, 1, SW_LAYOUT_ABOVE, 0, 0 } };
  SwLayout layout = { { boxes, 3, 3 }, { edges, 3, 3 } };
  double y[3];

  g_assert_true (sw_layout_solve (&layout, y, NULL, NULL));
  g_assert_cmpfloat (y[1] - y[2], ==, 20);
}

static void
test_each_edge_may_meet_a_box_at_its_own_height (void)
{
  SwLayoutBox boxes[] = { { 200, 200 }, { 10, 10 }, { 10, 10 } };
  SwLayoutEdge edges[] = { { 0, 1, 1, 150, 0 }, { 0, 2, 1, -70, 0 } };
  SwLayout layout = { { boxes, 3, 3 }, { edges, 2, 2 } };
  double y[3];

  g_assert_true (sw_layout_solve (&layout, y, NULL, NULL));
  g_assert_cmpfloat_with_epsilon (y[1] - y[0], 150, 1.5);
  g_assert_cmpfloat_with_epsilon (y[2] - y[0], -70, 1.5);
}

void
add_layout_tests (void)
{
  g_test_add_func ("/layout/offsets", test_each_edge_may_meet_a_box_at_its_own_height);
  g_test_add_func ("/layout/above", test_a_box_is_kept_above_another);
  g_test_add_func ("/layout/off-the-middle", test_edges_meet_a_box_off_its_middle);
  g_test_add_func ("/layout/high-box", test_a_box_may_be_higher_than_graphvizs_lengths);
}
