/* The NFA through its own headers, with no checker: which uses of which rules an input can be in.
 */
#include "engine/nfa/subset-graph.h"
#include "engine/search/readable-key.h"
#include "tests/support/support.h"

typedef struct
{
  SwCompilation *compilation;
  SwControlSummary *control;
  SwNfaContext *context;
  SwNfa *nfa;
} Grammar;

static Grammar
grammar_new (const char *statements)
{
  Grammar self = { .compilation = sw_test_compile (statements, NULL) };
  SwNfaRoots roots = sw_nfa_list_roots (self.compilation);

  g_assert_cmpuint (roots.length, ==, 1);
  self.control = sw_control_summary_new (sw_compilation_get_effects (self.compilation));
  self.context = sw_nfa_context_new (self.compilation, self.control, &(SwNfaOptions){ 0 });
  self.nfa = sw_nfa_new (self.context, roots.items[0]);
  g_assert_false (self.nfa->is_cut_short);
  g_assert_true (sw_classify_by_readability (&self.context->keys, self.compilation->machine,
                                             &self.context->budget));
  sw_vector_clear (&roots);
  return self;
}

static void
grammar_clear (Grammar *self)
{
  sw_nfa_free (self->nfa);
  sw_nfa_context_free (self->context);
  sw_control_summary_free (self->control);
  sw_compilation_unref (self->compilation);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Grammar, grammar_clear)

/* "count@5 count@9": the outermost rule around each site, and the column of that use. */
static char *
describe_uses (const SwNfa *nfa, SwIndices *sites)
{
  GString *text = g_string_new (NULL);

  for (guint32 i = 0; i < sites->length; i++)
    sites->items[i] = sw_nfa_find_rule (nfa, 0, sites->items[i]);
  sw_indices_make_set (sites);
  for (guint32 i = 0; i < sites->length && sites->items[i] != SW_NONE; i++)
    g_string_append_printf (text, "%s%s@%u", i > 0 ? " " : "",
                            sw_nfa_get_expr (nfa, sites->items[i])->definition->name,
                            sw_span_get_position (sw_nfa_get_span (nfa, sites->items[i])).column);
  return g_string_free (text, FALSE);
}

/* The uses that read the last key, by stepping sets of nodes. This knows no priorities. */
static char *
step_closures (const SwNfa *nfa, const char *input)
{
  g_auto (SwIndices) nodes = { 0 };
  g_auto (SwIndices) sites = { 0 };
  SwNfaClosures closures;

  sw_nfa_closures_init (&closures, nfa);
  sw_vector_push (&nodes, nfa->start);
  for (const char *key = input; *key != '\0'; key++)
    {
      g_auto (SwIndices) before = nodes;

      nodes = (SwIndices){ 0 };
      sites.length = 0;
      for (guint32 i = 0, count; i < before.length; i++)
        for (guint32 p = sw_nfa_closures_get (&closures, before.items[i], &count); count > 0;
             p++, count--)
          {
            const SwNfaNode *node = &nfa->nodes.items[closures.paths.items[p].node];

            if (node->kind != SW_NFA_KEY
                || sw_keys_count (&nfa->context->keys.sets.items[node->keys], *key, *key) == 0)
              continue;
            sw_vector_push (&nodes, closures.paths.items[p].next);
            sw_vector_push (&sites, node->site);
          }
      sw_indices_make_set (&nodes);
    }
  sw_nfa_closures_clear (&closures);
  return describe_uses (nfa, &sites);
}

/* The same from the subset graph. Each key must be the most readable of its transition. */
static char *
step_subsets (const SwNfa *nfa, const char *input)
{
  g_autoptr (SwSubsetGraph) graph = sw_subset_graph_new (nfa, FALSE);
  g_auto (SwIndices) sites = { 0 };
  const SwSubsetState *subset = graph->subsets;

  for (const char *key = input; *key != '\0'; key++)
    {
      const SwSubsetTransition *transition = &graph->transitions[subset->first_transition];

      while (transition->kind != SW_SUBSET_KEY || transition->key != *key)
        g_assert_true (++transition < &graph->transitions[subset->end_transition]);
      sites.length = 0;
      for (guint32 e = transition->first_edge; e < transition->end_edge; e++)
        sw_vector_push (&sites, sw_nfa_edge_get_node (graph, e)->site);
      subset = &graph->subsets[transition->target];
    }
  return describe_uses (nfa, &sites);
}

static void
assert_uses (const char *statements, const char *input, const char *as_written, const char *built)
{
  g_auto (Grammar) grammar = grammar_new (statements);
  g_autofree char *by_closures = step_closures (grammar.nfa, input);
  g_autofree char *by_subsets = step_subsets (grammar.nfa, input);

  g_assert_cmpstr (by_closures, ==, as_written);
  g_assert_cmpstr (by_subsets, ==, built);
}

static void
test_each_use_of_a_rule_is_apart (void)
{
  const char *statements = "n = '1'; r = 'r';\nmain := n? r? n? 'x';";

  assert_uses (statements, "1", "n@9 n@15", "n@9 n@15");
  assert_uses (statements, "1r", "r@12", "r@12");
  assert_uses (statements, "11", "n@15", "n@15");
}

static void
test_subtraction_ends_readings (void)
{
  const char *statements = "w = [ab]+ -- 'bb'; v = 'b'+;\nmain := w | v;";

  assert_uses (statements, "b", "w@9 v@13", "w@9 v@13");
  assert_uses (statements, "bb", "v@13", "v@13");
}

static void
test_guards_end_readings_in_the_subset_graph (void)
{
  assert_uses ("a = 'a'*;\nmain := a <: a;", "a", "a@9 a@14", "a@9");
  assert_uses ("a = 'a'*;\nmain := a :> a;", "a", "a@9 a@14", "a@14");
}

static void
test_the_budget_cuts_the_construction_short (void)
{
  g_auto (Grammar) grammar = grammar_new ("main := [ab]* 'a' [ab]{8};");
  g_autoptr (SwSubsetGraph) whole = sw_subset_graph_new (grammar.nfa, TRUE);
  g_autoptr (SwSubsetGraph) part = NULL;

  grammar.context->budget = 500;
  part = sw_subset_graph_new (grammar.nfa, TRUE);
  g_assert_cmpuint (whole->first_unchecked, ==, SW_NONE);
  g_assert_cmpuint (whole->n_subsets, >=, 1 << 9); /* it must remember the last nine keys */
  g_assert_cmpuint (part->first_unchecked, <, 9);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/nfa/uses", test_each_use_of_a_rule_is_apart);
  g_test_add_func ("/nfa/subtraction", test_subtraction_ends_readings);
  g_test_add_func ("/nfa/guards", test_guards_end_readings_in_the_subset_graph);
  g_test_add_func ("/nfa/budget", test_the_budget_cuts_the_construction_short);
  return g_test_run ();
}
