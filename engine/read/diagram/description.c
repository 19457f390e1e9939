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
take_entry (SwPhrase *line)
{
  return sw_phrase_take (line, "entry") || sw_phrase_take (line, "enter")
         || sw_phrase_take (line, "onentry") || sw_phrase_take (line, "on_entry");
}

static gboolean
take_exit (SwPhrase *line)
{
  return sw_phrase_take (line, "exit") || sw_phrase_take (line, "onexit")
         || sw_phrase_take (line, "on_exit");
}

SwDescriptionKind
sw_description_parse (SwPhrase line, SwArrowLabel *label)
{
  SwPhrase after_on = line;
  gboolean has_on = line.length > 3 && g_ascii_isspace (line.bytes[2].value)
                    && line.bytes[1].value == 'n' && sw_phrase_take (&after_on, "on");
  SwPhrase rest = after_on;

  if (take_entry (&rest) && parse_action (rest, label))
    return SW_DESCRIPTION_ENTRY;
  rest = after_on;
  if (take_exit (&rest) && parse_action (rest, label))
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
  if (!label->has_slash || rest.length == 0 || (sw_phrase_take (&rest, "do") && rest.length == 0))
    return SW_DESCRIPTION_PROSE;
  if (has_on)
    return SW_DESCRIPTION_INTERNAL;

  gboolean is_name = !has_any (label->event, " \t\n:") || label->event.bytes[0].value == '(';

  return is_name && (label->guard.length > 0 || looks_like_code (label->effect))
             ? SW_DESCRIPTION_INTERNAL
             : SW_DESCRIPTION_UNSURE;
}
