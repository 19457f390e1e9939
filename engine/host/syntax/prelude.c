#include "engine/host/syntax/prelude.h"

#define MAX_BANNER_OFFSET 1024

static const char *const macros[][2] = {
  { "FLEX_SCANNER", "" },
  { "YY_FLEX_MAJOR_VERSION", " 2" },
  { "YY_FLEX_MINOR_VERSION", " 6" },
  { "YY_NULL", " 0" },
  { "BEGIN", " yy_next_start =" },
  { "YY_START", " yy_get_start ()" },
  { "YYSTATE", " yy_get_start ()" },
  { "REJECT", " { yy_reject (); }" },
  { "yy_start_stack_ptr", " yy_get_depth ()" },
  { "YY_CURRENT_BUFFER", " yy_get_buffer ()" },
  { "YY_FLUSH_BUFFER", " yy_flush_buffer ()" },
  { "YY_NEW_FILE", " yyrestart ()" },
  { "YYText", "() yytext" },
  { "YYLeng", "() yyleng" },
  { "yyget_text", "(scanner) yytext" },
  { "yyget_leng", "(scanner) yyleng" },
  { "yyget_extra", "(scanner) yyextra" },
  { "yyset_extra", "(extra, scanner) (yyextra = (extra))" },
};

/* The definitions section may have its own. */
static const char *const defaults[][2] = {
  { "ECHO", " putchar (0)" },
  { "yyterminate", "() return 0" },
  { "YY_FATAL_ERROR", "(message) exit (2)" },
  { "YY_BREAK", " break;" },
};

/* With a prefix, these have it in place of yy. */
static const char *const prefixed[] = {
  "text",
  "leng",
  "in",
  "lex",
  "lineno",
  "restart",
  "get_text",
  "get_leng",
  "get_extra",
  "set_extra",
  "set_in",
  "lex_init",
  "lex_init_extra",
  "_scan_string",
  "_scan_bytes",
  "_scan_buffer",
  "_flush_buffer",
  "_switch_to_buffer",
  "push_buffer_state",
  "pop_buffer_state",
};

char *
sw_prelude_dup_macros (const SwLexer *lexer)
{
  const char *prefix = lexer->code.prefix;
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (macros); i++)
    g_string_append_printf (text, "#define %s%s\n", macros[i][0], macros[i][1]);
  for (gsize i = 0; prefix != NULL && !g_str_equal (prefix, "yy") && i < G_N_ELEMENTS (prefixed);
       i++)
    g_string_append_printf (text, "#define %s%s yy%s\n", prefix, prefixed[i], prefixed[i]);
  return g_string_free (text, FALSE);
}

static const char *
get_condition_name (const SwMachine *machine, guint32 condition)
{
  return machine->entries[machine->lexer->conditions[condition].entry].name;
}

char *
sw_prelude_dup_head (const SwMachine *machine, const SwPreprocessor *preprocessor)
{
  const SwLexerCode *code = &machine->lexer->code;
  GString *text = g_string_new (NULL);
  const char *extra_type = sw_preprocessor_find_macro (preprocessor, "YY_EXTRA_TYPE") != NULL
                               ? "YY_EXTRA_TYPE"
                               : "void *";

  for (guint32 i = 0; i < machine->lexer->n_conditions; i++)
    g_string_append_printf (text, "#define %s %u\n", get_condition_name (machine, i), i);
  for (gsize i = 0; i < G_N_ELEMENTS (defaults); i++)
    if (sw_preprocessor_find_macro (preprocessor, defaults[i][0]) == NULL)
      g_string_append_printf (text, "#define %s%s\n", defaults[i][0], defaults[i][1]);
  g_string_append (text, "; static char *yytext; static int yyleng; extern int yylineno;\n");
  if (code->is_reentrant)
    g_string_append_printf (text, "extern %s yyextra;\n",
                            code->extra_type != NULL ? code->extra_type : extra_type);
  if (sw_preprocessor_find_macro (preprocessor, "YY_DECL") != NULL)
    g_string_append (text, "YY_DECL {\n");
  else if (code->class_name != NULL)
    g_string_append_printf (text, "int %s::yylex () {\n", code->class_name);
  else
    g_string_append (text, "int yylex () {\n");
  return g_string_free (text, FALSE);
}

char *
sw_prelude_dup_ending (const SwMachine *machine)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (macros); i++)
    g_string_append_printf (text, "#undef %s\n", macros[i][0]);
  for (gsize i = 0; i < G_N_ELEMENTS (defaults); i++)
    g_string_append_printf (text, "#undef %s\n", defaults[i][0]);
  for (guint32 i = 0; i < machine->lexer->n_conditions; i++)
    g_string_append_printf (text, "#undef %s\n", get_condition_name (machine, i));
  return g_string_free (text, FALSE);
}

gboolean
sw_source_is_flex_output (const SwSource *source)
{
  return g_strstr_len (source->text, MIN (source->length, MAX_BANNER_OFFSET),
                       "#define  YY_INT_ALIGNED")
         != NULL;
}

gboolean
sw_is_parser_header (const char *name)
{
  return g_regex_match_simple ("[._]tab\\.|pars|gram|yacc|bison|token|location|FlexLexer", name,
                               G_REGEX_CASELESS, G_REGEX_MATCH_DEFAULT);
}
