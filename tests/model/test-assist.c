/* The editor's queries, renaming, bookmarks and quick fixes, in documents that are being edited. */
#include "tests/model/fixture.h"
#include "ui/model/assist/bookmark.h"
#include "ui/model/assist/words.h"
#include "ui/model/checks/quick-fixes.h"
#include "ui/model/source/apply-edit.h"

#include <string.h>
#include <unistd.h>

#define PARTS "%%{ machine parts;\nport = digit+;\n}%%\n"
#define USER(name, rule)                                                                           \
  "%%{ machine " name ";\ninclude parts \"parts.rl\";\nmain := " rule ";\n}%%\n"

static void
write_file (const char *name, const char *text)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), name, NULL);

  sw_fixture_write_file (path, text, -1);
}

static void
assert_on_disk (const char *name, const char *expected)
{
  g_autofree char *path = g_build_filename (g_get_home_dir (), name, NULL);
  g_autofree char *text = NULL;

  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpstr (text, ==, expected);
}

static void
open_grammar (SwFixture *self, const char *name, const char *text)
{
  sw_project_set_host (self->project, SW_HOST_C);
  sw_fixture_open (self, name, text, "");
}

static SwSpan
find (SwDocument *document, const char *text)
{
  SwSource *source = sw_document_get_source (document);
  const char *at = strstr (source->text, text);

  g_assert_nonnull (at);
  return (SwSpan){ source, at - source->text, at - source->text + strlen (text) };
}

static const char *
get_text (SwFixture *self, guint index)
{
  return sw_document_get_source (sw_project_get_nth_document (self->project, index))->text;
}

typedef struct
{
  guint n_files;
  GError *error;
} Renaming;

static void
on_renamed (SwAssistant *assistant, const SwQueryResult *result, Renaming *renaming)
{
  renaming->n_files = sw_assistant_rename (assistant, result, &renaming->error);
}

/* If there is a text, the main file gets it while the query runs. */
static Renaming
rename_at (SwFixture *self, SwSpan place, const char *name, const char *text)
{
  SwAssistant *assistant = self->workspace->assistant;
  Renaming renaming = { 0 };

  g_signal_connect (assistant, "query-finished", G_CALLBACK (on_renamed), &renaming);
  sw_assistant_ask (assistant, SW_QUERY_RENAME, place, name);
  if (text != NULL)
    sw_fixture_edit (self, text);
  sw_fixture_settle (self);
  g_signal_handlers_disconnect_by_data (assistant, &renaming);
  return renaming;
}

static void
test_a_rename_opens_the_other_files_and_writes_none (SwFixture *self)
{
  write_file ("parts.rl", PARTS);
  write_file ("other.rl", "\xEF\xBB\xBF# caf\xe9\r\n" USER ("other", "port ':' port"));
  open_grammar (self, "test.rl", USER ("test", "port"));
  sw_fixture_edit (self, USER ("test", "'x' port ("));

  g_assert_cmpuint (rename_at (self, find (self->document, "port"), "number", NULL).n_files, ==, 3);
  g_assert_cmpstr (get_text (self, 0), ==, USER ("test", "'x' number ("));
  g_assert_cmpstr (get_text (self, 1), ==, "%%{ machine parts;\nnumber = digit+;\n}%%\n");
  g_assert_cmpstr (get_text (self, 2), ==,
                   "\xEF\xBB\xBF# caf\xe9\r\n" USER ("other", "number ':' number"));
  g_assert_true (sw_document_is_modified (sw_project_get_nth_document (self->project, 2)));
  assert_on_disk ("parts.rl", PARTS);
  assert_on_disk ("other.rl", "\xEF\xBB\xBF# caf\xe9\r\n" USER ("other", "port ':' port"));
}

static void
test_a_rename_from_an_include_folder_reaches_the_main_file (SwFixture *self)
{
  g_autofree char *folder = g_build_filename (g_get_home_dir (), "library", NULL);

  write_file ("library/.git/HEAD", "ref: refs/heads/main\n");
  write_file ("library/parts.rl", PARTS);
  sw_project_add_include_folder (self->project, folder);
  open_grammar (self, "program/test.rl", USER ("test", "port"));

  SwSpan place = find (sw_project_get_nth_document (self->project, 1), "port");
  g_assert_cmpuint (rename_at (self, place, "number", NULL).n_files, ==, 2);
  g_assert_cmpstr (get_text (self, 0), ==, USER ("test", "number"));
}

static void
test_a_rename_through_a_linked_folder_opens_no_file_twice (SwFixture *self)
{
  g_autofree char *link = g_build_filename (g_get_home_dir (), "link", NULL);

  write_file ("real/parts.rl", PARTS);
  write_file ("real/other.rl", USER ("other", "port"));
  g_assert_cmpint (symlink ("real", link), ==, 0);
  open_grammar (self, "link/test.rl", USER ("test", "port"));

  g_assert_cmpuint (rename_at (self, find (self->document, "port"), "number", NULL).n_files, ==, 3);
  g_assert_cmpuint (rename_at (self, find (self->document, "number"), "id", NULL).n_files, ==, 3);
  g_assert_null (sw_project_get_nth_document (self->project, 3));
  g_assert_cmpstr (get_text (self, 2), ==, USER ("other", "id"));
}

static void
test_a_rename_that_is_refused_or_overtaken_changes_nothing (SwFixture *self)
{
  write_file ("parts.rl", PARTS);
  open_grammar (self, "test.rl", USER ("test", "port"));

  g_autoptr (GError) taken = rename_at (self, find (self->document, "port"), "main", NULL).error;
  g_assert_error (taken, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT);
  g_autoptr (GError) late =
      rename_at (self, find (self->document, "port"), "number", USER ("test", "port port")).error;
  g_assert_error (late, G_IO_ERROR, G_IO_ERROR_FAILED);
  g_assert_cmpstr (get_text (self, 0), ==, USER ("test", "port port"));
  g_assert_cmpstr (get_text (self, 1), ==, PARTS);
}

static void
assert_line (const SwBookmark *bookmark, const char *expected)
{
  g_auto (GStrv) parts = sw_bookmark_dup_line (bookmark);
  g_autofree char *line = g_strjoinv ("|", parts);

  g_assert_cmpstr (line, ==, expected);
}

static void
test_a_bookmark_moves_with_its_text (SwFixture *self)
{
  g_autoptr (GListStore) bookmarks = sw_bookmarks_new (self->project);

  open_grammar (self, "test.rl", "one\n\ttwo three\nfour\n");
  sw_bookmarks_append (bookmarks, find (self->document, "three"));

  g_autoptr (SwBookmark) bookmark = g_list_model_get_item (G_LIST_MODEL (bookmarks), 0);
  sw_fixture_edit (self, "zero\none\n\ttwo three\nfour\n");
  sw_fixture_edit (self, "zero\none\n\ttwo three!\nfour\n");
  assert_line (bookmark, "two |three|!");
  sw_fixture_edit (self, "0\none\n\ttwo 3!\n4\n");
  assert_line (bookmark, "two ||3!");
  sw_fixture_edit (self, "");
  assert_line (bookmark, "||");
}

static char *
dup_offered (SwFixture *self, const char *typed, gboolean is_asked_for)
{
  static const char *const names[] = { "report", "host_port", "Porter", "ports", "port", "h_16" };
  g_autoptr (GListStore) all = g_list_store_new (SW_TYPE_BOOKMARK);
  g_autoptr (GListStore) chosen = g_list_store_new (SW_TYPE_BOOKMARK);
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (SwOutlineItem));
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_array_append_vals (items,
                         &(SwOutlineItem){ .name = names[i],
                                           .name_span = find (self->document, ""),
                                           .parent = SW_NONE },
                         1);
  sw_bookmarks_set_outline (all, items);
  sw_words_narrow (G_LIST_MODEL (all), G_STRUCT_OFFSET (SwBookmark, name), typed, is_asked_for,
                   chosen);
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (chosen)); i++)
    {
      g_autoptr (SwBookmark) item = g_list_model_get_item (G_LIST_MODEL (chosen), i);

      g_string_append_printf (text, "%s ", item->name);
    }
  return g_strchomp (g_string_free (text, FALSE));
}

static void
test_the_best_matches_come_first_and_a_finished_word_gets_none (SwFixture *self)
{
  static const struct
  {
    const char *typed;
    gboolean is_asked_for;
    const char *offered;
  } cases[] = {
    { "por", FALSE, "ports port Porter host_port" },         { "port", FALSE, "" },
    { "port", TRUE, "port ports Porter host_port report" },  { "1", FALSE, "" },
    { "", TRUE, "report host_port Porter ports port h_16" },
  };

  open_grammar (self, "test.rl", "");
  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *offered = dup_offered (self, cases[i].typed, cases[i].is_asked_for);

      g_assert_cmpstr (offered, ==, cases[i].offered);
    }
}

static void
keep_items (GPtrArray **kept, GPtrArray *items)
{
  *kept = g_ptr_array_ref (items);
}

static GPtrArray *
find_fixes (SwFixture *self, SwFindings *findings, const char *text)
{
  g_autoptr (SwQuickFixes) fixes = sw_quick_fixes_new (self->project, findings);
  GPtrArray *items = NULL;

  g_signal_connect_swapped (fixes, "found", G_CALLBACK (keep_items), &items);
  sw_quick_fixes_find (fixes, find (self->document, text));
  sw_fixture_wait_until (items != NULL);
  return items;
}

static gboolean
apply_first (SwFixture *self, const GPtrArray *items)
{
  const GPtrArray *edits = sw_finding_item_get_edits (items->pdata[0]);

  return edits->len > 0 && sw_project_apply_edit (self->project, edits->pdata[0]);
}

static void
test_quick_fixes_wait_for_the_text_as_it_stands (SwFixture *self)
{
  g_autoptr (SwFindings) findings = sw_findings_new (self->workspace);

  open_grammar (self, "test.rl", "%%{ machine test;\nmain := 'a';\n}%%\n");
  sw_fixture_edit (self, "%%{ machine test;\nmain := digt;\n}%%\n");

  g_autoptr (GPtrArray) elsewhere = find_fixes (self, findings, "machine");
  g_assert_cmpuint (elsewhere->len, ==, 0);
  g_autoptr (GPtrArray) errors = find_fixes (self, findings, "main");
  g_assert_true (apply_first (self, errors));
  g_assert_cmpstr (get_text (self, 0), ==, "%%{ machine test;\nmain := digit;\n}%%\n");

  sw_fixture_edit (self, "%%{ machine test; action a { f (); }\nmain := (alpha+ %a)* ';';\n}%%\n");
  g_autoptr (GPtrArray) warnings = find_fixes (self, findings, "alpha");
  g_assert_true (apply_first (self, warnings));
  g_assert_nonnull (strstr (get_text (self, 0), "(alpha+ %a)** ';'"));
}

#define ADD_TEST(name) sw_fixture_add_test ("/assist/" #name, test_##name)

int
main (int argc, char **argv)
{
  sw_fixture_init (&argc, &argv);
  ADD_TEST (a_rename_opens_the_other_files_and_writes_none);
  ADD_TEST (a_rename_from_an_include_folder_reaches_the_main_file);
  ADD_TEST (a_rename_through_a_linked_folder_opens_no_file_twice);
  ADD_TEST (a_rename_that_is_refused_or_overtaken_changes_nothing);
  ADD_TEST (a_bookmark_moves_with_its_text);
  ADD_TEST (the_best_matches_come_first_and_a_finished_word_gets_none);
  ADD_TEST (quick_fixes_wait_for_the_text_as_it_stands);
  return g_test_run ();
}
