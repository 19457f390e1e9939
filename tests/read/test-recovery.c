/* One mistake gives one message, where the mistake is, and hides no other. */
#include "tests/support/support.h"

#include <string.h>

#define HERE "§"
#define BEFORE "%%{\n  machine m;\n  action first { n = 0; }\n  word = lower+ >first;\n  "
#define AFTER                                                                                      \
  "\n  action last { puts (\"end\"); }\n  tail = ';' [a-z]* \"x\" @last; # it's the end\n"         \
  "  other := word tail;\n}%%\nint n = 'n';\n%% write data;\n"

/* The text, words of its message, and any replacement. Each stands between sound ones, which use
 * quotes, brackets and braces of their own. */
static const char *const mistakes[][3] = {
  { "a = digit{1,5§; b = a;", "expected “}” here", "}" },
  { "a = (digit{2§ 'x'); b = a;", "expected “}” here", "}" },
  { "a = digit§{1, 5};", "cannot hold spaces", "{1,5}" },
  { "s := |* digit{1,5§ => first; word; *|;", "expected “}” here", "}" },
  { "a = 'x'§\n  b = a a;", "expected “;” here", ";" },
  { "a = 'x' |§\n  b = a a;", "expected a machine" },
  { "a =§", "expected a machine" },
  { "a = 'x' @§", "expected an action" },
  { "a = ('x' |\n    'y'§;", "to close the “(” on line 5" },
  { "a = 'x'§);", "has no “(”" },
  { "a = 'x' §{ n++; };", "needs an operator" },
  { "a = 'x' §=> first;", "only to a scanner" },
  { "a = §'x;\n  b = a;", "is not closed on its line" },
  { "a = §\"x;\n  b = a;", "is not closed on its line" },
  { "a = §[xy;\n  b = a;", "is not closed on its line" },
  { "action a §{ if (n) { n--; }\n  b = 'x' @a;", "lacks a “}”" },
  { "action a §{\n    n = 1;\n    m = n;\n  b = 'x' @a;", "lacks a “}”" },
  { "action a { puts (§\"x); }\n  b = 'x' @a;", "is not closed on its line" },
  { "action a§ n = p; m = p; }\n  b = 'x' @a;", "expected “{”" },
  { "action a { fgoto §; }\n  b = 'x' @a;", "expected the name" },
  { "§acton a { n++; }\n  b = 'x' @a;", "did you mean “action”?", "action" },
  { "§= 'x';\n  b = a;", "expected a statement" },
  { "a = 'x'; §// the last one", "start with “#”" },
  { "§/* a note */\n  a = 'x';", "start with “#”" },
  { "a §'x';\n  b = a;", "expected “=”" },
  { "s := §|* 'a'; 'b' => first;", "has no “*|”" },
  { "s := |*\n    'a' => first§\n    'b' => first;\n    'c';\n  *|;", "expected “;”", ";" },
  { "s := |*\n    'a' => §{ n++;\n    'b' => first;\n  *|;", "lacks a “}”" },
  { "s := |* 'a' | §; *|;", "expected a machine" },
  { "include §\"absent.rl\";\n  b = theirs @act;", "there is no file" },
  { "a = §wrod wrod; b = wrod;", "did you mean “word”?", "word" },
  { "a = §Word;", "did you mean “word”?", "word" },
  { "a = §digits;", "did you mean “digit”?", "digit" },
  { "a = 'x' >§frist;", "did you mean “first”?", "first" },
  { "a = §tail;", "it comes later, on line 7" },
  { "a = 'x' @§last;", "it comes later, on line 6" },
  { "a = '(' §a ')';", "cannot contain itself" },
  { "a = 'x' @§word;", "the name of a machine" },
  { "a = 'x' @{ fgoto §othre; }; main := a;", "did you mean “other”?", "other" },
};

static GPtrArray *
list_errors (const char *text, SwCompilation **compilation)
{
  GPtrArray *errors = g_ptr_array_new ();

  *compilation = sw_test_compile_file ("no-such-folder/test.rl", text,
                                       &(SwCompileOptions){ .host = SW_HOST_C });
  for (guint i = 0; i < (*compilation)->diagnostics->len; i++)
    {
      SwDiagnostic *diagnostic = (*compilation)->diagnostics->pdata[i];

      g_test_message ("%u: %s", diagnostic->span.start, diagnostic->message);
      if (diagnostic->severity == SW_SEVERITY_ERROR)
        g_ptr_array_add (errors, diagnostic);
    }
  return errors;
}

static void
test_one_message (gconstpointer line_end)
{
  for (gsize i = 0; i < G_N_ELEMENTS (mistakes); i++)
    {
      g_autoptr (GString) text = g_string_new (BEFORE);
      g_autoptr (SwCompilation) compilation = NULL;
      g_autoptr (GPtrArray) errors = NULL;
      const SwDiagnostic *error;
      gsize place;

      g_test_message ("%s", mistakes[i][0]);
      g_string_append (g_string_append (text, mistakes[i][0]), AFTER);
      g_string_replace (text, "\n", line_end, 0);
      place = strstr (text->str, HERE) - text->str;
      g_string_replace (text, HERE, "", 1);
      errors = list_errors (text->str, &compilation);
      g_assert_cmpuint (errors->len, ==, 1);
      error = errors->pdata[0];
      g_assert_nonnull (strstr (error->message, mistakes[i][1]));
      g_assert_cmpuint (error->span.start, ==, place);
      g_assert_cmpstr (error->replacement, ==, mistakes[i][2]);
    }
}

static void
test_a_later_mistake_shows_too (void)
{
  for (gsize i = 0; i + 1 < G_N_ELEMENTS (mistakes); i++)
    {
      g_autoptr (GString) text = g_string_new (BEFORE);
      g_autoptr (SwCompilation) compilation = NULL;
      g_autoptr (GPtrArray) errors = NULL;

      g_test_message ("%s", mistakes[i][0]);
      g_string_append (g_string_append (text, mistakes[i][0]), AFTER);
      g_string_replace (text, HERE, "", 1);
      g_string_replace (text, "word tail;", "word | | tail;", 1);
      errors = list_errors (text->str, &compilation);
      g_assert_cmpuint (errors->len, ==, 2);
      g_assert_cmpuint (((SwDiagnostic *) errors->pdata[1])->span.start, ==,
                        strstr (text->str, "| tail") - text->str);
    }
}

static void
test_host_code_after_an_open_section (void)
{
  const char *text =
      "%%{\n machine m;\n main := 'a';\n\nint n;\nint f (void) { n = p; }\n%% write data;\n";
  g_autoptr (SwCompilation) compilation = NULL;
  g_autoptr (GPtrArray) errors = list_errors (text, &compilation);
  const SwDiagnostic *error = errors->pdata[0];

  g_assert_cmpuint (errors->len, ==, 1);
  g_assert_nonnull (strstr (error->message, "expected “}%%” here"));
  g_assert_cmpuint (error->span.start, ==, strstr (text, "\n\n") - text);
}

static void
test_no_far_suggestion (void)
{
  g_autoptr (SwCompilation) compilation = NULL;
  g_autoptr (GPtrArray) errors =
      list_errors (BEFORE "x = 'x'; a = y | scheme;" AFTER, &compilation);

  g_assert_cmpuint (errors->len, ==, 2);
  for (guint i = 0; i < errors->len; i++)
    g_assert_null (((SwDiagnostic *) errors->pdata[i])->replacement);
}

static void
test_unknown_write (void)
{
  g_autoptr (SwCompilation) compilation = sw_test_compile ("main := 'a'; write exe;", NULL);

  g_assert_cmpuint (compilation->diagnostics->len, ==, 1);
  g_assert_nonnull (strstr (((SwDiagnostic *) compilation->diagnostics->pdata[0])->message,
                            "cannot write “exe”"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_data_func ("/recovery/one-message", "\n", test_one_message);
  g_test_add_data_func ("/recovery/one-message-crlf", "\r\n", test_one_message);
  g_test_add_func ("/recovery/a-later-mistake-shows-too", test_a_later_mistake_shows_too);
  g_test_add_func ("/recovery/host-code-after-an-open-section",
                   test_host_code_after_an_open_section);
  g_test_add_func ("/recovery/no-far-suggestion", test_no_far_suggestion);
  g_test_add_func ("/recovery/unknown-write", test_unknown_write);
  return g_test_run ();
}
