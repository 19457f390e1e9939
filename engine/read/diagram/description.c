#include "engine/read/diagram/description.h"

static gboolean
has_any (SwPhrase text, const char *characters)
{
  for (guint32 i = 0; i < text.length; i++)
    if (strchr (characters, text.bytes[i].value) != NULL)
      return TRUE;
  return FALSE;
}

/* A call, an assignment, an increment or a statement. Prose has a space before a parenthesis. */
static gboolean
looks_like_code (SwPhrase text)
{
  for (guint32 i = 1; i < text.length; i++)
    {
      char before = text.bytes[i - 1].value;
      char c = text.bytes[i].value;

      if (c == '=' || c == ';' || ((c == '+' || c == '-') && before == c)
          || (c == '(' && !g_ascii_isspace (before)) || (c == ')' && before == '('))
        return TRUE;
    }
  return FALSE;
}

/* What follows “entry” or “exit”. */
static gboolean
parse_action (SwPhrase rest, SwArrowLabel *label)
{
  if (sw_phrase_take (&rest, "/") || sw_phrase_take (&rest, ":"))
    {
      *label = (SwArrowLabel){ .effect = rest };
      return rest.length > 0;
    }
  *label = sw_arrow_label_parse (rest);
  return label->event.length == 0 && label->effect.length > 0;
}

static gboolean
take_any (SwPhrase *line, const char *const *words)
{
  while (*words != NULL && !sw_phrase_take (line, *words))
    words++;
  return *words != NULL;
}

/* Takes “on” or “event” off the front. With a capital they only start a sentence. */
static gboolean
take_event_prefix (SwPhrase *line)
{
  SwPhrase rest = *line;

  if (!g_ascii_islower (sw_phrase_get_syntax (rest, 0))
      || !take_any (&rest, (const char *const[]){ "on", "event", NULL }) || rest.length == 0
      || !g_ascii_isspace (rest.bytes[-1].value) || sw_phrase_find (rest, "/[") == 0)
    return FALSE;
  *line = rest;
  return TRUE;
}

SwDescriptionKind
sw_description_parse (SwPhrase line, SwArrowLabel *label)
{
  static const char *const entries[] = {
    "entry", "enter", "entering", "onentry", "on_entry", NULL
  };
  static const char *const exits[] = { "exit", "leaving", "onexit", "on_exit", NULL };
  static const char *const others[] = { "do", "activity", "comment", NULL };
  SwPhrase after_on = line;
  gboolean has_on = take_event_prefix (&after_on);
  SwPhrase rest = after_on;

  /* “On Entry” is no sentence. */
  sw_phrase_take (&rest, "on");

  SwPhrase after_any_on = rest;

  if (take_any (&rest, entries) && parse_action (rest, label))
    return SW_DESCRIPTION_ENTRY;
  rest = after_any_on;
  if (take_any (&rest, exits) && parse_action (rest, label))
    return SW_DESCRIPTION_EXIT;
  rest = line;
  if (sw_phrase_take (&rest, "internal") && sw_phrase_take (&rest, ":"))
    {
      *label = sw_arrow_label_parse (rest);
      return label->event.length > 0 || label->guard.length > 0 ? SW_DESCRIPTION_INTERNAL
                                                                : SW_DESCRIPTION_PROSE;
    }

  *label = sw_arrow_label_parse (after_on);
  rest = label->event;
  /* An activity that goes on while the state is active is no transition. */
  if (!label->has_slash || rest.length == 0 || (take_any (&rest, others) && rest.length == 0))
    return SW_DESCRIPTION_PROSE;
  if (has_on)
    return SW_DESCRIPTION_INTERNAL;

  gboolean is_name = !has_any (label->event, " \t\n:") || label->event.bytes[0].value == '(';

  return is_name && (label->guard.length > 0 || looks_like_code (label->effect))
             ? SW_DESCRIPTION_INTERNAL
             : SW_DESCRIPTION_UNSURE;
}
