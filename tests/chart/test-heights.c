#include "tests/chart/test-chart.h"

#include <math.h>

#define N_BOXES 6
/* Boxes reach 0 or 1 each way, so some best answer spans less than this. */
#define N_LEVELS 7

/* Boxes come column by column, from the top. */
static double
get_cost (const SwLayout *layout, const double *y)
{
  const SwBox *boxes = (SwBox *) layout->boxes->data;
  double cost = 0;

  for (guint i = 1; i < layout->boxes->len; i++)
    if (boxes[i].column == boxes[i - 1].column
        && y[i] - y[i - 1] < boxes[i - 1].below + boxes[i].above)
      return INFINITY;
  for (guint i = 0; i < layout->ties->len; i++)
    {
      SwTie tie = g_array_index (layout->ties, SwTie, i);

      cost += tie.weight * fabs (y[tie.left] - y[tie.right]);
    }
  return cost;
}

static void
solve_in_order (SwLayout *layout)
{
  layout->order = g_new (guint32, layout->boxes->len);
  for (guint i = 0; i < layout->boxes->len; i++)
    layout->order[i] = i;
  sw_layout_find_heights (layout);
}

static double
try_all_heights (const SwLayout *layout)
{
  double least = INFINITY;

  for (guint code = 0; code < pow (N_LEVELS, N_BOXES); code++)
    {
      double y[N_BOXES];

      for (guint i = 0, rest = code; i < N_BOXES; i++, rest /= N_LEVELS)
        y[i] = rest % N_LEVELS;
      least = fmin (least, get_cost (layout, y));
    }
  return least;
}

static void
test_no_heights_are_better (void)
{
  g_autoptr (GRand) chance = g_rand_new_with_seed (1);

  for (guint round = 0; round < 25; round++)
    {
      g_autoptr (SwLayout) layout = sw_layout_new ();

      for (guint i = 0; i < N_BOXES; i++)
        sw_layout_add_box (layout, i / 2, g_rand_boolean (chance), 1);
      for (guint i = 0; i < 7; i++)
        sw_layout_add_tie (layout, i % 4, i % 4 / 2 * 2 + 2 + g_rand_boolean (chance),
                           g_rand_int_range (chance, 1, 6));
      solve_in_order (layout);
      g_assert_cmpfloat (get_cost (layout, layout->y), ==, try_all_heights (layout));
    }
}

static void
test_a_state_stands_midway_in_its_fork (void)
{
  g_autoptr (SwLayout) layout = sw_layout_new ();

  sw_layout_add_box (layout, 0, 10, 10);
  sw_layout_add_tie (layout, 0, sw_layout_add_box (layout, 1, 10, 30), 1);
  sw_layout_add_tie (layout, 0, sw_layout_add_box (layout, 1, 10, 10), 1);
  solve_in_order (layout);
  g_assert_cmpfloat (layout->y[0] - layout->y[1], ==, 20);
  g_assert_cmpfloat (layout->y[2] - layout->y[0], ==, 20);
}

void
add_heights_tests (void)
{
  g_test_add_func ("/heights/none-are-better", test_no_heights_are_better);
  g_test_add_func ("/heights/midway-in-a-fork", test_a_state_stands_midway_in_its_fork);
}
