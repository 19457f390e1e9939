#include "engine/host/lex/preprocessor.h"

#define MAX_EXPANDED_LEXEMES 4000000

/* An #if with its #elif and #else parts. */
typedef struct
{
  SwTruth is_read;  /* the current part */
  gboolean is_done; /* an earlier part is read for certain, or the whole is not read */
  guint n_open;     /* parts whose conditions are not known */
  const SwHostGuard *outer;
} Section;

struct SwPreprocessor
{
  SwMacros macros;
  SW_VECTOR (Section) sections;
  SwOutline *outline;
  const SwHostGuard *guard;
  SwIncludeFunc include;
  gpointer include_data;
};

SwPreprocessor *
sw_preprocessor_new (SwStringPool *strings, SwOutline *outline, SwIncludeFunc include,
                     gpointer user_data)
{
  SwPreprocessor *self = g_new0 (SwPreprocessor, 1);

  self->macros =
      (SwMacros){ strings, g_hash_table_new (NULL, NULL), .budget = MAX_EXPANDED_LEXEMES };
  self->outline = outline;
  self->include = include;
  self->include_data = user_data;
  return self;
}

void
sw_preprocessor_free (SwPreprocessor *self)
{
  g_hash_table_unref (self->macros.by_name);
  sw_vector_clear (&self->sections);
  g_free (self);
}

const SwMacro *
sw_preprocessor_find_macro (const SwPreprocessor *self, const char *name)
{
  return g_hash_table_lookup (self->macros.by_name,
                              g_hash_table_lookup (self->macros.strings->texts, name));
}

static gboolean
is_skipping (const SwPreprocessor *self)
{
  return self->sections.length > 0 && sw_vector_last (&self->sections).is_read == SW_NO;
}

static gboolean
is_certain (const SwPreprocessor *self)
{
  for (guint32 i = 0; i < self->sections.length; i++)
    if (self->sections.items[i].is_read == SW_MAYBE)
      return FALSE;
  return TRUE;
}

static SwTruth
is_defined (const SwPreprocessor *self, const SwLexeme *name)
{
  const SwMacro *macro = g_hash_table_lookup (self->macros.by_name, name->text);

  return macro != NULL && macro->is_certain ? SW_YES : SW_MAYBE;
}

static SwTruth
evaluate (SwPreprocessor *self, SwLexemes line)
{
  g_auto (SwLexemeVector) plain = { 0 };
  g_auto (SwLexemeVector) expanded = { 0 };

  for (const SwLexeme *at = line.first; at < line.end; at++)
    {
      SwLexeme lexeme = *at;
      guint has_brackets = sw_lexeme_is (at + 1, "(");

      if (sw_lexeme_is (at, "defined") && line.end - at > 1 + 2 * has_brackets)
        {
          gboolean is_known = is_defined (self, at + 1 + has_brackets) == SW_YES;

          lexeme = (SwLexeme){ is_known ? SW_LEXEME_NUMBER : SW_LEXEME_UNKNOWN, .text = "1" };
          at += 1 + 2 * has_brackets;
        }
      else if (at->kind == SW_LEXEME_NAME && is_defined (self, at) != SW_YES)
        lexeme.is_final = TRUE;
      sw_vector_push (&plain, lexeme);
    }
  sw_macros_expand (&self->macros, (SwLexemes){ plain.items, plain.items + plain.length },
                    &expanded);
  sw_vector_push (&expanded, (SwLexeme){ .text = "" });
  return sw_evaluate_condition ((SwLexemes){ expanded.items, &sw_vector_last (&expanded) });
}

/* "#ifndef NAME", then "#define NAME" with no value: that holds whatever the flags are. */
static gboolean
is_include_guard (SwLexemes line, const SwLexeme *end)
{
  const SwLexeme *next = line.end;

  return end - next >= 3 && sw_lexeme_is (next + 1, "define") && next[2].text == line.end[-1].text
         && (next + 3 == end || next[3].starts_line || g_str_has_suffix (next[2].text, "_H")
             || g_str_has_suffix (next[2].text, "_H_"));
}

static SwTruth
test (SwPreprocessor *self, SwLexemes line, const SwLexeme *end)
{
  const SwLexeme *keyword = line.first + 1;

  if (line.end - keyword < 2)
    return SW_MAYBE;
  if (sw_lexeme_is (keyword, "ifdef"))
    return is_defined (self, keyword + 1);
  if (!sw_lexeme_is (keyword, "ifndef"))
    return evaluate (self, (SwLexemes){ keyword + 1, line.end });
  if (is_defined (self, keyword + 1) == SW_YES)
    return SW_NO;
  return is_include_guard (line, end) ? SW_YES : SW_MAYBE;
}

static void
add_conditional (const char *text, SwLexemes line, SwLexemeVector *out)
{
  sw_vector_push (
      out, (SwLexeme){ SW_LEXEME_CONDITIONAL, .text = text, .span = sw_lexemes_get_span (line) });
}

static void
begin_part (SwPreprocessor *self, SwLexemes line, const SwLexeme *end, SwLexemeVector *out)
{
  Section *section = &sw_vector_last (&self->sections);
  SwTruth holds = section->is_done                        ? SW_NO
                  : sw_lexeme_is (line.first + 1, "else") ? SW_YES
                                                          : test (self, line, end);

  if (holds != SW_NO && section->n_open > 0)
    add_conditional ("#else", line, out);
  if (holds == SW_MAYBE)
    add_conditional ("#if", line, out);
  section->n_open += holds == SW_MAYBE;
  section->is_done |= holds == SW_YES;
  section->is_read = holds == SW_YES && section->n_open > 0 ? SW_MAYBE : holds;
  if (section->n_open > 0)
    self->guard = sw_arena_copy (self->macros.strings->arena,
                                 &(SwHostGuard){ sw_lexemes_get_span (line), self->guard },
                                 sizeof (SwHostGuard));
}

static void
end_section (SwPreprocessor *self, SwLexemes line, SwLexemeVector *out)
{
  for (guint i = 0; i < sw_vector_last (&self->sections).n_open; i++)
    add_conditional ("#endif", line, out);
  self->guard = sw_vector_last (&self->sections).outer;
  self->sections.length--;
}

static void
include (SwPreprocessor *self, SwLexemes line, SwLexemeVector *out)
{
  g_autoptr (GString) name = g_string_new (NULL);
  guint32 n_sections = self->sections.length;
  const SwHostGuard *guard = self->guard;

  for (const SwLexeme *at = line.first + 2; at < line.end; at++)
    g_string_append (name, at->text);
  if (name->len < 3 || (name->str[0] != '"' && name->str[0] != '<'))
    return;
  g_string_truncate (name, name->len - 1);
  self->include (name->str + 1, name->str[0] == '"', sw_lexemes_get_span (line), out,
                 self->include_data);
  self->sections.length = MIN (self->sections.length, n_sections);
  self->guard = guard;
}

static void
define (SwPreprocessor *self, SwLexemes line)
{
  const SwLexeme *name = line.first + 2;
  SwMacro *macro = g_hash_table_lookup (self->macros.by_name, name->text);

  sw_vector_push (&self->outline->definitions,
                  (SwHostDefinition){ name->text, .span = name->span,
                                      .text = sw_lexemes_get_span (line), .is_macro = TRUE,
                                      .has_value = TRUE });
  if (sw_lexeme_is (line.first + 1, "define"))
    sw_macros_define (&self->macros, (SwLexemes){ name, line.end }, is_certain (self));
  else if (is_certain (self))
    g_hash_table_remove (self->macros.by_name, name->text);
  else if (macro != NULL)
    macro->is_certain = FALSE;
}

static void
run_directive (SwPreprocessor *self, SwLexemes line, const SwLexeme *end, SwLexemeVector *out)
{
  const SwLexeme *keyword = line.first + 1;

  if (keyword == line.end)
    return;
  if (sw_lexeme_is (keyword, "if ifdef ifndef"))
    {
      Section section = { .is_done = is_skipping (self), .outer = self->guard };

      sw_vector_push (&self->sections, section);
      begin_part (self, line, end, out);
    }
  else if (sw_lexeme_is (keyword, "elif else") && self->sections.length > 0)
    begin_part (self, line, end, out);
  else if (sw_lexeme_is (keyword, "endif") && self->sections.length > 0)
    end_section (self, line, out);
  else if (is_skipping (self))
    return;
  else if (sw_lexeme_is (keyword, "define undef") && keyword + 1 < line.end)
    define (self, line);
  else if (sw_lexeme_is (keyword, "include import") && self->include != NULL)
    include (self, line, out);
}

static gboolean
is_directive (const SwLexeme *lexeme)
{
  return lexeme->starts_line && lexeme->text[0] == '#' && lexeme->kind == SW_LEXEME_PUNCT;
}

static void
note_guard (SwPreprocessor *self, SwSpan text)
{
  SwGuardedText *last =
      self->outline->guarded.length > 0 ? &sw_vector_last (&self->outline->guarded) : NULL;

  if (last != NULL && last->guard == self->guard && last->text.source == text.source
      && last->text.end <= text.start)
    last->text.end = text.end;
  else if (self->guard != NULL)
    sw_vector_push (&self->outline->guarded, (SwGuardedText){ text, self->guard });
}

void
sw_preprocessor_run (SwPreprocessor *self, SwLexemes lexemes, SwLexemeVector *out)
{
  while (lexemes.first < lexemes.end)
    {
      SwLexemes part = { lexemes.first, lexemes.first + 1 };
      gboolean is_line = is_directive (part.first);

      while (part.end < lexemes.end && !(is_line ? part.end->starts_line : is_directive (part.end)))
        part.end++;
      note_guard (self, sw_lexemes_get_span (part));
      if (is_line)
        run_directive (self, part, lexemes.end, out);
      else if (!is_skipping (self))
        sw_macros_expand (&self->macros, part, out);
      lexemes.first = part.end;
    }
}

void
sw_preprocessor_run_inside (SwPreprocessor *self, SwLexemes lexemes, SwLexemeVector *out)
{
  __typeof__ (self->sections) outer = self->sections;
  int n_braces = self->macros.n_braces;
  const SwHostGuard *guard = self->guard;

  self->sections = (__typeof__ (outer)){ 0 };
  self->macros.n_braces = 1;
  self->guard = NULL;
  sw_preprocessor_run (self, lexemes, out);
  self->macros.n_braces = n_braces;
  sw_vector_clear (&self->sections);
  self->sections = outer;
  self->guard = guard;
}
