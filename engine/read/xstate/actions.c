/* Actions. Only a raise, a send to the machine itself and a choice among them can change the run.
 */
#include "engine/read/xstate/parser.h"

#include <glib/gi18n-lib.h>

/* One of the action's own members, or of its "params". */
static const SwJson *
find_argument (const SwJson *action, const char *key)
{
  const SwJson *argument = sw_json_get (action, key);

  return argument != NULL ? argument : sw_json_get (sw_json_get (action, "params"), key);
}

/* A name, or an object whose "type" is one. */
static const char *
get_type (const SwJson *value)
{
  return sw_json_is (value, SW_JSON_STRING) ? value->text : sw_json_get_string (value, "type");
}

static const SwStatement **
refuse_unnamed_event (SwXstateParser *parser, const SwJson *action, const SwStatement **list)
{
  sw_chart_error (
      &parser->chart, action->span,
      _ ("“%s” is not supported here: no script is run, and it does not name its event"),
      get_type (action));
  return list;
}

static const SwStatement **
read_send (SwXstateParser *parser, const SwJson *action, gboolean is_raise,
           const SwStatement **list)
{
  SwChartParser *chart = &parser->chart;
  const SwJson *argument = find_argument (action, "event");
  const char *event = get_type (argument != NULL ? argument : sw_json_get (action, "params"));
  const SwJson *delay = find_argument (action, "delay");
  const SwJson *to = find_argument (action, "to");

  if (to != NULL && g_strcmp0 (to->text, "#_internal") != 0)
    return sw_chart_append (chart, list, SW_STATEMENT_ACTION,
                            sw_chart_printf (chart, "send %s to %s", event != NULL ? event : "…",
                                             to->text != NULL ? to->text : "…"),
                            action->span);
  if (delay != NULL)
    return sw_chart_append (chart, list, SW_STATEMENT_ACTION,
                            sw_chart_printf (chart, "send %s after %s", event != NULL ? event : "…",
                                             delay->text != NULL ? delay->text : "…"),
                            action->span);
  /* Stately's tools put code between double braces. */
  if (event == NULL || *event == '\0' || g_str_has_prefix (event, "{{"))
    return refuse_unnamed_event (parser, action, list);
  return sw_chart_append (chart, list,
                          is_raise || to != NULL ? SW_STATEMENT_RAISE : SW_STATEMENT_SEND,
                          sw_xstate_get_event (parser, event, action->span), action->span);
}

/* Some tools write the call itself: "raise({ type: 'GO' })". */
static const SwStatement **
read_call (SwXstateParser *parser, const SwJson *action, const SwStatement **list)
{
  g_auto (GStrv) parts =
      g_regex_split_simple ("^raise\\(\\s*(?:\\{\\s*[\"']?type[\"']?\\s*:\\s*)?(?|[\"']([^\"']+)["
                            "\"']|([A-Z_0-9]+))\\s*\\}?\\s*\\)$",
                            get_type (action), 0, 0);

  if (parts[1] == NULL)
    return refuse_unnamed_event (parser, action, list);
  return sw_chart_append (&parser->chart, list, SW_STATEMENT_RAISE, parts[1], action->span);
}

/* The first branch whose guard holds is run. */
static const SwStatement **
read_choose (SwXstateParser *parser, const SwJson *branches, const SwStatement **list)
{
  const SwStatement **end = NULL;
  guint depth = 0;

  for (const SwJson *branch = branches->first;
       branch != NULL && sw_chart_check_nesting (&parser->chart, branch->span, ++depth);
       branch = branch->next)
    {
      const SwJson *actions = sw_json_get (branch, "actions");
      const char *text = NULL;
      const SwCondition *condition = sw_xstate_read_guard (parser, branch, &text);

      if (condition == NULL)
        {
          list = sw_xstate_read_actions (parser, actions, list);
          break;
        }

      SwStatement *added = sw_chart_append_if (&parser->chart, list, condition, branch->span);
      sw_xstate_read_actions (parser, actions, &added->then);
      list = &added->otherwise;
      if (end == NULL)
        end = &added->next;
    }
  return end != NULL ? end : list;
}

static const SwStatement **
read_action (SwXstateParser *parser, const SwJson *action, const SwStatement **list)
{
  /* JSON.stringify() leaves a null of each function in a list. */
  const char *type = action->kind == SW_JSON_NULL ? "(function)" : get_type (action);

  if (type == NULL)
    {
      sw_chart_error (&parser->chart, action->span,
                      _ ("an action is a name, or an object with a “type”"));
      return list;
    }

  const SwJson *branches = find_argument (action, "conds");
  gboolean is_raise = g_str_equal (type, "xstate.raise")
                      || (g_str_equal (type, "raise") && find_argument (action, "event") != NULL);

  if (is_raise || g_str_equal (type, "xstate.send"))
    return read_send (parser, action, is_raise, list);
  if (g_str_has_prefix (type, "raise("))
    return read_call (parser, action, list);
  if (g_str_equal (type, "xstate.choose") && sw_json_is (branches, SW_JSON_ARRAY))
    return read_choose (parser, branches, list);
  if (*type == '\0')
    return list;
  return sw_chart_append (&parser->chart, list, SW_STATEMENT_ACTION, type, action->span);
}

const SwStatement **
sw_xstate_read_actions (SwXstateParser *parser, const SwJson *actions, const SwStatement **list)
{
  for (const SwJson *one = sw_xstate_first (actions); one; one = sw_xstate_next (actions, one))
    list = read_action (parser, one, list);
  return list;
}
