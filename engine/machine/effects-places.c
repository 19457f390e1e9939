/* Reads expressions as sums of positions and constants, to find marks, moves and captured text. */
#include "engine/machine/effects-reader.h"

#include <string.h>

#define MAX_TERMS 6
#define MAX_DEPTH 8
#define MAX_MARK_ROUNDS 4

typedef struct
{
  SwBase base;      /* SW_BASE_UNKNOWN for a variable that is no position */
  guint32 mark;     /* for SW_BASE_MARK */
  const char *name; /* for SW_BASE_UNKNOWN */
  int factor;
} Term;

typedef struct
{
  const SwHostReader *reader;
  const SwHostToken *at;
  const SwHostToken *end;
  gint64 constant;
  Term terms[MAX_TERMS];
  guint n_terms;
} Sum;

guint32
sw_host_reader_get_mark (const SwHostReader *reader, const SwHostToken *token)
{
  if (token->kind != SW_HOST_TOKEN_NAME)
    return SW_NONE;
  return GPOINTER_TO_UINT (g_hash_table_lookup (reader->mark_of, token->text)) - 1;
}

static gboolean
add_term (Sum *sum, Term term)
{
  for (Term *old = sum->terms; old < sum->terms + sum->n_terms; old++)
    if (old->base == term.base && old->mark == term.mark && old->name == term.name)
      {
        old->factor += term.factor;
        if (old->factor == 0)
          *old = sum->terms[--sum->n_terms];
        return TRUE;
      }
  if (sum->n_terms == MAX_TERMS)
    return FALSE;
  sum->terms[sum->n_terms++] = term;
  return TRUE;
}

/* Ruby reads @ts or @mark through its accessor too, where no local variable hides that. */
static SwHostToken
see_through_accessor (const SwHostReader *reader, SwHostToken token)
{
  g_autofree char *name = NULL;
  const char *field;

  if (reader->machine->host != SW_HOST_RUBY || token.kind != SW_HOST_TOKEN_NAME
      || g_hash_table_contains (reader->written, token.text))
    return token;
  name = g_strconcat ("@", token.text, NULL);
  field = g_hash_table_lookup (reader->lexer.texts, name);
  if (field != NULL && g_hash_table_contains (reader->mark_of, field))
    token.text = field;
  for (SwVariable v = SW_VARIABLE_TS; v <= SW_VARIABLE_TE; v++)
    if (reader->lexer.variables[v].first != NULL && reader->lexer.variables[v].first->text == field)
      return (SwHostToken){ SW_HOST_TOKEN_VARIABLE, field, .variable = v };
  return token;
}

static gboolean
add_variable (Sum *sum, const SwHostToken *spelled, int sign)
{
  static const SwBase bases[SW_N_VARIABLES] = {
    [SW_VARIABLE_P] = SW_BASE_P,
    [SW_VARIABLE_PE] = SW_BASE_PE,
    [SW_VARIABLE_TS] = SW_BASE_TS,
    [SW_VARIABLE_TE] = SW_BASE_TE,
  };
  const SwHostToken seen = see_through_accessor (sum->reader, *spelled);
  const SwHostToken *token = &seen;
  guint32 mark = sw_host_reader_get_mark (sum->reader, token);
  const char *origin;

  if (token->kind == SW_HOST_TOKEN_VARIABLE && bases[token->variable] != SW_BASE_UNKNOWN)
    return add_term (sum, (Term){ bases[token->variable], 0, NULL, sign });
  if (mark == SW_NONE)
    return add_term (sum, (Term){ SW_BASE_UNKNOWN, 0, token->text, sign });
  origin = g_ptr_array_index (sum->reader->mark_origins, mark);
  return add_term (sum, (Term){ SW_BASE_MARK, mark, NULL, sign })
         && (origin == NULL || add_term (sum, (Term){ SW_BASE_UNKNOWN, 0, origin, -sign }));
}

static gboolean
eat (Sum *sum, const char *words)
{
  if (sum->at >= sum->end || !sw_host_token_is (sum->at, words))
    return FALSE;
  sum->at++;
  return TRUE;
}

/* cast: '(' NAME+ '*'* ')', before a value */
static void
skip_cast (Sum *sum)
{
  const SwHostToken *token = sum->at + 1;

  if (sum->at >= sum->end || !sw_host_token_is (sum->at, "("))
    return;
  while (token < sum->end && (token->kind == SW_HOST_TOKEN_NAME || sw_host_token_is (token, "*")))
    token++;
  if (token > sum->at + 1 && sum->end - token > 1 && sw_host_token_is (token, ")")
      && (token[1].kind != SW_HOST_TOKEN_PUNCT || sw_host_token_is (token + 1, "(")))
    sum->at = token + 1;
}

static gboolean read_sum (Sum *sum, int sign, guint depth);

/* term: cast? (NUMBER | '(' sum ')' | '&' variable '[' sum ']' | '++'? variable '++'?) */
static gboolean
read_term (Sum *sum, int sign, guint depth)
{
  const SwHostToken *token;
  gboolean is_address;
  char *rest;

  skip_cast (sum);
  if (eat (sum, "("))
    return depth < MAX_DEPTH && read_sum (sum, sign, depth + 1) && eat (sum, ")");
  is_address = eat (sum, "&");
  if (eat (sum, "++ --"))
    sum->constant += sw_host_token_is (sum->at - 1, "++") ? sign : -sign;
  if (sum->at >= sum->end)
    return FALSE;
  token = sum->at++;
  if (token->kind == SW_HOST_TOKEN_NUMBER)
    {
      guint64 number = g_ascii_strtoull (token->text, &rest, 0);

      sum->constant += sign * (gint64) MIN (number, G_MAXINT32);
      return number <= G_MAXINT32 && rest[strspn (rest, "uUlL")] == '\0';
    }
  if ((token->kind != SW_HOST_TOKEN_NAME && token->kind != SW_HOST_TOKEN_VARIABLE)
      || !add_variable (sum, token, sign))
    return FALSE;
  if (is_address)
    return depth < MAX_DEPTH && eat (sum, "[") && read_sum (sum, sign, depth + 1) && eat (sum, "]");
  eat (sum, "++ --");
  return !eat (sum, "( [ * / %");
}

/* sum: '-'? term (('+' | '-') term)* */
static gboolean
read_sum (Sum *sum, int sign, guint depth)
{
  gboolean is_read = read_term (sum, eat (sum, "-") ? -sign : sign, depth);

  while (is_read && eat (sum, "+ -"))
    is_read = read_term (sum, sw_host_token_is (sum->at - 1, "-") ? -sign : sign, depth);
  return is_read;
}

static gboolean
read_whole (Sum *sum, SwHostTokens tokens, int sign)
{
  sum->at = tokens.first;
  sum->end = tokens.end;
  return read_sum (sum, sign, 0) && sum->at == tokens.end;
}

/* Splits a sum into at most one position added, one subtracted, and one other variable. */
typedef struct
{
  SwPlace plus; /* with the constant */
  SwPlace minus;
  Term other;
} Parts;

static gboolean
split (const Sum *sum, Parts *parts)
{
  *parts = (Parts){ .plus.offset = sum->constant };
  for (const Term *term = sum->terms; term < sum->terms + sum->n_terms; term++)
    {
      SwPlace *place = term->factor > 0 ? &parts->plus : &parts->minus;

      if (ABS (term->factor) != 1
          || (term->base == SW_BASE_UNKNOWN ? parts->other.factor != 0
                                            : place->base != SW_BASE_UNKNOWN))
        return FALSE;
      if (term->base == SW_BASE_UNKNOWN)
        parts->other = *term;
      else
        {
          place->base = term->base;
          place->mark = term->mark;
        }
    }
  return parts->plus.base != SW_BASE_UNKNOWN && ABS (sum->constant) <= G_MAXINT32;
}

/* Whether a sum is a position, perhaps counted from an origin that is then named. */
static gboolean
is_place (const Sum *sum, SwPlace *place, const char **origin)
{
  Parts parts;

  if (!split (sum, &parts) || parts.minus.base != SW_BASE_UNKNOWN || parts.other.factor > 0)
    return FALSE;
  *place = parts.plus;
  *origin = parts.other.name;
  return TRUE;
}

SwPlace
sw_host_reader_read_place (const SwHostReader *reader, SwHostTokens tokens)
{
  Sum sum = { .reader = reader };
  const char *origin;
  SwPlace place;

  if (read_whole (&sum, tokens, 1) && is_place (&sum, &place, &origin) && origin == NULL)
    return place;
  return (SwPlace){ 0 };
}

static gboolean
read_written_place (const SwHostReader *reader, const SwHostWrite *write, SwPlace *place,
                    const char **origin)
{
  Sum sum = { .reader = reader };

  if (write->kind == SW_HOST_WRITE_ADD)
    add_variable (&sum, write->target, 1);
  else if (write->kind != SW_HOST_WRITE_SET)
    return FALSE;
  if (write->value.first == NULL)
    sum.constant = write->sign;
  else if (!read_whole (&sum, write->value, write->sign < 0 ? -1 : 1))
    return FALSE;
  return is_place (&sum, place, origin);
}

SwPlace
sw_host_reader_read_write (const SwHostReader *reader, const SwHostWrite *write)
{
  guint32 mark = sw_host_reader_get_mark (reader, write->target);
  const char *origin;
  SwPlace place;

  if (read_written_place (reader, write, &place, &origin)
      && origin == (mark != SW_NONE ? g_ptr_array_index (reader->mark_origins, mark) : NULL))
    return place;
  return (SwPlace){ 0 };
}

static gboolean
add_mark (SwHostReader *reader, const SwHostWrite *write)
{
  const SwHostToken *target = write->target;
  gboolean has_pointers = reader->machine->host == SW_HOST_C || reader->machine->host == SW_HOST_D;
  SwMark mark = { .name = target->text, .span = target->span };
  const char *origin;
  SwPlace place;

  if (target->kind != SW_HOST_TOKEN_NAME || target->text[0] == '.' || target->text[0] == '-'
      || sw_host_reader_get_mark (reader, target) != SW_NONE
      || !read_written_place (reader, write, &place, &origin) || place.base == SW_BASE_PE
      || (origin != NULL && (!has_pointers || g_hash_table_contains (reader->written, origin))))
    return FALSE;
  g_array_append_val (reader->marks, mark);
  g_ptr_array_add (reader->mark_origins, (gpointer) origin);
  g_hash_table_insert (reader->mark_of, (gpointer) mark.name,
                       GUINT_TO_POINTER (reader->marks->len));
  return TRUE;
}

void
sw_host_reader_find_marks (SwHostReader *reader, const GArray *writes)
{
  gboolean has_grown = TRUE;

  for (guint i = 0; i < writes->len; i++)
    g_hash_table_add (reader->written,
                      (gpointer) g_array_index (writes, SwHostWrite, i).target->text);
  for (guint round = 0; has_grown && round < MAX_MARK_ROUNDS; round++)
    {
      has_grown = FALSE;
      for (guint i = 0; i < writes->len; i++)
        has_grown |= add_mark (reader, &g_array_index (writes, SwHostWrite, i));
    }
}

static gboolean
has_same_base (SwPlace a, SwPlace b)
{
  return a.base == b.base && a.mark == b.mark;
}

/* A scanner's whole token is shown anyway. */
static void
add_capture (GArray *effects, SwHostTokens tokens, SwPlace from, SwPlace to)
{
  SwEffect capture = sw_effect_make (SW_EFFECT_CAPTURE, sw_host_tokens_get_span (tokens));

  if (from.base == SW_BASE_P || to.base == SW_BASE_PE || has_same_base (from, to)
      || (from.base == SW_BASE_TS && to.base == SW_BASE_TE && from.offset == 0 && to.offset == 0))
    return;
  capture.place = from;
  capture.end = to;
  g_array_append_val (effects, capture);
}

/* Text is named by its start and end, as in data[a..b] and f (a, b), or by a length b - a, which
 * its start may precede. */
void
sw_host_reader_add_captures (const SwHostReader *reader, SwHostTokens tokens, GArray *effects)
{
  const SwHostToken *after_start = NULL;
  SwPlace start = { 0 };

  for (const SwHostToken *token = tokens.first; token < tokens.end; token++)
    {
      Sum sum = { .reader = reader, .at = token, .end = tokens.end };
      gboolean follows_start = after_start != NULL && token == after_start + 1;
      Parts parts;

      if (sw_host_token_is (token, "+ -")
          || (token > tokens.first && sw_host_token_is (token - 1, "+ - *"))
          || !read_sum (&sum, 1, 0) || !split (&sum, &parts))
        continue;
      if (parts.minus.base != SW_BASE_UNKNOWN)
        {
          if (follows_start && has_same_base (start, parts.minus))
            parts.minus.offset = start.offset;
          parts.plus.offset += parts.minus.offset;
          if (parts.other.factor == 0)
            add_capture (effects, tokens, parts.minus, parts.plus);
        }
      else if (follows_start && sw_host_token_is (after_start, ", : .. ..."))
        {
          if (reader->machine->host == SW_HOST_RUBY && sw_host_token_is (after_start, ".."))
            parts.plus.offset++;
          add_capture (effects, tokens, start, parts.plus);
        }
      else
        {
          start = parts.plus;
          after_start = sum.at;
        }
      token = sum.at - 1;
    }
}
