#include "engine/machine/effects-helpers.h"

#include <string.h>

/* Macros that use macros are followed this far, and none grows an action by more tokens. */
#define MAX_ROUNDS 6
#define MAX_GROWTH 20000
#define MAX_PARAMETERS 16
/* A longer function is not a helper, and says little about one action. */
#define MAX_FUNCTION_TOKENS 400

typedef struct
{
  SwSpan definition; /* from just after the name to the end of the line */
  gboolean has_parameters;
} Macro;

static const char *
skip_blanks (const char *at)
{
  return at + strspn (at, " \t");
}

static void
add_macro (SwHostLexer *lexer, SwSource *source, const char *name)
{
  const char *after = name;
  const char *end;
  Macro *macro = sw_arena_new0 (lexer->scratch, Macro, 1);

  while (g_ascii_isalnum (*after) || *after == '_')
    after++;
  for (end = after; *end != '\0' && *end != '\n'; end++)
    if (*end == '\\' && end[1] != '\0')
      end += end[1] == '\r' && end[2] == '\n' ? 2 : 1;
  macro->definition =
      (SwSpan){ source, (guint32) (after - source->text), (guint32) (end - source->text) };
  macro->has_parameters = *after == '(';
  g_hash_table_insert (lexer->macros, (gpointer) sw_host_lexer_intern (lexer, name, after - name),
                       macro);
}

static void
find_macros (SwHostLexer *lexer)
{
  GPtrArray *sources = lexer->machine->sources;

  lexer->macros = g_hash_table_new (NULL, NULL);
  for (guint i = 0; lexer->machine->host == SW_HOST_C && i < sources->len; i++)
    {
      SwSource *source = g_ptr_array_index (sources, i);

      for (const char *line = source->text + sw_source_get_start (source); line != NULL;)
        {
          const char *at = skip_blanks (line);

          if (*at == '#' && g_str_has_prefix (skip_blanks (at + 1), "define"))
            add_macro (lexer, source, skip_blanks (skip_blanks (at + 1) + strlen ("define")));
          line = strchr (at, '\n');
          line = line != NULL ? line + 1 : NULL;
        }
    }
}

/* Splits what is between brackets at its commas, and returns the token after them. */
static const SwHostToken *
split_list (const SwHostToken *open, const SwHostToken *end, SwHostTokens *items, guint *n_items)
{
  const SwHostToken *after = sw_host_token_skip_group (open, end);
  const SwHostToken *token = open + 1;

  for (*n_items = 0; token < after - 1 && *n_items < MAX_PARAMETERS; token++)
    {
      SwHostTokens *item = &items[(*n_items)++];

      item->first = token;
      while (token < after - 1 && !sw_host_token_is (token, ","))
        token = sw_host_token_is (token, "( [ {") ? sw_host_token_skip_group (token, after - 1)
                                                  : token + 1;
      item->end = token;
    }
  return after;
}

static void
append_at (GArray *out, SwHostTokens tokens, SwSpan span)
{
  for (const SwHostToken *token = tokens.first; token < tokens.end; token++)
    {
      SwHostToken copy = *token;

      copy.span = span;
      g_array_append_val (out, copy);
    }
}

/* Returns the token after the macro's use. */
static const SwHostToken *
expand (SwHostLexer *lexer, const Macro *macro, SwHostTokens use, GArray *out)
{
  g_autoptr (GArray) array = g_array_sized_new (FALSE, FALSE, sizeof (SwHostToken), 16);
  SwHostTokens parameters[MAX_PARAMETERS];
  SwHostTokens arguments[MAX_PARAMETERS];
  guint n_parameters = 0;
  guint n_arguments = 0;
  SwHostTokens body;

  lexer->is_in_macro = TRUE;
  sw_host_lexer_split (lexer, macro->definition, array);
  lexer->is_in_macro = FALSE;
  body.first = (const SwHostToken *) (gpointer) array->data;
  body.end = body.first + array->len;
  if (macro->has_parameters)
    {
      body.first = split_list (body.first, body.end, parameters, &n_parameters);
      use.end = split_list (use.first + 1, use.end, arguments, &n_arguments);
    }
  else
    use.end = use.first + 1;

  for (const SwHostToken *token = body.first; token < body.end; token++)
    {
      SwHostTokens value = { token, token + 1 };

      for (guint i = 0; i < MIN (n_parameters, n_arguments); i++)
        if (parameters[i].first->text == token->text)
          value = arguments[i];
      append_at (out, value, sw_host_tokens_get_span (use));
    }
  return use.end;
}

static gboolean
expand_once (SwHostLexer *lexer, GArray *tokens, guint max_length)
{
  g_autoptr (GArray) out = g_array_new (FALSE, FALSE, sizeof (SwHostToken));
  const SwHostToken *token = (const SwHostToken *) (gpointer) tokens->data;
  const SwHostToken *end = token + tokens->len;
  gboolean has_expanded = FALSE;

  while (token < end)
    {
      const Macro *macro = g_hash_table_lookup (lexer->macros, token->text);

      if (macro != NULL && token->kind == SW_HOST_TOKEN_NAME && out->len < max_length
          && (!macro->has_parameters || (token + 1 < end && sw_host_token_is (token + 1, "("))))
        {
          token = expand (lexer, macro, (SwHostTokens){ token, end }, out);
          has_expanded = TRUE;
        }
      else
        g_array_append_vals (out, token++, 1);
    }
  g_array_set_size (tokens, 0);
  g_array_append_vals (tokens, out->data, out->len);
  return has_expanded;
}

void
sw_host_lexer_expand_macros (SwHostLexer *lexer, GArray *tokens)
{
  guint max_length = tokens->len + MAX_GROWTH;

  if (lexer->macros == NULL)
    find_macros (lexer);
  for (guint round = 0; round < MAX_ROUNDS; round++)
    if (tokens->len == 0 || g_hash_table_size (lexer->macros) == 0
        || !expand_once (lexer, tokens, max_length))
      break;
}

static const char *
get_last_name (const char *path)
{
  const char *name = path + strlen (path);

  while (name > path && strchr (".>:", name[-1]) == NULL)
    name--;
  return name;
}

/* A Ruby method is taken to end where the next begins. */
static SwHostTokens
find_ruby_body (const SwHostToken *name, const SwHostToken *end)
{
  SwHostTokens body = { name + 1, name + 1 };

  while (body.end < end && !sw_host_token_is (body.end, "def class module"))
    body.end++;
  return body;
}

/* name (...) ... { body }, or Go's name := func (...) ... { body } */
static SwHostTokens
find_braced_body (const SwHostToken *name, const SwHostToken *end)
{
  const SwHostToken *token = name + 1;

  end = end - name > MAX_FUNCTION_TOKENS ? name + MAX_FUNCTION_TOKENS + 1 : end;
  if (end - token > 2 && sw_host_token_is (token, ":=") && sw_host_token_is (token + 1, "func"))
    token += 2;
  if (!sw_host_token_is (token, "(")
      || sw_host_token_is (name, "if for while switch catch foreach func return"))
    return (SwHostTokens){ token, token };
  token = sw_host_token_skip_group (token, end);
  while (token < end && (token->kind == SW_HOST_TOKEN_NAME || sw_host_token_is (token, "[ ] *")))
    token++;
  if (token == end || !sw_host_token_is (token, "{"))
    return (SwHostTokens){ token, token };
  return (SwHostTokens){ token, sw_host_token_skip_group (token, end) };
}

static void
add_functions (SwHostLexer *lexer, SwSource *source)
{
  g_autoptr (GArray) array = g_array_new (FALSE, FALSE, sizeof (SwHostToken));
  gboolean is_ruby = lexer->machine->host == SW_HOST_RUBY;
  SwHostTokens tokens;

  for (const char *at = source->text; at != NULL;)
    {
      const char *section = strstr (at, "%%{");
      guint32 end = section != NULL ? (guint32) (section - source->text) : source->length;

      sw_host_lexer_split (lexer, (SwSpan){ source, (guint32) (at - source->text), end }, array);
      at = section != NULL ? strstr (section, "}%%") : NULL;
      at = at != NULL ? at + strlen ("}%%") : NULL;
    }
  tokens = sw_host_lexer_finish (lexer, array);

  for (const SwHostToken *token = tokens.first; token < tokens.end; token++)
    if (token->kind == SW_HOST_TOKEN_NAME && token > tokens.first
        && (!is_ruby || sw_host_token_is (token - 1, "def")))
      {
        SwHostTokens body =
            is_ruby ? find_ruby_body (token, tokens.end) : find_braced_body (token, tokens.end);

        if (body.first < body.end && body.end - token <= MAX_FUNCTION_TOKENS)
          g_hash_table_insert (lexer->functions, (gpointer) get_last_name (token->text),
                               sw_arena_copy (lexer->scratch, &body, sizeof body));
      }
}

const SwHostTokens *
sw_host_lexer_find_function (SwHostLexer *lexer, const SwHostToken *name)
{
  gboolean is_ruby = lexer->machine->host == SW_HOST_RUBY;
  GPtrArray *sources = lexer->machine->sources;

  if (name->kind != SW_HOST_TOKEN_NAME || (!is_ruby && !sw_host_token_is (name + 1, "(")))
    return NULL;
  if (lexer->functions == NULL)
    {
      lexer->functions = g_hash_table_new (g_str_hash, g_str_equal);
      for (guint i = 0; i < sources->len; i++)
        add_functions (lexer, g_ptr_array_index (sources, i));
    }
  /* Go calls a type's own methods through their receiver. */
  return g_hash_table_lookup (lexer->functions, lexer->machine->host == SW_HOST_GO
                                                    ? get_last_name (name->text)
                                                    : name->text);
}
