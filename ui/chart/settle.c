#include "ui/chart/layout.h"

#include <math.h>

static int
compare_boxes (gconstpointer first, gconstpointer second, gpointer data)
{
  const SwLayout *layout = data;
  guint32 a = *(const guint32 *) first;
  guint32 b = *(const guint32 *) second;
  const SwBox *boxes = (SwBox *) layout->boxes->data;

  if (boxes[a].column != boxes[b].column)
    return boxes[a].column < boxes[b].column ? -1 : 1;
  return (layout->y[a] > layout->y[b]) - (layout->y[a] < layout->y[b]);
}

void
sw_layout_settle (SwLayout *layout)
{
  guint n = layout->boxes->len;
  const SwBox *boxes = (SwBox *) layout->boxes->data;
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint32));
  double top = INFINITY;

  for (guint32 i = 0; i < n; i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_boxes, layout);
  for (guint i = 1; i < n; i++)
    {
      guint32 a = g_array_index (order, guint32, i - 1), b = g_array_index (order, guint32, i);
      if (boxes[a].column == boxes[b].column)
        layout->y[b] = MAX (layout->y[b], layout->y[a] + (boxes[a].height + boxes[b].height) / 2.0);
    }
  for (guint i = 0; i < n; i++)
    top = MIN (top, layout->y[i] - boxes[i].height / 2.0);
  for (guint i = 0; i < n; i++)
    layout->y[i] = round (layout->y[i] - top);
}
