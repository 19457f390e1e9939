/* A protocol's machine is often one long sequence, too thin to read when it is fitted to a screen
 * or a page. This breaks it into lines at the places that fewest arrows pass, by dynamic
 * programming, as Knuth and Plass break a paragraph. */
#include "ui/chart/states/layered-private.h"

#include <math.h>

/* What a rank takes besides its nodes and label boxes. */
#define RANK_SPACE 70.0
#define NODE_HEIGHT 50.0

#define MAX_WIDTH 1300.0
/* A piece may be this much wider than a line, and stay whole. */
#define TOLERANCE 1.15
#define WANTED_ASPECT 1.9
#define MIN_LINE_WIDTH 750.0
#define MIN_SECTION_WIDTH 1500.0
#define TIGHT_LINE_HEIGHT 1.6
/* The empty area in a line that is as bad as cutting an arrow. */
#define WASTE_PER_CUT 120000.0
#define TIGHT_RANK_SPACE 45.0
#define LONG_LINE_COST 8.0
/* In a large piece, which has stubs anyway, a few more matter less. */
#define LARGE_LONG_LINE_COST 60.0
#define SHORT_LINE_COST 4.0
/* A chart this narrow is broken only where a single arrow passes, so its cycles stay whole. */
#define MAX_WHOLE_WIDTH 3200.0
/* A piece is too tall if it is higher than this, and than this share of its width. */
#define MAX_HEIGHT 2000.0
#define MAX_HEIGHT_SHARE 0.35

typedef struct
{
  double node_width;
  double label_width;
  double height;
  double left;
  double cost; /* the least of all lines before it, if one starts here */
  guint start; /* of the line that ends before it, at that cost */
  guint line;  /* the first rank of the line that it is in */
  int passing; /* arrows, just before it */
} Rank;

typedef struct
{
  Rank *ranks;
  guint n_ranks;
  double width;
  double tallest; /* of the ranks' heights */
  double mean;
} Piece;

static Rank *
measure_ranks (const SwLayeredChart *chart)
{
  guint n_ranks = sw_vector_last (&chart->first_ranks);
  Rank *ranks = g_new0 (Rank, n_ranks + 1);

  for (guint i = 0; i < chart->n_nodes; i++)
    {
      const SwChartNode *node = &chart->nodes[i];
      Rank *rank = &ranks[node->rank];

      rank->height += NODE_HEIGHT;
      rank->node_width = MAX (rank->node_width, sw_chart_node_get_full_width (node));
    }
  for (guint i = 0; i < chart->connectors.length; i++)
    {
      const SwConnector *connector = chart->connectors.items[i];
      Rank *rank = &ranks[(connector->from != NULL ? connector->from : connector->to)->rank];

      rank->height += connector->height + SW_LABEL_SPACE;
      if (connector->kind == SW_CONNECTOR_ARROW || connector->kind == SW_CONNECTOR_STUBS)
        rank->label_width = MAX (rank->label_width, connector->width);
      if (connector->kind != SW_CONNECTOR_ARROW)
        continue;
      ranks[MIN (connector->from->rank, connector->to->rank) + 1].passing++;
      ranks[MAX (connector->from->rank, connector->to->rank) + 1].passing--;
    }
  for (guint i = 0; i < n_ranks; i++)
    {
      ranks[i + 1].passing += ranks[i].passing;
      ranks[i + 1].left = ranks[i].left + ranks[i].node_width + ranks[i].label_width
                          + (chart->is_tight ? TIGHT_RANK_SPACE : RANK_SPACE);
    }
  return ranks;
}

/* The ranks of one piece, less its spare one. */
static Piece
get_piece (const SwLayeredChart *chart, Rank *ranks, guint index)
{
  guint first = chart->first_ranks.items[index];
  Piece piece = { ranks + first, chart->first_ranks.items[index + 1] - 1 - first, 0, 0, 0 };

  piece.width = piece.ranks[piece.n_ranks].left - piece.ranks->left;
  for (guint i = 0; i < piece.n_ranks; i++)
    {
      piece.tallest = MAX (piece.tallest, piece.ranks[i].height);
      piece.mean += piece.ranks[i].height / piece.n_ranks;
    }
  return piece;
}

/* By section. Its pieces share one page, and so one width. */
static double *
choose_line_widths (const SwLayeredChart *chart, Rank *ranks)
{
  double *widths = g_new0 (double, chart->summary->titles.length);

  for (guint i = 0; i < sw_layered_chart_count_pieces (chart); i++)
    {
      Piece piece = get_piece (chart, ranks, i);

      /* A line is higher than its mean rank, but few have the tallest in them. */
      widths[chart->piece_sections.items[i]] +=
          piece.width
          * (chart->is_tight ? TIGHT_LINE_HEIGHT * piece.mean : piece.mean + piece.tallest / 2);
    }
  for (guint32 i = 0; i < chart->summary->titles.length; i++)
    widths[i] = fmax (sqrt (widths[i] * WANTED_ASPECT),
                      chart->summary->titles.length > 1 ? MIN_SECTION_WIDTH : MIN_LINE_WIDTH);
  return widths;
}

/* For each rank, the least cost of the lines before it if one starts there: one for each arrow that
 * a break cuts, and more for each line that is too short or too long, or that is mostly empty
 * beside its tallest rank. */
static void
weigh_breaks (Piece piece, double width)
{
  Rank *ranks = piece.ranks;
  gboolean keeps_cycles = piece.width <= MAX_WHOLE_WIDTH;
  double long_cost = keeps_cycles ? LONG_LINE_COST : LARGE_LONG_LINE_COST;

  for (guint end = 1; end <= piece.n_ranks; end++)
    {
      double tallest = 0;
      double filled = 0;

      ranks[end].cost = INFINITY;
      if (end + 1 == piece.n_ranks || (keeps_cycles && ranks[end].passing > 1))
        continue;
      for (guint start = end; start-- > 0;)
        {
          double length = ranks[end].left - ranks[start].left;
          double excess = length / width - 1;
          double badness = excess * excess * (excess > 0 ? long_cost : SHORT_LINE_COST);

          if (excess > 0 && badness > ranks[end].cost)
            break;
          tallest = MAX (tallest, ranks[start].height);
          filled += ranks[start].height * (ranks[start + 1].left - ranks[start].left);
          badness += keeps_cycles ? 0 : (tallest * length - filled) / WASTE_PER_CUT;
          if (ranks[start].cost + badness + ranks[end].passing < ranks[end].cost)
            {
              ranks[end].cost = ranks[start].cost + badness + ranks[end].passing;
              ranks[end].start = start;
            }
        }
    }
}

gboolean
sw_layered_chart_is_too_tall (const SwLayeredChart *chart)
{
  g_autofree Rank *ranks = measure_ranks (chart);

  for (guint i = 0; i < sw_layered_chart_count_pieces (chart); i++)
    {
      Piece piece = get_piece (chart, ranks, i);

      if (piece.tallest > MAX (MAX_HEIGHT, MAX_HEIGHT_SHARE * piece.width))
        return TRUE;
    }
  return FALSE;
}

/* A node that leads no further would start a line with nothing else on it, so it stays behind. */
static void
keep_leaves (const SwLayeredChart *chart, guint *groups)
{
  g_autofree guint8 *is_held = g_malloc0 (chart->n_nodes);

  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < chart->connectors.length; i++)
      {
        const SwConnector *connector = chart->connectors.items[i];

        if (connector->kind != SW_CONNECTOR_ARROW || connector->is_backward)
          continue;
        if (pass == 0)
          {
            is_held[connector->from->index] = TRUE;
            is_held[connector->to->index] |=
                groups[connector->from->index] == groups[connector->to->index];
          }
        else if (!is_held[connector->to->index] && connector->to->rank == connector->from->rank + 1)
          groups[connector->to->index] = groups[connector->from->index];
      }
}

guint *
sw_layered_chart_find_lines (const SwLayeredChart *chart)
{
  g_autofree Rank *ranks = measure_ranks (chart);
  g_autofree guint *groups = g_new0 (guint, chart->n_nodes);
  g_autofree double *widths = choose_line_widths (chart, ranks);
  gboolean is_broken = FALSE;

  for (guint i = 0; i < sw_layered_chart_count_pieces (chart); i++)
    {
      Piece piece = get_piece (chart, ranks, i);
      double width = widths[chart->piece_sections.items[i]];

      if (piece.width <= MAX (MAX_WIDTH, TOLERANCE * width))
        continue;
      weigh_breaks (piece, width);
      for (guint end = piece.n_ranks; end > 0; end = piece.ranks[end].start)
        for (guint rank = piece.ranks[end].start; rank < end; rank++)
          piece.ranks[rank].line = piece.ranks[end].start;
      is_broken |= piece.ranks[piece.n_ranks].start > 0;
    }
  for (guint i = 0; i < chart->n_nodes; i++)
    groups[i] = ranks[chart->nodes[i].rank].line;
  keep_leaves (chart, groups);
  return is_broken ? g_steal_pointer (&groups) : NULL;
}
