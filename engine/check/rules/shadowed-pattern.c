/* A scanner pattern that never wins, or that a catch-all outruns. */
#include "engine/check/ambiguity/readings.h"

#include <glib/gi18n-lib.h>

#define MAX_PLACES 4

/* What is learnt about one pattern. */
typedef struct
{
  guint32 match;        /* the hop that accepts its shortest token, or SW_NONE */
  gboolean wins;        /* some token */
  gboolean can_end;     /* some token, before the end of the input */
  gboolean is_markup;   /* a space or sign begins it, and a catch-all with spaces outruns it */
  guint32 outrun;       /* a hop of a catch-all that goes on from one of its tokens, or SW_NONE */
  SwFinding *as_winner; /* the finding about the patterns that it shadows, or NULL */
  SwFinding *as_catch_all;
  guint32 catch_all; /* that one's number */
} Record;

static const SwPattern *
get_pattern (const SwThreads *threads, guint32 number)
{
  return &threads->checker->machine->patterns[number - 1];
}

static const SwPatternDef *
get_definition (const SwThreads *threads, guint32 number)
{
  const SwPatternDef *patterns = threads->network->definition->expr->scanner.patterns;

  return &patterns[number - patterns[0].number];
}

static const char *
quote_pattern (const SwThreads *threads, guint32 number)
{
  return sw_quote_span (threads->checker, get_definition (threads, number)->expr->span);
}

/* The hop by which a loop over nearly all keys wins the token after a turn, or SW_NONE. Under a
 * condition, a loop takes only what the host program lets it. */
static guint32
find_catch_all (const SwThreads *threads, const SwTurn *turn)
{
  const SwNetwork *network = threads->network;

  for (guint32 h = turn->first_hop; h < turn->first_hop + turn->n_hops; h++)
    {
      const SwThread *after = &threads->threads.items[threads->hops.items[h].to];
      guint32 before = threads->threads.items[threads->hops.items[h].from].way_in;

      if (after->cost == 0 && before != SW_NONE
          && !(sw_hop_get_move (threads, h)->traits & SW_MOVE_HAS_CONDITION)
          && sw_hop_get_node (threads, before)->site == sw_hop_get_node (threads, h)->site
          && sw_network_get_width (network, sw_hop_get_move (threads, h)->node)
                 >= SW_CATCH_ALL_WIDTH)
        return h;
    }
  return SW_NONE;
}

static gboolean
is_markup (const SwThreads *threads, const SwFront *front, guint32 hop)
{
  SwKey first = 0;

  while (front->way != SW_NONE)
    {
      const SwTurn *turn = &threads->turns.items[front->way];

      first = sw_turn_get_key (threads, turn);
      front = &threads->fronts.items[turn->source];
    }
  return first >= ' ' && first < 127 && !g_ascii_isalnum (first) && sw_hop_reads (threads, hop, ' ')
         && sw_hop_reads (threads, hop, 'a');
}

static void
note_winner (const SwThreads *threads, const SwFront *front, Record *record)
{
  guint32 n_longer = 0;

  record->wins = TRUE;
  for (guint32 t = front->first_turn + 1; t < front->first_turn + front->n_turns; t++)
    {
      const SwTurn *turn = &threads->turns.items[t];
      guint32 winner = turn->kind == SW_TURN_KEY ? threads->fronts.items[turn->target].winner : 0;
      guint32 hop =
          winner != 0 && winner != front->winner ? find_catch_all (threads, turn) : SW_NONE;

      n_longer += winner != 0 && turn->outcome == 0 ? turn->n_classes : 0;
      if (hop == SW_NONE || record->outrun != SW_NONE)
        continue;
      record->outrun = hop;
      record->catch_all = winner;
      record->is_markup = is_markup (threads, front, hop);
    }
  record->can_end |= n_longer < threads->network->facts->keys.samples.length;
}

/* One wide pattern that comes too early is one finding, which its record keeps. */
static void
report_loser (const SwThreads *threads, guint32 number, Record *record)
{
  const SwNetwork *network = threads->network;
  const SwExpr *expr = get_definition (threads, number)->expr;
  const SwExpr *scanner = network->definition->expr;
  g_auto (SwOverlap) overlap = { 0 };
  const SwTurn *end;
  SwFinding **known;
  SwFinding *finding;
  guint32 winner;
  gboolean is_fallback;

  if (record->match == SW_NONE)
    {
      sw_checker_add (threads->checker, SW_FINDING_SHADOWED_PATTERN, SW_SEVERITY_WARNING,
                      expr->span,
                      g_strdup_printf (_ ("the pattern %s never wins: it matches no token"),
                                       quote_pattern (threads, number)),
                      _ ("Make it match at least one key, or look for a priority or a jump that "
                         "takes its way."));
      return;
    }
  end = sw_hop_get_turn (threads, record->match);
  winner = threads->fronts.items[end->source].winner;
  known = &(record - (number - winner))->as_winner;
  if (*known != NULL)
    {
      if ((*known)->places->len <= MAX_PLACES)
        sw_finding_add_place (
            *known, expr->span,
            g_strdup ((*known)->places->len < MAX_PLACES
                          ? _ ("this pattern never wins either")
                          : _ ("this pattern never wins either, and there may be more")));
      return;
    }
  sw_reading_trace (threads, record->match, &overlap.hops[0]);
  for (guint32 h = end->first_hop; overlap.hops[1].length == 0; h++)
    if (threads->hops.items[h].to == SW_HOP_DONE)
      sw_reading_trace (threads, h, &overlap.hops[1]);
  overlap.focus = overlap.hops[0].length - 1;
  /* A last `any` is there in case the patterns before it leave something out. */
  is_fallback = expr == scanner->scanner.patterns[scanner->scanner.n_patterns - 1].expr
                && expr->kind == SW_EXPR_REFERENCE && g_str_equal (expr->definition->name, "any");
  finding = sw_checker_add (
      threads->checker, SW_FINDING_SHADOWED_PATTERN,
      is_fallback ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING, expr->span,
      g_strdup_printf (
          _ ("the pattern %s never wins: earlier patterns match all that it does, as %s "
             "takes %s"),
          quote_pattern (threads, number), quote_pattern (threads, winner),
          sw_overlap_quote (&overlap, threads, 0, G_MAXUINT32)),
      _ ("Move it above the wider pattern, since the first of equally long matches wins; or delete "
         "it."));
  sw_finding_add_place (finding, get_pattern (threads, winner)->span,
                        g_strdup (_ ("this pattern wins")));
  *known = finding;
  sw_overlap_show (&overlap, threads, finding);
}

static SwFinding *
report_catch_all (const SwThreads *threads, guint32 number, const Record *record)
{
  const SwFront *front = &threads->fronts.items[sw_hop_get_turn (threads, record->outrun)->source];
  const SwTurn *end = &threads->turns.items[front->first_turn];
  g_auto (SwOverlap) overlap = { 0 };
  SwFinding *finding;

  for (guint32 h = end->first_hop; overlap.hops[0].length == 0; h++)
    if (threads->hops.items[h].to == SW_HOP_DONE)
      sw_reading_trace (threads, h, &overlap.hops[0]);
  overlap.hops[0].length--;
  sw_reading_trace (threads, record->outrun, &overlap.hops[1]);
  overlap.focus = overlap.hops[0].length;
  finding = sw_checker_add (
      threads->checker, SW_FINDING_SHADOWED_PATTERN, SW_SEVERITY_WARNING,
      get_definition (threads, record->catch_all)->expr->span,
      g_strdup_printf (
          record->can_end ? _ ("the catch-all %s outruns %s: the longest match wins, so it takes "
                               "all of %s")
                          : _ ("the catch-all %s outruns %s, which can win only at the very end of "
                               "the input: the longest match wins, so it takes all of %s"),
          quote_pattern (threads, record->catch_all), quote_pattern (threads, number),
          sw_overlap_quote (&overlap, threads, 0, G_MAXUINT32)),
      _ ("Let the catch-all take one key at a time, or take the other patterns' first keys out of "
         "it."));
  sw_overlap_show (&overlap, threads, finding);
  return finding;
}

void
sw_check_shadowed_patterns (const SwThreads *threads)
{
  const SwExpr *scanner = threads->network->definition->expr;
  guint32 n_patterns = scanner->scanner.n_patterns;
  guint32 first = n_patterns > 0 ? scanner->scanner.patterns[0].number : 0;
  g_autofree Record *records = g_new (Record, n_patterns + 1);

  for (guint32 i = 0; i < n_patterns; i++)
    records[i] = (Record){ .match = SW_NONE, .outrun = SW_NONE };
  for (guint32 h = 0; h < threads->hops.length; h++)
    if (sw_hop_get_turn (threads, h)->kind == SW_TURN_END)
      {
        Record *record = &records[sw_hop_get_node (threads, h)->other - first];

        record->match = MIN (record->match, h);
      }
    else if (sw_hop_get_turn (threads, h)->kind == SW_TURN_JUMP)
      {
        /* A pattern that jumps away from its inside is not meant to make a token. */
        guint32 site =
            sw_network_find_child_site (threads->network, 0, sw_hop_get_node (threads, h)->site);

        for (guint32 i = 0; i < n_patterns && threads->hops.items[h].to == SW_HOP_DONE; i++)
          if (scanner->scanner.patterns[i].expr == sw_network_get_expr (threads->network, site))
            records[i].wins = records[i].can_end = TRUE;
      }
  for (guint32 f = 0; f < threads->fronts.length; f++)
    if (threads->fronts.items[f].winner != 0)
      note_winner (threads, &threads->fronts.items[f],
                   &records[threads->fronts.items[f].winner - first]);

  for (guint32 i = 0; i < n_patterns; i++)
    if (!records[i].wins)
      report_loser (threads, first + i, &records[i]);
    else if (records[i].outrun != SW_NONE && (!records[i].can_end || records[i].is_markup))
      {
        SwFinding **finding = &records[records[i].catch_all - first].as_catch_all;

        if (*finding == NULL)
          *finding = report_catch_all (threads, first + i, &records[i]);
        if ((*finding)->places->len < MAX_PLACES)
          sw_finding_add_place (*finding, get_pattern (threads, first + i)->span,
                                g_strdup (_ ("this pattern is outrun")));
      }
}
