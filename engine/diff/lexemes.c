#include "engine/diff/lexemes.h"

#include <string.h>

#define RUBY_KEYWORDS "and or not if unless while until when then elsif else do case in"

/* After a method's name, a mark with a space before it and none after it starts an argument. */
static gboolean
may_start_argument (const SwLexeme *at)
{
  return at->follows_space && at[-1].kind == SW_LEXEME_NAME && at[-1].text[0] != '@'
         && !sw_lexeme_is (at - 1, RUBY_KEYWORDS)
         && (sw_lexeme_is (at, "( [ ::")
             || (sw_lexeme_is (at, "- + * ** & / % << ?")
                 && !g_ascii_isspace (at->span.source->text[at->span.end])));
}

/* Where a line end is as good as a ';', neither is needed next to a bracket or at either end. */
static gboolean
is_idle (SwHost host, const SwLexeme *at, SwLexemes all)
{
  if (at->kind == SW_LEXEME_WRITE)
    return !sw_word_is (at->text, "init exec");
  return (host == SW_HOST_RUBY || host == SW_HOST_GO) && sw_lexeme_is (at, ";")
         && (at == all.first || at + 1 == all.end || sw_lexeme_is (at + 1, ") ] }")
             || (host == SW_HOST_RUBY && sw_lexeme_is (at + 1, ";")));
}

static void
add_line_end (const SwLexeme *last, SwLexemeVector *normal)
{
  sw_vector_push (normal,
                  (SwLexeme){ SW_LEXEME_PUNCT, .text = "\n",
                              .span = { last->span.source, last->span.end, last->span.end } });
}

void
sw_diff_normalise (SwHost host, SwLexemes lexemes, SwLexemeVector *normal)
{
  gboolean is_in_directive = FALSE;
  gboolean is_verbatim = FALSE;

  for (const SwLexeme *at = lexemes.first; at < lexemes.end; at++)
    {
      SwLexeme lexeme = *at;

      if (is_in_directive && at->starts_line)
        add_line_end (at - 1, normal);
      if (at->starts_line)
        is_in_directive = sw_host_has_directives (host) && sw_lexeme_is (at, "#");
      if (host == SW_HOST_RUBY)
        lexeme.follows_space = at > lexemes.first && may_start_argument (at);
      else
        lexeme.follows_space &= is_in_directive && at - lexemes.first > 2 && sw_lexeme_is (at, "(")
                                && sw_lexeme_is (at - 2, "define");
      if (!is_idle (host, at, lexemes))
        sw_vector_push (normal, lexeme);
      /* Only Ruby can tell whether this mark opens a literal, so every byte after it counts. */
      if (lexeme.follows_space && sw_lexeme_is (at, "/ % << ?") && !is_verbatim)
        {
          is_verbatim = TRUE;
          sw_vector_push (
              normal, (SwLexeme){ SW_LEXEME_LITERAL, .text = "",
                                  .span = sw_lexemes_get_span ((SwLexemes){ at, lexemes.end }) });
        }
    }
  if (is_in_directive)
    add_line_end (lexemes.end - 1, normal);
}

/* A literal is its bytes as well as its text, which for a heredoc is the body alone. */
static gsize
count_bytes (const SwLexeme *lexeme)
{
  gboolean is_literal = lexeme->kind == SW_LEXEME_LITERAL || lexeme->kind == SW_LEXEME_STRING
                        || lexeme->kind == SW_LEXEME_CHARACTER;

  return is_literal && lexeme->macro == NULL ? lexeme->span.end - lexeme->span.start : 0;
}

static const char *
get_bytes (const SwLexeme *lexeme)
{
  return lexeme->span.source->text + lexeme->span.start;
}

gboolean
sw_diff_lexeme_equal (const SwLexeme *a, const SwLexeme *b)
{
  return a->kind == b->kind && a->follows_space == b->follows_space
         && g_str_equal (a->text, b->text) && count_bytes (a) == count_bytes (b)
         && memcmp (get_bytes (a), get_bytes (b), count_bytes (a)) == 0;
}

void
sw_diff_add_to_digest (GChecksum *digest, const SwLexeme *lexeme)
{
  guint32 n_bytes = (guint32) count_bytes (lexeme);
  guint8 head = (guint8) (4 * lexeme->kind + 2 * lexeme->follows_space + (n_bytes > 0));

  g_checksum_update (digest, &head, 1);
  g_checksum_update (digest, (const guchar *) lexeme->text, (gssize) strlen (lexeme->text) + 1);
  if (n_bytes == 0)
    return;
  g_checksum_update (digest, (const guchar *) &n_bytes, sizeof n_bytes);
  g_checksum_update (digest, (const guchar *) get_bytes (lexeme), n_bytes);
}
