/* A protocol's machine is often one long ribbon, too thin to read when it is fitted to a screen or
 * a page. This breaks it into lines, as a paragraph is, at the places that fewest arrows pass. */
#include "ui/chart/model.h"

#include <math.h>

/* What a rank takes besides its cards. */
#define RANK_SPACE 70.0
#define STATE_HEIGHT 50.0

#define MAX_WIDTH 1300.0
/* A piece may be this much wider than a line, and stay whole. */
#define TOLERANCE 1.15
#define WANTED_ASPECT 1.9
#define MIN_LINE_WIDTH 750.0
#define LONG_LINE_COST 8.0
/* In a large piece, which has stubs anyway, a few more matter less. */
#define LARGE_LONG_LINE_COST 60.0
#define SHORT_LINE_COST 4.0
/* A chart this narrow is broken only where a single arrow passes, so its cycles stay whole. */
#define MAX_WHOLE_WIDTH 3200.0
/* A tower is higher than this, and than this share of its width. */
#define TOWER_HEIGHT 2000.0
#define TOWER_SHARE 0.35

typedef struct
{
  double state_width;
  double card_width;
  double height;
  double left;
  double cost;
  guint start; /* of the line before it, at that cost */
  guint line;  /* the first rank of its own */
  int passing; /* arrows, just before it */
} Rank;

typedef struct
{
  Rank *ranks;
  guint n_ranks;
  double width;
  double tallest; /* of the ranks' heights */
  double usual;
} Piece;

static Rank *
measure_ranks (const SwScene *scene)
{
  guint n_ranks = sw_scene_get_first_rank (scene, scene->piece_ends->len);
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

      rank->height += link->card.height + SW_CARD_SPACE;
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

/* The ranks of one piece, less its spare one. */
static Piece
get_piece (const SwScene *scene, Rank *ranks, guint index)
{
  guint first = sw_scene_get_first_rank (scene, index);
  Piece piece = { ranks + first, sw_scene_get_first_rank (scene, index + 1) - 1 - first, 0, 0, 0 };

  piece.width = piece.ranks[piece.n_ranks].left - piece.ranks->left;
  for (guint i = 0; i < piece.n_ranks; i++)
    {
      piece.tallest = MAX (piece.tallest, piece.ranks[i].height);
      piece.usual += piece.ranks[i].height / piece.n_ranks;
    }
  return piece;
}

/* All pieces share one page, and so one width. */
static double
choose_line_width (const SwScene *scene, Rank *ranks)
{
  double area = 0;

  for (guint i = 0; i < scene->piece_ends->len; i++)
    {
      Piece piece = get_piece (scene, ranks, i);

      /* A line is higher than its usual rank, but few have the tallest in them. */
      area += piece.width * (piece.usual + piece.tallest / 2);
    }
  return fmax (sqrt (area * WANTED_ASPECT), MIN_LINE_WIDTH);
}

/* For each rank, the least cost of the lines before it if one starts there: one for each arrow that
 * a break cuts, and more for each line that is too short or too long. */
static void
weigh_breaks (Piece piece, double width)
{
  Rank *ranks = piece.ranks;
  gboolean keeps_cycles = piece.width <= MAX_WHOLE_WIDTH;
  double long_cost = keeps_cycles ? LONG_LINE_COST : LARGE_LONG_LINE_COST;

  for (guint end = 1; end <= piece.n_ranks; end++)
    {
      ranks[end].cost = INFINITY;
      if (end + 1 == piece.n_ranks || (keeps_cycles && ranks[end].passing > 1))
        continue;
      for (guint start = end; start-- > 0;)
        {
          double excess = (ranks[end].left - ranks[start].left) / width - 1;
          double badness = excess * excess * (excess > 0 ? long_cost : SHORT_LINE_COST);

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

gboolean
sw_scene_is_tower (const SwScene *scene)
{
  g_autofree Rank *ranks = measure_ranks (scene);

  for (guint i = 0; i < scene->piece_ends->len; i++)
    {
      Piece piece = get_piece (scene, ranks, i);

      if (piece.tallest > MAX (TOWER_HEIGHT, TOWER_SHARE * piece.width))
        return TRUE;
    }
  return FALSE;
}

/* A state that leads no further would start a line with nothing else on it, so it stays behind. */
static void
keep_last_states (const SwScene *scene, guint *groups)
{
  g_autofree guint8 *is_held = g_malloc0 (scene->machine->n_states);

  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < scene->links->len; i++)
      {
        const SwLink *link = scene->links->pdata[i];

        if (link->kind != SW_LINK_ARROW || link->is_backward)
          continue;
        if (pass == 0)
          {
            is_held[link->from->state] = TRUE;
            is_held[link->to->state] |= groups[link->from->state] == groups[link->to->state];
          }
        else if (!is_held[link->to->state] && link->to->rank == link->from->rank + 1)
          groups[link->to->state] = groups[link->from->state];
      }
}

guint *
sw_scene_find_lines (const SwScene *scene)
{
  g_autofree Rank *ranks = measure_ranks (scene);
  g_autofree guint *groups = g_new0 (guint, scene->machine->n_states);
  double width = choose_line_width (scene, ranks);
  gboolean is_broken = FALSE;

  for (guint i = 0; i < scene->piece_ends->len; i++)
    {
      Piece piece = get_piece (scene, ranks, i);

      if (piece.width <= MAX (MAX_WIDTH, TOLERANCE * width))
        continue;
      weigh_breaks (piece, width);
      for (guint end = piece.n_ranks; end > 0; end = piece.ranks[end].start)
        for (guint rank = piece.ranks[end].start; rank < end; rank++)
          piece.ranks[rank].line = piece.ranks[end].start;
      is_broken |= piece.ranks[piece.n_ranks].start > 0;
    }
  for (guint i = 0; i < scene->nodes->len; i++)
    {
      const SwNode *node = scene->nodes->pdata[i];

      groups[node->state] = ranks[node->rank].line;
    }
  keep_last_states (scene, groups);
  return is_broken ? g_steal_pointer (&groups) : NULL;
}
