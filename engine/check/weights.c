/* How much an action can matter, as far as its code tells. */
#include "engine/check/checker.h"

gboolean
sw_checker_is_empty (const SwChecker *checker, guint32 action)
{
  SwSpan code = checker->machine->actions[action].code->span;

  while (code.start < code.end && g_ascii_isspace (code.source->text[code.start]))
    code.start++;
  return code.start == code.end;
}

static gboolean
code_matches (const SwChecker *checker, guint32 action, const char *pattern)
{
  g_autofree char *code = sw_span_dup_text (checker->machine->actions[action].code->span);

  return g_regex_match_simple (pattern, code, G_REGEX_CASELESS | G_REGEX_RAW, 0);
}

/* Many C grammars store a position through a macro, such as MARK(field, fpc). */
static gboolean
calls_mark (const SwChecker *checker, guint32 action)
{
  return code_matches (checker, action, "^\\s*([\\w.]*[_.])?mark(_\\w+)?\\s*\\([^();]*\\)[\\s;]*$");
}

static gboolean
builds_on_itself (const SwActionEffects *effects)
{
  for (const char *const *name = effects->writes; *name != NULL; name++)
    if (g_strv_contains (effects->reads, *name))
      return TRUE;
  return FALSE;
}

static SwWeight
weigh_code (const SwChecker *checker, guint32 action)
{
  const SwActionEffects *effects = &checker->effects->actions[action];

  if (sw_checker_is_empty (checker, action))
    return SW_WEIGHT_NONE;
  if (effects->steering != SW_STEERS_NEVER)
    return SW_WEIGHT_TALLY;
  if (effects->only_stores_position || (!effects->only_assigns && calls_mark (checker, action)))
    return SW_WEIGHT_POSITION;
  if (effects->only_assigns)
    return SW_WEIGHT_VALUE;
  return builds_on_itself (effects) ? SW_WEIGHT_TALLY : SW_WEIGHT_FULL;
}

SwWeight
sw_checker_weigh (SwChecker *checker, const SwEmbedding *embedding)
{
  guint8 *known = &checker->weights[embedding->action->index];

  if (*known == 0)
    {
      guint32 action = embedding->action->index;

      *known = weigh_code (checker, action) + 1;
      checker->is_timeless[action] =
          *known - 1 == SW_WEIGHT_VALUE && !code_matches (checker, action, "\\b(p|fpc|fc)\\b");
    }
  /* An empty action in the file that embeds it stands for code that is yet to be written. */
  if (*known - 1 == SW_WEIGHT_NONE && embedding->span.source == embedding->action->span.source)
    return SW_WEIGHT_FULL;
  return *known - 1;
}

gboolean
sw_checker_is_timeless (SwChecker *checker, const SwEmbedding *embedding)
{
  return sw_checker_weigh (checker, embedding) == SW_WEIGHT_VALUE
         && checker->is_timeless[embedding->action->index];
}
