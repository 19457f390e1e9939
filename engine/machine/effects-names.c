/* Turns plain tokens into variables: joins paths, and finds the machine's own under the names that
 * `variable` and `access` give them. */
#include "engine/machine/effects-helpers.h"

#include <string.h>

#define MAX_PATH_LENGTH 200

static gboolean
is_punct (const SwHostToken *token, const char *text)
{
  return token->kind == SW_HOST_TOKEN_PUNCT && strcmp (token->text, text) == 0;
}

static gboolean
is_member_operator (const SwHostToken *token)
{
  return is_punct (token, ".") || is_punct (token, "->") || is_punct (token, "::");
}

/* A member of something that is not a name keeps its dot, so that f().p is not p. */
static void
join_paths (SwHostLexer *lexer, GArray *array)
{
  SwHostToken *tokens = (SwHostToken *) (gpointer) array->data;
  guint n_kept = 0;

  for (guint i = 0; i < array->len; i++)
    {
      SwHostToken token = tokens[i];

      if (token.kind == SW_HOST_TOKEN_NAME && n_kept > 0
          && is_member_operator (&tokens[n_kept - 1]))
        {
          const SwHostToken *dot = &tokens[--n_kept];
          gboolean has_owner = n_kept > 0 && dot[-1].kind == SW_HOST_TOKEN_NAME
                               && strlen (dot[-1].text) < MAX_PATH_LENGTH;
          const SwHostToken *owner = has_owner ? &tokens[--n_kept] : dot;
          g_autofree char *path =
              g_strconcat (has_owner ? owner->text : "", dot->text, token.text, NULL);

          token.span.start = owner->span.start;
          if (!sw_host_token_is (owner, "this"))
            token.text = sw_host_lexer_intern (lexer, path, -1);
        }
      tokens[n_kept++] = token;
    }
  g_array_set_size (array, n_kept);
}

static gboolean
matches (const SwHostToken *token, const SwHostToken *end, SwHostTokens pattern)
{
  if (pattern.first == pattern.end || end - token < pattern.end - pattern.first)
    return FALSE;
  for (const SwHostToken *wanted = pattern.first; wanted < pattern.end; wanted++, token++)
    if (token->text != wanted->text || token->kind != wanted->kind)
      return FALSE;
  return TRUE;
}

/* `char *p = ...` or `p := ...` makes another variable of that name. */
static gboolean
is_declared (const SwHostToken *first, const SwHostToken *token, const SwHostToken *end)
{
  if (token + 1 < end && is_punct (token + 1, ":="))
    return TRUE;
  if (token + 1 == end || !sw_host_token_is (token + 1, "= ; , :"))
    return FALSE;
  while (token > first && is_punct (token - 1, "*"))
    token--;
  return token > first && token[-1].kind == SW_HOST_TOKEN_NAME
         && sw_host_token_ends_value (token - 1)
         && !sw_host_token_is (token - 1, "return case goto ref out")
         && (token - 1 == first || token[-2].kind == SW_HOST_TOKEN_NAME
             || sw_host_token_is (token - 2, "; { } ("));
}

static void
find_variables (SwHostLexer *lexer, GArray *array)
{
  SwHostToken *tokens = (SwHostToken *) (gpointer) array->data;
  const SwHostToken *end = tokens + array->len;
  gboolean has_declarations =
      lexer->machine->host != SW_HOST_RUBY && lexer->machine->host != SW_HOST_OCAML;
  guint hidden_from_depth[SW_N_VARIABLES] = { 0 };
  guint depth = 1;
  guint n_kept = 0;

  for (guint i = 0; i < array->len; i++)
    {
      SwHostToken token = tokens[i];

      if (is_punct (&token, "{"))
        depth++;
      else if (is_punct (&token, "}") && depth > 1)
        depth--;
      for (guint v = 0; v < SW_N_VARIABLES; v++)
        {
          if (hidden_from_depth[v] > depth)
            hidden_from_depth[v] = 0;
          if (hidden_from_depth[v] > 0 || !matches (&tokens[i], end, lexer->variables[v]))
            continue;
          if (has_declarations && is_declared (tokens, &tokens[i], end))
            {
              hidden_from_depth[v] = depth;
              continue;
            }
          i += (guint) (lexer->variables[v].end - lexer->variables[v].first) - 1;
          token.kind = SW_HOST_TOKEN_VARIABLE;
          token.variable = v;
          token.span.end = tokens[i].span.end;
          break;
        }
      /* (p) is p, unless the brackets are those of a call or an if. */
      if (token.kind == SW_HOST_TOKEN_VARIABLE && n_kept > 0 && is_punct (&tokens[n_kept - 1], "(")
          && i + 1 < array->len && is_punct (&tokens[i + 1], ")")
          && (n_kept == 1 || tokens[n_kept - 2].kind != SW_HOST_TOKEN_NAME))
        {
          token.span.start = tokens[--n_kept].span.start;
          token.span.end = tokens[++i].span.end;
        }
      tokens[n_kept++] = token;
    }
  g_array_set_size (array, n_kept);
}

static SwHostTokens
keep (SwHostLexer *lexer, const GArray *array)
{
  /* One spare token makes it safe to look at the end. */
  SwHostToken *tokens = sw_arena_new0 (lexer->scratch, SwHostToken, array->len + 1);

  for (guint i = 0; i < array->len; i++)
    tokens[i] = g_array_index (array, SwHostToken, i);
  tokens[array->len] = (SwHostToken){ .kind = SW_HOST_TOKEN_PUNCT, .text = ";" };
  return (SwHostTokens){ tokens, tokens + array->len };
}

SwHostTokens
sw_host_lexer_finish (SwHostLexer *lexer, GArray *tokens)
{
  join_paths (lexer, tokens);
  find_variables (lexer, tokens);
  return keep (lexer, tokens);
}

SwHostTokens
sw_host_lexer_read (SwHostLexer *lexer, const SwCode *code)
{
  g_autoptr (GArray) tokens = g_array_new (FALSE, FALSE, sizeof (SwHostToken));

  for (guint i = 0; i < code->n_pieces; i++)
    {
      const SwPiece *piece = &code->pieces[i];
      SwHostToken token = { SW_HOST_TOKEN_RAGEL, "", piece->span, piece, SW_VARIABLE_P };

      if (piece->kind == SW_PIECE_FPC)
        token.kind = SW_HOST_TOKEN_VARIABLE;
      if (piece->kind == SW_PIECE_TEXT)
        sw_host_lexer_split (lexer, piece->span, tokens);
      else
        g_array_append_val (tokens, token);
    }
  sw_host_lexer_expand_macros (lexer, tokens);
  return sw_host_lexer_finish (lexer, tokens);
}

static SwHostTokens
spell_variable (SwHostLexer *lexer, SwVariable variable)
{
  const SwInterface *interface = &lexer->machine->interface;
  const SwCode *own = interface->variables[variable];
  gboolean takes_access =
      variable != SW_VARIABLE_P && variable != SW_VARIABLE_PE && variable != SW_VARIABLE_EOF;
  g_autofree char *prefix = own != NULL ? sw_span_dup_text (own->span)
                            : takes_access && interface->access != NULL
                                ? sw_span_dup_text (interface->access->span)
                                : g_strdup ("");
  g_autofree char *text =
      g_strconcat (g_strstrip (prefix), own != NULL ? "" : sw_variable_get_name (variable), NULL);
  g_autoptr (SwSource) source = sw_source_new ("", text, strlen (text));
  g_autoptr (GArray) array = g_array_new (FALSE, FALSE, sizeof (SwHostToken));
  SwHostTokens tokens;

  sw_host_lexer_split (lexer, (SwSpan){ source, 0, source->length }, array);
  join_paths (lexer, array);
  tokens = keep (lexer, array);
  while (is_punct (tokens.first, "(") && tokens.end - tokens.first > 2
         && sw_host_token_skip_group (tokens.first, tokens.end) == tokens.end)
    {
      tokens.first++;
      tokens.end--;
    }
  return tokens;
}

void
sw_host_lexer_init (SwHostLexer *lexer, const SwMachine *machine, SwArena *arena)
{
  *lexer = (SwHostLexer){
    .machine = machine,
    .arena = arena,
    .scratch = sw_arena_new (),
    .texts = g_hash_table_new (g_str_hash, g_str_equal),
  };
  for (guint v = 0; v < SW_N_VARIABLES; v++)
    lexer->variables[v] = spell_variable (lexer, v);
  /* With no scanner, these are the user's own. */
  if (machine->n_patterns == 0)
    lexer->variables[SW_VARIABLE_TS] = lexer->variables[SW_VARIABLE_TE] = (SwHostTokens){ 0 };
}

void
sw_host_lexer_clear (SwHostLexer *lexer)
{
  g_clear_pointer (&lexer->texts, g_hash_table_unref);
  g_clear_pointer (&lexer->macros, g_hash_table_unref);
  g_clear_pointer (&lexer->functions, g_hash_table_unref);
  g_clear_pointer (&lexer->scratch, sw_arena_free);
}
