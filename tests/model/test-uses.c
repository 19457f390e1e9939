/* Uses of a grammar: how origins and states map to them, their ids, and their words. */
#include "engine/parse/origins.h"
#include "tests/support/support.h"
#include "ui/model/run/source-lookup.h"
#include "ui/model/run/subject.h"
#include "ui/model/run/use-ids.h"
#include "ui/model/run/use-words.h"

#define REQUEST                                                                                    \
  "letter = 'a'..'z' | '_'; name = letter+; header = name ':' name? '\\n';\n"                      \
  "request = ('GET' | 'PUT') ' ' name '\\n' header*;\n"                                            \
  "other := |* name; ^letter; (any{2} - 'ab') 'c'{0}; *|; main := request;"

static SwCompilation *
compile (const char *statements)
{
  return sw_test_compile (statements, &(SwCompileOptions){ .origins = SW_ORIGINS_MERGED });
}

static guint32
count_uses (const SwUses *uses)
{
  return uses->instances[uses->n_instances - 1].end;
}

static void
test_an_origin_has_the_leaf_that_its_rules_lead_to (void)
{
  g_autoptr (SwCompilation) compilation = compile (REQUEST);
  const SwMachine *machine = compilation->machine;
  g_autofree guint32 *leaves = sw_origins_dup_leaves (compilation->uses, machine);

  g_assert_cmpuint (machine->n_origins, >, 20);
  for (guint32 i = 0; i < machine->n_origins; i++)
    {
      g_auto (SwUsePath) path = sw_uses_list_path (compilation->uses, leaves[i]);
      guint32 rule = machine->origins[i].rule;

      g_assert_cmpuint (sw_origins_find_leaf (compilation->uses, machine, i), ==, leaves[i]);
      g_assert_cmpuint (sw_vector_last (&path).expr->index, ==, machine->origins[i].expr);
      for (guint32 j = path.length; j-- > 0;)
        if (sw_expr_is_rule (path.items[j].expr))
          {
            g_assert_true (sw_span_equal (path.items[j].expr->span, machine->rules[rule].use));
            rule = machine->rules[rule].parent;
          }
      g_assert_cmpuint (rule, ==, SW_NONE);
    }
}

static void
test_a_use_has_just_the_edges_that_read_inside_it (void)
{
  g_autoptr (SwCompilation) compilation = compile (REQUEST);
  const SwUses *uses = compilation->uses;

  for (guint32 number = 0; number < count_uses (uses); number++)
    {
      g_auto (SwIndices) edges = sw_origins_list_edges (uses, compilation->machine, number);
      guint32 n = 0;

      for (guint32 edge = 0; edge < compilation->machine->n_edges; edge++)
        {
          g_auto (SwIndices) leaves = sw_origins_list_leaves (uses, compilation->machine, &edge, 1);

          if (!sw_use_holds_any (sw_uses_get (uses, number), &leaves))
            continue;
          g_assert_cmpuint (n, <, edges.length);
          g_assert_cmpuint (edges.items[n++], ==, edge);
        }
      g_assert_cmpuint (n, ==, edges.length);
    }
}

static void
test_every_use_is_found_again_by_its_id (void)
{
  g_autoptr (SwCompilation) compilation =
      compile ("a = '/' '/' /a\\/b/ '#2'; a2 = a a; main := a2 '/' a (a | 'a/a')*; main2 := a;");

  for (guint32 number = 0; number < count_uses (compilation->uses); number++)
    {
      g_autofree char *id = sw_use_dup_id (compilation->uses, number);

      g_assert_cmpuint (sw_use_from_id (compilation->uses, id), ==, number);
    }
  g_assert_cmpuint (sw_use_from_id (compilation->uses, "main/a#3"), ==, SW_NONE);
  g_assert_cmpuint (sw_use_from_id (compilation->uses, "main/"), ==, SW_NONE);
  g_assert_cmpuint (sw_use_from_id (compilation->uses, ""), ==, SW_NONE);
}

static void
assert_place (SwCompilation *compilation, const char *input, const char *expected)
{
  const SwMachine *machine = compilation->machine;
  guint32 state = machine->start;

  for (const char *key = input; *key != '\0'; key++)
    state = machine->edges[sw_machine_find_edge (machine, state, *key, SW_NONE, 0)].target;

  g_autofree char *line = g_strdup_printf ("parse error: p=3, cs = %u", state);
  g_autoptr (GArray) found = sw_subject_search (machine, line, 10);
  g_assert_cmpuint (found->len, ==, 1);

  g_autofree char *place =
      sw_subject_dup_place (g_array_index (found, SwSubject, 0), machine, compilation);
  g_assert_cmpstr (place, ==, expected);
}

static void
test_a_state_from_a_log_is_a_place_in_the_grammar (void)
{
  g_autoptr (SwCompilation) request = compile (REQUEST);
  g_autoptr (SwCompilation) two = compile ("x = 'ab'; y = 'ac'; main := x | y;");

  assert_place (request, "G", "main › request");
  assert_place (request, "GET a\nb", "main › request › header › name › letter");
  assert_place (two, "a", "main › x or y");
}

static void
test_a_place_in_the_source_has_the_boxes_of_all_its_uses (void)
{
  g_autoptr (SwCompilation) compilation = compile ("x = 'a' 'b'; y = x x; main := y 'c' x;");
  guint32 b = strstr (compilation->source->text, "'b'") - compilation->source->text + 1;
  guint32 x = strstr (compilation->source->text, "x =") - compilation->source->text;
  const char *const expected[2][3] = { { "main/y/x/'b'", "main/y/x#2/'b'", "main/x/'b'" },
                                       { "main/y/x", "main/y/x#2", "main/x" } };

  for (guint i = 0; i < 2; i++)
    {
      SwSpan place = { compilation->source, i == 0 ? b : x, i == 0 ? b : x };
      g_auto (SwIndices) uses = sw_source_lookup_uses (place, compilation);

      g_assert_cmpuint (uses.length, ==, 3);
      for (guint j = 0; j < 3; j++)
        g_assert_cmpuint (uses.items[j], ==, sw_use_from_id (compilation->uses, expected[i][j]));
    }
}

#define ADD_TEST(name) g_test_add_func ("/uses/" #name, test_##name)

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  ADD_TEST (an_origin_has_the_leaf_that_its_rules_lead_to);
  ADD_TEST (a_use_has_just_the_edges_that_read_inside_it);
  ADD_TEST (every_use_is_found_again_by_its_id);
  ADD_TEST (a_state_from_a_log_is_a_place_in_the_grammar);
  ADD_TEST (a_place_in_the_source_has_the_boxes_of_all_its_uses);
  return g_test_run ();
}
