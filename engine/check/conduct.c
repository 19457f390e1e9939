#include "engine/check/conduct.h"

#include "engine/machine/effects-statements.h"
#include "engine/machine/effects-writes.h"

#include <string.h>

/* How the actions write a variable. */
typedef enum
{
  SET_TO_CONSTANT = 1 << 0,
  SET_OTHERWISE = 1 << 1,
  COUNTED = 1 << 2, /* its new value builds on the old one */
} Writing;

typedef struct
{
  SwHost host;
  GHashTable *writings; /* from a name to its Writing, over all actions */
} Study;

typedef struct
{
  SwHostTokens tokens;
  const SwHostStatement *statements;
  GArray *writes; /* of SwHostWrite */
} Code;

gboolean
sw_code_is_empty (const SwCode *code)
{
  SwSpan rest = code->span;

  while (rest.start < rest.end && g_ascii_isspace (rest.source->text[rest.start]))
    rest.start++;
  return rest.start == rest.end;
}

/* A C++ accessor that is assigned to counts as a variable. */
static gboolean
is_call (const SwHostToken *token)
{
  return token->kind == SW_HOST_TOKEN_NAME && sw_host_token_is (token + 1, "(")
         && sw_host_token_ends_value (token) && !sw_host_token_is (token, "switch for sizeof")
         && !(sw_host_token_is (token + 2, ")") && sw_host_token_is (token + 3, "="));
}

static gboolean
has_call (SwHostTokens tokens)
{
  while (tokens.first < tokens.end && !is_call (tokens.first))
    tokens.first++;
  return tokens.first < tokens.end;
}

static gboolean
mentions (SwHostTokens tokens, const char *name)
{
  while (tokens.first < tokens.end && tokens.first->text != name)
    tokens.first++;
  return tokens.first < tokens.end;
}

static Writing
get_writing (const Study *study, const SwHostToken *token)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (study->writings, token->text));
}

/* Whether some code can give another value at another key of a token, other than through variables
 * with just the allowed writings. */
static gboolean
can_vary (const Study *study, SwHostTokens tokens, Writing allowed)
{
  for (const SwHostToken *token = tokens.first; token < tokens.end; token++)
    if ((token->kind == SW_HOST_TOKEN_VARIABLE && token->variable != SW_VARIABLE_TS)
        || token->kind == SW_HOST_TOKEN_RAGEL || is_call (token)
        || (get_writing (study, token) & ~allowed))
      return TRUE;
  return FALSE;
}

static gboolean
counts (const SwHostWrite *write)
{
  return write->kind == SW_HOST_WRITE_ADD || mentions (write->value, write->target->text)
         || (write->kind == SW_HOST_WRITE_OTHER
             && !sw_host_token_is (write->target + 1, ", = := ||= |="));
}

static gboolean
is_constant (const Study *study, const SwHostWrite *write)
{
  return write->kind == SW_HOST_WRITE_SET && !can_vary (study, write->value, 0);
}

static void
note_writing (Study *study, const SwHostWrite *write, Writing writing)
{
  g_hash_table_insert (study->writings, (gpointer) write->target->text,
                       GUINT_TO_POINTER (get_writing (study, write->target) | writing));
}

/* A value is constant only if no action writes what it names, so all writes are noted first. */
static void
find_writings (Study *study, const Code *codes, guint32 n_codes)
{
  Study all = { study->host, g_hash_table_new (NULL, NULL) };

  for (guint pass = 0; pass < 2; pass++)
    for (const Code *code = codes; code < codes + n_codes; code++)
      for (guint i = 0; code->writes != NULL && i < code->writes->len; i++)
        {
          const SwHostWrite *write = &g_array_index (code->writes, SwHostWrite, i);

          if (pass == 0)
            note_writing (&all, write, SET_OTHERWISE);
          else
            note_writing (study, write,
                          counts (write)              ? COUNTED
                          : is_constant (&all, write) ? SET_TO_CONSTANT
                                                      : SET_OTHERWISE);
        }
  g_hash_table_unref (all.writings);
}

/* In C, what a call returns is as likely a status or an allocation as a mere value. */
static gboolean
may_do_more (const Study *study, SwHostTokens tokens)
{
  return study->host == SW_HOST_C && has_call (tokens);
}

static gboolean
assigns (const Study *study, SwHostTokens statement)
{
  g_autoptr (GArray) writes = sw_host_list_writes (study->host, statement);

  for (guint i = 0; i < writes->len; i++)
    if (g_array_index (writes, SwHostWrite, i).target <= statement.first + 1
        && g_array_index (writes, SwHostWrite, i).kind != SW_HOST_WRITE_ADDRESS)
      return TRUE;
  return FALSE;
}

static gboolean
only_assigns (const Study *study, const SwHostStatement *statement)
{
  for (; statement != NULL; statement = statement->next)
    for (const SwHostStatement *arm = statement; arm != NULL; arm = arm->next_arm)
      if (may_do_more (study, arm->tokens) || !only_assigns (study, arm->body)
          || (arm->kind == SW_HOST_STATEMENT_PLAIN && !assigns (study, arm->tokens)
              && !sw_host_token_is (arm->tokens.first, "break")))
        return FALSE;
  return TRUE;
}

/* Whether a write builds on what an earlier run of an action left, and not on this one's own. */
static gboolean
is_tally (const Code *code, guint index)
{
  const SwHostWrite *writes = (const SwHostWrite *) code->writes->data;
  guint first = 0;

  while (writes[first].target->text != writes[index].target->text)
    first++;
  return counts (&writes[first]);
}

/* Whether every statement fills some memory with a constant, which is C's way to reset a struct. */
static gboolean
only_clears (const SwHostStatement *statement)
{
  while (statement != NULL && statement->kind == SW_HOST_STATEMENT_PLAIN
         && (g_str_has_suffix (statement->tokens.first->text, "memset")
             || g_str_has_suffix (statement->tokens.first->text, "bzero")))
    if ((statement = statement->next) == NULL)
      return TRUE;
  return FALSE;
}

/* Many C grammars store a position through a macro, such as MARK(field, fpc). A function such as
 * mark_dirty (doc) is none of those, unless it is given the position. */
static gboolean
calls_mark (const SwCode *code)
{
  g_autofree char *text = sw_span_dup_text (code->span);
  g_autofree char *lower = g_ascii_strdown (text, -1);

  return strstr (lower, "mark") != NULL
         && g_regex_match_simple ("^\\s*([\\w.]*[_.])?mark(_\\w+)?\\s*\\([^();]*\\)[\\s;]*$", lower,
                                  G_REGEX_RAW, 0)
         && g_regex_match_simple ("MARK|\\b([Mm]ark|p|fpc)\\b", text, G_REGEX_RAW, 0);
}

/* Whether the code begins with a test, with no call, of a variable that it writes: to a constant,
 * or to something else. */
static gboolean
tests_own_write (const Study *study, const Code *code, gboolean to_constant)
{
  const SwHostStatement *test = code->statements;

  if (test == NULL || test->kind != SW_HOST_STATEMENT_TEST || has_call (test->tokens))
    return FALSE;
  for (guint i = 0; i < code->writes->len; i++)
    {
      const SwHostWrite *write = &g_array_index (code->writes, SwHostWrite, i);

      if (is_constant (study, write) == to_constant
          && !(get_writing (study, write->target) & COUNTED)
          && mentions (test->tokens, write->target->text))
        return TRUE;
    }
  return FALSE;
}

static gboolean
makes_room (const SwHostWrite *write)
{
  return sw_host_token_is (write->target + 1, "*= <<=")
         || (write->value.end - write->value.first > 2 && counts (write)
             && (sw_host_token_is (write->value.first + 1, "* <<")
                 || sw_host_token_is (write->value.first + 2, "* <<")));
}

static SwConduct
study_action (const Study *study, const Code *code, const SwActionEffects *effects,
              const SwCode *source)
{
  SwConduct conduct = { SW_WEIGHT_FULL, .is_timeless = TRUE,
                        .is_latched = tests_own_write (study, code, TRUE) };
  gboolean steers = effects->steering != SW_STEERS_NEVER;
  gboolean has_tally = FALSE;

  for (guint i = 0; i < code->writes->len; i++)
    {
      const SwHostWrite *write = &g_array_index (code->writes, SwHostWrite, i);

      has_tally = has_tally || (counts (write) && is_tally (code, i));
      conduct.builds_number |= makes_room (write);
      conduct.is_timeless &= is_constant (study, write);
    }
  conduct.only_assigns = !steers && code->writes->len > 0 && only_assigns (study, code->statements);
  if (sw_code_is_empty (source))
    conduct.weight = SW_WEIGHT_NONE;
  else if (has_tally)
    conduct.weight = SW_WEIGHT_TALLY;
  else if (steers)
    conduct.weight = SW_WEIGHT_STEERING;
  else if (effects->only_stores_position || (!conduct.only_assigns && calls_mark (source)))
    conduct.weight = SW_WEIGHT_POSITION;
  /* In `if (!name) name = …`, a later run does not make up for an early one. */
  else if (conduct.only_assigns && !tests_own_write (study, code, FALSE))
    conduct.weight = SW_WEIGHT_VALUE;
  conduct.is_timeless =
      (conduct.is_timeless && conduct.weight == SW_WEIGHT_VALUE) || only_clears (code->statements);
  return conduct;
}

SwConduct *
sw_study_actions (const SwEffects *effects)
{
  const SwMachine *machine = effects->machine;
  SwConduct *conducts = g_new0 (SwConduct, machine->n_actions + 1);
  g_autofree Code *codes = g_new0 (Code, machine->n_actions + 1);
  g_autoptr (GHashTable) writings = g_hash_table_new (NULL, NULL);
  Study study = { machine->host, writings };
  SwArena *arena = sw_arena_new ();
  SwHostLexer lexer;

  sw_host_lexer_init (&lexer, machine, arena);
  for (guint32 i = 0; i < machine->n_actions; i++)
    if (machine->actions[i].code != NULL && machine->actions[i].is_used)
      {
        codes[i].tokens = sw_host_lexer_read (&lexer, machine->actions[i].code);
        codes[i].statements = sw_host_parse_statements (&lexer, codes[i].tokens);
        codes[i].writes = sw_host_list_writes (machine->host, codes[i].tokens);
      }
  find_writings (&study, codes, machine->n_actions);
  for (guint32 i = 0; i < machine->n_actions; i++)
    if (codes[i].writes != NULL)
      {
        conducts[i] =
            study_action (&study, &codes[i], &effects->actions[i], machine->actions[i].code);
        g_array_unref (codes[i].writes);
      }
  sw_host_lexer_clear (&lexer);
  sw_arena_free (arena);
  return conducts;
}
