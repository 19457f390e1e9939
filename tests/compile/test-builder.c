/* What the comparison with Ragel cannot show: the minimiser on any FSM, origins, and
 * cancelling. */
#include "engine/compile/fsm/trim.h"
#include "engine/compile/operators/minimize.h"
#include "engine/machine/describe.h"
#include "tests/support/support.h"

#include <string.h>

#define N_KEYS 3
#define MAX_STATES 40

/* Few kinds of state and edge, so that many states are alike. */
static SwFsm *
make_random_fsm (SwBuildContext *context, GRand *rand)
{
  SwFsm *fsm = sw_fsm_new (context, 0);
  guint32 n = (guint32) g_rand_int_range (rand, 1, MAX_STATES);
  guint32 action = sw_attrs_new_action (&context->table, SW_ATTR_ACTIONS, 1, 0);
  gboolean is_mostly_forward = g_rand_boolean (rand);

  fsm->states.length = 0;
  fsm->is_minimal = FALSE;
  for (guint32 i = 0; i < n; i++)
    {
      SwFsmState state = { fsm->edges.length, .flags = g_rand_int_range (rand, 0, 4) == 0 };

      for (SwKey key = 0; key < N_KEYS; key++)
        {
          guint32 low = is_mostly_forward && g_rand_int_range (rand, 0, 20) > 0 ? i + 1 : 0;

          if (low < n && g_rand_int_range (rand, 0, 2 * N_KEYS) > 2 * key)
            sw_vector_push (&fsm->edges,
                            (SwFsmEdge){ key, key, g_rand_int_range (rand, (gint) low, (gint) n),
                                         g_rand_int_range (rand, 0, 12) == 0 ? action : 0 });
        }
      state.n_edges = fsm->edges.length - state.first;
      sw_fsm_add_state (fsm, state);
    }
  return fsm;
}

static const SwFsmEdge *
find_edge (const SwFsm *fsm, guint32 state, SwKey key)
{
  SW_FOREACH_EDGE (edge, fsm, fsm->states.items[state])
    if (edge->low <= key && key <= edge->high)
      return edge;
  return NULL;
}

/* The naive way: marks pairs of states that differ until no more can be marked. */
static void
find_differences (const SwFsm *a, const SwFsm *b, gboolean differs[MAX_STATES][MAX_STATES])
{
  memset (differs, 0, sizeof (gboolean[MAX_STATES][MAX_STATES]));
  for (gboolean has_changed = TRUE; has_changed;)
    {
      has_changed = FALSE;
      for (guint32 i = 0; i < a->states.length; i++)
        for (guint32 j = 0; j < b->states.length; j++)
          for (SwKey key = 0; key < N_KEYS && !differs[i][j]; key++)
            {
              const SwFsmEdge *x = find_edge (a, i, key);
              const SwFsmEdge *y = find_edge (b, j, key);

              differs[i][j] =
                  sw_fsm_is_final (a, i) != sw_fsm_is_final (b, j)
                  || (x != NULL && y != NULL ? x->attrs != y->attrs || differs[x->target][y->target]
                                             : x != y);
              has_changed |= differs[i][j];
            }
    }
}

static void
test_minimizer_agrees_with_naive_one (void)
{
  g_autoptr (SwCompilation) compilation = sw_test_compile ("main := 'a';", NULL);
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  gboolean differs[MAX_STATES][MAX_STATES];
  SwBuildOptions options = { 0 };
  guint n_smaller = 0;
  SwBuildContext context;

  sw_context_init (&context, compilation->spec, &options, FALSE, compilation->diagnostics);
  for (guint round = 0; round < 2000; round++)
    {
      g_autoptr (SwFsm) fsm = make_random_fsm (&context, rand);
      g_autoptr (SwFsm) minimal = sw_fsm_copy (fsm);

      sw_fsm_trim (fsm);
      sw_fsm_minimize (minimal);
      n_smaller += minimal->states.length < fsm->states.length;
      find_differences (fsm, minimal, differs);
      g_assert_false (differs[fsm->start][minimal->start]);
      find_differences (minimal, minimal, differs);
      for (guint32 i = 0; i < minimal->states.length; i++)
        for (guint32 j = 0; j < i; j++)
          g_assert_true (differs[i][j]);
    }
  g_assert_cmpuint (n_smaller, >, 200);
  sw_context_clear (&context);
}

/* Each origin of the edge that the input ends on, as rule path and column. */
static char *
describe_origins (const SwMachine *machine, const char *input)
{
  GString *out = g_string_new (NULL);
  const SwEdge *edge = &(SwEdge){ .target = machine->start };

  for (; *input != '\0'; input++)
    edge = &machine->edges[sw_machine_find_edge (machine, edge->target, *input, SW_NONE, 0)];
  for (guint32 i = 0; i < machine->lists[edge->origins].length; i++)
    {
      const SwOrigin *origin = &machine->origins[machine->lists[edge->origins].items[i]];

      sw_describe_rule_path (out, machine, origin->rule);
      g_string_append_printf (out, ":%u;", sw_span_get_position (origin->span).column);
    }
  return g_string_free (out, FALSE);
}

static void
test_origins_follow_each_use_of_a_definition (void)
{
  g_autoptr (SwCompilation) compilation =
      sw_test_compile ("x = 'x';\n"
                       "a = 'a' x;\n"
                       "b = 'b' x;\n"
                       "main := (a | b | 'c' digit) - 'c0';",
                       &(SwCompileOptions){ .origins = SW_ORIGINS_MERGED });
  g_autoptr (SwMachine) apart = sw_compilation_rebuild (compilation, SW_ORIGINS_APART, NULL, NULL);
  g_autoptr (SwMachine) bare = sw_compilation_rebuild (compilation, SW_ORIGINS_NONE, NULL, NULL);
  g_autofree char *merged_print = sw_machine_dup_fingerprint (compilation->machine);
  g_autofree char *bare_print = sw_machine_dup_fingerprint (bare);
  g_autofree char *merged = describe_origins (compilation->machine, "bx");
  g_autofree char *exact = describe_origins (apart, "bx");
  g_autofree char *builtin = describe_origins (apart, "c1");

  g_assert_cmpstr (merged_print, ==, bare_print);
  g_assert_cmpstr (merged, ==, "main › a › x:6;main › b › x:6;");
  g_assert_cmpstr (exact, ==, "main › b › x:6;");
  g_assert_cmpstr (builtin, ==, "main:22;");
}

/* Each branch matches 'a'*, but kept apart, cycles of prime lengths multiply. */
static void
test_origins_are_not_kept_apart_at_any_price (void)
{
  const SwCompileOptions options = { .origins = SW_ORIGINS_MERGED };
  g_autoptr (GString) text = g_string_new ("main := 'a'*");
  const int lengths[] = { 3, 5, 7, 11, 13, 17 };
  guint product = 1;

  for (guint i = 0; i < G_N_ELEMENTS (lengths); i++)
    {
      g_autofree char *statement = NULL;
      g_autoptr (SwCompilation) compilation = NULL;
      g_autoptr (SwMachine) apart = NULL;

      product *= lengths[i];
      g_string_append_printf (text, " | '%.*s'* 'a'*", lengths[i], "aaaaaaaaaaaaaaaaa");
      statement = g_strconcat (text->str, ";", NULL);
      compilation = sw_test_compile (statement, &options);
      apart = sw_compilation_rebuild (compilation, SW_ORIGINS_APART, NULL, NULL);
      g_assert_cmpuint (compilation->machine->n_states, ==, 2);
      if (product > 50000)
        g_assert_null (apart);
      else
        g_assert_cmpuint (apart->n_states, >=, product);
    }
}

static void
test_cancelled_build_gives_no_machine (void)
{
  g_autoptr (SwCompilation) compilation = sw_test_compile ("main := 'a'+;", NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();

  g_cancellable_cancel (cancellable);
  g_assert_null (sw_build (compilation->file, compilation->spec,
                           &(SwBuildOptions){ .cancellable = cancellable }, diagnostics));
  g_assert_cmpint (sw_diagnostics_find_error (diagnostics)->cause, ==, SW_CAUSE_CANCELLED);
}

/* After "ax" or "bx", which lead to one state, the latest match is pattern 1 or 2, so a failure
 * needs a switch. */
static void
test_a_switch_stands_for_its_patterns_after_the_tree_is_freed (void)
{
  SwCompilation *compilation =
      sw_test_compile ("action one {} main := |* 'a' => one; 'b'; [ab] 'xy'; *|;", NULL);
  g_autoptr (SwMachine) machine = sw_machine_ref (compilation->machine);
  SwPatternIter iter = sw_machine_iterate_patterns (machine, machine->n_actions - 1);
  guint32 action = SW_NONE;

  sw_compilation_unref (compilation);
  g_assert_cmpint (machine->actions[machine->n_actions - 1].kind, ==, SW_ACTION_SWITCH);
  g_assert_true (sw_pattern_iter_next (&iter, &action));
  g_assert_cmpstr (machine->actions[action].name, ==, "one");
  g_assert_true (sw_pattern_iter_next (&iter, &action));
  g_assert_cmpuint (action, ==, SW_NONE);
  g_assert_false (sw_pattern_iter_next (&iter, &action));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/builder/minimizer", test_minimizer_agrees_with_naive_one);
  g_test_add_func ("/builder/origins", test_origins_follow_each_use_of_a_definition);
  g_test_add_func ("/builder/origins-given-up", test_origins_are_not_kept_apart_at_any_price);
  g_test_add_func ("/builder/cancel", test_cancelled_build_gives_no_machine);
  g_test_add_func ("/builder/switch",
                   test_a_switch_stands_for_its_patterns_after_the_tree_is_freed);
  return g_test_run ();
}
