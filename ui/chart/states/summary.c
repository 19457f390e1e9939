/* Runs the steps of a summary. Its own are to join the rows of folded states, and to name keys. */

#include "ui/chart/states/fold.h"
#include "ui/chart/states/summary-private.h"
#include "ui/chart/words.h"

#include <glib/gi18n-lib.h>

/* A chart of up to this many states shows them all, as a beginner expects. */
#define MAX_UNFOLDED_STATES 16
/* About as many as fit a screen. */
#define MAX_NODES_WITHOUT_SEQUENCES 32

typedef struct
{
  SwChartSummary *summary;
  const SwStateRows *plain;
  const guint32 *onward;
  /* By plain row: the next that is said with it, and for the first of such a list, its last. */
  guint32 *next;
  guint32 *last;
  guint8 *is_joined; /* it is in another's list */
} Joiner;

/* A state that is entered from outside counts as having more. */
static guint32 *
count_in_degrees (const SwChartSummary *summary, const SwChartPath *path)
{
  const SwMachine *machine = summary->machine;
  guint32 *in_degrees = g_new0 (guint32, machine->n_states);
  const SwChartRows *rows = &summary->contents->rows;

  for (guint32 i = 0; i < (path != NULL ? path->edges.length : machine->n_edges); i++)
    in_degrees[machine->edges[path != NULL ? path->edges.items[i] : i].target]++;
  for (const SwChartRow *row = rows->items; row < rows->items + rows->length; row++)
    if ((row->kind == SW_ROW_ENTRY || row->kind == SW_ROW_JUMP) && row->target != SW_NONE)
      in_degrees[row->target] += 2;
  return in_degrees;
}

/* Returns the onward edge of each state inside a chain, and SW_NONE for the others. */
static guint32 *
fold (const SwChartSummary *summary, SwStateRows *plain, const SwChartOptions *options)
{
  const SwChartPath *path = options->path;
  guint32 n_states = summary->machine->n_states;
  guint32 *onward = memset (g_new (guint32, n_states + 1), 0xff, n_states * sizeof *onward);
  g_autofree guint32 *in_degrees = count_in_degrees (summary, path);
  g_autofree guint8 *is_kept = g_malloc0 (n_states + 1);

  guint n_nodes = 0;

  if (path != NULL ? path->onward == NULL : options->never_fold || !summary->is_large)
    return onward;
  for (guint32 i = 0; i < plain->rows.length; i++)
    is_kept[plain->rows.items[i].source] |= plain->rows.items[i].kind == SW_ROW_JUMP;
  if (path != NULL)
    {
      memcpy (onward, path->onward, n_states * sizeof *onward);
      is_kept[path->states.items[0]] = TRUE;
      for (guint32 i = 0; i < path->edges.length; i++)
        {
          const SwEdge *edge = &summary->machine->edges[path->edges.items[i]];

          is_kept[edge->source] |= onward[edge->target] != SW_NONE;
        }
    }
  else if (options->around != SW_NONE)
    is_kept[options->around] = TRUE;
  sw_fold_repeats (summary, plain, in_degrees, is_kept, onward);
  if (path != NULL)
    return onward;
  sw_fold_words (summary->contents, in_degrees, is_kept, summary->shows_bookkeeping, onward);
  for (guint32 i = 0; i < summary->contents->states.length; i++)
    n_nodes += onward[summary->contents->states.items[i]] == SW_NONE;
  if (n_nodes > MAX_NODES_WITHOUT_SEQUENCES)
    sw_fold_sequences (summary, plain, in_degrees, is_kept, onward);
  return onward;
}

static void
list_chain (const Joiner *self, guint32 edge, SwIndices *chain)
{
  chain->length = 0;
  for (; edge != SW_NONE; edge = self->onward[self->summary->machine->edges[edge].target])
    sw_vector_push (chain, edge);
}

static gboolean
is_onward (const Joiner *self, const SwChartRow *row)
{
  return row->n_edges > 0 && self->onward[row->source] == *row->edges;
}

/* Says a row with the like row of a state, if that has one. */
static gboolean
join (Joiner *self, guint32 index, guint32 state)
{
  const SwMachine *machine = self->summary->machine;
  const SwChartRow *rows = self->plain->rows.items;

  for (guint32 i = self->plain->first[state]; i < self->plain->end[state]; i++)
    if (rows[i].kind == rows[index].kind && rows[i].target == rows[index].target
        && rows[i].is_fallback == rows[index].is_fallback && rows[i].has_eof == rows[index].has_eof
        && sw_chart_row_get_actions (machine, &rows[i])
               == sw_chart_row_get_actions (machine, &rows[index])
        && !self->is_joined[i] && !is_onward (self, &rows[i]) && rows[i].period == 0
        && (rows[i].n_edges == 0 || self->onward[rows[i].target] == SW_NONE))
      {
        self->next[self->last[i] != 0 ? self->last[i] : i] = index;
        self->last[i] = index;
        return self->is_joined[index] = TRUE;
      }
  return FALSE;
}

/* The rows of the states inside a chain go to its last state where that stands for them, and else
 * to the first inside it. */
static void
join_side_exits (Joiner *self, const SwChartRow *first, const SwIndices *chain)
{
  const SwEdge *edges = self->summary->machine->edges;
  guint32 end = edges[sw_vector_last (chain)].target;
  gboolean has_range = first->min_rounds * first->period < chain->length && first->period > 0;

  for (guint32 i = 1; i < chain->length; i++)
    {
      guint32 state = edges[chain->items[i]].source;

      for (guint32 j = self->plain->first[state]; j < self->plain->end[state]; j++)
        {
          const SwChartRow *row = &self->plain->rows.items[j];
          gboolean goes_to_end =
              has_range && (!row->is_fallback || first->min_rounds * first->period == 1);

          if (!is_onward (self, row) && !(goes_to_end && join (self, j, end)) && i > 1)
            join (self, j, first->target);
        }
    }
}

/* With the rows that have joined it. */
static SwChartRow *
add_row (Joiner *self, guint32 index)
{
  const SwChartRow *plain = self->plain->rows.items;
  SwChartRow row = plain[index];
  g_auto (SwIndices) all = { 0 };
  const guint32 *copy;

  if (row.n_edges > 0)
    sw_vector_push (&all, *row.edges);
  for (guint32 i = self->next[index]; i != 0; i = self->next[i])
    sw_vector_push (&all, row.n_edges > 0 ? *plain[i].edges : plain[i].source);
  copy = sw_arena_copy (self->summary->arena, all.items, all.length * sizeof *copy);
  *(row.n_edges > 0 ? &row.edges : &row.others) = copy;
  *(row.n_edges > 0 ? &row.n_edges : &row.n_others) = all.length;
  sw_vector_push (&self->summary->rows, row);
  return &sw_vector_last (&self->summary->rows);
}

static void
add_chain (Joiner *self, const SwChartRow *first, const SwIndices *chain)
{
  SwChartSummary *summary = self->summary;
  const SwStateRows *plain = self->plain;
  SwChartRow row = plain->rows.items[plain->by_edge[sw_vector_last (chain)]];

  row.kind = SW_ROW_CHAIN;
  row.source = first->source;
  row.edges = sw_arena_copy (summary->arena, chain->items, chain->length * sizeof (guint32));
  row.n_edges = chain->length;
  row.keys = first->keys;
  row.stops = first->stops;
  row.period = first->period;
  row.min_rounds = first->min_rounds;
  row.has_eof = row.is_fallback = FALSE;
  row.has_finals = row.period == 1 && row.min_rounds == row.n_edges && !summary->contents->max_width
                   && sw_machine_is_final (summary->machine, first->target)
                   && summary->machine->states[first->target].eof_target == SW_NONE;
  sw_vector_push (&summary->rows, row);
  for (guint32 i = 0; i < chain->length; i++)
    {
      guint32 state = summary->machine->edges[chain->items[i]].source;

      summary->chains[chain->items[i]] = chain->items[0];
      summary->places[chain->items[i]] = i;
      for (guint32 j = plain->first[state]; i > 0 && j < plain->end[state]; j++)
        if (!self->is_joined[j] && !is_onward (self, &plain->rows.items[j]))
          add_row (self, j)->is_side_exit = TRUE;
    }
}

static void
add_rows (SwChartSummary *summary, const SwStateRows *plain, const guint32 *onward)
{
  guint32 n_rows = plain->rows.length;
  g_autofree guint32 *next = g_new0 (guint32, n_rows);
  g_autofree guint32 *last = g_new0 (guint32, n_rows);
  g_autofree guint8 *is_joined = g_malloc0 (n_rows);
  Joiner self = { summary, plain, onward, next, last, is_joined };
  g_auto (SwIndices) chain = { 0 };

  /* A state's rows can be written only once all chains have joined theirs to them. */
  for (guint pass = 0; pass < 2; pass++)
    for (guint32 i = 0; i < n_rows; i++)
      {
        const SwChartRow *row = &plain->rows.items[i];

        if (onward[row->source] != SW_NONE)
          continue;
        list_chain (&self, row->n_edges > 0 ? *row->edges : SW_NONE, &chain);
        if (chain.length > 1 && pass == 0)
          join_side_exits (&self, row, &chain);
        else if (chain.length > 1)
          add_chain (&self, row, &chain);
        else if (pass == 1)
          add_row (&self, i);
      }
}

/* DEF would be wrong beside a fallback, which has taken over its meaning. */
static gboolean
has_fallback (const SwStateRows *plain, guint32 state)
{
  for (guint32 i = plain->first[state]; i < plain->end[state]; i++)
    if (plain->rows.items[i].is_fallback)
      return TRUE;
  return FALSE;
}

/* "graph", or for several edges, "xdigit{2} ':'". */
static void
append_round (GString *out, const SwChartSummary *summary, const SwChartRow *repeat)
{
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_free);

  /* The first round's origins may include those of what else starts there. */
  for (guint i = 0; i < repeat->period; i++)
    {
      GString *item = g_string_new (NULL);

      sw_chart_summary_append_keys (item, summary, repeat->edges + repeat->period + i, 1,
                                    SW_KEYS_IN_CHAIN);
      g_ptr_array_add (items, g_string_free (item, FALSE));
    }
  for (guint i = 0, end = 0; i < items->len; i = end)
    {
      const char *item = items->pdata[i];

      while (end < items->len && g_str_equal (items->pdata[end], item))
        end++;
      g_string_append (out, i > 0 ? " " : "");
      g_string_append_printf (out, items->len > 1 && strchr (item, ' ') != NULL ? "(%s)" : "%s",
                              item);
      if (end > i + 1)
        g_string_append_printf (out, "{%u}", end - i);
    }
}

static void
name_keys (SwChartSummary *summary, const SwStateRows *plain, SwChartRow *row, gboolean is_footnote)
{
  g_autoptr (GString) keys = NULL;

  if (row->keys != NULL || !summary->machine->has.grammar
      || (row->kind != SW_ROW_EDGE && row->period == 0))
    return;
  keys = g_string_new (NULL);
  if (row->kind == SW_ROW_CHAIN)
    append_round (keys, summary, row);
  else if (row->is_fallback && row->ends_token)
    /* Translators: in a chart, for every other key and the end of the file. Keep it short. */
    g_string_append (keys, _ ("else"));
  else if (row->is_fallback)
    g_string_append (keys, "DEF");
  else
    sw_chart_summary_append_keys (
        keys, summary, row->edges, row->n_edges,
        is_footnote || has_fallback (plain, row->source) ? SW_KEYS_LISTED : SW_KEYS_MAY_BE_DEF);
  if (row->has_eof && !(row->is_fallback && row->ends_token))
    g_string_append (keys, ", EOF");
  row->keys = sw_arena_strdup (summary->arena, keys->str);
}

static SwMachine *
find_origins (SwCompilation *compilation, const SwChartOptions *options)
{
  const SwNamedClasses *classes = sw_compilation_get_classes (compilation);
  SwMachine *machine = compilation->machine;
  SwMachine *rebuilt = NULL;

  if (options->origins != NULL)
    return sw_machine_ref (options->origins);
  if (machine->n_origins == 0 && classes != NULL && classes->has_others
      && machine->n_states <= sw_limits_get (NULL, SW_LIMIT_CHART_STATES) + 1)
    rebuilt = sw_compilation_rebuild (compilation, SW_ORIGINS_MERGED, options->limits,
                                      options->cancellable);
  return rebuilt != NULL ? rebuilt : sw_machine_ref (machine);
}

SwChartSummary *
sw_chart_summary_new (const SwChartContents *contents, SwCompilation *compilation,
                      const SwChartOptions *options)
{
  SwChartSummary *summary = g_new0 (SwChartSummary, 1);
  gsize n_edges = contents->machine->n_edges + 1;
  gboolean is_path = options->path != NULL;
  g_autofree guint32 *onward = NULL;
  SwStateRows plain;

  summary->contents = contents;
  summary->machine = contents->machine;
  summary->shows_bookkeeping = options->shows_bookkeeping;
  summary->is_large = contents->states.length > MAX_UNFOLDED_STATES;
  summary->compilation = sw_compilation_ref (compilation);
  summary->origins = find_origins (compilation, options);
  summary->arena = sw_arena_new ();
  summary->places = sw_arena_new0 (summary->arena, guint32, n_edges);
  summary->chains =
      memset (sw_arena_new0 (summary->arena, guint32, n_edges), 0xff, n_edges * sizeof (guint32));

  plain = sw_chart_summary_abridge (summary, is_path);
  onward = fold (summary, &plain, options);
  for (guint32 i = 0; i < contents->states.length; i++)
    if (onward[contents->states.items[i]] == SW_NONE)
      sw_vector_push (&summary->nodes, contents->states.items[i]);
  add_rows (summary, &plain, onward);
  sw_chart_summary_divide (summary, options->start, is_path || !summary->is_large);
  sw_chart_summary_add_footnotes (summary);
  for (guint32 i = 0; i < summary->rows.length; i++)
    name_keys (summary, &plain, &summary->rows.items[i], FALSE);
  for (guint32 i = 0; i < summary->footnotes.length; i++)
    for (guint j = 0; j < summary->footnotes.items[i].n_rows; j++)
      name_keys (summary, &plain, (SwChartRow *) &summary->footnotes.items[i].rows[j], TRUE);
  sw_vector_clear (&plain.rows);
  return summary;
}

void
sw_chart_summary_free (SwChartSummary *summary)
{
  sw_vector_clear (&summary->nodes);
  sw_vector_clear (&summary->rows);
  sw_vector_clear (&summary->footnotes);
  sw_vector_clear (&summary->titles);
  sw_compilation_unref (summary->compilation);
  sw_machine_unref (summary->origins);
  sw_arena_free (summary->arena);
  g_free (summary);
}
