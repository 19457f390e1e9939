/* A protocol's machine is often one long ribbon, too thin to read when it is fitted to a screen or
 * a page. This breaks it into lines, as a paragraph is, at the places that fewest arrows pass. */
#include "ui/chart/model.h"

#include <math.h>

/* What a rank takes besides its cards. */
#define RANK_SPACE 70.0
#define STATE_HEIGHT 50.0
#define CARD_SPACE 14.0

#define MAX_WIDTH 1300.0
#define MAX_ASPECT 3.5
#define WANTED_ASPECT 1.9
#define MIN_LINE_WIDTH 750.0
#define LONG_LINE_COST 8.0
#define SHORT_LINE_COST 4.0
/* A chart this narrow is broken only where a single arrow passes, so its cycles stay whole. */
#define MAX_WHOLE_WIDTH 3200.0
/* A tower is higher than this, and than this share of its width. */
#define TOWER_HEIGHT 2000.0
#define TOWER_SHARE 0.6

typedef struct
{
  double state_width;
  double card_width;
  double height;
  double left;
  double cost;
  guint start; /* of the line before it, at that cost */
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
  for (guint i = 0; i < n_ranks; i++)
    {
      ranks[i + 1].passing += ranks[i].passing;
      ranks[i + 1].left = ranks[i].left + ranks[i].state_width + ranks[i].card_width + RANK_SPACE;
    }
  return ranks;
}

static double
find_tallest (const Rank *ranks, guint n_ranks)
{
  double tallest = 0;

  for (guint i = 0; i < n_ranks; i++)
    tallest = MAX (tallest, ranks[i].height);
  return tallest;
}

/* The width that lines should have, or 0 to keep the chart on one. */
static double
choose_line_width (const Rank *ranks, guint n_ranks)
{
  double width = ranks[n_ranks].left;
  double tallest = find_tallest (ranks, n_ranks);
  double usual = 0;

  for (guint i = 0; i < n_ranks; i++)
    usual += ranks[i].height / n_ranks;
  if (width <= MAX (MAX_WIDTH, MAX_ASPECT * tallest))
    return 0;
  /* A line is higher than its usual rank, but few have the tallest in them. */
  return fmax (sqrt (width * (usual + tallest / 2) * WANTED_ASPECT), MIN_LINE_WIDTH);
}

/* For each rank, the least cost of the lines before it if one starts there: one for each arrow that
 * a break cuts, and more for each line that is too short or too long. */
static void
weigh_breaks (Rank *ranks, guint n_ranks, double width)
{
  gboolean keeps_cycles = ranks[n_ranks].left <= MAX_WHOLE_WIDTH;

  for (guint end = 1; end <= n_ranks; end++)
    {
      ranks[end].cost = INFINITY;
      if (end + 1 == n_ranks || (keeps_cycles && ranks[end].passing > 1))
        continue;
      for (guint start = end; start-- > 0;)
        {
          double excess = (ranks[end].left - ranks[start].left) / width - 1;
          double badness = excess * excess * (excess > 0 ? LONG_LINE_COST : SHORT_LINE_COST);

          if (excess > 0 && badness > ranks[end].cost)
            break;
          if (ranks[start].cost + badness + ranks[end].passing < ranks[end].cost)
            {
              ranks[end].cost = ranks[start].cost + badness + ranks[end].passing;
              ranks[end].start = start;
            }
        }
    }
}

guint *
sw_scene_find_groups (const SwScene *scene)
{
  g_autofree Rank *ranks = NULL;
  guint n_ranks = 0;
  g_autofree guint *lines = NULL;
  guint *groups;
  double width;

  for (guint i = 0; i < scene->nodes->len; i++)
    n_ranks = MAX (n_ranks, ((SwNode *) scene->nodes->pdata[i])->rank + 1);
  ranks = measure_ranks (scene, n_ranks);
  if (find_tallest (ranks, n_ranks) > MAX (TOWER_HEIGHT, TOWER_SHARE * ranks[n_ranks].left))
    return sw_scene_find_branches (scene);
  if (n_ranks == 0 || (width = choose_line_width (ranks, n_ranks)) == 0)
    return NULL;

  weigh_breaks (ranks, n_ranks, width);
  lines = g_new (guint, n_ranks);
  for (guint end = n_ranks; end > 0; end = ranks[end].start)
    for (guint rank = ranks[end].start; rank < end; rank++)
      lines[rank] = ranks[end].start;
  groups = g_new0 (guint, scene->machine->n_states);
  for (guint i = 0; i < scene->nodes->len; i++)
    {
      const SwNode *node = scene->nodes->pdata[i];

      groups[node->state] = lines[node->rank];
    }
  return groups;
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
