/* Grammars that no Ragel text stands behind. */
#include "engine/compile/compile.h"
#include "engine/syntax/grammar-builder.h"

static gboolean
accepts (const SwMachine *machine, const char *text)
{
  guint32 state = machine->start;

  for (; *text != '\0'; text++)
    {
      guint32 edge = sw_machine_find_edge (machine, state, *text, SW_NONE, 0);

      if (edge == SW_NONE)
        return FALSE;
      state = machine->edges[edge].target;
    }
  return sw_machine_is_final (machine, state);
}

static SwExpr *
add_key (SwGrammarBuilder *builder, char key)
{
  return sw_grammar_builder_add_keys (builder, &(SwRange){ key, key }, 1, builder->spec->span);
}

/* Ragel's (('a' | 'b')* 'c'){,2} also accepts "a". */
static void
test_repeats_have_none_of_ragels_quirks (void)
{
  g_autoptr (SwSource) source = sw_source_new ("words.x", "", 0);
  g_autoptr (GPtrArray) diagnostics = sw_diagnostics_new ();
  SwReadOptions options = { 0 };
  g_autoptr (SwGrammarBuilder) builder =
      sw_grammar_builder_new (source, TRUE, &options, diagnostics);
  SwSpan span = builder->spec->span;
  SwExpr *letters[] = { add_key (builder, 'a'), add_key (builder, 'b') };
  SwExpr *letter = sw_grammar_builder_add_union (builder, letters, 2, span);
  SwExpr *parts[] = { sw_grammar_builder_add_repeat (builder, letter, 0, SW_NONE, span),
                      add_key (builder, 'c') };
  SwDefinition *word = sw_grammar_builder_define (
      builder, "word", span, span, sw_grammar_builder_add_sequence (builder, parts, 2, span));
  SwExpr *use = sw_grammar_builder_add_reference (builder, word, span);

  sw_grammar_builder_instantiate (builder, "main", span, span,
                                  sw_grammar_builder_add_repeat (builder, use, 0, 2, span));

  g_autoptr (SwFile) file = sw_grammar_builder_finish (builder);
  g_autoptr (SwMachine) machine =
      sw_build (file, file->specs[0], &(SwBuildOptions){ 0 }, diagnostics);

  g_assert_cmpuint (diagnostics->len, ==, 0);
  g_assert_cmpstr (machine->name, ==, "words");
  g_assert_cmpint (machine->reads, ==, SW_READS_CHARACTERS);
  g_assert_false (machine->has.ragel_syntax);
  g_assert_true (accepts (machine, ""));
  g_assert_true (accepts (machine, "abcc"));
  g_assert_false (accepts (machine, "a"));
  g_assert_false (accepts (machine, "ccc"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/grammar-builder/repeats-have-none-of-ragels-quirks",
                   test_repeats_have_none_of_ragels_quirks);
  return g_test_run ();
}
