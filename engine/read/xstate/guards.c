/* Guards. Each is a choice but stateIn, and "not", "and" and "or" around others. */
#include "engine/read/xstate/parser.h"

#include <glib/gi18n-lib.h>

typedef struct
{
  const SwCondition *condition; /* NULL if there is none */
  const char *text;
} Guard;

static const char *
get_operand_text (SwChartParser *chart, Guard operand, SwConditionKind kind)
{
  SwConditionKind inner = operand.condition->kind;

  return inner >= SW_CONDITION_AND && inner != kind ? sw_chart_printf (chart, "(%s)", operand.text)
                                                    : operand.text;
}

/* A side with no condition gives the other. */
static Guard
join (SwXstateParser *parser, SwConditionKind kind, Guard left, Guard right, SwSpan span)
{
  SwChartParser *chart = &parser->chart;

  if (left.condition == NULL || right.condition == NULL)
    return left.condition != NULL ? left : right;
  return (Guard){ sw_statechart_builder_add_condition (
                      chart->builder, (SwCondition){ kind, span, .left = left.condition,
                                                     .right = right.condition }),
                  sw_chart_printf (chart, "%s %s %s", get_operand_text (chart, left, kind),
                                   kind == SW_CONDITION_AND ? "&&" : "||",
                                   get_operand_text (chart, right, kind)) };
}

static Guard
test_state (SwXstateParser *parser, const SwStateNode *node, const char *name, SwSpan span)
{
  const SwVertex *state = node != NULL ? node->vertex : NULL;

  return (Guard){ sw_chart_test_state (&parser->chart, state, name, span),
                  sw_chart_printf (&parser->chart, "stateIn(%s)",
                                   state != NULL && state->name != NULL ? state->name : name) };
}

/* A path, an id, or an object such as {"a": {"b": "c"}}. base is NULL if there is no such state. */
static Guard
read_state_value (SwXstateParser *parser, const SwStateNode *base, const SwJson *value, guint depth)
{
  Guard all = { 0 };

  if (value->kind == SW_JSON_STRING)
    return test_state (parser,
                       base != NULL ? sw_xstate_find_below (parser, base, value->text) : NULL,
                       value->text, value->span);
  if (value->kind != SW_JSON_OBJECT)
    sw_chart_error (&parser->chart, value->span, _ ("this must name a state"));
  else if (value->first == NULL)
    return test_state (parser, base, value->key != NULL ? value->key : "", value->span);
  else
    for (const SwJson *member = value->first;
         member != NULL && sw_chart_check_nesting (&parser->chart, member->span, ++depth);
         member = member->next)
      {
        const SwStateNode *child =
            base != NULL ? g_hash_table_lookup (base->children, member->key) : NULL;

        all = join (parser, SW_CONDITION_AND, all, read_state_value (parser, child, member, depth),
                    value->span);
      }
  return all;
}

/* What a built-in guard is about: one of its own members, or of its "params", or all of those. */
static const SwJson *
find_argument (const SwJson *guard, const char *const *keys)
{
  const SwJson *params = sw_json_get (guard, "params");
  const SwJson *argument = sw_xstate_get_any (guard, keys);

  if (argument == NULL)
    argument = sw_xstate_get_any (params, keys);
  return argument != NULL ? argument : params;
}

static Guard read_guard (SwXstateParser *parser, const SwJson *guard, guint depth);

static Guard
read_operands (SwXstateParser *parser, SwConditionKind kind, const SwJson *operands, guint depth)
{
  Guard all = { 0 };

  for (const SwJson *one = sw_xstate_first (operands);
       one != NULL && sw_chart_check_nesting (&parser->chart, one->span, ++depth);
       one = sw_xstate_next (operands, one))
    all = join (parser, kind == SW_CONDITION_OR ? kind : SW_CONDITION_AND, all,
                read_guard (parser, one, depth), operands->span);
  if (kind != SW_CONDITION_NOT || all.condition == NULL)
    return all;
  return (Guard){
    sw_statechart_builder_add_condition (
        parser->chart.builder, (SwCondition){ kind, operands->span, .left = all.condition }),
    sw_chart_printf (&parser->chart, "!%s", get_operand_text (&parser->chart, all, kind))
  };
}

/* Guards of one type with other parameters are other choices. */
static Guard
read_named_guard (SwXstateParser *parser, const SwJson *guard, const char *type)
{
  SwChartParser *chart = &parser->chart;
  g_autoptr (GString) arguments = g_string_new (NULL);
  SwCondition condition = { SW_CONDITION_GUARD, .span = guard->span };

  for (const SwJson *member = guard->first; member != NULL; member = member->next)
    {
      gboolean is_params = g_str_equal (member->key, "params");
      g_autofree char *text =
          sw_span_dup_text (is_params ? member->span : sw_json_get_extent (member));
      g_autofree char *valid = g_utf8_make_valid (text, -1);

      if (!g_str_equal (member->key, "type") && g_strcmp0 (member->text, type) != 0
          && (member->first != NULL || member->text != NULL))
        g_string_append_printf (arguments, "%s%s", arguments->len > 0 ? ", " : "", valid);
    }

  const char *text =
      sw_chart_printf (chart, arguments->len > 0 ? "%s(%s)" : "%s%s", type, arguments->str);
  condition.guard = sw_chart_names_add (&chart->builder->guards, text, guard->span);
  return (Guard){ sw_statechart_builder_add_condition (chart->builder, condition), text };
}

/* Stately's editor writes one name for all the functions of a list of transitions, so each mention
 * after the first gets its place. */
static Guard
read_inline_guard (SwXstateParser *parser, const SwJson *guard, const char *name)
{
  SwChartParser *chart = &parser->chart;
  SwCondition condition = { SW_CONDITION_GUARD, .span = guard->span };
  SwPosition place = sw_span_get_position (guard->span);
  const char *text = sw_chart_names_find (&chart->builder->guards, name) == SW_NONE
                         ? sw_chart_printf (chart, "%s", name)
                         : sw_chart_printf (chart, "%s@%u:%u", name, place.line, place.column);

  condition.guard = sw_chart_names_add (&chart->builder->guards, text, guard->span);
  return (Guard){ sw_statechart_builder_add_condition (chart->builder, condition), text };
}

static Guard
read_guard (SwXstateParser *parser, const SwJson *guard, guint depth)
{
  static const char *const operators[] = { "not", "and", "or" };
  const char *type =
      guard->kind == SW_JSON_STRING ? guard->text : sw_json_get_string (guard, "type");

  if (type != NULL && g_str_has_prefix (type, "inline:"))
    return read_inline_guard (parser, guard, type);
  if (guard->kind == SW_JSON_STRING)
    return (Guard){ sw_chart_parse_guard (&parser->chart, guard->text, guard->span),
                    sw_chart_printf (&parser->chart, "%s", guard->text) };
  if (type == NULL)
    {
      sw_chart_error (&parser->chart, guard->span,
                      _ ("a guard is a name, or an object with a “type”"));
      return (Guard){ 0 };
    }

  const char *name = g_str_has_prefix (type, "xstate.") ? type + strlen ("xstate.") : type;
  const SwJson *state = find_argument (
      guard, (const char *const[]){ "stateValue", "state", "stateId", "value", NULL });
  const SwJson *operands =
      find_argument (guard, (const char *const[]){ "guards", "children", "guard", NULL });

  if (g_str_equal (name, "stateIn") && state != NULL)
    return read_state_value (parser, parser->nodes->pdata[0], state, depth);
  for (guint i = 0; i < G_N_ELEMENTS (operators); i++)
    if (g_str_equal (name, operators[i]) && sw_xstate_first (operands) != NULL)
      return read_operands (parser, SW_CONDITION_NOT + i, operands, depth);
  if (g_str_equal (name, "guard") && sw_json_get_string (guard, "name") != NULL)
    type = sw_json_get_string (guard, "name");
  return read_named_guard (parser, guard, type);
}

/* Version 4's "in" starts from the grandparent. */
const SwCondition *
sw_xstate_read_guard (SwXstateParser *parser, const SwJson *owner, const char **text)
{
  const SwJson *in = sw_json_get (owner, "in");
  const SwJson *guard = SW_XSTATE_GET_ANY (owner, "guard", "cond");
  const SwStateNode *base = parser->current;
  Guard all = { 0 };

  for (guint i = 0; i < 2 && base->parent != NULL; i++)
    base = base->parent;
  if (in != NULL)
    all = read_state_value (parser, base, in, 0);
  if (guard != NULL && g_strcmp0 (guard->text, "") != 0)
    all = join (parser, SW_CONDITION_AND, all, read_guard (parser, guard, 0), owner->span);
  *text = all.text;
  return all.condition;
}
