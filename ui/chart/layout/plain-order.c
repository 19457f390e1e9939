/* The order of a chart in which no lines need cross, as in most small ones. Finding it here spares
 * the window a child process. */
#include "ui/chart/layout/layout.h"

#include "engine/base/code.h"
#include "engine/base/vector.h"

/* Past this, a second try seldom succeeds, and Graphviz's own time matters more than its start. */
#define MAX_BOXES_TO_MOVE 300

/* The ties by their left boxes, as lists in their own order. */
typedef struct
{
  const SwLayout *layout;
  guint32 *first; /* for each box, a tie or SW_NONE */
  guint32 *next;  /* for each tie */
  guint32 *order;
  SwIndices sizes; /* of the columns so far */
  SwIndices queue; /* the boxes that have a place */
} Search;

static void
place (Search *search, guint32 box)
{
  guint32 column = g_array_index (search->layout->boxes, SwBox, box).column;

  if (search->order[box] != SW_NONE)
    return;
  while (search->sizes.length <= column)
    sw_vector_push (&search->sizes, 0);
  search->order[box] = search->sizes.items[column]++;
  sw_vector_push (&search->queue, box);
}

static guint32
get_right (const Search *search, guint32 tie)
{
  return g_array_index (search->layout->ties, SwTie, tie).right;
}

static void
place_from (Search *search, guint32 source)
{
  guint32 head = search->queue.length;

  place (search, source);
  for (; head < search->queue.length; head++)
    for (guint32 tie = search->first[search->queue.items[head]]; tie != SW_NONE;
         tie = search->next[tie])
      place (search, get_right (search, tie));
}

/* The queue passes down each column, and no box may reach above where the one before it did. */
static gboolean
has_crossing (const Search *search)
{
  g_autofree guint32 *lowest = g_new0 (guint32, search->sizes.length);

  for (guint32 i = 0; i < search->queue.length; i++)
    {
      guint32 box = search->queue.items[i];
      guint32 *reached = &lowest[g_array_index (search->layout->boxes, SwBox, box).column];
      guint32 before = *reached;

      for (guint32 tie = search->first[box]; tie != SW_NONE; tie = search->next[tie])
        {
          if (search->order[get_right (search, tie)] < before)
            return TRUE;
          *reached = MAX (*reached, search->order[get_right (search, tie)]);
        }
    }
  return FALSE;
}

/* An entry point in the middle of a chart is met last, and so lies at the foot of its column. This
 * lifts a box that nothing leads to, until the one above it leads higher than it does. */
static void
lift (Search *search, guint32 index)
{
  const SwBox *boxes = (SwBox *) search->layout->boxes->data;
  guint32 *queue = search->queue.items;
  guint32 box = queue[index];

  for (guint32 i = index; search->first[box] != SW_NONE && i-- > 0;)
    {
      guint32 other = queue[i];
      guint32 tie = search->first[other];

      if (boxes[other].column != boxes[box].column)
        continue;
      if (tie != SW_NONE
          && search->order[get_right (search, tie)]
                 < search->order[get_right (search, search->first[box])])
        return;
      queue[index] = other;
      queue[index = i] = box;
      search->order[other]++;
      search->order[box]--;
    }
}

gboolean
sw_layout_solve_if_plain (SwLayout *layout)
{
  guint32 n = layout->boxes->len;
  g_autofree guint32 *first = g_new (guint32, n);
  g_autofree guint32 *next = g_new (guint32, layout->ties->len);
  g_autofree guint32 *order = g_new (guint32, n);
  g_autofree guint8 *is_led_to = g_malloc0 (n);
  Search search = { .layout = layout, .first = first, .next = next, .order = order };
  gboolean is_plain;

  for (guint32 i = 0; i < n; i++)
    first[i] = order[i] = SW_NONE;
  for (guint32 i = layout->ties->len; i-- > 0;)
    {
      SwTie tie = g_array_index (layout->ties, SwTie, i);

      next[i] = first[tie.left];
      first[tie.left] = i;
      is_led_to[tie.right] = TRUE;
    }
  for (guint32 i = 0; i < n; i++)
    if (!is_led_to[i])
      place_from (&search, i);
  is_plain = !has_crossing (&search);
  if (!is_plain && n <= MAX_BOXES_TO_MOVE)
    {
      for (guint32 i = 0; i < n; i++)
        if (!is_led_to[search.queue.items[i]])
          lift (&search, i);
      is_plain = !has_crossing (&search);
    }
  if (is_plain)
    layout->order = g_steal_pointer (&order);
  sw_vector_clear (&search.sizes);
  sw_vector_clear (&search.queue);
  return is_plain;
}
