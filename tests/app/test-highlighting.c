#include <gtksourceview/gtksource.h>
#include <string.h>

typedef struct
{
  const char *text;
  const char *word;  /* its first place in the text */
  const char *class; /* NULL for neither a string nor a comment */
} Case;

static const Case cases[] = {
  { "%%{ a = 'b' c; }%%", "b", "string" },
  { "%%{ a = 'b\\'' c; }%%", "c", NULL },
  { "%%{ a = [#'] c; }%%", "c", NULL },
  { "%%{ a = /[/]b/ c; }%%", "b", "string" },
  { "%%{ a = b %/x c $/y; }%%", "c", NULL },
  { "%%{ a = b; # it's\n c = b; }%%", "it", "comment" },
  { "%%{ a = b; # it's\n c = b; }%%", "c", NULL },
  { "%%{ a = b @{ x = y / 2; p[0]; } c; }%%", "0", NULL },
  { "%%{ a = b @{ f ('}'); } [c]; }%%", "c", "string" },
  { "%%{ a = b; }%% x[c]", "c", NULL },
  { "%% write data;\nx[c]", "c", NULL },
  { "#include <x>\n%%{ a = 'b'; }%%", "x", NULL },
  { "# it's Ruby\n%%{ a = b; }%%", "Ruby", "comment" },
};

static const Case flex_cases[] = {
  { "%%\n[\"]a c;\n", "a", NULL },
  { "%%\n\\\"a c;\n", "a", NULL },
  { "%%\n'a c;\n", "a", NULL },
  { "%%\n\"/*\" c;\n", "c", NULL },
  { "%%\n[] a]b c;\n", "a", "string" },
  { "%%\n<S>{\n  [a] p[c];\n}\n", "a", "string" },
  { "%%\n<S>{\n  [a] p[c];\n}\n", "c", NULL },
  { "%%\na {\n[c];\n}\n[d] ;\n", "c", NULL },
  { "%%\na {\n[c];\n}\n[d] ;\n", "d", "string" },
  { "%%\na ;\n  /* b\nc */\n", "c", "comment" },
  { "D [a]\n%%\n%%\n[c]", "a", "string" },
  { "D [a]\n%%\n%%\n[c]", "c", NULL },
};

static const Case mermaid_cases[] = {
  { "x --> y : g %% c\n", "g", "string" },
  { "x --> y : g %% c\n", "c", "comment" },
  { "x:::k --> y\n", "y", NULL },
  { "note left of x\nq --> z\nend note\ny\n", "q", "comment" },
  { "note left of x\nq --> z\nend note\ny\n", "y", NULL },
};

static const Case plantuml_cases[] = {
  { "x -> y : it's g\n", "g", "string" },
  { "/' a\nc '/ x\n", "c", "comment" },
  { "/' a\nc '/ x\n", "x", NULL },
  { "note on link\nq\nend note\ny\n", "q", "comment" },
};

static const Case markdown_cases[] = {
  { "q: z\n\n```mermaid\nx --> y : g\n```\n", "g", "string" },
  { "```mermaid\nx --> y : g\n```\nq: z\n", "z", NULL },
};

static void
find_languages (GtkSourceLanguageManager *manager)
{
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "data", "language-specs", NULL);

  gtk_source_language_manager_prepend_search_path (manager, folder);
}

static void
assert_classes (GtkSourceLanguage *language, const Case *items, gsize n_items)
{
  g_assert_nonnull (language);
  for (const Case *item = items; item < items + n_items; item++)
    {
      g_autoptr (GtkSourceBuffer) buffer = gtk_source_buffer_new_with_language (language);
      GtkTextBuffer *text = GTK_TEXT_BUFFER (buffer);
      GtkTextIter start;
      GtkTextIter end;

      g_test_message ("%s in %s", item->word, item->text);
      gtk_text_buffer_set_text (text, item->text, -1);
      gtk_text_buffer_get_bounds (text, &start, &end);
      gtk_source_buffer_ensure_highlight (buffer, &start, &end);
      gtk_text_iter_set_offset (&start, (int) (strstr (item->text, item->word) - item->text));

      g_assert_cmpint (gtk_source_buffer_iter_has_context_class (buffer, &start, "string"), ==,
                       g_strcmp0 (item->class, "string") == 0);
      g_assert_cmpint (gtk_source_buffer_iter_has_context_class (buffer, &start, "comment"), ==,
                       g_strcmp0 (item->class, "comment") == 0);
    }
}

static void
test_strings_and_comments_end_where_ragel_ends_them (void)
{
  g_autoptr (GtkSourceLanguageManager) manager = gtk_source_language_manager_new ();

  find_languages (manager);
  assert_classes (gtk_source_language_manager_guess_language (manager, "parser.rl", NULL), cases,
                  G_N_ELEMENTS (cases));
}

static void
test_flex_patterns_are_told_from_code (void)
{
  g_autoptr (GtkSourceLanguageManager) manager = gtk_source_language_manager_new ();

  find_languages (manager);
  assert_classes (gtk_source_language_manager_get_language (manager, "flex"), flex_cases,
                  G_N_ELEMENTS (flex_cases));
}

static void
test_labels_are_told_from_states (void)
{
  g_autoptr (GtkSourceLanguageManager) manager = gtk_source_language_manager_new ();

  find_languages (manager);
  assert_classes (gtk_source_language_manager_get_language (manager, "mermaid"), mermaid_cases,
                  G_N_ELEMENTS (mermaid_cases));
  assert_classes (gtk_source_language_manager_get_language (manager, "plantuml"), plantuml_cases,
                  G_N_ELEMENTS (plantuml_cases));
  assert_classes (gtk_source_language_manager_get_language (manager, "markdown-mermaid"),
                  markdown_cases, G_N_ELEMENTS (markdown_cases));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/highlighting/strings-and-comments",
                   test_strings_and_comments_end_where_ragel_ends_them);
  g_test_add_func ("/highlighting/flex", test_flex_patterns_are_told_from_code);
  g_test_add_func ("/highlighting/diagrams", test_labels_are_told_from_states);
  return g_test_run ();
}
