#include "engine/diff/code.h"

#include "engine/diff/lexemes.h"

#include <string.h>

/* Of the #if lines around a definition, only so many of the nearest count. */
#define MAX_GUARDS 64

static SwDiffText *
text_new (SwSpan span)
{
  SwDiffText *text = g_new0 (SwDiffText, 1);

  text->span = span;
  text->mentions = g_ptr_array_new ();
  text->digest = g_checksum_new (G_CHECKSUM_SHA256);
  return text;
}

static void
mention (SwDiffScope *scope, SwDiffText *text, const char *word)
{
  SwDiffName *name = word != NULL ? g_hash_table_lookup (scope->names, word) : NULL;

  if (name != NULL)
    g_ptr_array_add (text->mentions, name);
}

static void
add_lexemes (SwDiffScope *scope, SwDiffText *text, SwLexemes lexemes, gboolean is_written_out)
{
  guint32 first = text->lexemes.length;

  sw_diff_normalise (scope->definitions->machine->host, lexemes, &text->lexemes);
  for (guint32 i = first; i < text->lexemes.length; i++)
    {
      const SwLexeme *at = &text->lexemes.items[i];

      sw_diff_add_to_digest (text->digest, at);
      if (at->kind != SW_LEXEME_WRITE)
        mention (scope, text, at->text);
      text->has_static |= is_written_out && sw_lexeme_is (at, "static");
      text->has_update |= sw_lexeme_is (at, "++ -- += -= *= /= %= &= |= ^= <<= >>= ||= &&= := def");
    }
}

/* The text does not show the names that ## makes, nor what an #include within it brings. */
static void
add_expansion (SwDiffScope *scope, SwDiffText *text, SwLexemes lexemes, const SwSource *source)
{
  for (const SwLexeme *at = lexemes.first; at < lexemes.end && !scope->is_partial; at++)
    if (at->kind == SW_LEXEME_RAGEL && at->piece->argument != NULL)
      add_expansion (scope, text,
                     sw_program_get_expansion (scope->definitions->program, at->piece->argument),
                     source);
    else if (at->kind != SW_LEXEME_RAGEL && (at->macro != NULL || at->span.source != source))
      {
        SwLexeme plain = *at;

        plain.follows_space = FALSE;
        sw_diff_add_to_digest (text->digest, &plain);
        mention (scope, text, at->macro);
        mention (scope, text, at->text);
      }
}

static void
add_definition (SwDiffScope *scope, SwDiffText *text, const SwHostDefinition *definition)
{
  SwDefinitions *all = scope->definitions;
  const SwHostGuard *guard = sw_definitions_find_guard (all, definition);
  g_autofree char *count = g_strdup_printf (" %" G_GINT64_FORMAT " %s ", definition->number,
                                            definition->follows ? definition->follows : "");

  for (guint n = 0; guard != NULL && n < MAX_GUARDS; guard = guard->before, n++)
    add_lexemes (scope, text, sw_definitions_lex (all, guard->line), FALSE);
  add_lexemes (scope, text, sw_definitions_get_text (all, definition), definition->is_macro);
  add_expansion (scope, text, definition->lexemes, definition->text.source);
  mention (scope, text, definition->follows);
  g_checksum_update (text->digest, (const guchar *) count, -1);
}

static const SwDiffText *
read_name (SwDiffScope *scope, SwDiffName *name)
{
  if (name->text != NULL)
    return name->text;
  name->text = text_new (((const SwHostDefinition *) name->definitions->pdata[0])->span);
  for (guint i = 0; i < name->definitions->len; i++)
    add_definition (scope, name->text, name->definitions->pdata[i]);
  return name->text;
}

static void
add_uses (SwDiffCode *code, const SwDiffText *text, GHashTable *seen, GChecksum *digest)
{
  g_checksum_update (digest, (const guchar *) g_checksum_get_string (text->digest), -1);
  code->has_static |= text->has_static;
  for (guint i = 0; i < text->mentions->len; i++)
    {
      SwDiffName *name = text->mentions->pdata[i];

      code->unseen = code->unseen != NULL ? code->unseen : name->unseen;
      if (name->definitions->len > 0 && g_hash_table_add (seen, name))
        g_ptr_array_add (code->uses, name);
    }
}

static SwDiffCode *
finish_code (SwDiffScope *scope, SwDiffText *text)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_SHA256);
  SwDiffCode *code = g_new0 (SwDiffCode, 1);

  code->text = text;
  code->uses = g_ptr_array_new ();
  add_uses (code, code->text, seen, digest);
  for (guint i = 0; i < code->uses->len; i++)
    add_uses (code, read_name (scope, code->uses->pdata[i]), seen, digest);
  code->digest = g_strdup (g_checksum_get_string (digest));
  scope->unseen = scope->unseen != NULL ? scope->unseen : code->unseen;
  return code;
}

SwDiffCode *
sw_diff_code_new (SwDiffScope *scope, const SwCode *code)
{
  SwDiffText *text = text_new (code->span);

  add_lexemes (scope, text, sw_definitions_lex (scope->definitions, code->span), TRUE);
  add_expansion (scope, text, sw_program_get_expansion (scope->definitions->program, code),
                 code->span.source);
  return finish_code (scope, text);
}

SwDiffCode *
sw_diff_code_new_for_use (SwDiffScope *scope, const SwHostDefinition *definition)
{
  SwDiffText *text = text_new (definition->span);
  SwLexeme name = { SW_LEXEME_NAME, .text = definition->name, .span = definition->span };

  add_lexemes (scope, text, (SwLexemes){ &name, &name + 1 }, FALSE);
  return finish_code (scope, text);
}

SwDiffCode *
sw_diff_code_new_for_lexer (SwDiffScope *scope, guint32 action)
{
  SwLexemes lexemes = scope->definitions->program->actions[action].lexemes;
  SwDiffText *text =
      text_new (lexemes.first < lexemes.end ? lexemes.first->span
                                            : scope->definitions->machine->actions[action].span);

  add_lexemes (scope, text, lexemes, TRUE);
  return finish_code (scope, text);
}

void
sw_diff_code_free (SwDiffCode *code)
{
  if (!code)
    return;
  sw_diff_text_free (code->text);
  g_ptr_array_unref (code->uses);
  g_free (code->digest);
  g_free (code);
}

/* A side that has run out gets its last lexeme. Either text may be NULL. */
static gboolean
find_other_lexeme (const SwDiffText *first, const SwDiffText *second, SwSpan places[2])
{
  const SwDiffText *texts[] = { first, second };
  guint32 i = 0;

  for (guint side = 0; side < 2; side++)
    places[side] = texts[side] ? texts[side]->span : (SwSpan){ 0 };
  if (!first || !second)
    return TRUE;
  while (i < first->lexemes.length && i < second->lexemes.length
         && sw_diff_lexeme_equal (&first->lexemes.items[i], &second->lexemes.items[i]))
    i++;
  if (i == first->lexemes.length && i == second->lexemes.length)
    return FALSE;
  for (guint side = 0; side < 2; side++)
    if (texts[side]->lexemes.length > 0)
      places[side] = texts[side]->lexemes.items[MIN (i, texts[side]->lexemes.length - 1)].span;
  return TRUE;
}

static const SwDiffText *
find_use (const SwDiffCode *code, const char *word)
{
  for (guint i = 0; i < code->uses->len; i++)
    {
      const SwDiffName *name = code->uses->pdata[i];

      if (g_str_equal (name->name, word))
        return name->text;
    }
  return NULL;
}

/* A digest can also differ by what a macro makes of a text, so the spelling is blamed first. */
static const char *
find_other_use (const SwDiffCode *const codes[2], gboolean by_digest, SwSpan places[2])
{
  for (guint i = 0; i < MAX (codes[0]->uses->len, codes[1]->uses->len); i++)
    for (guint side = 0; side < 2; side++)
      if (i < codes[side]->uses->len)
        {
          const char *name = ((const SwDiffName *) codes[side]->uses->pdata[i])->name;
          const SwDiffText *first = find_use (codes[0], name);
          const SwDiffText *second = find_use (codes[1], name);

          if (find_other_lexeme (first, second, places)
              || (by_digest
                  && !g_str_equal (g_checksum_get_string (first->digest),
                                   g_checksum_get_string (second->digest))))
            return name;
        }
  return NULL;
}

const char *
sw_diff_code_find_change (const SwDiffCode *first, const SwDiffCode *second, SwSpan places[2])
{
  const SwDiffCode *codes[] = { first, second };
  const char *name = NULL;

  if (find_other_lexeme (first->text, second->text, places))
    return NULL;
  for (gboolean by_digest = FALSE; by_digest <= TRUE && name == NULL; by_digest++)
    name = find_other_use (codes, by_digest, places);
  if (name == NULL)
    find_other_lexeme (first->text, second->text, places);
  return name;
}

gboolean
sw_diff_code_may_act (const SwDiffCode *code)
{
  const SwLexemeVector *lexemes = &code->text->lexemes;

  for (guint32 i = 1; i < lexemes->length; i++)
    if (sw_lexeme_is (&lexemes->items[i],
                      lexemes->items[i - 1].kind == SW_LEXEME_NAME ? "= (" : "="))
      return TRUE;
  for (guint i = 0; i < code->uses->len; i++)
    if (((const SwDiffName *) code->uses->pdata[i])->text->has_update)
      return TRUE;
  return code->text->has_update;
}

static char *
dup_digest_of_surroundings (SwDiffScope *scope)
{
  SwSource *own = scope->definitions->machine->sources->pdata[0];
  g_autoptr (GChecksum) digest = g_checksum_new (G_CHECKSUM_SHA256);
  g_auto (SwLexemeVector) normal = { 0 };

  sw_diff_normalise (scope->definitions->machine->host,
                     sw_definitions_lex (scope->definitions, (SwSpan){ own, 0, own->length }),
                     &normal);
  for (guint32 i = 0; i < normal.length; i++)
    if (normal.items[i].kind != SW_LEXEME_WRITE)
      sw_diff_add_to_digest (digest, &normal.items[i]);
  for (guint i = 0; i < scope->files->len && !scope->is_partial; i++)
    {
      const SwSource *file = scope->files->pdata[i];

      g_checksum_update (digest, (const guchar *) file->text, file->length);
    }
  return g_strdup (g_checksum_get_string (digest));
}

gboolean
sw_diff_have_same_surroundings (SwDiffScope *const scopes[2])
{
  g_autofree char *first = dup_digest_of_surroundings (scopes[0]);
  g_autofree char *second = dup_digest_of_surroundings (scopes[1]);

  return g_str_equal (first, second);
}
