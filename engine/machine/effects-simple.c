/* The effects of one statement that holds no other: Ragel's own, assignments and calls. */
#include "engine/machine/describe.h"
#include "engine/machine/effects-helpers.h"
#include "engine/machine/effects-reader.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define MAX_QUOTED_CHARACTERS 60

gboolean
sw_effect_steers (const SwEffect *effect)
{
  return effect->kind != SW_EFFECT_SET_TS && effect->kind != SW_EFFECT_SET_TE
         && effect->kind != SW_EFFECT_SET_MARK && effect->kind != SW_EFFECT_CAPTURE;
}

guint32
sw_host_reader_add_choice (SwHostReader *reader, SwChoiceKind kind, SwSpan span, const char *format)
{
  g_autoptr (GString) code = g_string_new (NULL);
  g_autoptr (GString) question = g_string_new (format);
  SwChoice choice = { .kind = kind, .action = reader->action, .span = span };

  sw_describe_code (code, span, " ", MAX_QUOTED_CHARACTERS);
  g_string_replace (question, "%s", code->str, 1);
  choice.question = sw_arena_strdup (reader->lexer.arena, question->str);
  g_array_append_val (reader->choices, choice);
  return reader->choices->len - 1;
}

void
sw_host_reader_set_test (SwHostReader *reader, SwHostTokens test, gboolean is_negated)
{
  g_autoptr (GString) text = g_string_new (is_negated ? "! (" : "");

  for (const SwHostToken *token = test.first; token < test.end; token++)
    {
      /* A token does not hold the text of a literal, or of one of Ragel's values. */
      g_autofree char *spelling = token->kind == SW_HOST_TOKEN_LITERAL || *token->text == '\0'
                                      ? sw_span_dup_text (token->span)
                                      : g_strdup (token->text);

      g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", spelling);
    }
  g_string_append (text, is_negated ? " )" : "");
  g_array_index (reader->choices, SwChoice, reader->choices->len - 1).test =
      sw_arena_strdup (reader->lexer.arena, text->str);
}

void
sw_host_reader_add_branch (SwHostReader *reader, SwSpan span, const char *format,
                           const GArray *body, GArray *effects)
{
  SwEffect branch = sw_effect_make (SW_EFFECT_BRANCH, span);

  branch.choice = sw_host_reader_add_choice (reader, SW_CHOICE_BRANCH, span, format);
  branch.skip = body->len;
  g_array_append_val (effects, branch);
  g_array_append_vals (effects, body->data, body->len);
}

void
sw_effects_add_uncertain (GArray *effects, const GArray *uncertain)
{
  for (guint i = 0; i < uncertain->len; i++)
    {
      SwEffect effect = g_array_index (uncertain, SwEffect, i);

      if (effect.kind != SW_EFFECT_CAPTURE)
        effect.place = (SwPlace){ 0 };
      g_array_append_val (effects, effect);
    }
}

/* The state that a number, fentry or one of the constants of `write data` stands for. */
static guint32
read_state (const SwMachine *machine, SwHostTokens tokens)
{
  const SwHostToken *token;
  const SwEntry *entry;
  const char *name;

  while (tokens.end - tokens.first > 2 && sw_host_token_is (tokens.first, "(")
         && sw_host_token_is (tokens.end - 1, ")"))
    tokens = (SwHostTokens){ tokens.first + 1, tokens.end - 1 };
  token = tokens.first;
  if (tokens.end - token != 1)
    return SW_NONE;
  if (token->kind == SW_HOST_TOKEN_RAGEL && token->piece->kind == SW_PIECE_FENTRY)
    return token->piece->state;
  if (token->kind == SW_HOST_TOKEN_NUMBER)
    return sw_machine_find_state (machine, token->text);
  name = token->text + strlen (token->text);
  while (name > token->text && name[-1] != '.' && name[-1] != ':')
    name--;
  if (token->kind != SW_HOST_TOKEN_NAME || !g_str_has_prefix (name, machine->name))
    return SW_NONE;
  name += strlen (machine->name);
  if (g_str_equal (name, "_error"))
    return machine->error;
  if (g_str_equal (name, "_first_final") && machine->first_final < machine->n_states)
    return machine->first_final;
  if (g_str_equal (name, "_start") && machine->n_entries > 0)
    return machine->start;
  entry = g_str_has_prefix (name, "_en_") ? sw_machine_find_entry (machine, name + 4) : NULL;
  return entry != NULL ? entry->state : SW_NONE;
}

/* Gives a move or a jump the choice that it needs, and a branch if it is conditional. */
static void
add (SwHostReader *reader, SwEffect effect, gboolean is_conditional, GArray *effects)
{
  g_autoptr (GArray) body = is_conditional ? sw_effect_array_new () : NULL;

  if ((effect.kind == SW_EFFECT_MOVE || effect.kind == SW_EFFECT_EXEC)
      && effect.place.base != SW_BASE_P)
    {
      effect.choice = sw_host_reader_add_choice (
          reader, SW_CHOICE_OFFSET, effect.span,
          effect.kind == SW_EFFECT_EXEC ? _ ("At which offset does “%s” make the machine go on?")
                                        : _ ("Which offset is in p after “%s”?"));
      g_array_index (reader->choices, SwChoice, effect.choice).is_fallback =
          effect.place.base != SW_BASE_UNKNOWN;
    }
  else if (effect.kind >= SW_EFFECT_NEXT && effect.kind <= SW_EFFECT_CALL
           && effect.state == SW_NONE)
    effect.choice = sw_host_reader_add_choice (reader, SW_CHOICE_STATE, effect.span,
                                               _ ("Which state does “%s” lead to?"));
  g_array_append_val (is_conditional ? body : effects, effect);
  if (is_conditional && !sw_effect_steers (&effect))
    sw_effects_add_uncertain (effects, body);
  else if (is_conditional)
    sw_host_reader_add_branch (reader, effect.span,
                               effect.kind == SW_EFFECT_LEAVE ? _ ("Does “%s” leave the machine?")
                               : effect.kind == SW_EFFECT_MOVE ? _ ("Does “%s” move p?")
                               : effect.kind == SW_EFFECT_NEXT ? _ ("Does “%s” change the state?")
                                                               : _ ("Does “%s” run?"),
                               body, effects);
}

static gboolean
lowers_top (const SwHostReader *reader, SwHostTokens tokens)
{
  g_autoptr (GArray) writes = sw_host_list_writes (reader->machine->host, tokens);
  const SwHostWrite *write = (const SwHostWrite *) (gpointer) writes->data;

  return writes->len == 1 && write->target->kind == SW_HOST_TOKEN_VARIABLE
         && write->target->variable == SW_VARIABLE_TOP && write->kind == SW_HOST_WRITE_ADD
         && write->sign < 0
         && (write->value.first == NULL || g_str_equal (write->value.first->text, "1"));
}

static void
read_target (SwHostReader *reader, SwHostTokens target, SwEffect *effect)
{
  const SwHostTokens *body = sw_host_lexer_find_function (&reader->lexer, target.first);

  effect->state = read_state (reader->machine, target);
  effect->pops = lowers_top (reader, body != NULL ? *body : target);
}

static SwEffect
read_ragel_statement (SwHostReader *reader, const SwPiece *piece)
{
  static const SwEffectKind kinds[] = {
    [SW_PIECE_FHOLD] = SW_EFFECT_MOVE,   [SW_PIECE_FEXEC] = SW_EFFECT_EXEC,
    [SW_PIECE_FGOTO] = SW_EFFECT_GOTO,   [SW_PIECE_FNEXT] = SW_EFFECT_NEXT,
    [SW_PIECE_FCALL] = SW_EFFECT_CALL,   [SW_PIECE_FRET] = SW_EFFECT_RETURN,
    [SW_PIECE_FBREAK] = SW_EFFECT_BREAK,
  };
  SwEffect effect = sw_effect_make (kinds[piece->kind], piece->span);

  if (piece->kind == SW_PIECE_FHOLD)
    effect.place = (SwPlace){ SW_BASE_P, 0, -1 };
  else if (piece->kind == SW_PIECE_FEXEC)
    effect.place =
        sw_host_reader_read_place (reader, sw_host_lexer_read (&reader->lexer, piece->argument));
  else if (piece->argument != NULL)
    read_target (reader, sw_host_lexer_read (&reader->lexer, piece->argument), &effect);
  else if (piece->name != NULL)
    effect.state = piece->state;
  return effect;
}

gboolean
sw_host_reader_read_effect (const SwHostReader *reader, const SwHostWrite *write, SwEffect *effect)
{
  const SwHostToken *target = write->target;

  effect->mark = sw_host_reader_get_mark (reader, target);
  if (effect->mark == SW_NONE && target->kind != SW_HOST_TOKEN_VARIABLE)
    return FALSE;
  if (effect->mark != SW_NONE)
    effect->kind = SW_EFFECT_SET_MARK;
  else if (target->variable == SW_VARIABLE_P)
    effect->kind = SW_EFFECT_MOVE;
  else if (target->variable == SW_VARIABLE_TS || target->variable == SW_VARIABLE_TE)
    effect->kind = target->variable == SW_VARIABLE_TS ? SW_EFFECT_SET_TS : SW_EFFECT_SET_TE;
  else if (target->variable == SW_VARIABLE_CS)
    effect->kind = SW_EFFECT_NEXT;
  else
    return FALSE;
  if (effect->kind != SW_EFFECT_NEXT)
    effect->place = sw_host_reader_read_write (reader, write);
  else if (write->kind == SW_HOST_WRITE_SET)
    effect->state = read_state (reader->machine, write->value);
  return TRUE;
}

static void
add_calls (SwHostReader *reader, SwHostTokens tokens, GArray *effects)
{
  for (const SwHostToken *token = tokens.first; token < tokens.end; token++)
    {
      const SwHostTokens *body = sw_host_lexer_find_function (&reader->lexer, token);
      const GArray *summary = body != NULL ? sw_host_reader_summarise (reader, body) : NULL;

      for (guint i = 0; summary != NULL && i < summary->len; i++)
        {
          SwEffect effect = g_array_index (summary, SwEffect, i);

          effect.span = sw_host_tokens_get_span (tokens);
          add (reader, effect, sw_effect_steers (&effect) || token > tokens.first, effects);
        }
    }
}

/* What a loop does to a position depends on how often it runs. */
static SwEffect
repeat (SwEffect effect, gboolean is_in_loop)
{
  gboolean moves = effect.kind == SW_EFFECT_MOVE || effect.kind == SW_EFFECT_EXEC;

  if (is_in_loop && (moves || effect.place.base != SW_BASE_P))
    effect.place = (SwPlace){ 0 };
  return effect;
}

void
sw_host_reader_add_simple (SwHostReader *reader, SwHostTokens tokens, gboolean is_in_loop,
                           GArray *effects)
{
  g_autoptr (GArray) writes = sw_host_list_writes (reader->machine->host, tokens);
  SwSpan span = sw_host_tokens_get_span (tokens);
  gboolean is_ruby = reader->machine->host == SW_HOST_RUBY;

  sw_host_reader_add_captures (reader, tokens, effects);
  add_calls (reader, tokens, effects);
  for (guint i = 0; i < writes->len; i++)
    {
      const SwHostWrite *write = &g_array_index (writes, SwHostWrite, i);
      SwEffect effect = sw_effect_make (SW_EFFECT_SKIP, span);

      if (sw_host_reader_read_effect (reader, write, &effect))
        add (reader, repeat (effect, is_in_loop),
             write->is_conditional || write->kind == SW_HOST_WRITE_ADDRESS, effects);
    }
  for (const SwHostToken *token = tokens.first; token < tokens.end; token++)
    if (sw_host_token_is_statement (token))
      add (reader, repeat (read_ragel_statement (reader, token->piece), is_in_loop),
           token > tokens.first, effects);
    else if (is_ruby && token > tokens.first && sw_host_token_is (token, "return"))
      add (reader, sw_effect_make (SW_EFFECT_LEAVE, span), TRUE, effects);
}
