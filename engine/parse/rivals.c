#include "engine/parse/rivals.h"

#include "engine/base/escape.h"
#include "engine/machine/describe.h"
#include "engine/machine/lexer.h"

#include <glib/gi18n-lib.h>

/* How far past the winner an inactive rule is tried. */
#define MAX_LOOKAHEAD 4096
#define MAX_PATTERN_LENGTH 32

/* 0 if the rule is not active there. */
static guint32
find_pattern (const SwMachine *machine, const SwStartCondition *condition, guint32 rule)
{
  for (guint32 i = 0; i < condition->n_patterns; i++)
    if (machine->patterns[condition->first_pattern + i - 1].rule == rule)
      return condition->first_pattern + i;
  return 0;
}

static gboolean
is_listed (const SwTokenChoice *token, guint32 use)
{
  for (guint32 i = 0; i < token->rivals.length; i++)
    if (token->rivals.items[i].use == use)
      return TRUE;
  return use == token->winner;
}

void
sw_token_choice_add_inactive (SwTokenChoice *token, const SwMachine *machine,
                              const guint32 *pattern_uses, SwInput *input)
{
  const SwLexer *lexer = machine->lexer;
  const SwStartCondition *condition =
      &lexer->conditions[machine->patterns[token->pattern - 1].scanner];
  gsize room = (gsize) MIN (token->length + (gint64) MAX_LOOKAHEAD,
                            MAX (sw_input_get_length (input) - token->start, 0));
  g_autofree SwKey *keys = g_new (SwKey, room + 1);
  gsize n_keys = sw_input_read_keys (input, token->start, keys, room);

  /* The input is not what the scanner read if unput() has changed that. */
  if (sw_matcher_find_longest (&sw_machine_get_lexer_rule (machine, token->pattern)->whole, keys,
                               n_keys, NULL)
      != token->length)
    return;
  for (guint32 i = 0; i < lexer->n_rules; i++)
    {
      const SwLexerRule *rule = &lexer->rules[i];
      gint64 length = sw_matcher_find_longest (&rule->whole, keys, n_keys, NULL);
      guint32 own = length >= token->length ? find_pattern (machine, condition, i + 1) : 0;

      if (length >= token->length
          && (own == 0 || (rule->is_anchored && !is_listed (token, pattern_uses[own]))))
        sw_vector_push (&token->rivals,
                        (SwRival){ own != 0 ? SW_RIVAL_MID_LINE : SW_RIVAL_ELSEWHERE,
                                   pattern_uses[own != 0 ? own : rule->pattern],
                                   (guint32) length });
    }
}

char *
sw_dup_pattern_title (const SwCompilation *compilation, guint32 use)
{
  const SwExpr *expr = sw_uses_get (compilation->uses, use).expr;
  g_autoptr (GString) text = g_string_new (NULL);

  if (sw_expr_is_default_rule (expr))
    return g_strdup (_ ("default rule"));
  sw_describe_code (text, expr->span, " ", MAX_PATTERN_LENGTH);
  /* Translators: a scanner's pattern, and where it is. */
  return g_strdup_printf (_ ("%s (line %u)"), text->str, sw_span_get_position (expr->span).line);
}

char *
sw_token_choice_describe (const SwTokenChoice *token)
{
  return g_strdup_printf (ngettext ("wins with %u key", "wins with %u keys", token->length),
                          token->length);
}

char *
sw_rival_describe (const SwRival *rival, const SwTokenChoice *token,
                   const SwCompilation *compilation)
{
  guint n = rival->length;
  g_autofree char *condition = NULL;

  switch (rival->reason)
    {
    case SW_RIVAL_LATER:
      return g_strdup (_ ("matches as much, but comes later"));
    case SW_RIVAL_SHORTER:
      return g_strdup_printf (ngettext ("matches only %u key", "matches only %u keys", n), n);
    case SW_RIVAL_FAILED:
      return g_strdup_printf (
          ngettext ("reads %u key, but then fails", "reads %u keys, but then fails", n), n);
    case SW_RIVAL_MID_LINE:
      return g_strdup_printf (ngettext ("would match %u key, but only at the start of a line",
                                        "would match %u keys, but only at the start of a line", n),
                              n);
    default:
      condition = sw_printable (
          sw_uses_get_instance (compilation->uses, token->winner).expr->definition->name, -1);
      /* Translators: the second is the name of a start condition. */
      return g_strdup_printf (ngettext ("would match %u key, but is not active in %s",
                                        "would match %u keys, but is not active in %s", n),
                              n, condition);
    }
}
