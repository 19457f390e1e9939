/* The effects of statements that hold others. An if, a switch or a loop becomes a choice only if
 * something under it steers the machine. */
#include "engine/machine/effects-reader.h"

#include <glib/gi18n-lib.h>

/* Cases that fall through repeat each other's effects, up to this many. */
#define MAX_FALL_THROUGH 1024

typedef struct
{
  SwHostReader *reader;
  SwHostTokens action;
  guint n_loops; /* around the statement being read */
  guint n_arms;  /* the same, loops included */
} Walk;

static gboolean add_list (Walk *walk, const SwHostStatement *statement, GArray *effects);

static gboolean
steers (const GArray *effects)
{
  for (guint i = 0; i < effects->len; i++)
    if (sw_effect_steers (&g_array_index (effects, SwEffect, i)))
      return TRUE;
  return FALSE;
}

static gboolean
has_label (const Walk *walk, const SwHostToken *label)
{
  for (const SwHostToken *token = walk->action.first; token < walk->action.end; token++)
    if (token->text == label->text && sw_host_token_is (token + 1, ":"))
      return TRUE;
  return FALSE;
}

/* Whether a statement passes over the next ones but stays in the action. */
static gboolean
breaks (const Walk *walk, const SwHostToken *keyword)
{
  if (walk->reader->machine->host == SW_HOST_RUBY)
    return sw_host_token_is (keyword, "break next");
  return sw_host_token_is (keyword, "break continue")
         || (sw_host_token_is (keyword, "goto") && has_label (walk, keyword + 1));
}

/* The arm around a return is its choice. One that stands alone is a choice too, since the caller
 * may well enter the machine again. */
static void
add_leave (Walk *walk, SwSpan span, GArray *effects)
{
  g_autoptr (GArray) body = sw_effect_array_new ();
  SwEffect leave = sw_effect_make (SW_EFFECT_LEAVE, span);

  g_array_append_val (walk->n_arms > 0 ? effects : body, leave);
  if (walk->n_arms == 0)
    sw_host_reader_add_branch (walk->reader, span, _ ("Does “%s” leave the machine?"), body,
                               effects);
}

typedef struct
{
  const SwHostStatement *statement;
  GArray *effects;
} Arm;

static void
clear_arm (gpointer arm)
{
  g_array_unref (((Arm *) arm)->effects);
}

static void
add_question (Walk *walk, const SwHostStatement *chain, const Arm *arm, GArray *effects)
{
  const SwHostStatement *statement = arm->statement;
  const char *format = _ ("Does the code under “%s” run?");
  SwSpan span = sw_host_tokens_get_span (statement->tokens);
  gboolean is_opposite = statement->kind == SW_HOST_STATEMENT_ELSE && chain->next_arm == statement;
  SwHostTokens head = is_opposite ? chain->tokens : statement->tokens;

  if (statement->kind == SW_HOST_STATEMENT_LOOP)
    format = _ ("Does the loop “%s” run?");
  else if (sw_host_token_is (statement->tokens.first, "else"))
    {
      format = _ ("Does the else part of “%s” run?");
      span = sw_host_tokens_get_span (chain->tokens);
    }
  sw_host_reader_add_branch (walk->reader, span, format, arm->effects, effects);
  if (sw_host_token_is (head.first, "if elsif unless"))
    sw_host_reader_set_test (walk->reader, (SwHostTokens){ head.first + 1, head.end },
                             is_opposite != sw_host_token_is (head.first, "unless"));
}

/* Asks about each arm that steers, in turn. An else needs no question if all others had one. */
static void
add_arms (Walk *walk, const SwHostStatement *chain, GArray *arms, GArray *effects)
{
  g_autoptr (GArray) rest = sw_effect_array_new ();
  guint first = effects->len;
  gboolean has_asked_all = TRUE;

  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < arms->len; i++)
      {
        const Arm *arm = &g_array_index (arms, Arm, i);
        gboolean is_else = arm->statement->kind == SW_HOST_STATEMENT_ELSE;
        SwEffect skip = sw_effect_make (SW_EFFECT_SKIP, arm->statement->tokens.first->span);

        if (is_else != (pass == 1))
          continue;
        if (is_else && has_asked_all)
          g_array_append_vals (rest, arm->effects->data, arm->effects->len);
        else if (!steers (arm->effects))
          {
            sw_effects_add_uncertain (rest, arm->effects);
            has_asked_all = FALSE;
          }
        else
          {
            g_array_append_val (arm->effects, skip);
            add_question (walk, chain, arm, effects);
          }
      }
  g_array_append_vals (effects, rest->data, rest->len);
  for (guint i = first; i < effects->len - rest->len; i++)
    {
      i += g_array_index (effects, SwEffect, i).skip;
      g_array_index (effects, SwEffect, i).skip = effects->len - i - 1;
    }
}

/* Returns whether it may break out of the statements around it. */
static gboolean
add_chain (Walk *walk, const SwHostStatement *chain, GArray *effects)
{
  g_autoptr (GArray) arms = g_array_new (FALSE, FALSE, sizeof (Arm));
  guint is_loop = chain->kind == SW_HOST_STATEMENT_LOOP;
  gboolean may_break = FALSE;

  g_array_set_clear_func (arms, clear_arm);
  walk->n_loops += is_loop;
  walk->n_arms++;
  for (const SwHostStatement *statement = chain; statement != NULL; statement = statement->next_arm)
    {
      Arm arm = { statement, sw_effect_array_new () };

      if (statement != chain && sw_host_token_is (statement->tokens.first, "if elsif"))
        sw_host_reader_add_simple (walk->reader, statement->tokens, walk->n_loops > 0, arm.effects);
      may_break |= add_list (walk, statement->body, arm.effects);
      g_array_append_val (arms, arm);
    }
  walk->n_loops -= is_loop;
  walk->n_arms--;

  for (guint i = arms->len - 1; i-- > 0;)
    {
      const Arm *arm = &g_array_index (arms, Arm, i);

      if (arm->statement->falls_through)
        g_array_append_vals (arm->effects, arm[1].effects->data,
                             arm[1].effects->len <= MAX_FALL_THROUGH ? arm[1].effects->len : 0);
    }
  add_arms (walk, chain, arms, effects);
  return may_break && !is_loop && !sw_host_token_is (chain->tokens.first, "case default");
}

/* After `if (x) break;` the rest of a list may or may not run. */
static void
guard_rest (Walk *walk, const SwHostStatement *chain, guint first, GArray *effects)
{
  g_autoptr (GArray) rest = sw_effect_array_new ();

  if (first == effects->len)
    return;
  g_array_append_vals (rest, &g_array_index (effects, SwEffect, first), effects->len - first);
  g_array_set_size (effects, first);
  if (steers (rest))
    sw_host_reader_add_branch (walk->reader, sw_host_tokens_get_span (chain->tokens),
                               _ ("Does the code after “%s” run?"), rest, effects);
  else
    sw_effects_add_uncertain (effects, rest);
}

/* Returns whether it may break out of the statements around it. */
static gboolean
add_list (Walk *walk, const SwHostStatement *statement, GArray *effects)
{
  const SwHostStatement *breaker = NULL;
  guint after_breaker = 0;

  for (; statement != NULL; statement = statement->next)
    {
      const SwHostToken *keyword = statement->tokens.first;

      if (statement->kind > SW_HOST_STATEMENT_TEST)
        {
          if (add_chain (walk, statement, effects) && breaker == NULL)
            {
              breaker = statement;
              after_breaker = effects->len;
            }
          continue;
        }
      if (breaks (walk, keyword))
        break;
      sw_host_reader_add_simple (walk->reader, statement->tokens, walk->n_loops > 0, effects);
      if (sw_host_token_is (keyword, "return goto"))
        add_leave (walk, sw_host_tokens_get_span (statement->tokens), effects);
    }
  if (breaker != NULL)
    guard_rest (walk, breaker, after_breaker, effects);
  return breaker != NULL || statement != NULL;
}

void
sw_host_reader_add_effects (SwHostReader *reader, SwHostTokens action,
                            const SwHostStatement *statements, GArray *effects)
{
  Walk walk = { reader, action, 0, 0 };

  add_list (&walk, statements, effects);
}
