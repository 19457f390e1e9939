#include "engine/emit/host-uses.h"

#include "engine/base/host-text.h"

#include <string.h>

/* The latest tokens, less space and comments. */
typedef struct
{
  SwHostText text;
  guint32 end;
  SwSpan before;
  SwSpan token;
  SwHostToken kind;
} Tokens;

static Tokens
tokens_new (SwSpan code, SwHost host)
{
  Tokens tokens = { .end = code.end, .token = { code.source, code.start, code.start } };

  sw_host_text_init (&tokens.text, code.source, host, code.start);
  return tokens;
}

static gboolean
next_token (Tokens *tokens)
{
  tokens->before = tokens->token;
  while (tokens->text.position < tokens->end)
    {
      tokens->token.start = tokens->text.position;
      tokens->kind = sw_host_text_next (&tokens->text);
      tokens->token.end = tokens->text.position;
      if (tokens->kind != SW_HOST_TOKEN_SPACE && tokens->kind != SW_HOST_TOKEN_COMMENT)
        return TRUE;
    }
  return FALSE;
}

static gboolean
contains (SwSpan code, const char *text)
{
  return memmem (code.source->text + code.start, code.end - code.start, text, strlen (text))
         != NULL;
}

SwSpan
sw_find_private_table (SwSpan code, const SwMachine *machine)
{
  static const char *const tables[] = {
    "actions",          "cond_key_spans",     "cond_keys",     "cond_lengths",
    "cond_offsets",     "cond_spaces",        "conds",         "eof_actions",
    "eof_trans",        "index_offsets",      "indicies",      "key_offsets",
    "key_spans",        "from_state_actions", "range_lengths", "single_lengths",
    "to_state_actions", "trans_actions",      "trans_keys",    "trans_targs",
  };
  g_autofree char *prefix = g_strconcat ("_", machine->name, "_", NULL);
  guint32 length = (guint32) strlen (prefix);
  Tokens tokens = tokens_new (code, machine->host);

  if (!contains (code, prefix))
    return (SwSpan){ 0 };
  while (next_token (&tokens))
    {
      SwSpan rest = { code.source, tokens.token.start + length, tokens.token.end };

      /* Ruby's @_name_actions is a variable of the program's own. */
      if (tokens.kind != SW_HOST_TOKEN_WORD || sw_span_is (tokens.before, "@")
          || strncmp (code.source->text + tokens.token.start, prefix, length) != 0)
        continue;
      for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
        if (sw_span_is (rest, tables[i]))
          return tokens.token;
    }
  return (SwSpan){ 0 };
}

/* Whether the present word begins a statement, with one colon after it. */
static gboolean
is_at_label (const Tokens *tokens)
{
  const char *text = tokens->token.source->text;
  Tokens ahead = *tokens;

  if (tokens->before.end > tokens->before.start && !sw_span_is (tokens->before, "else")
      && strchr (";{}):", text[tokens->before.start]) == NULL)
    return FALSE;
  return next_token (&ahead) && text[ahead.token.start] == ':' && text[ahead.token.end] != ':';
}

/* Moves to the next place where a word stands. */
static gboolean
find_word (Tokens *tokens, const char *word)
{
  if (tokens->token.end >= tokens->end
      || !contains ((SwSpan){ tokens->token.source, tokens->token.end, tokens->end }, word))
    return FALSE;
  while (next_token (tokens))
    if (sw_span_is (tokens->token, word))
      return TRUE;
  return FALSE;
}

gboolean
sw_c_jumps_to (SwSpan code, const char *label)
{
  for (Tokens tokens = tokens_new (code, SW_HOST_C); find_word (&tokens, label);)
    if (sw_span_is (tokens.before, "goto"))
      return TRUE;
  return FALSE;
}

gboolean
sw_c_defines_label (SwSpan code, const char *label)
{
  for (Tokens tokens = tokens_new (code, SW_HOST_C); find_word (&tokens, label);)
    if (is_at_label (&tokens))
      return TRUE;
  return FALSE;
}

gboolean
sw_c_mentions (SwSpan code, const char *word)
{
  Tokens tokens = tokens_new (code, SW_HOST_C);

  return find_word (&tokens, word);
}

void
sw_c_list_macros (SwSpan code, gboolean (*is_wanted) (const char *name), GPtrArray *names)
{
  Tokens tokens = tokens_new (code, SW_HOST_C);

  while (next_token (&tokens))
    if (sw_span_is (tokens.before, "#") && sw_span_is (tokens.token, "define")
        && next_token (&tokens) && tokens.kind == SW_HOST_TOKEN_WORD)
      {
        g_autofree char *name = sw_span_dup_text (tokens.token);

        if (is_wanted (name))
          g_ptr_array_add (names, g_steal_pointer (&name));
      }
}
