/* The input as escapes, lines and hex. */
#include "engine/base/escape.h"
#include "tests/model/fixture.h"
#include "ui/model/bytes/hex-form.h"
#include "ui/model/input/input-limit.h"
#include "ui/model/input/input-marks.h"
#include "ui/model/input/insertion.h"
#include "ui/model/storage/file-state.h"

#define GRAMMAR(statements) "%%{ machine test;\n" statements "\n}%%\n"
#define ANY GRAMMAR ("main := any*;")

static const char *
keep (char *text)
{
  const char *kept = g_intern_string (text);

  g_free (text);
  return kept;
}

static const char *
get_input (SwFixture *self)
{
  return sw_runner_get_source (self->runner)->text;
}

static SwInputEditor *
open_in (SwFixture *self, const char *grammar, const char *input, SwInputForm form)
{
  sw_fixture_open (self, "test.rl", grammar, input);
  g_assert_true (sw_input_editor_choose (self->workspace->input_editor, form, NULL));
  return self->workspace->input_editor;
}

static void
edit (SwFixture *self, const char *text)
{
  sw_input_editor_set_text (self->workspace->input_editor, text);
  sw_fixture_settle (self);
}

/* The forms */

static void
assert_says (SwByteText reading, GBytes *bytes)
{
  g_autoptr (GBytes) said = sw_byte_text_dup_bytes (&reading);

  g_assert_no_error (reading.error);
  g_assert_true (g_bytes_equal (said, bytes));
  sw_byte_text_clear (&reading);
}

static void
test_each_form_gives_back_any_bytes (void)
{
  /* clang-format off */
  static const char *const pieces[] = {
    "\r", "\n", "\r\n", "\t", "\\", "n", "x41", "0", " ", "é", "😀", "\xEF\xBB\xBF", "\xC2\x85",
    "\u2029", "\u202E", "\uFFFC", "\U0010FE41", "\xED\xA0\x80", "\xC0\x80", "\xF0\x9F",
  };
  /* clang-format on */
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);

  for (guint i = 0; i < 2000; i++)
    {
      GString *made = g_string_new (NULL);

      for (guint n = i % 24; n > 0; n--)
        if (g_rand_boolean (rand))
          g_string_append (made, pieces[g_rand_int (rand) % G_N_ELEMENTS (pieces)]);
        else
          g_string_append_c (made, (char) g_rand_int (rand));

      g_autoptr (GBytes) bytes = g_string_free_to_bytes (made);
      g_autofree char *lines = sw_lines_write (bytes);
      g_autofree char *hex = sw_hex_write (bytes);
      g_autofree char *escaped = sw_lines_escape (bytes);
      g_autofree char *copied = sw_lines_dup_for_clipboard (lines);
      g_autoptr (GBytes) unescaped = sw_unescape (escaped, NULL);

      g_assert_true (g_utf8_validate (lines, -1, NULL) && g_utf8_validate (escaped, -1, NULL));
      assert_says (sw_lines_read (lines), bytes);
      assert_says (sw_lines_read (copied), bytes);
      assert_says (sw_hex_read (hex), bytes);
      g_assert_true (g_bytes_equal (unescaped, bytes));
    }
}

static void
test_only_unseen_bytes_have_stand_ins (void)
{
  g_autoptr (GBytes) bytes = sw_unescape ("\\xEF\\xBB\\xBFé\\\\n\\t\\r\\n\\r\\0\\xFF\\n", NULL);

  g_assert_cmpstr (keep (sw_lines_write (bytes)), ==,
                   "\U0010FEEF\U0010FEBB\U0010FEBFé\\n\t\r\n\U0010FE0D\U0010FE00\U0010FEFF\n");
  g_assert_cmpstr (keep (sw_lines_escape (bytes)), ==,
                   "\\xef\\xbb\\xbfé\\\\n\\t\\r\\n\\r\\0\\xff\\n");
}

static void
test_hex_is_read_as_people_write_it (void)
{
  static const char *const texts[] = {
    "00 0a ff 47",
    "000AFF47",
    "0x00, 0x0A, 0xff, 0x47,",
    "{ 0x0,0xa,\r\n\t0XFF,0x47 };",
    "\"\\x00\\x0a\\xff\\x47\"",
    "00:0a:ff:47",
    "00-0A-FF-47",
    "%00%0A%FF%47",
    "0x000a 0xff47",
    "0x000x0a0xff0x47",
    "\uFEFF[00\u00A00a ff 47]\n",
  };
  g_autoptr (GBytes) bytes = g_bytes_new_static ("\0\n\xFFG", 4);

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    assert_says (sw_hex_read (texts[i]), bytes);
}

static void
test_a_mistake_in_hex_has_its_place (void)
{
  static const struct
  {
    const char *text;
    SwOffsets place;
    const char *message;
  } mistakes[] = {
    { "41 42\r\n43 4g", { 11, 12 }, "“g” at line 2, column 5 is not*" },
    { "41\u00A0é", { 3, 4 }, "“é” at line 1, column 4 is not*" },
    { "41 4 42", { 3, 4 }, "*line 1, column 4 needs two*" },
    { "\n0x123", { 1, 6 }, "*line 2, column 1 needs two*" },
    { "41 0x", { 3, 5 }, "*line 1, column 4 needs two*" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (mistakes); i++)
    {
      g_auto (SwByteText) reading = sw_hex_read (mistakes[i].text);

      g_assert_true (g_pattern_match_simple (mistakes[i].message, reading.error->message));
      g_assert_cmpuint (reading.mistake.start, ==, mistakes[i].place.start);
      g_assert_cmpuint (reading.mistake.end, ==, mistakes[i].place.end);
    }
}

static void
test_a_dump_loses_its_offsets_and_its_text (void)
{
  static const char *const dumps[] = {
    "00000000: 4745 5420 2f20 4854 5450 2f31 2e31 0d0a  GET / HTTP/1.1..\n"
    "00000010: 6162 63                                  abc\n",
    "00000000  47 45 54 20 2f 20 48 54  54 50 2f 31 2e 31 0d 0a  |GET / HTTP/1.1..|\n"
    "00000010  61 62 63                                          |abc|\n00000013\n",
    "000000 47 45 54 20 2f 20 48 54 54 50 2f 31 2e 31 0d 0a\n000010 61 62 63\n000013\n",
    "\t0x0030:  4745 5420 2f20 4854 5450 2f31 2e31 0d0a  GET./.HTTP/1.1..\n\t0x0040:  6162 63  abc",
    "0000   47 45 54 20 2f 20 48 54 54 50 2f 31 2e 31 0d 0a   GET / HTTP/1.1..\r\n"
    "0010   61 62 63                                          abc\r\n",
  };
  static const char *const others[] = {
    "0000 41 42", "0000 41 42  43 44",      "dead: beef",
    "0000\n0000", "0000 41 42\n0004 43 44", "00000000  00 00  |..|\n*\n00000020",
  };

  for (guint i = 0; i < G_N_ELEMENTS (dumps); i++)
    {
      g_autoptr (GBytes) bytes = sw_hex_read_dump (dumps[i]);

      g_assert_nonnull (bytes);
      g_assert_cmpstr (keep (sw_lines_write (bytes)), ==, "GET / HTTP/1.1\r\nabc");
    }
  for (guint i = 0; i < G_N_ELEMENTS (others); i++)
    g_assert_null (sw_hex_read_dump (others[i]));
}

/* The editor */

static void
test_a_change_of_form_leaves_the_input_alone (SwFixture *self)
{
  const char *input = "\\x41\\r\\n\\n\\r\\0\\xC3";
  SwInputEditor *editor = open_in (self, ANY, input, SW_FORM_LINES);

  g_assert_cmpint (sw_input_editor_get_line_ends (editor), ==, SW_LINE_ENDS_MIXED);
  g_assert_true (sw_input_editor_choose (editor, SW_FORM_HEX, NULL));
  g_assert_cmpstr (sw_input_editor_get_text (editor), ==, "41 0D 0A 0A 0D 00 C3");
  g_assert_true (sw_input_editor_choose (editor, SW_FORM_ESCAPES, NULL));
  g_assert_cmpstr (get_input (self), ==, input);
  g_assert_false (sw_runner_is_opening (self->runner));
}

static void
test_line_ends_follow_the_input_and_convert_it (SwFixture *self)
{
  SwInputEditor *editor = open_in (self, ANY, "a\\r\\n", SW_FORM_LINES);
  SwOffsets start = { 0, 0 };

  g_assert_cmpstr (keep (sw_insertion_for_editor (editor, start, "b\nc\n", NULL)), ==,
                   "b\r\nc\r\n");
  g_assert_cmpstr (keep (sw_insertion_for_editor (editor, start, "b\nc\r\n", NULL)), ==,
                   "b\nc\r\n");
  sw_fixture_type (self, "a\\rb\\nc\\r\\n");
  sw_input_editor_set_line_ends (editor, SW_LINE_ENDS_CRLF);
  g_assert_cmpstr (get_input (self), ==, "a\\rb\\r\\nc\\r\\n");
  sw_input_editor_set_line_ends (editor, SW_LINE_ENDS_LF);
  g_assert_cmpstr (get_input (self), ==, "a\\rb\\nc\\n");
  g_assert_cmpstr (keep (sw_insertion_for_editor (editor, start, "b\r\n", NULL)), ==, "b\r\n");
}

static void
test_wrong_hex_has_no_verdict_and_is_kept (SwFixture *self)
{
  SwInputEditor *editor = open_in (self, ANY, "a", SW_FORM_HEX);
  SwInputSource witness = { .text = "w" };

  edit (self, "0x61, 6");
  g_assert_null (sw_runner_get_verdict (self->runner));
  g_assert_false (sw_input_editor_choose (editor, SW_FORM_LINES, NULL));

  sw_runner_set_temporary_input (self->runner, &witness, sw_runner_get_answers (self->runner));
  g_assert_cmpstr (sw_input_editor_get_text (editor), ==, "77");
  sw_runner_restore_input (self->runner);
  g_assert_cmpstr (sw_input_editor_get_text (editor), ==, "0x61, 6");

  edit (self, "0x61, 62");
  g_assert_cmpstr (get_input (self), ==, "ab");
  g_assert_true (sw_input_editor_choose (editor, SW_FORM_LINES, NULL));
  g_assert_true (sw_input_editor_choose (editor, SW_FORM_HEX, NULL));
  g_assert_cmpstr (sw_input_editor_get_text (editor), ==, "0x61, 62");
}

static void
test_a_wrong_escape_is_raw_text_to_the_lines (SwFixture *self)
{
  SwInputEditor *editor = open_in (self, ANY, "C:\\dir", SW_FORM_ESCAPES);

  g_assert_false (sw_input_editor_choose (editor, SW_FORM_HEX, NULL));
  g_assert_true (sw_input_editor_choose (editor, SW_FORM_LINES, NULL));
  g_assert_cmpstr (sw_input_editor_get_text (editor), ==, "C:\\dir");
  g_assert_cmpstr (get_input (self), ==, "C:\\\\dir");
}

static void
test_keys_and_files_have_only_the_field (SwFixture *self)
{
  SwInputEditor *editor = open_in (self, ANY, "a", SW_FORM_HEX);
  gboolean is_raw;

  sw_runner_set_input (self->runner, SW_INPUT_KEYS, "1,2");
  g_assert_cmpint (sw_input_editor_get_form (editor), ==, SW_FORM_ESCAPES);
  g_assert_cmpstr (keep (sw_insertion_for_field (editor, "3\n4", &is_raw)), ==, "3,4");
  sw_runner_set_input (self->runner, SW_INPUT_FILE, self->path);
  g_assert_false (sw_input_editor_has_forms (editor));
  sw_fixture_type (self, "b");
  g_assert_cmpstr (sw_input_editor_get_text (editor), ==, "62");
}

static void
test_only_several_lines_are_raw_in_the_field (SwFixture *self)
{
  SwInputEditor *editor = open_in (self, ANY, "", SW_FORM_ESCAPES);
  gboolean is_raw;

  g_assert_null (sw_insertion_for_field (editor, "a\\t", &is_raw));
  g_assert_cmpstr (keep (sw_insertion_for_field (editor, "a\\t\r\n", &is_raw)), ==, "a\\t\\r\\n");
  g_assert_false (is_raw);
  g_assert_cmpstr (keep (sw_insertion_for_field (editor, "a\\t\nb", &is_raw)), ==, "a\\\\t\\nb");
  g_assert_true (is_raw);
}

static void
test_past_the_limit_the_input_stays_in_the_field (SwFixture *self)
{
  g_autofree char *most = g_strnfill (SW_INPUT_LIMIT_BYTES, 'a');
  g_autofree char *more = g_strconcat (most, "a", NULL);
  SwInputEditor *editor = open_in (self, ANY, most, SW_FORM_HEX);
  g_autoptr (GError) error = NULL;

  g_assert_null (sw_insertion_for_editor (editor, (SwOffsets){ 0, 0 }, "61 62", &error));
  g_assert_nonnull (strstr (error->message, "64 KB"));
  g_assert_cmpstr (keep (sw_insertion_for_editor (editor, (SwOffsets){ 0, 5 }, "0x61,0x62", NULL)),
                   ==, "61 62");
  g_assert_false (sw_input_editor_choose (editor, SW_FORM_LINES, NULL));

  sw_fixture_type (self, more);
  g_assert_cmpint (sw_input_editor_get_form (editor), ==, SW_FORM_ESCAPES);
  g_assert_nonnull (strstr (sw_input_editor_get_notice (editor), "Open Input File"));
  g_assert_cmpint (sw_runner_get_verdict (self->runner)->pe, ==, SW_INPUT_LIMIT_BYTES + 1);
}

/* Marks */

static SwInputMarks *
new_marks (SwFixture *self)
{
  return sw_input_marks_new (self->workspace->input_editor, self->runner, self->run_parser);
}

static void
assert_rejects (SwInputMarks *marks, guint key, guint start, guint end)
{
  SwOffsets bytes;

  g_assert_true (sw_input_marks_find_rejected (marks, &bytes));
  g_assert_cmpuint (bytes.start, ==, start);
  g_assert_cmpuint (bytes.end, ==, end);
  g_assert_cmpuint (sw_input_marks_find_key (marks, end - 1), ==, key);
}

static void
test_bytes_have_the_tints_of_their_rules (SwFixture *self)
{
  g_autoptr (SwInputMarks) marks = new_marks (self);
  SwOffsets bytes;
  guint32 node;

  open_in (self,
           GRAMMAR ("letter = [a-z];\nword = letter+;\nnumber = digit+;\nmain := word number;"), "",
           SW_FORM_HEX);
  edit (self, "61 62 31 32 21");
  /* A rule's tint goes by its line. */
  g_assert_cmpint (sw_input_marks_get_tint (marks, 1, &node), ==, SW_INK_TINT + 3);
  g_assert_cmpint (sw_input_marks_get_tint (marks, 2, &node), ==, SW_INK_TINT + 4);
  g_assert_cmpint (sw_input_marks_get_tint (marks, 4, &node), ==, SW_INK_NONE);
  assert_rejects (marks, 4, 4, 5);

  edit (self, "61 62 31 32");
  g_assert_false (sw_input_marks_find_rejected (marks, &bytes));
  edit (self, "61 62 31 32 3");
  g_assert_cmpint (sw_input_marks_get_tint (marks, 1, &node), ==, SW_INK_TINT + 3);
  edit (self, "21 21 3");
  g_assert_cmpint (sw_input_marks_get_tint (marks, 1, &node), ==, SW_INK_NONE);
}

static void
test_a_wide_key_has_all_its_bytes (SwFixture *self)
{
  g_autoptr (SwInputMarks) marks = new_marks (self);
  SwInputSource source = { .text = "😀é€", .encoding = SW_ENCODING_UTF8 };

  open_in (self, GRAMMAR ("alphtype int; main := (any - 0x20AC)*;"), "", SW_FORM_LINES);
  sw_runner_set_source (self->runner, &source);
  sw_fixture_settle (self);
  assert_rejects (marks, 2, 6, 9);

  source.encoding = SW_ENCODING_UTF16;
  sw_runner_set_source (self->runner, &source);
  sw_fixture_settle (self);
  assert_rejects (marks, 3, 6, 9);
}

static void
test_events_go_one_to_a_line (SwFixture *self)
{
  g_autoptr (SwInputMarks) marks = new_marks (self);

  sw_project_set_unmatched (self->project, SW_UNMATCHED_REJECT);
  sw_fixture_open (self, "day.csv", "src,event,dst\nbed,wake,home\nhome,go out,work\n", "");
  g_assert_true (sw_input_editor_choose (self->workspace->input_editor, SW_FORM_LINES, NULL));
  edit (self, "wake\r\n\r\n go out , wake \r\n");
  assert_rejects (marks, 2, 18, 22);
}

/* Stored state */

static void
assert_restores (SwFixture *self, SwInputForm form, gboolean uses_crlf, const char *input)
{
  g_autoptr (SwWorkspace) other = sw_workspace_new (&self->limits);

  sw_file_state_restore (other, self->path);
  g_assert_cmpint (sw_input_editor_get_form (other->input_editor), ==, form);
  g_assert_cmpint (sw_input_editor_uses_crlf (other->input_editor), ==, uses_crlf);
  g_assert_cmpstr (sw_runner_get_source (other->runner)->text, ==, input);
  g_object_run_dispose (G_OBJECT (other));
}

static void
test_the_form_is_remembered_and_earlier_state_opens (SwFixture *self)
{
  g_autofree char *path =
      g_build_filename (g_get_user_state_dir (), "statewalk", "files.ini", NULL);
  g_autofree char *uri = g_filename_to_uri (self->path, NULL, NULL);
  g_autofree char *earlier = g_strdup_printf ("[%s]\nused=1\ninput=a\\\\n\nassume=\n", uri);
  SwInputEditor *editor = open_in (self, ANY, "b", SW_FORM_LINES);

  sw_fixture_write_file (path, earlier, -1);
  assert_restores (self, SW_FORM_ESCAPES, FALSE, "a\\n");

  sw_input_editor_set_line_ends (editor, SW_LINE_ENDS_CRLF);
  g_assert_true (sw_file_state_store (self->workspace, NULL));
  assert_restores (self, SW_FORM_LINES, TRUE, "b");

  g_assert_true (sw_input_editor_choose (editor, SW_FORM_HEX, NULL));
  edit (self, "62\n6");
  g_assert_true (sw_file_state_store (self->workspace, NULL));
  assert_restores (self, SW_FORM_HEX, TRUE, "62\n6");
}

#define ADD_FORM_TEST(name) g_test_add_func ("/input/" #name, test_##name)
#define ADD_TEST(name) sw_fixture_add_test ("/input/" #name, test_##name)

int
main (int argc, char **argv)
{
  sw_fixture_init (&argc, &argv);
  ADD_FORM_TEST (each_form_gives_back_any_bytes);
  ADD_FORM_TEST (only_unseen_bytes_have_stand_ins);
  ADD_FORM_TEST (hex_is_read_as_people_write_it);
  ADD_FORM_TEST (a_mistake_in_hex_has_its_place);
  ADD_FORM_TEST (a_dump_loses_its_offsets_and_its_text);
  ADD_TEST (a_change_of_form_leaves_the_input_alone);
  ADD_TEST (line_ends_follow_the_input_and_convert_it);
  ADD_TEST (wrong_hex_has_no_verdict_and_is_kept);
  ADD_TEST (a_wrong_escape_is_raw_text_to_the_lines);
  ADD_TEST (keys_and_files_have_only_the_field);
  ADD_TEST (only_several_lines_are_raw_in_the_field);
  ADD_TEST (past_the_limit_the_input_stays_in_the_field);
  ADD_TEST (bytes_have_the_tints_of_their_rules);
  ADD_TEST (a_wide_key_has_all_its_bytes);
  ADD_TEST (events_go_one_to_a_line);
  ADD_TEST (the_form_is_remembered_and_earlier_state_opens);
  return g_test_run ();
}
