/* %option. Most options change only the code that flex writes, and are just checked. */
#include "engine/base/spelling.h"
#include "engine/read/flex/parser.h"

/* clang-format off */
static const char *const names[] = {
  "7bit", "8bit", "align", "always-interactive", "ansi-definitions", "ansi-prototypes", "array",
  "backup", "batch", "bison-bridge", "bison-locations", "c++", "case-insensitive", "case-sensitive",
  "caseful", "caseless", "debug", "default", "ecs", "extra-type", "fast", "full", "header",
  "header-file", "input", "interactive", "lex-compat", "line", "main", "meta-ecs",
  "never-interactive", "nodefault", "noinput", "nounput", "noyywrap", "outfile", "perf-report",
  "pointer", "posix", "posix-compat", "prefix", "read", "reentrant", "reject", "stack", "stdinit",
  "stdout", "tables-file", "tables-verify", "unistd", "unput", "verbose", "warn", "yy_pop_state",
  "yy_push_state", "yy_scan_buffer", "yy_scan_bytes", "yy_scan_string", "yy_top_state", "yyalloc",
  "yyclass", "yyfree", "yyget_column", "yyget_debug", "yyget_extra", "yyget_in", "yyget_leng",
  "yyget_lineno", "yyget_lloc", "yyget_lval", "yyget_out", "yyget_text", "yylineno", "yymore",
  "yyrealloc", "yyset_column", "yyset_debug", "yyset_extra", "yyset_in", "yyset_lineno",
  "yyset_lloc", "yyset_lval", "yyset_out", "yywrap", NULL,
};
/* clang-format on */

const char *const *
sw_flex_get_option_names (void)
{
  return names;
}

guint
sw_flex_count_keys (const SwFlexOptions *options)
{
  if (options->n_keys != 0)
    return options->n_keys;
  return options->has_full_tables && !options->has_classes ? 128 : 256;
}

static void
set_flag (SwFlexParser *parser, const char *name, gboolean is_on)
{
  SwFlexOptions *options = &parser->options;

  if (g_str_equal (name, "caseless") || g_str_equal (name, "case-insensitive"))
    options->is_caseless = is_on;
  else if (g_str_equal (name, "caseful") || g_str_equal (name, "case-sensitive"))
    options->is_caseless = !is_on;
  else if (g_str_equal (name, "7bit") || g_str_equal (name, "8bit"))
    options->n_keys = (*name == '7') == is_on ? 128 : 256;
  else if (g_str_equal (name, "full") || g_str_equal (name, "fast"))
    options->has_full_tables = TRUE, options->has_classes = FALSE;
  else if (g_str_equal (name, "ecs"))
    options->has_classes = is_on;
  else if (g_str_equal (name, "default"))
    options->has_no_default = !is_on;
  else if (g_str_equal (name, "lex-compat"))
    options->is_lex = is_on;
  else if (g_str_has_prefix (name, "posix"))
    options->is_posix = is_on;
  else if (g_str_equal (name, "reentrant"))
    parser->code->is_reentrant = is_on;
  else if (g_str_equal (name, "c++"))
    parser->code->is_cxx = is_on;
  else if (g_str_equal (name, "yywrap"))
    parser->code->has_no_yywrap = !is_on;
  else if (g_str_equal (name, "main"))
    parser->code->has_no_yywrap |= is_on;
}

/* '=' string */
static gboolean
parse_value (SwFlexParser *parser, const char *name, SwSpan word)
{
  guint32 sign = sw_flex_skip_blanks (parser->source, parser->at);
  guint32 start = sw_flex_skip_blanks (parser->source, sign + (parser->text[sign] == '='));
  guint32 end = start + 1;
  const char *value;

  if (parser->text[sign] == '=' && parser->text[start] == '"')
    while (!sw_flex_ends_line (parser->source, end) && parser->text[end] != '"')
      end++;
  if (parser->text[sign] != '=' || parser->text[start] != '"' || parser->text[end] != '"')
    {
      sw_flex_error (parser, word, _ ("this option needs a value, as in %s=\"…\""), name);
      return FALSE;
    }
  value = sw_arena_strndup (parser->builder->arena, parser->text + start + 1, end - start - 1);
  if (g_str_equal (name, "prefix"))
    parser->code->prefix = value;
  else if (g_str_equal (name, "yyclass"))
    parser->code->class_name = value;
  else if (g_str_equal (name, "extra-type"))
    parser->code->extra_type = value;
  parser->at = end + 1;
  return TRUE;
}

static void
report_unknown (SwFlexParser *parser, SwSpan word, const char *name)
{
  SwNearestName nearest = sw_nearest_name_new (name);

  for (guint i = 0; names[i] != NULL; i++)
    sw_nearest_name_offer (&nearest, names[i]);
  sw_flex_report_unknown (parser, word, g_strdup_printf (_ ("flex 2.6 has no option “%s”"), name),
                          nearest.name);
}

/* option: 'no'* name | name '=' string */
static gboolean
parse_option (SwFlexParser *parser)
{
  static const char *const with_values[] = { "extra-type", "header",      "header-file", "outfile",
                                             "prefix",     "tables-file", "yyclass",     NULL };
  SwSpan word = sw_flex_span (parser, parser->at, parser->at);
  g_autofree char *text = NULL;
  gboolean is_on = TRUE;
  const char *name;

  while (g_ascii_isalnum (parser->text[word.end])
         || (parser->text[word.end] != '\0' && strchr ("_-+", parser->text[word.end]) != NULL))
    word.end++;
  if (word.end == word.start)
    {
      sw_flex_error (parser, sw_flex_span (parser, word.start, word.start + 1),
                     _ ("only options may stand on this line, with spaces between them"));
      return FALSE;
    }
  parser->at = word.end;
  name = text = g_ascii_strdown (parser->text + word.start, word.end - word.start);
  for (; g_str_has_prefix (name, "no"); name += 2)
    is_on = !is_on;
  if (g_strv_contains (with_values, name))
    return parse_value (parser, name, word);
  if (!g_strv_contains (names, name))
    {
      report_unknown (parser, word, text);
      return FALSE;
    }
  set_flag (parser, name, is_on);
  return TRUE;
}

void
sw_flex_parse_options (SwFlexParser *parser)
{
  do
    parser->at = sw_flex_skip_blanks (parser->source, parser->at);
  while (!sw_flex_ends_line (parser->source, parser->at) && parse_option (parser));
}
