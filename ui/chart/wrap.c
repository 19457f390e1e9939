/* A protocol's machine is often one long ribbon, too thin to read when it is fitted to a screen or
 * a page. This breaks it into lines, as a paragraph is, at the places that fewest arrows pass. */
#include "ui/chart/model.h"

#include <math.h>

/* What a rank takes besides its cards. */
#define RANK_SPACE 70.0
#define STATE_HEIGHT 50.0
#define CARD_SPACE 14.0

#define MAX_WIDTH 2200.0
#define MAX_ASPECT 4.5
#define WANTED_ASPECT 2.6
#define MIN_LINE_RANKS 5

typedef struct
{
  double state_width;
  double card_width;
  double height;
  int passing; /* arrows, just before it */
} Rank;

static Rank *
measure_ranks (const SwScene *scene, guint n_ranks)
{
  Rank *ranks = g_new0 (Rank, n_ranks + 1);

  for (guint i = 0; i < scene->nodes->len; i++)
    {
      const SwNode *node = scene->nodes->pdata[i];
      Rank *rank = &ranks[node->rank];

      rank->height += STATE_HEIGHT;
      rank->state_width = MAX (rank->state_width, sw_node_get_width (node));
    }
  for (guint i = 0; i < scene->links->len; i++)
    {
      const SwLink *link = scene->links->pdata[i];
      Rank *rank = &ranks[(link->from != NULL ? link->from : link->to)->rank];

      rank->height += link->card.height + CARD_SPACE;
      if (link->kind == SW_LINK_ARROW || link->kind == SW_LINK_STUBS)
        rank->card_width = MAX (rank->card_width, link->card.width);
      if (link->kind != SW_LINK_ARROW)
        continue;
      ranks[MIN (link->from->rank, link->to->rank) + 1].passing++;
      ranks[MAX (link->from->rank, link->to->rank) + 1].passing--;
    }
  for (guint i = 1; i < n_ranks; i++)
    ranks[i].passing += ranks[i - 1].passing;
  return ranks;
}

static guint
count_lines (const Rank *ranks, guint n_ranks)
{
  double width = 0;
  double tallest = 0;
  double usual = 0;

  for (guint i = 0; i < n_ranks; i++)
    {
      width += ranks[i].state_width + ranks[i].card_width + RANK_SPACE;
      tallest = MAX (tallest, ranks[i].height);
      usual += ranks[i].height / n_ranks;
    }
  if (n_ranks < 2 * MIN_LINE_RANKS || width <= MAX (MAX_WIDTH, MAX_ASPECT * tallest))
    return 1;
  /* A line is higher than its usual rank, but few have the tallest in them. */
  return (guint) CLAMP (round (sqrt (width / (usual + tallest / 2) / WANTED_ASPECT)), 2,
                        floor ((double) n_ranks / MIN_LINE_RANKS));
}

/* The best rank to start a line with, up to a fifth of a line away from where it should. */
static guint
choose_break (const Rank *ranks, guint start, double length)
{
  guint best = 0;
  double least = INFINITY;

  for (guint i = (guint) round (0.8 * length); i <= (guint) round (1.2 * length); i++)
    {
      double cost = ranks[start + i].passing + 4 * fabs (i - length) / length;

      if (cost < least)
        {
          least = cost;
          best = start + i;
        }
    }
  return best;
}

guint *
sw_scene_find_lines (const SwScene *scene)
{
  g_autofree Rank *ranks = NULL;
  guint n_ranks = 0;
  guint n_lines;
  guint *lines;

  for (guint i = 0; i < scene->nodes->len; i++)
    n_ranks = MAX (n_ranks, ((SwNode *) scene->nodes->pdata[i])->rank + 1);
  ranks = measure_ranks (scene, n_ranks);
  n_lines = count_lines (ranks, n_ranks);
  if (n_lines == 1)
    return NULL;

  lines = g_new (guint, n_ranks);
  for (guint line = 0, rank = 0; line < n_lines; line++)
    {
      guint end = line + 1 < n_lines
                      ? choose_break (ranks, rank, (double) (n_ranks - rank) / (n_lines - line))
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
