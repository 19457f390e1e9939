/* The findings of a machine that is written as rows: rows that overlap or never match, and states
 * that cannot be reached or left. */
#include "engine/base/digraph.h"
#include "engine/base/escape.h"
#include "engine/check/checks/checks.h"
#include "engine/machine/flattening.h"
#include "engine/search/readable-key.h"

#include <glib/gi18n-lib.h>

/* A condition that leaves out no more characters than this, such as . or [^"], means "else". */
#define CATCH_ALL_GAPS 4096
/* A long chain of faulty states would otherwise fill the memory with witnesses. */
#define MAX_WITNESS_LENGTH 256

typedef struct
{
  guint32 set;
  gboolean is_taken; /* on key, which no earlier row matches */
  SwKey key;
  guint32 taker; /* an earlier row that takes shared_key from this one, or SW_NONE */
  SwKey shared_key;
} RowFacts;

/* A way from one state to another. States are indices of vertices. */
typedef struct
{
  guint32 source;
  guint32 target;
  SwKey key;
  gboolean is_plain; /* that key alone takes it: it has no guard, and is not eventless */
} Step;

/* Of a class of keys: the latest row that took it, and in which state, plus one. */
typedef struct
{
  guint32 row;
  guint32 state;
} Owner;

typedef struct
{
  SwChecker *checker;
  const SwStatechart *table;
  SwKeySets sets;
  RowFacts *facts;
  Owner *owners;
  SW_VECTOR (Step) steps;
  guint32 *numbers;   /* by state: its number in the machine, or 0 */
  guint8 *can_leave;  /* by state */
  guint32 *forwards;  /* by state: the last step of a shortest path from the start, or SW_NONE */
  guint32 *backwards; /* likewise, the first step of a path to a final state */
} Rows;

static void
classify_conditions (Rows *rows)
{
  /* Equal conditions share their ranges, of which \w has hundreds. */
  g_autoptr (GHashTable) numbers = g_hash_table_new (NULL, NULL);
  gint64 budget = G_MAXINT64;

  for (guint32 r = 0; r < rows->table->n_transitions; r++)
    {
      const SwChartTransition *row = &rows->table->transitions[r];
      gpointer ranges = row->n_keys > 0 ? (gpointer) row->keys : NULL;
      guint32 set = GPOINTER_TO_UINT (g_hash_table_lookup (numbers, ranges));

      if (set == 0)
        {
          set = sw_key_sets_add (&rows->sets, row->keys, row->n_keys) + 1;
          g_hash_table_insert (numbers, ranges, GUINT_TO_POINTER (set));
        }
      rows->facts[r] = (RowFacts){ .set = set - 1, .taker = SW_NONE };
    }
  sw_classify_by_readability (&rows->sets, rows->checker->machine, &budget);
}

static guint32
get_target (const SwChartTransition *row, guint32 source)
{
  return row->n_targets > 0 ? row->targets[0]->index : source;
}

static gboolean
act_alike (const SwChartTransition *a, const SwChartTransition *b)
{
  const SwStatement *x = a->effect, *y = b->effect;

  while (x != NULL && y != NULL && x->name == y->name)
    x = x->next, y = y->next;
  return x == y && get_target (a, 0) == get_target (b, 0);
}

/* Gives a row the classes of keys that no earlier row has taken in a state; one with a guard leaves
 * them to later rows too. Of several takers, one that acts otherwise is kept. */
static RowFacts
take_keys (Rows *rows, guint32 state, guint32 index)
{
  const SwChartTransition *all = rows->table->transitions;
  const SwChartTransition *row = &all[index];
  RowFacts facts = { rows->facts[index].set, row->trigger == NULL, .taker = SW_NONE };
  const SwKeys *keys = &rows->sets.sets.items[facts.set];

  for (guint32 c = 0; c < keys->n_classes; c++)
    {
      Owner *owner = &rows->owners[keys->classes[c]];
      SwKey key = rows->sets.samples.items[keys->classes[c]];

      if (owner->state != state + 1)
        {
          if (row->condition == NULL)
            *owner = (Owner){ index, state + 1 };
          facts.key = facts.is_taken ? facts.key : key;
          facts.is_taken = TRUE;
        }
      else if (facts.taker == SW_NONE
               || (act_alike (row, &all[facts.taker]) && !act_alike (row, &all[owner->row])))
        {
          facts.taker = owner->row;
          facts.shared_key = key;
        }
    }
  return facts;
}

/* Tries the rows of a vertex in a state: its own, or those that the root has for any state. */
static void
try_rows (Rows *rows, guint32 state, guint32 vertex)
{
  SwList list = rows->table->vertices[vertex]->transitions;

  for (guint32 i = 0; i < list.length; i++)
    {
      const SwChartTransition *row = &rows->table->transitions[list.items[i]];
      RowFacts facts = take_keys (rows, state, list.items[i]);
      Step step = { state, get_target (row, state), facts.key,
                    row->condition == NULL && row->trigger != NULL };

      if (state == vertex)
        rows->facts[list.items[i]] = facts;
      if (!facts.is_taken)
        continue;
      sw_vector_push (&rows->steps, step);
      rows->can_leave[state] |= step.target != state;
    }
}

/* Gives a finding the shortest input to a state, and then one more key unless that is NULL. */
static void
show_state (Rows *rows, SwFinding *finding, guint32 state, const SwKey *key)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (SwKey));

  if (rows->numbers[state] != 0)
    g_array_append_val (finding->states, rows->numbers[state]);
  if (rows->forwards[state] == SW_NONE || !sw_checker_wants (rows->checker, finding->severity))
    return;
  g_array_append_vals (keys, key, key != NULL);
  for (guint32 step; (step = rows->forwards[state]) != SW_DIGRAPH_ROOT;
       state = rows->steps.items[step].source)
    {
      if (keys->len > MAX_WITNESS_LENGTH || !rows->steps.items[step].is_plain)
        return;
      g_array_prepend_val (keys, rows->steps.items[step].key);
    }
  finding->witness = sw_witness_new ((SwKey *) keys->data, keys->len, NULL);
}

static guint32
find_start (const Rows *rows)
{
  const SwStatechart *table = rows->table;
  const SwVertex *last = table->vertices[table->n_vertices - 1];
  SwList active = rows->checker->machine->flattening->active[rows->checker->compilation->start];

  if (active.length > 0)
    return active.items[0];
  return last->kind == SW_VERTEX_INITIAL
             ? get_target (&table->transitions[last->transitions.items[0]], 0)
             : 1;
}

static void
search_graph (Rows *rows)
{
  const SwStatechart *table = rows->table;
  const SwMachine *machine = rows->checker->machine;
  g_auto (SwDigraph) graph = { .n_nodes = table->n_vertices };
  g_auto (SwIndices) finals = { 0 };
  guint32 start = find_start (rows);

  for (guint32 s = 1; s < machine->n_states; s++)
    if (machine->flattening->active[s].length > 0)
      rows->numbers[machine->flattening->active[s].items[0]] = s;
  for (guint32 i = 0; i < rows->steps.length; i++)
    sw_digraph_add_edge (&graph, rows->steps.items[i].source, rows->steps.items[i].target);
  for (guint32 s = 1; s < table->n_vertices; s++)
    if (table->vertices[s]->is_accepting || !table->has_accepting)
      sw_vector_push (&finals, s);
  rows->forwards = sw_digraph_search (&graph, &start, 1);
  sw_digraph_reverse (&graph);
  rows->backwards = sw_digraph_search (&graph, finals.items, finals.length);
}

static void
check_row (Rows *rows, guint32 index)
{
  guint32 taker = rows->facts[index].taker;
  SwKey key = rows->facts[index].shared_key;
  SwChecker *checker = rows->checker;
  const SwChartTransition *row = &rows->table->transitions[index];
  const SwChartTransition *earlier = taker != SW_NONE ? &rows->table->transitions[taker] : NULL;
  SwFinding *finding;

  if (row->n_keys == 0 && row->trigger != NULL)
    sw_report_add (checker->report, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING, row->trigger_span,
                   g_strdup_printf (_ ("the condition %s matches no single character, so this row "
                                       "is never taken"),
                                    sw_quote_span (checker->quoter, row->trigger_span)),
                   _ ("Write a condition for one character, with a row and a state for each "
                      "character of a word."));
  if (earlier == NULL)
    return;
  if (!rows->facts[index].is_taken)
    finding = sw_report_add (
        checker->report, SW_FINDING_SHADOWED_PATTERN, SW_SEVERITY_WARNING, row->trigger_span,
        g_strdup_printf (_ ("this row can never match: earlier rows take all that %s stands for, "
                            "as line %u takes %s"),
                         sw_quote_span (checker->quoter, row->trigger_span),
                         sw_span_get_position (earlier->span).line,
                         sw_quote_keys (checker->quoter, &key, 1)),
        _ ("Move it above the wider row, or delete it."));
  else
    {
      SwKeys keys = { .ranges = row->keys, .n_ranges = row->n_keys };
      gboolean is_harmless =
          act_alike (row, earlier)
          || sw_keys_count (&keys, 0, SW_LAST_CODE_POINT) > SW_LAST_CODE_POINT - CATCH_ALL_GAPS
          || sw_keys_count (&keys, 0, SW_LAST_CODE_POINT) == rows->table->n_events;

      if (is_harmless && !checker->options->with_notes)
        return;
      finding = sw_report_add (
          checker->report, SW_FINDING_OVERLAPPING_ROWS,
          is_harmless ? SW_SEVERITY_NOTE : SW_SEVERITY_WARNING, row->trigger_span,
          g_strdup_printf (_ ("%s matches both this row and line %u, which wins because it comes "
                              "first"),
                           sw_quote_keys (checker->quoter, &key, 1),
                           sw_span_get_position (earlier->span).line),
          _ ("Take the shared characters out of one condition, so that the order does not "
             "matter."));
    }
  sw_finding_add_place (finding, earlier->trigger_span, g_strdup (_ ("this row wins")));
  show_state (rows, finding, row->source->index, &key);
}

static void
check_state (Rows *rows, guint32 state)
{
  const SwStatechart *table = rows->table;
  const SwVertex *vertex = table->vertices[state];
  g_autofree char *name = sw_printable (vertex->name, -1);
  gboolean can_leave = rows->can_leave[state] || table->n_vertices == 2;
  const char *message;
  const char *fix = _ ("Add a row that leads on from it, correct its name, or mark it in a "
                       "“final” column.");
  guint32 in = rows->forwards[state];

  if (in == SW_NONE ? rows->checker->compilation->start != rows->checker->machine->start
                    : vertex->is_accepting)
    return;
  if (in == SW_NONE)
    {
      message = _ ("the state “%s” cannot be reached from the start, so its rows are never taken");
      fix = _ ("Add a row that leads to it, or correct its name.");
    }
  else if (!can_leave)
    message = table->has_accepting
                  ? _ ("the state “%s” cannot be left, so every input that gets there is rejected")
                  : _ ("the state “%s” cannot be left");
  else if (rows->backwards[state] == SW_NONE
           && (in == SW_DIGRAPH_ROOT || rows->backwards[rows->steps.items[in].source] != SW_NONE))
    message = _ ("no final state can be reached from the state “%s”");
  else
    return;
  show_state (rows,
              sw_report_add (rows->checker->report, SW_FINDING_DEAD_PART, SW_SEVERITY_WARNING,
                             vertex->name_span, g_strdup_printf (message, name), fix),
              state, NULL);
}

void
sw_check_table_rows (SwChecker *checker)
{
  const SwStatechart *table = checker->compilation->statechart;
  g_autofree RowFacts *facts = g_new (RowFacts, table->n_transitions);
  g_autofree guint32 *numbers = g_new0 (guint32, table->n_vertices);
  g_autofree guint8 *can_leave = g_malloc0 (table->n_vertices);
  Rows rows = { checker, table, .facts = facts, .numbers = numbers, .can_leave = can_leave };

  classify_conditions (&rows);
  rows.owners = g_new0 (Owner, rows.sets.samples.length);
  for (guint32 s = 0; s < table->n_vertices && !sw_checker_is_cancelled (checker); s++)
    {
      try_rows (&rows, s, s);
      if (s > 0)
        try_rows (&rows, s, 0);
    }
  search_graph (&rows);
  for (guint32 r = 0; r < table->n_transitions && !sw_checker_is_cancelled (checker); r++)
    check_row (&rows, r);
  for (guint32 s = 1; s < table->n_vertices && !sw_checker_is_cancelled (checker); s++)
    if (!sw_vertex_is_pseudostate (table->vertices[s]))
      check_state (&rows, s);
  g_free (rows.owners);
  sw_vector_clear (&rows.steps);
  g_free (rows.forwards);
  g_free (rows.backwards);
  sw_key_sets_clear (&rows.sets);
}
