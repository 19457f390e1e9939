#include "engine/base/bisect.h"
#include "engine/base/decimal.h"
#include "engine/base/escape.h"
#include "engine/base/interner.h"
#include "engine/base/ranges.h"
#include "engine/base/source.h"

#include <string.h>

static void
test_every_byte_survives_escaping (void)
{
  guint8 bytes[2 * 256];

  /* A digit after each byte shows an escape that would swallow it. */
  for (guint i = 0; i < sizeof bytes; i++)
    bytes[i] = i % 2 ? '1' : (guint8) (i / 2);

  g_autofree char *text = sw_escape (bytes, sizeof bytes);
  g_autoptr (GBytes) again = sw_unescape (text, NULL);

  for (const char *at = text; *at != '\0'; at++)
    g_assert_true (g_ascii_isprint (*at));
  g_assert_cmpmem (g_bytes_get_data (again, NULL), g_bytes_get_size (again), bytes, sizeof bytes);
}

static void
test_unknown_escapes_are_errors (void)
{
  static const char *const texts[] = { "a\\q", "\\x4", "\\xg1", "a\\" };

  for (guint i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (sw_unescape (texts[i], &error));
      g_assert_nonnull (error);
    }
}

static void
test_printable_text_keeps_all_but_controls (void)
{
  g_autofree char *shown = sw_printable ("é<b>%s\033[1m\xFF", -1);

  g_assert_cmpstr (shown, ==, "é<b>%s\\e[1m\\xff");
}

static void
test_positions_ignore_a_bom_and_count_bytes (void)
{
  static const char text[] = "\xEF\xBB\xBF"
                             "ab\r\néx";
  g_autoptr (SwSource) source = sw_source_new ("a.rl", text, strlen (text));
  g_autofree char *first_line = sw_span_dup_text (sw_source_get_line (source, 1));
  SwPosition b = sw_source_get_position (source, 4);
  SwPosition x = sw_source_get_position (source, 9);

  g_assert_cmpstr (first_line, ==, "ab");
  g_assert_true (b.line == 1 && b.column == 2);
  g_assert_true (x.line == 2 && x.column == 3);
}

static void
test_limits_take_suffixes_and_refuse_the_rest (void)
{
  static const char *const wrong[] = { "states", "states=0", "states=1x", "size=1", "nesting=1M" };
  SwLimits limits;

  g_assert_true (sw_limits_init (&limits, " States = 4k, memory=2G,", NULL));
  g_assert_cmpuint (sw_limits_get (&limits, SW_LIMIT_STATES), ==, 4096);
  g_assert_cmpuint (sw_limits_get (&limits, SW_LIMIT_MEMORY), ==, (guint64) 2 << 30);
  g_assert_cmpuint (sw_limits_get (&limits, SW_LIMIT_NESTING), ==,
                    sw_limits_get (NULL, SW_LIMIT_NESTING));
  for (guint i = 0; i < G_N_ELEMENTS (wrong); i++)
    g_assert_false (sw_limits_init (&limits, wrong[i], NULL));
}

static void
test_interner_numbers_each_sequence_once (void)
{
  g_auto (SwInterner) interner = { 0 };

  for (guint round = 0; round < 2; round++)
    for (guint32 i = 0; i < 5000; i++)
      g_assert_cmpuint (sw_interner_add (&interner, (guint32[]){ i / 3, 0, 0 }, 1 + i % 3), ==, i);
}

static void
test_numbers_are_written_as_printf_does (void)
{
  static const gint64 numbers[] = { 0, 9, 10, -1, -100, 12345, G_MAXINT64, G_MININT64 };

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      g_autoptr (GString) text = g_string_new (NULL);
      g_autofree char *expected = g_strdup_printf ("%4" G_GINT64_FORMAT, numbers[i]);

      sw_append_padded_int (text, numbers[i], 4);
      g_assert_cmpstr (text->str, ==, expected);
    }
}

static void
test_numbers_are_rounded_without_final_zeroes (void)
{
  static const double numbers[] = { 0, -0.004, -0.05, 0.996, 10, 10.5, 100.07 };
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < G_N_ELEMENTS (numbers); i++)
    sw_append_rounded (g_string_append_c (text, ' '), numbers[i], 2);
  g_assert_cmpstr (text->str, ==, " 0 0 -0.05 1 10 10.5 100.07");
}

static void
test_ranges_fuse_up_to_both_ends_of_the_keys (void)
{
  SwRange ranges[] = {
    { 7, G_MAXINT64 },          { 4, 5 },           { G_MININT64, -1 }, { 1, 3 },
    { G_MAXINT64, G_MAXINT64 }, { G_MININT64, -5 }, { 2, 2 },
  };
  static const SwRange expected[] = { { G_MININT64, -1 }, { 1, 5 }, { 7, G_MAXINT64 } };
  guint n = sw_ranges_fuse (ranges, G_N_ELEMENTS (ranges));

  g_assert_cmpmem (ranges, n * sizeof *ranges, expected, sizeof expected);
  g_assert_cmpuint (sw_ranges_fuse (NULL, 0), ==, 0);
}

static void
test_bisection_finds_every_boundary (void)
{
  for (guint32 length = 0; length < 10; length++)
    for (guint32 boundary = 0; boundary <= length; boundary++)
      g_assert_cmpuint (SW_BISECT (i, length, i < boundary), ==, boundary);
  g_assert_cmpuint (SW_BISECT (i, G_MAXUINT32, i < G_MAXUINT32 - 1), ==, G_MAXUINT32 - 1);
}

static void
test_c_strings_are_ascii_without_trigraphs (void)
{
  g_autoptr (GString) out = g_string_new (NULL);

  sw_append_c_string (out, "\"a\\\n1é?\?/");
  g_assert_cmpstr (out->str, ==, "\"\\\"a\\\\\\0121\\303\\251\\077?/\"");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/escape/every-byte", test_every_byte_survives_escaping);
  g_test_add_func ("/escape/unknown", test_unknown_escapes_are_errors);
  g_test_add_func ("/escape/printable", test_printable_text_keeps_all_but_controls);
  g_test_add_func ("/source/positions", test_positions_ignore_a_bom_and_count_bytes);
  g_test_add_func ("/limits/settings", test_limits_take_suffixes_and_refuse_the_rest);
  g_test_add_func ("/interner/numbers", test_interner_numbers_each_sequence_once);
  g_test_add_func ("/decimal/as-printf", test_numbers_are_written_as_printf_does);
  g_test_add_func ("/decimal/rounded", test_numbers_are_rounded_without_final_zeroes);
  g_test_add_func ("/ranges/fuse", test_ranges_fuse_up_to_both_ends_of_the_keys);
  g_test_add_func ("/bisect/boundaries", test_bisection_finds_every_boundary);
  g_test_add_func ("/escape/c-string", test_c_strings_are_ascii_without_trigraphs);
  return g_test_run ();
}
