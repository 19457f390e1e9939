/* A protocol's machine is often one long ribbon, too thin to read when it is fitted to a screen or
 * a page. This breaks it into lines, as a paragraph is, at the places that fewest arrows pass. */
#include "ui/chart/model.h"

#include <math.h>

/* Nothing has been measured yet. These are what ranks, states and rows usually take. */
#define RANK_WIDTH 290.0
#define STATE_HEIGHT 40.0
#define ROW_HEIGHT 28.0

#define MIN_RANKS 13
#define MAX_ASPECT 4.5
#define WANTED_ASPECT 2.4
#define MIN_LINE_RANKS 6

static double
estimate_height (const SwScene *scene, guint n_ranks)
{
  g_autofree double *heights = g_new0 (double, n_ranks);
  double most = 0;
  double sum = 0;

  for (guint i = 0; i < scene->nodes->len; i++)
    heights[((SwNode *) scene->nodes->pdata[i])->rank] += STATE_HEIGHT;
  for (guint i = 0; i < scene->links->len; i++)
    {
      const SwLink *link = scene->links->pdata[i];

      if (link->rows != NULL && link->from != NULL)
        heights[link->from->rank] += link->n_rows * ROW_HEIGHT;
    }
  for (guint i = 0; i < n_ranks; i++)
    {
      most = MAX (most, heights[i]);
      sum += heights[i];
    }
  /* Few lines have the tallest rank in them. */
  return (most + 2 * sum / n_ranks) / 2;
}

/* For each rank, how many arrows pass just before it. */
static int *
count_passing (const GPtrArray *arrows, guint n_ranks)
{
  int *passing = g_new0 (int, n_ranks + 1);

  for (guint i = 0; i < arrows->len; i++)
    {
      const SwLink *link = arrows->pdata[i];

      passing[MIN (link->from->rank, link->to->rank) + 1]++;
      passing[MAX (link->from->rank, link->to->rank) + 1]--;
    }
  for (guint i = 1; i < n_ranks; i++)
    passing[i] += passing[i - 1];
  return passing;
}

/* The best rank to start a line with, up to a fifth of a line away from where it should. */
static guint
choose_break (const int *passing, guint start, double length)
{
  guint best = 0;
  double least = INFINITY;

  for (guint i = (guint) round (0.8 * length); i <= (guint) round (1.2 * length); i++)
    {
      double cost = passing[start + i] + 4 * fabs (i - length) / length;

      if (cost < least)
        {
          least = cost;
          best = start + i;
        }
    }
  return best;
}

guint *
sw_scene_find_lines (const SwScene *scene, const GPtrArray *arrows)
{
  g_autofree int *passing = NULL;
  guint n_ranks = 0;
  guint n_lines;
  guint *lines;
  double aspect;

  for (guint i = 0; i < scene->nodes->len; i++)
    n_ranks = MAX (n_ranks, ((SwNode *) scene->nodes->pdata[i])->rank + 1);
  if (n_ranks < MIN_RANKS)
    return NULL;
  aspect = n_ranks * RANK_WIDTH / estimate_height (scene, n_ranks);
  if (aspect <= MAX_ASPECT)
    return NULL;

  n_lines = (guint) CLAMP (round (sqrt (aspect / WANTED_ASPECT)), 2, n_ranks / MIN_LINE_RANKS);
  passing = count_passing (arrows, n_ranks);
  lines = g_new (guint, n_ranks);
  for (guint line = 0, rank = 0; line < n_lines; line++)
    {
      guint end = line + 1 < n_lines
                      ? choose_break (passing, rank, (double) (n_ranks - rank) / (n_lines - line))
                      : n_ranks;

      while (rank < end)
        lines[rank++] = line;
    }
  return lines;
}

static guint32
find_leader (guint32 *leaders, guint32 state)
{
  while (leaders[state] != state)
    state = leaders[state] = leaders[leaders[state]];
  return state;
}

void
sw_scene_find_pieces (SwScene *scene)
{
  guint32 n_states = scene->machine->n_states;
  g_autofree guint32 *leaders = g_new (guint32, n_states);
  g_autofree guint *n_ranks = g_new0 (guint, n_states); /* both by leader */
  g_autofree guint *first_ranks = g_new0 (guint, n_states);
  guint end = 0;

  for (guint32 i = 0; i < n_states; i++)
    leaders[i] = i;
  for (guint i = 0; i < scene->links->len; i++)
    {
      const SwLink *link = scene->links->pdata[i];
      guint32 leader =
          link->kind == SW_LINK_ARROW ? find_leader (leaders, link->to->state) : SW_NONE;

      if (leader != SW_NONE)
        leaders[leader] = find_leader (leaders, link->from->state);
    }
  for (guint i = 0; i < scene->nodes->len; i++)
    {
      const SwNode *node = scene->nodes->pdata[i];
      guint32 leader = find_leader (leaders, node->state);

      /* A spare rank keeps its last stubs out of the column of the next piece's entries. */
      n_ranks[leader] = MAX (n_ranks[leader], node->rank + 2);
    }
  for (guint i = 0; i < scene->nodes->len; i++)
    {
      SwNode *node = scene->nodes->pdata[i];
      guint32 leader = find_leader (leaders, node->state);

      if (n_ranks[leader] > 0)
        {
          first_ranks[leader] = end;
          end += n_ranks[leader];
          n_ranks[leader] = 0;
          g_array_append_val (scene->piece_ends, end);
        }
      node->rank += first_ranks[leader];
    }
}
