/* Which of the host's variables an action reads, resets and writes. */
#include "engine/machine/effects-reader.h"

#include <string.h>

typedef struct
{
  GPtrArray *names;
  GHashTable *seen;
} Names;

static Names
names_new (void)
{
  return (Names){ g_ptr_array_new (), g_hash_table_new (NULL, NULL) };
}

static void
names_add (Names *names, const char *name)
{
  if (g_hash_table_add (names->seen, (gpointer) name))
    g_ptr_array_add (names->names, (gpointer) name);
}

static const char *const *
names_finish (Names *names, SwArena *arena)
{
  const char *const *list;

  g_ptr_array_add (names->names, NULL);
  list = sw_arena_copy (arena, names->names->pdata, names->names->len * sizeof (char *));
  g_ptr_array_unref (names->names);
  g_hash_table_unref (names->seen);
  return list;
}

static gboolean
is_constant (SwHostTokens value)
{
  const SwHostToken *token = value.first;

  if (value.end - token == 2 && sw_host_token_is (token, "- [ {"))
    return token[1].kind == SW_HOST_TOKEN_NUMBER || sw_host_token_is (token + 1, "] }");
  return value.end - token == 1
         && (token->kind == SW_HOST_TOKEN_NUMBER || token->kind == SW_HOST_TOKEN_LITERAL
             || sw_host_token_is (token, "true false TRUE FALSE YES NO nil null NULL nullptr"));
}

static gboolean
is_call (const SwHostToken *token)
{
  return token->kind == SW_HOST_TOKEN_NAME && sw_host_token_is (token + 1, "(");
}

static const char *const *
list_reads (SwHostReader *reader, SwHostTokens tokens)
{
  Names reads = names_new ();

  for (const SwHostToken *token = tokens.first; token < tokens.end; token++)
    {
      const char *dot = strrchr (token->text, '.');

      if (token->kind != SW_HOST_TOKEN_NAME || sw_host_token_is (token + 1, "= :=")
          || !sw_host_token_ends_value (token))
        continue;
      if (!is_call (token))
        names_add (&reads, token->text);
      /* A method reads its object. */
      if (dot != NULL && dot > token->text
          && (is_call (token) || reader->machine->host == SW_HOST_RUBY))
        names_add (&reads, sw_host_lexer_intern (&reader->lexer, token->text, dot - token->text));
    }
  return names_finish (&reads, reader->lexer.arena);
}

static gboolean
stores_position (const SwHostReader *reader, const SwHostStatement *statement, const GArray *writes)
{
  for (const SwHostToken *token = statement->tokens.first; token < statement->tokens.end; token++)
    if (is_call (token))
      return FALSE;
  for (guint i = 0; i < writes->len; i++)
    {
      const SwHostWrite *write = &g_array_index (writes, SwHostWrite, i);

      if (write->kind != SW_HOST_WRITE_SET
          || sw_host_reader_get_mark (reader, write->target) == SW_NONE
          || sw_host_reader_read_write (reader, write).base == SW_BASE_UNKNOWN)
        return FALSE;
    }
  return writes->len > 0;
}

void
sw_host_reader_list_variables (SwHostReader *reader, SwHostTokens tokens,
                               const SwHostStatement *statements, SwActionEffects *action)
{
  g_autoptr (GArray) all = sw_host_list_writes (reader->machine->host, tokens);
  Names writes = names_new ();
  Names resets = names_new ();

  for (guint i = 0; i < all->len; i++)
    if (g_array_index (all, SwHostWrite, i).target->kind == SW_HOST_TOKEN_NAME)
      names_add (&writes, g_array_index (all, SwHostWrite, i).target->text);

  action->only_stores_position = statements != NULL;
  for (const SwHostStatement *statement = statements; statement != NULL;
       statement = statement->next)
    {
      g_autoptr (GArray) own = sw_host_list_writes (reader->machine->host, statement->tokens);
      gboolean is_plain = statement->kind == SW_HOST_STATEMENT_PLAIN;

      action->only_stores_position &= is_plain && stores_position (reader, statement, own);
      for (guint i = 0; is_plain && i < own->len; i++)
        {
          const SwHostWrite *write = &g_array_index (own, SwHostWrite, i);

          if (write->target->kind != SW_HOST_TOKEN_NAME)
            continue;
          names_add (&writes, write->target->text);
          if (write->kind == SW_HOST_WRITE_SET && !write->is_conditional
              && is_constant (write->value))
            names_add (&resets, write->target->text);
        }
    }
  action->reads = list_reads (reader, tokens);
  action->writes = names_finish (&writes, reader->lexer.arena);
  action->resets = names_finish (&resets, reader->lexer.arena);
}
