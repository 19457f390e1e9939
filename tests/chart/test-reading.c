/* A folded chart says nothing false. This reads the words on one as docs/charts.md explains them,
 * and compares what they say of each state and key with the machine. */
#include "tests/chart/label-reader.h"
#include "tests/chart/test-chart.h"
#include "ui/chart/states/layered.h"

#define N_GRAMMARS 150
#define MAX_STATES 400

typedef GPtrArray Labels; /* of Label */

/* What is written at a state, from the first to be read to the last. */
typedef struct
{
  Labels *own;
  const Label *chain; /* that it lies inside, or NULL */
  guint place;        /* in that: the index of its onward edge */
  Labels *side_exits;
} Place;

typedef struct
{
  const SwLayeredChart *chart;
  const SwMachine *machine;
  const char *grammar;
  Labels *all;
  Place *places; /* by state */
  const Label *usual_failure;
} Reader;

/* How often the grammars have led to each form. */
static struct
{
  guint ranges, rounds, words, sequences, marks, names;
} seen;

static Label *
add_label (Reader *self, Labels *list, const SwChartLabel *written)
{
  Label *label = read_label (self->machine, written);

  g_ptr_array_add (self->all, label);
  if (list != NULL)
    g_ptr_array_add (list, label);
  seen.names += strstr (label->text, "hex") != NULL;
  return label;
}

static void
add_mark (Reader *self, Labels *list, const SwChartRow *mark)
{
  if (mark == NULL)
    return;
  seen.marks++;
  g_assert_cmpstr (mark->keys, ==, self->chart->letters[mark->footnote].text);
  for (const SwChartLabel *at = self->chart->footnotes[mark->footnote].labels; at; at = at->next)
    add_label (self, list, at);
}

static void
add_chain (Reader *self, const SwChartLabel *written)
{
  const SwChartRow *row = written->row;
  const Label *chain = add_label (self, self->places[row->source].own, written);
  g_autoptr (GPtrArray) side_exits = g_ptr_array_new ();

  for (const SwChartLabel *at = written->next; at != NULL; at = at->next)
    add_label (self, side_exits, at);
  add_mark (self, side_exits, written->mark);
  g_assert_cmpuint (chain->steps->len, ==, row->n_edges);
  for (guint i = 1; i < row->n_edges; i++)
    {
      Place *place = &self->places[g_ascii_strtoull (written->folded_names[i - 1].text, NULL, 10)];

      g_assert_null (place->chain);
      *place = (Place){ place->own, chain, i, g_ptr_array_ref (side_exits) };
    }
  seen.ranges += chain->min_steps < row->n_edges;
  seen.rounds += row->period > 1;
  seen.words += *chain->text == '"';
  seen.sequences += row->stops != NULL;
}

static void
read_chart (Reader *self)
{
  const SwLayeredChart *chart = self->chart;

  for (guint32 i = 0; i < chart->connectors.length; i++)
    for (const SwChartLabel *at = chart->connectors.items[i]->labels; at != NULL; at = at->next)
      if (at->row->kind == SW_ROW_CHAIN)
        add_chain (self, at);
      else if ((at->row->kind == SW_ROW_EDGE || at->row->kind == SW_ROW_EOF)
               && !at->row->is_side_exit)
        add_label (self, self->places[chart->connectors.items[i]->from->state].own, at);
  for (guint32 i = 0; i < chart->n_nodes; i++)
    add_mark (self, self->places[chart->nodes[i].state].own, chart->nodes[i].mark);
  for (guint32 i = 0; i < chart->summary->footnotes.length; i++)
    if (chart->letters[i].text == NULL)
      self->usual_failure = add_label (self, NULL, chart->footnotes[i].labels);
}

/* The first label that lists a key, or KEY_EOF; or if is_rest, that is for all other keys. */
static const Label *
find_in (const Labels *labels, int key, gboolean is_rest)
{
  for (guint i = 0; labels != NULL && i < labels->len; i++)
    {
      const Label *label = labels->pdata[i];

      if (is_rest ? label->takes_rest : label_takes (label, 0, key))
        return label;
    }
  return NULL;
}

/* The state that stands for one inside a repeat that has had enough rounds, or else that state. */
static guint32
get_stand_in (const Reader *self, guint32 state)
{
  const Place *place = &self->places[state];
  const Label *chain = place->chain;

  return chain != NULL && place->place >= chain->min_steps && place->place % chain->period == 0
             ? chain->row->target
             : state;
}

static gboolean
reads_as_final (const Reader *self, guint32 state)
{
  const Label *chain = self->places[state].chain;

  if (chain != NULL && get_stand_in (self, state) == state)
    return strstr (chain->text, "each final") != NULL;
  return sw_machine_is_final (self->machine, get_stand_in (self, state));
}

static const Label *
find_label (const Reader *self, guint32 state, int key)
{
  const Labels *lists[] = { self->places[state].side_exits,
                            self->places[get_stand_in (self, state)].own };
  const Label *label = NULL;

  for (guint i = 0; i < 4 && label == NULL; i++)
    label = find_in (lists[i % 2], key, i >= 2);
  label = label != NULL ? label : self->usual_failure;
  if (label != NULL && key == KEY_EOF && !label_takes (label, 0, key)
      && (!g_str_has_prefix (label->text, "on failure") || reads_as_final (self, state)))
    return NULL;
  return label;
}

/* "7 / a, b => 3": where a key leads, the user's actions, and which action ends a token. */
static char *
describe_move (guint32 target, const char *actions, guint32 token_end)
{
  return g_strdup_printf ("%d / %s => %d", (int) target, actions, (int) token_end);
}

static char *
read_move (const Reader *self, guint32 state, int key)
{
  const Place *place = &self->places[state];
  gboolean goes_on = place->chain != NULL && label_takes (place->chain, place->place, key);
  const Label *label = goes_on ? place->chain : find_label (self, state, key);
  guint step = goes_on ? place->place : 0;
  g_autofree char *actions = NULL;
  guint32 target;

  if (label == NULL)
    return describe_move (key == KEY_EOF ? SW_NONE : self->machine->error, "", SW_NONE);
  actions = label_dup_actions (label, self->machine, step);
  if (step + 1 < label->steps->len)
    return describe_move (
        (guint32) g_ascii_strtoull (label->written->folded_names[step].text, NULL, 10), actions,
        SW_NONE);
  target = key == KEY_EOF ? SW_NONE : label->row->target;
  return describe_move (
      target, actions,
      strstr (label->text, "=> ") == NULL
          ? SW_NONE
          : sw_actions_find_token_end (self->machine,
                                       sw_chart_row_get_actions (self->machine, label->row)));
}

static char *
find_move (const SwMachine *machine, guint32 state, int key)
{
  guint32 edge =
      key == KEY_EOF ? SW_NONE : sw_machine_find_edge (machine, state, (gint8) key, SW_NONE, 0);
  guint32 list = key == KEY_EOF    ? machine->states[state].eof_actions
                 : edge != SW_NONE ? machine->edges[edge].actions
                                   : 0;
  g_autofree char *actions = dup_user_actions (machine, list);

  return describe_move (key == KEY_EOF    ? SW_NONE
                        : edge != SW_NONE ? machine->edges[edge].target
                                          : machine->error,
                        actions, sw_actions_find_token_end (machine, list));
}

static void
compare_state (const Reader *self, guint32 state)
{
  /* One from each run of keys that the grammars treat alike, and the ends of some. */
  static const int keys[] = { 0,   '\t', '\n', ' ', '!', '-',  '.',  '/',  '0',    '1',
                              '2', '9',  ':',  ';', 'A', 'B',  'C',  'F',  'G',    'Z',
                              '_', 'a',  'b',  'c', 'd', 'e',  'f',  'g',  'h',    'i',
                              'l', 'o',  'x',  'z', '~', 0x7f, 0x80, 0xff, KEY_EOF };

  if (self->machine->states[state].eof_target == SW_NONE
      && reads_as_final (self, state) != sw_machine_is_final (self->machine, state))
    g_error ("%s\nThe chart is wrong about whether state %u is final", self->grammar, state);
  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      g_autofree char *said = read_move (self, state, keys[i]);
      g_autofree char *truth = find_move (self->machine, state, keys[i]);

      if (!g_str_equal (said, truth))
        g_error ("%s\nKey %d in state %u reads as %s, but is %s", self->grammar, keys[i], state,
                 said, truth);
    }
}

/* Returns FALSE if a label is cut short, or the machine is too large. */
static gboolean
check_grammar (const char *grammar)
{
  g_autoptr (SwCompilation) compilation = sw_test_compile (grammar, NULL);
  const SwMachine *machine = compilation->machine;
  SwChartOptions options = { .start = machine->start, .around = SW_NONE };
  g_autoptr (SwChartContents) contents = NULL;
  g_autoptr (GPtrArray) all = g_ptr_array_new_with_free_func ((GDestroyNotify) label_free);
  SwChartSummary *summary;
  SwLayeredChart *chart;
  Reader self;
  gboolean is_whole = TRUE;

  if (machine->n_states > MAX_STATES)
    return FALSE;
  contents = sw_chart_contents_new (compilation, &options, NULL);
  summary = sw_chart_summary_new (contents, compilation, &options);
  chart = sw_layered_chart_new (summary);
  self = (Reader){ chart, machine, grammar, all, g_new0 (Place, machine->n_states), NULL };
  for (guint32 i = 0; i < machine->n_states; i++)
    self.places[i].own = g_ptr_array_new ();
  read_chart (&self);
  for (guint i = 0; i < all->len; i++)
    is_whole &= !((Label *) all->pdata[i])->is_cut;
  for (guint32 i = 0; is_whole && i < contents->states.length; i++)
    compare_state (&self, contents->states.items[i]);
  for (guint32 i = 0; i < machine->n_states; i++)
    {
      g_ptr_array_unref (self.places[i].own);
      g_clear_pointer (&self.places[i].side_exits, g_ptr_array_unref);
    }
  g_free (self.places);
  sw_layered_chart_free (chart);
  sw_chart_summary_free (summary);
  return is_whole;
}

#define PICK(chance, list) (list)[g_rand_int_range (chance, 0, G_N_ELEMENTS (list))]

static void
append_part (GString *out, GRand *chance, int depth)
{
  static const char *const atoms[] = { "digit",     "hex",        "word",     "lower",
                                       "';'",       "'-'",        "' '",      "[ab]",
                                       "'hello'",   "'abcd'i",    "'hide'",   "[^;]",
                                       "'1' digit", "hex{2} ':'", "'0x' hex", "'.' digit" };
  static const char *const counts[] = { "",    "",    "",      "",      "",     "?",   "+",
                                        "{3}", "{6}", "{1,7}", "{2,5}", "{,4}", "{3,}" };
  static const char *const embeddings[] = {
    " >a",  " $b",  " @c",  " %d",   " $a",  " >b",  " $!e",
    " $!e", " $!f", " @!f", " <>!e", " %/e", " $/d", " %!f"
  };
  int n_operands = depth > 0 ? g_rand_int_range (chance, 2, 5) : 0;
  gboolean is_union = depth == 1 && g_rand_int_range (chance, 0, 3) == 0;

  g_string_append_printf (out, "(%s", depth > 0 ? "" : PICK (chance, atoms));
  for (int i = 0; i < n_operands; i++)
    append_part (g_string_append (out, i == 0     ? ""
                                       : is_union ? " | "
                                                  : " "),
                 chance, g_rand_int_range (chance, 0, depth));
  g_string_append_printf (out, ")%s", depth > 0 ? "" : PICK (chance, counts));
  while (g_rand_int_range (chance, 0, 3) == 0)
    g_string_append (out, PICK (chance, embeddings));
}

char *
make_random_grammar (guint32 seed)
{
  static const char *const patterns[] = { "'hello'",   "'hide'",         "'abcde'i",
                                          "'foxhole'", "'glob'",         "lower+",
                                          "word+",     "digit{1,5}",     "'0x' hex{4}",
                                          "' '",       "'--' [^;]* ';'", "digit+ '.' digit+" };
  g_autoptr (GRand) chance = g_rand_new_with_seed (seed);
  GString *out = g_string_new (
      LABEL_CLASSES "action a {} action b {} action c {} action d {} action e {} action f {}"
                    "other := 'x'{17}; main := ");

  if (seed % 4 > 0)
    {
      append_part (out, chance, 2);
      append_part (g_string_append (out, " ';' "), chance, 2);
      if (seed % 4 == 1)
        g_string_append (g_string_insert (out, strstr (out->str, "main := ") + 8 - out->str, "("),
                         ") $!e");
    }
  else
    {
      g_string_append (out, "|* ");
      for (int i = g_rand_int_range (chance, 3, 9); i > 0; i--)
        g_string_append_printf (out, "%s => {}; ", PICK (chance, patterns));
      append_part (g_string_append (out, "'_' "), chance, 1);
      g_string_append (out, "; *|");
    }
  return g_string_free (g_string_append_c (out, ';'), FALSE);
}

static void
test_random_grammars (void)
{
  guint n_grammars = g_test_thorough () ? 40 * N_GRAMMARS : N_GRAMMARS;
  guint n_checked = 0;

  for (guint32 seed = 0; seed < n_grammars; seed++)
    {
      g_autofree char *grammar = make_random_grammar (seed);

      n_checked += check_grammar (grammar);
    }
  g_test_message (
      "%u checked: %u ranges, %u long rounds, %u words, %u sequences, %u marks, %u names",
      n_checked, seen.ranges, seen.rounds, seen.words, seen.sequences, seen.marks, seen.names);
  g_assert_cmpuint (n_checked, >, n_grammars * 2 / 3);
  g_assert_cmpuint (MIN (MIN (seen.ranges, seen.rounds), MIN (seen.words, seen.sequences)), >, 10);
  g_assert_cmpuint (MIN (seen.marks, seen.names), >, 10);
}

void
add_reading_tests (void)
{
  g_test_add_func ("/reading/random-grammars", test_random_grammars);
}
