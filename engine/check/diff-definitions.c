/* Definitions are found by their shape, without a parse. Where a shape is in doubt it counts, since
 * one too many can only make two programs differ. */
#include "engine/check/diff-definitions.h"

#include "engine/base/vector.h"

#include <string.h>

/* Between a function's parameters and its body. */
#define MAX_TRAILING_TOKENS 32
/* Of the #if lines around a definition, only this many of the last tokens count. */
#define MAX_GUARD_TOKENS 512

typedef const SwCodeToken *Token;

typedef struct
{
  const SwCompilation *compilation;
  SwHost host;
  GHashTable *by_name;
  GHashTable *last_by_name;
  GArray *drivers;
  SwCodeTokens all;
  SwIndices closers; /* for each opening bracket, the index of the token after its group */
  GArray *guards;    /* the tokens of the #if, #elif and #else lines that are open */
  SwIndices guard_starts;
  Token statement;  /* the first token of the one in hand */
  Token body_end;   /* up to here, tokens are inside the last definition */
  Token driver_end; /* up to here, they are inside the function that holds `write exec` */
} Finder;

static void
definition_free (gpointer data)
{
  for (SwHostDefinition *definition = data, *next; definition; definition = next)
    {
      next = definition->next;
      g_free (definition->name);
      g_array_unref (definition->tokens);
      g_free (definition->digest);
      g_free (definition->follows);
      g_free (definition);
    }
}

static SwHostDefinition *
add (Finder *finder, Token name, Token first, Token end)
{
  SwHostDefinition *definition = g_new0 (SwHostDefinition, 1);
  guint n_guards = MIN (finder->guards->len, MAX_GUARD_TOKENS);
  SwHostDefinition *last;

  definition->name = sw_span_dup_text (name->span);
  definition->span = name->span;
  definition->tokens = sw_code_token_array_new ();
  g_array_append_vals (definition->tokens, sw_code_tokens_of (finder->guards).end - n_guards,
                       n_guards);
  sw_code_tokens_normalise (finder->host, (SwCodeTokens){ first, end }, definition->tokens);
  definition->digest = sw_code_tokens_dup_digest (sw_code_tokens_of (definition->tokens));
  last = g_hash_table_lookup (finder->last_by_name, definition->name);
  if (last)
    last->next = definition;
  else
    g_hash_table_insert (finder->by_name, definition->name, definition);
  g_hash_table_insert (finder->last_by_name, definition->name, definition);
  return definition;
}

static gboolean
is (const Finder *finder, Token token, const char *words)
{
  return token >= finder->all.first && token < finder->all.end && sw_code_token_is (token, words);
}

/* The next token, or the one after the group that this one opens. */
static Token
skip (const Finder *finder, Token token)
{
  return finder->all.first + finder->closers.items[token - finder->all.first];
}

static void
match_brackets (Finder *finder)
{
  g_auto (SwIndices) open = { 0 };
  guint32 n = (guint32) (finder->all.end - finder->all.first);

  sw_vector_resize (&finder->closers, n);
  for (guint32 i = 0; i < n; i++)
    {
      gboolean opens = sw_code_token_is (finder->all.first + i, "( [ {");

      finder->closers.items[i] = opens ? n : i + 1;
      if (opens)
        sw_vector_push (&open, i);
      else if (open.length > 0 && sw_code_token_is (finder->all.first + i, ") ] }"))
        finder->closers.items[open.items[--open.length]] = i + 1;
    }
}

/* The first token from here on that ends a statement, closes the group or is one of some marks. */
static Token
find_end (const Finder *finder, Token token, const char *marks)
{
  while (token < finder->all.end && !token->is_end && !sw_code_token_is (token, ") ] }")
         && !sw_code_token_is (token, marks))
    token = skip (finder, token);
  return token;
}

/* Returns the directive's last token. */
static Token
read_directive (Finder *finder, Token hash)
{
  Token end = hash;

  while (end < finder->all.end - 1 && !end->is_end)
    end++;
  if (is (finder, hash + 1, "define undef") && hash + 2 < end)
    add (finder, hash + 2, hash, end);
  if (is (finder, hash + 1, "if ifdef ifndef"))
    sw_vector_push (&finder->guard_starts, finder->guards->len);
  if (is (finder, hash + 1, "if ifdef ifndef elif elifdef elifndef else"))
    g_array_append_vals (finder->guards, hash, (guint) (end + 1 - hash));
  if (is (finder, hash + 1, "endif") && finder->guard_starts.length > 0)
    g_array_set_size (finder->guards, finder->guard_starts.items[--finder->guard_starts.length]);
  return end;
}

static gboolean
holds_exec (const Finder *finder, Token first, Token end)
{
  const SwFile *file = finder->compilation->file;
  SwSpan span = { first->span.source, first->span.start,
                  end < finder->all.end ? end->span.start : first->span.source->length };

  for (const SwSegment *segment = file->segments; segment < file->segments + file->n_segments;
       segment++)
    if (g_strcmp0 (segment->command, "exec") == 0
        && file->specs[segment->spec] == finder->compilation->spec
        && sw_span_contains (span, segment->span))
      return TRUE;
  return FALSE;
}

static void
add_body (Finder *finder, Token name, Token end)
{
  add (finder, name, finder->statement, end);
  if (!holds_exec (finder, name, end - 1))
    finder->body_end = end;
  else if (name >= finder->driver_end)
    {
      g_array_append_val (finder->drivers, name->span);
      finder->driver_end = end;
    }
}

/* Ruby's def and OCaml's let reach to the next of some words that is not indented further. */
static Token
find_outdent (const Finder *finder, Token first, const char *words)
{
  guint column = sw_span_get_position (first->span).column;
  Token token = first + 1;

  while (token < finder->all.end
         && !(token->starts_line && sw_code_token_is (token, words)
              && sw_span_get_position (token->span).column <= column))
    token++;
  return token + is (finder, token, "end");
}

static void
read_ruby (Finder *finder, Token name)
{
  gboolean is_own_method = is (finder, name - 1, ".") && is (finder, name - 3, "def");

  if ((is (finder, name - 1, "def") && !is (finder, name + 1, ".")) || is_own_method)
    add_body (finder, name, find_outdent (finder, finder->statement, "end def class module"));
  else if (g_ascii_isupper (*sw_code_token_get_text (name)) && is (finder, name + 1, "="))
    add_body (finder, name, find_end (finder, name, ""));
}

/* One can stand anywhere, even in another definition. */
static gboolean
is_ruby_lambda (const Finder *finder, Token name)
{
  return is (finder, name + 1, "= ||=") && is (finder, name + 2, "lambda proc Proc ->");
}

static void
read_ocaml (Finder *finder, Token name)
{
  Token let = name - 1 - is (finder, name - 1, "rec");

  if (!is (finder, let, "let and") || !let->starts_line || is (finder, name, "rec"))
    return;
  finder->statement = let;
  add_body (finder, name, find_outdent (finder, let, "let and"));
}

/* C's enum and Go's const ( ... ), where a member with no value of its own counts on. */
static void
read_enumeration (Finder *finder, Token open)
{
  Token end = skip (finder, open);
  const char *previous = NULL;

  for (Token name = open + 1, after; name < end - 1; name = after + 1)
    {
      gboolean has_value = FALSE;
      gboolean counts = FALSE;
      SwHostDefinition *member;

      if (sw_code_token_is (name, "#"))
        {
          after = read_directive (finder, name);
          continue;
        }
      after = find_end (finder, name, finder->host == SW_HOST_GO ? "" : ", #");
      for (Token token = name; token < after; token++)
        {
          has_value |= sw_code_token_is (token, "=");
          counts |= sw_code_token_is (token, "iota");
        }
      if (name->is_name)
        {
          member = add (finder, name, name, after);
          member->follows = g_strdup (counts || !has_value ? previous : NULL);
          previous = member->name;
        }
      after -= is (finder, after, "#");
    }
  finder->body_end = end;
}

/* The brace after `name (...)` and what may follow that, or NULL. */
static Token
find_function_body (const Finder *finder, Token name)
{
  Token token = name + 1;

  if (!is (finder, token, "(") || is (finder, name, "if for while switch catch foreach func return")
      || (finder->host == SW_HOST_GO && !is (finder, finder->statement, "func")))
    return NULL;
  token = skip (finder, token);
  for (guint n = 0; n < MAX_TRAILING_TOKENS && token < finder->all.end; n++)
    if (sw_code_token_is (token, "{") && !is (finder, token - 1, "interface struct"))
      return token;
    else if (token->is_name || sw_code_token_is (token, "( [ { * & . , : :: < > ->"))
      token = skip (finder, token);
    else
      break;
  return NULL;
}

static void
read_braced (Finder *finder, Token name)
{
  Token body = find_function_body (finder, name);
  Token after = name + 1;
  gboolean is_lasting = name >= finder->driver_end;

  while (is (finder, after, "["))
    after = skip (finder, after);
  if (finder->host == SW_HOST_GO && is (finder, name - 1, "const var"))
    after = find_end (finder, name, "=");
  /* The variables of the function that runs the machine are its input, and not its code. */
  is_lasting |= is (finder, after + 1, "func [") || is (finder, name - 1, "const")
                || is (finder, name - 2, "const final constexpr");

  if (body)
    add_body (finder, name, skip (finder, body));
  else if (is (finder, name, "enum") && is (finder, find_end (finder, name, "{ ("), "{"))
    read_enumeration (finder, find_end (finder, name, "{"));
  else if (finder->host == SW_HOST_GO && is (finder, name, "const var")
           && is (finder, name + 1, "(") && (is_lasting || is (finder, name, "const")))
    read_enumeration (finder, name + 1);
  else if (is_lasting && is (finder, after, "= :="))
    {
      add_body (finder, name, find_end (finder, name, ","));
      finder->statement = MAX (finder->statement, finder->body_end);
    }
}

static void
find_definitions (Finder *finder, const GArray *tokens, gboolean only_macros)
{
  gboolean has_directives = finder->host == SW_HOST_C || finder->host == SW_HOST_CSHARP;

  finder->all = sw_code_tokens_of (tokens);
  finder->statement = finder->driver_end = finder->all.first;
  finder->body_end = only_macros ? finder->all.end : finder->all.first;
  match_brackets (finder);
  for (Token token = finder->all.first; token < finder->all.end; token++)
    {
      if (has_directives && token->starts_line && sw_code_token_is (token, "#"))
        token = read_directive (finder, token);
      if (token->is_end || sw_code_token_is (token, "{ }"))
        finder->statement = token + 1;
      if (finder->host == SW_HOST_RUBY && token->is_name && is_ruby_lambda (finder, token))
        add (finder, token, token, find_end (finder, token, ""));
      if (!token->is_name || token < finder->body_end)
        continue;
      if (finder->host == SW_HOST_RUBY)
        read_ruby (finder, token);
      else if (finder->host == SW_HOST_OCAML)
        read_ocaml (finder, token);
      else
        read_braced (finder, token);
    }
}

/* Only the main file has segments. Ragel drops the host code of the others, but a program can
 * include that too, as it does a header that the grammar imports. */
static GArray *
split_host_code (const SwCompilation *compilation, SwSource *source)
{
  const SwFile *file = compilation->file;
  GArray *tokens = sw_code_token_array_new ();

  for (guint i = 0; source == compilation->source && i < file->n_segments; i++)
    if (file->segments[i].command == NULL)
      sw_code_tokens_split (compilation->machine, file->segments[i].span, tokens);
  for (guint32 at = sw_source_get_start (source); source != compilation->source;)
    {
      const char *open = strstr (source->text + at, "%%{");
      const char *close = open ? strstr (open, "}%%") : NULL;
      SwSpan span = { source, at, open ? (guint32) (open - source->text) : source->length };

      sw_code_tokens_split (compilation->machine, span, tokens);
      if (!close)
        break;
      at = (guint32) (close + strlen ("}%%") - source->text);
    }
  return tokens;
}

static void
find_macros_of_actions (Finder *finder)
{
  const SwMachine *machine = finder->compilation->machine;

  for (const SwAction *action = machine->actions; action < machine->actions + machine->n_actions;
       action++)
    if (action->code && action->is_used
        && memchr (action->span.source->text + action->span.start, '#',
                   action->span.end - action->span.start))
      {
        g_autoptr (GArray) tokens = sw_code_token_array_new ();

        sw_code_tokens_split (machine, action->code->span, tokens);
        find_definitions (finder, tokens, TRUE);
      }
}

SwHostDefinitions *
sw_host_definitions_new (const SwCompilation *compilation)
{
  SwHostDefinitions *definitions = g_new0 (SwHostDefinitions, 1);
  g_autoptr (GHashTable) last_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GArray) guards = sw_code_token_array_new ();
  GPtrArray *sources = compilation->file->sources;
  Finder finder = { compilation, compilation->machine->host, .last_by_name = last_by_name,
                    .guards = guards };

  definitions->by_name = finder.by_name =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, definition_free);
  definitions->drivers = finder.drivers = g_array_new (FALSE, FALSE, sizeof (SwSpan));
  for (guint i = 0; i < sources->len; i++)
    {
      g_autoptr (GArray) tokens = split_host_code (compilation, sources->pdata[i]);

      find_definitions (&finder, tokens, FALSE);
      if (i == 0)
        definitions->host_digest = sw_code_tokens_dup_digest (finder.all);
    }
  if (finder.host == SW_HOST_C)
    find_macros_of_actions (&finder);
  sw_vector_clear (&finder.closers);
  sw_vector_clear (&finder.guard_starts);
  return definitions;
}

void
sw_host_definitions_free (SwHostDefinitions *definitions)
{
  if (!definitions)
    return;
  g_hash_table_unref (definitions->by_name);
  g_array_unref (definitions->drivers);
  g_free (definitions->host_digest);
  g_free (definitions);
}
