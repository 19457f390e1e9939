#include "engine/machine/effects-writes.h"

/* A longer value is no position and no constant, so there is no need to find its end. */
#define MAX_VALUE_TOKENS 64

static SwHostTokens
find_value (const SwHostToken *first, const SwHostToken *end)
{
  SwHostTokens value = { first, first };

  end = end - first > MAX_VALUE_TOKENS ? first + MAX_VALUE_TOKENS : end;
  while (value.end < end && !sw_host_token_is (value.end, ", ; ) ] } and or"))
    if (sw_host_token_is (value.end, "="))
      value.first = ++value.end;
    else if (sw_host_token_is (value.end, "( [ {"))
      value.end = sw_host_token_skip_group (value.end, end);
    else
      value.end++;
  return value;
}

static gboolean
is_target (const SwHostToken *token)
{
  return token->kind == SW_HOST_TOKEN_NAME || token->kind == SW_HOST_TOKEN_VARIABLE;
}

static gboolean
follows_prefix (SwHostTokens tokens, const SwHostToken *token, const char *operators)
{
  return token > tokens.first && sw_host_token_is (token - 1, operators)
         && (token - 1 == tokens.first || !sw_host_token_ends_value (token - 2));
}

/* a, b = x, y. Returns the token after the '=', or the first if the statement is not like that. */
static const SwHostToken *
add_parallel_writes (SwHostTokens tokens, GArray *writes)
{
  const SwHostToken *last = tokens.first;
  const SwHostToken *next;
  gboolean is_paired = TRUE;

  while (tokens.end - last > 2 && is_target (last) && sw_host_token_is (last + 1, ","))
    last += 2;
  if (last == tokens.first || tokens.end - last < 3 || !sw_host_token_is (last + 1, "= :="))
    return tokens.first;
  next = last + 2;
  for (const SwHostToken *target = tokens.first; target <= last; target += 2)
    {
      SwHostWrite write = { .target = target, .value = find_value (next, tokens.end) };

      is_paired &= target == last || sw_host_token_is (write.value.end, ",");
      write.kind = is_paired ? SW_HOST_WRITE_SET : SW_HOST_WRITE_OTHER;
      /* Its value was taken before an earlier target changed. */
      for (const SwHostToken *read = write.value.first; read < write.value.end; read++)
        for (const SwHostToken *earlier = tokens.first; earlier < target; earlier += 2)
          if (read->text == earlier->text)
            write.kind = SW_HOST_WRITE_OTHER;
      next = MIN (write.value.end + 1, tokens.end);
      g_array_append_val (writes, write);
    }
  return last + 2;
}

static gboolean
find_write (SwHost host, SwHostTokens tokens, const SwHostToken *token, SwHostWrite *write)
{
  const SwHostToken *after = token + 1;
  gboolean has_more = after < tokens.end;
  gboolean steps_after = has_more && sw_host_token_is (after, "++ --");

  if (host != SW_HOST_RUBY && (steps_after || follows_prefix (tokens, token, "++ --")))
    {
      write->kind = SW_HOST_WRITE_ADD;
      write->sign = sw_host_token_is (steps_after ? after : token - 1, "++") ? 1 : -1;
      return steps_after || !sw_host_token_is (after, "[");
    }
  if (host != SW_HOST_RUBY && sw_host_token_is (after, ", )")
      && (follows_prefix (tokens, token, "&")
          || (token > tokens.first && sw_host_token_is (token - 1, "ref out"))))
    {
      write->kind = SW_HOST_WRITE_ADDRESS;
      return TRUE;
    }
  /* C++ can assign through an accessor: name () = value. */
  if (host == SW_HOST_C && token->kind == SW_HOST_TOKEN_NAME && tokens.end - after > 2
      && sw_host_token_is (after, "(") && sw_host_token_is (after + 1, ")")
      && sw_host_token_is (after + 2, "="))
    after += 2;
  /* *p = 0 writes to the input, and char *mark = p declares. */
  if (!has_more || follows_prefix (tokens, token, "*")
      || !sw_host_token_is (after, "= := += -= *= /= %= &= |= ^= <<= >>= ||= &&="))
    return FALSE;
  write->kind = sw_host_token_is (after, "= :=")    ? SW_HOST_WRITE_SET
                : sw_host_token_is (after, "+= -=") ? SW_HOST_WRITE_ADD
                                                    : SW_HOST_WRITE_OTHER;
  write->sign = sw_host_token_is (after, "-=") ? -1 : 1;
  write->value = find_value (after + 1, tokens.end);
  return TRUE;
}

GArray *
sw_host_list_writes (SwHost host, SwHostTokens tokens)
{
  GArray *writes = g_array_new (FALSE, FALSE, sizeof (SwHostWrite));
  const SwHostToken *token = tokens.first;
  gboolean is_conditional = FALSE;

  if (host == SW_HOST_RUBY || host == SW_HOST_GO)
    token = add_parallel_writes (tokens, writes);
  for (; token < tokens.end; token++)
    {
      SwHostWrite write = { .target = token, .is_conditional = is_conditional };

      if (sw_host_token_is (token, "&& || ? and or {"))
        is_conditional = TRUE;
      else if (is_target (token) && find_write (host, tokens, token, &write))
        g_array_append_val (writes, write);
    }
  return writes;
}
