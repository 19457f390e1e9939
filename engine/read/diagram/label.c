#include "engine/read/diagram/label.h"

static SwPhrase
slice_from (SwPhrase text, guint32 start)
{
  return sw_phrase_slice (text, start, text.length);
}

/* Takes off the brackets, if one pair of these holds all of the text. */
static gboolean
unwrap (SwPhrase *text, const char brackets[2])
{
  SwPhrase rest = slice_from (*text, 1);

  if (sw_phrase_get_syntax (*text, 0) != brackets[0] || rest.length == 0
      || sw_phrase_find (rest, (const char[]){ brackets[1], '\0' }) != rest.length - 1)
    return FALSE;
  *text = sw_phrase_slice (rest, 0, rest.length - 1);
  return TRUE;
}

static gboolean
has_word (SwPhrase text)
{
  for (guint32 i = 0; i < text.length; i++)
    if (!g_ascii_ispunct (sw_phrase_get_syntax (text, i))
        && !g_ascii_isspace (sw_phrase_get_syntax (text, i)))
      return TRUE;
  return FALSE;
}

static SwPhrase
strip_semicolons (SwPhrase text)
{
  while (text.length > 1 && sw_phrase_get_syntax (text, text.length - 1) == ';')
    text = sw_phrase_slice (text, 0, text.length - 1);
  return text;
}

static gboolean
is_space (SwPhrase text, guint32 index)
{
  return index >= text.length || g_ascii_isspace (text.bytes[index].value);
}

/* Whether a slash is part of a word, as in “I/O”, “https://” or “GET /users”. */
static gboolean
is_in_word (SwPhrase text, guint32 slash)
{
  static const char *const words[] = { "i/o", "n/a", "w/o", "and/or", "tcp/ip", "ci/cd" };
  static const char *const methods[] = { "GET", "POST", "PUT", "PATCH", "DELETE" };
  guint32 start = slash;

  if (is_space (text, slash + 1) || slash == 0)
    return FALSE;
  if (text.bytes[slash - 1].value == ':' && text.bytes[slash + 1].value == '/')
    return TRUE;
  start -= is_space (text, slash - 1);
  while (start > 0 && !is_space (text, start - 1))
    start--;
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    {
      SwPhrase rest = slice_from (text, start);

      /* Alone, “i/o” is an input and an output. */
      if (sw_phrase_take (&rest, words[i]) && (start > 0 || rest.length > 0)
          && (rest.length == 0 || g_ascii_isspace (rest.bytes[-1].value)))
        return TRUE;
    }
  for (guint i = 0; i < G_N_ELEMENTS (methods) && is_space (text, slash - 1); i++)
    {
      guint32 n = 0;

      while (methods[i][n] != '\0' && text.bytes[start + n].value == methods[i][n])
        n++;
      if (methods[i][n] == '\0' && start + n + 1 == slash)
        return TRUE;
    }
  return FALSE;
}

/* The slash before the action, or else the length. */
static guint32
find_slash (SwPhrase text)
{
  guint32 slash = sw_phrase_find (text, "/");

  while (slash < text.length && is_in_word (text, slash))
    {
      while (!is_space (text, slash))
        slash++;

      SwPhrase rest = slice_from (text, slash);

      slash = text.length - rest.length + sw_phrase_find (rest, "/");
    }
  return slash;
}

SwArrowLabel
sw_arrow_label_parse (SwPhrase text)
{
  /* Signs alone, such as “/” or “[]”, are what the machine reads. */
  if (!has_word (text))
    return (SwArrowLabel){ .event = text };

  guint32 slash = find_slash (text);
  SwArrowLabel label = { .event = strip_semicolons (sw_phrase_slice (text, 0, slash)),
                         .effect = slice_from (text, slash + 1),
                         .has_slash = slash < text.length };

  /* The guard is the last pair of brackets, if nothing follows it. */
  for (SwPhrase rest = label.event; rest.length > 0;)
    {
      SwPhrase guard = slice_from (rest, sw_phrase_find (rest, "["));
      guint32 n_after = guard.length;

      rest = slice_from (guard, 1);
      rest = slice_from (rest, sw_phrase_find (rest, "]") + 1);
      if (rest.length == 0 && unwrap (&guard, "[]") && guard.length > 0)
        {
          label.guard = guard;
          label.event = sw_phrase_slice (label.event, 0, label.event.length - n_after);
        }
    }
  return label;
}

const SwCondition *
sw_arrow_label_add_condition (SwArrowLabel label, SwStatechartBuilder *builder)
{
  if (label.guard.length == 0)
    return NULL;

  SwCondition condition = { SW_CONDITION_ELSE, .span = sw_phrase_get_span (label.guard) };
  SwPhrase rest = label.guard;

  if (!sw_phrase_take (&rest, "else") || rest.length > 0)
    {
      condition.kind = SW_CONDITION_GUARD;
      condition.guard = sw_chart_names_add (
          &builder->guards, sw_phrase_to_name (label.guard, builder->chart->arena), condition.span);
    }
  return sw_statechart_builder_add_condition (builder, condition);
}

/* Takes the first item off a list. One that is only a separator stands for itself. */
static SwPhrase
take_item (SwPhrase *list, const char *separators)
{
  guint32 end = sw_phrase_find (*list, separators);

  if (end == 0)
    end = 1;

  SwPhrase item = sw_phrase_slice (*list, 0, end);

  *list = slice_from (*list, end);
  if (sw_phrase_find (*list, separators) == 0)
    *list = slice_from (*list, 1);
  return item;
}

void
sw_arrow_label_append_actions (SwArrowLabel label, SwStatechartBuilder *builder,
                               const SwStatement **list)
{
  unwrap (&label.effect, "{}");
  while (label.effect.length > 0)
    {
      SwPhrase action = take_item (&label.effect, ";,");
      SwStatement statement = { SW_STATEMENT_ACTION, .span = sw_phrase_get_span (action) };

      statement.name = sw_chart_names_add (
          &builder->actions, sw_phrase_to_name (action, builder->chart->arena), statement.span);
      list = sw_statechart_builder_append (builder, list, statement);
    }
}

/* Whether it is several identifiers with commas between them. */
static gboolean
lists_identifiers (SwPhrase text)
{
  guint n_items = 0;

  for (; text.length > 0; n_items++)
    {
      SwPhrase item = take_item (&text, ",");

      for (guint32 i = 0; i < item.length; i++)
        if (!g_ascii_isalnum (item.bytes[i].value) && item.bytes[i].value != '_')
          return FALSE;
    }
  return n_items > 1;
}

void
sw_arrow_label_add_triggers (SwArrowLabel label, SwStatechartBuilder *builder,
                             SwChartTransition *transition, gboolean commas_list)
{
  SwPhrase list = label.event;

  if (!commas_list && unwrap (&list, "()") && lists_identifiers (list))
    commas_list = TRUE;
  else
    list = label.event;
  if (list.length == 0)
    return;
  transition->trigger = sw_phrase_to_name (list, builder->chart->arena);
  transition->trigger_span = sw_phrase_get_span (list);
  while (list.length > 0)
    {
      SwPhrase event = take_item (&list, commas_list ? "," : "");

      sw_statechart_builder_add_trigger (builder, transition,
                                         sw_phrase_to_name (event, builder->chart->arena),
                                         sw_phrase_get_span (event));
    }
}
