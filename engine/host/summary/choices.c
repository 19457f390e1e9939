/* The questions and the ids of choices. */
#include "engine/base/escape.h"
#include "engine/host/summary/summariser.h"
#include "engine/machine/describe.h"

#include <glib/gi18n-lib.h>

/* More than any test that a person reads, so that none is cut. */
#define MAX_QUOTED_BYTES 2000

static gboolean
is_as_written (const SwLexeme *lexeme)
{
  gsize length = lexeme->span.end - lexeme->span.start;

  return lexeme->span.source != NULL && strlen (lexeme->text) == length
         && memcmp (lexeme->span.source->text + lexeme->span.start, lexeme->text, length) == 0;
}

static void
spell (GString *out, SwLexemes code, gboolean is_spaced)
{
  for (const SwLexeme *at = code.first; at < code.end && out->len < MAX_QUOTED_BYTES; at++)
    {
      if (at->span.start == at->span.end && at->span.source != NULL && !is_spaced
          && at + 1 == code.end)
        continue;
      if (at > code.first && (is_spaced || at->follows_space || at->starts_line))
        g_string_append_c (out, ' ');
      g_string_append (out, at->kind == SW_LEXEME_SYMBOL ? ":" : "");
      sw_append_printable (out, at->text, -1);
    }
}

/* Code is quoted as it is written, unless it is only a part of what a macro stands for. */
const char *
sw_quote (SwSummariser *self, SwLexemes code)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_auto (SwLexemeVector) written = { 0 };
  const SwLexeme *last;

  if (code.first >= code.end)
    return "";
  /* A macro may put brackets around all that it stands for. */
  while (!code.first->opens_macro && !is_as_written (code.first)
         && code.first->kind != SW_LEXEME_CONDITIONAL && sw_lexeme_is (code.end, ")")
         && !is_as_written (code.end) && sw_lexeme_is (code.first - 1, "(")
         && sw_span_equal (code.first[-1].span, code.end->span))
    code = (SwLexemes){ code.first - 1, code.end + 1 };
  last = code.end - 1;
  if (self->program->host == SW_HOST_C && code.first->kind != SW_LEXEME_UNKNOWN
      && (code.first->opens_macro || is_as_written (code.first)
          || code.first->kind == SW_LEXEME_CONDITIONAL)
      && (last->closes_macro || is_as_written (last) || last->kind == SW_LEXEME_CONDITIONAL))
    {
      sw_lex (&self->program->strings, SW_HOST_C, &(SwCode){ .span = sw_lexemes_get_span (code) },
              &written);
      code = (SwLexemes){ written.items, written.items + written.length };
    }
  spell (text, code, FALSE);
  return sw_arena_strdup (self->effects->arena, text->str);
}

guint32
sw_add_choice (SwSummariser *self, SwChoiceKind kind, SwSpan span, const char *format,
               SwLexemes code)
{
  g_autoptr (GString) question = g_string_new (format);
  SwChoice choice = { .kind = kind, .action = self->action, .span = span };

  g_string_replace (question, "%s", sw_quote (self, code), 1);
  choice.question = sw_arena_strdup (self->effects->arena, question->str);
  g_array_append_val (self->choices, choice);
  return self->choices->len - 1;
}

guint32
sw_add_test (SwSummariser *self, SwChoiceKind kind, const SwHostNode *test,
             const SwHostNode *statement)
{
  SwLexemes code = test != NULL
                       ? test->lexemes
                       : (SwLexemes){ statement->lexemes.first, statement->lexemes.first + 1 };
  g_autoptr (GString) text = g_string_new (NULL);
  SwSpan span = statement->span;
  guint32 index;

  if (test == NULL && sw_lexeme_is (code.end, "("))
    code.end = sw_lexeme_skip_group (code.end, statement->lexemes.end);
  if (kind == SW_CHOICE_BRANCH && code.first < code.end && code.end[-1].span.source == span.source)
    span.end = MIN (span.end, code.end[-1].span.end + sw_lexeme_is (code.end, ")"));
  index = sw_add_choice (self, kind, span,
                         code.first->kind == SW_LEXEME_UNKNOWN
                             ? _ ("Does the build use the definition “%s”?")
                             : _ ("Is “%s” true?"),
                         code);
  spell (text, code, TRUE);
  sw_get_choice (self, index)->test =
      test != NULL ? sw_arena_strdup (self->effects->arena, text->str) : sw_quote (self, code);
  return index;
}

static const char *
make_unique (SwSummariser *self, const char *id)
{
  guint n_uses = GPOINTER_TO_UINT (g_hash_table_lookup (self->ids, id)) + 1;
  g_autofree char *numbered = g_strdup_printf ("%s.%u", id, n_uses);

  g_hash_table_insert (self->ids, g_strdup (id), GUINT_TO_POINTER (n_uses));
  return sw_arena_strdup (self->effects->arena, n_uses > 1 ? numbered : id);
}

const char *
sw_name_place (SwSummariser *self, SwSpan span)
{
  g_autoptr (GString) id = g_string_new (NULL);

  sw_describe_place (id, self->effects->machine, span);
  return sw_arena_strdup (self->effects->arena, id->str);
}

guint32
sw_add_unread_choice (SwSummariser *self, const SwHostNode *unread)
{
  const char *name =
      unread->kind == SW_CODE_CALL && unread->a->kind <= SW_CODE_MEMBER ? unread->a->name : NULL;
  g_autofree char *id =
      name != NULL ? g_strconcat (name, "()", NULL) : g_strdup (sw_name_place (self, unread->span));
  guint32 index = GPOINTER_TO_UINT (g_hash_table_lookup (self->unread_choices, id)) - 1;
  const char *header = self->program->missing_header;
  g_autofree char *format = NULL;
  SwChoice *choice;

  if (index != SW_NONE)
    return index;
  if (unread->kind == SW_CODE_UNREAD)
    format = g_strdup (_ ("Does “%s”, which Statewalk cannot read, move p or change the state?"));
  else if (header != NULL
           && (unread->kind == SW_CODE_NAME
               || (name != NULL && unread->a->kind == SW_CODE_NAME
                   && sw_program_find (self->program, name) == NULL)))
    {
      g_autofree char *printable = sw_printable (header, -1);

      /* Translators: the first is a header's name. Keep %%s, which stands for some code. */
      format = g_strdup_printf (
          _ ("The header “%s” was not found. Does “%%s” move p or change the state?"),
          g_strdelimit (printable, "%", '_'));
    }
  index = sw_add_choice (self, SW_CHOICE_BRANCH, unread->span,
                         format != NULL ? format : _ ("Does “%s” move p or change the state?"),
                         unread->kind == SW_CODE_CALL && name != NULL ? unread->a->lexemes
                                                                      : unread->lexemes);
  choice = sw_get_choice (self, index);
  choice->is_extra = choice->is_fallback = TRUE;
  choice->id = name != NULL ? sw_arena_strdup (self->effects->arena, id) : NULL;
  g_hash_table_insert (self->unread_choices, g_steal_pointer (&id), GUINT_TO_POINTER (index + 1));
  return index;
}

static gboolean
is_counted (const SwChoice *choice)
{
  return choice->is_override ? choice->kind != SW_CHOICE_CASE : !choice->is_fallback;
}

/* An action lends its own id to its condition, or else to its only choice. A choice that has an
 * alias goes by the place of its test, and the extra ones get what is left. */
void
sw_name_choices (SwSummariser *self, guint32 first)
{
  guint n_open = 0, n_own = 0;

  for (guint i = first; i < self->choices->len; i++)
    {
      n_open += is_counted (sw_get_choice (self, i));
      n_own += is_counted (sw_get_choice (self, i)) || !sw_get_choice (self, i)->is_extra;
    }
  for (guint pass = 0; pass < 2; pass++)
    for (guint i = first; i < self->choices->len; i++)
      {
        SwChoice *choice = sw_get_choice (self, i);
        gboolean is_own = (is_counted (choice) || !choice->is_extra) && choice->alias == NULL;
        g_autoptr (GString) id = g_string_new (NULL);

        if (choice->id != NULL || is_own == (pass == 1))
          continue;
        if (is_own
            && (choice->kind == SW_CHOICE_CONDITION || n_own == 1
                || (n_open == 1 && is_counted (choice))))
          {
            sw_describe_action_id (id, self->effects->machine, self->action);
            choice->alias = sw_name_place (self, choice->span);
          }
        else
          sw_describe_place (id, self->effects->machine, choice->span);
        if (choice->alias != NULL && g_str_equal (choice->alias, id->str)
            && choice->alias_kind != SW_ALIAS_SAME)
          make_unique (self, id->str);
        choice->id = make_unique (self, id->str);
      }
}

void
sw_add_shared_choices (SwSummariser *self)
{
  const SwChoice shared[SW_N_SHARED_CHOICES + 1] = {
    { SW_CHOICE_BRANCH, "host.code", .question = _ ("Does this code move p or change the state?") },
    { SW_CHOICE_OFFSET, "host.p", .question = _ ("Which offset is in p after this code?") },
    { SW_CHOICE_STATE, "host.cs", .question = _ ("Which state does this code lead to?") },
    { SW_CHOICE_BRANCH, "host.stack", .question = _ ("Does this code change pe or the stack?") },
    { SW_CHOICE_OFFSET, "host.pe", .question = _ ("Which offset is in pe after this code?") },
    { SW_CHOICE_OFFSET, "host.top", .question = _ ("Which number is in top after this code?") },
    { SW_CHOICE_BRANCH, "host.input",
      .question = _ ("An action wrote to the input. Has the next key changed?") },
    { SW_CHOICE_OFFSET, "host.key", .question = _ ("Which number does the next key have now?") },
    { SW_CHOICE_BRANCH, "host.abort", .question = _ ("Does this code stop the program?") },
    { SW_CHOICE_STATE, "host.start",
      .question = _ ("At which entry point does your program start the machine?") },
    { SW_CHOICE_BRANCH, "host.caller",
      .question = _ ("Does the run start as your program starts it?") },
    { SW_CHOICE_ENCODING, "encoding",
      .question = _ ("What does the host program make of a byte above 127?") },
  };

  self->effects->first_shared = self->choices->len;
  self->effects->encoding_choice = self->choices->len + SW_N_SHARED_CHOICES;
  for (gsize i = 0; i < G_N_ELEMENTS (shared); i++)
    {
      SwChoice choice = shared[i];

      choice.action = SW_NONE;
      choice.is_extra = choice.is_fallback = i < SW_N_SHARED_CHOICES;
      g_array_append_val (self->choices, choice);
    }
}
