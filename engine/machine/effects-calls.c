/* What the functions of the grammar's own files do when an action calls them. */
#include "engine/machine/effects-helpers.h"
#include "engine/machine/effects-reader.h"

#include <string.h>

#define MAX_CALL_DEPTH 3

/* Whether a function means by this name what an action does. A bare name is one of its own. */
static gboolean
is_shared (const char *name)
{
  return strpbrk (name, "@$.>") != NULL;
}

static gboolean
is_shared_place (const SwHostReader *reader, SwPlace place)
{
  if (place.base == SW_BASE_MARK)
    return is_shared (g_array_index (reader->marks, SwMark, place.mark).name);
  return place.base == SW_BASE_P && is_shared (reader->lexer.variables[SW_VARIABLE_P].first->text);
}

static void
add_once (GArray *summary, SwEffect effect)
{
  for (guint i = 0; i < summary->len; i++)
    if (g_array_index (summary, SwEffect, i).kind == effect.kind
        && g_array_index (summary, SwEffect, i).mark == effect.mark)
      {
        /* Which of two writes comes last is not known. */
        if (effect.kind != SW_EFFECT_CAPTURE)
          g_array_index (summary, SwEffect, i).place = (SwPlace){ 0 };
        return;
      }
  g_array_append_val (summary, effect);
}

/* The token after a function's first statements, which always run. */
static const SwHostToken *
skip_certain (SwHostReader *reader, const SwHostTokens *body)
{
  const SwHostStatement *statement = sw_host_parse_statements (&reader->lexer, *body);
  const SwHostToken *end = body->first;

  while (statement != NULL && statement->kind == SW_HOST_STATEMENT_PLAIN
         && !sw_host_token_is (statement->tokens.first, "end return"))
    {
      end = statement->tokens.end;
      statement = statement->next;
    }
  return end;
}

/* Its writes to shared variables. Only those of a shared p, made for certain, keep their value. */
static GArray *
list_shared_writes (SwHostReader *reader, const SwHostTokens *body)
{
  g_autoptr (GArray) all = sw_host_list_writes (reader->machine->host, *body);
  GArray *shared = g_array_new (FALSE, FALSE, sizeof (SwHostWrite));
  const SwHostToken *certain_end = all->len > 0 ? skip_certain (reader, body) : body->first;

  for (guint i = 0; i < all->len; i++)
    {
      SwHostWrite write = g_array_index (all, SwHostWrite, i);

      if (!is_shared (write.target->text))
        continue;
      if (write.target->kind == SW_HOST_TOKEN_VARIABLE)
        certain_end = body->first;
      if (write.target >= certain_end || write.kind != SW_HOST_WRITE_SET
          || write.value.first->kind != SW_HOST_TOKEN_VARIABLE
          || !is_shared (write.value.first->text))
        write.kind = SW_HOST_WRITE_OTHER;
      g_array_append_val (shared, write);
    }
  return shared;
}

void
sw_host_reader_add_called_writes (SwHostReader *reader, SwHostTokens tokens, GHashTable *seen,
                                  GArray *writes)
{
  for (const SwHostToken *token = tokens.first; token < tokens.end; token++)
    {
      const SwHostTokens *body = sw_host_lexer_find_function (&reader->lexer, token);

      if (body != NULL && g_hash_table_add (seen, (gpointer) body))
        {
          g_autoptr (GArray) own = list_shared_writes (reader, body);

          g_array_append_vals (writes, own->data, own->len);
        }
    }
}

static const GArray *
summarise (SwHostReader *reader, const SwHostTokens *body, guint depth)
{
  GArray *summary = g_hash_table_lookup (reader->summaries, body);
  g_autoptr (GArray) found = NULL;
  g_autoptr (GArray) writes = NULL;

  if (summary != NULL)
    return summary;
  summary = sw_effect_array_new ();
  g_hash_table_insert (reader->summaries, (gpointer) body, summary);

  found = sw_effect_array_new ();
  sw_host_reader_add_captures (reader, *body, found);
  for (const SwHostToken *token = body->first; depth < MAX_CALL_DEPTH && token < body->end; token++)
    {
      const SwHostTokens *callee = sw_host_lexer_find_function (&reader->lexer, token);

      if (callee != NULL && callee != body)
        sw_effects_add_uncertain (found, summarise (reader, callee, depth + 1));
    }
  for (guint i = 0; i < found->len; i++)
    {
      const SwEffect *effect = &g_array_index (found, SwEffect, i);

      if (effect->kind != SW_EFFECT_CAPTURE
          || (is_shared_place (reader, effect->place) && is_shared_place (reader, effect->end)))
        add_once (summary, *effect);
    }

  writes = list_shared_writes (reader, body);
  for (guint i = 0; i < writes->len; i++)
    {
      const SwHostWrite *write = &g_array_index (writes, SwHostWrite, i);
      SwEffect effect = sw_effect_make (SW_EFFECT_SKIP, write->target->span);

      if (sw_host_reader_read_effect (reader, write, &effect))
        add_once (summary, effect);
    }
  return summary;
}

const GArray *
sw_host_reader_summarise (SwHostReader *reader, const SwHostTokens *body)
{
  return summarise (reader, body, 0);
}
